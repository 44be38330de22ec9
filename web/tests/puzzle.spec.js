// A puzzle is one value: a new one inherits nothing from the last, and its goal is always in sight.

import { EASY, expect, HARDEST, KORF, SOLVED, test, WORDS } from "./fixtures.js";
import { drawBoard } from "./pictures.js";

const PAIR = "Start:\n2 8 3/1 6 4/7 0 5\nGoal:\n1 2 3/8 0 4/7 6 5";
const PAIR_GOAL = "Goal: 123 / 8_4 / 765";

test("a board typed after Clear has no old labels or goal, and Undo has both", async ({
  site,
  page,
}) => {
  await site.open(SOLVED);
  await site.paste(WORDS);
  await expect(site.goal).toHaveText("Goal: RATE / YOUR / MIND / PLA_");
  await site.press("Clear");
  await site.press("Undo");
  await expect(site.goal).toHaveText("Goal: RATE / YOUR / MIND / PLA_");
  await site.expectBoard("R,A,T,E/Y,O,U,R/M,I,N,D/P,A,L,0");
  await site.press("Clear");
  await page.keyboard.type("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15");
  await site.press("Solve it");
  await expect(site.solution).toHaveText("1 moveProven optimal");
  await expect(site.goal).toHaveText("Goal: Blank last");
});

test("a pasted board does not keep the last goal, and the page says so", async ({ site, page }) => {
  await site.open(SOLVED);
  await site.paste(PAIR);
  await expect(site.goal).toHaveText(PAIR_GOAL);
  await site.paste("123456708");
  await expect(site.goal).toHaveText("Goal: Blank last");
  await expect(site.problems).toBeEmpty();
  await expect(page.getByRole("alert")).toContainText("has the usual goal");
  await site.press("Bring it back");
  await expect(site.goal).toHaveText(PAIR_GOAL);
  await site.expectBoard("2,8,3/1,6,4/7,0,5");
});

test("the goal is in sight in every view, and opens in full size", async ({ site, page }) => {
  await site.open(SOLVED);
  await site.paste(PAIR);
  for (const view of ["Solve", "Learn", "Play", "Set up"]) {
    await site.press(view);
    await expect(site.goal).toHaveText(PAIR_GOAL);
    await expect(site.goal).toBeInViewport({ ratio: 0.99 });
  }
  await site.goal.click();
  await expect(page.getByRole("dialog").getByLabel("8, row 2, column 1")).toBeVisible();
});

test("a photo says that it drops a goal, and one Undo brings that back", async ({ site, page }) => {
  await site.open("1,2,3/0,8,4/7,6,5", "spiral");
  await site.choose("Open a picture", "shot.png", await drawBoard(page, HARDEST));
  await site.expectBoard(HARDEST);
  await expect(page.getByRole("alert")).toContainText("has the usual goal");
  await expect(site.goal).toHaveText("Goal: Blank last");
  await site.press("Undo");
  await site.expectBoard("1,2,3/0,8,4/7,6,5");
  await expect(site.goal).toHaveText("Goal: Spiral");
});

test("typing a goal's words leaves the board as it is", async ({ site, page }) => {
  await site.open("1,2,3/4,5,0");
  await site.press("Label");
  await page.getByLabel("row 1, column 1").click();
  await page.keyboard.type("T A R E A ");
  await page.getByLabel("My own").check();
  await page.getByLabel("row 1, column 1").click();
  await page.keyboard.type("A R E _ A t Q ");
  await expect(page.getByRole("alert")).toContainText("No tile shows “Q”");
  await expect(site.goal).toHaveText("Goal: ARE / _AT");
  await site.press("Done");
  await site.expectBoard("T,A,R/E,A,0");
});

test("a start and a goal that are pasted while the goal is edited both count", async ({
  site,
  page,
}) => {
  await site.open(SOLVED);
  await page.getByLabel("My own").check();
  await site.paste(PAIR);
  await site.expectBoard("2,8,3/1,6,4/7,0,5");
  await site.press("Solve it");
  await expect(site.solution).toHaveText("5 movesProven optimal");
});

test("while a photo is unread, no earlier board is solved", async ({ site, page }) => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/*vision*.wasm", (route) => held.then(() => route.continue()));
  await site.open(EASY);
  await site.choose("Open a picture", "shot.png", await drawBoard(page, HARDEST));
  await expect(site.reading).toHaveText("Reading the picture");
  for (const view of ["Solve", "Learn", "Play"]) await expect(site.button(view)).toBeDisabled();
  // The reading goes on in another view.
  await site.setUp();
  release();
  await site.expectBoard(HARDEST);
  await site.press("Solve");
  await expect(site.solution).toHaveText("31 movesProven optimal");
});

test("Paste and Scramble leave no pieces and no doubtful marks", async ({ site, page }) => {
  await site.open(SOLVED);
  const leftOvers = page.locator("[data-picture], [data-mark=doubtful]");
  for (const picture of [
    await drawBoard(page, "1,0,3/4,2,5", { pieces: true }),
    await drawBoard(page, KORF, { hidden: [9, 7] }),
  ]) {
    await site.choose("Open a picture", "shot.png", picture);
    await expect(leftOvers.first()).toBeVisible();
    await site.setUp();
    for (const startAnew of [() => site.press("Scramble"), () => site.paste(EASY)]) {
      await startAnew();
      await expect(leftOvers).toHaveCount(0);
      await expect(site.button("Check the photo")).toBeHidden();
      await expect(site.goal).toHaveText("Goal: Blank last");
      await site.press("Undo");
      await expect(leftOvers.first()).toBeVisible();
    }
  }
});
