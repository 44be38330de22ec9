//! The final answer of free text, and its grade.

use serde_json::{Value, json};
use slidewise::grading::{FinalAnswer, Grade, Outcome, RecordFields};
use slidewise::{Board, Notation, Options, Resources, Solver};

const EIGHT: &str = "1 0 3/4 2 5/7 8 6";

fn grade(board: &str, text: &str, notation: Notation) -> (Outcome, Value) {
    let (solver, options) = (Solver::with(Resources::new().cache(None)), Options::new());
    let board: Board = board.parse().unwrap();
    let grade = Grade::new(&solver, &board, text, notation, &options).unwrap();
    let record = serde_json::to_value(grade.record(&RecordFields::default())).unwrap();
    (grade.score.outcome, record)
}

#[test]
fn the_last_marker_outside_reasoning_holds_the_answer() {
    let cases = [
        ("U L U", "U L U"),
        ("It is ULU or DRD.", "It is ULU or DRD."),
        ("Answer: ULU\nNo, wait.\nANSWER: DRD", "DRD"),
        ("**Final Answer**: **ULU**\n\nUp first, since D is illegal.", "ULU"),
        ("The answer is: ULU.\nThis answer is optimal.", "ULU."),
        (
            "Hmm.\n## Final answer\n\n1. Up\n\n2. Left\nMove 6 up\nThat’s all.",
            "1. Up\n\n2. Left\nMove 6 up",
        ),
        ("I have an answer\nULU", "I have an answer\nULU"),
        ("Answer: U\r\nL\r\nup\r\nI hope so", "U\r\nL\r\nup"),
        ("Answer:\nA:R2\nB:DL\nA short proof follows.", "A:R2\nB:DL"),
        ("<answer>UL</answer> or <answer> ULU </answer>!", "ULU"),
        ("<answer>Answer: \\boxed{ULU}</answer>", "ULU"),
        ("Answer: UL\n<answer>ULU", "ULU"),
        ("$\\boxed{\\text{U},\\,\\text{L} \\to \\uparrow}$.", "U, L → ↑"),
        ("Answer: **ULU**. This solves it.", "ULU"),
        ("Answer: Up. Left. Up.", "Up. Left. Up."),
        ("Answer: 1. The blank down", "1. The blank down"),
        ("Answer: $ULU$.", "ULU"),
        ("```\n1 0 3\n```\nSo:\n```text\nULU\n```\nDone.", "ULU"),
        ("Try ```ULU``` now", "ULU"),
        ("```up\nleft\n```", "up\nleft"),
        ("<think>Answer: ULU</think>\nDRD", "DRD"),
        ("Answer: ULU</think>DRD", "DRD"),
        ("Answer: DRD <thinking>Answer: ULU</thinking> Bye", "DRD"),
        ("<think>Answer: ULU", ""),
        ("0 moves, optimal. The board is already there.\n", ""),
    ];
    for (text, answer) in cases {
        assert_eq!(FinalAnswer::of(text).text, answer, "{text:?}");
    }
}

#[test]
fn a_legend_names_the_notation_of_the_answer() {
    let text = "3 moves, optimal. Letters say where the blank goes:\nDR\nD\n\nULU";
    let (outcome, record) = grade(EIGHT, text, Notation::Tile);
    assert_eq!((outcome, &record["notation"]), (Outcome::Solved, &json!("blank")));
}

#[test]
fn any_mix_of_markers_gives_a_part_of_the_text() {
    let parts =
        ["<answer>", "</think>", "<think>", "\\boxed{", "}", "```", "answer", ":", "\n", "é", "**"];
    for number in 0..parts.len().pow(4) {
        let part = |place| parts[number / parts.len().pow(place) % parts.len()];
        let text: String = (0..4).map(part).collect();
        let answer = FinalAnswer::of(&text).text;
        assert!(text.contains(&*answer) || text.contains('\\'), "{text:?}");
    }
}

#[test]
fn unsolvable_is_correct_only_where_it_is_true() {
    let claims = [
        "-1",
        "Answer: −1.",
        "**Unsolvable**",
        "This puzzle is not solvable because its parity is odd.",
        "There is no solution: two tiles are swapped.",
        "\\boxed{\\text{impossible}}",
    ];
    let unsolvable = "1 2 3/4 5 6/8 7 0";
    for claim in claims {
        let (outcome, record) = grade(unsolvable, claim, Notation::Tile);
        assert_eq!(outcome, Outcome::RecognisedUnsolvable, "{claim}");
        assert_eq!(json!([record["correct"], record["solves"]]), json!([true, false]));
        // On the second board no move is needed, and on the third tile 1 must slide.
        for board in [EIGHT, "1 2/3 0", "2x1:0,1"] {
            let (outcome, record) = grade(board, claim, Notation::Number);
            assert_eq!((outcome, &record["solves"]), (Outcome::GaveUp, &json!(false)), "{claim}");
        }
    }
    for other in [
        "",
        "ULU",
        "It is not unsolvable",
        "Unsolvable or ULU",
        "Unsolvable? No",
        "-1, 2, 3",
        "-12",
    ] {
        assert_eq!(grade(unsolvable, other, Notation::Tile).1["correct"], false, "{other}");
    }
}

#[test]
fn the_record_says_if_the_numbers_of_tiles_would_solve_the_board() {
    let other = |text| grade(EIGHT, text, Notation::Tile).1["solves_in_notation"].clone();
    assert_eq!(
        json!(["2 5 6", "2 5", "DRD", "ULU"].map(other)),
        json!(["number", null, "blank", null])
    );
}

#[test]
fn a_reply_that_ends_in_half_a_character_is_still_text() {
    let fields = RecordFields::new(r#"{"moves":"Answer: ULU\nBye \ud83d"}"#);
    assert_eq!(FinalAnswer::of(&fields.text("moves").unwrap()).text, "ULU");
}
