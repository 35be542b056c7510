//! Finds a run of acts in a story as it is played: this, and later that, unless the other.

use alloc::{boxed::Box, collections::BTreeSet, string::String, vec, vec::Vec};
use greenroom_world::{
    Act, Cast, Code, Eval, KindId, Loader, Pattern, Phase, Role, Saver, Thing, Tick, World, limits,
};
use serde::{Deserialize, Serialize};

/// An act, and what must be true once it has happened.
#[derive(Clone, Debug)]
pub struct Sign {
    pub on: Pattern,
    pub when: Option<Code>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub sign: Sign,
    /// What must not have happened since the step before.
    pub unless: Vec<Sign>,
    /// The least and the most ticks since the step before.
    pub after: Tick,
    pub within: Option<Tick>,
    pub text: Box<str>,
}

/// A run of steps, as written. It has one at least.
#[derive(Clone, Debug)]
pub struct Motif {
    pub steps: Vec<Step>,
    /// The most ticks from the first step to the last.
    pub within: Option<Tick>,
    pub scope: Vec<Role>,
    pub text: Box<str>,
}

/// An act, as it is told to a sieve.
#[derive(Clone, Copy)]
pub struct Happening<'a> {
    pub phase: Phase,
    pub act: &'a Act,
    /// A pattern that takes any action passes this over.
    pub is_background: bool,
}

/// The variables so far, and the ticks of the first step and the latest.
type Partial = (Cast, Tick, Tick);

/// How far one story has got through one motif.
#[derive(Clone, Debug)]
pub struct Sieve {
    /// By step: the matches that are waiting for it.
    waiting: Vec<BTreeSet<Partial>>,
    progress: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedSieve {
    pub pattern: String,
    /// Its steps as written, since an edit to them leaves the rest meaning nothing.
    pub story: String,
    waiting: Vec<(usize, Vec<String>, Tick, Tick)>,
}

impl Sign {
    fn could_be(&self, happening: Happening) -> bool {
        let is_any = self.on.action == Pattern::ANY && !happening.is_background;
        self.on.phase == happening.phase && (is_any || self.on.action == happening.act.action)
    }

    fn bind(
        &self,
        scope: &[Role],
        truth: &mut Eval,
        happening: Happening,
        bound: &Cast,
    ) -> Option<Cast> {
        let cast = self.on.bind(happening.phase, happening.act, bound)?;
        let (schema, world) = (&truth.model.schema, truth.world);
        let fits =
            |(role, it): (&Role, Thing)| it.is_none() || schema.is_a(world.def(it).kind, role.kind);
        (scope.iter().zip(cast.0).all(fits) && self.when.iter().all(|it| truth.holds(it, &cast)))
            .then_some(cast)
    }
}

impl Motif {
    pub fn conditions(&self) -> impl Iterator<Item = &Code> {
        let signs = self.steps.iter().flat_map(|step| step.unless.iter().chain([&step.sign]));
        signs.flat_map(|sign| &sign.when)
    }
}

impl Sieve {
    pub fn new(motif: &Motif) -> Self {
        Self { waiting: vec![BTreeSet::new(); motif.steps.len()], progress: 0 }
    }

    /// Gives `found` the variables of each match that this completes, which is then used up.
    pub fn hear(
        &mut self,
        motif: &Motif,
        truth: &mut Eval,
        happening: Happening,
        mut found: impl FnMut(Cast),
    ) {
        let now = truth.world.now;
        // Last step first, so that one act does not match two steps.
        for (index, step) in motif.steps.iter().enumerate().rev() {
            let (is_next, is_last) =
                (step.sign.could_be(happening), index + 1 == motif.steps.len());
            if !is_next && !step.unless.iter().any(|it| it.could_be(happening)) {
                continue;
            }
            let mut matched = Vec::new();
            if index == 0 {
                let cast = step.sign.bind(&motif.scope, truth, happening, &Cast::default());
                matched.extend(cast.map(|cast| (cast, now)));
            }
            self.waiting[index].retain(|partial| {
                let (bound, first, latest) = partial;
                if is_stale(motif, index, partial, now) {
                    return false;
                } else if is_next
                    && now - latest >= step.after
                    && let Some(cast) = step.sign.bind(&motif.scope, truth, happening, bound)
                {
                    matched.push((cast, *first));
                    // One that leaves a variable open may yet be completed by somebody else.
                    return !is_last || cast != *bound;
                }
                !step.unless.iter().any(|it| {
                    it.could_be(happening)
                        && it.bind(&motif.scope, truth, happening, bound).is_some()
                })
            });
            for (cast, first) in matched {
                self.progress = self.progress.max(index + 1);
                if is_last { found(cast) } else { self.wait(motif, index + 1, (cast, first, now)) }
            }
        }
    }

    /// Keeps a match, in place of those with the same variables that can lead to nothing more than it.
    fn wait(&mut self, motif: &Motif, index: usize, (cast, first, now): Partial) {
        let (step, waiting) = (&motif.steps[index], &mut self.waiting[index]);
        let first = motif.within.map_or(0, |_| first);
        let is_no_better = |&(_, own_first, latest): &Partial, other: (Tick, Tick)| {
            own_first <= other.0
                && (step.within.is_none() || latest <= other.1)
                && (step.after == 0 || latest >= other.1)
        };
        let twins: Vec<Partial> =
            waiting.range((cast, 0, 0)..=(cast, Tick::MAX, Tick::MAX)).copied().collect();
        if twins.iter().any(|twin| is_no_better(&(cast, first, now), (twin.1, twin.2))) {
            return;
        }
        twins
            .iter()
            .filter(|twin| is_no_better(twin, (first, now)))
            .for_each(|twin| _ = waiting.remove(twin));
        if waiting.len() >= limits::PARTIAL_MATCHES {
            waiting.retain(|partial| !is_stale(motif, index, partial, now));
        }
        if waiting.len() < limits::PARTIAL_MATCHES {
            waiting.insert((cast, first, now));
        }
    }

    /// The most steps that have happened in order.
    pub fn progress(&self) -> usize {
        self.progress
    }

    pub fn has_matched(&self) -> bool {
        self.progress == self.waiting.len()
    }

    /// None if nothing is waiting.
    pub fn save(&self, saver: Saver, pattern: &str, motif: &Motif) -> Option<SavedSieve> {
        let names =
            |cast: &Cast| cast.0[..motif.scope.len()].iter().map(|&it| saver.thing(it)).collect();
        let waiting = self.waiting.iter().enumerate().flat_map(|(index, all)| {
            all.iter().map(move |(cast, first, latest)| (index, names(cast), *first, *latest))
        });
        let waiting: Vec<_> = waiting.collect();
        (!waiting.is_empty()).then(|| SavedSieve {
            pattern: pattern.into(),
            story: (*motif.text).into(),
            waiting,
        })
    }

    pub fn load(&mut self, loader: &mut Loader, world: &World, saved: &SavedSieve) {
        for (index, names, first, latest) in &saved.waiting {
            let cast = loader.cast(world, names, &vec![KindId::THING; names.len()]);
            if let Some((waiting, cast)) = self.waiting.get_mut(*index).zip(cast) {
                waiting.insert((cast, *first, *latest));
            }
        }
    }
}

fn is_stale(motif: &Motif, index: usize, &(_, first, latest): &Partial, now: Tick) -> bool {
    motif.within.is_some_and(|most| now - first > most)
        || motif.steps[index].within.is_some_and(|most| now - latest > most)
}
