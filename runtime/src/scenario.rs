//! A scenario: loaded once, and shared by any number of stories.

use crate::{Error, Test, compiled::Compiled};
use greenroom_world::{Piece, Worded, Words, hash_text};
use std::{fmt, sync::Arc};

/// A compiled scenario. It never changes, and a clone is another handle on the same one.
#[derive(Clone)]
pub struct Scenario(pub(crate) Arc<Loaded>, /** Which of its languages it is told in. */ usize);

pub(crate) struct Loaded {
    pub compiled: Compiled,
    /// Somebody's sight depends on where they stand and which way they face.
    pub(crate) has_narrow_sight: bool,
    /// The fields whose change has characters look again: for ways, and for guises.
    pub(crate) alters_sight: [u64; 2],
}

impl Scenario {
    /// Makes what the compiler gave ready to play, in its own language.
    pub fn new(compiled: Compiled) -> Self {
        tracing::debug!(
            things = compiled.roster.things().len(),
            plan_nodes = compiled.library.nodes.len(),
            "compiled"
        );
        let has_narrow_sight =
            compiled.model.body_params.iter().any(|params| params.has_narrow_sight());
        let alters_sight = crate::commit::fields_that_alter_sight(&compiled.model);
        Self(Arc::new(Loaded { compiled, has_narrow_sight, alters_sight }), 0)
    }

    /// What the compiler made of it.
    pub fn compiled(&self) -> &Compiled {
        &self.0.compiled
    }

    /// The tags of the languages that it has words in, its own first.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.compiled().model.words.languages.iter().map(|language| &*language.tag)
    }

    /// This scenario, told in the translation that has this tag.
    pub fn in_language(&self, tag: &str) -> Result<Self, Error> {
        let index = self.compiled().language(tag).ok_or_else(|| {
            let known = Vec::from_iter(self.languages()).join(", ");
            Error::bad_input(format!(
                "this scenario has no words in {tag:?}, only in {known}; add <strings file=\"…\" language=\"…\"/>"
            ))
        })?;
        Ok(self.in_language_at(index))
    }

    /// This scenario, told in the language that has this index in [`Self::languages`].
    pub fn in_language_at(&self, index: usize) -> Self {
        Self(self.0.clone(), index)
    }

    /// The index in [`Self::languages`] of the one that it is told in.
    pub fn language(&self) -> usize {
        self.1
    }

    /// Its title.
    pub fn title(&self) -> &str {
        let languages = &self.compiled().model.words.languages;
        let key = (Worded::Prose(hash_text("title")), Words::PLAIN, 0);
        let worded = [self.1, 0].into_iter().find_map(|it| languages[it].phrases.get(&key));
        match worded.map(Vec::as_slice) {
            Some([Piece::Text(title)]) => title,
            _ => &self.compiled().title,
        }
    }

    /// How many ticks make a second of story time.
    pub fn ticks_per_second(&self) -> u32 {
        self.compiled().model.ticks_per_second
    }

    /// The tick that is nearest to a time.
    pub fn nearest_tick(&self, seconds: f64) -> greenroom_world::Tick {
        (seconds * f64::from(self.ticks_per_second())).round() as _
    }

    /// Its warnings as text, if it has any.
    pub fn warnings(&self) -> Option<String> {
        let warnings = &self.compiled().warnings;
        (warnings.warnings() > 0).then(|| warnings.render(false))
    }

    /// Its own tests, in the order written.
    pub fn tests(&self) -> impl ExactSizeIterator<Item = Test<'_>> {
        (0..self.compiled().tests.len()).map(|index| Test::new(self, index))
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Scenario").field(&self.title()).finish()
    }
}
