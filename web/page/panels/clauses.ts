// The clauses that speak of a square.

import type { ClauseMap, Point, Spot } from "../lab/protocol.js";
import * as board from "../parts/board.js";
import { element, grouped, note } from "../parts/dom.js";

/** The most clauses in the list, and the most literals that are shown of each. */
const [MOST_CLAUSES, MOST_LITERALS] = [300, 24];

export function clauseList({ clauses, rules, variables }: ClauseMap) {
  const [heading, list] = [note(""), Object.assign(element("div", ""), { tabIndex: 0, role: "region", ariaLabel: "Clauses" })];
  const variableOf = (literal: number) => variables[Math.abs(literal) - 1];
  const squaresOf = (indices: number[]): Point[] => [...new Set(indices.flatMap((index) => clauses[index].map(Math.abs)))].flatMap((variable) => variableOf(variable)[1]);
  let lit: Point[] = [];

  function row(index: number) {
    const shown = clauses[index].slice(0, MOST_LITERALS);
    const more = shown.length < clauses[index].length ? " …" : "";
    const meaning = shown.map((literal) => (literal < 0 ? "¬" : "") + variableOf(literal)[0]).join(" ∨ ") || "false";
    const made = element("p", "", element("span", "", meaning + more), element("code", "", `${shown.join(" ")}${more} 0`));
    made.onpointerenter = () => board.light("related", squaresOf([index]));
    return made;
  }

  function fill(indices: number[], title: string) {
    const shown = indices.slice(0, MOST_CLAUSES);
    const ruleOf = (index: number) => rules.findLast(([first]) => first <= index)?.[1];
    heading.textContent = title + (shown.length < indices.length ? `; the first ${MOST_CLAUSES} are shown` : "");
    list.replaceChildren(...shown.flatMap((index, at) => {
      const rule = ruleOf(index);
      return rule && (at === 0 || rule !== ruleOf(shown[at - 1])) ? [element("h3", "", rule), row(index)] : [row(index)];
    }));
    list.scrollTop = 0;
  }

  function point([name, [x, y]]: Spot) {
    const isHere = variables.map(([, at]) => at.some((other) => other[0] === x && other[1] === y));
    const indices = [...clauses.keys()].filter((index) => clauses[index].some((literal) => isHere[Math.abs(literal) - 1]));
    fill(indices, `${grouped(indices.length)} ${indices.length === 1 ? "clause speaks" : "clauses speak"} of ${name}`);
    // A move or a tile reaches other squares by itself. A piece does so through its clauses.
    const reach = variables.flatMap(([, at], index) => (isHere[index] && at.length > 1 ? at : []));
    board.light("related", (lit = reach.length > 0 ? reach : squaresOf(indices)));
  }

  list.onpointerleave = () => board.light("related", lit);
  fill([...clauses.keys()], "All clauses");
  const spots = [...new Map(variables.flatMap(([, at]) => at.map((point) => [point.join(), point]))).values()].map((at): Spot => ["this square", at]);
  return { parts: [heading, list], use: spots.length > 0 ? { hint: "Point at a square to see its clauses.", spots, point } : { hint: "" } };
}
