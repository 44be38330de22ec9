// Deploys this page over the released one, whose build RELEASED_PAGE names, under a visitor who has
// its service worker. It also records what that page stored and showed, for `stored.spec.js`.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { DIST } from "../../scripts/site.js";
import { EASY, expect, HARDEST, test } from "../fixtures.js";
import { drawBoard } from "../pictures.js";
import { expectTour, RECORDED, record, SESSIONS } from "./sessions.js";

test.use({ serviceWorkers: "allow", searchLimitMs: null });

function deploy(build, folder) {
  rmSync(folder, { recursive: true, force: true });
  cpSync(build, folder, { recursive: true });
}

test.beforeEach(async ({ site, page, folder }) => {
  deploy(process.env.RELEASED_PAGE, folder);
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
});

/** One reload still brings the released page from its cache. The new one must follow unasked. */
async function comeBack(site) {
  await site.page.reload();
  await site.button("Learn").waitFor();
}

for (const [name, { made, tour }] of Object.entries(SESSIONS)) {
  test(name, async ({ site, page, context, folder }) => {
    for (const step of made) await step(site);
    await page.reload();
    const state = await page.evaluate(() => sessionStorage.getItem("slidewise"));
    // In a tab of its own, the tour leaves this tab's state as it is.
    const tab = await context.newPage();
    await tab.goto(site.url);
    const seen = await record(new site.constructor(tab, site.url), tour);
    await tab.close();
    const all = { ...JSON.parse(readFileSync(RECORDED, "utf8")), [name]: { state, seen } };
    writeFileSync(RECORDED, `${JSON.stringify(all, null, 2)}\n`);
    deploy(DIST, folder);
    await comeBack(site);
    await expectTour(site, tour, seen);
  });
}

test("a photo that the released page could no longer read is read", async ({
  site,
  page,
  folder,
}) => {
  await site.open(EASY);
  deploy(DIST, folder);
  await site.choose("Open a picture", "shot.png", await drawBoard(page, HARDEST));
  await expect(page.locator(".callout.bad")).toBeVisible();
  await comeBack(site);
  await expect(site.reading).toHaveText("A 3x3 board was read.");
  await site.expectBoard(HARDEST);
});
