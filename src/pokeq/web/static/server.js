/** @file Requests to the server, which does all the poker, and the types of its replies. */

import { part } from "./dom.js";
import { watched } from "./notices.js";

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {number} holeCount
 * @property {string} ranks From the ace down.
 * @property {number} mostPlayers
 * @property {HandClass[]} classes The chart of a two-card game, row by row. Empty in Omaha.
 * @property {string[]} boardClasses The made hands and draws that a range can be narrowed to.
 *
 * @typedef {{name: string, combos: {row: number, cards: string[]}[]}} HandClass
 *
 * @typedef {{kept: string, total: string, part: number}} Kept Combos, counted by weight.
 *
 * @typedef {object} BoardClass
 * @property {string} name
 * @property {string} label
 * @property {string} heading
 * @property {boolean} made Whether it is a made hand, and so has others above it.
 * @property {Kept} share
 *
 * @typedef {{share: Kept, classes: BoardClass[]}} Street
 *
 * @typedef {object} RangeReading
 * @property {Street[]} streets Those that are dealt.
 * @property {string} narrowed Its narrowing, in words.
 * @property {number[]} [weights] By the `row` of each combo, in a two-card game.
 * @property {number} share Of all hands.
 * @property {string} size Markup, as are the next two.
 * @property {string} [examples]
 * @property {string} [shapes]
 *
 * @typedef {object} Topic
 * @property {string} key
 * @property {string} title
 * @property {number | null} seat Whose range a click on one of its classes narrows.
 * @property {"always" | "open" | "closed"} shown The last two are asked for by themselves.
 * @property {string[]} fields The labels of the amounts that it takes.
 * @property {string[]} tournament The labels of the lists of amounts that a tournament adds.
 *
 * @typedef {object} Reading
 * @property {"reading"} type
 * @property {string} link Empty if it is too long for an address.
 * @property {string} title
 * @property {string} text
 * @property {Record<string, string>} problems By a seat's number, "board" or "table".
 * @property {Record<string, string>} notes The same, for what doesn't stop an answer.
 * @property {Record<string, RangeReading>} ranges By seat.
 * @property {Record<string, [start: number, end: number]>} faults By seat, its text's bad item.
 * @property {[key: string, label: string][]} facts
 * @property {Topic[]} topics
 *
 * @typedef {{share: number, figure: string, margin: string, remark: string}} Share
 * @typedef {{type: "equity", final: boolean, verdict: string, shares: Share[], html: string}} Equity
 * @typedef {{type: "fact" | "view", key: string, html: string, rough?: boolean}} Markup
 * @typedef {{type: "progress", key: string, fraction: number}} Progress
 * @typedef {{type: "message", key: string, text: string}} Message
 * @typedef {Reading | Equity | Markup | Progress | Message} Report
 *
 * @typedef {object} Luck
 * @property {"luck"} type
 * @property {string} html
 * @property {[name: string, shown: string][]} players Those whose luck could be meant.
 * @property {boolean} dealt Whether the hands show any player's cards as dealt.
 *
 * @callback Send
 * @param {string} name
 * @param {string | Blob} body
 * @param {AbortSignal | undefined} signal
 * @param {boolean} urgent
 * @returns {Promise<Response>}
 */

/** Whether the engine runs in this browser, and not in `pokeq web`. */
export const inWorker = document.documentElement.dataset.engine === "worker";
const { send } = await (inWorker ? import("./via-worker.js") : import("./via-http.js"));

/** The path of the folder that the page is served from. */
export const root = new URL("..", import.meta.url).pathname;

/** The server's own words for why it has no answer. */
export class Refusal extends Error {}

/**
 * Why a request failed, in words for the user. Empty if it was only cancelled.
 * @param {unknown} error
 */
export function reasonFor(error) {
  if (error instanceof Refusal) return error.message.replace(/^./, (first) => first.toUpperCase());
  if (error instanceof DOMException && error.name === "AbortError") return "";
  if (!(error instanceof TypeError)) throw error;
  part("#stopped").hidden = false;
  return "pokeq isn't answering.";
}

/** @type {Send} */
async function post(name, body, signal, urgent) {
  const response = await watched(send(name, body, signal, urgent));
  part("#stopped").hidden = true;
  if (response.ok) return response;
  // Only a server with too many connections replies in anything but JSON.
  throw failure(await response.json().catch(() => ({ stopped: true })));
}

/** @param {{error: string, stopped?: boolean}} reply */
const failure = ({ error, stopped }) => (stopped ? new TypeError(error) : new Refusal(error));

/**
 * One reply.
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export async function request(name, body, signal) {
  const reply = await (await post(name, JSON.stringify(body), signal, true)).json();
  signal?.throwIfAborted();
  return reply;
}

/**
 * A run's reports, as they come. None comes once the signal has fired.
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {boolean} urgent Whether the user has just asked for it, and so is waiting.
 * @returns {AsyncGenerator<Report>}
 */
export const reports = (name, body, signal, urgent = false) =>
  linesOf(name, JSON.stringify(body), signal, urgent);

/** @type {(name: string, body: Blob, signal: AbortSignal) => AsyncGenerator<Progress | Luck>} */
export const upload = (name, body, signal) => linesOf(name, body, signal, true);

/** @param {[name: string, body: string | Blob, signal: AbortSignal, urgent: boolean]} order */
async function* linesOf(...order) {
  const [, , signal] = order;
  const response = await post(...order);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk; (chunk = reader && (await watched(reader.read())).value);) {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      const report = JSON.parse(line);
      if (report.error) throw failure(report);
      if (report.type === "done") return;
      yield report;
    }
  }
  signal.throwIfAborted();
  throw new TypeError("the run was cut off");
}

/** @type {Game[]} */
export const games = await request("games", {}).catch((error) => {
  // Nothing can start without them.
  reasonFor(error);
  part("#retry").addEventListener("click", () => location.reload());
  return new Promise(() => {});
});
