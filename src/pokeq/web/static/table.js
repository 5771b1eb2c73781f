/** @file The spot on screen: the game, the board, the seats and the options. */

import { find, part, say } from "./dom.js";
import {
  emptyDraft,
  firstEmpty,
  gameOf,
  isEmpty,
  padded,
  streetBefore,
  withOpponent,
} from "./draft.js";
import { asideInWords, inGame, withOneBoard, withSecondBoard } from "./game-switch.js";
import { notify } from "./notices.js";
import { closePicker, followSeats, openPicker, showPicker, showSlots, turnTo } from "./picker.js";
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
const options = find("#options", HTMLDetailsElement);

/** @type {SeatRow[]} */
const rows = [];
let shownOptions = "";

/** A row belongs to one player at one number, so nothing meant for it can reach another. */
function seatPlayers() {
  const ids = draft.seats.map(({ id }) => id);
  followSeats((seat) => ids.indexOf(rows[seat]?.id));
  const moved = rows.findIndex((row) => row.id !== ids[row.seat]);
  if (moved >= 0) for (const row of rows.splice(moved)) row.element.remove();
  while (rows.length < ids.length) {
    const row = new SeatRow(rows.length);
    rows.push(row);
    part("#seats").append(row.element);
  }
}

/** @param {boolean} opened Whether this is a whole new spot, whose advanced parts should show. */
export function showTable(opened) {
  seatPlayers();
  part("#spot").ariaBusy = "true";
  for (const row of rows) row.show();
  showSlots(part("#board"), "board");
  showSlots(part("#second"), "second");
  part("#second-board").ariaPressed = String(draft.second.length > 0);
  part("#twice").ariaPressed = String(draft.twice);
  showSlots(part("#dead"), "dead");
  showPicker();
  game.value = draft.game;
  margin.value = String(draft.margin);
  order.value = draft.order;
  addSeat.disabled = rows.length >= gameOf(draft).mostPlayers;
  for (const id of ["#street-back", "#clear-board"]) {
    part(id).ariaDisabled = String(!isDealt());
  }
  showOptions(opened);
  if (opened) unfold();
}

/**
 * Unfold options that change the answer, however they came to.
 * @param {boolean} opened
 */
function showOptions(opened) {
  const [now, usual] = [draft, emptyDraft(draft.game)].map((each) =>
    String([each.dead, each.order, each.margin]),
  );
  if (opened || (now !== shownOptions && now !== usual)) options.open = now !== usual;
  shownOptions = now;
}

function unfold() {
  const ranged = rows.filter((row) => draft.seats[row.seat].ranged);
  const narrowed = ranged.find(({ seat }) =>
    Object.values(draft.seats[seat].narrowing).some((factors) => Object.keys(factors).length),
  );
  for (const row of rows) row.editor.unfold(null);
  (narrowed ?? ranged[0])?.editor.unfold(narrowed ? "narrowing" : "tools");
  // Or the answer could be out of sight, above the panel that was last being read.
  for (const scrolled of [window, part("#sheet")]) scrolled.scrollTo(0, 0);
  const hasKeys = matchMedia("(pointer: fine)").matches;
  if (isEmpty(draft)) return openPicker({ row: 0, index: 0 }, hasKeys);
  closePicker();
  turnTo(firstEmpty(draft), hasKeys);
}

/** @param {number} seat */
export function showNarrowing(seat) {
  rows[seat].editor.unfold("narrowing");
  rows[seat].editor.narrowing.reveal();
}

/** @param {Reading} reading */
export function showReading({ problems, notes, ranges, faults, link }) {
  const fields = {
    board: part("#board-message"),
    table: part("#table-message"),
    ...Object.fromEntries(rows.map((row) => [row.seat, row.message])),
  };
  const saidBefore = fields.board.textContent;
  for (const [field, element] of Object.entries(fields)) {
    say(element, problems[field] ?? notes[field] ?? "");
  }
  // Under two boards, a phone's deck would cover the end of it.
  if (draft.second.length && problems.board && problems.board !== saidBefore) {
    fields.board.scrollIntoView({ block: "nearest" });
  }
  for (const row of rows) row.editor.showReading(ranges[row.seat], faults[row.seat]);
  part("#spot").ariaBusy = "false";
  say(part("#unshared"), link || Object.keys(problems).length ? "" : UNSHARED);
}

/** @param {Share[]} shares */
export function showShares(shares) {
  for (const row of rows) row.showShare(shares[row.seat]);
}

const isDealt = () => [...draft.board, ...draft.second].some(Boolean);

/** @param {number} kept How many cards stay on each board. */
function cutBoards(kept) {
  const cut = (/** @type {string[]} */ cards) => padded(cards.slice(0, kept), cards.length);
  // A street that is taken back must not return with the next change of game or of boards.
  const aside = draft.aside && {
    ...draft.aside,
    board: cut(draft.aside.board),
    second: cut(draft.aside.second ?? []),
  };
  const [board, second, spare] = [draft.board, draft.second, draft.spare ?? []].map(cut);
  if (isDealt()) edit({ ...draft, board, second, spare, aside });
  turnTo(firstEmpty(draft, draft.seats.length), true);
}

function toggleSecondBoard() {
  edit(draft.second.length ? withOneBoard(draft, false) : withSecondBoard(draft));
  // Beside a flop, the second one is what is wanted next.
  const index = draft.second.slice(0, 3).indexOf("");
  if (draft.board[2] && index >= 0) openPicker({ row: "second", index }, true);
}

game.append(...games.map(({ name, title }) => new Option(title, name)));
game.addEventListener("change", () => {
  edit(inGame(draft, game.value));
  notify(asideInWords(draft));
});
margin.addEventListener("change", () => edit({ ...draft, margin: Number(margin.value) }));
order.addEventListener("change", () => edit({ ...draft, order: order.value }));
addSeat.addEventListener("click", () => edit(withOpponent(draft)));
part("#street-back").addEventListener("click", () => cutBoards(streetBefore(draft)));
part("#clear-board").addEventListener("click", () => cutBoards(0));
part("#second-board").addEventListener("click", toggleSecondBoard);
part("#twice").addEventListener("click", () => edit(withOneBoard(draft, !draft.twice)));
part("#start-over").addEventListener("click", () => open(emptyDraft(draft.game)));
