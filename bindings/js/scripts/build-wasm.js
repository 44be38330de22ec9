// Builds the WebAssembly modules that the arguments name, and writes their JavaScript glue.

import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** The folders are relative to `bindings/wasm`. */
const MODULES = {
  page: { crate: "slidewise-wasm", folder: "../js/wasm", name: "page" },
  tiles: { crate: "slidewise-wasm", features: "tools", folder: "../js/wasm", name: "tiles" },
  blocks: { crate: "slidewise-wasm", features: "blocks", folder: "../js/wasm", name: "blocks" },
  // The page's reader of pictures. Its flags replace those that make the other modules small.
  vision: {
    crate: "slidewise-vision-wasm",
    folder: "pkg",
    name: "slidewise_vision_wasm",
    env: { RUSTFLAGS: "-Ctarget-feature=+simd128" },
  },
};

function cargo(command, words, env = {}) {
  execFileSync("cargo", [command, "--locked", ...words], {
    cwd: join(import.meta.dirname, "../../wasm"),
    env: { ...process.env, ...env },
    stdio: "inherit",
  });
}

for (const module of process.argv.slice(2)) {
  const { crate, features = "", folder, name, env } = MODULES[module];
  cargo("build", ["--release", "--target", TARGET, "-p", crate, `--features=${features}`], env);
  const built = `target/${TARGET}/release/${crate.replaceAll("-", "_")}.wasm`;
  cargo("run", ["-p", "bindgen", "--", built, folder, name]);
}

const weights = "../../../crates/slidewise/src/short/learned/weights/multi.bin";
cpSync(join(import.meta.dirname, weights), join(import.meta.dirname, "../wasm/multi.bin"));
