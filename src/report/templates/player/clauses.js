// Clauses as rows of literals: the one at work, and a whole formula in place of a board.

/** @import {Formula, Listing} from "./recording.js" */
/** @import {Assignment} from "./trail.js" */
/** @import {Stage} from "./solver.js" */
import { element, grouped, reveal } from "./dom.js";
import { labelOf } from "./recording.js";
import { byLiteral, lookOf } from "./trail.js";

/** The most literals of a clause that are written in a caption or a list. */
const MOST_WRITTEN = 24;

/**
 * @param {Map<number, Assignment>} assigned
 * @param {number} literal
 */
function literalClass(assigned, literal) {
  const assignment = assigned.get(literal) ?? assigned.get(-literal);
  if (!assignment) return "literal";
  return `literal ${assignment.literal === literal ? "true" : "false"} ${lookOf(assignment)}`;
}

/** @param {number[]} literals */
const unwritten = (literals) => (literals.length > MOST_WRITTEN ? ` ∨ ${grouped(literals.length - MOST_WRITTEN)} more` : "");

/**
 * @param {Formula} formula
 * @param {number[]} literals
 */
export const clauseText = (formula, literals) =>
  literals.slice(0, MOST_WRITTEN).map((literal) => labelOf(formula, literal)).join(" ∨ ") + unwritten(literals);

/**
 * A clause with the value and the level of each literal, and any true one first.
 * @param {Formula} formula
 * @param {number[]} literals
 * @param {Map<number, Assignment>} assigned
 */
export function clauseChips(formula, literals, assigned) {
  const sorted = [...literals].sort((a, b) => Number(assigned.has(b)) - Number(assigned.has(a)));
  const chips = sorted.slice(0, MOST_WRITTEN).map((literal) => {
    const chip = element("span", literalClass(assigned, literal), labelOf(formula, literal));
    chip.dataset.literal = `${literal}`;
    return chip;
  });
  return [...chips.flatMap((chip, index) => (index > 0 ? [" ∨ ", chip] : [chip])), unwritten(literals)];
}

/**
 * @param {Formula} formula
 * @param {Listing} listing
 * @returns {Stage}
 */
export function clauseStage(formula, { listed, total }) {
  const clauses = listed.map((index) => {
    const literals = formula.clauses[index];
    const chips = literals.map((literal) => element("span", "literal", labelOf(formula, literal)));
    return { literals, chips, item: element("li", "", ...(chips.length > 0 ? chips : ["the empty clause"])) };
  });
  const rows = element("ol", "", ...clauses.map(({ item }) => item));
  rows.tabIndex = 0;
  rows.ariaLabel = "The clauses at this step";
  const summary = element("p", "");
  /** @type {Map<number, Assignment>} */
  let assigned = new Map();
  /** @type {(target: Element, className: string) => void} */
  const restyle = (target, className) => {
    if (target.className !== className) target.className = className;
  };
  /** @param {number[]} literals */
  const isSatisfied = (literals) => literals.some((literal) => assigned.has(literal));

  /** @type {Stage["light"]} */
  function light({ literals: lit, clause, tone }) {
    const variables = new Set(tone === "pointed" || tone === "learn" ? lit.map(Math.abs) : []);
    clauses.forEach(({ literals, chips, item }, index) => {
      restyle(item, listed[index] === clause ? `at-work ${tone}` : isSatisfied(literals) ? "satisfied" : "");
      literals.forEach((literal, at) =>
        restyle(chips[at], literalClass(assigned, literal) + (variables.has(Math.abs(literal)) ? ` lit ${tone}` : "")));
    });
    const atWork = clauses[listed.indexOf(clause ?? -1)];
    if (atWork) reveal(rows, atWork.item);
  }

  /** @type {Stage["assign"]} */
  function assign(trail) {
    assigned = byLiteral(trail);
    const satisfied = grouped(clauses.filter(({ literals }) => isSatisfied(literals)).length);
    const rest = listed.length < total ? ` These are the first that the search uses, of the formula's ${grouped(total)}.` : "";
    summary.textContent = `Satisfied: ${satisfied} of ${grouped(listed.length)} clauses.${rest}`;
  }

  /** @type {(className: string) => HTMLElement} */
  const sample = (className) => element("span", `literal ${className} level-1`, "x");
  return {
    root: element("div", "formula", summary, rows),
    legend: [[sample("true decided"), "decided"], [sample("true forced"), "forced true"], [sample("false"), "false"]],
    assign,
    light,
  };
}
