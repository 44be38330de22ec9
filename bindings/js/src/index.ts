// The package's interface. Searches go to a worker, and all else runs in the caller's thread.

import { ask, startWith } from "./modules.js";
import { questionOf, received } from "./options.js";
import { jsonOf, type Progress, type Solvability, type VerdictRecord } from "./records.js";
import { search } from "./searcher.js";
import {
  type ApplyOptions,
  type Board,
  type Choice,
  type Grade,
  type Hint,
  type Lesson,
  type Level,
  type Moves,
  type Options,
  type RenderOptions,
  type Rows,
  type ScrambleOptions,
  type Size,
  SlidewiseError,
  type Solution,
  type SolveOptions,
  type Step,
  type Verdict,
  type VerifyOptions,
} from "./types.js";

export * from "./types.js";

startWith({ name: "tiles", file: () => new URL("../wasm/tiles_bg.wasm", import.meta.url) });

/** Refuses an answer unless its board is known to be solvable. */
function solvable<Answer extends Solvability>(answer: Answer): Answer {
  const { solvable, reason } = answer;
  if (solvable === null) throw new SlidewiseError("unproven", `no solution was found. ${reason}`);
  if (solvable === false)
    throw new SlidewiseError("unsolvable", `the board is unsolvable. ${reason}`);
  return answer;
}

/**
 * Whether moves can take `board` to the goal. With one blank it needs no search. A search that runs
 * out of time rejects with the code `"unproven"`.
 */
export async function isSolvable(board: Board, options: Options = {}): Promise<boolean> {
  const question = questionOf({ ask: "check", board }, options);
  const copy: typeof question = JSON.parse(jsonOf(question));
  const atOnce = await received(ask({ ...question, time_limit_ms: 0 }), options);
  if (atOnce.solvable !== null) return atOnce.solvable;
  // The note has been passed on.
  const searched = await received(search(copy, { signal: options.signal }), { onNote() {} });
  return searched.solvable !== false && Boolean(solvable(searched));
}

function solutionOf({ moves, length, lower_bound, optimal }: Progress): Solution {
  return { moves, length, lowerBound: lower_bound, optimal };
}

/**
 * The shortest solution found in time, which by default is about a second. Its `optimal` says whether
 * it is proven. An unsolvable board rejects with the code `"unsolvable"`.
 */
export async function solve(board: Board, options: SolveOptions = {}): Promise<Solution> {
  const question = questionOf({ ask: "solve", board }, options, "stages");
  const { signal, onProgress } = options;
  const watch = { signal, onProgress: (best: Progress) => onProgress?.(solutionOf(best)) };
  return solutionOf(solvable(await received(search(question, watch), options)) as Progress);
}

/**
 * The fewest moves from `board` to the goal, or -1 if it is unsolvable. It is never an estimate: a
 * proof that runs out of time rejects with the code `"unproven"`. By default there is no limit up to
 * 25 cells, and a minute beyond.
 */
export async function distance(board: Board, options: Options = {}): Promise<number> {
  const question = questionOf({ ask: "distance", board }, options);
  const answer = await received(search(question, { signal: options.signal }), options);
  if (answer.solvable === false) return -1;
  if (answer.length !== null) return answer.length;
  const most = answer.upper_bound === null ? "" : `, and at most ${answer.upper_bound}`;
  const bounds = `at least ${answer.lower_bound}${most}`;
  throw new SlidewiseError("unproven", `the distance was not proven in time: it is ${bounds}`);
}

/**
 * The best next move, and the distance after each legal one as far as it is proven in time. An
 * unsolvable board rejects with the code `"unsolvable"`.
 */
export async function hint(board: Board, options: Options = {}): Promise<Hint> {
  const question = questionOf({ ask: "hint", board }, options);
  const answer = await received(search(question, { signal: options.signal }), options);
  const { distance, choices } = solvable(answer);
  return {
    move: distance === 0 ? null : (choices[0]?.move ?? null),
    distance,
    choices: choices.map(({ move, distance, optimal }): Choice => ({ move, distance, optimal })),
  };
}

function verdictOf(record: VerdictRecord): Verdict {
  const { solves, reason = null, length, excess, first_wasted_move: firstWastedMove } = record;
  const stages = record.stages?.map(({ name, used, finished, fewest, proven, better }) => {
    return { name, used, finished, fewest, proven, better };
  });
  return { solves, reason, length, excess, firstWastedMove, ...(stages && { stages }) };
}

/**
 * Whether `moves` solve `board`, and how well. They are in the notation of the options. An illegal
 * move or an unsolvable board is part of the verdict.
 */
export async function verify(
  board: Board,
  moves: Moves,
  options: VerifyOptions = {},
): Promise<Verdict> {
  const question = questionOf({ ask: "verify", board, moves }, options, "stages");
  return verdictOf(await received(search(question, { signal: options.signal }), options));
}

/**
 * Grades an attempt in free text, as a person or a language model writes it, by its final answer.
 * Text that has no moves is a failed attempt, not an error.
 */
export async function grade(board: Board, text: string, options: Options = {}): Promise<Grade> {
  const question = questionOf({ ask: "grade", board, answer: text }, options);
  const record = await received(search(question, { signal: options.signal }), options);
  return { correct: record.correct, answer: record.answer, ...verdictOf(record) };
}

/** The rows of `board` after `moves`. An illegal move rejects with the code `"invalid"`. */
export async function apply(board: Board, moves: Moves, options: ApplyOptions = {}): Promise<Rows> {
  const question = questionOf({ ask: "apply", board, moves }, options, "invert");
  return (await received(ask(question), options)).rows;
}

/** A picture of `board` as SVG, which plays the `moves` of the options in a loop. */
export async function render(board: Board, options: RenderOptions = {}): Promise<string> {
  const question = questionOf({ ask: "render", board }, options, "moves");
  return (await received(ask(question), options)).svg;
}

async function lesson(board: Board, next: boolean, options: Options): Promise<Lesson> {
  const question = questionOf({ ask: "teach", board, next }, options);
  const { moves, length, steps } = solvable(await received(ask(question), options));
  const stepOf = ({ technique, tiles, moves, says, locks }: Step): Step => {
    return { technique, tiles, moves, says, locks };
  };
  return { moves, length, steps: steps.map(stepOf) };
}

/**
 * A solution by a method that people can learn, with a reason for each step. It needs no search. An
 * unsolvable board rejects with the code `"unsolvable"`.
 */
export function teach(board: Board, options: Options = {}): Promise<Lesson> {
  return lesson(board, false, options);
}

/** The first step of `teach`, which follows from the board alone, or null if it is solved. */
export async function nextStep(board: Board, options: Options = {}): Promise<Step | null> {
  return (await lesson(board, true, options)).steps[0] ?? null;
}

/** What to scramble, as a question has it. */
function sourceOf(what: Size | Level | Board): object {
  if (what === "klotski" || what === "rush-hour") return { puzzle: what };
  if (typeof what === "object") return { board: what };
  const isSize = typeof what === "number" || /^\s*\d+(\s*[x×*]\s*\d+)?\s*$/i.test(what);
  return isSize ? { size: what } : { board: what };
}

/**
 * The rows of a random board that can reach the goal, or with `count` a list of such boards. It takes
 * a size, `"klotski"`, `"rush-hour"`, or a puzzle with walls or blocks. A `distance` needs a search,
 * which rejects with the code `"unproven"` if it runs out of time: by default, after a minute.
 */
export function scramble(
  size: Size,
  options: ScrambleOptions & { count: number },
): Promise<number[][][]>;
export function scramble(size: Size, options?: ScrambleOptions): Promise<number[][]>;
export function scramble(
  what: Level | Board,
  options: ScrambleOptions & { count: number },
): Promise<Rows[]>;
export function scramble(what: Level | Board, options?: ScrambleOptions): Promise<Rows>;
export async function scramble(
  what: Size | Level | Board,
  options: ScrambleOptions = {},
): Promise<Rows | Rows[]> {
  const [source, own] = [
    sourceOf(what),
    ["count", "distinct", "distance", "blankAt", "drill", "seed"],
  ];
  const question = questionOf({ ask: "scramble", ...source }, options, ...own);
  const { signal } = options;
  signal?.throwIfAborted();
  const needsSearch = options.distance !== undefined || !("size" in source);
  const answer = await received(
    needsSearch ? search(question, { signal }) : ask(question),
    options,
  );
  return answer.boards?.map(({ rows }) => rows) ?? answer.rows;
}
