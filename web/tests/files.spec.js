// What the build puts in dist/.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { DIST, downloadSizes } from "../scripts/site.js";

test("the downloads stay within their budgets", () => {
  const { first, whole } = downloadSizes();
  expect(first).toBeLessThan(600_000);
  expect(whole).toBeLessThan(1_800_000);
  expect(readdirSync(join(DIST, "assets")).filter((name) => name.endsWith(".wasm"))).toHaveLength(
    3,
  );
});

test("the licences cover the scripts, the font and the Rust crates", () => {
  const text = readFileSync(join(DIST, "licenses.txt"), "utf8");
  for (const name of [
    "## preact ",
    "SIL OPEN FONT LICENSE",
    "## workbox-core ",
    "## pathfinding ",
    "## wasm-bindgen ",
  ]) {
    expect(text).toContain(name);
  }
});
