//! Which facts an event or a goal could depend on, as far as can be told without its cast.
//!
//! It lets the director pass over the plans that a change or an act cannot touch. It may overstate, and must never understate.

use super::DirectorSpec;
use alloc::{vec, vec::Vec};
use greenroom_world::{
    Act, ActionId, Bindings, CueSpec, Expr, Fact, Family, FieldId, HasExpressions, Map, Model, Op,
    OpId, Operand, Owner, Reads, Site, Thing, TreeOp, Type, Value, limits,
};
use serde::{Deserialize, Serialize};

/// The facts that some expressions read or write. Fields are [bits](FieldId::bit).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reach {
    /// The fields that matter of whatever is in a role, or is named.
    near: u64,
    /// The fields that matter of anything at all.
    wide: u64,
    named: Vec<Thing>,
}

/// The reach of each event and each goal.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reaches {
    pub(crate) events: Map<ActionId, Reach>,
    /// That of all the goals of the list, and that of each goal of the pool.
    pub(crate) list: Reach,
    pub(crate) pool: Vec<Reach>,
    pub(crate) nevers: Reach,
}

fn whereabouts() -> u64 {
    FieldId::PLACE.bit() | FieldId::HOLDER.bit()
}

/// Whether an op is a role or a name, and so is no thing but one that is known beforehand.
fn is_direct(expr: &Expr, at: OpId) -> bool {
    let op = expr.ops[at as usize];
    matches!(op, Op::Const(_)) || matches!(op, Op::Local(slot) if usize::from(slot) < limits::ROLES)
}

impl Reach {
    fn of<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Self {
        let mut reach = Self::default();
        exprs.into_iter().for_each(|expr| reach.add(expr));
        reach
    }

    fn add(&mut self, expr: &Expr) {
        for &op in &expr.ops {
            let (described, mut operands) = (op.describe(), op.operands());
            // A flag or a word may pass for a thing here, which only overstates.
            if let Op::Const(value) = op
                && value == Value::from_thing(value.thing())
                && !self.named.contains(&value.thing())
            {
                self.named.push(value.thing());
            }
            if described.reads.contains(Reads::BODIES) {
                let is_near = !described.reads.contains(Reads::PRESENCE)
                    && operands.all(|it| is_direct(expr, it));
                *(if is_near { &mut self.near } else { &mut self.wide }) |= whereabouts();
                self.wide |= FieldId::CLOSED.bit();
            } else if let Some(field) = described.field {
                let bits = if field == FieldId::PLACE { whereabouts() } else { field.bit() };
                let is_near = matches!(op, Op::Get { .. } | Op::Pair { .. })
                    && operands.any(|it| is_direct(expr, it));
                *(if is_near { &mut self.near } else { &mut self.wide }) |= bits;
            }
        }
    }

    /// That of an event, through all that it does. `sites` has each action's own expressions.
    fn of_event(model: &Model, sites: &Map<ActionId, Vec<&Site>>, event: ActionId) -> Self {
        let mut reach = Self {
            near: whereabouts() | model.inert.map_or(0, FieldId::bit),
            wide: FieldId::CLOSED.bit(),
            named: Vec::new(),
        };
        let (mut pending, mut seen, mut has_strangers) = (vec![event], Vec::new(), false);
        let mut has_strange_places = false;
        while let Some(id) = pending.pop() {
            if seen.contains(&id) {
                continue;
            }
            seen.push(id);
            let action = model.action(id);
            has_strangers |= action.event.as_ref().is_some_and(|it| !it.groups.is_empty());
            for site in sites.get(&id).into_iter().flatten() {
                reach.add(site.expr);
                has_strangers |= !site.picks.is_empty();
            }
            let walked = action.play.cues().filter_map(|(_, spec)| {
                if let CueSpec::Walk { to } = spec { Some(to) } else { None }
            });
            for operand in action.partners.iter().chain(&action.at).chain(walked) {
                reach.named.extend(if let Operand::Named(it) = *operand { Some(it) } else { None });
            }
            for node in &action.play.nodes {
                if let TreeOp::Do(act, _) = &node.op {
                    pending.push(act.action);
                    act.args.iter().for_each(|arg| reach.add(arg));
                    for arg in act.args.iter().filter(|arg| !is_direct(arg, arg.root())) {
                        let is_place = matches!(arg.type_of(arg.root(), &model.schema), Some(Type::Thing(kind)) if model.schema.kind(kind).family == Family::Place);
                        *(if is_place { &mut has_strange_places } else { &mut has_strangers }) =
                            true;
                    }
                } else if let TreeOp::Choice(offer) = &node.op {
                    pending.extend(offer.answers.iter().map(|answer| answer.action));
                }
            }
        }
        // Whoever is neither cast nor named could be anyone.
        reach.wide |= if has_strangers { reach.near } else { 0 };
        reach.wide |= if has_strange_places { reach.near & !whereabouts() } else { 0 };
        reach
    }

    /// Whether a fact could matter, with these things in the roles.
    pub(crate) fn covers(&self, fact: Fact, cast: &Bindings) -> bool {
        let is_known =
            |it: Thing| it.is_some() && (cast.0.contains(&it) || self.named.contains(&it));
        let bit = fact.field.bit();
        self.wide & bit != 0 || (self.near & bit != 0 && fact.things().any(is_known))
    }
}

impl Reaches {
    /// Whether a fact could matter to an event.
    pub(crate) fn of_event(&self, act: &Act, fact: Fact) -> bool {
        self.events.get(&act.action).is_none_or(|it| it.covers(fact, &act.cast))
    }

    /// Whether an event could have to do with where a thing is.
    pub(crate) fn could_involve(&self, act: &Act, thing: Thing) -> bool {
        self.of_event(act, Fact::place(thing))
    }

    pub(super) fn of(spec: &DirectorSpec, model: &Model) -> Self {
        if spec.is_empty() {
            return Self::default();
        }
        let (all, mut sites) = (model.expressions(model), Map::<ActionId, Vec<&Site>>::default());
        for site in &all {
            if let Owner::Action(id) | Owner::Play(id) = site.owner {
                sites.entry(id).or_default().push(site);
            }
        }
        let events = spec.events.iter().map(|event| {
            let mut reach = Reach::of_event(model, &sites, event.action);
            event.trigger.iter().for_each(|it| reach.add(it));
            (event.action, reach)
        });
        Self {
            events: events.collect(),
            list: Reach::of(spec.goals.iter().flat_map(|goal| &goal.when)),
            pool: spec.pool.goals.iter().map(|it| Reach::of(&it.goal.when)).collect(),
            nevers: Reach::of(&spec.nevers),
        }
    }
}
