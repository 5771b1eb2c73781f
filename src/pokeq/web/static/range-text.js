/** @file A range's text: typing it, opening it from a file, and mending its bad item. */

import { find, part } from "./dom.js";
import { gameOf, whose } from "./draft.js";
import { notify } from "./notices.js";
import { draft } from "./store.js";

// A text box grows sluggish with more.
const LONGEST_EDITED = 100_000;
// In a shorter text, the bad item is found at a glance.
const LONGEST_SCANNED = 80;
const LARGEST_FILE = 16 * 2 ** 20;

export class RangeText {
  /** The bad item's place in the text that was last read. */
  #fault = { text: "", start: 0, end: 0 };

  /**
   * @param {number} seat
   * @param {HTMLElement} row
   * @param {(text: string, field?: string) => void} write
   */
  constructor(seat, row, write) {
    this.seat = seat;
    this.write = write;
    this.box = find("textarea", HTMLTextAreaElement, row);
    this.mender = part(".mend", row);
    this.item = find("input", HTMLInputElement, this.mender);
    this.finder = part("[data-do=find]", row);

    this.box.ariaLabel = `${whose(seat)} range`;
    this.box.setAttribute("aria-describedby", `message-${seat}`);
    this.box.addEventListener("input", () => write(this.box.value, "text"));
    this.finder.addEventListener("click", () => {
      // A box scrolls to its caret as it takes the focus, but not to a selection.
      this.box.setSelectionRange(this.#fault.start, this.#fault.start);
      this.box.focus();
      this.box.setSelectionRange(this.#fault.start, this.#fault.end);
    });
    this.mender.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#replace(this.item.value);
    });
    part("[data-do=leave-out]", row).addEventListener("click", () => this.#replace(""));
    this.#takeFiles(row);
  }

  get #text() {
    return draft.seats[this.seat].range;
  }

  show() {
    const { classes, holeCount } = gameOf(draft);
    this.box.readOnly = this.#text.length > LONGEST_EDITED;
    const shown = this.box.readOnly
      ? `A text of ${this.#text.length.toLocaleString("en")} characters, too long to edit here`
      : this.#text;
    if (this.box.value !== shown) this.box.value = shown;
    const omaha = `${"AA".padEnd(holeCount, "x")}, 15%`;
    this.box.placeholder = classes.length ? "QQ+, AKs, A5s:0.5" : omaha;
    if (!this.box.readOnly) this.#offerMender(false);
  }

  /**
   * @param {boolean} refused
   * @param {[start: number, end: number]} [fault]
   */
  showReading(refused, fault) {
    const [start, end] = fault ?? [0, 0];
    const isNew = this.#fault.text !== this.#text || this.mender.hidden;
    this.#fault = { text: this.#text, start, end };
    this.box.ariaInvalid = String(refused);
    this.finder.hidden = !fault || this.box.readOnly || this.#text.length <= LONGEST_SCANNED;
    this.#offerMender(Boolean(fault) && this.box.readOnly);
    if (isNew) this.item.value = this.#text.slice(start, end).trim();
  }

  /** @param {boolean} offered */
  #offerMender(offered) {
    this.mender.hidden = !offered;
    this.box.hidden = offered;
  }

  /** @param {string} item */
  #replace(item) {
    const { text, start, end } = this.#fault;
    if (text === this.#text) this.write(text.slice(0, start) + item + text.slice(end));
  }

  /** @param {HTMLElement} row */
  #takeFiles(row) {
    const chooser = find("[type=file]", HTMLInputElement, row);
    part("[data-do=open]", row).addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", async () => {
      await this.#read(chooser.files?.[0]);
      chooser.value = "";
    });
    row.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      row.classList.add("dropping");
    });
    row.addEventListener("dragleave", () => row.classList.remove("dropping"));
    row.addEventListener("drop", (event) => {
      row.classList.remove("dropping");
      if (event.dataTransfer?.files.length) event.preventDefault();
      this.#read(event.dataTransfer?.files[0]);
    });
  }

  /** @param {File} [file] */
  async #read(file) {
    if (!file) return;
    const refuse = (/** @type {string} */ cause) =>
      notify(`${file.name} ${cause}. It wasn't opened, so the range and the answer are as before.`);
    if (file.size > LARGEST_FILE) return refuse("is over the limit of 16 MB");
    let text;
    try {
      text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    } catch {
      return refuse("is not UTF-8 text");
    }
    if (!text.trim()) return refuse("is empty");
    // As a text box would, so that a place in one is the same in the other.
    this.write(text.replace(/\r\n?/g, "\n"));
  }
}
