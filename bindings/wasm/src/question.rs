//! What a caller asks about, and the answers that need no search. Answers cross over as JSON.

use std::time::Duration;

use serde_json::Value;
use slidewise::records::Subject;
use slidewise::{Board, Goal, Options, ReadError, ReadOptions, Remedy, Scrambles, Size};
use wasm_bindgen::prelude::*;

use crate::Thrown;

#[wasm_bindgen(typescript_custom_section)]
const QUESTION: &str = "export interface Question {
  board: string;
  size?: string;
  goal?: string;
  metric: string;
  notation: string;
  optimal: boolean;
  seconds?: number;
}";

#[wasm_bindgen]
extern "C" {
    /// A board and its options. Each string is in the form that the library reads.
    #[wasm_bindgen(typescript_type = "Question")]
    pub type Question;

    #[wasm_bindgen(method, getter)]
    fn board(this: &Question) -> String;
    #[wasm_bindgen(method, getter)]
    fn size(this: &Question) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn goal(this: &Question) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn metric(this: &Question) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn notation(this: &Question) -> String;
    #[wasm_bindgen(method, getter)]
    fn optimal(this: &Question) -> bool;
    #[wasm_bindgen(method, getter)]
    fn seconds(this: &Question) -> Option<f64>;
}

impl Question {
    /// The board, and the options with its goal.
    pub(crate) fn read(&self) -> Thrown<(Board, Options)> {
        let entry = self.read_options()?.read_one(&self.board()).map_err(bad("board"))?;
        Ok((entry.board, self.options(entry.goal)?))
    }

    /// The same for a scramble, which has a size in place of a board.
    pub(crate) fn read_size(&self) -> Thrown<(Size, Options)> {
        let ReadOptions { size, goal, .. } = self.read_options()?;
        Ok((size.ok_or_else(|| JsError::new("a scramble needs a size"))?, self.options(goal)?))
    }

    fn read_options(&self) -> Thrown<ReadOptions> {
        let mut options = ReadOptions::new();
        options.size = self.size().map(|size| size.parse()).transpose()?;
        let goal = self.goal().map(|goal| options.read_goal(&goal));
        options.goal = goal.transpose().map_err(bad("goal"))?;
        Ok(options)
    }

    fn options(&self, goal: Option<Goal>) -> Thrown<Options> {
        let mut options = Options::new().metric(self.metric().parse()?).optimal(self.optimal());
        options.goal = goal.unwrap_or_default();
        // The caller has refused negative times, so only one that is too long can fail.
        options.time_limit =
            self.seconds().map(|time| Duration::try_from_secs_f64(time).unwrap_or(Duration::MAX));
        Ok(options)
    }
}

/// Words an error in the board or in the goal.
fn bad(what: &str) -> impl Fn(ReadError) -> JsError {
    move |error| {
        let advice = match error.remedy() {
            Some(Remedy::Size(_)) => "; give it as rows, or set the option \"size\"",
            _ => "",
        };
        JsError::new(&format!("bad {what}: {}{advice}", error.reason()))
    }
}

/// The library's record of whether the board can reach its goal.
#[wasm_bindgen]
pub fn check(question: &Question) -> Thrown<String> {
    let (board, options) = question.read()?;
    let why = board.why_unsolvable(&options.goal)?;
    Ok(serde_json::to_string(&Subject::new(&board, &options).check(why.as_ref()))?)
}

/// The rows of a random board that can reach the goal.
#[wasm_bindgen]
pub fn scramble(question: &Question, seed: u64) -> Thrown<String> {
    let (size, options) = question.read_size()?;
    let board = Scrambles::new(size, &options.goal, seed)?.next().expect("scrambles never end");
    rows_of(&board, &options.goal)
}

/// The rows of a scramble, with the labels that `goal` gives its tiles.
pub(crate) fn rows_of(board: &Board, goal: &Goal) -> Thrown<String> {
    let goal = goal.board(board.size())?;
    let cell = |&tile| {
        let label = goal.label(tile).to_string();
        label.parse::<u32>().map_or_else(|_| label.into(), Value::from)
    };
    Ok(board
        .rows()
        .map(|row| row.iter().map(cell).collect::<Value>())
        .collect::<Value>()
        .to_string())
}
