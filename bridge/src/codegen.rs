//! Generates the JSON Schema from [`crate::protocol`], and the clients' messages from that schema.
//!
//! It is compiled only for tests, so no build of the library needs `schemars`.

/// Appends a formatted line to a `String`.
macro_rules! emit {
    ($to:expr, $($format:tt)*) => {{
        $to.push_str(&format!($($format)*));
        $to.push('\n');
    }};
}

mod cpp;
mod csharp;
mod gdscript;
mod model;
mod python;
mod schema;
mod typescript;

pub(crate) use schema::{never_awaited, port_values, scalar};

use model::Protocol;
use std::{env, fs, path::Path};

const NOTICE: &str = "Generated from bridge/src/protocol.rs, which says how. Do not edit.";

/// Each generated file, by its path from this crate.
fn files() -> [(&'static str, String); 7] {
    let protocol = Protocol::new();
    [
        ("protocol.schema.json", format!("{:#}\n", schema::published())),
        ("clients/godot/addons/greenroom/messages.gd", gdscript::messages(protocol.clone())),
        ("clients/python/src/greenroom/messages.py", python::messages(protocol.clone())),
        ("clients/python/src/greenroom/_senders.py", python::senders(&protocol)),
        ("clients/unity/Client/Messages.cs", csharp::messages(protocol.clone())),
        (
            "clients/unreal/Greenroom/Source/ThirdParty/greenroom/messages.hpp",
            cpp::messages(protocol.clone()),
        ),
        ("../tools/studio/src/protocol.ts", typescript::messages(&protocol)),
    ]
}

#[test]
fn the_generated_files_are_those_that_the_types_give() {
    for (name, made) in files() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
        if env::var_os("GREENROOM_REWRITE").is_some() {
            fs::write(&path, &made).unwrap();
        }
        assert!(
            fs::read_to_string(&path).unwrap() == made,
            "run this test with GREENROOM_REWRITE=1 to remake {name}"
        );
    }
}

/// Text as lines of at most 100 columns, each of which begins with `prefix`. No text gives no lines.
fn comment(prefix: &str, text: &str) -> String {
    let options = textwrap::Options::new(100).initial_indent(prefix).subsequent_indent(prefix);
    if text.is_empty() { String::new() } else { textwrap::fill(text, options) + "\n" }
}

/// A list between `head` and `tail`: on one line if that fits in 100 columns, or else an item to a line.
fn listed(indent: &str, step: &str, head: &str, items: &[String], tail: &str) -> String {
    let line = format!("{indent}{head}{}{tail}", items.join(", "));
    if line.replace('\t', "    ").len() <= 100 {
        return line;
    }
    let items: String = items.iter().map(|item| format!("{indent}{step}{item},\n")).collect();
    format!("{indent}{head}\n{items}{indent}{tail}")
}

/// A name, with an underscore after it if it is among a language's space-separated `keywords`.
fn escaped(name: &str, keywords: &str) -> String {
    if keywords.split(' ').any(|it| it == name) { format!("{name}_") } else { name.into() }
}
