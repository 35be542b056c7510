//! Lays a screenplay out, for reading or as Fountain.

use crate::{
    Style,
    fountain::{self, inline, not_ending_in},
};
use greenroom_text::Wording;
use textwrap::{Options, core::display_width, fill};

/// Columns, as a typed script has them.
const WIDTH: usize = 64;
const DIALOGUE: (usize, usize) = (12, 52);
const PARENTHETICAL: (usize, usize) = (18, 48);
const SPEAKER: (usize, usize) = (24, WIDTH);

#[derive(Default)]
pub struct Page {
    style: Style,
    text: String,
}

impl Page {
    pub fn new(style: Style) -> Self {
        Self { style, text: String::new() }
    }

    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    fn line(&mut self, text: &str) {
        self.text += text;
        self.text.push('\n');
    }

    fn wrapped(&mut self, (left, right): (usize, usize), text: &str) {
        let indent = " ".repeat(left);
        let options = Options::new(right).initial_indent(&indent).subsequent_indent(&indent);
        self.line(&fill(text, options));
    }

    fn centred(&mut self, text: &str) {
        self.wrapped((WIDTH.saturating_sub(display_width(text)) / 2, WIDTH), text);
    }

    pub fn title(&mut self, title: &Wording, seed: &str) {
        match self.style {
            Style::Plain => {
                self.centred(&title.uppercase());
                self.centred(seed);
            }
            Style::Fountain => {
                self.line(&format!("Title: {}\nSource: {}", inline(&title.text), inline(seed)))
            }
        }
    }

    pub fn heading(&mut self, heading: &str) {
        // Fountain knows a heading by its English opening, or else by a full stop before it.
        let force =
            if heading.starts_with("INT. ") || heading.starts_with("EXT. ") { "" } else { "." };
        match self.style {
            Style::Plain => self.line(&format!("\n\n{heading}")),
            Style::Fountain => self.line(&format!("\n{force}{}", not_ending_in('#', heading))),
        }
    }

    pub fn action(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        self.line("");
        match self.style {
            Style::Plain => self.wrapped((0, WIDTH), text),
            Style::Fountain => self.line(&fountain::action(text)),
        }
    }

    pub fn note(&mut self, text: &str) {
        self.line("");
        match self.style {
            Style::Plain => self.wrapped((4, WIDTH), &format!("[{text}]")),
            Style::Fountain => self.line(&format!("[[{}]]", not_ending_in(']', text))),
        }
    }

    pub(crate) fn speech(&mut self, speaker: &str, extension: &str, aside: &str, text: &str) {
        let aside = (!aside.is_empty()).then(|| format!("({aside})"));
        self.line("");
        match self.style {
            Style::Plain => {
                self.wrapped(SPEAKER, &format!("{speaker}{extension}"));
                aside.inspect(|aside| self.wrapped(PARENTHETICAL, aside));
                self.wrapped(DIALOGUE, text);
            }
            Style::Fountain => {
                let is_plain = speaker.starts_with(|c: char| c.is_ascii_uppercase())
                    && speaker.chars().all(|c| c.is_ascii_uppercase() || c == ' ')
                    && !["INT ", "EXT ", "EST "].iter().any(|start| speaker.starts_with(start));
                let force = if is_plain { "" } else { "@" };
                self.line(&format!("{force}{}{extension}", not_ending_in('^', speaker)));
                aside.inspect(|aside| self.line(&inline(aside)));
                self.line(&fountain::dialogue(text));
            }
        }
    }

    pub fn transition(&mut self, text: &str) {
        match self.style {
            Style::Plain => self.line(&format!("\n{text:>WIDTH$}")),
            Style::Fountain => self.line(&format!("\n> {}", not_ending_in('<', text))),
        }
    }

    pub fn end(&mut self, fade_out: &str, the_end: &str, ending: &str) {
        self.transition(fade_out);
        match self.style {
            Style::Plain => {
                self.line("");
                self.centred(the_end);
                self.centred(ending);
            }
            Style::Fountain => {
                let [the_end, ending] = [the_end, ending].map(inline);
                self.line(&format!("\n> {the_end} <\n> {ending} <"))
            }
        }
    }
}
