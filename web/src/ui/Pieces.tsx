// Draws a layout: its walls, its pieces of any shape, and its way out.

import type { VNode } from "preact";
import { describeLayout, hasBlocks } from "../engine/layouts";
import { type Board, locate } from "../model/board";
import { HERO, type Layout, type Numbered, WALL, WALL_CELL } from "../model/layout";
import { cellsOf } from "../model/moves";
import { Arrow, placed, type TileLook } from "./Tray";
import { describeCell } from "./words";

/** Pieces take the stylesheet's colours in turn. */
const COLOURS = 6;

/** What the library says of a layout, if it is valid. */
function contentsOf(layout: Layout): ReturnType<typeof describeLayout> | null {
  try {
    return hasBlocks.value ? describeLayout(layout) : null;
  } catch {
    return null;
  }
}

/** Rectangles that cover some cells, and overlap so that no seam shows. */
function patchesOf(
  board: Board,
  cells: readonly number[],
): { cell: number; wide: number; high: number }[] {
  const { width } = board;
  const run = (from: number, by: number): number => {
    const next = from + by;
    return cells.includes(next) && (by > 1 || next % width > 0) ? 1 + run(next, by) : 1;
  };
  const [first = 0] = cells;
  const [wide, high] = [run(first, 1), run(first, width)];
  const isInside = (cell: number): boolean =>
    cell % width >= first % width &&
    (cell % width) - (first % width) < wide &&
    cell < first + high * width;
  if (wide * high === cells.length && cells.every(isInside)) return [{ cell: first, wide, high }];
  return cells.flatMap((cell) => [
    { cell, wide: run(cell, 1), high: 1 },
    { cell, wide: 1, high: run(cell, width) },
    ...(run(cell, 1) > 1 && run(cell, width) > 1 && run(cell + width, 1) > 1
      ? [{ cell, wide: 2, high: 2 }]
      : []),
  ]);
}

interface PiecesProps extends Numbered {
  /** The layout that `board` is a position of. */
  layout: Layout;
  /** `piece` is 0 for an empty cell, and `WALL_CELL` for a wall. */
  look: (piece: number, cell: number) => TileLook;
}

export function Pieces({ layout, board, labels, look }: PiecesProps): VNode {
  const contents = contentsOf({
    ...layout,
    cells: board.tiles.map((piece) => labels[piece] ?? WALL),
  });
  const floor = board.tiles.map((piece, cell) => {
    if (piece > 0) return null;
    const { mark, way: _, style, ...rest } = look(piece, cell);
    const [name, place] = [piece === WALL_CELL ? "Wall" : "Empty", describeCell(board, cell)];
    return (
      <button
        key={place}
        type="button"
        class={piece === WALL_CELL ? "blank wall" : "blank floor"}
        tabIndex={-1}
        aria-label={`${name}, ${place}`}
        data-cell={cell}
        data-mark={mark}
        style={{ ...placed(board, cell), ...style }}
        {...rest}
      />
    );
  });
  const pieces = labels.slice(1).map((label, index) => {
    const cells = cellsOf(board, index + 1);
    const [first = 0] = cells;
    const { mark, way, style, ...rest } = look(index + 1, first);
    const [origin, isTile] = [locate(board, first), layout.kind === "tiles"];
    const known = contents?.pieces.find((piece) => piece.cells.includes(first));
    const isHero = !isTile && (known ? known.has_home : label === HERO);
    const patches = patchesOf(board, cells).map(({ cell, wide, high }, nth) => {
      const { row, column } = locate(board, cell);
      const box = {
        "--down": row - origin.row,
        "--right": column - origin.column,
        "--wide": wide,
        "--high": high,
      };
      // Its key outlasts a move, since a touch is lost with the element that it began on.
      return (
        <span key={nth} style={box}>
          {nth === 0 && label}
          {nth === 0 && way && <Arrow way={way} />}
        </span>
      );
    });
    return (
      <button
        key={labels.lastIndexOf(label) === labels.indexOf(label) ? label : `${label} ${index}`}
        type="button"
        class="piece"
        tabIndex={-1}
        aria-label={[label, describeCell(board, first), mark].filter(Boolean).join(", ")}
        data-cell={first}
        data-colour={isTile ? undefined : isHero ? "hero" : (label.codePointAt(0) ?? 0) % COLOURS}
        data-home={(isTile && known?.is_home) || undefined}
        data-mark={mark}
        data-way={way}
        style={{ ...placed(board, first), ...style }}
        {...rest}
      >
        {patches}
      </button>
    );
  });
  const exit = contents?.exit;
  return (
    <>
      {exit && (
        <span
          class="exit"
          data-side={exit.side}
          style={{ ...placed(board, exit.cells[0] ?? 0), "--span": exit.cells.length }}
        />
      )}
      {floor}
      {pieces}
    </>
  );
}
