//! Events in progress, in a save: whom each holds, and the acts that its tree is waiting for.

use crate::{
    ActRunner,
    errands::{Errand, Errands},
    executor::RunningLeaf,
};
use alloc::{string::String, vec::Vec};
use greenroom_world::{
    Act, ActKey, Company, KindId, Loader, Rank, SavedAct, Saver, World, form::Character,
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedEvent {
    /// Each with its group's name.
    members: Vec<(String, String)>,
    holds: Vec<String>,
    errands: Vec<SavedErrand>,
}

/// An errand's place among all errands, its leaf, its act, and if it has begun, which of its performer's rolls it has.
#[derive(Serialize, Deserialize)]
struct SavedErrand(usize, u32, SavedAct, Option<u64>);

impl ActRunner {
    pub(super) fn save_event(&self, saver: Saver, key: ActKey) -> Option<SavedEvent> {
        let Company { members, characters } = self.holdings.events.companies.get(key)?;
        let event = saver.model.action(self.acts[key].act.action).event.as_ref();
        let groups = event.map_or(&[][..], |event| &event.groups);
        let member =
            |&(group, member): &(usize, _)| ((*groups[group].name).into(), saver.thing(member));
        let errand = |(order, Errand { cue, act, key: child }): (usize, &Errand)| {
            let leaf = Some(self.stage.cues[*cue].leaf).filter(|leaf| leaf.act == key)?;
            Some(SavedErrand(
                order,
                leaf.node,
                saver.save::<Act>(act),
                child.map(|it| self.acts[it].roll),
            ))
        };
        Some(SavedEvent {
            members: members.iter().map(member).collect(),
            holds: saver.each::<Character>(characters),
            errands: self.errands.list.iter().enumerate().filter_map(errand).collect(),
        })
    }

    /// Gives events their companies and errands, once every act has been put back.
    pub(super) fn load_events(
        &mut self,
        loader: &mut Loader,
        world: &World,
        events: &[(&SavedEvent, ActKey)],
    ) {
        let mut list = Vec::new();
        for &(SavedEvent { members, holds, errands }, key) in events {
            let event = loader.model.action(self.acts[key].act.action).event.as_ref();
            let groups = event.map_or(&[][..], |event| &event.groups);
            let member = |(group, member): &(String, String)| {
                let group = groups.iter().position(|own| *own.name == **group);
                group.zip(loader.thing(member, KindId::THING))
            };
            let members = members.iter().filter_map(member).collect();
            let characters = loader.each::<Character>(holds).collect();
            self.holdings.engage(
                loader.model,
                world,
                &self.acts,
                key,
                Company { members, characters },
            );
            for SavedErrand(order, node, act, roll) in errands {
                let Some(&RunningLeaf { cue, .. }) =
                    self.acts[key].leaves.iter().find(|it| it.node == *node)
                else {
                    continue;
                };
                let Some(act) = loader.load::<Act>(act) else {
                    self.stage.answer(cue, Ok(()));
                    continue;
                };
                let child = self.acts.running.iter().find_map(|(key, it)| {
                    (it.act == act && it.rank == Rank::Director && Some(it.roll) == *roll)
                        .then_some(key)
                });
                self.holdings.events.families.extend(child.map(|child| (child, key)));
                list.push((*order, Errand { cue, act, key: child }));
            }
        }
        list.sort_unstable_by_key(|(order, _)| *order);
        let list = list.into_iter().map(|(_, errand)| errand).collect();
        self.errands = Errands { calls: Vec::new(), list, is_stirred: !events.is_empty() };
        // So far each errand has the event that asked for it, which may itself be within another.
        let families = &mut self.holdings.events.families;
        for child in families.keys().collect::<Vec<_>>() {
            while let Some(&outer) = families.get(families[child]).filter(|&&it| it != child) {
                families[child] = outer;
            }
        }
    }
}
