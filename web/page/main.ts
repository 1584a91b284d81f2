// The frame of the page: it keeps the tabs, the board and the command line in step with the state.

import { cancelJob, dropJob } from "./lab/job.js";
import type { Description } from "./lab/protocol.js";
import { checkPanel } from "./panels/check.js";
import { dimacsPanel } from "./panels/dimacs.js";
import type { Panel } from "./panels/panel.js";
import { racePanel } from "./panels/race.js";
import { solvePanel } from "./panels/solve.js";
import { watchPanel } from "./panels/watch.js";
import * as board from "./parts/board.js";
import { copy, find, note, problem, verdict } from "./parts/dom.js";
import { onDrop } from "./parts/files.js";
import * as state from "./parts/state.js";
import { tools } from "./puzzle/editor.js";
import { startingPoint } from "./puzzle/examples.js";
import { openPuzzleFile, problems, startForm } from "./puzzle/form.js";
import { openGallery } from "./puzzle/gallery.js";
import { commandLine, describe, isPuzzleKey, loadKinds } from "./puzzle/setup.js";

const PANELS = new Map<string, Panel>(Object.entries({ solve: solvePanel, race: racePanel, watch: watchPanel, dimacs: dimacsPanel, check: checkPanel }));

const tabs = [...document.querySelectorAll<HTMLButtonElement>("[role=tab]")];
const command = find("#command", HTMLElement);
/** The last puzzle that was valid, and whether the form still holds it. */
let puzzle: Description | undefined;
let isCurrent = false;
let described = Promise.resolve();

const tab = () => tabs.find(({ value }) => value === state.get("tab")) ?? tabs[0];
const panel = () => PANELS.get(tab().value) ?? solvePanel;

function showCommand() {
  command.textContent = commandLine(panel().command());
}

function showTab() {
  for (const one of tabs) {
    [one.ariaSelected, one.tabIndex] = [`${one === tab()}`, one === tab() ? 0 : -1];
    find(`#${one.value}`, HTMLElement).hidden = one !== tab();
  }
  find("#table", HTMLElement).hidden = !panel().hasBoard;
  tools.hidden = panel() !== solvePanel;
  if (puzzle && isCurrent) panel().show(puzzle);
  else board.setUse({ hint: "" });
}

async function showPuzzle() {
  const result = await describe();
  if (!result) return;
  board.setStale(result instanceof Error);
  if (result instanceof Error) {
    board.draw();
    return problems.replaceChildren(problem(result));
  }
  [puzzle, isCurrent] = [result, true];
  problems.replaceChildren(...result.notes.map(note));
  find("#title", HTMLElement).textContent = result.title;
  document.title = `${result.title} · puzzlelab`;
  board.setBoard(result.board);
  showTab();
  showCommand();
}

/** Takes a whole new state, as from a link. */
function load(entries: state.Entries) {
  state.replace(entries.kind === undefined ? { ...startingPoint(), ...entries } : entries);
  follow(["kind", "tab"]);
}

function follow(changed: string[]) {
  const isNewPuzzle = changed.some(isPuzzleKey);
  // The tabs share the board, so a job ends when its tab is left.
  if (changed.includes("tab")) cancelJob();
  if (isNewPuzzle) {
    dropJob();
    isCurrent = false;
    for (const one of PANELS.values()) one.clear();
    described = showPuzzle();
  }
  if (changed.includes("tab")) showTab();
  setTimeout(showCommand);
}

/** Shows an example at work. The user's own texts stay, unless it has others, and Back undoes it. */
function runExample(entries: state.Entries) {
  state.checkpoint();
  load({ ...(!entries.work && { work: state.get("work"), workFile: state.get("workFile") }), answer: state.get("answer"), ...entries });
  void described.then(() => panel().start());
}

function share() {
  const { address, isWhole } = state.link();
  const [field, source] = [find("#share input", HTMLInputElement), find("#share .primary", HTMLButtonElement)];
  field.value = address;
  source.onclick = () => copy(address, source);
  find("#share .note", HTMLElement).textContent = [
    isWhole ? "The link holds the puzzle, the settings and your texts." : "A text is too long for a link, and is left out: send its file along.",
    location.protocol === "file:" ? "This page is a file on your computer, so others add the part from # on to the address of their copy." : "",
  ].join(" ");
  find("#share", HTMLDialogElement).showModal();
}

async function start() {
  const kinds = await loadKinds();
  state.bindControls();
  startForm(kinds);
  for (const [index, one] of tabs.entries()) {
    one.onclick = () => state.set({ tab: one.value });
    one.onkeydown = ({ key }) => {
      const next = key === "ArrowRight" ? tabs[(index + 1) % tabs.length] : key === "ArrowLeft" ? tabs.at(index - 1) : undefined;
      next?.focus();
      next?.click();
    };
  }
  find("#open-gallery", HTMLElement).onclick = () => openGallery(runExample);
  find("#open-share", HTMLElement).onclick = share;
  const copier = find("#copy-command", HTMLButtonElement);
  copier.onclick = () => copy(command.textContent, copier);
  onDrop(document.body, (file) => (panel().open ?? openPuzzleFile)(file));
  find("#setup details", HTMLDetailsElement).open = getComputedStyle(find("#masthead p", HTMLElement)).display !== "none";

  load(state.fromHistory());
  state.onChange(follow);
  window.onpopstate = () => load(state.fromHistory());
  await described;
  find("#lab", HTMLElement).inert = false;
}

start().catch((error: Error) => find("#lab", HTMLElement).replaceWith(verdict("bad", `the lab needs a browser from 2023 or later, with WebAssembly: ${error.message}`)));
