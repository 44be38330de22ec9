// What the package's functions take and give.

/**
 * A board, with 0 for the blank: its rows, a flat list of its tiles, or text such as
 * `"1 0 3/4 2 5/7 8 6"`. A flat list that is not a square needs the option `size`.
 */
export type Board = readonly (readonly number[])[] | readonly number[] | string;

/** A standard goal: 1, 2, ... with the blank last or first, or clockwise from the top left. */
export type GoalName = "last" | "first" | "spiral";

/** The rows of a solved board. Tiles may repeat, and `"?"` marks a cell that does not matter. */
export type GoalRows = readonly (readonly (number | "?")[])[];

/** The side of a square, or the width and then the height, as in `"4x3"`. */
export type Size = number | `${number}x${number}`;

export interface PuzzleOptions {
  /** The arrangement to reach. The default is `"last"`. */
  readonly goal?: GoalName | GoalRows | Board | undefined;
  /** The size of a board that is a flat list. */
  readonly size?: Size | undefined;
}

export interface SearchOptions {
  /** `"single"` (the default) counts each tile. `"multi"` counts a push of several tiles once. */
  readonly metric?: "single" | "multi" | undefined;
  /** The time for the search, or `Infinity`. Waiting for earlier calls does not count. */
  readonly timeLimitMs?: number | undefined;
  /** Stops the search. The call then rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

export interface Options extends PuzzleOptions, SearchOptions {
  /**
   * `"tile"` (the default): U, D, L and R say where the tile goes. `"blank"`: they say where the
   * blank goes. `"number"`: the numbers of the tiles that slide, separated by spaces.
   */
  readonly notation?: "tile" | "blank" | "number" | undefined;
}

export interface SolveOptions extends Options {
  /** Spends the time on a proof. Without a time limit, that can take hours on 5x5. */
  readonly optimal?: boolean | undefined;
  /** Solves as people do: row by row, or a row and a column at a time. */
  readonly stages?: "rows" | "fringe" | undefined;
  /** Gets the best solution so far, each time that it or its lower bound improves. */
  readonly onProgress?: ((solution: Solution) => void) | undefined;
}

export interface ScrambleOptions extends SearchOptions {
  /** The arrangement that the board can reach. The default is `"last"`. */
  readonly goal?: GoalName | GoalRows | undefined;
  /** The number of moves in the board's optimal solutions. Without it, any board is as likely. */
  readonly distance?: number | undefined;
  /** A whole number below 2 ** 64. The same seed gives the same board. */
  readonly seed?: number | bigint | undefined;
}

export interface Solution {
  /** The moves, in the notation asked for. In the multi-tile metric, `L2` pushes two tiles left. */
  readonly moves: string;
  /** The number of moves in the metric asked for. */
  readonly length: number;
  /** No solution is shorter than this. */
  readonly lowerBound: number;
  /** Whether it is proven that no solution is shorter. */
  readonly optimal: boolean;
}

/** A legal move, and where it leads. */
export interface Choice {
  readonly move: string;
  /** The fewest moves that remain after it, or null unless that is proven. */
  readonly distance: number | null;
  /** Whether it is proven to begin an optimal solution. */
  readonly optimal: boolean;
}

export interface Hint {
  /** The first move of the best solution found, or null if the board is solved. */
  readonly move: string | null;
  /** The fewest moves that solve the board, or null unless that is proven. */
  readonly distance: number | null;
  /** Every legal move, the best first. */
  readonly choices: readonly Choice[];
}

export interface Verdict {
  /** Whether all moves are legal and end at the goal. */
  readonly solves: boolean;
  /** If they do not, why. */
  readonly reason: string | null;
  /** The number of moves given, in the metric asked for. */
  readonly length: number;
  /** By how many moves a solution is longer than an optimal one, or null unless that is proven. */
  readonly excess: number | null;
  /** The first move that is proven to bring the goal no nearer, counted from 1. */
  readonly firstWastedMove: number | null;
}

/** Why a call has no answer. */
export class SlidewiseError extends Error {
  override name = "SlidewiseError";

  /**
   * `"invalid"`: an argument is wrong. `"unsolvable"`: no moves reach the goal. `"unproven"`: the
   * answer needs a proof, which did not fit the limits.
   */
  readonly code: "invalid" | "unsolvable" | "unproven";

  constructor(code: SlidewiseError["code"], message: string) {
    super(message);
    this.code = code;
  }
}
