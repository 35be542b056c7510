//! What each event may read and write, whoever is cast in it, and so which events can bear on a goal.

use super::{DirectorSpec, Objective};
use alloc::vec::Vec;
use greenroom_world::{
    ActionId, CueSpec, EffectOp, Expr, FieldId, Map, Model, Op, OpId, Operand, Owner, Pattern,
    Reads, Site, TreeOp, Type, Value, limits,
};
use serde::{Deserialize, Serialize};

/// A thing or a value in a [`Writer`], as far as it is known without a cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Filler {
    Role(u8),
    Is(Value),
    Any,
}

impl Filler {
    fn of(expr: &Expr, at: OpId) -> Self {
        let op = expr.ops[at as usize];
        if let Op::Local(slot) = op
            && usize::from(slot) < limits::ROLES
        {
            Self::Role(slot)
        } else if let Op::Const(value) = op {
            Self::Is(value)
        } else {
            Self::Any
        }
    }

    fn operand(operand: Operand) -> Self {
        match operand {
            Operand::Role(slot) => Self::Role(slot),
            Operand::Named(thing) => Self::Is(Value::from_thing(thing)),
        }
    }
}

/// A change that an act may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Writer {
    pub(crate) field: FieldId,
    pub(crate) of: Filler,
    /// The second thing, if the field is a relation.
    pub(crate) to: Filler,
    pub(crate) value: Filler,
}

impl Writer {
    fn moving(of: Filler) -> Self {
        Self { field: FieldId::PLACE, of, to: Filler::Any, value: Filler::Any }
    }

    /// The same change, in an act whose roles are filled by `args`.
    fn within(self, args: &[Filler]) -> Self {
        let [of, to, value] = [self.of, self.to, self.value].map(|it| match it {
            Filler::Role(slot) => args.get(usize::from(slot)).copied().unwrap_or(Filler::Any),
            it => it,
        });
        Self { of, to, value, ..self }
    }
}

/// What an act and all those within it may do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Outline {
    pub(crate) writers: Vec<Writer>,
    /// Summaries of the fields that it reads and that it writes.
    pub(crate) reads: u64,
    writes: u64,
    /// A bit for each role that a fact may be set to, such as whoever is given a prop. A walk does not count.
    pub(crate) receivers: u32,
    /// It may change such a fact, to whatever value.
    pub(crate) sets_things: bool,
    /// Dice may decide how it comes out.
    pub(crate) is_chancy: bool,
}

const WHEREABOUTS: [FieldId; 3] = [FieldId::PLACE, FieldId::HOLDER, FieldId::CLOSED];

fn whereabouts() -> u64 {
    WHEREABOUTS.iter().fold(0, |all, field| all | field.bit())
}

fn writers(model: &Model, effect: &Expr) -> Vec<Writer> {
    let mut found = Vec::new();
    for &op in &effect.ops {
        let Op::Effect(EffectOp::Assign { fact, value } | EffectOp::Increase { fact, by: value }) =
            op
        else {
            continue;
        };
        let fact = effect.ops[fact as usize];
        let Some(field) = fact.field() else { continue };
        let mut things = fact.operands().map(|at| Filler::of(effect, at));
        let [of, to] = [(); 2].map(|()| things.next().unwrap_or(Filler::Any));
        let is_number = model.schema.field(field).ty == Type::Number;
        let value = if is_number { Filler::Any } else { Filler::of(effect, value) };
        found.push(Writer { field, of, to, value });
        if field == FieldId::HOLDER {
            found.push(Writer::moving(of));
        } else if field == FieldId::PLACE {
            found.push(Writer { field: FieldId::HOLDER, of, to, value: Filler::Is(Value::UNSET) });
        } else if model.schema.field(field).is_mutual() {
            found.push(Writer { field, of: to, to: of, value });
        }
    }
    found
}

struct Outliner<'a> {
    model: &'a Model,
    /// By action: what its own expressions come to, and then the whole.
    own: Map<ActionId, Outline>,
    whole: Map<ActionId, Outline>,
}

impl Outliner<'_> {
    fn action(&mut self, id: ActionId) -> Outline {
        if let Some(known) = self.whole.get(&id) {
            return known.clone();
        }
        self.whole.insert(id, Outline::default());
        let (action, mut outline) =
            (self.model.action(id), self.own.remove(&id).unwrap_or_default());
        outline.writers.extend(action.effect.iter().flat_map(|it| writers(self.model, it)));
        let (mut walkers, mut parts) =
            (Vec::from_iter(action.at.map(|_| Operand::PERFORMER)), Vec::new());
        for node in &action.play.nodes {
            match &node.op {
                TreeOp::Cue { who, spec: CueSpec::Walk { .. }, .. } => walkers.push(*who),
                TreeOp::Do(act, _) => {
                    let args = act.args.iter().map(|it| Filler::of(it, it.root()));
                    parts.push((act.action, Vec::from_iter(args)));
                }
                TreeOp::Choice(offer) => {
                    let asked = [if offer.among.is_empty() {
                        Filler::operand(offer.who)
                    } else {
                        Filler::Any
                    }];
                    parts.extend(offer.answers.iter().map(|it| (it.action, asked.to_vec())));
                }
                TreeOp::Effect(effect) => outline.writers.extend(writers(self.model, effect)),
                op => outline.is_chancy |= matches!(op, TreeOp::Random(_)),
            }
        }
        outline.reads |= if walkers.is_empty() { 0 } else { whereabouts() };
        outline.writers.extend(walkers.into_iter().map(|who| Writer::moving(Filler::operand(who))));
        for (part, args) in parts {
            let part = self.action(part);
            outline.writers.extend(part.writers.iter().map(|it| it.within(&args)));
            outline.reads |= part.reads;
            outline.is_chancy |= part.is_chancy;
        }
        outline.writers.sort_unstable();
        outline.writers.dedup();
        self.whole.insert(id, outline.clone());
        outline
    }
}

impl Outline {
    /// One for each event, in order. `sites` are all the scenario's expressions.
    pub(super) fn of_events(spec: &DirectorSpec, model: &Model, sites: &[Site]) -> Vec<Self> {
        let mut outliner = Outliner { model, own: Map::default(), whole: Map::default() };
        for site in sites {
            if let Owner::Action(id) | Owner::Play(id) = site.owner {
                let own = outliner.own.entry(id).or_default();
                own.reads |= site.expr.reads();
                own.is_chancy |= site.expr.depends_on(Reads::DICE);
            }
        }
        let outline = |event: &super::EventSpec| {
            let mut outline = outliner.action(event.action);
            // Neither an optional role nor a member of a group is in the cast that is planned with.
            let required = (0..model.action(event.action).required() as u8).map(Filler::Role);
            let required = Vec::from_iter(required);
            outline.reads |= event.trigger.as_ref().map_or(0, Expr::reads);
            for writer in &mut outline.writers {
                *writer = writer.within(&required);
                outline.writes |= writer.field.bit();
                let is_thing = matches!(model.schema.field(writer.field).ty, Type::Thing(_));
                let is_thing = is_thing && writer.field != FieldId::PLACE;
                outline.sets_things |= is_thing;
                outline.receivers |= match writer.value {
                    _ if !is_thing => 0,
                    Filler::Role(slot) => 1 << slot,
                    Filler::Is(_) => 0,
                    Filler::Any => u32::MAX,
                };
            }
            outline
        };
        spec.events.iter().map(outline).collect()
    }
}

/// What can bear on some goals.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bearing {
    /// The indices of the planned events that can, in order.
    pub(crate) events: Vec<usize>,
    /// A summary of the fields that can.
    pub(crate) fields: u64,
}

impl Bearing {
    /// Works back from the goals: an event bears on them if one names it, or if it writes what they or such an event read.
    pub(crate) fn of(spec: &DirectorSpec, objective: Objective) -> Self {
        let (goals, outlines) = (objective.goals(spec), &spec.survey.outlines);
        let conditions = goals.iter().flat_map(|goal| &goal.when).chain(&spec.nevers);
        let presence = if spec.survey.removes { whereabouts() } else { 0 };
        let mut fields = conditions.fold(presence, |all, it| all | it.reads());
        loop {
            let bears = |&index: &usize| {
                let event = &spec.events[index];
                let mut patterns = goals.iter().flat_map(|goal| &goal.event);
                let is_named = patterns.any(|it| [event.action, Pattern::ANY].contains(&it.action));
                event.is_planned && (is_named || outlines[index].writes & fields != 0)
            };
            let events = Vec::from_iter((0..outlines.len()).filter(bears));
            let wider = events.iter().fold(fields, |all, &index| all | outlines[index].reads);
            if core::mem::replace(&mut fields, wider) == wider {
                return Self { events, fields };
            }
        }
    }

    /// Whether a field may bear on the goals.
    pub(crate) fn has(&self, field: FieldId) -> bool {
        self.fields & field.bit() != 0
    }
}
