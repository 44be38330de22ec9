// The page's words for moves, goals and counts.

import { type Board, type GoalName, locate, type Way } from "../model/board";
import { hasLevels, type Layout, type LayoutKind } from "../model/layout";
import type { Turn } from "../state/upcoming";

const WAY_WORDS: Record<Way, string> = { U: "up", D: "down", L: "left", R: "right" };

export const GOALS: Record<GoalName, string> = {
  last: "Blank last",
  first: "Blank first",
  spiral: "Spiral",
};

export const KINDS: Record<LayoutKind | "board", string> = {
  board: "Tiles",
  klotski: "Klotski",
  "rush-hour": "Rush Hour",
  tiles: "Walls",
  blocks: "Blocks",
};

export function shuffleWord(layout: Layout | null): string {
  return layout && hasLevels(layout.kind) ? "New level" : "Scramble";
}

/** "12,345". The first use of `Intl` takes longer than solving a 3x3 board. */
export function figure(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function moveWord(count: number): string {
  return count === 1 ? "move" : "moves";
}

/** The straight stretches of a path. */
export function legsOf(path: readonly Way[]): { way: Way; cells: number }[] {
  const legs = path.join("").match(/(.)\1*/g) ?? [];
  return legs.map((leg) => ({ way: leg[0] as Way, cells: leg.length }));
}

/** "2 left, 2 tiles", or "G down 2, right". */
export function describeTurn({ label, tiles, path }: Turn): string {
  const legs = legsOf(path).map(
    ({ way, cells }) => WAY_WORDS[way] + (cells > 1 ? ` ${cells}` : ""),
  );
  return `${label} ${legs.join(", ")}${tiles.length > 1 ? `, ${tiles.length} tiles` : ""}`;
}

export function describeCell(board: Board, cell: number): string {
  const { row, column } = locate(board, cell);
  return `row ${row + 1}, column ${column + 1}`;
}

/** "3, 5 and 8", cut short if there are many. */
export function list(items: readonly (number | string)[]): string {
  const SHOWN = 4;
  const words = items.map(String);
  if (words.length > SHOWN + 1) words.splice(SHOWN, Infinity, `${words.length - SHOWN} more`);
  return new Intl.ListFormat("en-GB").format(words);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
