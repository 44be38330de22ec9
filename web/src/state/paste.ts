// Takes pasted text as a new puzzle, or as the goal while that is being edited.

import { batch, signal } from "@preact/signals";
import { goalBoard } from "../engine/boards";
import { readLink } from "../engine/link";
import { type Clues, type Reading, readPuzzle } from "../engine/reading";
import { faultsOf, rowsOf } from "../model/board";
import { layout } from "./layout";
import { notice, reasonOf, tell } from "./notice";
import { start } from "./puzzle";
import { draft, edit, part, size } from "./setup";
import { dialog, mode } from "./view";

/** The text in the Paste dialog. It stays until it is on the board. */
export const pasted = signal("");
/** What is wrong with that text. */
export const pasteError = signal<string | null>(null);

async function pasteGoal(text: string, clues: Clues): Promise<void> {
  // The reader matches a goal to a board, so one stands in for a board that is half typed.
  const isWhole = faultsOf(draft.value.board) === null;
  const written = rowsOf(isWhole ? draft.value.board : goalBoard("last", size.value), draft.value);
  const read = (await readPuzzle(written, { size: clues.size, blank: clues.blank, goal: text }))
    .draft;
  if (read.kind !== "board") throw new Error("it is no goal for this board");
  const { board, goal, labels, ignored } = read;
  edit({ ...(isWhole && { board }), goal, labels, ignored });
}

function take({ draft, count, note }: Reading): void {
  start(draft);
  const remarks = [
    count > 1 && `The text holds ${count} boards. This is the first.`,
    note && `Note: ${note}.`,
  ].filter(Boolean);
  if (remarks.length > 0)
    tell([...remarks, notice.value?.text ?? ""].join(" "), notice.value?.action);
}

async function takeText(text: string, clues: Clues): Promise<void> {
  const fragment = /^\S*?(#v=\S+)$/.exec(text.trim())?.[1];
  if (fragment) return start(await readLink(fragment));
  const isForGoal = mode.value === "setup" && !layout.value && part.value === "goal";
  if (!isForGoal) return take(await readPuzzle(text, clues));
  // A text with both a start and a goal is a whole puzzle, wherever it is pasted.
  const whole = await readPuzzle(text, clues).catch(() => null);
  return whole?.hasGoal ? take(whole) : pasteGoal(text, clues);
}

/** Text that cannot be read stays in the dialog, to be mended there. */
export async function paste(text: string, clues: Clues = {}): Promise<void> {
  const error = await takeText(text, clues).then(
    () => null,
    (error: unknown) => `This cannot be read: ${reasonOf(error)}.`,
  );
  batch(() => {
    pasteError.value = error;
    pasted.value = error === null ? "" : text;
    dialog.value = error === null ? null : "paste";
  });
}
