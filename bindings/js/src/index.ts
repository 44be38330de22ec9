// The package's interface. Searches go to a worker, and all else runs in the caller's thread.

import * as wasm from "../wasm/slidewise_wasm.js";
import { isRefusal, questionOf, wholeNumber } from "./question.js";
import { load, search } from "./searcher.js";
import {
  type Board,
  type Choice,
  type Hint,
  type Options,
  type PuzzleOptions,
  type ScrambleOptions,
  type SearchOptions,
  type Size,
  SlidewiseError,
  type Solution,
  type SolveOptions,
  type Verdict,
} from "./types.js";

export * from "./types.js";

/** The parts of the library's records that are read here. */
interface CheckRecord {
  readonly solvable: boolean;
  readonly reason?: string;
}
type HintRecord = Omit<Hint, "move">;
interface VerdictRecord extends Omit<Verdict, "firstWastedMove"> {
  readonly first_wasted_move: number | null;
}

/** Runs a function of the library that needs no search, and that returns JSON. */
function call<Answer>(work: () => string, { signal }: SearchOptions): Answer {
  signal?.throwIfAborted();
  try {
    return JSON.parse(work());
  } catch (error) {
    throw isRefusal(error) ? new SlidewiseError("invalid", error.message) : error;
  }
}

/**
 * Copies the arguments at once, since a game's board goes on changing, and loads the library. Every
 * search waits for this and nothing else, so searches run in the order of their calls.
 */
async function prepare(board: Board, options: SolveOptions): Promise<wasm.Question> {
  const question = questionOf(board, options);
  await load();
  return question;
}

function check(question: wasm.Question, options: SearchOptions): CheckRecord {
  return call(() => wasm.check(question), options);
}

function refuseUnsolvable(question: wasm.Question, options: SearchOptions): void {
  const { solvable, reason } = check(question, options);
  if (!solvable) throw new SlidewiseError("unsolvable", `the board is unsolvable. ${reason}`);
}

/** Whether moves can take `board` to the goal. It needs no search. */
export async function isSolvable(board: Board, options: PuzzleOptions = {}): Promise<boolean> {
  return check(await prepare(board, options), {}).solvable;
}

/**
 * The shortest solution found in time, which by default is about a second. Its `optimal` says whether
 * it is proven. An unsolvable board rejects with the code `"unsolvable"`.
 */
export async function solve(board: Board, options: SolveOptions = {}): Promise<Solution> {
  const question = await prepare(board, options);
  refuseUnsolvable(question, options);
  return search({ kind: "solve", question, stages: options.stages }, options);
}

/**
 * The fewest moves from `board` to the goal, or -1 if it is unsolvable. It is never an estimate: a
 * proof that runs out of time rejects with the code `"unproven"`. By default there is no limit up to
 * 25 cells, and a minute beyond.
 */
export async function distance(
  board: Board,
  options: PuzzleOptions & SearchOptions = {},
): Promise<number> {
  const question = await prepare(board, { ...options, optimal: true });
  if (!check(question, options).solvable) return -1;
  const { length, lowerBound, optimal } = await search<Solution>(
    { kind: "solve", question },
    options,
  );
  if (optimal) return length;
  const bounds = `at least ${lowerBound}, and at most ${length}`;
  throw new SlidewiseError("unproven", `the distance was not proven in time: it is ${bounds}`);
}

/**
 * The best next move, and the distance after each legal one as far as it is proven in time. An
 * unsolvable board rejects with the code `"unsolvable"`.
 */
export async function hint(board: Board, options: Options = {}): Promise<Hint> {
  const question = await prepare(board, options);
  refuseUnsolvable(question, options);
  const { distance, choices } = await search<HintRecord>({ kind: "hint", question }, options);
  return {
    move: distance === 0 ? null : (choices[0]?.move ?? null),
    distance,
    choices: choices.map(({ move, distance, optimal }): Choice => ({ move, distance, optimal })),
  };
}

/**
 * Whether `moves` solve `board`, and how well. They are text, or a list of letters or numbers, in the
 * notation of the options. An illegal move or an unsolvable board is part of the verdict.
 */
export async function verify(
  board: Board,
  moves: string | readonly (string | number)[],
  options: Options = {},
): Promise<Verdict> {
  const text = Array.isArray(moves) ? moves.join(" ") : String(moves);
  const question = await prepare(board, options);
  const record = await search<VerdictRecord>({ kind: "verify", question, moves: text }, options);
  const { solves, reason, length, excess, first_wasted_move: firstWastedMove } = record;
  return { solves, reason, length, excess, firstWastedMove };
}

/**
 * The rows of a random board that can reach the goal. One at an exact `distance` needs a search, which
 * rejects with the code `"unproven"` if it runs out of time: by default, after a minute.
 */
export async function scramble(size: Size, options: ScrambleOptions = {}): Promise<number[][]> {
  const question = await prepare("", { ...options, size });
  const [random = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  const seed = wholeNumber("seed", options.seed ?? random, 64);
  if (options.distance === undefined) return call(() => wasm.scramble(question, seed), options);
  const distance = Number(wholeNumber("distance", options.distance, 32));
  const rows = await search<number[][] | null>(
    { kind: "scramble", question, seed, distance },
    options,
  );
  if (rows) return rows;
  throw new SlidewiseError("unproven", `no board was proven in time to be ${distance} moves away`);
}
