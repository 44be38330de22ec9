// The images that drafts refer to by id. They are kept in IndexedDB, and never leave the browser.

import { batch, effect, signal } from "@preact/signals";
import { clear, createStore, delMany, get, keys, set } from "idb-keyval";
import { imagesOf, withoutImages } from "../model/draft";
import { reasonOf, tell, warn, warnUnsaved } from "./notice";
import { earlier, puzzle } from "./puzzle";
import { slotIn } from "./slots";

/** Besides those in use, so many of the latest images stay, for other tabs and for Back. */
const SPARE_IMAGES = 12;

/** Safari's private windows store bytes, but no blobs. */
interface StoredImage {
  readonly type: string;
  readonly bytes: ArrayBuffer;
}

const store = createStore("slidewise", "images-1");
const urls = signal<Readonly<Record<string, string>>>({});

/** Whether the browser holds any image for this page. */
export const hasImages = signal(false);

/** The address of an image, once it is loaded. */
export function imageUrl(id: string | null | undefined): string | undefined {
  return id ? urls.value[id] : undefined;
}

function remember(id: string, blob: Blob): string {
  const url = URL.createObjectURL(blob);
  urls.value = { ...urls.peek(), [id]: url };
  return url;
}

async function storeImage(id: string, blob: Blob): Promise<void> {
  await set(id, { type: blob.type, bytes: await blob.arrayBuffer() } satisfies StoredImage, store);
  const used = [puzzle.peek(), ...earlier.peek().slice(-SPARE_IMAGES)].flatMap(imagesOf);
  hasImages.value = true;
  const unreadable = slotIn("localStorage").unreadable.join();
  const isSpare = (other: string): boolean => !used.includes(other) && !unreadable.includes(other);
  const spare = (await keys<string>(store)).filter(isSpare);
  await delMany(spare.slice(0, -SPARE_IMAGES), store);
}

/** Returns the image's id. Ids sort by age. */
export async function keepImage(blob: Blob): Promise<string> {
  const id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  remember(id, blob);
  await storeImage(id, blob).catch(() => warnUnsaved("the picture"));
  return id;
}

/** The address of an image, unless the browser has lost it. */
export async function loadImage(id: string): Promise<string | undefined> {
  try {
    const stored = urls.peek()[id] ? undefined : await get<StoredImage>(id, store);
    return urls.peek()[id] ?? (stored && remember(id, new Blob([stored.bytes], stored)));
  } catch {
    return undefined;
  }
}

/** Deletes every stored image. The puzzles that showed them stay, with numbers on their tiles. */
export async function deleteImages(): Promise<void> {
  try {
    await clear(store);
  } catch (error) {
    return warn(`The pictures could not be deleted: ${reasonOf(error)}.`);
  }
  for (const url of Object.values(urls.value)) URL.revokeObjectURL(url);
  batch(() => {
    urls.value = {};
    hasImages.value = false;
    puzzle.value = withoutImages(puzzle.value);
    earlier.value = earlier.value.map(withoutImages);
    tell("All stored pictures are deleted.");
  });
}

async function lookForImages(): Promise<void> {
  hasImages.value = (await keys(store)).length > 0;
}

// Where storage is refused, it holds nothing.
lookForImages().catch(() => {});

effect(() => {
  for (const id of imagesOf(puzzle.value)) void loadImage(id);
});
