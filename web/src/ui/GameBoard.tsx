// The board during a game. Tiles slide by a tap, a swipe or a key.

import type { VNode } from "preact";
import { type Move, pushFrom } from "../model/board";
import { game, position, solved, upcoming } from "../state/game";
import { beat, hinted, mode, nudge, playing, slide } from "../state/session";
import { useGestures } from "./drag";
import { type TileLook, Tiles, Tray } from "./Tray";
import { wayOf } from "./words";

const GLIDE_MS = 160;

export function GameBoard(): VNode {
  const board = position.value;
  const next = mode.value === "solve" || hinted.value ? upcoming.value[0] : undefined;
  const gestures = useGestures({
    tap: (cell) => slide(pushFrom(position.value, cell)),
    drop({ cell, x, y }) {
      const way: Move = Math.abs(x) > Math.abs(y) ? (x > 0 ? "R" : "L") : y > 0 ? "D" : "U";
      const push = pushFrom(position.value, cell);
      if (push.startsWith(way)) slide(push);
      else nudge(way);
    },
  });
  const look = (tile: number): TileLook => {
    if (next?.tile === tile) return { mark: "next", way: wayOf(next) };
    return { mark: next?.tiles.includes(tile) ? "pushed" : undefined };
  };
  const rows = board.tiles.map((tile, cell) => {
    const row = cell % board.width ? "" : `Row ${cell / board.width + 1}: `;
    return `${row}${tile || "blank"}`;
  });
  return (
    <Tray
      board={board}
      tabIndex={0}
      aria-describedby="rows"
      data-solved={solved.value || undefined}
      style={{ "--glide": `${playing.value ? Math.min(beat() * 0.6, 2 * GLIDE_MS) : GLIDE_MS}ms` }}
      {...gestures}
    >
      <p id="rows" class="unseen">
        {rows.join(", ")}
      </p>
      <Tiles board={board} goal={game.value.goal} look={look} />
    </Tray>
  );
}
