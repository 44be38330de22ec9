// The next few moves, as a person makes them.

import { computed } from "@preact/signals";
import type { Way } from "../model/board";
import { after, type Moves, pieceOf, slidesOf, wayOf } from "../model/moves";
import { position, rules, turnsAhead } from "./game";
import { lesson } from "./lesson";
import { searching } from "./search";
import { mode } from "./view";

const TURNS_SHOWN = 5;

export interface Turn {
  readonly moves: Moves;
  /** The tile or piece to put a finger on. */
  readonly tile: number;
  readonly label: string;
  /** All the tiles that move. */
  readonly tiles: readonly number[];
  /** The way that the finger goes, cell by cell. */
  readonly path: readonly Way[];
}

/** The moves that the present view goes on with: those of the lesson's step, or of the solution. */
export const ahead = computed(() =>
  mode.value === "learn" ? slidesOf(lesson.value?.moves ?? "") : turnsAhead.value,
);

/** There are none while a search may still change them. */
export const upcoming = computed(() => {
  let board = position.value;
  return ahead.value.slice(0, searching.value ? 0 : TURNS_SHOWN).map((moves): Turn => {
    const slides = slidesOf(moves);
    const moved = slides.map((slide) => {
      const blank = board.tiles.indexOf(0);
      board = after(board, slide);
      return pieceOf(slide) || (board.tiles[blank] ?? 0);
    });
    const [tile, tiles] = [moved.at(-1) ?? 0, [...new Set(moved)]];
    const path = tiles.length > 1 ? [wayOf(moves)] : slides.map(wayOf);
    return { moves, tile, label: rules.value.label(tile), tiles, path };
  });
});
