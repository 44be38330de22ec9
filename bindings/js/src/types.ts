// What the package's functions take and give.

/** What a cell holds: a tile's number or label, 0 or `"."` for a blank, or `"#"` for a wall. */
export type Label = number | string;

export type Rows = Label[][];

/**
 * A board, with 0 for the blank: its rows, a flat list of its tiles, or text such as
 * `"1 0 3/4 2 5/7 8 6"`. A flat list that is not a square needs the option `size`.
 */
export type Board = readonly (readonly Label[])[] | readonly Label[] | string;

/** Text, or a list of directions, tiles or moves such as `"J:L2"`. */
export type Moves = string | readonly Label[];

/** A standard goal: 1, 2, ... with the blank last or first, or clockwise from the top left. */
export type GoalName = "last" | "first" | "spiral";

/** The rows of a solved board. Tiles may repeat, and `"?"` marks a cell that does not matter. */
export type GoalRows = readonly (readonly Label[])[];

/** The side of a square, or the width and then the height, as in `"4x3"`. */
export type Size = number | `${number}x${number}`;

/** The puzzles whose levels `scramble` can make from nothing. */
export type Level = "klotski" | "rush-hour";

/** The rules of a puzzle that has walls, several blanks or blocks. */
export type PuzzleKind = "tiles" | Level | "blocks";

export type Metric = "single" | "multi" | "piece";

export type Technique = "walk" | "row-end" | "corner" | "last-rows" | "last-square";

export interface PuzzleOptions {
  /** The arrangement to reach. The default is `"last"`. */
  readonly goal?: GoalName | GoalRows | Board | undefined;
  /** The size of a board that is a flat list. */
  readonly size?: Size | undefined;
  /** The rules, where the board does not show them: several blanks, or blocks of any shape. */
  readonly puzzle?: PuzzleKind | undefined;
  /** The number or token that stands for the blank, where that is ambiguous. */
  readonly blank?: Label | undefined;
  /** The format of a text, where it is not detected rightly. */
  readonly format?: "json" | "table" | "text" | undefined;
  /** The columns of a text that hold the board, such as `"2-17"`, or their name or key. */
  readonly columns?: string | undefined;
  /** The column or key of a text that holds the goal. */
  readonly goalColumn?: string | undefined;
  /** Whether a text holds a start and then its goal. */
  readonly pairs?: boolean | undefined;
  /** Gets a remark on how the board was read, where its writer may have meant something else. */
  readonly onNote?: ((note: string) => void) | undefined;
}

export interface SearchOptions {
  /**
   * `"single"` counts each cell that a piece slides, and is the default for tiles. `"multi"` counts a
   * push of several tiles once. `"piece"` counts a piece once however far it goes, and is the default
   * for blocks.
   */
  readonly metric?: Metric | undefined;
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
  /** Solves row by row, column by column, or a row and a column at a time. */
  readonly stages?: "rows" | "columns" | "fringe" | undefined;
  /** Gets the best solution so far, each time that it or its lower bound improves. */
  readonly onProgress?: ((solution: Solution) => void) | undefined;
}

export interface VerifyOptions extends Options {
  /** Compares each stage of the solve with the fewest moves that it needed. `"auto"` finds the order. */
  readonly stages?: "rows" | "columns" | "fringe" | "auto" | undefined;
}

export interface ApplyOptions extends Options {
  /** Undoes the moves, from the last to the first. */
  readonly invert?: boolean | undefined;
}

export interface RenderOptions extends Options {
  /** The moves to animate. */
  readonly moves?: Moves | undefined;
}

export interface ScrambleOptions extends Options {
  /** Gives a list of so many boards. */
  readonly count?: number | undefined;
  /** Whether no board may come twice. */
  readonly distinct?: boolean | undefined;
  /**
   * The number of moves in the board's optimal solutions, or the lowest and the highest, over which
   * the boards are spread evenly. Without it, any board is as likely.
   */
  readonly distance?: number | readonly [number, number] | undefined;
  /** The blank's row and column, counted from 1. */
  readonly blankAt?: readonly [number, number] | undefined;
  /** Gives boards whose lesson begins with this technique. */
  readonly drill?: Technique | undefined;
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
  /** With the option `stages`, each stage up to the first that is not finished. */
  readonly stages?: readonly JudgedStage[];
}

export interface Grade extends Verdict {
  /** Whether the moves solve the board, or the answer rightly says that none do. */
  readonly correct: boolean;
  /** The part of the text that was graded. */
  readonly answer: string;
}

/** How one stage of someone's solve went. */
export interface JudgedStage {
  /** What it completes, such as `"row 1"`. */
  readonly name: string;
  /** The moves until it was complete, or else until they ended. */
  readonly used: number;
  readonly finished: boolean;
  /** The length of the best solution of the stage that was found, or null without any. */
  readonly fewest: number | null;
  /** Whether it is proven that none is shorter. */
  readonly proven: boolean;
  /** The best moves found, if they are fewer or the stage was not finished. */
  readonly better: string | null;
}

/** One step of a lesson. */
export interface Step {
  readonly technique: Technique;
  /** The tiles that it is about. */
  readonly tiles: readonly Label[];
  readonly moves: string;
  /** What to do and why, for a beginner. */
  readonly says: string;
  /** The tiles that are finished after it, and never move again. */
  readonly locks: readonly Label[];
}

export interface Lesson {
  readonly moves: string;
  readonly length: number;
  readonly steps: readonly Step[];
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
