// The npm package in a browser with no bundler. The page itself is its test with one.

import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { serve } from "../scripts/site.js";

test("the package runs from a plain folder, and an abort frees its worker", async ({ page }) => {
  const host = await serve(
    fileURLToPath(new URL(".", import.meta.resolve("slidewise/package.json"))),
  );
  let workers = 0;
  page.on("worker", () => workers++);
  await page.goto(`${host.url}package.json`);
  const answers = await page.evaluate(async (url) => {
    const { hint, scramble, solve } = await import(url);
    const stop = new AbortController();
    const endless = { timeLimitMs: Infinity, signal: stop.signal, onProgress: () => stop.abort() };
    const stopped = await solve(await scramble(7), endless).catch(({ name }) => name);
    return [stopped, (await hint("1 0 3/4 2 5/7 8 6")).move];
  }, `${host.url}dist/index.js`);
  expect([...answers, workers]).toEqual(["AbortError", "U", 1]);
  host.close();
});
