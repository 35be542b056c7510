//! What a character is in the middle of, for the studio to draw.

use crate::{ActRunner, acts::Step};
use alloc::vec::Vec;
use greenroom_world::{Act, ActKey, Model, Rank, Thing, Tree};

/// One act in progress, with the state of its tree.
pub struct Doing<'a> {
    /// The act or the event.
    pub act: Act,
    /// The rank that it was proposed at.
    pub rank: Rank,
    /// How far it has got: "approaching", "waiting", "playing" or "failing".
    pub step: &'static str,
    /// The tree that it is running at that step.
    pub tree: &'a Tree,
    /// The tree's running leaves, as indices into its nodes.
    pub leaves: Vec<u32>,
}

impl ActRunner {
    /// The act that has this key, with whatever its answers have picked after its own cast.
    pub fn scoped(&self, key: ActKey) -> Option<Act> {
        self.acts.act(key).map(|act| Act { cast: self.trees.scope(key, &act.cast), ..act })
    }

    /// The events and the acts that have a claim on `who`, or that `who` performs, the outermost first.
    pub fn doings<'a>(&self, model: &'a Model, who: Thing) -> Vec<Doing<'a>> {
        let events = &self.holdings.events;
        let has_them = |&key: &ActKey| {
            self.acts[key].act.performer() == who
                || self.holdings.acts_on(who).any(|own| own == key)
                || [events.event_of(who), events.family_of(who)].contains(&Some(key))
        };
        let mut keys = Vec::from_iter(self.acts.keys_in_order().into_iter().filter(has_them));
        keys.sort_by_key(|&key| (!events.is_event(key), self.acts[key].began));
        let doings = keys.into_iter().map(|key| &self.acts[key]).map(|running| Doing {
            act: running.act,
            rank: running.rank,
            step: match running.step {
                Step::Approaching => "approaching",
                Step::Waiting => "waiting",
                Step::Playing | Step::Hosting => "playing",
                Step::Failing(_) => "failing",
            },
            tree: running.tree(model),
            leaves: running.leaves.iter().map(|it| it.node).collect(),
        });
        doings.collect()
    }
}
