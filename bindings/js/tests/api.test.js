// The package in Node, as a program that has installed it sees it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as slidewise from "slidewise";

const { apply, distance, grade, hint, isSolvable, nextStep, render } = slidewise;
const { SlidewiseError, scramble, solve, teach, verify } = slidewise;

const rows = (text) => text.split("/").map((row) => row.split(" ").map(Number));
const EASY = rows("1 0 3/4 2 5/7 8 6");
const UNSOLVABLE = rows("2 1/3 0");
const KLOTSKI = "B A A C/B A A C/D F F E/D G H E/I . . J";
/** The twelfth of Korf's hundred boards (1985), which takes 45 moves to the goal "first". */
const KORF = rows("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15");

/** An obvious twin of the library's moves: the tiles after `U D L R` in tile notation. */
function replay(board, moves) {
  const [tiles, width] = [board.flat(), board[0].length];
  for (const move of moves) {
    const blank = tiles.indexOf(0);
    const tile = blank + { U: width, D: -width, L: 1, R: -1 }[move];
    [tiles[blank], tiles[tile]] = [tiles[tile], 0];
  }
  return tiles;
}

/** What a program of its own prints. It must end by itself. */
function run(program) {
  const options = { cwd: import.meta.dirname, encoding: "utf8", input: program };
  return execFileSync(process.execPath, ["--input-type=module"], options);
}

test("the interface is its functions and an error", () => {
  const names =
    "SlidewiseError apply distance grade hint isSolvable nextStep render scramble solve teach verify";
  assert.deepEqual(Object.keys(slidewise), names.split(" "));
});

test("a board is read in each of its forms", async () => {
  const expected = { moves: "ULU", length: 3, lowerBound: 3, optimal: true };
  const typed = EASY.map((row) => Uint8Array.from(row));
  for (const board of [EASY, EASY.flat(), typed, "1 0 3\n4 2 5\n7 8 6"]) {
    assert.deepEqual(await solve(board), expected);
  }
  assert.equal(await distance([4, 1, 2, 5, 0, 3], { size: "3x2" }), 5);
  assert.equal((await solve([[1, 0, 2, 3]])).moves, "LL");
});

test("a 4x4 is proven optimal", async () => {
  const { moves, length, optimal } = await solve(KORF, { goal: "first", optimal: true });
  assert.deepEqual([length, optimal], [45, true]);
  assert.deepEqual(replay(KORF, moves), [...Array(16).keys()]);
});

test("options choose the goal, the metric, the notation and the stages", async () => {
  const any = ["?", "?", "?"];
  assert.equal((await solve(EASY, { goal: [[1, 2, 3], any, any] })).moves, "U");
  assert.equal(await distance(rows("2 0/1 1"), { goal: rows("1 2/1 0") }), 3);
  assert.equal((await solve(EASY, { notation: "blank" })).moves, "DRD");
  assert.equal((await solve(EASY, { notation: "number" })).moves, "2 5 6");
  assert.equal((await solve(rows("0 1 2/4 5 3/7 8 6"), { metric: "multi" })).moves, "L2U2");
  const board = rows("8 6 7/2 5 4/3 0 1");
  const { moves } = await solve(board, { stages: "rows", timeLimitMs: Infinity });
  const firstRow = await distance(board, { goal: [[1, 2, 3], any, any] });
  assert.deepEqual(replay(board, moves.slice(0, firstRow)).slice(0, 3), [1, 2, 3]);
});

test("an unsolvable board has an answer or an error from each function", async () => {
  assert.equal(await isSolvable(UNSOLVABLE), false);
  assert.equal(await isSolvable(UNSOLVABLE, { goal: "first" }), true);
  assert.equal(await distance(UNSOLVABLE), -1);
  assert.equal((await verify(UNSOLVABLE, "")).reason, "the board is unsolvable");
  for (const ask of [solve, hint, teach, nextStep])
    await assert.rejects(ask(UNSOLVABLE), { code: "unsolvable" });
});

test("a solved board has no hint, and an illegal move is part of a verdict", async () => {
  assert.equal((await hint(rows("1 2/3 0"))).move, null);
  assert.match((await verify(EASY, "DRD")).reason, /^move 1 is illegal/);
  assert.equal((await verify(EASY, [2, 5, 6], { notation: "number" })).excess, 0);
});

test("scrambles follow their seed, their goal and their distance", async () => {
  assert.deepEqual(await scramble(4, { seed: 7 }), rows("15 11 13 7/4 8 2 0/5 10 14 1/9 3 12 6"));
  assert.notDeepEqual(await scramble(5), await scramble(5));
  const goal = rows("5 5 7/7 9 0");
  assert.deepEqual((await scramble("3x2", { goal })).flat().sort(), [0, 5, 5, 7, 7, 9]);
  assert.equal(await distance(await scramble("4x3", { distance: 20, seed: 2n ** 63n })), 20);
});

test("a list of scrambles is distinct, within its distances, and has its blank in place", async () => {
  const boards = await scramble(3, {
    count: 20,
    distinct: true,
    distance: [8, 12],
    blankAt: [2, 2],
  });
  assert.equal(new Set(boards.map(String)).size, 20);
  assert.ok(boards.every((board) => board[1][1] === 0));
  const distances = await Promise.all(boards.map((board) => distance(board)));
  assert.deepEqual([...new Set(distances)].sort(), [10, 12, 8]);
});

test("a verdict compares each stage with its fewest moves", async () => {
  const { stages } = await verify("4 1 3/7 0 6/5 2 8", "URDDLU DU UL", { stages: "rows" });
  const { used, fewest, better } = stages.at(-1);
  assert.deepEqual([stages[0].name, used, fewest, better], ["row 1", 4, 2, "UL"]);
});

test("free text is graded by its final answer", async () => {
  const { correct, answer, excess } = await grade(EASY, "D is illegal.\nAnswer: UUDLU");
  assert.deepEqual([correct, answer, excess], [true, "UUDLU", 2]);
  assert.equal((await grade(EASY, "It is unsolvable.")).correct, false);
  assert.equal((await grade(UNSOLVABLE, "It is unsolvable.")).correct, true);
});

test("moves are applied, undone and drawn", async () => {
  const solved = await apply(EASY, "ULU");
  assert.deepEqual(solved.flat(), replay(EASY, "ULU"));
  assert.deepEqual(await apply(solved, ["U", "L", "U"], { invert: true }), EASY);
  assert.doesNotMatch(await render(EASY), /<animate/);
  assert.match(await render(EASY, { moves: "ULU" }), /<animate/);
});

test("a lesson is its next steps, one after another", async () => {
  let board = await scramble(4, { drill: "corner", seed: 1 });
  const { steps } = await teach(board);
  assert.equal(steps[0].technique, "corner");
  for (const { moves } of steps) {
    assert.equal((await nextStep(board)).moves, moves);
    board = await apply(board, moves);
  }
  assert.deepEqual([await nextStep(board), await distance(board)], [null, 0]);
});

test("the reader's options settle a text, and its notes reach the caller", async () => {
  const record = '{"start": "1 0/3 2", "then": "0 1/3 2"}';
  await assert.rejects(distance(record), { message: /"goalColumn"/ });
  assert.equal(await distance(record, { goalColumn: "then", format: "json" }), 1);
  const notes = [];
  await distance("1 2 3/4 5 6/7 9 8", { onNote: (note) => notes.push(note) });
  assert.match(notes.join(), /blank/);
  assert.match(
    run(`console.warn = console.log; (await import("slidewise")).isSolvable("1 2/4 3")`),
    /blank/,
  );
});

test("walls and blocks take the same calls", async () => {
  for (const board of [KLOTSKI, "ooBoooooBoCoAABoCoooooCoDDoooooooooo", "1 2 3/4 # 5/6 0 7"]) {
    const { moves, length } = await solve(board, { optimal: true });
    assert.equal(await isSolvable(board), true);
    assert.equal((await hint(board, { timeLimitMs: Infinity })).distance, length);
    assert.equal((await verify(board, moves)).excess, 0);
    assert.equal(await distance(await apply(board, moves)), 0);
    assert.equal(await distance(await scramble(board, { distance: 1 })), 1);
    assert.match(await render(board, { moves }), /<animate/);
  }
  assert.equal(await distance(KLOTSKI, { metric: "single" }), 116);
  assert.equal(await isSolvable("A A B B/. . . .", { puzzle: "rush-hour" }), false);
  await assert.rejects(solve("2 1 3/4 # 5/6 7 0"), { code: "unsolvable" });
  await assert.rejects(solve(KLOTSKI, { timeLimitMs: 0 }), { code: "unproven" });
});

test("the module for blocks is read only when one is met", () => {
  const printed = run(`
    import { distance, hint, scramble, verify } from "slidewise";
    const { compile } = WebAssembly;
    WebAssembly.compile = (bytes) => {
      // Node compiles a small module of its own.
      if (bytes.length > 500_000) console.log("module");
      return compile(bytes);
    };
    const board = await scramble(3, { distance: 3 });
    console.log((await hint(board)).distance, (await verify(board, "")).solves);
    console.log(await distance("${KLOTSKI}"), await distance(board));`);
  assert.equal(printed, "module\n3 false\nmodule\n81 3\n");
});

test("a proof that runs out of time is no distance", async () => {
  const board = await scramble(7, { seed: 1 });
  await assert.rejects(distance(board, { timeLimitMs: 10 }), { code: "unproven" });
  await assert.rejects(scramble(7, { distance: 500, timeLimitMs: 10 }), { code: "unproven" });
});

test("bad input gets an error that says what is wrong", async () => {
  for (const [ask, message] of [
    [() => solve(rows("1 2/2 0")), /bad board: 2 appears twice and 3 is missing/],
    [() => solve(rows("1 2 3/0")), /row 2 has the length 1/],
    [() => solve([...rows("1 2/3 0"), []]), /row 3 has the length 0/],
    [() => solve([4, 1, 2, 5, 0, 3]), /set the option "size"/],
    [() => isSolvable(null), /board must be given/],
    [() => solve(EASY, { goal: rows("1 2/3 0") }), /the goal is 2x2/],
    [() => solve(EASY, { metric: "other" }), /not a metric/],
    [() => hint(EASY, { notation: "other" }), /not a notation/],
    [() => solve(EASY, { timeLimitMs: -1 }), /timeLimitMs/],
    [() => verify(EASY, "what"), /cannot read move 1/],
    [() => solve(EASY, { goall: "first" }), /unknown option "goall"/],
    [() => solve(EASY, { time_limit_ms: 1 }), /unknown option "time_limit_ms"/],
    [() => distance(EASY, { seed: 1 }), /unknown option "seed"/],
    [() => solve([1, Number.NaN, 3, undefined]), /bad board/],
    [() => apply(EASY, "D"), /move 1 is illegal/],
    [() => scramble(3, { blankAt: [0, 1] }), /blankAt must be/],
    [() => scramble(300), /from 1 to 256/],
    [() => scramble(3, { seed: 1.5 }), /seed must be a whole number/],
    [() => scramble(3, { distance: 2 ** 32 }), /distance must be a whole number/],
    [() => scramble(3, { distance: 40 }), /none needs more than 31/],
  ]) {
    await assert.rejects(ask, { constructor: SlidewiseError, code: "invalid", message });
  }
});

test("an abort stops a search that would never end, and those that wait behind it", async () => {
  const [board, stop, heard] = [await scramble(7, { seed: 1 }), new AbortController(), []];
  const endless = { optimal: true, timeLimitMs: Infinity, signal: stop.signal };
  const onProgress = async (solution) => {
    heard.push(solution);
    // This needs no search, so it does not wait for one.
    if (await isSolvable(EASY)) stop.abort("enough");
  };
  const calls = [solve(board, { ...endless, onProgress }), distance(board, endless)];
  const next = distance(EASY);
  for (const { reason } of await Promise.allSettled(calls)) assert.equal(reason, "enough");
  assert.equal(await next, 3);
  assert.deepEqual(
    replay(board, heard.at(-1).moves),
    [...Array(49).keys()].map((n) => (n + 1) % 49),
  );
  await assert.rejects(scramble(3, { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("a stopped search keeps its worker, which lets the program end", () => {
  const printed = run(`
    import { scramble, solve } from "slidewise";
    process.on("worker", () => console.log("worker"));
    for (const seed of [1, 2]) {
      const stop = new AbortController();
      const options = { timeLimitMs: Infinity, signal: stop.signal, onProgress: () => stop.abort() };
      await solve(await scramble(7, { seed }), options).catch(({ name }) => console.log(name));
    }`);
  assert.equal(printed, "worker\nAbortError\nAbortError\n");
});

/** Each program in a README, and what it should print. */
function examplesOf(page) {
  const examples = [
    ...readFileSync(page, "utf8").matchAll(/```js\n(.*?)```\s+```text\n(.*?)```/gs),
  ];
  assert.ok(examples.length >= 3);
  return examples.map(([, program, output]) => ({ program, output }));
}

test("the README's examples print what it says", () => {
  const readme = new URL("README.md", import.meta.resolve("slidewise/package.json"));
  for (const { program, output } of examplesOf(readme)) assert.equal(run(program), output);
});

test("so do those of the last release", { skip: !process.env.SLIDEWISE_RELEASED }, () => {
  const readme = `${process.env.SLIDEWISE_RELEASED}/bindings/js/README.md`;
  // A seed fixes a board at a distance only within a release, so that board and its moves may differ.
  const unseeded = (text) => text.replace(/^\[ \[.*|'[UDLR]'/gm, "");
  for (const { program, output } of examplesOf(readme)) {
    assert.equal(unseeded(run(program)), unseeded(output));
  }
});
