//! The verdicts of the program, against a breadth-first search and on records that are wrong.

use std::collections::{HashMap, VecDeque};
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// The exit status, and the lines printed.
fn recheck(input: impl AsRef<[u8]> + Send) -> (i32, Vec<String>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_slidewise-recheck"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_ref()));
        child.wait_with_output().unwrap()
    });
    let lines = String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect();
    (output.status.code().unwrap(), lines)
}

fn record(board: &str, goal: &str, moves: &str) -> Value {
    json!({"board": board, "goal": goal, "solvable": true, "metric": "single", "notation": "tile",
        "length": moves.len(), "optimal": true, "moves": moves})
}

fn text(tiles: &[usize], width: usize) -> String {
    let row = |row: &[usize]| row.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    tiles.chunks(width).map(row).collect::<Vec<_>>().join("/")
}

/// Each board after one move, with that move and the one that undoes it.
fn neighbours(tiles: &[usize], width: usize) -> Vec<(Vec<usize>, char, char)> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let sources = [
        (Some(blank + width).filter(|&cell| cell < tiles.len()), 'U', 'D'),
        (blank.checked_sub(width), 'D', 'U'),
        (Some(blank + 1).filter(|cell| cell % width > 0), 'L', 'R'),
        (blank.checked_sub(1).filter(|_| blank % width > 0), 'R', 'L'),
    ];
    let slide = |(source, step, back): (Option<usize>, char, char)| {
        let mut next = tiles.to_vec();
        next.swap(blank, source?);
        Some((next, step, back))
    };
    sources.into_iter().filter_map(slide).collect()
}

/// Each solvable board with an optimal solution, the nearest first.
fn solutions(goal: &[usize], width: usize) -> Vec<(Vec<usize>, String)> {
    let (mut known, mut all) = (HashMap::from([(goal.to_vec(), String::new())]), Vec::new());
    let mut queue = VecDeque::from([goal.to_vec()]);
    while let Some(board) = queue.pop_front() {
        let moves = known[&board].clone();
        for (next, _, back) in neighbours(&board, width) {
            known.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                format!("{back}{moves}")
            });
        }
        all.push((board, moves));
    }
    all
}

#[test]
fn optimal_solutions_are_confirmed_and_those_two_moves_longer_are_refuted() {
    let goals: [(&[usize], usize); 6] = [
        (&[1, 2, 3, 4, 5, 6, 7, 8, 0], 3),
        (&[1, 0, 3, 8, 2, 4, 7, 6, 5], 3),
        (&[3, 1, 0, 2, 7, 6, 5, 4], 2),
        (&[0, 1, 2, 3, 4, 5, 6, 7], 4),
        (&[1, 2, 3, 0], 2),
        (&[1, 0, 2, 3], 4),
    ];
    for (goal, width) in goals {
        let (all, goal) = (solutions(goal, width), text(goal, width));
        let some: Vec<_> = all.iter().rev().step_by(all.len().div_ceil(150)).collect();
        let (mut optimal, mut longer) = (String::new(), String::new());
        for (board, moves) in &some {
            let (_, step, back) = neighbours(board, width)[0];
            optimal += &format!("{}\n", record(&text(board, width), &goal, moves));
            let moves = format!("{step}{back}{moves}");
            longer += &format!("{}\n", record(&text(board, width), &goal, &moves));
        }
        let (status, lines) = recheck(&optimal);
        assert_eq!((status, lines.len()), (0, some.len()), "{lines:?}");

        let ((status, lines), mut found) = (recheck(&longer), String::new());
        assert_eq!((status, lines.len()), (1, some.len()));
        for ((board, moves), line) in some.iter().zip(lines) {
            let shorter = line.strip_prefix("refuted: ").unwrap().rsplit(' ').next().unwrap();
            assert_eq!(shorter.len(), moves.len(), "{line}");
            found += &format!("{}\n", record(&text(board, width), &goal, shorter));
        }
        assert_eq!(recheck(&found).0, 0);
    }
}

#[test]
fn each_kind_of_record_gets_its_verdict() {
    let unsolvable = |board| json!({"board": board, "solvable": false});
    let cases = [
        (json!({"notation": "blank", "moves": "DRD"}), "confirmed"),
        (json!({"notation": "number", "moves": "2 5 6"}), "confirmed"),
        (record("1 0 3/8 2 4/7 6 5", "spiral", "U"), "confirmed"),
        (record("1 2 3 4/10 11 0 5/9 8 7 6", "spiral", ""), "confirmed"),
        (record("1 2/6 3/5 4/7 0", "spiral", ""), "refuted: the moves do not end"),
        (record("1 2/0 3/7 4/6 5", "spiral", ""), "confirmed"),
        (record("1 0/2 3", "first", "R"), "confirmed"),
        (record("a b/0 c", "a b/c 0", "L"), "confirmed"),
        (record("0", "last", ""), "confirmed"),
        (record("4x1:0,1,2,3", "last", "LLL"), "confirmed"),
        (record("4x1:a,b,c,0", "4x1:a,0,b,c", "RR"), "confirmed"),
        (record("1/0/2/3", "last", "UU"), "confirmed"),
        (record("4x1:0,1,2,3", "last", "LRLLL"), "refuted: length 3 is possible"),
        (record("5x1:0,1,2,3", "last", "LLL"), "not checked: the board is no rectangle"),
        (json!({"lower_bound": 3}), "confirmed"),
        (json!({"lower_bound": 5}), "refuted: the lower bound 5 exceeds"),
        (json!({"lower_bound": 5, "optimal": false}), "refuted: the lower bound 5 exceeds"),
        (json!({"puzzle": "tiles"}), "not checked: only boards with one blank"),
        (unsolvable("3 6 0/8 1 2/7 4 5"), "confirmed: the board is unsolvable"),
        (unsolvable("2 3 1 0"), "confirmed: the board is unsolvable"),
        (unsolvable("1 0 3/4 2 5/7 8 6"), "refuted: the board is solvable"),
        (json!({"moves": "DLU"}), "refuted: move 1 is illegal"),
        (json!({"moves": "ULD"}), "refuted: the moves do not end at the goal"),
        (json!({"length": 1}), "refuted: the moves have length 3"),
        (json!({"optimal": false}), "not checked: the moves solve it, but are not said"),
        (json!({"moves": null}), "not checked: the record has no moves"),
        (json!({"metric": "multi"}), "not checked: only the single-tile metric"),
        (json!({"goal": "1 2 3/? ? ?/? ? ?"}), "not checked: the goal ignores cells"),
        (json!({"goal": "1 2/3 0"}), "not checked: the goal is no board"),
        (json!({"board": "1 0 3/4 2 5/7 8 8"}), "not checked: the board and the goal have"),
        (json!({"board": "1 0 3/4 2"}), "not checked: the board is no rectangle"),
        (record(&text(&Vec::from_iter(0..26), 13), "first", ""), "not checked: the moves solve"),
    ];
    for (changes, verdict) in cases {
        let mut record = record("1 0 3/4 2 5/7 8 6", "last", "ULU");
        record.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let (status, lines) = recheck(record.to_string());
        assert!(lines[0].starts_with(verdict), "{record}: {lines:?}");
        assert_eq!(Some(status as usize), "crn".find(&verdict[..1]), "{record}");
    }
}

#[test]
fn input_with_a_byte_order_mark_is_read_as_utf_8_or_utf_16() {
    let text = format!("\u{feff}{}\r\n", record("1 0 3/4 2 5/7 8 6", "last", "ULU"));
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text.clone().into_bytes()] {
        assert_eq!(recheck(bytes), (0, vec!["confirmed: length 3 is optimal".into()]));
    }
}

#[test]
fn input_without_an_answer_is_no_success() {
    assert_eq!(recheck("\n"), (2, vec![]));
    assert_eq!(recheck("3 moves, optimal.").0, 2);
}
