//! The answers about an ordinary board.

use serde::Serialize;
use serde_json::Value;
use slidewise::records::Subject;
use slidewise::{
    Board, Entry, Event, Goal, Metric, Moves, Notation, Options, ReviewRequest, Solver, StageOrder,
    Staging, lessons,
};

use crate::answer::{self, Answer, Applied, Replayed, StageEnd, Turn, json, letter, with_field};
use crate::call::{Call, HAS_TOOLS};
use crate::failure::{Failure, solvable};
use crate::question::{Ask, Question, wrong};

/// A question with its board read, and its goal and metric in `options`.
pub struct BoardQuestion<'a> {
    question: &'a Question,
    solver: &'a Solver,
    options: Options,
    board: Board,
    has_goal: bool,
    notation: Notation,
    /// Whether moves name tiles as the input does, even where the answer renumbers the board.
    labelled_moves: bool,
}

/// The fields of `read`.
#[derive(Serialize)]
struct Contents<'a> {
    width: usize,
    height: usize,
    rows: Vec<Vec<Value>>,
    tiles: Vec<u16>,
    /// The label of each tile by its number, or none if that is the number.
    names: &'a [String],
    goal_name: Option<&'a Goal>,
    /// One solved board, if the question or the text has a goal.
    goal_tiles: Option<Vec<u16>>,
    /// The tiles of that board whose cells do not matter.
    ignored: Vec<u16>,
}

#[derive(Serialize)]
struct ProgressFields {
    lower_bound: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
}

impl<'a> BoardQuestion<'a> {
    pub fn new(call: Call<'a>, entry: Entry) -> Result<Self, Failure> {
        let Call { question, solver, options, progress } = call;
        let (has_goal, metric) = (entry.goal.is_some(), metric(question)?);
        let mut this = Self {
            question,
            solver,
            options: options.goal(entry.goal.unwrap_or_default()).metric(metric),
            board: entry.board,
            has_goal,
            notation: question.parsed("notation")?.unwrap_or_default(),
            labelled_moves: question.flag("labelled_moves")?,
        };
        this.options.goal.board(this.board.size())?;
        if let Some(labels) = question.list("labels")? {
            this.relabel(labels)?;
        }
        let is_solve = question.ask == Ask::Solve && question.get("stages").is_none();
        if let Some(progress) = progress.filter(|_| is_solve) {
            let (board, notation) = (this.named(&this.board), this.notation);
            this.options = this.options.observe(move |event| {
                let fields = match event {
                    Event::Improved { moves, length, lower_bound, .. } => {
                        let moves = notation.write(&board, moves, metric).ok();
                        ProgressFields { lower_bound, length: Some(length), moves }
                    }
                    Event::Searching { lower_bound, .. } => {
                        ProgressFields { lower_bound, length: None, moves: None }
                    }
                    _ => return,
                };
                progress(&json(&fields));
            });
        }
        Ok(this)
    }

    fn relabel(&mut self, labels: Vec<String>) -> Result<(), Failure> {
        if self.board.labels().is_some() || labels.len() != self.board.size().cells() {
            return Err(wrong("labels", "one for each cell of a board of plain numbers"));
        }
        (self.board, self.labelled_moves) = (self.board.clone().with_labels(labels), true);
        if !matches!(self.options.goal, Goal::Target(_)) {
            let goal = self.options.goal.board(self.board.size())?;
            self.options.goal = goal.labelled_as(&self.board).into();
        }
        Ok(())
    }

    pub fn answer(&self) -> Answer {
        let Self { solver, board, options, .. } = self;
        let subject = self.subject(board);
        Ok(match self.question.ask {
            Ask::Read | Ask::Link => self.read()?,
            Ask::Check => json(&subject.check(board.why_unsolvable(&options.goal)?.as_ref())),
            Ask::Apply => self.apply()?,
            Ask::Replay => self.replay()?,
            Ask::Solve => match self.question.parsed::<StageOrder>("stages")? {
                Some(order) => {
                    let staged = solvable(solver.solve_in_stages(board, order, options))?;
                    json(&subject.staged_solution(staged.as_ref()))
                }
                None => json(&subject.solution(solvable(solver.solve(board, options))?.as_ref())),
            },
            Ask::Teach => {
                let teach =
                    if self.question.flag("next")? { lessons::hint } else { lessons::teach };
                json(&subject.lesson(solvable(teach(board, &options.goal))?.as_ref()))
            }
            Ask::Scramble => {
                return Err(wrong("board", "left out to scramble an ordinary one: give size"));
            }
            _ if !HAS_TOOLS => return Err(Failure::not_loaded()),
            Ask::Distance => {
                json(&subject.distance(solvable(solver.solve(board, options))?.as_ref().ok()))
            }
            Ask::Hint => json(&subject.hint(solvable(solver.hint(board, options))?.as_ref())),
            Ask::Verify => self.verify()?,
            Ask::Grade => answer::grade(self.question, solver, board, options)?,
            Ask::Render => self.render()?,
        })
    }

    fn subject<'b>(&'b self, board: &'b Board) -> Subject<'b> {
        let subject = Subject::new(board, &self.options).notation(self.notation);
        if self.labelled_moves { subject.labelled_moves() } else { subject }
    }

    /// A board with the labels that the answer's moves use.
    fn named(&self, board: &Board) -> Board {
        if self.labelled_moves { board.clone() } else { board.renumbered().into_owned() }
    }

    /// The question's moves, which are legal, and the board after them.
    fn played(&self) -> Result<(Moves, Board), Failure> {
        let moves = self.notation.read(&self.board, &self.question.moves()?)?;
        let end = self.board.after(&moves)?;
        Ok((moves, end))
    }

    fn read(&self) -> Answer {
        let (board, goal, size) = (&self.board, &self.options.goal, self.board.size());
        let numbers = |board: &Board| board.tiles().iter().map(|tile| tile.number()).collect();
        let goal_tiles: Vec<u16> = numbers(&goal.board(size)?);
        let is_ignored = |&index: &usize| {
            let cell = size.cell(index / size.width(), index % size.width());
            matches!((goal, cell), (Goal::Target(target), Some(cell)) if target.wanted(cell).is_none())
        };
        Ok(json(&self.subject(board).record(Contents {
            width: size.width(),
            height: size.height(),
            rows: rows(board),
            tiles: numbers(board),
            names: board.labels().unwrap_or_default(),
            goal_name: Some(goal).filter(|goal| self.has_goal && Goal::STANDARD.contains(goal)),
            ignored: (0..size.cells()).filter(is_ignored).map(|index| goal_tiles[index]).collect(),
            goal_tiles: self.has_goal.then_some(goal_tiles),
        })))
    }

    fn apply(&self) -> Answer {
        let (start, text) = (&self.board, self.question.moves()?);
        let (end, inverse) = if self.question.flag("invert")? {
            let inverse = self.notation.read_inverse(start, &text)?;
            let end =
                start.after(&inverse).map_err(|_| wrong("moves", "able to end at this board"))?;
            (end, Some(self.notation.write(&self.named(start), &inverse, Metric::Single)?))
        } else {
            let replay = self.notation.replay(start, &text)?;
            (replay.illegal.map_or(Ok(replay.end), Err)?, None)
        };
        let solved = self.options.goal.is_reached_by(&end);
        let fields = Applied { start: start.to_string(), solved, inverse, rows: rows(&end) };
        Ok(json(&self.subject(&end).record(fields)))
    }

    fn replay(&self) -> Answer {
        let ((moves, end), metric) = (self.played()?, self.options.metric);
        let notation = self.question.parsed("write")?.unwrap_or(self.notation);
        let (mut board, mut turns) = (self.named(&self.board), Vec::new());
        let written = notation.write(&board, &moves, metric)?;
        for push in metric.pushes(&moves) {
            let tile = board.slide(push[0]).expect("the moves are legal");
            let (cell, label) = (board.blank().index(), board.label(tile).to_string());
            push[1..].iter().for_each(|&step| _ = board.slide(step));
            turns.push(Turn { cell, label, path: push.iter().copied().map(letter).collect() });
        }
        Ok(json(
            &self.subject(&self.board).record(Replayed {
                length: turns.len(),
                moves: written,
                end: end.to_string(),
                solved: self.options.goal.is_reached_by(&end),
                turns,
                stages: self
                    .question
                    .parsed("stages")?
                    .map(|order| self.completed(order, &moves))
                    .transpose()?,
            }),
        ))
    }

    /// The stages that some legal moves complete, in order.
    fn completed(&self, order: Staging, moves: &Moves) -> Result<Vec<StageEnd>, Failure> {
        let (mut board, mut end) = (self.board.clone(), 0);
        let stages = order.stages(&board, &self.options.goal)?;
        let completed = stages.iter().map_while(|stage| {
            while !stage.target.matches(&board) {
                board.slide(*moves.get(end)?)?;
                end += 1;
            }
            Some(StageEnd { name: stage.to_string(), end })
        });
        Ok(completed.collect())
    }

    fn verify(&self) -> Answer {
        let Self { question, solver, board, options, notation, .. } = self;
        let (text, mut request) = (question.moves()?, ReviewRequest::default());
        (request.order, request.steps) = (question.parsed("stages")?, question.flag("steps")?);
        let mut verdict = solver.verify_text(board, &text, *notation, &request.share(options))?;
        let moves = notation.read_each(board, &text).take_while(|_| !request.is_empty());
        let moves: Vec<_> = moves.map_while(Result::ok).collect();
        let review = solver.review(board, &moves, &request, options)?;
        verdict.first_waste = review.first_waste.unwrap_or(verdict.first_waste);
        Ok(json(&self.subject(board).review(&verdict, &review)))
    }

    fn render(&self) -> Answer {
        let moves = match (self.question.wants_solution()?, self.question.get("moves")) {
            (true, _) => self.solver.solve(&self.board, &self.options)?.moves,
            (false, Some(_)) => self.played()?.0,
            (false, None) => Moves::default(),
        };
        let svg = self.board.to_animated_svg(&moves, &self.options.goal)?;
        Ok(with_field(json(&self.subject(&self.board).record(())), "svg", &svg.into()))
    }
}

/// The metric of an ordinary board, on which each piece is a tile and slides one cell.
pub fn metric(question: &Question) -> Result<Metric, Failure> {
    match question.text("metric")?.as_deref() {
        Some("piece") => Ok(Metric::Single),
        _ => Ok(question.parsed("metric")?.unwrap_or_default()),
    }
}

pub fn rows(board: &Board) -> Vec<Vec<Value>> {
    let labels = &mut board.tiles().iter().map(|&tile| board.label(tile).to_string());
    answer::rows(board.size().width(), labels)
}
