// Engines and encodings against one another, over a range of sizes.

import { runJob } from "../lab/job.js";
import type { Description, Standings, Task } from "../lab/protocol.js";
import { button, element, find, note, toggle } from "../parts/dom.js";
import { saveFile } from "../parts/files.js";
import * as state from "../parts/state.js";
import { commandLine, isFromFile, setup, spec, words } from "../puzzle/setup.js";
import { flag, outdateOn, type Panel } from "./panel.js";

const [output, entrants] = [find("#race .output", HTMLElement), find("#entrants", HTMLElement)];
const task = find("#race [name=task]", HTMLSelectElement);
const [sizes, seconds, unique] = ["sizes", "seconds", "unique"].map((name) => find(`#race [name=${name}]`, HTMLInputElement));
const INTRODUCTION = "Each engine runs on each size, and those that finish must agree. Give sizes such as 6..10 or 8 16 32.";
const METHOD = "Each run has one thread, in this browser. An engine that reaches the time limit skips the larger sizes of a range. A run under 0.1 s is repeated, and its time is the mean.";
const renew = outdateOn(["task", "sizes", "engines", "seconds", "unique"], output);

let puzzle: Description | undefined;

const isUnique = () => task.value !== "solve" && unique.checked && Boolean(puzzle?.hasClasses);
const engines = () => [...entrants.querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value);

/** The sizes that were typed. Else a few around the puzzle's own, if its options allow others. */
function specs() {
  if (sizes.value.trim() && !isFromFile()) return sizes.value.trim().split(/[\s,;]+/).filter(Boolean);
  const { kind, options } = setup();
  const side = Number(/^(\d+)(x\1)?$/.exec(spec())?.[1]);
  const isScalable = side > 4 && !["sudoku", "tiling"].includes(kind) && options.every(([name]) => ["piece", "closed"].includes(name));
  return [isScalable ? `${side - 2}..${side + 2}` : spec().trim()];
}

/** The whole of a file of several puzzles takes part. */
const field = () => ({ ...setup(), options: setup().options.filter(([name]) => name !== "nth") });

const command = () => [
  "compare", ...words(field(), specs()), "--task", task.value, "--engines", engines().join(","),
  ...flag("unique", isUnique()), "--timeout", seconds.value.trim(), "--skip-larger", "--report", "race.html",
];

/** The library writes the verdict, the charts and the table, with the user's text escaped. */
function showStandings({ page, csv }: Standings) {
  const parts = new DOMParser().parseFromString(page, "text/html").querySelectorAll("main > :not(header)");
  output.replaceChildren(...parts, element("div", "row", button("Save as CSV", () => saveFile("race.csv", csv))), note(METHOD));
}

async function start() {
  renew(true);
  output.replaceChildren();
  const request = { puzzle: field(), specs: specs(), task: task.value, engines: engines(), unique: isUnique(), seconds: Number(seconds.value), command: commandLine(command()) };
  const last = await runJob("Racing", output, "race", request, ({ standings }) => standings && showStandings(standings));
  if (last) showStandings(last);
}

function offerEngines() {
  const chosen = state.get("engines")?.split(",") ?? ["textbook", "backtrack", "sat"];
  const onchange = () => state.set({ engines: engines().join(",") });
  const able = puzzle?.engines[task.value as Task] ?? [];
  entrants.replaceChildren(...able.map((value) => toggle(value, { value, checked: chosen.includes(value), onchange })));
}

find("#race .primary", HTMLElement).onclick = start;
state.onChange((changed) => changed.includes("task") && queueMicrotask(offerEngines));

export const racePanel: Panel = {
  hasBoard: false,
  clear() {
    renew(false);
    output.replaceChildren(note(INTRODUCTION));
  },
  show(description) {
    puzzle = description;
    // Few puzzles beside these are counted within seconds by every engine.
    state.offer(task, ["solve", "count", "list"], ["queens", "langford"].includes(setup().kind) ? "count" : "solve");
    sizes.placeholder = specs().join(" ");
    sizes.parentElement!.hidden = isFromFile();
    unique.parentElement!.hidden = !description.hasClasses;
    offerEngines();
  },
  start: () => void start(),
  command,
};
