// A person's own picture for the tiles. It stays in the page's memory.

import { signal } from "@preact/signals";
import { notice } from "./notice";

/** Hundreds of tiles each draw the picture, so a camera's full size would be slow. */
const LONGEST_SIDE = 1400;

export interface Picture {
  readonly url: string;
  /** Its width over its height. */
  readonly aspect: number;
}

export const picture = signal<Picture | null>(null);
export const numbered = signal(true);

export function removePicture(): void {
  if (picture.value) URL.revokeObjectURL(picture.value.url);
  picture.value = null;
}

async function shrink(source: string): Promise<Picture> {
  const image = new Image();
  image.src = source;
  await image.decode();
  const scale = LONGEST_SIDE / Math.max(image.width, image.height);
  const canvas = new OffscreenCanvas(
    Math.ceil(image.width * scale),
    Math.ceil(image.height * scale),
  );
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const url = URL.createObjectURL(await canvas.convertToBlob());
  return { url, aspect: canvas.width / canvas.height };
}

export async function choosePicture(file: File): Promise<void> {
  const source = URL.createObjectURL(file);
  try {
    const chosen = await shrink(source);
    removePicture();
    picture.value = chosen;
    notice.value = null;
  } catch {
    notice.value = `“${file.name}” is not a picture that this browser can read.`;
  } finally {
    URL.revokeObjectURL(source);
  }
}
