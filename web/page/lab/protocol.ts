// What the page asks of the module in `web/src`, and what comes back.

export type Point = [number, number];
/** The name and the middle of a square or a vertex. */
export type Spot = [string, Point];
export type Task = "solve" | "count" | "list";

/** The words of a puzzle, with the text of each file that they name. */
export interface Setup {
  kind: string;
  spec: string;
  options: [string, string][];
  files: Record<string, string>;
}

export interface Option {
  name: string;
  /** What help calls its value. A flag has none. */
  value: string | null;
  /** If there are any, the value is one of these or a file. */
  keywords: string[];
  help: string;
}

export interface Kind {
  name: string;
  about: string;
  /** A kind without sizes takes only files. */
  sizeHelp: string | null;
  options: Option[];
}

/** Every `markup` is SVG from the library, which has escaped the user's text in it. */
export interface Board {
  viewBox: string;
  markup: string;
  spots: Spot[];
}

export interface Description {
  /** The puzzle as the library writes it. */
  words: string;
  title: string;
  notes: string[];
  /** The picture, or why there is none. */
  board: Board | string;
  engines: Record<Task, string[]>;
  /** Those that can be exported, the default first. */
  encodings: string[];
  hasClasses: boolean;
}

export interface Solution {
  number: number;
  line: string;
  markup: string | null;
}

/** The command's JSON result. */
export interface Result {
  engine: string;
  status: "solved" | "impossible" | "stopped";
  count?: string;
  reason?: string;
  stats?: Record<string, number>;
}

export interface Standings {
  page: string;
  csv: string;
}

export interface ClauseMap {
  clauses: number[][];
  /** Each rule, after the index of its first clause. */
  rules: [number, string][];
  /** The label and the squares of each variable from 1. */
  variables: [string, Point[]][];
}

/** The JSON of `audit`. */
export interface Audit {
  status: "exact" | "wrong" | "unreadable" | "stopped";
  reason: string;
  numbering?: string;
  allows?: { names: string[]; reason: string; lacks?: string };
  loses?: { lines: number[]; clauses: string[] };
  notes: string[];
}

/** The JSON of `verify`. */
export interface Verdict {
  status: "valid" | "invalid" | "stopped";
  reason: string;
  read_as?: string;
  faults: { line: number; solution: number; reason: string }[];
  faults_left_out: boolean;
  missing?: { first: string[] };
  notes: string[];
}

type Search = { puzzle: Setup; engine: string; unique: boolean; numbers: boolean };
type Found = { record: Result; counted: string };
type Formula = { puzzle: Setup; encoding: string; breaksSymmetry: boolean };
type Race = { puzzle: Setup; specs: string[]; task: string; engines: string[]; unique: boolean; seconds: number; command: string };

/** The request and the reply of each job. */
export interface Jobs {
  read: [{ bytes: Uint8Array }, string];
  kinds: [object, Kind[]];
  describe: [{ puzzle: Setup }, Description];
  solve: [Search, Found];
  count: [Search, Found];
  list: [Search & { from: number }, Found];
  race: [Race, Standings];
  watch: [{ puzzle: Setup; engines: string[] }, import("../../../src/report/templates/player/recording.js").Recording];
  export: [Formula, string];
  map: [Formula, [{ variables: number; clauses: number }, ClauseMap | null]];
  decode: [Formula & { answer: string }, { record: Result; solutions: number; repeats: number }];
  audit: [{ puzzle: Setup; text: string; variables: string }, { audit: Audit; allowed: string | null; lost: string | null; lostLine: string | null }];
  verify: [{ puzzle: Setup; text: string; complete: boolean; unique: boolean }, { verdict: Verdict; attempts: Record<number, string | undefined> }];
}

/** What a job tells while it runs. */
export interface News {
  progress?: { done: number; total: number | null };
  running?: string;
  solution?: Solution;
  standings?: Standings;
}

/** From the worker. One that `isSpent` has trapped or has grown large, and must be ended. */
export type Message = { news: News } | { reply: unknown; isSpent: boolean } | { error: string; isSpent: boolean };
