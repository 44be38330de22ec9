// Stores the page's state, and brings it back. Each tab has its own copy in session storage, which
// outlives a reload. A new tab, or the installed app, starts from the latest in local storage.

import { batch, computed, effect } from "@preact/signals";
import { readSaved, readVisit, type Saved, VERSION, type Visit } from "../model/saved";
import { openAddress, revisit } from "./address";
import { game, pastGames } from "./game";
import { notice, warnUnsaved } from "./notice";
import { show } from "./session";
import { chosenPart, earlier, puzzle, tool } from "./setup";
import { STORES, type Store, slotIn, write } from "./slots";
import { throttle } from "./throttle";
import { mode, notation, numbered, speed } from "./view";

const SAVE_EVERY_MS = 300;
const UNDO_STEPS_SAVED = 20;

const state = computed(
  (): Saved => ({
    version: VERSION,
    view: mode.value,
    draft: puzzle.value,
    earlier: earlier.value.slice(-UNDO_STEPS_SAVED),
    tool: tool.value,
    part: chosenPart.value,
    games: [game.value, ...pastGames.value].filter(({ start }) => start.width > 0),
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
  game.value = saved.games[0] ?? game.value;
  pastGames.value = saved.games.slice(1);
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
export function restore(): void {
  const [own, visit] = [load("sessionStorage"), readVisit(history.state)];
  const latest = own.saved ? own : load("localStorage");
  const unreadable = own.unreadable ?? latest.unreadable;
  const salvaged = unreadable === undefined ? null : salvage(unreadable);
  batch(() => {
    if (latest.saved) apply(latest.saved);
    if (salvaged) revisit(salvaged);
    // A reload can come with an address that is out of date and has no visit. It is no new link.
    if (!visit && !(own.saved && isReload())) openAddress();
    else if (visit && !own.saved) revisit(visit);
    if (!latest.saved && !salvaged) earlier.value = [];
    // This comes last, since opening a puzzle takes any message away.
    if (unreadable !== undefined) {
      notice.value ??=
        "What was saved here is damaged, or from a newer version of this page. It is left as it was.";
    }
  });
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
