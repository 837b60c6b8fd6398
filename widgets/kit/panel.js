// Draws a Panel's HTML and relays what the reader does. It holds no rule.
//
// data-act      the action that a button, input or form calls     data-key   an identity across redraws
// data-drag     a value to carry; data-drop is the action for it  data-tick  ask for "tick" after each draw
// data-arrows   arrow keys move the focus among its buttons       data-follow  scroll to the end when it changes
// data-limit    the most bytes that a file input will send        data-focus   takes a focus that was lost
// data-stay     comes back into view if a button in it leaves its top off the screen
// data-about    what the controls in it act on, if neither their action nor a key says
// data-pick     the action for a tap on a data-who in it           data-reveal  scroll into view when it changes
// data-menu     a select whose list a key opens, since picking from it acts at once

import { morph } from "./morph.js";
import { messageFrom, Outbox } from "./outbox.js";
import { noteWork, readStorage, writeStorage } from "./storage.js";
import { DOUBLE_TAP_MS, ignoreDoubleTaps } from "./taps.js";
import { watchTyping } from "./typing.js";

export const STORED = "threefronts-stored";
const SILENCE_MS = 6000;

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
  const outbox = new Outbox(el, deliver);
  const send = (act, replaces) => outbox.add({ act, replaces });
  const tapAnswered = ignoreDoubleTaps(el, listening.signal);
  const remembers = model.get("remembers");
  const name = [/data-widget="(\w+)"/.exec(model.get("html"))?.[1], el.dataset.panel, ...remembers].join().replaceAll("*", "");
  const typing = watchTyping(el, outbox, listen, remembers, name);
  let staying = null;
  let focusMoved = -Infinity;
  let silence;

  // The two sites watch their own connection. In a notebook, the widget does.
  function deliver(act) {
    if (!model.get("silence_notice")) return model.send({ act });
    silence = setTimeout(stall, SILENCE_MS);
    try {
      model.send({ act });
    } catch {
      // The kernel has been shut down.
      clearTimeout(silence);
      silence = setTimeout(stall);
    }
  }

  // If Python was only busy, its next picture undoes all this.
  function stall() {
    commands.stop();
    el.append(Object.assign(document.createElement("p"), { className: "tf-problem tf-silence", role: "alert", textContent: model.get("silence_notice") }));
  }

  function patch(keeps) {
    const hadFocus = el.contains(document.activeElement);
    const focusDid = document.activeElement?.dataset.act;
    const wanted = document.createElement("template");
    wanted.innerHTML = model.get("html");
    const atEnd = (list) => list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    const lists = () => [...el.querySelectorAll("[data-follow]")];
    const scrolledBack = new Map(lists().filter((list) => !atEnd(list)).map((list) => [list, list.dataset.follow]));
    const revealed = el.querySelector("[data-reveal]")?.dataset.reveal;
    morph(el, wanted.content, keeps);
    const reveals = el.querySelector("[data-reveal]");
    // Of something taller than the window, the top matters most.
    if (reveals && reveals.dataset.reveal !== revealed) for (const part of [reveals, reveals.firstElementChild]) part.scrollIntoView({ block: "nearest", behavior: "instant" });
    for (const list of lists()) if (scrolledBack.get(list) !== list.dataset.follow) list.scrollTop = list.scrollHeight;
    if (hadFocus && (!el.contains(document.activeElement) || document.activeElement.disabled)) {
      (el.querySelector("[data-focus]:enabled") ?? el.querySelector("button:enabled"))?.focus({ preventScroll: true });
      focusMoved = performance.now();
    } else if (hadFocus && document.activeElement.dataset.act !== focusDid) focusMoved = performance.now();
  }

  const draw = () => typing.redraw(patch);

  const commands = {
    done({ refused }) {
      const { sent } = outbox;
      clearTimeout(silence);
      // Drawn here, once an answer, so that a refused input also goes back to its old value.
      draw();
      if (staying?.getBoundingClientRect().top < 60) staying.scrollIntoView();
      staying = null;
      if (sent?.act[0] === "hello") el.dataset.picture = "own";
      if (sent?.kind) tapAnswered();
      el.toggleAttribute("data-live", true);
      typing.answered(sent, refused);
      outbox.sendNext();
      if (!outbox.sent && el.querySelector("[data-tick]")) send(["tick"]);
      typing.saveDraft();
    },
    // Python is gone. The picture can still be read, and takes nothing more.
    stop() {
      for (const control of el.querySelectorAll("button, input, select, textarea")) control.disabled = true;
      if (el.dataset.picture === "own") el.dataset.picture = "stopped";
      el.removeAttribute("data-busy");
    },
    store({ key, value, replacing, isWork }) {
      try {
        writeStorage(key, value);
        if (replacing && replacing !== key) writeStorage(replacing, null);
        if (isWork) noteWork();
        dispatchEvent(new CustomEvent(STORED, { detail: el }));
      } catch {
        send(["storage_failed"], "storage_failed");
      }
    },
    reread: () => send(["hear_storage", stored()], "storage"),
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
    const piece = event.target.closest("[data-pick] [data-who]");
    if (piece) return send([...JSON.parse(piece.closest("[data-pick]").dataset.pick), JSON.parse(piece.dataset.who)], "pick");
    const button = event.target.closest("button[data-act]");
    if (!button || event.target.closest("a[href]")) return;
    staying = button.closest("[data-stay]");
    outbox.add(messageFrom(button, "press", []));
    // It answers in the form's place.
    button.form?.reset();
  });
  listen(el, "change", async ({ target }) => {
    if (target.type !== "file" || !target.dataset.act) return;
    const [[file], act] = [target.files, JSON.parse(target.dataset.act)];
    // A file past the limit goes without its content, so that Python can refuse it at once.
    if (file) send([...act, file.name, file.size > Number(target.dataset.limit) ? null : await toBase64(file)]);
    target.value = "";
  });
  listen(el, "keydown", (event) => {
    // The key was meant for the control that had the focus a moment ago.
    const presses = event.target.matches("button") && ["Enter", " "].includes(event.key);
    if (presses && event.timeStamp - focusMoved < DOUBLE_TAP_MS) event.preventDefault();
    const steps = /^(Arrow|Page|Home|End|\S$)/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
    // Safari has no showPicker, and opens the list by itself.
    if (steps && event.target.matches("select[data-menu]") && event.target.showPicker) {
      event.preventDefault();
      event.target.showPicker();
    }
    const group = event.target.matches("button") && event.target.closest("[data-arrows]");
    if (group && event.key.startsWith("Arrow")) {
      event.preventDefault();
      moveFocus(group, event.target, event.key);
    }
  });
  listen(el, "focusin", () => (focusMoved = -Infinity));
  listen(el, "dragstart", (event) => event.dataTransfer.setData("text/x-threefronts", event.target.dataset?.drag ?? ""));
  listen(el, "dragover", (event) => event.target.closest("[data-drop]") && event.preventDefault());
  listen(el, "drop", (event) => {
    const [target, carried] = [event.target.closest("[data-drop]"), event.dataTransfer.getData("text/x-threefronts")];
    if (!target || !carried) return;
    event.preventDefault();
    send([...JSON.parse(target.dataset.drop), JSON.parse(carried)]);
  });

  const stored = () => readStorage(remembers);
  let lastHeard = JSON.stringify(stored());
  function hearStorage(event) {
    const now = stored();
    if (event.detail !== el && JSON.stringify(now) !== lastHeard) send(["hear_storage", now], "storage");
    lastHeard = JSON.stringify(now);
  }
  function hello() {
    const page = { stored: stored(), fragment: location.hash.slice(1), address: location.href.split("#")[0] };
    // The opening picture is a first-time visitor's. For anyone else it only holds the place.
    const mayDiffer = Object.keys(page.stored).length > 0 || page.fragment.includes("=");
    if (el.dataset.picture !== "stopped") el.dataset.picture = mayDiffer ? "awaited" : "own";
    send(["hello", page]);
  }
  listen(window, "storage", hearStorage);
  listen(window, STORED, hearStorage);
  listen(window, "hashchange", () => location.hash.includes("=") && hello());

  const onHtml = () => outbox.sent || draw();
  const onMessage = (message) => commands[message.do]?.(message);
  model.on("change:html", onHtml);
  model.on("msg:custom", onMessage);
  el.classList.add("tf");
  // JupyterLab would otherwise take keys pressed here for notebook commands, and cancel Enter in a field.
  // It heeds this mark only on the very element that has the focus.
  const keepKey = ({ target, ctrlKey, metaKey }) => el.contains(target) && target.toggleAttribute("data-lm-suppress-shortcuts", !ctrlKey && !metaKey);
  addEventListener("keydown", keepKey, { capture: true, signal: listening.signal });
  el.addEventListener("beforeinput", (event) => event.stopPropagation(), { capture: true, signal: listening.signal });
  draw();
  hello();
  return () => {
    listening.abort();
    clearTimeout(silence);
    model.off("change:html", onHtml);
    model.off("msg:custom", onMessage);
  };
}

export default { render };
