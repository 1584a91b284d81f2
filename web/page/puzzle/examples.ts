// The examples of the gallery. Each is a state, as a link would give it.

import type { Entries } from "../parts/state.js";

interface Example {
  title: string;
  about: string;
  entries: Entries;
}

const example = (title: string, about: string, kind: string, spec: string, rest: Entries = {}): Example => ({ title, about, entries: { kind, spec, ...rest } });
const withFile = (title: string, about: string, kind: string, name: string, lines: string[], rest: Entries = {}) =>
  example(title, about, kind, name, { [`file:${name}`]: `${lines.join("\n")}\n`, ...rest });

/** The edges of a generalised Petersen graph: a ring, spokes, and a star inside. */
const petersen = (n: number) =>
  Array.from({ length: n }, (_, v) => [`${v + 1} ${((v + 1) % n) + 1}`, `${v + 1} ${n + v + 1}`, `${n + v + 1} ${n + ((v + 2) % n) + 1}`]).flat();

/** Clauses for the rows and columns of four queens, but for only one of the two directions of diagonal. */
function forgetfulEncoding() {
  const squares = Array.from({ length: 16 }, (_, index) => ({ variable: index + 1, row: index >> 2, column: index & 3 }));
  const rows = [0, 4, 8, 12].map((before) => [1, 2, 3, 4].map((column) => before + column).join(" "));
  const pairs = squares.flatMap((a) => squares
    .filter((b) => a.variable < b.variable && (a.row === b.row || a.column === b.column || a.row - a.column === b.row - b.column))
    .map((b) => `-${a.variable} -${b.variable}`));
  return `p cnf 16 ${rows.length + pairs.length}\n${[...rows, ...pairs].map((clause) => `${clause} 0\n`).join("")}`;
}

const BORDERS = ["Western Northern", "Western South", "Northern South", "Northern Queensland", "South Queensland", "South NSW", "South Victoria", "Queensland NSW", "NSW Victoria"];

export const SHELVES: Record<string, Example[]> = {
  Puzzles: [
    example("Eight queens", "No two on a row, a column or a diagonal", "queens", "8"),
    example("Queens with givens", "Complete a board with two queens and some blocked squares", "queens", "10", { "--place": "b4,g7", "--block": "e5,f5,e6,f6" }),
    example("The knight's circuit", "Every square once, and back to the start", "tour", "8x8", { "--closed": "" }),
    example("A zebra's tour", "A piece that leaps two by three", "tour", "10x10", { "--piece": "zebra", "--closed": "" }),
    example("No circuit on 7x7", "The lab says why", "tour", "7x7", { "--closed": "" }),
    example("Sudoku", "Solve it, or type your own", "sudoku", "6...7.....1542..3......61..26....8..1.37.54.6..8....19..68......4..6358.....1...4"),
    example("Pentominoes", "Twelve tiles around a hole", "tiling", "8x8", { "--hole": "d4,e4,d5,e5" }),
    example("The mutilated board", "Dominoes, without two opposite corners", "tiling", "8x8", { "--tiles": "dominoes", "--reuse": "", "--hole": "a1,h8" }),
    example("Five guards", "Queens that occupy or attack every square", "pieces", "8x8", { "--count": "5", "--dominate": "" }),
    withFile("Around the world", "Hamilton's cycle on the dodecahedron", "graph", "dodecahedron.txt", petersen(10), { "--closed": "" }),
    withFile("A map of Australia", "Three colours for the mainland", "colouring", "australia.txt", BORDERS, { "--colours": "3" }),
    example("Langford pairs", "k items between the two k's", "langford", "7"),
    example("Pigeons and holes", "Plain to see, and hard for SAT", "pigeonhole", "6"),
    withFile("An exact cover", "Choose rows that take each item once", "cover", "cover.dlx", ["a b c d e", "a b", "c d e", "a c", "b e", "d", "b d"]),
    withFile("A formula", "The models of any DIMACS file", "cnf", "formula.cnf", ["p cnf 5 5", "1 2 -3 0", "-1 4 0", "3 -4 5 0", "-2 -5 0", "2 3 0"]),
  ],
  Lessons: [
    example("Learning from mistakes", "Watch backtracking repeat a dead end that CDCL learns from", "queens", "6", { tab: "watch" }),
    example("Where backtracking wins", "Race to count all the queens", "queens", "8", { tab: "race", sizes: "6..11" }),
    example("Where SAT wins", "Race to place the queens once", "queens", "8", { tab: "race", task: "solve", sizes: "8 16 24 32 40", engines: "textbook,sat", seconds: "1" }),
    example("Encodings compared", "Race four ways to say “at most one”", "queens", "8", { tab: "race", task: "solve", sizes: "20 40 60 80", engines: "sat:pairwise,sat:sequential,sat:commander,sat:product" }),
    example("A faulty encoding", "Audit a CNF that forgets something", "queens", "4", { tab: "check", mode: "audit", work: forgetfulEncoding() }),
    example("A faulty program", "Verify a knight's tour with a slip", "tour", "3x4", { tab: "check", mode: "verify", work: "a1 b3 c1 a2 b4 c2 a3 b1 c3 a4 c4 b2\n" }),
  ],
};

/** The first example of a kind, or of all. */
export const startingPoint = (kind?: string) => (SHELVES.Puzzles.find(({ entries }) => entries.kind === kind) ?? SHELVES.Puzzles[0]).entries;
