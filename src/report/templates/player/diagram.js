// Draws an implication graph in layers, with the conflict on the right.

/** @import {Graph, Vertex} from "./implication.js" */
import { escaped, picture } from "./dom.js";
import { firstCauses } from "./implication.js";
import { lookOf } from "./trail.js";

/**
 * @typedef {object} Seat A vertex in its column, or its arrows on their way through a later one.
 * @property {Vertex} vertex
 * @property {boolean} isPassing
 * @property {Seat[]} effects The seats in the next column that it leads to.
 * @property {number} y
 */

const [BOX_HEIGHT, BOX_PITCH, PASSING_PITCH, COLUMN_GAP, HEADROOM] = [20, 25, 7, 30, 16];
/** About the width of a letter, and the most that a box holds. */
const [LETTER, MOST_LETTERS] = [7.2, 22];
const MOST_IN_ROW = 4;
/** The sizes, in ems, between which the 12 units of the letters are kept. */
const [LEAST_EM, MOST_EM] = [0.6, 1.3];

/**
 * Finds the earlier levels' literals that have the same effects, to stand in a row and share their arrows.
 * @param {Graph} graph
 * @returns {Map<Vertex, Vertex[]>} Each row, by the vertex that its arrows leave from.
 */
function bundle({ vertices }) {
  const levels = vertices.map(({ assignment }) => assignment?.level ?? 0);
  const top = Math.max(...levels);
  /** @type {Map<string, Vertex[]>} */
  const alike = new Map();
  vertices.forEach((vertex, index) => {
    const effects = vertices.flatMap((other, at) => (other.causes.includes(vertex) ? [at] : []));
    const key = vertex.causes.length === 0 && levels[index] < top ? `${vertex.isLearnt} ${effects}` : `${index}`;
    alike.set(key, [...(alike.get(key) ?? []), vertex]);
  });
  const rows = [...alike.values()].flatMap((group) => {
    const count = Math.ceil(group.length / MOST_IN_ROW);
    return Array.from({ length: count }, (_, row) => group.filter((_, index) => index % count === row));
  });
  return new Map(rows.map((row) => [row[0], row]));
}

/**
 * Each vertex's column, counted from the conflict, and the first that lies before the cut.
 * @param {Graph} graph
 */
function layer({ vertices }) {
  const depths = new Map(vertices.map((vertex) => [vertex, 0]));
  const backwards = [...vertices].reverse();
  let cut = 0;
  for (const vertex of [...backwards.filter((one) => one.isPastCut), ...backwards.filter((one) => !one.isPastCut)]) {
    const depth = Math.max(depths.get(vertex) ?? 0, vertex.isPastCut ? 0 : cut);
    depths.set(vertex, depth);
    if (vertex.isPastCut) cut = Math.max(cut, depth + 1);
    for (const cause of vertex.causes) depths.set(cause, Math.max(depths.get(cause) ?? 0, depth + 1));
  }
  return { depths, cut };
}

/**
 * Seats each column beside the mean of what it leads to, so that few arrows cross.
 * @param {Map<Vertex, number>} depths
 * @param {Map<Vertex, Vertex[]>} rows
 * @param {Vertex} conflict
 */
function seat(depths, rows, conflict) {
  /** @type {Seat[][]} */
  const columns = [[{ vertex: conflict, isPassing: false, effects: [], y: 0 }]];
  for (;;) {
    /** @type {Map<Vertex, Seat>} */
    const seats = new Map();
    for (const effect of columns[columns.length - 1]) {
      for (const vertex of effect.isPassing ? [effect.vertex] : effect.vertex.causes.filter((cause) => rows.has(cause))) {
        const cause = seats.get(vertex) ?? { vertex, isPassing: depths.get(vertex) !== columns.length, effects: [], y: 0 };
        cause.effects.push(effect);
        seats.set(vertex, cause);
      }
    }
    if (seats.size === 0) return columns;
    /** @param {Seat} one */
    const pull = ({ effects }) => effects.reduce((sum, { y }) => sum + y, 0) / effects.length;
    /** @param {Seat} one */
    const pitch = ({ isPassing }) => (isPassing ? PASSING_PITCH : BOX_PITCH);
    const column = [...seats.values()].sort((a, b) => pull(a) - pull(b));
    let top = -column.reduce((sum, one) => sum + pitch(one), 0) / 2;
    for (const one of column) {
      one.y = top + pitch(one) / 2;
      top += pitch(one);
    }
    columns.push(column);
  }
}

/** @param {Vertex} vertex */
function boxText({ label, assignment }) {
  const letters = [...label];
  const name = letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : label;
  return { name, level: assignment ? ` @${assignment.level}` : "" };
}

/**
 * @param {Vertex} vertex
 * @param {boolean} isConflict
 * @param {{left: number, width: number, y: number}} box
 */
function drawBox(vertex, isConflict, { left, width, y }) {
  const { assignment, isLearnt, label } = vertex;
  const { name, level } = boxText(vertex);
  const look = assignment
    ? `${lookOf(assignment)}${isLearnt ? " in-cut" : ""}`
    : isConflict ? "falsum" : "folded";
  return `<g class="vertex ${look}"${assignment ? ` data-literal="${assignment.literal}"` : ""}><title>${escaped(label)}</title>`
    + `<rect x="${left}" y="${y - BOX_HEIGHT / 2}" width="${width}" height="${BOX_HEIGHT}" rx="5"/>`
    + `<text x="${left + width / 2}" y="${y}">${escaped(name)}<tspan>${level}</tspan></text></g>`;
}

/**
 * The picture, and how far across it the cut is, from 0 to 1.
 * @param {Graph} graph
 */
export function drawGraph(graph) {
  const { depths, cut } = layer(graph);
  const rows = bundle(graph);
  /** @param {Vertex} vertex */
  const rowOf = (vertex) => rows.get(vertex) ?? [];
  const columns = seat(depths, rows, graph.vertices[graph.vertices.length - 1]);
  /** @type {string[][]} */
  const [arrows, boxes] = [[], []];
  let [right, cutAt] = [0, 0];
  columns.forEach((column, depth) => {
    const seated = column.filter((one) => !one.isPassing).map(({ vertex }) => rowOf(vertex));
    const texts = seated.flat().map(boxText);
    const width = 10 + LETTER * Math.max(0, ...texts.map(({ name, level }) => name.length + level.length * 0.8));
    const [left, next, middle] = [right - width * Math.max(...seated.map((row) => row.length), 0), right + COLUMN_GAP, right + COLUMN_GAP / 2];
    const isCut = graph.hasCut && depth === cut;
    if (isCut) cutAt = middle;
    for (const { vertex, isPassing, effects, y } of column) {
      if (isPassing) arrows.push(`<path class="arrow" d="M${left} ${y}H${right}"/>`);
      else boxes.push(...rowOf(vertex).map((one, index) => drawBox(one, depth === 0, { left: right - (index + 1) * width, width, y })));
      // An arrow ends at its box, which is narrower than a column that has rows.
      if (!isPassing && vertex.causes.length > 0) arrows.push(`<path class="arrow" d="M${left} ${y}H${right - width}m-4-3 4 3-4 3"/>`);
      for (const effect of effects) {
        arrows.push(`<path class="arrow${isCut ? " severed" : ""}" d="M${right} ${y}C${middle} ${y} ${middle - 4} ${effect.y} ${next - 4} ${effect.y}h4"/>`);
      }
    }
    right = left - COLUMN_GAP;
  });

  const reach = Math.max(...columns.map((column) => -column[0].y)) + BOX_PITCH;
  const [left, top] = [right + COLUMN_GAP - 4, -reach - (graph.hasCut ? HEADROOM / 2 : 0)];
  const [width, height] = [4 - left, reach - top - BOX_HEIGHT / 3];
  const side = `<rect class="past-cut" x="${cutAt}" y="${top}" width="${4 - cutAt}" height="${height}"/>`
    + `<path class="cut" d="M${cutAt} ${top}v${height}"/><text class="cut-name" x="${cutAt + 5}" y="${top + HEADROOM / 2}">cut</text>`;
  const svg = picture("", `${left} ${top} ${width} ${height}`, (graph.hasCut ? side : "") + arrows.join("") + boxes.join(""));
  /** @type {(units: number, em: number) => string} */
  const size = (units, em) => `${(units / 12) * em}em`;
  Object.assign(svg.style, { minWidth: size(width, LEAST_EM), minHeight: size(height, LEAST_EM), maxWidth: size(width, MOST_EM) });
  svg.role = "img";
  svg.ariaLabel = `The conflict follows from ${firstCauses(graph).map(({ label }) => label).join(", ")}`;
  return { svg, focus: (cutAt - left) / width };
}
