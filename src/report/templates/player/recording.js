// The JSON that the player plays, as `report/player/` writes it. Positions are in the picture's units.

/** @typedef {[number, number]} Point */
/** @typedef {"place" | "reject" | "dead-end" | "back"} SearchAction */
/** @typedef {"decide" | "propagate" | "conflict" | "learn" | "backjump"} SolverAction */

/**
 * @typedef {object} Recording
 * @property {string} title
 * @property {Film[]} films One search, or two to play side by side.
 */

/**
 * @typedef {object} Film One engine's search.
 * @property {string} engine
 * @property {string} rule How the engine chooses.
 * @property {Board} board
 * @property {Formula} [formula] What a SAT solver works on.
 * @property {Frame[]} frames Each different step, once.
 * @property {number[]} steps The search, as indices into `frames`.
 * @property {"solved" | "impossible" | "stopped" | "cut"} outcome
 * @property {string} [notice] What is said throughout, if the search has more steps than the film.
 * @property {string} ending What is said after the last step.
 */

/**
 * @typedef {object} Board
 * @property {string} viewBox
 * @property {string} markup The unsolved puzzle in SVG, with the user's text escaped.
 * @property {"rows" | "path" | "options"} style
 * @property {number} [columns] The length of a row.
 * @property {string} [piece] The outline of the piece that goes into a row.
 * @property {boolean} [closed] Whether a path ends by going back to its start.
 * @property {Point} [hub] The middle of a ring of vertices. A board of squares has none.
 * @property {Record<number, string>} shapes What each option adds to the picture, in SVG.
 */

/**
 * @typedef {object} Frame
 * @property {SearchAction | SolverAction} action
 * @property {string} text
 * @property {boolean} [forced] Whether a move or an option was the only one.
 * @property {Point} [at] The square of the step. For a whole row, it is the first.
 * @property {Point} [by] The attacking queen.
 * @property {[Point, number][]} [next] The moves from here in order, with their onward moves.
 * @property {number} [label] The number of a graph's vertex.
 * @property {number} [option] The option that is tried or taken back.
 * @property {number} [literal] What is decided or forced.
 * @property {number} [clause] An index into the formula's `clauses`.
 * @property {number} [level] The level that a backjump keeps.
 */

/**
 * @typedef {object} Formula
 * @property {boolean} learns
 * @property {number[][]} clauses Those that are listed, or that a step names.
 * @property {Listing} [listing] For a formula that is shown in place of a board.
 * @property {Record<number, Variable>} variables Those of the clauses and the steps.
 * @property {Square[]} squares Those that several variables speak of.
 */

/** @typedef {{listed: number[], total: number}} Listing Indices into `clauses`, and the size of the formula. */

/**
 * @typedef {object} Variable
 * @property {string} label
 * @property {"piece" | "step" | "move" | "option"} [kind] An auxiliary variable has none.
 * @property {Point[]} [at] Its squares. A move into or out of an open tour has only one.
 * @property {number} [number] The step of a tour, or the option.
 * @property {number} [slot] Its position among the variables of a square that it shares.
 */

/**
 * @typedef {object} Square
 * @property {Point} at
 * @property {number} count How many variables speak of it.
 * @property {string[]} [glyphs] Their pencil marks, where these fit.
 */

/** The side of a square. */
export const CELL = 40;

/**
 * The frame of a step, which counts from 1.
 * @param {Film} film
 * @param {number} step
 * @returns {Frame | undefined}
 */
export const frameAt = (film, step) => film.frames[film.steps[step - 1]];

/**
 * @param {Formula} formula
 * @param {number} literal
 */
export const variableOf = (formula, literal) => formula.variables[Math.abs(literal)];

/**
 * @param {Formula} formula
 * @param {number} literal
 */
export const labelOf = (formula, literal) => (literal > 0 ? "" : "¬") + variableOf(formula, literal).label;

/**
 * The literals of a step's clause, or none.
 * @param {Formula} formula
 * @param {{clause?: number} | undefined} step
 */
export const clauseOf = (formula, step) => (step?.clause === undefined ? [] : formula.clauses[step.clause]);
