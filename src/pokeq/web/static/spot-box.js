/** @file Whole spots from text: the box that `/` opens, and the examples. */

import { spotText } from "./answers.js";
import { find, make, part, say } from "./dom.js";
import { notify } from "./notices.js";
import { games, reasonFor, request } from "./server.js";
import { draft, open } from "./store.js";

const EXAMPLES = [
  ["A flush draw against a pair", "holdem: AhKh vs QsQd on Jh7h2c"],
  ["Top pair against a tight range", "holdem: AsQd vs 99+, AJs+, KQs, AQo+ on Qc8h5h"],
  ["A raiser against a caller", "holdem: 15% vs 5%-35% on Ks9h6h"],
  ["Omaha: aces against a wrap", "plo4: AsAhKd3c vs JdTs9s7h on 8s6d2c"],
  ["Hi-lo: the nut low draw against a set", "plo4-hilo: Ah2h3dKs vs QsQdJc9c on Qh7h5c"],
  ["A bomb pot on two boards", "plo4: AsAhKsQh vs JdTd9c8c on Kd7h2h / Tc9d5c"],
];

const box = find("#box", HTMLDialogElement);
const input = find("#box-text", HTMLInputElement);
const game = find("#box-game", HTMLSelectElement);
const message = part("#box-message");

let reading = new AbortController();
let pressedOutside = false;

/**
 * @param {string} text
 * @param {string} reason Why that text was refused.
 */
export function openBox(text = spotText, reason = "") {
  input.value = text;
  game.value = draft.game;
  box.showModal();
  input.select();
  tell(reason);
}

/**
 * The message stands under the buttons, so as not to move them, and may be off a short screen.
 * @param {string} text
 */
function tell(text) {
  say(message, text);
  if (text) message.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} text
 * @param {string} inGame Unless the text names its own.
 * @param {(reason: string) => void} refuse
 */
async function read(text, inGame, refuse) {
  reading.abort();
  const { signal } = (reading = new AbortController());
  try {
    const next = await request("read", { text, game: inGame, order: draft.order }, signal);
    box.close();
    open(next);
  } catch (error) {
    if (!signal.aborted) refuse(reasonFor(error));
  }
}

/** What was asked for is no longer wanted, and nor is its error. */
function withdraw() {
  reading.abort();
  say(message, "");
}

function cancel() {
  withdraw();
  box.close();
}

game.append(...games.map(({ name, title }) => new Option(title, name)));
part("#open-box").addEventListener("click", () => openBox());
part("#close-box").addEventListener("click", cancel);
box.addEventListener("cancel", withdraw);
box.addEventListener("input", withdraw);
// A selection that is dragged out of the box also ends in a click there.
box.addEventListener("pointerdown", (event) => (pressedOutside = event.target === box));
box.addEventListener("click", (event) => pressedOutside && event.target === box && cancel());
box.addEventListener("submit", (event) => {
  event.preventDefault();
  say(message, "Reading…");
  read(input.value, game.value, tell);
});

for (const [title, text] of EXAMPLES) {
  const example = make("button", {}, title, make("code", {}, text.replace("holdem: ", "")));
  example.addEventListener("click", () => read(text, draft.game, notify));
  part("#examples").append(example);
}
