// Solving, counting, and paging through the solutions.

import { runJob } from "../lab/job.js";
import type { Description, Result, Solution, Task } from "../lab/protocol.js";
import * as board from "../parts/board.js";
import { element, find, grouped, note, verdict } from "../parts/dom.js";
import { Pager, shortened } from "../parts/pager.js";
import * as state from "../parts/state.js";
import { editor, tools } from "../puzzle/editor.js";
import { setup, words } from "../puzzle/setup.js";
import { flag, outdateOn, type Panel } from "./panel.js";

const output = find("#solve .output", HTMLElement);
const engine = find("#solve [name=engine]", HTMLSelectElement);
const [unique, numbers] = ["unique", "numbers"].map((name) => find(`#solve [name=${name}]`, HTMLInputElement));
const INTRODUCTION = "Solve finds one solution, or says why there is none. Count says how many there are, and List pages through them.";
const renew = outdateOn(["engine", "unique"], output);

let task: Task = "solve";
let puzzle: Description | undefined;
let drawn: Solution | undefined;

const isUnique = () => task !== "solve" && unique.checked && Boolean(puzzle?.hasClasses);
const request = () => ({ puzzle: setup(), engine: engine.value, unique: isUnique(), numbers: numbers.checked });

function draw(solution?: Solution) {
  drawn = solution;
  board.draw(solution?.markup);
}

const duration = (seconds: number) => (seconds < 0.001 ? "< 1 ms" : seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`);

/** The engine and the figures of its work. */
function tiles({ engine, stats = {} }: Result) {
  const figures = Object.entries(stats).filter(([name]) => !name.endsWith("seconds")).map(([name, figure]) => [name, grouped(figure)]);
  const all = [["engine", engine], ["time", duration(stats.seconds)], ...figures];
  return element("dl", "tiles", ...all.map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value))));
}

/** Why there is no solution or no answer, with the squares that this names lit. */
function reason({ status, reason = "" }: Result) {
  if (status === "impossible") board.lightNamed(reason);
  return status === "impossible" ? verdict("bad", `no solution: ${reason}`) : verdict("unsure", `stopped, so the answer is unknown: ${reason}`);
}

async function solve() {
  const found = await runJob("Solving", output, "solve", request(), ({ solution }) => solution && draw(solution));
  if (!found) return;
  const lines = drawn ? [verdict("good", "solved, and checked against the rules"), element("code", "spelt", shortened(drawn.line))] : [reason(found.record)];
  output.replaceChildren(...lines, tiles(found.record));
}

async function count() {
  const found = await runJob("Counting", output, "count", request());
  if (!found) return;
  const { record, counted } = found;
  const amount = element("strong", "amount", BigInt(record.count ?? 0).toLocaleString("en"));
  output.replaceChildren(record.status === "solved" ? element("p", "verdict good", amount, counted) : reason(record), tiles(record));
}

function list() {
  const search = request();
  const pager: Pager = new Pager(draw, async (from) => {
    output.querySelector(".verdict")?.remove();
    const found = await runJob("Listing", output, "list", { ...search, from }, ({ solution }) => solution && pager.add(solution));
    if (!found) return false;
    const { record, counted } = found;
    caption.textContent = record.status === "solved" ? `Listing the ${counted}.` : "";
    if (record.status !== "solved") output.prepend(reason(record));
    if (record.count) pager.end(Number(record.count));
    return record.status === "solved";
  });
  const caption = note("");
  output.replaceChildren(pager.root, caption);
  pager.go(1);
}

function start(wanted: Task) {
  task = wanted;
  state.set({ job: wanted === "solve" ? undefined : wanted });
  renew(true);
  output.replaceChildren();
  draw();
  void { solve, count, list }[wanted]();
}

for (const action of document.querySelectorAll<HTMLButtonElement>("#solve .actions button")) action.onclick = () => start(action.value as Task);
numbers.onchange = () => drawn && start(task);

export const solvePanel: Panel = {
  hasBoard: true,
  clear() {
    drawn = undefined;
    renew(false);
    output.replaceChildren(note(INTRODUCTION));
  },
  show(description) {
    puzzle = description;
    task = (["count", "list"] as const).find((name) => name === state.get("job")) ?? "solve";
    state.offer(engine, [...new Set(Object.values(description.engines).flat())]);
    unique.parentElement!.hidden = !description.hasClasses;
    numbers.parentElement!.hidden = !["tour", "graph"].includes(setup().kind);
    board.setUse(editor(description));
    tools.hidden = false;
    draw(drawn);
  },
  start: () => start(task),
  command: () => [task, ...words(setup()), ...flag("unique", isUnique()), ...(["", "auto"].includes(engine.value) ? [] : ["--engine", engine.value])],
};
