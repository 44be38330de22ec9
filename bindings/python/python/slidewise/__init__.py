"""Optimal and short solutions of sliding-tile puzzles of any size, Klotski and Rush Hour.

>>> import slidewise
>>> slidewise.distance([[4, 1, 2], [5, 0, 3]])
5
>>> slidewise.solve("1 0 3/4 2 5/7 8 6").moves
'ULU'

The functions here are the methods of one `Solver`, whose documentation lists their options.
`slidewise.dask` spreads the bulk calls or one hard proof over a cluster, and `slidewise.gym` has a
Gymnasium environment.
"""

from slidewise._answers import (
    Bounds,
    Census,
    Choice,
    Grade,
    Hint,
    JudgedStage,
    Labels,
    Lesson,
    Stage,
    StagedSolution,
    Step,
    Trajectories,
    Verdict,
)
from slidewise._errors import CancelledError, UnprovenError, UnsolvableError
from slidewise._images import Reading, read_image
from slidewise._native import UNPROVEN, UNSOLVABLE, Board, Cancel, Layout, Solution
from slidewise._native import VERSION as _VERSION
from slidewise._solver import DEFAULT as _DEFAULT
from slidewise._solver import Solver
from slidewise._steps import legal_moves, step
from slidewise._types import BoardLike, Options

__version__ = _VERSION

best_moves = _DEFAULT.best_moves
bounds = _DEFAULT.bounds
build_tables = _DEFAULT.build_tables
census = _DEFAULT.census
compare = _DEFAULT.compare
compare_depths = _DEFAULT.compare_depths
distance = _DEFAULT.distance
distances = _DEFAULT.distances
grade = _DEFAULT.grade
hint = _DEFAULT.hint
is_solvable = _DEFAULT.is_solvable
label = _DEFAULT.label
next_step = _DEFAULT.next_step
scramble = _DEFAULT.scramble
solve = _DEFAULT.solve
solve_all = _DEFAULT.solve_all
solve_in_stages = _DEFAULT.solve_in_stages
teach = _DEFAULT.teach
trajectories = _DEFAULT.trajectories
verify = _DEFAULT.verify

__all__ = [
    "UNPROVEN",
    "UNSOLVABLE",
    "Board",
    "BoardLike",
    "Bounds",
    "Cancel",
    "CancelledError",
    "Census",
    "Choice",
    "Grade",
    "Hint",
    "JudgedStage",
    "Labels",
    "Layout",
    "Lesson",
    "Options",
    "Reading",
    "Solution",
    "Solver",
    "Stage",
    "StagedSolution",
    "Step",
    "Trajectories",
    "UnprovenError",
    "UnsolvableError",
    "Verdict",
    "best_moves",
    "bounds",
    "build_tables",
    "census",
    "compare",
    "compare_depths",
    "distance",
    "distances",
    "grade",
    "hint",
    "is_solvable",
    "label",
    "legal_moves",
    "next_step",
    "read_image",
    "scramble",
    "solve",
    "solve_all",
    "solve_in_stages",
    "step",
    "teach",
    "trajectories",
    "verify",
]

# Pickles and tracebacks name the public place, so that the private modules can change.
for _class in (
    Bounds,
    CancelledError,
    Census,
    Choice,
    Grade,
    Hint,
    JudgedStage,
    Labels,
    Lesson,
    Reading,
    Solver,
    Stage,
    StagedSolution,
    Step,
    Trajectories,
    UnprovenError,
    UnsolvableError,
    Verdict,
):
    _class.__module__ = __name__
