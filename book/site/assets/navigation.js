// Changes pages without unloading this one, so that the static site's Python keeps running.

import { fetchText } from "./requests.js";

export function followLinksInPlace({ leave, arrive }) {
  const edition = new URL("..", location.href).href;
  let shown = location.pathname;
  let latest = 0;

  async function show(url, isNew) {
    const request = ++latest;
    const text = await fetchText(url).catch(() => null);
    if (request !== latest) return;
    // Parsed in this document, where scripting is on, so that <noscript> stays inert.
    const next = Object.assign(document.createElement("div"), { innerHTML: text ?? "" });
    // A script in a GM's output runs only in a page that is loaded.
    if (!next.querySelector("#tf-page") || next.querySelector("article script")) return isNew ? location.assign(url) : location.reload();
    leave();
    if (isNew) {
      history.replaceState({ scrollY }, "");
      history.pushState(null, "", url);
    }
    shown = url.pathname;
    document.title = next.querySelector("title").textContent;
    for (const id of ["contents", "text"]) document.getElementById(id).replaceWith(next.querySelector(`#${id}`));
    arrive();
    document.getElementById("text").focus({ preventScroll: true });
    if (history.state) scrollTo(0, history.state.scrollY);
    else if (document.getElementById(decodeURIComponent(url.hash.slice(1)))) location.replace(url.hash);
    else scrollTo(0, 0);
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || link.target) return;
    const url = new URL(link.getAttribute("href"), location.href);
    if (!url.href.startsWith(edition) || (url.pathname === shown && url.hash)) return;
    event.preventDefault();
    show(url, true);
  });
  addEventListener("popstate", () => location.pathname !== shown && show(new URL(location.href), false));
}
