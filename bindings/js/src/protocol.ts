// What passes between the caller's thread and the worker that searches.

import type { Question } from "../wasm/slidewise_wasm.js";
import type { Solution } from "./types.js";

export type Job = { readonly question: Question } & (
  | { readonly kind: "solve"; readonly stages?: string }
  | { readonly kind: "hint" }
  | { readonly kind: "verify"; readonly moves: string }
  | { readonly kind: "scramble"; readonly seed: bigint; readonly distance: number }
);

/**
 * A worker gets the compiled library first, and then one job at a time. It reads no messages while
 * it searches, so each job comes with a token through which it can be stopped.
 */
export type Request<Token> = WebAssembly.Module | { readonly job: Job; readonly token: Token };

/** Any news but `progress` ends a job. After `failed`, the worker is of no more use. */
export type News =
  | { readonly kind: "progress"; readonly solution: Solution }
  | { readonly kind: "done"; readonly answer: unknown }
  | { readonly kind: "invalid" | "failed"; readonly reason: string };

/** A worker, as the caller's thread sees it. */
export interface Thread {
  start(job: Job): void;
  /** Tells the job to stop, if it has not ended yet. */
  stop(): void;
  /** No more news arrives after this. */
  terminate(): void;
}

/** What differs between a browser and Node. */
export interface Host {
  read(file: URL): Promise<BufferSource>;
  spawn(module: WebAssembly.Module, hear: (news: News) => void): Thread;
}
