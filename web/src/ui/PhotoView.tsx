// The view that checks a reading: the photo with its grid, and beside it the board that was read.

import { signal } from "@preact/signals";
import {
  ArrowLeft,
  Camera,
  CircleAlert,
  CircleCheck,
  ImagePlus,
  LoaderCircle,
  RefreshCw,
  Route,
  SquareDashed,
  Trash2,
} from "lucide-preact";
import type { VNode } from "preact";
import { labelOf, locate } from "../model/board";
import { checkedPart, type Photo } from "../model/photo";
import { imageUrl } from "../state/images";
import { chooseFinishedPicture, correctPhoto, mend, startFromPhoto } from "../state/photo";
import { problem } from "../state/problem";
import { swapping } from "../state/puzzle";
import { enter, solve } from "../state/session";
import { draft as boardDraft, size } from "../state/setup";
import { Button, ImageButton, SizePicker } from "./controls";
import { TapBoard } from "./EditBoard";
import { PhotoFrame } from "./PhotoFrame";
import { UndoEdit } from "./UndoEdit";
import { Verdict } from "./Verdict";
import { describeCell } from "./words";

/** The most cells along a side that the reader of pictures takes. */
const MAX_SIDE = 10;

/** The photo in which the gap is about to be tapped. Any change to it calls that off. */
const seeksGap = signal<Photo | null>(null);

export function PhotoBoard(): VNode | null {
  const { photo, board } = boardDraft.value;
  if (!photo) return null;
  const moveGap = (gapGiven: number): void => correctPhoto({ gapGiven, checked: [] });
  return (
    <div class="pair">
      <PhotoFrame
        key={photo.image}
        photo={photo}
        size={photo.sizeGiven ?? size.value}
        gap={photo.straightened && !photo.pending ? board.tiles.indexOf(0) : -1}
        onGap={seeksGap.value === photo ? moveGap : undefined}
      />
      {photo.straightened && <TapBoard part={checkedPart(photo)} />}
    </div>
  );
}

export function PhotoTip(): VNode | null {
  const { photo } = boardDraft.value;
  if (!photo?.straightened) return null;
  return (
    <p class="tip">
      {photo.pieces ? "Swap pieces until the picture is right." : "Tap two tiles to swap them."}
    </p>
  );
}

export function PhotoPanel(): VNode | null {
  const { photo } = boardDraft.value;
  if (!photo) return null;
  const isRead = photo.straightened !== null && !photo.pending;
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
      <div class="toolbar">
        <UndoEdit />
        {photo.straightened ? (
          <Button
            label={seeksGap.value === photo ? "Keep the gap" : "Move the gap"}
            icon={SquareDashed}
            disabled={photo.pending}
            onClick={() => {
              seeksGap.value = seeksGap.value === photo ? null : photo;
              scrollTo(0, 0);
            }}
          />
        ) : (
          <Button
            label="Try again"
            icon={RefreshCw}
            disabled={photo.pending}
            onClick={() => correctPhoto({})}
          />
        )}
        <ImageButton label="New picture" icon={Camera} onChoose={startFromPhoto} />
      </div>
      <SizePicker
        size={photo.sizeGiven ?? size.value}
        most={MAX_SIDE}
        onChange={(sizeGiven) => correctPhoto({ sizeGiven, gapGiven: null })}
      />
      {photo.finished ? (
        <Button
          label="Remove the finished picture"
          icon={Trash2}
          onClick={() => correctPhoto({ finished: null })}
        />
      ) : (
        (photo.pieces || !photo.straightened) && (
          <ImageButton
            label="Add the finished picture"
            icon={ImagePlus}
            onChoose={chooseFinishedPicture}
          />
        )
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
  if (photo.pending) {
    return say("calm", <LoaderCircle class="spin" aria-hidden />, "Reading the picture");
  }
  if (!photo.straightened) {
    return say("bad", alert, `Nothing was read: ${doubts}.`);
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
  const draft = boardDraft.value;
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
