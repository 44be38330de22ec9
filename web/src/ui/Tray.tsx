// Draws a board: the tray, and tiles that glide to their cells. The boards that take input use it.

import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from "lucide-preact";
import type { ButtonHTMLAttributes, CSSProperties, FieldsetHTMLAttributes, VNode } from "preact";
import { type Board, locate, type Move, sizeOf } from "../model/board";
import { numbered, picture } from "../state/picture";
import { describeCell } from "./words";

const ARROWS = { U: ArrowUp, D: ArrowDown, L: ArrowLeft, R: ArrowRight };

export const ARROW_KEYS: Partial<Record<string, Move>> = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
};

export function Arrow({ way }: { way: Move }): VNode {
  const Icon = ARROWS[way];
  return <Icon class="arrow" strokeWidth={3} aria-hidden />;
}

/** Where the stylesheet puts something that stands in `cell`. */
export function placed(board: Board, cell: number): CSSProperties {
  const { row, column } = locate(board, cell);
  return { "--row": row, "--column": column };
}

/** The cell of the tile or field that an event came from. */
export function cellOf(target: EventTarget | null): number | null {
  const holder = target instanceof Element ? target.closest<HTMLElement>("[data-cell]") : null;
  return holder && Number(holder.dataset.cell);
}

export function focusCell(tray: Element, cell: number | undefined): void {
  tray.querySelector<HTMLElement>(`[data-cell="${cell}"]`)?.focus();
}

interface TrayProps extends FieldsetHTMLAttributes<HTMLFieldSetElement> {
  board: Board;
  isGoal?: boolean;
}

export function Tray({ board, isGoal, children, ...rest }: TrayProps): VNode {
  const { width, height } = sizeOf(board);
  const style: CSSProperties = { "--width": width, "--height": height };
  if (picture.value) {
    // The picture covers the board, and what does not fit is cut off evenly.
    const across = Math.max(width, height * picture.value.aspect);
    style["--picture"] = `url("${picture.value.url}")`;
    style["--across"] = across;
    style["--down"] = across / picture.value.aspect;
  }
  return (
    <div class="stage" style={style}>
      <fieldset
        class="tray"
        aria-label={isGoal ? "Goal to reach" : "Board"}
        data-goal={isGoal || undefined}
        data-dense={Math.max(width, height) > 10 || undefined}
        data-picture={picture.value ? (numbered.value ? "numbered" : "plain") : undefined}
        {...rest}
      >
        {children}
      </fieldset>
    </div>
  );
}

export interface TileLook extends ButtonHTMLAttributes<HTMLButtonElement> {
  style?: CSSProperties;
  /** Why the tile stands out. A screen reader says it too. */
  mark?: "next" | "pushed" | "wrong" | "suggested";
  way?: Move;
}

interface TilesProps {
  board: Board;
  goal: Board;
  look: (tile: number, cell: number) => TileLook;
}

export function Tiles({ board, goal, look }: TilesProps): VNode {
  const homes = new Map(goal.tiles.map((tile, cell) => [tile, cell]));
  // The elements stay in the order of their numbers: one that is moved in the document jumps.
  const sorted = board.tiles.map((tile, cell) => ({ tile, cell })).sort((a, b) => a.tile - b.tile);
  const tiles = sorted.map(({ tile, cell }, index) => {
    const { mark, way, style, ...rest } = look(tile, cell);
    const home = locate(goal, homes.get(tile) ?? cell);
    const name = [tile || "Blank", describeCell(board, cell), mark].filter(Boolean).join(", ");
    return (
      <button
        key={sorted[index - 1]?.tile === tile ? `${tile} again in ${cell}` : tile}
        type="button"
        class={tile === 0 ? "blank" : "tile"}
        tabIndex={-1}
        aria-label={name}
        data-cell={cell}
        data-home={homes.get(tile) === cell || undefined}
        data-mark={mark}
        data-way={way}
        style={{
          ...placed(board, cell),
          "--home-row": home.row,
          "--home-column": home.column,
          ...style,
        }}
        {...rest}
      >
        {tile > 0 && <span>{tile}</span>}
        {way && <Arrow way={way} />}
      </button>
    );
  });
  return <>{tiles}</>;
}
