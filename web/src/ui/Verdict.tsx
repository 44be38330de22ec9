// Says what keeps the entered puzzle from being solved, and offers the ways out.

import { CircleAlert, CircleCheck, LoaderCircle, PencilLine } from "lucide-preact";
import type { VNode } from "preact";
import { type Faults, isPlain, labelOf, swapped } from "../model/board";
import type { Part } from "../model/draft";
import { layout, loadEngine } from "../state/layout";
import { problem } from "../state/problem";
import { swapping } from "../state/puzzle";
import { enter } from "../state/session";
import { draft as boardDraft, chooseGoal, edit } from "../state/setup";
import { dialog } from "../state/view";
import { Button, Dialog } from "./controls";
import { capitalised, GOALS, list } from "./words";

/** It always has the same height, so the controls under it stay put. */
export function Verdict(): VNode {
  const found = problem.value;
  const shown = found?.kind === "unsolvable" && swapping.value ? null : found;
  return (
    <div class="verdict">
      <div role="status" aria-label="Problems">
        {shown?.kind === "faults" && <Incomplete {...shown} />}
        {shown?.kind === "waiting" && (
          <div class="callout calm">
            <LoaderCircle class="spin" aria-hidden />
            <p>{shown.text}</p>
          </div>
        )}
        {(shown?.kind === "unready" || shown?.kind === "unloaded") && (
          <div class="callout warning">
            <CircleAlert aria-hidden />
            <p>{capitalised(shown.text)}</p>
            {shown.kind === "unloaded" && <Button label="Try again" onClick={loadEngine} />}
          </div>
        )}
        {shown?.kind === "unsolvable" && (
          <div class="callout warning">
            <CircleAlert aria-hidden />
            <p>This cannot be solved. First, check for a copying slip.</p>
            <Button label="Help" onClick={() => enter("solve")} />
          </div>
        )}
      </div>
      {!shown && (
        <div class="callout calm">
          <CircleCheck aria-hidden />
          <p>When the {layout.value ? "layout" : "board"} matches your puzzle, press “Solve it”.</p>
        </div>
      )}
    </div>
  );
}

function Incomplete({ part, faults }: { part: Part; faults: Faults }): VNode {
  const { repeated, tooHigh, missing, noBlank } = faults;
  const wrong = repeated.length + tooHigh.length > 0;
  return (
    <div class={`callout ${wrong ? "bad" : ""}`}>
      {wrong ? <CircleAlert aria-hidden /> : <PencilLine aria-hidden />}
      <p>
        <strong>{wrong ? `Check the ${part}. ` : `The ${part} is not complete. `}</strong>
        {repeated.length > 0 && `More than once: ${list(repeated)}. `}
        {tooHigh.length > 0 && `Too high for this size: ${list(tooHigh)}. `}
        {missing.length > 0 && `Missing: ${list(missing)}. `}
        {noBlank && "One cell must stay empty."}
      </p>
    </div>
  );
}

export function UnsolvableDialog(): VNode | null {
  const [found, draft] = [problem.value, boardDraft.value];
  if (found?.kind !== "unsolvable") return null;
  const { swap } = found;
  // A standard goal orders tiles by number, which means nothing for labels or pieces.
  const reaches = isPlain(draft) && !draft.picture ? found.reaches : undefined;
  const [a = 0, b = 0] = swap.map((tile) => draft.board.tiles.indexOf(tile));
  const close = (): void => {
    dialog.value = null;
  };
  const closing = (action: () => void) => (): void => {
    close();
    action();
  };
  return (
    <Dialog title="This cannot be solved" onClose={close}>
      <p>
        <strong>First, check for a copying slip.</strong> Compare the board and the goal with your
        puzzle, tile by tile. Two tiles in each other’s places are enough.
      </p>
      <Button label="Check the board" look="primary" onClick={close} />
      <p class="aside">
        If they match, the tiles are an odd number of swaps from the goal, and sliding only makes
        even numbers. Then lift out two tiles and swap them{reaches && ", or aim for another goal"}.
      </p>
      <div class="buttons even">
        <Button
          label={`Swap ${list(swap.map((tile) => labelOf(draft, tile)))}`}
          onClick={closing(() => edit({ board: swapped(draft.board, a, b) }))}
        />
        {reaches && (
          <Button label={`Use “${GOALS[reaches]}”`} onClick={closing(() => chooseGoal(reaches))} />
        )}
      </div>
    </Dialog>
  );
}
