// The page without a connection, and after a deploy has replaced its files under a visitor.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIST } from "../scripts/site.js";
import { EASY, expect, HARDEST, test } from "./fixtures.js";
import { drawBoard } from "./pictures.js";

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the page can be installed, and works offline", async ({ site, page, context }) => {
    const fetched = [];
    context.on("request", (request) => fetched.push(request.url()));
    await site.open(EASY);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const { errors, data } = await (await context.newCDPSession(page)).send("Page.getAppManifest");
    expect([errors, JSON.parse(data).display]).toEqual([[], "standalone"]);
    expect(fetched.filter((url) => /vision.*wasm/.test(url))).toEqual([]);
    const read = async (board) => {
      await site.choose("Open a picture", "shot.png", await drawBoard(page, board));
      await site.expectBoard(board);
      await page.getByText("A 3x3 board was read").waitFor();
    };
    await read(EASY);
    await context.setOffline(true);
    await page.reload();
    await site.setUp();
    await read(HARDEST);
    await site.press("Solve it");
    await expect(site.solution).toHaveText("31 movesProven optimal");
  });

  test("Klotski works offline once it has been used", async ({ site, page, context }) => {
    await site.open(EASY);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.getByLabel("Klotski").check();
    await expect(site.button("Solve it")).toBeEnabled();
    await expect
      .poll(() =>
        page.evaluate(async () => (await (await caches.open("slidewise-blocks")).keys()).length),
      )
      .toBe(1);
    await context.setOffline(true);
    await page.reload();
    await site.press("Solve it");
    await expect(site.solution).toHaveText("81 movesProven optimal");
  });
});

/** Puts the page in `folder` as a version of its own, in which every asset has another name. */
function deploy(folder, version) {
  rmSync(folder, { recursive: true, force: true });
  cpSync(DIST, folder, { recursive: true });
  const assets = readdirSync(join(DIST, "assets"));
  const renamed = (name) => name.replace(".", `-${version}.`);
  for (const name of [...assets.map((it) => join("assets", it)), "index.html", "sw.js"]) {
    let content = readFileSync(join(folder, name));
    if (/\.(js|css|html)$/.test(name)) {
      content = assets
        .reduce((text, asset) => text.replaceAll(asset, renamed(asset)), String(content))
        .replace(/(url:"index.html",revision:")/, `$1${version}`);
    }
    rmSync(join(folder, name));
    writeFileSync(join(folder, name.startsWith("assets") ? renamed(name) : name), content);
  }
}

const version = (page) =>
  page
    .evaluate(() => /-(\w+)\.js$/.exec(document.querySelector("script[src]").src)[1])
    .catch(() => "");

test.describe("after a deploy", () => {
  test.use({ serviceWorkers: "allow" });

  test("a returning visitor gets the new version, at the same place", async ({
    site,
    page,
    folder,
  }) => {
    deploy(folder, "old");
    await site.solve(HARDEST);
    await site.press("Next move");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    deploy(folder, "new");
    await page.reload();
    await expect.poll(() => version(page)).toBe("new");
    await expect(site.solution).toHaveText("30 moves to goProven optimal");
  });

  test("the first photo in a tab of the old version is read", async ({ site, page, folder }) => {
    deploy(folder, "old");
    await site.open(EASY);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const picture = await drawBoard(page, HARDEST);
    deploy(folder, "new");
    await site.choose("Open a picture", "shot.png", picture);
    await expect(site.reading).toHaveText("A 3x3 board was read.");
    expect(await version(page)).toBe("new");
    await site.expectBoard(HARDEST);
  });
});

test("with no service worker and no connection, a photo gets a message", async ({
  site,
  page,
  context,
}) => {
  site.expectsFailedRequests = true;
  await site.open(EASY);
  await context.setOffline(true);
  await site.choose("Open a picture", "shot.png", await drawBoard(page, HARDEST));
  await expect(site.reading).toContainText("could not be downloaded. Check the connection");
  await context.setOffline(false);
  await site.press("Try again");
  await site.expectBoard(HARDEST);
});
