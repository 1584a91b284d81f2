// The buttons, the slider and the keys, and the clock that plays the steps.

/** @import {Film, Frame} from "./recording.js" */
import { element, grouped, picture } from "./dom.js";
import { frameAt } from "./recording.js";

/** Steps a second. */
const SPEEDS = [1, 2, 4, 10, 20, 100, 1000];
const ICONS = {
  first: "M2 2h2v12H2zM14 2v12L5 8z",
  last: "M12 2h2v12h-2zM2 2v12l9-6z",
  earlier: "M10.5 2 12 3.5 7.5 8l4.5 4.5-1.5 1.5-6-6z",
  later: "M5.5 2 4 3.5 8.5 8 4 12.5 5.5 14l6-6z",
  slower: "M3 7h10v2H3z",
  faster: "M3 7h4V3h2v4h4v2H9v4H7V9H3z",
};
/** @type {Record<string, string>} The command of each key. A capital stands for Shift. */
const KEYS = {
  Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "forward", End: "last",
  c: "next-conflict", C: "previous-conflict", d: "next-decision", D: "previous-decision",
  "-": "slower", "+": "faster", "=": "faster",
};

/** @param {Frame} frame */
const isConflict = ({ action }) => action === "conflict" || action === "dead-end";
/** @param {Frame} frame */
const isDecision = ({ action, forced }) => action === "decide" || (action === "place" && !forced);

/**
 * @param {Film[]} films
 * @param {(step: number, isPlaying: boolean) => void} draw
 */
export function controls(films, draw) {
  const last = Math.max(...films.map((film) => film.steps.length));
  let [step, speed, request] = [0, SPEEDS.indexOf(4), 0];

  /**
   * The steps at which either search does such a thing.
   * @param {(frame: Frame) => boolean} isWanted
   */
  const stepsWith = (isWanted) =>
    Array.from({ length: last }, (_, index) => index + 1).filter((number) =>
      films.map((film) => frameAt(film, number)).some((frame) => frame && isWanted(frame)));
  const [conflicts, decisions] = [stepsWith(isConflict), stepsWith(isDecision)];

  /** @type {Record<string, () => number | undefined>} Where each jump would land. */
  const jumps = {
    first: () => 0,
    back: () => Math.max(0, step - 1),
    forward: () => Math.min(last, step + 1),
    last: () => last,
    "previous-conflict": () => conflicts.findLast((other) => other < step),
    "next-conflict": () => conflicts.find((other) => other > step),
    "previous-decision": () => decisions.findLast((other) => other < step),
    "next-decision": () => decisions.find((other) => other > step),
  };

  /** @type {Record<string, HTMLButtonElement>} */
  const buttons = {};
  /** @type {(command: string, title: string, text: string, icon?: keyof ICONS) => HTMLButtonElement} */
  function button(command, title, text, icon) {
    const shape = icon ? picture("", "0 0 16 16", `<path d="${ICONS[icon]}"/>`) : "";
    const made = Object.assign(element("button", text ? "" : "icon", text, shape), { type: "button", name: command, title });
    if (!text) made.ariaLabel = title;
    made.addEventListener("click", () => run(command));
    return (buttons[command] = made);
  }
  /** @type {(name: string, noun: string, key: string) => HTMLElement} */
  const seeker = (name, noun, key) => element("div", "group",
    button(`previous-${name}`, `Previous ${noun.toLowerCase()} (Shift+${key})`, "", "earlier"),
    button(`next-${name}`, `Next ${noun.toLowerCase()} (${key})`, noun, "later"));

  const slider = Object.assign(element("input", ""), { type: "range", min: "0", max: `${last}`, ariaLabel: "Step" });
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  const [position, rate] = [element("span", "position"), element("span", "rate")];
  const [decision, conflict] = films.some((film) => film.formula) ? ["Decision", "Conflict"] : ["Choice", "Dead end"];
  const keys = [["← →", "step"], ["Space", "play"], ["D", decision], ["C", conflict]];
  const hints = element("p", "hints", ...keys.map(([key, meaning]) => element("span", "", element("kbd", "", key), ` ${meaning.toLowerCase()}`)));
  const root = element("div", "controls",
    element("div", "transport",
      button("first", "First step (Home)", "", "first"),
      button("back", "Step back (←)", "Back"),
      button("play", "Play or pause (Space)", "Play"),
      button("forward", "Step forward (→)", "Next"),
      button("last", "Last step (End)", "", "last")),
    element("div", "seekers",
      seeker("decision", decision, "D"),
      seeker("conflict", conflict, "C")),
    element("div", "timeline", slider, position),
    element("div", "group speed", button("slower", "Slower (−)", "", "slower"), rate, button("faster", "Faster (+)", "", "faster")));

  function refresh() {
    slider.value = `${step}`;
    position.textContent = `Step ${grouped(step)} of ${grouped(last)}`;
    position.style.minWidth = `${8 + 2 * grouped(last).length}ch`;
    rate.textContent = `${grouped(SPEEDS[speed])}/s`;
    buttons.play.textContent = request ? "Pause" : "Play";
    for (const [command, target] of Object.entries(jumps)) buttons[command].ariaDisabled = `${(target() ?? step) === step}`;
    buttons.slower.ariaDisabled = `${speed === 0}`;
    buttons.faster.ariaDisabled = `${speed === SPEEDS.length - 1}`;
    draw(step, request !== 0);
  }

  function pause() {
    cancelAnimationFrame(request);
    request = 0;
  }

  /** @param {number} wanted */
  function jump(wanted) {
    pause();
    step = Math.max(0, Math.min(last, Math.trunc(wanted) || 0));
    refresh();
  }

  /** Goes by the clock, so that a board that is slow to draw skips steps and keeps its speed. */
  function play() {
    if (step === last) step = 0;
    let [before, owed] = [performance.now(), 0];
    function tick() {
      const now = performance.now();
      // A tab that was hidden goes on from where it was.
      owed += Math.min(1, (now - before) / 1000) * SPEEDS[speed];
      before = now;
      const stride = Math.floor(owed);
      owed -= stride;
      step = Math.min(last, step + stride);
      request = step < last ? requestAnimationFrame(tick) : 0;
      if (stride > 0 || !request) refresh();
    }
    request = requestAnimationFrame(tick);
  }

  /** @param {string} command */
  function run(command) {
    if (command in jumps) return jump(jumps[command]() ?? step);
    if (command === "play") (request ? pause : play)();
    if (command === "slower") speed = Math.max(0, speed - 1);
    if (command === "faster") speed = Math.min(SPEEDS.length - 1, speed + 1);
    refresh();
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
    const command = KEYS[event.key.length === 1 ? letter : event.key];
    // Space presses a button that was reached with the Tab key.
    const isTaken = event.key === " " && event.target instanceof HTMLButtonElement;
    if (!command || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    run(command);
  }
  return { root, hints, jump, pause, press };
}
