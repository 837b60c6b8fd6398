// Markdown and math by JupyterLab's rules, with its own parser and its own way of setting math aside.
// One script serves both the renderer (site/markdown.py) and live widgets (stock_content.js), so it touches no DOM.

import { Marked, removeMath, replaceMath, temml } from "./vendor/markdown.js";

// CommonMark leaves **「語」**を as text: Japanese and Korean put no space after it.
const unspacedStrong = {
  name: "unspacedStrong",
  level: "inline",
  tokenizer(source) {
    const [raw, text] = /^\*\*([^*\s](?:[^*]*[^*\s\\])?)\*\*(?!\*)/.exec(source) ?? [];
    return raw && { type: "strong", raw, text, tokens: this.lexer.inlineTokens(text) };
  },
};
const marked = new Marked({ gfm: true, extensions: [unspacedStrong] });

// The math is still LaTeX, for `typeset`.
export function markdown(source) {
  const { text, math } = removeMath(source);
  return replaceMath(marked.parse(text), math);
}

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };
const decoded = (html) =>
  html.replace(/&(?:#(\d+)|#x([\da-f]+)|(\w+));/gi, (entity, decimal, hex, name) =>
    name ? (ENTITIES[name] ?? entity) : String.fromCodePoint(decimal ? Number(decimal) : parseInt(hex, 16)),
  );

const OPENING = /\\[\\$]|\$\$?|\\[([]|\\begin\s*\{([^}]*)\}/g;
const CLOSINGS = { $: "$", $$: "$$", "\\(": "\\)", "\\[": "\\]" };

// Where `closing` stands outside all braces, or -1.
function endOfMath(text, start, closing) {
  for (let at = start, depth = 0; at < text.length; at += text[at] === "\\" ? 2 : 1) {
    if (!depth && text.startsWith(closing, at)) return at;
    if (text[at] === "{") depth += 1;
    if (text[at] === "}" && depth) depth -= 1;
  }
  return -1;
}

const DEFINITION = /\\(?:(?:re)?newcommand|def|(DeclareMathOperator))\*?\s*\{?(\\[a-z]+)\}?\s*(?:\[\d\]|(?:#\d)*)\s*\{/i;

// As in JupyterLab, a macro lasts for the rest of the page, and may replace any other.
function withoutDefinitions(latex, macros) {
  const found = DEFINITION.exec(latex);
  const start = found ? found.index + found[0].length : 0;
  const end = found ? endOfMath(latex, start, "}") : -1;
  if (end < 0) return latex;
  const body = latex.slice(start, end);
  macros[found[2]] = found[1] ? `\\operatorname{${body}}` : body;
  return latex.slice(0, found.index) + withoutDefinitions(latex.slice(end + 1), macros);
}

// JupyterLab's MathJax takes these, which Temml knows by other names or has no need of.
const respelled = (latex) =>
  latex
    .replace(/\\begin\{eqnarray\*?\}/g, "\\begin{darray}{rcl}")
    .replace(/\\end\{eqnarray\*?\}/g, "\\end{darray}")
    .replace(/\\mbox\b/g, "\\text")
    .replace(/\\require\{\w+\}/g, "");
const DISPLAY_ONLY = /\\begin\{(align|alignat|equation|gather|multline|split)\*?\}|\\tag\b/;

function formula(written, source, isBlock, notes) {
  try {
    const latex = respelled(withoutDefinitions(decoded(source), notes.macros));
    if (!latex.trim()) return "";
    const displayMode = isBlock || DISPLAY_ONLY.test(latex);
    const math = temml.renderToString(latex, { displayMode, macros: { ...notes.macros }, throwOnError: true, wrap: "none" });
    return displayMode ? `<span class="math-block" tabindex="0">${math}</span>` : math;
  } catch (error) {
    notes.faults.push([decoded(written), error.message.replace(/\s*at (position|end of input).*/s, "").trim()]);
    return `<code class="math-error">${written}</code>`;
  }
}

function typesetText(text, notes) {
  let html = "";
  let done = 0;
  for (const { 0: opening, 1: environment, index } of text.matchAll(OPENING)) {
    if (index < done || opening === "\\\\") continue;
    if (opening === "\\$") {
      html += `${text.slice(done, index)}$`;
      done = index + opening.length;
      continue;
    }
    const closing = CLOSINGS[opening] ?? `\\end{${environment}}`;
    const end = endOfMath(text, index + opening.length, closing);
    if (end < 0) continue;
    const written = text.slice(index, end + closing.length);
    const latex = environment ? written : text.slice(index + opening.length, end);
    html += text.slice(done, index) + formula(written, latex, !["$", "\\("].includes(opening), notes);
    done = end + closing.length;
  }
  return html + text.slice(done);
}

const TAG_OR_TEXT = /<!--.*?-->|<(script|style|pre|code|textarea|math|svg)\b.*?<\/\1\s*>|<\/?[a-z](?:"[^"]*"|'[^']*'|[^>])*>|(<?[^<]+)/gis;

// `macros` gathers what a page has defined so far. Each fault is a formula, and what is wrong with it.
export function typeset(html, macros) {
  const notes = { macros, faults: [] };
  const set = (all, skipped, text) => (text ? typesetText(text, notes) : all);
  return { html: /[$\\]/.test(html) ? html.replace(TAG_OR_TEXT, set) : html, ...notes };
}
