// The JavaScript side of each WebAssembly module. It is small, and fetches nothing by itself.

import * as blocks from "../wasm/blocks.js";
import * as page from "../wasm/page.js";
import * as tiles from "../wasm/tiles.js";
import type { ModuleName } from "./protocol.js";

export type Glue = Pick<typeof tiles, "ask" | "default" | "initSync" | "provide_weights" | "stop">;

export const GLUE: Record<ModuleName, Glue> = { page, tiles, blocks };
