//! The phrases that lines are put together from, in each language, and the lengths of real clips.

use crate::{ActionId, FieldId, FormId, HashSet, Join, KindId, LineId, Locale, Map, Piece, Tick};
use alloc::{boxed::Box, vec::Vec};

/// What a phrase is the wording of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Worded {
    Line(LineId),
    Action(ActionId),
    /// A thing, a crowd or the head of a topic, by the hash of its name.
    Thing(u64),
    /// Every topic of a kind.
    Kind(KindId),
    /// An index into the model's pronouns.
    Pronouns(u32),
    /// The pronouns of whoever speaks, and of whoever is spoken to.
    Speaker,
    Hearer,
    Mood(FieldId),
    Ending(u32),
    /// A sentence of the engine's own, by the hash of its name.
    Prose(u64),
}

/// An index into [`Words::styles`].
pub type StyleId = u32;

/// All that a scenario has in one language.
#[derive(Clone, Debug, Default)]
pub struct Language {
    pub tag: Box<str>,
    pub locale: Locale,
    pub phrases: Map<(Worded, FormId, StyleId), Vec<Piece>>,
    /// The phrases that come with Greenroom, and so are in English.
    pub built_in: HashSet<(Worded, FormId, StyleId)>,
    pub joins: Vec<Join>,
    /// Words whose full stop ends no sentence, each with it.
    pub abbreviations: Vec<Box<str>>,
}

#[derive(Clone, Debug, Default)]
pub struct Words {
    /// The scenario's own comes first.
    pub languages: Vec<Language>,
    /// The rules for Greenroom's own words, in a scenario that is not in English.
    pub english: Locale,
    /// They begin with [`Self::FORMS`].
    pub forms: Vec<Box<str>>,
    /// The first is no style at all.
    pub styles: Vec<Box<str>>,
    /// By [part](crate::ThingDef::part).
    pub style_of: Vec<StyleId>,
    /// By the hash of the id of a clip, a line or an animation, and of the name of whose it is, or 0.
    pub lengths: Map<(u64, u64), Tick>,
}

impl Words {
    /// The forms that the engine itself asks for. The five after the first are [pronouns'](crate::PronounForm).
    pub const FORMS: [&str; 9] =
        ["", "they", "them", "their", "theirs", "themself", "infinitive", "present", "manner"];
    pub const PLAIN: FormId = 0;
    pub const INFINITIVE: FormId = 6;
    pub const PRESENT: FormId = 7;
    pub const MANNER: FormId = 8;

    /// In place of the index of a language, for Greenroom's own words in a scenario that is not in English.
    const ENGLISH: usize = usize::MAX;

    /// The language whose rules apply to a text that is kept under `language`.
    pub fn written_in(&self, language: usize, is_built_in: bool) -> usize {
        if is_built_in && !self.locale(language).is_english() { Self::ENGLISH } else { language }
    }

    pub fn locale(&self, language: usize) -> &Locale {
        self.languages.get(language).map_or(&self.english, |it| &it.locale)
    }
}
