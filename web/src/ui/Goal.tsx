// The goal, which stands under the board in every view.

import { ZoomIn, ZoomOut } from "lucide-preact";
import type { VNode } from "preact";
import { inRows, labelOf } from "../model/board";
import { type Layout, layoutOf, numbered } from "../model/layout";
import { layout } from "../state/layout";
import { draft, goal } from "../state/setup";
import { dialog, showsWhole } from "../state/view";
import { Button, Dialog } from "./controls";
import { widthInEms } from "./measure";
import { isLarge, Tiles, Tray } from "./Tray";
import { GOALS } from "./words";

/** A sketch of a larger goal would show nothing. */
const SKETCHED_SIDE = 6;

interface Shown {
  readonly words: string;
  /** What each cell shows, if the goal is a grid. */
  readonly grid?: { width: number; cells: readonly string[] };
}

const USUAL_GOALS = {
  klotski: "the big block at the exit",
  "rush-hour": "the red car at the exit",
  tiles: "the tiles in order, blank last",
  blocks: "none yet",
};

function rowsInWords({ width, cells }: NonNullable<Shown["grid"]>): string {
  const between = cells.every((cell) => [...cell].length <= 1) ? "" : " ";
  const rows = inRows(width, cells).map((row) => row.map((cell) => cell || "_").join(between));
  return rows.join(" / ");
}

function layoutGoal({ kind, goal }: Layout): Shown {
  if (goal === null) return { words: USUAL_GOALS[kind] };
  if (goal === "first") return { words: "the tiles in order, blank first" };
  const { width, cells } = layoutOf(kind, goal);
  const grid = { width, cells: cells.map((cell) => (cell === "0" ? "" : cell)) };
  return { words: rowsInWords(grid), grid };
}

function boardGoal(): Shown {
  const { goal: chosen, ignored, labels, photo } = draft.value;
  const text = (tile: number): string =>
    ignored.includes(tile) ? "?" : tile ? labelOf(draft.value, tile) : "";
  const grid = { width: goal.value.width, cells: goal.value.tiles.map(text) };
  if (photo?.pieces) return { words: "the finished picture", grid };
  const isStandard = typeof chosen === "string" && labels.length + ignored.length === 0;
  return { words: isStandard ? GOALS[chosen] : rowsInWords(grid), grid };
}

function shownGoal(): Shown {
  return layout.value ? layoutGoal(layout.value) : boardGoal();
}

export function Sketch({ width, cells }: NonNullable<Shown["grid"]>): VNode {
  const style = { "--width": width, "--height": cells.length / width, "--ems": widthInEms(cells) };
  return (
    <span class="sketch" style={style} aria-hidden>
      {[...cells.keys()].map((cell) => (
        <span key={cell}>{cells[cell] || null}</span>
      ))}
    </span>
  );
}

export function GoalLine(): VNode {
  const { words, grid } = shownGoal();
  const isSketched = grid && Math.max(grid.width, grid.cells.length / grid.width) <= SKETCHED_SIDE;
  const content = (
    <>
      {isSketched && <Sketch {...grid} />}
      <span class="words">
        Goal: <strong>{words}</strong>
      </span>
    </>
  );
  const enlarge = (): void => {
    dialog.value = "goal";
  };
  const toggleZoom = (): void => {
    showsWhole.value = !showsWhole.value;
  };
  return (
    <div class="goal">
      {grid ? (
        <button type="button" onClick={enlarge}>
          {content}
        </button>
      ) : (
        <p>{content}</p>
      )}
      {isLarge(layout.value ? numbered(layout.value).board : draft.value.board) && (
        <Button
          label={showsWhole.value ? "Larger tiles" : "Whole board"}
          icon={showsWhole.value ? ZoomIn : ZoomOut}
          look="quiet"
          onClick={toggleZoom}
        />
      )}
    </div>
  );
}

export function GoalDialog({ onClose }: { onClose: () => void }): VNode {
  const { grid } = shownGoal();
  const target = { ...draft.value, example: goal.value };
  return (
    <Dialog title="The goal" onClose={onClose}>
      {layout.value ? (
        grid && <Sketch {...grid} />
      ) : (
        <Tray board={goal.value} isGoal>
          <Tiles board={goal.value} target={target} look={() => ({})} />
        </Tray>
      )}
      {grid?.cells.includes("?") && (
        <p class="aside">A cell with ? or a dashed edge may hold anything.</p>
      )}
    </Dialog>
  );
}
