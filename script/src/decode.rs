//! A file's text as the compiler reads it: decoded, with plain line feeds, and with no control characters.

use greenroom_syntax::{
    Problem, Report, Span,
    encoding::{self, Cause, Decoded, Encoding, Flaw, decode},
    is_forbidden,
};
use greenroom_world::limits;
use quick_xml::{
    encoding::{DetectedEncoding, detect_encoding},
    events::Event,
};
use std::sync::Arc;

/// A file that has been added to the report.
pub(crate) struct SourceFile {
    /// Its number there.
    pub(crate) id: usize,
    /// Its accents are as they were written, so that columns are too.
    pub(crate) text: Arc<str>,
}

impl SourceFile {
    /// Reads a file in the encoding that its XML declaration names, if it has one.
    pub(crate) fn read(path: &str, bytes: &[u8], report: &Report) -> Option<Self> {
        check_size(path, bytes.len(), report)?;
        let declared = declared_encoding(bytes);
        let decoded = decode(bytes, declared.clone().unwrap_or_default());
        let Err(label) = declared else { return Self::add(path, decoded, report) };
        let id = report.add_file(path, printable(&decoded.text).into());
        let message = format!("the encoding \"{}\" is not known", label.escape_debug());
        let hint = "declare it by a standard name, such as UTF-8, ISO-8859-1 or windows-1252";
        report.add(Problem::Encoding, Span::new(id, 0..0), message).hint(hint).refuse()
    }

    /// Adds a file to the report. None, with an error, if it is not text.
    pub(crate) fn add(
        path: &str,
        Decoded { text, flaw }: Decoded,
        report: &Report,
    ) -> Option<Self> {
        let shown: Arc<str> = printable(&text).into();
        let id = report.add_file(path, shown.clone());
        let (at, message, hint) = match (flaw, text.char_indices().find(|&(_, c)| is_forbidden(c)))
        {
            (Some(Flaw { at, cause: cause @ Cause::ZeroByte }), _) => {
                (at, cause.to_string(), "save the file as UTF-8")
            }
            (Some(Flaw { at, cause }), _) => (
                at,
                cause.to_string(),
                "save the file as UTF-8, or declare its encoding: <?xml version=\"1.0\" encoding=\"windows-1252\"?>",
            ),
            (None, Some((at, c))) => (
                at,
                format!("the control character U+{:04X} cannot be in a scenario's file", c as u32),
                "delete it",
            ),
            (None, None) => return Some(Self { id, text: shown }),
        };
        let at = printable(&text[..at]).len();
        report.add(Problem::Encoding, Span::new(id, at..at), message).hint(hint).refuse()
    }
}

/// None, with an error, if a file of so many bytes is too big.
pub(crate) fn check_size(path: &str, bytes: usize, report: &Report) -> Option<()> {
    if bytes > limits::FILE_BYTES {
        let message =
            format!("{path} is past the limit of {} bytes for a file", limits::FILE_BYTES);
        report.add(Problem::Limit, None, message).hint("split it, and <include> the parts");
    }
    (bytes <= limits::FILE_BYTES).then_some(())
}

/// With plain line feeds. A snippet must not pass control characters on to the terminal.
fn printable(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace(is_forbidden, "?")
}

/// The encoding that a file's XML declaration names, or else the name that is not known.
fn declared_encoding(bytes: &[u8]) -> Result<Option<&'static Encoding>, String> {
    // As in appendix F of XML 1.0.
    match detect_encoding(bytes) {
        Some(DetectedEncoding::Utf16LeLike) => return Ok(Encoding::for_label(b"UTF-16LE")),
        Some(DetectedEncoding::Utf16BeLike) => return Ok(Encoding::for_label(b"UTF-16BE")),
        Some(DetectedEncoding::AsciiCompatible) | None => {}
        Some(_marked) => return Ok(None),
    }
    let head = decode(&bytes[..bytes.len().min(256)], None).text;
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_str(head.trim_start()).read_event()
    else {
        return Ok(None);
    };
    let Some(Ok(label)) = declaration.encoding() else { return Ok(None) };
    let encoding = encoding::named(&label).ok_or(label)?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Ok(Some(encoding.output_encoding()))
}

/// The text of an XML file as the compiler reads it, and as a scenario keeps it.
pub fn decoded_text(bytes: &[u8]) -> String {
    printable(&decode(bytes, declared_encoding(bytes).unwrap_or_default()).text)
}
