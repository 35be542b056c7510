//! Reads BehaviorTree.CPP's scripting language.

use super::Reading;
use greenroom_syntax::{Problem, Text};
use greenroom_world::{Datum, Operator, Port, Script, limits};

/// From the loosest to the tightest. Where one sign begins another, the longer is first.
#[rustfmt::skip]
const LEVELS: [&[(&str, Operator)]; 7] = [
    &[("||", Operator::Or)],
    &[("&&", Operator::And)],
    &[("==", Operator::Equal), ("!=", Operator::Unequal), ("<=", Operator::AtMost), (">=", Operator::AtLeast), ("<", Operator::Under), (">", Operator::Over)],
    &[("|", Operator::BitOr), ("^", Operator::BitXor)],
    &[("&", Operator::BitAnd)],
    &[("+", Operator::Add), ("-", Operator::Subtract), ("..", Operator::Join)],
    &[("*", Operator::Multiply), ("/", Operator::Divide)],
];
/// The level at which `a < b < c` means `a < b && b < c`.
const COMPARISONS: usize = 2;
const PAIRS: [&str; 12] = ["||", "&&", "==", "!=", "<=", ">=", "..", ":=", "+=", "-=", "*=", "/="];

struct Parser<'p, 'a, 't> {
    reading: &'p mut Reading<'a, 't>,
    rest: &'p str,
    /// How many values and operators the statement has so far.
    size: usize,
    /// The first token to follow, with no `;`, a statement that does nothing.
    run_on: Option<&'p str>,
}

type Parsed = Result<Script, (Problem, String)>;

fn binary(operator: Operator, left: Script, right: Script) -> Script {
    Script::Binary(operator, Box::new([left, right]))
}

fn number(number: i32) -> Script {
    Script::Read(number.into())
}

fn writes(script: &Script) -> bool {
    match script {
        Script::Read(_) => false,
        Script::Write { .. } | Script::Unset(_) => true,
        Script::Binary(_, sides) => sides.iter().any(writes),
        Script::If(parts) => parts.iter().any(writes),
        Script::All(parts) => parts.iter().any(writes),
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl Reading<'_, '_> {
    pub(super) fn script(&mut self, text: &Text) -> Option<Script> {
        let report = self.report;
        let mut parser = Parser { reading: self, rest: &text.value, size: 0, run_on: None };
        let (script, token, run_on) = (parser.statements(), parser.peek(), parser.run_on);
        if let Some(token) = run_on.filter(|_| script.is_ok()) {
            let message = "this begins a new statement, and the value before it is thrown away";
            let hint = "put an operator such as && between them";
            report.add(Problem::Unused, text.span_of_slice(token), message).hint(hint);
        }
        let span = text.span_of_slice(token);
        script.map_err(|(problem, message)| report.add(problem, span, message)).ok()
    }
}

impl<'p> Parser<'p, '_, '_> {
    /// The next token, which is empty at the end.
    fn peek(&mut self) -> &'p str {
        self.rest = self.rest.trim_start();
        let rest = self.rest;
        let run =
            |from: usize| from + rest[from..].find(|c| !is_in_name(c)).unwrap_or(rest.len() - from);
        let is_digit_at = |at: usize| rest.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let length = match rest.chars().next() {
            None => 0,
            Some(quote @ ('\'' | '"')) => rest[1..].find(quote).map_or(1, |at| at + 2),
            Some('0'..='9') => {
                let mut end = run(0);
                if rest[end..].starts_with('.') && !rest[end..].starts_with("..") {
                    end = run(end + 1);
                }
                let has_sign = rest[..end].ends_with(['e', 'E'])
                    && !rest.starts_with("0x")
                    && rest[end..].starts_with(['+', '-']);
                if has_sign && is_digit_at(end + 1) { run(end + 1) } else { end }
            }
            Some('@') => run(1),
            Some(first) if is_in_name(first) => run(0),
            Some(_) if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
            Some(first) => first.len_utf8(),
        };
        &rest[..length]
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        if is_next {
            self.rest = &self.rest[token.len()..];
        }
        is_next
    }

    fn expected<T>(&mut self, what: &str) -> Result<T, (Problem, String)> {
        let found = match self.peek() {
            "" => "the end".into(),
            token => format!("\"{token}\""),
        };
        Err((Problem::Syntax, format!("this script has {found} where it needs {what}")))
    }

    fn grow(&mut self, by: usize) -> Result<(), (Problem, String)> {
        self.size += by;
        let most = limits::STATEMENT;
        let message = || format!("this statement is past the limit of {most} values and operators");
        if self.size > most { Err((Problem::Limit, message())) } else { Ok(()) }
    }

    fn statements(&mut self) -> Parsed {
        let mut all = Vec::new();
        loop {
            self.size = 0;
            all.push(self.assignment()?);
            let mut is_ended = false;
            while self.eat(";") {
                is_ended = true;
            }
            if self.peek().is_empty() {
                return Ok(if all.len() == 1 { all.remove(0) } else { Script::All(all) });
            } else if !is_ended && !all.last().is_some_and(writes) {
                self.run_on = self.run_on.or(Some(self.peek()));
            }
        }
    }

    fn assignment(&mut self) -> Parsed {
        let left = self.choice()?;
        let (sign, operator) = match self.peek() {
            sign @ (":=" | "=") => (sign, None),
            sign @ "+=" => (sign, Some(Operator::Add)),
            sign @ "-=" => (sign, Some(Operator::Subtract)),
            sign @ "*=" => (sign, Some(Operator::Multiply)),
            sign @ "/=" => (sign, Some(Operator::Divide)),
            _ => return Ok(left),
        };
        let Script::Read(Port::Entry(slot)) = left else {
            return Err((Problem::Syntax, "only a key can be written to".into()));
        };
        self.eat(sign);
        self.reading.writing(slot);
        let right = self.assignment()?;
        let value =
            if let Some(operator) = operator { binary(operator, left, right) } else { right };
        Ok(Script::Write { slot, creates: sign == ":=", value: Box::new(value) })
    }

    fn choice(&mut self) -> Parsed {
        let test = self.level(0)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let then = self.assignment()?;
        if !self.eat(":") {
            return self.expected("a :");
        }
        Ok(Script::If(Box::new([test, then, self.choice()?])))
    }

    /// An expression none of whose operators is looser than those of level `least`.
    fn level(&mut self, least: usize) -> Parsed {
        let mut left = self.unary()?;
        let mut compared: Option<(Script, usize)> = None;
        loop {
            let token = self.peek();
            let find = |level: usize| {
                Some((level, LEVELS[level].iter().find(|(sign, _)| *sign == token)?.1))
            };
            let Some((level, operator)) = (least..LEVELS.len()).find_map(find) else {
                return Ok(left);
            };
            self.eat(token);
            let (before, right) = (self.size, self.level(level + 1)?);
            let earlier = compared.take().filter(|_| level == COMPARISONS);
            compared = (level == COMPARISONS).then(|| (right.clone(), self.size - before));
            self.grow(1 + earlier.as_ref().map_or(0, |(_, size)| *size))?;
            left = match earlier {
                Some((middle, _)) => binary(Operator::And, left, binary(operator, middle, right)),
                None => binary(operator, left, right),
            };
        }
    }

    fn unary(&mut self) -> Parsed {
        self.grow(1)?;
        if self.eat("-") {
            Ok(binary(Operator::Subtract, number(0), self.unary()?))
        } else if self.eat("!") {
            Ok(Script::If(Box::new([self.unary()?, number(0), number(1)])))
        } else if self.eat("~") {
            Ok(binary(Operator::BitXor, number(-1), self.unary()?))
        } else if self.eat("(") {
            let inner = self.assignment()?;
            if self.eat(")") { Ok(inner) } else { self.expected("a )") }
        } else {
            self.value()
        }
    }

    fn value(&mut self) -> Parsed {
        let token = self.peek();
        let port = match token.chars().next() {
            Some('\'' | '"') if token.len() > 1 => {
                Port::Fixed(Datum::Text(token[1..token.len() - 1].into()))
            }
            Some('0'..='9') => {
                let hex = token.strip_prefix("0x").or(token.strip_prefix("0X"));
                let value = hex.map_or_else(
                    || token.parse().ok(),
                    |hex| u64::from_str_radix(hex, 16).ok().map(|it| it as f64),
                );
                let Some(value) = value.filter(|it: &f64| it.is_finite()) else {
                    return self.expected("a number");
                };
                Port::Fixed(Datum::Number(value))
            }
            _ if matches!(token, "true" | "false") => Port::Fixed(Datum::flag(token == "true")),
            _ if token.ends_with(is_in_name) => Port::Entry(self.reading.slot(token)),
            _ => return self.expected("a value"),
        };
        self.eat(token);
        Ok(Script::Read(port))
    }
}
