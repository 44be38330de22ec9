// The keys that work anywhere on the page.

import type { Move } from "../model/board";
import { hint, mode, nudge, step, togglePlayback } from "../state/session";
import { undoEdit } from "../state/setup";
import { ARROW_KEYS } from "./Tray";

const LETTER_KEYS: Partial<Record<string, Move>> = { w: "U", s: "D", a: "L", d: "R" };

function actionFor(event: KeyboardEvent, target: Element): (() => void) | undefined {
  const key = event.key.toLowerCase();
  if (event.altKey || target.closest("dialog, select, textarea")) return undefined;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" || event.shiftKey) return undefined;
    return mode.value === "setup" ? undoEdit : () => step(-1);
  }
  if (mode.value === "setup") return undefined;
  // Radio buttons and sliders have their own use for the arrows, and buttons for the space bar.
  const way = LETTER_KEYS[key] ?? (target.matches("input") ? undefined : ARROW_KEYS[event.key]);
  if (way) return () => nudge(way);
  if (key === "z") return () => step(-1);
  if (mode.value === "play") return key === "h" ? hint : undefined;
  if (key === "n") return () => step(1);
  return key === " " && !target.matches("input, .button, nav *") ? togglePlayback : undefined;
}

export function onKeyDown(event: KeyboardEvent): void {
  const action = event.target instanceof Element && actionFor(event, event.target);
  if (!action) return;
  event.preventDefault();
  action();
}
