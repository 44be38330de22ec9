// Where in the browser's storage the state goes. State that this page cannot read, because it is
// damaged or of a later version, is never overwritten: the page takes the next key instead.

import { readSaved } from "../model/saved";

export const STORES = ["sessionStorage", "localStorage"] as const;
export type Store = (typeof STORES)[number];

interface Slot {
  readonly key: string;
  /** The state that it holds, if any. */
  readonly text: string | null;
  /** What the keys before it hold. */
  readonly unreadable: readonly string[];
}

/** What this tab wrote last, which needs no check. */
const written: Partial<Record<Store, string>> = {};

function isReadable(text: string): boolean {
  try {
    readSaved(text);
    return true;
  } catch {
    return false;
  }
}

/** The first key that is free, or whose state can be read. Throws an error if storage is refused. */
export function slotIn(store: Store): Slot {
  const unreadable: string[] = [];
  for (let number = 1; ; number++) {
    const key = number === 1 ? "slidewise" : `slidewise-${number}`;
    const text = window[store].getItem(key);
    if (text === null || text === written[store] || isReadable(text))
      return { key, text, unreadable };
    unreadable.push(text);
  }
}

/** Throws an error if storage is refused or full. */
export function write(store: Store, text: string): void {
  // Another tab, perhaps of a later version, may have written since the last time.
  const { key } = slotIn(store);
  try {
    window[store].setItem(key, text);
    written[store] = text;
  } catch (error) {
    // An older state must not come back in place of the one that the address holds.
    window[store].removeItem(key);
    throw error;
  }
}
