// Asks the solver about the board as it stands, and feeds what it finds into the game.

import { signal } from "@preact/signals";
import type { News } from "../engine/protocol";
import { Searcher } from "../engine/searcher";
import { withBound, withSolution } from "../model/game";
import { game, position, proven } from "./game";
import { notice } from "./notice";

/** The seconds for a search after a slip, for a press of Solve, and for "Search more". */
const SECONDS = { quick: 3, normal: 10, long: 120 };

export type Effort = keyof typeof SECONDS;

/** The search that is running, if any. */
export const searching = signal<Effort | null>(null);

let searcher: Searcher | undefined;

export function startSolver(module: WebAssembly.Module): void {
  searcher = new Searcher(module);
}

/** Looks for a shorter plan, unless there can be none. Any move must stop the search. */
export function search(effort: Effort): void {
  stopSearch();
  if (proven.value) return;
  const { goal, metric } = game.value;
  searching.value = effort;
  searcher?.start({ board: position.value, goal, metric, seconds: SECONDS[effort] }, hear);
}

export function stopSearch(): void {
  searcher?.stop();
  searching.value = null;
}

function hear(news: News): void {
  if (news.kind === "solution") game.value = withSolution(game.value, news.moves);
  if ("bound" in news) game.value = withBound(game.value, news.bound);
  if (news.kind === "failed") notice.value = `The search failed: ${news.reason}.`;
  if (news.kind === "failed" || news.kind === "done" || proven.value) stopSearch();
}
