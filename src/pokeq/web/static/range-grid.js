/** @file The chart of classes that a brush paints, and the single suits of one class. */

import { face, spoken } from "./cards.js";
import { find, make, part, roam, say } from "./dom.js";

/** @import {HandClass} from "./server.js" */
/** @typedef {{button: HTMLElement, name: string, rows: number[]}} Cell */

const COMBOS = 1326;

export class RangeGrid {
  /** Counts the strokes, so that each is one step to undo. */
  strokes = 0;
  /** @type {number[]} */
  #weights = Array(COMBOS).fill(0);
  /** @type {HandClass[] | undefined} */
  #classes;
  /** @type {Cell[]} */
  #cells = [];
  /** @type {Cell[]} */
  #combos = [];
  /** The weight that the stroke under way lays down. @type {number | undefined} */
  #laying;
  #pointer = { clientX: 0, clientY: 0 };
  /** The rows that this stroke has passed over. @type {Set<number>} */
  #stroked = new Set();
  /** By row, the weights that are on their way into the text. @type {Map<number, number>} */
  #wet = new Map();

  /**
   * @param {HTMLElement} row
   * @param {(paint: [row: number, weight: number][]) => void} onPaint
   */
  constructor(row, onPaint) {
    this.row = row;
    this.onPaint = onPaint;
    this.grid = part(".grid", row);
    this.suits = part(".suits", row);
    this.brush = find(".brush input", HTMLInputElement, row);
    this.bySuit = part("[data-do=suits]", row);

    this.brush.addEventListener("input", () => {
      say(part(".brush input + span", row), `${this.brush.value}%`);
    });
    this.bySuit.addEventListener("click", () => {
      this.bySuit.ariaPressed = String(!this.#choosing);
      this.#showSuits(this.#choosing ? this.#classes?.[1] : undefined);
    });
    this.grid.addEventListener("pointerdown", (event) => {
      const cell = this.#cellAt(event);
      if (!cell || event.button || this.#choosing) return;
      this.grid.setPointerCapture(event.pointerId);
      this.#pointer = event;
      this.#laying = this.#toggle(cell);
    });
    this.grid.addEventListener("pointermove", (event) => this.#drag(event));
    this.grid.addEventListener("lostpointercapture", () => (this.#laying = undefined));
  }

  get #choosing() {
    return this.bySuit.ariaPressed === "true";
  }

  /** @param {HandClass[]} classes */
  setClasses(classes) {
    if (classes === this.#classes) return;
    this.#classes = classes;
    part(".painting", this.row).hidden = this.bySuit.hidden = !classes.length;
    this.#cells = classes.map((each) => {
      const kind = each.name[2] ?? "pair";
      const button = make("button", { "data-kind": kind }, make("b", {}, each.name), make("small"));
      const cell = { button, name: each.name, rows: each.combos.map((combo) => combo.row) };
      button.addEventListener("click", (event) => {
        if (this.#choosing) this.#showSuits(each);
        else if (!event.detail) this.#toggle(cell);
      });
      return cell;
    });
    const buttons = this.#cells.map((cell) => cell.button);
    this.grid.style.setProperty("--ranks", String(Math.sqrt(classes.length)));
    this.grid.replaceChildren(...buttons);
    roam(buttons);
    this.#showSuits(this.#choosing ? classes[1] : undefined);
  }

  /** @param {number[]} weights */
  setWeights(weights) {
    this.#weights = weights.length ? weights : Array(COMBOS).fill(0);
    this.#show();
  }

  /** @param {boolean} locked Whether the text is no range, so that paint has nothing to lie on. */
  setLocked(locked) {
    part(".painting", this.row).classList.toggle("locked", locked);
  }

  /** The text has caught up with the paint. */
  keepPaint() {
    for (const [row, weight] of this.#wet) this.#weights[row] = weight;
    this.#wet.clear();
  }

  dropPaint() {
    this.#wet.clear();
    this.#laying = undefined;
    this.#show();
  }

  /** @param {number} row */
  #weight(row) {
    return this.#wet.get(row) ?? this.#weights[row];
  }

  /** @param {HandClass} [chosen] */
  #showSuits(chosen) {
    this.#combos = (chosen?.combos ?? []).map(({ row, cards }) => {
      const button = make("button", {}, ...cards.map(face), make("small"));
      const cell = { button, name: cards.map(spoken).join(" and "), rows: [row] };
      button.addEventListener("click", () => this.#toggle(cell));
      return cell;
    });
    for (const { button, name } of this.#cells) button.ariaCurrent = String(name === chosen?.name);
    const hint = make("p", {}, `Suits of ${chosen?.name}. Choose another class on the grid.`);
    this.suits.ariaLabel = `Suits of ${chosen?.name}`;
    this.suits.hidden = !chosen;
    this.suits.replaceChildren(hint, ...this.#combos.map((cell) => cell.button));
    this.#show();
  }

  /** @param {{clientX: number, clientY: number}} point */
  #cellAt({ clientX, clientY }) {
    const button = document.elementFromPoint(clientX, clientY)?.closest("button");
    return this.#cells.find((cell) => cell.button === button);
  }

  /**
   * Paint every cell on the pointer's way, since a quick stroke leaps over some.
   * @param {PointerEvent} event
   */
  #drag({ clientX, clientY }) {
    if (this.#laying === undefined) return;
    const movementX = clientX - this.#pointer.clientX;
    const movementY = clientY - this.#pointer.clientY;
    this.#pointer = { clientX, clientY };
    const steps = Math.ceil(Math.hypot(movementX, movementY) / 12) || 1;
    const passed = Array.from({ length: steps }, (_, back) =>
      this.#cellAt({
        clientX: clientX - (movementX * back) / steps,
        clientY: clientY - (movementY * back) / steps,
      }),
    );
    this.#paint(
      passed.flatMap((cell) => cell?.rows ?? []),
      this.#laying,
    );
  }

  /**
   * Start a stroke. On a cell that has the brush's weight already, it erases.
   * @param {Cell} cell
   */
  #toggle({ rows }) {
    const brush = this.brush.valueAsNumber / 100;
    const weight = rows.every((row) => this.#weight(row) === brush) ? 0 : brush;
    this.strokes += 1;
    this.#stroked.clear();
    this.#paint(rows, weight);
    return weight;
  }

  /**
   * @param {number[]} rows
   * @param {number} weight
   */
  #paint(rows, weight) {
    const fresh = rows.filter((row) => !this.#stroked.has(row));
    if (!fresh.length) return;
    for (const row of fresh) {
      this.#stroked.add(row);
      this.#wet.set(row, weight);
    }
    this.#show();
    this.onPaint([...this.#wet]);
  }

  #show() {
    for (const { button, name, rows } of [...this.#cells, ...this.#combos]) {
      const mean = rows.reduce((sum, row) => sum + this.#weight(row), 0) / rows.length;
      if (button.dataset.weight === String(mean)) continue;
      button.dataset.weight = String(mean);
      const partial = mean > 0 && mean < 1;
      const percent = partial ? String(Math.min(Math.max(Math.round(100 * mean), 1), 99)) : "";
      button.ariaPressed = partial ? "mixed" : String(mean > 0);
      button.ariaLabel = partial ? `${name}, ${percent}%` : name;
      button.style.setProperty("--weight", `${100 * mean}%`);
      say(part("small", button), percent);
    }
  }
}
