//! What the player, the game and its engine say of the performance.

use crate::{
    ActRunner, Context,
    offers::{OpenOffer, offerings},
    stage::Leaf,
};
use alloc::{format, string::String, vec::Vec};
use greenroom_talk::SocialView;
use greenroom_world::{Act, ActKey, CueId, Datum, Event, Failure, Model, Offering, Thing};

impl ActRunner {
    /// What the players are being offered now.
    pub fn offerings(&self, social: SocialView) -> Vec<Offering> {
        let offers = OpenOffer::all(social.model, &self.acts, &self.trees, &self.stage);
        offers.flat_map(|it| offerings(social, it.offer, &it.scope)).collect()
    }

    /// Whether a player has been asked something, and has yet to answer.
    pub fn is_asking(&self, model: &Model, who: Thing) -> bool {
        let mut offers = OpenOffer::all(model, &self.acts, &self.trees, &self.stage);
        offers.any(|it| it.offer.asked(model, &it.scope) == who)
    }

    /// Gives the player's answer to the oldest question that has it open. False if none has.
    pub fn answer_offer(&mut self, cx: &mut Context, act: &Act) -> bool {
        let found = OpenOffer::all(cx.model, &self.acts, &self.trees, &self.stage)
            .find_map(|it| Some((it.find(cx.social(), act)?, it)));
        let Some((chosen, OpenOffer { leaf, offer, .. })) = found else { return false };
        self.with_executor(cx, leaf.act, |executor| executor.answer(leaf.node, offer, chosen));
        true
    }

    /// Takes the engine's word on how a cue ended, and the values for its ports. The error is for the engine's author.
    pub fn answer(
        &mut self,
        cx: &mut Context,
        id: CueId,
        result: Result<(), Failure>,
        outputs: &[(String, Datum)],
    ) -> Result<(), String> {
        let standing = self.shared.questions.get(&id).copied();
        let Some(Leaf { act, node }) = self.stage.awaited_leaf(id)?.or(standing) else {
            return Ok(());
        };
        self.stage.hear(id, result);
        let stray = self.with_executor(cx, act, |executor| {
            // One that could not be answered just now keeps the answer that it had.
            if standing.is_some() && !matches!(result, Err(Failure::Hindered(_))) {
                executor.change_answer(node, id, result.is_ok());
            }
            executor.hear_outputs(node, outputs)
        });
        stray.map_err(|what| format!("cue {id} has ended, but has {what}"))
    }

    /// Takes the engine's word that a cue has passed the signal `name`, which `is_it` recognises among the cue's own.
    pub fn signal(
        &mut self,
        cx: &mut Context,
        id: CueId,
        name: &str,
        is_it: impl Fn(&str) -> bool,
    ) -> Result<(), String> {
        let Some(Leaf { act, node }) = self.stage.awaited_leaf(id)? else { return Ok(()) };
        let is_known = self.with_executor(cx, act, |executor| executor.hear_signal(node, is_it));
        is_known
            .then(|| self.trees.prompt(act))
            .ok_or_else(|| format!("cue {id} has no signal {name:?}"))
    }

    /// Whether the engine has said something that has yet to be acted on.
    pub fn has_answers(&self) -> bool {
        self.stage.has_answers()
    }

    /// Tells a walker that the engine has said where they are. `elsewhere` is for another place than before.
    pub fn posed(&mut self, who: Thing, elsewhere: bool) {
        self.stage.posed(who, elsewhere);
    }

    /// Whether a walk is under way for this thing.
    pub fn is_walking(&self, who: Thing) -> bool {
        self.stage.walks[who.index()].cue.is_some()
    }

    /// Shares out the cues in flight between the engine and the built-in stage again, after its abilities change or a `new` one connects.
    pub fn recast(&mut self, cx: &mut Context, new: bool) {
        self.stage.hand_over(cx);
        self.stage.take_back(cx, new);
    }

    /// Lets the game take a character from the story, or give them back.
    pub fn hold(&mut self, cx: &mut Context, who: Thing, held: bool) {
        if self.claims().is_held(who) == held {
            return;
        } else if held {
            self.interrupt(cx, who, ActKey::default());
            self.holdings.give_to_game(who);
        } else {
            self.holdings.take_from_game(who);
            self.freed(cx, who);
            self.errands.is_stirred = true;
        }
        cx.journal.write(cx.world.now, cx.world.place_of(who), Event::Held { who, held });
    }

    /// Those whom the game has.
    pub fn held(&self) -> Vec<Thing> {
        self.holdings.game_held.iter().copied().collect()
    }

    /// Sends again each cue in flight, as it now stands.
    pub fn repeat_cues(&mut self, cx: &mut Context) {
        for key in self.acts.keys_in_order() {
            if !self.acts[key].tree(cx.model).nodes.is_empty() {
                self.with_executor(cx, key, |executor| executor.repeat_cues());
            }
        }
        cx.journal.cues.sort_by_key(|cue| cue.id);
    }
}
