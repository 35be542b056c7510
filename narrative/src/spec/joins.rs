//! How to fill the roles of a trigger or of a pooled goal without trying every cast.
//!
//! A condition is cut into its conjuncts, and each is tested as soon as its roles are filled. One that ties
//! a role to those before it, as `rival(a, b)` or `b.home == a.place` does, also says where to look.

use super::DirectorSpec;
use alloc::{vec, vec::Vec};
use greenroom_world::{
    ActionId, Arith, Bindings, Eval, Expr, FieldId, KindId, Model, Op, OpId, Price, Query, Reads,
    Role, Value, World,
};
use serde::{Deserialize, Serialize};

/// One op of one of a [`RoleSearch`]'s expressions.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Part {
    expr: usize,
    at: OpId,
}

/// Conjuncts that are tested together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tests {
    parts: Vec<Part>,
    price: Price,
}

/// Where the candidates for a role are to be found, given the roles before it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Lead {
    /// It can only be this.
    Is(Part),
    /// It has `key` as this property, or is in this relation with `key`. With `is_first`, the relation runs from it.
    Filed { field: FieldId, key: Part, is_first: bool },
}

/// One role, in the order in which they are filled.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Level {
    pub(crate) slot: usize,
    /// What it must pass together with the roles before it.
    pub(crate) ties: Tests,
    pub(crate) leads: Vec<Lead>,
}

/// Some conditions on some roles, arranged for finding the casts that they hold of.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RoleSearch {
    exprs: Vec<Expr>,
    pub(crate) kinds: Vec<KindId>,
    /// What names no role.
    pub(crate) gate: Tests,
    /// For each role, what names no other.
    pub(crate) own: Vec<Tests>,
    /// For each role, the others, in the order in which to fill them once that one is filled.
    pub(crate) orders: Vec<Vec<Level>>,
    /// The fields that its leads look things up by.
    pub(crate) filed: Vec<FieldId>,
}

/// What some conditions depend on besides facts that stay as they are set.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Fleeting {
    reads: Reads,
    drifts: bool,
}

/// The search for one event's trigger.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TriggerSearch {
    pub(crate) action: ActionId,
    pub(crate) roles: RoleSearch,
    /// That of the trigger, and of all else that the event waits for.
    pub(crate) fleeting: Fleeting,
}

/// The search for one pooled goal's casts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GoalSearch {
    pub(crate) roles: RoleSearch,
    /// The work of judging a whole cast.
    pub(crate) price: Price,
    /// The [fields](FieldId::bit) that decide whether there is a cast, and whether anything else does.
    pub(crate) reads: u64,
    pub(crate) is_fleeting: bool,
}

/// A search for each trigger, and for each goal of the pool.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Joins {
    pub(crate) triggers: Vec<TriggerSearch>,
    pub(crate) pool: Vec<GoalSearch>,
    /// Every field that things are looked up by.
    pub(crate) filed: Vec<FieldId>,
    /// By action: that of its `when`.
    pub(crate) conditions: Vec<Fleeting>,
}

impl Tests {
    /// The most work that they take.
    pub(crate) fn work(&self, world: &World) -> u64 {
        self.price.work(world.roster())
    }
}

impl Fleeting {
    fn of<'a>(model: &Model, exprs: impl IntoIterator<Item = &'a Expr>) -> Self {
        let (mut reads, mut drifts) = (Reads::empty(), false);
        let ops = exprs.into_iter().flat_map(|expr| &expr.ops);
        // Whether there is a way depends only on places and doors, which are facts.
        for it in
            ops.filter(|op| !matches!(op, Op::Call(Query::Reaches, _))).map(|op| op.describe())
        {
            reads |= it.reads.difference(Reads::FIELD | Reads::PRESENCE);
            drifts |= it.field.is_some_and(|field| model.schema.field(field).mood().is_some());
        }
        Self { reads, drifts }
    }

    /// Whether they can change while no fact does.
    pub(crate) fn is_so(self) -> bool {
        self.drifts || !self.reads.is_empty()
    }

    /// Whether they could depend on what a change that is to no fact tells of.
    pub(crate) fn heeds(self, change: greenroom_world::Change) -> bool {
        use greenroom_world::Change::{Motion, Senses};
        match change {
            Motion(_) | Senses(_) => self.reads.contains(Reads::BODIES),
            // What someone seems to be can rest on anything.
            _ => !self.reads.difference(Reads::BODIES | Reads::TIME).is_empty(),
        }
    }
}

/// The number that an op comes to whatever the story, if it plainly does.
fn literal(ops: &[Op], at: OpId) -> Option<f64> {
    if let Op::Const(value) = ops[at as usize] {
        return Some(value.number());
    }
    let Op::Arith(Arith::Subtract, a, b) = ops[at as usize] else { return None };
    Some(literal(ops, a)? - literal(ops, b)?)
}

/// The relation that must be set for a conjunct to hold, if there is one.
fn needed_pair(ops: &[Op], at: OpId) -> Option<(FieldId, [OpId; 2])> {
    let pair = |at: OpId| {
        let Op::Pair { field, a, b } = ops[at as usize] else { return None };
        (!matches!(ops[b as usize], Op::Also(..))).then_some((field, [a, b]))
    };
    let is_set = |at: OpId| matches!(ops[at as usize], Op::Const(value) if value.flag());
    if let Op::Compare(how, a, b) = ops[at as usize] {
        let left = pair(a).filter(|_| literal(ops, b).is_some_and(|it| !how.holds(0.0, it)));
        left.or(pair(b).filter(|_| literal(ops, a).is_some_and(|it| !how.holds(it, 0.0))))
    } else if let Op::Same(a, b) = ops[at as usize] {
        pair(a).filter(|_| is_set(b)).or(pair(b).filter(|_| is_set(a)))
    } else {
        pair(at)
    }
}

impl RoleSearch {
    /// A conjunct that names anything but these roles, such as an optional one, is left out.
    fn of<'a>(roles: &[Role], exprs: impl IntoIterator<Item = &'a Expr>) -> Self {
        let (exprs, kinds) = (exprs.into_iter().cloned().collect(), roles.iter().map(|it| it.kind));
        let mut search = Self { exprs, kinds: kinds.collect(), ..Self::default() };
        search.gate = search.tests(|named| named == 0);
        search.own =
            (0..roles.len()).map(|slot| search.tests(|named| named == 1 << slot)).collect();
        search.orders = (0..roles.len()).map(|first| search.order(first)).collect();
        let leads = search.orders.iter().flatten().flat_map(|level| &level.leads);
        let field =
            |lead: &Lead| if let Lead::Filed { field, .. } = *lead { Some(field) } else { None };
        search.filed = leads.filter_map(field).collect();
        search
    }

    /// The conjuncts for whose roles, as bits, `is_wanted` is true.
    fn tests(&self, is_wanted: impl Fn(u32) -> bool) -> Tests {
        let mut tests = Tests::default();
        for (index, expr) in self.exprs.iter().enumerate() {
            for at in expr.conjuncts().into_iter().filter(|&at| is_wanted(expr.roles_at(at))) {
                tests.parts.push(Part { expr: index, at });
                tests.price.add(expr, at);
            }
        }
        tests
    }

    /// Each time, the first role that has a lead, or else the first.
    fn order(&self, first: usize) -> Vec<Level> {
        let (mut filled, mut order) = (1u32 << first, Vec::new());
        loop {
            let open = (0..self.kinds.len()).filter(|slot| filled & 1 << slot == 0);
            let levels = open.map(|slot| self.level(slot, filled));
            let Some(level) = levels.min_by_key(|it| it.leads.is_empty()) else { return order };
            filled |= 1 << level.slot;
            order.push(level);
        }
    }

    fn level(&self, slot: usize, filled: u32) -> Level {
        let ties = self.tests(|named| named & !filled == 1 << slot && named & filled != 0);
        let mut leads = Vec::new();
        for &Part { expr: index, at } in &ties.parts {
            let (expr, part) = (&self.exprs[index], |at| Part { expr: index, at });
            let is_own = |at: OpId| expr.ops[at as usize] == Op::Local(slot as u8);
            let is_known = |at: OpId| expr.roles_at(at) & !filled == 0;
            if let Some((field, [a, b])) = needed_pair(&expr.ops, at) {
                for (own, key, is_first) in [(a, b, true), (b, a, false)] {
                    let lead = Lead::Filed { field, key: part(key), is_first };
                    leads.extend((is_own(own) && is_known(key)).then_some(lead));
                }
            } else if let Op::Same(a, b) = expr.ops[at as usize] {
                for (own, key) in [(a, b), (b, a)].into_iter().filter(|it| is_known(it.1)) {
                    if let Op::Get { field, of } = expr.ops[own as usize]
                        && is_own(of)
                    {
                        leads.push(Lead::Filed { field, key: part(key), is_first: true });
                    } else if is_own(own) {
                        leads.push(Lead::Is(part(key)));
                    }
                }
            }
        }
        Level { slot, ties, leads }
    }

    #[inline]
    pub(crate) fn passes(&self, tests: &Tests, truth: &mut Eval, cast: &Bindings) -> bool {
        tests.parts.iter().all(|it| truth.holds_at(&self.exprs[it.expr], it.at, cast))
    }

    pub(crate) fn value(&self, part: Part, truth: &mut Eval, cast: &Bindings) -> Value {
        let locals = cast.locals();
        truth.value_at(&self.exprs[part.expr], part.at, &locals)
    }
}

impl Joins {
    pub(super) fn of(spec: &DirectorSpec, model: &Model) -> Self {
        let triggers = spec.events.iter().filter_map(|event| {
            let (trigger, action) = (event.trigger.as_ref()?, model.action(event.action));
            let ready = action.conversation().and_then(|it| it.ready.as_ref());
            let primed = event.filters.iter().flat_map(|it| &it.primed);
            let waits_for = action.when.iter().chain(ready).chain(primed).chain([trigger]);
            let mut fleeting = Fleeting::of(model, waits_for);
            if event.filters.iter().any(|it| it.within.is_some()) {
                fleeting.reads |= Reads::BODIES;
            }
            let roles = RoleSearch::of(&action.roles[..action.required()], [trigger]);
            Some(TriggerSearch { action: event.action, roles, fleeting })
        });
        let pool = spec.pool.goals.iter().map(|it| {
            let conditions = || it.filters.iter().flat_map(|it| &it.primed).chain(&it.condition);
            let mut roles = RoleSearch::of(it.roles(), conditions());
            let has_radius = it.filters.iter().any(|it| it.within.is_some());
            roles.filed.extend(has_radius.then_some(FieldId::PLACE));
            let price = Price::of(it.goal.state().into_iter().chain(&it.priority));
            let deciding = || conditions().chain(it.goal.state());
            GoalSearch {
                roles,
                price,
                reads: deciding().fold(0, |all, expr| all | expr.reads()),
                is_fleeting: has_radius || Fleeting::of(model, deciding()).is_so(),
            }
        });
        let conditions = model.actions.iter().map(|it| Fleeting::of(model, &it.when)).collect();
        let mut joins =
            Self { triggers: triggers.collect(), pool: pool.collect(), filed: vec![], conditions };
        let searches = joins.triggers.iter().map(|it| &it.roles);
        let searches = searches.chain(joins.pool.iter().map(|it| &it.roles));
        joins.filed = searches.flat_map(|it| it.filed.iter().copied()).collect();
        joins.filed.sort_unstable();
        joins.filed.dedup();
        joins
    }
}
