// Chooses the dialog to show, and takes a puzzle that is pasted or dropped anywhere on the page.

import { Share2 } from "lucide-preact";
import type { VNode } from "preact";
import { shareLink } from "../state/address";
import { deleteImages } from "../state/images";
import { paste, pasteError } from "../state/paste";
import { startFromPhoto } from "../state/photo";
import { dialog } from "../state/view";
import { Button, CopyField, Dialog } from "./controls";
import { GoalDialog } from "./Goal";
import { PasteDialog } from "./PasteDialog";
import { UnsolvableDialog } from "./Verdict";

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
  return shown === "share" ? <ShareDialog /> : <PasteDialog onClose={close} />;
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
