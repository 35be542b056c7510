//! Sifting's part in a commit: the scenario's patterns, and the stories that a test expects.

use super::tick::Play;
use greenroom_narrative::{Happening, SavedSieve, Sieve};
use greenroom_script::{Check, Compiled, Test};
use greenroom_world::{
    Act, Cast, CueSpec, Eval, Group, Loader, Phase, Saver, Thing, World, limits::Culprit,
};
use std::collections::VecDeque;

#[derive(Clone, Default)]
pub(super) struct Sifter {
    /// One for each way to a pattern.
    named: Vec<Sieve>,
    /// Each with the index of its expectation.
    pub(super) expected: Vec<(usize, Sieve)>,
    pub(super) found: Found,
}

/// The patterns that have been matched, and are yet to be committed, each once.
#[derive(Clone, Default)]
pub(super) struct Found {
    queue: VecDeque<Act>,
    queued: Group<Act>,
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
            Check::Story { motif, .. } => Some((index, Sieve::new(motif, None))),
            _ => None,
        });
        let named = |(action, motif): &(_, _)| {
            Sieve::new(motif, Some(compiled.model.action(*action).roles.len()))
        };
        Self {
            named: compiled.patterns.iter().map(named).collect(),
            expected: expected.collect(),
            found: Found::default(),
        }
    }

    pub(super) fn save(&self, saver: Saver, compiled: &Compiled) -> Vec<SavedSieve> {
        let ways = self.named.iter().zip(&compiled.patterns);
        ways.filter_map(|(sieve, (action, motif))| {
            sieve.save(saver, saver.model.action(*action), motif)
        })
        .collect()
    }

    pub(super) fn load(
        &mut self,
        loader: &mut Loader,
        compiled: &Compiled,
        world: &World,
        saved: &[SavedSieve],
    ) {
        for saved in saved {
            let way = compiled.patterns.iter().position(|(action, motif)| {
                let action = compiled.model.action(*action);
                loader.same_name(&action.name, &saved.pattern)
                    && saved.fits(motif, action.roles.len())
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

impl Play<'_> {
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
        for (sieve, &(action, ref motif)) in named.iter_mut().zip(&self.compiled.patterns) {
            let roles = self.model.action(action).roles.len();
            let heard = sieve.hear(motif, &mut truth, happening, |cast| {
                found.add(Act { action, cast: cast.then(roles, &Cast::default()) })
            });
            full.extend(heard.err().map(|limit| (limit, Culprit::Pattern(action))));
        }
        for ((index, sieve), test) in expected.iter_mut().zip(self.state.test.into_iter().cycle()) {
            if let Check::Story { motif, .. } =
                &self.compiled.tests[test].expectations[*index].check
                && !sieve.has_matched()
            {
                let heard = sieve.hear(motif, &mut truth, happening, drop);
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
            self.state.sifter.found.add(Act { action, cast: Cast::of(whom).behind(who) });
        }
    }

    /// Whether an act has speech in it that `who` cannot hear.
    pub(super) fn is_dumb_show(&self, who: Thing, act: &Act) -> bool {
        let (model, world, action) = (self.model, &self.state.world, self.model.action(act.action));
        let is_speech = |(_, cue): (_, &CueSpec)| matches!(*cue, CueSpec::Say { line, .. } if model.line(line).by.is_some());
        action.play.cues().any(is_speech)
            && action.participants(act).all(|it| it != who)
            && !world.hears_in(model, who, world.scene_of(model, act), action.loudness)
    }
}
