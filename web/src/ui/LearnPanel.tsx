// The lesson on the person's own board, one step at a time, and drills for each technique.

import {
  ChevronRight,
  CircleAlert,
  CircleCheck,
  Pause,
  Play,
  RotateCcw,
  Target,
  Undo2,
} from "lucide-preact";
import type { VNode } from "preact";
import {
  drill,
  endDrill,
  isDrillPassed,
  startDrill,
  TECHNIQUES,
  type Technique,
} from "../state/drill";
import { canUndo, history, solved, start, turnsMade } from "../state/game";
import { lesson } from "../state/lesson";
import { playing, restart, step, togglePlayback, undo } from "../state/session";
import { Button } from "./controls";
import { GameBoard } from "./GameBoard";
import { NextMoves } from "./NextMoves";
import { figure, moveWord } from "./words";

function practise(technique: Technique): void {
  startDrill(technique);
  scrollTo(0, 0);
}

export function LearnBoard(): VNode {
  const [technique, isPassed] = [drill.value?.technique, isDrillPassed.value];
  return (
    <>
      {technique && (
        <div class="sign" role="status" aria-label="Drill">
          {isPassed ? <CircleCheck aria-hidden /> : <Target aria-hidden />}
          <strong>{isPassed ? "Well done" : "Practice"}</strong>
          <Button label="Another" look="quiet" onClick={() => practise(technique)} />
          <Button label="My board" look="quiet" onClick={endDrill} />
        </div>
      )}
      <GameBoard />
    </>
  );
}

export function LearnPanel(): VNode {
  const isOver = lesson.value === null;
  return (
    <>
      <section class="card">
        <Explanation />
        <NextMoves />
        <div class="toolbar">
          <Button label="Undo" icon={Undo2} disabled={!canUndo.value} onClick={undo} />
          <Button label="Next move" icon={ChevronRight} disabled={isOver} onClick={() => step(1)} />
          <Button
            label={playing.value ? "Pause" : "Show me"}
            icon={playing.value ? Pause : Play}
            look="primary"
            disabled={isOver}
            onClick={togglePlayback}
          />
          <Button
            label="Restart"
            icon={RotateCcw}
            disabled={history.value === ""}
            onClick={restart}
          />
        </div>
      </section>
      <section class="card">
        <h2>Practise one technique</h2>
        <div class="drills">
          {(Object.keys(TECHNIQUES) as Technique[]).map((technique) => (
            <Button
              key={technique}
              label={TECHNIQUES[technique]}
              onClick={() => practise(technique)}
            />
          ))}
        </div>
      </section>
    </>
  );
}

function Explanation(): VNode {
  const [now, tiles, made] = [lesson.value, start.value.tiles.length - 1, turnsMade.value.length];
  if (!now && !solved.value) {
    return (
      <div class="callout warning" role="status" aria-label="Lesson">
        <CircleAlert aria-hidden />
        <p>A lesson needs a goal with a fixed cell for the blank. In Set up, stop ignoring it.</p>
      </div>
    );
  }
  const finished = now?.finished.length ?? tiles;
  return (
    <div
      class="lesson"
      role="status"
      aria-label="Lesson"
      aria-live={playing.value ? "off" : "polite"}
    >
      <h2>{now?.title ?? "Solved"}</h2>
      <span class="aside">
        {finished} of {tiles} finished
      </span>
      <progress aria-hidden max={tiles} value={finished} />
      <p>
        {now?.says ??
          (made > 0
            ? `That took ${figure(made)} ${moveWord(made)}. Practise a technique below, or scramble the board in Set up.`
            : "This board is solved already. Practise a technique below, or scramble it in Set up.")}
      </p>
    </div>
  );
}
