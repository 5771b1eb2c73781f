/** @file A range's made hands and draws on each street, to tick those that it keeps. */

import { find, make, mark, part, say } from "./dom.js";
import { sharedCount, STREETS, withSeat } from "./draft.js";
import { dealStreet } from "./picker.js";
import { draft, edit } from "./store.js";
import { revealBesideAnswer } from "./tray.js";

/** @import {BoardClass, Street} from "./server.js" */

const PERCENTS = Array.from({ length: 20 }, (_, step) => 100 - 5 * step);

/** @typedef {{orBetter: boolean, factor: number}} Choice */

class ClassRow {
  /**
   * @param {BoardClass} listed
   * @param {(choice?: Choice) => void} onChoice
   */
  constructor({ name, label, made }, onChoice) {
    this.tick = make("input", { type: "checkbox" });
    this.better = make("button", { "aria-label": `${label} or better` }, "or better");
    this.weight = make("select", { "aria-label": `Weight of ${label.toLowerCase()}` });
    this.weight.append(...PERCENTS.map((each) => new Option(`${each}%`, String(each / 100))));
    this.combos = make("small");
    this.element = make(
      "div",
      { class: "class-row", "data-keeps": name },
      make("label", {}, this.tick, make("span", {}, label)),
      this.combos,
      made ? this.better : make("span"),
      this.weight,
    );
    const choose = (orBetter = this.better.ariaPressed === "true") =>
      onChoice({ orBetter, factor: Number(this.weight.value) });
    this.tick.addEventListener("change", () => (this.tick.checked ? choose() : onChoice()));
    this.better.addEventListener("click", () => choose(this.better.ariaPressed !== "true"));
    this.weight.addEventListener("change", () => choose());
  }

  /**
   * @param {BoardClass} listed
   * @param {Choice} [choice]
   */
  show({ share }, choice) {
    const factor = String(choice?.factor ?? 1);
    // A link may have any weight.
    if (![...this.weight.options].some(({ value }) => value === factor)) {
      this.weight.add(new Option(`${Number((100 * Number(factor)).toPrecision(3))}%`, factor));
    }
    if (this.weight.value !== factor) this.weight.value = factor;
    this.tick.checked = Boolean(choice);
    mark(this.better, "aria-pressed", Boolean(choice?.orBetter));
    say(this.combos, share.part === 1 ? share.total : `${share.kept} of ${share.total}`);
    this.element.style.setProperty("--part", `${100 * share.part}%`);
  }
}

export class Narrowing {
  /** The place in `STREETS` of the one that is shown. */
  #at = 0;
  #dealt = 0;
  #revealing = false;
  /** @type {Street[] | undefined} */
  #streets;
  /** @type {Map<string, ClassRow>} */
  #rows = new Map();
  /** The made hands among them, best first. @type {string[]} */
  #made = [];

  /**
   * @param {number} seat
   * @param {HTMLElement} pane
   */
  constructor(seat, pane) {
    this.seat = seat;
    this.pane = pane;
    this.list = part(".classes", pane);
    this.keepAll = find("[data-do=keep-all]", HTMLButtonElement, pane);
    this.deal = part("[data-do=deal]", pane);
    this.tabs = [...part(".switch", pane).querySelectorAll("button")];
    this.tabs.forEach((tab, at) =>
      tab.addEventListener("click", () => {
        this.#at = at;
        this.show();
      }),
    );
    this.keepAll.addEventListener("click", () => this.#keep({}));
    this.deal.addEventListener("click", () => dealStreet(() => this.reveal()));
  }

  reveal() {
    this.tabs[this.#at].focus({ preventScroll: true });
    // Until its list has come, the pane may be too short to scroll to.
    this.#revealing = !this.#rows.size;
    revealBesideAnswer(this.pane);
  }

  get #factors() {
    return draft.seats[this.seat].narrowing[STREETS[this.#at]] ?? {};
  }

  /** @param {Record<string, number>} factors */
  #keep(factors) {
    const narrowing = { ...draft.seats[this.seat].narrowing, [STREETS[this.#at]]: factors };
    edit(withSeat(draft, this.seat, { narrowing }));
  }

  /**
   * @param {string} name
   * @param {Choice} [choice]
   */
  #choose(name, choice) {
    const factors = { ...this.#factors };
    // An "or better" further down would overrule this choice, so it becomes a tick for each class.
    if (this.#below(name).some((each) => `${each}+` in factors)) {
      for (const each of this.#made) {
        const factor = this.#choice(each)?.factor;
        if (factor !== undefined) factors[each] = factor;
        delete factors[`${each}+`];
        if (choice?.orBetter && this.#below(each).includes(name)) delete factors[each];
      }
    }
    delete factors[name];
    delete factors[`${name}+`];
    if (choice) factors[name + (choice.orBetter ? "+" : "")] = choice.factor;
    this.#keep(factors);
  }

  /** @param {string} name */
  #below(name) {
    return this.#made.includes(name) ? this.#made.slice(this.#made.indexOf(name) + 1) : [];
  }

  /**
   * How a class is kept, by its own tick or by an "or better".
   * @param {string} name
   */
  #choice(name) {
    const items = [name, ...[name, ...this.#below(name)].map((each) => `${each}+`)];
    const factors = items.flatMap((item) => this.#factors[item] ?? []);
    const orBetter = `${name}+` in this.#factors;
    return factors.length ? { orBetter, factor: Math.max(...factors) } : undefined;
  }

  /** @param {Street[]} [streets] None if the text is no range. */
  showReading(streets) {
    this.#streets = streets;
    this.show();
    if (this.#revealing && this.pane.matches(":focus-within")) revealBesideAnswer(this.pane);
    this.#revealing = false;
  }

  show() {
    const { board, second } = draft;
    const hasSecond = second.length > 0;
    const dealt = Math.max(sharedCount(board, hasSecond ? second : board) - 2, 0);
    if (dealt !== this.#dealt) this.#at = Math.max(dealt - 1, 0);
    this.#dealt = dealt;
    const name = STREETS[this.#at];
    const street = this.#at < dealt ? this.#streets?.[this.#at] : undefined;
    this.tabs.forEach((tab, at) => mark(tab, "aria-pressed", at === this.#at));
    this.keepAll.disabled = !Object.keys(this.#factors).length;
    // It would deal to the first board alone.
    this.deal.hidden = hasSecond || dealt === STREETS.length;
    say(this.deal, `Deal the ${STREETS[dealt] ?? ""}`);
    const undealt = hasSecond
      ? `Only a ${name} that both boards share can narrow a range.`
      : `The ${name} isn't dealt yet.`;
    const lacking = this.#at < dealt ? "Give a range first." : undealt;
    const { kept, total } = street?.share ?? {};
    const size = this.keepAll.disabled ? `Tick what to keep of` : `Keeps ${kept} of`;
    say(part(".kept", this.pane), street ? `${size} ${total} combos` : lacking);
    this.#list(street?.classes ?? []);
  }

  /**
   * Rows stay while their classes do, and so does the focus.
   * @param {BoardClass[]} classes
   */
  #list(classes) {
    if (String([...this.#rows.keys()]) !== String(classes.map(({ name }) => name))) {
      this.#made = classes.filter(({ made }) => made).map(({ name }) => name);
      this.#rows.clear();
      this.list.replaceChildren();
      classes.forEach((listed, at) => {
        const row = new ClassRow(listed, (choice) => this.#choose(listed.name, choice));
        this.#rows.set(listed.name, row);
        if (listed.heading !== classes[at - 1]?.heading) {
          this.list.append(make("h3", {}, listed.heading));
        }
        this.list.append(row.element);
      });
    }
    for (const listed of classes) {
      this.#rows.get(listed.name)?.show(listed, this.#choice(listed.name));
    }
  }
}
