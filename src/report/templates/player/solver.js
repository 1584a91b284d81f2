// Shows a SAT solver: its trail, the clause at work, its last conflict and what it has learnt.

/** @import {Film, Formula} from "./recording.js" */
/** @import {Assignment, Tallied} from "./trail.js" */
/** @import {Legend, View} from "./lane.js" */
/** @import {Row} from "./list.js" */
import { boardStage } from "./board.js";
import { clauseChips, clauseStage, clauseText } from "./clauses.js";
import { drawGraph } from "./diagram.js";
import { element, grouped, levelClass } from "./dom.js";
import { implicationGraph } from "./implication.js";
import { list, pane, watchPointing } from "./list.js";
import { clauseOf, frameAt, labelOf, variableOf } from "./recording.js";
import { byLiteral, replaySolver } from "./trail.js";

/**
 * @typedef {object} Light Literals to light up.
 * @property {number[]} literals
 * @property {string} tone The step's action, or `pointed`.
 * @property {number} [subject] The literal that the step sets.
 * @property {number} [clause] The clause that they are.
 */
/**
 * @typedef {object} Stage The board, or the formula in its place.
 * @property {Element} root
 * @property {Legend} legend
 * @property {(trail: Assignment[], isSolved: boolean) => void} assign It shows at the next `light`.
 * @property {(light: Light) => void} light
 */

/** The most forced literals that a level names. */
const MOST_NAMED = 4;

/**
 * A row for each level: its decision, and what followed.
 * @param {Formula} formula
 * @param {Assignment[]} trail
 * @returns {Row<number[]>[]}
 */
function levelRows(formula, trail) {
  /** @type {number[][]} */
  const levels = [];
  for (const { literal, level } of trail) (levels[level] ??= []).push(literal);
  return levels.flatMap((literals, level) => {
    const followed = literals.slice(level > 0 ? 1 : 0);
    const own = followed.filter((literal) => formula.listing || variableOf(formula, literal).kind);
    const forced = own.filter((literal) => formula.listing || literal > 0);
    const names = forced.slice(0, MOST_NAMED).map((literal) => labelOf(formula, literal));
    if (forced.length > MOST_NAMED) names.push(`${grouped(forced.length - MOST_NAMED)} more`);
    const [excluded, auxiliary] = [own.length - forced.length, followed.length - own.length];
    const notes = [
      forced.length > 0 && `forces ${names.join(", ")}`,
      excluded > 0 && `excludes ${grouped(excluded)}`,
      auxiliary > 0 && `${grouped(auxiliary)} auxiliary`,
    ];
    const text = level > 0 ? labelOf(formula, literals[0]) : "always";
    return [{ badge: `${level}`, text, note: notes.filter(Boolean).join("; "), className: levelClass(level), target: literals }];
  });
}

/**
 * The pane with the graph of the latest conflict.
 * @param {Film} film
 * @param {Formula} formula
 */
function conflictPane(film, formula) {
  const body = element("div", "graph");
  body.tabIndex = 0;
  const { root, heading } = pane("detail", film.engine, "", body);
  const toggle = Object.assign(element("button", "", "Enlarge"), { type: "button", name: "enlarge" });
  heading.after(toggle);
  /** @param {boolean} isEnlarged */
  function enlarge(isEnlarged) {
    root.classList.toggle("enlarged", isEnlarged);
    toggle.textContent = isEnlarged ? "Close" : "Enlarge";
    if (isEnlarged) root.closest(".lanes")?.scrollTo(0, 0);
    body.focus();
  }
  toggle.addEventListener("click", () => enlarge(!root.classList.contains("enlarged")));
  root.addEventListener("keydown", (event) => event.key === "Escape" && enlarge(false));
  let drawn = -1;

  /** @type {(step: number, ordinal: number, isPast: boolean) => void} */
  function show(step, ordinal, isPast) {
    root.classList.toggle("past", isPast && step > 0);
    if (step === drawn) return;
    drawn = step;
    heading.textContent = step > 0 ? `Implication graph of conflict ${grouped(ordinal)}, at step ${grouped(step)}` : "Implication graph";
    if (step === 0) return body.replaceChildren(element("p", "", "No conflict yet."));
    const { svg, focus } = drawGraph(implicationGraph(film, formula, step));
    body.replaceChildren(svg);
    body.scrollTo(focus * body.scrollWidth - body.clientWidth / 3, (body.scrollHeight - body.clientHeight) / 2);
  }
  return { root, show };
}

/**
 * @param {Film} film
 * @param {Formula} formula
 * @returns {View}
 */
export function solverView(film, formula) {
  const { engine } = film;
  const stage = formula.listing ? clauseStage(formula, formula.listing) : boardStage(film.board, formula);
  /** @type {Light} */
  let atWork = { literals: [], tone: "" };
  /** @param {number[] | undefined} literals */
  const point = (literals) => stage.light(literals ? { literals, tone: "pointed" } : atWork);

  const aside = element("p", "clause");
  const conflict = conflictPane(film, formula);
  for (const root of [aside, conflict.root]) {
    watchPointing(root, "[data-literal]", (item) => point(item ? [Number(item.getAttribute("data-literal"))] : undefined));
  }
  const levels = list({ className: "levels", engine, title: "Levels", empty: "Nothing is set yet." }, point);
  const words = formula.learns ? { className: "learnt", title: "Learnt clauses" } : { className: "failures", title: "Clauses that failed" };
  const clauses = list({ ...words, engine, empty: "None yet." }, point);
  /** @type {Map<number | undefined, string>} */
  const texts = new Map();

  /** @type {(tallied: Tallied, index: number) => Row<number[]>} */
  function clauseRow({ frame, times }, index) {
    const target = clauseOf(formula, frame);
    const text = texts.get(frame.clause) ?? clauseText(formula, target);
    texts.set(frame.clause, text);
    const tally = formula.learns ? { badge: `${index + 1}`, note: `used ${grouped(times)}×` } : { badge: `${grouped(times)}×` };
    return { ...tally, text, title: frame.text, target };
  }

  /** @type {View["show"]} */
  function show(step, isSolved) {
    const { trail, learnt, failed, counts, lastConflict } = replaySolver(film, step);
    const now = isSolved ? undefined : frameAt(film, step);
    const literals = clauseOf(formula, now);
    const subject = now?.literal;
    atWork = { literals: now?.action === "decide" && subject ? [subject] : literals, subject, clause: now?.clause, tone: now?.action ?? "" };
    stage.assign(trail, isSolved);
    stage.light(atWork);

    const number = [...learnt.keys()].indexOf(now?.clause) + 1;
    const name = element("small", "", number > 0 ? `learnt clause ${grouped(number)}` : "clause");
    aside.replaceChildren(...(literals.length > 0 ? [name, ...clauseChips(formula, literals, byLiteral(trail))] : []));
    levels.fill(levelRows(formula, trail), -1);
    const listed = [...(formula.learns ? learnt : failed).values()];
    clauses.fill(listed.map(clauseRow), listed.findIndex(({ frame }) => frame.clause === now?.clause));
    conflict.show(lastConflict, counts.conflict, step > lastConflict + (formula.learns ? 2 : 1));
    return [
      ["decisions", counts.decide],
      ["forced", counts.propagate],
      ["conflicts", counts.conflict],
      formula.learns ? ["learnt", counts.learn] : ["steps back", counts.backjump],
    ];
  }

  return { stage: stage.root, legend: stage.legend, aside, detail: conflict.root, lists: [levels.root, clauses.root], show };
}
