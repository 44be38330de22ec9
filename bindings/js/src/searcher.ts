// Runs searches one after another in a worker.

import { host, withModule } from "./modules.js";
import type { Compiled, Job, News, Thread } from "./protocol.js";
import { type Answers, answerOf, jsonOf, type Progress, type Question } from "./records.js";

/** A search that stops by itself keeps its tables. After this long, its worker is replaced instead. */
const GRACE_MS = 3000;

export interface Watch {
  readonly signal?: AbortSignal | undefined;
  /** Gets the best solution so far, each time that it or its lower bound improves. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

let worker: { readonly compiled: Compiled; readonly thread: Thread } | undefined;
/** Takes the news of the search that is running, if any. */
let listen: ((news: News) => void) | undefined;
let weights: BufferSource | undefined;
/** Resolves when the worker is done with every search so far. */
let queue: Promise<unknown> = Promise.resolve();

function hear(news: News): void {
  if (news.kind === "failed") {
    worker?.thread.terminate();
    worker = undefined;
  }
  listen?.(news);
}

/** The worker for a module. It replaces one for another, so no search may be running. */
function spawn(compiled: Compiled): Thread {
  if (worker?.compiled !== compiled) {
    worker?.thread.terminate();
    worker = { compiled, thread: host.spawn(compiled, hear) };
  }
  return worker.thread;
}

/** Starts the worker ahead of the first search. */
export function warmUp(compiled: Compiled): void {
  if (!worker) spawn(compiled);
}

/** Takes solutions and bare bounds, and passes on the best so far when it improves. */
function improvements({ signal, onProgress }: Watch): (update: Partial<Progress>) => void {
  let best: Partial<Progress> = {};
  return (update) => {
    const { moves, length, lower_bound = 0 } = { ...best, ...update };
    if (typeof moves !== "string" || length === undefined || signal?.aborted) return;
    if (moves === best.moves && lower_bound <= (best.lower_bound ?? 0)) return;
    const progress = { moves, length, lower_bound, optimal: length === lower_bound };
    best = progress;
    onProgress?.(progress);
  };
}

/**
 * The weights for the multi-tile metric, which most programs never need. Without them, as on a page
 * that is offline, the search ranks boards by the other metric's, and may find longer solutions.
 */
async function multiTileWeights(): Promise<BufferSource | undefined> {
  weights ??= await host.read(new URL("../wasm/multi.bin", import.meta.url)).catch(() => undefined);
  return weights;
}

/** Settles when the worker is free again. */
async function run<Answer>(compiled: Compiled, job: Job, watch: Watch): Promise<Answer> {
  const { signal } = watch;
  signal?.throwIfAborted();
  const [thread, improve] = [spawn(compiled), improvements(watch)];
  let grace: ReturnType<typeof setTimeout> | undefined;
  const abort = (): void => {
    thread.stop();
    grace = setTimeout(() => hear({ kind: "failed", reason: "it did not stop" }), GRACE_MS);
  };
  signal?.addEventListener("abort", abort);
  try {
    const json = await new Promise<string>((resolve, reject) => {
      listen = (news) => {
        if (news.kind === "answer") resolve(news.json);
        if (news.kind === "failed") reject(new Error(news.reason));
        if (news.kind === "progress") improve(JSON.parse(news.json));
      };
      thread.start(job);
    });
    const answer = answerOf<Answer & Partial<Progress>>(json);
    improve(answer);
    return answer;
  } finally {
    signal?.removeEventListener("abort", abort);
    clearTimeout(grace);
    listen = undefined;
    thread.stop();
  }
}

/**
 * The worker's answer to a question, which is copied at once. Searches run in the order of their
 * calls. An abort rejects at once, while the worker comes to a stop.
 */
export function search<Ask extends keyof Answers>(
  question: Question<Ask>,
  watch: Watch = {},
): Promise<Answers[Ask]> {
  return new Promise((resolve, reject) => {
    const [{ signal }, json] = [watch, jsonOf(question)];
    signal?.throwIfAborted();
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    const isMulti = /^(multi|mtm)/i.test(String(question.metric));
    const answer = async (compiled: Compiled): Promise<Answers[Ask]> => {
      const job = { question: json, weights: isMulti ? await multiTileWeights() : undefined };
      return run(compiled, job, watch);
    };
    queue = queue
      .then(() => withModule(answer))
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", abort));
  });
}
