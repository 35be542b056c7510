//! What an event asks of the player.

use crate::DirectorView;
use greenroom_world::{Act, Player, TreeOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    None,
    /// It has an act that the player may perform, and waits until they attempt that.
    Awaited(Act),
    /// Its first character is the player's, who would be moved through it with no say.
    Puppet,
}

pub(crate) fn players_part(view: DirectorView, event: &Act) -> Part {
    let is_in_it = |player: &Player| {
        !player.embodied
            || view.model.action(event.action).participants(event).any(|it| it == player.thing)
    };
    if !view.model.players.iter().any(is_in_it) {
        return Part::None;
    }
    match first_act(view, &is_in_it, event) {
        Some(act) => Part::Awaited(act),
        None if view.model.is_player(view.world.lead_of(event)) => Part::Puppet,
        None => Part::None,
    }
}

/// The act that the player must attempt for an event to begin, if it is theirs to begin.
pub(crate) fn awaited(view: DirectorView, event: &Act) -> Option<Act> {
    let is_whole = view.spec.event_spec(event.action)?.parts.is_empty();
    let Part::Awaited(act) = players_part(view, event) else { return None };
    is_whole.then_some(act)
}

fn first_act(view: DirectorView, is_in_it: &dyn Fn(&Player) -> bool, event: &Act) -> Option<Act> {
    let nodes = &view.model.action(event.action).play.nodes;
    // What follows a question is the player's by their answer.
    nodes
        .iter()
        .take_while(|node| !matches!(node.op, TreeOp::Choice(_) | TreeOp::Dialogue(_)))
        .find_map(|node| {
            let TreeOp::Do(template, None) = &node.op else { return None };
            let is_event = view.model.action(template.action).event.is_some();
            let mut players = view
                .model
                .players
                .iter()
                .filter(|it| is_in_it(it) && it.may.contains(&template.action));
            let act = (is_event || players.clone().next().is_some())
                .then(|| view.truth().errand(template, &event.cast))??;
            if is_event {
                first_act(view, is_in_it, &act)
            } else {
                players.any(|it| it.thing == act.performer()).then_some(act)
            }
        })
}
