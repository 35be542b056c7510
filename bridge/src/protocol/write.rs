//! Writes a message straight into a peer's buffer, with its numbers rounded.

use super::FromGreenroom;
use serde::{Serialize, Serializer, ser::Error};
use serde_json::{ser::Formatter, value::to_raw_value};
use std::io::{self, Write};

impl FromGreenroom<'_> {
    /// Appends the message as one line.
    pub(crate) fn write(&self, to: &mut Vec<u8>) {
        // A vector takes all that it is given, and every key is a string.
        let _ = self.serialize(&mut serde_json::Serializer::with_formatter(&mut *to, Thousandths));
        to.push(b'\n');
    }
}

/// The line of a fatal `error`, for a transport that has no [`Hub`](crate::Hub) to send one.
pub fn fatal_error(message: &str) -> Vec<u8> {
    let mut line = Vec::new();
    FromGreenroom::Error { id: None, message, fatal: true }.write(&mut line);
    line
}

/// Rounds numbers as the journal does. A crowd has tens of thousands of poses a second, and this
/// is quicker than rounding and then finding the shortest decimal.
struct Thousandths;

impl Formatter for Thousandths {
    #[inline]
    fn write_f64<W: ?Sized + Write>(&mut self, to: &mut W, value: f64) -> io::Result<()> {
        let thousandths = (value.abs() * 1000.0 + 0.5) as u64;
        if value < 0.0 && thousandths > 0 {
            to.write_all(b"-")?;
        }
        let digit = |unit| b'0' + (thousandths / unit % 10) as u8;
        // A write of a fixed length saves a call to `memcpy`.
        match thousandths / 1000 {
            0..10 => to.write_all(&[digit(1000)]),
            10..100 => to.write_all(&[10_000, 1000].map(digit)),
            whole => self.write_u64(to, whole),
        }?;
        match [100, 10, 1].map(digit) {
            [a, b'0', b'0'] => to.write_all(&[b'.', a]),
            [a, b, b'0'] => to.write_all(&[b'.', a, b]),
            [a, b, c] => to.write_all(&[b'.', a, b, c]),
        }
    }
}

/// Serialises a field whose numbers keep every digit.
pub(super) fn unrounded<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    to_raw_value(value).map_err(Error::custom)?.serialize(to)
}

/// Serialises pairs as an object whose numbers keep every digit.
pub(super) fn unrounded_object<S: Serializer>(
    pairs: &[(impl Serialize, impl Serialize)],
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(name, value)| (name, to_raw_value(value).ok())))
}

#[cfg(test)]
mod tests {
    use super::super::*;

    fn written(message: FromGreenroom) -> String {
        let mut to = Vec::new();
        message.write(&mut to);
        String::from_utf8(to).unwrap()
    }

    #[test]
    fn numbers_are_rounded_and_text_is_escaped() {
        let pose = FromGreenroom::Pose {
            who: "a\"\n\\é",
            place: None,
            at: Some([0.125, -0.0004, -1.5]),
            facing: Some([2.0496, 0.9996, 1e9]),
            closed: None,
            moving: true,
        };
        let expected = r#"{"type":"pose","who":"a\"\n\\é","place":null,"at":[0.125,0.0,-1.5],"facing":[2.05,1.0,1000000000.0],"moving":true}"#;
        assert_eq!(written(pose), format!("{expected}\n"));
    }

    #[test]
    fn an_id_a_value_and_an_argument_keep_every_digit() {
        let tag = Some("1.00010".into());
        let answer = Answer::Value { value: greenroom_runtime::Answer::Number(0.00001) };
        assert_eq!(
            written(FromGreenroom::Answer { id: Id::of(&tag), answer }),
            "{\"type\":\"answer\",\"id\":1.00010,\"value\":0.00001}\n"
        );
        let (t, zoom) = (Seconds(0.12345), Datum::Number(0.12345));
        let args = vec![("zoom", &zoom)];
        let cue = FromGreenroom::Cue {
            cue: 1,
            t,
            who: "a",
            direction: Direction::Custom { name: "b", to: None, seconds: t, question: false, args },
            report: false,
            timeout: None,
            signals: Vec::new(),
        };
        assert!(written(cue).contains(r#""seconds":0.123,"args":{"zoom":0.12345}"#));
    }
}
