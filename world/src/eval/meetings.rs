//! Meetings: events that ask a player something in person, and wait for the answer however long it takes.
//!
//! One waits for the player to be there, and if it is broken off, to be back. Any other event may be needed for the story to end, and so does not.

use crate::{Act, Eval, Fact, Model, Thing, TreeOp, World};

impl Eval<'_> {
    /// Whether each player whom an event asks is where it is held, or if it is held nowhere, with someone else who is in it.
    pub(crate) fn are_players_at(&mut self, act: &Act) -> bool {
        let (model, world, action) = (self.model, self.world, self.model.action(act.action));
        let venue = venue_of(model, act);
        let is_other = |&it: &Thing| world.is_character(it) && !model.is_player(it);
        let mut players = asked_in(model, act);
        players.all(|player| {
            let place = self.read(Fact::place(player)).thing();
            let mut is_at = |host: Thing| {
                self.read(Fact::place(host));
                host == place || world.sides_of(model, host).contains(&place)
            };
            match venue {
                Some(venue) => is_at(venue),
                None => action.participants(act).filter(is_other).any(is_at),
            }
        })
    }

    /// Whether a meeting must wait for a player: they are not where it is held, or they were at it and have gone elsewhere.
    pub fn awaits_a_player(&mut self, act: &Act) -> bool {
        let action = self.model.action(act.action);
        (venue_of(self.model, act).is_some() || self.world.is_unfinished_meeting(&action.bare(act)))
            && !self.are_players_at(act)
    }
}

/// Where an event is held, unless it goes to wherever a player is.
fn venue_of(model: &Model, act: &Act) -> Option<Thing> {
    let venue = model.action(act.action).conversation()?.venue?.of(&act.cast);
    (!model.is_player(venue)).then_some(venue)
}

/// The players' characters who are in an event's dialogue, or whom it asks something with no timeout.
fn asked_in<'a>(model: &'a Model, act: &'a Act) -> impl Iterator<Item = Thing> + use<'a> {
    let asked = model.action(act.action).play.outline().flat_map(|op| match op {
        TreeOp::Choice(offer) if offer.timeout.is_none() => core::slice::from_ref(&offer.who),
        TreeOp::Dialogue(dialogue) => &dialogue.company,
        _ => &[],
    });
    asked.map(|it| it.of(&act.cast)).filter(|&it| model.is_player(it) && !model.is_unseen(it))
}

impl Model {
    /// Whether an event is a meeting with this player, and so is not to fetch them.
    pub fn is_meeting_with(&self, act: &Act, who: Thing) -> bool {
        self.is_player(who) && asked_in(self, act).any(|it| it == who)
    }
}

impl World {
    /// Notes that an event which is under way is a meeting, if it asks a player who is there.
    pub fn notice_meeting(&mut self, model: &Model, act: &Act) {
        if asked_in(model, act).next().is_some() && Eval::truth(model, self).are_players_at(act) {
            self.note_meeting(model.action(act.action).bare(act));
        }
    }
}
