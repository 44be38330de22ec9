import AxeBuilder from "@axe-core/playwright";
import { PHONE } from "../scripts/site.js";
import { EASY, expect, HARDEST, SOLVED, test } from "./fixtures.js";

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the board, the next moves and playback fit on the screen", async ({ site, page }) => {
    for (const [width, height] of [
      [4, 4],
      [20, 20],
      [2, 9],
    ]) {
      await site.scramble(width, height);
      await site.solveRoughly();
      const board = page.locator(".stage");
      for (const part of [board, site.nextMoves.last(), site.button("Next move")]) {
        await expect(part).toBeInViewport({ ratio: 0.99 });
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });

  for (const [width, height, text] of [
    [320, 568, 100],
    [568, 320, 100],
    [320, 568, 150],
    [360, 640, 200],
  ]) {
    test(`nothing overflows at ${width}x${height} with text at ${text}%`, async ({
      site,
      page,
    }) => {
      await page.setViewportSize({ width, height });
      await site.open("5,1,7,3/9,2,12,4/13,14,0,8/11,6,10,15");
      await page.evaluate(
        (text) => document.documentElement.style.setProperty("font-size", `${text}%`),
        text,
      );
      const overflowing = () =>
        page
          .locator("#app :is(button, select, label, p, h2, li):not(.unseen)")
          .evaluateAll(
            (all, width) =>
              all
                .filter(
                  (part) =>
                    part.getBoundingClientRect().right > width ||
                    part.scrollWidth > part.clientWidth + 2,
                )
                .map((part) => part.outerHTML.slice(0, 100)),
            width,
          );
      await page.getByLabel("My own").check();
      expect(await overflowing()).toEqual([]);
      await site.press("Done");
      expect(await overflowing()).toEqual([]);
      await site.press("Learn");
      expect(await overflowing()).toEqual([]);
      await site.press("Play");
      await expect(site.solution).toContainText("Proven optimal");
      expect(await overflowing()).toEqual([]);
      await site.press("Solve");
      expect(await overflowing()).toEqual([]);
      for (const part of [
        page.getByRole("group", { name: "Board" }),
        site.nextMoves.last(),
        site.button("Next move"),
      ]) {
        await expect(part).toBeInViewport({ ratio: 0.99 });
      }
    });
  }

  test("Clear brings the board into sight", async ({ site, page }) => {
    await site.open(EASY);
    await page.evaluate(() => scrollTo(0, 9999));
    await site.press("Clear");
    await expect(page.getByRole("group", { name: "Board" })).toBeInViewport({ ratio: 0.99 });
    await expect(page.getByLabel("row 1, column 1")).toBeFocused();
  });

  test("labels of eight letters are not cut off", async ({ site, page }) => {
    const labels = [..."ABCDEFGHIJKLMNO"].map((letter) => `WOMBAT${letter}W`).join("+");
    await page.goto(`${site.url}#v=2&labels=${labels}&board=5,1,7,3/9,2,12,4/13,14,0,8/11,6,10,15`);
    await site.press("Solve it");
    await expect(site.nextMoves).toHaveCount(3);
    const room = await page
      .locator(".tile > span, .next li > :first-child")
      .evaluateAll((all) =>
        all.map((it) => it.parentElement.clientWidth - it.getBoundingClientRect().width),
      );
    expect(room).toHaveLength(15 + 3);
    expect(Math.min(...room)).toBeGreaterThan(2);
  });

  test("the numbers of a 20x20 can be read, and the window follows the moves", async ({ site }) => {
    await site.scramble(20, 20);
    await site.solveRoughly();
    const fontSize = await site.tile(399).evaluate((tile) => getComputedStyle(tile).fontSize);
    expect(Number.parseFloat(fontSize)).toBeGreaterThanOrEqual(13);
    for (const made of ["0", "900"]) {
      await site.page.getByLabel("Moves made").fill(made);
      await expect(site.page.locator("[data-mark=next]")).toBeInViewport({ ratio: 0.99 });
    }
    await site.press("Whole board");
    await expect(site.page.getByRole("group", { name: "Board" })).toBeInViewport({ ratio: 0.99 });
  });

  test("a message is in sight wherever the page is scrolled to", async ({ site, page }) => {
    await site.open(EASY);
    await site.choose("Use your own", "notes.png", Buffer.from("not a picture"));
    await expect(page.getByRole("alert")).toBeInViewport({ ratio: 0.99 });
  });
});

test("after a click on a control, the keys do what the tip says", async ({ site, page }) => {
  await site.solve(HARDEST);
  const controls = [
    page.getByLabel("One tile"),
    site.allMoves,
    site.button(/^Cop/),
    site.button("Solve"),
    page.getByLabel("Moves made"),
  ];
  for (const control of controls) {
    for (const key of ["n", "z", "ArrowDown", "Space"]) {
      await control.click({ position: { x: 5, y: 5 } });
      if (key === "z") await page.getByLabel("Moves made").fill("1");
      await page.keyboard.press(key);
      if (key === "Space") await site.press("Pause");
      else await expect(page.getByLabel("Moves made")).toHaveValue(key === "z" ? "0" : "1");
      await page.getByLabel("Moves made").fill("0");
      await site.expectBoard(HARDEST);
    }
  }
  await page.getByLabel("Speed").click();
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowDown");
  await expect(page.getByLabel("Speed")).toHaveValue("1");
  await site.expectBoard("8,6,7/2,0,4/3,5,1");
});

test("a keyboard alone enters a board and follows its solution", async ({ site, page }) => {
  await site.open(SOLVED);
  const tabTo = async (target) => {
    for (let stops = 0; stops < 12; stops++) {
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
    await site.press("Learn");
    await audit();
    await site.press("Set up");
    await site.paste("ooBoooooBoCoAABoCoEEEoCoFFGGoDoooooD");
    await expect(site.button("New level")).toBeVisible();
    await audit();
  });
}
