//! Long runs that are interrupted, and resume from a checkpoint.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use slidewise::{
    Board, Cancel, Distance, Error, Event, Goal, Metric, Options, Resources, Solution, Solver,
};

/// Stored by the first release in the middle of the second of [`boards`].
const FORMAT_1: &str = include_str!("data/checkpoint-1.txt");

fn boards() -> Vec<Board> {
    ["15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", "1 2/0 3"]
        .map(|text| text.parse().unwrap())
        .to_vec()
}

fn run(boards: &[Board], options: &Options) -> Vec<Result<Solution, Error>> {
    let mut answers = Vec::new();
    Solver::with(Resources::new().cache(None).threads(2)).solve_each(
        boards,
        options,
        |_, answer| {
            answers.push(answer);
            ControlFlow::Continue(())
        },
    );
    answers
}

fn options(file: &Path) -> Options {
    Options::new().optimal(true).checkpoint(file)
}

fn proven(answers: &[Result<Solution, Error>]) -> Vec<Option<usize>> {
    answers
        .iter()
        .map(|answer| {
            answer
                .as_ref()
                .ok()
                .filter(|solution| solution.is_optimal())
                .map(|solution| solution.length)
        })
        .collect()
}

#[test]
fn a_checkpoint_of_format_1_resumes_and_finished_boards_are_skipped() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, FORMAT_1).unwrap();
    assert!(FORMAT_1.contains("\nopen "));
    let first = run(&boards(), &options(file.path()));
    assert_eq!(proven(&first), [Some(52), Some(80), Some(1)]);

    // With no time at all, only the file can prove them.
    let again = run(&boards(), &options(file.path()).time_limit(std::time::Duration::ZERO));
    assert_eq!(proven(&again), proven(&first));
}

#[test]
fn an_interrupted_proof_keeps_its_bound_and_its_best_solution() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run");
    let board = slidewise::Scrambles::new(slidewise::Size::new(7, 7).unwrap(), &Goal::Last, 1)
        .unwrap()
        .next()
        .unwrap();
    let cancel = Cancel::new();
    let (switch, solver) = (cancel.clone(), Solver::with(Resources::new().cache(None)));
    let options = options(&file).cancel(cancel).observe(move |event| {
        if let Event::Searching { remaining: Some(_), .. } = event {
            switch.cancel();
        }
    });
    let bounds = |options: &Options| match solver.distance(&board, options).unwrap() {
        Distance::Unproven { lower_bound, upper_bound } => (lower_bound, upper_bound),
        distance => panic!("a random 7x7 board cannot be {distance:?}"),
    };
    // With no time at all, a run knows no more than the file does.
    assert_eq!(bounds(&options), bounds(&options.time_limit(std::time::Duration::ZERO)));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_and_left_as_it_is() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let usual = options(file.path());
    let cases = [
        (FORMAT_1.to_owned(), &boards()[..2], usual.clone(), "other boards"),
        (FORMAT_1.to_owned(), &boards(), usual.clone().goal(Goal::First), "another goal"),
        (FORMAT_1.to_owned(), &boards(), usual.clone().metric(Metric::Multi), "another metric"),
        (FORMAT_1[..FORMAT_1.len() / 2].to_owned(), &boards(), usual.clone(), "damaged"),
        (FORMAT_1.replacen("board 0 52", "board 0 54", 1), &boards(), usual.clone(), "damaged"),
        (
            FORMAT_1.replacen("checkpoint 1", "checkpoint 2", 1),
            &boards(),
            usual.clone(),
            "format version 2",
        ),
        ("my notes\n".to_owned(), &boards(), usual.clone(), "not a slidewise checkpoint"),
    ];
    for (text, boards, options, reason) in cases {
        fs::write(&file, &text).unwrap();
        let answers = run(boards, &options);
        assert!(
            matches!(&answers[..], [Err(error @ Error::Checkpoint { .. })] if error.to_string().contains(reason)),
            "{reason}"
        );
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
    let nowhere = run(&boards(), &options(&file.path().join("below a file")));
    assert!(matches!(nowhere[..], [Err(Error::Checkpoint { .. })]));
}
