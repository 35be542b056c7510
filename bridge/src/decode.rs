//! From a line to a message.

use crate::{
    PROTOCOL,
    axes::{self, Axes, Vector},
    limits,
};
use greenroom_world::{Datum, InputMessage, Tag};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use std::borrow::Cow;

const DEFAULT_PATIENCE: f64 = 10.0;
/// No engine's world is wider, in its own units.
const FARTHEST: f64 = 1e12;

#[derive(Debug)]
pub(crate) struct Hello {
    pub(crate) engine: String,
    pub(crate) can: Vec<String>,
    pub(crate) is_lockstep: bool,
    pub(crate) axes: Axes,
    pub(crate) patience: f64,
    pub(crate) token: Option<String>,
    pub(crate) secret: Option<String>,
    pub(crate) watches: bool,
    pub(crate) takes_over: bool,
    /// It would as soon watch, as the studio's page would.
    pub(crate) yields: bool,
}

#[derive(Debug)]
pub(crate) enum Message {
    Hello(Box<Hello>),
    Tick(f64),
    Word(InputMessage),
    Ask(String),
    Offers(Option<String>),
    Save,
    Load(String),
    Restart(Option<u64>),
    Pause(bool),
    /// The studio's, which it reads for itself.
    Inspect,
    Steer,
    Bye {
        stops: bool,
    },
}

type Read<T> = Result<T, String>;

/// A field, not yet read, since one that its message does not use may hold anything.
#[derive(Clone, Copy)]
struct Field<'a>(&'static str, Option<&'a RawValue>);

macro_rules! fields {
    ($($name:ident)*) => {
        #[derive(Deserialize)]
        struct Fields<'a> {
            #[serde(borrow, rename = "type")]
            kind: Option<&'a RawValue>,
            $(#[serde(borrow)] $name: Option<&'a RawValue>,)*
        }

        impl<'a> Fields<'a> {
            $(fn $name(&self) -> Field<'a> { Field(stringify!($name), self.$name) })*
        }
    };
}

fields!(id protocol engine can clock axes origin patience token secret watch takeover yields dt cue outputs why name who at facing place what sees hears act effect like expression about save seed stop);

impl<'a> Field<'a> {
    fn wrong<T>(self, wanted: &str) -> Read<T> {
        let (name, given) = (self.0, self.1.map_or("", RawValue::get));
        let hint =
            if has_decimal_comma(given) && given.starts_with('"') { DECIMAL_COMMA } else { "" };
        Err(format!("\"{name}\" must be {wanted}, and is {}{hint}", shortened(given)))
    }

    fn parse<T: Deserialize<'a>>(self, wanted: &str) -> Read<Option<T>> {
        self.1
            .map(|raw| serde_json::from_str(raw.get()).or_else(|_| self.wrong(wanted)))
            .transpose()
    }

    fn need<T>(self, read: impl FnOnce(Self) -> Read<Option<T>>) -> Read<T> {
        read(self)?.ok_or_else(|| format!("this message needs \"{}\"", self.0))
    }

    fn borrowed(self) -> Read<Option<Cow<'a, str>>> {
        let plain = self
            .1
            .and_then(|raw| raw.get().strip_prefix('"')?.strip_suffix('"'))
            .filter(|text| !text.contains('\\'));
        plain.map_or_else(
            || Ok(self.parse::<String>("a string")?.map(Cow::Owned)),
            |text| Ok(Some(Cow::Borrowed(text))),
        )
    }

    fn text(self) -> Read<Option<String>> {
        Ok(self.borrowed()?.map(Cow::into_owned))
    }

    fn flag(self) -> Read<Option<bool>> {
        self.parse("true or false")
    }

    fn names(self) -> Read<Option<Vec<String>>> {
        self.parse("a list of strings")
    }

    fn seconds(self) -> Read<Option<f64>> {
        const WANTED: &str = "a number of seconds, from 0 up";
        self.parse::<f64>(WANTED)?
            .map(|it| if it >= 0.0 { Ok(it) } else { self.wrong(WANTED) })
            .transpose()
    }

    /// Some engines write every number with a point.
    fn whole(self) -> Read<Option<u64>> {
        const WANTED: &str = "a whole number, from 0 up";
        let exact = |number: f64| {
            if number as u64 as f64 == number { Ok(number as u64) } else { self.wrong(WANTED) }
        };
        match self.1.and_then(|raw| raw.get().parse().ok()) {
            Some(whole) => Ok(Some(whole)),
            None => self.parse(WANTED)?.map(exact).transpose(),
        }
    }

    /// It is known to be JSON, so whatever reads as a number is one.
    fn plain_vector(self) -> Option<Vector> {
        let mut parts = self
            .1?
            .get()
            .strip_prefix('[')?
            .strip_suffix(']')?
            .split(',')
            .map(|part| part.trim_ascii().parse().ok());
        let vector: Vector = [parts.next()??, parts.next()??, parts.next()??];
        (parts.next().is_none() && vector.iter().all(|it| it.abs() <= FARTHEST)).then_some(vector)
    }

    fn vector(self) -> Read<Option<Vector>> {
        if self.1.is_none() {
            return Ok(None);
        } else if let Some(vector) = self.plain_vector() {
            return Ok(Some(vector));
        }
        let has_more =
            self.parse::<Vec<f64>>("").is_ok_and(|numbers| numbers.is_some_and(|it| it.len() > 3));
        self.wrong("three numbers, none of them huge")
            .map_err(|message| if has_more { message + DECIMAL_COMMA } else { message })
    }

    fn one_of<T: Copy>(self, known: &[(&str, T)]) -> Read<T> {
        let name = self.borrowed()?;
        let found = known
            .iter()
            .find(|(own, _)| name.as_deref().is_none_or(|name| name.eq_ignore_ascii_case(own)));
        found.map_or_else(
            || {
                self.wrong(&format!(
                    "one of {}",
                    known.iter().map(|(own, _)| *own).collect::<Vec<_>>().join(", ")
                ))
            },
            |(_, it)| Ok(*it),
        )
    }

    fn data(self) -> Read<Vec<(String, Datum)>> {
        const WANTED: &str = "an object of strings, numbers and flags";
        let datum = |(name, value): (String, Value)| match (value.as_f64(), value) {
            (Some(number), _) => Ok((name, Datum::Number(number))),
            (_, Value::Bool(flag)) => Ok((name, Datum::flag(flag))),
            (_, Value::String(text)) => Ok((name, Datum::Text(text.into()))),
            _ => self.wrong(WANTED),
        };
        self.parse::<serde_json::Map<String, Value>>(WANTED)?
            .into_iter()
            .flatten()
            .map(datum)
            .collect()
    }
}

const DECIMAL_COMMA: &str = "; if that is a decimal comma, format numbers in the invariant culture";

fn has_decimal_comma(text: &str) -> bool {
    text.as_bytes()
        .windows(3)
        .any(|it| it[0].is_ascii_digit() && it[1] == b',' && it[2].is_ascii_digit())
}

fn shortened(text: &str) -> String {
    const LETTERS: usize = 60;
    text.char_indices()
        .nth(LETTERS)
        .map_or_else(|| text.into(), |(at, _)| format!("{}…", &text[..at]))
}

/// Why a line is not JSON, with the likely cause.
fn not_json(line: &str, error: &serde_json::Error) -> String {
    let near: String = String::from_utf8_lossy(
        &line.as_bytes()[error.column().saturating_sub(3).min(line.len())..],
    )
    .chars()
    .take(12)
    .collect();
    let has = |words: &[&str]| words.iter().any(|word| near.contains(word));
    let hint = if has(&["True", "False", "None"]) {
        "; JSON has true, false and null, in lower case"
    } else if has(&["NaN", "nan", "Inf", "inf", "∞"]) {
        "; JSON has no NaN or infinity"
    } else if has_decimal_comma(&near) {
        DECIMAL_COMMA
    } else if line.contains('\0') {
        "; it has a zero byte, so it may be UTF-16, or a C string with its terminator"
    } else if error.to_string().starts_with("trailing") {
        "; end each message with a line feed"
    } else {
        ""
    };
    format!("this is not a JSON object: {error}{hint}")
}

/// The message on a line and its `id`, or None if the line is blank.
pub(crate) fn read(line: &[u8], axes: &Axes) -> Option<(Tag, Read<Message>)> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return None;
    }
    let fields = match std::str::from_utf8(line) {
        Ok(text) if text.starts_with('{') => {
            serde_json::from_str::<Fields>(text).map_err(|error| not_json(text, &error))
        }
        Ok(text) => Err(format!(
            "a message is one JSON object on a line, and this is {}",
            shortened(text).escape_debug()
        )),
        Err(error) => Err(format!("this is not UTF-8, at byte {}", error.valid_up_to() + 1)),
    };
    let fields = match fields {
        Ok(fields) => fields,
        Err(message) => return Some((None, Err(message))),
    };
    let id = fields.id.map(RawValue::get);
    if id.is_some_and(|id| id.starts_with(['{', '[', 't', 'f']) || id.len() > limits::MESSAGE_BYTES)
    {
        return Some((None, fields.id().wrong("a number or a string")));
    }
    let message = fields.message(axes).and_then(|message| match message {
        Message::Load(_) => Ok(message),
        _ if line.len() > limits::MESSAGE_BYTES => {
            Err(format!("this message is past the limit of {} bytes", limits::MESSAGE_BYTES))
        }
        _ => Ok(message),
    });
    Some((id.map(Into::into), message))
}

impl Fields<'_> {
    fn message(&self, axes: &Axes) -> Read<Message> {
        let text = |field: Field| field.need(Field::text);
        let cue = || self.cue().need(Field::whole);
        let word = match &*Field("type", self.kind).need(Field::borrowed)? {
            "tick" => return self.dt().need(Field::seconds).map(Message::Tick),
            "pose" => self.pose(axes)?,
            "done" => InputMessage::Done { cue: cue()?, outputs: self.outputs().data()? },
            "failed" => {
                InputMessage::Failed { cue: cue()?, why: self.why().text()?.unwrap_or_default() }
            }
            "signal" => InputMessage::Signal { cue: cue()?, name: text(self.name())? },
            "can" => {
                InputMessage::Can { who: self.who().text()?, can: self.can().need(Field::names)? }
            }
            "sense" => InputMessage::Sense {
                who: text(self.who())?,
                what: text(self.what())?,
                sees: self.sees().flag()?,
                hears: self.hears().flag()?,
            },
            "attempt" => InputMessage::Attempt(text(self.act())?),
            "happened" => InputMessage::Happened(text(self.act())?),
            "hold" => InputMessage::Hold(text(self.who())?),
            "release" => InputMessage::Release(text(self.who())?),
            "set" => InputMessage::Set(text(self.effect())?),
            "spawn" => InputMessage::Spawn {
                name: text(self.name())?,
                like: text(self.like())?,
                place: text(self.place())?,
            },
            "remove" => InputMessage::Remove(text(self.who())?),
            "hello" => return self.hello().map(|hello| Message::Hello(Box::new(hello))),
            "ask" => {
                return Ok(self
                    .expression()
                    .text()?
                    .map_or(Message::Offers(self.about().text()?), Message::Ask));
            }
            "inspect" => return Ok(Message::Inspect),
            "steer" => return Ok(Message::Steer),
            "save" => return Ok(Message::Save),
            "load" => return text(self.save()).map(Message::Load),
            "restart" => return self.seed().whole().map(Message::Restart),
            "pause" => return Ok(Message::Pause(true)),
            "resume" => return Ok(Message::Pause(false)),
            "bye" => return Ok(Message::Bye { stops: self.stop().flag()? == Some(true) }),
            other => return Err(format!("there is no message of type {:?}", shortened(other))),
        };
        Ok(Message::Word(word))
    }

    fn pose(&self, axes: &Axes) -> Read<InputMessage> {
        let (at, place) = (self.at().vector()?.map(|at| axes.read_point(at)), self.place().text()?);
        let metres = greenroom_world::limits::METRES;
        if at.is_none() && place.is_none() {
            return Err("a pose needs \"at\" or \"place\"".into());
        } else if at.is_some_and(|at| at.iter().any(|it| it.abs() > metres)) {
            return self.at().wrong(&format!("within {metres} metres of the scenario's origin"));
        }
        let facing = self.facing().vector()?.map(|facing| axes.read_direction(facing));
        Ok(InputMessage::Pose { who: self.who().need(Field::text)?, at, facing, place })
    }

    fn hello(&self) -> Read<Hello> {
        if self.protocol().need(Field::whole)? != PROTOCOL {
            return self.protocol().wrong(&format!("{PROTOCOL} for this Greenroom"));
        }
        Ok(Hello {
            engine: shortened(&self.engine().text()?.unwrap_or_default()),
            can: self.can().names()?.unwrap_or_default(),
            is_lockstep: self.clock().one_of(&[("free", false), ("lockstep", true)])?,
            axes: self.axes().one_of(&axes::NAMED)?.at(self.origin().vector()?.unwrap_or_default()),
            patience: self.patience().seconds()?.unwrap_or(DEFAULT_PATIENCE),
            token: self.token().text()?,
            // An engine may have a field of this name, of any type, for ends of its own.
            secret: self.secret().text().unwrap_or_default(),
            watches: self.watch().flag()? == Some(true),
            takes_over: self.takeover().flag()? == Some(true),
            yields: self.yields().flag()? == Some(true),
        })
    }
}
