// Keeps the address and the browser's history in step with the page. Each change of view is an
// entry that holds its puzzle, so Back and Forward return to both.

import { batch, effect } from "@preact/signals";
import { hasBlocks } from "../engine/layouts";
import { readLink, writeLink } from "../engine/link";
import { type Draft, isHalfTyped } from "../model/draft";
import { readVisit, VERSION, type Visit } from "../model/saved";
import { reasonOf, tell, warn } from "./notice";
import { BRING_BACK, puzzle, replace, start } from "./puzzle";
import { show } from "./session";
import { throttle } from "./throttle";
import { chosenPart, dialog, mode } from "./view";

/** Safari allows 100 changes of the history in 30 seconds. */
const WRITE_EVERY_MS = 500;

/** What the present entry is to hold. There is nothing yet in one that was just arrived at. */
let visit: Visit | null = null;
/** While this is still the puzzle, the address stays as it came, so a broken link can be mended. */
let untouched: Draft | null = null;
/** Counts the entries arrived at. A link that is still being read when the next comes is dropped. */
let arrivals = 0;

export function shareLink(): string {
  return new URL(writeLink(puzzle.value), location.href).href;
}

/** A puzzle that is half typed has no link. */
function fragmentOf(draft: Draft): string {
  return isHalfTyped(draft) ? "" : writeLink(draft);
}

function write(how: "pushState" | "replaceState"): void {
  if (!visit) return;
  const fragment = visit.draft === untouched ? location.hash : fragmentOf(visit.draft);
  try {
    history[how](visit, "", location.pathname + location.search + fragment);
  } catch {
    // Past a browser's limit, the address is merely out of date until the next change.
  }
}

const rewrite = throttle(() => write("replaceState"), WRITE_EVERY_MS);

/** Opens the link in the address, unless it is that of the puzzle at hand. */
export async function openAddress(): Promise<void> {
  const arrival = arrivals;
  untouched = puzzle.value;
  if (location.hash === "") return;
  try {
    const linked = await readLink(location.hash);
    if (arrival !== arrivals) return;
    if (writeLink(linked) === fragmentOf(puzzle.value)) chosenPart.value = "board";
    else start(linked);
  } catch (error) {
    if (arrival === arrivals) warn(`This link cannot be opened: ${reasonOf(error)}.`);
  }
}

export function revisit({ draft, view }: Visit): void {
  const left = puzzle.value;
  // Reading puts the fields of both in one order.
  if (
    JSON.stringify(draft) !==
    JSON.stringify(readVisit({ version: VERSION, view, draft: left })?.draft)
  ) {
    replace(draft);
    const wasTyping = left.kind === "board" && isHalfTyped(left) && left.board.tiles.some(Boolean);
    if (wasTyping) tell("The board that you were typing is put aside.", BRING_BACK);
  }
  show(view);
}

function record(): void {
  // A layout gets its short link once its engine is there.
  void hasBlocks.value;
  const next: Visit = { version: VERSION, view: mode.value, draft: puzzle.value };
  const isNewView = visit !== null && visit.view !== next.view;
  if (isNewView) rewrite.flush();
  visit = next;
  if (isNewView) write("pushState");
  else rewrite.request();
}

export function followAddress(): void {
  effect(record);
  addEventListener("pagehide", rewrite.flush);
  // This also comes when a link is followed that differs only in its fragment.
  addEventListener("popstate", async ({ state }) => {
    rewrite.cancel();
    visit = untouched = null;
    dialog.value = null;
    const [known, arrival] = [readVisit(state), ++arrivals];
    if (known) batch(() => revisit(known));
    else await openAddress();
    if (arrival === arrivals) record();
  });
}
