// What the frame needs of each job's tab.

import type { Description } from "../lab/protocol.js";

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
