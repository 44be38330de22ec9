// What the library says about ordinary boards, in the page's types. Nothing here searches.

import { askNow } from "slidewise/unstable-page";
import {
  type Board,
  GOAL_NAMES,
  type Goal,
  type GoalName,
  inRows,
  isPlain,
  labelOf,
  type Size,
  sizeOf,
  swapped,
  type Target,
  UNMARKED,
} from "../model/board";
import type { Moves } from "../model/moves";

type Cell = number | string;

export function plainRows({ width, tiles }: Board): number[][] {
  return inRows(width, tiles);
}

/**
 * A board and its target as a question has them. With markings, tile 7 goes by the label `t7`, and
 * identical tiles by that of the first: the reader may take such a goal's bare numbers for a table.
 */
export function boardQuestion(board: Board, target: Target): { board: Cell[][]; goal: Cell[][] } {
  const { example, labels, ignored } = target;
  const name = (tile: number): Cell => {
    if (tile === 0 || isPlain(target)) return tile;
    return `t${labels.length > 0 ? labels.indexOf(labels[tile] ?? "", 1) : tile}`;
  };
  const wanted = example.tiles.map((tile) => (ignored.includes(tile) ? "?" : name(tile)));
  return { board: inRows(board.width, board.tiles.map(name)), goal: inRows(board.width, wanted) };
}

export function goalBoard(goal: Goal, { width, height }: Size): Board {
  if (typeof goal !== "string") return goal;
  const found = askNow({
    ask: "read",
    board: inRows(width, [...Array(width * height).keys()]),
    goal,
  });
  return { width, tiles: found.puzzle ? [] : (found.goal_tiles ?? []) };
}

/** A random board, or one on which the technique `drill` is next. Throws an error if there is none. */
export function scrambled(goal: Board, drill?: string): Board {
  const { width, height } = sizeOf(goal);
  const { rows } = askNow({
    ask: "scramble",
    size: `${width}x${height}`,
    goal: plainRows(goal),
    drill,
  });
  return { width, tiles: rows.flat().map(Number) };
}

/** The ways out for a board that cannot reach its goal. */
export interface Obstacle {
  readonly reaches: GoalName | undefined;
  readonly swap: readonly number[];
}

export function whyUnsolvable(board: Board, target: Target): Obstacle | null {
  const check = (example: Board) =>
    askNow({ ask: "check", ...boardQuestion(board, { ...target, example }) });
  const { solvable, swap } = check(target.example);
  if (solvable) return null;
  return {
    reaches: GOAL_NAMES.find((name) => check(goalBoard(name, sizeOf(board))).solvable),
    swap: swap?.map((name) => Number(String(name).replace("t", ""))) ?? [],
  };
}

/** One solved board that `board` can reach, or null. Two tiles that may trade places mend the parity. */
export function reachableGoal(board: Board, target: Target): Board | null {
  const { example, ignored } = target;
  if (!whyUnsolvable(board, { example, ...UNMARKED })) return example;
  const looks = example.tiles.map((tile) =>
    tile === 0 ? null : ignored.includes(tile) ? "" : labelOf(target, tile),
  );
  const twin = looks.findLastIndex((look, cell) => looks.indexOf(look) < cell);
  return twin < 0 ? null : swapped(example, twin, looks.lastIndexOf(looks[twin] ?? null, twin - 1));
}

/** The next step of a lesson. Tiles go by their numbers. */
export interface LessonStep {
  readonly technique: string;
  readonly title: string;
  readonly says: string;
  readonly moves: Moves;
  readonly tiles: readonly number[];
  /** For each of `tiles`, its cell after the step. */
  readonly heading: readonly number[];
  readonly finished: readonly number[];
}

export function nextStep(board: Board, goal: Board, labels: readonly string[]): LessonStep | null {
  const question = {
    ask: "teach",
    board: plainRows(board),
    goal: plainRows(goal),
    next: true,
  } as const;
  const { steps, finished } = askNow(question);
  const [step] = steps;
  if (!step) return null;
  // The words need the labels, and the marks the numbers, since labels may repeat.
  const { says } = (labels.length > 0 && askNow({ ...question, labels }).steps[0]) || step;
  return { ...step, says, tiles: step.tiles.map(Number), finished: finished.map(Number) };
}
