// The controls for entering a puzzle: its tiles, size, goal and picture.

import {
  ArrowLeftRight,
  ClipboardPaste,
  Eraser,
  ImagePlus,
  Keyboard,
  Pencil,
  Route,
  Shuffle,
  Trash2,
  Undo2,
} from "lucide-preact";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { goalBoard } from "../engine/library";
import { faultsOf, type GoalName, MAX_SIDE, MIN_SIDE } from "../model/board";
import { choosePicture, numbered, picture, removePicture } from "../state/picture";
import { begin } from "../state/session";
import * as setup from "../state/setup";
import { Button, Choice, Row, Select } from "./controls";
import { showPaste } from "./dialogs";
import { Verdict } from "./Verdict";
import { GOALS } from "./words";

const SIDES = Array.from({ length: MAX_SIDE - MIN_SIDE + 1 }, (_, index) => {
  return [MIN_SIDE + index, MIN_SIDE + index] as const;
});

const TIPS = {
  swap: "Tap two tiles, or drag one, to match your puzzle.",
  type: "Type the numbers row by row, with 0 for the blank.",
};

export function SetupTip(): VNode {
  const editingGoal = setup.part.value === "goal";
  return (
    <p class="tip">
      {editingGoal
        ? "This is the goal. Arrange it as it looks when solved."
        : TIPS[setup.tool.value]}
    </p>
  );
}

export function SetupPanel(): VNode {
  return (
    <>
      <section class="card">
        <div class="buttons even">
          <Choice
            label="How to enter tiles"
            options={[
              ["swap", [<ArrowLeftRight key="icon" aria-hidden />, "Swap"]],
              ["type", [<Keyboard key="icon" aria-hidden />, "Type"]],
            ]}
            value={setup.tool.value}
            onChange={(tool: setup.Tool) => {
              setup.tool.value = tool;
            }}
          />
          <Button
            label="Solve it"
            icon={Route}
            look="primary"
            disabled={setup.problem.value !== null}
            onClick={() => begin("solve")}
          />
        </div>
        <Verdict />
        <SizePicker />
        <div class="toolbar">
          <Button
            label="Scramble"
            icon={Shuffle}
            disabled={faultsOf(setup.goal.value) !== null}
            onClick={setup.scramble}
          />
          <Button label="Paste" icon={ClipboardPaste} onClick={showPaste} />
          <Button label="Clear" icon={Eraser} onClick={setup.clear} />
          <Button
            label="Undo"
            icon={Undo2}
            disabled={setup.earlier.value.length === 0}
            onClick={setup.undoEdit}
          />
        </div>
      </section>
      <section class="card ruled">
        <GoalPicker />
        <PicturePicker />
      </section>
    </>
  );
}

function SizePicker(): VNode {
  const size = setup.size.value;
  return (
    <Row title="Size">
      <Select
        label="Columns"
        options={SIDES}
        value={size.width}
        onChange={(width) => setup.resize({ ...size, width })}
      />
      <span class="aside">wide</span>
      <Select
        label="Rows"
        options={SIDES}
        value={size.height}
        onChange={(height) => setup.resize({ ...size, height })}
      />
      <span class="aside">high</span>
    </Row>
  );
}

function GoalPicker(): VNode {
  const { goal } = setup.puzzle.value;
  const custom = typeof goal !== "string";
  const standard = (Object.keys(GOALS) as GoalName[]).map((name) => {
    const { tiles } = goalBoard(name, { width: 3, height: 3 });
    const sketch = (
      <span key="sketch" class="sketch" aria-hidden>
        {tiles.map((tile) => (
          <span key={tile}>{tile || null}</span>
        ))}
      </span>
    );
    return [name, [sketch, GOALS[name]]] as const;
  });
  const choose = (name: GoalName | "custom"): void => {
    setup.edit({ goal: name === "custom" ? setup.goal.value : name });
    setup.chosenPart.value = name === "custom" ? "goal" : "board";
  };
  return (
    <div class="stack">
      <h2>Goal</h2>
      <Choice
        label="Goal"
        look="cards"
        options={[...standard, ["custom", [<Pencil key="icon" aria-hidden />, "My own"]]]}
        value={custom ? "custom" : goal}
        onChange={choose}
      />
      {custom && (
        <Choice
          label="What to edit"
          options={[
            ["board", "Edit the board"],
            ["goal", "Edit the goal"],
          ]}
          value={setup.part.value}
          onChange={(part: setup.Part) => {
            setup.chosenPart.value = part;
          }}
        />
      )}
    </div>
  );
}

function PicturePicker(): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <Row title="Picture">
      <input
        ref={input}
        type="file"
        accept="image/*"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) void choosePicture(file);
          // Otherwise choosing the same file again would be no change.
          currentTarget.value = "";
        }}
      />
      {picture.value ? (
        <label class="check">
          <input
            type="checkbox"
            checked={numbered.value}
            onChange={({ currentTarget }) => {
              numbered.value = currentTarget.checked;
            }}
          />
          Numbers
        </label>
      ) : null}
      <Button
        label={picture.value ? "Remove" : "Use your own"}
        icon={picture.value ? Trash2 : ImagePlus}
        onClick={picture.value ? removePicture : () => input.current?.click()}
      />
    </Row>
  );
}
