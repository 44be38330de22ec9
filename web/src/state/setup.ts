// The puzzle as it is being entered, and what stands in the way of solving it.

import { batch, computed, signal } from "@preact/signals";
import { goalBoard, type Obstacle, scrambled, whyUnsolvable } from "../engine/library";
import {
  type Board,
  type Faults,
  faultsOf,
  type Goal,
  type GoalName,
  isPlain,
  type Size,
  sameSize,
  sizeOf,
  swapped,
  type Target,
  UNMARKED,
} from "../model/board";
import type { Draft, Part, Tool } from "../model/draft";
import { notice } from "./notice";

const EXAMPLE: Board = { width: 4, tiles: [5, 1, 7, 3, 9, 2, 12, 4, 13, 14, 0, 8, 11, 6, 10, 15] };
const UNDO_DEPTH = 1000;

export const puzzle = signal<Draft>({
  board: EXAMPLE,
  goal: "last",
  ...UNMARKED,
  ownGoal: null,
  picture: null,
  photo: null,
});
export const earlier = signal<readonly Draft[]>([]);
export const tool = signal<Tool>("swap");
export const chosenPart = signal<Part>("board");
/** Whether the last edit was a swap. Every other swap is unsolvable, which is then no news. */
export const swapping = signal(false);

export const size = computed(() => sizeOf(puzzle.value.board));
export const goal = computed(() => goalBoard(puzzle.value.goal, size.value));
export const target = computed((): Target => {
  const { labels, ignored } = puzzle.value;
  return { example: goal.value, labels, ignored };
});

/** What the editor shows. A standard goal cannot be edited. */
export const part = computed(() =>
  typeof puzzle.value.goal === "string" ? "board" : chosenPart.value,
);
export const edited = computed(() => (part.value === "board" ? puzzle.value.board : goal.value));

export type Problem =
  | { readonly kind: "faults"; readonly part: Part; readonly faults: Faults }
  | ({ readonly kind: "unsolvable" } & Obstacle);

export const problem = computed((): Problem | null => {
  const parts = { board: puzzle.value.board, goal: goal.value };
  for (const name of [part.value, "board", "goal"] as const) {
    const faults = faultsOf(parts[name]);
    if (faults) return { kind: "faults", part: name, faults };
  }
  const obstacle = whyUnsolvable(parts.board, target.value);
  return obstacle && { kind: "unsolvable", ...obstacle };
});

/** Changes the puzzle, in a way that `undoEdit` takes back. */
export function edit(change: Partial<Draft>): void {
  const next = { ...puzzle.value, ...change };
  // A picture keeps its pieces whatever the goal. Only another size cuts it anew.
  const recut = next.picture &&
    !sameSize(next.picture.cut, next.board) && {
      picture: { ...next.picture, cut: goalBoard(next.goal, sizeOf(next.board)) },
    };
  batch(() => {
    earlier.value = [...earlier.value.slice(-UNDO_DEPTH), puzzle.value];
    puzzle.value = { ...next, ...recut };
    notice.value = null;
    swapping.value = false;
  });
}

export function editShown(board: Board): void {
  edit({ [part.value]: board });
}

/** Swaps two cells of a part. Whoever moves a tile has checked it. */
export function swap(which: Part, a: number, b: number): void {
  const { photo, board } = puzzle.value;
  const before = which === "board" ? board : goal.value;
  const moved = [before.tiles[a], before.tiles[b]];
  const doubtful = photo?.doubtful.filter((tile) => !moved.includes(tile)) ?? [];
  edit({ [which]: swapped(before, a, b), photo: photo && { ...photo, doubtful } });
  swapping.value = true;
}

export function undoEdit(): void {
  batch(() => {
    puzzle.value = earlier.value.at(-1) ?? puzzle.value;
    earlier.value = earlier.value.slice(0, -1);
  });
}

/** The present goal if it fits `to` and is not one of labels or pieces, and otherwise the usual one. */
export function goalFor(to: Size): Goal {
  const { goal, photo } = puzzle.value;
  const same = to.width === size.value.width && to.height === size.value.height;
  return typeof goal === "string" || (same && isPlain(puzzle.value) && !photo) ? goal : "last";
}

/** What does not carry over to another puzzle: its markings, its photo, and pieces cut from that. */
export function withoutOwnTiles(): Partial<Draft> {
  const { photo, picture } = puzzle.value;
  return {
    ...UNMARKED,
    photo: null,
    picture: picture?.image === photo?.straightened ? null : picture,
  };
}

export function resize(to: Size): void {
  edit({ ...withoutOwnTiles(), board: goalBoard(goalFor(to), to), goal: goalFor(to) });
}

export function chooseGoal(name: GoalName | "own"): void {
  const { board, goal: present, ownGoal } = puzzle.value;
  const own = typeof present === "string" ? ownGoal : present;
  const fitting = own && sameSize(own, board) ? own : goal.value;
  edit({ goal: name === "own" ? fitting : name, ownGoal: own });
  chosenPart.value = name === "own" ? "goal" : "board";
}

export async function scramble(): Promise<void> {
  edit({ board: await scrambled(goal.value) });
  chosenPart.value = "board";
}

export function clear(): void {
  editShown({ ...edited.value, tiles: edited.value.tiles.map(() => 0) });
  tool.value = "type";
}

/** Gives a tile a label, or its number again if `text` is empty. */
export function relabel(tile: number, text: string): void {
  const { board, labels } = puzzle.value;
  const label = (other: number): string => (other === tile ? text : labels[other]) || String(other);
  const next = board.tiles.map((_, other) => label(other));
  edit({ labels: next.some((label, other) => label !== String(other)) ? next : [] });
}

export function toggleIgnored(tile: number): void {
  const { ignored } = puzzle.value;
  const others = ignored.filter((other) => other !== tile);
  edit({
    ignored: others.length < ignored.length ? others : [...others, tile].sort((a, b) => a - b),
  });
}
