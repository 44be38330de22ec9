// The controls for following a solution, and those for playing.

import { useComputed, useSignal } from "@preact/signals";
import { BadgeCheck, Lightbulb, LoaderCircle, RotateCcw, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { hasOneBlank } from "../engine/layouts";
import type { Notation } from "../model/board";
import { countMoves } from "../model/moves";
import {
  bound,
  canUndo,
  history,
  metric,
  proven,
  provenFromStart,
  remaining,
  rules,
  solved,
  start,
  turnsMade,
  wholeLine,
} from "../state/game";
import { layout } from "../state/layout";
import { searching, searchMore, settle, unsolvable } from "../state/search";
import { hint, hinted, playing, restart, setMetric, shownTurn, undo } from "../state/session";
import { mode, notation } from "../state/view";
import { Button, Choice, CopyField, Row, Select } from "./controls";
import { NextMoves } from "./NextMoves";
import { Transport } from "./Transport";
import { describeTurn, figure, moveWord } from "./words";

/** The second tap of a double tap comes within this time. */
const DOUBLE_TAP_MS = 700;

export function SolvePanel(): VNode {
  const isDraft = searching.value && remaining.value !== null;
  return (
    <>
      <section class="card">
        <Standing />
        <NextMoves>
          {solved.value && (
            <p>{layout.value ? "The goal is reached." : "Every tile is in its place."}</p>
          )}
          {unsolvable.value && <p class="draft">{unsolvable.value}</p>}
          {isDraft && (
            <p class="draft">
              {playing.value
                ? "Playback starts when the search ends."
                : "This solution is a draft, and may get much shorter."}{" "}
              To follow it as it is, press Stop.
            </p>
          )}
        </NextMoves>
        <Transport />
      </section>
      <section class="card ruled">
        <MetricPicker />
        <AllMoves />
      </section>
    </>
  );
}

export function PlayPanel(): VNode {
  const [made, next] = [turnsMade.value.length, shownTurn.value];
  return (
    <>
      <section class="card">
        <Standing />
        <div class="toolbar">
          <Button label="Undo" icon={Undo2} disabled={!canUndo.value} onClick={undo} />
          <Button
            label="Hint"
            icon={Lightbulb}
            disabled={solved.value || unsolvable.value !== null}
            onClick={hint}
          />
          <Button label="Restart" icon={RotateCcw} disabled={made === 0} onClick={restart} />
        </div>
        <p class="tally" role="status">
          <span>
            {figure(made)} {moveWord(made)} made
          </span>
          {next && <strong>Slide {describeTurn(next)}</strong>}
          {hinted.value && searching.value && <span>Looking for the best move</span>}
        </p>
      </section>
      <section class="card">
        <MetricPicker />
      </section>
    </>
  );
}

/** How many moves remain, and how far that is proven. */
function Standing(): VNode {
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
      {!isDeadEnd && <SearchButton />}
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

function MetricPicker(): VNode {
  const names = {
    single: layout.value ? "One cell" : "One tile",
    multi: "One push",
    piece: "One piece",
  };
  return (
    <Row title="One move is">
      <Choice
        label="One move is"
        options={rules.value.metrics.map((name) => [name, names[name]] as const)}
        value={metric.value}
        onChange={setMetric}
      />
    </Row>
  );
}

function AllMoves(): VNode {
  const text = useComputed(() =>
    rules.value.write(start.value, wholeLine.value ?? "", notation.value, metric.value),
  );
  const total = useComputed(() => countMoves(wholeLine.value ?? "", metric.value)).value;
  return (
    <div class="stack">
      <h2>{total > 1 ? `All ${figure(total)} moves` : "All moves"} from the start</h2>
      <CopyField label="All moves" text={text.value}>
        {(!layout.value || hasOneBlank(layout.value)) && (
          <Select
            label="Notation"
            options={[
              ["tile", "Where the tile goes"],
              ["blank", "Where the blank goes"],
              ["number", "Tile numbers"],
            ]}
            value={notation.value}
            onChange={(chosen: Notation) => {
              notation.value = chosen;
            }}
          />
        )}
      </CopyField>
    </div>
  );
}
