// The view that checks a reading: the photo with its grid, and beside it the board that was read.

import { useSignal } from "@preact/signals";
import {
  ArrowLeft,
  Camera,
  CircleAlert,
  CircleCheck,
  ImagePlus,
  LoaderCircle,
  Route,
} from "lucide-preact";
import type { TargetedPointerEvent, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { labelOf, locate, type Size } from "../model/board";
import { type Corners, type Photo, type Point, perspective } from "../model/photo";
import { imageUrl } from "../state/images";
import { chooseFinishedPicture, correctPhoto, mend, reading, startFromPhoto } from "../state/photo";
import { enter, solve } from "../state/session";
import { problem, puzzle, size, swapping } from "../state/setup";
import { Button, ImageButton, SizePicker } from "./controls";
import { TapBoard } from "./EditBoard";
import { ARROW_KEYS } from "./Tray";
import { Verdict } from "./Verdict";
import { describeCell } from "./words";

/** The most cells along a side that the reader of pictures takes. */
const MAX_SIDE = 10;
const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** How far an arrow key moves a corner, in shares of the photo. */
const KEY_STEPS = { U: [0, -0.01], D: [0, 0.01], L: [-0.01, 0], R: [0.01, 0] } as const;

function shownPhoto(): Photo | null {
  return reading.value ?? puzzle.value.photo;
}

export function PhotoBoard(): VNode | null {
  const photo = shownPhoto();
  const unread = photo?.straightened === null && photo.doubts.length === 0 && !reading.value;
  // A reload or Undo may return to a photo that was not read yet.
  useEffect(() => {
    if (unread) correctPhoto({});
  }, [unread]);
  if (!photo) return null;
  return (
    <div class="pair">
      <Outline photo={photo} size={photo.sizeGiven ?? size.value} />
      {photo.straightened && <TapBoard part={photo.pieces ? "goal" : "board"} />}
    </div>
  );
}

export function PhotoTip(): VNode {
  const photo = shownPhoto();
  const swap = photo?.pieces
    ? "Swap pieces until the picture is right."
    : "Tap two tiles to swap them.";
  return <p class="tip">Drag corners to fit. {photo?.straightened && swap}</p>;
}

function Outline({ photo, size: { width, height } }: { photo: Photo; size: Size }): VNode {
  const moved = useSignal<Corners | null>(null);
  const corners = moved.value ?? photo.corners;
  const place = perspective(corners);
  const line = (a: Point, b: Point): string => `M${a.x} ${a.y}L${b.x} ${b.y}`;
  const shares = (count: number): number[] =>
    Array.from({ length: count + 1 }, (_, at) => at / count);
  const grid = [
    ...shares(width).map((u) => line(place(u, 0), place(u, 1))),
    ...shares(height).map((v) => line(place(0, v), place(1, v))),
  ].join("");

  const put = (index: number, x: number, y: number): void => {
    const inside = (share: number): number => Math.min(Math.max(share, 0), 1);
    const at = (other: 0 | 1 | 2 | 3): Point =>
      other === index ? { x: inside(x), y: inside(y) } : corners[other];
    moved.value = [at(0), at(1), at(2), at(3)];
  };
  const drag = (event: TargetedPointerEvent<HTMLElement>, index: number): void => {
    const box = event.currentTarget.parentElement?.getBoundingClientRect();
    if (!box || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    put(index, (event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height);
  };
  const release = (): void => {
    if (moved.value) correctPhoto({ corners: moved.value, cornersGiven: true });
    moved.value = null;
  };
  return (
    <div class="photo" style={{ "--aspect": photo.aspect }}>
      <img src={imageUrl(photo.image)} alt="Your puzzle" draggable={false} />
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path d={grid} />
        <path d={grid} />
      </svg>
      {corners.map(({ x, y }, index) => (
        <button
          key={CORNER_NAMES[index]}
          type="button"
          aria-label={`${CORNER_NAMES[index]} corner`}
          style={{ "--x": x, "--y": y }}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={(event) => drag(event, index)}
          onLostPointerCapture={release}
          onKeyDown={(event) => {
            const way = ARROW_KEYS[event.key];
            if (!way) return;
            event.preventDefault();
            put(index, x + KEY_STEPS[way][0], y + KEY_STEPS[way][1]);
          }}
          onKeyUp={release}
        />
      ))}
    </div>
  );
}

export function PhotoPanel(): VNode | null {
  const photo = shownPhoto();
  if (!photo) return null;
  const isRead = photo.straightened !== null && reading.value === null;
  return (
    <section class="card">
      <div role="status" aria-label="Reading">
        <Outcome photo={photo} />
      </div>
      {isRead && !photo.pieces && <Mender photo={photo} />}
      {isRead && problem.value && !swapping.value && photo.doubtful.length === 0 && <Verdict />}
      <div class="buttons even">
        <Button label="Set up" icon={ArrowLeft} onClick={() => enter("setup")} />
        <Button label="Solve it" icon={Route} look="primary" disabled={!isRead} onClick={solve} />
      </div>
      <SizePicker
        size={photo.sizeGiven ?? size.value}
        most={MAX_SIDE}
        onChange={(sizeGiven) => correctPhoto({ sizeGiven })}
      />
      {!photo.straightened && !reading.value && (
        <ImageButton label="Try another picture" icon={Camera} onChoose={startFromPhoto} />
      )}
      {(photo.pieces || photo.finished || !photo.straightened) && (
        <ImageButton
          label={photo.finished ? "Change the finished picture" : "Add the finished picture"}
          icon={ImagePlus}
          onChoose={chooseFinishedPicture}
        />
      )}
    </section>
  );
}

function Outcome({ photo }: { photo: Photo }): VNode {
  const say = (tone: string, icon: VNode, text: string): VNode => (
    <div class={`callout ${tone}`}>
      {icon}
      <p>{text}</p>
    </div>
  );
  const [doubts, alert] = [photo.doubts.join(", and "), <CircleAlert key="icon" aria-hidden />];
  if (reading.value || (!photo.straightened && !doubts)) {
    return say("calm", <LoaderCircle class="spin" aria-hidden />, "Reading the picture");
  }
  if (!photo.straightened) {
    return say(
      "bad",
      alert,
      `Nothing was read: ${doubts}. Set the corners and the size, or try another picture.`,
    );
  }
  if (photo.pieces && !photo.finished) {
    return say(
      "warning",
      alert,
      "The pieces were fitted together. Is the picture right? If not, swap pieces, or add the finished picture.",
    );
  }
  if (doubts) return say("warning", alert, `Compare it with your puzzle: ${doubts}.`);
  const { width, height } = size.value;
  return say("calm", <CircleCheck aria-hidden />, `A ${width}x${height} board was read.`);
}

/** Shows the first doubtful cell as the photo has it, with the tiles that it may hold. */
function Mender({ photo }: { photo: Photo }): VNode | null {
  const draft = puzzle.value;
  const cell = draft.board.tiles.findIndex((tile) => photo.doubtful.includes(tile));
  if (cell < 0) return null;
  const [{ width, height }, { row, column }] = [size.value, locate(draft.board, cell)];
  const url = imageUrl(photo.straightened);
  const crop = {
    backgroundImage: url && `url("${url}")`,
    backgroundSize: `${width * 100}% ${height * 100}%`,
    backgroundPosition: `${(100 * column) / (width - 1)}% ${(100 * row) / (height - 1)}%`,
  };
  const [seen = 0] = draft.board.tiles.slice(cell);
  const others = photo.doubtful.filter((tile) => tile !== seen).sort((a, b) => a - b);
  return (
    <fieldset class="mender">
      <legend>Which tile is this, in {describeCell(draft.board, cell)}?</legend>
      <span class="crop" style={crop} />
      {[seen, ...others].map((tile) => (
        <Button
          key={tile}
          label={tile ? labelOf(draft, tile) : "Blank"}
          look={tile === seen ? "likely" : undefined}
          onClick={() => mend(cell, tile)}
        />
      ))}
    </fieldset>
  );
}
