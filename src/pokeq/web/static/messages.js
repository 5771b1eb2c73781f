/** @file The types of what the page and its worker say to each other. */

/**
 * @typedef {object} Order
 * @property {string} name
 * @property {string | Blob} body
 * @property {number} job Its number, or 0 for an urgent one, which keeps no answers if it is stopped.
 * @property {string} ticket A blob's address, which the page revokes to stop it.
 * @property {number} megabytes The most memory that the engine may take.
 *
 * @typedef {object} FromWorker
 * @property {number} [loaded] The share of the engine's files that has come.
 * @property {boolean} [ready]
 * @property {boolean} [holding] It now holds the lock of its name.
 * @property {string} [failed] Why it is of no more use.
 * @property {string} [line] A report or a reply, as JSON.
 * @property {number} [status]
 * @property {boolean} [last] The order has ended.
 * @property {boolean} [stopped] It ended unfinished.
 */

export {};
