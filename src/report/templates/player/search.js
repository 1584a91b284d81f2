// Shows a backtracking search: `place` pushes a level on a stack, and `back` pops one.

/** @import {Board, Film, Frame, Point} from "./recording.js" */
/** @import {Legend, View} from "./lane.js" */
import { canvas, cross, disc, element, grouped, inward, isDense, outline, piece, segment } from "./dom.js";
import { list, pane } from "./list.js";
import { frameAt } from "./recording.js";

/** @typedef {{frame: Frame, at: Point, tried: Point[]}} Level A queen, option or move, and what failed after it. */

const LOG_LINES = 30;
/** How far the count of onward moves stands from its vertex. */
const BADGE_OFFSET = 27;

/**
 * The stack, the squares given up on, the dead ends, and the number of steps of each kind.
 * @param {Film} film
 * @param {number} step
 */
function replaySearch(film, step) {
  /** @type {Level[]} */
  const levels = [];
  /** @type {Point[]} */
  const triedFirst = [];
  /** @type {Map<Frame, number>} */
  const deadEnds = new Map();
  /** @type {Record<string, number>} */
  const counts = { place: 0, reject: 0, "dead-end": 0, back: 0 };
  for (let index = 0; index < step; index += 1) {
    const frame = film.frames[film.steps[index]];
    const { action, at = [0, 0] } = frame;
    counts[action] += 1;
    if (action === "place") levels.push({ frame, at, tried: [] });
    if (action === "back") levels.pop();
    if (action === "back" || action === "reject") (levels.at(-1)?.tried ?? triedFirst).push(at);
    if (action === "dead-end") deadEnds.set(frame, (deadEnds.get(frame) ?? 0) + 1);
  }
  return { levels, tried: [...triedFirst, ...levels.flatMap((level) => level.tried)], deadEnds, counts };
}

/**
 * @param {Board} board
 * @param {Level[]} levels
 * @param {Point[]} tried
 * @param {Frame | undefined} now
 */
const drawRows = (board, levels, tried, now) => [
  tried.map((at) => cross("tried", at)),
  now?.by ? [`<polyline class="attack" points="${now.by} ${now.at}"/>`] : [],
  levels.map(({ at }) => piece(board, `${at}` === `${now?.by}` ? "queen attacker" : "queen", at)),
];

/**
 * A move that is still to try. On a graph, its count stands inside the ring, clear of the vertex.
 * @param {Board} board
 * @param {[Point, number]} move
 * @param {number} rank
 */
function drawChoice({ hub }, [[x, y], onward], rank) {
  const className = rank === 0 ? "choice first" : "choice";
  if (!hub) return [disc(className, [x, y], onward)];
  const badge = disc(className, inward(hub, [x, y], BADGE_OFFSET), onward, 9);
  return [`<circle class="halo" cx="${x}" cy="${y}" r="15"/>`, badge];
}

/**
 * @param {Board} board
 * @param {Level[]} levels
 * @param {boolean} isSolved
 */
function drawPath(board, levels, isSolved) {
  const points = levels.map((level) => level.at);
  if (board.closed && isSolved) points.push(points[0]);
  const head = levels.at(-1);
  const untried = head?.frame.next?.slice(head.tried.length) ?? [];
  /** @param {Level} level */
  const role = (level) => (level === levels[0] ? " origin" : level === head ? " head" : "");
  const isNumbered = !isDense(board);
  return [
    [`<polyline class="path${isNumbered ? "" : " bold"}" points="${points.join(" ")}"/>`, ...untried.map(([at]) => segment(board, "option", [points[levels.length - 1], at]))],
    levels.flatMap((level, index) => (isNumbered || role(level) ? [disc(`visit${role(level)}`, level.at, level.frame.label ?? index + 1)] : [])),
    untried.flatMap((move, rank) => drawChoice(board, move, rank)),
  ];
}

/**
 * @param {Board} board
 * @param {Level[]} levels
 * @param {Frame | undefined} now
 */
function drawOptions(board, levels, now) {
  /** @type {(className: string, frame: Frame) => string} */
  const shape = (className, { option }) => `<g class="${className}">${option === undefined ? "" : board.shapes[option]}</g>`;
  return [levels.map(({ frame }) => shape("chosen", frame)), now?.action === "back" ? [shape("ghost", now)] : []];
}

/**
 * @param {Board} board
 * @returns {Legend}
 */
function searchLegend(board) {
  const square = { ...board, hub: undefined };
  if (board.style === "rows") {
    return [[cross("tried", [0, 0]), "tried"], [piece(board, "queen attacker", [0, 0]), "attacks the square"]];
  }
  if (board.style === "options") {
    return [[outline(square, "now place", [0, 0]), "the item at hand"], [outline(square, "now dead-end", [0, 0]), "no option left"]];
  }
  return [
    [disc("visit origin", [0, 0], 1, 17), "start"],
    [disc("visit", [0, 0], 2, 17), "visited"],
    [disc("choice first", [0, 0], 3, 17), "next, with 3 onward moves"],
    [disc("choice", [0, 0], 4, 17), "to try later"],
  ];
}

/**
 * @param {Film} film
 * @returns {View}
 */
export function searchView(film) {
  const { board, engine } = film;
  const { svg, paint } = canvas(board);
  /** @type {string[][]} */
  let layers = [];
  /** @type {(className: string, frame: Frame | undefined) => string[]} */
  const framed = (className, frame) =>
    frame?.at ? [outline(board, className, frame.at, frame.action === "dead-end" ? board.columns : 1)] : [];

  const log = element("ol", "log");
  const deadEnds = list(
    { className: "failures", engine, title: "Dead ends", empty: "None yet." },
    (/** @type {Frame | undefined} */ frame) => paint([...layers, framed("lit pointed", frame)]),
  );

  /** @type {View["show"]} */
  function show(step, isSolved) {
    const state = replaySearch(film, step);
    const now = frameAt(film, step);
    const cursor = isSolved ? [] : framed(`now ${now?.action}`, now);
    if (board.style === "rows") layers = [cursor, ...drawRows(board, state.levels, isSolved ? [] : state.tried, now)];
    else if (board.style === "path") layers = [cursor, ...drawPath(board, state.levels, isSolved)];
    else layers = [...drawOptions(board, state.levels, now), cursor];
    paint([...layers, []]);

    const failures = [...state.deadEnds];
    deadEnds.fill(
      failures.map(([frame, times]) => ({ badge: `${grouped(times)}×`, text: frame.text.replace(/^dead end:? /, ""), target: frame })),
      failures.findIndex(([frame]) => frame === now),
    );
    const earlier = Array.from({ length: Math.max(0, Math.min(LOG_LINES, step - 1)) }, (_, back) => step - 1 - back);
    log.replaceChildren(...earlier.map((number) => element("li", "", element("b", "", grouped(number)), frameAt(film, number)?.text ?? "")));

    /** @type {[string, number][]} */
    const rejected = board.style === "rows" ? [["rejected", state.counts.reject]] : [];
    return [
      [board.style === "path" ? "moves" : "placed", state.counts.place],
      ...rejected,
      ["dead ends", state.counts["dead-end"]],
      ["steps back", state.counts.back],
    ];
  }

  const detail = pane("detail", engine, "Earlier steps", log).root;
  return { stage: svg, legend: searchLegend(board), detail, lists: [deadEnds.root], show };
}
