// The worker that reads pictures. It posts whether it has loaded, and then answers on the port
// that comes with each question.

import init, { ImageReader } from "../../../bindings/wasm/pkg/slidewise_vision_wasm";
import wasmUrl from "../../../bindings/wasm/pkg/slidewise_vision_wasm_bg.wasm?url";
import { type Corners, perspective } from "../model/photo";
import type { Sight, Sighting } from "./vision";

/** The longer side of a straightened board, in pixels. */
const STRAIGHTENED_SIDE = 900;

function bytesOf({ data }: ImageData): Uint8Array {
  return new Uint8Array(data.buffer);
}

function straighten(image: ImageData, corners: Corners, columns: number, rows: number): ImageData {
  const cell = Math.floor(STRAIGHTENED_SIDE / Math.max(columns, rows));
  const board = new ImageData(cell * columns, cell * rows);
  const [from, to] = [new Uint32Array(image.data.buffer), new Uint32Array(board.data.buffer)];
  const pixel = (share: number, side: number): number =>
    Math.min(Math.max(Math.floor(share * side), 0), side - 1);
  const place = perspective(corners);
  for (let row = 0; row < board.height; row++) {
    for (let column = 0; column < board.width; column++) {
      const { x, y } = place((column + 0.5) / board.width, (row + 0.5) / board.height);
      const source = pixel(y, image.height) * image.width + pixel(x, image.width);
      to[row * board.width + column] = from[source] ?? 0;
    }
  }
  return board;
}

function read({ image, finished, corners, size, gap }: Sighting): Sight {
  const reader = new ImageReader(image.width, image.height, bytesOf(image));
  try {
    if (finished) reader.setPicture(finished.width, finished.height, bytesOf(finished));
    if (size) reader.setSize(size.width, size.height);
    if (gap) reader.setBlank(gap.row, gap.column);
    const pixels = corners?.flatMap(({ x, y }) => [x * image.width, y * image.height]);
    if (pixels) reader.setCorners(Float32Array.from(pixels));
    const { width, tiles, goal, numbered, doubts, doubtful, corners: at } = reader.read();
    const corner = (index: number) => ({
      x: (at[2 * index] ?? 0) / image.width,
      y: (at[2 * index + 1] ?? 0) / image.height,
    });
    const found: Corners = [corner(0), corner(1), corner(2), corner(3)];
    return {
      width,
      tiles: [...tiles],
      goal: [...goal],
      numbered,
      doubts,
      doubtfulCells: [...doubtful],
      corners: found,
      straightened: straighten(image, found, width, tiles.length / width),
    };
  } finally {
    reader.free();
  }
}

addEventListener("message", ({ data, ports: [port] }: MessageEvent<Sighting>) => {
  try {
    port?.postMessage(read(data));
  } catch (error) {
    port?.postMessage(error instanceof Error ? error.message : String(error));
  }
});

fetch(wasmUrl)
  .then(async (response) => init({ module_or_path: await response.arrayBuffer() }))
  .then(
    () => postMessage(true),
    () => postMessage(false),
  );
