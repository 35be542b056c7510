//! What one character takes in of the journal, judged as the story now stands.

use crate::Story;
use greenroom_world::{Act, Thing};

/// Whether `who` takes in an act: by ear if it has a `speaker`, and otherwise by eye.
pub fn takes_in(story: &Story, who: Thing, act: &Act, speaker: Option<Thing>) -> bool {
    let (compiled, world) = (story.compiled(), story.world());
    let (model, action) = (&compiled.model, compiled.model.action(act.action));
    let (place, spot) = world.scene_of(model, act);
    let is_a_thought = compiled.rules.rule_of(act.action).is_some() && action.at.is_none();
    let senses = world.perception(model);
    let is_near = match speaker {
        Some(by) => senses.hears_in(who, (world.place_of(by), by), action.loudness),
        None => place.is_none() || senses.sees_in(who, place, spot),
    };
    story.takes_part(who, act) || (is_near && !is_a_thought)
}
