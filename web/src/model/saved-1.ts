// Version 1 of the stored state, and its migration to version 2.

import * as v from "valibot";
import type { BoardDraft } from "./draft";
import type { Game, Solution } from "./game";
import { after, countMoves, inverted, type Metric, type Moves, simplified } from "./moves";
import { board, count, draftFields, list, photoFields, settingFields, target } from "./schema";

/** A solution that someone may be following gets this, so that no search changes it unasked. */
const SETTLED_SECONDS = 10;

const moves = v.pipe(v.string(), v.regex(/^[UDLR]*$/));
const metric = v.picklist(["single", "multi"]);

const draft = v.pipe(
  v.object({ ...draftFields, photo: v.nullable(v.object(photoFields)) }),
  v.transform(({ photo, ...rest }): BoardDraft => {
    const pending = photo?.straightened === null && photo.doubts.length === 0;
    return {
      kind: "board",
      ...rest,
      photo: photo && { ...photo, gapGiven: null, pending, checked: [] },
    };
  }),
);

/** One line of moves, made up to `at`. If it is `complete`, the rest of it reaches the goal. */
const game = v.object({
  start: board,
  target,
  metric,
  byRows: v.boolean(),
  line: moves,
  at: count,
  complete: v.boolean(),
  settled: v.boolean(),
  /** From where `path` leads, no solution is shorter than `bound`. */
  proofs: list(v.object({ metric, path: moves, bound: count })),
  /** By metric: the shortest solution of the start, and the line at which that metric was left. */
  best: v.record(v.string(), moves),
  left: v.record(v.string(), moves),
});

function migrated(old: v.InferOutput<typeof game>): Game {
  const history = old.line.slice(0, old.at);
  const solution = (metric: Metric, path: Moves, moves: Moves, isSettled: boolean): Solution => {
    const bounds = old.proofs
      .filter((proof) => proof.metric === metric)
      .map((proof) => proof.bound - countMoves(simplified(inverted(path) + proof.path), metric));
    const seconds = isSettled ? SETTLED_SECONDS : 0;
    return { metric, from: after(old.start, path), moves, bound: Math.max(0, ...bounds), seconds };
  };
  const present = old.complete
    ? [solution(old.metric, history, old.line.slice(old.at), old.settled)]
    : [];
  // Whoever follows a line row by row goes on with it, though a shorter one is known.
  const others = metric.options.flatMap((metric) => {
    const isFollowed = old.byRows && old.complete && metric === old.metric;
    const line = isFollowed ? old.line : (old.best[metric] ?? old.left[metric]);
    const isSettled = metric === old.metric ? old.settled : metric in old.left;
    return line === undefined ? [] : [solution(metric, "", line, isSettled)];
  });
  const subject = { kind: "board", board: old.start, target: old.target } as const;
  return { subject, metric: old.metric, history, restarts: [], solutions: [...present, ...others] };
}

const visit = v.object({ view: v.picklist(["setup", "photo", "solve", "play"]), draft });
const saved = v.object({
  ...visit.entries,
  ...settingFields,
  earlier: list(draft),
  games: list(game),
});

/** An entry of the browser's history in version 2. Throws an error if it is damaged. */
export function migrateVisit(state: unknown): unknown {
  return { ...v.parse(visit, state), version: 2 };
}

/** The stored state in version 2. Throws an error if it is damaged. */
export function migrateSaved(state: unknown): unknown {
  const old = v.parse(saved, state);
  return { ...old, version: 2, games: old.games.map(migrated), pasted: "", isPasting: false };
}
