// A game keeps two things apart. Its history is the moves made, for Undo and for copying. Its
// solutions are what is known about positions, and the advice for a position follows from those
// alone, however the position came about.

import { type Board, sameBoard, type Target } from "./board";
import { type Layout, numbered } from "./layout";
import {
  after,
  countMoves,
  inverted,
  type Metric,
  type Moves,
  placeOf,
  simplified,
  turnsOf,
} from "./moves";
import type { RowByRow } from "./row-by-row";

/** Each slip brings a solution. Besides those of the starting position, the latest stay. */
const SOLUTIONS_KEPT = 10;
const RESTARTS_KEPT = 5;

/** What is played: a whole puzzle, without its pictures. */
export type Subject =
  Layout | { readonly kind: "board"; readonly board: Board; readonly target: Target };

export interface Solution {
  readonly metric: Metric;
  readonly from: Board;
  readonly moves: Moves;
  /** No solution of `from` is shorter. */
  readonly bound: number;
  /** The time limit of the search that ended with it, or 0 for a draft. */
  readonly seconds: number;
}

export interface Game {
  readonly subject: Subject;
  readonly metric: Metric;
  readonly history: Moves;
  /** The histories that were left by going back to the start, the latest last. */
  readonly restarts: readonly Moves[];
  /** The latest first. */
  readonly solutions: readonly Solution[];
  readonly rowByRow: RowByRow | null;
}

export function newGame(subject: Subject, metric: Metric): Game {
  return { subject, metric, history: "", restarts: [], solutions: [], rowByRow: null };
}

export function startOf(subject: Subject): Board {
  return subject.kind === "board" ? subject.board : numbered(subject).board;
}

/** Equal for equal puzzles. */
export function keyOf(subject: Subject): string {
  if (subject.kind !== "board") {
    return JSON.stringify([subject.kind, subject.width, subject.cells, subject.goal]);
  }
  const { board, target } = subject;
  return JSON.stringify([
    board.width,
    board.tiles,
    target.example.tiles,
    target.labels,
    target.ignored,
  ]);
}

/** The best that is known about a position. */
export type Advice = Pick<Solution, "moves" | "bound" | "seconds">;

/** What a solution says about a position on its way. */
function adviceOf({ metric, from, moves, bound, seconds }: Solution, position: Board): Advice[] {
  const at = placeOf(position, from, moves);
  if (at < 0) return [];
  const [made, ahead] = [countMoves(moves.slice(0, at), metric), moves.slice(at)];
  // Half way through a push, another way on may be better, and no search has looked.
  const isBetweenTurns = made + countMoves(ahead, metric) === countMoves(moves, metric);
  return [
    { moves: ahead, bound: Math.max(bound - made, 0), seconds: isBetweenTurns ? seconds : 0 },
  ];
}

export function advise(
  solutions: readonly Solution[],
  metric: Metric,
  position: Board,
): Advice | null {
  const known = solutions
    .filter((solution) => solution.metric === metric)
    .flatMap((solution) => adviceOf(solution, position));
  const length = ({ moves }: Advice): number => countMoves(moves, metric);
  const [best] = known.sort((a, b) => length(a) - length(b));
  if (!best) return null;
  const most = (field: "bound" | "seconds"): number => Math.max(...known.map((it) => it[field]));
  return { moves: best.moves, bound: most("bound"), seconds: most("seconds") };
}

/** Adds what was found about a position. The known moves stay, unless the new ones are fewer. */
export function withAdvice(game: Game, from: Board, found: Advice): Game {
  const { metric } = game;
  const known = advise(game.solutions, metric, from) ?? found;
  const { moves } =
    countMoves(found.moves, metric) < countMoves(known.moves, metric) ? found : known;
  const [bound, seconds] = [
    Math.max(found.bound, known.bound),
    Math.max(found.seconds, known.seconds),
  ];
  // A solution that passes through the position gains from a shorter way on.
  const shortened = (other: Solution): Solution => {
    const at = other.metric === metric ? placeOf(from, other.from, other.moves) : -1;
    if (at < 0) return other;
    const joined = simplified(other.moves.slice(0, at) + moves);
    const isShorter = countMoves(joined, metric) < countMoves(other.moves, metric);
    return isShorter ? { ...other, moves: joined } : other;
  };
  const start = startOf(game.subject);
  const others = game.solutions
    .filter((other) => other.metric !== metric || !sameBoard(other.from, from))
    .filter((other, index) => index < SOLUTIONS_KEPT || sameBoard(other.from, start))
    .map(shortened);
  return { ...game, solutions: [{ metric, from, moves, bound, seconds }, ...others] };
}

/** Where no solution passes, the way back to the position before gives a first one. */
export function withHistory(game: Game, history: Moves): Game {
  const { subject, solutions, metric } = game;
  const [next, position] = [{ ...game, history }, after(startOf(subject), history)];
  if (advise(solutions, metric, position)) return next;
  const before = advise(solutions, metric, after(startOf(subject), game.history));
  if (!before) return next;
  const back = simplified(inverted(history) + game.history);
  const bound = Math.max(before.bound - countMoves(back, metric), 0);
  return withAdvice(next, position, { moves: simplified(back + before.moves), bound, seconds: 0 });
}

export function restarted(game: Game): Game {
  if (game.history === "") return game;
  const restarts = [...game.restarts, game.history].slice(-RESTARTS_KEPT);
  return { ...withHistory(game, ""), restarts };
}

/** Takes back the last move, or at the start the last restart. */
export function undone(game: Game, metric: Metric): Game {
  const { history, restarts } = game;
  if (history !== "") return withHistory(game, turnsOf(history, metric).slice(0, -1).join(""));
  return { ...withHistory(game, restarts.at(-1) ?? ""), restarts: restarts.slice(0, -1) };
}
