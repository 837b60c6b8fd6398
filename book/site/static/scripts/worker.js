// Starts Pyodide and keeps one Kernel (browser/kernel.py) for every page that the reader opens.

const LIBRARY = "/library";
const BYTECODE = "/bytecode";
// Bytecode is valid for a source file of one date, so every visit gives the files the same one.
const FILE_DATE = 1e12;
// Long enough for a page's widgets to answer first.
const KEEP_AFTER_MS = 100;

let build, python, modules, kernel;
let visit = 0;
let modulesSeen = 0;
let keeping = null;
const bytecodeKept = new Set();
const unfetched = new Map();

const address = (path) => new URL(path, build.assets).href;

async function download(path) {
  const response = await fetch(address(path));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

const inflate = (response) => new Response(response.body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();

// packs.py describes the format. Returns the files' paths.
function unpack(FS, folder, pack) {
  const bytes = new Uint8Array(pack);
  let start = bytes.indexOf(10) + 1;
  const sizes = Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, start))));
  for (const parent of new Set(sizes.map(([path]) => path.replace(/[^/]*$/, "")))) FS.mkdirTree(`${folder}/${parent}`);
  for (const [path, size] of sizes) {
    FS.writeFile(`${folder}/${path}`, bytes.subarray(start, (start += size)), { canOwn: true });
    FS.utime(`${folder}/${path}`, FILE_DATE, FILE_DATE);
  }
  return sizes.map(([path]) => path);
}

// Python's `import` cannot wait for a promise, and a worker may block.
function install(name) {
  if (!unfetched.has(name)) return false;
  const request = new XMLHttpRequest();
  request.open("GET", address(unfetched.get(name)), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${request.responseURL}: ${request.status}`);
  const pack = python.pyimport("zlib").decompress(python.toPy(request.response));
  unpack(python.FS, LIBRARY, pack.toJs());
  pack.destroy();
  unfetched.delete(name);
  return true;
}

// What Python compiled is kept for the next visit, each batch as a pack. Without storage, that visit is only slower.
const bytecodeCache = () => caches.open(`threefronts bytecode ${build.assets}`);
const bytecodeKey = () => address(`bytecode/${build.packs.join()}${Object.values(build.lazy)}`);

async function keptBytecode() {
  try {
    const batches = await (await bytecodeCache()).matchAll(bytecodeKey(), { ignoreSearch: true });
    return await Promise.all(batches.map((batch) => batch.arrayBuffer()));
  } catch {
    return [];
  }
}

async function keepBytecode() {
  const { FS } = python;
  const filesIn = (folder) =>
    FS.readdir(`${BYTECODE}/${folder}`)
      .filter((name) => !name.startsWith("."))
      .flatMap((name) => (name.endsWith(".pyc") ? folder + name : filesIn(`${folder}${name}/`)));
  const paths = filesIn("").filter((path) => !bytecodeKept.has(path));
  if (!paths.length) return;
  for (const path of paths) bytecodeKept.add(path);
  const files = paths.map((path) => FS.readFile(`${BYTECODE}/${path}`));
  const sizes = Object.fromEntries(paths.map((path, n) => [path, files[n].length]));
  const batch = new Response(new Blob([`${JSON.stringify(sizes)}\n`, ...files]));
  const cache = await bytecodeCache();
  await cache.put(`${bytecodeKey()}?${crypto.randomUUID()}`, batch);
  for (const older of await cache.keys()) if (!older.url.startsWith(`${bytecodeKey()}?`)) await cache.delete(older);
}

// Further work does not put this off, or a reader who never pauses would leave with nothing kept.
function keepBytecodeSoon() {
  if (modules.length === modulesSeen) return;
  modulesSeen = modules.length;
  keeping ??= setTimeout(() => {
    keeping = null;
    keepBytecode().catch(() => {});
  }, KEEP_AFTER_MS);
}

// Pyodide would wait for ever if its WebAssembly failed to load, or came under the wrong media type.
function watchWebAssembly(reject) {
  const instantiate = WebAssembly.instantiateStreaming;
  const typed = (response) =>
    response.headers.get("Content-Type") === "application/wasm"
      ? response
      : new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
  WebAssembly.instantiateStreaming = (response, imports) => {
    const instance = instantiate(Promise.resolve(response).then(typed), imports);
    instance.catch(reject);
    return instance;
  };
}

function startPython() {
  const loader = import(address(`${build.pyodide}pyodide.js`));
  const emscripten = import(address(`${build.pyodide}pyodide.asm.js`));
  const files = Promise.all([keptBytecode(), ...build.packs.map((path) => download(path).then(inflate))]);
  return new Promise((resolve, reject) => {
    watchWebAssembly(reject);
    Promise.all([emscripten, files]).catch(reject);
    const options = {
      indexURL: address(build.pyodide),
      lockFileContents: build.lock,
      packageBaseUrl: address(build.pyodide),
      createPyodideModule: async (settings) => (await emscripten).default(settings),
      // An empty zip: the standard library comes as a pack.
      stdLibURL: URL.createObjectURL(new Blob(["PK\x05\x06", new Uint8Array(18)])),
      env: { PYTHONPATH: LIBRARY, PYTHONPYCACHEPREFIX: BYTECODE },
      async fsInit(FS) {
        const [bytecode, ...packs] = await files;
        FS.mkdirTree(BYTECODE);
        for (const path of bytecode.flatMap((batch) => unpack(FS, BYTECODE, batch))) bytecodeKept.add(path);
        for (const pack of packs) unpack(FS, LIBRARY, pack);
        // Pyodide turns bytecode off, and this is the earliest that it can be turned on.
        FS.writeFile(`${LIBRARY}/sitecustomize.py`, "import sys; sys.dont_write_bytecode = False");
      },
    };
    loader.then(({ loadPyodide }) => loadPyodide(options)).then(resolve, reject);
  });
}

function post(json, buffers) {
  postMessage({ ...JSON.parse(json), visit, buffers: buffers.length ? buffers.toJs() : [] });
}

const requests = {
  async start(message) {
    build = message.build;
    for (const [name, path] of Object.entries(build.lazy)) unfetched.set(name, path);
    python = await startPython();
    modules = python.pyimport("sys").modules;
    kernel = python.pyimport("threefronts.book.site.static.browser.kernel").start(post, install);
    postMessage({ kind: "started" });
  },
  open(message) {
    kernel.close();
    visit = message.visit;
    postMessage({ kind: "opened", visit, whole: kernel.open(JSON.stringify(message.page)) });
  },
  send({ id, data, buffers }) {
    kernel.receive(id, JSON.stringify(data), buffers);
    postMessage({ kind: "idle", visit });
  },
  close: () => kernel.close(),
};

let queue = Promise.resolve();
onmessage = ({ data }) => {
  queue = queue
    .then(() => requests[data.kind](data))
    .then(() => data.kind === "start" || keepBytecodeSoon())
    .catch((error) => postMessage({ kind: "died", text: String(error.stack ?? error) }));
};
