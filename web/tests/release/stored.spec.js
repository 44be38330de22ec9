// The state that the released page stored opens whole. `upgrade.js` recorded it from that page.

import { readFileSync } from "node:fs";
import { test } from "../fixtures.js";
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

for (const [name, { tour }] of Object.entries(SESSIONS)) {
  test(`from the release: ${name}`, async ({ site, page }) => {
    const { state, seen } = JSON.parse(readFileSync(RECORDED, "utf8"))[name];
    await page.goto(`${site.url}icon-192.png`);
    await page.evaluate(store, state);
    await page.goto(site.url);
    await expectTour(site, tour, seen);
  });
}
