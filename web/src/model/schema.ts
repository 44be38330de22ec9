// The parts that the versions of the stored state share.

import * as v from "valibot";
import { GOAL_NAMES, MAX_SIDE, MIN_SIDE } from "./board";
import { PARTS, TOOLS } from "./draft";

export const list = <T extends v.GenericSchema>(item: T) => v.pipe(v.array(item), v.readonly());
export const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const side = v.pipe(count, v.minValue(MIN_SIDE), v.maxValue(MAX_SIDE));
const point = v.object({ x: v.number(), y: v.number() });
const markings = { labels: list(v.string()), ignored: list(count) };

export const board = v.pipe(
  v.object({ width: side, tiles: list(count) }),
  v.check(({ width, tiles }) => v.is(side, tiles.length / width)),
);

export const target = v.object({ example: board, ...markings });

export const photoFields = {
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
};

export const draftFields = {
  board,
  goal: v.union([v.picklist(GOAL_NAMES), board]),
  ...markings,
  ownGoal: v.nullable(board),
  picture: v.nullable(v.object({ image: v.string(), aspect: v.number(), cut: board })),
};

export const settingFields = {
  tool: v.picklist(TOOLS),
  part: v.picklist(PARTS),
  speed: v.pipe(v.number(), v.gtValue(0)),
  notation: v.picklist(["tile", "blank", "number"]),
  numbered: v.boolean(),
};
