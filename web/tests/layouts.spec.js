// Klotski, Rush Hour and walls.

import { PHONE } from "../scripts/site.js";
import { EASY, expect, test } from "./fixtures.js";

/** Three moves: B down, C down, A right. */
const JAM = "ooBoooooBoCoAABoCoooooCoDDoooooooooo";

const empty = (site, row, column) => site.button(`Empty, row ${row}, column ${column}`);

/** Drags a piece by whole cells, through each of the places in turn. */
async function drag(site, label, ...places) {
  const { x, y, width } = await site.tile(label).boundingBox();
  const { mouse } = site.page;
  await mouse.move(x + width / 2, y + width / 2);
  await mouse.down();
  for (const [down, right] of places)
    await mouse.move(x + (right + 0.5) * width * 1.05, y + (down + 0.5) * width * 1.05);
  await mouse.up();
}

test("the classic Klotski loads its engine, takes 81 moves, and plays to the goal", async ({
  site,
  page,
}) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await site.solve(EASY);
  expect(fetched.filter((url) => url.includes("blocks_bg"))).toEqual([]);
  await site.press("Set up");
  await page.getByLabel("Klotski").check();
  await site.press("Solve it");
  await expect(site.solution).toHaveText("81 movesProven optimal");
  expect((await site.allMoves.inputValue()).split(" ")).toHaveLength(81);
  await page.getByLabel("One cell").check();
  await expect(site.solution).toHaveText("116 movesProven optimal");
  await page.getByLabel("One piece").check();
  await site.press("Next move");
  await page.reload();
  await expect(site.solution).toHaveText("80 moves to goProven optimal");
  await page.getByLabel("Moves made").fill("81");
  await expect(site.solution).toHaveText("SolvedIn 81 moves");
  await expect(site.tile("A")).toHaveAccessibleName("A, row 4, column 2");
});

test("a Klotski piece is dragged round a corner, as one move", async ({ site, page }) => {
  // A friend's first visit comes by a link, and loads the engine for it.
  await page.goto(`${site.url}#v=1&board=B,A,A,C/B,A,A,C/D,F,F,E/D,G,0,E/I,H,0,J`);
  await site.press("Play");
  await drag(site, "G", [0, 1], [1, 1]);
  await expect(site.tile("G")).toHaveAccessibleName("G, row 5, column 3");
  await expect(page.getByText("1 move made")).toBeVisible();
  await site.press("Undo");
  await site.tile("G").click();
  await empty(site, 5, 3).click();
  await expect(site.tile("G")).toHaveAccessibleName("G, row 5, column 3");
});

test("a pasted Rush Hour is played by dragging, and cars go only lengthwise", async ({
  site,
  page,
}) => {
  await site.open(EASY);
  await site.paste(JAM);
  await expect(page.getByLabel("Rush Hour")).toBeChecked();
  await site.press("Play");
  await expect(site.solution).toHaveText("3 moves to goProven optimal");
  await drag(site, "A", [-2, 0]);
  await drag(site, "A", [0, 4]);
  await expect(page.getByText("0 moves made")).toBeVisible();
  await drag(site, "B", [3, 0]);
  await site.press("Hint");
  await expect(page.getByText("Slide C down 2")).toBeVisible();
  await drag(site, "C", [2, 0]);
  await drag(site, "A", [0, 4]);
  await expect(site.solution).toHaveText("SolvedIn 3 moves");
  await site.press("New level");
  await expect(site.solution).toHaveText(/^\d\d moves to goProven optimal/);
});

test("a Rush Hour is generated, and one Undo returns to the puzzle before", async ({
  site,
  page,
}) => {
  await site.open(EASY);
  await page.getByLabel("Rush Hour").check();
  await site.press("Solve it");
  await expect(site.solution).toContainText("Proven optimal");
  expect(await site.length()).toBeGreaterThanOrEqual(10);
  await site.press("Set up");
  await site.press("Undo");
  await site.expectBoard(EASY);
});

test("New level makes a Klotski, Scramble keeps the walls, and both can be undone", async ({
  site,
  page,
}) => {
  await site.open(EASY);
  for (const [kind, shuffle, link] of [
    ["Klotski", "New level", /board=B,A,A,C\/B,A,A,C\/D,F,F,E\/D,G,H,E\/I,/],
    ["Walls", "Scramble", /board=5,1,2,3\/8,%23,6,4\/12,/],
  ]) {
    await page.getByLabel(kind).check();
    await expect(page).toHaveURL(link);
    await expect(site.button("Solve it")).toBeEnabled();
    await site.press(shuffle);
    await expect(page).not.toHaveURL(link);
    if (kind === "Walls") {
      await expect(site.button("Wall, row 2, column 2")).toBeVisible();
      await expect(site.button("Solve it")).toBeEnabled();
    } else {
      await site.press("Solve it");
      await expect(site.solution).toHaveText(/^[2-8]\d movesProven optimal/);
      await site.press("Set up");
    }
    await site.press("Undo");
    await expect(page).toHaveURL(link);
  }
});

test("keys alone lay out a Klotski, and play it", async ({ site, page }) => {
  const strike = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await site.open(EASY);
  await page.getByLabel("Klotski").check();
  await site.press("Clear");
  await page.getByLabel("Big").check();
  await page.getByLabel("Klotski").focus();
  await strike("Tab ArrowRight ArrowDown Enter");
  await expect(site.button("A, row 2, column 2")).toBeFocused();
  await strike("Space");
  await expect(empty(site, 2, 2)).toBeFocused();
  await strike("ArrowDown Enter ArrowLeft");
  await expect(empty(site, 3, 1)).toBeFocused();
  await site.press("Play it");
  await expect(site.solution).toHaveText("1 move to goProven optimal");
  await strike("ArrowDown");
  await expect(site.solution).toHaveText("SolvedIn 1 move");
});

test("a look at another kind loses no puzzle", async ({ site, page }) => {
  await site.open(EASY);
  await page.getByLabel("Klotski").check();
  await site.tile("J").click();
  await page.getByLabel("Tiles", { exact: true }).check();
  await site.expectBoard(EASY);
  await page.getByLabel("Klotski").check();
  await expect(site.tile("J")).toBeHidden();
  await site.press("Classic");
  await expect(site.tile("J")).toBeVisible();
});

test("a layout that cannot be solved says so", async ({ site, page }) => {
  await site.open(EASY);
  await site.paste("ooooooooooooAAoBBooooooooooooooooooo");
  await site.press("Solve it");
  await expect(site.solution).toHaveText("No solution");
  await site.press("Set up");
  await site.paste("2 1 3/4 # 5/6 0 7");
  await expect(site.problems).toContainText("form a ring");
  await site.paste("B A A B/B A A B/D F F E/D G H E/I . . J");
  await expect(page.getByRole("dialog")).toContainText("piece B is in two parts");
});

test("walls are made by a tap, and the board among them is solved", async ({ site, page }) => {
  await site.open(EASY);
  await page.getByLabel("Walls").check();
  await page.getByLabel("Columns").selectOption("3");
  await page.getByLabel("Rows").selectOption("3");
  await expect(site.problems).toContainText("Add a wall");
  await page.getByRole("radio", { name: "Wall", exact: true }).check();
  await site.tile(5).click();
  await page.getByLabel("Swap").check();
  await site.tile(7).click();
  await empty(site, 3, 3).click();
  await expect(page).toHaveURL(/#v=1&board=1,2,3\/4,%23,5\/6,0,7$/);
  await site.press("Solve it");
  await expect(site.allMoves).toHaveValue("L");
  await page.keyboard.press("ArrowLeft");
  await expect(site.solution).toHaveText("SolvedIn 1 move");
});

test("each kind of layout comes back from its link", async ({ site, page }) => {
  await site.open(EASY);
  for (const [text, moves] of [
    [JAM, 3],
    ['{"board":"3 7 4/1 6 0/0 2 5","puzzle":"tiles"}', 16],
    ['{"board":"A A B/. A C/. . .","goal":"? ? ?/? A A/? ? A","puzzle":"blocks"}', 2],
    ["Start:\na b/# c/d 0\nGoal:\na b/# c/0 d", 1],
  ]) {
    await site.paste(text);
    await expect(page.getByRole("dialog")).toBeHidden();
    await site.press("Share");
    const link = await page.getByLabel("Link").inputValue();
    await site.press("Close");
    await site.open(EASY);
    await page.goto(link);
    await expect(page.getByText("When the layout matches")).toBeVisible();
    await site.press("Solve it");
    await expect(site.solution).toHaveText(new RegExp(`^${moves} moves?Proven`));
    await site.press("Set up");
  }
});

test("without a connection, the engine says so and loads on another try", async ({
  site,
  page,
  context,
}) => {
  site.expectsFailedRequests = true;
  await site.open(EASY);
  await context.setOffline(true);
  await page.getByLabel("Klotski").check();
  await expect(site.problems).toContainText("could not be downloaded");
  await context.setOffline(false);
  await site.press("Try again");
  await site.press("Solve it");
  await expect(site.solution).toHaveText("81 movesProven optimal");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a Rush Hour is laid out and played by touch", async ({ site, page }) => {
    await site.open(EASY);
    await site.paste(JAM);
    await site.press("Clear");
    await expect(site.problems).toContainText("Add the red car");
    await page.getByLabel("Red car").check();
    await empty(site, 3, 1).tap();
    await page.getByLabel("Truck ↕").check();
    await empty(site, 1, 4).tap();
    await empty(site, 6, 6).tap();
    await expect(site.tile("C")).toHaveAccessibleName("C, row 4, column 6");
    await site.tile("C").tap();
    const { width } = await site.tile("B").boundingBox();
    await site.swipe(site.tile("B"), width, 0);
    await expect(site.tile("B")).toHaveAccessibleName("B, row 1, column 5");
    await site.press("Play");
    await expect(site.solution).toHaveText("2 moves to goProven optimal");
    const cell = (await site.tile("B").boundingBox()).width;
    await site.swipe(site.tile("B"), 0, 3.3 * cell);
    await site.swipe(site.tile("A"), 4.4 * cell, 0);
    await expect(site.solution).toHaveText("SolvedIn 2 moves");
  });
});
