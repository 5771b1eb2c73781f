/** @file Requests to `pokeq web`. */

/** @type {import("./server.js").Send} */
export const send = (name, body, signal) =>
  fetch(new URL(`../api/${name}`, import.meta.url), { method: "POST", body, signal });
