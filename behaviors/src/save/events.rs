//! Events in progress, in a save: whom each holds, and the acts that its tree is waiting for.

use crate::{ActRunner, event_casts::Errand};
use alloc::{string::String, vec::Vec};
use greenroom_world::{ActKey, Company, KindId, Loader, Rank, SavedAct, Saver, World};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedEvent {
    /// Each with its group's name.
    members: Vec<(String, String)>,
    holds: Vec<String>,
    /// Each with its place among all errands, its leaf, and if it has begun, which of its performer's rolls it has.
    errands: Vec<(usize, u32, SavedAct, Option<u64>)>,
}

impl ActRunner {
    pub(super) fn save_event(&self, saver: Saver, key: ActKey) -> Option<SavedEvent> {
        let (company, groups) = (
            self.ensemble.companies.get(key)?,
            &saver.model.action(self.acts[key].act.action).event.as_ref()?.groups,
        );
        let errand = |(order, errand): (usize, &Errand)| {
            let leaf = Some(self.stage.cues[errand.cue].leaf).filter(|leaf| leaf.act == key)?;
            Some((
                order,
                leaf.node,
                saver.act(&errand.act),
                errand.key.map(|key| self.acts[key].roll),
            ))
        };
        Some(SavedEvent {
            members: company
                .members
                .iter()
                .map(|&(group, member)| ((*groups[group].name).into(), saver.thing(member)))
                .collect(),
            holds: company.characters.iter().map(|&who| saver.thing(who)).collect(),
            errands: self.ensemble.errands.iter().enumerate().filter_map(errand).collect(),
        })
    }

    /// Once every act has been put back.
    pub(super) fn load_events(
        &mut self,
        loader: &mut Loader,
        world: &World,
        events: &[(ActKey, &SavedEvent)],
    ) {
        let mut errands = Vec::new();
        for &(key, saved) in events {
            let groups = loader
                .model
                .action(self.acts[key].act.action)
                .event
                .as_ref()
                .map_or(&[][..], |event| &event.groups);
            let mut member = |(group, member): &(String, String)| {
                groups.iter().position(|own| *own.name == **group).zip(loader.thing(
                    world,
                    member,
                    KindId::THING,
                ))
            };
            let members = saved.members.iter().filter_map(&mut member).collect();
            let characters = saved
                .holds
                .iter()
                .filter_map(|who| loader.thing(world, who, KindId::CHARACTER))
                .collect();
            self.hold_company(key, Company { members, characters });
            for (order, node, act, roll) in &saved.errands {
                let Some(&(_, cue)) = self.acts[key].leaves.iter().find(|(leaf, _)| leaf == node)
                else {
                    continue;
                };
                let Some(act) = loader.act(world, act) else {
                    self.stage.answer(cue, Ok(()));
                    continue;
                };
                let child = self
                    .acts
                    .iter()
                    .find(|(_, it)| {
                        it.act == act && it.rank == Rank::Director && Some(it.roll) == *roll
                    })
                    .map(|(key, _)| key);
                self.ensemble.families.extend(child.map(|child| (child, key)));
                errands.push((*order, Errand { cue, act, key: child }));
            }
        }
        errands.sort_unstable_by_key(|(order, _)| *order);
        self.ensemble.errands = errands.into_iter().map(|(_, errand)| errand).collect();
        for child in self.ensemble.families.keys().collect::<Vec<_>>() {
            while let Some(&outer) = self
                .ensemble
                .families
                .get(self.ensemble.families[child])
                .filter(|&&outer| outer != child)
            {
                self.ensemble.families[child] = outer;
            }
        }
        self.ensemble.is_stirred = !events.is_empty();
    }
}
