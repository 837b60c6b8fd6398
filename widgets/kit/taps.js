// Tells a press that the reader meant from the second half of a double tap.

export const DOUBLE_TAP_MS = 250;
const REACTION_MS = 150;
const WOBBLE_PX = 12;
const TAPPABLE = "button, summary, a[href], label:has([type=checkbox], [type=file]), [data-pick] [data-who]";

// What a control does, and to what. It is the same from one picture to the next, whichever element shows it.
export function meaningOf(control) {
  const parts = [control.dataset.act];
  for (let node = control; node; node = node.parentElement) parts.push(node.dataset.key, node.dataset.about, node.dataset.who);
  return JSON.stringify(parts.filter((part) => part !== undefined));
}

// Shared by a page's widgets, since the second tap may fall on another.
let lastTap = null;
let down = null;

function judge({ timeStamp: time, clientX: x, clientY: y, target }) {
  const press = { time, x, y };
  if (!lastTap) return press;
  const { box } = lastTap;
  const isInBox = x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  if (!isInBox && Math.hypot(x - lastTap.x, y - lastTap.y) > WOBBLE_PX) return press;
  const control = target.closest(TAPPABLE);
  const isQuick = time - lastTap.time < DOUBLE_TAP_MS;
  if (!control || meaningOf(control) !== lastTap.meaning) return { ...press, isEcho: isQuick || time - lastTap.answered < REACTION_MS };
  // Taps that keep coming are a run, however fast, and its third shows that the second was meant.
  if (time - lastTap.repeated < DOUBLE_TAP_MS) return { ...press, isRun: true, isThird: true };
  return { ...press, isRun: isQuick && lastTap.isRun, isEcho: isQuick && !lastTap.isRun, isRepeat: true };
}

// The window listens, because what lies under the finger by the second tap may be outside the widget.
// Returns a function to call when the answer to a press has been drawn.
export function ignoreDoubleTaps(el, signal) {
  const first = { signal, capture: true };
  function swallow(event) {
    // A click that comes from a key has no detail.
    if (!down?.isEcho || !event.detail) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type !== "click") return;
    if (down.isRepeat) lastTap.repeated = down.time;
    down = null;
  }
  function note({ target, detail }) {
    const control = target.closest(TAPPABLE);
    if (!control || !detail || !down) return;
    lastTap = { ...down, box: control.getBoundingClientRect(), meaning: meaningOf(control) };
    down = null;
    if (lastTap.isThird) control.click();
  }
  addEventListener("pointerdown", (event) => (down = judge(event)), first);
  for (const type of ["mousedown", "click"]) addEventListener(type, swallow, first);
  el.addEventListener("click", note, first);
  return () => lastTap && (lastTap.answered = performance.now());
}
