//! Journals as rows of CSV.

use greenroom_runtime::{Outputs, Story};
use serde_json::Value;

/// An entry's other fields go in the last, as JSON.
pub const HEADINGS: [&str; 10] =
    ["seed", "t", "type", "who", "action", "act", "place", "text", "why", "more"];

pub(crate) fn add_rows(rows: &mut String, story: &Story, out: &Outputs) {
    for entry in out.entries(story) {
        let Value::Object(mut fields) = serde_json::json!(entry) else { continue };
        let action = entry.act().and_then(|act| act.split('(').next());
        fields.extend([("seed".into(), story.seed().into()), ("action".into(), action.into())]);
        let cells = HEADINGS.map(|heading| match fields.remove(heading) {
            None if heading == "more" && !fields.is_empty() => {
                Value::Object(std::mem::take(&mut fields)).to_string()
            }
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text,
            Some(other) => other.to_string(),
        });
        *rows += &greenroom_script::csv_row(cells.iter().map(String::as_str));
    }
}
