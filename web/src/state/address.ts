// Keeps the address and the puzzle in step, so that a link or a reload brings the puzzle back.

import { effect } from "@preact/signals";
import { readLink, writeLink } from "../model/link";
import { notice, reasonOf } from "./notice";
import { open } from "./session";
import { earlier, problem, puzzle } from "./setup";

export function shareLink(): string {
  return new URL(writeLink(puzzle.value), location.href).href;
}

function readAddress(): void {
  if (location.hash === "") return;
  try {
    open(readLink(location.hash));
  } catch (error) {
    notice.value = `This link cannot be opened: ${reasonOf(error)}.`;
  }
}

export function followAddress(): void {
  readAddress();
  earlier.value = [];
  addEventListener("hashchange", readAddress);
  // Until the first edit the address stays as it came, so that a broken link can be mended.
  let written = puzzle.value;
  effect(() => {
    if (puzzle.value === written || problem.value?.kind === "faults") return;
    written = puzzle.value;
    history.replaceState(null, "", shareLink());
  });
}
