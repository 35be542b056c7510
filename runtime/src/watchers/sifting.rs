//! Sifting: the scenario's patterns, and the stories that a test expects.

use crate::{
    commit::Committer,
    compiled::{Check, Compiled},
};
use greenroom_narrative::{Happening, SavedMatcher, SequenceMatcher};
use greenroom_world::{Act, Bindings, Eval, Loader, Phase, Saver, Thing, World, limits::Culprit};

#[derive(Clone, Default)]
pub(crate) struct Sifter {
    /// One for each way to a pattern.
    named: Vec<SequenceMatcher>,
    /// Each with the index of its expectation.
    pub(crate) expected: Vec<(usize, SequenceMatcher)>,
    /// The index of the test that is being played.
    test: Option<usize>,
}

impl Sifter {
    pub(crate) fn new(compiled: &Compiled, test: Option<usize>) -> Self {
        let expectations =
            test.iter().flat_map(|&test| &compiled.tests[test].expectations).enumerate();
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
            test,
        }
    }

    pub(crate) fn save(&self, saver: Saver, compiled: &Compiled) -> Vec<SavedMatcher> {
        // A test is not carried on from a save.
        let Self { named, expected: _, test: _ } = self;
        let ways = named.iter().zip(&compiled.patterns);
        ways.filter_map(|(matcher, (action, sequence))| {
            matcher.save(saver, saver.model.action(*action), sequence)
        })
        .collect()
    }

    pub(crate) fn load(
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
                Some(way) => {
                    let (action, sequence) = &compiled.patterns[way];
                    let pattern = (compiled.model.action(*action), sequence);
                    self.named[way] = SequenceMatcher::load(loader, world, pattern, saved);
                }
                None => loader.note(format!(
                    "the pattern \"{}\" has changed, and is looked for afresh",
                    saved.pattern
                )),
            }
        }
    }

    #[inline]
    pub(crate) fn sift(&mut self, cx: &mut Committer, phase: Phase, act: &Act) {
        let Self { named, expected, test } = self;
        if named.is_empty() && expected.is_empty() {
            return;
        }
        let (compiled, model, (world, found)) = (cx.compiled, cx.model, cx.patterns());
        let happening =
            Happening { phase, act, is_background: world.is_background(model, act, |_| false) };
        let (mut truth, mut full) = (Eval::truth(model, world), Vec::new());
        for (matcher, &(action, ref sequence)) in named.iter_mut().zip(&compiled.patterns) {
            let roles = model.action(action).roles.len();
            let heard = matcher.hear(sequence, &mut truth, happening, |cast| {
                found.add(Act { action, cast: cast.then(roles, &Bindings::default()) })
            });
            full.extend(heard.err().map(|limit| (limit, Culprit::Pattern(action))));
        }
        for ((index, matcher), test) in expected.iter_mut().zip((*test).into_iter().cycle()) {
            if let Check::Story { sequence, .. } = &compiled.tests[test].expectations[*index].check
                && !matcher.has_matched()
            {
                let heard = matcher.hear(sequence, &mut truth, happening, drop);
                let culprit = Culprit::Expectation(test as u32, *index as u32);
                full.extend(heard.err().map(|limit| (limit, culprit)));
            }
        }
        full.into_iter().for_each(|(limit, culprit)| cx.note_limit(limit, Thing::NONE, culprit));
    }
}
