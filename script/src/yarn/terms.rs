//! Yarn's expressions, and the cursor over one line of a file that all its readers share.

use super::{Name, Operator, Shape, Term};
use greenroom_syntax::{Problem, Report, Span};
use greenroom_world::{Compare, limits};
use unicode_normalization::UnicodeNormalization;

/// How deep an expression may be, counting each operator of a chain.
pub(crate) const DEEPEST: usize = 4 * limits::NESTING;

/// The operators of each level, the loosest first. A longer sign comes before one that it begins with.
#[rustfmt::skip]
const LEVELS: [&[(&str, Operator)]; 5] = {
    use Operator::{Add, And, Divide, Multiply, Or, Remainder, Subtract, Xor};
use Compare::*;
    [
        &[("&&", And), ("and", And), ("||", Or), ("or", Or), ("^", Xor), ("xor", Xor)],
        &[("==", Operator::Compare(Equal)), ("is", Operator::Compare(Equal)), ("eq", Operator::Compare(Equal)),
          ("!=", Operator::Compare(Unequal)), ("neq", Operator::Compare(Unequal))],
        &[("<=", Operator::Compare(AtMost)), ("lte", Operator::Compare(AtMost)), (">=", Operator::Compare(AtLeast)),
          ("gte", Operator::Compare(AtLeast)), ("<", Operator::Compare(Under)), ("lt", Operator::Compare(Under)),
          (">", Operator::Compare(Over)), ("gt", Operator::Compare(Over))],
        &[("+", Add), ("-", Subtract)],
        &[("*", Multiply), ("/", Divide), ("%", Remainder)],
    ]
};

/// Yarn's names take in more than ours, such as emoji.
fn continues_name(c: char) -> bool {
    c == '_' || c.is_alphanumeric() || greenroom_syntax::continues_name(c) || c > '\u{ffff}'
}

/// A place in one line of a file.
pub(super) struct Cursor<'a> {
    /// The file, as far as the end of the line.
    pub(super) text: &'a str,
    pub(super) at: usize,
    pub(super) file: usize,
    pub(super) report: &'a Report,
    /// How many terms the script has so far.
    pub(super) terms: &'a mut u32,
}

impl<'a> Cursor<'a> {
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn skip_space(&mut self) -> usize {
        self.at = self.text.len() - self.rest().trim_start_matches([' ', '\t']).len();
        self.at
    }

    pub(super) fn since(&self, start: usize) -> Span {
        Span::new(self.file, start..self.at)
    }

    /// Whether nothing is left but a comment.
    pub(super) fn is_done(&mut self) -> bool {
        self.skip_space();
        self.rest().is_empty() || self.rest().starts_with("//")
    }

    /// Takes a sign, or a whole word.
    pub(super) fn eat(&mut self, token: &str) -> bool {
        let start = self.at;
        self.skip_space();
        let is_word = token.starts_with(continues_name);
        let is_there = self
            .rest()
            .strip_prefix(token)
            .is_some_and(|it| !(is_word && it.starts_with(continues_name)));
        self.at = if is_there { self.at + token.len() } else { start };
        is_there
    }

    pub(super) fn expect(&mut self, token: &str) -> Option<()> {
        if self.eat(token) { Some(()) } else { self.unexpected(&format!("\"{token}\"")) }
    }

    pub(super) fn unexpected<T>(&mut self, expected: &str) -> Option<T> {
        let start = self.skip_space();
        let word = self.rest().find(|c| !continues_name(c)).unwrap_or(self.rest().len());
        let sign = if self.rest().starts_with(">>") {
            2
        } else {
            self.rest().chars().next().map_or(0, char::len_utf8)
        };
        let found = match &self.rest()[..word.max(sign)] {
            "" => "the end of the line".into(),
            found => format!("\"{found}\""),
        };
        let span = Span::new(self.file, start..start + word.max(sign));
        self.report
            .add(Problem::Syntax, span, format!("expected {expected}, and found {found}"))
            .refuse()
    }

    pub(super) fn name(&mut self, what: &str) -> Option<Name> {
        let start = self.skip_space();
        let length = self.rest().find(|c| !continues_name(c)).unwrap_or(self.rest().len());
        if length == 0 || self.rest().starts_with(|c: char| c.is_ascii_digit()) {
            return self.unexpected(what);
        }
        self.at += length;
        Some(Name { text: composed(&self.text[start..self.at]), span: self.since(start) })
    }

    pub(super) fn term(&mut self, shape: Shape, span: Span) -> Term {
        *self.terms += 1;
        Term { shape, span, id: *self.terms - 1 }
    }

    pub(super) fn expression(&mut self) -> Option<Term> {
        Some(self.level(0, 0)?.0)
    }

    /// The operators of this level and of those that are tighter, so many brackets in. With the term comes its depth.
    fn level(&mut self, level: usize, nesting: usize) -> Option<(Term, usize)> {
        let Some(operators) = LEVELS.get(level) else { return self.signed(nesting) };
        let start = self.skip_space();
        let (mut left, mut depth) = self.level(level + 1, nesting)?;
        while !self.rest().trim_start().starts_with(">>")
            && !self.rest().trim_start().starts_with("//")
            && let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.eat(sign))
        {
            let (right, its_depth) = self.level(level + 1, nesting)?;
            depth = 1 + depth.max(its_depth);
            if depth > DEEPEST {
                return self.too_deep(start);
            }
            left = self.term(Shape::Binary(operator, Box::new([left, right])), self.since(start));
        }
        Some((left, depth))
    }

    fn too_deep<T>(&self, start: usize) -> Option<T> {
        let message =
            format!("this expression is nested past the limit of {} deep", limits::NESTING);
        self.report.add(Problem::Limit, self.since(start), message).refuse()
    }

    fn signed(&mut self, nesting: usize) -> Option<(Term, usize)> {
        let start = self.skip_space();
        if nesting > limits::NESTING {
            return self.too_deep(start);
        }
        let (shape, depth) = if self.eat("!") || self.eat("not") {
            let (inner, depth) = self.signed(nesting + 1)?;
            (Shape::Not(Box::new(inner)), depth)
        } else if self.eat("-") {
            match self.signed(nesting + 1)? {
                (Term { shape: Shape::Number(number), .. }, _) => (Shape::Number(-number), 0),
                (inner, depth) => (Shape::Negative(Box::new(inner)), depth),
            }
        } else if self.eat("(") {
            let (inner, depth) = self.level(0, nesting + 1)?;
            self.expect(")")?;
            return Some((inner, depth));
        } else {
            self.value(nesting)?
        };
        Some((self.term(shape, self.since(start)), depth + 1))
    }

    pub(super) fn variable(&mut self) -> Option<Name> {
        let start = self.skip_space();
        if !self.eat("$") {
            return self.unexpected("a variable, such as $gold");
        }
        Some(Name { text: self.name("a name")?.text, span: self.since(start) })
    }

    fn value(&mut self, nesting: usize) -> Option<(Shape, usize)> {
        let shape = match self.rest().chars().next() {
            Some('$') => Shape::Variable(self.variable()?.text),
            Some('"') => Shape::Text(self.quoted()?),
            Some('0'..='9') => Shape::Number(self.number()),
            _ if self.eat(".") => Shape::Case(None, self.name("a case")?.text),
            _ => match self.name("a value")? {
                Name { text, .. } if text == "true" || text == "false" => {
                    Shape::Flag(text == "true")
                }
                name if self.eat(".") => Shape::Case(Some(name.text), self.name("a case")?.text),
                name if self.eat("(") => return self.arguments(name.text, nesting),
                Name { text, span } => {
                    let hint = format!(
                        "a variable is ${text}, a text is \"{text}\", and a condition of the story's is holds(\"…\")"
                    );
                    return self
                        .report
                        .add(Problem::Syntax, span, format!("\"{text}\" is no value in Yarn"))
                        .hint(hint)
                        .refuse();
                }
            },
        };
        Some((shape, 0))
    }

    fn arguments(&mut self, name: String, nesting: usize) -> Option<(Shape, usize)> {
        let (mut args, mut deepest) = (Vec::new(), 0);
        while !self.eat(")") {
            if !args.is_empty() && !self.eat(",") {
                return self.unexpected("\",\" or \")\"");
            }
            let (arg, depth) = self.level(0, nesting + 1)?;
            deepest = deepest.max(depth);
            args.push(arg);
        }
        Some((Shape::Call(name, args), deepest))
    }

    fn number(&mut self) -> f64 {
        let digits = |text: &str| text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        let (rest, whole) = (self.rest(), digits(self.rest()));
        let fraction = rest[whole..].strip_prefix('.').map_or(0, digits);
        let length = whole + fraction + usize::from(fraction > 0);
        self.at += length;
        rest[..length].parse().unwrap_or_default()
    }

    fn quoted(&mut self) -> Option<String> {
        let (start, mut text, mut chars) =
            (self.at, String::new(), self.rest().char_indices().skip(1));
        while let Some((at, c)) = chars.next() {
            match c {
                '"' => {
                    self.at += at + 1;
                    return Some(composed(&text));
                }
                '\\' => match chars.next() {
                    Some((_, c @ ('"' | '\\'))) => text.push(c),
                    _ => break,
                },
                _ => text.push(c),
            }
        }
        let (span, hint) = (
            Span::new(self.file, start..start + 1),
            "within one, write a quote as \\\" and a backslash as \\\\",
        );
        self.report
            .add(Problem::Syntax, span, "this text is never closed, or has a stray backslash")
            .hint(hint)
            .refuse()
    }
}

/// With its accents composed, so that two spellings of a name or a text are one.
pub(super) fn composed(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}
