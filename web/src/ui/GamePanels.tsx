// The controls for following a solution, and those for playing.

import { signal, useComputed } from "@preact/signals";
import {
  BadgeCheck,
  ChevronFirst,
  ChevronLeft,
  ChevronRight,
  Lightbulb,
  LoaderCircle,
  Pause,
  Play,
  RotateCcw,
  Undo2,
} from "lucide-preact";
import type { VNode } from "preact";
import { writeMoves } from "../engine/library";
import type { Notation } from "../model/board";
import {
  bound,
  game,
  proven,
  remaining,
  solved,
  stepsAhead,
  stepsMade,
  upcoming,
} from "../state/game";
import { search, searching, stopSearch } from "../state/search";
import {
  hint,
  hinted,
  mode,
  playing,
  setMetric,
  speed,
  step,
  togglePlayback,
} from "../state/session";
import { Button, Choice, CopyField, Row, Select } from "./controls";
import { Arrow } from "./Tray";
import { describePush, figure, moveWord, wayOf } from "./words";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 32].map((times) => [times, `${times}×`] as const);

const notation = signal<Notation>("tile");

export function SolvePanel(): VNode {
  return (
    <>
      <section class="card">
        <Standing />
        <NextMoves />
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
  const made = stepsMade.value.length;
  const next = hinted.value ? upcoming.value[0] : undefined;
  return (
    <>
      <section class="card">
        <Standing />
        <div class="toolbar">
          <Button label="Undo" icon={Undo2} disabled={made === 0} onClick={() => step(-1)} />
          <Button label="Hint" icon={Lightbulb} disabled={solved.value} onClick={hint} />
          <Button
            label="Restart"
            icon={RotateCcw}
            disabled={made === 0}
            onClick={() => step(-Infinity)}
          />
        </div>
        <p class="tally" role="status">
          <span>
            {figure(made)} {moveWord(made)} made
          </span>
          {next && <strong>Slide {describePush(next)}</strong>}
        </p>
      </section>
      <section class="card ruled">
        <MetricPicker />
      </section>
    </>
  );
}

/** How many moves remain, and how far that is proven. */
function Standing(): VNode {
  const [left, made, busy] = [remaining.value, stepsMade.value.length, searching.value !== null];
  // A screen reader would fall behind a search or a playback.
  const live = busy || playing.value ? "off" : "polite";
  return (
    <div class="standing">
      <div role="status" aria-label="Solution" aria-live={live}>
        <p class="count">
          {solved.value ? (
            <strong>Solved</strong>
          ) : left === null ? (
            <span>{busy ? "Looking for a solution" : "No solution yet"}</span>
          ) : (
            <>
              <strong>{figure(left)}</strong> {moveWord(left)}
              {(made > 0 || mode.value === "play") && " to go"}
            </>
          )}
        </p>
        <Proof />
      </div>
      {!proven.value && (
        <Button
          label={busy ? "Stop" : "Search more"}
          onClick={busy ? stopSearch : () => search("long")}
        />
      )}
    </div>
  );
}

function Proof(): VNode {
  const made = stepsMade.value.length;
  if (proven.value) {
    const total = made > 0 ? `In ${figure(made)} ${moveWord(made)}` : "Already at the goal";
    return (
      <p class="proof proven">
        <BadgeCheck aria-hidden />
        {solved.value ? total : "Proven optimal"}
      </p>
    );
  }
  return (
    <p class="proof">
      {searching.value && <LoaderCircle class="spin" aria-hidden />}
      {searching.value ? "Improving" : "Not proven"}
      {bound.value > 0 && ` · at least ${figure(bound.value)}`}
    </p>
  );
}

/** The next few moves, large enough to read while both hands are on a real puzzle. */
function NextMoves(): VNode {
  const [first] = upcoming.value;
  const made = stepsMade.value.length;
  return (
    <div class="next">
      <ol aria-label="Next moves" data-long={game.value.start.tiles.length > 100 || undefined}>
        {upcoming.value.map((push, ahead) => (
          <li key={made + ahead}>
            <span aria-hidden>{push.tile}</span>
            <Arrow way={wayOf(push)} />
            <span class="unseen">{describePush(push)}</span>
          </li>
        ))}
      </ol>
      {solved.value && <p>Every tile is in its place.</p>}
      <p class="unseen" role="status">
        {first && !playing.value && !searching.value && `Next: ${describePush(first)}`}
      </p>
    </div>
  );
}

function Transport(): VNode {
  const [made, ahead] = [stepsMade.value.length, stepsAhead.value.length];
  return (
    <div class="transport">
      <div class="buttons">
        <Button
          label="Back to the start"
          icon={ChevronFirst}
          look="bare"
          disabled={made === 0}
          onClick={() => step(-Infinity)}
        />
        <Button
          label="Previous move"
          icon={ChevronLeft}
          look="bare"
          disabled={made === 0}
          onClick={() => step(-1)}
        />
        <Button
          label={playing.value ? "Pause" : "Play the solution"}
          icon={playing.value ? Pause : Play}
          look="bare primary"
          disabled={made + ahead === 0}
          onClick={togglePlayback}
        />
        <Button
          label="Next move"
          icon={ChevronRight}
          look="bare"
          disabled={ahead === 0}
          onClick={() => step(1)}
        />
        <Select
          label="Speed"
          options={SPEEDS}
          value={speed.value}
          onChange={(times) => {
            speed.value = times;
          }}
        />
      </div>
      <div class="progress">
        <input
          type="range"
          aria-label="Moves made"
          max={made + ahead}
          value={made}
          onInput={(event) => step(event.currentTarget.valueAsNumber - stepsMade.value.length)}
        />
        <span class="aside" aria-hidden>
          {figure(made)} / {figure(made + ahead)}
        </span>
      </div>
    </div>
  );
}

function MetricPicker(): VNode {
  return (
    <Row title="One move is">
      <Choice
        label="One move is"
        options={[
          ["single", "One tile"],
          ["multi", "One push"],
        ]}
        value={game.value.metric}
        onChange={setMetric}
      />
    </Row>
  );
}

function AllMoves(): VNode {
  const text = useComputed(() => {
    const { start, line, metric, complete } = game.value;
    return complete ? writeMoves(start, line, notation.value, metric) : "";
  });
  return (
    <div class="stack">
      <h2>All moves from the start</h2>
      <CopyField label="All moves" text={text.value}>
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
      </CopyField>
    </div>
  );
}
