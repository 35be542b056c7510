//! Keeps a writer's text from being taken for Fountain's markup.
//!
//! `\*` is the one escape that every reader knows: before any other sign, some show the backslash.
//! So other markup is broken up with a space that cannot be seen.

/// A zero-width space.
const GUARD: char = '\u{200b}';
/// The thinnest space that readers count as one. No underlining begins before a space.
const HAIR_SPACE: char = '\u{200a}';
/// A line that is empty, but does not end its paragraph.
const KEPT_BLANK: &str = "  ";

/// Text on one line, with nothing in it that is emphasis, a note or a comment.
pub fn inline(text: &str) -> String {
    let (mut safe, last_underscore) = (String::with_capacity(text.len()), text.rfind('_'));
    let mut chars = text.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        safe.extend((c == '*').then_some('\\'));
        safe.push(if c == '\n' { ' ' } else { c });
        match (c, chars.peek().map(|(_, next)| *next)) {
            ('[', Some('[')) | (']', Some(']')) => safe.push(GUARD),
            ('_', Some(next))
                if next != '_' && !next.is_whitespace() && Some(at) != last_underscore =>
            {
                safe.push(HAIR_SPACE)
            }
            _ => {}
        }
    }
    safe
}

/// [`inline`] text for a place where it would mean something to end in `sign`.
pub(crate) fn not_ending_in(sign: char, text: &str) -> String {
    let mut safe = inline(text);
    safe.extend(text.trim_end().ends_with(sign).then_some(GUARD));
    safe
}

/// The lines of a speech, none of which is a parenthetical or a lyric.
pub(crate) fn dialogue(text: &str) -> String {
    each_line(text, |line| match line.trim_start().starts_with(['(', '~']) {
        true => format!("{GUARD}{}", inline(line)),
        false => inline(line),
    })
}

/// The lines of a paragraph of action.
pub fn action(text: &str) -> String {
    // Fountain would take capitals for a speaker, "Int." for a heading, and a leading sign for markup.
    let is_plain = !text.contains('\n')
        && text != text.to_uppercase()
        && text.starts_with(char::is_alphanumeric)
        && !["int", "ext", "est", "i/e"].iter().any(|start| text.to_lowercase().starts_with(start));
    each_line(text, |line| format!("{}{}", if is_plain { "" } else { "!" }, inline(line)))
}

fn each_line(text: &str, written: impl Fn(&str) -> String) -> String {
    let line = |line: &str| if line.trim().is_empty() { KEPT_BLANK.into() } else { written(line) };
    text.split('\n').map(line).collect::<Vec<String>>().join("\n")
}
