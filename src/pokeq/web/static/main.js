/** @file Start the page: wire the parts together, and open the spot that the address names. */

import { answer } from "./answers.js";
import { part } from "./dom.js";
import "./luck.js";
import { notify } from "./notices.js";
import { inWorker, reasonFor, request, root } from "./server.js";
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
const retry = () => (part("main").hidden ? openAddress() : answer());
part("#retry").addEventListener("click", retry);
addEventListener("focus", () => part("#stopped").hidden || retry());

addEventListener("keydown", (event) => {
  const target = event.target instanceof Element ? event.target : document.body;
  const key = event.key.toLowerCase();
  if (target.matches("dialog *, input:not([type])")) return;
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

async function openAddress() {
  part("#stopped").hidden = true;
  const path = location.pathname.slice(root.length - 1).replace(/index\.html$/, "");
  const link = path + location.search + location.hash;
  // An empty table needn't wait for the engine. A server may have a spot of its own to open.
  const empty = inWorker && link === "/" ? draft : undefined;
  const { game, order } = draft;
  let [first, refusal] = [draft, ""];
  try {
    first = kept() ?? empty ?? (await request("read", { text: link, game, order }));
  } catch (error) {
    refusal = reasonFor(error);
    // The link wasn't read at all, so it stays in the address for the next try.
    if (!part("#stopped").hidden) return;
  }
  part("main").hidden = false;
  start(first);
  if (refusal) openBox(link, refusal);
}

await openAddress();
