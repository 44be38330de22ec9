// The game of the present puzzle. All that the page says about it follows from `position`.

import { computed, signal } from "@preact/signals";
import { rulesOf } from "../engine/rules";
import {
  advise,
  type Game,
  keyOf,
  newGame,
  type Solution,
  type Subject,
  startOf,
} from "../model/game";
import { after, countMoves, type Moves, turnsOf } from "../model/moves";
import { restOf, stagesOf } from "../model/row-by-row";
import { layout } from "./layout";
import { draft, target } from "./setup";
import { mode } from "./view";

/** Back and Undo return to earlier puzzles, and find their games. */
const GAMES_KEPT = 5;
/** A board of at most so many cells is proven in an instant, so it never shows a draft. */
const ALWAYS_EXACT_CELLS = 9;

/** The latest first. */
export const games = signal<readonly Game[]>([]);

export const subject = computed(
  (): Subject => layout.value ?? { kind: "board", board: draft.value.board, target: target.value },
);
export const subjectKey = computed(() => keyOf(subject.value));
export const rules = computed(() => rulesOf(subject.value));
export const start = computed(() => startOf(subject.value));

export const isAlwaysExact = computed(
  () => subject.value.kind === "board" && start.value.tiles.length <= ALWAYS_EXACT_CELLS,
);

export const game = computed(() => {
  const known = games.value.find((other) => keyOf(other.subject) === subjectKey.value);
  // Whoever counts pushes goes on counting them.
  const isPushing = subject.value.kind === "board" && games.value[0]?.metric === "multi";
  return known ?? newGame(subject.value, isPushing ? "multi" : rules.value.metrics[0]);
});

export function setGame(next: Game): void {
  const key = keyOf(next.subject);
  games.value = [next, ...games.value.filter((other) => keyOf(other.subject) !== key)].slice(
    0,
    GAMES_KEPT,
  );
}

// These change less often than the game, and so spare work on each move of a long solution.
export const history = computed(() => game.value.history);
const stored = computed(() => game.value.solutions);
/** Solutions that were stored are not taken on trust. */
const solutions = computed(() => {
  const solves = ({ from, moves }: Solution): boolean =>
    rules.value.evidentBound(after(from, moves), "single") === 0;
  return subject.value.kind === "board" ? stored.value : stored.value.filter(solves);
});

/** A lesson counts single tiles. */
export const metric = computed(() => (mode.value === "learn" ? "single" : game.value.metric));
export const position = computed(() => after(start.value, history.value));
export const turnsMade = computed(() => turnsOf(history.value, metric.value));
export const canUndo = computed(() => history.value !== "" || game.value.restarts.length > 0);

const evidentBound = computed(() => rules.value.evidentBound(position.value, metric.value));
export const solved = computed(() => evidentBound.value === 0);

const known = computed(() => advise(solutions.value, metric.value, position.value));
export const bound = computed(() => Math.max(known.value?.bound ?? 0, evidentBound.value));

/** The stored row-by-row solutions, while they are shown. */
export const followed = computed(() =>
  game.value.rowByRow?.isFollowed ? game.value.rowByRow : null,
);

/** The best known way on. */
export const advice = computed(() => {
  if (solved.value) return { moves: "", bound: 0, seconds: 0 };
  if (followed.value)
    return { moves: restOf(followed.value, metric.value, history.value), bound: 0, seconds: 0 };
  const isDraft = known.value && countMoves(known.value.moves, metric.value) > bound.value;
  return isDraft && isAlwaysExact.value ? null : known.value;
});

export const turnsAhead = computed(() => turnsOf(advice.value?.moves ?? "", metric.value));
export const remaining = computed(() => advice.value && turnsAhead.value.length);
export const proven = computed(() => remaining.value === bound.value);

/** The moves made and those ahead, once a way on is known. */
export const wholeLine = computed(
  (): Moves | null => advice.value && history.value + advice.value.moves,
);

export const stages = computed(() =>
  followed.value ? stagesOf(start.value, target.value, wholeLine.value ?? "", metric.value) : [],
);

const boundAtStart = computed(() => {
  const found = advise(solutions.value, metric.value, start.value)?.bound ?? 0;
  return Math.max(found, rules.value.evidentBound(start.value, metric.value));
});

/** Whether the whole line is optimal, and not only what remains of it. */
export const provenFromStart = computed(
  () =>
    wholeLine.value !== null && countMoves(wholeLine.value, metric.value) === boundAtStart.value,
);
