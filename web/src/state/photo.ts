// Takes the puzzle from a photo or a screenshot, and reads that again when the person corrects it.

import { batch, effect, signal } from "@preact/signals";
import { decode, encode } from "../engine/pixels";
import { loadVision, see } from "../engine/vision";
import type { Draft } from "../model/draft";
import { type Corners, type Photo, puzzleOf } from "../model/photo";
import { keepImage, loadImage } from "./images";
import { reasonOf } from "./notice";
import { openImage } from "./picture";
import { show } from "./session";
import { chosenPart, edit, puzzle, tool, withoutOwnTiles } from "./setup";
import { mode } from "./view";

/** A board that is a tenth as wide as a photo of this size can still be found, in good time. */
const SEARCHED_SIDE = 1400;
/** Once its corners are given, only the board is searched, so a smaller one can have more pixels. */
const CORNERED_SIDE = 2400;

/** Where the corners wait to be dragged while no board has been found. */
const INSET: Corners = [
  { x: 0.1, y: 0.1 },
  { x: 0.9, y: 0.1 },
  { x: 0.9, y: 0.9 },
  { x: 0.1, y: 0.9 },
];

/** The photo that is being read, if any. A later reading takes the place of an earlier one. */
export const reading = signal<Photo | null>(null);

function limited(side: number): number {
  return Math.min(side, SEARCHED_SIDE);
}

async function pixelsOf(id: string, longest = SEARCHED_SIDE): Promise<ImageData> {
  const url = await loadImage(id);
  if (!url) throw new Error("the browser has not kept the picture");
  return decode(url, (side) => Math.min(side, longest));
}

async function draftOf(photo: Photo, pixels?: ImageData): Promise<Partial<Draft>> {
  const sight = await see({
    image:
      pixels ?? (await pixelsOf(photo.image, photo.cornersGiven ? CORNERED_SIDE : SEARCHED_SIDE)),
    finished: photo.finished === null ? null : await pixelsOf(photo.finished),
    corners: photo.cornersGiven ? photo.corners : null,
    size: photo.sizeGiven,
  });
  const seen = puzzleOf(sight.width, sight.tiles, sight.goal);
  const { corners, doubts, numbered } = sight;
  const image = await keepImage(await encode(sight.straightened, "image/jpeg"));
  const aspect = sight.straightened.width / sight.straightened.height;
  const doubtful = sight.doubtfulCells.map((cell) => seen.board.tiles[cell] ?? 0);
  return {
    ...seen,
    picture: numbered ? null : { image, aspect, cut: seen.board },
    photo: { ...photo, corners, straightened: image, pieces: !numbered, doubts, doubtful },
  };
}

async function read(photo: Photo, pixels?: ImageData): Promise<void> {
  reading.value = photo;
  const change = await draftOf(photo, pixels).catch((error: unknown) => ({
    photo: { ...photo, straightened: null, doubts: [reasonOf(error)], doubtful: [] },
  }));
  if (reading.value !== photo) return;
  batch(() => {
    reading.value = null;
    // The person may have gone on to another view or puzzle meanwhile.
    if (mode.value === "photo" && puzzle.value.photo?.image === photo.image) edit(change);
  });
}

export async function startFromPhoto(file: File): Promise<void> {
  loadVision();
  const pixels = await openImage(file, limited);
  if (!pixels) return;
  const photo: Photo = {
    image: await keepImage(file),
    aspect: pixels.width / pixels.height,
    corners: INSET,
    cornersGiven: false,
    sizeGiven: null,
    finished: null,
    straightened: null,
    pieces: false,
    doubts: [],
    doubtful: [],
  };
  batch(() => {
    edit({ ...withoutOwnTiles(), photo });
    [tool.value, chosenPart.value] = ["swap", "board"];
    show("photo");
  });
  await read(photo, pixels);
}

/** Reads the photo again, with what the person has said about it. */
export function correctPhoto(change: Partial<Photo>): void {
  const photo = reading.value ?? puzzle.value.photo;
  if (photo) void read({ ...photo, ...change });
}

export async function chooseFinishedPicture(file: File): Promise<void> {
  if (await openImage(file, limited)) correctPhoto({ finished: await keepImage(file) });
}

/** Puts `tile` in a doubtful tile's cell, by a swap unless it is there, and takes it as checked. */
export function mend(cell: number, tile: number): void {
  const { board, photo } = puzzle.value;
  if (!photo) return;
  const tiles = board.tiles
    .with(board.tiles.indexOf(tile), board.tiles[cell] ?? 0)
    .with(cell, tile);
  const doubtful = photo.doubtful.filter((other) => other !== tile);
  // The last doubtful tile has only one cell left.
  edit({
    board: { ...board, tiles },
    photo: { ...photo, doubtful: doubtful.length > 1 ? doubtful : [] },
  });
}

// Undo may go back to before there was a photo.
effect(() => {
  if (mode.value === "photo" && puzzle.value.photo === null) show("setup");
});
