//! The files that diagnostics quote, in a pack: each one's path and text.

use codespan_reporting::files::SimpleFiles;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

type Files = SimpleFiles<Arc<str>, Arc<str>>;

pub(super) fn serialize<S: Serializer>(files: &Files, to: S) -> Result<S::Ok, S::Error> {
    let each = (0..).map_while(|id| files.get(id).ok()).map(|it| (it.name(), it.source()));
    Vec::from_iter(each).serialize(to)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Files, D::Error> {
    let mut files = Files::new();
    for (path, text) in Vec::<(&str, &str)>::deserialize(from)? {
        files.add(path.into(), text.into());
    }
    Ok(files)
}
