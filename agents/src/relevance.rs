//! Which beliefs each character could ever read. Only those are kept, so that a crowd in one
//! square does not each keep track of all the others.

mod save;
mod survey;

pub(crate) use save::SavedRelevance;

use crate::NodeId;
use alloc::vec::Vec;
use greenroom_world::{BodyParams, Fact, FieldId, KindId, Map, Model, Roster, Sense, Thing, World};
use serde::{Deserialize, Serialize};

/// One thing, or all things of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Subject {
    /// This very thing.
    Named(Thing),
    /// Every thing of this kind, or of a kind under it.
    Any(KindId),
}

impl Subject {
    /// The thing, if it is only one.
    pub(crate) fn named(self) -> Option<Thing> {
        if let Self::Named(thing) = self { Some(thing) } else { None }
    }

    /// Whether `thing` is among them.
    #[inline]
    pub fn covers(self, model: &Model, world: &World, thing: Thing) -> bool {
        match self {
            Self::Named(named) => named == thing,
            Self::Any(kind) => model.schema.is_a(world.def(thing).kind, kind),
        }
    }
}

/// A mistake in a scenario: a character's plan has an act that somebody else would perform.
#[derive(Clone, Copy, Debug)]
pub struct WrongPerformer {
    /// The character who holds the plan.
    pub who: Thing,
    /// The leaf that has the act.
    pub node: NodeId,
    /// Who would perform it.
    pub performer: Thing,
}

/// Facts that someone keeps track of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Interest {
    pub(crate) field: FieldId,
    /// Whose they are.
    subject: Subject,
    /// They are only those of a relation that run to whoever keeps track of them.
    is_toward_me: bool,
}

/// Which beliefs each character's plans and reactions could read. No others are kept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BeliefRelevance {
    /// What everyone keeps track of, what all who talk do besides, and what each part does besides. All are sorted.
    common: Vec<Interest>,
    of_talkers: Vec<Interest>,
    pub(crate) parts: Vec<Vec<Interest>>,
    talkers: Vec<Thing>,
    /// Who has an interest of their own in one thing's field, and in any thing's.
    in_named: Map<(FieldId, Thing), Vec<Thing>>,
    in_any: Vec<Vec<Thing>>,
    /// The fields that anyone has an interest in: see [`FieldId::bit`].
    fields: u64,
    /// By sight, by hearing, and by either.
    ranged: [Ranged; 3],
}

/// Who perceives only within some range.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ranged {
    /// The longest of those ranges, if anyone has one.
    pub(crate) radius: Option<f64>,
    /// Everyone else.
    pub(crate) others: Vec<Thing>,
}

/// Those who might have an interest in a fact.
#[derive(Clone, Copy)]
pub(crate) enum Audience<'a> {
    Everyone,
    Kind(KindId),
    Some([&'a [Thing]; 3]),
}

impl<'a> Audience<'a> {
    /// Its members, unless it is everyone.
    #[inline]
    pub(crate) fn lists(self, world: &'a World) -> Option<[&'a [Thing]; 3]> {
        match self {
            Self::Everyone => None,
            Self::Kind(kind) => Some([world.roster().members(kind), &[], &[]]),
            Self::Some(lists) => Some(lists),
        }
    }
}

impl BeliefRelevance {
    fn index(&mut self, model: &Model, roster: &Roster) {
        for list in self.parts.iter_mut().chain([&mut self.common, &mut self.of_talkers]) {
            list.sort_unstable();
            list.dedup();
            self.fields = list.iter().fold(self.fields, |all, it| all | it.field.bit());
        }
        for &who in roster.members(KindId::CHARACTER) {
            let part = roster.get(who).part as usize;
            self.talkers.extend((model.topics.talkers.get(part) == Some(&true)).then_some(who));
            for &Interest { field, subject, .. } in &self.parts[part] {
                let list = match subject {
                    Subject::Named(thing) => self.in_named.entry((field, thing)).or_default(),
                    Subject::Any(_) => &mut self.in_any[field.index()],
                };
                list.extend((list.last() != Some(&who)).then_some(who));
            }
        }
    }

    fn index_ranges(&mut self, model: &Model, roster: &Roster) {
        if model.body_params.iter().all(|params| params.sight.or(params.hearing).is_none()) {
            return;
        }
        for &who in roster.members(KindId::CHARACTER) {
            let BodyParams { sight, hearing, .. } =
                model.body_params[roster.get(who).part as usize];
            let either = sight.zip(hearing).map(|(sight, hearing)| sight.max(hearing));
            for (ranged, range) in self.ranged.iter_mut().zip([sight, hearing, either]) {
                ranged.radius = ranged.radius.into_iter().chain(range).reduce(f64::max);
                ranged.others.extend(range.is_none().then_some(who));
            }
        }
    }

    pub(crate) fn ranged(&self, by: Option<Sense>) -> &Ranged {
        &self.ranged[by.map_or(2, |sense| usize::from(sense != Sense::Sees))]
    }

    #[inline]
    fn lists_of(&self, model: &Model, world: &World, who: Thing) -> [&[Interest]; 3] {
        let of_talkers = if world.is_talker(model, who) { &self.of_talkers[..] } else { &[] };
        [&self.common, of_talkers, &self.parts[world.def(who).part as usize]]
    }

    /// Whose whereabouts `who` keeps track of.
    #[inline]
    pub(crate) fn whereabouts(
        &self,
        model: &Model,
        world: &World,
        who: Thing,
    ) -> impl Iterator<Item = Subject> + use<'_> {
        let lists = self.lists_of(model, world, who).into_iter();
        lists
            .flat_map(|list| list.iter().take_while(|it| it.field == FieldId::PLACE))
            .map(|it| it.subject)
    }

    /// Whether anyone might keep track of any fact of a field.
    #[inline]
    pub fn may_keep(&self, field: FieldId) -> bool {
        self.fields & field.bit() != 0
    }

    /// Whether what `who` learns of `fact` is kept.
    pub fn keeps(&self, model: &Model, world: &World, who: Thing, fact: Fact) -> bool {
        let is_wanted = |of: Thing, to: Thing| {
            let has = |list| {
                covering(list, model, world, fact.field, of).any(|it| !it.is_toward_me || to == who)
            };
            self.lists_of(model, world, who).into_iter().any(|list| !list.is_empty() && has(list))
        };
        is_wanted(fact.of, fact.to.first())
            || (model.schema.field(fact.field).is_mutual() && is_wanted(fact.to.first(), fact.of))
    }

    /// Whether what `who` believes of `fact` can be relied on: it is kept, or it never changes.
    pub fn can_answer(&self, model: &Model, world: &World, who: Thing, fact: Fact) -> bool {
        let is_fixed = fact.field == FieldId::PLACE && !world.def(fact.of).family.can_move();
        is_fixed || self.keeps(model, world, who, fact)
    }

    /// Who might have an interest in a field of `thing`.
    #[inline]
    pub(crate) fn audience(
        &self,
        model: &Model,
        world: &World,
        field: FieldId,
        thing: Thing,
    ) -> Audience<'_> {
        let has = |list| covering(list, model, world, field, thing).next().is_some();
        if has(&self.common) {
            return Audience::Everyone;
        }
        Audience::Some([
            self.in_named.get(&(field, thing)).map_or(&[], Vec::as_slice),
            &self.in_any[field.index()],
            if has(&self.of_talkers) { &self.talkers } else { &[] },
        ])
    }
}

/// The interests in a list that take in a field of a thing. A list may name a whole cast, so it is searched and not read through.
#[inline]
fn covering<'a>(
    list: &'a [Interest],
    model: &Model,
    world: &World,
    field: FieldId,
    thing: Thing,
) -> impl Iterator<Item = &'a Interest> {
    let list = &list[list.partition_point(|it| it.field < field)..];
    let list = &list[..list.partition_point(|it| it.field == field)];
    let kinds = list.iter().rev().take_while(|it| it.subject.named().is_none());
    let named = core::iter::once_with(move || {
        &list[list.partition_point(|it| it.subject < Subject::Named(thing))..]
    });
    let named = named.flatten().take_while(move |it| it.subject == Subject::Named(thing));
    kinds.filter(move |it| it.subject.covers(model, world, thing)).chain(named)
}
