//! The questions that the player has yet to answer.

use crate::{
    acts::ActTable,
    stage::{Leaf, Stage},
    tree_state::TreeStates,
};
use alloc::vec::Vec;
use greenroom_talk::SocialView;
use greenroom_world::{Act, Bindings, Eval, Model, Offer, Offering, Opening, TreeOp};

/// A choice in a tree that is waiting for the player.
pub(crate) struct OpenOffer<'m> {
    pub(crate) leaf: Leaf,
    pub(crate) offer: &'m Offer,
    /// The cast of the act whose tree it is in, with what has been picked.
    pub(crate) scope: Bindings,
}

/// What the player has chosen of an offer.
#[derive(Clone, Copy)]
pub(crate) enum Chosen {
    Answer(Opening),
    Talk(Act),
}

impl<'m> OpenOffer<'m> {
    /// Every open offer, the oldest first.
    pub(crate) fn all(
        model: &'m Model,
        acts: &ActTable,
        trees: &TreeStates,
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
            Some(Self { leaf, offer, scope: trees.scope(leaf.act, &running.act.cast) })
        })
    }

    /// What an act would choose of it, if that is open.
    pub(crate) fn find(&self, social: SocialView, act: &Act) -> Option<Chosen> {
        let (model, Self { offer, scope, .. }) = (social.model, self);
        let mut openings = offer.openings(&mut Eval::truth(model, social.world), scope).into_iter();
        let answer =
            openings.find(|it| it.is_open && offer.act(model, it.index, &it.scope) == *act);
        let talk = || talk(social, offer, scope).contains(act).then_some(Chosen::Talk(*act));
        answer.map(Chosen::Answer).or_else(talk)
    }
}

/// The acts of talk that an offer has just now.
pub(crate) fn talk(social: SocialView, offer: &Offer, scope: &Bindings) -> Vec<Act> {
    let who = offer.asked(social.model, scope);
    offer.talk.as_ref().map_or(Vec::new(), |it| social.remarks(who, it.to.of(scope), &it.rules))
}

/// What the player is shown of an offer.
pub(crate) fn offerings(social: SocialView, offer: &Offer, scope: &Bindings) -> Vec<Offering> {
    let SocialView { model, world, .. } = social;
    let openings = offer.openings(&mut Eval::truth(model, world), scope).into_iter();
    let answers = openings.map(|Opening { index, scope, is_open }| Offering {
        act: offer.act(model, index, &scope),
        label: Some(world.utterance(model, offer.answers[index].label, scope, 0)),
        is_open,
    });
    let talk = talk(social, offer, scope).into_iter();
    talk.map(|act| Offering { act, label: None, is_open: true }).chain(answers).collect()
}
