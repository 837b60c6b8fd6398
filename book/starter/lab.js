// A JupyterLab extension: it gives prose the book's styles, runs its pages on opening and follows its links.
// lab.py puts `book` ({css, notebooks}) in front. Other notebooks are never run unasked.

let shared;
// JupyterLab clears the address as it starts, long before a desk could read the encounter in it.
const arrival = { path: decodeURI(location.pathname), fragment: location.hash.slice(1) };

// A widget reads the address when it changes, so that waits until the notebook has a live one.
function handOver(panel, fragment) {
  const watching = new MutationObserver(look);
  function look() {
    if (!panel.node.querySelector(".tf[data-live]")) return;
    watching.disconnect();
    const oldURL = location.href;
    history.replaceState(history.state, "", `#${fragment}`);
    dispatchEvent(new HashChangeEvent("hashchange", { oldURL, newURL: location.href }));
  }
  watching.observe(panel.node, { subtree: true, childList: true, attributeFilter: ["data-live"] });
  look();
}

async function run(panel) {
  const [cells] = Object.values(shared["@jupyterlab/cells"]);
  const { CodeCell } = (await cells.get())();
  const { context, content, sessionContext } = panel;
  await Promise.all([context.ready, panel.revealed, sessionContext.ready]);
  // Outputs push the text down, so the rule that a link asked for is sought again, unless the reader has moved on.
  let isReading = false;
  for (const type of ["wheel", "pointerdown", "keydown"]) panel.node.addEventListener(type, () => (isReading = true));
  const code = content.widgets.filter((cell) => cell instanceof CodeCell);
  const settling = new ResizeObserver(() => isReading || showRule(panel));
  for (const cell of code) settling.observe(cell.node);
  await Promise.all(code.map((cell) => CodeCell.execute(cell, sessionContext)));
}

const wanted = new WeakMap();

function showRule(panel) {
  const id = CSS.escape(wanted.get(panel) ?? "");
  const mark = id && panel.node.querySelector(`[data-jupyter-id=${id}], #${id}`);
  if (mark) mark.parentElement.scrollIntoView();
}

const OPEN_LINK = "rendermime:handle-local-link";

// JupyterLab follows links in prose, but asks for leave before it follows one in a widget.
function followWidgetLink(app, event) {
  const href = event.target.closest(".tf a[href]")?.getAttribute("href");
  const [, path, id] = href?.match(/^\.\.\/([^#]+)(#.*)?$/) ?? [];
  if (!book.notebooks.includes(path)) return;
  event.preventDefault();
  event.stopPropagation();
  app.commands.execute(OPEN_LINK, { path, id });
}

// As on the book's own widgets, a key pressed on an ordinary one is not a notebook command.
function leaveKeyToWidget({ target, ctrlKey, metaKey }) {
  if (target.closest?.(".jupyter-widgets")) target.toggleAttribute("data-lm-suppress-shortcuts", !ctrlKey && !metaKey);
}

function activate(app) {
  document.addEventListener("click", (event) => followWidgetLink(app, event), { capture: true });
  addEventListener("keydown", leaveKeyToWidget, { capture: true });
  document.head.append(Object.assign(document.createElement("style"), { textContent: book.css }));
  const opened = new WeakSet();
  app.shell.currentChanged.connect((shell, { newValue: panel }) => {
    if (!panel?.sessionContext || opened.has(panel) || !book.notebooks.includes(panel.context?.path)) return;
    opened.add(panel);
    run(panel);
    if (!arrival.fragment.includes("=") || !arrival.path.endsWith(`/${panel.context.path}`)) return;
    handOver(panel, arrival.fragment);
    arrival.fragment = "";
  });
  app.commands.commandExecuted.connect(async (commands, { id, args, result }) => {
    if (id !== OPEN_LINK || !args.id) return;
    await result;
    const panel = [...app.shell.widgets("main")].find((widget) => widget.context?.path === args.path);
    if (!panel) return;
    if (args.id.includes("=")) return handOver(panel, args.id.replace(/^#/, ""));
    wanted.set(panel, args.id.replace(/^#/, ""));
    showRule(panel);
  });
}

// The form in which JupyterLab loads a prebuilt extension.
(window._JUPYTERLAB ??= {}).threefronts = {
  init: (scope) => void (shared = scope),
  get: async () => () => ({ __esModule: true, default: { id: "threefronts:book", autoStart: true, activate } }),
};
