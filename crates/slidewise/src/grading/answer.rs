//! The final answer in free text. The rule never looks at the puzzle, so it cannot pick out
//! something that merely happens to solve it.

use std::borrow::Cow;

use crate::Notation;

/// The sentence that stands for an empty list of moves, where one is written for people.
pub const NO_MOVES: &str = "The board is already there.";
/// The [legend](Notation::legend) of moves such as `G:DR`, which are the same in every notation.
pub const PIECES_LEGEND: &str = "Each move is a piece and where it goes";

/// The opening and closing tags of reasoning, which is never graded.
const REASONING: [(&str, &str); 2] = [("<think>", "</think>"), ("<thinking>", "</thinking>")];
const ANSWER_TAGS: (&str, &str) = ("<answer>", "</answer>");
const BOX: &str = "\\boxed{";
const FENCE: &str = "```";
/// Markers are followed this far into each other, as in a box within `<answer>`.
const MAX_NESTING: usize = 4;
/// What may decorate the word "answer", in Markdown or JSON.
const DECORATION: [char; 7] = [' ', '\t', '\r', '*', '_', '#', '"'];
/// Besides letters for directions, the words with which a line of moves can begin.
const MOVE_WORDS: [&str; 18] = [
    "up", "down", "left", "right", "north", "south", "west", "east", "move", "slide", "push",
    "swap", "step", "tile", "blank", "go", "then", "finally",
];
/// The LaTeX that moves are typeset with, and its plain text.
const LATEX: [(&str, &str); 21] = [
    ("\\uparrow", "↑"),
    ("\\downarrow", "↓"),
    ("\\leftarrow", "←"),
    ("\\rightarrow", "→"),
    ("\\to", "→"),
    ("\\textbf", ""),
    ("\\texttt", ""),
    ("\\text", ""),
    ("\\mathrm", ""),
    ("\\mathbf", ""),
    ("\\quad", " "),
    ("\\\\", "\n"),
    ("\\,", " "),
    ("\\;", " "),
    ("\\ ", " "),
    ("\\(", ""),
    ("\\)", ""),
    ("\\[", ""),
    ("\\]", ""),
    ("{", ""),
    ("}", ""),
];
/// The ways to say that no moves reach the goal, and what may come before them.
const UNSOLVABLE: [&str; 6] =
    ["unsolvable", "not solvable", "impossible", "no solution", "no solution exists", "-1"];
const SUBJECTS: [&str; 9] = ["the", "this", "it", "it's", "there", "puzzle", "board", "is", "has"];
/// Such a claim is looked for in this many characters.
const LONGEST_CLAIM: usize = 200;

/// The part of a text that is graded.
///
/// It is what follows the last `Answer:`, or lies in the last `<answer>`, `\boxed{}` or code fence,
/// outside `<think>`. Without any of them it is the whole text, apart from `<think>`.
///
/// ```
/// use slidewise::grading::FinalAnswer;
///
/// let text = "<think>DRD?</think>Answer: UL\nNo, that stops short.\n**Final answer:** ULU\nDone!";
/// assert_eq!(FinalAnswer::of(text).text, "ULU");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FinalAnswer<'a> {
    /// The answer, with any LaTeX made plain.
    pub text: Cow<'a, str>,
    /// The notation, if the answer follows that notation's [legend](Notation::legend).
    pub notation: Option<Notation>,
}

/// Something that marks an answer.
#[derive(Clone, Copy)]
enum Marker<'a> {
    /// Tags, a box or a fence, with the text within.
    Enclosure(&'a str),
    /// `Answer:`, with all the text after it.
    Label(&'a str),
    /// A legend, with all the text after it.
    Legend(Option<Notation>, &'a str),
}

impl Notation {
    /// The words that say what moves in this notation mean. With a colon, they mark a
    /// [`FinalAnswer`] in it.
    pub fn legend(self) -> &'static str {
        match self {
            Self::Tile => "Letters say where the tile goes",
            Self::Blank => "Letters say where the blank goes",
            Self::Number => "Numbers say which tile slides",
        }
    }
}

impl<'a> FinalAnswer<'a> {
    /// Finds the final answer in `text`.
    pub fn of(text: &'a str) -> Self {
        let (mut last_part, mut marker) = ("", None);
        for part in outside_reasoning(text).filter(|part| !part.trim().is_empty()) {
            (last_part, marker) = (part, last_marker(part).or(marker));
        }
        let Some(mut marker) = marker else {
            let text = match last_part.trim() {
                trimmed if trimmed.lines().next().is_some_and(|line| line.ends_with(NO_MOVES)) => {
                    ""
                }
                // An error counts characters from the start of what was given.
                _ if last_part.len() == text.len() => text,
                trimmed => trimmed,
            };
            return Self { text: text.into(), notation: None };
        };
        for _ in 1..MAX_NESTING {
            let Marker::Enclosure(within) = marker else { break };
            marker = last_marker(within).unwrap_or(marker);
        }
        let (text, notation) = match marker {
            Marker::Enclosure(within) => (without_latex(within.trim()), None),
            Marker::Label(after) => (without_latex(labelled(after)), None),
            Marker::Legend(notation, after) => {
                (lines_until(after, |line| line.trim().is_empty()).into(), notation)
            }
        };
        Self { text, notation }
    }

    /// Whether the answer is that no moves reach the goal: `-1`, `unsolvable`, `There is no
    /// solution.` or the like, perhaps with a reason after it.
    pub fn says_unsolvable(&self) -> bool {
        let start =
            self.text.trim_start_matches(|c: char| c.is_whitespace() || "*`\"'".contains(c));
        // One word of moves can be too long to copy.
        let start = start.char_indices().nth(LONGEST_CLAIM).map_or(start, |(end, _)| &start[..end]);
        let clause = start.split(['.', ',', ';', ':', '!', '(', '\n', '—']).next().unwrap_or(start);
        // A board can begin with -1 for its blank.
        if clause.starts_with('-') && start[clause.len()..].starts_with([',', ';']) {
            return false;
        }
        let is_any =
            |word: &str, words: &[&str]| words.iter().any(|it| word.eq_ignore_ascii_case(it));
        let words =
            (clause.split_whitespace().map(|word| word.trim_matches(['*', '`', '"', '\''])))
                .skip_while(|word| is_any(word, &SUBJECTS))
                .take_while(|word| !is_any(word, &["because", "since"]));
        // One word more than the longest phrase has.
        let phrase = words.take(4).collect::<Vec<_>>().join(" ");
        is_any(&phrase.replace('−', "-"), &UNSOLVABLE)
    }
}

/// The parts of `text` between blocks of reasoning. A chat template may have opened the first
/// block, and a limit on tokens may have cut off the last.
fn outside_reasoning(text: &str) -> impl Iterator<Item = &str> {
    let (open, close) = REASONING
        .into_iter()
        .find(|(open, close)| text.contains(open) || text.contains(close))
        .unwrap_or(REASONING[0]);
    let mut pieces = text.split(close).peekable();
    std::iter::from_fn(move || {
        let piece = pieces.next()?;
        let whole = if pieces.peek().is_some() { "" } else { piece };
        Some(piece.split_once(open).map_or(whole, |(before, _)| before))
    })
}

/// The last marker in `text` that lies in no other. One that is never closed runs to the end.
fn last_marker(text: &str) -> Option<Marker<'_>> {
    let (mut last, mut from) = (None, 0);
    while let Some(offset) = text.as_bytes()[from..].iter().position(|it| b"<\\`:\n".contains(it)) {
        let (before, here) = text.split_at(from + offset);
        let (marker, rest) = match enclosure(here) {
            Some((within, rest)) => (Some(Marker::Enclosure(within)), rest),
            None => (label(before, here), &here[1..]),
        };
        (last, from) = (marker.or(last), text.len() - rest.len());
    }
    last
}

/// What lies within the tags, the box or the fence with which `text` starts, and what follows.
fn enclosure(text: &str) -> Option<(&str, &str)> {
    if let Some(within) = text.strip_prefix(ANSWER_TAGS.0) {
        return Some(within.split_once(ANSWER_TAGS.1).unwrap_or((within, "")));
    }
    if let Some(within) = text.strip_prefix(BOX) {
        let mut depth = 1;
        let closes = |c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        };
        return Some(within.split_once(closes).unwrap_or((within, "")));
    }
    let within = text.strip_prefix(FENCE)?.trim_start_matches('`');
    let (within, rest) = within.split_once(FENCE).unwrap_or((within, ""));
    let is_language = |word: &str| word.trim().chars().all(char::is_alphabetic) && is_prose(word);
    let code = within.split_once('\n').filter(|(first, _)| is_language(first));
    Some((code.map_or(within, |(_, code)| code), rest.trim_start_matches('`')))
}

/// The label or the legend that ends `before`, if `here` starts with its colon or ends its heading.
fn label<'a>(before: &str, here: &'a str) -> Option<Marker<'a>> {
    let (is_colon, after) = (here.starts_with(':'), &here[1..]);
    if !is_colon && !here.starts_with('\n') {
        return None;
    }
    let words = before.trim_end_matches(DECORATION);
    if !is_colon {
        let start = without_ending(words, "answer")?;
        let start = without_ending(start, "final ").unwrap_or(start).trim_end_matches(DECORATION);
        return (start.is_empty() || start.ends_with('\n')).then_some(Marker::Label(after));
    }
    let notations = [Notation::Tile, Notation::Blank, Notation::Number];
    let notation = notations.into_iter().find(|it| words.ends_with(it.legend()));
    if notation.is_some() || words.ends_with(PIECES_LEGEND) {
        return Some(Marker::Legend(notation, after));
    }
    without_ending(without_ending(words, " is").unwrap_or(words), "answer")
        .map(|_| Marker::Label(after))
}

/// `text` without `ending`, if it has that in capitals or small letters.
fn without_ending<'a>(text: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(start)
}

/// The answer after a label. It ends where prose resumes, and if it starts on the label's own line,
/// at an empty line too.
fn labelled(after: &str) -> &str {
    let is_margin = |c: char| c.is_whitespace() || c == '*';
    let answer = after.trim_start_matches(is_margin);
    let is_on_own_line = after[..after.len() - answer.len()].contains('\n');
    let ends = |line: &str| is_prose(line) || (!is_on_own_line && line.trim().is_empty());
    // Prose may resume within the first line too, but not after the number of an item in a list.
    let first_line = answer.lines().next().unwrap_or(answer);
    let sentence = first_line.split_once(". ").filter(|(sentence, next)| {
        sentence.contains(|c: char| !c.is_ascii_digit()) && is_prose(next)
    });
    let answer = sentence.map_or_else(|| lines_until(answer, ends), |(sentence, _)| sentence);
    answer.trim_end_matches(is_margin)
}

/// The first line of `text`, and those after it up to one that `ends` them.
fn lines_until(text: &str, ends: impl Fn(&str) -> bool) -> &str {
    let lines = text.split_inclusive('\n').enumerate();
    let kept = lines.take_while(|&(index, line)| index == 0 || !ends(line));
    text[..kept.map(|(_, line)| line.len()).sum()].trim()
}

/// Whether a line begins with a word with which no move begins. Single letters may be labels.
fn is_prose(line: &str) -> bool {
    let line = line.trim_start_matches(DECORATION).trim_start_matches('(');
    let mut words = line.split(|c: char| !c.is_alphabetic());
    let is_move = |word: &str| {
        word.chars().all(|letter| "UDLRudlr".contains(letter))
            || MOVE_WORDS.iter().any(|it| word.eq_ignore_ascii_case(it))
    };
    line.starts_with(char::is_alphabetic)
        && words.find(|word| word.chars().nth(1).is_some()).is_some_and(|word| !is_move(word))
}

fn without_latex(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix('$').map_or(text, |math| math.trim_matches(['$', '.']));
    if !text.contains('\\') {
        return text.into();
    }
    let plain = LATEX.iter().fold(text.to_owned(), |text, (code, plain)| text.replace(code, plain));
    plain.trim().to_owned().into()
}
