//! Bytes to text, however the editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
pub(crate) use greenroom_syntax::source::is_forbidden;

pub(crate) struct Decoded {
    /// With plain line feeds and no byte-order mark. Its accents are as they were written, so that columns are too.
    pub(crate) text: String,
    /// What is wrong with it: where, what, and what to do.
    pub(crate) flaw: Option<(usize, String, &'static str)>,
}

const RESAVE: &str = "save the file as UTF-8";

pub(crate) fn decode(bytes: &[u8]) -> Decoded {
    let found = encoding_of(bytes);
    let (encoding, body) = found.clone().unwrap_or((UTF_8, bytes));
    let (text, malformed) = encoding.decode_without_bom_handling(body);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let flaw = match text.find('\u{fffd}').filter(|_| malformed) {
        Some(at) => Some((
            at,
            format!("this is not valid {}", encoding.name()),
            "save the file as UTF-8, or declare its encoding: <?xml version=\"1.0\" encoding=\"windows-1252\"?>",
        )),
        None => text.char_indices().find(|&(_, c)| is_forbidden(c)).map(|(at, c)| {
            (at, format!("the control character U+{:04X} cannot be in XML", c as u32), "delete it")
        }),
    };
    let flaw = found.err().map(|message| (0, message, RESAVE)).or(flaw);
    // A snippet must not pass control characters on to the terminal.
    let text = if flaw.is_some() { text.replace(is_forbidden, "?") } else { text };
    Decoded { text, flaw }
}

fn encoding_of(bytes: &[u8]) -> Result<(&'static Encoding, &[u8]), String> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => {
            return Err("this file is in UTF-32, or is not text".into());
        }
        [1..=0x7f, 0, ..] => return Ok((UTF_16LE, bytes)),
        [0, 1..=0x7f, ..] => return Ok((UTF_16BE, bytes)),
        _ => {}
    }
    if let Some((encoding, length)) = Encoding::for_bom(bytes) {
        return Ok((encoding, &bytes[length..]));
    }
    let Some(label) = declared_encoding(bytes) else { return Ok((UTF_8, bytes)) };
    let declared = Encoding::for_label_no_replacement(label.as_bytes());
    let declared = declared
        .or_else(|| Encoding::for_label_no_replacement(label.replace(['-', '_'], "").as_bytes()));
    let declared = declared
        .ok_or_else(|| format!("the encoding \"{}\" is not known", label.escape_debug()))?;
    // Editors save as UTF-8 without changing the declaration, and text in a legacy encoding is
    // all but never valid UTF-8 by accident.
    let is_utf8 = declared.is_ascii_compatible() && std::str::from_utf8(bytes).is_ok();
    Ok((
        if is_utf8 || declared == UTF_16LE || declared == UTF_16BE { UTF_8 } else { declared },
        bytes,
    ))
}

fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]);
    match quick_xml::Reader::from_str(start.trim_start()).read_event() {
        Ok(quick_xml::events::Event::Decl(declaration)) => {
            Some(declaration.encoding()?.ok()?.into_owned())
        }
        _ => None,
    }
}

/// A file as the compiler reads it, and as its sources are kept.
pub fn decoded_text(bytes: &[u8]) -> String {
    decode(bytes).text
}
