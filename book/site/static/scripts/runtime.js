// The static site's runtime: the widgets' Python runs in a worker, which outlives each page.
// The build puts BUILD in front: its stamp, and where its files are.

export const persistent = true;

const assets = new URL(".", import.meta.url).href;
const serviceWorker = new URL("../sw.js", assets).href;

let worker = null;
let started = false;
let visits = 0;
let current = null;

function startWorker() {
  started = false;
  worker = new Worker(new URL(BUILD.worker, assets), { type: "module" });
  worker.onerror = (event) => died(event.message ?? "The worker did not load.");
  worker.onmessage = ({ data }) => {
    if (data.kind === "died") died(data.text);
    else if (data.kind === "error") reportError(new Error(data.text));
    else if (data.kind === "started") started = true;
    else if (data.visit === current?.visit) current.hear(data);
    // Only now, so that fetching the whole site does not hold up the first page.
    if (data.kind === "opened") keepForOffline();
  };
  worker.postMessage({ kind: "start", build: { ...BUILD, assets } });
}

function died(cause) {
  console.warn(cause);
  worker?.terminate();
  worker = null;
  current?.notice(started ? "lost" : "failed");
}

// Browsers offer this over HTTPS and on localhost only. The site works without it.
function keepForOffline() {
  navigator.serviceWorker?.register(serviceWorker, { updateViaCache: "none" }).then(lookForNewBuild, console.warn);
}

// A browser looks by itself only when a page is loaded, and this tab may change pages in place for days.
async function lookForNewBuild() {
  const kept = await navigator.serviceWorker?.getRegistration(serviceWorker);
  // It fails while offline, and is tried again later.
  if (kept?.active?.scriptURL === serviceWorker && !document.hidden) kept.update().catch(() => {});
}
document.addEventListener("visibilitychange", lookForNewBuild);
setInterval(lookForNewBuild, 30 * 60_000);

// A new build shows at once if the reader has not begun anything, and otherwise with the next page.
let isCached = navigator.serviceWorker?.controller?.scriptURL === serviceWorker;
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  if (isCached && navigator.userActivation?.hasBeenActive === false) location.reload();
  isCached = true;
});

// When this page and these scripts come from different builds, get both afresh, once.
function reloadsForBuild() {
  const stamp = document.getElementById("tf-page").dataset.build;
  const both = `${stamp} ${BUILD.stamp}`;
  if (stamp === BUILD.stamp || history.state?.reloadedFor === both) return false;
  history.replaceState({ ...history.state, reloadedFor: both }, "");
  const loaded = performance.getEntriesByType("resource").filter(({ name }) => name.startsWith(assets));
  const fresh = loaded.map(({ name }) => fetch(name, { cache: "reload" }).then((response) => response.blob()));
  Promise.allSettled(fresh).then(() => location.reload());
  return true;
}

export function connect(page, host) {
  if (reloadsForBuild()) return { close() {} };
  if (!worker) startWorker();
  const visit = ++visits;
  const unanswered = [];
  // Resolves once Python has dealt with the message.
  const send = (id, data, buffers = []) =>
    new Promise((resolve) => {
      unanswered.push(resolve);
      if (current?.visit === visit) worker?.postMessage({ kind: "send", id, data, buffers });
    });
  const notice = (kind) => page.cells.length && host.notice(kind);
  const panels = [];
  const stock = page.stockWidgets ? import("./stock/stock.js").then(({ showStockWidgets }) => showStockWidgets(send)) : null;
  stock?.catch(() => notice("failed"));

  function hear(message) {
    const { kind, id, data, state } = message;
    if (kind === "panel") panels.push({ id, receive: host.attach(panels.length, state, (reply) => send(id, reply)) });
    if (kind === "comm_msg") for (const panel of panels) if (panel.id === id) panel.receive(data);
    if (kind === "idle") unanswered.shift()();
    if (kind === "opened" && !message.whole) notice("failed");
    stock?.then((manager) => current?.visit === visit && manager.hear(message), () => {});
  }

  current = { visit, hear, notice };
  worker.postMessage({ kind: "open", visit, page });
  return {
    close() {
      stock?.then((manager) => manager.close(), () => {});
      if (current?.visit !== visit) return;
      current = null;
      worker?.postMessage({ kind: "close" });
    },
  };
}
