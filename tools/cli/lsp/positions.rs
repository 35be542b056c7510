//! Between bytes of a text and the protocol's lines and characters.

use lsp_types::{Position, PositionEncodingKind, Range};

/// What the characters of a position count.
#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    /// UTF-16, which is the protocol's own, unless an editor offers only others.
    pub fn among(offered: &[PositionEncodingKind]) -> Self {
        let mut known = [Self::Utf16, Self::Utf8, Self::Utf32].into_iter();
        known.find(|it| offered.contains(&it.kind())).unwrap_or(Self::Utf16)
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    fn units(self, c: char) -> u32 {
        match self {
            Self::Utf8 => c.len_utf8() as u32,
            Self::Utf16 => c.len_utf16() as u32,
            Self::Utf32 => 1,
        }
    }
}

/// A text, and how the editor counts along it.
pub struct Positions<'a> {
    pub text: &'a str,
    pub encoding: Encoding,
    /// The editor's copy begins with a byte-order mark, which `text` lacks.
    pub follows_a_mark: bool,
}

impl Positions<'_> {
    /// Where each line begins.
    fn lines(&self) -> impl Iterator<Item = usize> {
        let ends = self.text.match_indices(['\n', '\r']);
        let ends = ends.filter(|&(at, _)| !self.text[at..].starts_with("\r\n"));
        std::iter::once(0).chain(ends.map(|(at, _)| at + 1))
    }

    /// The units that the editor has before a line's first character.
    fn margin(&self, line: usize) -> u32 {
        if line == 0 && self.follows_a_mark { self.encoding.units('\u{feff}') } else { 0 }
    }

    /// A position past the end of its line, or of the text, is at that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let start = self.lines().nth(line as usize).unwrap_or(self.text.len());
        let mut units = character.saturating_sub(self.margin(line as usize));
        let is_before = |c: &char| {
            !matches!(c, '\n' | '\r')
                && units.checked_sub(self.encoding.units(*c)).map(|left| units = left).is_some()
        };
        start + self.text[start..].chars().take_while(is_before).map(char::len_utf8).sum::<usize>()
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        let position = |at: usize| {
            let (line, start) =
                self.lines().take_while(|&it| it <= at).enumerate().last().unwrap_or_default();
            let before = self.text[start..].char_indices().take_while(|(own, _)| start + own < at);
            let units: u32 = before.map(|(_, c)| self.encoding.units(c)).sum();
            Position::new(line as u32, self.margin(line) + units)
        };
        Range::new(position(bytes.start), position(bytes.end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_counts_its_encodings_units_and_any_line_end() {
        for (encoding, column) in [(Encoding::Utf8, 7), (Encoding::Utf16, 4), (Encoding::Utf32, 3)]
        {
            let positions = Positions { text: "a\r\n🎭é b\rc", encoding, follows_a_mark: false };
            let expected = Range::new(Position::new(1, column), Position::new(2, 1));
            assert_eq!(positions.range(10..13), expected);
            let at = |line, character| positions.offset(Position::new(line, character));
            assert_eq!([at(1, column), at(0, 99), at(9, 0)], [10, 1, 13]);
        }
    }
}
