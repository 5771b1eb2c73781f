/** @file The one current draft, with its undo, its redo and its place in the browser's history. */

import { completed, emptyDraft } from "./draft.js";
import { games, root } from "./server.js";

/** @import {Draft} from "./draft.js" */

const MOST_UNDONE = 200;
// Edits to one field that follow each other this closely are one step.
const ONE_STEP_MS = 1500;
// Browsers refuse a page that rewrites its history many times a second, as a slider would.
// A rewrite is also slow enough to hold up the equity, which should be on screen first.
const SAVE_DELAY_MS = 200;
const LEFT = "draft on leaving";

/** @type {Draft} */
export let draft = emptyDraft(games[0].name);
/** @type {Draft[]} */
export const past = [];
/** @type {Draft[]} */
export const future = [];

/** @type {((opened: boolean) => void)[]} */
const listeners = [];
let address = location.href;
let title = document.title;
let last = { field: "", time: 0 };
let saveTimer = 0;

/**
 * Call this after each change. `opened` is true of a whole new spot, as from a link.
 * @param {(opened: boolean) => void} listener
 */
export const onChange = (listener) => listeners.push(listener);

function save() {
  clearTimeout(saveTimer);
  saveTimer = 0;
  history.replaceState({ draft }, "", address);
  document.title = title;
}

function saveSoon() {
  saveTimer ||= setTimeout(save, SAVE_DELAY_MS);
}

/**
 * @param {Draft} next
 * @param {boolean} opened
 */
function show(next, opened) {
  draft = next;
  for (const listener of listeners) listener(opened);
}

/**
 * @param {Draft} next
 * @param {boolean} opened
 */
function step(next, opened = false) {
  if (saveTimer) save();
  last.field = "";
  show(next, opened);
  history.pushState({ draft: next }, "");
}

function remember() {
  past.push(draft);
  if (past.length > MOST_UNDONE) past.shift();
  future.length = 0;
}

/**
 * @param {Draft} next
 * @param {string} field Names what is being typed in or dragged, if anything is.
 * @param {number} pause The milliseconds after which the field's next edit is a new step.
 */
export function edit(next, field = "", pause = ONE_STEP_MS) {
  if (JSON.stringify(next) === JSON.stringify(draft)) return;
  if (field && field === last.field && performance.now() < last.time + pause) {
    saveSoon();
    show(next, false);
  } else {
    remember();
    step(next);
  }
  last = { field, time: performance.now() };
}

/**
 * Go to a whole new spot, at the precision that was chosen.
 * @param {Draft} next
 */
export function open(next) {
  remember();
  step(completed({ ...next, margin: draft.margin }, draft), true);
}

/**
 * The draft that this tab had before a reload. One that ends on the browser's own error page, as
 * while the server is down, loses the history's state.
 * @returns {Draft | undefined}
 */
export function kept() {
  const left = JSON.parse(sessionStorage.getItem(LEFT) ?? "null");
  sessionStorage.removeItem(LEFT);
  // Firefox also loses it if the address is saved while a reload is under way.
  const [arrival] = performance.getEntriesByType("navigation");
  const reloaded = arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
  return (
    history.state?.draft ?? (reloaded || left?.address === location.href ? left?.draft : undefined)
  );
}

function leave() {
  // Without the address: a reload under way would drop the state if that changed.
  if (saveTimer) history.replaceState({ draft }, "");
  try {
    sessionStorage.setItem(LEFT, JSON.stringify({ address: location.href, draft }));
  } catch {
    // A range of several megabytes doesn't fit, and has only the history to rely on.
  }
}

/** @param {Draft} first */
export function start(first) {
  addEventListener("pagehide", leave);
  show(completed(first, draft), true);
  save();
}

export function undo() {
  const next = past.pop();
  if (!next) return;
  future.push(draft);
  step(next);
}

export function redo() {
  const next = future.pop();
  if (!next) return;
  past.push(draft);
  step(next);
}

/**
 * Put the current draft's link in the address bar. Without one, the history alone holds it.
 * @param {string} link
 * @param {string} name For the tab, and for a bookmark.
 */
export function setLink(link, name) {
  address = root + link.slice(1);
  title = `${name} · pokeq`;
  // After Back or a reload the address is right, and a rewrite could race with the next Back.
  if (address === location.pathname + location.search) document.title = title;
  else saveSoon();
}

addEventListener("popstate", ({ state }) => {
  clearTimeout(saveTimer);
  saveTimer = 0;
  last.field = "";
  address = location.href;
  if (!state?.draft) return;
  remember();
  show(completed(state.draft, draft), false);
});
