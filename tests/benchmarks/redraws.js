// Plays a widget's pictures in order through each way of patching a page, and gives each one's least times.
async ([pictures, rounds]) => {
  const { morph } = await import("/widgets/kit/panel.js");
  const { Idiomorph } = await import("/tests/node_modules/idiomorph/dist/idiomorph.esm.js");
  const { default: morphdom } = await import("/tests/node_modules/morphdom/dist/morphdom-esm.js");

  // The libraries know an element by its id, and are told to skip what is equal and holds no field, as ours does.
  function withIds(root) {
    for (const node of root.querySelectorAll("[data-key]")) node.id = `${node.parentElement?.closest("[data-key]")?.id}/${node.dataset.key}`;
    return root;
  }
  const FIELDS = "input, select, textarea";
  const differs = (live, wanted) => !live.isEqualNode(wanted) || Boolean(live.matches?.(FIELDS) || live.querySelector?.(FIELDS));
  const ways = Object.entries({
    ours: (el, wanted) => morph(el, wanted, () => false),
    idiomorph: (el, wanted) =>
      Idiomorph.morph(el, [...withIds(wanted).childNodes], { morphStyle: "innerHTML", restoreFocus: false, callbacks: { beforeNodeMorphed: differs } }),
    morphdom: (el, wanted) => morphdom(el.firstChild, withIds(wanted).firstChild, { onBeforeElUpdated: differs }),
  });

  const least = Object.fromEntries(ways.map(([name]) => [name, pictures.map(() => Infinity)]));
  for (let turn = 0; turn < rounds * ways.length; turn++) {
    const [name, patch] = ways[turn % ways.length];
    document.body.innerHTML = "<div class=tf><div></div></div>";
    const el = document.body.firstChild;
    for (const [index, html] of pictures.entries()) {
      const start = performance.now();
      patch(el, Object.assign(document.createElement("template"), { innerHTML: html }).content);
      el.offsetHeight;
      least[name][index] = Math.min(least[name][index], performance.now() - start);
    }
    await new Promise(requestAnimationFrame);
  }
  return least;
}
