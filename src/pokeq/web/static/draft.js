/** @file The spot being edited, which may be unfinished. Each edit returns a new one. */

import { games } from "./server.js";

/**
 * @typedef {string} Card Such as "Ah", or "" for an empty slot.
 *
 * @typedef {Record<string, Record<string, number>>} Narrowing By street, the classes that a range
 * keeps, such as "top_pair+", and the weight of each.
 *
 * @typedef {object} Seat It keeps both its cards and its range, so that switching loses neither.
 * @property {string} id The same while other seats come and go.
 * @property {Card[]} cards
 * @property {string} range
 * @property {boolean} ranged
 * @property {Narrowing} narrowing
 *
 * @typedef {object} Draft
 * @property {string} game
 * @property {Seat[]} seats
 * @property {Card[]} board
 * @property {Card[]} second A second board's slots, or none.
 * @property {Card[]} [spare] The cards that a second board had when it was turned off.
 * @property {boolean} twice Whether the rest of the one board is dealt twice.
 * @property {Card[]} dead
 * @property {string} order
 * @property {number} margin 0 asks for an exact answer.
 * @property {string} amountsId What its pot and bets are stored under. They are no part of a spot.
 * @property {import("./game-switch.js").Aside} [aside]
 *
 * @typedef {number | "board" | "second" | "dead"} Row A seat's number, or another row of cards.
 * @typedef {{row: Row, index: number}} Slot
 */

export const STREETS = ["flop", "turn", "river"];

const newId = () => Math.random().toString(36).slice(2);

/** @param {Draft} draft */
export const gameOf = (draft) => games.find((game) => game.name === draft.game) ?? games[0];

/** @param {number} seat */
export const seatName = (seat) => (seat ? `Player ${seat + 1}` : "You");

/** @param {number} seat */
export const whose = (seat) => (seat ? `${seatName(seat)}'s` : "Your");

/**
 * @param {Card[]} cards
 * @param {number} length
 */
export const padded = (cards, length) => Array.from({ length }, (_, index) => cards[index] ?? "");

/** @param {Draft} draft */
export function withOpponent(draft) {
  const cards = padded([], gameOf(draft).holeCount);
  const seat = { id: newId(), cards, range: "", ranged: false, narrowing: {} };
  return { ...draft, seats: [...draft.seats, seat] };
}

/**
 * Two empty seats.
 * @param {string} game
 */
export function emptyDraft(game) {
  const boards = { board: padded([], 5), second: [], twice: false };
  const draft = { game, seats: [], ...boards, dead: [], order: "vs3", margin: 0.0005 };
  return withOpponent(withOpponent({ ...draft, amountsId: newId() }));
}

/**
 * A draft from the server or from an older history, with what it lacks taken from another.
 * @param {Draft} given
 * @param {Draft} other
 * @returns {Draft}
 */
export const completed = (given, other) => ({
  ...given,
  second: given.second ?? [],
  twice: given.twice ?? false,
  amountsId: given.amountsId ?? other.amountsId,
  seats: given.seats.map((seat, at) => ({
    ...seat,
    id: seat.id ?? other.seats[at]?.id ?? newId(),
    narrowing: seat.narrowing ?? {},
  })),
});

/**
 * A row's slots. A range has none, and the dead cards always have room for one more.
 * @param {Draft} draft
 * @param {Row} row
 * @returns {Card[]}
 */
export function cardsIn(draft, row) {
  if (typeof row === "string") return row === "dead" ? [...draft.dead, ""] : draft[row];
  const seat = draft.seats[row];
  return seat && !seat.ranged ? seat.cards : [];
}

/** @param {Draft} draft */
export function cardsOut(draft) {
  const hands = draft.seats.flatMap((_, seat) => cardsIn(draft, seat));
  return [...hands, ...draft.board, ...draft.second, ...draft.dead].filter(Boolean);
}

/**
 * How many cards two boards both begin with, in whatever order.
 * @param {Card[]} one
 * @param {Card[]} other
 */
export const sharedCount = (one, other) =>
  one.findLastIndex((_, last) =>
    one.slice(0, last + 1).every((card) => card && other.slice(0, last + 1).includes(card)),
  ) + 1;

/**
 * The other board's cards that a slot may share, since both boards begin alike up to it.
 * @param {Draft} draft
 * @param {Slot} slot
 */
export function shareable({ board, second }, { row, index }) {
  if (row !== "board" && row !== "second") return [];
  const [own, other] = row === "board" ? [board, second] : [second, board];
  // A flop has no order.
  const begun = other.slice(0, Math.max(index, 3));
  if (own.slice(0, index).some((card) => card && !begun.includes(card))) return [];
  return (index < 3 ? begun : [other[index]]).filter((card) => !own.includes(card));
}

/** @param {Draft} draft */
export const isEmpty = (draft) =>
  draft.seats.length <= 2 && !cardsOut(draft).length && !draft.seats.some((seat) => seat.ranged);

/**
 * @param {Draft} draft
 * @param {number} seat
 * @param {Partial<Seat>} change
 */
export const withSeat = (draft, seat, change) => ({
  ...draft,
  seats: draft.seats.with(seat, { ...draft.seats[seat], ...change }),
});

/**
 * Go back from a range to the seat's cards, less any that were dealt elsewhere meanwhile.
 * @param {Draft} draft
 * @param {number} seat
 */
export function withCardsShown(draft, seat) {
  const out = draft.seats[seat].ranged ? cardsOut(draft) : [];
  const cards = draft.seats[seat].cards.map((card) => (out.includes(card) ? "" : card));
  return withSeat(draft, seat, { cards, ranged: false });
}

/**
 * @param {Draft} draft
 * @param {Slot} slot
 * @param {Card} card
 * @returns {Draft}
 */
export function withCard(draft, { row, index }, card) {
  const cards = cardsIn(draft, row).with(index, card);
  if (row === "dead") return { ...draft, dead: cards.filter(Boolean) };
  return typeof row === "string" ? { ...draft, [row]: cards } : withSeat(draft, row, { cards });
}

/**
 * How many cards a board keeps if the river, or else the turn, or else the flop is taken back.
 * @param {Draft} draft
 */
export function streetBefore({ board, second }) {
  const last = Math.max(board.findLastIndex(Boolean), second.findLastIndex(Boolean));
  return last < 3 ? 0 : last;
}

/**
 * The first empty slot, in the order of the deal.
 * @param {Draft} draft
 * @param {number} seat Where to start.
 * @returns {Slot | undefined}
 */
export function firstEmpty(draft, seat = 0) {
  /** @type {Row[]} */
  const rows = [...draft.seats.keys(), "board", "second"];
  // Two boards get each street in turn.
  const street = (/** @type {Slot} */ { row, index }) =>
    typeof row === "string" ? Math.max(index, 2) : 0;
  return rows
    .slice(seat)
    .map((row) => ({ row, index: cardsIn(draft, row).indexOf("") }))
    .filter(({ index }) => index >= 0)
    .sort((one, other) => street(one) - street(other))[0];
}

/**
 * Where to go after filling a slot: on through its hand or flop, then to the next empty slot.
 * @param {Draft} draft
 * @param {Slot} slot
 * @returns {Slot | undefined}
 */
export function slotAfter(draft, { row, index }) {
  const onBoard = row === "board" || row === "second";
  if (index + 1 < (onBoard ? 3 : cardsIn(draft, row).length)) return { row, index: index + 1 };
  return firstEmpty(draft, row === "dead" ? 0 : onBoard ? draft.seats.length : row + 1);
}
