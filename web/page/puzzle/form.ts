// The form that sets the puzzle. Its options come from the library's registry.

import type { Kind, Option as PuzzleOption } from "../lab/protocol.js";
import { capitalised, element, find, problem, toggle } from "../parts/dom.js";
import { chooseFile, onDrop, readFile } from "../parts/files.js";
import * as state from "../parts/state.js";
import { textbox } from "../parts/textbox.js";
import { startingPoint } from "./examples.js";
import { change, entries, isFromFile, isPuzzleKey, kind, spec } from "./setup.js";

const LEAPERS = ["knight", "camel", "giraffe", "zebra", "antelope"];
const PIECES: Record<string, string[] | undefined> = { tour: LEAPERS, pieces: ["queen", "rook", "bishop", "king", "amazon", ...LEAPERS] };
const [OTHER, FILE] = ["other…", "from a file…"];

const [menu, size] = [find("#kind", HTMLSelectElement), find("#size", HTMLInputElement)];
const [options, fileBox] = [find("#options", HTMLElement), find("#puzzle-file", HTMLElement)];
export const problems = find("#puzzle-problem", HTMLElement);
/** The last puzzle of each kind, so that a look at another kind loses nothing. */
const earlier = new Map<string, state.Entries>();
let refreshers: (() => void)[] = [];

/** Opens a file as the value of `name`: the puzzle itself, or one of its options. */
export function openPuzzleFile(file: File, name = "spec") {
  const take = (text: string) => {
    // The squares of the last puzzle mean nothing in this one, and a file of many starts at its first.
    const fresh = (kind()?.options ?? []).flatMap(({ name, value }) => (name === "nth" ? [["--nth", "1"]] : value?.startsWith("SQ") ? [[`--${name}`, undefined]] : []));
    change({ ...(name === "spec" && (Object.fromEntries(fresh) as state.Entries)), [name]: file.name, [`file:${file.name}`]: text });
  };
  readFile(file).then(take, (error) => problems.replaceChildren(problem(error)));
}

/** The usual values of an option, of which the first is its default. */
function usualValues({ name, value, keywords }: PuzzleOption) {
  if (keywords.length > 0) return [...keywords, FILE];
  if (value?.includes("|")) return ["none", ...value.split("|")];
  return name === "piece" ? [...(PIECES[kind()?.name ?? ""] ?? []), OTHER] : [];
}

function field(option: PuzzleOption) {
  const [key, label, usual] = [`--${option.name}`, capitalised(option.name), usualValues(option)];
  if (option.value === null) {
    const flag = toggle(label, { onchange: () => change({ [key]: state.has(key) ? undefined : "" }) });
    refreshers.push(() => ((flag.control as HTMLInputElement).checked = state.has(key)));
    return Object.assign(flag, { title: option.help });
  }
  const input = Object.assign(element("input", ""), { autocomplete: "off", autocapitalize: "off", spellcheck: false });
  if (option.value?.startsWith("SQ")) input.placeholder = !kind()?.sizeHelp ? "a vertex" : option.value === "SQ" ? "such as a1" : "such as a1,c3";
  input.oninput = () => change({ [key]: input.value.trim() === "" ? undefined : input.value.trim() });
  refreshers.push(() => input.value.trim() !== (state.get(key) ?? "") && (input.value = state.get(key) ?? ""));
  const root = Object.assign(element("label", "field", option.name === "nth" ? "Which of the file's puzzles" : label, input), { title: option.help });
  if (["nth", "diagonals"].includes(option.name)) refreshers.push(() => (root.hidden = !isFromFile() && !state.has(key)));
  if (usual.length === 0) return root;

  const choice = element("select", "", ...usual.map((value) => new Option(value)));
  choice.onchange = () => {
    if (choice.value === FILE) chooseFile((file) => openPuzzleFile(file, key));
    if (choice.value !== OTHER && choice.value !== FILE) change({ [key]: choice.selectedIndex === 0 ? undefined : choice.value });
    input.hidden = choice.value !== OTHER;
    input.focus();
    input.select();
  };
  refreshers.push(() => {
    if (document.activeElement === input) return;
    input.hidden = usual.includes(state.get(key) ?? usual[0]);
    choice.value = input.hidden ? (state.get(key) ?? usual[0]) : usual[usual.length - 1];
  });
  Object.assign(input, { ariaLabel: `Other ${option.name}`, placeholder: "such as 0,3+2,2" }).before(choice);
  return root;
}

/** Changes each side of the size. A Sudoku's side is a square. */
function resize(step: number) {
  const side = (digits: string) => (kind()?.name === "sudoku" ? Math.min(5, Math.max(2, Math.sqrt(Number(digits)) + step)) ** 2 : Math.max(1, Number(digits) + step));
  change({ spec: spec().replace(/\d+/g, (digits) => `${side(digits)}`) });
}

function refresh(changed: string[]) {
  if (changed.includes("kind")) {
    refreshers = [];
    options.replaceChildren(...(kind()?.options ?? []).map(field));
    menu.value = kind()?.name ?? "";
    find("#about", HTMLElement).textContent = kind()?.about ?? "";
    find("#size-field", HTMLElement).hidden = find("#open-puzzle", HTMLElement).hidden = !kind()?.sizeHelp;
    size.title = kind()?.sizeHelp ?? "";
  }
  if (size.value !== spec()) size.value = spec();
  for (const stepper of document.querySelectorAll<HTMLElement>("#smaller, #larger")) stepper.hidden = !/^\d{1,9}(x\d{1,9})?$/.test(spec());
  fileBox.hidden = !isFromFile();
  for (const refresher of refreshers) refresher();
}

export function startForm(kinds: Kind[]) {
  menu.replaceChildren(...kinds.map(({ name }) => new Option(name)));
  menu.onchange = () => {
    earlier.set(state.get("kind") ?? "", entries());
    state.replace(earlier.get(menu.value) ?? startingPoint(menu.value), (name) => isPuzzleKey(name) || ["sizes", "engines"].includes(name));
  };
  size.oninput = () => change({ spec: size.value, "--nth": undefined });
  find("#smaller", HTMLElement).onclick = () => resize(-1);
  find("#larger", HTMLElement).onclick = () => resize(1);
  find("#open-puzzle", HTMLElement).onclick = () => chooseFile(openPuzzleFile);
  find("#reset", HTMLElement).onclick = () => {
    state.checkpoint();
    state.replace(startingPoint(menu.value), isPuzzleKey);
  };
  textbox(fileBox, 9, { label: "The puzzle's file", key: () => `file:${spec()}`, fileName: spec, open: openPuzzleFile });
  onDrop(find("#setup", HTMLElement), openPuzzleFile);
  state.onChange((changed) => changed.some(isPuzzleKey) && refresh(changed));
}
