//! Tells the words of a text from its rich-text tags: Unity's `<b>` and `<color=#f00>`, and Godot's `[b]`.

use alloc::{format, string::String};
use unicode_normalization::char::is_combining_mark;

/// Tags that count as such with no value, and with no closing tag in the same text.
const KNOWN: &str = "allcaps b br center code fill font hr i img lb left lowercase mark nobr noparse p page pulse \
    rainbow rb right s shake smallcaps space sprite sub sup tornado u uppercase url wave";

/// The length of the tag that `text` begins with. "\[sighs\]" and "<3" are not tags.
fn tag_length(text: &str) -> Option<usize> {
    let (open, close) = [('<', '>'), ('[', ']')].into_iter().find(|it| text.starts_with(it.0))?;
    let end = 1 + text[1..].find([open, close]).filter(|&at| text[1 + at..].starts_with(close))?;
    let (inside, rest) = (&text[1..end], &text[end..]);
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    let (name, tail) = inside.split_at(inside.find(|c| !is_in_name(c)).unwrap_or(inside.len()));
    let is_tag = match (name, tail.split_at_checked(1)) {
        ("", Some(("/", name))) => name.chars().all(is_in_name),
        ("", Some(("#", colour))) => {
            open == '<' && colour.len() >= 3 && colour.chars().all(|c| c.is_ascii_hexdigit())
        }
        _ if !name.starts_with(|c: char| c.is_ascii_alphabetic()) => false,
        _ if tail.contains('=') || tail.trim() == "/" => true,
        _ => {
            (tail.is_empty() && KNOWN.split(' ').any(|it| it.eq_ignore_ascii_case(name)))
                || rest.contains(&format!("{open}/{name}{close}"))
        }
    };
    is_tag.then_some(end + 1)
}

/// `text` cut into tags and what lies between them, each with whether it is a tag.
pub fn parts(mut text: &str) -> impl Iterator<Item = (&str, bool)> {
    core::iter::from_fn(move || {
        let mut tags = text
            .match_indices(['<', '['])
            .filter_map(|(at, _)| Some((at, tag_length(&text[at..])?)));
        let (length, is_tag) = match tags.next() {
            Some((0, length)) => (length, true),
            Some((at, _)) => (at, false),
            None => (text.len(), false),
        };
        let part;
        (part, text) = text.split_at(length);
        (length > 0).then_some((part, is_tag))
    })
}

/// `text` as it is read aloud: without its tags, or the marks that isolate a name.
pub fn stripped(text: &str) -> String {
    let words = parts(text).map(|(part, is_tag)| match is_tag {
        true if matches!(part, "<br>" | "<br/>" | "[br]") => " ",
        true => "",
        false => part,
    });
    let mut plain = String::new();
    for c in words.flat_map(str::chars).filter(|c| !ISOLATE.contains(c)) {
        plain.extend((c != ' ' || !(plain.is_empty() || plain.ends_with(' '))).then_some(c));
    }
    plain.truncate(plain.trim_end_matches(' ').len());
    plain
}

/// What goes before and after a name in a line of the other direction: "first strong isolate", and "pop directional isolate".
pub const ISOLATE: [char; 2] = ['\u{2068}', '\u{2069}'];

/// Whether `c` is a letter, a digit or an accent.
pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c)
}

/// Whether `c` is a quote, a bracket or the like, which can come before the first letter of a word.
pub fn opens_a_word(c: char) -> bool {
    "\"“”„‘‚«»‹›(「『¿¡*_\u{2068}".contains(c)
}

#[cfg(test)]
mod tests {
    use super::stripped;

    #[test]
    fn tags_are_told_from_words_in_brackets() {
        let tagged = "<b>A</b> <#f00>[wave amp=5]b[/wave]</color> <sprite=1> [own]c[/own]<br>d";
        assert_eq!(stripped(tagged), "A b c d");
        for words in ["[sighs] I <3 you", "a <b and c> d", "x < y > z", "[I am] <é> [", "[#1] <>"]
        {
            assert_eq!(stripped(words), words);
        }
    }
}
