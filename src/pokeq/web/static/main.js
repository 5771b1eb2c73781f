/** @file Start the page: wire the parts together, and open the spot that the address names. */

import { answer } from "./answers.js";
import { part } from "./dom.js";
import { notify } from "./notices.js";
import { reasonFor, request, root } from "./server.js";
import { openBox } from "./spot-box.js";
import "./steady.js";
import { draft, future, kept, onChange, past, redo, start, undo } from "./store.js";
import { showTable } from "./table.js";

onChange((opened) => {
  // First, so that the server works while the table is drawn.
  answer();
  notify("");
  showTable(opened);
  part("#undo").ariaDisabled = String(!past.length);
  part("#redo").ariaDisabled = String(!future.length);
});

part("#undo").addEventListener("click", undo);
part("#redo").addEventListener("click", redo);
part("#retry").addEventListener("click", answer);
addEventListener("focus", () => part("#stopped").hidden || answer());

addEventListener("keydown", (event) => {
  const target = event.target instanceof Element ? event.target : document.body;
  const key = event.key.toLowerCase();
  if (target.matches("dialog *, .amounts *")) return;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    (key === "y" || event.shiftKey ? redo : undo)();
  } else if (key === "/" && !target.matches("textarea")) {
    openBox();
  } else {
    return;
  }
  event.preventDefault();
});

const path = location.pathname.slice(root.length - 1).replace(/index\.html$/, "");
const link = path + location.search + location.hash;
let [first, refusal] = [draft, ""];
try {
  first = kept() ?? (await request("read", { text: link, game: draft.game, order: draft.order }));
} catch (error) {
  refusal = reasonFor(error);
}
part("main").hidden = false;
start(first);
if (refusal) openBox(link, refusal);
