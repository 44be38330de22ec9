// Says what keeps the entered puzzle from being solved, and offers the ways out.

import { CircleAlert, PencilLine } from "lucide-preact";
import type { VNode } from "preact";
import type { Obstacle } from "../engine/library";
import { type Faults, swapped } from "../model/board";
import { edit, type Part, problem, puzzle } from "../state/setup";
import { Button } from "./controls";
import { GOALS, list } from "./words";

export function Verdict(): VNode {
  const found = problem.value;
  return (
    <div role="status" aria-label="Problems" class="verdict">
      {found?.kind === "faults" && <Incomplete {...found} />}
      {found?.kind === "unsolvable" && <Unsolvable {...found} />}
    </div>
  );
}

function Incomplete({ part, faults }: { part: Part; faults: Faults }): VNode {
  const { repeated, tooHigh, missing, noBlank } = faults;
  const wrong = repeated.length + tooHigh.length > 0;
  return (
    <div class={`callout ${wrong ? "bad" : ""}`}>
      {wrong ? <CircleAlert aria-hidden /> : <PencilLine aria-hidden />}
      <h2>{wrong ? `Check the ${part}` : `The ${part} is not complete yet`}</h2>
      <p>
        {repeated.length > 0 && `More than once: ${list(repeated)}. `}
        {tooHigh.length > 0 && `Too high for this size: ${list(tooHigh)}. `}
        {missing.length > 0 && `Missing: ${list(missing)}. `}
        {noBlank && "One cell must stay empty."}
      </p>
    </div>
  );
}

function Unsolvable({ reaches, swap }: Obstacle): VNode {
  const { board } = puzzle.value;
  const [a = 0, b = 0] = swap.map((tile) => board.tiles.indexOf(tile));
  return (
    <div class="callout warning">
      <CircleAlert aria-hidden />
      <h2>As it stands, this cannot be solved</h2>
      <p>
        With the blank slid to its place, the tiles are an odd number of swaps from the goal, and
        sliding only makes even numbers. If this matches your puzzle, lift out two tiles and swap
        them.
        {reaches && ` Or aim for a goal that it does reach: “${GOALS[reaches]}”.`}
      </p>
      <div class="buttons">
        <Button
          label={`Swap ${list(swap)}`}
          onClick={() => edit({ board: swapped(board, a, b) })}
        />
        {reaches && (
          <Button label={`Use “${GOALS[reaches]}”`} onClick={() => edit({ goal: reaches })} />
        )}
      </div>
    </div>
  );
}
