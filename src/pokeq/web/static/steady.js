/** @file Keep a press from landing on something that has only just come under the pointer. */

import { part } from "./dom.js";

// Two presses this close in time and in place are one double tap.
const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 28;
const CONTROLS = "button, summary, label, .offered";

/** @type {{control: Element, x: number, y: number, time: number} | undefined} */
let last;
let ignoring = false;

/**
 * Whether this is the second half of a double tap, whose first half took its own target away.
 * @param {PointerEvent} event
 */
function isStray({ clientX, clientY, timeStamp }) {
  if (!last || timeStamp - last.time > DOUBLE_TAP_MS) return false;
  if (Math.hypot(clientX - last.x, clientY - last.y) > DOUBLE_TAP_PX) return false;
  return !last.control.contains(document.elementFromPoint(last.x, last.y));
}

/** @param {MouseEvent} event */
function ignoreIfStray(event) {
  // A click without a count comes from the keyboard.
  if (!ignoring || (event.type === "click" && !event.detail)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function onPress(event) {
  const { target, clientX: x, clientY: y, timeStamp: time } = event;
  ignoring = isStray(event);
  if (!ignoring && target instanceof Element) {
    last = { control: target.closest(CONTROLS) ?? target, x, y, time };
  }
  ignoreIfStray(event);
}

addEventListener("pointerdown", onPress, true);
addEventListener("pointerup", ({ timeStamp }) => last && (last.time = timeStamp), true);
addEventListener("mousedown", ignoreIfStray, true);
addEventListener("click", ignoreIfStray, true);
// Someone who types or scrolls between two presses means both.
for (const type of ["keydown", "wheel", "pointercancel"]) {
  addEventListener(type, () => (last = undefined), { capture: true, passive: true });
}

/**
 * While the pointer works in some controls, offer a place's height to its style as `--kept`.
 * @param {string} controls
 * @param {HTMLElement} place
 * @param {() => number} least
 */
function keepHeight(controls, place, least = () => 0) {
  const within = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest(controls);
  const release = () => place.style.removeProperty("--kept");
  addEventListener("pointerdown", (event) => {
    if (!within(event)) return;
    const height = Math.max(place.getBoundingClientRect().height, least());
    place.style.setProperty("--kept", `${height}px`);
  });
  addEventListener("click", (event) => within(event) || release(), true);
  addEventListener("keydown", (event) => within(event) || release());
  addEventListener("resize", release);
  return release;
}

// A page that grew shorter would scroll, and take the grid or the list along.
const sheet = part("#sheet");
keepHeight(".pane, textarea", part("main"));
// So would the table, on getting the room of a deck that closes.
keepHeight(
  ".pane, textarea",
  part(".table"),
  () => sheet.scrollTop && sheet.scrollTop + part("#spot").offsetHeight,
);
// The deck stands under the table, whose height depends on the cards.
const releaseSheet = keepHeight("#deck, #clear-slot", sheet);
part("#picker").addEventListener("pointerleave", ({ pointerType }) => {
  if (pointerType === "mouse") releaseSheet();
});
