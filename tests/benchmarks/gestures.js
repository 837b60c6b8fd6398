// Uses each widget's controls, those used least first, and gives the median time of each action.
// An action that goes on working in slices is timed to its first answer.
async (gestures) => {
  const leaves = /^(print|download|copy|save|(re)?play$)/;
  const until = (el, options, ready) => new Promise((resolve) => {
    const observer = new MutationObserver(() => ready() && (observer.disconnect(), resolve()));
    observer.observe(el, options);
  });
  const nameOf = (control) => JSON.parse(control.dataset.act).slice(0, /set_control/.test(control.dataset.act) ? 2 : 1).at(-1);
  const times = {};
  for (const [index, el] of document.querySelectorAll(".tf[data-live]").entries()) {
    const used = {};
    const wear = (control) => (used[control.dataset.act] ?? 0) * 3 + (used[nameOf(control)] ?? 0);
    for (let count = 0; count < gestures; count++) {
      const controls = [...el.querySelectorAll(":is(button, select, [type=range], [type=checkbox])[data-act]:enabled")];
      const control = controls.filter((c) => !leaves.test(nameOf(c))).sort((a, b) => wear(a) - wear(b))[0];
      if (!control) break;
      const name = nameOf(control);
      for (const key of [name, control.dataset.act]) used[key] = (used[key] ?? 0) + 1;
      const answered = until(el, {attributes: true, subtree: true}, () => !el.hasAttribute("data-busy") || el.querySelector("[data-tick]"));
      const start = performance.now();
      if (control.type === "range") {
        control.value = control.value === control.max ? control.min : control.max;
        control.dispatchEvent(new Event("input", {bubbles: true}));
      } else if (control.matches("select")) {
        control.selectedIndex = (control.selectedIndex + 1) % control.length;
        control.dispatchEvent(new Event("change", {bubbles: true}));
      } else control.click();
      await answered;
      el.offsetHeight;
      (times[`${name}#${index}`] ??= []).push(performance.now() - start);
      el.querySelector("[data-act*=stop]")?.click();
      if (el.hasAttribute("data-busy")) await until(el, {attributes: true}, () => !el.hasAttribute("data-busy"));
      await new Promise(requestAnimationFrame);
    }
  }
  return Object.entries(times).map(([name, all]) => [all.sort((a, b) => a - b)[all.length >> 1], name.split("#")[0]]);
}
