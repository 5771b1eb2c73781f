/** @file The panels under the verdict, one for each further question about the spot. */

import { spoken } from "./cards.js";
import { draw, make, measured, part, roam, say, vacate } from "./dom.js";
import { seatName, whose, withCard, withSeat } from "./draft.js";
import { notify } from "./notices.js";
import { reasonFor, reports, request } from "./server.js";
import { draft, edit } from "./store.js";
import { showNarrowing } from "./table.js";
import { revealAnswer } from "./tray.js";

/** @import {Markup, Message, Progress, Topic} from "./server.js" */

const container = part("#topics");

/** Panels outlive a spot, and so keep their amounts and stay open. @type {Map<string, Panel>} */
const panels = new Map();
/** Fires when the spot changes. None until its equity is known. @type {AbortSignal | undefined} */
let current;

class Panel {
  #asking = new AbortController();

  /** @param {Topic} topic */
  constructor(topic) {
    this.topic = topic;
    this.title = make("h2");
    this.progress = make("progress", { "aria-label": "Counting", value: "0" });
    this.amounts = make("div", { class: "amounts" });
    this.message = make("p", { class: "message", role: "status" });
    this.view = measured(make("div", { class: "view" }));
    this.sharpen = make("button", { class: "sharpen", hidden: "" }, "Sample for longer");
    this.sharpen.addEventListener("click", () => {
      this.#keepFocus();
      this.ask({ sharp: true });
    });
    const notice = make("div", { class: "notice" }, this.message, this.sharpen);
    this.narrow = make("button", { class: "quiet narrow" }, "Narrow by made hands and draws");
    this.narrow.addEventListener("click", () => topic.seat !== null && showNarrowing(topic.seat));
    const body = [this.progress, this.narrow, this.amounts, notice, this.view];
    const attributes = { class: "panel", "data-topic": topic.key };
    if (topic.shown === "always") {
      this.element = make("div", attributes, this.title, ...body);
    } else {
      this.element = make("details", attributes, make("summary", {}, this.title), ...body);
      this.element.toggleAttribute("open", topic.shown === "open");
      this.element.addEventListener("toggle", () => this.ask({ urgent: true }));
      this.amounts.addEventListener("input", () => this.ask());
    }
    if (topic.fields.length) this.view.ariaLive = "polite";
  }

  /** @param {Topic} topic */
  list(topic) {
    const listed = String([...topic.fields, ...topic.tournament].map(amountKey));
    if (this.amounts.dataset.listed !== listed) {
      this.amounts.dataset.listed = listed;
      this.amounts.replaceChildren(...topic.fields.map((at) => amountField(at, "decimal")));
      if (topic.tournament.length) this.amounts.append(this.#tournament(topic.tournament));
    }
    this.narrow.hidden = topic.seat === null || !draft.board[2] || draft.second.length > 0;
    this.topic = topic;
    say(this.title, topic.title);
    this.#wait(this.#wanted);
    return this.element;
  }

  /**
   * Fields that count only while they are in sight.
   * @param {string[]} labels
   */
  #tournament(labels) {
    // A phone's keypad for numbers has no space bar.
    const fields = labels.map((label) => amountField(label, "text"));
    const terms = make("details", {}, make("summary", {}, "In a tournament"), ...fields);
    const key = amountKey("tournament");
    terms.toggleAttribute("open", sessionStorage.getItem(key) === "true");
    terms.addEventListener("toggle", () => {
      sessionStorage.setItem(key, String(terms.hasAttribute("open")));
      this.ask();
    });
    return terms;
  }

  get #amounts() {
    const inputs = [...this.amounts.querySelectorAll("input")];
    const folded = this.amounts.querySelector("details:not([open])");
    return inputs.filter((input) => !folded?.contains(input)).map((input) => input.value);
  }

  get #wanted() {
    const blank = this.#amounts.length > 0 && !this.#amounts.join("").trim();
    return this.topic.shown === "always" || (this.element.hasAttribute("open") && !blank);
  }

  wipe() {
    say(this.message, "");
    this.sharpen.hidden = true;
    vacate(this.view);
    this.#wait(this.#wanted);
  }

  /** @param {boolean} busy */
  #wait(busy) {
    this.element.ariaBusy = String(busy);
    this.progress.value = 0;
  }

  /** `sharp` samples for longer, while the rough view stays in sight. */
  async ask({ sharp = false, urgent = this.#amounts.length > 0 } = {}) {
    this.#asking.abort();
    if (sharp) {
      say(this.message, "Sampling for longer. Any edit stops it.");
      this.sharpen.hidden = true;
      this.#wait(true);
    } else if (this.topic.shown === "always") {
      return;
    } else {
      this.wipe();
    }
    if (!this.#wanted || !current) return;
    const question = { draft, key: this.topic.key, amounts: this.#amounts, sharp };
    this.#asking = new AbortController();
    const signal = AbortSignal.any([current, this.#asking.signal]);
    try {
      for await (const report of reports("topic", question, signal, urgent)) {
        if (report.type !== "reading" && report.type !== "equity") this.show(report);
      }
    } catch (error) {
      this.#complain(reasonFor(error));
    }
  }

  /** @param {string} text */
  #complain(text) {
    if (!text) return;
    say(this.message, text);
    this.#wait(false);
  }

  /** @param {Markup | Progress | Message} report */
  show(report) {
    if (report.type === "progress") return void (this.progress.value = report.fraction);
    if (report.type === "message") return this.#complain(report.text);
    draw(this.view, report.html);
    say(this.message, "");
    this.sharpen.hidden = !report.rough;
    this.#wait(false);
    for (const table of this.view.querySelectorAll("table")) {
      const cells = [...table.querySelectorAll("[data-card], [data-class], [data-flop]")];
      roam(cells.flatMap((cell) => (cell instanceof HTMLElement ? this.#offer(cell) : [])));
    }
  }

  /**
   * Put a button in a tile or a row, which deals its cards or narrows the range to its class.
   * @param {HTMLElement} cell
   */
  #offer(cell) {
    const { card, flop, class: name } = cell.dataset;
    const { seat } = this.topic;
    const cards = (card ?? flop)?.match(/../g);
    if (!cards && seat === null) return [];
    const holder = cell.querySelector("td") ?? cell;
    const action = cards ? `Deal the ${cards.map(spoken).join(", ")}` : "Keep only this class";
    const button = make("button", { "aria-description": action }, ...holder.childNodes);
    holder.append(button);
    cell.classList.add("offered");
    cell.addEventListener("click", () => {
      this.#keepFocus();
      if (cards) deal(cards);
      else if (seat !== null) this.#narrow(seat, name);
    });
    return [button];
  }

  /** A button is about to go, and the focus would fall back to the top of the page. */
  #keepFocus() {
    this.element.tabIndex = -1;
    this.element.focus({ preventScroll: true });
  }

  /**
   * @param {number} seat
   * @param {string} [name]
   */
  async #narrow(seat, name) {
    const { game, order, seats } = draft;
    const question = { text: seats[seat].range, name, game, order };
    try {
      edit(withSeat(draft, seat, { range: await request("class", question, current) }));
      notify(`${whose(seat)} range is now only its ${name}. Undo brings back the rest.`);
    } catch (error) {
      const reason = reasonFor(error);
      if (reason) notify(`The range and the answer are as before. ${reason}`);
    }
  }
}

/**
 * An amount belongs to its hand, and a player's own stays with that player.
 * @param {string} label
 */
function amountKey(label) {
  const seat = draft.seats.find((_, at) => label.startsWith(`${seatName(at)} `));
  return `${draft.amountsId} ${seat?.id ?? label}`;
}

/**
 * @param {string} label
 * @param {string} inputmode
 */
function amountField(label, inputmode) {
  const key = amountKey(label);
  const input = make("input", { inputmode, autocomplete: "off" });
  input.value = sessionStorage.getItem(key) ?? "";
  input.addEventListener("input", () => sessionStorage.setItem(key, input.value));
  return make("label", {}, label, input);
}

/** @param {string[]} cards */
function deal(cards) {
  const start = draft.board.indexOf("");
  edit(
    cards.reduce(
      (next, card, at) => withCard(next, { row: "board", index: start + at }, card),
      draft,
    ),
  );
  // After a flop or a river, the panel that was being read is gone.
  if (start !== 3) revealAnswer();
}

/** Take the last spot's answers off the panels. */
export function withdraw() {
  current = undefined;
  for (const panel of panels.values()) panel.wipe();
}

/** @param {Topic[]} topics */
export function listTopics(topics) {
  const elements = topics.map((topic) => {
    const panel = panels.get(topic.key) ?? new Panel(topic);
    panels.set(topic.key, panel);
    return panel.list(topic);
  });
  // Moving an element would take the focus from it, so those that stay are left in place.
  for (const old of [...container.children])
    if (!elements.some((each) => each === old)) old.remove();
  elements.forEach((element, at) => {
    if (container.children[at] !== element)
      container.insertBefore(element, container.children[at] ?? null);
  });
  container.hidden = false;
}

/** @param {string} text Why the panels that are still waiting will get no answer. */
export function giveUpTopics(text) {
  for (const [key, panel] of panels) {
    if (panel.element.ariaBusy === "true") panel.show({ type: "message", key, text });
  }
}

export function hideTopics() {
  container.hidden = true;
}

/**
 * Ask the questions that the user has opened or filled in.
 * @param {AbortSignal} signal
 */
export function askTopics(signal) {
  current = signal;
  for (const panel of panels.values()) if (panel.element.isConnected) panel.ask();
}

/** @param {Markup | Progress | Message} report */
export const showReport = (report) => panels.get(report.key)?.show(report);
