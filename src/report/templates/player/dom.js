// Making and updating elements. Text goes in as text, or through `escaped`.

/** @import {Board, Point} from "./recording.js" */
import { CELL } from "./recording.js";

/** How many colours the levels above 0 take in turn. */
const LEVEL_COLOURS = 7;
const VERTEX_RADIUS = 13;
/** The most squares along a side of a board on which each has its number. */
const MOST_NUMBERED = 50;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {string} viewBox
 * @param {string} markup
 */
export function picture(className, viewBox, markup) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  made.setAttribute("class", className);
  made.setAttribute("viewBox", viewBox);
  made.innerHTML = markup;
  return made;
}

/** @param {string} text */
export const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {number} number */
export const grouped = (number) => `${number}`.replace(/\B(?=(\d{3})+$)/g, ",");

/**
 * The class that gives a level its colours.
 * @param {number} level
 */
export const levelClass = (level) => `level-${level && ((level - 1) % LEVEL_COLOURS) + 1}`;

/**
 * Whether the squares are too small to write on. Thousands of numbers would also be slow to draw.
 * @param {Board} board
 */
export const isDense = ({ viewBox }) => Math.max(...viewBox.split(" ").map(Number)) > (MOST_NUMBERED + 2) * CELL;

/**
 * The point at this distance from a vertex, towards the middle of its ring.
 * @param {Point} hub
 * @param {Point} vertex
 * @param {number} distance
 * @returns {Point}
 */
export function inward([hubX, hubY], [x, y], distance) {
  const share = distance / (Math.hypot(hubX - x, hubY - y) || 1);
  return [x + (hubX - x) * share, y + (hubY - y) * share];
}

/**
 * A frame around a square, a row of them, or a vertex.
 * @param {Board} board
 * @param {string} className
 * @param {Point} at
 */
export function outline(board, className, [x, y], cells = 1) {
  const [corner, side] = [CELL / 2 - 1, CELL - 2];
  return `<rect class="${className}" x="${x - corner}" y="${y - corner}" width="${side + (cells - 1) * CELL}" height="${side}" rx="${board.hub ? corner : 3}"/>`;
}

/**
 * A line between two places. On a ring it stops short of the vertices, and leaves their numbers clear.
 * @param {Board} board
 * @param {string} className
 * @param {Point[]} ends
 */
export function segment(board, className, [[x1, y1], [x2, y2]]) {
  const share = board.hub ? VERTEX_RADIUS / Math.hypot(x2 - x1, y2 - y1) : 0;
  const [dx, dy] = [Math.round((x2 - x1) * share), Math.round((y2 - y1) * share)];
  return `<polyline class="${className}" points="${x1 + dx},${y1 + dy} ${x2 - dx},${y2 - dy}"/>`;
}

/**
 * A number on a disc.
 * @param {string} className
 * @param {Point} at
 * @param {number} number
 */
export function disc(className, [x, y], number, radius = VERTEX_RADIUS) {
  const size = radius * Math.min(1.15, 2.7 / `${number}`.length);
  return `<g class="${className}" transform="translate(${x} ${y})"><circle r="${radius}"/><text font-size="${size}">${number}</text></g>`;
}

/**
 * The piece of a search by rows.
 * @param {Board} board
 * @param {string} className
 * @param {Point} at
 */
export const piece = (board, className, at) =>
  `<path class="${className}" transform="translate(${at})" d="${board.piece}"/>`;

/**
 * @param {string} className
 * @param {Point} at
 */
export const cross = (className, [x, y]) => `<path class="${className}" d="M${x - 6} ${y - 6}l12 12m0-12-12 12"/>`;

/**
 * Shows the board, and returns it with a function that draws layers of shapes on it. A search
 * changes the end of a layer, so only the shapes after the first change are made again.
 * @param {Board} board
 */
export function canvas(board) {
  // A ring of vertices lies on paper, so that what is drawn on it keeps its contrast in the dark.
  const [x, y, width, height] = board.viewBox.split(" ");
  const paper = board.hub ? `<rect class="paper" x="${x}" y="${y}" width="${width}" height="${height}" rx="8"/>` : "";
  const svg = picture(board.hub ? "picture ring" : "picture", board.viewBox, `${paper}${board.markup}<g class="drawn"></g>`);
  svg.role = "img";
  svg.ariaLabel = "The board at this step";
  const marks = /** @type {Element} */ (svg.lastElementChild);
  /** @type {string[][]} */
  let drawn = [];

  /** @param {string[][]} layers Each shape is the markup of one element. */
  function paint(layers) {
    layers.forEach((shapes, index) => {
      if (!marks.children[index]) marks.insertAdjacentHTML("beforeend", "<g></g>");
      const [group, before] = [marks.children[index], drawn[index] ?? []];
      let kept = 0;
      while (kept < before.length && before[kept] === shapes[kept]) kept += 1;
      if (kept === 0) group.replaceChildren();
      else for (let count = before.length; count > kept; count -= 1) group.lastElementChild?.remove();
      group.insertAdjacentHTML("beforeend", shapes.slice(kept).join(""));
    });
    drawn = layers;
  }
  return { svg, paint };
}

/**
 * Scrolls `box`, and nothing around it, until `item` is in view.
 * @param {Element} box
 * @param {Element} item
 */
export function reveal(box, item) {
  const [outer, inner] = [box.getBoundingClientRect(), item.getBoundingClientRect()];
  box.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
}
