//! Cuts the body of a node into lines, commands and changes of indentation.

use super::{
    Condition, Declaration, Line, Name, Operator, PLAIN, Shape, Statement, Term, VALUE, Words,
    terms::{Cursor, composed},
};
use greenroom_syntax::{Problem, Span};

/// One part of a body, before those are nested.
pub(super) enum Row {
    Statement(Statement),
    Option(Line),
    Member(Line),
    /// `if` or `once`.
    Open(Condition),
    /// `elseif` or `else`.
    Otherwise(Condition),
    /// `endif`, or with true, `endonce`.
    Close(bool),
    Declare(Declaration),
    Enum(Name),
    Case(Name, Option<Term>),
    EndEnum,
    Indent,
    Dedent,
    /// An empty line that ends a list of options.
    Gap,
}

/// Follows the indentation of a body as Yarn does: it counts only under an option, or one of a group of lines.
#[derive(Default)]
pub(super) struct Indentation {
    /// That of each block that is open, the innermost last.
    open: Vec<usize>,
    last: usize,
    /// The last line was an option.
    pub(super) follows_an_arrow: bool,
    /// The last line was the first after an option, or after all that is under options.
    is_at_an_edge: bool,
    was_blank: bool,
    /// The indentation of a block that an empty line has just closed.
    cut_off: Option<usize>,
}

impl Indentation {
    /// Adds the rows that come before a line.
    pub(super) fn enter(&mut self, cursor: &mut Cursor, rows: &mut Vec<(Row, Span)>) {
        let start = cursor.at;
        let end = cursor.skip_space();
        let (span, is_blank) = (cursor.since(start), cursor.rest().is_empty());
        let width = cursor.text[start..end].bytes().map(|it| if it == b'\t' { 8 } else { 1 }).sum();
        if std::mem::take(&mut self.is_at_an_edge) && self.was_blank {
            rows.push((Row::Gap, rows.last().map_or(span, |it| it.1)));
        }
        if !is_blank && self.cut_off.take().is_some_and(|it| width >= it) && !cursor.is_done() {
            let message =
                "this is not part of the option above, since an empty line has ended that";
            let hint = "delete that line, or indent it too";
            cursor
                .report
                .add(Problem::Dubious, Span::new(cursor.file, end..cursor.text.len()), message)
                .hint(hint);
        }
        if std::mem::take(&mut self.follows_an_arrow) {
            self.is_at_an_edge = true;
            if width > self.last {
                self.open.push(width);
                rows.push((Row::Indent, span));
            }
        }
        while let Some(closed) = self.open.pop_if(|it| width < *it) {
            rows.push((Row::Dedent, span));
            self.is_at_an_edge |= self.open.is_empty();
            self.cut_off = is_blank.then_some(closed);
        }
        (self.last, self.was_blank) = (width, is_blank);
    }
}

impl Cursor<'_> {
    /// The next row of this line, which must not be [done](Self::is_done).
    pub(super) fn row(&mut self) -> Option<Row> {
        if self.eat("->") {
            self.line().map(Row::Option)
        } else if self.eat("=>") {
            self.line().map(Row::Member)
        } else if self.eat("<<") {
            let row = self.command()?;
            self.tags().map(|_| row)
        } else {
            Some(Row::Statement(Statement::Line(Box::new(self.line()?))))
        }
    }

    fn line(&mut self) -> Option<Line> {
        let words = self.words(false)?;
        if words.text.is_empty() {
            return self.unexpected("some words");
        }
        let (mut tags, start) = (self.tags()?, self.skip_space());
        let mut condition = Condition::default();
        if self.eat("<<") {
            condition = self.condition(start)?;
            if condition.is_empty() {
                let message = "only <<if>> and <<once>> can follow a line";
                let hint =
                    "put a command on a line of its own, or for the signs themselves, write \\<\\<";
                return self
                    .report
                    .add(Problem::Syntax, self.since(start), message)
                    .hint(hint)
                    .refuse();
            }
            self.expect(">>")?;
            tags.extend(self.tags()?);
        }
        if !self.is_done() {
            return self.unexpected("a hashtag or the end of the line");
        }
        Some(Line { words, condition, tags, ..Line::default() })
    }

    /// `once`, `if` and its test, both, or neither.
    pub(super) fn condition(&mut self, start: usize) -> Option<Condition> {
        let is_once = self.eat("once");
        let test = if self.eat("if") { Some(self.expression()?) } else { None };
        Some(Condition { is_once, test, span: self.since(start) })
    }

    fn tags(&mut self) -> Option<Vec<Name>> {
        let mut tags = Vec::new();
        while self.eat("#") {
            let (start, rest) = (self.skip_space(), self.rest());
            let rest = rest.split_once("//").map_or(rest, |it| it.0);
            self.at += rest.find([' ', '\t', '#', '$', '<']).unwrap_or(rest.len());
            if self.at == start {
                let (span, hint) =
                    (Span::new(self.file, start - 1..start), "for the sign itself, write \\#");
                return self
                    .report
                    .add(Problem::Syntax, span, "this hashtag is empty")
                    .hint(hint)
                    .refuse();
            }
            tags.push(Name { text: self.text[start..self.at].into(), span: self.since(start) });
        }
        Some(tags)
    }

    /// The words of a line, or of a command, in which a backslash and a hash are only themselves.
    fn words(&mut self, is_a_command: bool) -> Option<Words> {
        let (start, mut words) = (self.skip_space(), Words::default());
        let (signs, ends): (&[char], &[&str]) = match is_a_command {
            true => (&['{', '>'], &[">"]),
            false => (&['{', '\\', '#', '<', '/', ':', '['], &["#", "<<", "//"]),
        };
        let mut may_be_a_name = true;
        loop {
            let plain = self.rest().find(signs).unwrap_or(self.rest().len());
            words.text += &composed(&self.rest()[..plain]);
            self.at += plain;
            let (sign, at) = (self.rest().chars().next(), self.at);
            let Some(sign) = sign.filter(|_| !ends.iter().any(|it| self.rest().starts_with(it)))
            else {
                break;
            };
            self.at += 1;
            match sign {
                '{' => {
                    words.values.push(self.expression()?);
                    self.expect("}")?;
                    words.text.push(VALUE);
                }
                '\\' => self.escape(&mut words.text)?,
                ':' if may_be_a_name => {
                    words.colon = Some((words.text.len(), at));
                    words.text.push(sign);
                }
                _ => words.text.push(sign),
            }
            may_be_a_name &= !matches!(sign, '{' | '[' | ':' | '\\');
        }
        words.text.truncate(words.text.trim_end().len());
        words.span =
            Span::new(self.file, start..start + self.text[start..self.at].trim_end().len());
        Some(words)
    }

    fn escape(&mut self, text: &mut String) -> Option<()> {
        match self.rest().chars().next() {
            Some(sign @ ('[' | ']' | ':')) => text.extend([PLAIN, sign]),
            Some(sign @ ('\\' | '<' | '>' | '{' | '}' | '#' | '/')) => text.push(sign),
            _ => {
                let (message, hint) = (
                    "nothing that follows this backslash needs one",
                    "for the sign itself, write \\\\",
                );
                return self
                    .report
                    .add(Problem::Syntax, self.since(self.at - 1), message)
                    .hint(hint)
                    .refuse();
            }
        }
        self.at += 1;
        Some(())
    }

    /// A command, from after its opening.
    fn command(&mut self) -> Option<Row> {
        let (start, first) = (self.at - 2, self.skip_space());
        let keyword = self.rest().split([' ', '\t', '>']).next().unwrap_or("");
        self.at += keyword.len();
        let row = match keyword {
            "if" | "once" => {
                self.at = first;
                Row::Open(self.condition(start)?)
            }
            "elseif" => Row::Otherwise(Condition {
                is_once: false,
                test: Some(self.expression()?),
                span: self.since(start),
            }),
            "else" => Row::Otherwise(Condition { span: self.since(start), ..Condition::default() }),
            "endif" | "endonce" => Row::Close(keyword == "endonce"),
            "set" => Row::Statement(self.assignment()?),
            "call" => match self.expression()? {
                call @ Term { shape: Shape::Call(..), .. } => Row::Statement(Statement::Call(call)),
                Term { span, .. } => {
                    return self
                        .report
                        .add(Problem::Syntax, span, "only a function can be called")
                        .refuse();
                }
            },
            "declare" => Row::Declare(self.declaration()?),
            "jump" | "detour" => {
                Row::Statement(Statement::Leap(self.destination()?, keyword == "detour"))
            }
            "return" => Row::Statement(Statement::Return(self.since(start))),
            "enum" => Row::Enum(self.name("a name")?),
            "case" => {
                let name = self.name("a name")?;
                Row::Case(
                    name,
                    if self.eat("=") || self.eat("to") { Some(self.expression()?) } else { None },
                )
            }
            "endenum" => Row::EndEnum,
            _ => {
                self.at = first;
                let words = self.words(true)?;
                if words.text.is_empty() {
                    return self.unexpected("a command");
                } else if self.rest().starts_with('>') && !self.rest().starts_with(">>") {
                    let hint = "write \"over\" or \"at least\", or end the command with >>";
                    let span = Span::new(self.file, self.at..self.at + 1);
                    return self
                        .report
                        .add(Problem::Syntax, span, "Yarn takes no \">\" within a command")
                        .hint(hint)
                        .refuse();
                }
                Row::Statement(Statement::Command(words))
            }
        };
        self.expect(">>").map(|()| row)
    }

    fn assignment(&mut self) -> Option<Statement> {
        use Operator::{Add, Divide, Multiply, Remainder, Subtract};
        let Name { text, span } = self.variable()?;
        let signs =
            [("+=", Add), ("-=", Subtract), ("*=", Multiply), ("/=", Divide), ("%=", Remainder)];
        let operator = signs.into_iter().find(|(sign, _)| self.eat(sign)).map(|it| it.1);
        if operator.is_none() && !self.eat("to") {
            self.expect("=")?;
        }
        let (variable, value) = (self.term(Shape::Variable(text), span), self.expression()?);
        Some(Statement::Set { variable, operator, value, span: self.since(span.start) })
    }

    fn declaration(&mut self) -> Option<Declaration> {
        let name = self.variable()?;
        if !self.eat("to") {
            self.expect("=")?;
        }
        let value = self.expression()?;
        let ty = if self.eat("as") { Some(self.name("a type")?) } else { None };
        Some(Declaration { name, value, ty })
    }

    fn destination(&mut self) -> Option<Term> {
        if self.eat("{") {
            return self.expression().filter(|_| self.expect("}").is_some());
        }
        let Name { text, span } = self.name("the name of a node")?;
        Some(self.term(Shape::Text(text), span))
    }
}
