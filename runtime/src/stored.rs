//! What saves and recordings have in common: JSON that says what it is, and which version.

mod checksum;

pub(crate) use checksum::Checksum;

use crate::Error;
use greenroom_syntax::encoding::decode;
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::value::{RawValue, to_raw_value};
use std::{borrow::Cow, collections::BTreeMap};

/// The `format` of a save.
pub const SAVE: &str = "greenroom-save";

/// The `version` of a format that is written. Every earlier one is read too.
pub fn version(format: &str) -> u32 {
    // Version 2 packs its long tables.
    if format == SAVE { 2 } else { 1 }
}

/// A stored value as one line of JSON.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have only strings for keys, and cannot fail")
}

/// Reads a value that has `format` and `version` among its fields.
pub fn read<T: DeserializeOwned>(text: &str, format: &str) -> Result<T, Error> {
    let text = &unmarked(text);
    open::<IgnoredAny>(text, format)?;
    parse(text, format)
}

/// A game that reads a file as a string leaves its byte-order mark on.
pub(crate) fn unmarked(text: &str) -> Cow<'_, str> {
    decode(text.as_bytes(), None).text
}

/// Checks a file's `format` and `version`. In the same pass it reads the `story`, which only a save has.
pub(crate) fn open<'a, T: Deserialize<'a> + Default>(
    text: &'a str,
    format: &str,
) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Header<T> {
        format: String,
        version: u32,
        #[serde(default)]
        story: T,
    }
    let (latest, is_read) = (version(format), |it| (1..=version(format)).contains(&it));
    // The story of another version may be of another shape.
    let header = parse(text, format).or_else(|error| {
        let Header::<IgnoredAny> { format: own, version, .. } = parse(text, format)?;
        if is_read(version) && own == format {
            Err(error)
        } else {
            Ok(Header { format: own, version, story: T::default() })
        }
    });
    match header? {
        Header { format: other, .. } if other != format => Err(Error::bad_input(format!(
            "this is not a Greenroom {}, but {other:?}",
            noun(format)
        ))),
        Header { version, story, .. } if is_read(version) => Ok(story),
        Header { version, .. } => Err(Error::bad_input(format!(
            "this {} is of version {version}, and the latest that this Greenroom reads is version {latest}",
            noun(format)
        ))),
    }
}

/// Reads a file, or a part of one, whose `format` and `version` have been checked already.
pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str, format: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        Error::bad_input(format!("this is not a whole Greenroom {}: {error}", noun(format)))
    })
}

fn noun(format: &str) -> &str {
    format.trim_start_matches("greenroom-")
}

/// A save of a story that is given as JSON. None if that is not JSON.
pub fn sealed(story: &str) -> Option<String> {
    let checksum: Checksum = serde_json::from_str(story).ok()?;
    let version = version(SAVE);
    let head =
        format!(r#"{{"format":"{SAVE}","version":{version},"checksum":"{checksum}","story":"#);
    Some([&head, story, "}\n"].concat())
}

/// Parts of a save by name, each in JSON, as they are written.
#[derive(Default, Serialize)]
pub(crate) struct Fields(BTreeMap<String, Box<RawValue>>);

impl Fields {
    pub(crate) fn put(&mut self, name: &str, value: &impl Serialize) {
        let json = to_raw_value(value).expect("these types have only strings for keys");
        let earlier = self.0.insert(name.into(), json);
        assert!(earlier.is_none(), "two parts of a save are called {name}");
    }
}

/// Parts of a save by name, each still in the save's own text, as they are read.
#[derive(Default, Deserialize)]
pub(crate) struct Parts<'a>(#[serde(borrow)] BTreeMap<String, &'a RawValue>);

impl Parts<'_> {
    /// A part that a save need not have.
    pub(crate) fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Error> {
        self.0.get(name).map_or(Ok(None), |json| parse(json.get(), SAVE))
    }

    /// A part that every save has.
    pub(crate) fn require<T: DeserializeOwned>(&self, name: &str) -> Result<T, Error> {
        self.get(name)?.ok_or_else(|| {
            Error::bad_input(format!("this is not a whole Greenroom save: missing field `{name}`"))
        })
    }
}
