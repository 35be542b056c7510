//! How an episode ends.

use crate::WatchedCondition;
use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{
    Act, Bindings, Change, Eval, Expr, LineId, Model, Pattern, Phase, Role, Tick, World,
};
use serde::{Deserialize, Serialize};

/// One way for an episode to end, as written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ending {
    /// The name that the journal and tests know it by.
    pub name: Box<str>,
    /// The name that a reader is shown.
    pub label: Box<str>,
    /// The variables of its pattern.
    pub scope: Vec<Role>,
    /// The act that brings it about, if an act does.
    pub on: Option<Pattern>,
    /// The condition that brings it about. With `on`, it is asked only at the moment of the act.
    pub when: Option<Expr>,
    /// The epilogue.
    pub lines: Vec<LineId>,
}

/// Watches for the endings of one story. Of two that come together, the one written first wins.
#[derive(Clone, Debug, Default)]
pub struct Endings {
    /// By ending, as far as any has been looked at. Only those that no act brings about are watched.
    conditions: Vec<WatchedCondition>,
    matched: Option<(usize, Bindings)>,
}

impl Endings {
    /// Tells it of a change in the world.
    #[inline]
    pub fn hear_change(&mut self, change: Change) {
        self.conditions.iter_mut().for_each(|it| it.hear(change));
    }

    /// The first tick at which time alone could bring one about, if it could.
    #[inline]
    pub fn next_due(&self) -> Option<Tick> {
        self.conditions.iter().filter_map(WatchedCondition::next_due).min()
    }

    /// How many things their quantifiers have gone through in all.
    pub fn things_judged(&self) -> u64 {
        self.conditions.iter().map(WatchedCondition::things_judged).sum()
    }

    /// Takes note of an act whose effect has been committed.
    pub fn hear(
        &mut self,
        endings: &[Ending],
        model: &Model,
        world: &World,
        phase: Phase,
        act: &Act,
    ) {
        let earlier = self.matched.map_or(endings.len(), |(index, _)| index);
        let mut matches = endings[..earlier].iter().enumerate().filter_map(|(index, ending)| {
            let cast = ending.on.as_ref()?.bind(phase, act, &Bindings::default())?;
            let holds = |when| Eval::truth(model, world).holds(when, &cast);
            ending.when.iter().all(holds).then_some((index, cast))
        });
        self.matched = matches.next().or(self.matched);
    }

    /// The ending that the story has come to, and its variables.
    #[inline]
    pub fn reached(
        &mut self,
        endings: &[Ending],
        model: &Model,
        world: &World,
    ) -> Option<(usize, Bindings)> {
        if self.conditions.len() < endings.len() {
            self.conditions.resize_with(endings.len(), Default::default);
        }
        let holds = |(ending, watched): (&Ending, &mut WatchedCondition)| {
            ending.on.is_none()
                && ending.when.as_ref().is_some_and(|it| watched.holds(model, world, it))
        };
        let Some(index) = endings.iter().zip(&mut self.conditions).position(holds) else {
            return self.matched;
        };
        self.matched.filter(|(earlier, _)| *earlier < index).or(Some((index, Bindings::default())))
    }
}
