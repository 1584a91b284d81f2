// A text that the user types, pastes or opens, kept in the state.

import { button, element, grouped, note } from "./dom.js";
import { chooseFile, saveFile } from "./files.js";
import * as state from "./state.js";

/** A browser is slow to show more characters than this in a field. */
const MOST_SHOWN = 200_000;

interface Subject {
  label: string;
  /** The name of the text in the state. */
  key: () => string;
  /** The file that the command line calls it. */
  fileName: () => string;
  open: (file: File) => void;
}

export function textbox(root: HTMLElement, rows: number, { label, key, fileName, open }: Subject) {
  const area = Object.assign(element("textarea", ""), { rows, ariaLabel: label, spellcheck: false, autocapitalize: "off" });
  const [remark, text] = [note(""), () => state.get(key()) ?? ""];
  area.oninput = () => state.set({ [key()]: area.value });
  root.classList.add("textbox");
  root.append(area, element("div", "row", remark,
    button("Open…", () => chooseFile(open), "plain"),
    button("Save", () => saveFile(fileName(), text()), "plain"),
    button("Clear", () => state.set({ [key()]: "" }), "plain")));

  function refresh() {
    area.readOnly = text().length > MOST_SHOWN;
    const shown = text().slice(0, area.readOnly ? MOST_SHOWN / 20 : undefined);
    if (area.value !== shown) area.value = shown;
    remark.textContent = fileName() + (area.readOnly ? `: the start of ${grouped(text().length)} characters` : "");
  }
  state.onChange(refresh);
  return area;
}
