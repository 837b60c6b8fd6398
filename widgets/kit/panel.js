// Draws a Panel's HTML and relays what the reader does. It holds no rule.
//
// data-act      the action that a button, input or form calls     data-key   an identity across redraws
// data-drag     a value to carry; data-drop is the action for it  data-tick  ask for "tick" after each draw
// data-arrows   arrow keys move the focus among its buttons       data-follow  scroll to the end when it changes
// data-limit    the most bytes that a file input will send        data-focus   takes a focus that was lost
// data-stay     comes back into view if a button in it leaves its top off the screen

// Two GMs' sites may share an origin, so a site under a subpath keeps its own storage.
const SITE = import.meta.url.startsWith("http") ? new URL("..", import.meta.url).pathname : "/";
const PREFIX = SITE === "/" ? "threefronts." : `threefronts${SITE}.`;
const STORED = "threefronts-stored";

function place(key) {
  return key.startsWith("tab:") ? sessionStorage : localStorage;
}

function readStorage(keys) {
  const stored = {};
  try {
    for (const wanted of keys) {
      for (const name of Object.keys(place(wanted))) {
        const matches = wanted.endsWith("*") ? name.startsWith(PREFIX + wanted.slice(0, -1)) : name === PREFIX + wanted;
        if (matches) stored[name.slice(PREFIX.length)] = place(wanted).getItem(name);
      }
    }
  } catch {
    // Storage is switched off; the first write tells the reader.
  }
  return stored;
}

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
  // A form's field is the reader's until Python draws it differently.
  const setsValue = isField && (live.dataset.act ? !keeps(live) : !live.isEqualNode(wanted));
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

function valueOf(input) {
  if (input.type === "checkbox") return input.checked;
  if (input.dataset.json !== undefined) return JSON.parse(input.value);
  if (input.type === "range") return input.valueAsNumber;
  return input.value;
}

function toBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

function moveFocus(group, from, key) {
  const [dx, dy] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
  const center = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = center(from);
  const ahead = [...group.querySelectorAll("button:enabled")]
    .map((button) => {
      const [bx, by] = center(button);
      const [along, across] = [(bx - x) * dx + (by - y) * dy, Math.abs((bx - x) * dy + (by - y) * dx)];
      return { button, along, cost: along + 3 * across };
    })
    .filter(({ along }) => along > 4);
  ahead.sort((a, b) => a.cost - b.cost)[0]?.button.focus();
}

function print({ title, html, lang }) {
  document.querySelector(".tf-print-frame")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "tf-print-frame", title, tabIndex: -1 });
  document.body.append(frame);
  const page = frame.contentDocument;
  page.write("<!doctype html>");
  page.close();
  // A sheet from another host, such as plain Voila's icons, cannot be read.
  const sheets = [...document.styleSheets].filter(({ href }) => !href || href.startsWith(`${location.origin}/`));
  const rules = sheets.flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const style = Object.assign(page.createElement("style"), { textContent: rules.filter((rule) => /\.tf-|@page/.test(rule)).join("\n") });
  page.head.append(style);
  Object.assign(page.documentElement, { lang, className: "tf-paper" });
  page.title = title;
  page.body.innerHTML = html;
  frame.contentWindow.print();
}

function render({ model, el }) {
  const listening = new AbortController();
  const listen = (target, type, handler) => target.addEventListener(type, handler, { signal: listening.signal });
  const waiting = [];
  let busy = false;
  let typing = null;
  let staying = null;

  // One message at a time. A newer value of the same control replaces one that is still waiting.
  function send(act, replaces = null) {
    const older = replaces ? waiting.findIndex((message) => message.replaces === replaces) : -1;
    if (older >= 0) waiting.splice(older, 1);
    waiting.push({ act, replaces });
    if (!busy) sendNext();
  }

  function sendNext() {
    const message = waiting.shift();
    busy = Boolean(message);
    el.toggleAttribute("data-busy", busy);
    if (message) model.send({ act: message.act });
  }

  const call = (element, ...values) => send([...JSON.parse(element.dataset.act), ...values], element.type === "range" ? element : null);
  const keeps = (input) => input === typing || waiting.some(({ act }) => JSON.stringify(act.slice(0, -1)) === input.dataset.act);

  function draw() {
    const hadFocus = el.contains(document.activeElement);
    const wanted = document.createElement("template");
    wanted.innerHTML = model.get("html");
    const atEnd = (list) => list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    const lists = () => [...el.querySelectorAll("[data-follow]")];
    const scrolledBack = new Map(lists().filter((list) => !atEnd(list)).map((list) => [list, list.dataset.follow]));
    morph(el, wanted.content, keeps);
    for (const list of lists()) if (scrolledBack.get(list) !== list.dataset.follow) list.scrollTop = list.scrollHeight;
    if (hadFocus && (!el.contains(document.activeElement) || document.activeElement.disabled)) {
      (el.querySelector("[data-focus]:enabled") ?? el.querySelector("button:enabled"))?.focus({ preventScroll: true });
    }
  }

  const commands = {
    done() {
      // Drawn here, once an answer, so that a refused input also goes back to its old value.
      draw();
      if (staying?.getBoundingClientRect().top < 60) staying.scrollIntoView();
      staying = null;
      el.toggleAttribute("data-live", true);
      if (!waiting.length && el.querySelector("[data-tick]")) waiting.push({ act: ["tick"] });
      sendNext();
    },
    store({ key, value, replacing }) {
      try {
        if (value === null) place(key).removeItem(PREFIX + key);
        else place(key).setItem(PREFIX + key, value);
        if (replacing && replacing !== key) place(replacing).removeItem(PREFIX + replacing);
        dispatchEvent(new CustomEvent(STORED, { detail: el }));
      } catch {
        send(["storage_failed"], "storage_failed");
      }
    },
    download({ name, base64 }) {
      const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    async copy({ text }) {
      try {
        await navigator.clipboard.writeText(text);
      } catch {
        send(["clipboard_failed"]);
      }
    },
    go({ href }) {
      const link = Object.assign(document.createElement("a"), { href });
      el.append(link);
      link.click();
      link.remove();
    },
    forgetFragment: () => history.replaceState(history.state, "", location.pathname + location.search),
    print,
  };

  listen(el, "click", (event) => {
    const button = event.target.closest("button[data-act]");
    if (!button || event.target.closest("a[href]")) return;
    staying = button.closest("[data-stay]");
    call(button);
  });
  listen(el, "input", ({ target }) => {
    if (target.type === "range" && target.dataset.act) call(target, valueOf(target));
    else typing = target;
  });
  listen(el, "change", async ({ target }) => {
    typing = null;
    if (!target.dataset.act || target.type === "range") return;
    if (target.type !== "file") return call(target, valueOf(target));
    const [file] = target.files;
    // A file past the limit goes without its content, so that Python can refuse it at once.
    if (file) call(target, file.name, file.size > Number(target.dataset.limit) ? null : await toBase64(file));
    target.value = "";
  });
  listen(el, "focusout", () => (typing = null));
  listen(el, "submit", (event) => {
    event.preventDefault();
    call(event.target, Object.fromEntries(new FormData(event.target, event.submitter)));
    event.target.reset();
  });
  listen(el, "keydown", (event) => {
    if (event.key === "Enter" && event.isComposing) event.preventDefault();
    const group = event.target.matches("button") && event.target.closest("[data-arrows]");
    if (group && event.key.startsWith("Arrow")) {
      event.preventDefault();
      moveFocus(group, event.target, event.key);
    }
  });
  listen(el, "dragstart", (event) => event.dataTransfer.setData("text/x-threefronts", event.target.dataset?.drag ?? ""));
  listen(el, "dragover", (event) => event.target.closest("[data-drop]") && event.preventDefault());
  listen(el, "drop", (event) => {
    const [target, carried] = [event.target.closest("[data-drop]"), event.dataTransfer.getData("text/x-threefronts")];
    if (!target || !carried) return;
    event.preventDefault();
    send([...JSON.parse(target.dataset.drop), JSON.parse(carried)]);
  });

  const stored = () => readStorage(model.get("remembers"));
  let lastHeard = JSON.stringify(stored());
  function hearStorage(event) {
    const now = stored();
    if (event.detail !== el && JSON.stringify(now) !== lastHeard) send(["hear_storage", now], "storage");
    lastHeard = JSON.stringify(now);
  }
  const hello = () => send(["hello", { stored: stored(), fragment: location.hash.slice(1), address: location.href.split("#")[0] }]);
  listen(window, "storage", hearStorage);
  listen(window, STORED, hearStorage);
  listen(window, "hashchange", () => location.hash.includes("=") && hello());

  const onHtml = () => busy || draw();
  const onMessage = (message) => commands[message.do]?.(message);
  model.on("change:html", onHtml);
  model.on("msg:custom", onMessage);
  el.classList.add("tf");
  // JupyterLab would otherwise take keys pressed here for notebook commands.
  el.dataset.lmSuppressShortcuts = "true";
  draw();
  hello();
  return () => {
    listening.abort();
    model.off("change:html", onHtml);
    model.off("msg:custom", onMessage);
  };
}

export default { render };
