// Shows the ordinary ipywidgets of a GM's notebook, with Jupyter's own widget manager.

import { markdown } from "../markdown.js";
import panel from "../panel.js";

const loadScript = (name) =>
  new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: new URL(name, import.meta.url), onload, onerror }));
  });

const libraries = loadScript("require.js").then(
  () =>
    new Promise((resolve, reject) => {
      const modules = ["base", "html-manager", "controls"].map((name) => `@jupyter-widgets/${name}`);
      requirejs.config({ baseUrl: new URL(".", import.meta.url).href, bundles: { "libembed-amd": modules }, waitSeconds: 0 });
      requirejs(modules, (...loaded) => resolve(loaded), reject);
    }),
);

// For an anywidget inside a box. A Panel sends no script, as the site has it already.
function anywidget({ DOMWidgetModel, DOMWidgetView }) {
  class AnyView extends DOMWidgetView {
    async render() {
      const [script, css] = [this.model.get("_esm"), this.model.get("_css")];
      const module = script ? await import(`data:text/javascript,${encodeURIComponent(script)}`) : { default: panel };
      const widget = (typeof module.default === "function" ? await module.default() : module.default) ?? module;
      const el = this.el.appendChild(document.createElement("div"));
      if (css) this.el.append(Object.assign(document.createElement("style"), { textContent: css }));
      await widget.initialize?.({ model: this.model });
      const stop = await widget.render({ model: this.model, el });
      if (stop) this.once("remove", stop);
    }
  }
  return { AnyModel: DOMWidgetModel, AnyView };
}

export async function showStockWidgets(send) {
  const places = [...document.querySelectorAll("[data-stock-widget]")];
  const [base, { HTMLManager }] = await libraries;
  const manager = new HTMLManager({ loader: async (name) => (name === "anywidget" ? anywidget(base) : {}) });
  manager.renderMime.markdownParser = { render: async (source) => markdown(source) };
  const comms = new Map();
  let shown = 0;

  // Holds messages until the model that listens to them has been made.
  function openComm(id) {
    const listener = {};
    const listening = new Promise((resolve) => (listener.set = resolve));
    const comm = {
      comm_id: id,
      on_msg: listener.set,
      on_close: (closed) => (comm.closed = closed),
      close() {},
      deliver: (message) => listening.then((listen) => listen(message)),
      send(data, callbacks, metadata, buffers) {
        // A model holds back its next change until the kernel is idle again.
        send(id, data, buffers).then(() => callbacks?.iopub?.status?.({ content: { execution_state: "idle" } }));
        return "";
      },
    };
    comms.set(id, comm);
    return comm;
  }

  async function show(id, place) {
    const view = await manager.create_view(await manager.get_model(id));
    place.querySelector(":scope > :not(.still)")?.remove();
    await manager.display_view(view, place);
  }

  return {
    hear({ kind, id, data, buffers }) {
      const message = { content: { comm_id: id, data }, metadata: { version: "2.1.0" }, parent_header: {}, buffers };
      if (kind === "comm_open") manager.handle_comm_open(openComm(id), message);
      // An echo only keeps several front ends in step, and here there is one.
      if (kind === "comm_msg" && data.method !== "echo_update") comms.get(id)?.deliver(message);
      if (kind === "comm_close") comms.get(id)?.closed?.(message);
      if (kind === "stock") show(id, places[shown++]);
    },
    // Their page may have gone by now, and views can be closed only while they are in the document.
    async close() {
      const aside = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
      aside.append(...places.filter((place) => !place.isConnected).flatMap((place) => [...place.children]));
      await manager.clear_state();
      aside.remove();
    },
  };
}
