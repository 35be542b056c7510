//! Reads a line as a message, and says what is wrong with one that is not.
//!
//! serde's own internally tagged enums would copy every value into a buffer, and would not name the
//! field that is wrong. So a line is split into fields that are still JSON text, and [`Message`]
//! offers them to the derived code as the variant that `type` names. A field that the variant does
//! not have is never parsed, and may hold anything.

use super::{FromEngine, UNNAMED_FIELDS, Vector};
use crate::{axes::Axes, limits};
use greenroom_world::{InputMessage, Tag, limits::METRES};
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, IntoDeserializer, Visitor, value::SeqDeserializer},
    forward_to_deserialize_any,
};
use serde_json::value::RawValue;
use smallvec::SmallVec;
use std::{borrow::Cow, fmt};

/// No engine's world is wider, in its own units.
const FARTHEST: f64 = 1e12;
const DECIMAL_COMMA: &str = "; if that is a decimal comma, format numbers in the invariant culture";

/// Gives the `id` and the message on a line, with its vectors in the scenario's axes. A blank line
/// gives `None`.
pub(crate) fn read(line: &[u8], axes: &Axes) -> Option<(Tag, Result<FromEngine, String>)> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return None;
    }
    let mut fields = Fields::new();
    if let Err(why) = split(line, &mut fields) {
        return Some((None, Err(why)));
    }
    let message = Message { fields: &fields, axes, kind: "" };
    let id = message.field("id");
    if let Some(id) = id.filter(|id| {
        id.json.get().starts_with(['{', '[', 't', 'f'])
            || id.json.get().len() > limits::MESSAGE_BYTES
    }) {
        return Some((None, Err(id.must_be("a number or a string").to_string())));
    }
    let message = message.parse().map_err(|flaw| flaw.to_string()).and_then(|it| match it {
        FromEngine::Load { .. } => Ok(it),
        _ if line.len() > limits::MESSAGE_BYTES => {
            Err(format!("this message is past the limit of {} bytes", limits::MESSAGE_BYTES))
        }
        FromEngine::Input(InputMessage::Pose { at: None, place: None, .. }) => {
            Err("a pose needs \"at\" or \"place\"".into())
        }
        _ => Ok(it),
    });
    Some((id.map(|id| id.json.get().into()), message))
}

/// The start of a peer's text, for quoting.
pub(crate) fn shortened(text: &str) -> String {
    const LETTERS: usize = 60;
    let end = text.char_indices().nth(LETTERS);
    end.map_or_else(|| text.into(), |(at, _)| format!("{}…", &text[..at]))
}

/// A string that is borrowed from the line, unless it has an escape.
#[derive(Deserialize)]
#[serde(transparent)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// The name and the JSON of each field that is not null.
type Fields<'de> = SmallVec<[(Text<'de>, &'de RawValue); 8]>;

fn split<'de>(line: &'de [u8], fields: &mut Fields<'de>) -> Result<(), String> {
    let text = str::from_utf8(line)
        .map_err(|error| format!("this is not UTF-8, at byte {}", error.valid_up_to() + 1))?;
    if !text.starts_with('{') {
        let start = shortened(text);
        let start = start.escape_debug();
        return Err(format!("a message is one JSON object on a line, and this is {start}"));
    }
    let mut json = serde_json::Deserializer::from_str(text);
    let result = json.deserialize_map(Splitter(fields)).and_then(|()| json.end());
    result.map_err(|error| not_json(text, &error))
}

struct Splitter<'a, 'de>(&'a mut Fields<'de>);

impl<'de> Visitor<'de> for Splitter<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some((name, json)) = object.next_entry::<Text, &RawValue>()? {
            // Only the line of a `load` is long enough to have so many.
            if self.0.len() == limits::MESSAGE_BYTES {
                return Err(de::Error::custom("it has too many fields"));
            } else if json.get() != "null" {
                self.0.push((name, json));
            }
        }
        Ok(())
    }
}

/// Why a line is not JSON, with the likely cause.
fn not_json(line: &str, error: &serde_json::Error) -> String {
    let rest = &line.as_bytes()[error.column().saturating_sub(3).min(line.len())..];
    let near: String = String::from_utf8_lossy(rest).chars().take(12).collect();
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

fn has_decimal_comma(text: &str) -> bool {
    let mut threes = text.as_bytes().windows(3);
    threes.any(|it| it[0].is_ascii_digit() && it[1] == b',' && it[2].is_ascii_digit())
}

/// What is wrong with a message, in words. From a field's own type, it is what the field must be.
#[derive(Debug)]
struct Flaw(Cow<'static, str>);

/// An enum does not have the variant that `type` names.
const UNKNOWN_TYPE: Flaw = Flaw(Cow::Borrowed(""));

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Flaw {}

impl de::Error for Flaw {
    fn custom<T: fmt::Display>(words: T) -> Self {
        Self(words.to_string().into())
    }

    fn missing_field(name: &'static str) -> Self {
        Self::custom(format_args!("this message needs \"{name}\""))
    }

    fn unknown_variant(_: &str, _: &'static [&'static str]) -> Self {
        UNKNOWN_TYPE
    }
}

/// The fields of a line, as a variant of an enum.
#[derive(Clone, Copy)]
struct Message<'a, 'de> {
    fields: &'a [(Text<'de>, &'de RawValue)],
    axes: &'a Axes,
    /// Its `type`.
    kind: &'a str,
}

impl<'a, 'de> Message<'a, 'de> {
    fn field(self, name: &'static str) -> Option<Field<'a, 'de>> {
        let mut given = self.fields.iter().filter(|(own, _)| own.0 == name);
        let (_, json) = given.next()?;
        Some(Field { name, json, axes: self.axes, is_repeated: given.next().is_some() })
    }

    fn needed<S: DeserializeSeed<'de>>(self, name: &'static str, seed: S) -> Read<S::Value> {
        self.field(name).ok_or_else(|| <Flaw as de::Error>::missing_field(name))?.read(seed)
    }

    fn parse(self) -> Read<FromEngine> {
        let Text(kind) = &self.needed("type", std::marker::PhantomData)?;
        let message = Message { kind, ..self };
        let is_unknown = |flaw: &Flaw| flaw.0 == UNKNOWN_TYPE.0;
        match InputMessage::deserialize(message) {
            Err(flaw) if is_unknown(&flaw) => match FromEngine::deserialize(message) {
                Err(flaw) if is_unknown(&flaw) => {
                    Err(Flaw(format!("there is no message of type {:?}", shortened(kind)).into()))
                }
                request => request,
            },
            input => input.map(FromEngine::Input),
        }
    }
}

type Read<T> = Result<T, Flaw>;

impl<'de> Deserializer<'de> for Message<'_, 'de> {
    type Error = Flaw;

    /// A variant that holds something with no name, as `Connect` does, is no message.
    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Read<V::Value> {
        Err(UNKNOWN_TYPE)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: Names, visitor: V) -> Read<V::Value> {
        visitor.visit_enum(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, names: Names, to: V) -> Read<V::Value> {
        de::VariantAccess::struct_variant(self, names, to)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}

type Names = &'static [&'static str];

impl<'de> de::EnumAccess<'de> for Message<'_, 'de> {
    type Error = Flaw;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Self)> {
        seed.deserialize(self.kind.into_deserializer()).map(|variant| (variant, self))
    }
}

impl<'de> de::VariantAccess<'de> for Message<'_, 'de> {
    type Error = Flaw;

    fn unit_variant(self) -> Read<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        match UNNAMED_FIELDS.iter().find(|(kind, _)| *kind == self.kind) {
            Some((_, name)) => self.needed(name, seed),
            None => seed.deserialize(self),
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Read<V::Value> {
        Err(UNKNOWN_TYPE)
    }

    /// Fields are read in the order of their declaration, so a wrong `protocol` is told of first.
    fn struct_variant<V: Visitor<'de>>(self, names: Names, visitor: V) -> Read<V::Value> {
        let rest = names.iter().filter_map(|name| self.field(name));
        visitor.visit_map(Entries { rest, current: None })
    }
}

struct Entries<'a, 'de, I> {
    rest: I,
    current: Option<Field<'a, 'de>>,
}

impl<'a, 'de, I: Iterator<Item = Field<'a, 'de>>> de::MapAccess<'de> for Entries<'a, 'de, I> {
    type Error = Flaw;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.current = self.rest.next();
        self.current.map(|field| seed.deserialize(field.name.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        self.current.expect("serde asks for a key before its value").read(seed)
    }
}

const VECTOR: &str = "three numbers, none of them huge";

/// One field of a message. As a deserializer, it fails with what the field must be.
#[derive(Clone, Copy)]
struct Field<'a, 'de> {
    name: &'static str,
    json: &'de RawValue,
    axes: &'a Axes,
    is_repeated: bool,
}

impl<'de> Field<'_, 'de> {
    fn read<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        if self.is_repeated {
            return Err(Flaw(format!("this message has \"{}\" twice", self.name).into()));
        } else if self.name == "outputs" && self.json.get().starts_with('[') {
            // Its type also reads the list of pairs that a recording has.
            return Err(self.must_be("an object of strings, numbers and flags"));
        }
        seed.deserialize(self).map_err(|wanted| self.must_be(&wanted.0))
    }

    #[cold]
    fn must_be(self, wanted: &str) -> Flaw {
        let (name, given) = (self.name, self.json.get());
        let has_comma = (given.starts_with('"') && has_decimal_comma(given))
            || (wanted == VECTOR
                && serde_json::from_str::<Vec<f64>>(given).is_ok_and(|numbers| numbers.len() > 3));
        let hint = if has_comma { DECIMAL_COMMA } else { "" };
        Flaw(format!("\"{name}\" must be {wanted}, and is {}{hint}", shortened(given)).into())
    }
}

/// Leaves these to `serde_json`, and says what was wanted if it fails.
macro_rules! by_serde_json {
    ($($method:ident: $wanted:literal,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            self.json.$method(visitor).map_err(|_| Flaw($wanted.into()))
        }
    )*};
}

impl<'de> Deserializer<'de> for Field<'_, 'de> {
    type Error = Flaw;

    by_serde_json! {
        deserialize_any: "JSON of an ordinary size and depth",
        deserialize_bool: "true or false",
        deserialize_f64: "a number",
        deserialize_str: "a string",
        deserialize_string: "a string",
        deserialize_seq: "a list of strings",
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    /// Some engines write every number with a point.
    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let pointed = || f64::deserialize(self.json).ok().filter(|&it| it as u64 as f64 == it);
        let whole = self.json.get().parse().ok().or_else(|| pointed().map(|it| it as u64));
        visitor.visit_u64(whole.ok_or(Flaw("a whole number, from 0 up".into()))?)
    }

    /// Every tuple is a vector, and every vector but these two is a point.
    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        let is_within = |vector: &Vector, most: f64| vector.iter().all(|it| it.abs() <= most);
        let sent = Vector::deserialize(self.json).ok().filter(|it| is_within(it, FARTHEST));
        let sent = sent.ok_or(Flaw(VECTOR.into()))?;
        let own = match self.name {
            "origin" => sent,
            "facing" => self.axes.read_direction(sent),
            _ => Some(self.axes.read_point(sent)).filter(|it| is_within(it, METRES)).ok_or_else(
                || Flaw(format!("within {METRES} metres of the scenario's origin").into()),
            )?,
        };
        visitor.visit_seq(SeqDeserializer::new(own.into_iter()))
    }

    /// An engine's own enum may spell its names with capitals.
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: Names, to: V) -> Read<V::Value> {
        let Text(given) = Text::deserialize(self)?;
        let name = names.iter().find(|name| name.eq_ignore_ascii_case(&given));
        let name = name.ok_or_else(|| Flaw(format!("one of {}", names.join(", ")).into()))?;
        to.visit_enum(name.into_deserializer())
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 f32 char bytes byte_buf unit unit_struct tuple_struct
        map struct identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use super::{super::*, *};

    fn message(line: &str) -> Result<FromEngine, String> {
        read(line.as_bytes(), &Axes::new(AxesName::Unreal, [0.0, 0.0, 100.0])).unwrap().1
    }

    #[test]
    fn an_input_is_stored_in_the_scenarios_axes_and_in_its_own_form() {
        for (sent, stored) in [
            (r#"{"who":"a","type":"hold","at":1e999}"#, r#"{"hold":"a"}"#),
            (r#"{"type":"f\u0061iled","cue":7.0,"why":null}"#, r#"{"failed":{"cue":7,"why":""}}"#),
            (
                r#"{"type":"done","cue":1,"outputs":{"c":true,"b":2,"a":"x"}}"#,
                r#"{"done":{"cue":1,"outputs":[["a","x"],["b",2.0],["c",1.0]]}}"#,
            ),
            (
                r#"{"type":"pose","who":"a","at":[100,200,100],"facing":[1,0,0]}"#,
                r#"{"pose":{"who":"a","at":[2.0,1.0,0.0],"facing":[0.0,1.0,0.0],"place":null}}"#,
            ),
        ] {
            let Ok(FromEngine::Input(input)) = message(sent) else { panic!("{sent}") };
            assert_eq!(serde_json::to_string(&input).unwrap(), stored);
            assert_eq!(serde_json::from_str::<InputMessage>(stored).unwrap(), input);
        }
    }

    #[test]
    fn a_hello_may_have_capitals_a_far_origin_and_a_secret_of_its_own() {
        let line =
            r#"{"type":"hello","protocol":1.0,"axes":"Godot","origin":[1e9,0,0],"secret":7}"#;
        let Ok(FromEngine::Hello(hello)) = message(line) else { panic!() };
        assert_eq!((hello.axes, hello.origin), (AxesName::Godot, [1e9, 0.0, 0.0]));
        assert_eq!((hello.secret, hello.patience), (None, Seconds(10.0)));
    }

    #[test]
    fn an_error_names_the_field_and_the_cause() {
        for (line, error) in [
            (r#"{"type":"connect"}"#, r#"there is no message of type "connect""#),
            (r#"{"type":"input"}"#, r#"there is no message of type "input""#),
            (r#"{"type":7}"#, r#""type" must be a string, and is 7"#),
            (r#"{"type":"attempt","act":null}"#, r#"this message needs "act""#),
            (r#"{"type":"tick","dt":0.1,"dt":5}"#, r#"this message has "dt" twice"#),
            (r#"{"type":"hold","who":"a","who":"b"}"#, r#"this message has "who" twice"#),
            (r#"{"type":"hold","who":[1,2,3,4]}"#, r#""who" must be a string, and is [1,2,3,4]"#),
            (
                r#"{"type":"done","cue":1,"outputs":[]}"#,
                r#""outputs" must be an object of strings, numbers and flags, and is []"#,
            ),
            (r#"{"type":"tick"}"#, r#"this message needs "dt""#),
            (r#"{"type":"signal","cue":1}"#, r#"this message needs "name""#),
            (r#"{"type":"pose","who":"a"}"#, r#"a pose needs "at" or "place""#),
            (r#"{"type":"can","can":[1]}"#, r#""can" must be a list of strings, and is [1]"#),
            (
                r#"{"type":"hello","can":7,"protocol":2}"#,
                r#""protocol" must be 1 for this Greenroom, and is 2"#,
            ),
            (
                r#"{"type":"hello","protocol":1,"clock":"own"}"#,
                r#""clock" must be one of free, lockstep, and is "own""#,
            ),
            (
                r#"{"type":"done","cue":1,"outputs":{"a":[]}}"#,
                r#""outputs" must be an object of strings, numbers and flags, and is {"a":[]}"#,
            ),
        ] {
            assert_eq!(message(line), Err(error.into()));
        }
    }

    #[test]
    fn the_fields_that_are_kept_of_a_long_line_are_bounded() {
        let load = |fields| format!(r#"{{"type":"load",{}"save":""}}"#, r#""":0,"#.repeat(fields));
        assert!(message(&load(limits::MESSAGE_BYTES - 2)).is_ok());
        assert!(message(&load(limits::MESSAGE_BYTES)).unwrap_err().contains("too many fields"));
    }
}
