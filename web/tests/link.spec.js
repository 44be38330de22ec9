import { EASY, expect, SOLVED, test } from "./fixtures.js";

test("a shared link restores the board and the goal", async ({ site, page }) => {
  await site.open("1,2,3/4,0,5");
  await page.getByLabel("My own").check();
  await site.tile(3).dragTo(site.tile("Blank"));
  await site.expectBoard("1,2,0/4,5,3");
  await site.press("Share");
  const link = await page.getByLabel("Link").inputValue();
  expect(link).toBe(`${site.url}#v=1&board=1,2,3/4,0,5&goal=1,2,0/4,5,3`);
  await page.goto("about:blank");
  await page.goto(link);
  await site.expectBoard("1,2,3/4,0,5");
  await site.press("Solve it");
  await expect(site.allMoves).toHaveValue("LD");
});

test("links as the release wrote them open whole", async ({ site, page }) => {
  for (const [fragment, board, goal] of [
    ["v=1&board=1,2,3/0,8,4/7,6,5&goal=spiral", "1,2,3/0,8,4/7,6,5", "Spiral"],
    ["v=1&board=1,2,3/4,0,5&goal=1,2,0/4,5,3", "1,2,3/4,0,5", "12_ / 453"],
    ["v=2&ignore=0,4,5&board=1,0,3/4,2,5&goal=last", "1,0,3/4,2,5", "123 / ???"],
    ["v=2&labels=A+A+%23+.+%2B&ignore=5&board=2,1,3/4,0,5&goal=first", "A,A,#/.,0,+", "_AA / #.?"],
  ]) {
    await page.goto(`${site.url}#${fragment}`);
    await site.expectBoard(board);
    await expect(site.goal).toHaveText(`Goal: ${goal}`);
    await site.press("Share");
    await expect(page.getByLabel("Link")).toHaveValue(`${site.url}#${fragment}`);
    await site.press("Close");
  }
});

test("a reload keeps the puzzle", async ({ site, page }) => {
  await site.open(SOLVED);
  await page.getByLabel("Spiral").check();
  await site.press("Scramble");
  const board = await site.board();
  await expect(page).toHaveURL(`${site.url}#v=1&board=${board}&goal=spiral`);
  await page.reload();
  await site.expectBoard(board);
  await expect(page.getByLabel("Spiral")).toBeChecked();
});

test("a broken link gives a message, as text", async ({ site, page }) => {
  await site.open(EASY);
  for (const [fragment, message] of [
    [`board=${SOLVED}`, "no version"],
    [`v=9&board=${SOLVED}`, "are not supported"],
    [`v=2&labels=a+b&board=${SOLVED}`, "it needs 8 labels"],
    [`v=2&ignore=9&board=${SOLVED}`, "ignores a tile"],
    ["v=1", "no board"],
    ["v=1&board=1,2/2,0", "2 appears twice"],
    ["v=1&board=99999x99999:1", "size"],
    [`v=1&board=${SOLVED}&goal=1,2/3,0`, "the goal is 2x2"],
    [`v=1&board=${SOLVED}&goal=<b>bold`, "<b>bold"],
    ["v=1&board=%E0%A4%A", "cannot be opened"],
  ]) {
    await page.goto(`${site.url}#${fragment}`);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.locator("b")).toHaveCount(0);
    await site.expectBoard(EASY);
    await site.press("Dismiss");
  }
});

test("a link opens with the punctuation of a sentence after it", async ({ site, page }) => {
  for (const end of ["&goal=last.", "&goal=last),", ".", `&goal=${SOLVED}.`, '&goal=last!"']) {
    await site.open(SOLVED);
    await page.goto(`${site.url}#v=1&board=${EASY}${end}`);
    await site.expectBoard(EASY);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("quick edits stay within Safari's limit on changes of the address", async ({ site, page }) => {
  await page.clock.install();
  await site.open("1,2/3,0");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await site.button("Scramble").evaluate((button) => {
    const replace = history.replaceState.bind(history);
    window.changes = 0;
    history.replaceState = (...given) => {
      window.changes++;
      replace(...given);
    };
    for (let ms = 0; ms < 3000; ms += 100) setTimeout(() => button.click(), ms);
  });
  await page.clock.runFor(4000);
  // Safari allows 100 in 30 seconds.
  expect(await page.evaluate("changes")).toBeLessThan(10);
  await expect(page).toHaveURL(`${site.url}#v=1&board=${await site.board()}&goal=last`);
});
