// Photos of puzzles and pictures for tiles, as plain values. Their pixels are kept apart, by an id.

import type { Board, Puzzle, Size } from "./board";

/** A place in an image, in shares of its width and height. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Clockwise from the top left. */
export type Corners = readonly [Point, Point, Point, Point];

/** A picture for the tiles. */
export interface Picture {
  readonly image: string;
  /** Its width over its height. */
  readonly aspect: number;
  /** Where each tile lay when the picture was cut. */
  readonly cut: Board;
}

/** A photo or a screenshot of a puzzle, and how it was read. */
export interface Photo {
  readonly image: string;
  readonly aspect: number;
  readonly corners: Corners;
  /** Whether the person has placed the corners. */
  readonly cornersGiven: boolean;
  readonly sizeGiven: Size | null;
  /** The cell that the person has named as the gap. */
  readonly gapGiven: number | null;
  /** Whether it is still to be read, with the corners, size, gap and finished picture as they are. */
  readonly pending: boolean;
  /** The finished picture of a picture puzzle. */
  readonly finished: string | null;
  /** The board alone, straightened, or null if none was read. */
  readonly straightened: string | null;
  /** Whether the tiles are pieces of a picture, and bear no numbers. */
  readonly pieces: boolean;
  /** Why the reading may be wrong, or why there is none. */
  readonly doubts: readonly string[];
  /** The tiles that may be wrong and have not been checked. */
  readonly doubtful: readonly number[];
  /** The cells that the person has corrected or confirmed. A new reading leaves them as they are. */
  readonly checked: readonly number[];
}

/** What the person compares with the photo: the board of numbers, or the picture that pieces make. */
export function checkedPart({ pieces }: Photo): "board" | "goal" {
  return pieces ? "goal" : "board";
}

/** The map from a board, whose sides run from 0 to 1, to its image (Heckbert, 1989). */
export function perspective([a, b, c, d]: Corners): (u: number, v: number) => Point {
  const [skewX, skewY] = [a.x - b.x + c.x - d.x, a.y - b.y + c.y - d.y];
  const area = (b.x - c.x) * (d.y - c.y) - (d.x - c.x) * (b.y - c.y) || 1;
  const g = (skewX * (d.y - c.y) - (d.x - c.x) * skewY) / area;
  const h = ((b.x - c.x) * skewY - skewX * (b.y - c.y)) / area;
  return (u, v) => {
    const depth = g * u + h * v + 1;
    return {
      x: ((b.x - a.x + g * b.x) * u + (d.x - a.x + h * d.x) * v + a.x) / depth,
      y: ((b.y - a.y + g * b.y) * u + (d.y - a.y + h * d.y) * v + a.y) / depth,
    };
  };
}

/** Gives each tile that was seen a number of its own. Tiles that look alike share a label. */
export function puzzleOf(
  width: number,
  seen: readonly number[],
  solved: readonly number[],
): Puzzle {
  const looks = solved.toSorted((a, b) => a - b);
  const numbered = (tiles: readonly number[]): Board => {
    const last = new Map<number, number>();
    const next = (look: number): number => {
      const tile = looks.indexOf(look, (last.get(look) ?? -1) + 1);
      last.set(look, tile);
      return tile;
    };
    return { width, tiles: tiles.map(next) };
  };
  const goal = numbered(solved);
  return {
    board: numbered(seen),
    goal: goal.tiles.every((tile, cell) => tile === (cell + 1) % looks.length) ? "last" : goal,
    labels: new Set(looks).size < looks.length ? looks.map(String) : [],
    ignored: [],
  };
}
