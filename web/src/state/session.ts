// What a person does with a puzzle once it is entered: changing the view, moving, and playback.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Way } from "../model/board";
import type { View } from "../model/draft";
import { type Game, restarted, undone, withHistory } from "../model/game";
import { reach } from "../model/layout";
import { canSlide, type Metric, type Moves } from "../model/moves";
import {
  advice,
  game,
  history,
  metric,
  position,
  setGame,
  solved,
  subjectKey,
  turnsMade,
} from "./game";
import { layout, shuffleLayout } from "./layout";
import { notice } from "./notice";
import { problem } from "./problem";
import { swapping } from "./puzzle";
import { searching, searchMore, settle } from "./search";
import { draft, scramble } from "./setup";
import { ahead, upcoming } from "./upcoming";
import { dialog, isGameView, mode, speed } from "./view";

/** The time between moves at a speed of 1. */
const BEAT_MS = 640;

/** How many more moves playback is to make. It waits for a search to end, so it plays no draft. */
const toPlay = signal(0);
export const playing = computed(() => toPlay.value > 0);
/** Whether a player has asked to see the next move. */
export const hinted = signal(false);
/** The piece of a layout that keys and taps on empty cells move, or 0. */
export const chosenPiece = signal(0);

/** The next move, where the view gives it away. */
export const shownTurn = computed(() =>
  mode.value !== "play" || hinted.value ? upcoming.value[0] : undefined,
);

export function beat(): number {
  return BEAT_MS / speed.value;
}

function isPossible(view: View): boolean {
  if (view === "photo") return draft.value.photo !== null;
  if (view === "learn" && layout.value) return false;
  return view === "setup" || problem.value === null;
}

/** Shows a view, or Set up if the puzzle does not allow that one. */
export function show(view: View): void {
  mode.value = isPossible(view) ? view : "setup";
}

/** Changes the view as a person asks, or says why it cannot. */
export function enter(view: View): void {
  batch(() => {
    if (isPossible(view)) {
      notice.value = null;
      mode.value = view;
    } else if (isGameView(view) && problem.value?.kind === "unsolvable") {
      swapping.value = false;
      dialog.value = "unsolvable";
    }
  });
}

/** Goes to the solution: to the place where it was left, or to its start if that was its end. */
export function solve(): void {
  batch(() => {
    enter("solve");
    if (mode.value === "solve" && solved.value) restart();
  });
}

/** Goes on to another game of the same kind. While a level is made, Set up says so. */
export function playAnother(): void {
  batch(() => {
    if (layout.value) return shuffleLayout(() => show("play"));
    scramble();
    show("play");
  });
}

/** A person's action on the game. It ends playback. */
function act(change: (game: Game) => Game): void {
  batch(() => {
    toPlay.value = 0;
    hinted.value = false;
    notice.value = null;
    setGame(change(game.value));
  });
}

export function setMetric(metric: Metric): void {
  act((game) => ({ ...game, metric }));
}

export function followRows(isFollowed: boolean): void {
  act((game) => ({ ...game, rowByRow: game.rowByRow && { ...game.rowByRow, isFollowed } }));
}

/** Makes legal moves. */
export function slide(moves: Moves): void {
  if (moves === "") return;
  batch(() => {
    // Someone who copies a solution must not see it change, so a move along it ends the search.
    if (mode.value === "solve" && ahead.value.join("").startsWith(moves)) settle();
    act((game) => withHistory(game, game.history + moves));
  });
}

/** Slides the tile that can go this way. In a layout, that is the chosen piece or the only one. */
export function nudge(way: Way): void {
  slide(slideGoing(way));
}

function slideGoing(way: Way): Moves {
  const [board, kind] = [position.value, layout.value?.kind];
  if (!kind) return canSlide(board, way) ? way : "";
  const pieces = [...new Set(board.tiles)].filter(
    (piece) => piece > 0 && reach(kind, board, piece).some(({ moves }) => moves === piece + way),
  );
  const piece = pieces.length === 1 ? pieces[0] : pieces.find((it) => it === chosenPiece.value);
  return piece ? piece + way : "";
}

export function hint(): void {
  hinted.value = true;
  if (!advice.value && !searching.value) searchMore();
}

export function undo(): void {
  act((game) => undone(game, metric.value));
}

export function restart(): void {
  act(restarted);
}

/** Goes some moves on, or back if `by` is negative. */
export function step(by: number): void {
  if (by >= 0) slide(ahead.value.slice(0, by).join(""));
  else act((game) => withHistory(game, turnsMade.value.slice(0, by).join("")));
}

/** Plays the rest of the solution, or of the lesson's step. */
export function togglePlayback(): void {
  if (playing.value) {
    toPlay.value = 0;
    return;
  }
  if (solved.value) restart();
  if (mode.value === "learn") toPlay.value = ahead.value.length;
  else if (ahead.value.length > 0 || searching.value) toPlay.value = Infinity;
}

function playOne(): void {
  const [next = ""] = ahead.value;
  batch(() => {
    setGame(withHistory(game.value, history.value + next));
    toPlay.value = next === "" || solved.value ? 0 : toPlay.value - 1;
  });
}

effect(() => {
  if (!playing.value || searching.value) return undefined;
  const timer = setInterval(playOne, beat());
  return () => clearInterval(timer);
});

// Undo or Back may bring a puzzle that does not allow the view.
effect(() => {
  if (mode.value !== "setup" && !isPossible(mode.value)) mode.value = "setup";
});

const scene = computed(() => (isGameView(mode.value) ? mode.value + subjectKey.value : ""));

effect(() => {
  void scene.value;
  toPlay.value = chosenPiece.value = 0;
  hinted.value = false;
});

// Playback does not run on where nobody can see it.
effect(() => {
  if (dialog.value !== null) toPlay.value = 0;
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) toPlay.value = 0;
});

// Someone who follows the moves has both hands on a puzzle, and none to keep the screen awake.
effect(() => {
  if (!playing.value || !("wakeLock" in navigator)) return undefined;
  // A browser may refuse, as it does when the battery is low.
  const lock = navigator.wakeLock.request("screen").catch(() => null);
  return () => void lock.then((held) => held?.release());
});
