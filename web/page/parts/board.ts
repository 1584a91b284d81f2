// The board: one drawing of the puzzle, the squares that are lit on it, and a cursor for mouse, finger and keys.

import type { Board, Point, Spot } from "../lab/protocol.js";
import { element, find, note, picture, sentence } from "./dom.js";

const CELL = 40;
const ARROWS: Record<string, Point | undefined> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** What a panel does with the squares. */
export interface Use {
  hint: string;
  /** Squares beside the board's own. */
  spots?: Spot[];
  point?: (spot: Spot) => void;
  press?: (spot: Spot) => void;
  /** Whether it has taken the key. */
  type?: (spot: Spot, key: string) => boolean;
}

const [root, hint] = [find("#board", HTMLElement), find("#hint", HTMLElement)];
const svg = picture("picture", "0 0 1 1", `<g></g><g class="marks"></g><g class="marks"></g>`);
const [drawing, lights, cursorMark] = svg.children;
const spoken = Object.assign(element("span", "spoken"), { ariaLive: "polite" });
let board: Board | undefined;
let use: Use = { hint: "" };
let cursor: Spot | undefined;

const spots = () => (board?.spots.length ? board.spots : (use.spots ?? []));
const isLive = () => Boolean(use.point ?? use.press) && spots().length > 0;
const frame = (className: string, [x, y]: Point) => `<rect class="${className}" x="${x - 18.5}" y="${y - 18.5}" width="37" height="37" rx="5"/>`;

/** Shows a new puzzle, or why it has no picture. */
export function setBoard(next: Board | string) {
  const before = board?.viewBox;
  board = typeof next === "string" ? undefined : next;
  if (board?.viewBox !== before) moveCursor(undefined);
  if (typeof next === "string") return root.replaceChildren(note(sentence(next)));
  svg.setAttribute("viewBox", next.viewBox);
  if (!svg.isConnected) root.replaceChildren(svg, spoken);
  draw();
}

/** Fades the board while the form holds no valid puzzle. */
export const setStale = (isStale: boolean) => root.classList.toggle("stale", isStale);

export function setUse(next: Use) {
  use = next;
  hint.textContent = spots().length > 0 ? next.hint : "";
  root.classList.toggle("live", isLive());
  svg.tabIndex = isLive() ? 0 : -1;
  svg.role = isLive() ? "application" : "img";
  svg.ariaLabel = isLive() ? "The board. The arrow keys move over its squares, and Enter presses one." : "The board";
  if (!isLive()) moveCursor(undefined);
}

/** Shows one of the library's drawings, or else the unsolved puzzle. */
export function draw(markup?: string | null) {
  drawing.innerHTML = markup ?? board?.markup ?? "";
  light("related", []);
}

export function light(className: "fault" | "related", points: Point[]) {
  lights.innerHTML = [...new Set(points.map((point) => frame(className, point)))].join("");
}

/** Lights the squares that a message names. A bare number could be anything, and lights nothing. */
export function lightNamed(message: string) {
  const words = new Set(message.match(/[\p{L}\p{N}_]+/gu));
  light("fault", spots().filter(([name]) => words.has(name) && /\p{L}/u.test(name)).map(([, at]) => at));
}

function moveCursor(spot: Spot | undefined) {
  if (`${spot?.[1].join()}` === `${cursor?.[1].join()}`) return;
  cursor = spot;
  cursorMark.innerHTML = spot ? frame("cursor", spot[1]) : "";
  if (spot) use.point?.(spot);
}

/** The spot with the least cost, given its offset from `origin`. One whose cost is infinite does not count. */
function nearest([x, y]: Point, cost: (right: number, down: number) => number) {
  let [best, least]: [Spot | undefined, number] = [undefined, Infinity];
  for (const spot of spots()) {
    const own = cost(spot[1][0] - x, spot[1][1] - y);
    if (own < least) [best, least] = [spot, own];
  }
  return best;
}

function spotUnder({ clientX, clientY }: MouseEvent) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  return isLive() ? nearest([x, y], (right, down) => (Math.max(Math.abs(right), Math.abs(down)) <= CELL / 2 ? Math.hypot(right, down) : Infinity)) : undefined;
}

svg.onpointermove = (event) => moveCursor(spotUnder(event) ?? cursor);
svg.onpointerleave = () => !use.point && document.activeElement !== svg && moveCursor(undefined);
svg.addEventListener("blur", () => !use.point && moveCursor(undefined));
svg.addEventListener("focus", () => isLive() && svg.matches(":focus-visible") && moveCursor(cursor ?? spots()[0]));

svg.onclick = (event) => {
  const spot = spotUnder(event);
  moveCursor(spot ?? cursor);
  if (spot) use.press?.(spot);
};

svg.onkeydown = (event) => {
  if (!isLive() || event.ctrlKey || event.metaKey || event.altKey) return;
  const [here, way] = [cursor ?? spots()[0], ARROWS[event.key]];
  if (way) {
    // A step aside costs more than a step ahead, so the cursor keeps its row or column where it can.
    const cost = (right: number, down: number) => {
      const ahead = right * way[0] + down * way[1];
      return ahead > 0 ? ahead + 3 * Math.abs(right * way[1] - down * way[0]) : Infinity;
    };
    moveCursor(nearest(here[1], cost) ?? here);
    spoken.textContent = cursor?.[0] ?? "";
  } else if (event.key === "Enter" || event.key === " ") {
    use.press?.(here);
  } else if (!use.type?.(here, event.key)) {
    return;
  }
  event.preventDefault();
};
