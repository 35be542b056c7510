//! What a scenario asks of the past, and so what is counted and who remembers it.

use crate::{ANYTHING, ActionId, Bindings, KindId, Phase, Roster, Schema, Thing};
use alloc::vec::Vec;
use core::ops::Range;
use serde::{Deserialize, Serialize};

/// What a [`Question`] may have in one slot of an act's cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Asked {
    /// `_`.
    Ignored,
    /// Whoever is asking.
    Me,
    /// This thing.
    Named(Thing),
    /// Any one thing of this kind.
    Kind(KindId),
    /// Any one thing, or the end of the cast.
    Anything,
}

/// One way of counting acts: those of an action that have come to a phase, told apart by some of their slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Heading {
    /// The action.
    pub action: ActionId,
    /// The phase.
    pub phase: Phase,
    /// A bit for each slot of the cast that tells them apart.
    pub slots: u32,
}

impl Heading {
    /// The slots of a heading under which each different act is counted apart.
    pub const WHOLE: u32 = (1 << Bindings::SLOTS) - 1;

    /// The heading under which a pattern's acts are all counted together.
    #[inline]
    pub(crate) fn of(action: ActionId, phase: Phase, pattern: &Bindings) -> Self {
        Self { action, phase, slots: bits(pattern.0.map(|it| it != ANYTHING)) }
    }
}

#[inline]
fn bits(flags: [bool; Bindings::SLOTS]) -> u32 {
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag))
}

/// All the patterns that one `times` or `since` could come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Question {
    /// The count that answers it.
    pub heading: Heading,
    /// What it may have in each slot.
    pub slots: [Asked; Bindings::SLOTS],
}

impl Question {
    /// A question that has these in its first slots. A `_` that comes last stands for all the rest, as it does for a topic.
    pub fn new(action: ActionId, phase: Phase, given: &[Asked]) -> Self {
        let is_open = given.last() == Some(&Asked::Ignored);
        let rest = if is_open { Asked::Ignored } else { Asked::Anything };
        let slots = core::array::from_fn(|at| given.get(at).copied().unwrap_or(rest));
        let heading = Heading { action, phase, slots: bits(slots.map(|it| it != Asked::Ignored)) };
        Self { heading, slots }
    }

    /// Whether `who`, asking this, could be asking about every act that fits a cast or a pattern.
    #[inline]
    fn takes_in(&self, schema: &Schema, roster: &Roster, who: Thing, cast: &Bindings) -> bool {
        self.slots.iter().zip(cast.0).all(|(&asked, thing)| match asked {
            Asked::Ignored | Asked::Anything => true,
            Asked::Me => thing == who,
            Asked::Named(named) => thing == named,
            Asked::Kind(kind) => {
                thing.index() < roster.things().len() && schema.is_a(roster.get(thing).kind, kind)
            }
        })
    }
}

/// Which of an act's witnesses might ever ask about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Askers {
    /// None of them.
    #[default]
    Nobody,
    /// Only those who are in its cast.
    Cast,
    /// Any of them.
    Onlookers,
}

/// What a scenario's `times` and `since` could ask, and of whom. Nothing else is remembered.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Memory {
    /// In order. Each is counted in truth, and for those who ask under it.
    pub(crate) headings: Vec<Heading>,
    /// By heading.
    askers: Vec<Askers>,
    /// What everyone may ask, and then by part what those may besides. Each is in order.
    questions: Vec<Vec<Question>>,
}

/// Whose memory a [`Question`] is asked of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Asker {
    /// Nobody's: it is asked of the truth.
    Truth,
    /// Any character's.
    Everyone,
    /// That of the characters whom one element declared.
    Part(u32),
}

impl Memory {
    /// The memory of a story that has these questions, and in which the `counted` actions can be asked about in any way.
    pub fn new(counted: impl Iterator<Item = ActionId>, mut asked: Vec<(Asker, Question)>) -> Self {
        let phases = [Phase::Started, Phase::Done, Phase::Failed, Phase::Cancelled];
        let whole = |action| phases.map(|phase| Heading { action, phase, slots: Heading::WHOLE });
        let mut headings: Vec<Heading> =
            counted.flat_map(whole).chain(asked.iter().map(|(_, it)| it.heading)).collect();
        headings.sort_unstable();
        headings.dedup();
        asked.sort_unstable();
        asked.dedup();
        let mut askers = alloc::vec![Askers::Nobody; headings.len()];
        let mut questions = alloc::vec![Vec::new()];
        for (asker, question) in asked {
            let list = match asker {
                Asker::Truth => continue,
                Asker::Everyone => 0,
                Asker::Part(part) => part as usize + 1,
            };
            questions.resize(questions.len().max(list + 1), Vec::new());
            questions[list].push(question);
            let own = &mut askers[headings.partition_point(|it| *it < question.heading)];
            let is_personal = question.slots.contains(&Asked::Me);
            *own = (*own).max(if is_personal { Askers::Cast } else { Askers::Onlookers });
        }
        Self { headings, askers, questions }
    }

    /// The indices of the headings that an act is counted under.
    #[inline]
    pub(crate) fn headings_of(&self, action: ActionId, phase: Phase) -> Range<usize> {
        let key = |it: &Heading| (it.action, it.phase);
        self.headings.partition_point(|it| key(it) < (action, phase))
            ..self.headings.partition_point(|it| key(it) <= (action, phase))
    }

    /// Which of an act's witnesses might ever ask about it.
    #[inline]
    pub fn askers(&self, action: ActionId, phase: Phase) -> Askers {
        self.askers[self.headings_of(action, phase)].iter().copied().max().unwrap_or_default()
    }

    /// What everyone may ask, or with a part, what those may besides.
    pub fn questions(&self, part: Option<u32>) -> &[Question] {
        self.questions.get(part.map_or(0, |it| it as usize + 1)).map_or(&[], Vec::as_slice)
    }

    /// Whether `who` keeps count, under a heading, of every act that fits a cast or a pattern. For none, it is the truth.
    #[inline]
    pub(crate) fn keeps(
        &self,
        (schema, roster): (&Schema, &Roster),
        who: Thing,
        heading: Heading,
        cast: &Bindings,
    ) -> bool {
        let has = |list: &[Question]| {
            let from = &list[list.partition_point(|it| it.heading < heading)..];
            let mut under = from.iter().take_while(|it| it.heading == heading);
            under.any(|it| it.takes_in(schema, roster, who, cast))
        };
        who.is_none()
            || has(self.questions(None))
            || has(self.questions(Some(roster.get(who).part)))
    }
}
