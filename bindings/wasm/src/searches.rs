//! The answers that need a search. It blocks its thread, so these are for a worker.

use slidewise::records::Subject;
use slidewise::{Board, Cancel, Event, Notation, Options, Resources, ScrambleError, Solver};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::question::{Question, rows_of};

#[wasm_bindgen(typescript_custom_section)]
const LISTENER: &str = "export interface Listener {
  solution(moves: string, length: number, lowerBound: number): void;
  bound(lowerBound: number): void;
}";

#[wasm_bindgen]
extern "C" {
    /// Hears of each shorter solution, of the lower bound now and then, and last of the answer.
    #[wasm_bindgen(typescript_type = "Listener")]
    #[derive(Clone)]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn solution(this: &Listener, moves: &str, length: usize, lower_bound: usize);

    #[wasm_bindgen(method)]
    fn bound(this: &Listener, lower_bound: usize);
}

/// The cancellation token of one search. JavaScript that the search calls may press it.
#[wasm_bindgen]
#[derive(Default)]
pub struct StopSwitch(Cancel);

#[wasm_bindgen]
impl StopSwitch {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn press(&self) {
        self.0.cancel();
    }
}

/// Holds the tables from one search to the next.
#[wasm_bindgen]
pub struct WorkerSolver(Solver);

#[wasm_bindgen]
impl WorkerSolver {
    /// A solver whose tables and search stay within `mebibytes`.
    #[wasm_bindgen(constructor)]
    pub fn new(mebibytes: u32) -> Self {
        let resources = Resources::new().cache(None).threads(1).memory(u64::from(mebibytes) << 20);
        Self(Solver::with(resources))
    }

    /// Finds a short solution, or one that goes in `stages`.
    pub fn solve(
        &self,
        question: &Question,
        stop: &StopSwitch,
        stages: Option<String>,
        listener: Listener,
    ) -> Thrown<()> {
        let (board, options, notation) = read(question, stop)?;
        let tell = {
            let (board, metric, listener) = (board.clone(), options.metric, listener.clone());
            move |moves: &_, length, lower_bound| {
                let text = notation.write(&board, moves, metric).expect("solutions are legal");
                listener.solution(&text, length, lower_bound);
            }
        };
        let solution = if let Some(stages) = stages {
            self.0.solve_in_stages(&board, stages.parse()?, &options)?.solution
        } else {
            let tell = tell.clone();
            let options = options.observe(move |event| match event {
                Event::Improved { moves, length, lower_bound, .. } => {
                    tell(moves, length, lower_bound)
                }
                Event::Searching { lower_bound, .. } => listener.bound(lower_bound),
                _ => {}
            });
            self.0.solve(&board, &options)?
        };
        tell(&solution.moves, solution.length, solution.lower_bound);
        Ok(())
    }

    /// The library's record of a hint.
    pub fn hint(&self, question: &Question, stop: &StopSwitch) -> Thrown<String> {
        let (board, options, notation) = read(question, stop)?;
        let hint = self.0.hint(&board, &options)?;
        let subject = Subject::new(&board, &options).notation(notation).labelled_moves();
        Ok(serde_json::to_string(&subject.hint(Ok(&hint)))?)
    }

    /// The library's record of a verdict.
    pub fn verify(&self, question: &Question, stop: &StopSwitch, moves: &str) -> Thrown<String> {
        let (board, options, notation) = read(question, stop)?;
        let verdict = self.0.verify_text(&board, moves, notation, &options)?;
        let subject = Subject::new(&board, &options).notation(notation);
        Ok(serde_json::to_string(&subject.verdict(&verdict))?)
    }

    /// The rows of a random board at `distance` from the goal, or null if none is proven to be there
    /// within the limits.
    pub fn scramble(
        &self,
        question: &Question,
        stop: &StopSwitch,
        seed: u64,
        distance: usize,
    ) -> Thrown<String> {
        let (size, options) = question.read_size()?;
        let options = options.cancel(stop.0.clone());
        let boards = self.0.scrambles_at(size, distance, seed, &options);
        match boards.and_then(|mut boards| boards.next().expect("scrambles never end")) {
            Err(ScrambleError::NotFound { .. } | ScrambleError::Solver(_)) => Ok("null".into()),
            board => rows_of(&board?, &options.goal),
        }
    }
}

fn read(question: &Question, stop: &StopSwitch) -> Thrown<(Board, Options, Notation)> {
    let (board, options) = question.read()?;
    Ok((board, options.cancel(stop.0.clone()), question.notation().parse()?))
}
