// A puzzle as the fragment of an address: `#v=1&board=1,0,3/4,2,5/7,8,6&goal=last`.
// People keep these links, so every version that was ever written must stay readable.

import { askNow } from "slidewise/unstable-page";
import { isPlain, type Puzzle, rowsOf } from "../model/board";
import type { Draft } from "../model/draft";
import { type Layout, textOf } from "../model/layout";
import { isKindEvident } from "./layouts";
import { readPuzzle } from "./reading";

/** Version 2 is written only where needed, since a reader of version 1 would skip its fields. */
function boardLink(puzzle: Puzzle): string {
  const { board, goal, labels, ignored } = puzzle;
  return [
    `#v=${isPlain(puzzle) ? 1 : 2}`,
    ...(labels.length > 0 ? [`labels=${labels.slice(1).map(encodeURIComponent).join("+")}`] : []),
    ...(ignored.length > 0 ? [`ignore=${ignored.join()}`] : []),
    `board=${rowsOf(board)}`,
    `goal=${typeof goal === "string" ? goal : rowsOf(goal)}`,
  ].join("&");
}

/** Where the cells do not tell the kind of puzzle, `board` is a JSON record that names it. */
function layoutLink(layout: Layout): string {
  const [board, goal] = [textOf(layout.width, layout.cells), layout.goal ?? undefined];
  if (!isKindEvident(layout)) {
    return `#v=1&board=${encodeURIComponent(JSON.stringify({ board, goal, puzzle: layout.kind }))}`;
  }
  const field = (text: string): string =>
    encodeURIComponent(text).replaceAll("%20", ",").replaceAll("%2F", "/");
  // The goal may end in a full stop, which the end of a link would lose.
  return `#v=1${goal ? `&goal=${field(goal)}` : ""}&board=${field(board)}`;
}

export function writeLink(draft: Draft): string {
  return draft.kind === "board" ? boardLink(draft) : layoutLink(draft);
}

async function readFields(fragment: string): Promise<Draft> {
  const link = askNow({ ask: "link", board: fragment });
  const { draft, count } = await readPuzzle(link.board, { goal: link.goal ?? undefined });
  if (count > 1) throw new Error("it has more than one board");
  if (draft.kind !== "board") return draft;
  const cells = draft.board.tiles.length;
  if (link.labels && (link.labels.length !== cells - 1 || link.labels.includes(""))) {
    throw new Error(`it needs ${cells - 1} labels`);
  }
  if (link.ignored.some((tile) => tile >= cells)) {
    throw new Error("it ignores a tile that the board does not have");
  }
  const labels = link.labels ? ["0", ...link.labels] : draft.labels;
  return { ...draft, labels, ignored: [...link.ignored, ...draft.ignored] };
}

/** Rejects with an error that says what is wrong with a broken link. */
export function readLink(fragment: string): Promise<Draft> {
  return readFields(fragment).catch((error: unknown) => {
    // A link in a sentence often takes the punctuation after it along.
    const shorter = fragment.replace(/([.,;:!?)\]>'"]|%22|%3E|%20|%E2%80%(9D|99|A6)){1,4}$/i, "");
    if (shorter === fragment) throw error;
    return readFields(shorter);
  });
}
