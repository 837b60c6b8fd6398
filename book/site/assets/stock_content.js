// Does for what ordinary ipywidgets show what the renderer does for the page: typesets math, and follows addresses.

import { typeset } from "./markdown.js";

// Where JupyterLab looks for math.
const WITH_MATH =
  ".widget-label, .widget-label-basic, .widget-radio-box, .widget-htmlmath-content, .jp-RenderedLatex, .jp-RenderedMarkdown, .jp-RenderedHTML";
const WITHOUT_MATH = ".typeset, .still, .tf, code, pre, script, style, textarea, math, svg";

function typesetWithin(place, macros) {
  const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    const around = text.parentElement;
    if (!/[$\\]/.test(text.data) || !around.closest(WITH_MATH) || around.closest(WITHOUT_MATH)) continue;
    const span = Object.assign(document.createElement("span"), { className: "typeset", textContent: text.data });
    span.innerHTML = typeset(span.innerHTML, macros).html;
    text.replaceWith(span);
  }
}

// What an address looks like in each attribute, as in site/addresses.py.
const WHOLE = /.+/s;
const ADDRESS_IN = { href: WHOLE, src: WHOLE, poster: WHOLE, srcset: /[^\s,]+/g, style: /(?<=url\(\s*["']?)[^\s"')][^"')]*/g };

function readdressWithin(place, addresses) {
  const follow = (address) => (Object.hasOwn(addresses, address) && addresses[address]) || address;
  for (const [name, address] of Object.entries(ADDRESS_IN)) {
    for (const element of place.querySelectorAll(`[${name}]`)) {
      const written = element.getAttribute(name);
      const published = written.replace(address, follow);
      if (published !== written) element.setAttribute(name, published);
    }
  }
}

export function finishContent({ macros, addresses }) {
  for (const place of document.querySelectorAll("[data-stock-widget]")) {
    function finish() {
      typesetWithin(place, macros);
      readdressWithin(place, addresses);
    }
    new MutationObserver(finish).observe(place, { childList: true, characterData: true, subtree: true });
    finish();
  }
}
