//! The questions that the player has yet to answer.

use crate::{ActRunner, Context, runner::tree_of};
use alloc::vec::Vec;
use greenroom_world::{Act, ActKey, Eval, Model, Offer, TreeOp, Utterance, World};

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

impl ActRunner {
    /// Each with its act and its node, the oldest first.
    fn offers<'m>(&self, model: &'m Model) -> Vec<(u64, ActKey, u32, &'m Offer)> {
        let mut found = Vec::new();
        for cue in self.stage.cues.values().filter(|cue| cue.id != 0 && model.is_player(cue.who)) {
            let running = &self.acts[cue.leaf.act];
            let tree = tree_of(model.action(running.act.action), running.step);
            if let TreeOp::Choice(offer) = &tree.nodes[cue.leaf.node as usize].op {
                found.push((cue.order, cue.leaf.act, cue.leaf.node, &**offer));
            }
        }
        found.sort_unstable_by_key(|(order, ..)| *order);
        found
    }

    /// What the player could answer now, each with its label.
    pub fn open_answers(&self, model: &Model, world: &World) -> Vec<(Act, Utterance)> {
        let offers = self.offers(model).into_iter();
        offers
            .flat_map(|(_, key, _, offer)| answers(model, world, offer, &self.acts[key].act))
            .collect()
    }

    /// False if that answer is not open.
    pub fn answer_offer(&mut self, cx: &mut Context, act: &Act) -> bool {
        let found = self.offers(cx.model).into_iter().find_map(|(_, key, node, offer)| {
            let open = offer.open(&mut Eval::truth(cx.model, cx.world), &self.acts[key].act.cast);
            let (index, _) = open.into_iter().find(|(_, answer)| answer.action == act.action)?;
            Some((key, node, offer, index))
        });
        let Some((key, node, offer, index)) = found else { return false };
        self.with_executor(cx, key, |executor| executor.answer(node, offer, Some(index)));
        true
    }
}
