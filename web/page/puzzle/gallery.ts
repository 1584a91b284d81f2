// The dialog that shows the examples.

import { Lab } from "../lab/client.js";
import { button, element, find, picture } from "../parts/dom.js";
import type { Entries } from "../parts/state.js";
import { SHELVES } from "./examples.js";
import { setupOf } from "./setup.js";

const dialog = find("#gallery", HTMLDialogElement);
const lab = new Lab();

/** The puzzle with a solution, if it has one. Every example is quick to solve. */
async function thumbnail(entries: Entries) {
  const puzzle = setupOf(entries);
  const { board } = await lab.ask("describe", { puzzle });
  if (typeof board === "string") return "";
  let { markup } = board;
  await lab.ask("solve", { puzzle, engine: "auto", unique: false, numbers: false }, ({ solution }) => (markup = solution?.markup ?? markup));
  return Object.assign(picture("picture", board.viewBox, markup), { ariaHidden: "true" });
}

export async function openGallery(choose: (entries: Entries) => void) {
  const body = find("#gallery > div", HTMLElement);
  const waiting: [HTMLElement, Entries][] = [];
  for (const [heading, examples] of body.hasChildNodes() ? [] : Object.entries(SHELVES)) {
    const cards = examples.map(({ title, about, entries }) => {
      const [card, frame] = [button("", () => (dialog.close(), choose(entries))), element("span", "thumbnail")];
      if (!entries.tab) waiting.push([frame, entries]);
      card.append(entries.tab ? "" : frame, element("strong", "", title), element("small", "", about));
      return card;
    });
    body.append(element("h3", "", heading), element("div", "shelf", ...cards));
  }
  dialog.showModal();
  for (const [frame, entries] of waiting) frame.append(await thumbnail(entries));
}
