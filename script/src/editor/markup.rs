//! The tags of a file, as far as they can be made out. A tag or a value that is left open ends at the next `<`.

use crate::grammar::Rule;
use greenroom_syntax::offset_in;
use std::ops::Range;

struct Node {
    /// Its start tag, and the name in that.
    span: Range<usize>,
    name: Range<usize>,
    /// Each one's name, and what lies between its quotes.
    attributes: Vec<(Range<usize>, Option<Range<usize>>)>,
    parent: Option<usize>,
    rule: Option<&'static Rule>,
    /// Where what it holds ends, unless it holds nothing.
    end: Option<usize>,
    /// The words of a comment that is just above it, or after it on its line.
    comment: Option<Range<usize>>,
}

pub(super) struct Markup {
    pub(super) text: String,
    nodes: Vec<Node>,
    /// Comments and the like.
    asides: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
pub(super) struct Tag<'a>(&'a Markup, &'a Node);

#[derive(Clone, Copy)]
pub(super) enum Cursor<'a> {
    /// In the name of a child of this.
    Element(Option<Tag<'a>>),
    Attribute(Tag<'a>),
    /// With the attribute's name, and its value up to here.
    Value(Tag<'a>, &'a str, &'a str),
    Text(Tag<'a>),
    Elsewhere,
}

impl Markup {
    /// For a file that is not XML.
    pub(super) fn none(text: String) -> Self {
        Self { text, nodes: Vec::new(), asides: Vec::new() }
    }

    pub(super) fn of(text: String) -> Self {
        let (mut all, mut open) = (Self::none(text), Vec::<usize>::new());
        let (mut at, mut comment) = (0, None::<(Range<usize>, usize)>);
        while let Some(start) = all.text[at..].find('<').map(|it| at + it) {
            let rest = &all.text[start..];
            let aside =
                [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", ">"), ("</", ">")]
                    .into_iter()
                    .find(|(first, _)| rest.starts_with(first));
            let Some((first, last)) = aside else {
                let above = comment
                    .take()
                    .filter(|(_, end)| all.text[*end..start].matches('\n').count() <= 1);
                let node = Node {
                    comment: above.map(|(words, _)| words),
                    ..all.start_tag(start, open.last().copied())
                };
                at = node.span.end;
                open.extend(node.end.map(|_| all.nodes.len()));
                all.nodes.push(node);
                continue;
            };
            let from = start + first.len();
            let inner = from..all.text[from..].find(last).map_or(all.text.len(), |it| from + it);
            at = (inner.end + last.len()).min(all.text.len());
            all.asides.push(start..at);
            match (first, all.nodes.last_mut()) {
                ("<!--", Some(node)) if !all.text[node.span.end..start].contains('\n') => {
                    node.comment = Some(inner)
                }
                ("<!--", _) => comment = Some((inner, at)),
                ("</", _) => {
                    let is_it = |it: &usize| {
                        all.text[all.nodes[*it].name.clone()] == *all.text[inner.clone()].trim()
                    };
                    let depth = open.iter().rposition(is_it).unwrap_or(open.len());
                    open.drain(depth..).for_each(|it| all.nodes[it].end = Some(start));
                    comment = None;
                }
                _ => {}
            }
        }
        all
    }

    fn start_tag(&self, start: usize, parent: Option<usize>) -> Node {
        let text = &self.text;
        let run = |from: usize, goes_on: &dyn Fn(char) -> bool| {
            from..text.len() - text[from..].trim_start_matches(goes_on).len()
        };
        let (word, gap) = (
            |from| run(from, &|c| !c.is_whitespace() && !"<>/=\"'".contains(c)),
            |from| run(from, &|c| c.is_whitespace() || c == '=').end,
        );
        let (name, mut attributes) = (word(start + 1), Vec::new());
        let mut at = gap(name.end);
        while !text[at..].starts_with(['<', '>', '/']) && at < text.len() {
            let own = word(at);
            at = gap(own.end);
            let quote = text[at..].chars().next().filter(|c| matches!(c, '"' | '\''));
            let value = quote.map(|quote| run(at + 1, &|c| c != quote && c != '<'));
            at = value.as_ref().map_or(at, |it| {
                gap(it.end + usize::from(text[it.end..].starts_with(['"', '\''])))
            });
            attributes.push((own, value));
        }
        let (holds, tag) = (text[at..].starts_with('>'), &text[name.clone()]);
        let rule = match parent {
            Some(parent) => self.nodes[parent]
                .rule
                .and_then(|it| it.children().find(|child| child.tag() == tag)),
            None => Rule::roots().find(|it| it.id == tag),
        };
        let end = at
            + ["/>", ">", "/"]
                .iter()
                .find(|it| text[at..].starts_with(**it))
                .map_or(0, |it| it.len());
        Node {
            span: start..end,
            name,
            attributes,
            parent,
            rule,
            end: holds.then_some(text.len()),
            comment: None,
        }
    }

    pub(super) fn tags(&self) -> impl Iterator<Item = Tag<'_>> {
        self.nodes.iter().map(|node| Tag(self, node))
    }

    pub(super) fn cursor(&self, at: usize) -> Cursor<'_> {
        let last = self.nodes[..self.nodes.partition_point(|it| it.span.start < at)].last();
        let Some(tag @ Tag(_, node)) = last.map(|node| Tag(self, node)) else {
            return Cursor::Elsewhere;
        };
        let within = |range: &Range<usize>| (range.start..=range.end).contains(&at);
        if self.asides.iter().any(|it| it.start < at && at < it.end) {
            Cursor::Elsewhere
        } else if within(&node.name) {
            Cursor::Element(tag.parent())
        } else if let Some((name, Some(value))) =
            node.attributes.iter().find(|(_, it)| it.as_ref().is_some_and(within))
        {
            Cursor::Value(tag, &self.text[name.clone()], &self.text[value.start..at])
        } else if at < node.span.end || (at == node.span.end && !self.text[..at].ends_with('>')) {
            Cursor::Attribute(tag)
        } else {
            tag.lineage()
                .find(|it| it.1.end.is_some_and(|end| at <= end))
                .map_or(Cursor::Elsewhere, Cursor::Text)
        }
    }
}

impl<'a> Tag<'a> {
    pub(super) fn name(self) -> &'a str {
        &self.0.text[self.1.name.clone()]
    }

    pub(super) fn rule(self) -> Option<&'static Rule> {
        self.1.rule
    }

    pub(super) fn parent(self) -> Option<Self> {
        self.1.parent.map(|it| Self(self.0, &self.0.nodes[it]))
    }

    /// Itself, and then each that it is in.
    pub(super) fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |it| it.parent())
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.0
            .tags()
            .filter(move |it| it.parent().is_some_and(|parent| std::ptr::eq(parent.1, self.1)))
    }

    pub(super) fn get(self, name: &str) -> Option<&'a str> {
        let found = self.1.attributes.iter().find(|(own, _)| self.0.text[own.clone()] == *name);
        Some(self.0.text[found?.1.clone()?].trim())
    }

    /// Where a slice of its file lies.
    pub(super) fn place_of(self, slice: &str) -> Range<usize> {
        let start = offset_in(&self.0.text, slice);
        start..start + slice.len()
    }

    pub(super) fn as_written(self) -> &'a str {
        &self.0.text[self.1.span.clone()]
    }

    pub(super) fn comment(self) -> Option<&'a str> {
        self.1.comment.clone().map(|it| self.0.text[it].trim())
    }
}
