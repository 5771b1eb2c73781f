/**
 * @file Requests with no server. A worker answers them one at a time, as the server would.
 *
 * The newest urgent one goes first: any other run is stopped for it, and then sent again.
 */

import { find, part, say } from "./dom.js";

/** @import {FromWorker, Order} from "./messages.js" */

// A phone closes a tab that takes much more. A computer's limit is that of 32-bit sizes.
const MEGABYTES = matchMedia("(pointer: coarse)").matches ? 512 : 2048;
const HEADERS = { "Content-Type": "application/json" };

const loading = part("#loading");
const encoder = new TextEncoder();
let jobsMade = 0;

class Job {
  /** The worker's deaths while it ran this. */
  deaths = 0;
  /** The last line of each kind, which a run that is sent again repeats. */
  #heard = new Map();
  /** @type {ReadableStreamDefaultController<Uint8Array> | undefined} */
  #lines;

  /**
   * @param {string} name
   * @param {string | Blob} body
   * @param {boolean} urgent
   * @param {(response: Response) => void} resolve
   * @param {(reason: unknown) => void} reject
   */
  constructor(name, body, urgent, resolve, reject) {
    /** @type {Order} */
    this.order = { name, body, job: urgent ? 0 : ++jobsMade, ticket: "", megabytes: MEGABYTES };
    this.urgent = urgent;
    this.resolve = resolve;
    this.reject = reject;
  }

  /** @param {FromWorker} message */
  hear({ line = "", status = 200, last = false }) {
    if (!this.#lines) {
      const stream = new ReadableStream({ start: (lines) => void (this.#lines = lines) });
      this.resolve(new Response(stream, { status, headers: HEADERS }));
    }
    const { type, key } = JSON.parse(line);
    const kind = `${type} ${key}`;
    if (this.#heard.get(kind) !== line) this.#lines?.enqueue(encoder.encode(`${line}\n`));
    this.#heard.set(kind, line);
    if (last) this.#lines?.close();
  }

  /** @param {unknown} reason */
  abandon(reason) {
    this.reject(reason);
    this.#lines?.error(reason);
  }

  stop() {
    URL.revokeObjectURL(this.order.ticket);
  }
}

/** Every job that is still wanted, the running one too. @type {Job[]} */
let jobs = [];
/** @type {Job | undefined} */
let running;
/** @type {Worker | undefined} */
let worker;
let ready = false;

function startWorker() {
  const name = `pokeq ${Math.random()}`;
  const script = new URL("worker.js", import.meta.url);
  const started = (worker = new Worker(script, { type: "module", name }));
  /** @param {string} reason */
  const died = (reason) => started === worker && bury(reason);
  showLoading(0);
  started.addEventListener("error", () => died("its script didn't load"));
  started.addEventListener("message", (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    if (started !== worker) return;
    if (data.failed) died(data.failed);
    else if (data.holding) navigator.locks.request(name, () => died("the browser closed it"));
    else if (data.loaded) showLoading(data.loaded);
    else if (data.ready) begin();
    else hear(data);
  });
}

/** @param {number} share */
function showLoading(share) {
  loading.hidden = false;
  part("#stopped").hidden = true;
  find("progress", HTMLProgressElement, loading).value = share;
  say(part("span", loading), share < 0.99 ? "Loading the engine" : "Starting the engine");
}

function begin() {
  ready = loading.hidden = true;
  runNext();
  // Only now, so that fetching the rest for use offline doesn't delay the first answer.
  navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)).catch(console.warn);
}

/**
 * Start again with a new worker. A job that kills two is refused, as are all if none will start.
 * @param {string} reason
 */
function bury(reason) {
  const refused = ready ? jobs.filter((job) => job === running && job.deaths++) : jobs;
  // One that is `stopped` brings up "Try again".
  const refusal = { error: `the engine stopped twice on this (${reason}).`, stopped: !ready };
  say(part("#stopped small"), `(${reason})`);
  for (const job of refused) job.hear({ line: JSON.stringify(refusal), status: 503, last: true });
  jobs = jobs.filter((job) => !refused.includes(job));
  running?.stop();
  worker?.terminate();
  worker = running = undefined;
  loading.hidden = true;
  if (ready) startWorker();
  ready = false;
}

/** @param {FromWorker} message */
function hear(message) {
  if (running && jobs.includes(running) && !message.stopped) running.hear(message);
  if (!message.last) return;
  if (!message.stopped) jobs = jobs.filter((job) => job !== running);
  running?.stop();
  running = undefined;
  runNext();
}

function runNext() {
  const next = jobs.findLast((job) => job.urgent) ?? jobs.at(0);
  if (!worker) startWorker();
  if (!ready || !next) return;
  if (!running) {
    running = next;
    next.order.ticket = URL.createObjectURL(new Blob(["wanted"]));
    worker?.postMessage(next.order);
  } else if (running !== next) {
    running.stop();
  }
}

/** @type {import("./server.js").Send} */
export function send(name, body, signal, urgent) {
  // The builder wrote this reply down, so that cards can be picked before the engine has come.
  if (name === "games") return fetch(new URL("games.json", import.meta.url));
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const job = new Job(name, body, urgent, resolve, reject);
    signal?.addEventListener("abort", () => {
      jobs = jobs.filter((each) => each !== job);
      job.stop();
      job.abandon(signal.reason);
    });
    jobs.push(job);
    runNext();
  });
}

// A host serves a link's page from a folder of its own, and the address then leaves that folder.
for (const link of document.querySelectorAll("a, link:not([rel=stylesheet])")) {
  link.setAttribute("href", new URL(link.getAttribute("href") ?? "", location.href).href);
}
startWorker();
