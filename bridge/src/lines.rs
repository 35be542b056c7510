//! Cuts bytes into lines, however they arrive, and knows the usual ways of sending something else.

use crate::limits;
use bytes::{Buf, BytesMut};

/// What every save has in it.
const SAVE: &[u8] = b"greenroom-save";

pub(crate) struct Lines {
    /// The most bytes in a line.
    pub(crate) longest: usize,
    /// So many bytes are known to have no line end in them.
    searched: usize,
    /// The rest of a line that has been refused is being passed over.
    is_skipping: bool,
    /// The line in hand is longer than `longest`, and has a save in it.
    has_save: bool,
}

impl Default for Lines {
    fn default() -> Self {
        Self { longest: limits::MESSAGE_BYTES, searched: 0, is_skipping: false, has_save: false }
    }
}

/// What is wrong with bytes that begin like this, if it can be told before their line ends. That
/// matters because a peer who makes these mistakes may never send a line end.
fn misframed(start: &[u8]) -> Option<&'static str> {
    match start {
        [0xFF, 0xFE, ..]
        | [0xFE, 0xFF, ..]
        | [b'{', 0, b'"' | b' ', 0, ..]
        | [0, b'{', 0, b'"' | b' ', ..] => Some("this looks like UTF-16; send UTF-8"),
        [_, _, 0, 0, b'{', ..] | [0, 0, _, _, b'{', ..] => Some(
            "this begins with a length, as Godot's put_utf8_string writes; use put_data((text + \"\\n\").to_utf8_buffer())",
        ),
        _ => None,
    }
}

impl Lines {
    /// The next line, or why there cannot be one.
    pub(crate) fn cut(&mut self, bytes: &mut BytesMut) -> Option<Result<BytesMut, String>> {
        loop {
            if let Some(mistake) = misframed(bytes).filter(|_| !self.is_skipping) {
                (self.is_skipping, self.searched) = (true, 0);
                // The length may have a byte in it that reads as a line end.
                bytes.advance(bytes.len().min(4));
                return Some(Err(mistake.into()));
            }
            let end = memchr::memchr(b'\n', &bytes[self.searched..]).map(|at| self.searched + at);
            self.searched = if end.is_some() { 0 } else { bytes.len() };
            let length = end.unwrap_or(bytes.len());
            self.has_save = length > limits::LOAD_BYTES
                && self.longest == limits::LOAD_BYTES
                && (self.has_save || memchr::memmem::find(&bytes[..length], SAVE).is_some());
            let longest = if self.has_save { limits::QUOTED_SAVE_BYTES } else { self.longest };
            self.has_save &= end.is_none() && length <= longest;
            match end {
                None if self.is_skipping => {
                    bytes.clear();
                    self.searched = 0;
                    return None;
                }
                Some(end) if self.is_skipping => {
                    bytes.advance(end + 1);
                    self.is_skipping = false;
                }
                _ if length > longest => {
                    // Its room is given back, which `clear` would keep.
                    *bytes = BytesMut::from(&bytes[length..]);
                    (self.is_skipping, self.searched) = (true, 0);
                    return Some(Err(format!(
                        "this line is past the limit of {longest} bytes; end each message with a line feed"
                    )));
                }
                Some(end) => return Some(Ok(bytes.split_to(end + 1))),
                None => return None,
            }
        }
    }

    /// The next line when no more bytes will come, so that the last needs no end.
    pub(crate) fn cut_last(&mut self, bytes: &mut BytesMut) -> Option<Result<BytesMut, String>> {
        let line = self.cut(bytes);
        self.searched = 0;
        line.or_else(|| (!bytes.is_empty()).then(|| Ok(bytes.split())))
    }
}
