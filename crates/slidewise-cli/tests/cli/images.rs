//! Images, read and written. `render` draws the boards that `read` reads.

use slidewise_vision::Image;

use crate::{EIGHT, Sandbox, objects};

/// A folder with the board `EIGHT` in `board.png`, and smooth waves of colour in `picture.png`.
pub(crate) fn folder() -> Sandbox {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("render --output board.png", EIGHT).status, 0);
    let pixel = |at: usize| {
        let (x, y) = ((at % 300) as f32, (at / 300) as f32);
        [x * y / 2500.0, x / 23.0 + y / 41.0, (x - 90.0).hypot(y) / 19.0]
            .map(|phase| (128.0 + 99.0 * phase.sin()) as u8)
    };
    let picture = Image::new(300, 300, (0..300 * 300).flat_map(pixel).collect()).unwrap();
    std::fs::write(sandbox.0.path().join("picture.png"), picture.to_png()).unwrap();
    sandbox
}

#[test]
fn a_sure_reading_is_input_to_any_command() {
    let sandbox = folder();
    let ran = sandbox.run("read board.png --json --show shown.png", "");
    let record = &objects(&ran.out)[0];
    assert_eq!((ran.status, &record["board"], &record["sure"]), (0, &EIGHT.into(), &true.into()));
    assert!(Image::decode(&std::fs::read(sandbox.0.path().join("shown.png")).unwrap()).is_ok());

    let ran = sandbox.run("board.png '1 2/0 3' board.png", "");
    assert_eq!((ran.status, ran.out.as_str()), (0, "3\n1\n3\n"));
    assert!(ran.err.contains(&format!("board.png: read {EIGHT}")), "{}", ran.err);

    let file = std::fs::File::open(sandbox.0.path().join("board.png")).unwrap();
    assert_eq!(sandbox.command("distance").stdin(file).output().unwrap().stdout, b"3\n");
}

#[test]
fn a_picture_puzzle_brings_its_goal() {
    let sandbox = folder();
    let (board, goal) = ("1 2 3/4 0 5/8 9 6", "1 2 3/4 5 6/0 8 9");
    let ran =
        sandbox.run(&format!("render --picture picture.png --goal '{goal}' -o puzzle.gif"), board);
    assert_eq!(ran.status, 0, "{ran:?}");
    let ran = sandbox.run("read --picture picture.png puzzle.gif", "");
    assert_eq!((ran.status, &ran.out), (0, &format!("{board}\ngoal: {goal}\n")));
    let typed = sandbox.run(&format!("--goal '{goal}'"), board).out;
    assert_eq!(sandbox.run("", &ran.out).out, typed);
    assert_eq!(sandbox.run("--picture picture.png puzzle.gif", "").out, typed);
    let svg = sandbox.run("render --picture picture.png puzzle.gif", "").out;
    assert_eq!(svg.matches("<image").count(), 8);
}

#[test]
fn a_toy_with_a_spare_slot_is_solved_from_its_image() {
    let sandbox = folder();
    let (board, goal) = ("1 # #/5 9 2/4 0 3/7 8 6", "0 # #/1 2 3/4 5 6/7 8 9");
    let ran = sandbox.run(&format!("render --goal '{goal}' -o toy.png '{board}'"), "");
    assert_eq!(ran.status, 0, "{ran:?}");
    assert_eq!(sandbox.run("read toy.png", "").out, format!("{board}\ngoal: {goal}\n"));
    let typed = sandbox.run(&format!("solve --goal '{goal}' '{board}'"), "");
    assert_eq!((typed.status, sandbox.run("solve toy.png", "").out), (0, typed.out));
}

#[test]
fn a_doubtful_reading_is_printed_but_not_acted_on() {
    let sandbox = folder();
    sandbox.run("render --picture picture.png -o puzzle.png '8 6 7/2 5 4/3 0 1'", "");
    let ran = sandbox.run("read puzzle.png", "");
    assert_eq!((ran.status, ran.out.as_str()), (1, "8 6 7/2 5 4/3 0 1\n"));
    assert!(ran.err.contains("give --picture"), "{}", ran.err);
    let ran = sandbox.run("solve puzzle.png", "");
    assert_eq!((ran.status, ran.out.as_str()), (2, ""));
}

#[test]
fn bad_files_and_options_are_named_and_nothing_is_overwritten() {
    let sandbox = folder();
    sandbox.write("text.png", EIGHT);
    sandbox.write("photo.heic", "\0\0\0\x18ftypheic\0\0\0\0");
    for (args, message) in [
        ("read picture.png", "no board was found"),
        ("read text.png", "not a PNG"),
        ("solve photo.heic", "HEIC images cannot be read"),
        ("read board.png --picture missing.png", "--picture: missing.png"),
        ("read board.png --blank-at 0,1", "a row and a column from 1"),
        ("read board.png --blank-at 4,1", "--blank-at: the blank must be within"),
        ("read board.png --corners 1,2,3", "eight numbers"),
        ("read board.png --corners 0,0,0,99,99,99,99,0", "clockwise"),
        ("read board.png --show board.png", "it is an input"),
        ("render board.png --output ./board.png", "it is an input"),
        ("render board.png --solve --output moves.png", "cannot show moves"),
        ("render board.png --output board.bmp", "must end in"),
    ] {
        let ran = sandbox.run(args, "");
        assert!(ran.status == 2 && ran.err.contains(message), "{args}: {ran:?}");
    }
}

/// A GIF of 50 megapixels, of which only the header is sound.
pub(crate) fn huge_image(sandbox: &Sandbox) {
    let gif = b"GIF89a\x10\x27\x88\x13\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\x10\x27\x88\x13\0\x02";
    std::fs::write(sandbox.0.path().join("huge.gif"), gif).unwrap();
}

#[test]
fn every_command_says_what_an_image_needs_beyond_the_memory_cap() {
    let sandbox = folder();
    huge_image(&sandbox);
    let commands = [
        "",
        "read",
        "distance",
        "solve",
        "hint",
        "check",
        "bounds",
        "compare",
        "render",
        "apply --moves L",
        "verify --moves L",
        "shorten --moves L",
    ];
    for command in commands {
        for images in ["huge.gif", "board.png --picture huge.gif"] {
            let ran = sandbox.run(&format!("{command} --memory 64M {images}"), "");
            assert!(ran.err.starts_with("warning: this image needs up to 4"), "{command}: {ran:?}");
        }
    }
    assert_eq!(sandbox.run("read --memory 64M board.png", "").err, "");
}
