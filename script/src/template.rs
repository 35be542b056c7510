//! The text of a line or a phrase: mentions, pronouns, numbers and choices.

mod values;

use greenroom_syntax::{Context, Problem, Scope, Text, tidy};
use greenroom_world::{
    Capital, Case, Expr, KindId, Locale, Operand, Piece, PronounForm, Words, limits,
};
use std::{iter::Peekable, str::CharIndices};
use unicode_normalization::UnicodeNormalization;

/// Those that a backslash makes plain.
const SIGNS: &str = "[]{}|>\\";

const FORMS: [(&str, PronounForm); 5] = [
    ("they", PronounForm::They),
    ("them", PronounForm::Them),
    ("their", PronounForm::Their),
    ("theirs", PronounForm::Theirs),
    ("themself", PronounForm::Themself),
];

/// `part` of `text` with single spaces, and with its line breaks if it is from a spreadsheet.
pub(crate) fn tidy_part(text: &Text, part: &str) -> String {
    match text.is_cell {
        true => part.trim_ascii().lines().map(tidy).collect::<Vec<_>>().join("\n"),
        false => tidy(part),
    }
}

/// Where the first `sign` is that has no backslash before it.
fn find_bare(text: &str, sign: char) -> Option<usize> {
    let mut is_escaped = false;
    text.find(|c| {
        let is_it = c == sign && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_it
    })
}

/// The options between the bars of `text`.
fn options(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let (text, bar) = (rest?, find_bare(rest?, '|'));
        rest = bar.map(|at| &text[at + 1..]);
        Some(&text[..bar.unwrap_or(text.len())])
    })
}

fn unescaped(text: &str) -> Box<str> {
    let mut chars = text.chars().peekable();
    let next = || match chars.next()? {
        '\\' => chars.next_if(|&c| SIGNS.contains(c)).or(Some('\\')),
        c => Some(c),
    };
    std::iter::from_fn(next).collect::<String>().into()
}

/// What a text is for, which decides what can be in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Line,
    /// Part of some line. The number tells its choices from that line's.
    Phrase(u64),
    /// One of the engine's own sentences, which is given its names and its number.
    Prose,
    /// A label, in which no sign means anything.
    Plain,
}

/// Whether two sayings can differ, with one cast.
pub(crate) fn may_vary(pieces: &[Piece]) -> bool {
    pieces.iter().any(|piece| matches!(piece, Piece::Choice { .. } | Piece::Phrase { .. }))
}

/// Whether any choice goes in order.
pub(crate) fn has_order(pieces: &[Piece]) -> bool {
    pieces.iter().any(|piece| matches!(piece, Piece::Choice { is_ordered, options, .. } if *is_ordered || options.iter().any(|it| has_order(it))))
}

/// `locale` is of the language that the text is in. `values` are those that the line works out, in any of its wordings.
pub(crate) fn parse(
    cx: Context,
    text: &Text,
    scope: &Scope,
    (setting, locale): (Setting, &Locale),
    values: &mut Vec<Expr>,
) -> Vec<Piece> {
    if setting == Setting::Plain && text.is_cell && text.trimmed().contains('\n') {
        let message = "a label or a manner is on one line, so this line break is read as a space";
        cx.report.add(Problem::Unused, text.span(), message);
    }
    let choices = match setting {
        Setting::Plain => return vec![Piece::Text(tidy(&text.value).into())],
        Setting::Phrase(salt) => salt >> 1,
        Setting::Line | Setting::Prose => 0,
    };
    let chars = text.value.char_indices().peekable();
    let mut pieces = Template { cx, text, scope, setting, locale, values, chars, choices }
        .pieces(0)
        .unwrap_or_default();
    // A cell often has a stray space at its end, which would come before the line's full stop.
    if let Some(Piece::Text(last)) = pieces.last_mut() {
        *last = last.trim_end_matches([' ', '\n']).into();
    }
    if let Some(Piece::Text(first)) = pieces.first_mut() {
        *first = first.trim_start_matches('\n').into();
    }
    pieces
}

struct Template<'a> {
    cx: Context<'a>,
    text: &'a Text,
    scope: &'a Scope,
    setting: Setting,
    locale: &'a Locale,
    values: &'a mut Vec<Expr>,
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
                '\\' => plain
                    .push(self.chars.next_if(|&(_, c)| SIGNS.contains(c)).map_or('\\', |(_, c)| c)),
                '[' | '{' => {
                    pieces.extend(flush(&mut plain));
                    let capital = self.chars.next_if(|&(_, next)| c == '[' && "^~".contains(next));
                    pieces.extend(capital.map(|(_, sign)| {
                        Piece::Capital(if sign == '^' { Capital::Always } else { Capital::Never })
                    }));
                    pieces.push(if c == '[' { self.mention(at)? } else { self.choice(at, depth)? });
                }
                ']' | '}' => return self.flaw(at, format!("this \"{c}\" closes nothing"), c),
                '\n' if self.text.is_cell => {
                    plain.truncate(plain.trim_end_matches(' ').len());
                    plain.push('\n');
                }
                _ if c.is_ascii_whitespace() && plain.ends_with([' ', '\n']) => {}
                _ => plain.push(if c.is_ascii_whitespace() { ' ' } else { c }),
            }
        }
        pieces.extend(flush(&mut plain));
        Some(pieces)
    }

    fn flaw<T>(&self, at: usize, message: String, sign: char) -> Option<T> {
        let hint = format!("for the sign itself, write \\{sign}");
        self.refuse(Problem::Syntax, &self.text.value[at..=at], message, &hint)
    }

    fn choice(&mut self, open: usize, depth: usize) -> Option<Piece> {
        if depth >= limits::NESTING {
            let message = format!("choices are nested past the limit of {} deep", limits::NESTING);
            return self.refuse(Problem::Limit, &self.text.value[open..=open], message, "");
        }
        self.choices += 1;
        let (salt, mut options) = (self.choices, Vec::new());
        let is_ordered = self.chars.next_if(|&(_, c)| c == '>').is_some();
        loop {
            options.push(self.pieces(depth + 1)?);
            match self.chars.next() {
                Some((close, '}')) => {
                    self.lint_braces(&self.text.value[open..=close], options.len());
                    return Some(Piece::Choice { salt, is_ordered, options });
                }
                Some(_) => {}
                None => return self.flaw(open, "this \"{\" is never closed".into(), '{'),
            }
        }
    }

    /// Warns of a choice in a cell that was most likely written for a game engine to fill in.
    fn lint_braces(&self, choice: &str, options: usize) {
        let (message, hint) = match options {
            _ if !self.text.is_cell => return,
            1 => (
                "this is a choice with one option, and not a blank that is filled in",
                "write a name or a number as [me] or [#me.coins], and the signs themselves as \\{ and \\}",
            ),
            _ if is_smart_string(&choice[1..choice.len() - 1]) => (
                "this is read as a choice by the dice, and not as a Smart String",
                "write a plural as [#me.coins: one=# coin|other=# coins]",
            ),
            _ => return,
        };
        self.cx.report.add(Problem::Unused, self.text.span_of_slice(choice), message).hint(hint);
    }

    fn mention(&mut self, open: usize) -> Option<Piece> {
        let text = self.text;
        let start = self.chars.peek().map_or(text.value.len(), |(at, _)| *at);
        let Some(close) = find_bare(&text.value[start..], ']').map(|at| start + at) else {
            return self.flaw(open, "this \"[\" is never closed".into(), '[');
        };
        self.chars.find(|&(at, _)| at == close);
        let inside = &text.value[start..close];
        if let Some(tag) = inside.strip_prefix('/') {
            let message = format!("\"[{inside}]\" is a tag, and not a name");
            let hint = format!("for rich text, write \\[{tag}\\] and \\[/{tag}\\]");
            return self.refuse(Problem::Syntax, inside, message, &hint);
        }
        let piece = match inside.trim_start().strip_prefix('#') {
            Some(number) => self.number(number),
            None if self.is_worked_out(inside) => self.value(inside),
            None => self.thing(inside),
        };
        // After a wrong name the rest of the line can still be checked.
        Some(piece.unwrap_or(Piece::Text("".into())))
    }

    fn refuse<T>(&self, problem: Problem, part: &str, message: String, hint: &str) -> Option<T> {
        self.cx.report.add(problem, self.text.span_of_slice(part), message).hint(hint).refuse()
    }

    fn thing(&self, inside: &str) -> Option<Piece> {
        let (name, form) = inside
            .split_once(':')
            .map_or((inside.trim(), ""), |(name, form)| (name.trim(), form.trim()));
        self.in_form(name, self.operand(name, KindId::THING)?, form)
    }

    fn operand(&self, name: &str, kind: KindId) -> Option<(Operand, KindId)> {
        self.cx.operand(name, self.text.span_of_slice(name), self.scope, kind)
    }

    /// A thing that is written as `name`, in the form that follows its colon.
    fn in_form(&self, name: &str, (who, kind): (Operand, KindId), form: &str) -> Option<Piece> {
        let cases = [
            ("subject", Case::Subject),
            ("object", Case::Object),
            ("possessive", Case::Possessive),
        ];
        if self.setting == Setting::Prose && !form.is_empty() {
            return self.refuse(Problem::Type, form, format!("\"{name}\" has no forms here"), "");
        } else if self.cx.is_topic(kind) {
            let (form, doer) = form
                .split_once(" by ")
                .map_or((form, None), |(form, doer)| (form.trim(), Some(doer.trim())));
            let doer =
                doer.and_then(|doer| self.operand(doer, KindId::CHARACTER)).map(|(doer, _)| doer);
            return Some(Piece::Phrase { of: who, form: self.form(form)?, doer });
        } else if form.split(['<', '\\']).next().is_some_and(|it| it.contains('=')) {
            let pronouns = |name: &str| {
                if name == "other" { Some(None) } else { self.cx.pronouns(name).map(Some) }
            };
            let mut cases = self.cases(form, pronouns, "write he, she, they, it or other")?;
            cases.sort_by_key(|(pronouns, _)| pronouns.is_none());
            return Some(Piece::Agreeing(who, cases));
        } else if form.contains('|') {
            return Some(Piece::Verb(who, options(form).map(unescaped).collect()));
        } else if let Some((_, form)) =
            FORMS.iter().find(|(name, _)| name.eq_ignore_ascii_case(form))
        {
            return Some(Piece::Pronoun(who, *form));
        } else if let Some((_, case)) =
            cases.iter().find(|(name, _)| name.eq_ignore_ascii_case(form))
        {
            return Some(Piece::Person(who, *case));
        }
        Some(match (self.form(form)?, self.setting) {
            (Words::PLAIN, Setting::Phrase(_)) if who == Operand::PERFORMER || name == "doer" => {
                Piece::Person(who, Case::Subject)
            }
            (Words::PLAIN, Setting::Phrase(_)) => Piece::Person(who, Case::Object),
            (Words::PLAIN, _) => Piece::Label(who),
            (form, _) => Piece::Phrase { of: who, form, doer: None },
        })
    }

    fn form(&self, form: &str) -> Option<u32> {
        let hint = "write they, them, their, theirs or themself; subject, object or possessive; a form that some phrase has; or a verb's forms, as in [me:is|are]";
        self.cx.names.forms.get(form).or_else(|| {
            self.refuse(
                Problem::UnknownName,
                form,
                format!("\"{form}\" is not a pronoun's form, or a phrase's"),
                hint,
            )
        })
    }

    /// A list such as `one=# coin|other=# coins`.
    fn cases<K>(
        &self,
        list: &str,
        key: impl Fn(&str) -> Option<K>,
        hint: &str,
    ) -> Option<Vec<(K, Box<str>)>> {
        let case = |case: &str| {
            let (name, words) = case.split_once('=').unwrap_or((case, ""));
            let key = key(&name.trim().to_ascii_lowercase()).filter(|_| case.contains('='));
            let key = key.or_else(|| {
                self.refuse(
                    Problem::UnknownName,
                    name,
                    format!("\"{}\" is not one of the cases here", name.trim()),
                    hint,
                )
            });
            Some((key?, unescaped(&tidy_part(self.text, words))))
        };
        options(list).map(case).collect()
    }
}

/// Whether what is in some braces begins as Unity's formats do: `0:plural:…` or `count:one|many`.
fn is_smart_string(inside: &str) -> bool {
    inside.split_once(':').is_some_and(|(name, rest)| {
        let is_time = rest.starts_with(|c: char| c.is_ascii_digit());
        name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
            && !is_time
            && !rest.starts_with([' ', '|'])
    })
}
