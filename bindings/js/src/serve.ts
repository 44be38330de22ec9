// The worker that searches. Its one solver keeps the tables that it builds for later questions.

import {
  initSync,
  type Listener,
  PageGoal,
  PageSolver,
  StopSwitch,
} from "../../../bindings/wasm/pkg/slidewise_wasm";
import { watchLease } from "./lease";
import type { Job, News, Request } from "./protocol";

/** For tables and search together. With the browser's own needs, the page stays under 300 MB. */
const MEMORY_MIB = 80;

let solver: PageSolver | undefined;

function tell(news: News): void {
  postMessage(news);
}

function answer({ board, target, metric, byRows, seconds, lease }: Job): void {
  solver ??= new PageSolver(MEMORY_MIB);
  const numbers = (tiles: readonly number[]): Uint16Array => Uint16Array.from(tiles);
  const { example, labels, ignored } = target;
  const goal = new PageGoal(board.width, numbers(example.tiles), [...labels], numbers(ignored));
  const stop = new StopSwitch();
  watchLease(lease, () => stop.press());
  const listener: Listener = {
    solution: (moves, bound) => tell({ kind: "solution", moves, bound }),
    bound: (bound) => tell({ kind: "bound", bound }),
  };
  if (byRows) solver.solve_by_rows(numbers(board.tiles), goal, metric, stop, listener);
  else solver.solve(numbers(board.tiles), goal, metric, seconds, stop, listener);
  tell({ kind: "done" });
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  try {
    if ("board" in data) answer(data);
    else initSync({ module: data });
  } catch (error) {
    tell({ kind: "failed", reason: String(error) });
  }
});
