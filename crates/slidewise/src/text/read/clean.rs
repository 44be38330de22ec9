//! What is not tiles in a line: odd characters, comments and the strokes of a drawing.

use std::borrow::Cow;

/// A line with look-alikes of digits, spaces and separators replaced by ASCII. Unusual line ends
/// become `\n`, and the bottom left corner of a drawing stays `└`, since it ends a board.
pub(super) fn normalize(line: &[u8]) -> Cow<'_, str> {
    if line.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
        return String::from_utf8_lossy(line);
    }
    let mut text = String::with_capacity(line.len());
    for chunk in line.utf8_chunks() {
        text.extend(chunk.valid().chars().filter_map(plain));
        // Windows' own encodings agree with Latin-1 on the no-break space.
        text.extend(
            chunk.invalid().iter().map(|&byte| if byte == 0xA0 { ' ' } else { '\u{fffd}' }),
        );
    }
    text.into()
}

fn plain(c: char) -> Option<char> {
    Some(match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\x1a' => {
            return None;
        }
        '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' => '\t',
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

/// The part of `text` before its comment. What a spreadsheet writes for a failed cell is none.
pub(super) fn before_comment(text: &str) -> &str {
    const FAILURES: [&str; 7] = ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!"];
    match text.split_once('#') {
        Some((before, after)) if !FAILURES.iter().any(|failure| after.starts_with(failure)) => {
            before
        }
        _ => text,
    }
}

/// Whether `text` is a line of a drawing, a Markdown table or a code fence that holds no tiles.
pub(super) fn is_rule(text: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '+' | '-' | '=' | '~' | '└');
    text.trim_start().starts_with("```")
        || (text.chars().all(|c| is_stroke(c) || matches!(c, '|' | ':' | ' ' | '\t'))
            && text.chars().filter(|&c| is_stroke(c)).count() > 1)
}
