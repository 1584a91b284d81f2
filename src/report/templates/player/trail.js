// The state of a SAT solver at a step, found by replaying the steps up to it.

/** @import {Film, Frame} from "./recording.js" */
import { levelClass } from "./dom.js";

/**
 * @typedef {object} Assignment
 * @property {number} literal
 * @property {number} level
 * @property {number} [clause] The clause that forced it. A decision has none.
 */
/** @typedef {{frame: Frame, times: number}} Tallied A clause, and how often it has come up. */

/**
 * @param {Film} film
 * @param {number} step
 */
export function replaySolver(film, step) {
  /** @type {Assignment[]} */
  const trail = [];
  /** @type {Map<number | undefined, Tallied>} The learnt clauses, with their uses. */
  const learnt = new Map();
  /** @type {Map<number | undefined, Tallied>} The clauses that have been false. */
  const failed = new Map();
  /** @type {Record<string, number>} */
  const counts = { decide: 0, propagate: 0, conflict: 0, learn: 0, backjump: 0 };
  let [level, lastConflict] = [0, 0];

  for (let index = 0; index < step; index += 1) {
    const frame = film.frames[film.steps[index]];
    const { action, literal, clause } = frame;
    counts[action] += 1;
    if (action === "decide") level += 1;
    if (literal !== undefined) trail.push({ literal, level, clause });
    const used = learnt.get(clause);
    if (action === "learn") learnt.set(clause, used ?? { frame, times: 0 });
    else if (used) used.times += 1;
    if (action === "conflict") {
      lastConflict = index + 1;
      failed.set(clause, { frame, times: (failed.get(clause)?.times ?? 0) + 1 });
    }
    if (action === "backjump") {
      level = frame.level ?? 0;
      while ((trail.at(-1)?.level ?? 0) > level) trail.pop();
    }
  }
  return { trail, level, learnt, failed, counts, lastConflict };
}

/**
 * The assignments by their literals.
 * @param {Assignment[]} trail
 */
export const byLiteral = (trail) => new Map(trail.map((assignment) => [assignment.literal, assignment]));

/**
 * The classes that show an assignment's level, and whether it was decided.
 * @param {Assignment} assignment
 */
export const lookOf = ({ level, clause }) => `${clause === undefined ? "decided" : "forced"} ${levelClass(level)}`;
