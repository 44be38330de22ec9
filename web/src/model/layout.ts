// Klotski, Rush Hour, tiles among walls and other blocks, as they are laid out and as they move.

import { type Board, inRows, locate, type Size, WAYS } from "./board";
import { after, canSlide, cellsOf, type Moves } from "./moves";

/** The library's names. `tiles` has walls, or several blanks. */
export const LAYOUT_KINDS = ["klotski", "rush-hour", "tiles", "blocks"] as const;
export type LayoutKind = (typeof LAYOUT_KINDS)[number];

/** While someone lays it out, it need not be valid. */
export interface Layout {
  readonly kind: LayoutKind;
  readonly width: number;
  /** In reading order: `EMPTY`, `WALL`, or the label of a piece. */
  readonly cells: readonly string[];
  /** As the library writes it, or null for the usual goal of the kind. */
  readonly goal: string | null;
}

export const EMPTY = "0";
export const WALL = "#";
/** What a position has in a wall's cell. */
export const WALL_CELL = -1;
/** The block or the car that has to get out. */
export const HERO = "A";
/** The longest side of tiles among walls that the library always takes. */
export const MAX_WALLED_SIDE = 16;

/** Whether a new puzzle of this kind has other pieces, and not the same ones in another order. */
export function hasLevels(kind: LayoutKind): kind is "klotski" | "rush-hour" {
  return kind === "klotski" || kind === "rush-hour";
}

/** Takes rows between slashes, with spaces between their cells. */
export function layoutOf(kind: LayoutKind, text: string, goal: string | null = null): Layout {
  const rows = text.split("/").map((row) => row.split(" "));
  const cells = rows.flat().map((cell) => (cell === "." ? EMPTY : cell));
  return { kind, width: cells.length / rows.length, cells, goal };
}

export function textOf(width: number, cells: readonly string[], between = " "): string {
  return inRows(width, cells)
    .map((row) => row.join(between))
    .join("/");
}

export const CLASSIC_KLOTSKI = layoutOf("klotski", "B A A C/B A A C/D F F E/D G H E/I . . J");
export const WALLED_EXAMPLE = layoutOf("tiles", "5 1 2 3/8 # 6 4/12 9 10 7/13 0 14 11");
export const EMPTY_RUSH_HOUR: Layout = {
  kind: "rush-hour",
  width: 6,
  cells: Array(36).fill(EMPTY),
  goal: null,
};

/** A layout with its pieces numbered from 1, as moves name them. */
export interface Numbered {
  readonly board: Board;
  /** By number. */
  readonly labels: readonly string[];
}

export function numbered({ kind, width, cells }: Layout): Numbered {
  const labels = [EMPTY];
  const numberOf = (label: string): number => {
    if (label === WALL) return WALL_CELL;
    // Tiles that share a label are still pieces of their own.
    const isKnown = label === EMPTY || (kind !== "tiles" && labels.includes(label));
    return isKnown ? labels.indexOf(label) : labels.push(label) - 1;
  };
  return { board: { width, tiles: cells.map(numberOf) }, labels };
}

/** Each position that one piece can slide to, with the shortest way there. The first is `start`. */
export function reach(
  kind: LayoutKind,
  start: Board,
  piece: number,
): { board: Board; moves: Moves }[] {
  const [first = 0, second] = cellsOf(start, piece);
  const lengthwise = second === first + 1 ? ["L", "R"] : ["U", "D"];
  const ways = kind === "rush-hour" ? lengthwise : WAYS;
  const found = new Map([[first, { board: start, moves: "" }]]);
  for (const { board, moves } of found.values()) {
    for (const slide of ways.map((way) => piece + way).filter((it) => canSlide(board, it))) {
      const next = after(board, slide);
      const cell = next.tiles.indexOf(piece);
      if (!found.has(cell)) found.set(cell, { board: next, moves: moves + slide });
    }
  }
  return [...found.values()];
}

/** Something to lay out: a piece of this size, or a wall. */
export interface Shape extends Size {
  /** If it has one, it is the only piece with this label, or it is a wall. */
  readonly label?: string;
}

/** Rush Hour's one-line form gives O and X other meanings. */
const LETTERS = [..."BCDEFGHIJKLMNPQRSTUVWYZ"];

export function without(layout: Layout, cell: number): Layout {
  const label = layout.cells[cell];
  const goes = (other: string, at: number): boolean =>
    label === WALL ? at === cell : other === label;
  return { ...layout, cells: layout.cells.map((other, at) => (goes(other, at) ? EMPTY : other)) };
}

/** Lays a shape over `cell`, as far right and down as there is room. Null if there is none. */
export function withShape(layout: Layout, cell: number, shape: Shape): Layout | null {
  const { width } = layout;
  const spare = [...LETTERS, ...layout.cells.map((_, at) => `P${at}`)];
  const label = shape.label ?? spare.find((it) => !layout.cells.includes(it)) ?? "";
  const cells = layout.cells.map((other) => (other === label && label !== WALL ? EMPTY : other));
  const offsets = [...Array(shape.width * shape.height).keys()].map(
    (index) => Math.floor(index / shape.width) * width + (index % shape.width),
  );
  const fits = (corner: number): boolean =>
    (corner % width) + shape.width <= width && offsets.every((by) => cells[corner + by] === EMPTY);
  const corner = offsets.map((by) => cell - by).find(fits);
  if (corner === undefined) return null;
  return {
    ...layout,
    cells: cells.map((other, at) => (offsets.includes(at - corner) ? label : other)),
  };
}

/** Lifts the piece in `cell` and sets it down some cells on. Null if there is no room there. */
export function withPieceMoved(
  layout: Layout,
  cell: number,
  down: number,
  right: number,
): Layout | null {
  const { board } = numbered(layout);
  const lifted = without(layout, cell).cells;
  const from = layout.cells[cell] === WALL ? [cell] : cellsOf(board, board.tiles[cell] ?? 0);
  const to = from.map((at) => {
    const column = locate(board, at).column + right;
    return column < 0 || column >= layout.width ? -1 : at + down * layout.width + right;
  });
  if (to.some((at) => lifted[at] !== EMPTY)) return null;
  const label = layout.cells[cell] ?? EMPTY;
  return { ...layout, cells: lifted.map((other, at) => (to.includes(at) ? label : other)) };
}

/**
 * Among tiles, turns a cell into a wall or a blank, or back into a tile if it is that already.
 * Tiles that are numbered from 1 stay so.
 */
export function withCellToggled(
  layout: Layout,
  cell: number,
  to: typeof WALL | typeof EMPTY,
): Layout {
  const old = layout.cells[cell];
  const highest = Math.max(0, ...layout.cells.map(Number).filter(Number.isInteger));
  const cells = layout.cells.with(cell, old === to ? String(highest + 1) : to);
  const closeUp = (label: string): string =>
    Number(old) > 0 && Number(label) > Number(old) ? String(Number(label) - 1) : label;
  return { ...layout, cells: cells.map(closeUp) };
}

/** Tiles in order, with no wall yet. */
export function orderedTiles({ width, height }: Size): Layout {
  const cells = Array.from({ length: width * height }, (_, at) =>
    String((at + 1) % (width * height)),
  );
  return { kind: "tiles", width, cells, goal: null };
}
