// The Rust library in the page's own thread, in the page's types. Nothing here searches.

import { askNow, type BoardContents, type Contents, load, Refusal } from "slidewise/unstable-page";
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
} from "../model/board";

/** Text is read in the page's thread. This is room for hundreds of the largest boards. */
const LONGEST_TEXT = 1_000_000;

/** The worker starts at once too, so that the first search need not wait for it. */
export const loadLibrary = (): Promise<void> => load();

const OPPOSITE: Record<string, string> = { U: "D", D: "U", L: "R", R: "L" };

export function inverted(moves: Moves): Moves {
  return [...moves].reduceRight((undone, move) => undone + OPPOSITE[move], "");
}

/** The same moves, without any that the next one undoes. */
export function simplified(moves: Moves): Moves {
  const kept: string[] = [];
  for (const move of moves) {
    if (kept.at(-1) === OPPOSITE[move]) kept.pop();
    else kept.push(move);
  }
  return kept.join("");
}

/** The moves cut into the pushes that `metric` counts as one. */
export function steps(moves: Moves, metric: Metric): Moves[] {
  return moves.match(metric === "multi" ? /U+|D+|L+|R+/g : /./g) ?? [];
}

export function countMoves(moves: Moves, metric: Metric): number {
  return metric === "multi" ? steps(moves, metric).length : moves.length;
}

function cut<Cell>(width: number, cells: readonly Cell[]): Cell[][] {
  const row = (_: unknown, index: number): Cell[] =>
    cells.slice(index * width, (index + 1) * width);
  return Array.from({ length: cells.length / width }, row);
}

const plainRows = ({ width, tiles }: Board): number[][] => cut(width, tiles);

/** A board and its target as a question has them, where identical tiles share a number. */
export function inRows(
  board: Board,
  { example, labels, ignored }: Target,
): { board: number[][]; goal: (number | "?")[][] } {
  const kind = (tile: number): number =>
    tile > 0 && labels.length > 0 ? labels.indexOf(labels[tile] ?? "", 1) : tile;
  const wanted = example.tiles.map((tile) => (ignored.includes(tile) ? "?" : kind(tile)));
  return { board: cut(board.width, board.tiles.map(kind)), goal: cut(board.width, wanted) };
}

export function goalBoard(goal: Goal, { width, height }: Size): Board {
  if (typeof goal !== "string") return goal;
  const any = cut(width, [...Array(width * height).keys()]);
  const found = askNow({ ask: "read", board: any, goal });
  return { width, tiles: found.puzzle ? [] : (found.goal_tiles ?? []) };
}

export async function scrambled(goal: Board): Promise<Board> {
  const { width, height } = sizeOf(goal);
  const { rows } = askNow({ ask: "scramble", size: `${width}x${height}`, goal: plainRows(goal) });
  return { width, tiles: rows.flat().map(Number) };
}

export function boardAfter(board: Board, moves: Moves): Board {
  const { rows } = askNow({ ask: "apply", board: plainRows(board), moves });
  return { width: board.width, tiles: rows.flat().map(Number) };
}

export function writeMoves(
  board: Board,
  { labels }: Markings,
  moves: Moves,
  write: Notation,
  metric: Metric,
): string {
  const named = labels.length > 0 ? { labels } : {};
  return askNow({ ask: "replay", board: plainRows(board), moves, write, metric, ...named }).moves;
}

/** A stage of solving row by row. */
export interface Stage {
  readonly name: string;
  /** The place on the line of moves at which it is complete. */
  readonly end: number;
}

export function stagesOf(board: Board, target: Target, moves: Moves): Stage[] {
  return askNow({ ask: "replay", ...inRows(board, target), moves, stages: "rows" }).stages ?? [];
}

/** The ways out for a board that cannot reach its goal. */
export interface Obstacle {
  readonly reaches: GoalName | undefined;
  readonly swap: readonly number[];
}

export function whyUnsolvable(board: Board, target: Target): Obstacle | null {
  const check = (example: Board) =>
    askNow({ ask: "check", ...inRows(board, { ...target, example }) });
  const { solvable, swap } = check(target.example);
  if (solvable) return null;
  return {
    reaches: GOAL_NAMES.find((name) => check(goalBoard(name, sizeOf(board))).solvable),
    swap: swap?.map(Number) ?? [],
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

/** What is wrong with a text, and the field of the paste dialog that may mend it. */
function explained({ code, message, line, remedy }: Refusal): Error {
  if (code === "not-loaded") return new Error("this page takes no walls, blocks or second blank");
  const such = remedy?.value ? `, such as ${remedy.value} (width first)` : "";
  const advice: Record<string, string> = {
    size: `; give the size${such}`,
    blank: "; give the blank",
    columns: "; give the columns",
    pairs: '; if so, tick "Start, then goal"',
  };
  return new Error(
    (line ? `line ${line}: ` : "") + message + (advice[remedy?.setting ?? ""] ?? ""),
  );
}

function contentsOf(
  text: string,
  { goal, size, blank, columns, pairs }: Clues,
): Contents & BoardContents {
  const given = (clue?: string): string | undefined => clue?.trim() || undefined;
  const clues = {
    goal: given(goal),
    size: given(size),
    blank: given(blank),
    columns: given(columns),
    pairs,
  };
  try {
    // Without the module for blocks, only an ordinary board is read.
    return askNow({ ask: "read", board: text, ...clues }) as Contents & BoardContents;
  } catch (error) {
    throw error instanceof Refusal ? explained(error) : error;
  }
}

/** The first puzzle in a text. Throws an error that says what is wrong with it. */
export function readPuzzle(text: string, clues: Clues = {}): Reading {
  if (text.length + (clues.goal ?? "").length > LONGEST_TEXT)
    throw new Error("the text is far too long for a board");
  const found = contentsOf(text, clues);
  const board = { width: found.width, tiles: found.tiles };
  const { width, height } = sizeOf(board);
  if (Math.min(width, height) < MIN_SIDE || Math.max(width, height) > MAX_SIDE) {
    throw new Error(`the board is ${width}x${height}, and this page takes 2x2 to 20x20`);
  }
  const { names: labels, count, note } = found;
  return {
    board,
    goal: found.goal_name ?? (found.goal_tiles && { width, tiles: found.goal_tiles }),
    // The blank shows nothing, whatever the text called it.
    labels: labels.some((label, tile) => tile > 0 && label !== String(tile))
      ? labels.with(0, "0")
      : [],
    ignored: found.ignored,
    count,
    note,
  };
}
