import { EASY, expect, goalOf, HARDEST, MIXED, replay, SOLVED, test } from "./fixtures.js";

test("a game goes to the goal by mouse and keys, with a hint", async ({ site, page }) => {
  await site.open(EASY);
  await site.press("Play");
  await expect(site.solution).toContainText("3 moves");
  await expect(site.tile(2)).not.toHaveAccessibleName(/next/);
  await site.press("Hint");
  await expect(page.getByText("Slide 2 up")).toBeVisible();
  // Neither a tile out of line nor a move off the board does anything.
  await site.tile(7).click();
  await page.keyboard.press("ArrowDown");
  await site.expectBoard(EASY);
  await site.tile(2).click();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("w");
  await site.expectBoard(SOLVED);
  await expect(site.solution).toHaveText("SolvedIn 3 moves");
  await site.press("Scramble");
  await expect(site.solution).toContainText("to goProven optimal");
  await expect(page.getByText("0 moves made")).toBeVisible();
});

test("after a slip the solution is repaired, and Undo drops the detour", async ({ site }) => {
  await site.solve(EASY);
  await site.tile(1).click();
  await expect(site.solution).toHaveText("4 moves to goProven optimal from here");
  await expect(site.page.getByText("All 5 moves from the start")).toBeVisible();
  await expect(site.nextMoves).toContainText(["1 left", "2 up", "5 left", "6 up"]);
  await site.press("Previous move");
  await expect(site.solution).toHaveText("3 movesProven optimal");
  await expect(site.allMoves).toHaveValue("ULU");
});

test("a slip on a large board leaves a solution that works", async ({ site, page }) => {
  const board = await site.openMixed(9, 9);
  await site.solveRoughly();
  await page.keyboard.type("wasdwwaassdd");
  expect(replay(board, await site.allMoves.inputValue())).toBe(goalOf(9, 9));
});

/** The distance of every 3x2 board from the goal, by breadth-first search. */
function distances(metric) {
  const found = new Map([[goalOf(3, 2), 0]]);
  const steps = metric === "One tile" ? ["U", "D", "L", "R"] : ["U", "D", "L", "R", "L2", "R2"];
  for (const [board, distance] of found) {
    const blank = board.indexOf("0") / 2;
    const room = { U: 1 - Math.floor(blank / 3), D: Math.floor(blank / 3), L: 2 - (blank % 3) };
    for (const step of steps.filter(([way, count = 1]) => (room[way] ?? blank % 3) >= count)) {
      const next = replay(board, step);
      if (!found.has(next)) found.set(next, distance + 1);
    }
  }
  return found;
}

for (const metric of ["One tile", "One push"]) {
  test(`whatever is played, "optimal" is true (${metric})`, async ({ site, page }) => {
    const truth = distances(metric);
    await site.open("4,5,0/1,2,3");
    await site.press("Play");
    await page.getByLabel(metric).check();
    // With the solver's answers held back, the page has only its own reasoning to go on.
    await expect(site.solution).toContainText("Proven optimal");
    await page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        setTimeout(() => post.call(this, message), 40);
      };
    });
    for (const key of "dwdzsaawzzdsdwaazsddwzzzzasaw") {
      await page.keyboard.press(key);
      const [text, distance] = [await site.solution.innerText(), truth.get(await site.board())];
      // A small board shows no number until it is proven.
      if (text.startsWith("Looking")) continue;
      const length = Number.parseInt(text, 10) || 0;
      expect(length).toBe(distance);
    }
    await expect(site.solution).toContainText("Proven optimal");
    expect(await site.length()).toBe(truth.get(await site.board()));
  });
}

test("Restart returns to the entered board", async ({ site, page }) => {
  await site.open(HARDEST);
  await site.press("Play");
  await page.keyboard.type("ssd");
  await expect(page.getByText("3 moves made")).toBeVisible();
  await site.press("Restart");
  await site.expectBoard(HARDEST);
  await expect(site.solution).toHaveText("31 moves to goProven optimal");
  await site.press("Undo");
  await site.expectBoard(replay(HARDEST, "DDR"));
  await expect(page.getByText("3 moves made")).toBeVisible();
});

test("Back to the start can be undone", async ({ site, page }) => {
  await site.solve(HARDEST);
  await page.getByLabel("Moves made").fill("20");
  await site.press("Back to the start");
  await site.press("Undo");
  await expect(site.solution).toHaveText("11 moves to goProven optimal");
});

test("half of a push on 3x3 leaves the exact number of moves", async ({ site, page }) => {
  await site.open("4,6,5/0,2,3/1,7,8");
  await site.press("Play");
  await page.getByLabel("One push").check();
  await expect(site.solution).toContainText("Proven optimal");
  await site.tile(2).click();
  await expect(site.solution).toContainText("14 moves to goProven optimal");
});

test("the pushes that are stated are those that are listed", async ({ site, page }) => {
  await site.open(MIXED);
  await site.press("Solve it");
  await page.getByLabel("One push").check();
  await expect(site.solution).toContainText(/\d moves/);
  // Both are read at one moment, since the search goes on.
  const [stated, listed] = await site.allMoves.evaluate(({ value }) => [
    Number(document.querySelector(".count strong").textContent),
    value.match(/[UDLR]/g).length,
  ]);
  expect(listed).toBe(stated);
});

test("back at the start after many slips, the proven solution is there", async ({ site, page }) => {
  await site.solve(HARDEST);
  await page.keyboard.type("dsawdssawasdd");
  await expect(site.solution).toContainText("Proven optimal from here");
  // The page must know without asking again.
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await site.press("Back to the start");
  await expect(site.solution).toHaveText("31 movesProven optimal");
  expect(await site.allMoves.inputValue()).toHaveLength(31);
});
