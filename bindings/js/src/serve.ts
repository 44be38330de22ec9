// What a worker does, on any host. Its module keeps the tables that it builds for later questions.

import { GLUE } from "./glue.js";
import type { News, Request } from "./protocol.js";

/** In a browser, a check takes about a millisecond. */
const CHECK_EVERY_MS = 100;

const now = performance.now.bind(performance);
let glue = GLUE.tiles;

/**
 * Stops the search soon after `isStopped` holds. The library reads the clock about every millisecond,
 * and that is the only JavaScript that a search is sure to run. So the check goes there.
 */
function stopWhen(isStopped: () => boolean): void {
  let due = now() + CHECK_EVERY_MS;
  performance.now = () => {
    if (now() >= due) {
      const stopped = isStopped();
      due = stopped ? Infinity : now() + CHECK_EVERY_MS;
      if (stopped) glue.stop();
    }
    return now();
  };
}

export function serve<Token>(
  request: Request<Token>,
  isStopped: (token: Token) => boolean,
  tell: (news: News) => void,
): void {
  try {
    if ("module" in request) {
      glue = GLUE[request.name];
      glue.initSync({ module: request.module });
      return;
    }
    const { question, weights } = request.job;
    if (weights) glue.provide_weights(new Uint8Array(weights as ArrayBuffer));
    stopWhen(() => isStopped(request.token));
    const hear = (json: string): void => tell({ kind: "progress", json });
    tell({ kind: "answer", json: glue.ask(question, { hear }) });
  } catch (error) {
    tell({ kind: "failed", reason: String(error) });
  }
}
