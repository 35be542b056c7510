//! From text to nested lists.

use greenroom_syntax::{Problem, Report, Span};
use greenroom_world::limits;
use unicode_normalization::UnicodeNormalization;

/// A word, or else a list.
#[derive(Debug, Default)]
pub(super) struct Item {
    /// In lower case. Empty for a list.
    pub(super) word: String,
    pub(super) items: Vec<Item>,
    pub(super) span: Span,
}

impl Item {
    pub(super) fn is_list(&self) -> bool {
        self.word.is_empty()
    }

    /// A list's first word, and the rest of it.
    pub(super) fn split(&self) -> (&str, &[Item]) {
        self.items.split_first().map_or(("", &[]), |(head, rest)| (&head.word, rest))
    }
}

/// The file's one list.
pub(super) fn parse(text: &str, file: usize, report: &Report) -> Option<Item> {
    let refuse = |problem, span: Span, message: &str| report.add(problem, span, message).refuse();
    let (mut open, mut at) = (vec![Item::default()], 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let length = match first {
            ';' => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            _ if first.is_whitespace() || "()".contains(first) => first.len_utf8(),
            // A dash before a type need have no space after it, nor a variable one before it.
            '-' if rest[1..].starts_with(char::is_alphabetic) => 1,
            _ => rest
                .char_indices()
                .skip(1)
                .find(|&(_, c)| c.is_whitespace() || "();?".contains(c))
                .map_or(rest.len(), |(at, _)| at),
        };
        let span = Span::new(file, at..at + length);
        at += length;
        match first {
            '(' if open.len() > limits::NESTING => {
                return refuse(
                    Problem::Limit,
                    span,
                    &format!("brackets are nested past the limit of {} deep", limits::NESTING),
                );
            }
            '(' => open.push(Item { span, ..Item::default() }),
            ')' if open.len() == 1 => {
                return refuse(Problem::Syntax, span, "this bracket closes nothing");
            }
            ')' => {
                let mut list = open.pop()?;
                list.span.end = span.end;
                open.last_mut()?.items.push(list);
            }
            _ if first == ';' || first.is_whitespace() => {}
            _ => open.last_mut()?.items.push(Item {
                word: rest[..length].to_lowercase().nfc().collect(),
                items: Vec::new(),
                span,
            }),
        }
    }
    let mut last = open.pop()?;
    match &last.items[..] {
        _ if !open.is_empty() => refuse(Problem::Syntax, last.span, "this bracket is never closed"),
        [only] if only.split().0 == "define" => last.items.pop(),
        [first, second, ..] if first.split().0 == "define" => {
            refuse(Problem::Syntax, second.span, "this comes after the bracket that closes (define")
        }
        items => refuse(
            Problem::Syntax,
            items.first().map_or(Span::new(file, 0..0), |it| it.span),
            "a PDDL file begins with (define",
        ),
    }
}
