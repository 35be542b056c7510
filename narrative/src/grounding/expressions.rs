//! Conditions, values and effects, with their roles filled and the state left unknown.

use super::{Grounder, Sym, place_value, thing, under};
use crate::planner::{Cond, Reach, Term};
use crate::view::Presence;
use alloc::{boxed::Box, vec, vec::Vec};
use greenroom_world::{
    Bindings, Branch, Compare, EffectOp, Expr, Fact, Family, FieldId, KindId, Op, OpId, Others,
    Quantifier, Query, Thing, Value, limits,
};

/// A value that an effect gives a fact, if `when` holds.
pub(super) struct Assignment {
    pub(super) when: Cond,
    fact: Fact,
    value: Sym,
}

fn flag(cond: Cond) -> Sym {
    if cond == Cond::Open {
        Sym::Open
    } else {
        Sym::choice(cond, Sym::truth(), Sym::Known(Value::UNSET))
    }
}

/// That `test` holds of whichever case is so.
fn in_its_case<T>(cases: Vec<(Cond, T)>, mut test: impl FnMut(T) -> Cond) -> Cond {
    Cond::any(cases.into_iter().map(|(when, it)| Cond::all([when, test(it)])))
}

/// That the number of these which hold is one that `passes`.
fn counted(parts: &[Cond], passes: impl Fn(f64) -> bool) -> Cond {
    // Each run of counts that pass is at least its first, and not more than its last.
    let is_in = |count: usize| count <= parts.len() && passes(count as f64);
    let firsts = (0..=parts.len()).filter(|&it| is_in(it) && (it == 0 || !is_in(it - 1)));
    let end = |first: usize| first + (first..).take_while(|&it| is_in(it)).count();
    let least = |count: usize| Cond::at_least(count as i64, parts.to_vec());
    Cond::any(firsts.map(|first| Cond::all([least(first), !least(end(first))])))
}

/// For [`Grounder::over`]: that a thing is in play, and the op at `body` is true of it.
fn fits(ops: &[Op], body: OpId) -> impl Fn(&mut Grounder, Cond) -> Cond {
    move |grounder, here| Cond::all([here, grounder.cond(ops, body)])
}

impl Grounder<'_> {
    pub(super) fn bind(&mut self, cast: &Bindings) {
        self.locals[..limits::ROLES].copy_from_slice(&cast.0);
    }

    pub(super) fn condition(&mut self, expr: &Expr, cast: &Bindings) -> Cond {
        self.bind(cast);
        self.cond(&expr.ops, expr.root())
    }

    pub(super) fn is_present(&mut self, it: Thing) -> Cond {
        let can_leave = matches!(self.view.world.def(it).family, Family::Character | Family::Prop);
        let is_in_play = self.vars.assumed.presence(self.view, it) != Presence::Absent;
        if !can_leave || (is_in_play && !self.view.spec.survey.removes) {
            return Cond::of(is_in_play);
        }
        let place = self.read(Fact::place(it));
        !self.same(place, thing(Thing::NONE))
    }

    /// That a thing is no inert character.
    pub(super) fn is_able(&mut self, it: Thing) -> Cond {
        let is_character = self.view.world.is_character(it);
        match self
            .view
            .model
            .inert
            .filter(|&field| is_character && self.view.spec.survey.varies(field))
        {
            Some(field) => {
                let is_inert = self.read(Fact::property(field, it));
                self.same(is_inert, Sym::Known(Value::UNSET))
            }
            None => Cond::of(
                !is_character || self.vars.assumed.presence(self.view, it) != Presence::Inert,
            ),
        }
    }

    /// What `visit` makes of each thing of a kind, given whether that is in play.
    fn over<T>(
        &mut self,
        slot: u8,
        kind: KindId,
        mut visit: impl FnMut(&mut Self, Cond) -> T,
    ) -> Vec<T> {
        let members = self.vars.assumed.members(self.view, kind);
        let each = |&member: &Thing| {
            let is_present = self.is_present(member);
            self.locals[usize::from(slot)] = member;
            visit(self, is_present)
        };
        members.iter().map(each).collect()
    }

    pub(super) fn cond(&mut self, ops: &[Op], at: OpId) -> Cond {
        self.vars.work += 8;
        match ops[at as usize] {
            Op::Not(inner) => self.cond(ops, inner).as_it(false),
            Op::And(a, b) => Cond::all([a, b].into_iter().map(|part| self.cond(ops, part))),
            Op::Or(a, b) => Cond::any([a, b].into_iter().map(|part| self.cond(ops, part))),
            Op::Same(a, b) => {
                let (a, b) = (self.sym(ops, a), self.sym(ops, b));
                self.same(a, b)
            }
            Op::Compare(Compare::Under, roll, share)
                if self.is_guessing && matches!(ops[roll as usize], Op::Random(_)) =>
            {
                let share = self.sym(ops, share);
                self.compare(Compare::AtLeast, share, Sym::number(0.5))
            }
            Op::Compare(how, a, b) => {
                let (a, b) = (self.sym(ops, a), self.sym(ops, b));
                self.compare(how, a, b)
            }
            Op::Over { how: Quantifier::Some, slot, kind, body } => {
                Cond::any(self.over(slot, kind, fits(ops, body)))
            }
            Op::Over { how: Quantifier::Every, slot, kind, body } => {
                let passes = |this: &mut Self, here: Cond| Cond::any([!here, this.cond(ops, body)]);
                Cond::all(self.over(slot, kind, passes))
            }
            Op::Call(Query::Reaches, [a, b]) => {
                let (a, b) = (self.sym(ops, a), self.sym(ops, b));
                self.reaches(a, b)
            }
            Op::Const(_) | Op::Local(_) | Op::Get { .. } | Op::Pair { .. } => self.is_true(ops, at),
            Op::Arith(..) | Op::Abs(_) | Op::If(_) | Op::Random(_) => self.is_true(ops, at),
            Op::Over { how: Quantifier::Count | Quantifier::Sum | Quantifier::Best, .. } => {
                self.is_true(ops, at)
            }
            Op::Believes { .. } | Op::Knows { .. } | Op::Recall { .. } => self.is_true(ops, at),
            Op::Call(..) | Op::Topic(_) | Op::Effect(_) => self.is_true(ops, at),
            Op::Also(..) | Op::Text(_) => self.is_true(ops, at),
        }
    }

    fn is_true(&mut self, ops: &[Op], at: OpId) -> Cond {
        let value = self.sym(ops, at);
        self.same(value, Sym::truth())
    }

    pub(super) fn sym(&mut self, ops: &[Op], at: OpId) -> Sym {
        self.vars.work += 4;
        match ops[at as usize] {
            Op::Const(value) => Sym::Known(value),
            Op::Local(slot) => thing(self.locals[usize::from(slot)]),
            Op::Get { .. } | Op::Pair { .. } => self.with_fact(ops, at, |this, fact| {
                fact.map_or(Sym::Known(Value::UNSET), |fact| this.read(fact))
            }),
            Op::Arith(how, a, b) => {
                let (a, b) = (self.sym(ops, a), self.sym(ops, b));
                self.combine(a, &b, |a, b| how.of(a, b))
            }
            Op::Also(first, rest) => {
                let (first, rest) = (self.sym(ops, first), self.sym(ops, rest));
                [&first, &rest].into_iter().for_each(|it| self.lean_on(it, None));
                self.each(first, |this, first| {
                    this.each(rest.clone(), |_, rest| {
                        let all = Others::of_value(rest).behind(first.thing()).value();
                        Sym::Known(if first.flag() && rest.flag() { all } else { Value::UNSET })
                    })
                })
            }
            Op::Text(_) => {
                Op::literal(ops, at).map_or(Sym::Open, |text| Sym::Known(Value::from_text(&text)))
            }
            Op::Abs(inner) => {
                let inner = self.sym(ops, inner);
                self.each(inner, |_, value| Sym::number(value.number().abs()))
            }
            Op::If(Branch { test, then, otherwise }) => match self.cond(ops, test) {
                Cond::Open => Sym::Open,
                test => Sym::choice(test, self.sym(ops, then), self.sym(ops, otherwise)),
            },
            Op::Over { how: Quantifier::Count, slot, kind, body } => {
                Sym::Count(self.over(slot, kind, fits(ops, body)))
            }
            Op::Over { how: Quantifier::Sum, slot, kind, body } => {
                let terms = self.over(slot, kind, |this, here| {
                    Sym::choice(here, this.sym(ops, body), Sym::Known(Value::UNSET))
                });
                let total: Option<f64> =
                    terms.iter().map(|term| Some(term.known()?.number())).sum();
                total.map_or(Sym::Open, Sym::number)
            }
            Op::Not(_)
            | Op::And(..)
            | Op::Or(..)
            | Op::Same(..)
            | Op::Compare(..)
            | Op::Call(Query::Reaches, _)
            | Op::Over { how: Quantifier::Some | Quantifier::Every, .. } => {
                flag(self.cond(ops, at))
            }
            // The planner has no model of these, so they are left to be found out in play.
            Op::Believes { .. } | Op::Knows { .. } | Op::Random(_) | Op::Recall { .. } => Sym::Open,
            Op::Call(..) | Op::Topic(_) | Op::Effect(_) => Sym::Open,
            Op::Over { how: Quantifier::Best, .. } => Sym::Open,
        }
    }

    /// What `then` makes of the fact that an op names, which is None if that is about nothing.
    fn with_fact(
        &mut self,
        ops: &[Op],
        at: OpId,
        mut then: impl FnMut(&mut Self, Option<Fact>) -> Sym,
    ) -> Sym {
        let (op, mut things) = (ops[at as usize], ops[at as usize].operands());
        let Some((field, a)) = op.field().zip(things.next()) else { return Sym::Open };
        let (a, b) = (self.sym(ops, a), things.next().map(|b| self.sym(ops, b)));
        b.iter().chain([&a]).for_each(|it| self.lean_on(it, None));
        self.each(a, |this, a| match b.clone() {
            None => then(this, a.flag().then(|| Fact::property(field, a.thing()))),
            Some(b) => this.each(b, |this, b| {
                let pair = || {
                    Fact::relation(&this.view.model.schema, field, a.thing(), Others::of_value(b))
                };
                then(this, (a.flag() && b.flag()).then(pair))
            }),
        })
    }

    pub(super) fn same(&mut self, a: Sym, b: Sym) -> Cond {
        match (a, b) {
            (Sym::Known(a), Sym::Known(b)) => Cond::of(a == b),
            (Sym::Var(var), Sym::Known(value)) | (Sym::Known(value), Sym::Var(var)) => {
                let Some(value) = self.vars.value_of(var, value) else {
                    self.lean_on(&Sym::Var(var), Some(value));
                    self.note_leaning(var);
                    return Cond::of(false);
                };
                Cond::Is(var, value, true)
            }
            (Sym::Var(a), Sym::Var(b)) if self.vars.holds_place(a) && self.vars.holds_place(b) => {
                Cond::same(Term::Var(a), Term::Var(b))
            }
            (Sym::Open | Sym::Count(_), _) | (_, Sym::Open | Sym::Count(_)) => Cond::Open,
            (Sym::Cases(cases), other) | (other, Sym::Cases(cases)) => {
                in_its_case(cases, |sym| self.same(sym, other.clone()))
            }
            (a, b) => {
                let Some(cases) = self.spread(a) else { return Cond::Open };
                in_its_case(cases, |a| self.same(Sym::Known(a), b.clone()))
            }
        }
    }

    fn compare(&mut self, how: Compare, a: Sym, b: Sym) -> Cond {
        match (a, b) {
            (Sym::Count(parts), Sym::Known(b)) => counted(&parts, |it| how.holds(it, b.number())),
            (Sym::Known(a), Sym::Count(parts)) => counted(&parts, |it| how.holds(a.number(), it)),
            (a, b) => self.spread(a).zip(self.spread(b)).map_or(Cond::Open, |(lefts, rights)| {
                in_its_case(lefts, |left| {
                    let passing =
                        rights.iter().filter(|it| how.holds(left.number(), it.1.number()));
                    Cond::any(passing.map(|(when, _)| when.clone()))
                })
            }),
        }
    }

    /// The places that it may be in. A door is in two.
    fn sides(&mut self, it: Sym) -> Option<Vec<(Cond, Term)>> {
        let mut sides = Vec::new();
        for (when, it) in self.spread(it)? {
            let (it, world) = (it.thing(), self.view.world);
            if world.def(it).family == Family::Door {
                let places = world.sides_of(self.view.model, it).map(place_value);
                sides.extend(places.map(|place| (when.clone(), Term::Fixed(place))));
            } else if it.is_some() {
                let place = self.read(Fact::place(it));
                sides.extend(under(when, self.terms(place)?));
            }
        }
        Some(sides)
    }

    pub(super) fn reaches(&mut self, a: Sym, b: Sym) -> Cond {
        if self.decompiling.is_some() {
            self.reaches_as_read(a, b)
        } else {
            self.reaches_now(a, b, None)
        }
    }

    /// Whether `a` can walk to `b` as the event has left things, and would come to it `before` another place.
    pub(super) fn reaches_now(&mut self, a: Sym, b: Sym, before: Option<Thing>) -> Cond {
        self.vars.work += 40;
        let Some((from, to)) = self.sides(a).zip(self.sides(b)) else { return Cond::Open };
        let doors = self.changed.iter().filter(|(var, _)| self.vars.task.roads.doors.contains(var));
        let forced = Vec::from_iter(doors.map(|(door, sym)| (*door, *sym == Sym::truth())));
        self.has_read_change.set(self.has_read_change.get() || !forced.is_empty());
        let way = |ends| {
            Cond::Reaches(
                Box::new(Reach { ends, forced: forced.clone(), before: before.map(place_value) }),
                true,
            )
        };
        let is_read = self.decompiling.is_some();
        let joined = |ends: [Term; 2]| match ends {
            [Term::Fixed(0), _] | [_, Term::Fixed(0)] => Cond::of(false),
            [Term::Fixed(a), Term::Fixed(b)] if a == b => Cond::of(true),
            _ if before.is_some() => way(ends),
            // For a reader, there is one way to say it, and nobody is out of play.
            [a, b] if is_read && a == b => Cond::of(true),
            [a, b] if is_read && (b.var().is_none(), b) < (a.var().is_none(), a) => way([b, a]),
            _ => way(ends),
        };
        let pairs = from.iter().flat_map(|from| to.iter().map(move |to| (from, to)));
        Cond::any(pairs.map(|(a, b)| Cond::all([a.0.clone(), b.0.clone(), joined([a.1, b.1])])))
    }

    /// What an effect assigns, if `when` holds. It changes nothing yet.
    pub(super) fn assignments(
        &mut self,
        ops: &[Op],
        at: OpId,
        when: &Cond,
        out: &mut Vec<Assignment>,
    ) {
        let both = |other: Cond| Cond::all([when.clone(), other]);
        let Op::Effect(statement) = ops[at as usize] else { return };
        match statement {
            _ if when.is_false() => {}
            EffectOp::Both(first, second) => {
                [first, second].into_iter().for_each(|part| self.assignments(ops, part, when, out))
            }
            EffectOp::If(Branch { test, then, otherwise }) => {
                let test = self.cond(ops, test);
                self.assignments(ops, otherwise, &both(!test.clone()), out);
                self.assignments(ops, then, &both(test), out);
            }
            EffectOp::Each { slot, kind, body } => {
                self.over(slot, kind, |this, here| this.assignments(ops, body, &both(here), out));
            }
            EffectOp::Assign { fact, value } | EffectOp::Increase { fact, by: value } => {
                let (value, mut facts) = (self.sym(ops, value), vec![]);
                let numbered = self.with_fact(ops, fact, |_, fact| {
                    facts.push(fact);
                    Sym::number(facts.len() as f64 - 1.0)
                });
                for (which, index) in self.spread(numbered).unwrap_or_default() {
                    let Some(fact) = facts[index.number() as usize] else { continue };
                    let is_increase = matches!(statement, EffectOp::Increase { .. });
                    let value =
                        if is_increase { self.increased(fact, &value, out) } else { value.clone() };
                    out.push(Assignment { when: both(which), fact, value });
                }
            }
            // A plan has no variables for beliefs, for talk, or for the lengths of ways.
            EffectOp::Convince { .. } | EffectOp::Tell { .. } | EffectOp::Lengthen { .. } => {}
            EffectOp::Note { .. } | EffectOp::Say { .. } | EffectOp::Nothing => {}
        }
    }

    /// Several increases of one fact add up.
    fn increased(&mut self, fact: Fact, by: &Sym, earlier: &[Assignment]) -> Sym {
        let own = earlier.iter().filter(|it| it.fact == fact);
        let before = own.fold(self.read(fact), |before, Assignment { when, value, .. }| {
            Sym::choice(when.clone(), value.clone(), before)
        });
        self.combine(before, by, |before, by| before + by)
    }

    pub(super) fn assign(&mut self, mut assignments: Vec<Assignment>) {
        assignments.sort_by_key(|it| it.fact.field == FieldId::HOLDER);
        for Assignment { when, fact, value } in assignments {
            let moved = (fact.field == FieldId::PLACE).then(|| self.view.world.def(fact.of).family);
            if let Some(decompiling) = &mut self.decompiling {
                decompiling.has_leapt |= moved == Some(Family::Character);
            }
            if fact.field == FieldId::HOLDER {
                // What is put down lies where its holder was, or where the unseen player took it from.
                let mut is_left = self.same(value.clone(), thing(Thing::NONE));
                let place = self.read(Fact::place(fact.of));
                if let Some(player) = self.view.model.players.first().filter(|it| !it.embodied) {
                    let (holder, unseen) = (self.read(fact), thing(player.thing));
                    let is_taken = self.same(value.clone(), unseen.clone());
                    is_left =
                        Cond::all([Cond::any([is_left, is_taken]), !self.same(holder, unseen)]);
                }
                self.change(Cond::all([when.clone(), is_left]), Fact::place(fact.of), place);
            } else if moved == Some(Family::Prop) {
                self.change(when.clone(), Fact::holder(fact.of), thing(Thing::NONE));
            }
            self.change(when, fact, value);
        }
    }

    pub(super) fn change(&mut self, when: Cond, fact: Fact, value: Sym) {
        let stored @ Sym::Var(var) = self.stored(fact) else {
            return self.decompiling.iter_mut().for_each(|it| it.unforeseen.push(fact));
        };
        self.vars.work += 40;
        let after =
            if when.is_true() { value } else { Sym::choice(when, value, self.current(stored)) };
        self.changed.retain(|(own, _)| *own != var);
        self.changed.extend((after != Sym::Var(var)).then_some((var, after)));
    }
}
