//! Takes a question to the code that answers it, and keeps the tables for the next.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use slidewise::quantities::{parse_bytes, parse_threads};
use slidewise::{AnyEntry, Cache, Options, Resources, Solver};

use crate::answer::{Answer, json, with_field};
use crate::boards::BoardQuestion;
use crate::call::{Call, HAS_TOOLS, Watch};
use crate::failure::Failure;
#[cfg(feature = "blocks")]
use crate::layouts;
use crate::question::{Ask, Question};
use crate::{reading, scrambles};

/// Answers questions, and keeps the tables that it builds. Threads can share one.
#[derive(Debug)]
pub struct Session {
    resources: Resources,
    usual: Arc<Solver>,
    /// The solver for the last resources that a question named.
    named: Mutex<Option<(NamedResources, Arc<Solver>)>>,
}

/// A question's `threads`, `memory` and `cache`.
type NamedResources = [Option<String>; 3];

impl Session {
    /// A session that uses `resources`, unless a question names others.
    pub fn new(resources: Resources) -> Self {
        let usual = Arc::new(Solver::with(resources.clone()));
        Self { resources, usual, named: Mutex::default() }
    }

    /// The JSON answer to a JSON question.
    pub fn ask(&self, question: &str, watch: &Watch) -> String {
        self.answer(question, watch).unwrap_or_else(|failure| json(&failure))
    }

    fn answer(&self, question: &str, watch: &Watch) -> Answer {
        let question = &Question::parse(question)?;
        let mut options = Options::new().cancel(watch.cancel.clone());
        options.optimal = question.flag("optimal")? || question.ask == Ask::Distance;
        options.time_limit = question.value("time_limit_ms", "0 or more", |value| {
            let seconds = value.as_f64().filter(|&time| time >= 0.0)? / 1000.0;
            Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        })?;
        let solver = &self.solver(question)?;
        let call = Call { question, solver, options, progress: watch.progress.clone() };
        if question.ask == Ask::Link {
            return reading::link(question);
        }
        if question.ask == Ask::Scramble && question.get("board").is_none() {
            return match question.parsed("puzzle")? {
                Some(kind) => layouts::levels(&call, kind),
                None => scrambles::of_boards(call),
            };
        }
        let (entry, count) = reading::puzzle(question)?;
        let (note, mut answer) = match entry {
            AnyEntry::Board(entry) => (entry.note, BoardQuestion::new(call, entry)?.answer()?),
            AnyEntry::Layout(entry) => (entry.note, layouts::answer(&call, &entry.puzzle)?),
        };
        if question.ask == Ask::Read {
            answer = with_field(answer, "count", &count.into());
        }
        Ok(note
            .iter()
            .fold(answer, |answer, note| with_field(answer, "note", &note.to_string().into())))
    }

    fn solver(&self, question: &Question) -> Result<Arc<Solver>, Failure> {
        let named = [question.text("threads")?, question.text("memory")?, question.text("cache")?];
        if named.iter().all(Option::is_none) {
            return Ok(self.usual.clone());
        } else if !HAS_TOOLS {
            return Err(Failure::not_loaded());
        }
        let mut last = self.named.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, solver)) = last.as_ref().filter(|(known, _)| *known == named) {
            return Ok(solver.clone());
        }
        let (mut resources, [threads, memory, cache]) = (self.resources.clone(), &named);
        if let Some(threads) = threads {
            let threads =
                parse_threads(threads).map_err(|it| Failure::invalid(it).at("threads"))?;
            resources.threads = Some(threads.get());
        }
        if let Some(memory) = memory {
            let bytes = parse_bytes(memory).map_err(|it| Failure::invalid(it).at("memory"))?;
            resources.memory = Some(bytes);
        }
        resources.cache = cache.as_ref().map(Cache::at).or(resources.cache);
        Ok(last.insert((named, Arc::new(Solver::with(resources)))).1.clone())
    }
}

#[cfg(not(feature = "blocks"))]
mod layouts {
    use slidewise::{LayoutPuzzle, PuzzleKind};

    use super::{Answer, Call, Failure};

    pub fn answer(_: &Call<'_>, _: &LayoutPuzzle) -> Answer {
        Err(Failure::not_loaded())
    }

    pub fn levels(_: &Call<'_>, _: PuzzleKind) -> Answer {
        Err(Failure::not_loaded())
    }
}
