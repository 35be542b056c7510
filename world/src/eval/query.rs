//! The value of each built-in function that asks about the story.

use super::Eval;
use crate::{Op, OpId, Query, Sense, Value};

impl Eval<'_> {
    /// Each arm tells the watch of what it reads, as [`Reads`](crate::Reads) says.
    #[inline(never)]
    pub(super) fn query(&mut self, ops: &[Op], query: Query, [a, b]: [OpId; 2]) -> Value {
        let (topics, world) = (&self.model.topics, self.world);
        let sense = |eval: &mut Self, sense| {
            let (a, b) = (eval.thing(ops, a), eval.thing(ops, b));
            eval.sense(sense, a, b)
        };
        // A topic's predicate, and what it is about.
        let split = |eval: &mut Self, at| topics.split(&eval.topic(ops, at).into());
        match query {
            Query::Now => Value::from_number(self.model.seconds(world.now)),
            Query::Clock => Value::from_number(self.read_clock().1),
            Query::Day => Value::from_number(self.read_clock().0 + 1.0),
            Query::Sees => sense(self, Sense::Sees),
            Query::Hears => sense(self, Sense::Hears),
            Query::Reaches => sense(self, Sense::Reaches),
            Query::Distance => sense(self, Sense::Distance),
            Query::Seems => sense(self, Sense::Seems),
            Query::Heard => {
                let (who, hearsay) = (self.thing(ops, a), self.topic(ops, b));
                Value::from_flag(self.has_heard(who, hearsay.0[0], &hearsay.after(1).into()))
            }
            Query::Unsure => {
                let ((_, matter), who) = (split(self, b), self.thing(ops, a));
                Value::from_flag(self.record(&matter).is_some_and(|it| self.is_unsure(who, it)))
            }
            Query::Doer => {
                let first = split(self, a).1.doer();
                if world.is_character(first) { Value::from_thing(first) } else { Value::UNSET }
            }
            Query::Involves => {
                let ((_, matter), thing) = (split(self, a), self.thing(ops, b));
                Value::from_flag(thing.is_some() && matter.mentions(thing))
            }
            Query::Matches => {
                let pattern = self.topic(ops, b);
                Value::from_flag(self.topic(ops, a).fits(&pattern))
            }
            Query::Interest => {
                let (predicate, matter) = split(self, a);
                let interest = |head| topics.head(head).map_or(1.0, |head| head.interest);
                Value::from_number(interest(predicate) * interest(matter.head()))
            }
            Query::Past => Value::from_flag(topics.is_past(split(self, a).0)),
            Query::Approval => {
                let ((_, matter), who) = (split(self, b), self.thing(ops, a));
                Value::from_number(self.approval_of(who, &matter))
            }
            Query::Stands => {
                let (predicate, matter) = split(self, a);
                Value::from_flag(self.record(&matter).is_some_and(|it| self.stands(predicate, it)))
            }
            Query::Hindered => {
                let ((_, matter), who) = (split(self, b), self.thing(ops, a));
                Value::from_flag(self.record(&matter).is_some_and(|it| self.is_hindered(who, it)))
            }
            Query::Serves => {
                let ((_, matter), who) = (split(self, b), self.thing(ops, a));
                Value::from_number(self.record(&matter).map_or(0.0, |it| self.serves(who, it)))
            }
        }
    }
}
