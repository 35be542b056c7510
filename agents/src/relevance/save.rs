//! Which beliefs and memories were being kept, in a save.
//!
//! What nothing reads is not kept. So if an edit or a new release makes a character read something new, what they
//! have of it may lack what they witnessed, and a load must say so.

use super::{BeliefRelevance, Interest, Subject};
use alloc::{
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec::Vec,
};
use greenroom_world::{ActionId, Fact, FieldId, KindId, Loader, Model, Saver, Thing, World};
use serde::{Deserialize, Serialize};

/// Each list is under a character who stands for all that one element declared, or under none for everyone.
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedRelevance {
    /// Each as `name of thing`, or `name of any kind`.
    beliefs: Vec<(Option<String>, Vec<String>)>,
    /// The actions that characters count for themselves.
    memories: Vec<(Option<String>, String)>,
    /// The actions that are counted in truth.
    counted: Vec<String>,
}

/// By part: its first character.
fn firsts(world: &World) -> BTreeMap<u32, Thing> {
    let characters = world.roster().members(KindId::CHARACTER).iter().rev();
    characters.map(|&who| (world.def(who).part, who)).collect()
}

fn written(model: &Model, world: &World, (field, subject): Interest) -> String {
    let field = &model.schema.field(field).name;
    match subject {
        Subject::Named(thing) => format!("{field} of {}", world.def(thing).name),
        Subject::Any(kind) => format!("{field} of any {}", model.schema.kind(kind).name),
    }
}

impl BeliefRelevance {
    fn lists<'a>(
        &'a self,
        firsts: &'a BTreeMap<u32, Thing>,
    ) -> impl Iterator<Item = (Option<Thing>, &'a [Interest])> {
        let own = firsts.iter().map(|(&part, &who)| (Some(who), &self.parts[part as usize][..]));
        [(None, &self.common[..])].into_iter().chain(own).filter(|(_, list)| !list.is_empty())
    }

    fn memories(&self, firsts: &BTreeMap<u32, Thing>) -> Vec<(Option<Thing>, ActionId)> {
        let whose = |&(action, part): &(ActionId, Option<u32>)| match part {
            Some(part) => Some((Some(*firsts.get(&part)?), action)),
            None => Some((None, action)),
        };
        let mut memories: Vec<_> = self.recalls.iter().filter_map(whose).collect();
        memories.sort_unstable();
        memories
    }

    pub(crate) fn save(&self, saver: Saver, world: &World) -> SavedRelevance {
        let (model, firsts) = (saver.model, firsts(world));
        let name = |who: Option<Thing>| who.map(|who| saver.thing(who));
        let list = |(who, list): (_, &[Interest])| {
            (name(who), list.iter().map(|&it| written(model, world, it)).collect())
        };
        let memory = |(who, action)| (name(who), model.action(action).name.to_string());
        let counted = model.actions.iter().filter(|it| it.is_recalled);
        SavedRelevance {
            beliefs: self.lists(&firsts).map(list).collect(),
            memories: self.memories(&firsts).into_iter().map(memory).collect(),
            counted: counted.map(|it| it.name.to_string()).collect(),
        }
    }

    /// Notes a misfit for each belief or count that is read now, was not kept then, and may be the worse for that.
    pub(crate) fn compare(&self, loader: &mut Loader, world: &World, saved: &SavedRelevance) {
        let (model, firsts) = (loader.model, firsts(world));
        if self.save(world.saver(model), world) == *saved {
            return;
        }
        let SavedRelevance { beliefs, memories, counted: was_counted } = saved;
        let is_for = |saved: &Option<String>, who: Option<Thing>| {
            saved
                .as_ref()
                .is_none_or(|saved| who.is_some_and(|who| *world.def(who).name == **saved))
        };
        for (who, relevance) in self.lists(&firsts) {
            let was = beliefs.iter().filter(|(own, _)| is_for(own, who)).flat_map(|(_, list)| list);
            let was_kept = |it: Interest| was.clone().any(|own| *own == written(model, world, it));
            let is_lost = |fact: &Fact| {
                let kinds = model.schema.lineage(world.def(fact.of).kind).map(Subject::Any);
                who.is_none_or(|who| {
                    world.def(who).in_crowd
                        || world.belief(model, who, *fact) != world.truth(model, *fact)
                }) && !kinds.chain([Subject::Named(fact.of)]).any(|it| was_kept((fact.field, it)))
            };
            for &(field, subject) in relevance.iter().filter(|&&it| !was_kept(it)) {
                let mut changed =
                    changed(model, world, field).filter(|it| subject.covers(model, world, it.of));
                if let Some(fact) = changed.find(is_lost) {
                    let (who, fact) = (
                        who.map_or("characters", |who| &world.def(who).name),
                        world.notation(model).fact(fact),
                    );
                    loader.note(format!("{who} had no cause to keep track of {fact}, and may not know that it has changed"));
                }
            }
        }
        let counted = (0..).map(ActionId).zip(&model.actions).filter(|(_, it)| it.is_recalled);
        let uncounted = counted.filter(|(_, it)| !was_counted.iter().any(|own| *own == *it.name));
        let was_kept = |&(who, action): &(Option<Thing>, ActionId)| {
            memories
                .iter()
                .any(|(own, name)| is_for(own, who) && **name == *model.action(action).name)
        };
        let forgotten = self.memories(&firsts).into_iter().filter(|it| !was_kept(it));
        for (who, action) in
            uncounted.map(|(id, _)| (None, id)).chain(forgotten).filter(|_| world.now > 0)
        {
            let name = &model.action(action).name;
            let whose = who.map(|who| format!(" for {}", world.def(who).name)).unwrap_or_default();
            loader.note(format!(
                "what is newly asked of \"{name}\", by times, since or doing, counts from here on{whose}"
            ));
        }
    }
}

/// The facts of a field that are not as they were at the opening.
fn changed(model: &Model, world: &World, field: FieldId) -> impl Iterator<Item = Fact> {
    world
        .facts_of(model, field)
        .filter(|&fact| world.cell(model, fact) != world.opening_cell(model, fact))
}
