import AxeBuilder from "@axe-core/playwright";
import { PHONE } from "../scripts/site.js";
import { EASY, expect, SOLVED, test } from "./fixtures.js";

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the board, the next moves and playback fit on the screen", async ({ site, page }) => {
    for (const [width, height] of [
      [4, 4],
      [20, 20],
      [2, 9],
    ]) {
      await site.scramble(width, height);
      await site.button("Solve it").tap();
      const board = page.getByRole("group", { name: "Board" });
      for (const part of [board, site.nextMoves.last(), site.button("Next move")]) {
        await expect(part).toBeInViewport({ ratio: 0.99 });
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });

  test("tiles slide by a tap and by a swipe", async ({ site, page, context }) => {
    await site.open(EASY);
    await site.button("Play").tap();
    await site.tile(2).tap();
    await site.expectBoard("1,2,3/4,0,5/7,8,6");
    const { x, y } = await site.tile(5).boundingBox();
    const screen = await context.newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: x + 40, y: y + 40 });
    await touch("touchMove", { x: x - 30, y: y + 45 });
    await touch("touchEnd");
    await site.expectBoard("1,2,3/4,5,0/7,8,6");
  });
});

test("a keyboard alone enters a board and follows its solution", async ({ site, page }) => {
  await site.open(SOLVED);
  const tabTo = async (target) => {
    for (let stops = 0; stops < 10; stops++) {
      await page.keyboard.press("Tab");
      if (await target.evaluate((element) => element === document.activeElement)) break;
    }
    await expect(target).toBeFocused();
  };
  await tabTo(site.tile(1));
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Enter", "ArrowRight", "Space"]) {
    await page.keyboard.press(key);
  }
  await site.expectBoard("1,2,3/4,5,6/7,0,8");
  await tabTo(site.button("Solve it"));
  await page.keyboard.press("Enter");
  await expect(site.solution).toHaveText("1 moveProven optimal");
  await page.keyboard.press("Space");
  await site.expectBoard(SOLVED);
});

test("tiles glide, unless motion is to be reduced", async ({ site, page }) => {
  await site.open(EASY);
  await expect(site.tile(1)).toHaveCSS("transition-duration", "0s");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect(site.tile(1)).not.toHaveCSS("transition-duration", "0s");
});

for (const colorScheme of ["light", "dark"]) {
  test(`labels and contrast pass an audit (${colorScheme})`, async ({ site, page }) => {
    const audit = async () => {
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html}`))).toEqual(
        [],
      );
    };
    await page.emulateMedia({ colorScheme });
    await site.open("2,1,3/4,5,6/7,8,0");
    await audit();
    await page.getByLabel("Type").check();
    await page.getByLabel("row 1, column 1").fill("8");
    await audit();
    await site.paste("nonsense");
    await audit();
    await site.press("Close");
    await site.solve(EASY);
    await audit();
    await site.press("Play");
    await site.press("Hint");
    await audit();
  });
}
