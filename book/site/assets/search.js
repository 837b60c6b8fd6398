// The search box: MiniSearch over every rule's names in all three languages.

import { fetchText, untilLoaded } from "./requests.js";

const SHOWN = 8;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]/u;
const WORD = new RegExp(`${UNSPACED.source}+|[\\p{sc=Latin}\\p{N}]+`, "gu");
const FILLER = new Set("a an and are can do does for how i in is it of on or the to what when who with".split(" "));

export const loadEntries = untilLoaded(() => fetchText(new URL(`search.${document.documentElement.lang}.json`, import.meta.url)).then(JSON.parse));

// Sets aside width, case, and katakana against hiragana, which is what an IME shows before conversion.
const fold = (text) => text.normalize("NFKC").toLowerCase().replace(/[ァ-ヶ]/g, (c) => String.fromCharCode(c.charCodeAt(0) - 0x60));
const squeeze = (text) => (fold(text).match(WORD) ?? []).join("");

// Japanese has no spaces and Korean attaches particles, so both are cut into pairs of characters.
function tokens(text, withSingles) {
  return (fold(text).match(WORD) ?? []).flatMap((word) => {
    if (!UNSPACED.test(word)) return FILLER.has(word) ? [] : [word.replace(/(?<=\w{3})(ing|ed|e?s|e)$/, "")];
    const letters = [...word];
    const pairs = letters.slice(1).map((letter, index) => letters[index] + letter);
    return withSingles || !pairs.length ? [...letters, ...pairs] : pairs;
  });
}

async function buildFinder(failures) {
  // A browser remembers that a module failed, so each new try has an address of its own.
  const library = import(`./vendor/minisearch.js${failures ? `?${failures}` : ""}`);
  const [{ default: MiniSearch }, all] = await Promise.all([library, loadEntries()]);
  if (!all) throw new Error("The search entries did not load.");
  const byId = new Map(all.map((entry) => [entry.id, { ...entry, exact: entry.names.map(squeeze) }]));
  const index = new MiniSearch({
    fields: ["names", "text", "games"],
    stringifyField: (values) => values.join(" "),
    tokenize: (text) => tokens(text, true),
  });
  index.addAll(all);
  return (query, folder) => {
    const whole = squeeze(query);
    const words = query.split(/\s+/).map(squeeze);
    const options = {
      tokenize: (text) => tokens(text, false),
      prefix: (token) => !UNSPACED.test(token),
      fuzzy: (token) => token.length > 4 && 0.2,
      boost: { names: 4, games: 2 },
      bm25: { k: 1.2, b: 0.3, d: 0.5 },
      boostDocument(id) {
        const { exact, standing, folder: own } = byId.get(id);
        const named = exact.includes(whole) ? 4 : words.some((word) => exact.includes(word)) ? 1.5 : 1;
        return named * (own === folder ? 1.4 : 1) * (standing ? 1 : 0.5);
      },
    };
    const found = index.search(query, options);
    return found.filter(({ score }) => score > found[0].score / 40).slice(0, SHOWN).map(({ id }) => byId.get(id));
  };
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
