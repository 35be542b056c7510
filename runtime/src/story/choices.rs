//! What the player could do now, and whether they must wait.

use super::Story;
use crate::{
    menu::{Choice, Menu, answer},
    sources::{Listed, narrator::social, player::options::openings},
    state::State,
};
use greenroom_talk::{Effects, Narrator};
use greenroom_world::{Act, Offering, RecordId, Thing, Topic};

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
        let mut asked = self.offerings();
        asked.retain(|it| it.is_open && about.is_none() && it.act.performer() == who);
        let answers = asked.iter().map(|it| answer(menu.0, it));
        let record = |id: Option<RecordId>| id.map(|id| world.knowledge().get(id));
        let others = offers.iter().filter(|(act, _)| asked.iter().all(|it| it.act != *act));
        let acts = others.filter_map(|(act, id)| {
            let taken = seeming(self, act)?;
            let choice = menu.choice(&taken, record(*id));
            Some(if taken == *act {
                choice
            } else {
                Choice { act: self.notation().act(act), ..choice }
            })
        });
        (answers.chain(acts).collect(), is_cut)
    }

    pub(super) fn offerings(&self) -> Vec<Offering> {
        self.runner().offerings(social(self.scenario.compiled(), self.world()))
    }

    /// The answers to what the first player has been asked, each with whether it can be given. It is empty if they have been asked nothing.
    pub fn question(&self) -> Vec<(Choice, bool)> {
        let own = self
            .offerings()
            .into_iter()
            .filter(|it| it.act.performer() == self.model().first_player());
        own.filter(|_| !self.is_over())
            .map(|it| (answer(self.phrasebook(), &it), it.is_open))
            .collect()
    }

    /// Whether a written conversation that the first player is in, or that they are the audience of, is going on.
    pub fn is_conversing(&self) -> bool {
        let (model, who) = (self.model(), self.model().first_player());
        let is_theirs = |act: &Act| {
            let action = model.action(act.action);
            action.play.converses
                && (self.scenario.compiled().is_yarn_alone || self.takes_part(who, act))
        };
        self.runner().acts().all().any(is_theirs)
    }

    /// Whether someone is in an act: by its cast or its tree, or by having joined it.
    pub fn takes_part(&self, who: Thing, act: &Act) -> bool {
        let is_it = |own: Act| own.action == act.action && own.performer() == act.performer();
        self.model().action(act.action).participants(act).any(|it| it == who)
            || self.runner().engagement_of(who).is_some_and(is_it)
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
        let is_unasked = !(is_acting || is_in_talk) || !runner.is_asking(model, who);
        (is_acting && is_unasked, is_in_talk && is_unasked)
    }
}
