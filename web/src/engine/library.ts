// The Rust library in the page's own thread, in the page's types. Nothing here searches.

import { type GoalRows, scramble } from "slidewise";
import { load, questionOf, spawn, wasm } from "slidewise/unstable-page";
import {
  type Board,
  GOAL_NAMES,
  type Goal,
  type GoalName,
  MAX_SIDE,
  type Markings,
  type Metric,
  MIN_SIDE,
  type Moves,
  type Notation,
  type Size,
  sizeOf,
  type Target,
  UNMARKED,
} from "../model/board";

/** Text is read in the page's thread. This is room for hundreds of the largest boards. */
const LONGEST_TEXT = 1_000_000;

/** The worker starts at once too, so that the first search need not wait for it. */
export async function loadLibrary(): Promise<void> {
  spawn(await load());
}

export const inverted: (moves: Moves) => Moves = wasm.inverted;
export const simplified: (moves: Moves) => Moves = wasm.simplified;
export const countMoves: (moves: Moves, metric: Metric) => number = wasm.count_moves;

/** The moves cut into the pushes that `metric` counts as one. */
export function steps(moves: Moves, metric: Metric): Moves[] {
  let end = 0;
  return Array.from(wasm.push_lengths(moves, metric), (length) => {
    end += length;
    return moves.slice(end - length, end);
  });
}

function numbers({ tiles }: Board): Uint16Array {
  return Uint16Array.from(tiles);
}

function boardOf(width: number, tiles: Uint16Array): Board {
  return { width, tiles: [...tiles] };
}

/** A board and its target as the package takes them, where identical tiles share a number. */
export function inRows(
  board: Board,
  { example, labels, ignored }: Target,
): { rows: number[][]; goal: GoalRows } {
  const kind = (tile: number): number =>
    tile > 0 && labels.length > 0 ? labels.indexOf(labels[tile] ?? "", 1) : tile;
  const cut = <Cell>(cells: Cell[]): Cell[][] =>
    Array.from({ length: sizeOf(board).height }, () => cells.splice(0, board.width));
  return {
    rows: cut(board.tiles.map(kind)),
    goal: cut(example.tiles.map((tile) => (ignored.includes(tile) ? "?" : kind(tile)))),
  };
}

function question(board: Board, target: Target): wasm.Question {
  const { rows, goal } = inRows(board, target);
  return questionOf(rows, { goal });
}

export function goalBoard(goal: Goal, { width, height }: Size): Board {
  return typeof goal === "string" ? boardOf(width, wasm.goal_tiles(goal, width, height)) : goal;
}

export async function scrambled(goal: Board): Promise<Board> {
  const { width, height } = sizeOf(goal);
  const { rows } = inRows(goal, { example: goal, ...UNMARKED });
  return { width, tiles: (await scramble(`${width}x${height}`, { goal: rows })).flat() };
}

export function boardAfter(board: Board, moves: Moves): Board {
  return boardOf(board.width, wasm.after(board.width, numbers(board), moves));
}

export function writeMoves(
  board: Board,
  { labels }: Markings,
  moves: Moves,
  notation: Notation,
  metric: Metric,
): string {
  return wasm.write_moves(board.width, numbers(board), [...labels], moves, notation, metric);
}

/** A stage of solving row by row. */
export interface Stage {
  readonly name: string;
  /** The place on the line of moves at which it is complete. */
  readonly end: number;
}

export function stagesOf(board: Board, target: Target, moves: Moves): Stage[] {
  const stages = wasm.stages(question(board, target), moves);
  return stages.map(({ name, end }) => ({ name, end }));
}

/** The ways out for a board that cannot reach its goal. */
export interface Obstacle {
  readonly reaches: GoalName | undefined;
  readonly swap: readonly number[];
}

export function whyUnsolvable(board: Board, target: Target): Obstacle | null {
  const obstacle = (goal: Goal): Uint32Array | undefined =>
    wasm.why_unsolvable(question(board, { ...target, example: goalBoard(goal, sizeOf(board)) }));
  const cells = obstacle(target.example);
  if (!cells) return null;
  return {
    reaches: GOAL_NAMES.find((name) => !obstacle(name)),
    swap: Array.from(cells, (cell) => board.tiles[cell] ?? 0),
  };
}

/** What settles a text that could be read in two ways. An empty string leaves it open. */
export interface Clues {
  readonly goal?: string;
  readonly size?: string;
  readonly blank?: string;
  readonly columns?: string;
  /** Whether the boards come as start, goal. */
  readonly pairs?: boolean;
}

export interface Reading extends Markings {
  readonly board: Board;
  /** The goal, if the text or the clues name one. */
  readonly goal: Goal | null;
  /** How many boards the text holds. */
  readonly count: number;
  /** What the user should know of how it was read. */
  readonly note: string | undefined;
}

/** The first puzzle in a text. Throws an error that says what is wrong with it. */
export function readPuzzle(text: string, clues: Clues = {}): Reading {
  const { goal = "", size = "", blank = "", columns = "", pairs = false } = clues;
  if (text.length + goal.length > LONGEST_TEXT)
    throw new Error("the text is far too long for a board");
  const found = wasm.read_puzzle(text, goal, size.trim(), blank.trim(), columns.trim(), pairs);
  const board = boardOf(found.width, found.tiles);
  const { width, height } = sizeOf(board);
  if (Math.min(width, height) < MIN_SIDE || Math.max(width, height) > MAX_SIDE) {
    throw new Error(`the board is ${width}x${height}, and this page takes 2x2 to 20x20`);
  }
  const name = found.goal_name as GoalName | undefined;
  const { labels, count, note } = found;
  return {
    board,
    goal: name ?? (found.goal ? boardOf(width, found.goal) : null),
    // The blank shows nothing, whatever the text called it.
    labels: labels.some((label, tile) => tile > 0 && label !== String(tile))
      ? labels.with(0, "0")
      : [],
    ignored: [...found.ignored],
    count,
    note,
  };
}
