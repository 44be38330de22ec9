// The package's entry in Vite's development server. Up to version 7, that moves a dependency's code
// to a folder of its own, away from the worker and the WebAssembly that the code finds by relative
// addresses. It leaves alone a dependency whose entry has this ending.

export * from "./dist/index.js";
