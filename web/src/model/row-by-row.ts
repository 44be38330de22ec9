// The row-by-row solutions that version 1 of the stored state holds. The page makes no new ones,
// since Learn teaches the method, but someone may be half way through one on a real puzzle.

import { type Board, isHome, locate, matters, sizeOf, type Target } from "./board";
import { after, inverted, type Metric, type Moves, simplified, turnsOf } from "./moves";

export interface RowByRow {
  /** Whether the page shows these, and not the shortest solution. */
  readonly isFollowed: boolean;
  /** Each solves the starting board. Of two that fit the moves made, the first is followed. */
  readonly lines: readonly { readonly metric: Metric; readonly moves: Moves }[];
}

/** The rest of the line that `history` has followed furthest, after the way back to that line. */
export function restOf({ lines }: RowByRow, metric: Metric, history: Moves): Moves {
  const shared = (moves: Moves): number => {
    const parting = [...history].findIndex((slide, at) => slide !== moves[at]);
    return parting < 0 ? history.length : parting;
  };
  const rank = (line: RowByRow["lines"][number]): number =>
    2 * shared(line.moves) + Number(line.metric === metric);
  const moves = lines.toSorted((a, b) => rank(b) - rank(a))[0]?.moves ?? "";
  const at = shared(moves);
  return at < history.length
    ? simplified(inverted(history.slice(at)) + moves.slice(at))
    : moves.slice(at);
}

/** The rows and then the columns, each with its cells, down to the square round the blank's home. */
function partsOf(target: Target): { name: string; cells: number[] }[] {
  const { example } = target;
  const [{ width, height }, blank] = [sizeOf(example), locate(example, example.tiles.indexOf(0))];
  const open = new Set([...example.tiles.keys()].filter((cell) => matters(target, cell)));
  const take = (isInside: (cell: number) => boolean): number[] =>
    [...open].filter((cell) => isInside(cell) && open.delete(cell));
  const peel = (kind: "row" | "column", count: number) => {
    const left = [...Array(count).keys()];
    return Array.from({ length: count - 2 }, () => {
      const line = (left[0] === blank[kind] ? left.pop() : left.shift()) ?? 0;
      const cells = take((cell) => locate(example, cell)[kind] === line);
      return { name: `${kind} ${line + 1}`, cells };
    });
  };
  return [
    ...peel("row", height),
    ...peel("column", width),
    { name: "the rest", cells: take(() => true) },
  ].filter(({ cells }) => cells.length > 0);
}

export interface Stage {
  readonly name: string;
  readonly from: Board;
  readonly moves: Moves;
  /** Its end in the text of the whole line. */
  readonly end: number;
}

/** Cuts a solution where each part is first finished. A push stays whole, so the counts add up. */
export function stagesOf(start: Board, target: Target, line: Moves, metric: Metric): Stage[] {
  const turnEnds = [0];
  for (const turn of turnsOf(line, metric)) turnEnds.push((turnEnds.at(-1) ?? 0) + turn.length);
  const finished: number[] = [];
  let [board, at, from, end] = [start, 0, start, 0];
  return partsOf(target).map(({ name, cells }) => {
    finished.unshift(...cells);
    const isFinished = (cell: number): boolean => isHome(target, cell, board.tiles[cell] ?? 0);
    while (at < line.length && !finished.every(isFinished)) board = after(board, line.charAt(at++));
    const begin = end;
    end = turnEnds.find((turnEnd) => turnEnd >= at) ?? at;
    const stage = { name, from, moves: line.slice(begin, end), end };
    from = after(from, stage.moves);
    return stage;
  });
}
