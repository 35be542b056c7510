//! Matches that are part way, and trials that are still to be carried out, in a save.

use super::{SequenceMatcher, SequencePattern, Trial, trial::Fit, waiting::Partial};
use alloc::{string::String, vec, vec::Vec};
use greenroom_world::{Action, KindId, Loader, Packer, Tick, Unpacker};
use serde::{Deserialize, Serialize};

/// A [`SequenceMatcher`] as a save holds it, with names in place of indices.
#[derive(Serialize, Deserialize)]
pub struct SavedMatcher {
    /// The name of the pattern that it is for.
    pub pattern: String,
    /// Its steps as written, since an edit to them leaves the rest meaning nothing.
    pub story: String,
    /// Its [`SequencePattern::shape`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shape: Option<String>,
    /// By step: the matches that wait for it, [packed](Packer).
    #[serde(default)]
    matches: Vec<String>,
    /// What older saves have in place of those: each match's step, its variables, and the ticks of its first and latest acts.
    #[serde(default, skip_serializing)]
    waiting: Vec<(usize, Vec<String>, Tick, Tick)>,
}

impl SavedMatcher {
    /// Whether its matches mean the same to this sequence, of which `roles` variables are wanted.
    pub fn fits(&self, sequence: &SequencePattern, roles: usize) -> bool {
        *sequence.text == self.story && self.shape.iter().all(|it| *it == sequence.shape(roles))
    }
}

impl Partial {
    fn pack(&self, out: &mut Packer) {
        let Self { cast, first, latest } = *self;
        out.cast(&cast).number(latest).number(if first == 0 { 0 } else { latest - first + 1 });
    }

    /// Its things are still numbered as in the story that was saved.
    fn unpack(from: &mut Unpacker) -> Option<Self> {
        let (cast, latest) = (from.cast()?, from.small()?);
        let first = from.small()?.checked_sub(1).map_or(0, |before| latest.saturating_sub(before));
        Some(Self { cast, first, latest })
    }

    fn load(self, loader: &mut Loader) -> Option<Self> {
        Some(Self { cast: loader.numbered_cast(self.cast)?, ..self })
    }
}

impl SequenceMatcher {
    /// Writes down the matches that could take a step at `now` or later. None if there are none, unless it `is_needed`.
    pub fn save(
        &self,
        (pattern, sequence): (&Action, &SequencePattern),
        now: Tick,
        is_needed: bool,
    ) -> Option<SavedMatcher> {
        // Only a test reads its progress, and a test's matchers are not saved.
        let Self { waiting, progress: _ } = self;
        let matches = Vec::from_iter(waiting.iter().map(|all| {
            let mut out = Packer::default();
            all.iter().filter(|it| !all.is_stale(it, now)).for_each(|it| it.pack(&mut out));
            out.finish()
        }));
        (is_needed || matches.iter().any(|it| !it.is_empty())).then(|| SavedMatcher {
            pattern: (*pattern.name).into(),
            shape: Some(sequence.shape(pattern.roles.len())),
            story: (*sequence.text).into(),
            matches,
            waiting: Vec::new(),
        })
    }

    /// Reads one back from a save that [fits](SavedMatcher::fits) this sequence of a pattern.
    pub fn load(
        loader: &mut Loader,
        (pattern, sequence): (&Action, &SequencePattern),
        saved: &SavedMatcher,
    ) -> Self {
        let SavedMatcher { pattern: _, story: _, shape: _, matches, waiting: listed } = saved;
        let Self { mut waiting, progress } = Self::new(sequence, Some(pattern.roles.len()));
        // Each had room when it was saved, and none is stale at the first tick.
        for (waiting, text) in waiting.iter_mut().zip(matches) {
            let mut from = Unpacker::new(text);
            for partial in
                core::iter::from_fn(|| Partial::unpack(&mut from)).filter_map(|it| it.load(loader))
            {
                _ = waiting.add(partial, 0);
            }
        }
        for &(index, ref names, first, latest) in listed {
            let cast = loader.cast(names, &vec![KindId::THING; names.len()]);
            if let Some((waiting, cast)) = waiting.get_mut(index).zip(cast) {
                _ = waiting.add(Partial { cast, first: first.min(latest), latest }, 0);
            }
        }
        Self { waiting, progress }
    }
}

/// A [`Trial`] as a save holds it, [packed](Packer).
#[derive(Serialize, Deserialize)]
pub struct SavedTrial(String);

impl Trial {
    /// Writes it down.
    pub fn save(&self) -> SavedTrial {
        let (Self { step, fits, after }, mut out) = (self, Packer::default());
        out.length(*step).length(fits.len());
        for Fit { pattern, cast, held_for } in fits {
            out.length(*pattern).cast(cast).length(held_for.as_ref().map_or(0, |it| it.len() + 1));
            held_for.iter().flatten().for_each(|it| _ = out.cast(it));
        }
        after.iter().for_each(|it| it.pack(&mut out));
        SavedTrial(out.finish())
    }

    /// Reads one back, for the sequence that it was made for. None if its act has a thing that is gone.
    pub fn load(
        loader: &mut Loader,
        sequence: &SequencePattern,
        SavedTrial(text): &SavedTrial,
    ) -> Option<Self> {
        let mut from = Unpacker::new(text);
        let step = Some(from.small()? as usize).filter(|&it| it < sequence.steps.len())?;
        let count = from.number()?;
        let fit = |_| {
            let (pattern, cast) = (from.small()? as usize, loader.numbered_cast(from.cast()?)?);
            let mut held_for = None;
            if let Some(count) = from.number()?.checked_sub(1) {
                let all = (0..count).map(|_| from.cast()).collect::<Option<Vec<_>>>()?;
                let all = held_for.insert(Vec::from_iter(
                    all.into_iter().filter_map(|it| loader.numbered_cast(it)),
                ));
                all.sort_unstable();
            }
            Some(Fit { pattern, cast, held_for })
        };
        let fits = (0..count).map(fit).collect::<Option<_>>()?;
        Some(Self { step, fits, after: Partial::unpack(&mut from).and_then(|it| it.load(loader)) })
    }
}
