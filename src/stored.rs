//! What saves and recordings have in common: JSON that says what it is, and which version.

use crate::Error;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub(crate) const SAVE: &str = "greenroom-save";
pub(crate) const VERSION: u32 = 1;

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have only strings for keys, and cannot fail")
}

/// Reads a value that has `format` and `version` among its fields.
pub(crate) fn read<T: DeserializeOwned>(text: &str, format: &str) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Header {
        format: String,
        version: u32,
    }
    let (text, what) =
        (text.trim_start_matches('\u{feff}'), format.trim_start_matches("greenroom-"));
    let unreadable =
        |error| Error::bad_input(format!("this is not a whole Greenroom {what}: {error}"));
    match serde_json::from_str(text).map_err(unreadable)? {
        Header { format: other, .. } if other != format => {
            Err(Error::bad_input(format!("this is not a Greenroom {what}, but {other:?}")))
        }
        Header { version: VERSION, .. } => serde_json::from_str(text).map_err(unreadable),
        Header { version, .. } => Err(Error::bad_input(format!(
            "this {what} is of version {version}, and this Greenroom reads version {VERSION}"
        ))),
    }
}
