// Edits an ordinary board: its tiles, goal and markings.

import { batch, computed } from "@preact/signals";
import { goalBoard, scrambled } from "../engine/boards";
import {
  type Board,
  emptyBoard,
  type GoalName,
  type Size,
  sameSize,
  sizeOf,
  swapped,
  type Target,
} from "../model/board";
import { type BoardDraft, draftOf, EXAMPLE, type Part, type Tool } from "../model/draft";
import { checkedPart, type Photo } from "../model/photo";
import { puzzle, replace, start, swapping } from "./puzzle";
import { chosenPart, tool } from "./view";

/** The puzzle as an ordinary board. While it is a layout, nothing shows or edits this stand-in. */
export const draft = computed(() => (puzzle.value.kind === "board" ? puzzle.value : EXAMPLE));

export const size = computed(() => sizeOf(draft.value.board));
export const goal = computed(() => goalBoard(draft.value.goal, size.value));
export const target = computed((): Target => {
  const { labels, ignored } = draft.value;
  return { example: goal.value, labels, ignored };
});

/** What the editor shows. A standard goal cannot be edited, and labels are given on the board. */
export const part = computed(() =>
  typeof draft.value.goal === "string" || tool.value === "label" ? "board" : chosenPart.value,
);
export const edited = computed(() => (part.value === "board" ? draft.value.board : goal.value));

export function edit(change: Partial<BoardDraft>): void {
  replace({ ...draft.value, ...change });
}

/** Whoever puts a tile in a cell has checked it. A board typed over an unread photo replaces that. */
function photoAfter(which: Part, before: Board, now: Board): Photo | null {
  const { photo } = draft.value;
  if (!photo?.straightened) return null;
  if (which !== checkedPart(photo)) return photo;
  const cells = [...now.tiles.keys()].filter((cell) => now.tiles[cell] !== before.tiles[cell]);
  return {
    ...photo,
    doubtful: photo.doubtful.filter((tile) => !cells.includes(now.tiles.indexOf(tile))),
    checked: [...new Set([...photo.checked, ...cells])],
  };
}

function boardOf(which: Part): Board {
  return which === "board" ? draft.value.board : goal.value;
}

export function rearrange(which: Part, board: Board): void {
  edit({ [which]: board, photo: photoAfter(which, boardOf(which), board) });
}

export function swap(which: Part, a: number, b: number): void {
  batch(() => {
    rearrange(which, swapped(boardOf(which), a, b));
    swapping.value = true;
  });
}

export function choosePart(which: Part): void {
  batch(() => {
    chosenPart.value = which;
    // In the goal, typing a label places its tile, and renames nothing.
    if (tool.value === "label" && which === "goal") tool.value = "type";
  });
}

export function chooseTool(chosen: Tool): void {
  batch(() => {
    tool.value = chosen;
    if (chosen === "label") chosenPart.value = "board";
  });
}

export function chooseGoal(name: GoalName | "own"): void {
  const { board, goal: present, ownGoal } = draft.value;
  const own = typeof present === "string" ? ownGoal : present;
  const fitting = own && sameSize(own, board) ? own : goal.value;
  batch(() => {
    edit({ goal: name === "own" ? fitting : name, ownGoal: own });
    choosePart(name === "own" ? "goal" : "board");
  });
}

/** The same puzzle with nothing of its photo. Pieces take their goal and their likenesses along. */
function withoutPhoto(): BoardDraft {
  const { photo, board } = draft.value;
  return photo?.pieces ? draftOf({ board }) : { ...draft.value, photo: null };
}

/** A standard goal and a picture of one's own fit any size, so they stay. */
export function resize(to: Size): void {
  const { goal: present, picture } = withoutPhoto();
  const goal = typeof present === "string" ? present : "last";
  const board = goalBoard(goal, to);
  start({ ...draftOf({ board, goal }), picture: picture && { ...picture, cut: board } });
}

export function scramble(): void {
  const next = withoutPhoto();
  start({ ...next, board: scrambled(goalBoard(next.goal, size.value)) });
}

/** Starts a new puzzle to type, or empties the goal while that is being edited. */
export function clear(): void {
  batch(() => {
    if (part.value === "goal") edit({ goal: emptyBoard(size.value) });
    else start(draftOf({ board: emptyBoard(size.value) }));
    tool.value = "type";
  });
}

/** Gives a tile a label, or its number again if `text` is empty. */
export function relabel(tile: number, text: string): void {
  const { board, labels } = draft.value;
  const label = (other: number): string => (other === tile ? text : labels[other]) || String(other);
  const next = board.tiles.map((_, other) => label(other));
  edit({ labels: next.some((label, other) => label !== String(other)) ? next : [] });
}

export function toggleIgnored(tile: number): void {
  const { ignored } = draft.value;
  const others = ignored.filter((other) => other !== tile);
  edit({
    ignored: others.length < ignored.length ? others : [...others, tile].sort((a, b) => a - b),
  });
}
