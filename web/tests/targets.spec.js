import { expect, SOLVED, test } from "./fixtures.js";

test("tiles with equal labels are identical, in a link too", async ({ site, page }) => {
  // With plain numbers, this board cannot be solved.
  await site.open("2,1,3/4,0,5");
  await site.press("Label");
  await page.getByLabel("row 1, column 1").click();
  await page.keyboard.type("<b> <b> é&+ ");
  await site.press("Done");
  await site.press("Share");
  const link = await page.getByLabel("Link").inputValue();
  await site.open(SOLVED);
  await page.goto(link);
  await site.expectBoard("<b>,<b>,é&+/4,0,5");
  await site.press("Solve it");
  await expect(site.solution).toHaveText("1 moveProven optimal");
});

test("ignored tiles may end anywhere", async ({ site }) => {
  await site.open("1,0,3/4,2,5/8,7,6");
  await site.press("Ignore");
  for (const tile of [4, 5, 6, 7, 8, "Blank"]) await site.tile(tile).click();
  await site.press("Solve it");
  await expect(site.solution).toHaveText("1 moveProven optimal");
  await site.press("Next move");
  await expect(site.solution).toContainText("Solved");
});

test("a pasted target is solved, and moves are named by their labels", async ({ site, page }) => {
  await site.open(SOLVED);
  await site.paste("r _ r\nw r w\nGoal:\nr r r\n? ? ?");
  await site.expectBoard("r,0,r/w,r,w");
  await site.press("Solve it");
  await expect(site.nextMoves).toContainText(["r up"]);
  await page.getByLabel("Notation").selectOption("number");
  await expect(site.allMoves).toHaveValue("r↑");
});

test("a goal with ? is pasted while the goal is edited", async ({ site, page }) => {
  await site.open("1,0,3/4,2,5/8,7,6");
  await page.getByLabel("My own").check();
  await site.paste("1 2 3/? ? ?/? ? ?");
  await site.press("Solve it");
  await expect(site.allMoves).toHaveValue("U");
});
