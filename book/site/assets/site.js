// Starts each page: its widgets, search, previews, theme and language switcher.

import { followLinksInPlace } from "./navigation.js";
import { needsBackup, STORED } from "./panel.js";
import { showPreviews } from "./preview.js";
import * as runtime from "./runtime.js";
import { startSearch } from "./search.js";
import { startWidgets } from "./widgets.js";

const root = document.documentElement;

function remember(key, value) {
  try {
    localStorage.setItem(`threefronts.${key}`, value);
  } catch {
    // With storage off, the choice lasts for this page.
  }
}

// The section being read, so that another language opens on the same rule.
function placeInPage() {
  const linked = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const top = linked?.getBoundingClientRect().top;
  if (top >= 0 && top < innerHeight) return location.hash;
  const passed = [...document.querySelectorAll("article :is(h2, h3)[id]")].filter((heading) => heading.getBoundingClientRect().top < innerHeight / 3);
  return passed.length ? `#${passed.at(-1).id}` : "";
}

document.addEventListener("click", ({ target }) => {
  const edition = target.closest(".languages a");
  if (edition) {
    edition.hash = placeInPage();
    remember("language", edition.hreflang);
  }
  if (target.closest("#contents:popover-open a")) target.closest("#contents").hidePopover();
  if (target.closest("button.theme")) {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
    remember("theme", root.dataset.theme);
  }
});

const showNeedOfBackup = () => root.toggleAttribute("data-needs-backup", needsBackup());
for (const type of ["storage", STORED]) addEventListener(type, showNeedOfBackup);

let stopWidgets;
function arrive() {
  showNeedOfBackup();
  stopWidgets = startWidgets(runtime);
}

arrive();
startSearch();
showPreviews();
if (runtime.persistent) followLinksInPlace({ leave: () => stopWidgets(), arrive });
