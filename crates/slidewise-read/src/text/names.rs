//! The words before a grid, and the few of them that say what it is for.

/// What a title, a variable, a key or a column's name calls a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
    /// The goal, but only beside a board that is called the start.
    End,
}

const ROLES: [(Role, &[&str]); 3] = [
    (Role::Start, &["start", "starting", "initial", "init", "scramble", "scrambled"]),
    (Role::Goal, &["goal", "target"]),
    (Role::End, &["final", "end", "solved"]),
];
/// After one of these, a title only speaks of the goal: "3 moves from the goal".
const PREPOSITIONS: [&str; 3] = ["to", "from", "of"];

/// The words of a name in lower case. Those of `goalState` and `GOAL_STATE` are two.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_ascii_lowercase).collect()
}

impl Role {
    fn of_word(word: &str) -> Option<Self> {
        let word = word.strip_suffix("state").unwrap_or(word);
        ROLES.into_iter().find(|(_, words)| words.contains(&word)).map(|(role, _)| role)
    }

    /// The role of the board that `name` introduces.
    pub fn of(name: &str) -> Option<Self> {
        let words = words(name);
        let first = words.iter().position(|word| Self::of_word(word).is_some())?;
        let role = Self::of_word(&words[first])?;
        let is_object = words[..first].iter().any(|word| PREPOSITIONS.contains(&word.as_str()));
        // "Start and goal" heads both.
        let has_other = words
            .iter()
            .filter_map(|word| Self::of_word(word))
            .any(|other| (other == Self::Start) != (role == Self::Start));
        let role = if words.iter().any(|word| Self::of_word(word) == Some(Self::Goal)) {
            Self::Goal
        } else {
            role
        };
        (!is_object && !has_other).then_some(role)
    }

    /// The same for the name of a field, which is looked up for every record.
    pub fn of_field(name: &str) -> Option<Self> {
        let has = |word: &&str| {
            name.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
        };
        ROLES[..2].iter().any(|(_, words)| words.iter().any(has)).then(|| Self::of(name)).flatten()
    }
}

/// The words that stand before a grid, on its line or above it.
#[derive(Clone, Debug, Default)]
pub(super) struct Name {
    pub text: String,
    pub line: usize,
    pub role: Option<Role>,
}

impl Name {
    pub fn new(line: usize, text: &str) -> Self {
        Self { text: text.into(), line, role: Role::of(text) }
    }

    /// A line by itself. One such as "Goal: sort the tiles" is complete, and introduces nothing.
    pub fn of_title(line: usize, text: &str) -> Self {
        let has_value = text
            .split_once([':', '='])
            .is_some_and(|(_, rest)| rest.contains(char::is_alphanumeric));
        let is_sentence =
            words(text).len() > 5 && !text.trim_end_matches([' ', '*']).ends_with(':');
        let name = Self::new(line, text);
        Self { role: name.role.filter(|_| !has_value && !is_sentence), ..name }
    }

    /// The name without its numbers and marks.
    pub fn stem(&self) -> String {
        words(&self.text).join(" ")
    }

    /// Whether it only numbers a row of a board.
    pub fn is_row_number(&self) -> bool {
        self.stem() == "row"
    }
}

/// Whether a line closes an input.
pub(crate) fn is_closing(text: &str) -> bool {
    ["END", "EOF", "END OF FILE"].iter().any(|closing| text.trim().eq_ignore_ascii_case(closing))
}

/// The format that a line shows the input to be in, if its numbers would be misread.
pub(super) fn foreign_format(text: &str) -> Option<&'static str> {
    let has =
        |phrases: &[&str]| phrases.iter().any(|phrase| text.to_ascii_lowercase().contains(phrase));
    if text.trim_start().starts_with("(define (") {
        return Some("PDDL");
    }
    let lists_positions = text.trim_end().ends_with(':')
        && has(&["each tile", "every tile"])
        && has(&["position", "location"]);
    lists_positions.then_some("a list of each tile's position")
}
