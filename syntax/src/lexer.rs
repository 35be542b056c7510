//! Cuts an expression into tokens.

use crate::{
    attributes::{parse_number, parse_seconds, parse_time},
    names::{continues_name, starts_name},
};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Name(&'a str),
    /// A duration comes as its seconds.
    Number(f64),
    /// What is between a pair of quotes.
    Text(&'a str),
    Sign(&'static str),
    End,
}

/// Something that is no token: where, what, and what to do.
pub(crate) type Flaw = (Range<usize>, String, String);

/// Longer signs come before those that they begin with.
const SIGNS: [&str; 20] = [
    "==", "!=", ">=", "<=", "+=", "-=", "=", ">", "<", "+", "-", "*", "/", "(", ")", ",", ".", ":",
    ";", "?",
];

/// The tokens of `text`, the last of which is [`Token::End`].
pub(crate) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Flaw> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let run =
            |within: fn(char) -> bool| &rest[..rest.find(|c| !within(c)).unwrap_or(rest.len())];
        let (token, length) = if starts_name(first) {
            let name = run(continues_name);
            (Token::Name(name), name.len())
        } else if rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit()) {
            let mut digits = run(|c| c == '.' || c.is_ascii_alphanumeric());
            // No statement begins with a digit, so this is a time of day.
            if rest[digits.len()..]
                .strip_prefix(':')
                .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
            {
                digits = run(|c| c == ':' || c.is_ascii_alphanumeric());
            }
            let number = parse_number(digits)
                .or_else(|| parse_seconds(digits).ok())
                .or_else(|| parse_time(digits));
            let flaw = || {
                (
                    start..start + digits.len(),
                    format!("\"{digits}\" is not a number"),
                    "write one as in 2, 0.5, 30s or 14:30".into(),
                )
            };
            (Token::Number(number.ok_or_else(flaw)?), digits.len())
        } else if let '"' | '\'' = first
            && let Some(length) = rest[1..].find(first)
        {
            (Token::Text(&rest[1..=length]), length + 2)
        } else if let Some(sign) = SIGNS.iter().find(|sign| rest.starts_with(**sign)) {
            (Token::Sign(sign), sign.len())
        } else {
            return Err((
                start..start + first.len_utf8(),
                format!("\"{first}\" has no meaning in an expression"),
                advice(first).into(),
            ));
        };
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    let end = text.trim_end().len();
    tokens.push((Token::End, end..end));
    Ok(tokens)
}

fn advice(stray: char) -> &'static str {
    match stray {
        '&' => "write \"and\"",
        '|' => "write \"or\"",
        '!' => "write \"not\"",
        '"' | '\'' | '“' | '”' | '‘' | '’' => {
            "names and words go without quotes, and a text between two straight ones"
        }
        '−' | '–' | '—' => "write a plain hyphen for minus",
        '×' => "write *",
        '≤' => "write \"at most\"",
        '≥' => "write \"at least\"",
        '%' => "write a share as a number, as in 0.5",
        _ => "",
    }
}
