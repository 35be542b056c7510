//! The questions that the player has yet to answer.

use crate::{
    acts::ActTable,
    stage::{Leaf, Stage},
};
use alloc::vec::Vec;
use greenroom_world::{Act, Eval, Model, Offer, TreeOp, Utterance, World};

/// A choice in a tree that is waiting for the player.
pub(crate) struct OpenOffer<'m> {
    pub(crate) leaf: Leaf,
    pub(crate) offer: &'m Offer,
    /// The act whose tree it is in.
    pub(crate) within: Act,
}

impl<'m> OpenOffer<'m> {
    /// Every open offer, the oldest first.
    pub(crate) fn all(
        model: &'m Model,
        acts: &ActTable,
        stage: &Stage,
    ) -> impl Iterator<Item = Self> {
        let is_players = |cue: &&crate::stage::Cue| cue.id != 0 && model.is_player(cue.who);
        let mut cues: Vec<_> = stage.cues.values().filter(is_players).collect();
        cues.sort_unstable_by_key(|cue| cue.order);
        cues.into_iter().filter_map(|cue| {
            let (leaf, running) = (cue.leaf, &acts[cue.leaf.act]);
            let TreeOp::Choice(offer) = &running.tree(model).nodes[leaf.node as usize].op else {
                return None;
            };
            Some(Self { leaf, offer, within: running.act })
        })
    }

    /// The index of the open answer that an act gives.
    pub(crate) fn index_of(&self, model: &Model, world: &World, act: &Act) -> Option<usize> {
        let open = self.offer.open(&mut Eval::truth(model, world), &self.within.cast);
        let is_theirs = self.offer.who.of(&self.within.cast) == act.performer();
        open.into_iter()
            .find(|(_, answer)| is_theirs && answer.action == act.action)
            .map(|(index, _)| index)
    }
}

/// The answers that are open, each with its label.
pub(crate) fn answers(
    model: &Model,
    world: &World,
    offer: &Offer,
    within: &Act,
) -> Vec<(Act, Utterance)> {
    let open = offer.open(&mut Eval::truth(model, world), &within.cast).into_iter();
    let label = |line| world.utterance(model, line, within.cast, 0);
    open.map(|(index, answer)| (offer.act(index, &within.cast), label(answer.label))).collect()
}
