//! What can be said of an expression before the story runs, from the facts that nothing changes and
//! from all that anyone could ever come to know.

use greenroom_runtime::compiled::Compiled;
use greenroom_world::{
    ANYTHING, Bindings, Eval, Expr, FieldId, HashSet, Head, KindId, Locals, Model, Op, OpId,
    Quantifier, Sort, Talk, Telling, Thing, Type, World,
};

pub(crate) struct Fixed<'a> {
    pub(crate) model: &'a Model,
    /// Any opening will do, since only what they all share is read.
    pub(crate) world: &'a World,
    /// The fields that some effect, or the dice, or someone's mistake, can make otherwise.
    changing: HashSet<FieldId>,
    /// A world in which everything has been told that can be, and nothing is forgotten.
    pub(crate) utmost: World,
}

pub(crate) fn locals(cast: &Bindings) -> Locals {
    std::array::from_fn(|at| cast.0.get(at).copied().unwrap_or_default())
}

fn field_of(op: Op) -> Option<FieldId> {
    if let Op::Get { field, .. } | Op::Pair { field, .. } = op { Some(field) } else { None }
}

impl<'a> Fixed<'a> {
    pub(crate) fn new(compiled: &'a Compiled, world: &'a World) -> Self {
        let model = &compiled.model;
        let reactions = compiled.library.reactions.iter().flat_map(|it| &it.effect);
        let effects = model.actions.iter().flat_map(|it| &it.effect).chain(reactions);
        let aims =
            model.topics.things().filter_map(|(head, _)| model.topics.aim(head)?.deadline.as_ref());
        let deadlines = compiled.spec.goals.iter().flat_map(|it| &it.deadline).chain(aims);
        let cuts = model.calendar.scenes.iter().flat_map(|it| &it.effect);
        let effects = effects.chain(deadlines.flat_map(|it| &it.effect)).chain(cuts);
        let moods =
            (0..).map(FieldId).zip(&model.schema.fields).filter(|(_, it)| it.mood().is_some());
        let mut changing: HashSet<FieldId> =
            effects.flat_map(|effect| written_at(effect, effect.root())).collect();
        changing.extend(moods.map(|(id, _)| id).chain([FieldId::PLACE, FieldId::HOLDER]));
        changing.extend(model.topics.claims.iter().map(|(_, fact, _)| fact.field));
        changing.extend(compiled.spec.salience.map(|(field, _)| field));
        changing.extend(model.calendar.field);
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
        Self { model, world, changing, utmost: world.clone() }
    }

    fn is_fixed(&self, code: &Expr, at: OpId) -> bool {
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
            Op::Now
            | Op::Clock
            | Op::Day
            | Op::Recall { .. }
            | Op::Random(_)
            | Op::Sense(..)
            | Op::Over { .. }
            | Op::Knows { .. } => false,
            _ => true,
        };
        is_fit && op.operands().all(|operand| self.is_fixed(code, operand))
    }

    /// The truth of a condition, if it is the same in every story at every moment.
    pub(crate) fn truth(&self, code: &Expr, at: OpId, scope: &Locals) -> Option<bool> {
        let never = |is_possible: bool| (!is_possible).then_some(false);
        match code.ops[at as usize] {
            Op::Not(a) => self.truth(code, a, scope).map(|truth| !truth),
            op @ (Op::And(a, b) | Op::Or(a, b)) => {
                let (settles, first) = (Some(matches!(op, Op::Or(..))), self.truth(code, a, scope));
                let second = if first == settles { first } else { self.truth(code, b, scope) };
                if second == settles { second } else { first.and(second) }
            }
            Op::Believes { body, .. } => self.truth(code, body, scope),
            // Any of them may be out of play, so one alone settles nothing.
            Op::Over { how: how @ (Quantifier::Some | Quantifier::Every), slot, kind, body } => {
                let idle = Some(how == Quantifier::Every);
                idle.filter(|_| {
                    self.each(slot, kind, scope).all(|scope| self.truth(code, body, &scope) == idle)
                })
            }
            Op::Talk(Talk::Heard, who, rest) => {
                never(self.hearsay(code, who, rest, scope).iter().any(|&(who, from, topic)| {
                    let is_a_belief = from == ANYTHING
                        && matches!(
                            self.model.topics.head(topic.0[0]),
                            Some(Head { sort: Sort::Fact, .. })
                        );
                    is_a_belief
                        || Eval::truth(self.model, &self.utmost).has_heard(who, from, &topic)
                }))
            }
            Op::Talk(Talk::Stands, topic, _) => {
                never(self.topics(code, topic, scope).iter().any(|it| self.may_stand(it)))
            }
            _ => self
                .is_fixed(code, at)
                .then(|| Eval::truth(self.model, self.world).value_at(code, at, scope).flag()),
        }
    }

    fn each(
        &self,
        slot: u8,
        kind: KindId,
        scope: &Locals,
    ) -> impl Iterator<Item = Locals> + use<'a> {
        let mut scope = *scope;
        self.world.roster().members(kind).iter().map(move |&thing| {
            scope[usize::from(slot)] = thing;
            scope
        })
    }

    pub(crate) fn may_hold(&self, condition: Option<&Expr>, cast: &Bindings) -> bool {
        condition.is_none_or(|code| self.truth(code, code.root(), &locals(cast)) != Some(false))
    }

    pub(crate) fn may_fail(&self, condition: Option<&Expr>, cast: &Bindings) -> bool {
        condition.is_some_and(|code| self.truth(code, code.root(), &locals(cast)) != Some(true))
    }

    /// A task stands only as a way to a goal that is wanted.
    fn may_stand(&self, topic: &Bindings) -> bool {
        let (topics, knowledge) = (&self.model.topics, self.utmost.knowledge());
        let (predicate, matter) = topics.split(topic);
        let Some(act) = self.model.act_of(&matter).filter(|_| !topics.is_past(predicate)) else {
            return true;
        };
        let services = knowledge.find(&matter, 0).map_or(&[][..], |id| &knowledge.get(id).serves);
        let obstacle = self.model.obstacles(&matter).iter().find(|it| it.head == predicate);
        self.may_hold(self.model.action(act.action).when.as_ref(), &act.cast)
            && self.may_hold(obstacle.map(|it| &it.when), &act.cast)
            && services.iter().any(|service| {
                let goal = knowledge.get(service.goal);
                let when = topics
                    .aim(goal.matter.0[0])
                    .and_then(|aim| aim.means[service.means as usize].when.as_ref());
                goal.is_known(goal.doer(), topics.predicates.wants)
                    && self.may_hold(when, &service.scope)
            })
    }

    /// Each thing that an argument can come to.
    pub(crate) fn things(&self, code: &Expr, at: OpId, scope: &Locals) -> Vec<Thing> {
        let members = |kind| self.world.roster().members(kind).to_vec();
        match code.ops[at as usize] {
            _ if self.is_fixed(code, at) => {
                vec![Eval::truth(self.model, self.world).value_at(code, at, scope).thing()]
            }
            Op::If { test, then, otherwise } => self
                .branches(code, [test, then, otherwise], scope)
                .flat_map(|it| self.things(code, it, scope))
                .collect(),
            Op::Believes { body, .. } => self.things(code, body, scope),
            op => match field_of(op).map(|field| self.model.schema.field(field).ty) {
                Some(Type::Thing(kind)) => members(kind),
                _ => members(KindId::THING),
            },
        }
    }

    fn branches(
        &self,
        code: &Expr,
        [test, then, otherwise]: [OpId; 3],
        scope: &Locals,
    ) -> impl Iterator<Item = OpId> + use<> {
        let truth = self.truth(code, test, scope);
        [(then, false), (otherwise, true)]
            .into_iter()
            .filter(move |(_, closing)| truth != Some(*closing))
            .map(|(branch, _)| branch)
    }

    /// Each topic that an op can come to.
    fn topics(&self, code: &Expr, at: OpId, scope: &Locals) -> Vec<Bindings> {
        let (split, mut found) = (|topic: &Bindings| self.model.topics.split(topic), Vec::new());
        match code.ops[at as usize] {
            _ if self.is_fixed(code, at) => {
                found.push(Eval::truth(self.model, self.world).topic_at(code, at, scope))
            }
            Op::Talk(Talk::Subject, topic, _) => {
                found.extend(self.topics(code, topic, scope).iter().map(|it| split(it).1))
            }
            Op::Talk(how, first, rest) if how != Talk::Doer => {
                for rest in self.topics(code, rest, scope) {
                    found.extend(self.things(code, first, scope).into_iter().map(|first| {
                        let (predicate, mut matter) = split(&rest);
                        matter.0[1] = first;
                        if how == Talk::Then {
                            rest.behind(first)
                        } else {
                            matter.behind(predicate)
                        }
                    }));
                }
            }
            _ => found.extend(self.things(code, at, scope).into_iter().map(Bindings::of)),
        }
        found
    }

    /// Each who, from whom, and of what, that a [`Talk::Heard`] can be about.
    fn hearsay(
        &self,
        code: &Expr,
        who: OpId,
        rest: OpId,
        scope: &Locals,
    ) -> Vec<(Thing, Thing, Bindings)> {
        let rests = self.topics(code, rest, scope);
        let each = |who| rests.iter().map(move |rest| (who, rest.0[0], rest.after(1)));
        self.things(code, who, scope).into_iter().flat_map(each).collect()
    }

    /// Adds all that an effect can tell.
    pub(crate) fn tellings(&self, effect: &Expr, at: OpId, scope: &Locals, out: &mut Vec<Telling>) {
        match effect.ops[at as usize] {
            Op::Both(first, second) => {
                [first, second].into_iter().for_each(|it| self.tellings(effect, it, scope, out))
            }
            Op::If { test, then, otherwise } => self
                .branches(effect, [test, then, otherwise], scope)
                .for_each(|it| self.tellings(effect, it, scope, out)),
            Op::Over { slot, kind, body, .. } => {
                self.each(slot, kind, scope).for_each(|it| self.tellings(effect, body, &it, out))
            }
            Op::Talk(how, heard, holds)
                if how == Talk::Tell || self.truth(effect, holds, scope) != Some(false) =>
            {
                let Op::Talk(_, who, rest) = effect.ops[heard as usize] else { return };
                let is_whole = |topic: &Bindings| {
                    let matter = self.model.topics.split(topic).1;
                    self.model
                        .topics
                        .head(matter.0[0])
                        .is_some_and(|head| matter.things().count() > head.roles.len())
                };
                out.extend(
                    self.hearsay(effect, who, rest, scope)
                        .into_iter()
                        .filter(|it| is_whole(&it.2))
                        .map(|(who, from, topic)| Telling {
                            who,
                            from: if from == ANYTHING { who } else { from },
                            topic,
                            holds: true,
                            is_aloud: how == Talk::Tell,
                        }),
                );
            }
            _ => {}
        }
    }
}

/// Whether a fact is of roles and named things alone.
fn is_named(effect: &Expr, fact: OpId) -> bool {
    effect.ops[fact as usize]
        .operands()
        .all(|at| matches!(effect.ops[at as usize], Op::Const(_) | Op::Local(_)))
}

/// The fields that one statement of an effect sets, in truth or in belief.
fn written_at(effect: &Expr, at: OpId) -> Vec<FieldId> {
    match effect.ops[at as usize] {
        Op::Assign { fact, .. }
        | Op::Increase { fact, .. }
        | Op::Convince { fact, .. }
        | Op::Tell { fact, .. } => Vec::from_iter(field_of(effect.ops[fact as usize])),
        op => op.operands().flat_map(|operand| written_at(effect, operand)).collect(),
    }
}
