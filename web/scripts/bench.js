// Measures the built page in headless Chromium: its size, its speed on a first visit, and its memory.
// An argument keeps only the measurements whose names contain it.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { scramble } from "slidewise";
import { drawBoard, photograph } from "../tests/pictures.js";
import { downloadSizes, launchOptions, serve } from "./site.js";

const site = await serve();
const browser = await chromium.launch(launchOptions);

/** A new browser profile, with nothing cached, showing a random board. */
async function firstVisit(side, seed) {
  const tiles = (await scramble(side, { seed })).flat();
  const page = await browser.newPage();
  await page.goto(`${site.url}#v=1&board=${side}x${side}:${tiles.join()}`);
  await page.getByRole("button", { name: "Solve it" }).waitFor();
  return page;
}

/** Presses Solve, and returns the milliseconds until the page says something that fits `pattern`. */
function solveUntil(page, pattern) {
  return page.getByRole("button", { name: "Solve it" }).evaluate((button, pattern) => {
    const start = performance.now();
    return new Promise((resolve) => {
      new MutationObserver(() => {
        const text = document.querySelector("[aria-label=Solution]")?.textContent ?? "";
        if (pattern.test(text)) resolve(performance.now() - start);
        else if (text.includes("Not proven")) resolve(Infinity);
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
      button.click();
    });
  }, pattern);
}

/** The median and the worst of some measurements, each of a first visit. */
async function repeat(side, count, measure) {
  const times = [];
  for (let seed = 1; seed <= count; seed++) {
    const page = await firstVisit(side, seed);
    times.push(await measure(page));
    await page.close();
  }
  times.sort((a, b) => a - b);
  return `median ${times[count >> 1].toFixed(0)} ms, worst ${times.at(-1).toFixed(0)} ms of ${count}`;
}

function time(side, boards, pattern) {
  return repeat(side, boards, (page) => solveUntil(page, pattern));
}

/** The peak resident size of the page's whole process, the worker included. Linux only. */
async function memory(side) {
  const page = await firstVisit(side, 1);
  await solveUntil(page, /Proven optimal/);
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]));
  const result = await page.getByLabel("Solution", { exact: true }).innerText();
  await page.close();
  return `${((Math.max(...peaks) * 1024) / 1e6).toFixed(0)} MB (${result.replace(/\s+/g, " ")})`;
}

/** Frames a second while a solution plays at the highest speed. */
async function frameRate(side) {
  const page = await firstVisit(side, 1);
  await solveUntil(page, /\d moves/);
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByLabel("Speed").selectOption("32");
  await page.getByRole("button", { name: "Play the solution" }).click();
  const frames = await page.evaluate(async () => {
    let count = 0;
    for (const end = performance.now() + 2000; performance.now() < end; count++) {
      await new Promise(requestAnimationFrame);
    }
    return count;
  });
  await page.close();
  return `${frames / 2} frames a second`;
}

function size() {
  const { first, whole } = downloadSizes();
  return `${(first / 1000).toFixed(0)} kB at first, ${(whole / 1000).toFixed(0)} kB in all`;
}

/** From the choice of a file to the outcome, with the first load of the reader. */
function readPicture(options, isPhoto, outcome) {
  let buffer;
  return repeat(4, 3, async (page) => {
    if (!buffer) {
      buffer = await drawBoard(page, "5,1,7,3/9,2,12,4/13,14,0,8/11,6,10,15", options);
      if (isPhoto) buffer = await photograph(page, buffer);
    }
    const input = page.locator("[capture]");
    const finished = await input.evaluateHandle((input) => ({
      text: new Promise((resolve) => {
        let start;
        input.addEventListener(
          "change",
          () => {
            start = performance.now();
          },
          { capture: true },
        );
        new MutationObserver(() => {
          const text = document.querySelector("[aria-label=Reading]")?.textContent;
          if (text && text !== "Reading the picture") resolve([text, performance.now() - start]);
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
      }),
    }));
    await input.setInputFiles({ name: "picture", mimeType: "image/*", buffer });
    const [text, time] = await finished.evaluate(({ text }) => text);
    if (!text.includes(outcome)) throw new Error(`the page says: ${text}`);
    return time;
  });
}

const MEASUREMENTS = {
  "size with gzip": size,
  "3x3 proven optimal": () => time(3, 11, /Proven optimal/),
  "4x4 proven optimal": () => time(4, 21, /Proven optimal/),
  "5x5 first solution": () => time(5, 11, /\d moves/),
  "20x20 first solution": () => time(20, 3, /\d moves/),
  "reading a screenshot of numbers": () => readPicture({}, false, "4x4 board was read"),
  "reading a screenshot of pieces": () => readPicture({ pieces: true }, false, "were fitted"),
  "reading a photo of numbers": () => readPicture({}, true, "4x4 board was read"),
  "reading a photo of pieces": () => readPicture({ pieces: true }, true, "were fitted"),
  "reading a photo of bare tiles": () =>
    readPicture({ hidden: [...Array(16).keys()] }, true, "no board was found"),
  "20x20 playback": () => frameRate(20),
  "memory on 4x4": () => memory(4),
  "memory on 5x5": () => memory(5),
  "memory on 7x7": () => memory(7),
  "memory on 20x20": () => memory(20),
};

for (const [name, measure] of Object.entries(MEASUREMENTS)) {
  if (name.includes(process.argv[2] ?? "")) console.log(`${name}: ${await measure()}`);
}
await browser.close();
site.close();
