//! How long the game's own clips and animations are, where the writer has said.

use greenroom_text::Phrasebook;
use greenroom_world::{Model, Thing, Tick, Utterance, World, hash_text};

fn listed(model: &Model, world: &World, id: u64, who: Thing) -> Option<Tick> {
    let lengths = &model.words.lengths;
    lengths.get(&(id, world.def(who).hash)).or_else(|| lengths.get(&(id, 0))).copied()
}

/// Clips go by the scenario's own language, so that a translation changes nothing in the story.
#[inline]
pub(crate) fn of_line(model: &Model, world: &World, utterance: &Utterance) -> Option<Tick> {
    if model.words.lengths.is_empty() {
        return None;
    }
    let line = model.line(utterance.line);
    let who = line.by.map_or(Thing::NONE, |by| by.of(&utterance.cast));
    let clip = Phrasebook { model, world, language: 0 }.clip(utterance);
    listed(model, world, hash_text(&clip), who).or_else(|| listed(model, world, line.hash, who))
}

#[inline]
pub(crate) fn of_cue(model: &Model, world: &World, name: u32, who: Thing) -> Option<Tick> {
    if model.words.lengths.is_empty() {
        return None;
    }
    listed(model, world, hash_text(&model.cue_names[name as usize]), who)
}
