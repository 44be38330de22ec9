// What the page stores in the browser. People come back to it, so every version that was ever
// written must stay readable: a change to these shapes needs a new version and a migration.

import * as v from "valibot";
import { boardAfter } from "../engine/library";
import { faultsOf, GOAL_NAMES, MAX_SIDE, MIN_SIDE, sameSize, wrongCells } from "./board";
import { PARTS, TOOLS, VIEWS } from "./draft";
import type { Game } from "./game";

export const VERSION = 1;

const list = <T extends v.GenericSchema>(item: T) => v.pipe(v.array(item), v.readonly());
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const side = v.pipe(count, v.minValue(MIN_SIDE), v.maxValue(MAX_SIDE));
const moves = v.pipe(v.string(), v.regex(/^[UDLR]*$/));
const metric = v.picklist(["single", "multi"]);
const point = v.object({ x: v.number(), y: v.number() });
const markings = { labels: list(v.string()), ignored: list(count) };

const board = v.pipe(
  v.object({ width: side, tiles: list(count) }),
  v.check(({ width, tiles }) => v.is(side, tiles.length / width)),
);

const photo = v.object({
  image: v.string(),
  aspect: v.number(),
  corners: v.pipe(v.tuple([point, point, point, point]), v.readonly()),
  cornersGiven: v.boolean(),
  sizeGiven: v.nullable(v.object({ width: side, height: side })),
  finished: v.nullable(v.string()),
  straightened: v.nullable(v.string()),
  pieces: v.boolean(),
  doubts: list(v.string()),
  doubtful: list(count),
});

const draft = v.pipe(
  v.object({
    board,
    goal: v.union([v.picklist(GOAL_NAMES), board]),
    ...markings,
    ownGoal: v.nullable(board),
    picture: v.nullable(v.object({ image: v.string(), aspect: v.number(), cut: board })),
    photo: v.nullable(photo),
  }),
  v.check(({ board, goal }) => typeof goal === "string" || sameSize(board, goal)),
);

const game = v.object({
  start: board,
  target: v.object({ example: board, ...markings }),
  metric,
  byRows: v.boolean(),
  line: moves,
  at: count,
  complete: v.boolean(),
  settled: v.boolean(),
  proofs: list(v.object({ metric, path: moves, bound: count })),
  best: v.record(v.string(), moves),
  left: v.record(v.string(), moves),
});

/** What an entry of the browser's history holds. */
const visit = v.object({ version: v.literal(VERSION), view: v.picklist(VIEWS), draft });

const saved = v.object({
  ...visit.entries,
  earlier: list(draft),
  tool: v.picklist(TOOLS),
  part: v.picklist(PARTS),
  /** The latest first. */
  games: list(game),
  speed: v.pipe(v.number(), v.gtValue(0)),
  notation: v.picklist(["tile", "blank", "number"]),
  numbered: v.boolean(),
});

export type Visit = v.InferOutput<typeof visit>;
export type Saved = v.InferOutput<typeof saved>;

export function readVisit(state: unknown): Visit | null {
  const result = v.safeParse(visit, state);
  return result.success ? result.output : null;
}

/** Whether a game's solutions solve its board. Throws an error at an illegal move. */
function isSound({ start, target, line, at, complete, best, left }: Game): boolean {
  const solves = (moves: string): boolean =>
    wrongCells(target, boardAfter(start, moves)).length === 0;
  const fits = sameSize(start, target.example) && !faultsOf(target.example) && at <= line.length;
  return fits && (solves(line) || !complete) && [best, left].flatMap(Object.values).every(solves);
}

/** Throws an error if the text is damaged, or of a later version. */
export function readSaved(text: string): Saved {
  const state = v.parse(saved, JSON.parse(text));
  if (!state.games.every(isSound)) throw new Error("a stored solution does not solve its board");
  return state;
}
