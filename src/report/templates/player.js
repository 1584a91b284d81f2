// Plays a recorded search. The board at a step is found by replaying the frames up to it,
// so stepping back, jumping and playing are all the same operation.

/** @typedef {[number, number]} Point */
/** @typedef {"place" | "reject" | "dead-end" | "back"} Action */
/**
 * @typedef {object} Frame
 * @property {Action} action
 * @property {string} text
 * @property {Point} at It may be missing in a search over options.
 * @property {number} [option] The option that is tried or taken back.
 * @property {Point} [by] The attacking queen.
 * @property {[Point, number][]} [next] The moves from here, with their onward moves.
 * @property {number} [label] The number of a graph's vertex.
 */
/** @typedef {{style: "rows" | "path" | "options", columns: number, solved: boolean, closed: boolean, frames: Frame[], ending: string}} Film */
/** @typedef {{frame: Frame, tried: Point[]}} Level A queen or a move, and what failed after it. */

const CELL = 40;
const LOG_LINES = 24;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
/** @type {Film} */
const film = JSON.parse(byId("film").textContent ?? "");
const last = film.frames.length;

let step = 0;
let timer = 0;
const isSolved = () => film.solved && step === last;

/** The stack, the squares given up on, and the number of steps of each kind, at the current step. */
function replay() {
  /** @type {Level[]} */
  const levels = [];
  /** @type {Point[]} */
  const triedFirst = [];
  const counts = { place: 0, reject: 0, "dead-end": 0, back: 0 };
  for (const frame of film.frames.slice(0, step)) {
    counts[frame.action] += 1;
    if (frame.action === "place") levels.push({ frame, tried: [] });
    if (frame.action === "back") levels.pop();
    if (frame.action === "back" || frame.action === "reject") {
      (levels.at(-1)?.tried ?? triedFirst).push(frame.at);
    }
  }
  return { levels, tried: [...triedFirst, ...levels.flatMap((level) => level.tried)], counts };
}

/**
 * @param {string} name
 * @param {Point} at
 */
const outline = (name, [x, y], cells = 1) =>
  `<rect class="${name}" x="${x - CELL / 2 + 1}" y="${y - CELL / 2 + 1}" width="${cells * CELL - 2}" height="${CELL - 2}" rx="3"/>`;

/**
 * @param {string} name
 * @param {Point} at
 * @param {number} number
 */
const disc = (name, [x, y], number) =>
  `<g class="${name}" transform="translate(${x} ${y})"><circle r="13"/><text y="4.5" font-size="${Math.min(13, 36 / `${number}`.length)}">${number}</text></g>`;

/**
 * @param {Level[]} levels
 * @param {Point[]} tried
 * @param {Frame | undefined} now
 */
function drawQueens(levels, tried, now) {
  return [
    now ? outline(`now ${now.action}`, now.at, now.action === "dead-end" ? film.columns : 1) : "",
    now?.by ? `<polyline class="attack" points="${now.by} ${now.at}"/>` : "",
    ...tried.map(([x, y]) => `<path class="tried" d="M${x - 6} ${y - 6}l12 12m0-12-12 12"/>`),
    ...levels.map(({ frame: { at } }) => {
      const role = `${at}` === `${now?.by}` ? "queen attacker" : "queen";
      return `<use class="${role}" href="#queen" x="${at[0]}" y="${at[1]}"/>`;
    }),
  ];
}

/**
 * @param {Level[]} levels
 * @param {Frame | undefined} now
 */
function drawTour(levels, now) {
  const points = levels.map((level) => level.frame.at);
  if (film.closed && isSolved()) points.push(points[0]);
  const head = levels.at(-1);
  const untried = head?.frame.next?.slice(head.tried.length) ?? [];
  return [
    now ? outline(`now ${now.action}`, now.at) : "",
    `<polyline class="path" points="${points.join(" ")}"/>`,
    ...untried.map(([at]) => `<polyline class="option" points="${head?.frame.at} ${at}"/>`),
    ...levels.map(({ frame }, i) =>
      disc(i === levels.length - 1 ? "visit head" : "visit", frame.at, frame.label ?? i + 1)),
    ...untried.map(([at, moves], i) => disc(i === 0 ? "choice first" : "choice", at, moves)),
  ];
}

/**
 * @param {Level[]} levels
 * @param {Frame | undefined} now
 */
function drawOptions(levels, now) {
  return [
    ...levels.map(({ frame }) => `<use href="#option-${frame.option}"/>`),
    now?.action === "back" ? `<use class="lifted" href="#option-${now.option}"/>` : "",
    now?.at && !isSolved() ? outline(`now ${now.action}`, now.at) : "",
  ];
}

/** @param {number} wanted */
function show(wanted) {
  step = Math.max(0, Math.min(last, Math.trunc(wanted) || 0));
  const { levels, tried, counts } = replay();
  const now = step > 0 ? film.frames[step - 1] : undefined;
  // Only numbers and fixed class names go into this markup; all text is set as text.
  const painters = {
    rows: () => drawQueens(levels, isSolved() ? [] : tried, now),
    path: () => drawTour(levels, now),
    options: () => drawOptions(levels, now),
  };
  byId("pieces").innerHTML = painters[film.style]().join("");

  const caption = byId("caption");
  caption.textContent = [now?.text ?? "the empty board", ...(step === last ? [film.ending] : [])].join("\n");
  caption.className = now?.action ?? "";
  slider.value = `${step}`;
  byId("position").textContent = `Step ${step.toLocaleString("en")} of ${last.toLocaleString("en")}`;
  for (const [action, count] of Object.entries(counts)) {
    byId(`count-${action}`).textContent = count.toLocaleString("en");
  }
  const before = film.frames.slice(Math.max(0, step - 1 - LOG_LINES), Math.max(0, step - 1));
  byId("log").replaceChildren(...before.reverse().map((frame, i) =>
    Object.assign(document.createElement("li"), { textContent: frame.text, value: step - 1 - i })));
}

function pause() {
  clearInterval(timer);
  timer = 0;
  byId("play").textContent = "Play";
  byId("caption").ariaLive = "polite";
}

function play() {
  pause();
  if (step === last) show(0);
  const rate = Number(speed.value);
  const stride = Math.ceil(rate / 50);
  timer = setInterval(() => {
    show(step + stride);
    if (step === last) pause();
  }, (1000 * stride) / rate);
  byId("play").textContent = "Pause";
  byId("caption").ariaLive = "off";
}

/** @param {number} wanted */
function jump(wanted) {
  pause();
  show(wanted);
}

/** @type {Record<string, () => void>} What each button does. */
const commands = {
  first: () => jump(0),
  back: () => jump(step - 1),
  play: () => (timer ? pause() : play()),
  forward: () => jump(step + 1),
  last: () => jump(last),
};
/** @type {Record<string, string>} */
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "forward", End: "last" };

for (const [id, command] of Object.entries(commands)) byId(id).addEventListener("click", command);
slider.addEventListener("input", () => jump(slider.valueAsNumber));
speed.addEventListener("change", () => timer && play());
document.addEventListener("keydown", (event) => {
  const command = commands[keys[event.key]];
  // The list of speeds keeps its own keys, and Space presses the button that has the focus.
  const isTaken = event.target === speed || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (!command || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  command();
});
// A link that ends in #57 opens at step 57.
const followLink = () => jump(Number(location.hash.slice(1)));
window.addEventListener("hashchange", followLink);
followLink();
