// Loads the library, and runs its searches one after another in a worker.

import init from "../wasm/slidewise_wasm.js";
import { browser } from "./browser.js";
import type { Host, Job, News, Thread } from "./protocol.js";
import { SlidewiseError, type SolveOptions } from "./types.js";

/** A search that stops by itself keeps its tables. After this long, its worker is replaced instead. */
const GRACE_MS = 3000;

let host = browser;
let loading: Promise<WebAssembly.Module> | undefined;
let thread: Thread | undefined;
/** Takes the news of the job that is running, if any. */
let listen: ((news: News) => void) | undefined;
/** Resolves when the worker is done with every job so far. */
let queue: Promise<unknown> = Promise.resolve();

export function useHost(other: Host): void {
  host = other;
}

async function compile(): Promise<WebAssembly.Module> {
  const bytes = await host.read(new URL("../wasm/slidewise_wasm_bg.wasm", import.meta.url));
  const module = await WebAssembly.compile(bytes);
  await init({ module_or_path: module });
  return module;
}

/** Makes the library ready in this thread. After a failure, the next call tries again. */
export function load(): Promise<WebAssembly.Module> {
  loading ??= compile().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

function hear(news: News): void {
  if (news.kind === "failed") {
    thread?.terminate();
    thread = undefined;
  }
  listen?.(news);
}

/** Starts the worker, unless there is one. */
export function spawn(module: WebAssembly.Module): Thread {
  thread ??= host.spawn(module, hear);
  return thread;
}

/** Settles when the worker is free again. */
async function run(job: Job, { signal, onProgress }: SolveOptions): Promise<unknown> {
  const module = await load();
  signal?.throwIfAborted();
  const worker = spawn(module);
  let grace: ReturnType<typeof setTimeout> | undefined;
  const abort = (): void => {
    worker.stop();
    grace = setTimeout(() => hear({ kind: "failed", reason: "it did not stop" }), GRACE_MS);
  };
  signal?.addEventListener("abort", abort);
  try {
    return await new Promise((resolve, reject) => {
      listen = (news) => {
        if (news.kind === "done") resolve(news.answer);
        if (news.kind === "invalid") reject(new SlidewiseError("invalid", news.reason));
        if (news.kind === "failed") reject(new Error(news.reason));
        if (news.kind === "progress" && !signal?.aborted) onProgress?.(news.solution);
      };
      worker.start(job);
    });
  } finally {
    signal?.removeEventListener("abort", abort);
    clearTimeout(grace);
    listen = undefined;
    worker.stop();
  }
}

/** The worker's answer to a job. An abort rejects at once, while the worker comes to a stop. */
export function search<Answer>(job: Job, options: SolveOptions): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const { signal } = options;
    signal?.throwIfAborted();
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    queue = queue
      .then(() => run(job, options) as Promise<Answer>)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", abort));
  });
}
