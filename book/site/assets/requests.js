// Requests that may fail or hang, and can then be made again.

const PATIENCE_MS = 8000;

// Only the wait for the answer to begin is limited, so a slow line still gets there.
export async function fetchText(url) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  const response = await fetch(url, { signal: request.signal }).finally(() => clearTimeout(timer));
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.text();
}

// `load` runs until it has once succeeded, and is told how often it has failed. A failure gives null.
export function untilLoaded(load) {
  let loading = null;
  let failures = 0;
  function forget(error) {
    console.warn(error);
    failures += 1;
    return (loading = null);
  }
  return () => (loading ??= load(failures).catch(forget));
}
