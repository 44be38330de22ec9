// Lays out Klotski, Rush Hour and walls by touch.

import { signal, useSignal } from "@preact/signals";
import { ClipboardPaste, Eraser, Hand, Landmark, Route, Shuffle } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { neighbour, sizeOf } from "../model/board";
import {
  CLASSIC_KLOTSKI,
  EMPTY,
  HERO,
  type Layout,
  type LayoutKind,
  MAX_WALLED_SIDE,
  numbered,
  orderedTiles,
  type Shape,
  WALL,
  withCellToggled,
  without,
  withPieceMoved,
  withShape,
} from "../model/layout";
import { shuffleLayout } from "../state/layout";
import { tell } from "../state/notice";
import { problem } from "../state/problem";
import { replace, start } from "../state/puzzle";
import { enter, solve } from "../state/session";
import { Button, Choice, Row, SizePicker } from "./controls";
import { showPaste } from "./dialogs";
import { type Drag, useGestures } from "./drag";
import { Pieces } from "./Pieces";
import { ARROW_KEYS, dragged, focusCell, type TileLook, Tray } from "./Tray";
import { UndoEdit } from "./UndoEdit";
import { Verdict } from "./Verdict";
import { GOALS, shuffleWord } from "./words";

const A_WALL = { width: 1, height: 1, label: WALL };
const BLOCKS = {
  Small: { width: 1, height: 1 },
  Tall: { width: 1, height: 2 },
  Wide: { width: 2, height: 1 },
};

/** What a tap lays out, by its name. Among tiles, a tap swaps, or makes a wall or a blank. */
const BRUSHES: Record<LayoutKind, Record<string, Shape>> = {
  klotski: { ...BLOCKS, Big: { width: 2, height: 2, label: HERO } },
  "rush-hour": {
    "Car ↔": { width: 2, height: 1 },
    "Car ↕": { width: 1, height: 2 },
    "Truck ↔": { width: 3, height: 1 },
    "Truck ↕": { width: 1, height: 3 },
    "Red car": { width: 2, height: 1, label: HERO },
    Wall: A_WALL,
  },
  blocks: { ...BLOCKS, Big: { width: 2, height: 2 }, Wall: A_WALL },
  tiles: { Swap: BLOCKS.Small, Wall: A_WALL, Blank: BLOCKS.Small },
};

const chosenBrush = signal("");

function brushOf({ kind }: Layout): string {
  const names = Object.keys(BRUSHES[kind]);
  return names.find((name) => name === chosenBrush.value) ?? names[0] ?? "";
}

export function layoutTip(layout: Layout): string {
  if (layout.kind !== "tiles") return "Tap to add or remove a piece, or hold one and drag it.";
  const brush = brushOf(layout);
  return brush === "Swap"
    ? "Tap two cells to swap them."
    : `Tap a cell to make it a ${brush.toLowerCase()}, or a tile again.`;
}

function swapCells(layout: Layout, a: number, b: number): void {
  const { cells } = layout;
  if (a !== b)
    replace({ ...layout, cells: cells.with(a, cells[b] ?? EMPTY).with(b, cells[a] ?? EMPTY) });
}

export function LayoutEditor({ layout }: { layout: Layout }): VNode {
  const { board, labels } = numbered(layout);
  const [brush, isTiles] = [brushOf(layout), layout.kind === "tiles"];
  // Any edit, from whatever source, drops the pick.
  const pick = useSignal<{ cell: number; layout: Layout } | null>(null);
  const picked = pick.value?.layout === layout && brush === "Swap" ? pick.value.cell : null;
  const [focused, drag] = [useSignal(0), useSignal<Drag | null>(null)];

  const tapTile = (cell: number): void => {
    if (brush !== "Swap") replace(withCellToggled(layout, cell, brush === "Wall" ? WALL : EMPTY));
    else if (picked !== null) swapCells(layout, picked, cell);
    pick.value = brush === "Swap" && picked === null ? { cell, layout } : null;
  };
  const tapBlock = (cell: number): void => {
    const shape = BRUSHES[layout.kind][brush] ?? A_WALL;
    const next =
      layout.cells[cell] === EMPTY ? withShape(layout, cell, shape) : without(layout, cell);
    if (next) replace(next);
    else tell("There is no room for that piece here.");
  };
  const gestures = useGestures({
    tap: isTiles ? tapTile : tapBlock,
    takes: ({ cell, x, y }, held) =>
      layout.cells[cell] !== EMPTY && (held || Math.abs(x) > Math.abs(y)),
    move(now) {
      drag.value = now;
    },
    drop({ cell, down, right }) {
      const [rows, columns] = [Math.round(down), Math.round(right)];
      if (layout.cells[cell] === EMPTY || (rows === 0 && columns === 0)) return;
      const [to, column] = [cell + rows * board.width + columns, (cell % board.width) + columns];
      const next = isTiles ? null : withPieceMoved(layout, cell, rows, columns);
      if (next) replace(next);
      if (isTiles && column >= 0 && column < board.width && to in layout.cells)
        swapCells(layout, cell, to);
    },
  });
  /** The cell by which the piece over `cell` is known. */
  const handleOf = (cell: number): number => {
    const piece = board.tiles[cell] ?? 0;
    return piece > 0 ? board.tiles.indexOf(piece) : cell;
  };
  // An edit replaces the button that had the focus, so the one in its place gets it.
  const edited = useRef<Element | null>(null);
  useLayoutEffect(() => {
    if (edited.current) focusCell(edited.current, handleOf(focused.value));
    edited.current = null;
  });
  const look = (piece: number, cell: number): TileLook => ({
    tabIndex: cell === handleOf(Math.min(focused.value, board.tiles.length - 1)) ? 0 : -1,
    "aria-pressed": isTiles ? cell === picked : undefined,
    onFocus() {
      if (handleOf(focused.value) !== cell) focused.value = cell;
    },
    ...(piece !== 0 && drag.value?.cell === cell && dragged(drag.value)),
  });
  return (
    <Tray
      board={board}
      {...gestures}
      onClickCapture={({ currentTarget, detail }) => {
        // A key's click has no count.
        if (detail === 0) edited.current = currentTarget;
      }}
      onKeyDown={(event) => {
        const way = ARROW_KEYS[event.key];
        if (!way) return;
        event.preventDefault();
        focused.value = neighbour(board, focused.value, way) ?? focused.value;
        focusCell(event.currentTarget, handleOf(focused.value));
      }}
    >
      <Pieces layout={layout} board={board} labels={labels} look={look} />
    </Tray>
  );
}

export function LayoutPanel({ layout }: { layout: Layout }): VNode {
  const { kind, goal } = layout;
  const isUnready = problem.value !== null;
  const size = sizeOf(numbered(layout).board);
  const brushes = Object.entries(BRUSHES[kind]).map(([name, { width, height, label }]) => {
    const sketch = (
      <span
        key="shape"
        class="shape"
        data-label={label}
        style={{ "--wide": width, "--high": height }}
      />
    );
    return [name, kind === "tiles" ? name : [sketch, name]] as const;
  });
  const clear = (): void =>
    start(
      kind === "tiles"
        ? orderedTiles(size)
        : { ...layout, cells: layout.cells.map(() => EMPTY), goal: null },
    );
  return (
    <>
      <section class="card">
        <Choice
          label="What a tap lays out"
          look={kind === "tiles" ? undefined : "cards"}
          options={brushes}
          value={brushOf(layout)}
          onChange={(name) => {
            chosenBrush.value = name;
          }}
        />
        <div class="buttons even">
          <Button label="Play it" icon={Hand} disabled={isUnready} onClick={() => enter("play")} />
          <Button
            label="Solve it"
            icon={Route}
            look="primary"
            disabled={isUnready}
            onClick={solve}
          />
        </div>
        <Verdict />
        <div class="toolbar">
          <Button label={shuffleWord(layout)} icon={Shuffle} onClick={shuffleLayout} />
          {kind === "klotski" && (
            <Button label="Classic" icon={Landmark} onClick={() => start(CLASSIC_KLOTSKI)} />
          )}
          <Button label="Paste" icon={ClipboardPaste} onClick={showPaste} />
          <Button label="Clear" icon={Eraser} disabled={kind === "blocks"} onClick={clear} />
          <UndoEdit />
        </div>
      </section>
      {kind === "tiles" && (
        <section class="card ruled">
          <SizePicker
            size={size}
            most={MAX_WALLED_SIDE}
            onChange={(to) => start(orderedTiles(to))}
          />
          <Row title="Goal">
            <Choice
              label="Goal"
              options={[
                ["last", GOALS.last],
                ["first", GOALS.first],
              ]}
              value={goal ?? "last"}
              onChange={(name) => replace({ ...layout, goal: name === "last" ? null : name })}
            />
          </Row>
        </section>
      )}
    </>
  );
}
