// What a worker does, on any host. Its one solver keeps the tables that it builds for later jobs.

import { initSync, type Listener, StopSwitch, WorkerSolver } from "../wasm/slidewise_wasm.js";
import type { Job, News, Request } from "./protocol.js";
import { isRefusal } from "./question.js";
import type { Solution } from "./types.js";

/** For tables and search together. With a browser's own needs, a page stays under 300 MB. */
const MEMORY_MIB = 80;

/** In a browser, a check takes about a millisecond. */
const CHECK_EVERY_MS = 100;

const now = performance.now.bind(performance);
let solver: WorkerSolver | undefined;

/**
 * A switch that is pressed soon after `isStopped` holds. The library reads the clock about every
 * millisecond, and that is the only JavaScript that a search is sure to run. So the check goes there.
 */
function stopWhen(isStopped: () => boolean): StopSwitch {
  const stop = new StopSwitch();
  let due = now() + CHECK_EVERY_MS;
  performance.now = () => {
    if (now() >= due) {
      const stopped = isStopped();
      due = stopped ? Infinity : now() + CHECK_EVERY_MS;
      if (stopped) stop.press();
    }
    return now();
  };
  return stop;
}

function answer(job: Job, stop: StopSwitch, tell: (news: News) => void): unknown {
  solver ??= new WorkerSolver(MEMORY_MIB);
  const { question } = job;
  if (job.kind === "hint") return JSON.parse(solver.hint(question, stop));
  if (job.kind === "verify") return JSON.parse(solver.verify(question, stop, job.moves));
  if (job.kind === "scramble") {
    return JSON.parse(solver.scramble(question, stop, job.seed, job.distance));
  }
  let best: Solution | undefined;
  const listener: Listener = {
    solution(moves, length, lowerBound) {
      if (moves === best?.moves && lowerBound <= best.lowerBound) return;
      best = { moves, length, lowerBound, optimal: length === lowerBound };
      tell({ kind: "progress", solution: best });
    },
    bound: (lowerBound) => best && listener.solution(best.moves, best.length, lowerBound),
  };
  solver.solve(question, stop, job.stages, listener);
  return best;
}

export function serve<Token>(
  request: Request<Token>,
  isStopped: (token: Token) => boolean,
  tell: (news: News) => void,
): void {
  try {
    if (!("job" in request)) return void initSync({ module: request });
    const stop = stopWhen(() => isStopped(request.token));
    tell({ kind: "done", answer: answer(request.job, stop, tell) });
  } catch (error) {
    tell(
      isRefusal(error)
        ? { kind: "invalid", reason: error.message }
        : { kind: "failed", reason: String(error) },
    );
  }
}
