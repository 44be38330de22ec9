// The button that takes back an edit of the puzzle, in each view that makes them.

import { Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { earlier, undoEdit } from "../state/puzzle";
import { Button } from "./controls";

export function UndoEdit(): VNode {
  const isFirst = earlier.value.length === 0;
  return <Button label="Undo" icon={Undo2} disabled={isFirst} onClick={undoEdit} />;
}
