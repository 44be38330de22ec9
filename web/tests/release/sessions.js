// What people did on the released page, and how they look at it afterwards. The same tour must show
// the same things on that page and on this one.

import { EASY, expect, HARDEST, MIXED, SOLVED, WORDS } from "../fixtures.js";
import { drawBoard } from "../pictures.js";

export const RECORDED = new URL("recorded.json", import.meta.url);

const arrive = (site) => site.page.getByRole("main").waitFor();
const ready = (site) => expect(site.nextMoves).toHaveCount(5);
const choose = (name) => async (site) => {
  await site.page.getByLabel(name).check();
  await ready(site);
};
const press = (name) => (site) => site.press(name);
const setUp = (site) => site.setUp();
const goTo = (place) => (site) => site.page.getByLabel("Moves made").fill(`${place}`);
const slip = (keys) => async (site) => {
  await site.page.keyboard.type(keys);
  await ready(site);
};
const open = (board, goal) => (site) => site.open(board, goal);
const photograph = (options, outcome) => async (site) => {
  await site.choose("Open a picture", "shot.png", await drawBoard(site.page, HARDEST, options));
  await expect(site.reading).toContainText(outcome);
};
const solve = async (site) => {
  await site.press("Solve it");
  await ready(site);
};

export const SESSIONS = {
  "row by row, beside the shortest solution": {
    made: [open(MIXED), solve, choose("Row by row"), goTo(30)],
    tour: [press("Next move"), goTo(0), choose("Shortest"), choose("Row by row")],
  },
  "row by row in both metrics, to another goal": {
    made: [
      open(HARDEST, "first"),
      solve,
      choose("One push"),
      choose("Row by row"),
      choose("One tile"),
    ],
    tour: [choose("One push"), choose("Shortest"), choose("One tile")],
  },
  "row by row after a slip": {
    made: [open(HARDEST), solve, choose("Row by row"), slip("sd")],
    tour: [press("Next move"), goTo(0)],
  },
  "a slip, settings, and an earlier game with labels": {
    made: [
      open(SOLVED),
      (site) => site.paste(WORDS),
      solve,
      goTo(3),
      setUp,
      (site) => site.paste(HARDEST),
      solve,
      choose("One push"),
      choose("One tile"),
      slip("sd"),
      (site) => site.page.getByLabel("Speed").selectOption("4"),
      (site) => site.page.getByLabel("Notation").selectOption("number"),
    ],
    tour: [goTo(0), choose("One push"), setUp, press("Undo"), solve],
  },
  "a picture puzzle": {
    made: [open(EASY), photograph({ pieces: true }, "Is the picture right?"), solve, goTo(5)],
    tour: [setUp, press("Check the photo")],
  },
  "a board that was solved beside an unread photo": {
    made: [
      open(HARDEST),
      photograph({ hidden: [1, 2, 3, 4, 5, 6, 7, 8] }, "no board was found"),
      press("Solve"),
      ready,
      goTo(7),
    ],
    tour: [press("Next move")],
  },
  "a half-typed board with ignored tiles and its own goal": {
    made: [
      open(EASY),
      (site) => site.page.getByLabel("My own").check(),
      (site) => site.tile(1).dragTo(site.tile(5)),
      press("Done"),
      press("Ignore"),
      (site) => site.tile(7).click(),
      (site) => site.page.getByLabel("Type").check(),
      (site) => site.page.getByLabel("row 1, column 1").fill("8"),
    ],
    tour: [(site) => site.page.getByLabel("Edit the goal").check(), press("Undo")],
  },
};

/** What the page shows of a puzzle and its game. */
async function look(site) {
  const shown = await site.page.evaluate(() => {
    const main = document.querySelector("main");
    const named = (name) => main.querySelector(`[aria-label="${name}"]`);
    const all = (selector) => [...main.querySelectorAll(selector)];
    const moves = named("All moves")?.value;
    // The released page listed a push twice if a stage ended in the middle of it.
    const slides = moves
      ?.replace(/([UDLR])(\d)/g, (_, way, count) => way.repeat(count))
      .replace(/^.*: |\n/gm, "");
    const isPushing = all("label:has(:checked)").some((it) => it.textContent === "One push");
    return {
      view: main.ariaLabel,
      standing: named("Solution")?.textContent,
      moves: isPushing ? slides : moves,
      place: named("Moves made")?.value,
      speed: named("Speed")?.value,
      ignored: all(".tray [data-ignored]").length,
      hasPicture: all(".tray[data-picture]").length > 0,
      hasPhoto: all("img").some((image) => image.naturalWidth > 0),
    };
  });
  return JSON.parse(JSON.stringify({ ...shown, board: await site.board() }));
}

/** Takes a tour, and returns what is shown before each step and at the end. */
export async function record(site, tour) {
  const seen = [];
  for (const step of [arrive, ...tour]) {
    await step(site);
    // Nothing tells when the released page has loaded its pictures.
    await site.page.waitForTimeout(1000);
    seen.push(await look(site));
  }
  return seen;
}

export async function expectTour(site, tour, seen) {
  for (const [index, step] of [arrive, ...tour].entries()) {
    await step(site);
    await expect.poll(() => look(site), `after step ${index}`).toEqual(seen[index]);
  }
  await expect(site.page.getByRole("alert")).toHaveCount(0);
}
