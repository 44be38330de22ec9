//! Lessons: a board solved by a human method, one explained step at a time.
