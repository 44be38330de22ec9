// The dialog for a puzzle as text. If that is refused, it asks for what may settle it.

import { CircleAlert } from "lucide-preact";
import type { VNode } from "preact";
import { LAYOUT_KINDS } from "../model/layout";
import { paste, pasted, pasteError } from "../state/paste";
import { Dialog } from "./controls";
import { capitalised, KINDS } from "./words";

/** The clues that are typed, each with an example. */
const CLUES = { size: "4x3", blank: "16", columns: "2-17" };

function submit(form: HTMLFormElement): void {
  const field = (name: string): string => String(new FormData(form).get(name) ?? "");
  void paste(field("text"), {
    size: field("size"),
    blank: field("blank"),
    columns: field("columns"),
    puzzle: field("puzzle"),
    pairs: field("pairs") !== "",
  });
}

export function PasteDialog({ onClose }: { onClose: () => void }): VNode {
  const error = pasteError.value;
  return (
    <Dialog title="Paste a board" onClose={onClose}>
      {error === null && (
        <p class="aside">
          Rows on separate lines or between slashes, a list, cells from a spreadsheet, or a picture.
          A board under “Goal:” is the goal, and may have ? for a cell that does not matter. Klotski
          and Rush Hour take a letter for each piece, and # is a wall.
        </p>
      )}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <textarea
          name="text"
          aria-label="Board as text"
          aria-invalid={error !== null}
          rows={5}
          spellcheck={false}
          autocapitalize="off"
          placeholder={"1 0 3\n4 2 5\n7 8 6"}
          value={pasted.value}
          onInput={({ currentTarget }) => {
            pasted.value = currentTarget.value;
          }}
        />
        {error !== null && (
          <>
            <div class="callout bad" role="alert">
              <CircleAlert aria-hidden />
              <p>{error}</p>
            </div>
            <Clues />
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

function Clues(): VNode {
  return (
    <div class="clues">
      {Object.entries(CLUES).map(([name, example]) => (
        <label key={name} class="aside">
          {capitalised(name)}, if unclear
          <input class="text" name={name} placeholder={`such as ${example}`} autocapitalize="off" />
        </label>
      ))}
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
  );
}
