//! The text of a line: labels, pronouns and choices.

use crate::{
    diagnostics::Problem,
    names::{Context, Scope},
    xml::Text,
};
use greenroom_world::{KindId, Piece, PronounForm, limits};
use std::{iter::Peekable, str::CharIndices};
use unicode_normalization::UnicodeNormalization;

const FORMS: [(&str, PronounForm); 5] = [
    ("they", PronounForm::They),
    ("them", PronounForm::Them),
    ("their", PronounForm::Their),
    ("theirs", PronounForm::Theirs),
    ("themself", PronounForm::Themself),
];

/// `text` on one line, with single spaces. A no-break space is the writer's, and is kept.
pub(crate) fn tidy(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

pub(crate) fn parse(cx: Context, text: &Text, scope: &Scope) -> Vec<Piece> {
    Template { cx, text, scope, chars: text.value.char_indices().peekable(), choices: 0 }
        .pieces(0)
        .unwrap_or_default()
}

struct Template<'a> {
    cx: Context<'a>,
    text: &'a Text,
    scope: &'a Scope,
    chars: Peekable<CharIndices<'a>>,
    choices: u64,
}

impl Template<'_> {
    /// Up to the end of the text, or of one option of a choice `depth` deep.
    fn pieces(&mut self, depth: usize) -> Option<Vec<Piece>> {
        let (mut pieces, mut plain) = (Vec::new(), String::new());
        let flush = |plain: &mut String| {
            (!plain.is_empty())
                .then(|| Piece::Text(std::mem::take(plain).nfc().collect::<String>().into()))
        };
        while let Some((at, c)) =
            self.chars.next_if(|&(_, c)| depth == 0 || !matches!(c, '|' | '}'))
        {
            match c {
                '\\' => plain.push(
                    self.chars.next_if(|&(_, c)| "[]{}|\\".contains(c)).map_or('\\', |(_, c)| c),
                ),
                '[' | '{' => {
                    pieces.extend(flush(&mut plain));
                    pieces.push(if c == '[' { self.mention(at)? } else { self.choice(at, depth)? });
                }
                ']' | '}' => return self.flaw(at, format!("this \"{c}\" closes nothing"), c),
                _ if c.is_ascii_whitespace() && plain.ends_with(' ') => {}
                _ => plain.push(if c.is_ascii_whitespace() { ' ' } else { c }),
            }
        }
        pieces.extend(flush(&mut plain));
        Some(pieces)
    }

    fn flaw<T>(&self, at: usize, message: String, sign: char) -> Option<T> {
        self.cx.report.add(
            Problem::Syntax,
            self.text.span_of(at..at + 1),
            message,
            format!("for the sign itself, write \\{sign}"),
        );
        None
    }

    fn choice(&mut self, open: usize, depth: usize) -> Option<Piece> {
        if depth >= limits::NESTING {
            self.cx.report.add(
                Problem::Limit,
                self.text.span_of(open..open + 1),
                format!("choices are nested past the limit of {} deep", limits::NESTING),
                "",
            );
            return None;
        }
        self.choices += 1;
        let (salt, mut options) = (self.choices, Vec::new());
        loop {
            options.push(self.pieces(depth + 1)?);
            match self.chars.next() {
                Some((_, '}')) => return Some(Piece::Choice { salt, options }),
                Some(_) => {}
                None => return self.flaw(open, "this \"{\" is never closed".into(), '{'),
            }
        }
    }

    fn mention(&mut self, open: usize) -> Option<Piece> {
        let Some((close, _)) = self.chars.find(|&(_, c)| c == ']') else {
            return self.flaw(open, "this \"[\" is never closed".into(), '[');
        };
        let inside = &self.text.value[open + 1..close];
        let (name, form) = inside
            .split_once(':')
            .map_or((inside.trim(), None), |(name, form)| (name.trim(), Some(form.trim())));
        // After a wrong name the rest of the line can still be checked.
        let mistaken = Some(Piece::Text("".into()));
        let Some((who, _)) =
            self.cx.operand(name, self.text.span_of_slice(name), self.scope, KindId::THING)
        else {
            return mistaken;
        };
        let Some(form) = form else { return Some(Piece::Label(who)) };
        if let Some((singular, plural)) = form.split_once('|') {
            return Some(Piece::Verb(who, [singular.into(), plural.into()]));
        } else if let Some((_, form)) =
            FORMS.iter().find(|(name, _)| name.eq_ignore_ascii_case(form))
        {
            return Some(Piece::Pronoun(who, *form));
        }
        let hint =
            "write they, them, their, theirs or themself, or a verb's two forms, as in [me:is|are]";
        self.cx.report.add(
            Problem::UnknownName,
            self.text.span_of_slice(form),
            format!("\"{form}\" is not a pronoun's form"),
            hint,
        );
        mistaken
    }
}
