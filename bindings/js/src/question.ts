// Turns a caller's arguments into the text that the library reads.

import type { Question } from "../wasm/slidewise_wasm.js";
import { type Board, type GoalRows, SlidewiseError, type SolveOptions } from "./types.js";

function textOf(name: string, board: Board | GoalRows): string {
  if (typeof board === "string") return board;
  if (!isList(board)) throw new SlidewiseError("invalid", `the ${name} is not an array or text`);
  const line = (cells: Iterable<unknown>): string => Array.from(cells, String).join(" ");
  const rows: unknown[] = [...board];
  if (!rows.every(isList)) return line(rows);
  // With its size stated, a single row is no flat list, and an empty row is not passed over.
  return `${[...(rows[0] ?? [])].length}x${rows.length}:${rows.map(line).join("/")}`;
}

function isList(value: unknown): value is Iterable<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

export function questionOf(board: Board, options: SolveOptions): Question {
  const { goal, size, metric = "single", notation = "tile", optimal, timeLimitMs } = options;
  if (timeLimitMs !== undefined && !(timeLimitMs >= 0)) {
    throw new SlidewiseError("invalid", `timeLimitMs must be 0 or more, not ${timeLimitMs}`);
  }
  return {
    board: textOf("board", board),
    goal: goal === undefined ? undefined : textOf("goal", goal),
    size: size === undefined ? undefined : String(size),
    metric: String(metric),
    notation: String(notation),
    optimal: Boolean(optimal),
    seconds: timeLimitMs === undefined ? undefined : timeLimitMs / 1000,
  };
}

/** Refuses what WebAssembly would round, or wrap around, to fit it into so many `bits`. */
export function wholeNumber(name: string, value: number | bigint, bits: number): bigint {
  if ((typeof value === "bigint" || Number.isInteger(value)) && value >= 0 && value < 2 ** bits) {
    return BigInt(value);
  }
  throw new SlidewiseError(
    "invalid",
    `${name} must be a whole number from 0 to 2 ** ${bits} - 1, not ${value}`,
  );
}

/** The library refuses a question with a plain error. After any other, its memory may be in any state. */
export function isRefusal(error: unknown): error is Error {
  return error instanceof Error && error.name === "Error";
}
