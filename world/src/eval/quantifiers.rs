//! `some`, `every`, `count`, `sum` and `one`.

use crate::{Eval, Family, FieldId, KindId, Op, OpId, Quantifier, Thing, Value};

/// A kind with fewer members than this is simply gone through.
const WORTH_NARROWING: usize = 16;

/// Where the only things are that a quantifier's condition can hold of. Each has the op that gives it.
enum Only {
    This(OpId),
    In(OpId),
}

/// Whether an op's value can depend on what is in a slot.
pub(super) fn mentions(ops: &[Op], at: OpId, slot: u8) -> bool {
    let op = ops[at as usize];
    // A roll is mixed with every name that is bound.
    op == Op::Local(slot)
        || matches!(op, Op::Random(_))
        || op.operands().any(|it| mentions(ops, it, slot))
}

/// Finds a conjunct such as `x == you` or `x.place == inn`, where `x` is in `slot`.
fn narrowing(ops: &[Op], at: OpId, slot: u8) -> Option<Only> {
    if let Op::And(a, b) = ops[at as usize] {
        return narrowing(ops, a, slot).or_else(|| narrowing(ops, b, slot));
    }
    let Op::Same(a, b) = ops[at as usize] else { return None };
    let is_it = |at: OpId| ops[at as usize] == Op::Local(slot);
    let only = |(own, other): (OpId, OpId)| {
        let is_its_place =
            matches!(ops[own as usize], Op::Get { field: FieldId::PLACE, of } if is_it(of));
        let only = if is_its_place {
            Some(Only::In(other))
        } else {
            is_it(own).then_some(Only::This(other))
        };
        only.filter(|_| !mentions(ops, other, slot))
    };
    [(a, b), (b, a)].into_iter().find_map(only)
}

impl Eval<'_> {
    #[inline(never)]
    pub(super) fn quantify(
        &mut self,
        ops: &[Op],
        how: Quantifier,
        slot: u8,
        kind: KindId,
        body: OpId,
    ) -> Value {
        let (mut total, mut settled, mut best) = (0.0, false, Thing::NONE);
        let mut visit = |eval: &mut Self| {
            let value = eval.op(ops, body);
            match how {
                Quantifier::Some => settled = value.flag(),
                Quantifier::Every => settled = !value.flag(),
                Quantifier::Count => total += f64::from(u8::from(value.flag())),
                Quantifier::Sum => total += value.number(),
                Quantifier::Best if value.number() > total => {
                    (total, best) = (value.number(), eval.locals[usize::from(slot)])
                }
                Quantifier::Best => {}
            }
            !settled
        };
        let is_a_search = matches!(how, Quantifier::Some | Quantifier::Count);
        if !(is_a_search && self.each_that_could(ops, (slot, kind, body), &mut visit)) {
            self.each(slot, kind, visit);
        }
        match how {
            Quantifier::Some => Value::from_flag(settled),
            Quantifier::Every => Value::from_flag(!settled),
            Quantifier::Count | Quantifier::Sum => Value::from_number(total),
            Quantifier::Best => Value::from_thing(best),
        }
    }

    /// Does as [`Self::each`] does for only those things that a condition could hold of. False if it cannot tell which.
    fn each_that_could(
        &mut self,
        ops: &[Op],
        (slot, kind, body): (u8, KindId, OpId),
        visit: &mut impl FnMut(&mut Self) -> bool,
    ) -> bool {
        let (schema, world) = (&self.model.schema, self.world);
        if world.roster().members(kind).len() < WORTH_NARROWING || !world.is_open() {
            return false;
        }
        let is_as_it_stands = self.viewpoint.is_truth() && self.supposed.is_empty();
        let (one, place) = match narrowing(ops, body, slot) {
            Some(Only::This(at)) => (self.thing(ops, at), Thing::NONE),
            Some(Only::In(at))
                if is_as_it_stands
                    && schema.kind(kind).family == Family::Character
                    && self.watch.as_mut().is_none_or(|it| it.read_field(FieldId::PLACE)) =>
            {
                (Thing::NONE, self.thing(ops, at))
            }
            _ => return false,
        };
        self.watch_presence();
        let present = place.is_some().then(|| world.contents(place)).into_iter().flatten();
        let mut things = smallvec::SmallVec::<[Thing; 16]>::from_iter(present.chain([one]));
        self.visits += things.len() as u64;
        things.retain(|it| {
            world.in_play(*it) && world.roster().members(kind).binary_search(it).is_ok()
        });
        // The order of a place's contents is an accident, and what is read on the way must not be.
        things.sort_unstable();
        for thing in things {
            self.locals[usize::from(slot)] = thing;
            if !visit(self) {
                break;
            }
        }
        self.locals[usize::from(slot)] = Thing::NONE;
        true
    }
}
