// The search box, and the entries that it and link previews show.

import { fetchText, untilLoaded } from "./requests.js";

const SHOWN = 8;

const fetchJson = (name) => fetchText(new URL(name, import.meta.url)).then(JSON.parse);

export const loadEntries = untilLoaded(async () => new Map((await fetchJson(`entries.${document.documentElement.lang}.json`)).map((entry) => [entry.id, entry])));

async function buildFinder(failures) {
  // A browser remembers that a module failed, so each new try has an address of its own.
  const ranking = import(`./ranking.js${failures ? `?${failures}` : ""}`);
  const [{ ranker }, index, entries] = await Promise.all([ranking, fetchJson("search.json"), loadEntries()]);
  if (!entries) throw new Error("The search entries did not load.");
  const rank = ranker(index);
  return (query, folder) => rank(query, folder).flatMap((id) => entries.get(id) ?? []).slice(0, SHOWN);
}

export function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children.filter(Boolean));
  return made;
}

export function describe({ title, standing, game, chapter, line }) {
  return [
    element("span", "entry-title", title, " ", standing && element("span", `tf-standing tf-is-${standing[0]}`, standing[1])),
    element("span", "entry-place", [game, chapter].filter(Boolean).join(" › ")),
    element("span", "entry-line", line),
  ];
}

export function startSearch() {
  const input = document.getElementById("search");
  const list = document.getElementById("results");
  const status = list.nextElementSibling;
  const loadFinder = untilLoaded(buildFinder);
  let answered = Promise.resolve();
  let chosen = 0;

  function open(isOpen) {
    list.parentElement.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
    if (!isOpen) input.removeAttribute("aria-activedescendant");
  }

  function choose(index) {
    chosen = index;
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === index));
    const option = list.children[index];
    option?.scrollIntoView({ block: "nearest" });
    if (option) input.setAttribute("aria-activedescendant", option.id);
    else input.removeAttribute("aria-activedescendant");
  }

  async function answer() {
    const find = await loadFinder();
    const query = input.value.trim();
    const found = query && find ? find(query, location.pathname.split("/").at(-2)) : [];
    list.replaceChildren(
      ...found.map((entry, at) => Object.assign(element("a", "entry", ...describe(entry)), { href: `../${entry.href}`, id: `result-${at}`, role: "option", tabIndex: -1 })),
    );
    list.hidden = !found.length;
    list.dataset.query = query;
    status.textContent = found.length ? "" : status.dataset[find ? "none" : "failed"];
    open(Boolean(query) && document.activeElement === input);
    if (query) choose(0);
  }

  for (const type of ["input", "focus"]) input.addEventListener(type, () => (answered = answer()));
  input.addEventListener("blur", () => open(false));
  input.addEventListener("keydown", async (event) => {
    // Safari reports the Enter that ends a composition only by its key code.
    if (event.isComposing || event.keyCode === 229) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && list.children.length) {
      event.preventDefault();
      choose((chosen + step + list.children.length) % list.children.length);
    } else if (event.key === "Enter") {
      await answered;
      list.children[chosen]?.click();
    }
  });
  // Pressing a result must not take the focus, or the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => input.blur());
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input:not([type=range], [type=checkbox]), textarea, select");
    if ((event.key === "/" && !isTyping) || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });
  if (document.activeElement === input) answered = answer();
}
