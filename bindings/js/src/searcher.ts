// Runs one search at a time in a worker.
//
// A busy worker reads no messages, and a static host gives a page no shared memory. But a worker can
// see at any time whether a blob's address has been revoked. That stops a search and keeps its tables.

import type { News, Question } from "./protocol";

/** How long a search that was stopped may go on before its worker is replaced after all. */
const GRACE_MS = 3000;

interface Search {
  readonly question: Question;
  readonly listen: (news: News) => void;
}

export class Searcher {
  readonly #module: WebAssembly.Module;
  #worker: Worker | null;
  /** The search that the worker is busy with. */
  #running: Search | null = null;
  /** The search that the page waits for. */
  #wanted: Search | null = null;
  #lease = "";
  #grace: number | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#worker = this.#spawn();
  }

  /** Starts a search in place of any other. */
  start(question: Question, listen: (news: News) => void): void {
    this.stop();
    this.#wanted = { question, listen };
    if (!this.#running) this.#next();
  }

  /** No more news of the present search arrives after this. */
  stop(): void {
    this.#wanted = null;
    URL.revokeObjectURL(this.#lease);
    if (this.#running) this.#grace ??= setTimeout(() => this.#replace(), GRACE_MS);
  }

  #spawn(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<News>) => this.#hear(data);
    worker.onerror = () =>
      this.#hear({ kind: "failed", reason: "the solver could not be started" });
    worker.postMessage(this.#module);
    return worker;
  }

  #hear(news: News): void {
    const listener = this.#running === this.#wanted ? this.#wanted : null;
    if (news.kind === "done" || news.kind === "failed") {
      if (listener) this.#wanted = null;
      // After a failure, the library's memory may be in any state.
      if (news.kind === "failed") this.#discard();
      this.#next();
    }
    listener?.listen(news);
  }

  #discard(): void {
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = null;
  }

  #replace(): void {
    this.#discard();
    this.#next();
  }

  #next(): void {
    clearTimeout(this.#grace);
    this.#grace = undefined;
    URL.revokeObjectURL(this.#lease);
    this.#running = this.#wanted;
    if (!this.#running) return;
    this.#worker ??= this.#spawn();
    this.#lease = URL.createObjectURL(new Blob());
    this.#worker.postMessage({ ...this.#running.question, lease: this.#lease });
  }
}
