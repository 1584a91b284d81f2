// What the frame needs of each job's tab.

import type { Description } from "../lab/protocol.js";
import * as state from "../parts/state.js";

export interface Panel {
  hasBoard: boolean;
  /** Forgets its results, as the puzzle has changed. */
  clear(): void;
  /** Comes into view, or learns of a new puzzle while in view. */
  show(puzzle: Description): void;
  /** Does its main job. */
  start(): void;
  /** Takes a file that is dropped beside the form. Without this, the file is a puzzle. */
  open?(file: File): void;
  /** The arguments of the command that does the same. */
  command(): string[];
}

/** The option `--name`, if `isGiven`. */
export const flag = (name: string, isGiven: boolean) => (isGiven ? [`--${name}`] : []);

/**
 * Marks the results in `output` as outdated when one of these values changes after their job began.
 * Returns what to call when a job begins, with true, and when the results are cleared, with false.
 */
export function outdateOn(names: string[], output: HTMLElement) {
  let hasResults = false;
  state.onChange((changed) => hasResults && changed.some((name) => names.includes(name)) && output.classList.add("outdated"));
  return (begins: boolean) => {
    hasResults = begins;
    output.classList.remove("outdated");
  };
}
