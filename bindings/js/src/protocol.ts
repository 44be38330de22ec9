// The messages between the page and the worker that searches.

import type { Board, Metric, Moves, Target } from "../model/board";

export interface Question {
  readonly board: Board;
  readonly target: Target;
  readonly metric: Metric;
  readonly byRows: boolean;
  readonly seconds: number;
}

export interface Job extends Question {
  /** The address of a blob. The page revokes it to stop the search. */
  readonly lease: string;
}

/** A worker gets the compiled library first, and then one question at a time. */
export type Request = WebAssembly.Module | Job;

/** Every question ends with `done` or `failed`. */
export type News =
  | { readonly kind: "solution"; readonly moves: Moves; readonly bound: number }
  | { readonly kind: "bound"; readonly bound: number }
  | { readonly kind: "done" }
  | { readonly kind: "failed"; readonly reason: string };
