//! The stand-alone answer to the judge's problem agrees with the library.

use std::io::Write;
use std::process::{Command, Stdio};

use slidewise::{Board, Goal, Options, Resources, Scrambles, Size, Solver};

#[expect(dead_code, reason = "its `main` runs as a program of its own below")]
#[path = "../examples/boj1525.rs"]
mod boj1525;

#[test]
fn the_example_gives_the_librarys_answers() {
    let (solver, options) = (Solver::with(Resources::new().cache(None)), Options::new());
    let size = Size::new(3, 3).unwrap();
    let at_each_distance = (0..=31)
        .flat_map(|distance| solver.scrambles_at(size, distance, 1, &options).unwrap().take(4));
    // No board that reaches the spiral reaches the judge's goal.
    let random =
        [Goal::Last, Goal::Spiral].map(|goal| Scrambles::new(size, &goal, 1).unwrap().take(1000));
    let boards: Vec<Board> =
        at_each_distance.map(Result::unwrap).chain(random.into_iter().flatten()).collect();
    for board in &boards {
        let numbers = std::array::from_fn(|cell| board.tiles()[cell].number().into());
        let expected = solver.distance(board, &options).unwrap().exact();
        assert_eq!(boj1525::fewest_moves(numbers), expected, "{numbers:?}");
    }
}

#[test]
fn the_example_compiles_alone_in_the_first_edition_and_speaks_the_judges_format() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join(format!("judge{}", std::env::consts::EXE_SUFFIX));
    let compiled = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--edition=2015", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/boj1525.rs"), "-o"])
        .arg(&program)
        .status();
    assert!(compiled.unwrap().success());
    for (input, answer) in [
        ("1 0 3\n4 2 5\n7 8 6\n", "3\n"),
        ("3 6 0\r\n8 1 2\r\n7 4 5", "-1\n"),
        ("8 6 7\n2 5 4\n3 0 1\n", "31\n"),
    ] {
        let mut run =
            Command::new(&program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        run.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        assert_eq!(run.wait_with_output().unwrap().stdout, answer.as_bytes());
    }
}
