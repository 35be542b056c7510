//! What can be said of an expression before the story runs, from the facts that nothing changes.

use greenroom_script::Compiled;
use greenroom_world::{
    Cast, Code, Eval, FieldId, Group, KindId, Model, Op, OpId, Talk, Thing, Type, World,
};

pub(super) struct Fixed<'a> {
    pub(super) model: &'a Model,
    /// Any opening will do, since only what they all share is read.
    pub(super) world: &'a World,
    /// The fields that some effect, or the dice, or someone's mistake, can make otherwise.
    changing: Group<FieldId>,
}

fn field_of(op: Op) -> Option<FieldId> {
    if let Op::Get { field, .. } | Op::Pair { field, .. } = op { Some(field) } else { None }
}

impl<'a> Fixed<'a> {
    pub(super) fn new(compiled: &'a Compiled, world: &'a World) -> Self {
        let model = &compiled.model;
        let reactions = compiled.library.reactions.iter().flat_map(|it| &it.effect);
        let effects = model.actions.iter().flat_map(|it| &it.effect).chain(reactions);
        let moods =
            (0..).map(FieldId).zip(&model.schema.fields).filter(|(_, it)| it.mood().is_some());
        let mut changing: Group<FieldId> =
            effects.flat_map(|effect| written_at(effect, effect.root())).collect();
        changing.extend(moods.map(|(id, _)| id).chain([FieldId::PLACE, FieldId::HOLDER]));
        changing.extend(model.topics.claims.iter().map(|(_, fact, _)| fact.field));
        changing.extend(compiled.programme.salience.map(|(field, _)| field));
        for effect in compiled.givens.iter().map(|given| &given.effect) {
            // One roll in a `set` must not unfix the statements beside it.
            let mut statements = vec![effect.root()];
            while let Some(at) = statements.pop() {
                match effect.ops[at as usize] {
                    Op::Both(first, second) => statements.extend([first, second]),
                    Op::Assign { fact, value }
                        if matches!(effect.ops[value as usize], Op::Const(_))
                            && is_named(effect, fact) => {}
                    _ => changing.extend(written_at(effect, at)),
                }
            }
        }
        Self { model, world, changing }
    }

    fn is_fixed(&self, code: &Code, at: OpId) -> bool {
        let op = code.ops[at as usize];
        let is_fit = match op {
            Op::Get { field, .. } | Op::Pair { field, .. } => !self.changing.contains(&field),
            Op::Talk(how, ..) => !matches!(
                how,
                Talk::Heard
                    | Talk::Stands
                    | Talk::Hindered
                    | Talk::Serves
                    | Talk::Unsure
                    | Talk::Approval
            ),
            Op::Now | Op::Random(_) | Op::Sense(..) | Op::Over { .. } | Op::Knows { .. } => false,
            _ => true,
        };
        is_fit && op.operands().all(|operand| self.is_fixed(code, operand))
    }

    /// The truth of a condition, if it is the same in every story at every moment.
    pub(super) fn truth(&self, code: &Code, at: OpId, cast: &Cast) -> Option<bool> {
        let either = |a, b, settles: bool| match [a, b].map(|at| self.truth(code, at, cast)) {
            both if both.contains(&Some(settles)) => Some(settles),
            [Some(_), Some(_)] => Some(!settles),
            _ => None,
        };
        match code.ops[at as usize] {
            Op::Not(a) => self.truth(code, a, cast).map(|truth| !truth),
            Op::And(a, b) => either(a, b, false),
            Op::Or(a, b) => either(a, b, true),
            Op::Believes { body, .. } => self.truth(code, body, cast),
            _ => self
                .is_fixed(code, at)
                .then(|| Eval::truth(self.model, self.world).holds_at(code, at, cast)),
        }
    }

    pub(super) fn may_hold(&self, condition: Option<&Code>, cast: &Cast) -> bool {
        condition.is_none_or(|code| self.truth(code, code.root(), cast) != Some(false))
    }

    pub(super) fn may_fail(&self, condition: Option<&Code>, cast: &Cast) -> bool {
        condition.is_some_and(|code| self.truth(code, code.root(), cast) != Some(true))
    }

    /// Each thing that an argument can come to.
    pub(super) fn things(&self, code: &Code, at: OpId, cast: &Cast) -> Vec<Thing> {
        let members = |kind| self.world.roster().members(kind).to_vec();
        match code.ops[at as usize] {
            _ if self.is_fixed(code, at) => {
                vec![Eval::truth(self.model, self.world).value_at(code, at, cast).thing()]
            }
            Op::If { test, then, otherwise } => {
                let branches = [(then, false), (otherwise, true)].into_iter();
                let open =
                    branches.filter(|&(_, closing)| self.truth(code, test, cast) != Some(closing));
                open.flat_map(|(branch, _)| self.things(code, branch, cast)).collect()
            }
            Op::Believes { body, .. } => self.things(code, body, cast),
            op => match field_of(op).map(|field| self.model.schema.field(field).ty) {
                Some(Type::Thing(kind)) => members(kind),
                _ => members(KindId::THING),
            },
        }
    }
}

/// Whether a fact is of roles and named things alone.
fn is_named(effect: &Code, fact: OpId) -> bool {
    effect.ops[fact as usize]
        .operands()
        .all(|at| matches!(effect.ops[at as usize], Op::Const(_) | Op::Local(_)))
}

/// The fields that one statement of an effect sets, in truth or in belief.
fn written_at(effect: &Code, at: OpId) -> Vec<FieldId> {
    match effect.ops[at as usize] {
        Op::Assign { fact, .. }
        | Op::Increase { fact, .. }
        | Op::Convince { fact, .. }
        | Op::Tell { fact, .. } => Vec::from_iter(field_of(effect.ops[fact as usize])),
        op => op.operands().flat_map(|operand| written_at(effect, operand)).collect(),
    }
}
