//! Files and places in them, as the language server protocol has them: URIs, and lines of UTF-16.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};
use std::ops::Range;

const IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// One that is not a file's, as of a buffer that was never saved, stands for itself.
pub fn path(uri: &str) -> String {
    let Some(rest) = uri.strip_prefix("file://") else { return uri.into() };
    let path =
        percent_decode_str(rest.strip_prefix("localhost").unwrap_or(rest)).decode_utf8_lossy();
    match path.as_bytes() {
        [b'/', _, b':', ..] => path[1..].into(),
        [b'/', ..] => path.into(),
        _ => format!("//{path}"),
    }
}

pub fn uri(path: &str) -> String {
    let path = if cfg!(windows) { path.replace('\\', "/") } else { path.into() };
    let path = utf8_percent_encode(&path, IN_A_PATH).to_string();
    match path.strip_prefix("//") {
        Some(share) => format!("file://{share}"),
        None => format!("file:///{}", path.trim_start_matches('/')),
    }
}

/// Where each line begins.
fn lines(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|(at, _)| at + 1))
}

/// A position past the end of its line, or of the text, is at that end.
pub fn offset(text: &str, position: &Value) -> usize {
    let [line, mut units] =
        ["line", "character"].map(|it| position[it].as_u64().unwrap_or(0) as usize);
    let start = lines(text).nth(line).unwrap_or(text.len());
    let is_before = |c: &char| {
        !matches!(c, '\n' | '\r')
            && units.checked_sub(c.len_utf16()).map(|left| units = left).is_some()
    };
    start + text[start..].chars().take_while(is_before).map(char::len_utf8).sum::<usize>()
}

pub fn range(text: &str, Range { start, end }: Range<usize>) -> Value {
    let position = |at: usize| {
        let (line, start) =
            lines(text).take_while(|&it| it <= at).enumerate().last().unwrap_or_default();
        json!({"line": line, "character": text.get(start..at).map_or(0, |it| it.encode_utf16().count())})
    };
    json!({"start": position(start), "end": position(end)})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_and_uris_go_both_ways() {
        for (own, address) in [
            ("/a b/é#.xml", "file:///a%20b/%C3%A9%23.xml"),
            ("c:/x/a.xml", "file:///c:/x/a.xml"),
            ("//host/x.xml", "file://host/x.xml"),
        ] {
            assert_eq!((uri(own), path(address)), (address.into(), own.into()));
        }
        assert_eq!(path("file:///c%3A/a.xml"), "c:/a.xml");
    }

    #[test]
    fn a_position_counts_utf_16_and_any_line_end() {
        let text = "a\r\n🎭é b\rc";
        assert_eq!(
            range(text, 10..13),
            json!({"start": {"line": 1, "character": 4}, "end": {"line": 2, "character": 1}})
        );
        let at = |line, character| offset(text, &json!({"line": line, "character": character}));
        assert_eq!([at(1, 4), at(1, 1), at(0, 99), at(9, 0)], [10, 3, 1, 13]);
    }
}
