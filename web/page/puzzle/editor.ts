// Setting the puzzle on its board: a click changes the words of the puzzle.

import type { Description, Spot } from "../lab/protocol.js";
import type { Use } from "../parts/board.js";
import { find, toggle } from "../parts/dom.js";
import * as state from "../parts/state.js";
import { change, kind, setup } from "./setup.js";

const TOOLS: Record<string, string | undefined> = { place: "Place a queen", block: "Block", hole: "Cut out", start: "Start", end: "End" };
/** Milliseconds within which two typed digits make one number. */
const TYPING_PAUSE = 800;

export const tools = find("#tools", HTMLElement);
/**
 * The size and the lists of squares, spelt as the board spells them. They come from the library, whatever
 * was typed or opened, and then follow the clicks, which may be quicker than its answers.
 */
let givens: state.Entries = {};
let typed = { cell: -1, digit: 0, at: 0 };

const chosenTool = () => tools.querySelector<HTMLInputElement>(":checked")?.value ?? "";
const squareOptions = () => kind()?.options.filter(({ value }) => value?.startsWith("SQ")) ?? [];

function offerTools(all: [value: string, label: string][]) {
  const chosen = all.find(([value]) => value === chosenTool()) ?? all[0];
  if (tools.textContent === all.map(([, label]) => ` ${label}`).join("")) return;
  tools.replaceChildren(...all.map((tool) => toggle(tool[1], { type: "radio", name: "tool", value: tool[0], checked: tool === chosen })));
}

function edit(changes: state.Entries) {
  change((givens = { ...givens, ...changes }));
}

/** Gives a square to the chosen option, or takes it back. No square is in a list and in another option too. */
function markSquare([square]: Spot) {
  const tool = squareOptions().find(({ name }) => name === chosenTool());
  const changed = squareOptions().map((option) => {
    const [key, isList] = [`--${option.name}`, option.value !== "SQ"];
    const before = (isList ? givens[key]?.split(",") : givens[key] === undefined ? [] : [givens[key]]) ?? [];
    const others = before.filter((other) => other !== square);
    const after = option !== tool || others.length < before.length ? others : isList ? [...others, square] : [square];
    return [key, after.join(",") || undefined];
  });
  edit(Object.fromEntries(changed) as state.Entries);
}

function sudokuCells() {
  const word = givens.spec ?? "";
  return word.length <= 2 ? Array<string>(Number(word) ** 2).fill(".") : word.split(word.includes(",") ? "," : "");
}

function sudoku(): Use {
  const side = Math.sqrt(sudokuCells().length);
  const cellOf = ([name]: Spot) => name.slice(1).split("c").reduce((index, number) => index * side + Number(number) - 1, 0);
  const write = (cell: number, digit: number) => {
    const [cells, mark] = [sudokuCells(), digit ? `${digit}` : "."];
    if (cells[cell] !== mark) edit({ spec: cells.with(cell, mark).join(side > 9 ? "," : ""), "--nth": undefined });
  };
  offerTools([["", "Type"], ...Array.from({ length: side }, (_, index): [string, string] => [`${index + 1}`, `${index + 1}`]), ["0", "Erase"]]);
  return {
    hint: "Click a cell and type its digit, or choose a digit and click cells.",
    press(spot) {
      if (chosenTool()) write(cellOf(spot), sudokuCells()[cellOf(spot)] === chosenTool() ? 0 : Number(chosenTool()));
    },
    type(spot, key) {
      if (!/^(\d|\.|Backspace|Delete)$/.test(key)) return false;
      const [cell, digit, at] = [cellOf(spot), Number(key) || 0, performance.now()];
      const longer = /\d/.test(key) && typed.cell === cell && at - typed.at < TYPING_PAUSE ? 10 * typed.digit + digit : digit;
      typed = { cell, digit: longer <= side ? longer : digit, at };
      if (typed.digit <= side) write(cell, typed.digit);
      return true;
    },
  };
}

/** Offers the tools of a puzzle, and returns what they do on its board. */
export function editor({ words, board }: Description): Use {
  const [, spec, ...rest] = words.split(" ");
  const isBoard = Boolean(kind()?.sizeHelp);
  const valueOf = (key: string) => (!isBoard ? state.get(key) : rest.includes(key) ? rest[rest.lastIndexOf(key) + 1] : undefined);
  givens = { ...(isBoard && { spec }), ...Object.fromEntries(squareOptions().map(({ name }) => [`--${name}`, valueOf(`--${name}`)])) };
  if (setup().kind === "sudoku") return sudoku();
  const usable = typeof board === "string" || board.spots.length === 0 ? [] : squareOptions();
  offerTools(usable.map(({ name }) => [name, TOOLS[name] ?? name]));
  return usable.length > 0 ? { hint: `Click a ${isBoard ? "square" : "vertex"} to mark it, and again to clear it.`, press: markSquare } : { hint: "" };
}
