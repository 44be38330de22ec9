// A lesson's next step follows from the position alone.

import { expect, goalOf, MIXED, replay, SOLVED, test, WORDS } from "./fixtures.js";

/** Its first row is finished. */
const ONE_ROW = replay(goalOf(4, 4), "DDRRRULULDRDLURULDDRRU");

const marked = (page, mark) => page.locator(`[data-mark="${mark}"]`).allTextContents();
const advice = async (site) => [
  await site.lesson.innerText(),
  await site.nextMoves.allTextContents(),
];

test("a lesson marks the tile and where it goes, and says why", async ({ site, page }) => {
  await site.open("4,1,3/7,0,6/5,2,8");
  await site.press("Learn");
  await expect(site.lesson).toContainText("Walk tile 1 home, to row 1, column 1");
  await expect(site.tile(1)).toHaveAccessibleName(/in question/);
  expect(await page.locator(".heading").boundingBox()).toEqual(await site.tile(4).boundingBox());
  await expect(site.nextMoves).toContainText(["7 right", "4 down", "1 left"]);
  for (const tile of [7, 4, 1]) await site.tile(tile).click();
  await expect(site.tile(1)).toHaveAccessibleName("1, row 1, column 1, finished");
  await expect(site.lesson).toContainText("End of a row1 of 8 finished");
});

test("a lesson reaches the goal, and no finished tile moves, whatever the metric", async ({
  site,
  page,
}) => {
  await site.open(MIXED);
  await site.press("Play");
  await page.getByLabel("One push").check();
  await site.press("Learn");
  const { moves, disturbed } = await site.button("Next move").evaluate(async (next) => {
    const finished = () =>
      [...document.querySelectorAll("[data-mark=finished]")].map((it) =>
        it.ariaLabel.replace(", finished", ""),
      );
    const seen = { moves: 0, disturbed: [] };
    for (; next.ariaDisabled !== "true" && seen.moves < 300; seen.moves++) {
      const before = finished();
      next.click();
      await null;
      seen.disturbed.push(
        ...before.filter((name) => !document.querySelector(`[aria-label^="${name}"]`)),
      );
    }
    return seen;
  });
  expect(disturbed).toEqual([]);
  await site.expectBoard(goalOf(4, 4));
  await expect(site.lesson).toContainText(`That took ${moves} moves`);
});

test("after slips and Undo, the advice is that of a fresh look at the board", async ({
  site,
  page,
}) => {
  await site.open(MIXED);
  await site.press("Learn");
  const first = await advice(site);
  await page.keyboard.type("w");
  const afterOne = await advice(site);
  await page.keyboard.type("az");
  expect(await advice(site)).toEqual(afterOne);
  await page.keyboard.type("z");
  expect(await advice(site)).toEqual(first);
  await page.keyboard.type("wasswd");
  const [board, played] = [await site.board(), await advice(site)];
  await site.open(board);
  await site.press("Learn");
  expect(await advice(site)).toEqual(played);
});

test("a board that is shuffled by hand has a lesson", async ({ site, page }) => {
  await site.open(SOLVED);
  await site.press("Learn");
  await expect(site.lesson).toContainText("solved already");
  await page.keyboard.type("ssddwa");
  await expect(site.lesson).toContainText("Walk a tile");
});

test("the lesson goes back when a finished row is broken", async ({ site, page }) => {
  await site.open(ONE_ROW);
  await site.press("Learn");
  expect(await marked(page, "finished")).toEqual(expect.arrayContaining(["1", "2", "3", "4"]));
  await page.keyboard.type("dddsss");
  expect(await marked(page, "finished")).toEqual([]);
  expect(await marked(page, "in question")).toEqual(["1"]);
});

test("Show me plays one step and stops", async ({ site, page }) => {
  await site.open("4,1,3/7,0,6/5,2,8");
  await site.press("Learn");
  await page.clock.install();
  await site.press("Show me");
  await page.clock.runFor(60_000);
  await site.expectBoard("1,0,3/4,7,6/5,2,8");
  await expect(site.button("Show me")).toBeVisible();
});

test("each drill starts with its technique, on a larger board if need be", async ({ site }) => {
  await site.open("1,2/3,0");
  await site.press("Learn");
  for (const title of [
    "Last square",
    "Out of the corner",
    "Walk a tile",
    "End of a row",
    "Last two rows",
  ]) {
    await site.press(title);
    await expect(site.lesson.getByRole("heading")).toHaveText(title);
  }
});

test("a drill says when it is passed, and the person's own game is still there", async ({
  site,
  page,
}) => {
  const drill = page.getByRole("status", { name: "Drill" });
  await site.open(MIXED);
  await site.press("Learn");
  await page.keyboard.type("nnn");
  const own = await site.board();
  await site.press("End of a row");
  // These are more games than the page keeps.
  for (let round = 0; round < 6; round++) {
    await page.keyboard.type("n");
    await site.press("Another");
    await expect(site.lesson.getByRole("heading")).toHaveText("End of a row");
  }
  await expect(drill).toContainText("Practice");
  while ((await drill.innerText()).includes("Practice")) await page.keyboard.type("nnnnn");
  await expect(drill).toContainText("Well done");
  await site.press("My board");
  await site.expectBoard(own);
  await expect(drill).toBeHidden();
});

test("a lesson speaks of labels, and identical tiles may trade places", async ({ site, page }) => {
  await site.open(SOLVED);
  await site.paste(WORDS);
  await site.press("Learn");
  await expect(site.lesson).toContainText(/tile [A-Z]\b/);
  await page.keyboard.type("n".repeat(200));
  await site.expectBoard("R,A,T,E/Y,O,U,R/M,I,N,D/P,L,A,0");
});
