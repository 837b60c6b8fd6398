// A rule in brief, on hovering over or focusing a link to it.

import { describe, element, loadEntries } from "./search.js";

const RULE_LINKS = "article a[href*='#']:not(.self-link)";

export function showPreviews() {
  const card = Object.assign(element("div", "preview entry"), { id: "preview", role: "tooltip", hidden: true });
  document.body.append(card);
  let current = null;
  let hiding;

  function hide() {
    current?.removeAttribute("aria-describedby");
    current = null;
    card.hidden = true;
  }

  async function show(link) {
    clearTimeout(hiding);
    if (link === current) return;
    hide();
    current = link;
    const id = link.getAttribute("href").split("#")[1];
    const entry = (await loadEntries())?.get(id);
    if (!entry || link !== current) return;
    const term = entry.terms.find(([word]) => word.toLowerCase() === link.textContent.trim().toLowerCase());
    card.replaceChildren(...(term ? [element("span", "entry-term", element("b", "", term[0]), " ", term[1])] : []), ...describe(entry));
    card.hidden = false;
    link.setAttribute("aria-describedby", card.id);
    const box = link.getBoundingClientRect();
    const fitsAbove = box.top - card.offsetHeight > 70;
    card.style.left = `${Math.max(8, Math.min(box.left, document.documentElement.clientWidth - card.offsetWidth - 8))}px`;
    card.style.top = `${scrollY + (fitsAbove ? box.top - card.offsetHeight - 6 : box.bottom + 6)}px`;
  }

  document.addEventListener("pointerover", ({ target, pointerType }) => {
    const link = pointerType !== "touch" && target.closest(RULE_LINKS);
    clearTimeout(hiding);
    if (link) show(link);
    else if (current && current !== document.activeElement) hiding = setTimeout(hide, 120);
  });
  document.addEventListener("focusin", ({ target }) => (target.matches(`${RULE_LINKS}:focus-visible`) ? show(target) : hide()));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  document.addEventListener("click", hide);
}
