// The puzzle as DIMACS, and a solver's answer back on the board.

import { runJob } from "../lab/job.js";
import type { Description, Solution } from "../lab/protocol.js";
import * as board from "../parts/board.js";
import { element, find, grouped, note, problem, verdict } from "../parts/dom.js";
import { readFile, saveFile } from "../parts/files.js";
import { Pager } from "../parts/pager.js";
import * as state from "../parts/state.js";
import { textbox } from "../parts/textbox.js";
import { setup, words } from "../puzzle/setup.js";
import { clauseList } from "./clauses.js";
import { flag, outdateOn, type Panel } from "./panel.js";

const [output, clauses] = [find("#dimacs .output", HTMLElement), find("#clauses", HTMLElement)];
const [encoding, breaks] = [find("#dimacs [name=encoding]", HTMLSelectElement), find("#dimacs [name=break]", HTMLInputElement)];
const renew = outdateOn(["answer"], output);

let puzzle: Description | undefined;
let use: board.Use | undefined;
let drawn: Solution | undefined;
/** The job that fills the list of clauses. Another job would cancel it, and so waits. */
let mapped = Promise.resolve();

const formula = () => ({ puzzle: setup(), encoding: encoding.value, breaksSymmetry: breaks.checked && !breaks.parentElement!.hidden });
const fileName = () => `${setup().kind}-${encoding.value}.cnf`;

function clear() {
  renew(false);
  use = drawn = undefined;
  clauses.replaceChildren();
  output.replaceChildren();
}

async function showClauses() {
  const reply = await runJob("Encoding", clauses, "map", formula());
  if (!reply) return;
  const [size, map] = reply;
  const list = map && clauseList(map);
  const summary = element("strong", "", `${grouped(size.variables)} variables, ${grouped(size.clauses)} clauses`);
  clauses.replaceChildren(summary, ...(list?.parts ?? [note("The formula is too large to show here, but it can be saved.")]));
  board.setUse((use = list?.use ?? { hint: "" }));
}

async function save() {
  await mapped;
  const text = await runJob("Encoding", output, "export", formula());
  if (text !== undefined) saveFile(fileName(), text);
}

async function decode() {
  await mapped;
  renew(true);
  output.replaceChildren();
  board.draw((drawn = undefined));
  const [pager, found] = [new Pager((solution) => board.draw((drawn = solution).markup)), [] as Solution[]];
  const reply = await runJob("Decoding", output, "decode", { ...formula(), answer: state.get("answer") ?? "" }, ({ solution }) => solution && found.push(solution));
  if (!reply) return;
  const { record, solutions, repeats } = reply;
  for (const solution of found) pager.add(solution);
  pager.end(found.length);
  const amount = `${grouped(solutions)} ${solutions === 1 ? "solution" : "solutions"}`;
  const extra = (repeats > 0 ? `, and ${grouped(repeats)} repeated` : "") + (found.length < solutions ? `; the first ${grouped(found.length)} are shown` : "");
  output.replaceChildren(record.status === "solved" ? verdict("good", `decoded and checked ${amount}${extra}`) : verdict("unsure", record.reason ?? ""), pager.root);
}

function open(file: File) {
  readFile(file).then((answer) => (state.set({ answer }), decode()), (error) => output.replaceChildren(problem(error)));
}

textbox(find("#answer", HTMLElement), 3, { label: "A solver's answer", key: () => "answer", fileName: () => "answer.txt", open })
  .placeholder = "Paste what the solver printed:\ns SATISFIABLE\nv -1 2 -3 … 0";
find("#export", HTMLElement).onclick = save;
find("#decode", HTMLElement).onclick = decode;
encoding.onchange = breaks.onchange = () => puzzle && (clear(), dimacsPanel.show(puzzle));

export const dimacsPanel: Panel = {
  hasBoard: true,
  clear,
  show(description) {
    puzzle = description;
    state.offer(encoding, description.encodings);
    breaks.parentElement!.hidden = !description.hasClasses;
    board.setUse(use ?? { hint: "" });
    board.draw(drawn?.markup);
    if (!use) mapped = showClauses();
  },
  start() {},
  open,
  command: () => ["encode", ...words(setup()), "--encoding", encoding.value, ...flag("break-symmetry", formula().breaksSymmetry), "-o", fileName()],
};
