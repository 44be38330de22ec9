// The keys that work anywhere on the page.

import type { Way } from "../model/board";
import { undoEdit } from "../state/puzzle";
import { hint, nudge, step, togglePlayback, undo } from "../state/session";
import { isGameView, mode } from "../state/view";
import { ARROW_KEYS } from "./Tray";

const LETTER_KEYS: Partial<Record<string, Way>> = { w: "U", s: "D", a: "L", d: "R" };

/** Whether the focus came by Tab. Only then does a control keep the keys that it has a use for. */
let tabbed = false;

function actionFor(event: KeyboardEvent, target: Element): (() => void) | undefined {
  const key = event.key.toLowerCase();
  if (event.altKey || target.closest("dialog")) return undefined;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" || event.shiftKey) return undefined;
    return isGameView(mode.value) ? undo : undoEdit;
  }
  if (!isGameView(mode.value)) return undefined;
  const isOwn = (controls: string): boolean => tabbed && target.matches(controls);
  const way =
    LETTER_KEYS[key] ?? (isOwn("input, select, textarea") ? undefined : ARROW_KEYS[event.key]);
  if (way) return () => nudge(way);
  if (key === "z") return undo;
  if (mode.value === "play") return key === "h" ? hint : undefined;
  if (key === "n") return () => step(1);
  return key === " " && !isOwn("input, select, .button, nav *") ? togglePlayback : undefined;
}

export function listenForKeys(): void {
  addEventListener("pointerdown", () => {
    tabbed = false;
  });
  addEventListener("keydown", (event) => {
    tabbed ||= event.key === "Tab";
    const action = event.target instanceof Element && actionFor(event, event.target);
    if (!action) return;
    event.preventDefault();
    // Or else Firefox would press the focused control when the space bar comes up.
    if (!tabbed) document.querySelector("main")?.focus({ preventScroll: true });
    action();
  });
}
