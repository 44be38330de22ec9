// The entry for slidewise's own web page, in place of the package's. It may change in any release.

import { load as loadModule, startWith } from "./modules.js";
import { warmUp } from "./searcher.js";

export { ask, askNow } from "./modules.js";
export type * from "./records.js";
export { Refusal } from "./records.js";
export { search } from "./searcher.js";

startWith({ name: "page", file: () => new URL("../wasm/page_bg.wasm", import.meta.url) });

/** Makes `askNow` ready, and starts the worker. `"blocks"` adds walls, Klotski and Rush Hour. */
export async function load(name?: "blocks"): Promise<void> {
  warmUp(await loadModule(name === "blocks"));
}
