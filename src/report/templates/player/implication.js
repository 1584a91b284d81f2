// The implication graph of a conflict, and the cut that gives its learnt clause.

/** @import {Film, Formula} from "./recording.js" */
/** @import {Assignment} from "./trail.js" */
import { grouped } from "./dom.js";
import { clauseOf, frameAt, labelOf } from "./recording.js";
import { byLiteral, replaySolver } from "./trail.js";

/**
 * @typedef {object} Vertex
 * @property {string} label
 * @property {Assignment} [assignment] The conflict has none, and nor has a box that stands for many.
 * @property {Vertex[]} causes
 * @property {boolean} isPastCut Whether it is on the conflict's side of the cut.
 * @property {boolean} [isLearnt] Whether the learnt clause holds its negation.
 */
/** @typedef {{vertices: Vertex[], hasCut: boolean}} Graph Causes come before their effects. */

/** The most vertices that are drawn one by one. */
const MOST_VERTICES = 120;
/** The most causes of a graph that is folded. */
const MOST_FOLDED = 30;

/**
 * What the conflict follows from: the cut, or without one the vertices that have no cause.
 * @param {Graph} graph
 */
export const firstCauses = ({ vertices, hasCut }) =>
  vertices.filter((vertex) => (hasCut ? vertex.isLearnt : vertex.assignment && vertex.causes.length === 0));

/**
 * Keeps the first causes, and puts one box for everything between them and the conflict.
 * @param {Graph} graph
 * @returns {Graph}
 */
function fold({ vertices, hasCut }) {
  const conflict = vertices[vertices.length - 1];
  const causes = firstCauses({ vertices, hasCut });
  /** @type {Vertex[]} */
  const kept = causes.slice(-MOST_FOLDED).map((vertex) => ({ ...vertex, causes: [] }));
  if (causes.length > kept.length) {
    kept.unshift({ label: `${grouped(causes.length - kept.length)} more`, causes: [], isPastCut: false });
  }
  const between = vertices.filter((vertex) => vertex.assignment && (hasCut ? vertex.isPastCut : vertex.causes.length > 0));
  const box = between.length > 0 ? [{ label: `${grouped(between.length)} forced`, causes: kept, isPastCut: hasCut }] : [];
  return { vertices: [...kept, ...box, { ...conflict, causes: box.length > 0 ? box : kept }], hasCut };
}

/**
 * Follows the reasons back from the conflict at `step`. Earlier levels appear only as causes, and
 * level 0, which always holds, only if the conflict is there.
 * @param {Film} film
 * @param {Formula} formula
 * @param {number} step
 * @returns {Graph}
 */
export function implicationGraph(film, formula, step) {
  const { trail, level } = replaySolver(film, step);
  const assigned = byLiteral(trail);
  const after = frameAt(film, step + 1);
  const hasCut = after?.action === "learn";
  const cut = new Set(hasCut ? clauseOf(formula, after).map((literal) => -literal) : []);
  /** @type {Map<Assignment, Vertex>} */
  const found = new Map();

  /** @type {(effect: Vertex, clause: number[]) => void} */
  function addCauses(effect, clause) {
    for (const literal of clause) {
      const assignment = assigned.get(-literal);
      if (!assignment || (assignment.level === 0 && level > 0)) continue;
      const isLearnt = cut.has(-literal);
      const cause = found.get(assignment) ?? { label: labelOf(formula, -literal), assignment, causes: [], isPastCut: false, isLearnt };
      cause.isPastCut ||= effect.isPastCut && !isLearnt;
      found.set(assignment, cause);
      effect.causes.push(cause);
    }
  }

  /** @type {Vertex[]} */
  const vertices = [{ label: "conflict", causes: [], isPastCut: hasCut }];
  addCauses(vertices[0], clauseOf(formula, frameAt(film, step)));
  for (const assignment of trail.reverse()) {
    const vertex = found.get(assignment);
    if (!vertex) continue;
    vertices.push(vertex);
    if (assignment.level === level || vertex.isPastCut) addCauses(vertex, clauseOf(formula, assignment));
  }
  const graph = { vertices: vertices.reverse(), hasCut };
  return vertices.length > MOST_VERTICES ? fold(graph) : graph;
}
