// What a person does with a puzzle once it is entered: solving, following and playing.

import { effect, signal } from "@preact/signals";
import { inverted } from "../engine/library";
import {
  type Metric,
  type Move,
  type Moves,
  neighbour,
  type Puzzle,
  sameBoard,
} from "../model/board";
import {
  afterMoves,
  type Game,
  newGame,
  plan,
  seek,
  withMetric,
  withSolution,
} from "../model/game";
import { game, position, solved, stepsAhead, stepsMade } from "./game";
import { search, searching, stopSearch } from "./search";
import { chosenPart, edit, goal, problem, puzzle } from "./setup";

export type Mode = "setup" | "solve" | "play";

/** The time between moves at a speed of 1. */
const BEAT_MS = 640;

export const mode = signal<Mode>("setup");
export const playing = signal(false);
export const speed = signal(1);
/** Whether a player has asked to see the next move. */
export const hinted = signal(false);

export function beat(): number {
  return BEAT_MS / speed.value;
}

/** Shows a puzzle that came from outside: a link, or pasted text. */
export function open(incoming: Puzzle): void {
  enter("setup");
  edit(incoming);
  chosenPart.value = "board";
}

/** Changes the view. The game goes on where it was, unless the puzzle has been edited. */
export function enter(next: Mode): void {
  if (next === mode.value || (next !== "setup" && problem.value)) return;
  playing.value = hinted.value = false;
  if (next === "setup") {
    stopSearch();
  } else {
    const { board } = puzzle.value;
    if (!sameBoard(game.value.start, board) || !sameBoard(game.value.goal, goal.value)) {
      setGame(newGame(board, goal.value, game.value.metric));
    }
    search(next === "solve" ? "normal" : "quick");
  }
  mode.value = next;
}

/** Solves or plays the puzzle from its first move. */
export function begin(next: Mode): void {
  if (game.value.at > 0) setGame(seek(game.value, 0));
  enter(next);
}

export function setMetric(metric: Metric): void {
  playing.value = false;
  game.value = withMetric(game.value, metric);
  search(mode.value === "solve" ? "normal" : "quick");
}

function setGame(next: Game): void {
  game.value = next;
  if (solved.value) game.value = withSolution(next, "");
}

/**
 * Changes the board. Someone who copies a solution must not see it change, so moves along it end
 * the search. After a slip, or where the solution is hidden, the search starts again from here.
 */
function moveTo(next: Game, slipped: boolean): void {
  const again = slipped || (mode.value === "play" && searching.value !== null);
  stopSearch();
  hinted.value = false;
  setGame(next);
  if (again) search("quick");
}

/** Makes legal moves of a person's own. */
export function slide(moves: Moves): void {
  if (moves === "") return;
  playing.value = false;
  moveTo(afterMoves(game.value, moves), !plan(game.value)?.startsWith(moves));
}

/** Slides the one tile that can go this way, if there is one. */
export function nudge(way: Move): void {
  const blank = position.value.tiles.indexOf(0);
  if (neighbour(position.value, blank, inverted(way) as Move) !== undefined) slide(way);
}

export function hint(): void {
  hinted.value = true;
  if (!game.value.complete && !searching.value) search("quick");
}

/** Goes to the board after `count` steps of the game's line. */
function goToStep(count: number): void {
  const all = [...stepsMade.value, ...stepsAhead.value];
  const at = all.slice(0, Math.max(count, 0)).join("").length;
  if (at === game.value.at) return;
  moveTo(seek(game.value, at), mode.value === "play" || !game.value.complete);
}

/** Pauses, and goes some steps forward or back. */
export function step(by: number): void {
  playing.value = false;
  goToStep(stepsMade.value.length + by);
}

export function togglePlayback(): void {
  if (!playing.value && solved.value) goToStep(0);
  playing.value = !playing.value && stepsAhead.value.length > 0;
}

effect(() => {
  if (!playing.value) return undefined;
  const timer = setInterval(() => {
    goToStep(stepsMade.value.length + 1);
    if (stepsAhead.value.length === 0) playing.value = false;
  }, beat());
  return () => clearInterval(timer);
});
