// The board while it is entered: tiles to swap, or fields to type into.

import { useSignal } from "@preact/signals";
import type { TargetedEvent, TargetedKeyboardEvent, VNode } from "preact";
import { useRef } from "preact/hooks";
import { neighbour, swapped } from "../model/board";
import { draft, editDraft, goal, part, problem, tool } from "../state/setup";
import { type Drag, useGestures } from "./drag";
import { ARROW_KEYS, cellOf, focusCell, placed, type TileLook, Tiles, Tray } from "./Tray";
import { describeCell } from "./words";

export function EditBoard(): VNode {
  // Another board starts afresh, with no tile picked.
  const key = `${part.value} ${draft.value.width} ${draft.value.tiles.length}`;
  const Editor = tool.value === "swap" ? SwapBoard : TypeBoard;
  return <Editor key={key} />;
}

function markOf(tile: number): TileLook["mark"] {
  const found = problem.value;
  if (found?.kind === "unsolvable") {
    return part.value === "board" && found.swap.includes(tile) ? "suggested" : undefined;
  }
  if (found?.part !== part.value) return undefined;
  const { repeated, tooHigh } = found.faults;
  return repeated.includes(tile) || tooHigh.includes(tile) ? "wrong" : undefined;
}

/** The grid is one stop for the Tab key, and the arrow keys go from cell to cell. */
function moveFocus(event: TargetedKeyboardEvent<HTMLElement>): void {
  const [way, cell] = [ARROW_KEYS[event.key], cellOf(event.target)];
  if (!way || cell === null) return;
  event.preventDefault();
  focusCell(event.currentTarget, neighbour(draft.value, cell, way));
}

function SwapBoard(): VNode {
  const board = draft.value;
  const picked = useSignal<number | null>(null);
  const focused = useSignal(0);
  const drag = useSignal<Drag | null>(null);

  const swap = (a: number, b: number): void => {
    if (a !== b) editDraft(swapped(board, a, b));
    picked.value = null;
  };
  const gestures = useGestures({
    tap(cell) {
      if (picked.value === null) picked.value = cell;
      else swap(picked.value, cell);
    },
    move(now) {
      drag.value = now;
    },
    drop({ cell }, { clientX, clientY }) {
      const under = document.elementsFromPoint(clientX, clientY).map(cellOf);
      swap(cell, under.find((other) => other !== null && other !== cell) ?? cell);
    },
  });
  const look = (tile: number, cell: number): TileLook => ({
    mark: markOf(tile),
    tabIndex: cell === focused.value ? 0 : -1,
    "aria-pressed": cell === picked.value,
    onFocus: () => {
      focused.value = cell;
    },
    ...(drag.value?.cell === cell && {
      class: "tile dragged",
      style: { transform: `translate(${drag.value.x}px, ${drag.value.y}px)` },
    }),
  });
  return (
    <Tray
      board={board}
      isGoal={part.value === "goal"}
      {...gestures}
      onKeyDown={(event) => {
        if (event.key === "Escape") picked.value = null;
        moveFocus(event);
      }}
    >
      <Tiles board={board} goal={goal.value} look={look} />
    </Tray>
  );
}

function TypeBoard(): VNode {
  const board = draft.value;
  const focused = useSignal(0);
  /** The last digit moved the focus on, so a space typed after it out of habit must not. */
  const advanced = useRef(false);

  const go = (field: HTMLInputElement, cell: number): void => {
    if (field.parentElement) focusCell(field.parentElement, cell);
  };
  const separate = (field: HTMLInputElement, cell: number): void => {
    if (advanced.current) field.select();
    else go(field, cell + 1);
    advanced.current = false;
  };
  const write = (field: HTMLInputElement, cell: number, tile: number): void => {
    field.value = tile ? String(tile) : "";
    if (tile !== board.tiles[cell]) editDraft({ ...board, tiles: board.tiles.with(cell, tile) });
  };
  // Phones' keyboards send no useful key events, so this goes by the text of the field.
  const onInput = ({ currentTarget: field }: TargetedEvent<HTMLInputElement>, cell: number) => {
    const text = field.value.normalize("NFKC").replace(/^[x_*-]$/i, "0");
    if (/\D/.test(text)) {
      write(field, cell, board.tiles[cell] ?? 0);
      return separate(field, cell);
    }
    const tile = Number(text.slice(-3));
    write(field, cell, tile);
    const whole = text !== "" && (tile === 0 || tile * 10 >= board.tiles.length);
    if (whole) go(field, cell + 1);
    advanced.current = whole;
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLInputElement>, cell: number): void => {
    const field = event.currentTarget;
    if (event.key === "Enter") separate(field, cell);
    else if (event.key === "Backspace" && field.value === "") go(field, cell - 1);
    else return;
    event.preventDefault();
  };
  return (
    <Tray board={board} isGoal={part.value === "goal"} onKeyDown={moveFocus}>
      {board.tiles.map((tile, cell) => (
        <input
          key={describeCell(board, cell)}
          class="field"
          inputMode="numeric"
          enterkeyhint="next"
          autocomplete="off"
          tabIndex={cell === focused.value ? 0 : -1}
          aria-label={describeCell(board, cell)}
          aria-invalid={markOf(tile) === "wrong"}
          data-cell={cell}
          data-mark={markOf(tile)}
          placeholder=" "
          style={placed(board, cell)}
          value={tile || ""}
          onFocus={(event) => {
            focused.value = cell;
            advanced.current = false;
            event.currentTarget.select();
          }}
          onClick={(event) => event.currentTarget.select()}
          onInput={(event) => onInput(event, cell)}
          onKeyDown={(event) => onKeyDown(event, cell)}
        />
      ))}
    </Tray>
  );
}
