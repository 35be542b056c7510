//! Which beliefs each character could ever read. Only those are kept, so that a crowd in one
//! square does not each keep track of all the others.

mod save;
mod survey;

pub(crate) use save::SavedRelevance;

use crate::NodeId;
use alloc::vec::Vec;
use greenroom_world::{
    ActionId, BodyParams, Fact, FieldId, HashSet, KindId, Map, Model, Roster, Sense, Thing, World,
};

/// One thing, or all things of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

type Interest = (FieldId, Subject);

/// Which beliefs and memories each character's plans and reactions could read. No others are kept.
#[derive(Clone, Debug, Default)]
pub struct BeliefRelevance {
    /// What everyone keeps track of, and then what each part does besides. Both are sorted.
    common: Vec<Interest>,
    pub(crate) parts: Vec<Vec<Interest>>,
    /// Who has an interest of their own in one thing's field, and in any thing's.
    in_named: Map<(FieldId, Thing), Vec<Thing>>,
    in_any: Vec<Vec<Thing>>,
    /// The fields that anyone has an interest in: see [`FieldId::bit`].
    fields: u64,
    /// The actions that everyone remembers, and those that one part does.
    recalls: HashSet<(ActionId, Option<u32>)>,
    /// By sight, by hearing, and by either.
    ranged: [Ranged; 3],
}

/// Who perceives only within some range.
#[derive(Clone, Debug, Default)]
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
    Some([&'a [Thing]; 2]),
}

impl<'a> Audience<'a> {
    /// Its members, unless it is everyone.
    #[inline]
    pub(crate) fn lists(self, world: &'a World) -> Option<[&'a [Thing]; 2]> {
        match self {
            Self::Everyone => None,
            Self::Kind(kind) => Some([world.roster().members(kind), &[]]),
            Self::Some(lists) => Some(lists),
        }
    }
}

impl BeliefRelevance {
    fn index(&mut self, roster: &Roster) {
        for list in self.parts.iter_mut().chain([&mut self.common]) {
            list.sort_unstable();
            list.dedup();
            self.fields = list.iter().fold(self.fields, |all, it| all | it.0.bit());
        }
        for &who in roster.members(KindId::CHARACTER) {
            for &(field, subject) in &self.parts[roster.get(who).part as usize] {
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

    /// What `who` keeps track of in one field.
    #[inline]
    pub(crate) fn subjects(
        &self,
        world: &World,
        who: Thing,
        field: FieldId,
    ) -> impl Iterator<Item = Subject> + use<'_> {
        subjects(&self.common, field)
            .chain(subjects(&self.parts[world.def(who).part as usize], field))
    }

    /// Whether anyone might keep track of any fact of a field.
    #[inline]
    pub fn may_keep(&self, field: FieldId) -> bool {
        self.fields & field.bit() != 0
    }

    /// Whether what `who` learns of `fact` is kept.
    pub fn keeps(&self, model: &Model, world: &World, who: Thing, fact: Fact) -> bool {
        let mut subjects = self.subjects(world, who, fact.field);
        let mutual = model.schema.field(fact.field).is_mutual();
        subjects.any(|subject| {
            subject.covers(model, world, fact.of)
                || (mutual && subject.covers(model, world, fact.to))
        })
    }

    /// Whether anyone keeps their own count of an action.
    pub fn is_recalled(&self, action: ActionId) -> bool {
        self.recalls.iter().any(|(own, _)| *own == action)
    }

    /// Whether `who` keeps their own count of an action.
    pub fn recalls(&self, world: &World, who: Thing, action: ActionId) -> bool {
        [None, Some(world.def(who).part)].iter().any(|&part| self.recalls.contains(&(action, part)))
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
        if subjects(&self.common, field).any(|subject| subject.covers(model, world, thing)) {
            return Audience::Everyone;
        }
        Audience::Some([
            self.in_named.get(&(field, thing)).map_or(&[], Vec::as_slice),
            &self.in_any[field.index()],
        ])
    }
}

#[inline]
fn subjects(list: &[Interest], field: FieldId) -> impl Iterator<Item = Subject> {
    let from = list.partition_point(|(listed, _)| *listed < field);
    list[from..].iter().take_while(move |(listed, _)| *listed == field).map(|(_, subject)| *subject)
}
