//! The solver, for a worker: a search blocks its thread, and tells a listener what it finds.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use slidewise::{Cancel, Event, Options, Resources, Solver, Staging};
use wasm_bindgen::prelude::*;

use crate::goal::PageGoal;
use crate::{Thrown, board_of, letters_of};

#[wasm_bindgen(typescript_custom_section)]
const LISTENER: &str = "export interface Listener {
  solution(moves: string, bound: number): void;
  bound(bound: number): void;
}";

#[wasm_bindgen]
extern "C" {
    /// Hears of each shorter solution and each higher lower bound.
    #[wasm_bindgen(typescript_type = "Listener")]
    #[derive(Clone)]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn solution(this: &Listener, moves: &str, bound: usize);

    #[wasm_bindgen(method)]
    fn bound(this: &Listener, bound: usize);
}

/// Holds the tables from one search to the next.
#[wasm_bindgen]
pub struct PageSolver(Solver);

#[wasm_bindgen]
impl PageSolver {
    /// A solver whose tables and search stay within `mebibytes`.
    #[wasm_bindgen(constructor)]
    pub fn new(mebibytes: u32) -> Self {
        let resources = Resources::new().cache(None).threads(1).memory(u64::from(mebibytes) << 20);
        Self(Solver::with(resources))
    }

    /// Searches until a solution is proven optimal, the time is up, or `stop` is pressed.
    pub fn solve(
        &self,
        tiles: &[u16],
        goal: PageGoal,
        metric: &str,
        seconds: f64,
        stop: &StopSwitch,
        listener: Listener,
    ) -> Thrown<()> {
        let (observer, highest) = (listener.clone(), AtomicUsize::new(0));
        let board = board_of(goal.width(), tiles)?;
        let options = options(goal, metric, stop)?
            .time_limit(Duration::try_from_secs_f64(seconds)?)
            .observe(move |event| match event {
                Event::Improved { moves, lower_bound, .. } => {
                    observer.solution(&letters_of(moves), lower_bound);
                }
                Event::Searching { lower_bound, .. }
                    if highest.fetch_max(lower_bound, Ordering::Relaxed) < lower_bound =>
                {
                    observer.bound(lower_bound);
                }
                _ => {}
            });
        let solution = self.0.solve(&board, &options)?;
        listener.solution(&letters_of(&solution.moves), solution.lower_bound);
        Ok(())
    }

    /// Finds one solution that goes row by row, in the library's default time.
    pub fn solve_by_rows(
        &self,
        tiles: &[u16],
        goal: PageGoal,
        metric: &str,
        stop: &StopSwitch,
        listener: &Listener,
    ) -> Thrown<()> {
        let (board, options) = (board_of(goal.width(), tiles)?, options(goal, metric, stop)?);
        let solution = self.0.solve_in_stages(&board, Staging::Rows, &options)?.solution;
        listener.solution(&letters_of(&solution.moves), solution.lower_bound);
        Ok(())
    }
}

fn options(goal: PageGoal, metric: &str, stop: &StopSwitch) -> Thrown<Options> {
    Ok(Options::new().goal(goal).metric(metric.parse()?).cancel(stop.0.clone()))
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
