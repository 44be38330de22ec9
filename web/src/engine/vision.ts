// Reads a board from pixels, in a worker that is loaded on first use.

import type { Size } from "../model/board";
import type { Corners } from "../model/photo";
import { download } from "./download";

export interface Sighting {
  readonly image: ImageData;
  /** The finished picture of a picture puzzle. */
  readonly finished: ImageData | null;
  readonly corners: Corners | null;
  readonly size: Size | null;
  readonly gap: { readonly row: number; readonly column: number } | null;
}

export interface Sight {
  readonly width: number;
  /** Pieces that look alike have the same number. */
  readonly tiles: readonly number[];
  readonly goal: readonly number[];
  readonly numbered: boolean;
  readonly doubts: readonly string[];
  readonly doubtfulCells: readonly number[];
  readonly corners: Corners;
  /** The board as if seen from straight above. */
  readonly straightened: ImageData;
}

let worker: Promise<Worker> | undefined;

function start(): Promise<Worker> {
  const reader = new Worker(new URL("./vision-worker.ts", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    const fail = (): void => {
      reader.terminate();
      reject(new Error("the worker did not load"));
    };
    reader.onerror = fail;
    reader.onmessage = ({ data }: MessageEvent<boolean>) => (data ? resolve(reader) : fail());
  });
}

/** Loads the reader, which a service worker then keeps. After a failure, the next call tries again. */
export function loadVision(): Promise<Worker> {
  worker ??= download("the picture reader", start).catch((error: unknown) => {
    worker = undefined;
    throw error;
  });
  return worker;
}

/** Rejects with an error that says why no board was read. */
export async function see(sighting: Sighting): Promise<Sight> {
  const reader = await loadVision();
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<Sight | string>) =>
      typeof data === "string" ? reject(new Error(data)) : resolve(data);
    reader.postMessage(sighting, [port2, sighting.image.data.buffer]);
  });
}
