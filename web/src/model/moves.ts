// Moves as text, and the positions that they lead to.
//
// A slide takes one tile or piece one cell on. On an ordinary board it is its way alone, so "ULU" is
// three slides. In a layout the piece's number comes first: "3L3L7D" slides piece 3 two cells left,
// and piece 7 down. A turn is the slides that a metric counts as one move.

import { type Board, neighbour, type Way } from "./board";

export type Moves = string;

/** One move is a slide, a push of a line of tiles, or all that one piece does in a row. */
export const METRICS = ["single", "multi", "piece"] as const;
export type Metric = (typeof METRICS)[number];

const TURN: Record<Metric, RegExp> = {
  single: /\d*[UDLR]/g,
  multi: /U+|D+|L+|R+/g,
  piece: /(\d+)[UDLR](?:\1[UDLR])*/g,
};

export const OPPOSITE: Record<Way, Way> = { U: "D", D: "U", L: "R", R: "L" };

export function turnsOf(moves: Moves, metric: Metric): Moves[] {
  return moves.match(TURN[metric]) ?? [];
}

export function slidesOf(moves: Moves): Moves[] {
  return turnsOf(moves, "single");
}

export function countMoves(moves: Moves, metric: Metric): number {
  return turnsOf(moves, metric).length;
}

export function wayOf(slide: Moves): Way {
  return slide.at(-1) as Way;
}

/** The piece that moves first, or 0 on an ordinary board. */
export function pieceOf(moves: Moves): number {
  return Number.parseInt(moves, 10) || 0;
}

function undoing(slide: Moves): Moves {
  return slide.slice(0, -1) + OPPOSITE[wayOf(slide)];
}

export function inverted(moves: Moves): Moves {
  return slidesOf(moves).map(undoing).reverse().join("");
}

/** The same moves, without any slide that the next one undoes. */
export function simplified(moves: Moves): Moves {
  const kept: Moves[] = [];
  for (const slide of slidesOf(moves)) {
    if (kept.at(-1) === undoing(slide)) kept.pop();
    else kept.push(slide);
  }
  return kept.join("");
}

export function cellsOf({ tiles }: Board, piece: number): number[] {
  return tiles.flatMap((other, cell) => (other === piece ? [cell] : []));
}

/** The cells that a slide empties, and those that it then fills. Null if it is blocked. */
function shift(board: Board, slide: Moves): { from: number[]; to: number[] } | null {
  const [piece, way] = [pieceOf(slide), wayOf(slide)];
  if (piece === 0) {
    const blank = board.tiles.indexOf(0);
    const from = neighbour(board, blank, OPPOSITE[way]);
    return from === undefined ? null : { from: [from], to: [blank] };
  }
  const from = cellsOf(board, piece);
  const to = from.map((cell) => neighbour(board, cell, way) ?? -1);
  const isFree = (cell: number): boolean => board.tiles[cell] === 0 || board.tiles[cell] === piece;
  return from.length > 0 && to.every(isFree) ? { from, to } : null;
}

export function canSlide(board: Board, slide: Moves): boolean {
  return shift(board, slide) !== null;
}

/** Makes a slide by calling `put` for each cell that changes. Throws an error if it is blocked. */
function make(board: Board, slide: Moves, put: (cell: number, tile: number) => void): void {
  const cells = shift(board, slide);
  if (!cells) throw new Error("a move is blocked");
  const tile = board.tiles[cells.from[0] ?? 0] ?? 0;
  for (const cell of cells.from) put(cell, 0);
  for (const cell of cells.to) put(cell, tile);
}

/** Throws an error at a move that is blocked. */
export function after(start: Board, moves: Moves): Board {
  const board = { width: start.width, tiles: [...start.tiles] };
  const put = (cell: number, tile: number): void => {
    board.tiles[cell] = tile;
  };
  for (const slide of slidesOf(moves)) make(board, slide, put);
  return board;
}

/** Where in the text of `moves` they last pass through `wanted` on their way from `start`, or -1. */
export function placeOf(wanted: Board, start: Board, moves: Moves): number {
  const board = { width: start.width, tiles: [...start.tiles] };
  // Counting the cells that differ spares a comparison of whole boards after each slide.
  let differing = board.tiles.filter((tile, cell) => tile !== wanted.tiles[cell]).length;
  const put = (cell: number, tile: number): void => {
    differing +=
      Number(board.tiles[cell] === wanted.tiles[cell]) - Number(tile === wanted.tiles[cell]);
    board.tiles[cell] = tile;
  };
  let [at, found] = [0, differing === 0 ? 0 : -1];
  for (const slide of slidesOf(moves)) {
    make(board, slide, put);
    at += slide.length;
    if (differing === 0) found = at;
  }
  return found;
}
