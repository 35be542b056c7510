//! Bytes to text. Every file that Greenroom reads, and every typed line, comes through [`decode`].

pub use encoding_rs::Encoding;

use std::{borrow::Cow, fmt};

/// The text of some bytes, and the first sign that they are not text.
pub struct Decoded<'a> {
    /// The text, with no byte-order mark, and U+FFFD for whatever was not valid.
    pub text: Cow<'a, str>,
    /// What is wrong with it, if anything is.
    pub flaw: Option<Flaw>,
}

/// A place where bytes are not text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flaw {
    /// Its offset in the decoded text.
    pub at: usize,
    /// What was found there.
    pub cause: Cause,
}

/// A way for bytes not to be text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// They are not valid in the encoding that they were read in.
    Malformed(&'static Encoding),
    /// They have a zero, which no text does.
    ZeroByte,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(encoding) => write!(f, "this is not valid {}", encoding.name()),
            Self::ZeroByte => f.write_str("this has a zero byte, so it is not text, or is UTF-32, or UTF-16 with no byte-order mark"),
        }
    }
}

/// The encoding that a label names. `latin-1`, `cp-1252` and `utf_8` are as good as `latin1`, `cp1252` and `utf8`.
pub fn named(label: &str) -> Option<&'static Encoding> {
    // The standard runs the names of these families together, all but for three.
    const FAMILIES: [&str; 10] =
        ["big", "cp", "gb", "ibm", "iso", "koi", "latin", "ms", "sjis", "utf"];
    let word = label.trim().to_ascii_lowercase().replace(['-', '_'], "");
    let is_one_word = FAMILIES.contains(&word.trim_end_matches(char::is_numeric))
        && !["gb231280", "iso885916", "utf16"].contains(&&*word);
    Encoding::for_label_no_replacement(if is_one_word { &word } else { label }.as_bytes())
}

/// Reads bytes in the encoding of their byte-order mark, or else the `declared` one, or else UTF-8.
///
/// Text that is valid UTF-8 is read so whatever is declared, since editors convert a file and leave its declaration.
pub fn decode<'a>(bytes: &'a [u8], declared: Option<&'static Encoding>) -> Decoded<'a> {
    // UTF-16 and ISO-2022-JP can be valid UTF-8, but not without these.
    let is_utf8 = || str::from_utf8(bytes).is_ok_and(|text| !text.contains(['\0', '\x1b']));
    let encoding = declared.filter(|_| !is_utf8()).unwrap_or(encoding_rs::UTF_8);
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    let zero = memchr::memchr(0, text.as_bytes()).map(|at| Flaw { at, cause: Cause::ZeroByte });
    let malformed = is_malformed.then(|| text.find('\u{fffd}')).flatten();
    let malformed = malformed.map(|at| Flaw { at, cause: Cause::Malformed(encoding) });
    Decoded { flaw: zero.into_iter().chain(malformed).min_by_key(|it| it.at), text }
}

impl<'a> Decoded<'a> {
    /// The text of a file that declares no encoding, or else a message that gives its flaw's line and cause.
    pub fn strict(self) -> Result<Cow<'a, str>, String> {
        let Some(Flaw { at, cause }) = self.flaw else { return Ok(self.text) };
        let line = 1 + self.text[..at].matches('\n').count();
        Err(format!("line {line}: {cause}; save it as UTF-8"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{ISO_2022_JP, UTF_16LE, WINDOWS_1252};

    #[test]
    fn a_mark_comes_first_then_valid_utf8_then_what_is_declared() {
        for (bytes, declared, text) in [
            (&b"\xef\xbb\xbfa\xc3\xa9"[..], None, "aé"),
            (b"\xfe\xff\0a\0\xe9", Some(WINDOWS_1252), "aé"),
            (b"a\xc3\xa9", Some(WINDOWS_1252), "aé"),
            (b"a\xc3\xa9", Some(UTF_16LE), "aé"),
            (b"a\xe9", Some(WINDOWS_1252), "aé"),
            (b"a\0b\0", Some(UTF_16LE), "ab"),
            (b"\x1b$B$\"\x1b(B", Some(ISO_2022_JP), "あ"),
        ] {
            assert_eq!(decode(bytes, declared).strict().as_deref(), Ok(text));
        }
    }

    #[test]
    fn a_label_may_have_hyphens_that_the_standard_lacks_and_keeps_those_that_it_needs() {
        for (labels, name) in [
            (
                "latin-1 Latin_1 cp-1252 iso_8859_1 ISO-8859-1 iso_8859-1:1987 windows-1252",
                "windows-1252",
            ),
            ("utf_8 UTF-8", "UTF-8"),
            ("utf-16 UTF-16LE", "UTF-16LE"),
            ("iso-8859-16", "ISO-8859-16"),
            ("gb-2312 gb_2312-80", "GBK"),
            ("s_jis Shift_JIS ms_kanji", "Shift_JIS"),
            ("koi8-r", "KOI8-R"),
        ] {
            for label in labels.split(' ') {
                assert_eq!(named(label).map(Encoding::name), Some(name), "{label}");
            }
        }
        assert_eq!(named("latin-99"), None);
    }

    #[test]
    fn what_is_not_declared_is_not_guessed() {
        for (bytes, message) in [
            (&b"a\nb\xe9"[..], "line 2: this is not valid UTF-8"),
            (b"a\0\xe9\0", "line 1: this has a zero byte"),
            (b"\xff\xfe\0\0a\0\0\0", "line 1: this has a zero byte"),
        ] {
            assert!(decode(bytes, None).strict().unwrap_err().starts_with(message));
        }
    }
}
