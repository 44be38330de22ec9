//! What the command prints: answers as text or JSON, and notes and progress on standard error.

pub mod depths;
pub mod grades;
pub mod lessons;
pub mod missed_goal;
pub mod moves;
pub mod no_solution;
pub mod phrases;
pub mod progress;
pub mod report;
pub mod screen;
pub mod stages;
pub mod stdout;
pub mod steps;
