// Ties the page's opening pictures to the widgets that a runtime runs.

import panel from "./panel.js";

const root = document.documentElement;

// Stands where anywidget's model would. What the reader does before `attach` waits for it.
function mount(el, onAnswer) {
  const state = { html: el.innerHTML, remembers: JSON.parse(el.dataset.remembers) };
  const listeners = {};
  let send = null;
  let unsent = null;
  const model = {
    get: (name) => state[name],
    on: (event, listener) => (listeners[event] = listener),
    off: (event) => delete listeners[event],
    send(content) {
      const data = { method: "custom", content };
      if (send) send(data);
      else unsent = data;
    },
  };
  const unmount = panel.render({ model, el });
  function receive(data) {
    if (data.method === "update") {
      Object.assign(state, data.state);
      listeners["change:html"]?.();
    } else if (data.method === "custom") {
      listeners["msg:custom"]?.(data.content);
      if (data.content.do === "done") onAnswer();
    }
  }
  function attach(opening, sender) {
    Object.assign(state, opening);
    send = sender;
    if (unsent) send(unsent);
    return receive;
  }
  // A failure elsewhere on the page does not stop a widget that has started.
  const halt = (kind) => (kind === "lost" || !send) && listeners["msg:custom"]?.({ do: "stop" });
  return { attach, halt, unmount };
}

// The text is painted first. A runtime that lasts from page to page is slow to start, so it does not wait.
async function connect(runtime, page, host) {
  if ("opening" in root.dataset && !runtime.persistent) {
    await new Promise((painted) => new MutationObserver(painted).observe(root, { attributeFilter: ["data-opening"] }));
  }
  return runtime.connect(page, host);
}

// Returns a function that stops them.
export function startWidgets(runtime) {
  const page = JSON.parse(document.getElementById("tf-page").textContent);
  const pictures = [...document.querySelectorAll("[data-panel]")];
  const notice = document.querySelector(".notice");
  let stop;
  if (page.stockWidgets) import("./stock_content.js").then(({ finishContent }) => finishContent(page), console.warn);

  function show(kind) {
    notice.hidden = !kind;
    notice.dataset.kind = kind ?? "";
    notice.firstElementChild.textContent = kind ? notice.dataset[kind] : "";
  }

  function start() {
    let running = true;
    const silent = new Set(pictures);
    const slow = setTimeout(() => silent.size && notice.hidden && show("starting"), 700);
    const answered = (el) => {
      if (!silent.delete(el) || silent.size) return;
      root.toggleAttribute("data-live", true);
      show(null);
    };
    show(null);
    root.toggleAttribute("data-live", !pictures.length);
    for (const el of pictures) el.removeAttribute("data-live");
    const panels = pictures.map((el) => mount(el, () => answered(el)));
    const connection = connect(runtime, page, {
      attach: (index, state, send) => panels[index].attach(state, send),
      notice(kind) {
        if (!running) return;
        root.removeAttribute("data-live");
        for (const { halt } of panels) halt(kind);
        show(kind);
      },
    });
    stop = () => {
      running = false;
      clearTimeout(slow);
      for (const { unmount } of panels) unmount();
      connection.then((open) => open?.close());
    };
  }

  notice.lastElementChild.addEventListener("click", () => {
    stop();
    start();
  });
  start();
  return () => stop();
}
