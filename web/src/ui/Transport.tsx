// The buttons and the slider that move along a solution.

import { ChevronFirst, ChevronLeft, ChevronRight, Pause, Play, Undo2 } from "lucide-preact";
import type { TargetedPointerEvent, VNode } from "preact";
import { useRef } from "preact/hooks";
import { canUndo, turnsAhead, turnsMade } from "../state/game";
import { searching } from "../state/search";
import { playing, restart, step, togglePlayback, undo } from "../state/session";
import { speed } from "../state/view";
import { Button, Select } from "./controls";
import { figure } from "./words";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 32].map((times) => [times, `${times}×`] as const);

/** A finger slides the slider once it has gone this many pixels sideways. */
const SIDEWAYS = 10;

export function Transport(): VNode {
  const [made, ahead] = [turnsMade.value.length, turnsAhead.value.length];
  const undoesRestart = made === 0 && canUndo.value;
  return (
    <div class="transport">
      <div class="buttons">
        <Button
          label="Back to the start"
          icon={ChevronFirst}
          look="bare"
          disabled={made === 0}
          onClick={restart}
        />
        <Button
          label={undoesRestart ? "Undo" : "Previous move"}
          icon={undoesRestart ? Undo2 : ChevronLeft}
          look="bare"
          disabled={!canUndo.value}
          onClick={undo}
        />
        <Button
          label={playing.value ? "Pause" : "Play the solution"}
          icon={playing.value ? Pause : Play}
          look="bare primary"
          disabled={made + ahead === 0 && !searching.value}
          onClick={togglePlayback}
        />
        <Button
          label="Next move"
          icon={ChevronRight}
          look="bare"
          disabled={ahead === 0}
          onClick={() => step(1)}
        />
        <Select
          label="Speed"
          options={SPEEDS}
          value={speed.value}
          onChange={(times) => {
            speed.value = times;
          }}
        />
      </div>
      <div class="progress">
        <Slider made={made} total={made + ahead} />
        <span class="aside" aria-hidden>
          {figure(made)} / {figure(made + ahead)}
        </span>
      </div>
    </div>
  );
}

/**
 * A browser's slider jumps to a finger as soon as it lands, even one that goes on to scroll. So on
 * a touch screen the stylesheet lets pointers through to the track, which waits to see.
 */
function Slider({ made, total }: { made: number; total: number }): VNode {
  const press = useRef<{ x: number; y: number; sliding: boolean } | null>(null);
  const goTo = (count: number): void => step(count - turnsMade.value.length);
  const follow = (event: TargetedPointerEvent<HTMLElement>, lifted: boolean): void => {
    const from = press.current;
    if (!from) return;
    const [across, down] = [Math.abs(event.clientX - from.x), Math.abs(event.clientY - from.y)];
    from.sliding ||= across > Math.max(SIDEWAYS, down) || (lifted && down < SIDEWAYS);
    const { x, width } = event.currentTarget.getBoundingClientRect();
    if (from.sliding) goTo(Math.round((total * (event.clientX - x)) / width));
    if (lifted) press.current = null;
  };
  return (
    <div
      class="track"
      onPointerDown={({ target, currentTarget, pointerId, clientX, clientY }) => {
        press.current =
          target === currentTarget ? { x: clientX, y: clientY, sliding: false } : null;
        if (press.current) currentTarget.setPointerCapture(pointerId);
      }}
      onPointerMove={(event) => follow(event, false)}
      onPointerUp={(event) => follow(event, true)}
      onPointerCancel={() => {
        press.current = null;
      }}
    >
      <input
        type="range"
        aria-label="Moves made"
        max={total}
        value={made}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
