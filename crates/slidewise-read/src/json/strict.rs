//! Rewrites what Python prints as strict JSON, token by token. Strings keep their content.

/// `text` with JSON's quotes, constants and brackets. `NaN` and the infinities become `null`, a call
/// such as `np.int64(1)` or `array([1], dtype=int8)` becomes its first argument, and a comma before
/// a closing bracket is dropped. What is wrong in any other way stays wrong.
pub(super) fn from_python(text: &str) -> String {
    let (mut json, mut rest) = (String::with_capacity(text.len()), text);
    // For each open parenthesis, whether it belongs to a call.
    let mut calls = Vec::new();
    while let Some(first) = rest.chars().next() {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "._".contains(c);
        let (name, after) = rest.split_at(rest.find(|c| !is_in_name(c)).unwrap_or(rest.len()));
        if !name.is_empty() {
            rest = after;
            if let Some(arguments) = after.strip_prefix('(') {
                calls.push(true);
                rest = arguments;
            } else if after.starts_with('=') && calls.last() == Some(&true) {
                rest = &after[after.find(')').unwrap_or(0)..];
            } else {
                push_name(&mut json, name);
            }
            continue;
        }
        rest = &rest[first.len_utf8()..];
        if matches!(first, ')' | ']' | '}') && json.trim_end().ends_with(',') {
            json.remove(json.trim_end().len() - 1);
        }
        match first {
            '"' | '\'' => rest = push_string(&mut json, rest, first),
            '(' => {
                calls.push(false);
                json.push('[');
            }
            ')' if calls.pop() == Some(true) => {}
            ')' => json.push(']'),
            _ => json.push(first),
        }
    }
    json
}

fn push_name(json: &mut String, name: &str) {
    let constant = match name {
        "True" | "np.True_" => "true",
        "False" | "np.False_" => "false",
        "None" | "NaN" | "nan" | "Infinity" | "inf" => "null",
        _ => name.strip_suffix('.').unwrap_or(name),
    };
    if constant == "null" && json.ends_with('-') {
        json.pop();
    }
    json.push_str(constant);
}

/// Copies a string up to its closing `quote`, and returns the text after that.
fn push_string<'a>(json: &mut String, text: &'a str, quote: char) -> &'a str {
    let mut chars = text.chars();
    json.push('"');
    while let Some(c) = chars.next() {
        match c {
            _ if c == quote => {
                json.push('"');
                break;
            }
            '"' => json.push_str("\\\""),
            '\t' => json.push_str("\\t"),
            '\\' => match chars.next() {
                Some('\'') => json.push('\''),
                Some('x') => json.push_str("\\u00"),
                escaped => json.extend(['\\'].into_iter().chain(escaped)),
            },
            _ => json.push(c),
        }
    }
    chars.as_str()
}
