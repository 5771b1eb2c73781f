/** @file One player's row: cards or a range, and the share of the pot. */

import { find, make, part, say } from "./dom.js";
import { seatName, withCardsShown, withSeat } from "./draft.js";
import { showSlots } from "./picker.js";
import { RangeEditor } from "./range-editor.js";
import { draft, edit } from "./store.js";

/** @import {Share} from "./server.js" */

export class SeatRow {
  /** @param {number} seat */
  constructor(seat) {
    const template = find("#seat", HTMLTemplateElement);
    this.seat = seat;
    this.id = draft.seats[seat].id;
    this.element = part(".seat", document.importNode(template.content, true));
    this.element.ariaLabel = seatName(seat);
    this.message = part(".message", this.element);
    this.message.id = `message-${seat}`;
    this.editor = new RangeEditor(seat, this.element);
    const number = make("span", { "aria-hidden": "true" }, String(seat + 1));
    part("h2", this.element).append(number, seatName(seat));

    this.#button("cards").addEventListener("click", () => edit(withCardsShown(draft, seat)));
    this.#button("range").addEventListener("click", () => {
      edit(withSeat(draft, seat, { ranged: true }));
      this.editor.begin();
    });
    const remove = this.#button("remove");
    remove.hidden = seat === 0;
    remove.ariaLabel = `Remove ${seatName(seat)}`;
    remove.addEventListener("click", () => {
      edit({ ...draft, seats: draft.seats.toSpliced(seat, 1) });
      part("#add-seat").focus({ preventScroll: true });
    });
  }

  /** @param {string} action */
  #button(action) {
    return part(`[data-do=${action}]`, this.element);
  }

  show() {
    const { ranged } = draft.seats[this.seat];
    this.element.classList.toggle("ranged", ranged);
    this.#button("cards").ariaPressed = String(!ranged);
    this.#button("range").ariaPressed = String(ranged);
    showSlots(part(".hand", this.element), this.seat);
    this.editor.show();
  }

  /** @param {Share} [share] */
  showShare(share) {
    say(part(".share b", this.element), share?.figure ?? "");
    say(part(".share small", this.element), share?.remark ?? "");
    part(".meter div", this.element).style.width = `${100 * (share?.share ?? 0)}%`;
  }
}
