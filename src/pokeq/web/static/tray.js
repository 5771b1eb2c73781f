/** @file What lies over the foot of a small screen: the deck, or else the answer in brief. */

import { make, part } from "./dom.js";

const tray = part("#tray");
const dock = part("#dock");

/** Tell the styles how much of the screen is covered. */
export function measureTray() {
  document.documentElement.style.setProperty("--tray", `${tray.offsetHeight}px`);
}

/**
 * @param {string} figure
 * @param {string} words
 */
export function showInBrief(figure = "", words = "") {
  dock.replaceChildren(make("b", {}, figure), make("span", {}, words));
  part("#glance").replaceChildren(figure && make("small", {}, "You "), figure);
}

export function revealAnswer() {
  part("#answers").scrollIntoView();
}

/**
 * Scroll to a part of the table. Where the answer has a column of its own, that shows its figure.
 * @param {HTMLElement} element
 */
export function revealBesideAnswer(element) {
  element.scrollIntoView();
  if (getComputedStyle(part("#spot")).position === "sticky") scrollTo(0, 0);
}

new ResizeObserver(measureTray).observe(tray);
dock.addEventListener("click", revealAnswer);

/** @type {Set<Element>} */
const inSight = new Set();
const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) inSight.add(target);
      else inSight.delete(target);
    }
    dock.classList.toggle("needless", inSight.size > 0);
  },
  { rootMargin: "-90px 0px -110px" },
);
for (const id of ["#headline", "#waiting p"]) watcher.observe(part(id));
