// Boards as the page holds them, and their geometry. The rules of the puzzle are the library's.

/** Numbers in reading order, 0 for an empty cell. While someone types, it need not be valid. */
export interface Board {
  readonly width: number;
  readonly tiles: readonly number[];
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export const GOAL_NAMES = ["last", "first", "spiral"] as const;
export type GoalName = (typeof GOAL_NAMES)[number];
export type Goal = GoalName | Board;
export type Notation = "tile" | "blank" | "number";

export const WAYS = ["U", "D", "L", "R"] as const;
/** The direction in which a tile or a piece slides. */
export type Way = (typeof WAYS)[number];

/** What tells tiles apart. Every tile has a number of its own, whatever it shows. */
export interface Markings {
  /** What each tile shows, by its number; or empty, for the numbers. Equal labels are identical. */
  readonly labels: readonly string[];
  /** The tiles whose cells in the goal may hold anything. */
  readonly ignored: readonly number[];
}

export const UNMARKED: Markings = { labels: [], ignored: [] };

export interface Puzzle extends Markings {
  readonly board: Board;
  readonly goal: Goal;
}

/** All the boards that count as solved. */
export interface Target extends Markings {
  readonly example: Board;
}

export const MIN_SIDE = 2;
export const MAX_SIDE = 20;

export function sizeOf({ width, tiles }: Board): Size {
  return { width, height: tiles.length / width };
}

export function locate({ width }: Board, cell: number): { row: number; column: number } {
  return { row: Math.floor(cell / width), column: cell % width };
}

export function inRows<Cell>(width: number, cells: readonly Cell[]): Cell[][] {
  const row = (_: unknown, index: number): Cell[] =>
    cells.slice(index * width, (index + 1) * width);
  return Array.from({ length: cells.length / width }, row);
}

export function emptyBoard({ width, height }: Size): Board {
  return { width, tiles: Array(width * height).fill(0) };
}

export function sameSize(a: Board, b: Board): boolean {
  return a.width === b.width && a.tiles.length === b.tiles.length;
}

export function sameBoard(a: Board, b: Board): boolean {
  return a.width === b.width && a.tiles.join() === b.tiles.join();
}

export function labelOf({ labels }: Markings, tile: number): string {
  return labels[tile] ?? String(tile);
}

export function isPlain({ labels, ignored }: Markings): boolean {
  return labels.length + ignored.length === 0;
}

export function matters({ example, ignored }: Target, cell: number): boolean {
  return !ignored.includes(example.tiles[cell] ?? 0);
}

/** Whether `tile` is the one that the target wants in `cell`, or identical to it. */
export function isHome(target: Target, cell: number, tile: number): boolean {
  const wanted = target.example.tiles[cell] ?? 0;
  const alike = tile > 0 && wanted > 0 && labelOf(target, tile) === labelOf(target, wanted);
  return matters(target, cell) && (tile === wanted || alike);
}

/** The cells that keep a board from being solved. */
export function wrongCells(target: Target, { tiles }: Board): number[] {
  return tiles.flatMap((tile, cell) =>
    matters(target, cell) && !isHome(target, cell, tile) ? [cell] : [],
  );
}

/** The rows of a board, as in a link: `1,0,3/4,2,5/7,8,6`. */
export function rowsOf({ width, tiles }: Board, markings = UNMARKED): string {
  const before = (cell: number): string => (cell === 0 ? "" : cell % width ? "," : "/");
  return tiles.map((tile, cell) => before(cell) + (tile && labelOf(markings, tile))).join("");
}

export function swapped(board: Board, a: number, b: number): Board {
  const { tiles } = board;
  return { ...board, tiles: tiles.with(a, tiles[b] ?? 0).with(b, tiles[a] ?? 0) };
}

/** Puts `tile` in `cell` by a swap, if the board has that tile. */
export function withTileAt(board: Board, cell: number, tile: number): Board {
  const from = board.tiles.indexOf(tile);
  return from < 0 ? board : swapped(board, cell, from);
}

/** The cell next to `cell` in a direction, if the board has one. */
export function neighbour(board: Board, cell: number, way: Way): number | undefined {
  const { row, column } = locate(board, cell);
  const { width, height } = sizeOf(board);
  const inside = { U: row > 0, D: row < height - 1, L: column > 0, R: column < width - 1 };
  return inside[way] ? cell + { U: -width, D: width, L: -1, R: 1 }[way] : undefined;
}

/** The moves that push the tile in `cell` towards the blank: none unless the two are in line. */
export function pushFrom(board: Board, cell: number): string {
  const [tile, blank] = [locate(board, cell), locate(board, board.tiles.indexOf(0))];
  const [down, right] = [blank.row - tile.row, blank.column - tile.column];
  if (down === 0) return (right > 0 ? "R" : "L").repeat(Math.abs(right));
  return right === 0 ? (down > 0 ? "D" : "U").repeat(Math.abs(down)) : "";
}

/** What keeps some numbers from being a board. */
export interface Faults {
  readonly repeated: readonly number[];
  readonly tooHigh: readonly number[];
  readonly missing: readonly number[];
  readonly noBlank: boolean;
}

/** All the faults at once, for marking them, or null if `board` is valid. */
export function faultsOf({ tiles }: Board): Faults | null {
  const counts = new Map<number, number>();
  for (const tile of tiles.toSorted((a, b) => a - b)) counts.set(tile, (counts.get(tile) ?? 0) + 1);
  const present = [...counts.keys()].filter((tile) => tile > 0);
  const missing = [...tiles.keys()].filter((tile) => tile > 0 && !counts.has(tile));
  const noBlank = !counts.has(0);
  if (missing.length === 0 && !noBlank) return null;
  return {
    repeated: present.filter((tile) => tile < tiles.length && counts.get(tile) !== 1),
    tooHigh: present.filter((tile) => tile >= tiles.length),
    missing,
    noBlank,
  };
}
