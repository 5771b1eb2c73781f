/** @file The spot on screen: the game, the board, the seats and the options. */

import { find, part, say } from "./dom.js";
import { emptyDraft, gameOf, inGame, isEmpty, withOpponent } from "./draft.js";
import { closePicker, openPicker, showPicker, showSlots } from "./picker.js";
import { SeatRow } from "./seat.js";
import { games } from "./server.js";
import { draft, edit, open } from "./store.js";

/** @import {Reading, Share} from "./server.js" */

const UNSHARED =
  "This spot is too long for an address, so its link can't be shared or bookmarked. " +
  "Reload and Back still work.";

const game = find("#game", HTMLSelectElement);
const margin = find("#margin", HTMLSelectElement);
const order = find("#order", HTMLSelectElement);
const addSeat = find("#add-seat", HTMLButtonElement);

/** @type {SeatRow[]} */
const rows = [];

/** @param {boolean} opened Whether this is a whole new spot, whose advanced parts should show. */
export function showTable(opened) {
  while (rows.length > draft.seats.length) rows.pop()?.element.remove();
  while (rows.length < draft.seats.length) {
    const row = new SeatRow(rows.length);
    rows.push(row);
    part("#seats").append(row.element);
  }
  part("#spot").ariaBusy = "true";
  for (const row of rows) row.show();
  showSlots(part("#board"), "board");
  showSlots(part("#dead"), "dead");
  showPicker();
  game.value = draft.game;
  margin.value = String(draft.margin);
  order.value = draft.order;
  part(".option:has(#order)").hidden = !gameOf(draft).percentages;
  addSeat.disabled = rows.length >= gameOf(draft).mostPlayers;
  if (opened) unfold();
}

function unfold() {
  const usual = emptyDraft(draft.game);
  find("#options", HTMLDetailsElement).open =
    draft.dead.length > 0 || draft.order !== usual.order || draft.margin !== usual.margin;
  const firstRange = rows.find((row) => draft.seats[row.seat].ranged);
  if (firstRange) firstRange.editor.tools.open = true;
  if (isEmpty(draft)) openPicker({ row: 0, index: 0 });
  else closePicker();
}

/** @param {Reading} reading */
export function showReading({ problems, notes, ranges, link }) {
  const fields = {
    board: part("#board-message"),
    table: part("#table-message"),
    ...Object.fromEntries(rows.map((row) => [row.seat, row.message])),
  };
  for (const [field, element] of Object.entries(fields)) {
    say(element, problems[field] ?? notes[field] ?? "");
  }
  for (const row of rows) row.editor.showReading(ranges[row.seat]);
  part("#spot").ariaBusy = "false";
  say(part("#unshared"), link || Object.keys(problems).length ? "" : UNSHARED);
}

/** @param {Share[]} shares */
export function showShares(shares) {
  for (const row of rows) row.showShare(shares[row.seat]);
}

game.append(...games.map(({ name, title }) => new Option(title, name)));
game.addEventListener("change", () => edit(inGame(draft, game.value)));
margin.addEventListener("change", () => edit({ ...draft, margin: Number(margin.value) }));
order.addEventListener("change", () => edit({ ...draft, order: order.value }));
addSeat.addEventListener("click", () => edit(withOpponent(draft)));
part("#start-over").addEventListener("click", () => open(emptyDraft(draft.game)));
