import { EASY, expect, KORF, SOLVED, test } from "./fixtures.js";

test("numbers are typed straight through, with or without spaces", async ({ site, page }) => {
  await site.open("1,2,3,4/5,6,7,8/9,10,11,0");
  for (const typed of ["5 1 2 3 9 0 6 4 10 11 7 8", "51 23906410117 8"]) {
    await site.press("Clear");
    await page.getByLabel("row 1, column 1").click();
    await page.keyboard.type(typed);
    await site.expectBoard("5,1,2,3/9,0,6,4/10,11,7,8");
  }
  await expect(site.button("Solve it")).toBeEnabled();
});

test("numbers that run together or have separators land in their cells", async ({ site, page }) => {
  await site.open(KORF, "first");
  const typeRow = async (type) => {
    await site.press("Clear");
    await page.getByLabel("row 1, column 1").click();
    await type();
    await site.expectBoard("15,14,1,6/0,0,0,0/0,0,0,0/0,0,0,0");
  };
  for (const text of ["151416", "15, 14, 1, 6", "15  14 ;1 , 6,"]) {
    await typeRow(() => page.keyboard.type(text));
    await typeRow(() => page.keyboard.insertText(text));
  }
  await typeRow(async () => {
    await page.keyboard.type("1513");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("416");
  });
});

test("Tab between numbers goes from cell to cell", async ({ site, page }) => {
  await site.open("1,2,3,4/5,6,7,8/9,10,11,0");
  await site.press("Clear");
  for (const number of "5 1 2 3 9 0 6 4 10 11 7 8".split(" ")) {
    await page.keyboard.type(number);
    await page.keyboard.press("Tab");
  }
  await site.expectBoard("5,1,2,3/9,0,6,4/10,11,7,8");
});

test("on 5x5 a keypad's decimal point parts 2 from 3", async ({ site, page }) => {
  await site.openMixed(5, 5);
  await site.press("Clear");
  await expect(page.getByLabel("row 1, column 1")).toHaveAttribute("inputmode", "decimal");
  for (const key of "2.32,1.23") await page.keyboard.insertText(key);
  expect(await site.board()).toMatch(/^2,3,2,1,23\//);
});

test("Backspace mends the last digit, and spares the next cell", async ({ site, page }) => {
  await site.open(SOLVED);
  await page.getByLabel("Type").check();
  await page.getByLabel("row 1, column 1").click();
  await page.keyboard.type("7");
  await page.keyboard.press("Backspace");
  await site.expectBoard("0,2,3/4,5,6/7,8,0");
  await page.keyboard.type("1");
  await site.expectBoard(SOLVED);
});

test("a picked tile is dropped when the board changes", async ({ site }) => {
  await site.open(SOLVED);
  await site.tile(1).click();
  await site.paste(EASY);
  await site.tile(5).click();
  await expect(site.tile(5)).toHaveAttribute("aria-pressed", "true");
  await site.expectBoard(EASY);
});

test("an own goal shows that it is being edited, and outlasts another choice", async ({
  site,
  page,
}) => {
  await site.open(SOLVED);
  await page.getByLabel("My own").check();
  await expect(page.getByText("Editing the goal")).toBeInViewport();
  await site.tile(1).dragTo(site.tile(5));
  await page.getByLabel("Spiral").check();
  await expect(page.getByText("Editing the goal")).toBeHidden();
  await page.getByLabel("My own").check();
  await site.expectBoard("5,2,3/4,1,6/7,8,0");
});

test("swaps raise no message, and no message moves the controls", async ({ site, page }) => {
  await site.open(SOLVED);
  const place = () => site.button("Scramble").evaluate((button) => button.offsetTop);
  const first = await place();
  await site.tile(1).dragTo(site.tile(2));
  await expect(site.problems).toBeEmpty();
  await site.press("Solve it");
  await expect(page.getByRole("dialog")).toContainText("First, check for a copying slip");
  await site.press("Check the board");
  await expect(site.problems).toContainText("copying slip");
  expect(await place()).toBe(first);
  await site.press("Clear");
  expect(await place()).toBe(first);
});

test("duplicates and missing tiles are marked while typing", async ({ site, page }) => {
  await site.open(SOLVED);
  await page.getByLabel("Type").check();
  await page.getByLabel("row 1, column 1").fill("8");
  await expect(page.locator("[aria-invalid=true]")).toHaveCount(2);
  await expect(site.problems).toContainText("More than once: 8. Missing: 1.");
  await expect(site.button("Solve it")).toBeDisabled();
  await page.getByLabel("row 1, column 1").fill("9");
  await expect(site.problems).toContainText("Too high for this size: 9.");
  await page.getByLabel("row 1, column 1").fill("1");
  await expect(site.problems).toBeEmpty();
});

test("tiles swap by tapping and by dragging, and Undo takes it back", async ({ site }) => {
  await site.open(SOLVED);
  await site.tile(1).click();
  await site.tile(5).click();
  await site.expectBoard("5,2,3/4,1,6/7,8,0");
  await site.tile(3).dragTo(site.tile("Blank"));
  await site.expectBoard("5,2,0/4,1,6/7,8,3");
  await site.press("Undo");
  await site.expectBoard("5,2,3/4,1,6/7,8,0");
});

test("an unsolvable board is explained, and both ways out work", async ({ site, page }) => {
  await site.open("1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0");
  await expect(site.problems).toContainText("First, check for a copying slip");
  await site.press("Help");
  await site.press("Use “Blank first”");
  await expect(page.getByLabel("Blank first")).toBeChecked();
  await expect(site.problems).toBeEmpty();
  await site.press("Undo");
  await site.press("Solve it");
  await site.press("Swap 15 and 14");
  await site.expectBoard("1,2,3,4/5,6,7,8/9,10,11,12/13,14,15,0");
});

test("an edited goal is the one that is solved for", async ({ site, page }) => {
  await site.open(SOLVED);
  await page.getByLabel("My own").check();
  await site.tile(8).click();
  await site.tile("Blank").click();
  await site.press("Solve it");
  await expect(site.allMoves).toHaveValue("R");
});

test("pasted text is read in the library's forms", async ({ site }) => {
  for (const text of [
    "1 _ 3\r\n4 2 5\r\n7 8 6",
    "[[1, 0, 3], [4, 2, 5], [7, 8, 6]]",
    "103425786",
  ]) {
    await site.open(SOLVED);
    await site.paste(text);
    await site.expectBoard(EASY);
  }
});

test("a paste anywhere on the page is a board, with its goal", async ({ site, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.open(SOLVED);
  const json = '{"board":"1 2 3/0 8 4/7 6 5","goal":"spiral"}';
  await page.evaluate((text) => navigator.clipboard.writeText(text), json);
  await page.keyboard.press("ControlOrMeta+v");
  await site.expectBoard("1,2,3/0,8,4/7,6,5");
  await expect(page.getByLabel("Spiral")).toBeChecked();
});

test("a pasted goal is taken by its title or as a pair, with any labels", async ({
  site,
  page,
}) => {
  await site.open(SOLVED);
  await site.paste("Start:\nR _ T\nE A S\nGoal:\nR A T\nE S _");
  await site.expectBoard("R,0,T/E,A,S");
  await expect(page).toHaveURL(/goal=3,1,5\/2,4,0/);
  await site.paste("283164705 123804765");
  await page.getByLabel("Start, then goal").check();
  await site.press("Use this board");
  await expect(page).toHaveURL(/board=2,8,3.*goal=1,2,3\/8,0,4/);
});

test("a list whose shape is unclear is settled by a size", async ({ site, page }) => {
  await site.open(SOLVED);
  await site.paste("1 2 3 4 0 5");
  await expect(page.getByRole("alert")).toContainText("give the size, such as 3x2");
  await expect(page.getByRole("alert")).not.toContainText("--");
  await page.getByLabel("Size, if unclear").fill("3x2");
  await site.press("Use this board");
  await site.expectBoard("1,2,3/4,0,5");
});

test("a bad paste gives a message, and nothing is lost", async ({ site, page }) => {
  await site.open(EASY);
  for (const [text, message] of [
    ["1 2 3\n4 5 8\n7 8 0", "8 appears twice and 6 is missing"],
    ["4x1:0,1,2,3", "2x2 to 20x20"],
    ["1 2 3/4 <b>5 6/7 8 0", "<b>5"],
    ["", "no board"],
  ]) {
    await site.paste(text);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.getByLabel("Board as text")).toHaveValue(text);
    await expect(page.locator("b")).toHaveCount(0);
    await site.press("Close");
    await site.expectBoard(EASY);
  }
});

test("a picture goes on the tiles, and another file gives a message", async ({ site, page }) => {
  await site.open(EASY);
  const choose = (name, buffer) => site.choose("Use your own", name, buffer);
  await choose("<b>notes.png", Buffer.from("not a picture"));
  await expect(page.getByRole("alert")).toContainText("“<b>notes.png” is not a picture");
  await choose("photo.png", await page.screenshot());
  await expect(site.tile(1)).toHaveCSS("background-image", /^url\("blob:/);
  const piece = () => site.tile(8).evaluate((tile) => getComputedStyle(tile).backgroundPosition);
  const cut = await piece();
  await page.getByLabel("Spiral").check();
  expect(await piece()).toBe(cut);
  await site.press("Remove");
  await expect(site.tile(1)).toHaveCSS("background-image", "none");
});
