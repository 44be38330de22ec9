//! What the commands print, and their exit statuses.

use serde_json::{Value, json};

use crate::{EIGHT, HARDEST, Sandbox, UNSOLVABLE, answer, object, objects, run};

#[test]
fn the_judges_form_gets_a_number_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("", "8 6 7\n2 5 4\n3 0 1\n");
    assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "31\n", ""));
    assert_eq!(sandbox.0.path().read_dir().unwrap().count(), 0);
}

#[test]
fn boards_come_from_arguments_files_and_standard_input_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("15.txt", HARDEST);
    assert_eq!(
        sandbox.run(&format!("'{EIGHT}' - 15.txt 123456780"), UNSOLVABLE).out,
        "3\n-1\n31\n0\n"
    );
    for args in ["1 0 3 4 2 5 7 8 6", "1 -1 3 4 2 5 7 8 6", "1 - 3 4 2 5 7 8 6", EIGHT] {
        assert_eq!(answer(args, ""), "3\n", "{args}");
    }
    assert_eq!(answer("'-1 1 3/4 2 5/7 8 6'", ""), "4\n");
}

#[test]
fn options_may_stand_before_the_command() {
    assert_eq!(answer("--goal spiral check", "8 1 2/0 4 3/7 6 5"), "solvable\n");
}

#[test]
fn a_goal_is_read_as_the_boards_are() {
    assert_eq!(answer("--size 3x2 --goal '1 2 3 4 5 0'", "4 1 2 5 0 3"), "5\n");
    assert_eq!(answer("--blank 8 --goal '0 1 2/3 4 5/6 7 8'", "0 8 2 3 1 4 6 7 5"), "3\n");
}

#[test]
fn json_reads_back_with_its_goal_unless_another_is_given() {
    let solved =
        answer("solve --json --goal spiral", "8 1 2/0 4 3/7 6 5") + &answer("solve --json", EIGHT);
    assert_eq!(answer("", &solved), "5\n3\n");
    assert_eq!(answer("--goal last", &solved), "-1\n3\n");
}

#[test]
fn a_bad_board_keeps_its_place_in_a_batch() {
    let input = format!("{EIGHT}\n1 0 3/4 2 5/7 8 8\n{UNSOLVABLE}\n");
    let ran = run("", &input);
    assert_eq!((ran.status, &*ran.out), (2, "3\n?\n-1\n"));
    assert_eq!(ran.err, "error: standard input, line 2: 8 appears twice and 6 is missing\n");

    let lines = objects(&run("solve --json", &input).out);
    assert_eq!((&lines[0]["moves"], &lines[1]["line"]), (&json!("ULU"), &json!(2)));
    assert_eq!(lines[1]["error"], "8 appears twice and 6 is missing");
    assert_eq!((&lines[2]["solvable"], &lines[2]["moves"]), (&json!(false), &Value::Null));

    let ran = run("--goal '1 2/3 0'", &format!("{EIGHT}\n1 2/0 3"));
    assert_eq!((ran.status, &*ran.out), (2, "?\n1\n"));
}

#[test]
fn answers_keep_their_order_across_batches() {
    let input = format!("{EIGHT}\n{UNSOLVABLE}\n{HARDEST}\n").repeat(15_000);
    assert!(answer("", &input) == "3\n-1\n31\n".repeat(15_000));
}

#[test]
fn bad_usage_names_the_cause() {
    for (args, input, cause) in [
        ("", "", "no board"),
        ("missing.txt", "", "missing.txt: no such file"),
        ("solv", "", "did you mean `solve`"),
        ("4 1 2 5 0 3", "", "--size 3x2"),
        ("--goal middle", EIGHT, "last, first, spiral or a board"),
        ("--size 257", "", "from 1 to 256"),
        ("--time-limit soon", "", "200ms"),
        ("--threads 0", "", "from 1"),
        ("apply --moves R99999999999", EIGHT, "repeat count"),
        ("verify --moves '2 5 6'", EIGHT, "try --notation number"),
        ("apply --moves ULL", EIGHT, "move 3 is illegal"),
        ("apply --moves DRD", EIGHT, "--notation blank"),
        ("apply --moves @missing.txt", EIGHT, "missing.txt"),
        ("scramble --size 3 --distance 32", "", "more than 31"),
        ("census --size 5", "", "memory"),
        ("render 123456780 123456780", "", "one board"),
        (
            "--checkpoint run",
            "{\"board\":\"1 2/3 0\",\"goal\":\"first\"}\n1 2/3 0\n",
            "different goals",
        ),
    ] {
        let ran = run(args, input);
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{args}: {ran:?}"
        );
    }
}

#[test]
fn whatever_solve_writes_verify_reads() {
    let sandbox = Sandbox::new();
    for notation in ["tile", "blank", "number"] {
        for (flags, metric) in [("", "single"), ("--json", "single"), ("--steps", "multi")] {
            let solved = sandbox.run(&format!("solve {flags} -n {notation} -m {metric}"), HARDEST);
            sandbox.write("moves", &solved.out);
            let ran = sandbox.run(&format!("verify --moves @moves -m {metric}"), HARDEST);
            assert!(ran.status == 0 && ran.out.contains("That is optimal."), "{solved:?} {ran:?}");
        }
    }
}

#[test]
fn verify_says_no_with_status_one() {
    for (args, cause) in [
        ("--moves UL", "not at the goal"),
        ("--moves DRD", "use --notation blank"),
        ("--moves '2 6' --notation number", "move 2 is illegal"),
    ] {
        let ran = run(&format!("verify {args}"), EIGHT);
        assert!(ran.status == 1 && ran.out.contains(cause), "{args}: {ran:?}");
    }
    let verdict = object("verify --moves UUDLU", EIGHT);
    let fields = ["single_length", "multi_length", "excess", "first_wasted_move"];
    assert_eq!(fields.map(|field| verdict[field].as_u64().unwrap()), [5, 4, 2, 2]);
}

#[test]
fn steps_run_from_the_board_to_the_goal() {
    let steps = json!([EIGHT, "1 2 3/4 0 5/7 8 6", "1 2 3/4 5 0/7 8 6", "1 2 3/4 5 6/7 8 0"]);
    assert_eq!(object("solve --steps", EIGHT)["steps"], steps);
    assert_eq!(answer("", &answer("solve --steps", EIGHT)), "3\n2\n1\n0\n");
}

#[test]
fn an_unsolvable_board_is_an_answer_everywhere() {
    for command in ["check", "solve", "hint", "compare"] {
        assert_eq!(object(command, "8 1 2/0 4 3/7 6 5")["reaches"], "spiral", "{command}");
        assert!(answer(command, "8 1 2/0 4 3/7 6 5").contains("spiral"), "{command}");
    }
}

#[test]
fn hint_puts_the_best_move_first() {
    let choices = &object("hint --notation number", EIGHT)["choices"];
    assert_eq!((&choices[0]["move"], &choices[0]["distance"]), (&json!("2"), &json!(2)));
    assert_eq!(choices[1]["distance"], 4);
}

#[test]
fn scrambles_repeat_with_their_seed_and_read_back() {
    let first = object("scramble --size 4x1", "");
    assert_eq!(object(&format!("scramble --size 4x1 --seed {}", first["seed"]), ""), first);
    assert_eq!(answer("", &answer("scramble --size 3x2 --count 3 --distance 9", "")), "9\n9\n9\n");
}

#[test]
fn compare_runs_the_rows_that_are_picked() {
    let rows = &object("compare --algorithm bfs,astar --heuristic manhattan", EIGHT)["rows"];
    let names: Vec<_> =
        rows.as_array().unwrap().iter().map(|row| (&row["algorithm"], &row["length"])).collect();
    assert_eq!(names, [(&json!("bfs"), &json!(3)), (&json!("astar"), &json!(3))]);
}

#[test]
fn census_counts_by_distance() {
    assert_eq!(object("census --size 2", "")["counts"], json!([1, 2, 2, 2, 2, 2, 1]));
}

#[test]
fn only_a_solution_is_animated() {
    assert!(!answer("render", EIGHT).contains("<animate"));
    assert_eq!(answer("render --solve", EIGHT), answer("render --moves ULU", EIGHT));
}

#[test]
fn completions_know_the_options() {
    assert!(answer("completions bash", "").contains("--time-limit"));
}

#[test]
fn all_lists_each_optimal_solution_up_to_the_limit() {
    let mut moves: Vec<_> = objects(&answer("solve --all --json", "0 3/2 1"))
        .iter()
        .map(|line| line["moves"].to_string())
        .collect();
    moves.sort();
    assert_eq!(moves, ["\"LURDLU\"", "\"ULDRUL\""]);
    assert_eq!(objects(&answer("solve --all --limit 3 --json", HARDEST)).len(), 3);
}

#[test]
fn shorten_keeps_where_the_moves_end() {
    let solved = object("shorten --moves UUDLU", EIGHT);
    assert_eq!((&solved["moves"], &solved["original_length"]), (&json!("ULU"), &json!(5)));
    let partial = object("shorten --moves UUD", EIGHT);
    assert_eq!((&partial["moves"], &partial["goal"]), (&json!("U"), &json!("1 2 3/4 0 5/7 8 6")));
}

#[test]
fn a_distance_is_never_an_estimate() {
    let board = answer("scramble --size 8 --seed 1", "");
    let ran = run("--time-limit 10ms", &board);
    assert!(ran.status == 1 && ran.out == "?\n" && ran.err.contains("at least"), "{ran:?}");
    let line = &objects(&run("--time-limit 10ms --json", &board).out)[0];
    assert!(
        line["length"].is_null() && line["lower_bound"].as_u64() < line["upper_bound"].as_u64()
    );
    assert_eq!(run("solve --optimal --time-limit 10ms", &board).status, 1);
    assert!(answer("solve --time-limit 10ms", &board).contains("no solution is shorter than"));
}

#[test]
fn a_checkpoint_resumes_its_own_boards_and_no_others() {
    let (sandbox, board) = (Sandbox::new(), "5 1 2 4/9 6 3 8/13 10 7 11/14 0 15 12");
    let first = sandbox.run("--checkpoint run", board);
    assert_eq!((first.status, &first.out), (0, &answer("", board)));
    assert_eq!(sandbox.run("--checkpoint run", board).out, first.out);
    let other = sandbox.run("--checkpoint run", EIGHT);
    assert!(
        other.status == 2 && other.out.is_empty() && other.err.contains("checkpoint run"),
        "{other:?}"
    );
}

#[test]
fn tables_are_built_verified_and_removed() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("tables build --size 7x2", "").status, 0);
    let tables = objects(&sandbox.run("tables list --json", "").out);
    let path = tables[0]["path"].as_str().unwrap();
    assert!(path.starts_with(sandbox.run("tables path", "").out.trim()));
    assert_eq!(sandbox.run("tables verify", "").status, 0);

    sandbox.write(path, "damaged");
    sandbox.write("cache/notes.txt", "mine");
    assert_eq!(sandbox.run("tables verify", "").status, 1);
    assert_eq!(objects(&sandbox.run("tables remove --json", "").out).len(), tables.len());
    assert_eq!(sandbox.0.path().join("cache").read_dir().unwrap().count(), 1);
}

#[test]
fn tables_are_ready_only_if_they_are_stored() {
    let sandbox = Sandbox::new();
    // No user, not even root, can write into a folder that is a file.
    sandbox.write("cache", "");
    for args in ["tables build --size 7x2", "tables build --size 7x2 --json"] {
        let ran = sandbox.run(args, "");
        assert!(ran.status == 2 && ran.out.is_empty(), "{ran:?}");
        assert!(ran.err.starts_with("error: cannot store the tables in"), "{ran:?}");
    }
    let sandbox = Sandbox::new();
    assert!(sandbox.run("tables build --size 7x2", "").out.contains("are ready"));
    let small = sandbox.run("tables build --size 3", "");
    assert!(small.status == 0 && small.out.contains("nothing to store"), "{small:?}");
}

#[test]
fn options_may_stand_before_the_command_and_have_its_name_as_a_value() {
    assert_eq!(answer("-j 1 --goal last check", EIGHT), "solvable\n");
    assert_eq!(answer("--columns solve", &format!("id,solve\n7,{EIGHT}\n")), "3\n");
    assert_eq!(answer("--notation blank", EIGHT), "3\n");
}

#[test]
fn text_shows_one_item_for_each_move_that_it_counts() {
    let last_line = |args| answer(args, "0 1 2/4 5 3").lines().last().unwrap().to_owned();
    assert_eq!(last_line("solve -n number -m multi"), "1+2 3");
    assert_eq!([last_line("solve"), last_line("solve --runs")], ["LLU", "L2 U"]);
}
