//! What the player could do now, and whether they must wait.

use super::Story;
use crate::{
    menu::{Choice, Menu, answer},
    sources::{Listed, narrator::social, player::options::openings},
    state::State,
};
use greenroom_talk::{Effects, Narrator};
use greenroom_world::{Act, RecordId, Thing, Topic};

impl Story {
    /// What the first player could answer, and then what they could start, with those of one group, and of one topic, together. It changes nothing in the story.
    pub fn choices(&mut self) -> Vec<Choice> {
        self.choices_about(None).0
    }

    /// The first player's choices that have to do with a thing or a topic, and whether there may be more.
    pub fn choices_about(&mut self, about: Option<Topic>) -> (Vec<Choice>, bool) {
        self.choices_of(self.model().first_player(), about)
    }

    /// One player's choices, or those that have to do with a thing or a topic, and whether there may be more.
    pub fn choices_of(&mut self, who: Thing, about: Option<Topic>) -> (Vec<Choice>, bool) {
        self.choices_as(who, about, |_, act| Some(*act))
    }

    /// One player's choices, each worded as the act that `seeming` gives for it, or left out if that gives none.
    pub(crate) fn choices_as(
        &mut self,
        who: Thing,
        about: Option<Topic>,
        seeming: impl Fn(&Self, &Act) -> Option<Act>,
    ) -> (Vec<Choice>, bool) {
        if self.is_over() {
            return (Vec::new(), false);
        }
        let (offers, is_cut) = self.openings(who, about, 0);
        let (world, menu) = (self.world(), Menu(self.phrasebook()));
        let answers = self.runner().open_answers(self.model(), world).into_iter();
        let answers = answers.filter(|(act, _)| about.is_none() && act.performer() == who);
        let answers = answers.map(|(act, label)| answer(menu.0, &act, &label));
        let record = |id: Option<RecordId>| id.map(|id| world.knowledge().get(id));
        let acts = offers.iter().filter_map(|(act, id)| {
            let choice = menu.choice(&seeming(self, act)?, record(*id));
            Some(Choice { act: self.notation().act(act), ..choice })
        });
        (answers.chain(acts).collect(), is_cut)
    }

    /// The acts that a player could start, and whether there may be more. `roll` chooses among too many.
    pub(super) fn openings(
        &mut self,
        who: Thing,
        about: Option<Topic>,
        roll: u64,
    ) -> (Vec<(Act, Option<RecordId>)>, bool) {
        let State { world, runner, .. } = &*self.state;
        openings(self.scenario.compiled(), (world, runner), who, about, roll)
    }

    /// Gives `take` each act that the rules allow a character, with its effects and its score before the dice.
    pub fn rate_options(&mut self, who: Thing, take: impl FnMut(Act, Effects, f64)) {
        let social = social(self.scenario.compiled(), &self.state.world);
        self.state.sources.narrator.rate_all(social, who, take);
    }

    /// Whether the first player has an act of their own under way, and whether they must wait for an event, or for talk around them.
    pub fn engagement(&self) -> (bool, bool) {
        let (model, State { runner, sources, world, .. }) = (self.model(), &*self.state);
        let who = model.first_player();
        let is_beside =
            |it: Thing| world.is_character(it) && world.place_of(it) == world.place_of(who);
        let mut talk = runner.acts().of(Narrator::ID);
        let is_acting = sources.player.is_acting(model, runner, who);
        let is_in_an_event = who.is_some() && runner.acts().act(runner.family_of(who)).is_some();
        let is_in_talk = is_in_an_event
            || talk.any(|act| model.action(act.action).participants(act).any(is_beside));
        (
            is_acting,
            is_in_talk
                && runner.open_answers(model, world).iter().all(|(act, _)| act.performer() != who),
        )
    }
}
