// The photo with the grid that was found. Its corners are dragged, its gap tapped, and it zooms.

import { useSignal } from "@preact/signals";
import { ZoomIn, ZoomOut } from "lucide-preact";
import type { TargetedPointerEvent, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { emptyBoard, locate, type Size } from "../model/board";
import { type Corners, type Photo, type Point, perspective } from "../model/photo";
import { imageUrl } from "../state/images";
import { correctPhoto } from "../state/photo";
import { Button } from "./controls";
import { ARROW_KEYS } from "./Tray";
import { describeCell } from "./words";

const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** How far an arrow key moves a corner, in shares of the photo. */
const KEY_STEPS = { U: [0, -0.01], D: [0, 0.01], L: [-0.01, 0], R: [0.01, 0] } as const;
const MAX_ZOOM = 8;

interface FrameProps {
  photo: Photo;
  size: Size;
  /** The cell that is taken for the gap, which is crossed out, or -1. */
  gap: number;
  /** While it is given, the cells can be tapped. */
  onGap?: (cell: number) => void;
}

export function PhotoFrame({ photo, size, gap, onGap }: FrameProps): VNode {
  const [moved, zoom] = [useSignal<Corners | null>(null), useSignal(1)];
  const frame = useRef<HTMLDivElement>(null);
  /** From the finger to the corner that it holds, so that the corner does not jump under it. */
  const grip = useRef({ x: 0, y: 0 });
  const corners = moved.value ?? photo.corners;
  const place = perspective(corners);
  const line = (a: Point, b: Point): string => `M${a.x} ${a.y}L${b.x} ${b.y}`;
  const shares = (count: number): number[] =>
    Array.from({ length: count + 1 }, (_, at) => at / count);
  const board = emptyBoard(size);
  /** A point in a cell, in shares of the cell. */
  const within = (cell: number, right: number, down: number): Point => {
    const { row, column } = locate(board, cell);
    return place((column + right) / size.width, (row + down) / size.height);
  };
  const grid = [
    ...(gap < 0 ? [] : [0, 1].map((y) => line(within(gap, 0, y), within(gap, 1, 1 - y)))),
    ...shares(size.width).map((u) => line(place(u, 0), place(u, 1))),
    ...shares(size.height).map((v) => line(place(0, v), place(1, v))),
  ].join("");

  // Zooming goes towards the middle of the board.
  useLayoutEffect(() => {
    const [box, { x, y }] = [frame.current, place(0.5, 0.5)];
    box?.scrollTo(
      x * box.scrollWidth - box.clientWidth / 2,
      y * box.scrollHeight - box.clientHeight / 2,
    );
  }, [zoom.value]);

  const put = (index: number, x: number, y: number): void => {
    const inside = (share: number): number => Math.min(Math.max(share, 0), 1);
    const at = (other: 0 | 1 | 2 | 3): Point =>
      other === index ? { x: inside(x), y: inside(y) } : corners[other];
    moved.value = [at(0), at(1), at(2), at(3)];
  };
  const fingerOf = ({
    currentTarget,
    clientX,
    clientY,
  }: TargetedPointerEvent<HTMLElement>): Point => {
    const box = (
      currentTarget.parentElement?.querySelector("img") ?? currentTarget
    ).getBoundingClientRect();
    return { x: (clientX - box.x) / box.width, y: (clientY - box.y) / box.height };
  };
  const release = (): void => {
    if (moved.value) correctPhoto({ corners: moved.value, cornersGiven: true });
    moved.value = null;
  };
  const handles = corners.map(({ x, y }, index) => (
    <button
      key={CORNER_NAMES[index]}
      type="button"
      class="corner"
      aria-label={`${CORNER_NAMES[index]} corner`}
      style={{ "--x": x, "--y": y }}
      onPointerDown={(event) => {
        const finger = fingerOf(event);
        grip.current = { x: x - finger.x, y: y - finger.y };
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
        const finger = fingerOf(event);
        put(index, finger.x + grip.current.x, finger.y + grip.current.y);
      }}
      onLostPointerCapture={release}
      onKeyDown={(event) => {
        const way = ARROW_KEYS[event.key];
        if (!way) return;
        event.preventDefault();
        put(index, x + KEY_STEPS[way][0] / zoom.value, y + KEY_STEPS[way][1] / zoom.value);
      }}
      onKeyUp={release}
    />
  ));
  const gaps = [...board.tiles.keys()].map((cell) => {
    const { x, y } = within(cell, 0.5, 0.5);
    return (
      <button
        key={cell}
        type="button"
        class="gap"
        aria-label={`The gap is in ${describeCell(board, cell)}`}
        style={{ "--x": x, "--y": y }}
        onClick={() => onGap?.(cell)}
      />
    );
  });
  const zoomBy = (times: number) => (): void => {
    zoom.value *= times;
  };
  return (
    <div class="viewer">
      <div ref={frame} class="frame" style={{ "--aspect": photo.aspect, "--zoom": zoom.value }}>
        <div class="photo">
          <img src={imageUrl(photo.image)} alt="Your puzzle" draggable={false} />
          <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
            <path d={grid} />
            <path d={grid} />
          </svg>
          {onGap ? gaps : handles}
        </div>
      </div>
      <div class="buttons">
        <p class="tip">
          {onGap
            ? "Tap the cell that is the gap."
            : `Drag the corners to fit.${gap < 0 ? "" : " × is the gap."}`}
        </p>
        <Button
          label="Zoom out"
          icon={ZoomOut}
          look="bare"
          disabled={zoom.value === 1}
          onClick={zoomBy(0.5)}
        />
        <Button
          label="Zoom in"
          icon={ZoomIn}
          look="bare"
          disabled={zoom.value === MAX_ZOOM}
          onClick={zoomBy(2)}
        />
      </div>
    </div>
  );
}
