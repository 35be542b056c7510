//! The phrases that lines are put together from, in each language, and the lengths of real clips.

use crate::{ActionId, FieldId, FormId, HashSet, Join, KindId, LineId, Locale, Map, Piece, Tick};
use alloc::{boxed::Box, vec::Vec};
use serde::{Deserialize, Serialize};

/// What a phrase is the wording of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Worded {
    /// A line.
    Line(LineId),
    /// An action.
    Action(ActionId),
    /// A thing, a crowd or the head of a topic, by the hash of its name.
    Thing(u64),
    /// Every topic of a kind.
    Kind(KindId),
    /// An index into the model's pronouns.
    Pronouns(u32),
    /// The pronouns of whoever speaks.
    Speaker,
    /// The pronouns of whoever is spoken to.
    Hearer,
    /// A mood.
    Mood(FieldId),
    /// One of a property's words, by its index.
    Word(u32),
    /// An ending, by its index.
    Ending(u32),
    /// A sentence of the engine's own, by the hash of its name.
    Prose(u64),
}

/// An index into [`Words::styles`].
pub type StyleId = u32;

/// All that a scenario has in one language.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Language {
    /// Its tag, such as `pt-BR`.
    pub tag: Box<str>,
    /// Its rules for plurals, numbers and capitals.
    pub locale: Locale,
    /// Its wording of each thing, in each form and style.
    pub phrases: Map<(Worded, FormId, StyleId), Vec<Piece>>,
    /// The phrases that come with Greenroom, and so are in English.
    pub built_in: HashSet<(Worded, FormId, StyleId)>,
    /// Its rules for how words change where they meet.
    pub joins: Vec<Join>,
    /// Words whose full stop ends no sentence, each with it.
    pub abbreviations: Vec<Box<str>>,
}

/// All of a scenario's wording, in every language.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Words {
    /// The languages, the scenario's own first.
    pub languages: Vec<Language>,
    /// The rules for Greenroom's own words, in a scenario that is not in English.
    pub english: Locale,
    /// The names of the forms that a phrase can have, beginning with [`Self::FORMS`].
    pub forms: Vec<Box<str>>,
    /// The names of the styles of speech. The first is no style at all.
    pub styles: Vec<Box<str>>,
    /// The style that each [part](crate::ThingDef::part) speaks in.
    pub style_of: Vec<StyleId>,
    /// The lengths of real clips, by the hash of the id of a clip, a line or an animation, and of the name of whose it is, or 0.
    pub lengths: Map<(u64, u64), Tick>,
}

impl Words {
    /// The forms that the engine itself asks for. The five after the first are [pronouns'](crate::PronounForm).
    pub const FORMS: [&str; 9] =
        ["", "they", "them", "their", "theirs", "themself", "infinitive", "present", "manner"];
    /// The form that has no name.
    pub const PLAIN: FormId = 0;
    /// The form `infinitive`.
    pub const INFINITIVE: FormId = 6;
    /// The form `present`.
    pub const PRESENT: FormId = 7;
    /// The form `manner`, for how a line is said.
    pub const MANNER: FormId = 8;

    /// In place of the index of a language, for Greenroom's own words in a scenario that is not in English.
    const ENGLISH: usize = usize::MAX;

    /// The language whose rules apply to a text that is kept under `language`.
    pub fn written_in(&self, language: usize, is_built_in: bool) -> usize {
        if is_built_in && !self.locale(language).is_english() { Self::ENGLISH } else { language }
    }

    /// The rules of the language at an index, or else those of English.
    pub fn locale(&self, language: usize) -> &Locale {
        self.languages.get(language).map_or(&self.english, |it| &it.locale)
    }
}
