// Chooses the kind of puzzle, loads the engine for layouts, and makes their levels.

import { batch, computed, effect, signal } from "@preact/signals";
import { hasBlocks, loadBlocks, shuffled } from "../engine/layouts";
import { type Draft, EXAMPLE } from "../model/draft";
import { CLASSIC_KLOTSKI, EMPTY_RUSH_HOUR, type Layout, WALLED_EXAMPLE } from "../model/layout";
import { reasonOf, warn } from "./notice";
import { earlier, puzzle, replace, start } from "./puzzle";

const FIRST_PUZZLES = {
  board: EXAMPLE,
  klotski: CLASSIC_KLOTSKI,
  "rush-hour": EMPTY_RUSH_HOUR,
  tiles: WALLED_EXAMPLE,
};

export type OfferedKind = keyof typeof FIRST_PUZZLES;

export const layout = computed(() => (puzzle.value.kind === "board" ? null : puzzle.value));
/** Why the engine is not there, once loading it has failed. */
export const loadFailure = signal<string | null>(null);

/** The puzzle in whose place a level is being made. Any edit calls that off. */
const awaitsLevel = signal<Draft | null>(null);
export const isMakingLevel = computed(() => awaitsLevel.value === puzzle.value);

/** The empty trays that were shown while a first level was made. */
const standIns = new WeakSet<Draft>();

export async function loadEngine(): Promise<void> {
  loadFailure.value = null;
  await loadBlocks().catch((error: unknown) => {
    loadFailure.value = reasonOf(error);
  });
}

/** Makes a level, and passes it to `take` unless the puzzle has changed meanwhile. */
async function makeLevel(of: Layout, take: (level: Layout) => void): Promise<void> {
  const stop = new AbortController();
  awaitsLevel.value = of;
  const stopWatching = effect(() => void (puzzle.value === of || stop.abort()));
  try {
    take(await shuffled(of, stop.signal));
  } catch (error) {
    if (puzzle.value === of && hasBlocks.value) warn(`No level was made: ${reasonOf(error)}.`);
  } finally {
    stopWatching();
    if (awaitsLevel.value === of) awaitsLevel.value = null;
  }
}

export function shuffleLayout(then?: () => void): void {
  if (!layout.value || isMakingLevel.value) return;
  void makeLevel(layout.value, (level) => {
    replace(level);
    then?.();
  });
}

/** Returns to the last puzzle of a kind, or else starts its first. */
export function chooseKind(kind: OfferedKind): void {
  // A copy, so that a level meant for an earlier choice does not take this one's place.
  const first = { ...FIRST_PUZZLES[kind] };
  const last = earlier.value.findLast((draft) => draft.kind === kind && !standIns.has(draft));
  batch(() => {
    start(last ?? first);
    if (last || first.kind !== "rush-hour") return;
    standIns.add(first);
    // The stand-in gets no step of Undo.
    void makeLevel(first, (level) => {
      puzzle.value = level;
    });
  });
}

const needsEngine = computed(() => layout.value !== null && !hasBlocks.value);

effect(() => {
  if (needsEngine.value) void loadEngine();
});
