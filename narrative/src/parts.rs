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
    let Some(player) = &view.model.player else { return Part::None };
    let is_named = |thing| thing == player.thing;
    if player.embodied && !view.model.action(event.action).participants(event).any(is_named) {
        return Part::None;
    }
    match first_act(view, player, event) {
        Some(act) => Part::Awaited(act),
        None if view.world.lead_of(event) == player.thing => Part::Puppet,
        None => Part::None,
    }
}

/// The act that the player must attempt for an event to begin, if it is theirs to begin.
pub(crate) fn awaited(view: DirectorView, event: &Act) -> Option<Act> {
    let is_whole = view.spec.event_spec(event.action)?.parts.is_empty();
    let Part::Awaited(act) = players_part(view, event) else { return None };
    is_whole.then_some(act)
}

fn first_act(view: DirectorView, player: &Player, event: &Act) -> Option<Act> {
    let nodes = &view.model.action(event.action).play.nodes;
    // What follows a question is the player's by their answer.
    nodes.iter().take_while(|node| !matches!(node.op, TreeOp::Choice(_))).find_map(|node| {
        let TreeOp::Do(template, None) = &node.op else { return None };
        let is_event = view.model.action(template.action).event.is_some();
        let act = (is_event || player.may.contains(&template.action))
            .then(|| view.truth().errand(template, &event.cast))??;
        if is_event {
            first_act(view, player, &act)
        } else {
            (act.performer() == player.thing).then_some(act)
        }
    })
}
