import axe from "axe-core";
import { PHONE } from "../scripts/site.js";
import { EASY, expect, HARDEST, SOLVED, test } from "./fixtures.js";

test.describe("on a phone", () => {
  test.use(PHONE);

  async function expectSolutionInSight(site) {
    for (const part of [
      site.page.locator(".stage"),
      site.nextMoves.last(),
      site.button("Next move"),
    ])
      await expect(part).toBeInViewport({ ratio: 0.99 });
  }

  test("a tall board, its next moves and playback fit on the screen", async ({ site }) => {
    await site.openMixed(2, 12);
    await site.solveRoughly();
    await expectSolutionInSight(site);
  });

  test("nothing overflows on a small screen, or with large text", async ({ site, page }) => {
    const overflowing = ([width, text]) => {
      document.documentElement.style.fontSize = `${text}%`;
      return [
        ...document.querySelectorAll("#app :is(button, select, label, p, h2, li):not(.unseen)"),
      ]
        .filter(
          (it) => it.getBoundingClientRect().right > width || it.scrollWidth > it.clientWidth + 2,
        )
        .map((it) => it.outerHTML.slice(0, 100));
    };
    const expectFit = async (expectMore) => {
      for (const [width, height, text] of [
        [320, 568, 100],
        [568, 320, 100],
        [320, 568, 150],
        [360, 640, 200],
      ]) {
        await page.setViewportSize({ width, height });
        expect(await page.evaluate(overflowing, [width, text]), `${width}, ${text}%`).toEqual([]);
        await expectMore?.(site);
      }
    };
    await site.open("5,1,7,3/9,2,12,4/13,14,0,8/11,6,10,15");
    await page.getByLabel("My own").check();
    await expectFit();
    await site.press("Done");
    await expectFit();
    await site.press("Play");
    await expect(site.solution).toContainText("Proven optimal");
    await expectFit();
    await site.press("Solve");
    await expectFit(expectSolutionInSight);
    await site.press("Learn");
    await site.press("End of a row");
    await expectFit();
  });

  test("a drill brings its board and its buttons into sight", async ({ site, page }) => {
    await site.open(EASY);
    await site.press("Learn");
    await site.press("Last square");
    for (const part of [page.locator(".sign"), page.locator(".stage"), site.button("Show me")])
      await expect(part).toBeInViewport({ ratio: 0.99 });
  });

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
    await site.openMixed(20, 20);
    await site.solveRoughly();
    await expectSolutionInSight(site);
    const fontSize = await site.tile(399).evaluate((tile) => getComputedStyle(tile).fontSize);
    expect(Number.parseFloat(fontSize)).toBeGreaterThanOrEqual(13);
    for (const made of ["0", "900"]) {
      await site.page.getByLabel("Moves made").fill(made);
      await expect(site.page.locator("[data-mark=next]")).toBeInViewport({ ratio: 0.99 });
    }
    await site.press("Whole board");
    expect(await site.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await expect(site.page.getByRole("group", { name: "Board" })).toBeInViewport({ ratio: 0.99 });
  });

  test("a message is in sight wherever the page is scrolled to", async ({ site, page }) => {
    await site.open(EASY);
    await site.paste("1 2 3 4 0 5");
    for (const part of [page.getByRole("alert"), site.button("Use this board")])
      await expect(part).toBeInViewport({ ratio: 0.99 });
    await site.press("Close");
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
  await page.getByLabel("Speed").selectOption("0.25");
  const place = page.getByLabel("Moves made");
  // Each control would have its own use for an arrow key, or for the space bar.
  for (const control of controls) {
    await control.click({ position: { x: 5, y: 5 } });
    await page.keyboard.press("ArrowDown");
    await expect(place).toHaveValue("1");
    await page.keyboard.type("znz");
    await expect(place).toHaveValue("0");
    await control.click({ position: { x: 5, y: 5 } });
    await page.keyboard.press("Space");
    await site.press("Pause");
    await place.fill("0");
  }
  await page.getByLabel("Speed").click();
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowDown");
  await expect(page.getByLabel("Speed")).toHaveValue("0.25");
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

test("labels and contrast pass an audit, light and dark", async ({ site, page }) => {
  const faults = async (options) => {
    const { violations } = await window.axe.run({ resultTypes: ["violations"], ...options });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  };
  const audit = async () => {
    for (const [colorScheme, options] of [
      ["dark", { runOnly: "color-contrast" }],
      ["light", {}],
    ]) {
      await page.emulateMedia({ colorScheme });
      expect(await page.evaluate(faults, options), colorScheme).toEqual([]);
    }
  };
  await site.open("2,1,3/4,5,6/7,8,0");
  await page.evaluate(axe.source);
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
  await site.press("End of a row");
  await audit();
  await page.goto(`${site.url}#v=1&board=ooBoooooBoCoAABoCoEEEoCoFFGGoDoooooD`);
  await expect(site.button("New level")).toBeVisible();
  await audit();
});
