// What stands in the way of solving the puzzle.

import { computed } from "@preact/signals";
import { type Obstacle, whyUnsolvable } from "../engine/boards";
import { describeLayout, evidentObstacle, hasBlocks } from "../engine/layouts";
import { type Faults, faultsOf } from "../model/board";
import type { Part } from "../model/draft";
import { HERO, type Layout } from "../model/layout";
import { isMakingLevel, layout, loadFailure } from "./layout";
import { reasonOf } from "./notice";
import { draft, goal, part, target } from "./setup";

export type Problem =
  | { readonly kind: "faults"; readonly part: Part; readonly faults: Faults }
  | ({ readonly kind: "unsolvable" } & Obstacle)
  /** `waiting` passes by itself, `unloaded` needs another try, and `unready` an edit. */
  | { readonly kind: "waiting" | "unloaded" | "unready"; readonly text: string };

function boardProblem(): Problem | null {
  const { board, photo } = draft.value;
  if (photo?.pending) return { kind: "waiting", text: "Reading the picture" };
  if (photo && !photo.straightened) {
    return {
      kind: "unready",
      text: "No board was read from the photo. Check it, or type the board.",
    };
  }
  const parts = { board, goal: goal.value };
  for (const name of [part.value, "board", "goal"] as const) {
    const faults = faultsOf(parts[name]);
    if (faults) return { kind: "faults", part: name, faults };
  }
  const obstacle = whyUnsolvable(board, target.value);
  return obstacle && { kind: "unsolvable", ...obstacle };
}

function layoutProblem(layout: Layout): Problem | null {
  if (!hasBlocks.value) {
    const failure = loadFailure.value;
    return failure
      ? { kind: "unloaded", text: failure }
      : { kind: "waiting", text: "Loading the solver" };
  }
  if (isMakingLevel.value) return { kind: "waiting", text: "Making a level" };
  try {
    describeLayout(layout);
    const reason = evidentObstacle(layout);
    return reason ? { kind: "unready", text: `This cannot be solved. ${reason}` } : null;
  } catch (error) {
    const hero = { klotski: "2×2 block", "rush-hour": "red car" }[layout.kind as string];
    const lacksHero = hero && layout.goal === null && !layout.cells.includes(HERO);
    return { kind: "unready", text: lacksHero ? `Add the ${hero}.` : `${reasonOf(error)}.` };
  }
}

export const problem = computed(() =>
  layout.value ? layoutProblem(layout.value) : boardProblem(),
);

/** Whether the puzzle is one that a link can hold. It may still be unsolvable. */
export const isWhole = computed(
  () => problem.value === null || problem.value.kind === "unsolvable",
);
