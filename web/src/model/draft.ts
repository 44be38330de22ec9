// A puzzle as a person enters it. It is one value, so a new puzzle inherits nothing from the last,
// and Undo, Back and a reload each bring it back whole.

import { type Board, faultsOf, type Puzzle, UNMARKED } from "./board";
import type { Layout } from "./layout";
import type { Photo, Picture } from "./photo";

/** An ordinary board. While someone types, its board and goal need not be valid. */
export interface BoardDraft extends Puzzle {
  readonly kind: "board";
  /** A goal of the person's own, kept while a standard one is chosen. */
  readonly ownGoal: Board | null;
  readonly picture: Picture | null;
  readonly photo: Photo | null;
}

export type Draft = BoardDraft | Layout;

export const VIEWS = ["setup", "photo", "solve", "learn", "play"] as const;
export const TOOLS = ["swap", "type", "label", "ignore"] as const;
export const PARTS = ["board", "goal"] as const;

export type View = (typeof VIEWS)[number];
export type Tool = (typeof TOOLS)[number];
export type Part = (typeof PARTS)[number];

/** A new puzzle, with the usual goal and plain tiles unless `puzzle` has others. */
export function draftOf(puzzle: Pick<Puzzle, "board"> & Partial<Puzzle>): BoardDraft {
  const { board, goal = "last", labels = UNMARKED.labels, ignored = UNMARKED.ignored } = puzzle;
  return { kind: "board", board, goal, labels, ignored, ownGoal: null, picture: null, photo: null };
}

export const EXAMPLE = draftOf({
  board: { width: 4, tiles: [5, 1, 7, 3, 9, 2, 12, 4, 13, 14, 0, 8, 11, 6, 10, 15] },
});

export function isHalfTyped(draft: Draft): boolean {
  if (draft.kind !== "board") return false;
  return [draft.board, draft.goal].some((part) => typeof part !== "string" && faultsOf(part));
}

/** The ids of the images that a draft shows. */
export function imagesOf(draft: Draft): string[] {
  if (draft.kind !== "board") return [];
  const { picture, photo } = draft;
  const ids = [picture?.image, photo?.image, photo?.finished, photo?.straightened];
  return ids.filter((id) => typeof id === "string");
}

export function withoutImages(draft: Draft): Draft {
  return draft.kind === "board" ? { ...draft, picture: null, photo: null } : draft;
}
