// Takes the puzzle from a photo or a screenshot, and reads that again when the person corrects it.

import { batch, computed, effect, untracked } from "@preact/signals";
import { goalBoard } from "../engine/boards";
import { DownloadError } from "../engine/download";
import { decode, encode } from "../engine/pixels";
import { loadVision, type Sight, see } from "../engine/vision";
import { emptyBoard, faultsOf, locate, sameSize, sizeOf, withTileAt } from "../model/board";
import { type BoardDraft, draftOf } from "../model/draft";
import { type Corners, type Photo, puzzleOf } from "../model/photo";
import { keepImage, loadImage } from "./images";
import { reasonOf } from "./notice";
import { openImage } from "./picture";
import { puzzle, start } from "./puzzle";
import { draft, edit, size } from "./setup";
import { mode, tool } from "./view";

/** A board that is a tenth as wide as a photo of this size can still be found, in good time. */
const SEARCHED_SIDE = 1400;
/** Once its corners are given, only the board is searched, so a smaller one can have more pixels. */
const CORNERED_SIDE = 2400;
/** Enough pixels to learn a photo's shape. */
const GLIMPSE_SIDE = 700;

/** Where the corners wait to be dragged while no board has been found. */
const INSET: Corners = [
  { x: 0.1, y: 0.1 },
  { x: 0.9, y: 0.1 },
  { x: 0.9, y: 0.9 },
  { x: 0.1, y: 0.9 },
];

async function pixelsOf(id: string, longest = SEARCHED_SIDE): Promise<ImageData> {
  const url = await loadImage(id);
  if (!url) throw new Error("the browser has not kept the picture");
  return decode(url, (side) => Math.min(side, longest));
}

async function sightOf({ board }: BoardDraft, photo: Photo): Promise<Sight> {
  const { gapGiven } = photo;
  return see({
    image: await pixelsOf(photo.image, photo.cornersGiven ? CORNERED_SIDE : SEARCHED_SIDE),
    finished: photo.finished === null ? null : await pixelsOf(photo.finished),
    corners: photo.cornersGiven ? photo.corners : null,
    // A gap is a cell of the grid that the person saw.
    size: photo.sizeGiven ?? (gapGiven === null ? null : sizeOf(board)),
    gap: gapGiven === null ? null : locate(board, gapGiven),
  });
}

/** A new reading of numbers, with the goal and markings that were chosen and the checked cells. */
function withNumbersKept(
  old: BoardDraft,
  seen: BoardDraft,
  checked: readonly number[],
): BoardDraft {
  const board = checked.reduce(
    (now, cell) => withTileAt(now, cell, old.board.tiles[cell] ?? 0),
    seen.board,
  );
  return { ...old, board };
}

/** A new reading of pieces, with the checked cells of the picture. A piece is known by where it lay. */
function withPiecesKept(old: BoardDraft, seen: BoardDraft, checked: readonly number[]): BoardDraft {
  if (checked.length === 0 || !old.picture) return seen;
  const [lay, fitted] = [old.picture.cut.tiles, goalBoard(old.goal, sizeOf(old.board)).tiles];
  const piece = (cell: number): number => seen.board.tiles[lay.indexOf(fitted[cell] ?? 0)] ?? 0;
  // Whoever has swapped some pieces has looked at all of them, so the whole picture stays.
  const goal = { width: seen.board.width, tiles: fitted.map((_, cell) => piece(cell)) };
  const hasSameGap = lay.indexOf(0) === seen.board.tiles.indexOf(0);
  return hasSameGap && !faultsOf(goal) ? { ...seen, goal } : seen;
}

async function readingOf(old: BoardDraft, photo: Photo): Promise<BoardDraft> {
  const sight = await sightOf(old, photo);
  const [seen, pieces] = [draftOf(puzzleOf(sight.width, sight.tiles, sight.goal)), !sight.numbered];
  const isSameGrid =
    !faultsOf(old.board) && sameSize(old.board, seen.board) && pieces === photo.pieces;
  const checked = isSameGrid ? photo.checked : [];
  const standardGoal = !pieces && typeof old.goal === "string" ? { goal: old.goal } : {};
  const keep = pieces ? withPiecesKept : withNumbersKept;
  const kept = isSameGrid ? keep(old, seen, checked) : { ...seen, ...standardGoal };

  const image = await keepImage(await encode(sight.straightened, "image/jpeg"));
  const aspect = sight.straightened.width / sight.straightened.height;
  const unchecked = sight.doubtfulCells.filter((cell) => pieces || !checked.includes(cell));
  return {
    ...kept,
    picture: pieces ? { image, aspect, cut: seen.board } : kept.picture,
    photo: {
      ...photo,
      pending: false,
      corners: photo.cornersGiven ? photo.corners : sight.corners,
      straightened: image,
      pieces,
      doubts: sight.doubts,
      doubtful: unchecked.map((cell) => kept.board.tiles[cell] ?? 0),
      checked,
    },
  };
}

function whyUnread(error: unknown): string {
  if (error instanceof DownloadError) return error.message;
  return `${reasonOf(error)}. Set the corners and the size, or try another picture`;
}

async function read(old: BoardDraft, photo: Photo): Promise<void> {
  const next = await readingOf(old, photo).catch((error: unknown) => ({
    ...old,
    photo: {
      ...photo,
      pending: false,
      straightened: null,
      doubts: [whyUnread(error)],
      doubtful: [],
    },
  }));
  // The reading completes the edit that asked for it, so it gets no step of Undo.
  if (puzzle.value === old) puzzle.value = next;
}

const unread = computed(() => (draft.value.photo?.pending ? draft.value : null));

/** Reads a photo whenever it is pending, be that after a choice, a correction, Undo or a reload. */
export function keepReading(): void {
  effect(() => {
    const old = unread.value;
    untracked(() => old?.photo && void read(old, old.photo));
  });
}

export async function startFromPhoto(file: File): Promise<void> {
  const pixels = await openImage(file, () => GLIMPSE_SIDE);
  if (!pixels) return;
  const photo: Photo = {
    image: await keepImage(file),
    aspect: pixels.width / pixels.height,
    corners: INSET,
    cornersGiven: false,
    sizeGiven: null,
    gapGiven: null,
    pending: true,
    finished: null,
    straightened: null,
    pieces: false,
    doubts: [],
    doubtful: [],
    checked: [],
  };
  batch(() => {
    start({ ...draftOf({ board: emptyBoard(size.value) }), photo });
    [tool.value, mode.value] = ["swap", "photo"];
  });
  // The download then runs while the photo is decoded. If it fails, the reading says so.
  loadVision().catch(() => {});
}

/** Reads the photo again, with what the person has said about it. */
export function correctPhoto(change: Partial<Photo>): void {
  const { photo } = draft.value;
  if (photo) edit({ photo: { ...photo, ...change, pending: true } });
}

/** The finished picture decides where the pieces go, in place of any swaps. */
export async function chooseFinishedPicture(file: File): Promise<void> {
  if (!(await openImage(file, () => GLIMPSE_SIDE))) return;
  correctPhoto({ finished: await keepImage(file), checked: [] });
}

/** Puts `tile` in a doubtful tile's cell, by a swap unless it is there, and takes it as checked. */
export function mend(cell: number, tile: number): void {
  const { board, photo } = draft.value;
  if (!photo) return;
  const doubtful = photo.doubtful.filter((other) => other !== tile);
  edit({
    board: withTileAt(board, cell, tile),
    // The last doubtful tile has only one cell left.
    photo: {
      ...photo,
      doubtful: doubtful.length > 1 ? doubtful : [],
      checked: [...photo.checked, cell],
    },
  });
}
