//! Meetings: events that ask a player something in person, and wait for the answer however long it takes.
//!
//! One that is broken off waits for the player to be back. Any other event may be needed for the story to end, and so does not.

use crate::{Act, Eval, Fact, Model, Thing, TreeNode, TreeOp, World};

impl Eval<'_> {
    /// Whether each player whom an event asks is where it is held, or if it is held nowhere, with someone else who is in it.
    pub(crate) fn are_players_at(&mut self, act: &Act) -> bool {
        let (model, world, action) = (self.model, self.world, self.model.action(act.action));
        let venue = action.conversation().and_then(|it| it.venue).map(|it| it.of(&act.cast));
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

    /// Whether an event was broken off, and a player who was at it has gone elsewhere.
    pub fn is_walked_out_of(&mut self, act: &Act) -> bool {
        let bare = self.model.action(act.action).bare(act);
        self.world.is_unfinished_meeting(&bare) && !self.are_players_at(act)
    }
}

/// The players' characters whom an event asks something with no timeout.
fn asked_in<'a>(model: &'a Model, act: &'a Act) -> impl Iterator<Item = Thing> + use<'a> {
    let asked = |node: &TreeNode| match &node.op {
        TreeOp::Choice(offer) if offer.timeout.is_none() => Some(offer.who.of(&act.cast)),
        _ => None,
    };
    model
        .action(act.action)
        .play
        .nodes
        .iter()
        .filter_map(asked)
        .filter(|&it| model.is_player(it) && !model.is_unseen(it))
}

impl World {
    /// Notes that an event has begun. It is a meeting if it asks a player, who is there or is brought there.
    pub fn begin_event(&mut self, model: &Model, act: &Act) {
        let action = model.action(act.action);
        let gathers = action.conversation().is_some_and(|it| it.venue.is_some());
        if asked_in(model, act).next().is_some()
            && (gathers || Eval::truth(model, self).are_players_at(act))
        {
            self.note_meeting(action.bare(act));
        }
    }
}
