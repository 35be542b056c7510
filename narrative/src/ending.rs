//! How an episode ends.

use crate::ConditionWatcher;
use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{Act, Bindings, Eval, Expr, LineId, Model, Pattern, Phase, Role, World};

/// One way for an episode to end, as written.
#[derive(Clone, Debug)]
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
    /// What the endings' conditions last read. It must be told of each change.
    pub watcher: ConditionWatcher,
    matched: Option<(usize, Bindings)>,
}

impl Endings {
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
        let nobody = Bindings::default();
        let holds = |truth: &mut Eval| {
            let mut states = endings.iter().map(|it| it.when.as_ref().filter(|_| it.on.is_none()));
            states.position(|when| when.is_some_and(|when| truth.holds(when, &nobody)))
        };
        let Some(index) = self.watcher.look(model, world, holds).flatten() else {
            return self.matched;
        };
        self.matched.filter(|(earlier, _)| *earlier < index).or(Some((index, nobody)))
    }
}
