//! The history of acts, in a save.

use super::{
    ActHistory, Ledger, Tally,
    audiences::{Showing, Stay},
};
use crate::{
    Act, ActionId, Bindings, Heading, Loader, Packer, Phase, SavedAct, Saver, Thing, Tick,
    Unpacker,
    form::{Character, Form},
};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec::Vec,
};
use serde::{Deserialize, Serialize};

/// A [`Ledger`] in a save. Its lists are [packed](Packer).
#[derive(Serialize, Deserialize)]
struct SavedLedger {
    action: String,
    phase: Phase,
    slots: u32,
    /// Each witness, and then the list of their casts, each with its tally.
    own: String,
    /// Each cast, and then the list of its audiences, each with its tally.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    shared: String,
    /// The latest audience of each place.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    houses: String,
    /// Each place and witness, and then the list of their stays.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    stays: String,
}

/// An [`ActHistory`] in a save.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedActHistory {
    #[serde(default)]
    ledgers: Vec<SavedLedger>,
    /// What older saves have in place of those: who remembers which act, how often, and when last.
    #[serde(default, skip_serializing)]
    counts: Vec<(String, Phase, SavedAct, u32, Tick)>,
    under_way: Vec<SavedAct>,
}

impl SavedActHistory {
    pub(crate) fn is_empty(&self) -> bool {
        self.ledgers.is_empty()
    }
}

fn pack_tally(to: &mut Packer, Tally { count, last }: Tally) {
    to.number(count).number(last);
}

fn unpack_tally(from: &mut Unpacker, loader: &Loader) -> Option<Tally> {
    Some(Tally { count: from.small()?, last: from.small()?.min(loader.now) })
}

impl Ledger {
    fn save(&self, saver: Saver, Heading { action, phase, slots }: Heading) -> Option<SavedLedger> {
        let Self { own: counts, shared: seen, audiences } = self;
        let [mut own, mut shared, mut houses, mut stays] = <[Packer; 4]>::default();
        // What is true under any other heading follows from what is under the whole one.
        let first = Thing::at(usize::from(slots != Heading::WHOLE));
        let rows = Vec::from_iter(counts.from((first, Bindings::default())));
        if rows.is_empty() && seen.is_empty() && audiences.latest().next().is_none() {
            return None;
        }
        for rows in rows.chunk_by(|a, b| a.0.0 == b.0.0) {
            own.thing(rows[0].0.0).length(rows.len());
            rows.iter().for_each(|((_, cast), tally)| pack_tally(own.cast(cast), *tally));
        }
        for (cast, list) in seen.iter() {
            shared.cast(cast).length(list.len());
            for &(Showing { place, nth }, tally) in list {
                pack_tally(shared.thing(place).number(nth), tally);
            }
        }
        audiences.latest().for_each(|it| _ = houses.thing(it.place).number(it.nth));
        for ([place, who], list) in audiences.stays() {
            stays.thing(*place).thing(*who).length(list.len());
            for &Stay { from, until } in list {
                stays.number(from).number(if until == Stay::STILL { 0 } else { until - from });
            }
        }
        let [own, shared, houses, stays] = [own, shared, houses, stays].map(Packer::finish);
        let action = saver.save::<ActionId>(&action);
        Some(SavedLedger { action, phase, slots, own, shared, houses, stays })
    }

    /// Takes in a saved ledger, as far as it makes sense. Acts of a thing that is gone are counted as those of a forgotten one.
    fn load(&mut self, loader: &mut Loader, saved: &SavedLedger) -> Option<()> {
        let [mut own, mut shared, mut houses, mut stays] =
            [&saved.own, &saved.shared, &saved.houses, &saved.stays].map(|it| Unpacker::new(it));
        while !own.is_empty() {
            let who = loader.numbered(own.thing()?);
            for _ in 0..own.number()? {
                let (cast, tally) =
                    (loader.remembered(own.cast()?), unpack_tally(&mut own, loader)?);
                who.into_iter().for_each(|who| self.own.entry((who, cast)).add(tally));
            }
        }
        // A place is only what its audiences are filed under, so one that is gone is given a number that no other has.
        let place = |from: &mut Unpacker, loader: &mut Loader| {
            let saved = from.thing()?;
            let spare = Thing(saved.0.saturating_add(loader.roster.things().len() as u32));
            Some(loader.numbered(saved).unwrap_or(spare))
        };
        while !houses.is_empty() {
            let showing = Showing { place: place(&mut houses, loader)?, nth: houses.small()? };
            self.audiences.restore_latest(showing);
        }
        while !stays.is_empty() {
            let (place, who) = (place(&mut stays, loader)?, loader.numbered(stays.thing()?));
            let length = stays.number()?;
            let stay = |_| {
                let (from, length) = (stays.small()?, stays.small()?);
                Some(Stay {
                    from,
                    until: if length == 0 { Stay::STILL } else { from.checked_add(length)? },
                })
            };
            let list: Vec<Stay> = (0..length).map(stay).collect::<Option<_>>()?;
            list.is_sorted_by(|a, b| a.until <= b.from).then_some(())?;
            who.into_iter()
                .for_each(|who| self.audiences.restore_stays([place, who], list.clone()));
        }
        while !shared.is_empty() {
            let cast = loader.remembered(shared.cast()?);
            for _ in 0..shared.number()? {
                let showing = Showing { place: place(&mut shared, loader)?, nth: shared.small()? };
                self.share(cast, showing, unpack_tally(&mut shared, loader)?);
            }
        }
        // No later save could name such a place.
        let things = loader.roster.things().len();
        if self.audiences.latest().any(|it| it.place.index() >= things) {
            self.hand_out_all();
        }
        Some(())
    }

    fn hand_out_all(&mut self) {
        Vec::from_iter(self.shared.iter().map(|(cast, _)| *cast))
            .into_iter()
            .for_each(|it| self.hand_out(it));
        self.audiences = Default::default();
    }

    /// Makes up what is lacking under a heading from a ledger that tells at least as much apart.
    fn top_up(&mut self, loader: &Loader, heading: Heading, finer: &Self) {
        let mut sums = BTreeMap::<(Thing, Bindings), Tally>::new();
        for &((who, cast), tally) in finer.own.iter() {
            let key = (who, cast.only(heading.slots));
            if loader.model.memory.keeps(
                (&loader.model.schema, &loader.roster),
                who,
                heading,
                &key.1,
            ) {
                sums.entry(key).or_default().add(tally);
            }
        }
        for (key @ (who, cast), sum) in sums {
            let lacking = sum.count.saturating_sub(self.tally(who, &cast).count);
            if lacking > 0 {
                self.own.entry(key).add(Tally { count: lacking, ..sum });
            }
        }
    }
}

impl Form for ActHistory {
    type Live = Self;
    type Saved = SavedActHistory;

    fn to_saved(Self { ledgers, under_way }: &Self, saver: Saver) -> SavedActHistory {
        let ledgers = ledgers.iter().zip(&saver.model.memory.headings);
        SavedActHistory {
            ledgers: ledgers.filter_map(|(it, &heading)| it.save(saver, heading)).collect(),
            counts: Vec::new(),
            under_way: saver.each::<Act>(under_way),
        }
    }

    fn from_saved(saved: &SavedActHistory, loader: &mut Loader) -> Option<Self> {
        let SavedActHistory { ledgers: packed, counts, under_way } = saved;
        let (memory, mut found) = (&loader.model.memory, BTreeMap::<Heading, Ledger>::new());
        for saved @ &SavedLedger { action: ref name, phase, slots, .. } in packed {
            let Some(action) = loader.load::<ActionId>(name) else {
                loader.note(format!("there is no longer an action \"{name}\""));
                continue;
            };
            if found
                .entry(Heading { action, phase, slots })
                .or_default()
                .load(loader, saved)
                .is_none()
            {
                loader
                    .note(format!("what is remembered of \"{name}\" is damaged, and some is lost"));
            }
        }
        for &(ref who, phase, ref act, count, last) in counts {
            if let Some((who, act)) = loader.load::<Character>(who).zip(loader.load::<Act>(act)) {
                let heading = Heading { action: act.action, phase, slots: Heading::WHOLE };
                let tally = Tally { count, last: last.min(loader.now) };
                found.entry(heading).or_default().own.entry((who, act.cast)).add(tally);
            }
        }
        // In an older save every witness has every act, and only what they could ask is taken over.
        let as_it_was = |heading| found.get(heading).filter(|_| counts.is_empty()).cloned();
        let mut ledgers =
            Vec::from_iter(memory.headings.iter().map(|it| as_it_was(it).unwrap_or_default()));
        for (from, mut ledger) in found {
            if loader.is_edited {
                ledger.hand_out_all();
            }
            for index in memory.headings_of(from.action, from.phase) {
                let heading = memory.headings[index];
                if heading.slots & !from.slots != 0 || (heading == from && counts.is_empty()) {
                    continue;
                } else if loader.is_edited || !counts.is_empty() {
                    ledgers[index].top_up(loader, heading, &ledger);
                } else {
                    for &((who, cast), tally) in ledger.own.iter().take_while(|it| it.0.0.is_none())
                    {
                        ledgers[index].own.entry((who, cast.only(heading.slots))).add(tally);
                    }
                }
            }
        }
        Some(Self { ledgers, under_way: loader.load::<BTreeSet<Act>>(under_way)? })
    }
}
