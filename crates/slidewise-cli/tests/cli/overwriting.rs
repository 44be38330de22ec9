//! No command overwrites a file that it reads, however the file is named.

use std::fs;

use crate::{EIGHT, Sandbox};

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::new();
    let path = |name: &str| sandbox.0.path().join(name);
    sandbox.run("render --output shot.png", EIGHT);
    sandbox.write("board.svg", EIGHT);
    sandbox.write("goal.svg", "1 2 3/4 5 6/7 8 0");
    sandbox.write("moves.svg", "UL");
    fs::hard_link(path("shot.png"), path("hard.png")).unwrap();
    std::os::unix::fs::symlink("shot.png", path("soft.png")).unwrap();
    let contents = || {
        ["shot.png", "board.svg", "goal.svg", "moves.svg"].map(|name| fs::read(path(name)).unwrap())
    };
    let before = contents();
    for script in [
        "$S render -o shot.png < shot.png",
        "cat shot.png | $S render -o shot.png",
        "$S render -o soft.png shot.png",
        "$S render -o hard.png --picture shot.png board.svg",
        "$S render -o board.svg < board.svg",
        "$S render -o goal.svg --goal @goal.svg board.svg",
        "$S render -o moves.svg --moves @moves.svg board.svg",
        "$S read --show hard.png shot.png",
        "$S read --show shot.png < hard.png",
        "cat shot.png | $S read --show soft.png",
        "$S compare --depths 1-2 --goal @goal.svg --plot goal.svg",
    ] {
        let mut shell = sandbox.program("sh");
        let ran =
            shell.env("S", env!("CARGO_BIN_EXE_slidewise")).args(["-c", script]).output().unwrap();
        let message = String::from_utf8(ran.stderr).unwrap();
        assert!(
            ran.status.code() == Some(2) && message.contains("it is an input"),
            "{script}: {message}"
        );
        assert!(contents() == before, "{script}");
    }
    assert_eq!(sandbox.run("render -o hard.png board.svg", "").status, 0);
}
