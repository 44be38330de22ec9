// Tells a drag from a tap, for a finger or a mouse on a tray.

import { useRef } from "preact/hooks";
import { cellOf } from "./Tray";

/** A pointer that moves fewer pixels than this has tapped. */
const SLOP = 10;

export interface Drag {
  readonly cell: number;
  readonly x: number;
  readonly y: number;
}

interface Gestures {
  /** Also a click that a keyboard or a screen reader makes. */
  tap: (cell: number) => void;
  /** Gets null when the drag is over. */
  move?: (drag: Drag | null) => void;
  drop: (drag: Drag, event: PointerEvent) => void;
}

interface Handlers {
  onPointerDown: (event: PointerEvent) => void;
  onPointerMove: (event: PointerEvent) => void;
  onPointerUp: (event: PointerEvent) => void;
  onPointerCancel: () => void;
  onClick: (event: MouseEvent) => void;
}

export function useGestures({ tap, move, drop }: Gestures): Handlers {
  const start = useRef<Drag | null>(null);
  const dragged = useRef(false);
  const dragOf = ({ pageX, pageY, isPrimary }: PointerEvent): Drag | null => {
    const from = isPrimary ? start.current : null;
    return from && { cell: from.cell, x: pageX - from.x, y: pageY - from.y };
  };
  const end = (): void => {
    start.current = null;
    move?.(null);
  };
  return {
    onPointerDown(event) {
      const cell = cellOf(event.target);
      if (cell === null || event.button !== 0 || !event.isPrimary) return;
      start.current = { cell, x: event.pageX, y: event.pageY };
      dragged.current = false;
      (event.target as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      const drag = dragOf(event);
      if (!drag) return;
      dragged.current ||= Math.hypot(drag.x, drag.y) > SLOP;
      if (dragged.current) move?.(drag);
    },
    onPointerUp(event) {
      const drag = dragOf(event);
      if (drag && dragged.current) drop(drag, event);
      end();
    },
    onPointerCancel: end,
    onClick(event) {
      const cell = cellOf(event.target);
      // A mouse ends a drag with a click. A key's click has no count.
      if (cell !== null && !(dragged.current && event.detail > 0)) tap(cell);
    },
  };
}
