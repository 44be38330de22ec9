// The page: a header with the views, the board, and the controls of the present view.

import { CircleAlert, Info, Link, X } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { hasImages } from "../state/images";
import { layout } from "../state/layout";
import { notice, unsaved } from "../state/notice";
import { isWhole } from "../state/problem";
import { enter } from "../state/session";
import { dialog, mode } from "../state/view";
import { Button } from "./controls";
import { Dialogs, showShare } from "./dialogs";
import { GameBoard } from "./GameBoard";
import { PlayPanel, SolvePanel } from "./GamePanels";
import { GoalLine } from "./Goal";
import { LearnBoard, LearnPanel } from "./LearnPanel";
import { PhotoBoard, PhotoPanel, PhotoTip } from "./PhotoView";
import { SetupBoard, SetupPanel, SetupTip } from "./SetupPanel";

const VIEWS = {
  setup: { name: "Set up", Board: SetupBoard, Tip: SetupTip, Panel: SetupPanel },
  photo: { name: "Check the photo", Board: PhotoBoard, Tip: PhotoTip, Panel: PhotoPanel },
  solve: { name: "Solve", Board: GameBoard, Tip: SolveTip, Panel: SolvePanel },
  learn: { name: "Learn", Board: LearnBoard, Tip: LearnTip, Panel: LearnPanel },
  play: { name: "Play", Board: GameBoard, Tip: PlayTip, Panel: PlayPanel },
};

export function App(): VNode {
  const view = VIEWS[mode.value];
  const { name, Board, Tip, Panel } = view;
  const main = useRef<HTMLElement>(null);
  const shown = useRef(view);
  // The button that changed the view may be gone, and on a phone the board may be out of sight.
  useLayoutEffect(() => {
    if (shown.current === view) return;
    shown.current = view;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [view]);
  return (
    <>
      <Header />
      <Notice />
      <main ref={main} tabIndex={-1} aria-label={name} data-view={mode.value}>
        <div class="table">
          <Board />
          <GoalLine />
          <Tip />
        </div>
        <div class="panel">
          <Panel />
        </div>
      </main>
      <footer>
        Nothing you enter leaves your browser.
        {unsaved.value && " It cannot be saved here, so share a link to keep it."}
        {hasImages.value && (
          <Button label="Delete stored pictures" look="quiet" onClick={askToDelete} />
        )}
      </footer>
      <Dialogs />
    </>
  );
}

function askToDelete(): void {
  dialog.value = "delete";
}

function Header(): VNode {
  const views = (["setup", "solve", "learn", "play"] as const).filter(
    (view) => view !== "learn" || !layout.value,
  );
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" width={26} height={26} />
        <span>slidewise</span>
      </h1>
      <nav class="segments" aria-label="Views">
        {views.map((view) => (
          <button
            key={view}
            type="button"
            aria-current={view === (mode.value === "photo" ? "setup" : mode.value)}
            aria-disabled={view !== "setup" && !isWhole.value}
            onClick={() => enter(view)}
          >
            {VIEWS[view].name}
          </button>
        ))}
      </nav>
      <Button
        label="Share"
        icon={Link}
        look="quiet"
        disabled={!isWhole.value}
        onClick={showShare}
      />
    </header>
  );
}

function Notice(): VNode | null {
  const dismiss = (): void => {
    notice.value = null;
  };
  if (notice.value === null) return null;
  const { text, tone, action } = notice.value;
  return (
    <div class={`callout notice ${tone}`} role="alert">
      {tone === "bad" ? <CircleAlert aria-hidden /> : <Info aria-hidden />}
      <p>
        {text} {action && <Button label={action.label} look="quiet" onClick={action.run} />}
      </p>
      <Button label="Dismiss" icon={X} look="bare" onClick={dismiss} />
    </div>
  );
}

function SolveTip(): VNode {
  return (
    <p class="tip keys">
      <kbd>Space</kbd> play or pause <kbd>N</kbd> next move <kbd>Z</kbd> back
    </p>
  );
}

function LearnTip(): VNode {
  return (
    <p class="tip keys">
      Make the moves yourself, or <kbd>Space</kbd> show me <kbd>N</kbd> next move <kbd>Z</kbd> undo
    </p>
  );
}

function PlayTip(): VNode {
  if (layout.value) return <p class="tip">Drag a piece, or tap it and then an empty cell.</p>;
  return (
    <>
      <p class="tip touch">Tap or swipe a tile to slide it.</p>
      <p class="tip keys">
        Click a tile, or use the arrow keys. <kbd>H</kbd> hint <kbd>Z</kbd> undo
      </p>
    </>
  );
}
