// The next step of the human method, which follows from the position alone, and drills for it.

import { batch, computed } from "@preact/signals";
import { goalBoard, nextStep, reachableGoal, scrambled } from "../engine/boards";
import type { Board, Size } from "../model/board";
import { draftOf } from "../model/draft";
import { position, solved, start } from "./game";
import { start as startPuzzle } from "./puzzle";
import { draft, size, target } from "./setup";
import { mode } from "./view";

/** The library's names, and those for people. */
export const TECHNIQUES = {
  walk: "Walk a tile",
  "row-end": "End of a row",
  corner: "Out of the corner",
  "last-rows": "Last two rows",
  "last-square": "Last square",
};

/** Every technique comes up on a board of this size. */
const DRILL_SIZE = { width: 4, height: 4 };

const goal = computed(() => reachableGoal(start.value, target.value));

/** Null outside Learn, on a solved board, and for a goal that has no lesson. */
export const lesson = computed(() =>
  mode.value === "learn" && goal.value && !solved.value
    ? nextStep(position.value, goal.value, draft.value.labels)
    : null,
);

/** Starts a board on which `technique` is next, of the present size if that ever needs it. */
export function drill(technique: string): void {
  const goal = typeof draft.value.goal === "string" ? draft.value.goal : "last";
  const boardOf = (of: Size): Board => scrambled(goalBoard(goal, of), technique);
  let board: Board;
  try {
    board = boardOf(size.value);
  } catch {
    board = boardOf(DRILL_SIZE);
  }
  batch(() => {
    startPuzzle(draftOf({ board, goal }));
    mode.value = "learn";
  });
}
