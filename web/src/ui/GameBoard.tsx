// An ordinary board during a game or a lesson. Tiles slide by a tap, a swipe or a key.

import type { VNode } from "preact";
import { labelOf, pushFrom } from "../model/board";
import { position, solved } from "../state/game";
import { layout } from "../state/layout";
import { lesson } from "../state/lesson";
import { shownTurn, slide } from "../state/session";
import { target } from "../state/setup";
import { mode } from "../state/view";
import { type Drag, useGestures, wayOfDrag } from "./drag";
import { LayoutBoard } from "./LayoutBoard";
import { glide, placed, type TileLook, Tiles, Tray } from "./Tray";

/** The moves of a swipe: none unless its tile can go that way. */
function pushOf(drag: Drag): string {
  const push = pushFrom(position.value, drag.cell);
  return push.startsWith(wayOfDrag(drag)) ? push : "";
}

export function GameBoard(): VNode {
  return layout.value ? <LayoutBoard layout={layout.value} /> : <TileBoard />;
}

function TileBoard(): VNode {
  const [board, next, step] = [position.value, shownTurn.value, lesson.value];
  const gestures = useGestures({
    tap: (cell) => slide(pushFrom(position.value, cell)),
    // Beside a solution there is more to scroll to, and a stray move would lose the place.
    takes: (drag, held) =>
      pushOf(drag) !== "" && (held || mode.value !== "solve" || /[LR]/.test(pushOf(drag))),
    drop: (drag) => slide(pushOf(drag)),
  });
  const markOf = (tile: number): TileLook["mark"] => {
    if (step?.tiles.includes(tile)) return "in question";
    if (step) return step.finished.includes(tile) ? "finished" : undefined;
    if (next?.tile === tile) return "next";
    return next?.tiles.includes(tile) ? "pushed" : undefined;
  };
  const look = (tile: number): TileLook => ({
    mark: markOf(tile),
    way: next?.tile === tile ? next.path[0] : undefined,
  });
  const rows = board.tiles.map((tile, cell) => {
    const row = cell % board.width ? "" : `Row ${cell / board.width + 1}: `;
    return `${row}${tile ? labelOf(target.value, tile) : "blank"}`;
  });
  return (
    <Tray
      board={board}
      follows={board.tiles.indexOf(0)}
      tabIndex={0}
      aria-describedby="rows"
      data-solved={solved.value || undefined}
      style={glide()}
      {...gestures}
    >
      <p id="rows" class="unseen">
        {rows.join(", ")}
      </p>
      <Tiles board={board} target={target.value} look={look} />
      {step?.heading.map((cell, index) => (
        <span key={cell} class="heading" style={placed(board, cell)} aria-hidden>
          <span>{labelOf(target.value, step.tiles[index] ?? 0)}</span>
        </span>
      ))}
    </Tray>
  );
}
