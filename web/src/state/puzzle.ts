// The puzzle, which is one value, and the ones before it.

import { batch, signal } from "@preact/signals";
import { type Draft, EXAMPLE } from "../model/draft";
import { notice, tell } from "./notice";
import { chosenPart, mode, tool } from "./view";

const UNDO_DEPTH = 1000;

export const puzzle = signal<Draft>(EXAMPLE);
export const earlier = signal<readonly Draft[]>([]);
/** Whether the last edit was a swap. Every other swap is unsolvable, which is then no news. */
export const swapping = signal(false);

/** Replaces the puzzle, in a way that one `undoEdit` takes back. */
export function replace(next: Draft): void {
  batch(() => {
    earlier.value = [...earlier.value.slice(-UNDO_DEPTH), puzzle.value];
    puzzle.value = next;
    notice.value = null;
    swapping.value = false;
  });
}

export function undoEdit(): void {
  batch(() => {
    puzzle.value = earlier.value.at(-1) ?? puzzle.value;
    earlier.value = earlier.value.slice(0, -1);
    notice.value = null;
  });
}

/** A notice's offer to return to the puzzle before. */
export const BRING_BACK = {
  label: "Bring it back",
  run: (): void =>
    batch(() => {
      mode.value = "setup";
      undoEdit();
    }),
};

/** Starts on another puzzle in Set up, and says so if that drops a goal that was chosen. */
export function start(next: Draft): void {
  const isUsual = (draft: Draft): boolean =>
    draft.kind === "board" && draft.goal === "last" && draft.ignored.length === 0;
  const dropsGoal = puzzle.value.kind === "board" && !isUsual(puzzle.value) && isUsual(next);
  batch(() => {
    replace(next);
    mode.value = "setup";
    chosenPart.value = "board";
    if (tool.value !== "type") tool.value = "swap";
    if (dropsGoal)
      tell("This new puzzle has the usual goal, not that of the last one.", BRING_BACK);
  });
}
