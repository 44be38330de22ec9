// A puzzle as the fragment of an address: `#v=1&board=1,0,3/4,2,5/7,8,6&goal=last`.
// People keep these links, so every version that was ever written must stay readable.

import { askNow } from "slidewise/unstable-page";
import { readPuzzle } from "../engine/library";
import { isPlain, type Puzzle, rowsOf } from "./board";

/** Version 2 is written only where needed, since a reader of version 1 would skip its fields. */
export function writeLink(puzzle: Puzzle): string {
  const { board, goal, labels, ignored } = puzzle;
  return [
    `#v=${isPlain(puzzle) ? 1 : 2}`,
    ...(labels.length > 0 ? [`labels=${labels.slice(1).map(encodeURIComponent).join("+")}`] : []),
    ...(ignored.length > 0 ? [`ignore=${ignored.join()}`] : []),
    `board=${rowsOf(board)}`,
    `goal=${typeof goal === "string" ? goal : rowsOf(goal)}`,
  ].join("&");
}

function readFields(fragment: string): Puzzle {
  const link = askNow({ ask: "link", board: fragment });
  const { board, goal, count, ...read } = readPuzzle(link.board, { goal: link.goal ?? "last" });
  const cells = board.tiles.length;
  if (count > 1) throw new Error("it has more than one board");
  if (link.labels && (link.labels.length !== cells - 1 || link.labels.includes(""))) {
    throw new Error(`it needs ${cells - 1} labels`);
  }
  if (link.ignored.some((tile) => tile >= cells)) {
    throw new Error("it ignores a tile that the board does not have");
  }
  const labels = link.labels ? ["0", ...link.labels] : read.labels;
  return { board, goal: goal ?? "last", labels, ignored: [...link.ignored, ...read.ignored] };
}

/** Throws an error that says what is wrong with a broken link. */
export function readLink(fragment: string): Puzzle {
  try {
    return readFields(fragment);
  } catch (error) {
    // A link in a sentence often takes the punctuation after it along.
    const shorter = fragment.replace(/([.,;:!?)\]>'"]|%22|%3E|%20|%E2%80%(9D|99|A6)){1,4}$/i, "");
    if (shorter === fragment) throw error;
    return readFields(shorter);
  }
}
