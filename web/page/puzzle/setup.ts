// The puzzle in the state: `kind`, `spec`, `--OPTION` for each option, and `file:NAME` for each file.

import { Cancelled, Lab } from "../lab/client.js";
import type { Description, Kind, Setup } from "../lab/protocol.js";
import * as state from "../parts/state.js";

export const isPuzzleKey = (name: string) => /^(kind$|spec$|--|file:)/.test(name);

const lab = new Lab();
let registry: Kind[] = [];

export const loadKinds = async () => (registry = await lab.ask("kinds", {}));

export const kind = () => registry.find(({ name }) => name === state.get("kind"));
export const spec = () => state.get("spec") ?? "";
export const isFromFile = () => state.has(`file:${spec()}`) || !kind()?.sizeHelp;

export function setupOf(entries: state.Entries): Setup {
  const after = (prefix: string) =>
    Object.entries(entries).flatMap(([name, value = ""]): [string, string][] => (name.startsWith(prefix) ? [[name.slice(prefix.length), value]] : []));
  return { kind: entries.kind ?? "", spec: entries.spec?.trim() ?? "", options: after("--"), files: Object.fromEntries(after("file:")) };
}

export const entries = (): state.Entries => Object.fromEntries(state.names().filter(isPuzzleKey).map((name) => [name, state.get(name)]));
export const setup = () => setupOf(entries());

/** Changes some words of the puzzle, and forgets the files that it no longer names. Back restores those. */
export function change(changes: state.Entries) {
  // The number of diagonals to take is about one file, and would be an error with the next puzzle.
  if ("spec" in changes && changes.spec !== spec()) changes = { "--diagonals": undefined, ...changes };
  const next = { ...entries(), ...changes };
  const named = new Set(Object.keys(next).filter((name) => !name.startsWith("file:")).map((name) => `file:${next[name]}`));
  const unused = Object.keys(next).filter((name) => name.startsWith("file:") && !named.has(name));
  if (unused.length > 0) state.checkpoint();
  state.set({ ...changes, ...Object.fromEntries(unused.map((name) => [name, undefined])) });
}

/** What the library makes of the puzzle, or nothing if a later call has taken over. */
export async function describe(): Promise<Description | Error | undefined> {
  try {
    return await lab.ask("describe", { puzzle: setup() });
  } catch (error) {
    return error instanceof Cancelled ? undefined : (error as Error);
  }
}

/** The words of a puzzle on a command line. `specs` stand in for its size or file. */
export function words({ kind: name, spec, options, files }: Setup, specs = [spec]) {
  const isFlag = (option: string) => kind()?.options.some(({ name, value }) => name === option && value === null);
  // A word that begins with a hyphen would be an option. Only a file or a Sudoku can.
  const operand = (word: string) => (!word.startsWith("-") ? word : Object.hasOwn(files, word) ? `./${word}` : word.replaceAll("-", "."));
  const option = ([option, value]: [string, string]) => (isFlag(option) ? [`--${option}`] : value.startsWith("-") ? [`--${option}=${value}`] : [`--${option}`, value]);
  return [name, ...specs.map(operand), ...options.flatMap(option)];
}

/** Some words as a shell needs them. */
export const commandLine = (words: string[]) =>
  ["puzzlelab", ...words].map((word) => (/^[\w.,/:@+=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
