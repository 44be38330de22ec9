// The messages between the page and the worker that searches.

import type { Board, Metric, Moves } from "../model/board";

export interface Question {
  readonly board: Board;
  readonly goal: Board;
  readonly metric: Metric;
  readonly seconds: number;
}

/** A worker gets the compiled library first, and then one question at a time. */
export type Request = WebAssembly.Module | Question;

/** Every question ends with `done` or `failed`. */
export type News =
  | { readonly kind: "solution"; readonly moves: Moves; readonly bound: number }
  | { readonly kind: "bound"; readonly bound: number }
  | { readonly kind: "done" }
  | { readonly kind: "failed"; readonly reason: string };
