// The board while it is entered: tiles to swap or ignore, or fields to type numbers or labels into.

import { useSignal } from "@preact/signals";
import type { InputHTMLAttributes, TargetedKeyboardEvent, VNode } from "preact";
import { useRef } from "preact/hooks";
import { type Board, faultsOf, labelOf, neighbour, sameBoard } from "../model/board";
import type { Part } from "../model/draft";
import { typeInto, typeLabel } from "../model/typing";
import { warn } from "../state/notice";
import { problem } from "../state/problem";
import * as setup from "../state/setup";
import { tool as chosenTool, showsWhole } from "../state/view";
import { type Drag, useGestures } from "./drag";
import {
  ARROW_KEYS,
  cellOf,
  dragged,
  focusCell,
  isLarge,
  placed,
  type TileLook,
  Tiles,
  Tray,
} from "./Tray";
import { describeCell } from "./words";

/** As many characters as a tile has room for. */
const LONGEST_LABEL = 8;

/** Whether typing goes by the tiles' labels. A board with a tile missing is mended by number. */
export function typesLabels(): boolean {
  return setup.draft.value.labels.length > 0 && faultsOf(setup.edited.value) === null;
}

export function EditBoard(): VNode {
  const [part, tool, { width, tiles }] = [setup.part.value, chosenTool.value, setup.edited.value];
  // Another board starts afresh, with the focus in its first cell.
  const key = `${part} ${width} ${tiles.length}`;
  if (tool === "label") return <LabelBoard key={key} />;
  if (tool === "type") return typesLabels() ? <WordBoard key={key} /> : <TypeBoard key={key} />;
  return (
    <TapBoard key={key} part={part} onTap={tool === "ignore" ? setup.toggleIgnored : undefined} />
  );
}

function markOf(part: Part, tile: number): TileLook["mark"] {
  const found = problem.value;
  if (found?.kind === "faults" && found.part === part) {
    const { repeated, tooHigh } = found.faults;
    if (repeated.includes(tile) || tooHigh.includes(tile)) return "wrong";
  }
  return setup.draft.value.photo?.doubtful.includes(tile) ? "doubtful" : undefined;
}

/** The grid is one stop for the Tab key, and the arrow keys go from cell to cell. */
function moveFocus(event: TargetedKeyboardEvent<HTMLElement>): void {
  const [way, cell] = [ARROW_KEYS[event.key], cellOf(event.target)];
  if (!way || cell === null) return;
  event.preventDefault();
  focusCell(event.currentTarget, neighbour(setup.edited.value, cell, way));
}

interface TapProps {
  part: Part;
  /** What a tap does to a tile, in place of a swap. */
  onTap?: (tile: number) => void;
}

export function TapBoard({ part, onTap }: TapProps): VNode {
  const draft = setup.draft.value;
  const board = part === "board" ? draft.board : setup.goal.value;
  // Any edit, from whatever source, drops the pick.
  const pick = useSignal<{ cell: number; draft: object } | null>(null);
  const picked = pick.value?.draft === draft && !onTap ? pick.value.cell : null;
  const focused = useSignal(0);
  const drag = useSignal<Drag | null>(null);

  const swap = (a: number, b: number): void => {
    if (a !== b) setup.swap(part, a, b);
    pick.value = null;
  };
  const scrollsSideways = (): boolean =>
    (visualViewport?.scale ?? 1) > 1.01 || (isLarge(board) && !showsWhole.value);
  const gestures = useGestures({
    tap(cell) {
      if (onTap) onTap(board.tiles[cell] ?? 0);
      else if (picked === null) pick.value = { cell, draft };
      else swap(picked, cell);
    },
    takes: ({ x, y }, held) =>
      !onTap && (held || (Math.abs(x) > Math.abs(y) && !scrollsSideways())),
    move(now) {
      drag.value = onTap ? null : now;
    },
    drop({ cell }, { clientX, clientY }) {
      const under = document.elementsFromPoint(clientX, clientY).map(cellOf);
      if (!onTap) swap(cell, under.find((other) => other !== null && other !== cell) ?? cell);
    },
  });
  const look = (tile: number, cell: number): TileLook => ({
    mark: markOf(part, tile),
    tabIndex: cell === focused.value ? 0 : -1,
    "aria-pressed": cell === picked,
    onFocus: () => {
      focused.value = cell;
    },
    ...(drag.value?.cell === cell && dragged(drag.value)),
  });
  return (
    <Tray
      board={board}
      isGoal={part === "goal"}
      {...gestures}
      onKeyDown={(event) => {
        if (event.key === "Escape") pick.value = null;
        moveFocus(event);
      }}
    >
      <Tiles board={board} target={setup.target.value} look={look} />
    </Tray>
  );
}

type Field = InputHTMLAttributes<HTMLInputElement>;

/** The board that is being edited, with a text field in each cell. Tab goes from one to the next. */
function Fields({
  field,
  onEnter,
}: {
  field: (tile: number, cell: number) => Field;
  onEnter?: () => void;
}): VNode {
  const board = setup.edited.value;
  return (
    <Tray board={board} isGoal={setup.part.value === "goal"} onKeyDown={moveFocus}>
      {board.tiles.map((tile, cell) => (
        <input
          key={describeCell(board, cell)}
          class="field"
          enterkeyhint="next"
          autocomplete="off"
          aria-label={describeCell(board, cell)}
          data-cell={cell}
          placeholder=" "
          style={placed(board, cell)}
          onFocus={(event) => {
            event.currentTarget.select();
            onEnter?.();
          }}
          onClick={(event) => event.currentTarget.select()}
          {...field(tile, cell)}
        />
      ))}
    </Tray>
  );
}

function focusField(from: HTMLInputElement, cell: number): HTMLInputElement | undefined {
  return from.parentElement ? focusCell<HTMLInputElement>(from.parentElement, cell) : undefined;
}

function TypeBoard(): VNode {
  /** Whether typing brought the focus here, and nothing has been typed here yet. */
  const ranOn = useRef(false);

  /** Shows `board` at once, since the next key may come before the next drawing. */
  const write = (from: HTMLInputElement, board: Board, cell: number, open: boolean): void => {
    if (board.tiles.join() !== setup.edited.value.tiles.join())
      setup.rearrange(setup.part.value, board);
    from.value = String(board.tiles[cellOf(from) ?? 0] || "");
    const field = focusField(from, Math.min(cell, board.tiles.length - 1)) ?? from;
    field.value = String(board.tiles[cellOf(field) ?? 0] || "");
    if (open) field.setSelectionRange(field.value.length, field.value.length);
    else field.select();
  };
  // Phones' keyboards send no useful key events, so this goes by the text of the field.
  const onInput = (field: HTMLInputElement, first: number): void => {
    const text = field.value;
    const { board, cell, open } = typeInto(setup.edited.value, first, text);
    const movedOn = cell > first ? cell < board.tiles.length : ranOn.current && text !== "";
    write(field, board, cell, open);
    ranOn.current = movedOn && !open;
  };
  /** Backspace takes back the last digit that was typed, though the focus has left it. */
  const eraseBefore = (event: Event, field: HTMLInputElement, cell: number): void => {
    if (cell === 0 || !(ranOn.current || field.value === "")) return;
    event.preventDefault();
    const board = setup.edited.value;
    const shorter = Math.floor((board.tiles[cell - 1] ?? 0) / 10);
    write(field, { ...board, tiles: board.tiles.with(cell - 1, shorter) }, cell - 1, true);
  };
  const field = (tile: number, cell: number): Field => ({
    // Unlike "numeric", this keypad has a key that parts 2 from 3: the decimal point.
    inputMode: "decimal",
    value: tile || "",
    "aria-invalid": markOf(setup.part.value, tile) === "wrong",
    onInput: ({ currentTarget }) => onInput(currentTarget, cell),
    onBeforeInput(event) {
      if (event.inputType === "deleteContentBackward")
        eraseBefore(event, event.currentTarget, cell);
    },
    onKeyDown(event) {
      if (event.key === "Backspace") eraseBefore(event, event.currentTarget, cell);
      // Typing may have brought the focus here already, and then a separator has nothing to do.
      if (event.key === "Tab" && !event.shiftKey && ranOn.current) event.preventDefault();
      if (event.key === "Tab") ranOn.current = false;
      if (event.key !== "Enter") return;
      if (!ranOn.current) focusField(event.currentTarget, cell + 1);
      ranOn.current = false;
    },
  });
  const onEnter = (): void => {
    ranOn.current = false;
  };
  return <Fields field={field} onEnter={onEnter} />;
}

/** Typing a label brings a tile that shows it to the cell. It takes effect when the cell is left. */
function WordBoard(): VNode {
  const draft = setup.draft.value;
  const typed = useSignal<{ cell: number; text: string } | null>(null);
  const place = (): void => {
    const now = typed.value;
    typed.value = null;
    if (!now) return;
    const board = typeLabel(setup.edited.value, draft, now.cell, now.text);
    if (!board) warn(`No tile shows “${now.text}”. To rename tiles, use “Label”.`);
    else if (!sameBoard(board, setup.edited.value)) setup.rearrange(setup.part.value, board);
  };
  /** Shows the next cell's tile at once, since the next key may come before the next drawing. */
  const goOn = (from: HTMLInputElement, cell: number): void => {
    place();
    const [next, tile] = [focusField(from, cell + 1), setup.edited.value.tiles[cell + 1]];
    if (next) next.value = tile ? labelOf(draft, tile) : "";
    next?.select();
  };
  const field = (tile: number, cell: number): Field => ({
    value: typed.value?.cell === cell ? typed.value.text : tile ? labelOf(draft, tile) : "",
    spellcheck: false,
    autocapitalize: "off",
    onInput({ currentTarget }) {
      const text = currentTarget.value.trim();
      const isSpaced = text !== currentTarget.value;
      // A space alone leaves the cell as it is.
      typed.value = isSpaced && text === "" ? null : { cell, text };
      if (!isSpaced) return;
      goOn(currentTarget, cell);
      const now = setup.edited.value.tiles[cell];
      currentTarget.value = now ? labelOf(draft, now) : "";
      // The last cell keeps the focus.
      if (currentTarget === document.activeElement) currentTarget.select();
    },
    onBlur: place,
    onKeyDown(event) {
      const staysInGrid = !event.shiftKey && cell + 1 < draft.board.tiles.length;
      if (event.key !== "Enter" && !(event.key === "Tab" && staysInGrid)) return;
      event.preventDefault();
      goOn(event.currentTarget, cell);
    },
  });
  return <Fields field={field} />;
}

function LabelBoard(): VNode {
  const draft = setup.draft.value;
  /** A field that is emptied stays so while it has the focus, though its tile has a number again. */
  const typed = useSignal<{ tile: number; text: string } | null>(null);
  const field = (tile: number, cell: number): Field => ({
    value: typed.value?.tile === tile ? typed.value.text : tile ? labelOf(draft, tile) : "",
    placeholder: tile ? String(tile) : " ",
    maxLength: LONGEST_LABEL,
    spellcheck: false,
    onInput({ currentTarget }) {
      // Lists of moves put spaces between labels, so a space goes on to the next tile.
      const text = currentTarget.value.replace(/\s/g, "");
      const spaced = text !== currentTarget.value;
      if (tile > 0 && (text !== "" || !spaced)) setup.relabel(tile, text);
      typed.value = { tile, text: tile ? text : "" };
      if (spaced) focusField(currentTarget, cell + 1);
    },
    onBlur() {
      typed.value = null;
    },
    onKeyDown({ key, currentTarget }) {
      if (key === "Enter") focusField(currentTarget, cell + 1);
    },
  });
  return <Fields field={field} />;
}
