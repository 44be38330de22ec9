"""The puzzle as a Gymnasium environment.

    env = gymnasium.make("slidewise.gym:SlidingPuzzle-v0", size=3, distance=(1, 10))

For many boards at once, `slidewise.step` and `slidewise.legal_moves` are far quicker than a vector
of environments.
"""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

import slidewise
from slidewise._types import BoardLike, Distances, SizeLike

try:
    import gymnasium
except ImportError as error:
    raise ImportError("slidewise.gym needs Gymnasium: pip install 'slidewise[gym]'") from error

__all__ = ["SlidingPuzzleEnv"]

Observation: TypeAlias = NDArray[np.uint16]

# Well above the 80 moves of the hardest 4x4 board. `gymnasium.make` can set another limit.
_MAX_EPISODE_STEPS = 200


class SlidingPuzzleEnv(gymnasium.Env[Observation, np.int64]):
    """An episode starts at a random solvable board, and ends at the goal.

    An observation is the board, with 0 for the blank. The actions 0 to 3 are U, D, L and R. Each
    has the reward -1, even an illegal one, which changes nothing; so the best return is minus the
    board's distance. `info["action_mask"]` has a 1 for each legal action.

    Args:
        size: 4, "4x3" or (4, 3), width first.
        goal: "last", "first", "spiral", or a board, but no target.
        distance: The distance of the first board, or a range, as for `slidewise.scramble`. `reset`
            takes another under `options={"distance": ...}`, or a board under "board".
        notation: Whether an action says where the "tile" goes, or the "blank".
        render_mode: "ansi" makes `render` return a drawing.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        size: SizeLike = 3,
        *,
        goal: BoardLike | None = None,
        distance: Distances | None = None,
        notation: Literal["tile", "blank"] = "tile",
        render_mode: str | None = None,
    ) -> None:
        self._solver = slidewise.Solver(goal=goal)
        self._size, self._distance, self._notation = size, distance, notation
        # Each of these is an array of one board.
        self._goal = self._board = self._solver.scramble(size, count="all", distance=0)
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(4)
        shape = self._goal.shape[1:]
        self.observation_space = gymnasium.spaces.Box(0, self._goal.size - 1, shape, np.uint16)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        options = options or {}
        if "board" in options:
            board = slidewise.Board(options["board"], size=self._size)
            self._board = np.array([board.tolist()], np.uint16)
        else:
            self._board = self._solver.scramble(
                self._size,
                count=1,
                seed=int(self.np_random.integers(2**63)),
                distance=options.get("distance", self._distance),
            )
        return self._board[0].copy(), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._board = slidewise.step(self._board, action, notation=self._notation)
        is_solved = np.array_equal(self._board, self._goal)
        return self._board[0].copy(), -1.0, is_solved, False, self._info()

    def render(self) -> Any:
        return slidewise.Board(self._board[0]).grid() if self.render_mode == "ansi" else None

    def _info(self) -> dict[str, Any]:
        mask = slidewise.legal_moves(self._board, notation=self._notation)[0]
        return {"action_mask": mask.astype(np.int8)}


gymnasium.register(
    "SlidingPuzzle-v0", "slidewise.gym:SlidingPuzzleEnv", max_episode_steps=_MAX_EPISODE_STEPS
)
