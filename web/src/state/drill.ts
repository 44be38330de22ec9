// Boards on which to practise one technique. They stand in for the person's own, until that is over.

import { batch, computed, signal } from "@preact/signals";
import { goalBoard, nextStep, scrambled } from "../engine/boards";
import { type Board, type Size, sizeOf } from "../model/board";
import { type Draft, draftOf } from "../model/draft";
import { game, games, solved } from "./game";
import { lesson } from "./lesson";
import { earlier, puzzle, replace, undoEdit } from "./puzzle";
import { draft, size } from "./setup";

/** The library's names, and those for people. */
export const TECHNIQUES = {
  walk: "Walk a tile",
  "row-end": "End of a row",
  corner: "Out of the corner",
  "last-rows": "Last two rows",
  "last-square": "Last square",
};

export type Technique = keyof typeof TECHNIQUES;

/** Every technique comes up on a board of this size. */
const DRILL_SIZE = { width: 4, height: 4 };

interface Drill {
  readonly technique: Technique;
  readonly draft: Draft;
  /** The puzzle that it stands in for. */
  readonly own: Draft;
  /** How many tiles were finished at its start. */
  readonly finished: number;
}

const latest = signal<Drill | null>(null);

/** A drill lasts while its board is shown, and one Undo brings back the person's own. */
export const drill = computed(() => {
  const now = latest.value;
  return now?.draft === puzzle.value && now.own === earlier.value.at(-1) ? now : null;
});

export const isDrillPassed = computed(
  () => solved.value || (lesson.value?.finished.length ?? 0) > (drill.value?.finished ?? Infinity),
);

/** Returns to the person's own board. The drill's game goes, so that it crowds out none of theirs. */
export function endDrill(): void {
  if (!drill.value) return;
  batch(() => {
    const over = game.value;
    games.value = games.value.filter((other) => other !== over);
    undoEdit();
  });
}

/** Starts a board on which `technique` is next, of the present size if that ever needs it. */
export function startDrill(technique: Technique): void {
  batch(() => {
    endDrill();
    const goal = typeof draft.value.goal === "string" ? draft.value.goal : "last";
    const boardOf = (of: Size): Board => scrambled(goalBoard(goal, of), technique);
    let board: Board;
    try {
      board = boardOf(size.value);
    } catch {
      board = boardOf(DRILL_SIZE);
    }
    const finished = nextStep(board, goalBoard(goal, sizeOf(board)), [])?.finished.length ?? 0;
    latest.value = { technique, draft: draftOf({ board, goal }), own: puzzle.value, finished };
    replace(latest.value.draft);
  });
}
