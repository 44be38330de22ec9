// What slidewise's own web page needs besides the package's interface. It may change in any release.

export * as wasm from "../wasm/slidewise_wasm.js";
export { questionOf } from "./question.js";
export { load, spawn } from "./searcher.js";
