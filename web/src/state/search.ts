// Asks the solver about the board as it stands, and feeds what it finds into the game.

import { batch } from "@preact/signals";
import { type Progress, search as searchInWorker } from "slidewise/unstable-page";
import { inRows } from "../engine/library";
import { withBound, withSolution } from "../model/game";
import { game, position, proven, searching } from "./game";
import { notice, reasonOf } from "./notice";
import { mode } from "./view";

/** The seconds for a search after a slip, for a press of Solve, and for "Search more". */
const SECONDS = { quick: 3, normal: 10, long: 120 };

let running: AbortController | undefined;

/** Looks for a better plan, unless there can be none. Any move must stop the search. */
export function search(effort: keyof typeof SECONDS): void {
  stopSearch();
  if (proven.value) return;
  const { target, metric, byRows } = game.value;
  searching.value = effort;
  running = new AbortController();
  const { signal } = running;
  // Row by row there is one solution only, which takes the library's default time.
  const how = byRows ? { stages: "rows" as const } : { time_limit_ms: 1000 * SECONDS[effort] };
  const question = { ask: "solve", ...inRows(position.value, target), metric, ...how } as const;
  searchInWorker(question, { signal, onProgress: hear })
    .catch((error: unknown) => {
      if (!signal.aborted) notice.value = `The search failed: ${reasonOf(error)}.`;
    })
    .finally(() => signal.aborted || settle());
}

export function stopSearch(): void {
  running?.abort();
  searching.value = null;
}

/** Ends the search for good. A solution that is on show stays as it is from now on. */
export function settle(): void {
  batch(() => {
    stopSearch();
    const { complete, byRows } = game.value;
    if (complete && (mode.value === "solve" || byRows))
      game.value = { ...game.value, settled: true };
  });
}

function hear({ moves, lower_bound: lowerBound }: Progress): void {
  // The package writes a push as L2, and the page has a letter for each tile.
  const letters = moves.replace(/(\D)(\d+)/g, (_, way: string, count: string) =>
    way.repeat(Number(count)),
  );
  batch(() => {
    game.value = withBound(withSolution(game.value, letters), lowerBound);
    if (proven.value) settle();
  });
}
