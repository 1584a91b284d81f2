// The user's own work: a CNF for `audit`, or a program's output for `verify`.

import { runJob } from "../lab/job.js";
import type { Jobs } from "../lab/protocol.js";
import * as board from "../parts/board.js";
import { button, element, find, note, problem, sentence, type Tone, verdict } from "../parts/dom.js";
import { readFile } from "../parts/files.js";
import * as state from "../parts/state.js";
import { textbox } from "../parts/textbox.js";
import { setup, words } from "../puzzle/setup.js";
import { flag, outdateOn, type Panel } from "./panel.js";

const MOST_LISTED = 100;
const TONES: Record<string, Tone | undefined> = { exact: "good", valid: "good", stopped: "unsure" };
const MODES = {
  audit: { action: "Audit", file: "mine.cnf", prompt: "Paste or drop your DIMACS file.\nIs every model a solution, and has every\nsolution a model?" },
  verify: { action: "Verify", file: "mine.txt", prompt: "Paste or drop what your program printed:\nlists, boards, grids, JSON or CSV." },
};

/** A fault, the picture that shows it, and the part of its text that names its squares. */
interface Finding {
  text: string;
  markup?: string | null;
  culprits: string;
}

const [output, action] = [find("#check .output", HTMLElement), find("#check .primary", HTMLElement)];
const [variables, complete, unique] = ["variables", "complete", "unique"].map((name) => find(`#check [name=${name}]`, HTMLInputElement));
const renew = outdateOn(["work", "mode", "variables", "complete", "unique"], output);

let hasClasses = false;
let shown: Finding | undefined;

const mode = () => (state.get("mode") === "verify" ? "verify" : "audit");
const fileName = () => state.get("workFile") ?? MODES[mode()].file;
const isUnique = () => unique.checked && hasClasses;

function draw(finding?: Finding) {
  shown = finding;
  board.draw(finding?.markup);
  board.lightNamed(finding?.culprits ?? "");
}

function report({ status, reason }: { status: string; reason: string }, findings: Finding[], notes: string[]) {
  const rows = findings.slice(0, MOST_LISTED).map((finding) => {
    const select = () => {
      for (const other of rows) other.ariaPressed = `${other === row}`;
      draw(finding);
    };
    const row = Object.assign(button(finding.text, select), { onfocus: select });
    return row;
  });
  const more = findings.length > rows.length ? ["further faults are not shown"] : [];
  const remarks = [...new Set([...more, ...notes])].map((text) => note(sentence(text)));
  output.replaceChildren(verdict(TONES[status] ?? "bad", `${status}: ${reason}`), element("div", "stack findings", ...rows), ...remarks);
  rows.at(0)?.click();
}

function reportAudit({ audit, allowed, lost, lostLine }: Jobs["audit"][1]) {
  const { allows, loses, numbering, notes } = audit;
  const findings: Finding[] = [];
  if (allows) {
    const lines = [`It allows a model in which ${allows.reason}.`, allows.lacks && `One fault: ${allows.lacks}.`, !allowed && allows.names.join(" ")];
    findings.push({ text: lines.filter(Boolean).join("\n"), markup: allowed, culprits: allows.reason });
  }
  if (loses) {
    const lines = loses.lines.map((line, index) => `Line ${line}: ${loses.clauses[index]}`);
    findings.push({ text: [`It loses the solution ${lostLine}.`, ...lines].join("\n"), markup: lost, culprits: loses.clauses.join(" ") });
  }
  report(audit, findings, [...(numbering ? [`numbering: ${numbering}`] : []), ...notes]);
}

function reportVerdict({ verdict, attempts }: Jobs["verify"][1]) {
  const { faults, faults_left_out, missing, read_as, notes } = verdict;
  const findings = faults.map(({ line, solution, reason }) => ({ text: `Line ${line}, solution ${solution}: ${reason}`, markup: attempts[solution], culprits: reason }));
  const remarks = [faults_left_out && "further faults are not shown", ...(missing?.first ?? []).map((line) => `missing: ${line}`), read_as && `read as ${read_as}`, ...notes];
  report(verdict, findings, remarks.filter((remark) => typeof remark === "string"));
}

function clear() {
  renew(false);
  output.replaceChildren();
  shown = undefined;
}

async function start() {
  clear();
  renew(true);
  draw();
  const [puzzle, text] = [setup(), state.get("work") ?? ""];
  if (mode() === "audit") {
    const reply = await runJob("Auditing", output, "audit", { puzzle, text, variables: variables.value });
    if (reply) reportAudit(reply);
  } else {
    const reply = await runJob("Verifying", output, "verify", { puzzle, text, complete: complete.checked, unique: isUnique() });
    if (reply) reportVerdict(reply);
  }
}

/** The header of a DIMACS file settles what a text is for. */
const modeFor = (text: string): state.Entries => (/^\s*p\s+cnf\s/m.test(text) ? { mode: "audit" } : {});

function open(file: File) {
  readFile(file).then(
    (work) => (state.set({ work, workFile: file.name.replace(/^-/, "./-"), ...modeFor(work) }), start()),
    (error) => output.replaceChildren(problem(error)),
  );
}

const area = textbox(find("#work", HTMLElement), 7, { label: "Your work", key: () => "work", fileName, open });
area.onpaste = ({ clipboardData }) => state.set(modeFor(clipboardData?.getData("text") ?? ""));

function showMode() {
  [action.textContent, area.placeholder] = [MODES[mode()].action, MODES[mode()].prompt];
  for (const label of document.querySelectorAll<HTMLElement>("#check [data-mode]")) label.hidden = label.dataset.mode !== mode();
  unique.parentElement!.hidden ||= !hasClasses;
}

action.onclick = start;
state.onChange((changed) => changed.includes("mode") && showMode());

export const checkPanel: Panel = {
  hasBoard: true,
  clear,
  show(puzzle) {
    hasClasses = puzzle.hasClasses;
    showMode();
    board.setUse({ hint: "The squares of the chosen fault are red." });
    draw(shown);
  },
  start: () => void start(),
  open,
  command() {
    const numbering = variables.value.trim() ? ["--variables", variables.value.trim()] : [];
    const options = mode() === "audit" ? numbering : [...flag("complete", complete.checked), ...flag("unique", isUnique())];
    return [mode(), ...words(setup()), fileName(), ...options];
  },
};
