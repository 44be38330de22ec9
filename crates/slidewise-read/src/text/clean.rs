//! What is not tiles in a line: odd characters, markup, comments and the strokes of a drawing.

use std::borrow::Cow;

use super::one_line::FAILED_CELLS;
use crate::token::{has_word, whole_number};

/// Whether a line has a control character that no text has.
pub(crate) fn is_binary(line: &[u8]) -> bool {
    line.iter().any(|byte| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f))
}

/// A line with ASCII for look-alikes of digits, spaces and separators, and without markup. Unusual
/// line ends become `\n`, and the bottom left corner of a drawing stays `└`, since it ends a board.
pub(super) fn normalize(line: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(line);
    if line.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\t') && !b"&\\<".contains(byte)) {
        return text;
    }
    let mut pieces = text.split('\x1b');
    let start = pieces.next().unwrap_or_default();
    let after_colour = |piece| str::split_once(piece, 'm').map_or(piece, |(_, rest)| rest);
    let pieces = [start].into_iter().chain(pieces.map(after_colour));
    let mut text: String = pieces.flat_map(str::chars).filter(is_visible).map(plain).collect();
    for command in ["\\begin{", "\\end{"] {
        if let Some((before, after)) = text.split_once(command) {
            // A table's environment has a second argument.
            let after = after.split_once('}').map_or("", |(_, rest)| rest);
            let columns = after.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            text = before.to_owned() + columns.map_or(after, |(_, rest)| rest) + "\\hline";
        }
    }
    let is_latex_rule = text.trim().trim_matches('$') == "\\hline";
    for line_break in ["\\\\", "<br>", "<br/>", "<br />"] {
        text = text.replace(line_break, "\n");
    }
    if text.contains(['"', '\'']) {
        // In a string, this parts rows.
        text = text.replace("\\n", "/");
    }
    text = text
        .replace("&nbsp;", " ")
        .replace("\\hline", "")
        .replace("</pre>", "")
        .replace("<pre>", "");
    match text.trim_end_matches(' ').strip_suffix('\n') {
        _ if is_latex_rule => "--".into(),
        Some(line) => line.to_owned().into(),
        None => text.into(),
    }
}

fn is_visible(c: &char) -> bool {
    !"\x1a\u{feff}\u{200b}\u{200e}\u{200f}\u{2060}".contains(*c)
        && !('\u{202a}'..='\u{202e}').contains(c)
}

fn plain(c: char) -> char {
    match c {
        '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' | '\n' => c,
        // Bytes that are not UTF-8 hold no tile. In a board, they are no-break spaces.
        '\u{fffd}' => ' ',
        _ if c.is_whitespace() => ' ',
        '！'..='～' => {
            char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')).unwrap_or(c)
        }
        '、' => ',',
        '×' => 'x',
        '·' => '.',
        '−' | '‐'..='―' => '-',
        '‘' | '’' | '“' | '”' => '"',
        '│' | '┃' | '║' => '|',
        '└' | '┗' | '╚' | '╰' => '└',
        '─'..='╿' => '+',
        _ => c,
    }
}

/// Whether a whole line is a comment in some language. Only words or code show that `--` is no blank.
pub(crate) fn is_remark(line: &str) -> bool {
    let (mark, rest) = line.trim_start_matches(' ').split_once(' ').unwrap_or_default();
    ["#", "//", "%", "--", ";", ";;", ";;;"].contains(&mark)
        && (has_word(rest) || rest.contains('('))
        && !rest.contains(mark)
}

/// A line without what is surely a comment, and that comment. A `#` that may be a cell stays.
pub(super) fn split_comment(text: &str) -> (&str, Option<&str>) {
    if is_remark(text) {
        return ("", text.trim_start().split_once(' ').map(|(_, comment)| comment));
    }
    let is_comment = |at: usize| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        if text[at..].starts_with('/') {
            return after.starts_with('/')
                && before.chars().next_back().is_none_or(|c| " \t,".contains(c));
        }
        let own = after.split('#').next().unwrap_or(after);
        let is_spelled = !text.trim().contains(' ') && !own.contains(char::is_lowercase);
        has_word(own) && !is_spelled && !FAILED_CELLS.iter().any(|it| text[at..].starts_with(it))
    };
    let start = text.match_indices(['#', '/']).map(|(at, _)| at).find(|&at| is_comment(at));
    let comment = start.map(|at| text[at..].trim_start_matches(['#', '/']));
    (start.map_or(text, |at| text[..at].trim_end_matches('#')), comment)
}

/// A line without a comment between `/*` and `*/`, and without the coordinates that R prints. A frame
/// of stars becomes one of bars, since two stars cannot both be the blank.
pub(super) fn without_asides(text: &str) -> Cow<'_, str> {
    let inner = text.trim();
    let is_coordinate = |word: &&str| {
        let number = word.strip_prefix("[,").and_then(|rest| rest.strip_suffix(']'));
        number
            .or_else(|| word.strip_prefix('[')?.strip_suffix(",]"))
            .and_then(whole_number)
            .is_some()
    };
    if let Some((before, rest)) = text.split_once("/*")
        && let Some((_, after)) = rest.split_once("*/")
    {
        [before, after, "//"].join(" ").into()
    } else if inner.split(' ').take(1).any(|word| is_coordinate(&word)) {
        inner.split(' ').filter(|word| !is_coordinate(word)).collect::<Vec<_>>().join(" ").into()
    } else if inner.starts_with("* ") && inner.ends_with(" *") && !is_rule(text) {
        format!("{}|{}|", &text[..text.len() - text.trim_start().len()], &inner[1..inner.len() - 1])
            .into()
    } else {
        text.into()
    }
}

/// Whether `text` is a line of a drawing, a table or a code fence that holds no tiles.
pub(super) fn is_rule(text: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '+' | '-' | '=' | '~' | '*' | '└');
    text.trim_start().starts_with("```")
        || (text.chars().all(|c| is_stroke(c) || matches!(c, '|' | ':' | ' ' | '\t'))
            && text.chars().filter(|&c| is_stroke(c)).count() > 1)
}
