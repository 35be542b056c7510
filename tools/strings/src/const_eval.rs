//! What can be said of an expression before the story runs, from the facts that nothing changes and
//! from all that anyone could ever come to know.

use greenroom_runtime::compiled::Compiled;
use greenroom_world::{
    ANYTHING, Bindings, Branch, EffectOp, Eval, Expr, FieldId, Gives, HasExpressions, HashSet,
    Head, KindId, Locals, Model, Op, OpId, Owner, Quantifier, Query, Reads, Sort, Telling, Thing,
    Topic, TopicOp, Type, Value, World,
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

impl<'a> Fixed<'a> {
    pub(crate) fn new(compiled: &'a Compiled, world: &'a World) -> Self {
        let model = &compiled.model;
        let sites = compiled.expressions(model);
        let in_play = sites.iter().filter(|it| !matches!(it.owner, Owner::Given | Owner::Test));
        let effects = in_play.map(|it| it.expr).filter(|it| it.is_effect());
        let moods =
            (0..).map(FieldId).zip(&model.schema.fields).filter(|(_, it)| it.mood().is_some());
        let mut changing: HashSet<FieldId> =
            effects.flat_map(|effect| written_at(effect, effect.root())).collect();
        changing.extend(moods.map(|(id, _)| id).chain([FieldId::PLACE, FieldId::HOLDER]));
        changing.extend(model.topics.claims.iter().map(|claim| claim.fact.field));
        changing.extend(compiled.spec.salience.map(|it| it.field));
        changing.extend(model.calendar.field);
        // A game sets these as it likes.
        changing.extend(&compiled.variables);
        for effect in compiled.givens.iter().map(|given| &given.effect) {
            // One roll in a `set` must not unfix the statements beside it.
            let mut statements = vec![effect.root()];
            while let Some(at) = statements.pop() {
                if let Op::Effect(EffectOp::Both(first, second)) = effect.ops[at as usize] {
                    statements.extend([first, second]);
                } else if !is_literal(effect, at) {
                    changing.extend(written_at(effect, at));
                }
            }
        }
        Self { model, world, changing, utmost: world.clone() }
    }

    fn is_fixed(&self, expr: &Expr, at: OpId) -> bool {
        let (op, description) = (expr.ops[at as usize], expr.ops[at as usize].describe());
        // Nobody is mistaken about a field that never changes.
        let is_fit = (Reads::FIELD | Reads::VIEWPOINT).contains(description.reads)
            && description.field.is_none_or(|field| !self.changing.contains(&field));
        is_fit && op.operands().all(|operand| self.is_fixed(expr, operand))
    }

    /// The truth of a condition, if it is the same in every story at every moment.
    pub(crate) fn truth(&self, expr: &Expr, at: OpId, scope: &Locals) -> Option<bool> {
        let never = |is_possible: bool| (!is_possible).then_some(false);
        let if_fixed = || {
            let value = || Eval::truth(self.model, self.world).value_at(expr, at, scope);
            self.is_fixed(expr, at).then(|| value().flag())
        };
        match expr.ops[at as usize] {
            Op::Not(a) => self.truth(expr, a, scope).map(|truth| !truth),
            op @ (Op::And(a, b) | Op::Or(a, b)) => {
                let (settles, first) = (Some(matches!(op, Op::Or(..))), self.truth(expr, a, scope));
                let second = if first == settles { first } else { self.truth(expr, b, scope) };
                if second == settles { second } else { first.and(second) }
            }
            Op::Believes { body, .. } => self.truth(expr, body, scope),
            // Any of them may be out of play, so one alone settles nothing.
            Op::Over { how: how @ (Quantifier::Some | Quantifier::Every), slot, kind, body } => {
                let idle = Some(how == Quantifier::Every);
                idle.filter(|_| {
                    self.each(slot, kind, scope).all(|scope| self.truth(expr, body, &scope) == idle)
                })
            }
            Op::Call(Query::Heard, [who, rest]) => {
                never(self.hearsay(expr, who, rest, scope).iter().any(|&(who, from, topic)| {
                    let is_a_belief = from == ANYTHING
                        && matches!(
                            self.model.topics.head(topic.head()),
                            Some(Head { sort: Sort::Fact, .. })
                        );
                    is_a_belief
                        || Eval::truth(self.model, &self.utmost).has_heard(who, from, &topic)
                }))
            }
            Op::Call(Query::Stands, [topic, _]) => never(
                self.topics(expr, topic, scope).iter().any(|it| self.may_stand(&(*it).into())),
            ),
            Op::Const(_) | Op::Local(_) | Op::Get { .. } | Op::Pair { .. } => if_fixed(),
            Op::Same(..) | Op::Compare(..) | Op::Arith(..) | Op::Abs(_) | Op::If(_) => if_fixed(),
            Op::Over { .. } | Op::Knows { .. } | Op::Random(_) | Op::Recall { .. } => if_fixed(),
            Op::Call(..) | Op::Topic(_) | Op::Effect(_) => if_fixed(),
            Op::Also(..) | Op::Text(_) => if_fixed(),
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
        condition.is_none_or(|expr| self.truth(expr, expr.root(), &cast.locals()) != Some(false))
    }

    pub(crate) fn may_fail(&self, condition: Option<&Expr>, cast: &Bindings) -> bool {
        condition.is_some_and(|expr| self.truth(expr, expr.root(), &cast.locals()) != Some(true))
    }

    /// A task stands only as a way to a goal that is wanted.
    fn may_stand(&self, topic: &Topic) -> bool {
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
                    .aim(goal.matter.head())
                    .and_then(|aim| aim.means[service.means as usize].when.as_ref());
                goal.is_known(goal.doer(), topics.predicates.wants)
                    && self.may_hold(when, &service.scope)
            })
    }

    /// Each value that a line can be found to name. A number stands for all numbers.
    pub(crate) fn values(&self, expr: &Expr, cast: &Bindings) -> Vec<Value> {
        let (root, scope) = (expr.root(), &cast.locals());
        if self.is_fixed(expr, root) {
            return vec![Eval::truth(self.model, self.world).value_at(expr, root, scope)];
        }
        let mut values = match expr.type_of(root, &self.model.schema) {
            Some(Type::Number | Type::Text) => Vec::new(),
            Some(Type::Flag) => vec![Value::from_flag(true)],
            Some(Type::Word(field)) => self.model.schema.field(field).words.to_vec(),
            _ => self.constants(expr, root, scope),
        };
        // Any property can be unset.
        values.push(Value::UNSET);
        values
    }

    /// Each thing or word that an op can come to, if it is not a word of a property's.
    fn constants(&self, expr: &Expr, at: OpId, scope: &Locals) -> Vec<Value> {
        if let Op::If(branch) = expr.ops[at as usize] {
            return self
                .branches(expr, branch, scope)
                .flat_map(|it| self.constants(expr, it, scope))
                .collect();
        } else if let Op::Const(value) = expr.ops[at as usize] {
            return vec![value];
        }
        self.things(expr, at, scope).into_iter().map(Value::from_thing).collect()
    }

    /// Each thing that an argument can come to.
    pub(crate) fn things(&self, expr: &Expr, at: OpId, scope: &Locals) -> Vec<Thing> {
        let op = expr.ops[at as usize];
        if self.is_fixed(expr, at) {
            return vec![Eval::truth(self.model, self.world).value_at(expr, at, scope).thing()];
        } else if let Op::If(branch) = op {
            let branches = self.branches(expr, branch, scope);
            return branches.flat_map(|it| self.things(expr, it, scope)).collect();
        } else if let Gives::Operand(operand) = op.describe().gives {
            return self.things(expr, operand, scope);
        }
        let kind = match expr.type_of(at, &self.model.schema) {
            Some(Type::Thing(kind)) => kind,
            _ => KindId::THING,
        };
        self.world.roster().members(kind).to_vec()
    }

    fn branches(
        &self,
        expr: &Expr,
        Branch { test, then, otherwise }: Branch,
        scope: &Locals,
    ) -> impl Iterator<Item = OpId> + use<> {
        let truth = self.truth(expr, test, scope);
        [(then, false), (otherwise, true)]
            .into_iter()
            .filter(move |(_, closing)| truth != Some(*closing))
            .map(|(branch, _)| branch)
    }

    /// Each topic that an op can come to.
    fn topics(&self, expr: &Expr, at: OpId, scope: &Locals) -> Vec<Bindings> {
        let split = |topic: &Bindings| self.model.topics.split(&(*topic).into());
        let Op::Topic(op) = expr.ops[at as usize] else {
            return self.things(expr, at, scope).into_iter().map(Bindings::of).collect();
        };
        let exactly = || vec![Eval::truth(self.model, self.world).topic_at(expr, at, scope)];
        let pairs = |first, rest, join: &dyn Fn(Thing, &Bindings) -> Bindings| {
            let (firsts, rests) = (self.things(expr, first, scope), self.topics(expr, rest, scope));
            rests
                .iter()
                .flat_map(|rest| firsts.iter().map(move |&first| join(first, rest)))
                .collect()
        };
        match op {
            _ if self.is_fixed(expr, at) => exactly(),
            TopicOp::Role(_) | TopicOp::Anything => exactly(),
            TopicOp::Subject(topic) => {
                self.topics(expr, topic, scope).iter().map(|it| *split(it).1.flat()).collect()
            }
            TopicOp::Then(first, rest) => pairs(first, rest, &|first, rest| rest.behind(first)),
            TopicOp::Recast(doer, topic) => pairs(doer, topic, &|doer, topic| {
                let (predicate, matter) = split(topic);
                *matter.with_doer(doer).under(predicate).flat()
            }),
        }
    }

    /// Each who, from whom, and of what, that a [`Query::Heard`] can be about.
    fn hearsay(
        &self,
        expr: &Expr,
        who: OpId,
        rest: OpId,
        scope: &Locals,
    ) -> Vec<(Thing, Thing, Topic)> {
        let rests = self.topics(expr, rest, scope);
        let each = |who| rests.iter().map(move |rest| (who, rest.0[0], rest.after(1).into()));
        self.things(expr, who, scope).into_iter().flat_map(each).collect()
    }

    /// Adds all that an effect can tell.
    pub(crate) fn tellings(&self, effect: &Expr, at: OpId, scope: &Locals, out: &mut Vec<Telling>) {
        let Op::Effect(statement) = effect.ops[at as usize] else { return };
        let is_whole = |topic: &Topic| {
            let matter = self.model.topics.split(topic).1;
            let head = self.model.topics.head(matter.head());
            head.is_some_and(|head| matter.flat().things().count() > head.roles.len())
        };
        match statement {
            EffectOp::Both(first, second) => {
                [first, second].into_iter().for_each(|it| self.tellings(effect, it, scope, out))
            }
            EffectOp::If(branch) => self
                .branches(effect, branch, scope)
                .for_each(|it| self.tellings(effect, it, scope, out)),
            EffectOp::Each { slot, kind, body } => {
                self.each(slot, kind, scope).for_each(|it| self.tellings(effect, body, &it, out))
            }
            EffectOp::Note { holds, .. } if self.truth(effect, holds, scope) == Some(false) => {}
            EffectOp::Note { who, hearsay, .. } | EffectOp::Say { who, hearsay } => {
                let is_aloud = matches!(statement, EffectOp::Say { .. });
                let told = self.hearsay(effect, who, hearsay, scope).into_iter();
                out.extend(told.filter(|it| is_whole(&it.2)).map(|(who, from, topic)| {
                    let from = if from == ANYTHING { who } else { from };
                    Telling { who, from, topic, holds: true, is_aloud }
                }));
            }
            EffectOp::Nothing | EffectOp::Assign { .. } | EffectOp::Increase { .. } => {}
            EffectOp::Convince { .. } | EffectOp::Tell { .. } | EffectOp::Lengthen { .. } => {}
        }
    }
}

/// Whether a statement gives a constant to a fact that is of roles and named things alone.
fn is_literal(effect: &Expr, at: OpId) -> bool {
    let op = |at: OpId| effect.ops[at as usize];
    let Op::Effect(EffectOp::Assign { fact, value }) = op(at) else { return false };
    matches!(op(value), Op::Const(_))
        && op(fact).operands().all(|at| matches!(op(at), Op::Const(_) | Op::Local(_)))
}

/// The fields that one statement of an effect sets, in truth or in belief.
fn written_at(effect: &Expr, at: OpId) -> Vec<FieldId> {
    let op = effect.ops[at as usize];
    match op.describe().sets {
        Some(fact) => Vec::from_iter(effect.ops[fact as usize].field()),
        None => op.operands().flat_map(|operand| written_at(effect, operand)).collect(),
    }
}
