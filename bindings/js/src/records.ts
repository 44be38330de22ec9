// The JSON questions and answers of the Rust crate `slidewise-ask`, whose README describes them.

import type { JudgedStage, Label, Metric, PuzzleKind, Rows, Step } from "./types.js";

export interface Question<Ask extends keyof Answers = keyof Answers> {
  readonly ask: Ask;
  readonly [key: string]: unknown;
}

/** How every answer about a puzzle begins. */
export interface Subject {
  readonly board: string;
  readonly goal: string;
  /** An ordinary board has none. */
  readonly puzzle?: PuzzleKind;
  readonly note?: string;
}

export interface BoardContents extends Subject {
  readonly puzzle?: never;
  readonly tiles: number[];
  readonly names: string[];
  readonly goal_name: "last" | "first" | "spiral" | null;
  readonly goal_tiles: number[] | null;
  readonly ignored: number[];
}

export interface LayoutContents extends Subject {
  readonly puzzle: PuzzleKind;
  readonly metric: Metric;
  readonly solved: boolean;
  readonly walls: number[];
  readonly pieces: { label: string; cells: number[]; is_home: boolean; has_home: boolean }[];
  readonly exit: { side: "U" | "D" | "L" | "R"; cells: number[] } | null;
}

export type Contents = (BoardContents | LayoutContents) & {
  readonly count: number;
  readonly width: number;
  readonly height: number;
  readonly rows: Rows;
};

/** `solvable` is null if a search met a limit before it could tell. */
export interface Solvability extends Subject {
  readonly solvable: boolean | null;
  readonly reason?: string | null;
  readonly reaches?: string | null;
  readonly swap?: [Label, Label] | null;
}

export interface Progress {
  readonly moves: string;
  readonly length: number;
  readonly lower_bound: number;
  readonly optimal: boolean;
}

type Nullable<Fields> = { readonly [Key in keyof Fields]: Fields[Key] | null };

export interface Scrambled extends Subject {
  readonly rows: Rows;
  readonly distance?: number;
}

export interface VerdictRecord extends Solvability {
  readonly solves: boolean;
  readonly length: number;
  readonly excess: number | null;
  readonly first_wasted_move: number | null;
  readonly stages?: JudgedStage[];
}

export interface Answers {
  link: { board: string; goal: string | null; labels: string[] | null; ignored: number[] };
  read: Contents;
  check: Solvability;
  apply: Subject & { rows: Rows; start: string; solved: boolean; inverse?: string };
  replay: Subject & {
    length: number;
    moves: string;
    end: string;
    solved: boolean;
    turns: { cell: number; label: string; path: string }[];
    stages?: { name: string; end: number }[];
  };
  solve: Solvability & Nullable<Progress>;
  distance: Solvability & Nullable<{ length: number; lower_bound: number; upper_bound: number }>;
  hint: Solvability & {
    distance: number | null;
    choices: { move: string; distance: number | null; optimal: boolean }[];
  };
  verify: VerdictRecord;
  grade: VerdictRecord & { correct: boolean; answer: string };
  teach: Solvability & {
    length: number;
    moves: string;
    finished: Label[];
    steps: (Step & { title: string; heading: number[] })[];
  };
  scramble: Scrambled & { boards?: Scrambled[] };
  render: Subject & { svg: string };
}

export interface Remedy {
  readonly setting: string;
  readonly value: string | null;
}

/** An answer that has `error`. The message names neither the line nor an option. */
export class Refusal extends Error {
  override name = "Refusal";
  declare readonly code: "invalid" | "unproven" | "not-loaded";
  /** The key whose value is at fault, and the line in that value. */
  declare readonly key?: string;
  declare readonly line?: number;
  /** The key that may mend the error, and its likely value. */
  declare readonly remedy?: Remedy;
  /** Where a text has two readings, the key that picks the other. */
  declare readonly other_remedy?: Remedy;
}

export function needsBlocks(error: unknown): boolean {
  return error instanceof Refusal && error.code === "not-loaded";
}

export function answerOf<Answer>(json: string): Answer {
  const { error, ...fields } = JSON.parse(json);
  if (error !== undefined) throw Object.assign(new Refusal(error), fields);
  return fields;
}

/** What JSON would write as null goes as text, since null in a board is the blank. */
function plain(this: unknown, key: string, value: unknown): unknown {
  if (key === "time_limit_ms" && value === Infinity) return Number.MAX_VALUE;
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
  if (value === undefined) return Array.isArray(this) ? "undefined" : undefined;
  const isPlain = ["object", "string", "boolean"].includes(typeof value) || Number.isFinite(value);
  return isPlain ? value : String(value);
}

export function jsonOf(question: Question): string {
  if (question.ask !== "scramble") return JSON.stringify(question, plain);
  // WebAssembly has no source of randomness.
  const seed = question.seed ?? crypto.getRandomValues(new BigUint64Array(1))[0];
  return JSON.stringify({ ...question, seed }, plain);
}
