import { PHONE } from "../scripts/site.js";
import { EASY, expect, HARDEST, KORF, SOLVED, test } from "./fixtures.js";
import { drawBoard } from "./pictures.js";

test("a picture of a board is read, outlasts a reload, and is solved", async ({ site, page }) => {
  await page.goto(site.url);
  await site.choose("Take a photo", "shot.png", await drawBoard(page, HARDEST));
  await expect(site.reading).toHaveText("A 3x3 board was read.");
  await page.reload();
  await site.expectBoard(HARDEST);
  await expect(page.getByAltText("Your puzzle")).toHaveJSProperty("naturalWidth", 480);
  await site.press("Solve it");
  await expect(site.solution).toHaveText("31 movesProven optimal");
});

for (const how of ["paste", "drop"]) {
  test(`a picture comes by a ${how}`, async ({ site, page }) => {
    await site.open(SOLVED);
    await page.evaluate(
      ([how, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(bytes)], "shot.png", { type: "image/png" }));
        const given = { clipboardData: data, dataTransfer: data, bubbles: true };
        document.body.dispatchEvent(new (how === "drop" ? DragEvent : ClipboardEvent)(how, given));
      },
      [how, [...(await drawBoard(page, EASY))]],
    );
    await site.expectBoard(EASY);
  });
}

test("doubtful tiles are marked, and a tap mends them", async ({ site, page }) => {
  await site.open(SOLVED);
  await site.choose("Open a picture", "shot.png", await drawBoard(page, KORF, { hidden: [9, 7] }));
  await expect(site.tile(9)).toHaveAccessibleName(/doubtful/);
  await page
    .getByRole("group", { name: "row 1, column 3" })
    .getByText("9", { exact: true })
    .click();
  await expect(site.tile(9)).toHaveAccessibleName("9, row 1, column 3");
  // What remains in doubt is put right in the same way.
  const mender = page.getByRole("group", { name: "Which tile is this" });
  while (await mender.isVisible()) {
    const [row, column] = (await mender.locator("legend").innerText()).match(/\d/g);
    const tile = KORF.split("/")[row - 1].split(",")[column - 1];
    await mender.getByText(tile === "0" ? "Blank" : tile, { exact: true }).click();
  }
  await site.expectBoard(KORF);
});

test("the corners and the size choose what is read", async ({ site, page }) => {
  await site.open(SOLVED);
  await site.choose("Open a picture", "shot.png", await drawBoard(page, "1,2,3/4,0,5/7,8,6"));
  await expect(site.reading).toContainText("3x3");
  const photo = page.getByAltText("Your puzzle");
  const { width } = await photo.boundingBox();
  for (const [corner, x] of [
    ["Bottom left", 60],
    ["Bottom right", 420],
  ]) {
    const targetPosition = { x: (x * width) / 480, y: (300 * width) / 480 };
    await site.button(`${corner} corner`).dragTo(photo, { targetPosition, force: true });
    await expect(site.reading).not.toContainText("Reading the picture");
  }
  await page.getByLabel("Columns").selectOption("3");
  await page.getByLabel("Rows").selectOption("2");
  await site.expectBoard("1,2,3/4,0,5");
});

test("a picture with no board gives a message, and nothing is lost", async ({ site, page }) => {
  await site.open(EASY);
  await site.choose(
    "Open a picture",
    "wall.png",
    await page.screenshot({ clip: { x: 0, y: 0, width: 90, height: 90 } }),
  );
  await expect(site.reading).toContainText("no board was found");
  await expect(site.button("Solve")).toBeDisabled();
  await page.goBack();
  await site.expectBoard(EASY);
  await page.goForward();
  await site.choose("New picture", "shot.png", await drawBoard(page, HARDEST));
  await site.expectBoard(HARDEST);
});

test("a picture puzzle is fitted, takes its finished picture, and plays on its pieces", async ({
  site,
  page,
}) => {
  await site.open(SOLVED);
  await site.choose("Open a picture", "shot.png", await drawBoard(page, HARDEST, { pieces: true }));
  await expect(site.reading).toContainText("Is the picture right?");
  await site.tile(1).dragTo(site.tile(2));
  await expect(site.tile(1)).toHaveAccessibleName(/row 1, column 2/);
  await site.choose(
    "Add the finished picture",
    "done.png",
    await drawBoard(page, SOLVED, { whole: true }),
  );
  await expect(site.reading).toHaveText("A 3x3 board was read.");
  await site.press("Remove the finished picture");
  await expect(site.reading).toContainText("Is the picture right?");
  await site.press("Undo");
  await site.press("Solve it");
  await expect(site.solution).toHaveText("31 movesProven optimal");
  await site.expectBoard(HARDEST);
  // Tile 8 shows the top left of the photo, where it lay.
  await expect(site.tile(8)).toHaveCSS("background-image", /^url\("blob:/);
  await expect(site.tile(8)).toHaveCSS("background-position", "0px 0px");
});

/** Moves a corner by 3 pixels, and waits for the new reading. */
async function nudgeCorner(site) {
  const corner = site.button("Top left corner");
  const { x, y, width } = await corner.boundingBox();
  await site.page.mouse.move(x + width / 3, y + width / 3);
  await site.page.mouse.down();
  await site.page.mouse.move(x + width / 3 + 3, y + width / 3);
  await site.page.mouse.up();
  await expect(site.button("Move the gap")).toBeEnabled();
  // It stays where it was put.
  expect((await corner.boundingBox()).x).toBeCloseTo(x + 3, 0);
}

test("a nudged corner keeps the corrections and the goal", async ({ site, page }) => {
  await site.open(SOLVED);
  await site.choose("Open a picture", "shot.png", await drawBoard(page, HARDEST));
  await site.expectBoard(HARDEST);
  await site.tile(8).dragTo(site.tile(6));
  await site.setUp();
  await page.getByLabel("Spiral").check();
  await site.press("Check the photo");
  await nudgeCorner(site);
  await site.expectBoard("6,8,7/2,5,4/3,0,1");
  await expect(site.goal).toHaveText("Goal: Spiral");
  for (const _ of ["the corner", "the goal", "the swap"]) await site.press("Undo");
  await site.expectBoard(HARDEST);
});

test("swapped pieces outlast a nudged corner, and the gap can be moved", async ({ site, page }) => {
  await site.open(SOLVED);
  await site.choose("Open a picture", "shot.png", await drawBoard(page, HARDEST, { pieces: true }));
  await expect(site.reading).toContainText("Is the picture right?");
  await site.tile(1).dragTo(site.tile(2));
  const picture = () =>
    page
      .locator("main .tile")
      .evaluateAll((tiles) =>
        tiles
          .map((tile) => `${tile.dataset.cell} ${getComputedStyle(tile).backgroundPosition}`)
          .sort(),
      );
  const swapped = await picture();
  await nudgeCorner(site);
  expect(await picture()).toEqual(swapped);
  await site.press("Move the gap");
  await site.press("The gap is in row 1, column 2");
  await expect(site.button("Move the gap")).toBeEnabled();
  await site.setUp();
  await expect(site.tile("Blank")).toHaveAccessibleName("Blank, row 1, column 2");
});

test("the stored pictures are deleted, and the puzzle stays", async ({ site, page }) => {
  const stored = () =>
    page.evaluate(async () => {
      const result = (request) =>
        new Promise((done) => request.addEventListener("success", () => done(request.result)));
      const database = await result(indexedDB.open("slidewise"));
      return result(database.transaction("images-1").objectStore("images-1").count());
    });
  await site.open(SOLVED);
  await expect(site.button("Delete stored pictures")).toBeHidden();
  await site.choose("Open a picture", "shot.png", await drawBoard(page, HARDEST));
  await site.expectBoard(HARDEST);
  await page.reload();
  expect(await stored()).toBe(2);
  await site.press("Delete stored pictures");
  await site.press("Delete them");
  await expect(page.getByRole("alert")).toContainText("are deleted");
  expect(await stored()).toBe(0);
  await site.expectBoard(HARDEST);
  await expect(site.button("Check the photo")).toBeHidden();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the photo is large, and zooms", async ({ site, page }) => {
    await site.open(SOLVED);
    await site.choose("Take a photo", "shot.png", await drawBoard(page, HARDEST));
    await site.expectBoard(HARDEST);
    const width = async () => (await page.getByAltText("Your puzzle").boundingBox()).width;
    const whole = await width();
    expect(whole).toBeGreaterThan(220);
    await site.press("Zoom in");
    expect(await width()).toBeCloseTo(2 * whole, 0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
