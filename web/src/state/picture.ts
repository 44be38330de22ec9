// A person's own picture for the tiles.

import { goalBoard } from "../engine/boards";
import { decode, encode } from "../engine/pixels";
import { faultsOf } from "../model/board";
import { keepImage } from "./images";
import { layout } from "./layout";
import { warn } from "./notice";
import { edit, goal, size } from "./setup";

/** Hundreds of tiles each draw the picture, so a camera's full size would be slow. */
const LONGEST_SIDE = 1400;

/** The pixels of a file, or null after a message that it is no picture. */
export async function openImage(
  file: File,
  side: (own: number) => number,
): Promise<ImageData | null> {
  try {
    return await decode(file, side);
  } catch {
    warn(`“${file.name}” is not a picture that this browser can read.`);
    return null;
  }
}

export async function choosePicture(file: File): Promise<void> {
  const pixels = await openImage(file, () => LONGEST_SIDE);
  if (!pixels) return;
  const image = await keepImage(await encode(pixels, "image/png"));
  if (layout.value) return;
  const cut = faultsOf(goal.value) ? goalBoard("last", size.value) : goal.value;
  edit({ picture: { image, aspect: pixels.width / pixels.height, cut } });
}
