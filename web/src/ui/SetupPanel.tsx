// The controls for entering a puzzle: its tiles, size, goal and picture.

import {
  ArrowLeftRight,
  Camera,
  ClipboardPaste,
  Eraser,
  EyeOff,
  Image,
  ImagePlus,
  Keyboard,
  Pencil,
  Route,
  ScanSearch,
  Shuffle,
  Tag,
  Trash2,
} from "lucide-preact";
import type { VNode } from "preact";
import { goalBoard } from "../engine/boards";
import { faultsOf, type GoalName, isPlain, MAX_SIDE, UNMARKED } from "../model/board";
import type { Part, Tool } from "../model/draft";
import { chooseKind, layout, type OfferedKind } from "../state/layout";
import { startFromPhoto } from "../state/photo";
import { choosePicture } from "../state/picture";
import { isWhole } from "../state/problem";
import { puzzle } from "../state/puzzle";
import { enter, solve } from "../state/session";
import * as setup from "../state/setup";
import { numbered, tool } from "../state/view";
import { Button, Choice, ImageButton, Row, SizePicker } from "./controls";
import { showPaste } from "./dialogs";
import { EditBoard, typesLabels } from "./EditBoard";
import { Sketch } from "./Goal";
import { LayoutEditor, LayoutPanel, layoutTip } from "./LayoutSetup";
import { UndoEdit } from "./UndoEdit";
import { Verdict } from "./Verdict";
import { GOALS, KINDS } from "./words";

const TIPS: Record<Tool, string> = {
  swap: "Tap two tiles to swap them, or hold one and drag it.",
  type: "Type the numbers row by row, with 0 for the blank. A space or a point ends a number.",
  label: "Type what each tile shows. Equal labels are identical tiles.",
  ignore: "Tap the tiles that may end anywhere.",
};

export function SetupTip(): VNode {
  if (layout.value) return <p class="tip">{layoutTip(layout.value)}</p>;
  const isByLabel = tool.value === "type" && typesLabels();
  return (
    <p class="tip">
      {isByLabel
        ? "Type the labels row by row, with a space after each and _ for the blank."
        : TIPS[tool.value]}
    </p>
  );
}

/** The board is out of sight of the controls that change what it is for. */
function showBoard(): void {
  scrollTo(0, 0);
}

/** Clears, and puts the caret in the first cell once the fields are drawn. */
function clearAndType(): void {
  setup.clear();
  showBoard();
  queueMicrotask(() =>
    document.querySelector<HTMLElement>(".field")?.focus({ preventScroll: true }),
  );
}

function KindPicker(): VNode {
  const kinds: OfferedKind[] = ["board", "klotski", "rush-hour", "tiles"];
  return (
    <div class="kinds">
      <Choice
        label="Kind of puzzle"
        options={kinds.map((kind) => [kind, KINDS[kind]] as const)}
        value={puzzle.value.kind}
        onChange={(kind) => kind !== "blocks" && chooseKind(kind)}
      />
    </div>
  );
}

/** Above the board stand the kinds of puzzle, or a sign of what is being edited. */
export function SetupBoard(): VNode {
  const marking = { swap: null, type: null, label: "Labelling tiles", ignore: "Ignoring tiles" }[
    tool.value
  ];
  const sign = !layout.value && (marking ?? (setup.part.value === "goal" && "Editing the goal"));
  const done = (): void => {
    if (marking) tool.value = "swap";
    else setup.choosePart("board");
  };
  return (
    <>
      {sign ? (
        <div class="sign" role="status">
          <Pencil aria-hidden />
          <strong>{sign}</strong>
          <Button label="Done" look="quiet" onClick={done} />
        </div>
      ) : (
        <KindPicker />
      )}
      {layout.value ? <LayoutEditor layout={layout.value} /> : <EditBoard />}
    </>
  );
}

export function SetupPanel(): VNode {
  if (layout.value) return <LayoutPanel layout={layout.value} />;
  const isGoal = setup.part.value === "goal";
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
            value={tool.value}
            onChange={(chosen: Tool) => {
              setup.chooseTool(chosen);
            }}
          />
          <Button
            label="Solve it"
            icon={Route}
            look="primary"
            disabled={!isWhole.value}
            onClick={solve}
          />
        </div>
        <div class="buttons even starts">
          <ImageButton label="Take a photo" icon={Camera} camera onChoose={startFromPhoto} />
          <ImageButton label="Open a picture" icon={Image} onChoose={startFromPhoto} />
        </div>
        <Verdict />
        <SizePicker size={setup.size.value} most={MAX_SIDE} onChange={setup.resize} />
        <div class="toolbar">
          <Button
            label="Scramble"
            icon={Shuffle}
            disabled={faultsOf(setup.goal.value) !== null}
            onClick={setup.scramble}
          />
          <Button label="Paste" icon={ClipboardPaste} onClick={showPaste} />
          <Button
            label={isGoal ? "Clear goal" : "Clear"}
            icon={Eraser}
            disabled={isGoal && typesLabels()}
            onClick={clearAndType}
          />
          <UndoEdit />
        </div>
      </section>
      <section class="card ruled">
        <GoalPicker />
        <TileMarkers />
        <PicturePicker />
      </section>
    </>
  );
}

function GoalPicker(): VNode {
  const { goal } = setup.draft.value;
  const custom = typeof goal !== "string";
  const standard = (Object.keys(GOALS) as GoalName[]).map((name) => {
    const { tiles } = goalBoard(name, { width: 3, height: 3 });
    const sketch = (
      <Sketch key="sketch" width={3} cells={tiles.map((tile) => String(tile || ""))} />
    );
    return [name, [sketch, GOALS[name]]] as const;
  });
  const choose = (name: GoalName | "own"): void => {
    setup.chooseGoal(name);
    if (name === "own") showBoard();
  };
  return (
    <div class="stack">
      <h2>Goal</h2>
      <Choice
        label="Goal"
        look="cards"
        options={[...standard, ["own", [<Pencil key="icon" aria-hidden />, "My own"]]]}
        value={custom ? "own" : goal}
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
          onChange={(part: Part) => {
            setup.choosePart(part);
            showBoard();
          }}
        />
      )}
    </div>
  );
}

function TileMarkers(): VNode {
  const take = (chosen: Tool) => (): void => {
    setup.chooseTool(chosen);
    showBoard();
  };
  const disabled = !isWhole.value;
  return (
    <Row title="Tiles">
      <Button label="Label" icon={Tag} disabled={disabled} onClick={take("label")} />
      <Button label="Ignore" icon={EyeOff} disabled={disabled} onClick={take("ignore")} />
      {!isPlain(setup.draft.value) && (
        <Button
          label="Plain numbers again"
          icon={Trash2}
          look="bare"
          onClick={() => setup.edit(UNMARKED)}
        />
      )}
    </Row>
  );
}

function PicturePicker(): VNode {
  const { picture, photo } = setup.draft.value;
  return (
    <Row title="Picture">
      {photo && <Button label="Check the photo" icon={ScanSearch} onClick={() => enter("photo")} />}
      {picture ? (
        <>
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
          <Button label="Remove" icon={Trash2} onClick={() => setup.edit({ picture: null })} />
        </>
      ) : (
        <ImageButton label="Use your own" icon={ImagePlus} onChoose={choosePicture} />
      )}
    </Row>
  );
}
