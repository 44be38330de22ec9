// A deploy replaces the page's files under a visitor who has the old service worker.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, serve } from "../scripts/site.js";
import { EASY, expect, HARDEST, test } from "./fixtures.js";
import { drawBoard } from "./pictures.js";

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

const deployed = test.extend({
  // It stands in for the host that the other tests share.
  folder: async ({ site }, use, testInfo) => {
    const folder = testInfo.outputPath("site");
    deploy(folder, "old");
    const host = await serve(folder);
    Object.assign(site, { url: host.url, expectsFailedRequests: true });
    await use(folder);
    host.close();
  },
});

deployed.describe("with a service worker", () => {
  deployed.use({ serviceWorkers: "allow" });

  deployed(
    "a returning visitor gets the new version, at the same place",
    async ({ site, page, folder }) => {
      await site.solve(HARDEST);
      await site.press("Next move");
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      deploy(folder, "new");
      await page.reload();
      await expect.poll(() => version(page)).toBe("new");
      await expect(site.solution).toHaveText("30 moves to goProven optimal");
    },
  );

  deployed(
    "the first photo in a tab of the old version is read",
    async ({ site, page, folder }) => {
      await site.open(EASY);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      const picture = await drawBoard(page, HARDEST);
      deploy(folder, "new");
      await site.choose("Open a picture", "shot.png", picture);
      await expect(site.reading).toHaveText("A 3x3 board was read.");
      expect(await version(page)).toBe("new");
      await site.expectBoard(HARDEST);
    },
  );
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
