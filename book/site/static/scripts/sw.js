// Keeps one whole build for offline use. The build puts BUILD in front: its stamp, and each file's hash.

const base = new URL(".", location.href);
// Named for its address, so that other sites on this origin are left alone.
const CACHE = `threefronts site ${base.pathname}`;
// Fewer than a browser's six connections, so that the reader's next page does not wait.
const AT_ONCE = 3;

const address = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), base).href;
// With the hash in its key, a file is shared by the builds that have it and cannot reach any other.
const key = (path) => `${address(path)}?${encodeURIComponent(BUILD.files[path])}`;

async function download(path) {
  const isPage = path.endsWith(".html");
  // Some hosts add to pages, so a page is known by its stamp rather than its hash.
  const integrity = isPage ? "" : `sha256-${BUILD.files[path]}`;
  const cache = path.startsWith("assets/python/") ? "default" : "reload";
  const response = await fetch(address(path), { integrity, cache, priority: "low" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  if (isPage && path !== "index.html" && !path.startsWith("files/") && !(await response.clone().text()).includes(BUILD.stamp)) {
    throw new Error(`${path} is from another build.`);
  }
  // A browser will not show a redirected response as a page.
  return response.redirected ? new Response(response.body, response) : response;
}

// If any file fails, the older build stays in use and the next visit carries on from here.
async function fill() {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(BUILD.files).filter((path) => !held.has(key(path)));
  async function fetchRest() {
    for (let path; (path = missing.pop()); ) await cache.put(key(path), await download(path));
  }
  await Promise.all(Array.from({ length: AT_ONCE }, fetchRest));
}

async function activate() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys(BUILD.files).map(key));
  await Promise.all((await cache.keys()).filter(({ url }) => !wanted.has(url)).map((older) => cache.delete(older)));
  await clients.claim();
}

// A site that has been taken down must not hide whatever has its address now.
async function checkUp() {
  const { status } = await fetch(location.href, { cache: "no-cache" });
  if (status === 404 || status === 410) await Promise.all([registration.unregister(), caches.delete(CACHE)]);
  else await fill();
}

const pathAt = new Map(Object.keys(BUILD.files).map((path) => [decodeURI(address(path)), path]));

addEventListener("install", (event) => event.waitUntil(fill().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const wanted = decodeURI(event.request.url.replace(/[?#].*/, ""));
  const path = pathAt.get(wanted) ?? pathAt.get(`${wanted}.html`) ?? pathAt.get(`${wanted}index.html`);
  if (!path || event.request.method !== "GET") return;
  if (event.request.mode === "navigate") event.waitUntil(checkUp().catch(() => {}));
  event.respondWith(caches.match(key(path), { cacheName: CACHE, ignoreVary: true }).then((held) => held ?? fetch(event.request)));
});
