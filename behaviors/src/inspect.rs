//! What a character is in the middle of, for the studio to draw.

use crate::{
    ActRunner,
    runner::{Step, tree_of},
};
use alloc::vec::Vec;
use greenroom_world::{Act, ActKey, Channels, Model, Rank, Thing, Tree};

pub struct Doing<'a> {
    pub act: Act,
    pub rank: Rank,
    /// How far it has got, in a word.
    pub step: &'static str,
    pub tree: &'a Tree,
    /// Its running leaves.
    pub leaves: Vec<u32>,
}

impl ActRunner {
    /// The events and the acts that have a claim on `who`, or that `who` performs, the outermost first.
    pub fn doings<'a>(&self, model: &'a Model, who: Thing) -> Vec<Doing<'a>> {
        let has_them = |key: &ActKey| {
            self.acts[*key].act.performer() == who
                || self.claims.holds(who, Channels::ALL).any(|hold| hold.act == *key)
                || self
                    .ensemble
                    .engaged
                    .get(&who)
                    .is_some_and(|&it| it == *key || self.ensemble.family(it) == *key)
        };
        let mut keys: Vec<ActKey> = self.keys_in_order().into_iter().filter(has_them).collect();
        keys.sort_by_key(|&key| (!self.ensemble.companies.contains_key(key), self.acts[key].began));
        let doings = keys.into_iter().map(|key| &self.acts[key]).map(|running| Doing {
            act: running.act,
            rank: running.rank,
            step: match running.step {
                Step::Approaching => "approaching",
                Step::Waiting => "waiting",
                Step::Playing | Step::Hosting => "playing",
                Step::Failing(_) => "failing",
            },
            tree: tree_of(model.action(running.act.action), running.step),
            leaves: running.leaves.iter().map(|&(node, _)| node).collect(),
        });
        doings.collect()
    }
}
