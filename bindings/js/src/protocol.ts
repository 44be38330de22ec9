// What passes between the caller's thread and the worker that searches.

/**
 * The WebAssembly modules, of which each answers all that the one before it does. `page` has what the
 * web page asks about ordinary boards, `tiles` has every question about them, and `blocks` adds walls,
 * several blanks and blocks.
 */
export type ModuleName = "page" | "tiles" | "blocks";

export interface Job {
  readonly question: string;
  /** The weights of the network for the multi-tile metric, if the question may need them. */
  readonly weights?: BufferSource | undefined;
}

export interface Compiled {
  readonly name: ModuleName;
  readonly module: WebAssembly.Module;
}

/**
 * A worker gets a compiled module first, and then one job at a time. It reads no messages while
 * it searches, so each job comes with a token through which it can be stopped.
 */
export type Request<Token> = Compiled | { readonly job: Job; readonly token: Token };

/** Any news but `progress` ends a search. After `failed`, the worker is of no more use. */
export type News =
  | { readonly kind: "progress" | "answer"; readonly json: string }
  | { readonly kind: "failed"; readonly reason: string };

/** A worker, as the caller's thread sees it. */
export interface Thread {
  start(job: Job): void;
  /** Tells the search to stop, if it has not ended yet. */
  stop(): void;
  /** No more news arrives after this. */
  terminate(): void;
}

/** What differs between a browser and Node. */
export interface Host {
  read(file: URL): Promise<BufferSource>;
  spawn(compiled: Compiled, hear: (news: News) => void): Thread;
}
