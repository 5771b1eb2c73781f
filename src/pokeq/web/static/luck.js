/** @file "Was I unlucky?": hand histories in, their report out, and each swing to the table. */

import { draw, find, make, part, say } from "./dom.js";
import { reasonFor, request, upload } from "./server.js";
import { draft, open } from "./store.js";

/** @import {Luck} from "./server.js" */
/** @typedef {{name: string, file: File}} History By its path from what was dropped. */

const dialog = find("#luck", HTMLDialogElement);
const player = find("#luck-player select", HTMLSelectElement);
const progress = find("progress", HTMLProgressElement, dialog);
const message = part(".message", dialog);
const view = part("#luck-report");

/** @type {History[]} */
let histories = [];
let run = new AbortController();

/** Cancel the last run, and take its report off the page. */
function begin() {
  run.abort();
  view.replaceChildren();
  part("#luck-hint").hidden = true;
  say(message, "");
  progress.value = 0;
  dialog.ariaBusy = "true";
  return (run = new AbortController()).signal;
}

/** @param {string} reason */
function end(reason) {
  say(message, reason);
  dialog.ariaBusy = "false";
}

async function ask() {
  const signal = begin();
  const files = histories.map(({ name, file }) => ({ name, size: file.size }));
  const heading = `${JSON.stringify({ player: player.value, files })}\n`;
  const body = new Blob([heading, ...histories.map(({ file }) => file)]);
  try {
    for await (const report of upload("luck", body, signal)) {
      if (report.type === "progress") progress.value = report.fraction;
      else show(report);
    }
    end("");
  } catch (error) {
    const changed = signal.aborted ? "" : await firstChanged();
    if (signal.aborted) return;
    end(changed ? `${changed} has changed or moved: give the files again.` : reasonFor(error));
  }
}

/** A browser won't read a file that has changed since it was given, as a table's does in play. */
async function firstChanged() {
  for (const { name, file } of histories) {
    try {
      await file.slice(0, 1).arrayBuffer();
    } catch {
      return name;
    }
  }
  return "";
}

/** @param {Luck} report */
function show({ html, players, dealt }) {
  draw(view, html);
  for (const row of view.querySelectorAll("[data-spot]")) {
    if (!(row instanceof HTMLElement)) continue;
    const cell = part("td", row);
    const label = { "aria-description": "Open this hand in the calculator" };
    cell.append(make("button", label, ...cell.childNodes));
    row.classList.add("offered");
    row.addEventListener("click", () => openSwing(row.dataset.spot ?? ""));
  }
  part("#luck-hint").hidden = !view.querySelector("[data-spot]");
  if (player.options.length) return;
  const everyone = new Option(dealt ? "All of them, as one" : "Choose one", "");
  player.append(everyone, ...players.map(([name, shown]) => new Option(shown, name)));
  part("#luck-player").hidden = players.length <= Number(dealt);
}

/** @param {string} text It names its game, unless that is hold'em. */
async function openSwing(text) {
  try {
    const next = await request("read", { text, game: "holdem", order: draft.order });
    dialog.close();
    open(next);
  } catch (error) {
    say(message, reasonFor(error));
  }
}

/** @param {Promise<History[]> | History[]} coming */
async function take(coming) {
  const signal = begin();
  if (!dialog.open) dialog.showModal();
  player.replaceChildren();
  part("#luck-player").hidden = true;
  histories = [];
  try {
    const found = await coming;
    if (signal.aborted) return;
    histories = found.sort((one, other) => (one.name < other.name ? -1 : 1));
  } catch (error) {
    return end(`The browser couldn't read what was dropped: ${error}`);
  }
  ask();
}

/**
 * A dropped file, or every file in a dropped folder.
 * @param {any} entry A FileSystemEntry, whose kinds not every browser names.
 * @returns {Promise<History[]>}
 */
async function filesAt(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => entry.file(done, fail));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(filesAt))));
  }
}

/** @param {DataTransferItem} item */
function dropped(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  return entry ? filesAt(entry) : file ? [{ name: file.name, file }] : [];
}

/**
 * Files, unless a player's range has taken them.
 * @param {DragEvent} event
 */
const hasHistories = (event) =>
  !event.defaultPrevented && event.dataTransfer?.types.includes("Files");

addEventListener("dragover", (event) => hasHistories(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!hasHistories(event)) return;
  event.preventDefault();
  const items = [...(event.dataTransfer?.items ?? [])];
  take(Promise.all(items.map(dropped)).then((lists) => lists.flat()));
});

for (const input of dialog.querySelectorAll("input")) {
  input.previousElementSibling?.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length)
      take(files.map((file) => ({ name: file.webkitRelativePath || file.name, file })));
  });
}

for (const button of document.querySelectorAll(".open-luck")) {
  button.addEventListener("click", () => {
    dialog.showModal();
    if (histories.length && !view.childElementCount) ask();
  });
}
player.addEventListener("change", ask);
part("#close-luck").addEventListener("click", () => dialog.close());
// In a browser's one worker, the table's answers would wait for the reading.
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  run.abort();
  dialog.ariaBusy = "false";
});
