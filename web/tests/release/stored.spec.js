// The state that the released page stored opens whole. `upgrade.js` recorded it from that page.

import { readFileSync } from "node:fs";
import { expect, goalOf, MIXED, replay, test } from "../fixtures.js";
import { expectTour, RECORDED, SESSIONS } from "./sessions.js";

/** Stores a state, and under each id in it one small image, as the released page would. */
async function store(state) {
  const result = (request) =>
    new Promise((done) => request.addEventListener("success", () => done(request.result)));
  const opening = indexedDB.open("slidewise");
  opening.onupgradeneeded = () => opening.result.createObjectStore("images-1");
  const [database, bytes] = [await result(opening), await (await fetch("")).arrayBuffer()];
  const images = database.transaction("images-1", "readwrite").objectStore("images-1");
  const ids = state.match(/\d{13}-\w+/g) ?? [];
  await Promise.all(ids.map((id) => result(images.put({ type: "image/png", bytes }, id))));
  localStorage.setItem("slidewise", state);
}

/** Opens the state of a session, and returns what the released page showed on its tour. */
async function openRecorded({ page, url }, name) {
  const { state, seen } = JSON.parse(readFileSync(RECORDED, "utf8"))[name];
  await page.goto(`${url}icon-192.png`);
  await page.evaluate(store, state);
  await page.goto(url);
  return seen;
}

for (const [name, { tour }] of Object.entries(SESSIONS)) {
  test(`from the release: ${name}`, async ({ site }) => {
    await expectTour(site, tour, await openRecorded(site, name));
  });
}

test("row by row, slips leave no trace, and the pushes listed are those stated", async ({
  site,
  page,
}) => {
  await openRecorded(site, "row by row, beside the shortest solution");
  const moves = async () => (await site.allMoves.inputValue()).replace(/^.*: |\n/gm, "");
  await page.getByLabel("Moves made").fill("0");
  const line = await moves();
  await page.keyboard.type("wa");
  expect(replay(MIXED, await moves())).toBe(goalOf(4, 4));
  await page.keyboard.type("zz");
  expect(await moves()).toBe(line);
  await page.getByLabel("One push").check();
  await page.reload();
  await expect(site.solution).toContainText("Stage 1 of");
  expect((await moves()).match(/[UDLR]/g)).toHaveLength(await site.length());
});
