//! Attributes that hold a plain value: numbers, durations, flags, and lists of names.

use crate::{
    diagnostics::{Problem, Span},
    names::{Context, MISTAKEN, Scope, check_name},
    source::{Element, Text},
};
use greenroom_world::{KindId, Length, Operand, Point, Role, Thing, Tick, limits};
use std::ops::RangeInclusive;

/// Reads a plain decimal: no infinity, no NaN and no comma.
pub fn parse_number(text: &str) -> Option<f64> {
    let plain = text.chars().all(|c| c.is_ascii_digit() || "+-.eE".contains(c));
    text.parse().ok().filter(|number: &f64| plain && number.is_finite())
}

/// Whether there is a comma between two digits.
pub(crate) fn has_decimal_comma(text: &str) -> bool {
    text.as_bytes()
        .windows(3)
        .any(|three| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit())
}

pub(crate) const DECIMAL_COMMA: &str = "this has a decimal comma; write a point, as in 0.5";

/// Reads a duration such as `90s`, `1.5m` or `1h30m`.
pub fn parse_seconds(text: &str) -> Result<f64, String> {
    let expected = || {
        if has_decimal_comma(text) {
            DECIMAL_COMMA
        } else {
            "write a number and a unit (ms, s, m or h), as in 30s or 1m30s"
        }
        .to_string()
    };
    let (mut rest, mut seconds) = (text.trim(), 0.0);
    if rest == "0" {
        return Ok(0.0);
    }
    loop {
        let (digits, after) = rest
            .split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.').ok_or_else(expected)?);
        let after = after.trim_start();
        let (unit, after) =
            after.split_at(after.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(after.len()));
        let scale = match unit.to_ascii_lowercase().as_str() {
            "ms" => 0.001,
            "s" => 1.0,
            "m" | "min" => 60.0,
            "h" => 3600.0,
            _ => return Err(expected()),
        };
        seconds += parse_number(digits).ok_or_else(expected)? * scale;
        rest = after.trim_start();
        if rest.is_empty() {
            return Some(seconds).filter(|seconds| seconds.is_finite()).ok_or_else(expected);
        }
    }
}

/// The seconds from midnight to a time such as `9:05`, `14:30:10` or `24:00`.
pub fn parse_time(text: &str) -> Option<f64> {
    let part = |(at, part): (usize, &str)| {
        let is_sound = part.bytes().all(|it| it.is_ascii_digit())
            && (part.len() == 2 || (at, part.len()) == (0, 1));
        part.parse::<u8>().ok().filter(|&it| is_sound && it < 60).map(f64::from)
    };
    let seconds = match *text.trim().split(':').enumerate().map(part).collect::<Option<Vec<_>>>()? {
        [hours, minutes] => (hours * 60.0 + minutes) * 60.0,
        [hours, minutes, seconds] => (hours * 60.0 + minutes) * 60.0 + seconds,
        _ => return None,
    };
    (seconds <= greenroom_world::DAY).then_some(seconds)
}

/// Reads one seed, or a range `A..B` with both ends included.
pub fn parse_seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(_), Ok(_)) => Err("the first seed is greater than the last".into()),
        _ => Err("write whole numbers, as in 1..100".into()),
    }
}

/// Reads a whole percentage under 100.
pub fn parse_percentage(text: &str) -> Result<u8, String> {
    let percent = text.trim().strip_suffix('%').and_then(|it| it.trim().parse().ok());
    percent
        .filter(|&it| it < 100)
        .ok_or_else(|| "write a whole percentage under 100, as in 20%".into())
}

impl Context<'_> {
    /// Reports that a text is not `what` it should be, and gives None.
    pub fn bad_value<T>(&self, text: &Text, what: &str, hint: impl Into<String>) -> Option<T> {
        let message = format!("\"{}\" is not {what}", text.trimmed());
        let hint = if has_decimal_comma(&text.value) { DECIMAL_COMMA.into() } else { hint.into() };
        self.report.add(Problem::BadValue, text.span(), message).hint(hint).refuse()
    }

    /// What was parsed from a text, or else None, with an error that it is not `what` it should be.
    pub fn parsed<T>(&self, text: &Text, what: &str, parsed: Result<T, String>) -> Option<T> {
        parsed.map_or_else(|hint| self.bad_value(text, what, hint), Some)
    }

    /// Reads an attribute that is `true` or `false`.
    pub fn flag(&self, element: &Element, name: &str) -> Option<bool> {
        let text = element.get(name)?;
        match text.trimmed().to_ascii_lowercase().as_str() {
            "true" => Some(true),
            "false" => Some(false),
            _ => self.bad_value(text, "true or false", "write \"true\" or \"false\""),
        }
    }

    /// The meaning of whichever of these words an attribute is.
    pub fn one_of<T: Copy>(&self, element: &Element, name: &str, words: &[(&str, T)]) -> Option<T> {
        let text = element.get(name)?;
        let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trimmed()));
        found.map(|(_, meaning)| *meaning).or_else(|| {
            let words: Vec<&str> = words.iter().map(|(word, _)| *word).collect();
            self.bad_value(text, &format!("one of {}", words.join(", ")), "")
        })
    }

    /// Reads an attribute that is a number within a range.
    pub fn number(&self, element: &Element, name: &str, range: RangeInclusive<f64>) -> Option<f64> {
        let text = element.get(name)?;
        match parse_number(text.trimmed()) {
            Some(number) if range.contains(&number) => Some(number),
            Some(_) => {
                self.bad_value(text, &format!("from {} to {}", range.start(), range.end()), "")
            }
            None => self.bad_value(text, "a number", ""),
        }
    }

    /// Reads an attribute that is a whole number from 1 up to a limit.
    pub fn count(&self, element: &Element, name: &str, limit: usize) -> Option<u32> {
        let text = element.get(name)?;
        let digits = text.trimmed();
        match parse_number(digits).filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit())) {
            Some(count) if count > limit as f64 => {
                let message = format!("{name}=\"{digits}\" is past the limit of {limit}");
                self.report.add(Problem::Limit, text.span(), message).refuse()
            }
            Some(count) if count >= 1.0 => Some(count as u32),
            _ => {
                let message = format!("\"{digits}\" is not a whole number from 1 up");
                let hint = "write digits only, with no comma or point";
                self.report.add(Problem::BadValue, text.span(), message).hint(hint).refuse()
            }
        }
    }

    /// Reads a whole number, which may be negative.
    pub fn whole(&self, text: &Text) -> Option<i32> {
        text.trimmed().parse().ok().or_else(|| self.bad_value(text, "a whole number", ""))
    }

    /// Reads an attribute that is two or three numbers of metres.
    pub fn point(&self, element: &Element, name: &str) -> Option<Point> {
        let text = element.get(name)?;
        let most = limits::METRES;
        let metres = |word| parse_number(word).filter(|number| number.abs() <= most);
        match text.value.split_whitespace().map(metres).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[x, y]) => Some(Point::new(x, y, 0.0)),
            Some(&[x, y, z]) => Some(Point::new(x, y, z)),
            _ => {
                let hint =
                    format!("write them with spaces between, as in \"6 4\", each within {most}");
                self.bad_value(text, "two or three numbers of metres", hint)
            }
        }
    }

    /// Reads `part` of a text as a duration, in ticks.
    pub fn ticks(&self, text: &Text, part: &str) -> Option<Tick> {
        let seconds = self.parsed(text, "a duration", parse_seconds(part))?;
        let ticks = (seconds * f64::from(self.model.ticks_per_second)).round();
        if ticks > f64::from(limits::TICKS) {
            let message = format!("this duration is past the limit of {} ticks", limits::TICKS);
            return self.report.add(Problem::Limit, text.span(), message).refuse();
        }
        // Anything that takes some time takes at least a tick.
        Some((ticks as Tick).max(Tick::from(seconds > 0.0)))
    }

    /// Reads an attribute that is a duration, in ticks.
    pub fn duration(&self, element: &Element, name: &str) -> Option<Tick> {
        element.get(name).and_then(|text| self.ticks(text, &text.value))
    }

    /// Reads an attribute that is a duration, or a range such as `15s..25s`.
    pub fn length(&self, element: &Element, name: &str) -> Option<Length> {
        let text = element.get(name)?;
        let (least, most) = text.value.split_once("..").unwrap_or((&text.value, &text.value));
        let (least, most) = (self.ticks(text, least)?, self.ticks(text, most)?);
        if least > most {
            self.bad_value(text, "a range", "put the shorter time first")
        } else {
            Some(Length { least, most })
        }
    }

    /// The kind of this name. An unknown one is reported, and gives [`MISTAKEN`].
    pub fn kind(&self, name: &str, span: Span) -> KindId {
        self.names.kinds.require(name, span, self.report).unwrap_or(MISTAKEN)
    }

    /// Adds a list such as `me:character it:book` to `scope`, and gives each one's slot and kind.
    pub fn roles(&self, text: &Text, scope: &mut Scope) -> Vec<(u8, KindId)> {
        let mut words = text
            .value
            .split(|c: char| c.is_whitespace() || c == ',')
            .flat_map(|word| word.split_inclusive(':'))
            .filter(|word| !word.is_empty())
            .peekable();
        let mut added = Vec::new();
        while let Some(word) = words.next() {
            let name = word.trim_end_matches(':');
            let span = text.span_of_slice(name);
            let has_colon = word.ends_with(':') || words.next_if_eq(&":").is_some();
            let kind = match words.next_if(|_| has_colon) {
                Some(kind) if scope.ends_in_a_topic && words.peek().is_none() => self
                    .names
                    .topic_kinds
                    .require(kind, text.span_of_slice(kind), self.report)
                    .unwrap_or(self.model.topics.kind),
                Some(kind) => self.kind(kind, text.span_of_slice(kind)),
                None => {
                    let message = format!("\"{name}\" needs a kind");
                    let hint = format!("write {name}:character, or another kind");
                    self.report.add(Problem::Syntax, span, message).hint(hint);
                    MISTAKEN
                }
            };
            if scope.get(name).is_some() {
                let message = format!("there is already a role \"{name}\" here");
                let hint = "give this one another name";
                self.report.add(Problem::Duplicate, span, message).hint(hint);
            } else if self.has_room(scope, span) && check_name(name, span, self.report) {
                added.push((scope.add(name, kind), kind));
            }
        }
        added
    }

    /// Reads an element's `roles` attribute.
    pub fn role_list(&self, element: &Element) -> Vec<Role> {
        let mut scope = Scope::default();
        element.get("roles").map(|roles| self.roles(roles, &mut scope));
        scope.roles()
    }

    /// Whether one more variable fits in a scope. If not, says so.
    pub fn has_room(&self, scope: &Scope, span: Span) -> bool {
        let room = scope.variables.len() < limits::ROLES;
        if !room {
            let message = format!(
                "this is past the limit of {} roles and variables in one scope",
                limits::ROLES
            );
            self.report.add(Problem::Limit, span, message);
        }
        room
    }

    /// The role or thing of this name, which must be of the kind `wanted`, and its own kind.
    pub fn operand(
        &self,
        name: &str,
        span: Span,
        scope: &Scope,
        wanted: KindId,
    ) -> Option<(Operand, KindId)> {
        let (operand, kind) = match (scope.get(name), self.thing(name)) {
            (Some(variable), _) => (Operand::Role(variable.slot), variable.role.kind),
            (_, Some(thing)) => (Operand::Named(thing), self.roster.get(thing).kind),
            _ => {
                self.no_such_thing(name, span, scope);
                return None;
            }
        };
        self.require_fit(name, span, kind, wanted).map(|()| (operand, kind))
    }

    /// None, with an error, if what is called `name` is of a kind that will not do for `wanted`.
    pub(crate) fn require_fit(
        &self,
        name: &str,
        span: Span,
        kind: KindId,
        wanted: KindId,
    ) -> Option<()> {
        if self.fits(kind, wanted) {
            return Some(());
        }
        let (found, wanted) = (self.a_kind(kind), self.a_kind(wanted));
        let message = format!("\"{name}\" is {found}, and this needs {wanted}");
        self.report.add(Problem::Type, span, message).refuse()
    }

    /// The thing of this name, which must be of the kind `wanted`.
    pub fn require_thing(&self, name: &str, span: Span, wanted: KindId) -> Option<Thing> {
        self.operand(name, span, &Scope::default(), wanted).and(self.thing(name))
    }

    /// Reads an attribute that names a thing of the kind `wanted`.
    pub fn thing_at(&self, element: &Element, name: &str, wanted: KindId) -> Option<Thing> {
        element.get(name).and_then(|text| self.require_thing(text.trimmed(), text.span(), wanted))
    }

    /// Reads an attribute that names a role or a thing of the kind `wanted`, and gives its own kind too.
    pub fn operand_at(
        &self,
        element: &Element,
        name: &str,
        scope: &Scope,
        wanted: KindId,
    ) -> Option<(Operand, KindId)> {
        element.get(name).and_then(|text| self.operand(text.trimmed(), text.span(), scope, wanted))
    }
}
