//! Boards small enough to be known completely.

use std::collections::{HashMap, VecDeque};

use slidewise::{Board, Goal, Metric, Move, Notation, Options};

use crate::{SLIDEWISE, boards, fastest, median, run, size, solve, solver, timed};

/// The usual answer to the judge's problem: breadth-first search over a map of boards.
fn breadth_first() -> HashMap<Board, usize> {
    let goal = Goal::Last.board(size(3, 3)).unwrap();
    let (mut known, mut queue) = (HashMap::from([(goal.clone(), 0)]), VecDeque::from([(goal, 0)]));
    while let Some((board, distance)) = queue.pop_front() {
        for next in Move::ALL.into_iter().filter_map(|step| board.after(&[step]).ok()) {
            known.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    known
}

pub fn eight() {
    let (known, seconds) = timed(breadth_first);
    println!("breadth-first search over a map: {:.0} ms", seconds * 1e3);

    let (cache, hardest) = (tempfile::tempdir().unwrap(), "8 6 7\n2 5 4\n3 0 1\n");
    let pair = |_| {
        let (printed, seconds) = run(SLIDEWISE, &[], hardest, cache.path());
        assert_eq!(printed, "31\n");
        (seconds, run("cat", &[], hardest, cache.path()).1)
    };
    let (own, cat): (Vec<_>, Vec<_>) = (0..201).map(pair).unzip();
    let (own, cat) = (median(own), median(cat));
    println!("the hardest board, whole process: {:.2} ms, {:.2} times cat", own * 1e3, own / cat);

    // Swapping tiles 1 and 2 pairs each solvable board with an unsolvable one.
    let (mut input, mut expected) = (String::new(), String::new());
    for (board, distance) in &known {
        let line = board.to_string().replace('/', " ");
        input +=
            &format!("{line}\n{}\n", line.replace('1', "x").replace('2', "1").replace('x', "2"));
        expected += &format!("{distance}\n-1\n");
    }
    let seconds = fastest(7, || {
        let (printed, seconds) = run(SLIDEWISE, &["--threads", "1"], &input, cache.path());
        assert!(printed == expected);
        seconds
    });
    println!(
        "all boards, command line, one thread: {:.1} million a second",
        2e-6 * known.len() as f64 / seconds
    );
    assert_eq!(std::fs::read_dir(&cache).unwrap().count(), 0);

    let (boards, solver, options) = (boards(size(3, 3), 500_000), solver(1, None), Options::new());
    let batch = fastest(5, || {
        let (solutions, seconds) = solve(&solver, &boards, &options);
        assert!(
            boards.iter().zip(solutions).all(|(board, solution)| solution.length == known[board])
        );
        seconds
    });
    let total: usize = boards.iter().map(|board| known[board]).sum();
    let singly = fastest(5, || {
        let (sum, seconds) = timed(|| {
            boards.iter().map(|board| solver.solve(board, &options).unwrap().length).sum::<usize>()
        });
        assert_eq!(sum, total);
        seconds
    });
    let rate = |seconds| 1e-6 * boards.len() as f64 / seconds;
    println!(
        "full solutions, library, one thread: {:.2} million a second in a batch, {:.2} one by one",
        rate(batch),
        rate(singly)
    );
}

/// Grades attempts of which a quarter each are optimal, wasteful, cut short and unreadable.
pub fn grading() {
    let (boards, cache) = (boards(size(3, 3), 400_000), tempfile::tempdir().unwrap());
    let solutions = solve(&solver(1, None), &boards, &Options::new()).0;
    let mut input = String::new();
    for (id, (board, solution)) in boards.iter().zip(solutions).enumerate() {
        let text = |moves: &[Move]| Notation::Tile.write(board, moves, Metric::Single).unwrap();
        let moves = &solution.moves[..];
        let moves = match id % 4 {
            0 => text(moves),
            1 => text(
                &[moves, &[moves[moves.len() - 1].opposite(), moves[moves.len() - 1]]].concat(),
            ),
            2 => text(&moves[..moves.len() / 2]),
            _ => "I give up".into(),
        };
        input += &format!("{{\"id\":{id},\"board\":\"{board}\",\"moves\":\"{moves}\"}}\n");
    }
    let seconds = fastest(3, || {
        let (printed, seconds) = run(SLIDEWISE, &["verify", "--json"], &input, cache.path());
        assert_eq!(printed.matches(r#""solves":true"#).count(), boards.len() / 2);
        seconds
    });
    println!("3x3 attempts, JSON in and out: {:.0} a second", boards.len() as f64 / seconds);
}

pub fn census() {
    for (metric, farthest) in [(Metric::Single, 53), (Metric::Multi, 33)] {
        let (census, seconds) = timed(|| {
            slidewise::study::census(&solver(2, None), size(4, 3), &Options::new().metric(metric))
                .unwrap()
        });
        assert_eq!(
            (census.counts.iter().sum::<u64>(), census.counts.len() - 1),
            (239_500_800, farthest)
        );
        println!("4x3, {metric}-tile, two threads: {seconds:.2} s");
    }
}
