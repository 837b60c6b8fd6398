// Patches the page to match a new picture.

const keyOf = (node) => node.getAttribute?.("data-key") ?? null;

// Changes `live` to match `wanted` in place, which keeps focus, scroll and a drag under way.
// The `redraws` benchmark sets it beside idiomorph and morphdom.
export function morph(live, wanted, keeps) {
  const keyed = new Map([...live.childNodes].filter(keyOf).map((node) => [keyOf(node), node]));
  const wantedKeys = new Set([...wanted.childNodes].map(keyOf));
  for (const [key, node] of keyed) if (!wantedKeys.has(key)) node.remove();
  let current = live.firstChild;
  for (const next of [...wanted.childNodes]) {
    const match = keyOf(next) ? keyed.get(keyOf(next)) : current && !keyOf(current) ? current : null;
    keyed.delete(keyOf(next));
    if (match?.nodeName !== next.nodeName) {
      live.insertBefore(next, current);
      if (match === current) current = current?.nextSibling ?? null;
      match?.remove();
      continue;
    }
    if (match === current) current = current.nextSibling;
    else live.insertBefore(match, current);
    if (match.nodeType === Node.ELEMENT_NODE) morphElement(match, next, keeps);
    else if (match.nodeValue !== next.nodeValue) match.nodeValue = next.nodeValue;
  }
  while (current) {
    const extra = current;
    current = current.nextSibling;
    extra.remove();
  }
}

function morphElement(live, wanted, keeps) {
  const isField = ["INPUT", "SELECT", "TEXTAREA"].includes(live.nodeName);
  if (!isField && live.isEqualNode(wanted) && !live.querySelector("input, select, textarea")) return;
  // A form's field is the reader's until Python gives it another name or value.
  const startsAs = (field) => JSON.stringify([field.name, field.defaultValue, field.defaultChecked, field.innerHTML]);
  const setsValue = isField && (live.dataset.act ? !keeps(live) : startsAs(live) !== startsAs(wanted));
  const { value, checked } = wanted;
  for (const name of live.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") live.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const text = wanted.getAttribute(name);
    if (live.getAttribute(name) !== text && name !== "open") live.setAttribute(name, text);
  }
  morph(live, wanted, keeps);
  if (setsValue && live.type !== "file") {
    if (live.value !== value) live.value = value;
    if (live.nodeName === "INPUT") live.checked = checked;
  }
}
