// A solver's assignments on the puzzle's board, each in the colour of its level.

/** @import {Board, Formula, Point, Square} from "./recording.js" */
/** @import {Assignment} from "./trail.js" */
/** @import {Legend} from "./lane.js" */
/** @import {Light, Stage} from "./solver.js" */
import { canvas, cross, disc, escaped, inward, isDense, levelClass, outline, piece, segment } from "./dom.js";
import { CELL, variableOf } from "./recording.js";
import { lookOf } from "./trail.js";

/** The width of the bar that shows how many of a square's variables are excluded. */
const GAUGE = 32;

/**
 * A level on a disc: filled for a decision, and hollow for what is forced.
 * @param {Point} at
 * @param {Assignment} assignment
 */
const levelBadge = (at, assignment) => disc(`badge ${lookOf(assignment)}`, at, assignment.level, 6);

/**
 * Where a place has its level: in a square's corner, or inside the ring, as a name stands outside.
 * @param {Board} board
 * @param {Point} at
 * @returns {Point}
 */
const corner = ({ hub }, [x, y]) => (hub ? inward(hub, [x, y], CELL / 2 + 2) : [x + 14, y - 14]);

/**
 * Shows the direction of a move, past its middle.
 * @param {string} className
 * @param {Point[]} ends
 */
function arrowhead(className, [[x1, y1], [x2, y2]]) {
  const degrees = Math.round((Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI);
  return `<path class="${className}" transform="translate(${(x1 + x2) / 2} ${(y1 + y2) / 2}) rotate(${degrees})" d="m9-4 5 4-5 4"/>`;
}

/**
 * Where a pencil mark stands, and its size.
 * @param {Board} board
 * @param {Square} square
 * @param {number} slot
 */
function pencilSpot(board, { at: [x, y], count }, slot) {
  const across = Math.ceil(Math.sqrt(count));
  const pitch = (board.hub ? 22 : 34) / across;
  const [column, row] = [(slot % across) - (across - 1) / 2, Math.floor(slot / across) - (Math.ceil(count / across) - 1) / 2];
  return { x: x + column * pitch, y: y + row * pitch, size: Math.min(11, pitch * 0.85) };
}

/**
 * What is left of a square's variables: pencil marks, struck out when excluded, or else a bar.
 * @param {Board} board
 * @param {Square} square
 * @param {{slot?: number, level: number}[]} excluded
 * @param {number[]} values The slots that are true.
 */
function drawCandidates(board, square, excluded, values) {
  if (square.glyphs) {
    const marks = square.glyphs.map((glyph, slot) => {
      const level = excluded.find((other) => other.slot === slot)?.level;
      // What the puzzle itself rules out is no part of the search.
      if (level === 0) return "";
      const { x, y, size } = pencilSpot(board, square, slot);
      const text = `<text x="${x}" y="${y}" font-size="${size}">${escaped(glyph)}</text>`;
      if (level === undefined) return values.includes(slot) ? `<g class="value">${text}</g>` : text;
      return `<g class="struck ${levelClass(level)}">${text}<path d="M${x - size / 2} ${y + size / 2}l${size} ${-size}"/></g>`;
    });
    return `<g class="pencil">${marks.join("")}</g>`;
  }
  if (excluded.length === 0) return "<g/>";
  const [left, top, unit] = [square.at[0] - GAUGE / 2, square.at[1] + CELL / 2 - 8, GAUGE / square.count];
  // The trail is in the order of the levels, so each bar lies on the longer one of the next level.
  const bars = excluded.flatMap(({ level }, index) =>
    excluded[index + 1]?.level === level ? [] : [`<rect class="${levelClass(level)}" x="${left}" y="${top}" width="${(index + 1) * unit}" height="5"/>`]);
  return `<g class="gauge"><rect class="track" x="${left}" y="${top}" width="${GAUGE}" height="5"/>${bars.reverse().join("")}</g>`;
}

/**
 * The slots of the true variables on each shared square.
 * @param {Formula} formula
 * @param {Assignment[]} trail
 */
function valuesOfSquares(formula, trail) {
  /** @type {Map<string, number[]>} */
  const values = new Map();
  for (const { literal } of trail) {
    const { at = [], slot } = variableOf(formula, literal);
    if (literal > 0 && slot !== undefined) values.set(`${at[0]}`, [...(values.get(`${at[0]}`) ?? []), slot]);
  }
  return values;
}

/**
 * The lines between the steps of a tour that are both known.
 * @param {Board} board
 * @param {Map<number, Point>} steps
 * @param {boolean} isSolved
 */
const drawSteps = (board, steps, isSolved) =>
  [...steps].flatMap(([number, at]) => {
    const next = steps.get(number + 1) ?? (isSolved && board.closed ? steps.get(1) : undefined);
    return next && `${next}` !== `${at}` ? [segment(board, "path", [at, next])] : [];
  });

/**
 * @param {Board} board
 * @param {Formula} formula
 * @param {Assignment[]} trail
 * @param {Map<string, number[]>} values
 * @param {boolean} isSolved A solution is shown without what it excludes.
 */
function drawTrail(board, formula, trail, values, isSolved) {
  /** @type {string[][]} */
  const [tints, lines, chosen, badges] = [[], [], [], []];
  /** @type {Map<string, {slot?: number, level: number}[]>} */
  const excluded = new Map(formula.squares.map(({ at }) => [`${at}`, []]));
  /** @type {Map<number, Point>} */
  const steps = new Map();
  const isNumbered = !isDense(board);
  const crowded = new Set(formula.squares.filter(({ at, glyphs }) => glyphs && (values.get(`${at}`)?.length ?? 0) > 1).map(({ at }) => `${at}`));

  for (const assignment of trail) {
    const { literal, level } = assignment;
    const { kind, at = [], number = 0, slot } = variableOf(formula, literal);
    if (at.length === 0 || (isSolved && literal < 0)) continue;
    const isDecision = assignment.clause === undefined;
    const look = lookOf(assignment);
    if (kind === "move") {
      const className = `${literal > 0 ? "move" : "no-move"} ${look}`;
      const middle = /** @type {Point} */ ([0, 1].map((axis) => (at[0][axis] + at[at.length - 1][axis]) / 2));
      if (at.length === 2 && literal > 0) chosen.push(segment(board, className, at), arrowhead(`move ${levelClass(level)}`, at));
      else if (at.length === 2) lines.push(segment(board, className, at));
      else if (literal > 0) tints.push(outline(board, `tint tour-end ${look}`, at[0]));
      if (isDecision) badges.push(levelBadge(at.length === 2 ? middle : corner(board, middle), assignment));
    } else if (literal > 0) {
      if (level > 0) tints.push(...at.map((square) => outline(board, `tint ${look}`, square)));
      if (level > 0) badges.push(levelBadge(corner(board, at[0]), assignment));
      // Two values on one square are a conflict to come, and both stay legible as pencil marks.
      if (crowded.has(`${at[0]}`)) continue;
      if (kind === "piece") chosen.push(piece(board, "queen", at[0]));
      if (kind === "option") chosen.push(`<g class="chosen">${board.shapes[number]}</g>`);
      if (kind === "step") chosen.push(board.hub ? disc("visit", inward(board.hub, at[0], CELL - 3), number, 9) : disc("visit", at[0], number));
      if (kind === "step") steps.set(number, at[0]);
      for (const square of at) excluded.delete(`${square}`);
    } else if (at.length === 1 && slot === undefined) {
      const [x, y] = at[0];
      const writing = isNumbered ? `${cross("", at[0])}<text x="${x + 13}" y="${y - 12}">${level}</text>` : "";
      tints.push(`<g class="excluded ${look}">${outline(board, `tint ${look}`, at[0])}${writing}</g>`);
      if (isDecision) badges.push(levelBadge(corner(board, at[0]), assignment));
    } else {
      for (const square of at) excluded.get(`${square}`)?.push({ slot, level });
      if (isDecision) badges.push(levelBadge(corner(board, at[0]), assignment));
    }
  }
  const candidates = isSolved ? [] : formula.squares.map((square) => {
    const gone = excluded.get(`${square.at}`);
    return gone ? drawCandidates(board, square, gone, values.get(`${square.at}`) ?? []) : "<g/>";
  });
  return [tints, candidates, lines, drawSteps(board, steps, isSolved), chosen, badges];
}

/**
 * @param {Board} board
 * @param {Formula} formula
 * @param {Map<string, Square>} squares Those that show their pencil marks.
 * @param {Light} light
 */
function drawLight(board, formula, squares, { literals, subject, tone }) {
  /** @type {Set<string>} */
  const shapes = new Set();
  for (const literal of literals) {
    const { kind, at = [], slot } = variableOf(formula, literal);
    const className = `lit ${tone}${literal === subject ? " subject" : ""}`;
    const square = squares.get(`${at[0]}`);
    if (square?.glyphs && slot !== undefined) {
      const { x, y, size } = pencilSpot(board, square, slot);
      shapes.add(`<circle class="${className} spot" cx="${x}" cy="${y}" r="${size * 0.65}"/>`);
    } else if (kind === "move" && at.length === 2) {
      shapes.add(segment(board, className, at));
    }
    for (const point of at) shapes.add(outline(board, className, point));
  }
  return [...shapes];
}

/**
 * @param {Board} board
 * @param {Formula} formula
 * @returns {Legend}
 */
function boardLegend(board, formula) {
  const plain = { ...board, hub: undefined };
  const hasMoves = Object.values(formula.variables).some(({ kind }) => kind === "move");
  const [square] = formula.squares;
  const struck = `<g class="pencil"><g class="struck level-1"><text font-size="28">5</text><path d="M-13 13l26-26" stroke-width="3"/></g></g>`;
  const bar = `<g class="gauge"><rect class="track" x="-17" y="-5" width="34" height="10"/><rect class="level-1" x="-17" y="-5" width="20" height="10"/></g>`;
  /** @type {Legend[number]} */
  let exclusion = [`<g class="excluded level-1" transform="scale(1.6)">${cross("", [0, 0])}</g>`, "excluded"];
  if (square) exclusion = square.glyphs ? [struck, "excluded"] : [bar, "share excluded"];
  /** @type {(className: string) => string} */
  const line = (className) => `<polyline class="${className} level-1" points="-7,7 7,-7" transform="scale(2)"/>`;
  return [
    [disc("badge decided level-1", [0, 0], 1, 16), "decided at level 1"],
    [hasMoves ? line("move") : disc("badge forced level-1", [0, 0], 1, 16), "forced"],
    hasMoves ? [line("no-move"), "excluded"] : exclusion,
    [outline(plain, "lit propagate", [0, 0]), "the clause at work"],
  ];
}

/**
 * @param {Board} board
 * @param {Formula} formula
 * @returns {Stage}
 */
export function boardStage(board, formula) {
  const { svg, paint } = canvas(board);
  /** @type {Map<string, Square>} */
  let squares = new Map();
  /** @type {string[][]} */
  let layers = [];
  return {
    root: svg,
    legend: boardLegend(board, formula),
    assign(trail, isSolved) {
      const values = valuesOfSquares(formula, trail);
      squares = new Map(formula.squares.flatMap((square) => (values.get(`${square.at}`)?.length === 1 ? [] : [[`${square.at}`, square]])));
      layers = drawTrail(board, formula, trail, values, isSolved);
    },
    light: (light) => paint([...layers, drawLight(board, formula, squares, light)]),
  };
}
