// One engine's part of the player: its name, its count of work, its board, its step and its verdict.

/** @import {Film} from "./recording.js" */
import { element, grouped, picture } from "./dom.js";
import { frameAt } from "./recording.js";
import { searchView } from "./search.js";
import { solverView } from "./solver.js";

/** @typedef {[string | Element, string][]} Legend Shapes around 0,0, or elements, and what they mean. */
/**
 * @typedef {object} View What differs between backtracking and SAT.
 * @property {Element} stage
 * @property {Legend} legend
 * @property {Element} [aside] It goes below the text of a step.
 * @property {Element} detail
 * @property {Element[]} lists
 * @property {(step: number, isSolved: boolean) => [string, number][]} show It returns the work so far.
 */

const VERDICTS = { solved: "Solved in", impossible: "Proved impossible in", stopped: "Stopped after", cut: "Cut after" };

/** @param {Film} film */
export function lane(film) {
  const view = film.formula ? solverView(film, film.formula) : searchView(film);
  const last = film.steps.length;
  const tally = element("dl", "tally");
  const verdict = element("p", "ending", element("strong", "", `${VERDICTS[film.outcome]} ${grouped(last)} ${last === 1 ? "step" : "steps"}`), element("span", "", film.ending));
  const text = element("p", "text");
  const caption = element("div", "caption", verdict, text, view.aside ?? "");
  const swatches = view.legend.map(([shape, meaning]) =>
    element("li", "", typeof shape === "string" ? picture("drawn", "-20 -20 40 40", shape) : shape, meaning));
  const root = element(
    "section",
    "lane",
    element("header", "", element("h2", "", film.engine), tally),
    element("div", "stage", view.stage),
    caption,
    element("ul", "key", ...swatches),
    element("p", "rule", film.rule),
    view.detail,
    element("div", "lists", ...view.lists),
  );
  root.ariaLabel = film.engine;
  let shown = -1;

  /**
   * A search that has ended stays at its last step while the other goes on.
   * @param {number} wanted
   * @param {boolean} isPlaying Steps that fly by are not read aloud.
   */
  function show(wanted, isPlaying) {
    caption.ariaLive = isPlaying ? "off" : "polite";
    const step = Math.min(wanted, last);
    if (step === shown) return;
    shown = step;
    const now = frameAt(film, step);
    verdict.hidden = step < last;
    root.dataset.state = step < last ? (now?.action ?? "start") : film.outcome;
    text.textContent = now?.text ?? "before the first step";
    caption.scrollTop = 0;
    const work = view.show(step, step === last && film.outcome === "solved");
    tally.replaceChildren(...work.map(([name, count]) => element("div", "", element("dt", "", name), element("dd", "", grouped(count)))));
  }
  return { root, show };
}
