import { launchOptions, PHONE } from "../scripts/site.js";
import { EASY, expect, goalOf, HARDEST, replay, test } from "./fixtures.js";

// Chromium would scroll to where it expects the finger at each frame, which depends on the load.
const args = [...launchOptions.args, "--disable-features=ResamplingScrollEvents"];
test.use({
  ...PHONE,
  viewport: { width: 360, height: 600 },
  launchOptions: { ...launchOptions, args },
});

test("a finger that scrolls from the board or the slider changes nothing", async ({
  site,
  page,
}) => {
  const scrollFrom = async (target) => {
    await page.evaluate(() => scrollTo(0, 0));
    await site.swipe(target, 3, -110);
    await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(90);
    await site.expectBoard(EASY);
  };
  await site.open(EASY);
  await scrollFrom(site.tile(8));
  await site.press("Solve it");
  await expect(site.solution).toContainText("Proven optimal");
  await scrollFrom(site.tile(8));
  await scrollFrom(page.getByLabel("Moves made"));
});

test("a finger moves the slider sideways", async ({ site, page }) => {
  await site.solve(HARDEST);
  await site.swipe(page.getByLabel("Moves made"), 150, 4);
  await expect(site.solution).toContainText("Solved");
});

test("a tap or a swipe moves its own tile, or none", async ({ site }) => {
  await site.open(EASY);
  await site.button("Play").tap();
  await site.swipe(site.tile(7), 12, 0);
  await site.swipe(site.tile(7), 70, 0);
  await site.swipe(site.tile(1), -40, 0);
  await site.expectBoard(EASY);
  await site.swipe(site.tile(2), 12, 0);
  await site.expectBoard("1,2,3/4,0,5/7,8,6");
  await site.swipe(site.tile(5), -70, 5);
  await site.expectBoard("1,2,3/4,5,0/7,8,6");
  await site.swipe(site.tile(3), 0, 70);
  await site.expectBoard("1,2,0/4,5,3/7,8,6");
  await site.tile(2).tap();
  await site.expectBoard("1,0,2/4,5,3/7,8,6");
});

test("tiles are swiped and dragged on 12x12", async ({ site }) => {
  const goal = goalOf(12, 12);
  await site.open(goal);
  await site.button("Play").tap();
  await site.swipe(site.tile(132), 0, 40);
  await site.swipe(site.tile(131), 40, 0);
  await site.expectBoard(replay(goal, "DR"));
  await site.press("Set up");
  const { height } = await site.tile(1).boundingBox();
  await site.swipe(site.tile(1), 0, 2 * height + 2, 500);
  await site.expectBoard(goal.replace("/25,", "/1,").replace(/^1,/, "25,"));
});
