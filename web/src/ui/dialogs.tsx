// The ways in and out of the page: pasting a board, and sharing a link.

import { CircleAlert, Share2 } from "lucide-preact";
import type { VNode } from "preact";
import { LAYOUT_KINDS } from "../model/layout";
import { shareLink } from "../state/address";
import { deleteImages } from "../state/images";
import { paste, pasted, pasteError } from "../state/paste";
import { startFromPhoto } from "../state/photo";
import { dialog } from "../state/view";
import { Button, CopyField, Dialog } from "./controls";
import { GoalDialog } from "./Goal";
import { UnsolvableDialog } from "./Verdict";
import { KINDS } from "./words";

function close(): void {
  dialog.value = null;
}

export function showShare(): void {
  dialog.value = "share";
}

export function showPaste(): void {
  pasteError.value = null;
  dialog.value = "paste";
}

/** A paste or a drop anywhere on the page is a puzzle, as text or as a picture. */
function take(event: Event, data: DataTransfer | null): void {
  const [text, file] = [data?.getData("text") ?? "", data?.files[0]];
  // A spreadsheet offers a picture of the cells beside their text, and a browser an image's address.
  if (file && !/\d\s+\S|\S\s+\d/.test(text.replace(file.name, ""))) {
    event.preventDefault();
    close();
    if (file.type.startsWith("text/")) void file.text().then(paste);
    else void startFromPhoto(file);
    return;
  }
  const oneTile = event.target instanceof HTMLInputElement && /^(\d{1,3}|\D{1,3})$/u.test(text);
  if (dialog.value !== null || text === "" || oneTile) return;
  event.preventDefault();
  void paste(text);
}

export function listenForPuzzles(): void {
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer));
}

export function Dialogs(): VNode | null {
  const shown = dialog.value;
  if (shown === null) return null;
  if (shown === "unsolvable") return <UnsolvableDialog />;
  if (shown === "goal") return <GoalDialog onClose={close} />;
  if (shown === "delete") return <DeleteDialog />;
  return shown === "share" ? <ShareDialog /> : <PasteDialog />;
}

function DeleteDialog(): VNode {
  const confirm = (): void => {
    close();
    void deleteImages();
  };
  return (
    <Dialog title="Delete stored pictures" onClose={close}>
      <p>
        This deletes every photo and picture that this page keeps in your browser. Your puzzles
        stay, with numbers on their tiles. It cannot be undone.
      </p>
      <div class="buttons even">
        <Button label="Keep them" onClick={close} />
        <Button label="Delete them" look="primary" onClick={confirm} />
      </div>
    </Dialog>
  );
}

function ShareDialog(): VNode {
  const url = shareLink();
  // It rejects when the person closes the system's sheet, which is no error.
  const send = (): void => void navigator.share({ url }).catch(() => {});
  return (
    <Dialog title="Share this puzzle" onClose={close}>
      <p class="aside">The link holds the board and the goal. A picture stays on this device.</p>
      <CopyField label="Link" text={url}>
        {"share" in navigator && <Button label="Send" icon={Share2} onClick={send} />}
      </CopyField>
    </Dialog>
  );
}

function PasteDialog(): VNode {
  const error = pasteError;
  const submit = (form: HTMLFormElement): void => {
    const field = (name: string): string => String(new FormData(form).get(name) ?? "");
    void paste(field("text"), {
      size: field("size"),
      blank: field("blank"),
      columns: field("columns"),
      puzzle: field("puzzle"),
      pairs: field("pairs") !== "",
    });
  };
  return (
    <Dialog title="Paste a board" onClose={close}>
      <p class="aside">
        Rows on separate lines or between slashes, a list, cells from a spreadsheet, or a picture. A
        board under “Goal:” is the goal, and may have ? for a cell that does not matter. Klotski and
        Rush Hour take a letter for each piece, and # is a wall.
      </p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <textarea
          name="text"
          aria-label="Board as text"
          aria-invalid={error.value !== null}
          rows={6}
          spellcheck={false}
          autocapitalize="off"
          placeholder={"1 0 3\n4 2 5\n7 8 6"}
          value={pasted.value}
          onInput={({ currentTarget }) => {
            pasted.value = currentTarget.value;
          }}
        />
        {error.value !== null && (
          <>
            <div class="callout bad" role="alert">
              <CircleAlert aria-hidden />
              <p>{error.value}</p>
            </div>
            <div class="buttons even">
              <label class="aside">
                Size, if unclear
                <input class="text" name="size" placeholder="such as 4x3" autocapitalize="off" />
              </label>
              <label class="aside">
                Blank, if unclear
                <input class="text" name="blank" placeholder="such as 16" autocapitalize="off" />
              </label>
            </div>
            <div class="buttons even">
              <label class="aside">
                Columns, if unclear
                <input
                  class="text"
                  name="columns"
                  placeholder="such as 2-17"
                  autocapitalize="off"
                />
              </label>
              <label class="aside">
                Kind, if unclear
                <select class="text" name="puzzle">
                  <option value="">Any</option>
                  {LAYOUT_KINDS.map((kind) => (
                    <option key={kind} value={kind}>
                      {kind === "tiles" ? "Walls or several blanks" : KINDS[kind]}
                    </option>
                  ))}
                </select>
              </label>
            </div>
          </>
        )}
        <label class="check">
          <input type="checkbox" name="pairs" />
          Start, then goal
        </label>
        <button type="submit" class="button primary">
          Use this board
        </button>
      </form>
    </Dialog>
  );
}
