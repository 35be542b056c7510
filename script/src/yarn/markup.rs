//! Turns the words of a Yarn line, or of its translation, into the pieces that any line is made of.

use super::{PLAIN, VALUE};
use greenroom_syntax::{Problem, Report, Span};
use greenroom_world::{Capital, Expr, Marker, Op, Piece, Selector, Shown, limits};
use std::cell::RefCell;

/// What one of a line's expressions has been compiled to.
#[derive(Clone)]
pub(crate) struct Blank {
    /// The expression, as written.
    pub(crate) source: String,
    pub(crate) pieces: Vec<Piece>,
}

/// A property's value, with the index of the blank that its first [`VALUE`] stands for.
type Value<'a> = (&'a str, usize);

/// What is between a pair of brackets.
struct Tag<'a> {
    name: &'a str,
    properties: Vec<(&'a str, Value<'a>)>,
    is_closing: bool,
    is_point: bool,
}

/// Reads one line's markup.
pub(crate) struct Markup<'a> {
    /// What each [`VALUE`] stands for, in order.
    pub(crate) blanks: &'a [Blank],
    pub(crate) span: Span,
    pub(crate) report: &'a Report,
    /// The line's values, to which a number that is written out in its markup is added.
    pub(crate) values: RefCell<&'a mut Vec<Expr>>,
}

/// Where the first `sign` is that is not [`PLAIN`], or within quotes if `minds_quotes`.
fn find(text: &str, sign: char, minds_quotes: bool) -> Option<usize> {
    let (mut last, mut is_quoted) = (' ', false);
    text.find(|c| {
        is_quoted ^= minds_quotes && c == '"' && last != '\\';
        let is_it = c == sign && last != PLAIN && !is_quoted;
        last = c;
        is_it
    })
}

fn count_values(text: &str) -> usize {
    text.matches(VALUE).count()
}

impl<'a> Tag<'a> {
    /// `first` is the index of its first blank.
    fn read(inside: &'a str, mut first: usize) -> Option<Self> {
        let inside = inside.trim();
        let (is_closing, is_point) =
            (inside.starts_with('/'), inside.len() > 1 && inside.ends_with('/'));
        let mut rest = inside[usize::from(is_closing)..inside.len() - usize::from(is_point)].trim();
        let (mut name, mut properties) = ("", Vec::new());
        while !rest.is_empty() {
            let length = rest
                .find(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-' | '.'))
                .unwrap_or(rest.len());
            let key = Some(&rest[..length]).filter(|it| !it.is_empty())?;
            rest = rest[length..].trim_start();
            if let Some(given) = rest.strip_prefix('=').map(str::trim_start) {
                let value;
                (value, rest) = match given.strip_prefix('"') {
                    Some(quoted) => {
                        let mut ends = quoted
                            .match_indices('"')
                            .filter(|(at, _)| !quoted[..*at].ends_with('\\'));
                        ends.next().map(|(at, _)| (&quoted[..at], &quoted[at + 1..]))?
                    }
                    None => given.split_once(char::is_whitespace).unwrap_or((given, "")),
                };
                properties.push((key, (value, first)));
                first += count_values(value);
            } else if !name.is_empty() {
                return None;
            }
            (name, rest) = (if name.is_empty() { key } else { name }, rest.trim_start());
        }
        (is_closing || !name.is_empty()).then_some(Self { name, properties, is_closing, is_point })
    }
}

impl Markup<'_> {
    /// The pieces of some [`Words::text`](super::Words). What Yarn cannot read as markup is said as it stands, with a warning.
    pub(crate) fn pieces(&self, text: &str) -> Vec<Piece> {
        let (mut pieces, mut open, mut rest, mut next) =
            (Vec::new(), Vec::<(&str, usize)>::new(), text, 0);
        while let Some(at) = find(rest, '[', false) {
            self.add_words((&rest[..at], next), None, &mut pieces);
            next += count_values(&rest[..at]);
            rest = &rest[at..];
            let end = find(rest, ']', true);
            let Some((tag, end)) =
                end.and_then(|end| Tag::read(&rest[1..end], next).zip(Some(end)))
            else {
                self.warn(
                    "this \"[\" opens no markup, and is said as it stands".into(),
                    "for the sign itself, write \\[",
                );
                break;
            };
            next += count_values(&rest[..end]);
            rest = &rest[end + 1..];
            match tag {
                Tag { is_closing: true, name: "", .. } => {
                    open.clear();
                    pieces.push(Piece::Unmark(None));
                }
                Tag { is_closing: true, name, .. } => {
                    match open.iter().rposition(|it| it.0 == name) {
                        Some(at) => pieces.push(Piece::Unmark(Some(open.remove(at).0.into()))),
                        None => self.warn(format!("[/{name}] closes nothing"), ""),
                    }
                }
                Tag { name: "nomarkup", is_point: false, .. } => {
                    let verbatim;
                    (verbatim, rest) = rest.split_once("[/nomarkup]").unwrap_or((rest, ""));
                    self.add_words((verbatim, next), None, &mut pieces);
                    next += count_values(verbatim);
                }
                Tag { name: "select" | "plural" | "ordinal", .. } => {
                    pieces.extend(self.cases(&tag).unwrap_or_default())
                }
                Tag { name, is_point, ref properties, .. } => {
                    open.extend((!is_point).then_some((name, pieces.len())));
                    let properties = properties
                        .iter()
                        .map(|(key, value)| ((*key).into(), self.words(*value, None)));
                    pieces.push(Piece::Mark(Box::new(Marker {
                        name: name.into(),
                        properties: properties.collect(),
                        is_point,
                    })));
                }
            }
        }
        self.add_words((rest, next), None, &mut pieces);
        for (name, at) in open {
            self.warn(
                format!("[{name}] is never closed, so it marks only its own point"),
                "close it, or end it with /]",
            );
            if let Piece::Mark(marker) = &mut pieces[at] {
                marker.is_point = true;
            }
        }
        pieces
    }

    fn warn(&self, message: String, hint: &str) {
        self.report.add(Problem::Dubious, self.span, message).hint(hint);
    }

    fn words(&self, (text, first): Value, value: Option<&[Piece]>) -> Vec<Piece> {
        let mut pieces = Vec::new();
        self.add_words((&text.replace("\\\"", "\""), first), value, &mut pieces);
        pieces
    }

    /// Adds words that have no markup in them. If there is a `value`, `%` stands for that.
    fn add_words(&self, (text, first): Value, value: Option<&[Piece]>, pieces: &mut Vec<Piece>) {
        let is_blank = |c| c == VALUE || (c == '%' && value.is_some());
        let mut blanks = self.blanks.iter().skip(first);
        for part in text.split_inclusive(is_blank) {
            let words = part.strip_suffix(is_blank).unwrap_or(part);
            if !words.is_empty() {
                // They are the writer's own, so no article before them is changed to suit.
                pieces.extend((!pieces.is_empty()).then_some(Piece::Capital(Capital::Never)));
                pieces.push(Piece::Text(words.replace(PLAIN, "").into()));
            }
            match &part[words.len()..] {
                "" => {}
                "%" => pieces.extend_from_slice(value.unwrap_or_default()),
                _ => pieces.extend(blanks.next().into_iter().flat_map(|it| it.pieces.clone())),
            }
        }
    }

    /// What `select`, `plural` or `ordinal` stands for.
    fn cases(&self, Tag { name, properties, .. }: &Tag) -> Option<Vec<Piece>> {
        let refuse = |message: String| {
            self.report
                .add(Problem::Type, self.span, message)
                .hint("as in [plural value={$n} one=\"a pie\" other=\"% pies\"/]")
        };
        let Some(&(_, value)) = properties.iter().find(|it| it.0 == "value") else {
            return refuse(format!("[{name}] needs a value")).refuse();
        };
        let (mut shown, mut values) = (self.words(value, None), self.values.borrow_mut());
        if let Some(number) = greenroom_syntax::parse_number(value.0)
            .filter(|_| *name != "select" && values.len() < limits::LINE_VALUES)
        {
            shown = vec![Piece::Value(values.len(), Shown::Figure)];
            let ops = vec![Op::Const(greenroom_world::Value::from_number(number))];
            values.push(Expr::standing_for(ops, value.0, self.report.origin(self.span)));
        }
        let cases = properties.iter().filter(|it| it.0 != "value");
        let cases = Vec::from_iter(
            cases.map(|(key, words)| (Box::<str>::from(*key), self.words(*words, Some(&shown)))),
        );
        let (index, by) = match (*name, &shown[..]) {
            (
                "select",
                [Piece::Value(index, shown @ (Shown::Text | Shown::Flag | Shown::Figure))],
            ) => (*index, Selector::Words(shown.clone())),
            ("plural", [Piece::Value(index, Shown::Figure)]) => (*index, Selector::Plural),
            ("ordinal", [Piece::Value(index, Shown::Figure)]) => (*index, Selector::Ordinal),
            ("select", [Piece::Text(fixed)]) => {
                let find = |name: &str| cases.iter().find(|it| it.0.eq_ignore_ascii_case(name));
                return find(fixed).or_else(|| find("other")).map(|it| it.1.clone());
            }
            ("select", _) => {
                return refuse("the value of [select] is one expression, and not say(…)".into())
                    .refuse();
            }
            _ => return refuse(format!("the value of [{name}] is a number")).refuse(),
        };
        Some(vec![Piece::Cases(index, by, cases)])
    }
}

/// A translation as the words that [`Markup::pieces`] reads, with what is between each pair of its braces.
pub(crate) fn split_translation(text: &str) -> (String, Vec<&str>) {
    let (mut words, mut blanks, mut rest) = (String::new(), Vec::new(), text.trim());
    while let Some(at) = rest.find(['\\', '{']) {
        words += &rest[..at];
        let (sign, after) = rest[at..].split_at(1);
        rest = match (sign, after.chars().next(), find(after, '}', true)) {
            ("\\", Some(c @ ('[' | ']' | ':' | '\\' | '<' | '>' | '{' | '}' | '#' | '/')), _) => {
                words.extend([PLAIN, c]);
                &after[1..]
            }
            ("{", _, Some(end)) => {
                words.push(VALUE);
                blanks.push(after[..end].trim());
                &after[end + 1..]
            }
            _ => {
                words += sign;
                after
            }
        };
    }
    (words + rest, blanks)
}
