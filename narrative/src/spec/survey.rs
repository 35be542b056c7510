//! What events read and change, through all that they do.

use super::{DirectorSpec, Outline};
use alloc::{collections::BTreeSet, vec, vec::Vec};
use greenroom_world::{
    Action, ActionId, Arith, Change, CueSpec, EffectOp, Expr, FieldId, HasExpressions, HashSet,
    KindId, Map, Model, Op, OpId, Operand, Owner, Query, Reads, Site, Term, Thing, TreeOp, Type,
    Value,
};
use serde::{Deserialize, Serialize};

/// How events change a field.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Changes {
    /// For a number: what they set it to, and what they add to it.
    pub(crate) values: Vec<f64>,
    pub(crate) steps: Vec<f64>,
    /// For a text: what they set it to.
    pub(crate) texts: Vec<Value>,
    /// It is also given values that are worked out.
    pub(crate) is_computed: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Survey {
    pub(crate) changes: Map<FieldId, Changes>,
    /// The fields that the dialogue of an event may change, there is no saying how.
    pub(crate) unforeseen: HashSet<FieldId>,
    /// The fields that the player can change.
    meddled: HashSet<FieldId>,
    /// An event may take something out of play.
    pub(crate) removes: bool,
    /// The fields that a plan could depend on, but for moods, and a summary of them all.
    pub(crate) fields: Vec<FieldId>,
    pub(crate) reads: u64,
    /// Those of them whose values are built into ground events.
    pub(crate) fixed: Vec<FieldId>,
    /// The kinds that quantifiers and groups range over, and those that a fact which varies can be set to.
    pub(crate) ranged: Vec<KindId>,
    pub(crate) assigned: Vec<KindId>,
    /// The properties whose things an event may set another fact to, and whether it may take those from anyone.
    pub(crate) copied: Vec<FieldId>,
    pub(crate) copies_widely: bool,
    /// Nothing but facts decides who may be cast, or what that costs.
    pub(crate) is_plain: bool,
    /// The sorts of state that are read in order to cast and to price events.
    pub(crate) consults: Reads,
    /// One for each event.
    pub(crate) outlines: Vec<Outline>,
    /// The things that events and goals name.
    pub(crate) named: Vec<Thing>,
}

fn constant(ops: &[Op], at: OpId) -> Option<f64> {
    if let Op::Arith(Arith::Subtract, a, b) = ops[at as usize] {
        return Some(constant(ops, a)? - constant(ops, b)?);
    }
    if let Op::Const(value) = ops[at as usize] { Some(value.number()) } else { None }
}

/// A statement that changes a field in truth.
struct Assignment {
    field: FieldId,
    value: OpId,
    is_increase: bool,
}

fn assignments(effect: &Expr) -> impl Iterator<Item = Assignment> {
    effect.ops.iter().filter_map(|&op| {
        let Op::Effect(statement) = op else { return None };
        let (EffectOp::Assign { fact, value } | EffectOp::Increase { fact, by: value }) = statement
        else {
            return None;
        };
        let is_increase = matches!(statement, EffectOp::Increase { .. });
        Some(Assignment { field: effect.ops[fact as usize].field()?, value, is_increase })
    })
}

fn errands(action: &Action) -> impl Iterator<Item = &greenroom_world::ActTemplate> {
    let nodes = action.play.nodes.iter();
    nodes.filter_map(|node| if let TreeOp::Do(act, _) = &node.op { Some(act) } else { None })
}

/// The events, and every action within one.
fn actions(spec: &DirectorSpec, model: &Model) -> Vec<ActionId> {
    let mut pending: Vec<ActionId> = spec.events.iter().map(|it| it.action).collect();
    let (mut is_seen, mut found) = (vec![false; model.actions.len()], Vec::new());
    while let Some(id) = pending.pop() {
        if !core::mem::replace(&mut is_seen[id.index()], true) {
            found.push(id);
            pending.extend(errands(model.action(id)).map(|act| act.action));
            for offer in model.action(id).play.offers() {
                pending.extend(offer.answers.iter().map(|answer| answer.action));
            }
        }
    }
    found
}

impl Survey {
    #[inline]
    pub(crate) fn bears_on_a_plan(&self, changes: Change) -> bool {
        match changes {
            Change::Fact(fact) => self.reads & fact.field.bit() != 0,
            _ => changes.is_sweeping(),
        }
    }

    pub(super) fn of(spec: &DirectorSpec, model: &Model, things: usize) -> Self {
        let (mut survey, ids) = (Self::default(), actions(spec, model));
        let actions: Vec<&Action> = ids.iter().map(|&id| model.action(id)).collect();
        actions.iter().flat_map(|action| &action.effect).for_each(|it| survey.note_changes(it));
        let made =
            actions.iter().flat_map(|action| &action.play.nodes).filter_map(|it| it.op.effect());
        made.for_each(|it| survey.note_changes(it));
        let unforeseen = actions.iter().flat_map(|it| &it.play.foresight.unforeseen).copied();
        survey.unforeseen = unforeseen
            .filter(|it| ![FieldId::PLACE, FieldId::HOLDER, FieldId::CLOSED].contains(it))
            .collect();
        let own = model.players.iter().flat_map(|player| &player.may).copied();
        let played = own.chain(spec.mediation.modes.iter().map(|mode| mode.act.action));
        let effects = played.map(|it| model.action(it)).flat_map(|action| {
            action.effect.iter().chain(action.play.nodes.iter().filter_map(|it| it.op.effect()))
        });
        survey.meddled = effects.flat_map(assignments).map(|it| it.field).collect();

        let (sites, ids) =
            ([spec.expressions(model), model.expressions(model)].concat(), HashSet::from_iter(ids));
        let is_planned_with = |site: &&Site| match site.owner {
            Owner::Action(id) | Owner::Play(id) => ids.contains(&id),
            Owner::Event | Owner::Goal => !site.is_argument && !site.expr.is_effect(),
            _ => false,
        };
        let exprs: Vec<&Expr> = sites.iter().filter(is_planned_with).map(|it| it.expr).collect();
        let ops = || exprs.iter().flat_map(|expr| &expr.ops).copied();
        let inert = model.inert.filter(|&it| survey.varies(it));
        let built_in = [FieldId::PLACE, FieldId::HOLDER, FieldId::CLOSED].into_iter().chain(inert);
        let fields: BTreeSet<FieldId> =
            ops().filter_map(|op| op.describe().field).chain(built_in).collect();
        let primed = sites.iter().filter(|it| it.owner == Owner::Casting).map(|it| it.expr);
        survey.reads = (fields.iter().map(|field| field.bit()).chain(primed.map(Expr::reads)))
            .fold(0, |all, bits| all | bits);
        survey.fields =
            fields.into_iter().filter(|&it| model.schema.field(it).mood().is_none()).collect();
        let is_fixed = |&field: &FieldId| {
            model.schema.field(field).ty == Type::Number || !survey.varies(field)
        };
        survey.fixed = survey.fields.iter().copied().filter(is_fixed).collect();
        survey.outlines = Outline::of_events(spec, model, &sites);
        survey.outlines.iter_mut().for_each(|it| it.reads |= inert.map_or(0, FieldId::bit));
        survey.note_casting(spec, model, &sites);
        survey.note_copies(model, &actions);
        let groups = actions.iter().flat_map(|it| &it.event).flat_map(|it| &it.groups);
        let ranged = ops().filter_map(|op| {
            let (Op::Over { kind, .. } | Op::Effect(EffectOp::Each { kind, .. })) = op else {
                return None;
            };
            Some(kind)
        });
        survey.ranged = Vec::from_iter(BTreeSet::from_iter(ranged.chain(groups.map(|it| it.kind))));

        // A flag or a word may pass for a thing here, which only keeps one more in view.
        let constants = ops().filter_map(|op| {
            let Op::Const(value) = op else { return None };
            (value.flag() && value == Value::from_thing(value.thing())).then_some(value.thing())
        });
        let walked =
            actions.iter().flat_map(|action| action.play.cues()).filter_map(|(_, spec)| {
                if let CueSpec::Walk { to } = spec { Some(to) } else { None }
            });
        let operands = actions.iter().flat_map(|it| it.partners.iter().chain(&it.at)).chain(walked);
        let goals = spec.goals.iter().chain(spec.pool.goals.iter().map(|it| &it.goal));
        let terms = goals.flat_map(|goal| &goal.event).flat_map(|it| &it.terms);
        let named: BTreeSet<Thing> = constants
            .chain(operands.filter_map(|it| match *it {
                Operand::Named(thing) => Some(thing),
                Operand::Role(_) => None,
            }))
            .chain(terms.filter_map(|it| if let Term::Named(it) = *it { Some(it) } else { None }))
            .chain(model.players.iter().map(|player| player.thing))
            .collect();
        survey.named = named.into_iter().filter(|thing| thing.index() < things).collect();
        survey
    }

    fn note_casting(&mut self, spec: &DirectorSpec, model: &Model, sites: &[Site]) {
        let of_events = spec.events.iter().filter(|it| it.is_planned);
        let judged = of_events
            .clone()
            .flat_map(|it| [&it.cost, &it.trigger, &model.action(it.action).when])
            .flatten();
        let is_seen = |op: &Op| {
            let is_mood = op.field().is_some_and(|it| model.schema.field(it).mood().is_some());
            let is_fact = (Reads::FIELD | Reads::PRESENCE).contains(op.describe().reads);
            matches!(op, Op::Call(Query::Reaches, _)) || (is_fact && !is_mood)
        };
        self.is_plain = spec.salience.is_none()
            && of_events.clone().all(|it| it.filters.is_empty())
            && judged.clone().flat_map(|it| &it.ops).all(is_seen);
        let primed = of_events.flat_map(|it| &it.filters).flat_map(|it| &it.primed);
        // Whatever is within an event is evaluated to find its odds, or the player's part in it.
        let is_chancy = self.outlines.iter().any(|it| it.is_chancy);
        let is_within = |it: &&Site| {
            matches!(it.owner, Owner::Action(_) | Owner::Play(_)) && (is_chancy || it.is_argument)
        };
        let read = judged
            .chain(primed)
            .chain(&spec.nevers)
            .chain(sites.iter().filter(is_within).map(|it| it.expr));
        self.consults =
            read.flat_map(|it| &it.ops).fold(Reads::empty(), |all, op| all | op.describe().reads);
    }

    fn note_copies(&mut self, model: &Model, actions: &[&Action]) {
        let kind_of = |field| {
            if let Type::Thing(kind) = model.schema.field(field).ty { Some(kind) } else { None }
        };
        let varying = self.fields.iter().filter(|&&it| it != FieldId::PLACE && self.varies(it));
        self.assigned = varying.filter_map(|&it| kind_of(it)).collect();
        // Each value that may be assigned, with whether anyone may be its subject.
        let mut values = Vec::new();
        for action in actions {
            let has_groups = action.event.as_ref().is_some_and(|it| !it.groups.is_empty());
            values.extend(
                errands(action).flat_map(|it| &it.args).map(|it| (it, it.root(), has_groups)),
            );
            if let Some(effect) = &action.effect {
                let ranges =
                    effect.ops.iter().any(|op| matches!(op, Op::Effect(EffectOp::Each { .. })));
                let of_things = assignments(effect)
                    .filter(|it| it.field != FieldId::PLACE && kind_of(it.field).is_some());
                values.extend(of_things.map(|it| (effect, it.value, ranges)));
            }
        }
        while let Some((expr, at, is_wide)) = values.pop() {
            let op = expr.ops[at as usize];
            let kind = op.field().and_then(kind_of);
            if let Some((field, kind)) = op.field().zip(kind).filter(|it| it.0 != FieldId::PLACE) {
                self.copied.extend((!self.copied.contains(&field)).then_some(field));
                self.copies_widely |=
                    is_wide && self.assigned.iter().any(|&it| model.schema.overlap(it, kind));
            }
            values.extend(op.operands().map(|at| (expr, at, is_wide)));
        }
    }

    fn note_changes(&mut self, effect: &Expr) {
        for Assignment { field, value, is_increase } in assignments(effect) {
            self.removes |=
                field == FieldId::PLACE && effect.ops[value as usize] == Op::Const(Value::UNSET);
            let changes = self.changes.entry(field).or_default();
            match constant(&effect.ops, value) {
                Some(number) if is_increase => changes.steps.push(number),
                Some(number) => changes.values.push(number),
                None => match Op::literal(&effect.ops, value).map(|it| Value::from_text(&it)) {
                    Some(text) => {
                        changes.texts.extend((!changes.texts.contains(&text)).then_some(text))
                    }
                    None => changes.is_computed = true,
                },
            }
        }
    }

    /// Whether an event or the player can change a field.
    pub(crate) fn varies(&self, field: FieldId) -> bool {
        let is_changed = |field| self.changes.contains_key(&field) || self.meddled.contains(&field);
        field == FieldId::PLACE
            || is_changed(field)
            || (field == FieldId::HOLDER && is_changed(FieldId::PLACE))
    }
}
