// The next few moves, large enough to read while both hands are on a real puzzle.

import type { ComponentChildren, VNode } from "preact";
import { rules, start, turnsMade } from "../state/game";
import { playing } from "../state/session";
import { upcoming } from "../state/upcoming";
import { widthInEms } from "./measure";
import { Arrow } from "./Tray";
import { describeTurn, legsOf } from "./words";

/** With labels wider than this, fewer moves are shown, each with more room. */
const LONG_EMS = 3;
const LONG_TURNS_SHOWN = 3;

/** `children` stand in the place of the moves, when there are none. */
export function NextMoves({ children }: { children?: ComponentChildren }): VNode {
  const ems = widthInEms(start.value.tiles.filter((tile) => tile > 0).map(rules.value.label));
  const turns = upcoming.value.slice(0, ems > LONG_EMS ? LONG_TURNS_SHOWN : undefined);
  const [[first], made] = [turns, turnsMade.value.length];
  return (
    <div class="next">
      <ol aria-label="Next moves" data-long={ems > LONG_EMS || undefined} style={{ "--ems": ems }}>
        {turns.map((turn, ahead) => (
          <li key={made + ahead}>
            <span aria-hidden>{turn.label}</span>
            <span class="legs" aria-hidden>
              {legsOf(turn.path).flatMap(({ way, cells }, leg) => [
                <Arrow key={`${leg}${way}`} way={way} />,
                cells > 1 && cells,
              ])}
            </span>
            <span class="unseen">{describeTurn(turn)}</span>
          </li>
        ))}
      </ol>
      {children}
      <p class="unseen" role="status">
        {first && !playing.value && `Next: ${describeTurn(first)}`}
      </p>
    </div>
  );
}
