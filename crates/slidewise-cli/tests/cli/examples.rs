//! The `console` examples of the README and the docs print what they show.
//!
//! The examples of a page run in order, in one folder that has `docs` too. Times may differ, and so
//! may counts of nodes in JSON. In the output, `...` stands for any text within a line, or alone on a
//! line for any lines.
#![cfg(unix)]

use std::path::Path;

use crate::Sandbox;

/// Each command in the `console` blocks of `page`, with the lines that it shows.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut examples: Vec<(_, Vec<_>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command, Vec::new())),
                None => examples.last_mut().expect("a block starts with a command").1.push(line),
            }
        }
    }
    examples
}

/// A line without the time, such as `1.26 s`, in which it may end.
fn without_time(line: &str) -> &str {
    match line.rsplit_once(' ') {
        Some((start, "µs" | "ms" | "s")) => {
            start.trim_end_matches(|c: char| c.is_numeric() || c == '.').trim_end()
        }
        _ => line,
    }
}

fn without_statistics(line: &str) -> String {
    ["\"nodes\":", "\"seconds\":"].iter().fold(
        without_time(line.trim_end()).into(),
        |line: String, key| {
            let Some((before, after)) = line.split_once(key) else { return line };
            [before, key, after.trim_start_matches(|c| !matches!(c, ',' | '}'))].concat()
        },
    )
}

fn line_matches(shown: &str, line: &str) -> bool {
    let Some((start, rest)) = shown.split_once("...") else { return shown == line };
    line.strip_prefix(start).is_some_and(|line| {
        (0..=line.len()).filter_map(|skip| line.get(skip..)).any(|line| line_matches(rest, line))
    })
}

fn matches(shown: &[&str], lines: &[&str]) -> bool {
    match (shown, lines) {
        (["...", shown @ ..], _) => (0..=lines.len()).any(|skip| matches(shown, &lines[skip..])),
        ([first, shown @ ..], [line, lines @ ..]) => {
            line_matches(&without_statistics(first), &without_statistics(line))
                && matches(shown, lines)
        }
        _ => shown.is_empty() && lines.is_empty(),
    }
}

#[test]
fn only_dots_and_statistics_may_differ() {
    assert!(matches(&["a ... c", "...", "{\"nodes\":1}"], &["a b c", "x", "y", "{\"nodes\":22}"]));
    assert!(matches(&["31   1.26 s"], &["31 537.9 ms"]) && !matches(&["31 1 s"], &["30 1 s"]));
    assert!(!matches(&["a ... c"], &["a b d"]) && !matches(&["3"], &["3", "4"]));
}

/// Runs the examples in the docs under `root`, and lists those that `is_right` rejects. That takes
/// the command, the lines that are shown, and the lines that were printed.
fn faults(root: &Path, is_right: impl Fn(&str, &[&str], &[&str]) -> bool) -> Vec<String> {
    let binaries = Path::new(env!("CARGO_BIN_EXE_slidewise")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let readmes = ["README.md", "crates/slidewise-cli/README.md"].map(|page| root.join(page));
    let mut faults = Vec::new();
    for page in docs.chain(readmes).filter(|page| page.extension() == Some("md".as_ref())) {
        let (text, sandbox) = (std::fs::read_to_string(&page).unwrap(), Sandbox::new());
        std::os::unix::fs::symlink(root.join("docs"), sandbox.0.path().join("docs")).unwrap();
        for (command, shown) in examples(&text) {
            let command = command
                .replace("cargo run --release", "slidewise")
                .replace("slidewise -- ", "slidewise ");
            // Other tools' examples, such as those that build or install, are not ours to run.
            let mut stages = command.split('|').map(|stage| stage.split_whitespace().next());
            if !stages
                .any(|program| matches!(program, Some("slidewise" | "printf" | "echo" | "cat")))
            {
                continue;
            }
            let script = format!("exec 2>&1; {command}");
            let output =
                sandbox.program("sh").env("PATH", &path).args(["-c", &script]).output().unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            if !is_right(&command, &shown, &printed.lines().collect::<Vec<_>>()) {
                faults.push(format!("{}:\n$ {command}\n{printed}", page.display()));
            }
        }
    }
    faults
}

#[test]
fn the_examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let faults = faults(&root, |_, shown, printed| matches(shown, printed));
    assert!(faults.is_empty(), "these print something else:\n\n{}", faults.join("\n"));
}

/// The released examples that print something else on purpose. CHANGELOG.md tells users of each.
const CHANGED: &str = include_str!("changed-examples.txt");

/// A line of JSON as a pattern that allows new fields.
fn with_room_for_fields(line: &str) -> String {
    match line.strip_prefix('{').and_then(|line| line.strip_suffix('}')) {
        Some(fields) => format!("{{...{}...}}", fields.replace(",\"", ",...\"")),
        None => line.into(),
    }
}

#[test]
#[ignore = "`.ci/released` unpacks the release and runs this"]
fn the_released_examples_still_work() {
    let root = std::env::var_os("SLIDEWISE_RELEASED").unwrap();
    let faults = faults(root.as_ref(), |command, shown, printed| {
        let shown: Vec<_> = shown.iter().map(|line| with_room_for_fields(line)).collect();
        let is_same = matches(&shown.iter().map(String::as_str).collect::<Vec<_>>(), printed);
        is_same != CHANGED.lines().any(|changed| changed == command)
    });
    assert!(faults.is_empty(), "changed but not listed, or the reverse:\n\n{}", faults.join("\n"));
}

/// The library's README is a doctest, which cannot reach outside its package.
#[test]
fn the_rust_example_is_that_of_the_library() {
    let example = |page: &str| {
        let text =
            std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).ok()?;
        Some(text.split("```").find(|block| block.starts_with("rust")).unwrap().to_owned())
    };
    assert_eq!(example("../../README.md"), example("../slidewise/README.md"));
}
