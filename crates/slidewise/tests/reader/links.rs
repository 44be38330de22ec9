//! Links to the web page that have labels or ignored tiles.

use slidewise::{Distance, Options, ReadOptions, Solver};

use super::read;

/// The board and the goal of a link, and the distance between them.
fn opened(fields: &str) -> (String, String, Distance) {
    let link = format!("https://example.org/#v=2&{fields}");
    let entry = ReadOptions::new().read_one(&link).unwrap();
    let goal = entry.goal.unwrap_or_default();
    let distance = Solver::new().distance(&entry.board, &Options::new().goal(goal.clone()));
    (entry.board.to_string(), goal.to_string(), distance.unwrap())
}

#[test]
fn labels_and_ignored_tiles_make_the_goal() {
    for (fields, board, goal, distance) in [
        ("board=1,0/3,2", "1 0/3 2", "last", 1),
        ("labels=R+%C3%A9+x&board=1,0/3,2&goal=last", "R 0/x é", "R é/x 0", 1),
        ("labels=a+b+a&board=3,0/1,2&goal=last", "a 0/a b", "a b/a 0", 1),
        ("labels=3+2+1&board=1,0/2,3&goal=first", "3 0/2 1", "0 3/2 1", 1),
        ("ignore=0,2,3&board=0,1/2,3&goal=last", "0 1/2 3", "1 ?/? ?", 1),
        ("labels=a+a+b&ignore=2,3&board=3,1/2,0&goal=0,2/1,3", "b a/a 0", "0 ?/a ?", 2),
        // These would not be read back as labels.
        ("labels=%3F+_+%3F&board=3,0/1,2&goal=last", "1 0/1 2", "1 2/1 0", 1),
        ("labels=1+01+0&board=1,0/3,2", "1 0/3 2", "1 2/3 0", 1),
    ] {
        assert_eq!(
            opened(fields),
            (board.into(), goal.into(), Distance::Exact(distance)),
            "{fields}"
        );
    }
}

#[test]
fn a_damaged_link_is_an_error_on_its_line() {
    for (fields, reason) in [
        ("labels=a+b&board=1,0/3,2", "the link needs 3 labels"),
        ("labels=a++b&board=1,0/3,2", "the link needs 3 labels"),
        ("ignore=4&board=1,0/3,2", "the link ignores \"4\", which is no tile"),
        ("ignore=1&board=1,0/2,2", "2 appears twice and 3 is missing"),
    ] {
        assert_eq!(read(&format!("\n#v=2&{fields}")), [format!("line 2: {reason}")]);
    }
}
