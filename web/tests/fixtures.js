// The page as a person meets it. Every test also checks that it stays on its host and logs no error.

import { test as base, expect } from "@playwright/test";
import { scramble } from "slidewise";
import { serve } from "../scripts/site.js";

export { expect };

/** Three moves from the goal: 2 up, 5 left, 6 up. */
export const EASY = "1,0,3/4,2,5/7,8,6";
/** One of the two 3x3 boards that are farthest from the goal: 31 moves. */
export const HARDEST = "8,6,7/2,5,4/3,0,1";
/** The twelfth of Korf's hundred boards (1985), which takes 45 moves to the goal "first". */
export const KORF = "14,1,9,6/4,8,12,5/7,2,3,0/10,11,13,15";
export const MIXED = "7,8,3,1/15,0,2,9/11,14,6,10/4,13,12,5";
export const SOLVED = "1,2,3/4,5,6/7,8,0";
/** Only its two Rs and two As make this board solvable. */
export const WORDS = "Start:\nRATE/YOUR/MIND/PAL_\nGoal:\nRATE/YOUR/MIND/PLA_";

class Site {
  /** Whether the test cuts the connection or takes files away, which the browser logs. */
  expectsFailedRequests = false;

  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.solution = page.getByRole("status", { name: "Solution" });
    this.problems = page.getByRole("status", { name: "Problems" });
    this.reading = page.getByRole("status", { name: "Reading" });
    this.lesson = page.getByRole("status", { name: "Lesson" });
    this.goal = page.locator(".goal .words");
    this.allMoves = page.getByLabel("All moves");
    this.nextMoves = page.getByLabel("Next moves").getByRole("listitem");
  }

  async open(board, goal = "last") {
    await this.page.goto(`${this.url}#v=1&board=${board}&goal=${goal}`);
    await this.expectBoard(board);
  }

  async solve(board, goal) {
    await this.open(board, goal);
    await this.press("Solve it");
    await expect(this.solution).toContainText("Proven optimal");
  }

  /** Opens a well-mixed board, which is the same in every run, and returns it. */
  async openMixed(width, height) {
    const board = (await scramble(`${width}x${height}`, { seed: 1 })).join("/");
    await this.open(board);
    return board;
  }

  /** Solves a board too large to prove, and stops the search at its first solution. */
  async solveRoughly() {
    await this.press("Solve it");
    await expect(this.solution).toContainText(/\d moves/);
    await this.stop();
  }

  async stop() {
    await this.press("Stop");
    await expect(this.solution).not.toContainText("Improving");
  }

  /** The photo's view has a second button of this name. */
  setUp() {
    return this.page.getByRole("navigation").getByText("Set up").click();
  }

  async choose(button, name, buffer) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press(button);
    await (await chooser).setFiles({ name, mimeType: "image/png", buffer });
  }

  /** Puts a finger on the middle of something, moves it by `x` and `y`, and lifts it. */
  async swipe(target, x, y, holdMs = 0) {
    const box = await target.boundingBox();
    const at = (share) => [
      { x: box.x + box.width / 2 + x * share, y: box.y + box.height / 2 + y * share },
    ];
    const screen = await this.page.context().newCDPSession(this.page);
    // The events bear their own times, so a slow machine does not turn a swipe into a hold.
    const start = Date.now();
    const touch = (type, touchPoints, ms) =>
      screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints,
        timestamp: (start + ms) / 1000,
      });
    await touch("touchStart", at(0), 0);
    for (const step of [1, 2, 3, 4]) await touch("touchMove", at(step / 4), holdMs + 20 * step);
    await touch("touchEnd", [], holdMs + 280);
  }

  async paste(text) {
    await this.press("Paste");
    await this.page.getByLabel("Board as text").fill(text);
    await this.press("Use this board");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name) {
    return this.button(name).click();
  }

  tile(number) {
    return this.page.getByRole("button", { name: new RegExp(`^${number}, row`) });
  }

  /** The board as it is drawn, going by where each tile stands on the screen. */
  board() {
    return this.page.evaluate(() => {
      const cells = [...document.querySelectorAll("main [data-cell]")];
      const drawn = cells.map((cell) => ({ cell, box: cell.getBoundingClientRect() }));
      drawn.sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
      const rows = Map.groupBy(drawn, ({ box }) => box.y).values();
      const number = ({ cell }) => cell.value || cell.textContent || 0;
      return [...rows].map((row) => row.map(number).join()).join("/");
    });
  }

  expectBoard(board) {
    return expect.poll(() => this.board(), { intervals: [50, 100] }).toBe(board);
  }

  async length() {
    return Number(/[\d,]+/.exec(await this.solution.innerText())[0].replace(",", ""));
  }
}

/** Runs in the page, and gives every search this time limit. */
function limitSearches(limitMs) {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    const question = JSON.parse(message.job?.question ?? "{}");
    if (question.ask === "solve")
      message.job.question = JSON.stringify({ ...question, time_limit_ms: limitMs });
    post.call(this, message, ...rest);
  };
}

export const test = base.extend({
  /** A search ends at a proof or at Stop, and not sooner on a slower machine. */
  searchLimitMs: [600_000, { option: true }],
  host: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures needed from here
    async ({}, use) => {
      const host = await serve();
      await use(host);
      host.close();
    },
    { scope: "worker" },
  ],
  site: async ({ page, host, searchLimitMs }, use) => {
    if (searchLimitMs) await page.context().addInitScript(limitSearches, searchLimitMs);
    const [site, faults] = [new Site(page, host.url), []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      const isExpected = site.expectsFailedRequests && message.text().startsWith("Failed to load");
      if (message.type() === "error" && !isExpected) faults.push(message.text());
    });
    page.context().on("request", (request) => {
      const own = request.url().startsWith(site.url) || request.url().startsWith("blob:");
      if (!own || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
    });
    await use(site);
    expect(faults).toEqual([]);
  },
  /** A folder to deploy to. Its host stands in for the one that the other tests share. */
  folder: async ({ site }, use, testInfo) => {
    const folder = testInfo.outputPath("site");
    const host = await serve(folder);
    Object.assign(site, { url: host.url, expectsFailedRequests: true });
    await use(folder);
    host.close();
  },
});

/** An obvious twin of the page's moves: the board after `U D L R` in tile notation. */
export function replay(board, moves) {
  const rows = board.split("/").map((row) => row.split(","));
  let row = rows.findIndex((cells) => cells.includes("0"));
  let column = rows[row].indexOf("0");
  for (const [, way, count] of moves.matchAll(/([UDLR])(\d*)/g)) {
    const [down, right] = { U: [1, 0], D: [-1, 0], L: [0, 1], R: [0, -1] }[way];
    for (let left = Number(count || 1); left > 0; left--) {
      rows[row][column] = rows[row + down][column + right];
      [row, column] = [row + down, column + right];
      rows[row][column] = "0";
    }
  }
  return rows.join("/");
}

export function goalOf(width, height) {
  const row = (r) =>
    Array.from({ length: width }, (_, c) => (r * width + c + 1) % (width * height));
  return Array.from({ length: height }, (_, r) => row(r)).join("/");
}
