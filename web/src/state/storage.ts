// Stores the page's state, and brings it back. Each tab has its own copy in session storage, which
// outlives a reload. A new tab, or the installed app, starts from the latest in local storage.

import { batch, computed, effect } from "@preact/signals";
import { readSaved, readVisit, type Saved, VERSION, type Visit } from "../model/saved";
import { openAddress, revisit } from "./address";
import { games } from "./game";
import { loadEngine } from "./layout";
import { notice, warn, warnUnsaved } from "./notice";
import { pasted } from "./paste";
import { earlier, puzzle } from "./puzzle";
import { show } from "./session";
import { STORES, type Store, slotIn, write } from "./slots";
import { throttle } from "./throttle";
import { chosenPart, dialog, mode, notation, numbered, speed, tool } from "./view";

const SAVE_EVERY_MS = 300;
const UNDO_STEPS_SAVED = 20;
/** A longer text in the Paste dialog would crowd out the rest. */
const LONGEST_PASTE_SAVED = 100_000;

const state = computed(
  (): Saved => ({
    version: VERSION,
    view: mode.value,
    draft: puzzle.value,
    earlier: earlier.value.slice(-UNDO_STEPS_SAVED),
    tool: tool.value,
    part: chosenPart.value,
    games: games.value,
    pasted: pasted.value.length > LONGEST_PASTE_SAVED ? "" : pasted.value,
    isPasting: dialog.value === "paste",
    speed: speed.value,
    notation: notation.value,
    numbered: numbered.value,
  }),
);

/** What a store holds: a state, or else the latest text that cannot be read, or nothing. */
function load(store: Store): { saved?: Saved; unreadable?: string } {
  try {
    const { text, unreadable } = slotIn(store);
    return text === null ? { unreadable: unreadable.at(-1) } : { saved: readSaved(text) };
  } catch {
    return {};
  }
}

/** Of a state that is damaged, the puzzle and its view may still be whole. */
function salvage(text: string): Visit | null {
  try {
    return readVisit(JSON.parse(text));
  } catch {
    return null;
  }
}

function save(): void {
  const text = JSON.stringify(state.peek());
  for (const store of STORES) {
    try {
      write(store, text);
    } catch {
      warnUnsaved("your place");
    }
  }
}

function apply(saved: Saved): void {
  puzzle.value = saved.draft;
  earlier.value = saved.earlier;
  tool.value = saved.tool;
  chosenPart.value = saved.part;
  games.value = saved.games;
  pasted.value = saved.pasted;
  speed.value = saved.speed;
  notation.value = saved.notation;
  numbered.value = saved.numbered;
  show(saved.view);
}

function isReload(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload";
}

/** Returns to where the person was. A link that was followed opens on top, and Undo takes it back. */
export async function restore(): Promise<void> {
  const [own, visit] = [load("sessionStorage"), readVisit(history.state)];
  const latest = own.saved ? own : load("localStorage");
  const unreadable = own.unreadable ?? latest.unreadable;
  const salvaged = unreadable === undefined ? null : salvage(unreadable);
  // A game of a layout cannot be shown without its engine.
  if ([latest.saved, salvaged, visit].some((it) => it && it.draft.kind !== "board"))
    await loadEngine();
  batch(() => {
    if (latest.saved) apply(latest.saved);
    if (own.saved?.isPasting && isReload()) dialog.value = "paste";
    if (salvaged) revisit(salvaged);
    if (visit && !own.saved) revisit(visit);
  });
  // A reload can come with an address that is out of date and has no visit. It is no new link.
  if (!visit && !(own.saved && isReload())) await openAddress();
  if (!latest.saved && !salvaged) earlier.value = [];
  // This comes last, since opening a puzzle takes any message away.
  if (unreadable !== undefined && notice.value?.tone !== "bad") {
    warn(
      "What was saved here is damaged, or from a newer version of this page. It is left as it was.",
    );
  }
}

export function keepSaving(): void {
  const saving = throttle(save, SAVE_EVERY_MS);
  effect(() => {
    void state.value;
    saving.request();
  });
  // A phone discards a hidden tab without any further event.
  document.addEventListener("visibilitychange", saving.flush);
  addEventListener("pagehide", saving.flush);
}
