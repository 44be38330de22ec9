// What the library says about walls, Klotski and Rush Hour. Their engine is loaded on demand.

import { signal } from "@preact/signals";
import { askNow, type LayoutContents, load, type Subject, search } from "slidewise/unstable-page";
import { EMPTY, hasLevels, type Layout, type LayoutKind, layoutOf, textOf } from "../model/layout";
import { download } from "./download";

/** The shortest solutions of new levels: long enough to be a puzzle, and quick to find. */
const LEVEL_MOVES = { klotski: [20, 80], "rush-hour": [10, 25] };

/** The functions here need this to be true, unless they return a promise. */
export const hasBlocks = signal(false);

export async function loadBlocks(): Promise<void> {
  await download("the solver for this kind of puzzle", () => load("blocks"));
  hasBlocks.value = true;
}

export function layoutQuestion({ kind, width, cells, goal }: Layout): {
  board: string;
  goal: string | null;
  puzzle: LayoutKind;
} {
  return { board: textOf(width, cells), goal, puzzle: kind };
}

/** Throws an error that says what is wrong with the layout. */
export function describeLayout(layout: Layout): LayoutContents {
  const found = askNow({ ask: "read", ...layoutQuestion(layout) });
  if (!found.puzzle) throw new Error("add a wall or a second blank");
  return found;
}

/** The layout in an answer. It has a goal of its own only if that is not the usual one. */
export function layoutFrom({ puzzle = "tiles", board, goal }: Subject): Layout {
  const layout = layoutOf(puzzle, board);
  try {
    if (describeLayout(layout).goal === goal) return layout;
  } catch {
    // Its kind has no usual goal for these pieces.
  }
  return { ...layout, goal };
}

/** Whether the reader takes the cells for this kind of puzzle without being told. */
export function isKindEvident(layout: Layout): boolean {
  try {
    return askNow({ ask: "read", ...layoutQuestion(layout), puzzle: null }).puzzle === layout.kind;
  } catch {
    return false;
  }
}

/** With one blank and single cells, moves are plain letters and solvability needs no search. */
export function hasOneBlank({ kind, cells }: Layout): boolean {
  return kind === "tiles" && cells.filter((cell) => cell === EMPTY).length === 1;
}

/** Why the layout cannot be solved, if that is known without a search. */
export function evidentObstacle(layout: Layout): string | null {
  if (!hasOneBlank(layout)) return null;
  return askNow({ ask: "check", ...layoutQuestion(layout) }).reason ?? null;
}

/** A new level of Klotski or Rush Hour, or else another position of the same pieces. */
export async function shuffled(layout: Layout, signal: AbortSignal): Promise<Layout> {
  await loadBlocks();
  const { kind } = layout;
  const what = hasLevels(kind)
    ? { puzzle: kind, distance: LEVEL_MOVES[kind] }
    : layoutQuestion(layout);
  return layoutFrom(await search({ ask: "scramble", ...what }, { signal }));
}
