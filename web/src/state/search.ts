// Asks the solver about the present position, whenever too little is known about it.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type Progress, search as searchInWorker } from "slidewise/unstable-page";
import { sameBoard } from "../model/board";
import { withAdvice } from "../model/game";
import {
  advice,
  followed,
  game,
  isAlwaysExact,
  metric,
  position,
  proven,
  rules,
  setGame,
  start,
  subject,
  subjectKey,
} from "./game";
import { notice, reasonOf, warn } from "./notice";
import { problem } from "./problem";
import { mode } from "./view";

/** The time limits during a game, for a press of Solve, and for "Search more". */
const SECONDS = { quick: 3, normal: 10, long: 120 };
/** The search of a layout reports nothing until it ends, so "Search more" is shorter there. */
const LONG_LAYOUT_SECONDS = 20;

const running = signal<{ stop: AbortController; seconds: number } | null>(null);
export const searching = computed(() => running.value !== null);
/** Why no position of the present puzzle can be solved, once a search has shown that. */
const deadEnd = signal<{ key: string; reason: string } | null>(null);
export const unsolvable = computed(() =>
  deadEnd.value?.key === subjectKey.value ? deadEnd.value.reason : null,
);

function abort(): void {
  running.peek()?.stop.abort();
  running.value = null;
}

/** Ends the search. What it found is no longer a draft, so that no search changes it unasked. */
export function settle(): void {
  const [found, seconds] = [advice.value, running.value?.seconds];
  batch(() => {
    abort();
    if (found && seconds) setGame(withAdvice(game.value, position.value, { ...found, seconds }));
  });
}

function hear({ moves, lower_bound: bound }: Progress): void {
  const found = { moves: rules.value.read(position.value, moves), bound, seconds: 0 };
  batch(() => {
    setGame(withAdvice(game.value, position.value, found));
    if (proven.value) settle();
  });
}

/** Without a limit, the library searches a layout for a second, or until it has a solution. */
function timeLimitMs(seconds: number): number | undefined {
  // Even a phone that is busy with other things must get to the proof.
  if (isAlwaysExact.value) return 1000 * SECONDS.long;
  if (subject.value.kind === "board") return 1000 * seconds;
  return seconds === SECONDS.long ? 1000 * LONG_LAYOUT_SECONDS : undefined;
}

async function search(seconds: number): Promise<void> {
  abort();
  const stop = new AbortController();
  running.value = { stop, seconds };
  const about = rules.value.question(position.value);
  try {
    const { solvable, reason } = await searchInWorker(
      { ask: "solve", ...about, metric: metric.value, time_limit_ms: timeLimitMs(seconds) },
      { signal: stop.signal, onProgress: hear },
    );
    if (solvable === false && !stop.signal.aborted) {
      deadEnd.value = { key: subjectKey.value, reason: reason ?? "" };
    }
  } catch (error) {
    if (!stop.signal.aborted) warn(`The search failed: ${reasonOf(error)}.`);
  }
  if (!stop.signal.aborted) settle();
}

export function searchMore(): void {
  notice.value = null;
  void search(SECONDS.long);
}

/** Changes whenever a running search would answer the wrong question. */
const question = computed(() => {
  const isShown = (mode.value === "solve" || mode.value === "play") && problem.value === null;
  if (!isShown || followed.value) return null;
  return [mode.value, subjectKey.value, metric.value, position.value.tiles].join();
});

export function keepSearching(): void {
  effect(() => {
    if (question.value === null) return undefined;
    untracked(() => {
      const isFirst = mode.value === "solve" && sameBoard(position.value, start.value);
      const seconds = isFirst ? SECONDS.normal : SECONDS.quick;
      const isKnown =
        proven.value || unsolvable.value !== null || (advice.value?.seconds ?? 0) >= seconds;
      if (!isKnown) void search(seconds);
    });
    return abort;
  });
}
