//! The one reader, and the writers of boards and moves.
