/** @file A seat's range: its text, the slider and the grid that write it, and its narrowing. */

import { draw, find, mark, part, say } from "./dom.js";
import { gameOf, STREETS, withSeat } from "./draft.js";
import { Narrowing } from "./narrowing.js";
import { notify } from "./notices.js";
import { RangeGrid } from "./range-grid.js";
import { RangeText } from "./range-text.js";
import { reasonFor, request } from "./server.js";
import { draft, edit } from "./store.js";

/** @import {RangeReading} from "./server.js" */
/** @typedef {"tools" | "narrowing"} Pane */

/** @type {Pane[]} */
const PANES = ["tools", "narrowing"];

/** @param {RangeReading} [reading] With two boards, its streets are those that they share. */
function narrowingHint(reading) {
  const streets = draft.second.length ? STREETS.slice(0, reading?.streets.length ?? 0) : STREETS;
  if (!streets.length) return "The boards share no flop, so this range can't be narrowed.";
  const list = new Intl.ListFormat("en-GB").format(streets.map((street) => `the ${street}`));
  return `Narrow it by what it makes on ${list}.`;
}

export class RangeEditor {
  #painting = new AbortController();
  /** The question that the paint on its way was sent with. */
  #painted = "";

  /**
   * @param {number} seat
   * @param {HTMLElement} row
   */
  constructor(seat, row) {
    this.seat = seat;
    this.row = row;
    this.slider = find(".top input", HTMLInputElement, row);
    this.text = new RangeText(seat, row, (text, field) => this.#write(text, field));
    this.grid = new RangeGrid(row, (paint) => this.#paint(paint));
    this.narrowing = new Narrowing(seat, part(".narrowing", row));

    this.slider.addEventListener("input", () => this.#write(`${this.slider.value}%`, "slider"));
    part("[data-do=clear]", row).addEventListener("click", () => this.#write(""));
    for (const pane of PANES) {
      const tab = this.#tab(pane);
      tab.addEventListener("click", () => {
        this.unfold(tab.ariaExpanded === "true" ? null : pane);
        part(".range", row).scrollIntoView({ block: "nearest" });
      });
    }
  }

  /** @param {Pane} pane */
  #tab(pane) {
    return part(`[data-do=${pane}]`, this.row);
  }

  /** @param {Pane | null} shown */
  unfold(shown) {
    for (const pane of PANES) {
      mark(this.#tab(pane), "aria-expanded", pane === shown);
      part(`.${pane}`, this.row).hidden = pane !== shown;
    }
  }

  /** Invite a first range. On a phone, focusing the text would cover the grid with a keyboard. */
  begin() {
    this.unfold("tools");
    (matchMedia("(pointer: fine)").matches ? this.text.box : this.#tab("tools")).focus();
    this.row.scrollIntoView({ block: "nearest" });
  }

  /** The text, with all that its meaning depends on. */
  get #source() {
    return { text: draft.seats[this.seat].range, game: draft.game, order: draft.order };
  }

  show() {
    if (this.#painted && this.#painted !== JSON.stringify(this.#source)) this.#stopPainting();
    if (!draft.seats[this.seat].ranged) return;
    const { classes } = gameOf(draft);
    this.text.show();
    if (this.#typedPercent) this.#showPercent(this.#typedPercent);
    say(this.#tab("tools"), classes.length ? "Grid and tools" : "Shapes and tools");
    this.grid.setClasses(classes);
    this.narrowing.show();
  }

  /**
   * @param {RangeReading} [reading] None if the text is no range.
   * @param {[start: number, end: number]} [fault]
   */
  showReading(reading, fault) {
    const { range, ranged } = draft.seats[this.seat];
    if (!ranged) return;
    const refused = !reading && range.trim() !== "";
    this.text.showReading(refused, fault);
    for (const name of /** @type {const} */ (["size", "examples", "shapes"])) {
      draw(part(`.${name}`, this.row), reading?.[name] ?? "");
    }
    say(part(".remark", this.row), reading?.narrowed || narrowingHint(reading));
    this.row.classList.toggle("narrowed", Boolean(reading?.narrowed));
    this.narrowing.showReading(reading?.streets);
    // The grid and the slider stay as the last good text left them.
    this.grid.setLocked(refused);
    if (refused) return;
    this.#showPercent(this.#typedPercent ?? (100 * (reading?.share ?? 0)).toFixed(1));
    this.grid.setWeights(reading?.weights ?? []);
  }

  /** The number in a text such as the slider writes, which needn't wait for a reading. */
  get #typedPercent() {
    const typed = /^([\d.]+)%$/.exec(draft.seats[this.seat].range)?.[1];
    return Number(typed) <= 100 ? typed : undefined;
  }

  /** @param {string} percent */
  #showPercent(percent) {
    this.slider.value = percent;
    say(part(".top input + span", this.row), `${Number(percent)}%`);
  }

  /**
   * @param {string} range
   * @param {string} field
   * @param {number} [pause]
   */
  #write(range, field = "", pause) {
    // A reply or a file may arrive after its seat has gone.
    if (!this.row.isConnected) return;
    const next = withSeat(draft, this.seat, { range, ranged: true });
    edit(next, field && `${field} ${this.seat}`, pause);
  }

  #stopPainting() {
    this.#painting.abort();
    this.#painted = "";
    this.grid.dropPaint();
  }

  /**
   * Have paint laid over the text as it is now, which the grid may not show yet.
   * @param {[row: number, weight: number][]} paint
   */
  async #paint(paint) {
    this.#painting.abort();
    const { signal } = (this.#painting = new AbortController());
    this.#painted = JSON.stringify(this.#source);
    try {
      const text = await request("paint", { ...this.#source, paint }, signal);
      this.#painted = "";
      this.grid.keepPaint();
      // A stroke is one step to undo, however slowly it is drawn.
      this.#write(text, `stroke ${this.grid.strokes}`, Infinity);
    } catch (error) {
      if (signal.aborted) return;
      this.#stopPainting();
      notify(`Nothing was painted. ${reasonFor(error)}`);
    }
  }
}
