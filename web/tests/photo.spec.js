import { EASY, expect, HARDEST, KORF, SOLVED, test } from "./fixtures.js";
import { drawBoard } from "./pictures.js";

const outcome = (page) => page.getByRole("status", { name: "Reading" });

test("a picture of a board is read, outlasts a reload, and is solved", async ({ site, page }) => {
  await page.goto(site.url);
  await site.choose("Take a photo", "shot.png", await drawBoard(page, HARDEST));
  await expect(outcome(page)).toHaveText("A 3x3 board was read.");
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
  await expect(outcome(page)).toContainText("3x3");
  const photo = page.getByAltText("Your puzzle");
  const { width } = await photo.boundingBox();
  for (const [corner, x] of [
    ["Bottom left", 60],
    ["Bottom right", 420],
  ]) {
    const targetPosition = { x: (x * width) / 480, y: (300 * width) / 480 };
    await site.button(`${corner} corner`).dragTo(photo, { targetPosition, force: true });
    await expect(outcome(page)).not.toContainText("Reading the picture");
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
  await expect(outcome(page)).toContainText("no board was found");
  await page.goBack();
  await site.expectBoard(EASY);
  await page.goForward();
  await site.choose("Try another picture", "shot.png", await drawBoard(page, HARDEST));
  await site.expectBoard(HARDEST);
});

test("a picture puzzle is fitted, takes its finished picture, and plays on its pieces", async ({
  site,
  page,
}) => {
  await site.open(SOLVED);
  await site.choose("Open a picture", "shot.png", await drawBoard(page, HARDEST, { pieces: true }));
  await expect(outcome(page)).toContainText("Is the picture right?");
  await site.tile(1).dragTo(site.tile(2));
  await expect(site.tile(1)).toHaveAccessibleName(/row 1, column 2/);
  await site.choose(
    "Add the finished picture",
    "done.png",
    await drawBoard(page, SOLVED, { whole: true }),
  );
  await expect(outcome(page)).toHaveText("A 3x3 board was read.");
  await site.press("Solve it");
  await expect(site.solution).toHaveText("31 movesProven optimal");
  await site.expectBoard(HARDEST);
  // Tile 8 shows the top left of the photo, where it lay.
  await expect(site.tile(8)).toHaveCSS("background-image", /^url\("blob:/);
  await expect(site.tile(8)).toHaveCSS("background-position", "0px 0px");
});
