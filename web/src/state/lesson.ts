// The next step of the human method, which follows from the position alone.

import { computed } from "@preact/signals";
import { nextStep, reachableGoal } from "../engine/boards";
import { position, solved, start } from "./game";
import { draft, target } from "./setup";
import { mode } from "./view";

const goal = computed(() => reachableGoal(start.value, target.value));

/** Null outside Learn, on a solved board, and for a goal that has no lesson. */
export const lesson = computed(() =>
  mode.value === "learn" && goal.value && !solved.value
    ? nextStep(position.value, goal.value, draft.value.labels)
    : null,
);
