// The one interface through which a game meets both engines.

import { askNow } from "slidewise/unstable-page";
import {
  type Board,
  labelOf,
  type Notation,
  sizeOf,
  type Target,
  wrongCells,
} from "../model/board";
import type { Subject } from "../model/game";
import { type Layout, numbered, WALL } from "../model/layout";
import { after, type Metric, type Moves, pieceOf, slidesOf, turnsOf, wayOf } from "../model/moves";
import { boardQuestion, plainRows } from "./boards";
import { describeLayout, hasOneBlank, layoutQuestion } from "./layouts";

export interface Rules {
  /** The metrics that apply, the usual one first. */
  readonly metrics: readonly [Metric, Metric];
  label: (tile: number) => string;
  /** The keys with which a question names a position. */
  question: (position: Board) => object;
  /** The cells of the tiles or pieces that are not home yet, as far as they have a home. */
  astray: (position: Board) => number[];
  /** A lower bound that needs no search. It is 0 only for a solved position. */
  evidentBound: (position: Board, metric: Metric) => number;
  /** Takes moves as the library writes them. */
  read: (position: Board, text: string) => Moves;
  write: (position: Board, moves: Moves, notation: Notation, metric: Metric) => string;
}

const ARROWS = { U: "↑", D: "↓", L: "←", R: "→" };

function boardRules(target: Target): Rules {
  const { labels, example } = target;
  const { width, height } = sizeOf(example);
  return {
    metrics: ["single", "multi"],
    label: (tile) => labelOf(target, tile),
    question: (position) => boardQuestion(position, target),
    astray: (position) => wrongCells(target, position),
    // A move brings at most as many tiles home as it slides, which proves the last few moves.
    evidentBound(position, metric) {
      const wrong = wrongCells(target, position);
      const lacking = wrong.filter((cell) => example.tiles[cell] !== 0).length;
      const reach = metric === "single" ? 1 : Math.max(width, height) - 1;
      return Math.max(Math.ceil(lacking / reach), Math.min(wrong.length, 1));
    },
    read: (_, text) =>
      text.replace(/(\D)(\d+)/g, (_, way: string, count: string) => way.repeat(Number(count))),
    write(position, moves, write, metric) {
      const named = labels.length > 0 ? { labels } : {};
      const text = askNow({
        ask: "replay",
        board: plainRows(position),
        moves,
        write,
        metric,
        ...named,
      }).moves;
      if (write !== "number" || metric === "single") return text;
      // By number, a push is the one tile to put a finger on. An arrow tells identical tiles apart.
      const [tiles, hasTwins] = [text.split(" "), new Set(labels).size < labels.length];
      let last = -1;
      const pushed = (push: Moves): string => {
        last += push.length;
        const [tile = "", arrow] = [tiles[last], ARROWS[wayOf(push)]];
        return hasTwins && !tile.endsWith(arrow) ? tile + arrow : tile;
      };
      return turnsOf(moves, metric).map(pushed).join(" ");
    },
  };
}

function layoutRules(layout: Layout): Rules {
  const { labels } = numbered(layout);
  const label = (piece: number): string => labels[piece] ?? WALL;
  // The usual goal is the same for every position of these pieces.
  const at = ({ tiles }: Board): Layout => ({ ...layout, cells: tiles.map(label) });
  const question = (position: Board) => layoutQuestion(at(position));
  return {
    metrics: layout.kind === "tiles" ? ["single", "piece"] : ["piece", "single"],
    label,
    question,
    astray: (position) =>
      describeLayout(at(position)).pieces.flatMap((piece) => (piece.is_home ? [] : piece.cells)),
    evidentBound: (position) => Number(!describeLayout(at(position)).solved),
    read(position, moves) {
      let board = position;
      const { turns } = askNow({ ask: "replay", ...question(position), moves, metric: "single" });
      const slide = ({ cell, path }: { cell: number; path: string }): Moves => {
        const move = board.tiles[cell] + path;
        board = after(board, move);
        return move;
      };
      return turns.map(slide).join("");
    },
    write(position, moves, write, metric) {
      const named = (slide: Moves): string =>
        hasOneBlank(layout) ? wayOf(slide) : `${label(pieceOf(slide))}:${wayOf(slide)}`;
      const text = slidesOf(moves).map(named).join(" ");
      const notation = hasOneBlank(layout) ? write : undefined;
      return askNow({ ask: "replay", ...question(position), moves: text, write: notation, metric })
        .moves;
    },
  };
}

export function rulesOf(subject: Subject): Rules {
  return subject.kind === "board" ? boardRules(subject.target) : layoutRules(subject);
}
