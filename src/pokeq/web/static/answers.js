/** @file Ask about the draft after each edit, and show the answer as it comes. */

import { draw, find, make, measured, painted, part, say, vacate } from "./dom.js";
import { gameOf, isEmpty, seatName } from "./draft.js";
import { reasonFor, reports } from "./server.js";
import { draft, setLink } from "./store.js";
import { showReading, showShares } from "./table.js";
import { askTopics, giveUpTopics, hideTopics, listTopics, showReport, withdraw } from "./topics.js";
import { showInBrief } from "./tray.js";

/** @import {Equity, Reading, Report} from "./server.js" */

const verdict = part("#verdict");
const headline = measured(part("#headline"));
const table = measured(part("#equity"));
const facts = part("#facts");
const progress = find("progress", HTMLProgressElement, verdict);

let run = new AbortController();
/** Settles once the last six-card draft that was sent has been read. @type {Promise<unknown>} */
let lastReading = Promise.resolve();
/** The current spot as text. */
export let spotText = "";

/**
 * Reading a six-card range can take seconds and much memory, and the server can't stop midway.
 * So one draft is read at a time, and of those that wait, only the latest is sent.
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Report>}
 */
async function* studyInTurn(signal) {
  await lastReading;
  signal.throwIfAborted();
  const sent = new AbortController();
  const coming = reports("study", draft, sent.signal);
  const first = coming.next();
  const read = (lastReading = Promise.allSettled([first]));
  signal.addEventListener("abort", () => read.then(() => sent.abort()));
  yield (await first).value;
  yield* coming;
}

/** Cancel the last run, take its answers off the page, and start the next. */
export async function answer() {
  run.abort();
  const { signal } = (run = new AbortController());
  const isHeavy = gameOf(draft).holeCount === 6;
  const coming = isHeavy ? studyInTurn(signal) : reports("study", draft, signal);
  // The request leaves first, and the page is wiped while the server works.
  const first = coming.next();
  wipe();
  // An engine that is still loading would leave half of the page blank.
  if (isEmpty(draft)) showOnly("welcome");
  try {
    for (let next = await first; !next.done; next = await coming.next()) {
      signal.throwIfAborted();
      const report = next.value;
      if (report.type === "reading") begin(report);
      else if (report.type === "equity") showEquity(report, signal);
      else if (report.type === "fact") draw(part(`[data-fact=${report.key}]`), report.html);
      else if (report.key !== "equity") showReport(report);
      else if (report.type === "progress") progress.value = report.fraction;
      // The slower views often come in the same packet, and would hold up the equity's frame.
      if (report.type === "equity" && report.final) await painted();
    }
  } catch (error) {
    const reason = reasonFor(error);
    if (!reason || signal.aborted) return;
    if (verdict.ariaBusy === "true") return wait(reason);
    // The equity stands, and only the views that hadn't come yet are lost.
    for (const fact of facts.querySelectorAll("dd:empty")) fact.append("Not counted");
    giveUpTopics(reason);
  }
}

function wipe() {
  withdraw();
  for (const place of [headline, table, ...facts.querySelectorAll("dd")]) vacate(place);
  say(part("#spoken"), "");
  verdict.ariaBusy = "true";
  progress.value = 0;
  showInBrief("", "Counting…");
  showShares([]);
  spotText = "";
}

/** @param {"welcome" | "waiting" | "verdict"} shown */
function showOnly(shown) {
  for (const id of ["welcome", "waiting", "verdict"]) part(`#${id}`).hidden = id !== shown;
  if (shown !== "verdict") hideTopics();
}

/** @param {string} reason */
function wait(reason) {
  showOnly("waiting");
  showShares([]);
  showInBrief("", reason);
  say(part("#waiting p"), reason);
}

/** @param {Reading} reading */
function begin(reading) {
  const empty = isEmpty(draft);
  showReading(reading);
  spotText = empty ? "" : reading.text;
  setLink(reading.link, (!empty && reading.title) || gameOf(draft).title);
  const [problem] = Object.entries(reading.problems);
  if (problem) {
    const [field, message] = problem;
    return wait(/^\d/.test(field) ? `${seatName(Number(field))}: ${message}` : message);
  }
  if (empty) {
    run.abort();
    return showOnly("welcome");
  }
  showOnly("verdict");
  verdict.classList.toggle("lone", draft.seats.length === 1);
  listTopics(reading.topics);
  listFacts(reading.facts);
  if (draft.seats.length === 1) {
    headline.append(make("h2", {}, "Add an opponent to see who wins"));
    verdict.ariaBusy = "false";
    askTopics(run.signal);
  }
}

/** @param {Reading["facts"]} listed */
function listFacts(listed) {
  if (facts.dataset.listed === String(listed)) return;
  facts.dataset.listed = String(listed);
  facts.replaceChildren(
    ...listed.flatMap(([key, label]) => [
      make("dt", {}, label),
      facts.querySelector(`[data-fact=${key}]`) ?? measured(make("dd", { "data-fact": key })),
    ]),
  );
}

/**
 * @param {Equity} equity
 * @param {AbortSignal} signal
 */
function showEquity({ final, verdict: words, shares, html }, signal) {
  const [{ figure, margin }] = shares;
  showShares(shares);
  verdict.classList.toggle(
    "behind",
    shares.some(({ share }) => share > shares[0].share),
  );
  headline.replaceChildren(
    make("h2", {}, words),
    make("p", {}, make("b", {}, figure), make("span", {}, `${margin} of the pot, on average`)),
  );
  showInBrief(figure, words);
  draw(table, html);
  if (!final) return;
  verdict.ariaBusy = "false";
  say(part("#spoken"), `${words}, with ${figure} ${margin} of the pot.`);
  askTopics(signal);
}
