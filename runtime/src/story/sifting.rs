//! Sifting's part in a commit: the scenario's patterns, and the stories that a test expects.

use super::tick::TickContext;
use crate::compiled::{Check, Compiled, Test};
use greenroom_narrative::{Happening, SavedMatcher, SequenceMatcher};
use greenroom_world::{
    Act, Bindings, CueSpec, Eval, HashSet, Loader, Phase, Saver, Thing, World, limits::Culprit,
};
use std::collections::VecDeque;

#[derive(Clone, Default)]
pub(super) struct Sifter {
    /// One for each way to a pattern.
    named: Vec<SequenceMatcher>,
    /// Each with the index of its expectation.
    pub(super) expected: Vec<(usize, SequenceMatcher)>,
    pub(super) found: Found,
}

/// The patterns that have been matched, and are yet to be committed, each once.
#[derive(Clone, Default)]
pub(super) struct Found {
    queue: VecDeque<Act>,
    queued: HashSet<Act>,
}

impl Found {
    fn add(&mut self, act: Act) {
        if self.queued.insert(act) {
            self.queue.push_back(act);
        }
    }

    #[inline]
    pub(super) fn pop_front(&mut self) -> Option<Act> {
        self.queue.pop_front().inspect(|act| _ = self.queued.remove(act))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }
}

impl Sifter {
    pub(super) fn new(compiled: &Compiled, test: Option<&Test>) -> Self {
        let expectations = test.iter().flat_map(|test| &test.expectations).enumerate();
        let expected = expectations.filter_map(|(index, it)| match &it.check {
            Check::Story { sequence, .. } => Some((index, SequenceMatcher::new(sequence, None))),
            _ => None,
        });
        let named = |(action, sequence): &(_, _)| {
            SequenceMatcher::new(sequence, Some(compiled.model.action(*action).roles.len()))
        };
        Self {
            named: compiled.patterns.iter().map(named).collect(),
            expected: expected.collect(),
            found: Found::default(),
        }
    }

    pub(super) fn save(&self, saver: Saver, compiled: &Compiled) -> Vec<SavedMatcher> {
        let ways = self.named.iter().zip(&compiled.patterns);
        ways.filter_map(|(matcher, (action, sequence))| {
            matcher.save(saver, saver.model.action(*action), sequence)
        })
        .collect()
    }

    pub(super) fn load(
        &mut self,
        loader: &mut Loader,
        compiled: &Compiled,
        world: &World,
        saved: &[SavedMatcher],
    ) {
        for saved in saved {
            let way = compiled.patterns.iter().position(|(action, sequence)| {
                let action = compiled.model.action(*action);
                loader.same_name(&action.name, &saved.pattern)
                    && saved.fits(sequence, action.roles.len())
            });
            match way {
                Some(way) => self.named[way].load(loader, world, saved),
                None => {
                    _ = loader.misfit::<()>(format!(
                        "the pattern \"{}\" has changed, and is looked for afresh",
                        saved.pattern
                    ))
                }
            }
        }
    }
}

impl TickContext<'_> {
    #[inline]
    pub(super) fn sift(&mut self, phase: Phase, act: &Act) {
        let (world, Sifter { named, expected, found }) =
            (&self.state.world, &mut self.state.sifter);
        if named.is_empty() && expected.is_empty() {
            return;
        }
        let happening = Happening {
            phase,
            act,
            is_background: world.is_background(self.model, act, |_| false),
        };
        let (mut truth, mut full) = (Eval::truth(self.model, world), Vec::new());
        for (matcher, &(action, ref sequence)) in named.iter_mut().zip(&self.compiled.patterns) {
            let roles = self.model.action(action).roles.len();
            let heard = matcher.hear(sequence, &mut truth, happening, |cast| {
                found.add(Act { action, cast: cast.then(roles, &Bindings::default()) })
            });
            full.extend(heard.err().map(|limit| (limit, Culprit::Pattern(action))));
        }
        for ((index, matcher), test) in expected.iter_mut().zip(self.state.test.into_iter().cycle())
        {
            if let Check::Story { sequence, .. } =
                &self.compiled.tests[test].expectations[*index].check
                && !matcher.has_matched()
            {
                let heard = matcher.hear(sequence, &mut truth, happening, drop);
                let culprit = Culprit::Expectation(test as u32, *index as u32);
                full.extend(heard.err().map(|limit| (limit, culprit)));
            }
        }
        full.into_iter().for_each(|(limit, culprit)| self.note_limit(limit, Thing::NONE, culprit));
    }

    /// `who` has made something of what they wrongly, or only half, took in of `whom`.
    pub(super) fn misread(&mut self, who: Thing, whom: Thing) {
        if let Some(action) =
            self.compiled.misread.filter(|_| who != whom && self.state.world.is_character(whom))
        {
            self.state.sifter.found.add(Act { action, cast: Bindings::of(whom).behind(who) });
        }
    }

    /// Whether an act has speech in it that `who` cannot hear.
    pub(super) fn is_speech_unheard(&self, who: Thing, act: &Act) -> bool {
        let (model, world, action) = (self.model, &self.state.world, self.model.action(act.action));
        let is_speech = |(_, cue): (_, &CueSpec)| matches!(*cue, CueSpec::Say { line, .. } if model.line(line).by.is_some());
        action.play.cues().any(is_speech)
            && action.participants(act).all(|it| it != who)
            && !world.hears_in(model, who, world.scene_of(model, act), action.loudness)
    }
}
