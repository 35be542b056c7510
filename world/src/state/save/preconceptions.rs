//! The beliefs that many characters open with, in a save.

use super::facts::{Names, SavedFact};
use crate::{Fact, HashSet, Loader, Map, Packer, Preconceptions, Saver, Thing, Unpacker, World};
use alloc::{string::String, sync::Arc, vec::Vec};
use serde::{Deserialize, Serialize};

/// [`Preconceptions`] in a save. Its lists are [packed](Packer).
#[derive(Serialize, Deserialize)]
pub(super) struct SavedPreconceptions {
    holders: String,
    facts: String,
    /// Each holder who was passed over, with the index of the fact.
    exempt: String,
    #[serde(skip)]
    listed: Vec<SavedFact>,
}

impl SavedPreconceptions {
    pub(super) fn of(saver: Saver, shared: &Preconceptions) -> Self {
        let [mut holders, mut exempt] = <[Packer; 2]>::default();
        shared.holders.iter().for_each(|&who| _ = holders.thing(who));
        for &(who, fact) in &shared.exempt {
            exempt.thing(who).length(shared.cells.partition_point(|(own, _)| *own < fact));
        }
        let facts = saver.pack_facts(Thing::NONE, &shared.cells);
        Self { holders: holders.finish(), facts, exempt: exempt.finish(), listed: Vec::new() }
    }

    pub(super) fn unpack(&mut self, names: &Names) -> Option<()> {
        names.unpack(Thing::NONE, &self.facts).map(|facts| self.listed = facts)
    }

    fn load(&self, loader: &mut Loader) -> Preconceptions {
        let (mut holders, mut exempt) = (Unpacker::new(&self.holders), Unpacker::new(&self.exempt));
        let holders = Vec::from_iter(
            core::iter::from_fn(|| holders.thing()).filter_map(|it| loader.numbered(it)),
        );
        let cells = Vec::from_iter(self.listed.iter().map(|it| loader.load_fact(Thing::NONE, it)));
        let exempt = core::iter::from_fn(|| exempt.thing().zip(exempt.small()));
        let exempt = exempt
            .filter_map(|(who, at)| Some((loader.numbered(who)?, (*cells.get(at as usize)?)?.0)));
        let (exempt, cells) =
            (exempt.collect(), Map::<Fact, _>::from_iter(cells.into_iter().flatten()));
        Preconceptions::new(holders, cells.into_iter().collect(), exempt)
    }
}

/// Gives those who are `known` to the save the preconceptions that it has. Anyone new keeps those of the scenario.
pub(super) fn load(
    loader: &mut Loader,
    world: &mut World,
    saved: &[SavedPreconceptions],
    known: &HashSet<Thing>,
) {
    let all = Arc::make_mut(&mut world.beliefs.preconceptions);
    for shared in all.iter_mut() {
        shared.holders.retain(|who| !known.contains(who));
        shared.exempt.retain(|(who, _)| !known.contains(who));
    }
    all.extend(saved.iter().map(|it| it.load(loader)));
    all.retain(|it| !it.holders.is_empty());
}
