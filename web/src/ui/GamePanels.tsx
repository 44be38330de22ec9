// The controls for following a solution, and those for playing.

import { useComputed } from "@preact/signals";
import { Lightbulb, RotateCcw, Shuffle, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { hasOneBlank } from "../engine/layouts";
import type { Board, Notation } from "../model/board";
import { countMoves, type Moves } from "../model/moves";
import {
  canUndo,
  game,
  metric,
  remaining,
  rules,
  solved,
  stages,
  start,
  turnsMade,
  wholeLine,
} from "../state/game";
import { layout } from "../state/layout";
import { searching, unsolvable } from "../state/search";
import {
  followRows,
  hint,
  hinted,
  playAnother,
  playing,
  restart,
  setMetric,
  shownTurn,
  undo,
} from "../state/session";
import { notation } from "../state/view";
import { Button, Choice, CopyField, Row, Select } from "./controls";
import { NextMoves } from "./NextMoves";
import { Standing } from "./Standing";
import { Transport } from "./Transport";
import { capitalised, describeTurn, figure, moveWord, shuffleWord } from "./words";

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
        <RowsPicker />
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
          {solved.value ? (
            <Button
              label={shuffleWord(layout.value)}
              icon={Shuffle}
              look="primary"
              onClick={playAnother}
            />
          ) : (
            <Button
              label="Hint"
              icon={Lightbulb}
              disabled={unsolvable.value !== null}
              onClick={hint}
            />
          )}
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
        <RowsPicker />
        <MetricPicker />
      </section>
    </>
  );
}

/** Only a game from version 1 of the stored state has this choice. */
function RowsPicker(): VNode | null {
  const { rowByRow } = game.value;
  if (!rowByRow) return null;
  return (
    <Row title="Solution">
      <Choice
        label="Kind of solution"
        options={[
          ["shortest", "Shortest"],
          ["rows", "Row by row"],
        ]}
        value={rowByRow.isFollowed ? "rows" : "shortest"}
        onChange={(kind) => followRows(kind === "rows")}
      />
    </Row>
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
  const text = useComputed(() => {
    const write = (from: Board, moves: Moves): string =>
      rules.value.write(from, moves, notation.value, metric.value);
    const staged = stages.value.map(
      ({ name, from, moves }) => `${capitalised(name)}: ${write(from, moves) || "already done"}`,
    );
    return staged.join("\n") || write(start.value, wholeLine.value ?? "");
  });
  const total = useComputed(() => countMoves(wholeLine.value ?? "", metric.value)).value;
  return (
    <div class="stack">
      <h2>{total > 1 ? `All ${figure(total)} moves` : "All moves"} from the start</h2>
      <CopyField label="All moves" text={text.value} rows={stages.value.length > 0 ? 5 : 3}>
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
