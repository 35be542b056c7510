//! A rule's `when`, taken apart so that each conjunct is judged as soon as its roles are filled, and as seldom as can be.

use crate::cost;
use alloc::vec::Vec;
use greenroom_world::{Expr, Op, OpId, Price, Query, Reads, Roster, Thing, TopicOp};
use serde::{Deserialize, Serialize};

/// One part of a rule's `when`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Conjunct {
    pub(crate) at: OpId,
    pub(crate) cost: u64,
    /// It judges the conditions of the topic's goals or tasks as well.
    pub(crate) asks_of_goals: bool,
    /// What it asks, if that can be read off the topic's record.
    pub(crate) plain: Option<Plain>,
}

/// A conjunct that asks only how one of a rule's people stands to its topic. Most do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Plain {
    /// The slot of that person.
    pub(crate) who: u8,
    pub(crate) asks: Asks,
    /// The answer that the conjunct wants.
    pub(crate) holds: bool,
}

/// What a [`Plain`] conjunct asks of its person.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Asks {
    /// Whether they have heard something of it.
    Heard {
        /// The slot of whom from, if that matters.
        from: Option<u8>,
        /// The predicate, which may be none, unless it is the topic's own.
        predicate: Option<Thing>,
    },
    /// Whether they have no idea of the fact.
    Unsure,
    /// Whether they are its doer.
    Doer,
}

/// Who could fill the role of a hearer or a third, as far as the `when` shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Candidates {
    #[default]
    Anyone,
    /// The topic's doer.
    Doer,
    /// Those from whom the speaker has this predicate of the topic.
    Sources(Thing),
}

/// How a rule is matched. The first three fields only save time: every conjunct is judged all the same.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stages {
    /// The speaker must be the topic's doer.
    pub(crate) is_own: bool,
    /// The [`predicate_bit`] of each predicate that the speaker must know of the topic.
    pub(crate) known: u64,
    /// For the hearer, and for the third.
    pub(crate) candidates: [Candidates; 2],
    /// The conjuncts that name neither a hearer nor a third, and are cheap.
    pub(crate) first: Vec<Conjunct>,
    /// Those that name the hearer, and no third.
    pub(crate) with_hearer: Vec<Conjunct>,
    /// Those that name neither and are dear. They are judged once, when a hearer has passed.
    pub(crate) once: Vec<Conjunct>,
    /// Those that name the third.
    pub(crate) with_third: Vec<Conjunct>,
}

/// A conjunct that costs more than this waits until there is a hearer.
const DEAR: u64 = 40;

/// A summary of a predicate, which others may share.
#[inline]
pub(crate) fn predicate_bit(predicate: Thing) -> u64 {
    1 << (predicate.0 % 64)
}

/// Whether an op comes to the goal, task or fact of the rule's own topic, or to that topic itself.
fn is_own_topic(ops: &[Op], at: OpId, people: u8) -> bool {
    let Op::Topic(op) = ops[at as usize] else { return false };
    match op {
        TopicOp::Role(role) => ops[role as usize] == Op::Local(people),
        TopicOp::Subject(statement) => is_own_topic(ops, statement, people),
        TopicOp::Anything | TopicOp::Then(..) | TopicOp::Recast(..) => false,
    }
}

/// The role that an op compares with the topic's doer.
fn doer_named(ops: &[Op], at: OpId, people: u8) -> Option<u8> {
    let Op::Same(a, b) = ops[at as usize] else { return None };
    [[a, b], [b, a]].into_iter().find_map(|pair| {
        let [Op::Call(Query::Doer, [topic, _]), Op::Local(slot)] = pair.map(|it| ops[it as usize])
        else {
            return None;
        };
        is_own_topic(ops, topic, people).then_some(slot)
    })
}

impl Plain {
    /// What a conjunct asks, in a rule that has so many `people` and may be `about_statements`.
    fn of(ops: &[Op], at: OpId, people: u8, about_statements: bool) -> Option<Self> {
        let op = |at: OpId| ops[at as usize];
        let person = |at| {
            if let Op::Local(slot) = op(at) { Some(slot).filter(|&it| it < people) } else { None }
        };
        let (at, holds) = if let Op::Not(inner) = op(at) { (inner, false) } else { (at, true) };
        if let Some(who) = doer_named(ops, at, people) {
            return (who < people).then_some(Self { who, asks: Asks::Doer, holds });
        } else if let Op::Call(Query::Unsure, [who, topic]) = op(at) {
            let who = person(who).filter(|_| is_own_topic(ops, topic, people))?;
            return Some(Self { who, asks: Asks::Unsure, holds });
        }
        let Op::Call(Query::Heard, [who, hearsay]) = op(at) else { return None };
        let Op::Topic(TopicOp::Then(from, topic)) = op(hearsay) else { return None };
        let from =
            if op(from) == Op::Topic(TopicOp::Anything) { None } else { Some(person(from)?) };
        let is_matter = |at: OpId| {
            let is_subject = matches!(op(at), Op::Topic(TopicOp::Subject(_)));
            is_own_topic(ops, at, people) && (is_subject || !about_statements)
        };
        let predicate = if let Op::Topic(TopicOp::Then(predicate, matter)) = op(topic) {
            let Op::Const(predicate) = op(predicate) else { return None };
            Some(is_matter(matter).then_some(predicate.thing())?)
        } else if is_matter(topic) {
            Some(Thing::NONE)
        } else {
            is_own_topic(ops, topic, people).then_some(None)?
        };
        Some(Self { who: person(who)?, asks: Asks::Heard { from, predicate }, holds })
    }
}

fn reads(ops: &[Op], at: OpId, state: Reads) -> bool {
    let op = ops[at as usize];
    op.describe().reads.intersects(state) || op.operands().any(|it| reads(ops, it, state))
}

impl Stages {
    /// The stages of the `when` of a rule that has so many `people` before its topic, and may be `about_statements`.
    pub(crate) fn of(when: &Expr, people: u8, about_statements: bool, roster: &Roster) -> Self {
        let (mut stages, ops) = (Self::default(), &*when.ops);
        for at in when.conjuncts() {
            let plain = Plain::of(ops, at, people, about_statements);
            plain.filter(|it| it.holds).into_iter().for_each(|it| stages.narrow_by(it));
            let cost = plain.map_or_else(|| Price::at(when, at).work(roster), |_| cost::HEARSAY);
            let asks_of_goals = reads(ops, at, Reads::GOALS);
            // A roll is keyed by every role.
            let named = if reads(ops, at, Reads::DICE) { u32::MAX } else { when.roles_at(at) };
            let stage = match (named & ((1 << people) - 1)) >> 1 {
                0 if asks_of_goals || cost > DEAR => &mut stages.once,
                0 => &mut stages.first,
                1 => &mut stages.with_hearer,
                _ => &mut stages.with_third,
            };
            stage.push(Conjunct { at, cost, asks_of_goals, plain });
        }
        for stage in [&mut stages.first, &mut stages.with_hearer, &mut stages.with_third] {
            stage.sort_by_key(|it| it.plain.is_none());
        }
        stages
    }

    /// Takes in what a conjunct that must hold says of who and what is worth trying.
    fn narrow_by(&mut self, Plain { who, asks, .. }: Plain) {
        match (who, asks) {
            (0, Asks::Doer) => self.is_own = true,
            (slot, Asks::Doer) => self.candidates[usize::from(slot) - 1] = Candidates::Doer,
            (0, Asks::Heard { from, predicate: Some(predicate) }) if predicate.is_some() => {
                self.known |= predicate_bit(predicate);
                if let Some(slot @ 1..) = from
                    && self.candidates[usize::from(slot) - 1] == Candidates::Anyone
                {
                    self.candidates[usize::from(slot) - 1] = Candidates::Sources(predicate);
                }
            }
            _ => {}
        }
    }
}
