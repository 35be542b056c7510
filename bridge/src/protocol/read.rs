//! Reads a line as a message, and says what is wrong with one that is not.
//!
//! serde's own internally tagged enums would copy every value into a buffer, and would not name the
//! field that is wrong. So a line is split into fields that are still JSON text, and [`Message`]
//! offers them to the derived code as the variant that `type` names. A field that the variant does
//! not have is never parsed, and may hold anything.

use super::{FromEngine, UNNAMED_FIELDS, Vector, Version};
use crate::{axes::Axes, limits};
use greenroom_syntax::encoding::{Cause, decode};
use greenroom_world::{InputMessage, Tag, limits::METRES};
use serde::{
    Deserialize, Deserializer,
    de::{
        self, DeserializeSeed, Error, IntoDeserializer, Visitor,
        value::{EnumAccessDeserializer, MapAccessDeserializer, SeqDeserializer},
    },
};
use serde_json::value::RawValue;
use smallvec::SmallVec;
use std::{borrow::Cow, fmt, marker::PhantomData};

/// No engine's world is wider, in its own units.
const FARTHEST: f64 = 1e12;
const VECTOR: &str = "three numbers, none of them huge";
const DECIMAL_COMMA: &str = "; if that is a decimal comma, format numbers in the invariant culture";

/// Gives the `id` and the message on a line, with its vectors in the scenario's axes. A blank line
/// gives `None`.
pub(crate) fn read(line: &[u8], axes: &Axes) -> Option<(Tag, Result<FromEngine, String>)> {
    let decoded = decode(line, None);
    let (line, mut fields) = (decoded.text.trim_ascii(), Fields::new());
    // A zero byte is not JSON either, and is better explained as that.
    if let Some(flaw) = decoded.flaw.filter(|it| it.cause != Cause::ZeroByte) {
        return Some((None, Err(format!("this is not UTF-8, at byte {}", flaw.at + 1))));
    } else if line.is_empty() {
        return None;
    } else if let Err(why) = split(line, &mut fields) {
        return Some((None, Err(why)));
    }
    let message = Message { fields: &fields, axes, kind: "" };
    let id = message.named("id").next();
    let is_wrong =
        |id: &str| id.starts_with(['{', '[', 't', 'f']) || id.len() > limits::MESSAGE_BYTES;
    if let Some(id) = id.filter(|id| is_wrong(id.json.get())) {
        return Some((None, Err(id.must_be("a number or a string").to_string())));
    }
    let message = match message.parse() {
        Err(flaw) => Err(flaw.to_string()),
        Ok(it) if line.len() > limits::MESSAGE_BYTES && !matches!(it, FromEngine::Load { .. }) => {
            Err(format!("this message is past the limit of {} bytes", limits::MESSAGE_BYTES))
        }
        Ok(FromEngine::Input(InputMessage::Pose { at: None, place: None, .. })) => {
            Err("a pose needs \"at\" or \"place\"".into())
        }
        Ok(it) => Ok(it),
    };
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

fn split<'de>(line: &'de str, fields: &mut Fields<'de>) -> Result<(), String> {
    if !line.starts_with('{') {
        let start = shortened(line).escape_debug().to_string();
        return Err(format!("a message is one JSON object on a line, and this is {start}"));
    }
    let mut json = serde_json::Deserializer::from_str(line);
    let result = json.deserialize_map(Splitter(fields)).and_then(|()| json.end());
    result.map_err(|error| not_json(line, &error))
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
                return Err(Error::custom("it has too many fields"));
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
#[derive(Debug, PartialEq)]
struct Flaw(Cow<'static, str>);

/// An enum does not have the variant that `type` names.
const UNKNOWN_TYPE: Flaw = Flaw(Cow::Borrowed(""));

type Read<T> = Result<T, Flaw>;
type Names = &'static [&'static str];

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Flaw {}

impl Error for Flaw {
    fn custom<T: fmt::Display>(words: T) -> Self {
        Self(words.to_string().into())
    }

    fn missing_field(name: &'static str) -> Self {
        Self::custom(format_args!("this message needs \"{name}\""))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::custom(format_args!("this message has \"{name}\" twice"))
    }

    fn unknown_variant(_: &str, _: Names) -> Self {
        UNKNOWN_TYPE
    }
}

/// The fields of a line, as a variant of an enum.
#[derive(Clone, Copy)]
struct Message<'a, 'de> {
    /// Those that are still to be read.
    fields: &'a [(Text<'de>, &'de RawValue)],
    axes: &'a Axes,
    /// Its `type`.
    kind: &'a str,
}

impl<'a, 'de> Message<'a, 'de> {
    fn named(self, name: &'static str) -> impl Iterator<Item = Field<'a, 'de>> {
        let given = self.fields.iter().filter(move |(own, _)| own.0 == name);
        given.map(move |(_, json)| Field { name, json, axes: self.axes })
    }

    #[inline]
    fn needed<S: DeserializeSeed<'de>>(self, name: &'static str, seed: S) -> Read<S::Value> {
        let mut given = self.named(name);
        let field = given.next().ok_or_else(|| Flaw::missing_field(name))?;
        if given.next().is_some() { Err(Flaw::duplicate_field(name)) } else { field.read(seed) }
    }

    fn parse(self) -> Read<FromEngine> {
        let Text(kind) = &self.needed("type", PhantomData)?;
        let variant = || EnumAccessDeserializer::new(Message { kind, ..self });
        match InputMessage::deserialize(variant()) {
            Err(flaw) if flaw == UNKNOWN_TYPE => match FromEngine::deserialize(variant()) {
                Err(flaw) if flaw == UNKNOWN_TYPE => {
                    Err(Flaw::custom(format!("there is no message of type {:?}", shortened(kind))))
                }
                request => request,
            },
            input => input.map(FromEngine::Input),
        }
    }
}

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
        if self.kind == "hello" {
            // Under another version, the other fields may mean anything.
            self.needed("protocol", PhantomData::<Version>)?;
            return seed.deserialize(MapAccessDeserializer::new(self));
        } else if matches!(self.kind, "attempt" | "remove") {
            return seed.deserialize(MapAccessDeserializer::new(self));
        }
        // A variant that holds something with no name, as `Connect` does, is no message.
        let unnamed = UNNAMED_FIELDS.iter().find(|(kind, _)| *kind == self.kind);
        unnamed.map_or(Err(UNKNOWN_TYPE), |(_, name)| self.needed(name, seed))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Read<V::Value> {
        Err(UNKNOWN_TYPE)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: Names, visitor: V) -> Read<V::Value> {
        visitor.visit_map(self)
    }
}

impl<'de> de::MapAccess<'de> for Message<'_, 'de> {
    type Error = Flaw;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let name = self.fields.first().map(|(Text(name), _)| &**name);
        name.map(|name| seed.deserialize(name.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        let (Text(name), json) = self.fields.split_off_first().expect("its key came first");
        Field { name, json, axes: self.axes }.read(seed)
    }
}

/// One field of a message. As a deserializer, it fails with what the field must be.
#[derive(Clone, Copy)]
struct Field<'a, 'de> {
    name: &'a str,
    json: &'de RawValue,
    axes: &'a Axes,
}

impl<'de> Field<'_, 'de> {
    fn read<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self).map_err(|wanted| self.must_be(&wanted.0))
    }

    /// What is between its brackets or quotes. It is known to be JSON, so the parts of a pose need
    /// not be checked again.
    fn within(self, open: char, close: char) -> Option<&'de str> {
        self.json.get().strip_prefix(open)?.strip_suffix(close)
    }

    fn vector(self) -> Option<Vector> {
        let mut numbers =
            self.within('[', ']')?.split([',']).map(|it| it.trim_ascii().parse().ok());
        let vector = [numbers.next()??, numbers.next()??, numbers.next()??];
        numbers.next().is_none().then_some(vector)
    }

    #[cold]
    fn must_be(self, wanted: &str) -> Flaw {
        let (name, given) = (self.name, self.json.get());
        let has_comma = (given.starts_with('"') && has_decimal_comma(given))
            || (wanted == VECTOR
                && Vec::<f64>::deserialize(self.json).is_ok_and(|it| it.len() > 3));
        let hint = if has_comma { DECIMAL_COMMA } else { "" };
        Flaw::custom(format!("\"{name}\" must be {wanted}, and is {}{hint}", shortened(given)))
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
        deserialize_bool: "true or false",
        deserialize_f64: "a number",
        deserialize_seq: "a list of strings",
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.within('"', '"').filter(|text| !text.bytes().any(|it| it == b'\\')) {
            Some(text) => visitor.visit_borrowed_str(text),
            None => self.json.deserialize_str(visitor).map_err(|_| Flaw::custom("a string")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.name == "outputs" && self.json.get().starts_with('[') {
            // Its type also reads the list of pairs that a recording has.
            return Err(Flaw::custom("an object of strings, numbers and flags"));
        }
        let read = self.json.deserialize_any(visitor);
        read.map_err(|_| Flaw::custom("JSON of an ordinary size and depth"))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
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
        let sent = self.vector().filter(|it| is_within(it, FARTHEST)).ok_or(Flaw(VECTOR.into()))?;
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

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 f32 char bytes byte_buf unit unit_struct tuple_struct
        map struct identifier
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
            (r#"{"type":"remove","who":"a","forget":false,"x":1e999}"#, r#"{"remove":"a"}"#),
            (
                r#"{"type":"remove","forget":true,"who":"a"}"#,
                r#"{"remove":{"who":"a","forget":true}}"#,
            ),
            ("\u{feff} {\"type\":\"hold\",\"who\":\"a\"}\r\n", r#"{"hold":"a"}"#),
            (
                r#"{"type":"failed","cue":1,"outputs":[],"x":1,"x":2}"#,
                r#"{"failed":{"cue":1,"why":"","retry":false}}"#,
            ),
            (
                r#"{"type":"f\u0061iled","cue":7.0,"why":null}"#,
                r#"{"failed":{"cue":7,"why":"","retry":false}}"#,
            ),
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
            (
                r#"{"type":"pose","who":"a","at":[1,"2,3"]}"#,
                r#""at" must be three numbers, none of them huge, and is [1,"2,3"]"#,
            ),
            (r#"{"type":"remove","forget":true}"#, r#"this message needs "who""#),
            (
                r#"{"type":"remove","who":"a","forget":1}"#,
                r#""forget" must be true or false, and is 1"#,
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
