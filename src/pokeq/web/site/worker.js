/** @file The engine in a Web Worker: load Pyodide and pokeq, then answer one request at a time. */

/** @import {FromWorker, Order} from "../static/messages.js" */

// How often a running request asks whether it is still wanted. Asking takes about a millisecond.
const ASK_EVERY_MS = 30;
const SIGINT = 2;
const UPLOADS = "/uploads";

let megabytes = Infinity;
/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
  return response;
}

/** The engine's files by path. They come as one gzip stream, since a host may compress nothing. */
async function download() {
  const [listing, packed] = await Promise.all([fetched("engine.json"), fetched("engine.bin")]);
  /** @type {Record<string, number>} */
  const sizes = await listing.json();
  const bytes = new Uint8Array(Object.values(sizes).reduce((sum, size) => sum + size));
  const reader = packed.body?.pipeThrough(new DecompressionStream("gzip")).getReader();
  let at = 0;
  for (let chunk, told = 0; (chunk = (await reader?.read())?.value);) {
    bytes.set(chunk, at);
    at += chunk.length;
    if (at > told + bytes.length / 100) tell({ loaded: (told = at) / bytes.length });
  }
  at = 0;
  return new Map(
    Object.entries(sizes).map(([path, size]) => [path, bytes.subarray(at, (at += size))]),
  );
}

/** Past the limit Python gets a MemoryError, where a phone would close the whole tab. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    const wanted = this.buffer.byteLength + pages * 2 ** 16;
    if (wanted > megabytes * 2 ** 20) throw new RangeError("no room");
    return grow.call(this, pages);
  };
}

async function load() {
  const files = await download();
  /** @type {string[]} */
  const addresses = [];
  /** @type {(path: string, type?: string) => string} */
  const addressOf = (path, type) => {
    addresses.unshift(URL.createObjectURL(new Blob([files.get(path) ?? ""], { type })));
    files.delete(path);
    return addresses[0];
  };
  const script = (/** @type {string} */ path) => import(addressOf(path, "text/javascript"));
  limitMemory();
  const { loadPyodide } = await script("pyodide.mjs");
  const pyodide = await loadPyodide({
    createPyodideModule: (await script("pyodide.asm.mjs")).default,
    // Pyodide adds a file's name to this, which the # turns into a fragment.
    indexURL: `${addressOf("pyodide.asm.wasm", "application/wasm")}#`,
    stdLibURL: addressOf("python_stdlib.zip"),
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
    env: { POKEQ_THREADS: "1", PYTHONOPTIMIZE: "2" },
  });
  addresses.forEach(URL.revokeObjectURL);
  for (const [path, data] of files) {
    if (!path.startsWith("/")) continue;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, data);
  }
  pyodide.FS.mkdir(UPLOADS);
  const python = pyodide.pyimport("pokeq.web.in_worker");
  python.hear_stops();
  pyodide.setInterruptBuffer(interrupts);
  tell({ ready: true });
  return { disk: pyodide.FS, respond: python.respond };
}

let ticket = "";
let nextAsk = 0;

/**
 * Python reads this all the time, to hear of a signal. A busy worker gets no messages, and shared
 * memory needs special headers. But it can see that the page has revoked a blob's address.
 */
const interrupts = {
  get 0() {
    if (!ticket || performance.now() < nextAsk) return 0;
    nextAsk = performance.now() + ASK_EVERY_MS;
    try {
      const probe = new XMLHttpRequest();
      probe.open("GET", ticket, false);
      probe.send();
      return probe.status === 200 ? 0 : SIGINT;
    } catch {
      return SIGINT;
    }
  },
  set 0(_) {},
};

const engine = load();

/** @param {Order} order */
async function answer(order) {
  const { disk, respond } = await engine;
  const { name, body, job } = order;
  const isUpload = body instanceof Blob;
  if (isUpload) disk.mount(disk.filesystems.WORKERFS, { blobs: [{ name, data: body }] }, UPLOADS);
  ({ ticket, megabytes } = order);
  nextAsk = performance.now() + ASK_EVERY_MS;
  const send = (/** @type {string} */ line) => tell({ line });
  const ending = JSON.parse(respond(name, isUpload ? `${UPLOADS}/${name}` : body, job, send));
  ticket = "";
  if (isUpload) disk.unmount(UPLOADS);
  if (!ending.missing) return tell({ ...ending, last: true });
  // A game's orderings are fetched when they are first needed.
  const table = await fetched(ending.missing.split("/").pop());
  disk.writeFile(ending.missing, new Uint8Array(await table.arrayBuffer()));
  tell({ stopped: true, last: true });
}

/** @param {unknown} error */
const fail = (error) => tell({ failed: String(error).trim().split("\n").pop() });

engine.catch(fail);
addEventListener("message", ({ data }) => answer(data).catch(fail));
// The page waits for this lock, which is free again only once this worker has gone.
navigator.locks?.request(self.name, () => new Promise(() => tell({ holding: true })));
