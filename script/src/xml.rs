//! XML to a tree of elements that remember where they came from.

use crate::entities::Entities;
use greenroom_syntax::{Attribute, Element, Problem, Report, Span, Text, offset_in};
use greenroom_world::limits;
use quick_xml::{
    Error, Reader,
    errors::IllFormedError,
    events::{BytesStart, Event, attributes::AttrError},
};
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

/// The root element, unless the file is too broken to have one.
///
/// BehaviorTree.CPP lets attributes hold a raw `<` or `&`, so its files are read in that `lenient` way.
pub(crate) fn parse(source: &str, file: usize, lenient: bool, report: &Report) -> Option<Element> {
    let (entities, open) = (Entities::default(), vec![Element::default()]);
    Parser { source, file, lenient, report, entities, open }.run()
}

struct Parser<'a> {
    source: &'a str,
    file: usize,
    lenient: bool,
    report: &'a Report,
    entities: Entities,
    /// The document, then each element that has not been closed.
    open: Vec<Element>,
}

impl Parser<'_> {
    fn run(mut self) -> Option<Element> {
        let mut reader = Reader::from_str(self.source);
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event();
            let range = start..(reader.buffer_position() as usize).max(start);
            let span = Span::new(self.file, range.clone());
            match event {
                Ok(Event::Start(tag)) => self.open(&tag, start)?,
                Ok(Event::Empty(tag)) => {
                    self.open(&tag, start)?;
                    self.close();
                }
                Ok(Event::End(_)) => self.close(),
                Ok(Event::Text(text)) => self.text(range).value.push_str(&text),
                Ok(Event::CData(text)) => self
                    .text(range.start + "<![CDATA[".len()..range.end - "]]>".len())
                    .value
                    .push_str(&text),
                Ok(Event::GeneralRef(name)) => {
                    let mut text = String::new();
                    self.entities.expand(&name, span, self.report, &mut text);
                    self.text(range).value.push_str(&text);
                }
                Ok(Event::DocType(_)) => {
                    self.entities.declare(self.source.get(range)?, span, self.report)
                }
                Ok(Event::Eof) => return self.finish(),
                Ok(Event::Comment(_) | Event::Decl(_) | Event::PI(_)) => {}
                Err(error) => return self.give_up(&error, reader.error_position() as usize),
            }
        }
    }

    fn text(&mut self, source: Range<usize>) -> &mut Text {
        let last = self.open.len() - 1;
        let text = &mut self.open[last].text;
        text.file = self.file;
        text.mark(source);
        text
    }

    /// The one character at `at`.
    fn span_at(&self, at: usize) -> Span {
        let at = (0..=at.min(self.source.len())).rfind(|&it| self.source.is_char_boundary(it));
        let at = at.unwrap_or(0);
        Span::new(self.file, at..at + self.source[at..].chars().next().map_or(0, char::len_utf8))
    }

    fn open(&mut self, tag: &BytesStart, start: usize) -> Option<()> {
        let name = tag.name().0;
        let span = Span::new(self.file, start + 1..start + 1 + name.len());
        if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            let message = "a raw \"<\" cannot be in text";
            let hint = "write &lt;";
            return self.report.add(Problem::Xml, self.span_at(start), message).hint(hint).refuse();
        } else if self.open.len() > limits::NESTING {
            let message = format!("elements are nested past the limit of {} deep", limits::NESTING);
            let hint = "move part of it to a plan of its own, and call that";
            return self.report.add(Problem::Limit, span, message).hint(hint).refuse();
        }
        let mut element = Element { tag: name.nfc().collect(), span, ..Element::default() };
        for attribute in tag.attributes() {
            match attribute {
                Ok(attribute) => {
                    let at = |part: &str| start + 1 + offset_in(tag, part);
                    let (name, value) =
                        (attribute.key.0, self.value(&attribute.value, at(&attribute.value))?);
                    element.attributes.push(Attribute {
                        name: name.nfc().collect(),
                        span: Span::new(self.file, at(name)..at(name) + name.len()),
                        value: value.composed(),
                    });
                }
                Err(error) => {
                    self.bad_attribute(&error, start + 1);
                    element.garbled = true;
                    break;
                }
            }
        }
        self.open.push(element);
        Some(())
    }

    fn close(&mut self) {
        if let (Some(mut element), Some(parent)) = (self.open.pop(), self.open.last_mut()) {
            element.text = element.text.composed();
            parent.children.push(element);
        }
    }

    /// None if the value has swallowed what follows it, so that nothing after it makes sense.
    fn value(&mut self, raw: &str, start: usize) -> Option<Text> {
        if let Some(at) = raw.find('<').filter(|_| !self.lenient) {
            if raw[at + 1..].starts_with(|c: char| c.is_alphabetic() || c == '/' || c == '!')
                && raw[..at].contains('>')
            {
                self.unclosed_quote(start - 1);
                return None;
            }
            let message = "XML forbids a raw \"<\" in an attribute";
            let hint = "write \"under\" for <, or \"at most\" for <=; &lt; works too";
            self.report.add(Problem::Xml, self.span_at(start + at), message).hint(hint);
        }
        let (mut text, mut done) = (Text::in_file(self.file), 0);
        loop {
            let plain = raw[done..].find('&').map_or(raw.len(), |at| done + at);
            text.mark(start + done..start + plain);
            text.value.push_str(&raw[done..plain]);
            if plain == raw.len() {
                return Some(text);
            }
            let rest = &raw[plain + 1..];
            let after =
                rest.trim_start_matches(|c: char| c.is_alphanumeric() || "#_-.".contains(c));
            let name = &rest[..rest.len() - after.len()];
            if !name.is_empty() && after.starts_with(';') {
                done = plain + name.len() + 2;
                text.mark(start + plain..start + done);
                let span = Span::new(self.file, start + plain..start + done);
                self.entities.expand(name, span, self.report, &mut text.value);
            } else if self.lenient {
                done = plain + 1;
                text.mark(start + plain..start + done);
                text.value.push('&');
            } else {
                done = raw.len() - rest.trim_start_matches('&').len();
                self.raw_ampersand(start + plain);
                text.mark(start + plain..start + done);
                text.value.push_str(" and ");
            }
        }
    }

    fn raw_ampersand(&self, at: usize) {
        let hint = "write \"and\", or &amp;";
        self.report.add(Problem::Xml, self.span_at(at), "XML forbids a raw \"&\"").hint(hint);
    }

    /// Reports a quote at or after `from` that is never closed, or is closed by a curly one.
    fn unclosed_quote(&self, from: usize) {
        let line = self.source.get(from..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        match line.find(is_curly) {
            Some(at) => self.curly_quote(from + at),
            None => {
                self.report.add(Problem::Xml, self.span_at(from), "a quote here is never closed");
            }
        }
    }

    fn curly_quote(&self, at: usize) {
        let message = "an attribute's value is in curly quotes";
        self.report.add(Problem::Xml, self.span_at(at), message).hint("use straight quotes: \"…\"");
    }

    fn bad_attribute(&self, error: &AttrError, base: usize) {
        let (at, message, hint) = match *error {
            AttrError::UnquotedValue(at)
                if self.source.get(base + at..).is_some_and(|rest| rest.starts_with(is_curly)) =>
            {
                return self.curly_quote(base + at);
            }
            AttrError::ExpectedQuote(..) => return self.unclosed_quote(base),
            AttrError::UnquotedValue(at) | AttrError::ExpectedValue(at) => {
                (at, "an attribute's value needs quotes", "write name=\"value\"")
            }
            AttrError::ExpectedEq(at) | AttrError::ExpectedName(at) => (
                at,
                "an attribute needs a name and a value",
                "write name=\"value\"; for a quote within a value, write &quot;",
            ),
            AttrError::Duplicated(at, _) => (at, "this attribute is given twice", ""),
        };
        self.report.add(Problem::Xml, self.span_at(base + at), message).hint(hint);
    }

    fn give_up(&self, error: &Error, at: usize) -> Option<Element> {
        use quick_xml::errors::SyntaxError::{
            UnclosedDoubleQuotedAttributeValue, UnclosedSingleQuotedAttributeValue,
        };
        match (error, self.open.last()) {
            (
                Error::IllFormed(IllFormedError::MismatchedEndTag { expected, found }),
                Some(open),
            ) => {
                let line = self.report.origin(open.span).line;
                let message = format!("</{found}> comes while <{expected}> is still open");
                let hint = format!("close the <{expected}> of line {line} first");
                self.report.add(Problem::Xml, self.span_at(at), message).hint(hint);
            }
            (Error::IllFormed(IllFormedError::UnclosedReference), _) => self.raw_ampersand(at),
            (
                Error::Syntax(
                    UnclosedDoubleQuotedAttributeValue | UnclosedSingleQuotedAttributeValue,
                ),
                _,
            ) => self.unclosed_quote(at),
            _ => {
                let message = format!("this is not well-formed XML: {error}");
                self.report.add(Problem::Xml, self.span_at(at), message);
            }
        }
        None
    }

    fn finish(mut self) -> Option<Element> {
        let document = self.open.pop()?;
        if !self.open.is_empty() {
            let message = format!("<{}> is never closed", document.tag);
            let hint = format!("the file ends before </{}>", document.tag);
            return self.report.add(Problem::Xml, document.span, message).hint(hint).refuse();
        }
        if !document.text.trimmed().is_empty() {
            let span = document.text.span_of_slice(document.text.trimmed());
            let message = "there is text outside the root element";
            self.report.add(Problem::Xml, span, message).hint("put a note in <!-- and -->");
        }
        let mut roots = document.children.into_iter();
        let root = roots.next();
        match roots.next() {
            Some(second) => {
                let message = "a file has one root element";
                self.report.add(Problem::Xml, second.span, message).hint("move this inside it");
            }
            None if root.is_none() => {
                let message = "this file has no elements";
                let hint = "a scenario begins <scenario format=\"1\">";
                self.report.add(Problem::Xml, self.span_at(0), message).hint(hint);
            }
            None => {}
        }
        root
    }
}

fn is_curly(c: char) -> bool {
    "“”„‟‘’‚«»″＂".contains(c)
}
