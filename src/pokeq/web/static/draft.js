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
 * @property {Card[]} dead
 * @property {string} order
 * @property {number} margin 0 asks for an exact answer.
 * @property {string} amountsId What its pot and bets are stored under. They are no part of a spot.
 * @property {import("./game-switch.js").Aside} [aside]
 *
 * @typedef {number | "board" | "dead"} Row A seat's number, or another row of cards.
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
  const draft = { game, seats: [], board: padded([], 5), dead: [], order: "vs3", margin: 0.0005 };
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
  if (typeof row === "string") return row === "dead" ? [...draft.dead, ""] : draft.board;
  const seat = draft.seats[row];
  return seat && !seat.ranged ? seat.cards : [];
}

/** @param {Draft} draft */
export function cardsOut(draft) {
  const hands = draft.seats.flatMap((_, seat) => cardsIn(draft, seat));
  return [...hands, ...draft.board, ...draft.dead].filter(Boolean);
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
  return row === "board" ? { ...draft, board: cards } : withSeat(draft, row, { cards });
}

/**
 * Take back the river, or else the turn, or else the flop.
 * @param {Draft} draft
 */
export function withStreetLess(draft) {
  const last = draft.board.findLastIndex(Boolean);
  return { ...draft, board: padded(draft.board.slice(0, last < 3 ? 0 : last), 5) };
}

/**
 * The first empty slot, in the order of the deal.
 * @param {Draft} draft
 * @param {number} seat Where to start.
 * @returns {Slot | undefined}
 */
export function firstEmpty(draft, seat = 0) {
  /** @type {Row[]} */
  const rows = [...draft.seats.keys(), "board"];
  return rows
    .slice(seat)
    .map((row) => ({ row, index: cardsIn(draft, row).indexOf("") }))
    .find(({ index }) => index >= 0);
}

/**
 * Where to go after filling a slot: on through its hand or flop, then to the next empty slot.
 * @param {Draft} draft
 * @param {Slot} slot
 * @returns {Slot | undefined}
 */
export function slotAfter(draft, { row, index }) {
  const together = row === "board" ? 3 : cardsIn(draft, row).length;
  if (index + 1 < together) return { row, index: index + 1 };
  return firstEmpty(draft, row === "dead" ? 0 : row === "board" ? draft.seats.length : row + 1);
}
