// Tells a tap from a drag, and both from a scroll, for a finger or a mouse on a tray.

import { useRef } from "preact/hooks";
import type { Way } from "../model/board";
import { cellOf } from "./Tray";

/** A pointer that moves fewer pixels than this has tapped. A thumb drifts further than a mouse. */
const SLOP = { touch: 18, other: 14 };
/** A finger that rests this long before it moves has picked a tile up. */
const HOLD_MS = 300;
/** A click that comes this soon after a pointer was lifted belongs to that pointer. */
const CLICK_MS = 500;

export interface Drag {
  readonly cell: number;
  /** How far it has gone, in pixels. */
  readonly x: number;
  readonly y: number;
  /** The same in cells. */
  readonly right: number;
  readonly down: number;
}

export function wayOfDrag({ x, y }: Drag): Way {
  return Math.abs(x) > Math.abs(y) ? (x > 0 ? "R" : "L") : y > 0 ? "D" : "U";
}

interface Gestures {
  /** Also a click that a keyboard or a screen reader makes. */
  tap: (cell: number) => void;
  /** Whether a finger that sets off like this drags the tile. Otherwise it scrolls the page. */
  takes: (drag: Drag, held: boolean) => boolean;
  /** Gets null when the drag is over. */
  move?: (drag: Drag | null) => void;
  drop: (drag: Drag, event: PointerEvent) => void;
}

interface Handlers {
  onPointerDown: (event: PointerEvent) => void;
  onPointerMove: (event: PointerEvent) => void;
  onPointerUp: (event: PointerEvent) => void;
  onPointerCancel: () => void;
  onTouchMove: (event: TouchEvent) => void;
  onContextMenu: (event: Event) => void;
  onClick: (event: MouseEvent) => void;
}

interface Press {
  readonly cell: number;
  readonly down: PointerEvent;
  /** The pixels from one cell to the next. */
  readonly pitch: number;
  /** Whether it is the tray's and not the page's. A finger's first movement settles that. */
  taken: boolean | undefined;
  dragged: boolean;
}

/** Safari reports every tremor, which has no direction yet. */
const TREMOR = 4;

export function useGestures({ tap, takes, move, drop }: Gestures): Handlers {
  const press = useRef<Press | null>(null);
  const liftedAt = useRef(-Infinity);
  const follow = (event: PointerEvent): [Press, Drag] | [] => {
    const now = press.current;
    if (!now || !event.isPrimary) return [];
    const { cell, down } = now;
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    const drag = { cell, x, y, right: x / now.pitch, down: y / now.pitch };
    const distance = Math.hypot(drag.x, drag.y);
    if (distance > TREMOR) now.taken ??= takes(drag, event.timeStamp - down.timeStamp > HOLD_MS);
    now.dragged ||= distance > (down.pointerType === "touch" ? SLOP.touch : SLOP.other);
    return [now, drag];
  };
  const end = (): void => {
    press.current = null;
    move?.(null);
  };
  return {
    onPointerDown(down) {
      const cell = cellOf(down.target);
      // A second finger makes it a pinch.
      if (cell === null || down.button !== 0 || !down.isPrimary) return end();
      const taken = down.pointerType === "mouse" || undefined;
      const pitch = Number.parseFloat(
        getComputedStyle(down.target as Element).getPropertyValue("--cell"),
      );
      press.current = { cell, down, pitch, taken, dragged: false };
      (down.target as Element).setPointerCapture(down.pointerId);
    },
    onPointerMove(event) {
      const [now, drag] = follow(event);
      if (drag && now?.taken && now.dragged) move?.(drag);
    },
    onTouchMove(event) {
      if (press.current?.taken && event.cancelable) event.preventDefault();
    },
    onPointerUp(event) {
      const [now, drag] = follow(event);
      liftedAt.current = event.timeStamp;
      if (now && !now.dragged) tap(now.cell);
      else if (drag && now?.taken) drop(drag, event);
      end();
    },
    onPointerCancel: end,
    onContextMenu(event) {
      if (press.current) event.preventDefault();
    },
    onClick(event) {
      const cell = cellOf(event.target);
      // A key's click has no count.
      const ofPointer = event.detail > 0 && event.timeStamp - liftedAt.current < CLICK_MS;
      if (cell !== null && !ofPointer) tap(cell);
    },
  };
}
