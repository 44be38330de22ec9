//! Tools for players and game makers, built on the solver.
