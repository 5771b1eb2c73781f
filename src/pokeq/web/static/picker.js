/** @file Slots, and the two ways to fill one: from the deck, or by typing. */

import { face, spoken, SUITS } from "./cards.js";
import { make, mark, part, roam, say } from "./dom.js";
import {
  cardsIn,
  cardsOut,
  firstEmpty,
  gameOf,
  shareable,
  slotAfter,
  whose,
  withCard,
} from "./draft.js";
import { draft, edit } from "./store.js";
import { measureTray } from "./tray.js";

/** @import {Slot, Row} from "./draft.js" */

const picker = part("#picker");
const deck = part("#deck");
const prompt = part("#picking");

/** The slot that the deck or the keyboard fills. @type {Slot | undefined} */
let active;
/** The slots filled since the user last chose one, for "Clear" to take back. @type {Slot[]} */
let trail = [];
/** What follows once the street that was asked for is dealt. @type {(() => void) | undefined} */
let afterStreet;
let typedRank = "";

/** @param {Slot} slot */
const buttonOf = ({ row, index }) => document.getElementById(`slot-${row}-${index}`);

/** @param {Slot} slot */
const cardIn = ({ row, index }) => cardsIn(draft, row)[index];

/** @param {Slot} slot */
function nameOf({ row, index }) {
  const place = index < 3 ? `Flop card ${index + 1}` : index < 4 ? "Turn" : "River";
  if (row === "board") return place;
  if (row === "second") return `Second ${place.toLowerCase()}`;
  return `${row === "dead" ? "Dead" : whose(row)} card ${index + 1}`;
}

/** @param {Slot} slot */
const takenFrom = (slot) =>
  cardsOut(draft).filter((card) => card !== cardIn(slot) && !shareable(draft, slot).includes(card));

/**
 * Show a row of slots. Buttons are kept, so that the focus stays where it is.
 * @param {HTMLElement} container
 * @param {Row} row
 */
export function showSlots(container, row) {
  const cards = cardsIn(draft, row);
  while (container.children.length > cards.length) container.lastElementChild?.remove();
  cards.forEach((card, index) => {
    const slot = { row, index };
    const button = buttonOf(slot) ?? container.appendChild(newSlot(slot));
    button.ariaLabel = `${nameOf(slot)}: ${card ? spoken(card) : "empty"}`;
    if (button.dataset.card !== card) button.replaceChildren(card && face(card));
    button.dataset.card = card;
  });
}

/** @param {Slot} slot */
function newSlot(slot) {
  const button = make("button", { class: "slot", id: `slot-${slot.row}-${slot.index}` });
  button.addEventListener("focus", () => {
    if (!active || buttonOf(active) !== button) turnTo(slot);
  });
  button.addEventListener("click", (event) => {
    openPicker(slot);
    // Safari doesn't focus a button that is clicked.
    (event.detail ? button : part("[tabindex='0']", deck)).focus({ preventScroll: true });
  });
  return button;
}

/**
 * A rank that awaits its suit is shown beside the card, since the answer is still for that card.
 * @param {string} rank
 */
function halfType(rank) {
  typedRank = rank;
  document.querySelector("[data-typed]")?.removeAttribute("data-typed");
  if (rank && active) buttonOf(active)?.setAttribute("data-typed", rank === "T" ? "10" : rank);
}

/**
 * @param {Slot | undefined} slot
 * @param {boolean} follow Whether the focus goes along.
 */
function aimAt(slot, follow = false) {
  active = slot;
  showPicker();
  if (slot && follow) buttonOf(slot)?.focus({ preventScroll: true });
}

/**
 * Aim where the user has chosen to.
 * @param {Slot | undefined} slot
 * @param {boolean} [follow]
 */
export function turnTo(slot, follow) {
  trail = [];
  afterStreet = undefined;
  aimAt(slot, follow);
}

/**
 * @param {Slot} slot
 * @param {boolean} [follow]
 */
export function openPicker(slot, follow) {
  picker.hidden = false;
  turnTo(slot, follow);
  reveal();
}

/** @param {() => void} then */
export function dealStreet(then) {
  openPicker({ row: "board", index: draft.board.indexOf("") }, true);
  afterStreet = then;
}

export function closePicker() {
  if (active && picker.contains(document.activeElement)) {
    buttonOf(active)?.focus({ preventScroll: true });
  }
  picker.hidden = true;
  afterStreet = undefined;
  showPicker();
}

/**
 * Stay with a player's card when seats come or go before it.
 * @param {(seat: number) => number} seatNow Below 0 for one that has gone.
 */
export function followSeats(seatNow) {
  const moved = (/** @type {Slot} */ { row, index }) => {
    const now = typeof row === "number" ? seatNow(row) : row;
    return now === -1 ? [] : [{ row: now, index }];
  };
  trail = trail.flatMap(moved);
  active &&= moved(active)[0];
}

/** Keep the slot that is being filled clear of the deck. */
function reveal() {
  measureTray();
  if (active) buttonOf(active)?.scrollIntoView({ block: "nearest" });
}

export function showPicker() {
  halfType("");
  if (active && cardIn(active) === undefined) active = undefined;
  picker.hidden ||= !active;
  document.querySelector(".slot.active")?.classList.remove("active");
  if (!active || picker.hidden) return;
  buttonOf(active)?.classList.add("active");
  say(prompt, nameOf(active));
  const { ranks } = gameOf(draft);
  if (deck.dataset.ranks !== ranks) newDeck(ranks);
  const taken = takenFrom(active);
  for (const button of deck.querySelectorAll("button")) {
    mark(button, "aria-disabled", taken.includes(button.value));
    mark(button, "aria-current", button.value === cardIn(active));
  }
}

/** @param {string} ranks */
function newDeck(ranks) {
  const rows = [...SUITS].map((suit) =>
    [...ranks].map((rank) => {
      const card = rank + suit;
      const button = make("button", { value: card, "aria-label": spoken(card) }, face(card));
      button.addEventListener("click", (event) => pick(card, event.detail > 0));
      return button;
    }),
  );
  deck.dataset.ranks = ranks;
  deck.style.setProperty("--ranks", String(ranks.length));
  deck.replaceChildren(...rows.map((row) => make("div", {}, ...row)));
  roam(rows.flat());
}

/**
 * @param {string} card
 * @param {boolean} follow Whether the focus moves on with the picker.
 */
function pick(card, follow) {
  const slot = active;
  if (!slot) return;
  if (takenFrom(slot).includes(card)) {
    picker.hidden = false;
    showPicker();
    reveal();
    return say(prompt, `The ${spoken(card)} is already out`);
  }
  edit(withCard(draft, slot, card));
  trail.push(slot);
  const next = slotAfter(draft, slot);
  const then = slot.index >= 2 ? afterStreet : undefined;
  aimAt(next ?? slot, follow);
  if (next && !then) return reveal();
  closePicker();
  then?.();
}

/**
 * Take back the card just picked, or else the slot's own, or else the one before it.
 * @param {boolean} follow
 */
function takeBack(follow) {
  if (!active) return;
  const before = { ...active, index: active.index - 1 };
  trail = trail.filter(cardIn);
  const slot = trail.pop() ?? (cardIn(active) || !active.index ? active : before);
  aimAt(slot, follow);
  edit(withCard(draft, slot, ""));
  reveal();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, ctrlKey, metaKey, altKey } = event;
  if (event.key === "Escape") return closePicker();
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return;
  if (target.closest("input:not([type]), textarea, dialog, select:not(#game)")) return;
  const key = event.key.toLowerCase();
  const rank = ["1", "0"].includes(key) ? "T" : key.toUpperCase();
  const follow = !deck.contains(target);
  const atCards = target.closest(".slot, #picker");
  if (gameOf(draft).ranks.includes(rank) && rank.length === 1) {
    // Cards can be typed wherever the focus is.
    if (picker.hidden && !(atCards && active)) turnTo(firstEmpty(draft));
    aimAt(active, follow);
    reveal();
    halfType(rank);
  } else if (typedRank && SUITS.includes(key)) {
    pick(typedRank + key, follow);
  } else if (atCards && key === "backspace") {
    if (typedRank) halfType("");
    else takeBack(follow);
  } else if (atCards && key === "delete" && active) {
    edit(withCard(draft, active, ""));
    halfType("");
  } else {
    return;
  }
  event.preventDefault();
}

part("#clear-slot").addEventListener("click", () => takeBack(false));
part("#close-picker").addEventListener("click", closePicker);
addEventListener("keydown", onKey);
addEventListener("focusout", () => halfType(""));
addEventListener("focusin", ({ target }) => {
  // Turning to a range or an amount ends the picking.
  if (target instanceof Element && target.matches("textarea, input, .range *")) turnTo(undefined);
});
