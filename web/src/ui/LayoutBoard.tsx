// A layout during a game. A piece follows the finger as far as it can slide, round corners too.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { locate } from "../model/board";
import { type Layout, numbered, reach } from "../model/layout";
import { after, cellsOf, type Moves } from "../model/moves";
import { position, solved } from "../state/game";
import { chosenPiece, shownTurn, slide } from "../state/session";
import { type Drag, useGestures } from "./drag";
import { Pieces } from "./Pieces";
import { glide, type TileLook, Tray } from "./Tray";

export function LayoutBoard({ layout }: { layout: Layout }): VNode {
  const [board, next] = [position.value, shownTurn.value];
  /** The slides of the piece that is held. They are made when it is let go. */
  const held = useSignal<{ from: typeof board; moves: Moves } | null>(null);
  const heldMoves = held.value?.from === board ? held.value.moves : "";
  const placesOf = (piece: number) => (piece > 0 ? reach(layout.kind, position.value, piece) : []);

  /** The way to the place that is nearest to where the finger has taken the piece. */
  const follow = ({ cell, down, right }: Drag): Moves => {
    const [piece, from] = [position.value.tiles[cell] ?? 0, locate(board, cell)];
    const places = placesOf(piece).map(({ board, moves }) => {
      const { row, column } = locate(board, board.tiles.indexOf(piece));
      return { moves, miss: Math.hypot(row - from.row - down, column - from.column - right) };
    });
    return places.sort((a, b) => a.miss - b.miss)[0]?.moves ?? "";
  };
  const gestures = useGestures({
    tap(cell) {
      const piece = position.value.tiles[cell] ?? 0;
      if (piece === 0) {
        const chosen = chosenPiece.value;
        return slide(
          placesOf(chosen).find(({ board }) => board.tiles[cell] === chosen)?.moves ?? "",
        );
      }
      const [, only, another] = placesOf(piece);
      chosenPiece.value = another ? piece : 0;
      if (only && !another) slide(only.moves);
    },
    takes: ({ cell }) => placesOf(position.value.tiles[cell] ?? 0).length > 1,
    move(drag) {
      held.value = drag && { from: position.value, moves: follow(drag) };
    },
    drop(drag) {
      chosenPiece.value = 0;
      slide(follow(drag));
    },
  });
  const heading = next ? cellsOf(after(board, next.moves), next.tile) : [];
  const look = (piece: number, cell: number): TileLook => {
    if (piece <= 0) return { mark: heading.includes(cell) ? "heading" : undefined };
    return {
      ...(next?.tile === piece && { mark: "next", way: next.path[0] }),
      tabIndex: placesOf(piece).length > 1 ? 0 : -1,
      "aria-pressed": piece === chosenPiece.value,
      onFocus({ currentTarget }) {
        if (currentTarget.matches(":focus-visible")) chosenPiece.value = piece;
      },
    };
  };
  return (
    <Tray
      board={board}
      follows={board.tiles.indexOf(next?.tile ?? 0)}
      data-solved={solved.value || undefined}
      style={glide()}
      {...gestures}
    >
      <Pieces
        layout={layout}
        board={after(board, heldMoves)}
        labels={numbered(layout).labels}
        look={look}
      />
    </Tray>
  );
}
