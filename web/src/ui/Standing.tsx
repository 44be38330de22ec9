// How many moves remain, how far that is proven, and the button that starts or stops a search.

import { useSignal } from "@preact/signals";
import { BadgeCheck, LoaderCircle } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import {
  bound,
  followed,
  history,
  proven,
  provenFromStart,
  remaining,
  solved,
  stages,
  turnsMade,
} from "../state/game";
import { searching, searchMore, settle, unsolvable } from "../state/search";
import { playing } from "../state/session";
import { mode } from "../state/view";
import { Button } from "./controls";
import { figure, moveWord } from "./words";

/** The second tap of a double tap comes within this time. */
const DOUBLE_TAP_MS = 700;

export function Standing(): VNode {
  const [left, busy] = [remaining.value, searching.value];
  // A screen reader would fall behind a search or a playback.
  const live = busy || playing.value ? "off" : "polite";
  const isDeadEnd = unsolvable.value !== null;
  return (
    <div class="standing">
      <div role="status" aria-label="Solution" aria-live={live}>
        <p class="count">
          {solved.value || isDeadEnd ? (
            <strong>{isDeadEnd ? "No solution" : "Solved"}</strong>
          ) : left === null ? (
            <span>{busy ? "Looking for a solution" : "No solution yet"}</span>
          ) : (
            <>
              <strong>{figure(left)}</strong> {moveWord(left)}
              {(history.value !== "" || mode.value === "play") && " to go"}
            </>
          )}
        </p>
        {!isDeadEnd && <Proof />}
      </div>
      {!isDeadEnd && !followed.value && <SearchButton />}
    </div>
  );
}

/** It rests after a press and when a search ends, so that a second tap does not undo the first. */
function SearchButton(): VNode | null {
  const [busy, resting] = [searching.value, useSignal(false)];
  const [timer, wasBusy] = [useRef(0), useRef(busy)];
  const rest = (): void => {
    resting.value = true;
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      resting.value = false;
    }, DOUBLE_TAP_MS);
  };
  useLayoutEffect(() => {
    if (wasBusy.current && !busy) rest();
    wasBusy.current = busy;
  });
  useEffect(() => () => clearTimeout(timer.current), []);
  if (proven.value) return null;
  const press = (): void => {
    rest();
    if (busy) settle();
    else searchMore();
  };
  return <Button label={busy ? "Stop" : "Search more"} disabled={resting.value} onClick={press} />;
}

function Proof(): VNode {
  const made = turnsMade.value.length;
  const stage = stages.value.findIndex(({ end }) => end > history.value.length);
  if (stage >= 0) {
    return (
      <p class="proof proven">
        Stage {stage + 1} of {stages.value.length}: {stages.value[stage]?.name}
      </p>
    );
  }
  if (proven.value) {
    const total = made > 0 ? `In ${figure(made)} ${moveWord(made)}` : "Already at the goal";
    return (
      <p class="proof proven">
        <BadgeCheck aria-hidden />
        {solved.value ? total : `Proven optimal${provenFromStart.value ? "" : " from here"}`}
      </p>
    );
  }
  return (
    <p class="proof">
      {searching.value && <LoaderCircle class="spin" aria-hidden />}
      {searching.value ? "Improving" : "Not proven"} · at least {figure(bound.value)}
    </p>
  );
}
