// Nothing is lost: by a reload, by Back and Forward, or when the tab is gone.

import { readFileSync } from "node:fs";
import { EASY, expect, HARDEST, KORF, SOLVED, test } from "./fixtures.js";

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
  await site.openMixed(6, 6);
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
