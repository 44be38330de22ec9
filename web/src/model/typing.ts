// Typing a board straight through, with or without separators between its numbers.

import { type Board, labelOf, type Markings, swapped } from "./board";

export interface Typed {
  readonly board: Board;
  /** The cell that takes the next character. It may be past the last. */
  readonly cell: number;
  /** Whether that cell holds a number that another digit may continue. */
  readonly open: boolean;
}

/** Takes `text`, the new content of a cell. What does not fit there runs on into the next cells. */
export function typeInto(board: Board, first: number, text: string): Typed {
  const tiles = text === "" ? board.tiles.with(first, 0) : [...board.tiles];
  let [cell, tile] = [first, 0];
  const advance = (): void => {
    [cell, tile] = [cell + 1, 0];
  };
  for (const character of text.normalize("NFKC")) {
    const digit = tile === 0 && /[x_*-]/i.test(character) ? 0 : Number.parseInt(character, 10);
    if (Number.isNaN(digit)) {
      // A run of separators counts once, and not at all after a number that moved on by itself.
      if (tile > 0) advance();
      continue;
    }
    // On 4x4, "1" and then "6" are two tiles.
    if (tile > 0 && tile * 10 + digit >= tiles.length && cell + 1 < tiles.length) advance();
    if (cell === tiles.length) break;
    tile = tile * 10 + digit;
    tiles[cell] = tile;
    if (tile === 0 || tile * 10 >= tiles.length) advance();
  }
  return { board: { ...board, tiles }, cell, open: tile > 0 };
}

/**
 * Puts a tile that shows `text` in `cell`, by a swap. Of identical tiles it takes the nearest from
 * `cell` on, since the cells before it have been typed already. Null if no tile shows that text.
 */
export function typeLabel(
  board: Board,
  markings: Markings,
  cell: number,
  text: string,
): Board | null {
  const cells = board.tiles.map((_, ahead) => (cell + ahead) % board.tiles.length);
  const find = (fits: (label: string, tile: number) => boolean): number | undefined =>
    cells.find((at) => fits(labelOf(markings, board.tiles[at] ?? 0), board.tiles[at] ?? 0));
  const from =
    find((label, tile) => tile > 0 && label === text) ??
    find((label, tile) =>
      tile ? label.toLowerCase() === text.toLowerCase() : /^[0_]?$/.test(text),
    );
  return from === undefined ? null : swapped(board, cell, from);
}
