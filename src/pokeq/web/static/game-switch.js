/** @file Change a spot's game or its boards. What then has no room waits in the draft. */

import { spoken } from "./cards.js";
import { cardsOut, gameOf, padded, seatName, sharedCount, STREETS } from "./draft.js";

/** @import {Card, Draft, Narrowing, Seat} from "./draft.js" */

/**
 * @typedef {object} Aside Only what was left out, with "" in the other slots.
 * @property {Seat[]} seats Each with the cards and the classes that it lost.
 * @property {Seat[]} unseated
 * @property {Card[]} board
 * @property {Card[]} [second] An older history has none.
 * @property {Card[]} dead
 */

/**
 * The draft with all that was set aside, unless its place or its card has been taken since.
 * @param {Draft} draft
 * @returns {Draft}
 */
function whole({ aside, ...draft }) {
  if (!aside) return draft;
  const out = cardsOut(draft);
  const free = (card = "") => (out.includes(card) ? "" : card);
  const filled = (/** @type {Card[]} */ cards, /** @type {Card[]} */ lost) =>
    padded(cards, Math.max(cards.length, lost.length)).map((card, at) => card || free(lost[at]));
  const seats = draft.seats.map((seat) => {
    const lost = aside.seats.find(({ id }) => id === seat.id);
    if (!lost) return seat;
    const narrowing = byStreet((street) => ({
      ...lost.narrowing[street],
      ...seat.narrowing[street],
    }));
    return { ...seat, cards: filled(seat.cards, lost.cards), narrowing };
  });
  const unseated = aside.unseated.map((seat) => ({ ...seat, cards: filled([], seat.cards) }));
  return {
    ...draft,
    seats: [...seats, ...unseated],
    board: filled(draft.board, aside.board),
    second: filled(draft.second, aside.second ?? []),
    dead: [...draft.dead, ...aside.dead.filter((card) => free(card))],
  };
}

/**
 * @param {(street: string) => Record<string, number>} factorsOn
 * @returns {Narrowing}
 */
const byStreet = (factorsOn) => Object.fromEntries(STREETS.map((each) => [each, factorsOn(each)]));

/**
 * @param {Draft} before
 * @param {string} game
 * @returns {Draft}
 */
export function inGame(before, game) {
  const draft = { ...whole(before), game };
  const { ranks, holeCount, mostPlayers, boardClasses } = gameOf(draft);

  /** @param {boolean} fitting Whether to take what fits the game, or the rest. */
  function share(fitting) {
    const only = (/** @type {Card[]} */ cards, room = cards.length) =>
      cards.map((card, at) => ((at < room && ranks.includes(card[0])) === fitting ? card : ""));
    const classes = (/** @type {Record<string, number>} */ factors = {}) =>
      Object.entries(factors).filter(
        ([name]) => boardClasses.includes(name.replace("+", "")) === fitting,
      );
    const seats = draft.seats.slice(0, mostPlayers).map((seat) => ({
      ...seat,
      range: fitting ? seat.range : "",
      cards: padded(only(seat.cards, holeCount), fitting ? holeCount : seat.cards.length),
      narrowing: byStreet((street) => Object.fromEntries(classes(seat.narrowing[street]))),
    }));
    const dead = only(draft.dead).filter(Boolean);
    return { seats, board: only(draft.board), second: only(draft.second), dead };
  }

  const aside = { ...share(false), unseated: draft.seats.slice(mostPlayers) };
  return { ...draft, ...share(true), aside };
}

/**
 * The draft with one board, dealt once or twice. A second board's cards wait for its return.
 * @param {Draft} draft
 * @param {boolean} twice
 * @returns {Draft}
 */
export function withOneBoard(draft, twice) {
  const spare = draft.second.length ? whole(draft).second : draft.spare;
  const aside = draft.aside && { ...draft.aside, second: [] };
  return { ...draft, second: [], twice, spare, aside };
}

/**
 * The second board gets back its cards, less any that were dealt elsewhere meanwhile.
 * If it had none of its own, a board that is run twice becomes the beginning of both.
 * @param {Draft} draft
 */
export function withSecondBoard({ spare = [], ...draft }) {
  const { board } = whole(draft);
  const hasOwn = spare.some((card) => card && !board.includes(card));
  const cards = padded(draft.twice && !hasOwn ? board : spare, 5);
  const [out, shared] = [cardsOut(draft), sharedCount(board, cards)];
  const second = cards.map((card, at) => (at >= shared && out.includes(card) ? "" : card));
  // The game may have changed meanwhile.
  return inGame({ ...draft, second, twice: false }, draft.game);
}

/**
 * What the game has no room for, in words. Empty if all fits.
 * @param {Draft} draft
 */
export function asideInWords(draft) {
  if (!draft.aside) return "";
  const { seats, unseated, board, second = [], dead } = draft.aside;
  const hands = seats.flatMap((seat) => (seat.ranged ? [] : seat.cards));
  const cards = [...new Set([...hands, ...board, ...second, ...dead])].filter(Boolean);
  const classes = seats.flatMap(({ ranged, narrowing }) =>
    ranged ? Object.values(narrowing).flatMap(Object.keys) : [],
  );
  const lost = [
    ...(cards.length > 4 ? [`${cards.length} cards`] : cards.map((card) => `the ${spoken(card)}`)),
    ...unseated.map((_, at) => seatName(seats.length + at)),
    ...new Set(classes.map((name) => `narrowing to ${name.replaceAll("_", " ")}`)),
  ];
  if (!lost.length) return "";
  const list = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(lost);
  return `${gameOf(draft).title} has no room for ${list}. Switch back, and nothing is lost.`;
}
