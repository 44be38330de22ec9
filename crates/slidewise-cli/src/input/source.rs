//! What the arguments of a command stand for: files, standard input, or boards themselves.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use slidewise::ReadOptions;

/// A message quotes this many columns of a board that was given as an argument.
const QUOTED_WIDTH: usize = 40;

pub enum InputSource {
    Standard,
    File(PathBuf),
    Text(String),
}

impl InputSource {
    /// The sources in `inputs`. Where the goal is a board, boards may have any labels.
    pub fn all(inputs: &[OsString], has_goal: bool) -> Vec<Self> {
        let exists = |input: &OsString| Path::new(input).exists();
        let words: Vec<_> = inputs.iter().map(|input| input.to_string_lossy()).collect();
        if words.is_empty() {
            return vec![Self::Standard];
        }
        let is_short = |word: &str| word.trim().len() <= 2;
        let has_tiles =
            words.iter().any(|word| is_short(word) && word.starts_with(char::is_numeric))
                || words.iter().filter(|word| word.len() == 1).count() >= 4;
        let is_part =
            |word: &str| is_short(word) || (is_board(word, has_goal) && !word.trim().contains(' '));
        if has_tiles && !inputs.iter().all(exists) && words.iter().all(|word| is_part(word)) {
            return vec![Self::Text(words.join(" "))];
        }
        let source = |(input, word): (&OsString, &str)| match word {
            "-" => Self::Standard,
            _ if !exists(input) && (word.is_empty() || is_board(word, has_goal)) => {
                Self::Text(word.into())
            }
            _ => Self::File(input.into()),
        };
        inputs.iter().zip(words.iter().map(AsRef::as_ref)).map(source).collect()
    }

    pub fn name(&self) -> String {
        match self {
            Self::Standard => "standard input".into(),
            Self::File(path) => path.display().to_string(),
            Self::Text(text) => {
                format!("{:?}", console::truncate_str(text.trim(), QUOTED_WIDTH, "..."))
            }
        }
    }

    /// Whether the numbers of lines help to find a place in it.
    pub fn has_lines(&self) -> bool {
        !matches!(self, Self::Text(text) if !text.contains('\n'))
    }
}

/// Whether an argument that names no file was meant as a board, sound or not.
fn is_board(word: &str, has_goal: bool) -> bool {
    let count = |class: fn(char) -> bool| word.chars().filter(|&c| class(c)).count();
    let (digits, letters) = (count(char::is_numeric), count(|c| c.is_alphabetic() && c != 'x'));
    let extension =
        word.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
    let single_letters =
        word.split([' ', ',', '/']).filter(|part| part.chars().count() == 1).count();
    let has_labels = has_goal && word.contains(['/', ' ', ',', '_', '0']) && !extension;
    // Rows of one length, such as `RATE/YOUR/MIND/PLA_`, are hardly a path.
    let rows: Vec<_> = word.split('/').map(str::len).collect();
    let is_spelled = rows.len() > 2 && rows.iter().all(|&row| row == rows[0]) && !extension;
    word.contains(['\n', '[', '{'])
        || word.contains("#v=")
        || (digits > letters && !extension)
        || single_letters >= 4
        || has_labels
        || ReadOptions::new().read_any(word).is_ok()
        || is_spelled
}
