// What widgets keep in the reader's browser.

// Two GMs' sites may share an origin, so a site under a subpath keeps its own storage.
const SITE = import.meta.url.startsWith("http") ? new URL("..", import.meta.url).pathname : "/";
const PREFIX = SITE === "/" ? "threefronts." : `threefronts${SITE}.`;

function place(key) {
  return key.startsWith("tab:") ? sessionStorage : localStorage;
}

export function readStorage(keys) {
  const stored = {};
  try {
    for (const wanted of keys) {
      for (const name of Object.keys(place(wanted))) {
        const matches = wanted.endsWith("*") ? name.startsWith(PREFIX + wanted.slice(0, -1)) : name === PREFIX + wanted;
        if (matches) stored[name.slice(PREFIX.length)] = place(wanted).getItem(name);
      }
    }
  } catch {
    // Storage is switched off; the first write tells the reader.
  }
  return stored;
}

// Null forgets. It throws if storage is full or switched off.
export function writeStorage(key, value) {
  if (value === null) place(key).removeItem(PREFIX + key);
  else place(key).setItem(PREFIX + key, value);
}

const NOT_BACKED_UP = "not-backed-up";

export const needsBackup = () => NOT_BACKED_UP in readStorage([NOT_BACKED_UP]);

// Some browsers put the request to the reader, so it is made only as work begins to gather.
export function noteWork() {
  if (needsBackup()) return;
  writeStorage(NOT_BACKED_UP, "yes");
  navigator.storage?.persist?.();
}
