// What the page stores in the browser. People come back to it, so every version that was ever
// written must stay readable: a change to these shapes needs a new version and a migration.

import * as v from "valibot";
import { faultsOf, sameSize, wrongCells } from "./board";
import { VIEWS } from "./draft";
import { type Game, type Solution, startOf } from "./game";
import { LAYOUT_KINDS, WALL_CELL } from "./layout";
import { after, countMoves, METRICS } from "./moves";
import { migrateSaved, migrateVisit } from "./saved-1";
import { board, count, draftFields, list, photoFields, settingFields, target } from "./schema";

export const VERSION = 2;

const moves = v.pipe(v.string(), v.regex(/^[\dUDLR]*$/));
const metric = v.picklist(METRICS);

const photo = v.object({
  ...photoFields,
  gapGiven: v.nullable(count),
  pending: v.boolean(),
  checked: list(count),
});

const boardDraft = v.pipe(
  v.object({ kind: v.literal("board"), ...draftFields, photo: v.nullable(photo) }),
  v.check(({ board, goal }) => typeof goal === "string" || sameSize(board, goal)),
);

const layout = v.pipe(
  v.object({
    kind: v.picklist(LAYOUT_KINDS),
    width: count,
    cells: list(v.string()),
    goal: v.nullable(v.string()),
  }),
  v.check(({ width, cells }) => cells.length > 0 && cells.length % width === 0),
);

const draft = v.union([boardDraft, layout]);

const position = v.object({ width: count, tiles: list(v.union([count, v.literal(WALL_CELL)])) });

const game = v.object({
  subject: v.union([v.object({ kind: v.literal("board"), board, target }), layout]),
  metric,
  history: moves,
  restarts: list(moves),
  solutions: list(v.object({ metric, from: position, moves, bound: count, seconds: count })),
  rowByRow: v.nullable(
    v.object({
      isFollowed: v.boolean(),
      lines: v.pipe(list(v.object({ metric, moves })), v.minLength(1)),
    }),
  ),
});

/** What an entry of the browser's history holds. */
const visit = v.object({ version: v.literal(VERSION), view: v.picklist(VIEWS), draft });

const saved = v.object({
  ...visit.entries,
  ...settingFields,
  earlier: list(draft),
  /** The latest first. */
  games: list(game),
  /** The text in the Paste dialog, and whether that is open. */
  pasted: v.string(),
  isPasting: v.boolean(),
});

export type Visit = v.InferOutput<typeof visit>;
export type Saved = v.InferOutput<typeof saved>;

function isFirstVersion(state: unknown): boolean {
  return v.is(v.object({ version: v.literal(1) }), state);
}

export function readVisit(state: unknown): Visit | null {
  try {
    return v.parse(visit, isFirstVersion(state) ? migrateVisit(state) : state);
  } catch {
    return null;
  }
}

/**
 * Replays a game, and throws an error at a move that is blocked. Whether a layout's solution ends
 * at its goal is checked when it is used, since that takes an engine which is loaded on demand.
 */
function isSound({ subject, history, restarts, solutions, rowByRow }: Game): boolean {
  const start = startOf(subject);
  for (const made of [history, ...restarts]) after(start, made);
  const solves = ({ metric, from, moves, bound }: Omit<Solution, "seconds">): boolean => {
    const end = after(from, moves);
    const isAtGoal = subject.kind !== "board" || wrongCells(subject.target, end).length === 0;
    return isAtGoal && sameSize(from, start) && bound <= countMoves(moves, metric);
  };
  const isWhole =
    subject.kind !== "board" ||
    (sameSize(start, subject.target.example) &&
      !faultsOf(start) &&
      !faultsOf(subject.target.example));
  const lines = rowByRow?.lines.map((line) => ({ ...line, from: start, bound: 0 })) ?? [];
  return isWhole && [...solutions, ...lines].every(solves);
}

/** Throws an error if the text is damaged, or of a later version. */
export function readSaved(text: string): Saved {
  const stored: unknown = JSON.parse(text);
  const state = v.parse(saved, isFirstVersion(stored) ? migrateSaved(stored) : stored);
  if (!state.games.every(isSound)) throw new Error("a stored solution does not solve its board");
  return state;
}
