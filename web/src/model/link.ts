// A puzzle as the fragment of an address: `#v=1&board=1,0,3/4,2,5/7,8,6&goal=last`.
// People keep these links, so every version that was ever written must stay readable.

import { readGoal, readPuzzle } from "../engine/library";
import { type Board, type Puzzle, sizeOf } from "./board";

const VERSION = "1";

function rows({ width, tiles }: Board): string {
  return tiles.map((tile, cell) => (cell === 0 ? "" : cell % width ? "," : "/") + tile).join("");
}

export function writeLink({ board, goal }: Puzzle): string {
  return `#v=${VERSION}&board=${rows(board)}&goal=${typeof goal === "string" ? goal : rows(goal)}`;
}

/** Throws an error that says what is wrong with a broken link. */
export function readLink(fragment: string): Puzzle {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  const [version, text] = [fields.get("v"), fields.get("board")];
  if (version === null) throw new Error("it has no version");
  if (version !== VERSION) throw new Error(`this page reads only links of version ${VERSION}`);
  if (text === null) throw new Error("it has no board");
  const { board, count } = readPuzzle(text);
  if (count > 1) throw new Error("it has more than one board");
  return { board, goal: readGoal(fields.get("goal") ?? "last", sizeOf(board)) };
}
