// Nothing is lost: by a reload, by Back and Forward, or when the tab or the connection is gone.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, downloadSizes } from "../scripts/site.js";
import { EASY, expect, goalOf, HARDEST, KORF, replay, SOLVED, test } from "./fixtures.js";
import { drawBoard } from "./pictures.js";

test("a reload keeps a half-typed board, an own goal and the picture", async ({ site, page }) => {
  await site.open(SOLVED);
  await site.press("Clear");
  await site.choose("Use your own", "photo.png", await page.screenshot());
  await page.getByLabel("Numbers").waitFor();
  await page.getByLabel("Swap").check();
  await page.getByLabel("My own").check();
  await site.tile(1).dragTo(site.tile(5));
  await site.press("Done");
  await page.getByLabel("Type").check();
  await page.getByLabel("row 1, column 1").click();
  await page.keyboard.type("86725");
  await page.reload();
  await site.expectBoard("8,6,7/2,5,0/0,0,0");
  await page.getByLabel("Swap").check();
  await page.getByLabel("Edit the goal").check();
  await site.expectBoard("5,2,3/4,1,6/7,8,0");
  await expect(site.tile(1)).toHaveCSS("background-image", /^url\("blob:/);
});

test("a reload with an address that is out of date loses nothing", async ({ site, page }) => {
  await site.open(SOLVED);
  const link = page.url();
  await site.press("Clear");
  await page.getByLabel("row 1, column 1").click();
  await page.keyboard.type("86725");
  await page.evaluate((address) => {
    history.replaceState(null, "", address);
    history.replaceState = () => {};
  }, link);
  await page.reload();
  await site.expectBoard("8,6,7/2,5,0/0,0,0");
});

test("the exact line and the place on it outlast a reload, Set up and a closed tab", async ({
  site,
  page,
  context,
}) => {
  await site.scramble(6, 6);
  await site.solveRoughly();
  await page.getByLabel("Moves made").fill("25");
  const [moves, board] = [await site.allMoves.inputValue(), await site.board()];
  const expectPlace = async (tab) => {
    await expect(tab.getByLabel("Moves made")).toHaveValue("25");
    await expect(tab.getByLabel("Next moves").getByRole("listitem")).toHaveCount(5);
    await expect(tab.getByLabel("All moves")).toHaveValue(moves);
  };
  await page.reload();
  await expectPlace(page);
  await site.expectBoard(board);
  await site.press("Set up");
  await site.press("Solve it");
  await expectPlace(page);
  await page.goto("about:blank");
  const tab = await context.newPage();
  await tab.goto(site.url);
  await expectPlace(tab);
});

test("Back and Forward go through the views, each with its puzzle and place", async ({
  site,
  page,
}) => {
  await site.solve(HARDEST);
  await page.getByLabel("Moves made").fill("10");
  await site.press("Set up");
  await site.paste(EASY);
  await site.press("Play");
  await page.goBack();
  await expect(page.getByRole("main", { name: "Set up" })).toBeVisible();
  await site.expectBoard(EASY);
  await page.goBack();
  await expect(site.solution).toHaveText("21 moves to goProven optimal");
  await page.goForward();
  await page.goForward();
  await expect(page.getByRole("main", { name: "Play" })).toBeVisible();
  await site.expectBoard(EASY);
});

test("Back says where a half-typed board went", async ({ site, page }) => {
  await site.solve(EASY);
  await site.press("Set up");
  await site.press("Clear");
  await page.keyboard.type("86725");
  await page.goBack();
  await expect(page.getByRole("alert")).toContainText("that you were typing is put aside");
  await site.press("Bring it back");
  await site.expectBoard("8,6,7/2,5,0/0,0,0");
});

test("the Paste dialog keeps its text through a reload", async ({ site, page }) => {
  await site.open(EASY);
  await site.press("Paste");
  await page.getByLabel("Board as text").fill("8 6 7\n2 5");
  await page.reload();
  await expect(page.getByLabel("Board as text")).toHaveValue("8 6 7\n2 5");
});

test("each tab keeps its own puzzle, and a link wins over what was saved", async ({
  site,
  page,
  context,
}) => {
  await site.solve(HARDEST);
  const tab = await context.newPage();
  await tab.goto(`${site.url}#v=1&board=${KORF}&goal=first`);
  await expect(tab.getByRole("button", { name: /^14, row 1/ })).toBeVisible();
  await page.reload();
  await expect(site.solution).toHaveText("31 movesProven optimal");
});

test("state that was stored in version 1 opens", async ({ site, page }) => {
  const text = readFileSync(new URL("saved-1.json", import.meta.url), "utf8");
  await page.addInitScript((text) => localStorage.setItem("slidewise", text), text);
  await page.goto(site.url);
  await expect(site.solution).toHaveText("2 moves to goProven optimal");
  await site.expectBoard("1,2,3/4,0,5/7,8,6");
});

test("version 1 opens whole: a slip, both metrics, Undo, settings and earlier games", async ({
  site,
  page,
}) => {
  const state = JSON.parse(readFileSync(new URL("saved-1.json", import.meta.url), "utf8"));
  const [{ draft }, [easy]] = [state, state.games];
  const markings = { labels: [..."0abcdefgh"], ignored: [] };
  const board = { width: 3, tiles: [0, 1, 2, 4, 5, 3, 7, 8, 6] };
  const slipped = {
    ...easy,
    start: board,
    target: { ...easy.target, ...markings },
    line: "UDLLUU",
    at: 1,
    proofs: [
      { metric: "single", path: "U", bound: 5 },
      { metric: "multi", path: "", bound: 2 },
    ],
    best: { single: "LLUU", multi: "LLUU" },
    left: { multi: "LLUU" },
  };
  const stored = {
    draft: { ...draft, board, ...markings },
    earlier: [draft],
    games: [slipped, easy],
  };
  const text = JSON.stringify({ ...state, ...stored, speed: 4, notation: "number" });
  await page.addInitScript((text) => {
    localStorage.slidewise ??= text;
    // All that the page says must come from the stored state.
    Worker.prototype.postMessage = () => {};
  }, text);
  await page.goto(site.url);
  await expect(site.solution).toHaveText("5 moves to goProven optimal from here");
  await expect(site.allMoves).toHaveValue("d d a b c f");
  await expect(page.getByLabel("Speed")).toHaveValue("4");
  await site.press("Previous move");
  await page.getByLabel("One push").check();
  await expect(site.solution).toHaveText("2 movesProven optimal");
  await page.reload();
  await site.press("Set up");
  await site.press("Undo");
  await site.press("Solve it");
  await expect(site.solution).toHaveText("2 moves to goProven optimal");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("version 1 opens with its photo, and with a line that went row by row", async ({
  site,
  page,
}) => {
  await site.open(SOLVED);
  const board = replay(goalOf(4, 4), "DDRR");
  await site.choose("Open a picture", "shot.png", await drawBoard(page, board));
  await site.expectBoard(board);
  await page.reload();
  const {
    kind,
    photo: newer,
    ...draft
  } = await page.evaluate(() => JSON.parse(sessionStorage.slidewise).draft);
  const { gapGiven, pending, checked, ...photo } = newer;
  const state = JSON.parse(readFileSync(new URL("saved-1.json", import.meta.url), "utf8"));
  // It goes the long way round a square, where one L would do.
  const line = "DLURDLURDLULUU";
  const example = { width: 4, tiles: goalOf(4, 4).split(/\D/).map(Number) };
  const [easy] = state.games;
  const game = {
    ...easy,
    start: draft.board,
    target: { ...easy.target, example },
    byRows: true,
    line,
    at: 0,
    proofs: [],
  };
  const games = [{ ...game, best: { single: "LLUU", "single by rows": line } }];
  const text = JSON.stringify({ ...state, draft: { ...draft, photo }, games });
  const tab = await page.context().newPage();
  await tab.addInitScript((text) => sessionStorage.setItem("slidewise", text), text);
  await tab.goto(site.url);
  await expect(tab.getByLabel("All moves")).toHaveValue(line);
  await tab.getByRole("button", { name: "Set up" }).click();
  await tab.getByRole("button", { name: "Check the photo" }).click();
  await expect(tab.getByAltText("Your puzzle")).toHaveJSProperty("naturalWidth", 600);
});

for (const [kind, change] of Object.entries({
  "cut short": (text) => text.slice(0, 99),
  "of a later version": (text) => text.replace('"version": 1', '"version": 99'),
  "with a false solution": (text) => text.replace('"ULU"', '"UL"'),
})) {
  test(`stored state ${kind} gives one message, and is left as it was`, async ({
    site,
    page,
    context,
  }) => {
    const text = change(readFileSync(new URL("saved-1.json", import.meta.url), "utf8"));
    await page.addInitScript((text) => {
      if (location.protocol === "http:") localStorage.slidewise ??= text;
    }, text);
    await page.goto(site.url);
    await expect(page.getByRole("alert")).toContainText("damaged, or from a newer version");
    if (kind === "with a false solution")
      await expect(site.solution).toHaveText("3 movesProven optimal");
    await site.solve(HARDEST);
    await page.goto("about:blank");
    const tab = await context.newPage();
    await tab.goto(site.url);
    await expect(tab.getByRole("status", { name: "Solution" })).toContainText("31 moves");
    await expect(tab.getByRole("alert")).toHaveCount(0);
    expect(await tab.evaluate(() => localStorage.getItem("slidewise"))).toBe(text);
  });
}

test("state that a newer page stores meanwhile is left as it was", async ({ site, page }) => {
  await site.open(EASY);
  const text = '{"version":99}';
  await page.evaluate((text) => localStorage.setItem("slidewise", text), text);
  await site.solve(HARDEST);
  await page.reload();
  expect(await page.evaluate(() => localStorage.getItem("slidewise"))).toBe(text);
});

for (const [kind, refuse] of Object.entries({
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  refused: () => {
    const get = () => {
      throw new DOMException("refused", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, { get });
    }
  },
})) {
  test(`with storage ${kind}, the page works and says so`, async ({ site, page }) => {
    await page.addInitScript(refuse);
    await site.open(EASY);
    await expect(page.getByRole("alert")).toContainText("storage is full or turned off");
    await site.choose("Use your own", "photo.png", await page.screenshot());
    await expect(site.tile(1)).toHaveCSS("background-image", /^url\("blob:/);
    await site.press("Solve it");
    await expect(site.solution).toHaveText("3 movesProven optimal");
    await expect(page.getByText("It cannot be saved here")).toBeVisible();
  });
}

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the page can be installed, and works offline", async ({ site, page, context }) => {
    const fetched = [];
    context.on("request", (request) => fetched.push(request.url()));
    await site.open(EASY);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const { errors, data } = await (await context.newCDPSession(page)).send("Page.getAppManifest");
    expect([errors, JSON.parse(data).display]).toEqual([[], "standalone"]);
    expect(fetched.filter((url) => /vision.*wasm/.test(url))).toEqual([]);
    const read = async (board) => {
      await site.choose("Open a picture", "shot.png", await drawBoard(page, board));
      await site.expectBoard(board);
      await page.getByText("A 3x3 board was read").waitFor();
    };
    await read(EASY);
    await context.setOffline(true);
    await page.reload();
    await page.getByRole("navigation").getByText("Set up").click();
    await read(HARDEST);
    await site.press("Solve it");
    await expect(site.solution).toHaveText("31 movesProven optimal");
  });

  test("Klotski works offline once it has been used", async ({ site, page, context }) => {
    await site.open(EASY);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.getByLabel("Klotski").check();
    await expect(site.button("Solve it")).toBeEnabled();
    await expect
      .poll(() =>
        page.evaluate(async () => (await (await caches.open("slidewise-blocks")).keys()).length),
      )
      .toBe(1);
    await context.setOffline(true);
    await page.reload();
    await site.press("Solve it");
    await expect(site.solution).toHaveText("81 movesProven optimal");
  });
});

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
