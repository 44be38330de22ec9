// The page's words for moves, goals and counts.

import { type Board, type GoalName, locate, type Move } from "../model/board";
import type { Push } from "../state/game";

export const WAYS: Record<Move, string> = { U: "up", D: "down", L: "left", R: "right" };

export const GOALS: Record<GoalName, string> = {
  last: "Blank last",
  first: "Blank first",
  spiral: "Spiral",
};

/** "12,345". The first use of `Intl` takes longer than solving a 3x3 board. */
export function figure(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function moveWord(count: number): string {
  return count === 1 ? "move" : "moves";
}

export function wayOf({ moves }: Push): Move {
  return moves[0] as Move;
}

export function describePush(push: Push): string {
  const others = push.tiles.length > 1 ? `, ${push.tiles.length} tiles` : "";
  return `${push.tile} ${WAYS[wayOf(push)]}${others}`;
}

export function describeCell(board: Board, cell: number): string {
  const { row, column } = locate(board, cell);
  return `row ${row + 1}, column ${column + 1}`;
}

/** "3, 5 and 8", cut short if there are many. */
export function list(numbers: readonly number[]): string {
  const SHOWN = 8;
  const words = numbers.map(String);
  if (words.length > SHOWN + 1) words.splice(SHOWN, Infinity, `${words.length - SHOWN} more`);
  return new Intl.ListFormat("en-GB").format(words);
}
