// The puzzle as it is being entered, and what stands in the way of solving it.

import { computed, signal } from "@preact/signals";
import { goalBoard, type Obstacle, scrambled, whyUnsolvable } from "../engine/library";
import {
  type Board,
  type Faults,
  faultsOf,
  type Goal,
  type Puzzle,
  type Size,
  sizeOf,
} from "../model/board";
import { notice } from "./notice";

const EXAMPLE: Board = { width: 4, tiles: [5, 1, 7, 3, 9, 2, 12, 4, 13, 14, 0, 8, 11, 6, 10, 15] };
const UNDO_DEPTH = 1000;

export type Part = "board" | "goal";
export type Tool = "swap" | "type";

export const puzzle = signal<Puzzle>({ board: EXAMPLE, goal: "last" });
export const earlier = signal<readonly Puzzle[]>([]);
export const tool = signal<Tool>("swap");
export const chosenPart = signal<Part>("board");

export const size = computed(() => sizeOf(puzzle.value.board));
export const goal = computed(() => goalBoard(puzzle.value.goal, size.value));

/** What the editor shows. A standard goal cannot be edited. */
export const part = computed(() =>
  typeof puzzle.value.goal === "string" ? "board" : chosenPart.value,
);
export const draft = computed(() => (part.value === "board" ? puzzle.value.board : goal.value));

export type Problem =
  | { readonly kind: "faults"; readonly part: Part; readonly faults: Faults }
  | ({ readonly kind: "unsolvable" } & Obstacle);

export const problem = computed((): Problem | null => {
  const parts = { board: puzzle.value.board, goal: goal.value };
  for (const name of [part.value, "board", "goal"] as const) {
    const faults = faultsOf(parts[name]);
    if (faults) return { kind: "faults", part: name, faults };
  }
  const obstacle = whyUnsolvable(parts.board, parts.goal);
  return obstacle && { kind: "unsolvable", ...obstacle };
});

/** Changes the puzzle, in a way that `undoEdit` takes back. */
export function edit(change: Partial<Puzzle>): void {
  earlier.value = [...earlier.value.slice(-UNDO_DEPTH), puzzle.value];
  puzzle.value = { ...puzzle.value, ...change };
  notice.value = null;
}

export function editDraft(board: Board): void {
  edit({ [part.value]: board });
}

export function undoEdit(): void {
  puzzle.value = earlier.value.at(-1) ?? puzzle.value;
  earlier.value = earlier.value.slice(0, -1);
}

/** The present goal if it fits `to`, and otherwise the usual one. */
export function goalFor(to: Size): Goal {
  const { goal } = puzzle.value;
  const same = to.width === size.value.width && to.height === size.value.height;
  return same || typeof goal === "string" ? goal : "last";
}

export function resize(to: Size): void {
  edit({ board: goalBoard(goalFor(to), to), goal: goalFor(to) });
}

export function scramble(): void {
  edit({ board: scrambled(goal.value) });
  chosenPart.value = "board";
}

export function clear(): void {
  editDraft({ ...draft.value, tiles: draft.value.tiles.map(() => 0) });
  tool.value = "type";
}
