//! What saves and recordings have in common: JSON that says what it is, and which version.

mod checksum;

pub(crate) use checksum::Checksum;

use crate::Error;
use greenroom_syntax::encoding::decode;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub const SAVE: &str = "greenroom-save";
pub const VERSION: u32 = 1;

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have only strings for keys, and cannot fail")
}

/// Reads a value that has `format` and `version` among its fields.
pub fn read<T: DeserializeOwned>(text: &str, format: &str) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Header {
        format: String,
        version: u32,
    }
    match read_known(text, format)? {
        Header { format: other, .. } if other != format => Err(Error::bad_input(format!(
            "this is not a Greenroom {}, but {other:?}",
            noun(format)
        ))),
        Header { version: VERSION, .. } => read_known(text, format),
        Header { version, .. } => Err(Error::bad_input(format!(
            "this {} is of version {version}, and this Greenroom reads version {VERSION}",
            noun(format)
        ))),
    }
}

/// The same, without a look at those two.
pub(crate) fn read_known<T: DeserializeOwned>(text: &str, format: &str) -> Result<T, Error> {
    // A game that reads a file as a string leaves its byte-order mark on.
    serde_json::from_str(&decode(text.as_bytes(), None).text).map_err(|error| {
        Error::bad_input(format!("this is not a whole Greenroom {}: {error}", noun(format)))
    })
}

fn noun(format: &str) -> &str {
    format.trim_start_matches("greenroom-")
}

/// A save of a story that is given as JSON. None if that is not JSON.
pub fn sealed(story: &str) -> Option<String> {
    let checksum: Checksum = serde_json::from_str(story).ok()?;
    Some(format!(
        "{{\"format\":\"{SAVE}\",\"version\":{VERSION},\"checksum\":\"{checksum}\",\"story\":{story}}}\n"
    ))
}
