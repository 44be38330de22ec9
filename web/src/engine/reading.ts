// Reads a puzzle of any kind from text, with the library's reader.

import { askNow, type BoardContents, type Contents, Refusal } from "slidewise/unstable-page";
import { MAX_SIDE, MIN_SIDE } from "../model/board";
import { type Draft, draftOf } from "../model/draft";
import { layoutFrom, loadBlocks } from "./layouts";

/** Text is read in the page's thread. This is room for hundreds of the largest boards. */
export const LONGEST_TEXT = 1_000_000;

/** What settles a text that could be read in two ways. An empty string leaves it open. */
export interface Clues {
  readonly goal?: string;
  readonly size?: string;
  readonly blank?: string;
  readonly columns?: string;
  readonly puzzle?: string;
  /** Whether the boards come as start, goal. */
  readonly pairs?: boolean;
}

export interface Reading {
  readonly draft: Draft;
  /** Whether the text or the clues name a goal. */
  readonly hasGoal: boolean;
  /** How many boards the text holds. */
  readonly count: number;
  /** What the user should know of how it was read. */
  readonly note: string | undefined;
}

/** What is wrong with a text, and the field of the paste dialog that may mend it. */
function explained({ message, line, remedy }: Refusal): Error {
  const such = remedy?.value ? `, such as ${remedy.value} (width first)` : "";
  const advice: Record<string, string> = {
    size: `; give the size${such}`,
    blank: "; give the blank",
    columns: "; give the columns",
    pairs: '; if so, tick "Start, then goal"',
    puzzle: "; if that is meant, choose the kind of puzzle",
  };
  return new Error(
    (line ? `line ${line}: ` : "") + message + (advice[remedy?.setting ?? ""] ?? ""),
  );
}

async function contentsOf(text: string, { pairs, ...clues }: Clues): Promise<Contents> {
  const given = Object.entries(clues).map(([key, clue]) => [key, clue?.trim() || undefined]);
  const read = (): Contents =>
    askNow<"read">({ ask: "read", board: text, pairs, ...Object.fromEntries(given) });
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "not-loaded")) throw error;
    await loadBlocks();
    return read();
  }
}

function boardFrom(found: Contents & BoardContents): Draft {
  const { width, height, tiles, names } = found;
  if (Math.min(width, height) < MIN_SIDE || Math.max(width, height) > MAX_SIDE) {
    throw new Error(`the board is ${width}x${height}, and this page takes 2x2 to 20x20`);
  }
  const isLabelled = names.some((label, tile) => tile > 0 && label !== String(tile));
  return draftOf({
    board: { width, tiles },
    goal: found.goal_name ?? (found.goal_tiles ? { width, tiles: found.goal_tiles } : "last"),
    // The blank shows nothing, whatever the text called it.
    labels: isLabelled ? names.with(0, "0") : [],
    ignored: found.ignored,
  });
}

/** The first puzzle in a text. Rejects with an error that says what is wrong with it. */
export async function readPuzzle(text: string, clues: Clues = {}): Promise<Reading> {
  if (text.length + (clues.goal ?? "").length > LONGEST_TEXT) {
    throw new Error("the text is far too long for a board");
  }
  const found = await contentsOf(text, clues).catch((error: unknown) => {
    throw error instanceof Refusal ? explained(error) : error;
  });
  const { count, note } = found;
  if (found.puzzle) return { draft: layoutFrom(found), hasGoal: true, count, note };
  return { draft: boardFrom(found), hasGoal: found.goal_tiles !== null, count, note };
}
