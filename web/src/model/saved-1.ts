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
    // A photo that gave nothing gets another try, since its reader may have failed to load.
    const pending = photo?.straightened === null;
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
  /** By style, such as "multi by rows": the best solution, and the line at which it was left. */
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
  const isShortest = !old.byRows;
  const present = old.complete
    ? [solution(old.metric, history, old.line.slice(old.at), old.settled && isShortest)]
    : [];
  const fromStart = metric.options.flatMap((metric) => {
    const isPresent = isShortest && metric === old.metric;
    const isSettled = isPresent ? old.settled : metric in old.left;
    const latest = isPresent && old.complete ? simplified(old.line) : old.left[metric];
    const lines = new Set([latest, old.best[metric]]);
    return [...lines].flatMap((line) => (line ? [solution(metric, "", line, isSettled)] : []));
  });
  const lines = metric.options.flatMap((metric) => {
    const [style, isPresent] = [`${metric} by rows`, old.byRows && metric === old.metric];
    const latest = isPresent && old.complete ? old.line : old.left[style];
    return [...new Set([old.best[style], latest])].flatMap((moves) =>
      moves ? [{ metric, moves }] : [],
    );
  });
  return {
    subject: { kind: "board", board: old.start, target: old.target },
    metric: old.metric,
    history,
    restarts: [],
    solutions: [...present, ...fromStart],
    rowByRow: lines.length > 0 ? { isFollowed: old.byRows, lines } : null,
  };
}

/**
 * In version 1, a photo that was still unread stood beside the last board, which could be edited
 * and solved. Now they are two puzzles, and this is the board's.
 */
function withoutUnread(draft: BoardDraft): BoardDraft {
  return draft.photo?.pending ? { ...draft, photo: null } : draft;
}

function shown({ view, draft }: v.InferOutput<typeof visit>): BoardDraft {
  return view === "photo" ? draft : withoutUnread(draft);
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
  const old = v.parse(visit, state);
  return { ...old, version: 2, draft: shown(old) };
}

/** The stored state in version 2. Throws an error if it is damaged. */
export function migrateSaved(state: unknown): unknown {
  const old = v.parse(saved, state);
  // An unread photo stays in the step of Undo that brought it.
  const steps = [...old.earlier, old.draft];
  const bringsPhoto = (at: number): boolean =>
    steps[at]?.photo?.image !== steps[at - 1]?.photo?.image;
  const earlier = old.earlier.map((step, at) => (bringsPhoto(at) ? step : withoutUnread(step)));
  const draft = shown(old);
  if (draft !== old.draft && bringsPhoto(old.earlier.length)) earlier.push(old.draft);
  const games = old.games.map(migrated);
  return { ...old, version: 2, draft, earlier, games, pasted: "", isPasting: false };
}
