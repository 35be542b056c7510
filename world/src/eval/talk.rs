//! Topics in expressions, and what can be asked of them.

use super::Eval;
use crate::{
    ANYTHING, Aim, Bindings, Claim, Ethics, Expr, Fact, Op, OpId, RecordId, Telling, Thing, Topic,
    TopicKey, TopicOp, TopicRecord, Value,
};

/// A goal's importance, if the writer gives none.
const USUAL_IMPORTANCE: f64 = 0.5;

impl<'a> Eval<'a> {
    /// The topic that one op comes to, with the quantifiers' variables bound as well as the roles.
    pub fn topic_at(&mut self, expr: &Expr, at: OpId, locals: &super::Locals) -> Bindings {
        self.locals = *locals;
        self.topic(&expr.ops, at)
    }

    pub(crate) fn topic(&mut self, ops: &[Op], at: OpId) -> Bindings {
        let Op::Topic(op) = ops[at as usize] else { return Bindings::of(self.thing(ops, at)) };
        match op {
            TopicOp::Anything => Bindings::of(ANYTHING),
            TopicOp::Role(role) => {
                let Op::Local(slot) = ops[role as usize] else { return Bindings::default() };
                let roles = &self.locals[usize::from(slot)..crate::limits::ROLES];
                Bindings(core::array::from_fn(|at| roles.get(at).copied().unwrap_or_default()))
            }
            TopicOp::Then(first, rest) => {
                let (first, [a, b, c, d, e, f, g, _]) =
                    (self.thing(ops, first), self.topic(ops, rest).0);
                Bindings([first, a, b, c, d, e, f, g])
            }
            TopicOp::Subject(topic) => {
                *self.model.topics.split(&self.topic(ops, topic).into()).1.flat()
            }
            TopicOp::Recast(who, topic) => {
                let (predicate, matter) = self.model.topics.split(&self.topic(ops, topic).into());
                let (who, head) = (self.thing(ops, who), self.model.topics.head(matter.head()));
                let (role, kind) = (head.and_then(|it| it.roles.first()), self.world.def(who).kind);
                let fits = role.is_some_and(|role| self.model.schema.is_a(kind, role.kind));
                *matter.with_doer(if fits { who } else { Thing::NONE }).under(predicate).flat()
            }
        }
    }

    #[inline]
    pub(super) fn record(&mut self, matter: &Topic) -> Option<&'a TopicRecord> {
        let knowledge = self.world.knowledge();
        self.record = knowledge.find(matter, self.record)?;
        Some(knowledge.get(self.record))
    }

    /// What an effect says of who has heard what, unless some part of that is `none`.
    /// With no op for whether it `holds`, it does, and is said aloud.
    pub(crate) fn telling(
        &mut self,
        ops: &[Op],
        who: OpId,
        hearsay: OpId,
        holds: Option<OpId>,
    ) -> Option<Telling> {
        let (who, rest, is_aloud) =
            (self.thing(ops, who), self.topic(ops, hearsay), holds.is_none());
        let (holds, topic) = (holds.is_none_or(|at| self.op(ops, at).flag()), rest.after(1).into());
        let from = if holds && rest.0[0] == ANYTHING { who } else { rest.0[0] };
        let matter = self.model.topics.split(&topic).1;
        let is_whole =
            matter.flat().things().count() > self.model.topics.head(matter.head())?.roles.len();
        let telling = Telling { who, from, topic, holds, is_aloud };
        (who.is_some() && from.is_some() && is_whole).then_some(telling)
    }

    /// Whether `who` has a topic from `from`. That, and any argument of the topic, may be [`ANYTHING`].
    pub fn has_heard(&mut self, who: Thing, from: Thing, topic: &Topic) -> bool {
        let (predicate, matter) = self.model.topics.split(topic);
        self.watch_mind(who, TopicKey::Heard(matter.head()));
        if !matter.mentions(ANYTHING) {
            return self.record(&matter).is_some_and(|it| self.has(who, from, predicate, it));
        }
        let (topics, knowledge) = (&self.model.topics, self.world.knowledge());
        let (head, doer) = (matter.head(), matter.doer());
        let fits = |id: RecordId| {
            let is_near = head == ANYTHING || knowledge.heads[id as usize] == head;
            let record = knowledge.get(id);
            is_near
                && record.matter.flat().fits(matter.flat())
                && self.has(who, from, predicate, record)
        };
        // The claims are in order, so those that begin as the topic does lie together.
        let fixed = matter.flat().things().take_while(|&it| it != ANYTHING).count();
        let order = |claim: &Claim| claim.topic.flat().0[..fixed].cmp(&matter.flat().0[..fixed]);
        let first = topics.claims.partition_point(|it| order(it).is_lt()) as RecordId;
        let claims = first..topics.claims.partition_point(|it| order(it).is_le()) as RecordId;
        let (known, news) = (&knowledge.concerns(who).known, &knowledge.concerns(doer).news);
        let is_news = doer != ANYTHING && topics.is_past(predicate) && news.len() < known.len();
        claims.chain(if is_news { news } else { known }.iter()).any(fits)
    }

    /// Whether `who` has no idea of the fact that a record is of.
    #[inline]
    pub fn is_unsure(&mut self, who: Thing, record: &TopicRecord) -> bool {
        let mut claim = record.claim.into_iter();
        claim.any(|(fact, _)| self.as_seen_by(who, |eval| eval.read(fact) == Value::UNKNOWN))
    }

    /// Whether `who` has a record's topic under a predicate, which may be none, from a source, which may be [`ANYTHING`].
    #[inline]
    pub fn has(&mut self, who: Thing, from: Thing, predicate: Thing, record: &TopicRecord) -> bool {
        record.has(who, from, predicate).unwrap_or_else(|| {
            let mut claim = record.claim.into_iter();
            claim.any(|(fact, value)| self.as_seen_by(who, |eval| eval.read(fact) == value))
        })
    }

    /// A value in a scope of its own, in the middle of some other expression.
    #[inline]
    pub(crate) fn aside(&mut self, expr: &Expr, cast: &Bindings) -> Value {
        let outer = self.locals;
        let value = self.value(expr, cast);
        self.locals = outer;
        value
    }

    #[inline]
    pub(crate) fn allows(&mut self, condition: Option<&Expr>, cast: &Bindings) -> bool {
        condition.is_none_or(|condition| self.aside(condition, cast).flag())
    }

    fn aim(&self, goal: &TopicRecord) -> Option<&'a Aim> {
        self.model.topics.aim(goal.matter.head())
    }

    /// Whether a goal has been reached.
    pub fn is_done(&mut self, goal: &TopicRecord) -> bool {
        let done = self.aim(goal).and_then(|aim| aim.done.as_ref());
        done.is_some() && self.allows(done, &goal.matter.args())
    }

    /// Whether a goal has passed its deadline.
    pub fn is_overdue(&mut self, goal: &TopicRecord) -> bool {
        let deadline = self.aim(goal).and_then(|aim| aim.deadline.as_ref());
        deadline.is_some_and(|deadline| self.is_past(deadline.at))
    }

    #[inline]
    fn watch_mind(&mut self, who: Thing, key: TopicKey) {
        if let Some(watch) = &mut self.watch {
            watch.read_topics(who, key);
        }
    }

    #[inline]
    fn is_wanted(&mut self, goal: &TopicRecord) -> bool {
        self.watch_mind(goal.doer(), TopicKey::Wanted(goal.matter.head()));
        goal.is_known(goal.doer(), self.model.topics.predicates.wants)
    }

    /// Whether a topic is still current, from this point of view.
    pub(super) fn stands(&mut self, predicate: Thing, record: &TopicRecord) -> bool {
        let (model, knowledge, matter) = (self.model, self.world.knowledge(), &record.matter);
        if model.topics.is_past(predicate) {
            return true;
        } else if let Some((fact, value)) = record.claim {
            return predicate.is_some() || self.read(fact) == value;
        } else if let Some(act) = model.act_of(matter) {
            let is_a_way = record.serves.iter().any(|service| {
                let goal = knowledge.get(service.goal);
                let when =
                    self.aim(goal).and_then(|it| it.means[service.means as usize].when.as_ref());
                self.is_wanted(goal) && self.allows(when, &service.scope)
            });
            let action = model.action(act.action);
            let obstacle = action.obstacles.iter().find(|it| it.head == predicate);
            return is_a_way
                && self.allows(action.when.as_ref(), &act.cast)
                && obstacle.is_none_or(|it| self.is_in_the_way(&it.when, &act.cast));
        }
        let is_called_for = |eval: &mut Self, &(task, index): &(u32, u32)| {
            let task = knowledge.get(task);
            let obstacle = model.obstacles(&task.matter)[index as usize].head;
            // One can be told of a need and not of its cause, so it is enough that anyone knows that.
            eval.watch_mind(Thing::WORLD, TopicKey::Heard(task.matter.head()));
            task.is_known_to_anyone(obstacle)
                && eval.serves(record.doer(), task) > 0.0
                && eval.stands(obstacle, task)
        };
        !self.is_done(record)
            && !self.is_overdue(record)
            && (predicate != model.topics.predicates.needs
                || record.openers.iter().any(|opener| is_called_for(self, opener)))
    }

    /// Whether an obstacle's condition holds. One that comes by chance never does, since it is worth another try.
    fn is_in_the_way(&mut self, when: &Expr, cast: &Bindings) -> bool {
        !when.uses_luck && self.aside(when, cast).flag()
    }

    pub(super) fn is_hindered(&mut self, who: Thing, task: &TopicRecord) -> bool {
        let cast = task.matter.args();
        let mut obstacles = self.model.obstacles(&task.matter).iter();
        self.watch_mind(who, TopicKey::Heard(task.matter.head()));
        obstacles.any(|it| task.is_known(who, it.head) && self.is_in_the_way(&it.when, &cast))
    }

    fn importance(&mut self, goal: &TopicRecord) -> f64 {
        let importance = self.aim(goal).and_then(|it| it.importance.as_ref());
        if let Some(watch) = &mut self.watch
            && importance.is_some_and(|it| it.drifts(&self.model.schema))
        {
            watch.wake_by(self.world.now.saturating_add(1));
        }
        importance.map_or(USUAL_IMPORTANCE, |it| {
            self.aside(it, &goal.matter.args()).number().clamp(0.0, 1.0)
        })
    }

    /// The importance of the greatest of `who`'s goals that a topic is, or is a way to.
    pub fn serves(&mut self, who: Thing, record: &TopicRecord) -> f64 {
        let (topics, knowledge, mut most) = (&self.model.topics, self.world.knowledge(), 0.0_f64);
        if record.claim.is_some() {
            let last = record.matter.flat().things().last().filter(|&it| it != who);
            if self.watch.is_some() {
                topics.things().for_each(|(head, _)| self.watch_mind(who, TopicKey::Wanted(head)));
            }
            for goal in knowledge.wanted_by(who).map(|id| knowledge.get(id)) {
                if last.is_some_and(|last| goal.matter.mentions(last)) {
                    most = most.max(self.importance(goal));
                }
            }
        } else if topics.aim(record.matter.head()).is_some() && record.doer() == who {
            most = self.importance(record);
        }
        if record.doer() == who && !record.serves.is_empty() {
            self.watch_mind(who, TopicKey::Heard(record.matter.head()));
        }
        for goal in record.serves.iter().map(|service| knowledge.get(service.goal)) {
            let is_promised =
                || record.doer() == who && record.is_known(who, topics.predicates.intends);
            if (goal.doer() == who || is_promised()) && self.is_wanted(goal) {
                most = most.max(self.importance(goal));
            }
        }
        most
    }

    /// How well a goal or a task sits with the values that `who` holds.
    pub fn approval_of(&mut self, who: Thing, matter: &Topic) -> f64 {
        self.model.topics.head(matter.head()).map_or(0.0, |head| self.approval(who, &head.values))
    }

    /// How well something that upholds or offends these values sits with `who`.
    #[inline]
    pub fn approval(&mut self, who: Thing, values: &Ethics) -> f64 {
        if !self.world.is_character(who) {
            return 0.0;
        }
        let mut held = |field| self.read(Fact::property(field, who)).or_unset().number();
        values.iter().map(|&(field, by)| held(field) * by).sum()
    }
}
