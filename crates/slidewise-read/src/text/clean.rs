//! What is not tiles in a line: odd characters, markup, comments and the strokes of a drawing.

use std::borrow::Cow;

use crate::token::has_word;

/// What a spreadsheet writes for a cell that it could not compute. Each is a damaged tile.
const FAILED_CELLS: [&str; 7] = ["#N/A", "n/a", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"];

pub(super) fn has_failed_cell(text: &str) -> bool {
    // A board's rows have more slashes than `n/a`.
    text.contains(['#', '/'])
        && text.matches('/').count() <= 1
        && text.split([' ', ',', ';', '\t']).any(|it| FAILED_CELLS.contains(&it))
}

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
    let mut text: String = pieces.flat_map(str::chars).filter_map(plain).collect();
    for command in ["\\begin{", "\\end{"] {
        if let Some((before, after)) = text.split_once(command) {
            // A table's environment has a second argument.
            let after = after.split_once('}').map_or("", |(_, rest)| rest);
            let columns = after.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            text = before.to_owned() + columns.map_or(after, |(_, rest)| rest) + "\\hline";
        }
    }
    let is_latex_rule = text.trim().trim_matches('$') == "\\hline";
    const MARKUP: [(&str, &str); 8] = [
        ("&nbsp;", " "),
        ("\\hline", ""),
        ("\\\\", "\n"),
        ("<br>", "\n"),
        ("<br/>", "\n"),
        ("<br />", "\n"),
        ("<pre>", ""),
        ("</pre>", ""),
    ];
    for (markup, meaning) in MARKUP {
        text = text.replace(markup, meaning);
    }
    match text.trim_end_matches(' ').strip_suffix('\n') {
        _ if is_latex_rule => "--".into(),
        Some(line) => line.to_owned().into(),
        None => text.into(),
    }
}

fn plain(c: char) -> Option<char> {
    Some(match c {
        '\u{feff}'
        | '\u{200b}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'
        | '\x1a' => {
            return None;
        }
        '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' | '\n' => c,
        // Bytes that are not UTF-8 hold no tile. In a board, they are no-break spaces.
        '\u{fffd}' => ' ',
        _ if c.is_whitespace() => ' ',
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!'))?,
        '、' => ',',
        '×' => 'x',
        '·' => '.',
        '−' | '‐'..='―' => '-',
        '‘' | '’' | '“' | '”' => '"',
        '│' | '┃' | '║' => '|',
        '└' | '┗' | '╚' | '╰' => '└',
        '─'..='╿' => '+',
        _ => c,
    })
}

/// A line without what is surely a comment, and that comment. A `#` that may be a cell stays.
pub(super) fn split_comment(text: &str) -> (&str, Option<&str>) {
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
    match text.match_indices(['#', '/']).map(|(at, _)| at).find(|&at| is_comment(at)) {
        Some(at) => {
            (text[..at].trim_end_matches('#'), Some(text[at..].trim_start_matches(['#', '/'])))
        }
        None => (text, None),
    }
}

/// A row with bars for a frame of stars. Two stars cannot both be the blank.
pub(super) fn without_stars(text: &str) -> Cow<'_, str> {
    match text.split_once("* ").filter(|(indent, _)| indent.trim().is_empty()) {
        Some((indent, inner)) if inner.trim_end().ends_with(" *") => {
            format!("{indent}| {}|", inner.trim_end().trim_end_matches('*')).into()
        }
        _ => text.into(),
    }
}

/// Whether `text` is a line of a drawing, a table or a code fence that holds no tiles.
pub(super) fn is_rule(text: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '+' | '-' | '=' | '~' | '*' | '└');
    text.trim_start().starts_with("```")
        || (text.chars().all(|c| is_stroke(c) || matches!(c, '|' | ':' | ' ' | '\t'))
            && text.chars().filter(|&c| is_stroke(c)).count() > 1)
}
