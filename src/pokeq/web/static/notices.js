/** @file News that must be seen wherever the page is scrolled. It floats, and so moves nothing. */

import { part, say } from "./dom.js";

const SLOW_MS = 2500;

const notice = part("#notice");
let overdue = 0;

/**
 * Say this until the next edit. Empty text takes the notice away.
 * @param {string} text
 */
export function notify(text) {
  notice.hidden = !text;
  say(part("p", notice), text);
}

/**
 * Say that an answer is awaited, if it is long in coming.
 * @template T
 * @param {Promise<T>} answer
 */
export async function watched(answer) {
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    part("#slow").hidden = !++overdue;
  }, SLOW_MS);
  try {
    return await answer;
  } finally {
    clearTimeout(timer);
    if (late) part("#slow").hidden = !--overdue;
  }
}

part("button", notice).addEventListener("click", () => notify(""));
