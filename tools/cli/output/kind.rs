//! The kinds of file that the command writes, and how each is told from a file of the user's own.

use greenroom_rehearsal::TABLE_HEADINGS;
use greenroom_syntax::encoding::decode;
use quick_xml::events::Event;
use std::{
    fs::File,
    io::{self, Read},
};

/// A file's kind shows within so many bytes, unless it is JSON, whose fields may have been put in any order.
const HEAD_BYTES: u64 = 1 << 16;

#[derive(Clone, Copy)]
pub enum Kind {
    Junit,
    ReportPage,
    ReportJson,
    Journals,
    Save,
    Recording,
    Strings,
    Scenario,
    Pack,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Junit => "a JUnit report",
            Self::ReportPage => "a rehearsal's page",
            Self::ReportJson => "a rehearsal's JSON report",
            Self::Journals => "a table of journals",
            Self::Save => "a save",
            Self::Recording => "a recording",
            Self::Strings => "a table of strings",
            Self::Scenario => "a scenario's file",
            Self::Pack => "a pack",
        }
    }

    /// Whether `file` is of this kind or has nothing in it.
    pub(super) fn may_replace(self, file: &File) -> io::Result<bool> {
        let mut bytes = Vec::new();
        file.take(HEAD_BYTES).read_to_end(&mut bytes)?;
        let is_all = (bytes.len() as u64) < HEAD_BYTES;
        let head = decode(&bytes, None).text;
        let head = head.trim_start();
        if head.is_empty() {
            return Ok(is_all);
        }
        let first_line = head.lines().next().unwrap_or_default();
        let has_format = |format: &str| -> io::Result<bool> {
            let mut found = json_format(head);
            if found.is_none() && head.starts_with('{') {
                let mut whole = bytes.clone();
                file.take(crate::files::LARGEST).read_to_end(&mut whole)?;
                found = json_format(&decode(&whole, None).text);
            }
            Ok(found.is_some_and(|it| it == format))
        };
        Ok(match self {
            Self::Junit => matches!(xml_root(head).as_deref(), Some("testsuites" | "testsuite")),
            Self::ReportPage => {
                head.starts_with("<!DOCTYPE html>") && head.contains(": a rehearsal</title><style>")
            }
            Self::ReportJson => has_format("greenroom-rehearsal")?,
            Self::Journals => {
                first_line.split(',').map(|it| it.trim_matches('"')).eq(TABLE_HEADINGS)
            }
            Self::Save => has_format("greenroom-save")?,
            Self::Recording => has_format("greenroom-recording")?,
            // A spreadsheet may have saved it with more columns, and another separator or encoding.
            Self::Strings => greenroom_script::table_cells(head.as_bytes()).is_some(),
            // The studio edits only a file that is still the text that it compiled.
            Self::Scenario => head.starts_with('<'),
            Self::Pack => greenroom_runtime::pack::is_pack(&bytes),
        })
    }
}

/// The `format` field of the first JSON value.
fn json_format(text: &str) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Header {
        format: String,
    }
    let header: Header = serde_json::Deserializer::from_str(text).into_iter().next()?.ok()?;
    Some(header.format)
}

fn xml_root(text: &str) -> Option<String> {
    let mut reader = quick_xml::Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(root) | Event::Empty(root) => return Some(root.name().0.into()),
            Event::Text(text) if !text.trim().is_empty() => return None,
            Event::Eof => return None,
            _ => {}
        }
    }
}
