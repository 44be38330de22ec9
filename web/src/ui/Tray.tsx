// Draws a board: the tray, and tiles that glide to their cells. The boards that take input use it.

import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from "lucide-preact";
import type { ButtonHTMLAttributes, CSSProperties, FieldsetHTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Board, isHome, labelOf, locate, sizeOf, type Target, type Way } from "../model/board";
import { imageUrl } from "../state/images";
import { layout } from "../state/layout";
import { beat, playing } from "../state/session";
import { draft } from "../state/setup";
import { numbered, showsWhole } from "../state/view";
import type { Drag } from "./drag";
import { widthInEms } from "./measure";
import { describeCell } from "./words";

/** On a phone, the numbers of a board with a longer side are too small to read. */
const READABLE_SIDE = 12;
const GLIDE_MS = 160;

const ARROWS = { U: ArrowUp, D: ArrowDown, L: ArrowLeft, R: ArrowRight };

export const ARROW_KEYS: Partial<Record<string, Way>> = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
};

export function Arrow({ way }: { way: Way }): VNode {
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

export function focusCell<T extends HTMLElement>(
  tray: Element,
  cell: number | undefined,
): T | undefined {
  const holder = tray.querySelector<T>(`[data-cell="${cell}"]`) ?? undefined;
  holder?.focus();
  return holder;
}

/** Whether the board scrolls under a window, unless it is asked for whole. */
export function isLarge(board: Board): boolean {
  return Math.max(board.width, sizeOf(board).height) > READABLE_SIDE;
}

/** How long a tile takes to slide. */
export function glide(): CSSProperties {
  return { "--glide": `${playing.value ? Math.min(beat() * 0.6, 2 * GLIDE_MS) : GLIDE_MS}ms` };
}

/** The look of something that a finger carries. */
export function dragged({ x, y }: Drag): TileLook {
  return { "data-dragged": true, style: { transform: `translate(${x}px, ${y}px)` } };
}

/** Scrolls a window over a large board just enough to show a cell and its surroundings. */
function reveal(stage: HTMLElement, board: Board, cell: number): void {
  const MARGIN_CELLS = 2;
  const [{ row, column }, pitch] = [locate(board, cell), stage.scrollWidth / board.width];
  const nearest = (at: number, scrolled: number, room: number): number =>
    Math.min(
      Math.max(scrolled, (at + 1 + MARGIN_CELLS) * pitch - room),
      (at - MARGIN_CELLS) * pitch,
    );
  const rowAt = (row * stage.scrollHeight) / sizeOf(board).height / pitch;
  stage.scrollTo(
    nearest(column, stage.scrollLeft, stage.clientWidth),
    nearest(rowAt, stage.scrollTop, stage.clientHeight),
  );
}

interface TrayProps extends FieldsetHTMLAttributes<HTMLFieldSetElement> {
  board: Board;
  isGoal?: boolean;
  /** The cell to keep in sight on a large board. */
  follows?: number;
}

export function Tray({ board, isGoal, follows, children, ...rest }: TrayProps): VNode {
  const { width, height } = sizeOf(board);
  const style: CSSProperties = { "--width": width, "--height": height };
  const { picture, labels } = draft.value;
  const url = imageUrl(picture?.image);
  // Long labels get smaller letters, all alike.
  style["--ems"] = widthInEms(layout.value?.cells ?? labels);
  const [stage, scrolls] = [useRef<HTMLDivElement>(null), isLarge(board) && !showsWhole.value];
  useLayoutEffect(() => {
    if (scrolls && stage.current && follows !== undefined) reveal(stage.current, board, follows);
  }, [scrolls, board, follows]);
  if (picture && url) {
    // The picture covers the board, and what does not fit is cut off evenly.
    const across = Math.max(width, height * picture.aspect);
    style["--picture"] = `url("${url}")`;
    style["--across"] = across;
    style["--down"] = across / picture.aspect;
  }
  return (
    <div ref={stage} class="stage" style={style} data-scrolls={scrolls || undefined}>
      <fieldset
        class="tray"
        aria-label={isGoal ? "Goal to reach" : "Board"}
        data-goal={isGoal || undefined}
        data-dense={Math.max(width, height) > 10 || undefined}
        data-picture={url ? (numbered.value ? "numbered" : "plain") : undefined}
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
  mark?: "next" | "pushed" | "wrong" | "doubtful" | "in question" | "finished" | "heading";
  way?: Way;
  "data-dragged"?: boolean;
}

interface TilesProps {
  board: Board;
  target: Target;
  look: (tile: number, cell: number) => TileLook;
}

export function Tiles({ board, target, look }: TilesProps): VNode {
  const cut = draft.value.picture?.cut ?? target.example;
  const homes = new Map(cut.tiles.map((tile, cell) => [tile, cell]));
  // The elements stay in the order of their numbers: one that is moved in the document jumps.
  const sorted = board.tiles.map((tile, cell) => ({ tile, cell })).sort((a, b) => a.tile - b.tile);
  const tiles = sorted.map(({ tile, cell }, index) => {
    const { mark, way, style, ...rest } = look(tile, cell);
    const home = locate(cut, homes.get(tile) ?? cell);
    const [label, ignored] = [labelOf(target, tile), target.ignored.includes(tile)];
    const words = [tile ? label : "Blank", describeCell(board, cell), ignored && "ignored", mark];
    return (
      <button
        key={sorted[index - 1]?.tile === tile ? `${tile} again in ${cell}` : tile}
        type="button"
        class={tile === 0 ? "blank" : "tile"}
        tabIndex={-1}
        aria-label={words.filter(Boolean).join(", ")}
        data-cell={cell}
        data-home={isHome(target, cell, tile) || undefined}
        data-ignored={ignored || undefined}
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
        {tile > 0 && <span>{label}</span>}
        {way && <Arrow way={way} />}
      </button>
    );
  });
  return <>{tiles}</>;
}
