// Which view, tool and dialog are shown, and the settings that belong to no puzzle.

import { signal } from "@preact/signals";
import type { Notation } from "../model/board";
import type { Part, Tool, View } from "../model/draft";

export const mode = signal<View>("setup");
export const dialog = signal<"share" | "unsolvable" | "paste" | "goal" | "delete" | null>(null);
export const tool = signal<Tool>("swap");
export const chosenPart = signal<Part>("board");

export const speed = signal(1);
export const notation = signal<Notation>("tile");
/** Whether tiles that show a picture show their numbers too. */
export const numbered = signal(true);
/** Whether a large board is shown whole, however small that makes its tiles. */
export const showsWhole = signal(false);

export function isGameView(view: View): boolean {
  return view === "solve" || view === "learn" || view === "play";
}
