//! Text, and trees of it, that remember where they were written, whatever the format of their file.

use crate::diagnostics::Span;
use std::ops::Range;
use unicode_normalization::{
    IsNormalized, UnicodeNormalization, char::canonical_combining_class, is_nfc, is_nfc_quick,
};

/// An attribute's value or an element's text, with entities expanded and accents composed.
#[derive(Clone, Debug, Default)]
pub struct Text {
    /// The characters themselves.
    pub value: String,
    /// It is from a spreadsheet, where a line break is meant, and not from XML, where it is only layout.
    pub is_cell: bool,
    /// The value before its accents were composed, if that changed it.
    uncomposed: Option<Box<str>>,
    /// The number of its file in the report.
    pub file: usize,
    /// Each stretch of `value`: where it starts there, and where it lies in the file.
    stretches: Vec<(usize, Range<usize>)>,
}

impl Text {
    /// An empty text, to be built up from parts of a file with [`Self::mark`].
    pub fn in_file(file: usize) -> Self {
        Self { file, ..Self::default() }
    }

    /// The whole of a file.
    pub fn whole(file: usize, value: &str) -> Self {
        Self::standing_for(Span::new(file, 0..value.len()), value.into())
    }

    /// Text that stands for what is written at `span`.
    pub fn standing_for(span: Span, value: String) -> Self {
        let stretches = vec![(0, span.start..span.end)];
        Self { value, file: span.file, stretches, ..Self::default() }
    }

    /// This text in Unicode's composed form, with each part still in its place in the file.
    pub fn composed(self) -> Self {
        if is_nfc(&self.value) {
            return self;
        }
        let begins_a_letter = |c: char| {
            canonical_combining_class(c) == 0 && is_nfc_quick([c].into_iter()) == IsNormalized::Yes
        };
        let ends = self.value.char_indices().skip(1).filter(|&(_, c)| begins_a_letter(c));
        let mut text = Self { file: self.file, ..Self::default() };
        let (mut start, mut was_exact) = (0, false);
        for end in ends.map(|(at, _)| at).chain([self.value.len()]) {
            let letter: String = self.value[start..end].nfc().collect();
            let source = self.span_of(start..end);
            let is_exact = letter.len() == source.end - source.start;
            match text.stretches.last_mut() {
                Some((_, last)) if is_exact && was_exact && last.end == source.start => {
                    last.end = source.end
                }
                _ => text.mark(source.start..source.end),
            }
            text.value += &letter;
            (start, was_exact) = (end, is_exact);
        }
        Self { uncomposed: Some(self.value.into()), ..text }
    }

    /// The value with its accents as they were written, which a file's name needs.
    pub fn as_written(&self) -> &str {
        self.uncomposed.as_deref().unwrap_or(&self.value).trim()
    }

    /// Notes that what is added to the value next stands for these bytes of the file.
    pub fn mark(&mut self, source: Range<usize>) {
        self.stretches.push((self.value.len(), source));
    }

    /// Where part of the value lies in its file.
    pub fn span_of(&self, part: Range<usize>) -> Span {
        let locate = |at: usize, is_end: bool| {
            let index = self
                .stretches
                .partition_point(|(start, _)| if is_end { *start < at } else { *start <= at })
                .saturating_sub(1);
            let Some((start, source)) = self.stretches.get(index) else { return 0 };
            let length =
                self.stretches.get(index + 1).map_or(self.value.len(), |(next, _)| *next) - start;
            match length == source.len() {
                true => source.start + (at - start).min(length),
                false if is_end => source.end,
                false => source.start,
            }
        };
        let start = locate(part.start, false);
        Span::new(self.file, start..locate(part.end, true).max(start))
    }

    /// Where the whole value lies in its file.
    pub fn span(&self) -> Span {
        self.span_of(0..self.value.len())
    }

    /// Where `part`, a slice of the value, lies in its file.
    pub fn span_of_slice(&self, part: &str) -> Span {
        let start = offset_in(&self.value, part);
        self.span_of(start..start + part.len())
    }

    /// The value, without the white space around it.
    pub fn trimmed(&self) -> &str {
        self.value.trim()
    }

    /// The words of a list, which spaces or commas divide.
    pub fn words(&self) -> impl Iterator<Item = (&str, Span)> {
        let words = self.value.split(|c: char| c.is_whitespace() || c == ',' || c == '|');
        words.filter(|word| !word.is_empty()).map(|word| (word, self.span_of_slice(word)))
    }
}

/// The byte of `whole` at which `part`, a slice of it, begins.
pub fn offset_in(whole: &str, part: &str) -> usize {
    (part.as_ptr() as usize).saturating_sub(whole.as_ptr() as usize).min(whole.len())
}

/// A named value of an [`Element`].
#[derive(Clone, Debug)]
pub struct Attribute {
    /// The attribute's name.
    pub name: String,
    /// Where its name is written.
    pub span: Span,
    /// The attribute's value.
    pub value: Text,
}

/// An XML element, or a row of a table that stands for one.
#[derive(Clone, Debug, Default)]
pub struct Element {
    /// The element's name.
    pub tag: String,
    /// Where its tag is written.
    pub span: Span,
    /// Its attributes, in the order that they are written in.
    pub attributes: Vec<Attribute>,
    /// The elements directly inside it.
    pub children: Vec<Element>,
    /// The text directly inside it.
    pub text: Text,
    /// Some of its attributes could not be read, so none is reported missing.
    pub garbled: bool,
}

impl Element {
    /// An element that nobody wrote, which stands for what is at `span`.
    pub fn new(tag: &str, span: Span) -> Self {
        Self { tag: tag.into(), span, ..Self::default() }
    }

    /// This element with one more attribute.
    pub fn with(mut self, name: &str, value: Text) -> Self {
        self.attributes.push(Attribute { name: name.into(), span: value.span(), value });
        self
    }

    /// This element with one more attribute, whose value is blamed on the element itself.
    pub fn with_implied(self, name: &str, value: impl Into<String>) -> Self {
        let value = Text::standing_for(self.span, value.into());
        self.with(name, value)
    }

    /// Whether it has an attribute of this name.
    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Whether it has any of these attributes.
    pub fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.has(name))
    }

    /// Whether it surely has none of these attributes, even among any that could not be read.
    pub fn lacks(&self, names: &[&str]) -> bool {
        !self.has_any(names) && !self.garbled
    }

    /// The value of the attribute of this name, on one line and with single spaces.
    pub fn tidied(&self, name: &str) -> Option<String> {
        self.get(name).map(|text| tidy(&text.value))
    }

    /// The value of the attribute of this name.
    pub fn get(&self, name: &str) -> Option<&Text> {
        Some(&self.attributes.iter().find(|attribute| attribute.name == name)?.value)
    }

    /// The children that have this tag.
    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// The children that have any of these tags, in the order written.
    pub fn all_of<'a>(&'a self, tags: &'a [&str]) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(|child| tags.contains(&&*child.tag))
    }
}

/// `text` on one line, with single spaces. A no-break space is the writer's, and is kept.
pub fn tidy(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// Whether this is a control character that no source may hold.
pub fn is_forbidden(c: char) -> bool {
    c.is_control() && !matches!(c, '\t' | '\n' | '\r')
}
