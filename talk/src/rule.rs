//! The rules as written, and how the narrator is to choose among what they allow.

use crate::EFFECTS;
use alloc::vec::Vec;
use greenroom_world::{
    ActionId, Ethics, Expr, FieldId, HasExpressions, Model, Op, OpId, Owner, Reads, Site, Tick,
    TopicOp, Walk, take_apart,
};

/// A `<rule>`: something that a character could say or do about a topic.
#[derive(Clone, Debug, Default)]
pub struct Rule {
    /// Its action, whose roles are the speaker, perhaps a hearer and then a third character, and last a topic.
    pub action: ActionId,
    /// What the speaker must believe for it to be allowed.
    pub when: Option<Expr>,
    /// Whether the act is the task itself, and not talk of it.
    pub performs: bool,
    /// 1 if it is for its topic, and -1 if against.
    pub stance: f64,
    /// 1 if it opens a thread of the story, and -1 if it closes one.
    pub thread: f64,
    /// What it adds to the score, whatever it is about.
    pub appeal: f64,
    /// How much the speaker wants it, in place of what its stance implies.
    pub motive: Option<Expr>,
    /// The values that saying it bears on, whatever it is about.
    pub values: Ethics,
    /// The conjuncts of `when` that can change only when the topic's record does, and the rest.
    pub(crate) settled: Vec<OpId>,
    pub(crate) live: Vec<OpId>,
}

/// A scenario's rules, and how the narrator is to choose among what they allow.
#[derive(Clone, Debug, Default)]
pub struct Rulebook {
    /// The rules, in the order written.
    pub rules: Vec<Rule>,
    /// By action: it is a task that the player may do only when a rule offers it.
    pub needs_a_reason: Vec<bool>,
    /// Ticks between turns.
    pub pace: Tick,
    /// Characters go and find each other to talk.
    pub roams: bool,
    /// What each effect counts for, in the order of [`EFFECTS`].
    pub weights: [f64; EFFECTS.len()],
    /// The most that the dice add to a score.
    pub chance: f64,
    /// The least score that is worth playing.
    pub least: f64,
    /// How many threads should be open as the story begins.
    pub threads: f64,
    /// The tick by which no thread should be open.
    pub length: Tick,
    /// Ticks after which news is half as relevant.
    pub memory: Tick,
    /// The passing of time alone can make an act worth playing.
    pub(crate) is_timed: bool,
    /// The fields that a live conjunct could read, and whether it could read where someone stands.
    pub(crate) reads: u64,
    pub(crate) reads_bodies: bool,
    /// A settled conjunct asks what someone knows who is neither the speaker nor the hearer.
    pub(crate) reads_bystanders: bool,
    /// By head: the rules whose topic it can be.
    pub(crate) rules_for: Vec<Vec<u32>>,
}

/// Whether an op comes to the rule's own topic, or to a statement about that.
fn is_rooted(ops: &[Op], at: OpId, topic: u8) -> bool {
    let Op::Topic(op) = ops[at as usize] else { return false };
    match op {
        TopicOp::Role(role) => ops[role as usize] == Op::Local(topic),
        TopicOp::Then(_, rest) | TopicOp::Subject(rest) => is_rooted(ops, rest, topic),
        TopicOp::Anything | TopicOp::Recast(..) => false,
    }
}

/// Whose knowledge an op asks about and of what topic, if it reads nothing else.
fn knowledge_asked(op: Op) -> Option<[OpId; 2]> {
    let Op::Call(query, args) = op else { return None };
    (query.describe().reads == Reads::KNOWLEDGE).then_some(args)
}

/// Whether an op reads nothing but the roles, and what is known of the rule's own topic.
fn is_settled(ops: &[Op], at: OpId, topic: u8) -> bool {
    let op = ops[at as usize];
    let is_fit = op.describe().reads.is_empty()
        || knowledge_asked(op).is_some_and(|[_, asked]| is_rooted(ops, asked, topic));
    is_fit && op.operands().all(|operand| is_settled(ops, operand, topic))
}

/// Whether an op asks what anyone knows but the first so many roles.
fn asks_a_bystander(ops: &[Op], at: OpId, people: u8) -> bool {
    let op = ops[at as usize];
    match knowledge_asked(op) {
        Some([who, _]) => !matches!(ops[who as usize], Op::Local(slot) if slot < people),
        None => op.operands().any(|operand| asks_a_bystander(ops, operand, people)),
    }
}

impl Rule {
    /// A rule for an action, with no stance, thread or appeal.
    pub fn new(action: ActionId, when: Option<Expr>) -> Self {
        Self { action, when, ..Self::default() }
    }
}

impl Rulebook {
    /// Whether there are no rules.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// The rule that an action stands for, if it is one.
    pub fn rule_of(&self, action: ActionId) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.action == action)
    }

    /// Must be called once every rule and topic is in place.
    pub fn survey(&mut self, model: &Model, roster: &greenroom_world::Roster) {
        let topic_of = |rule: &Rule| model.action(rule.action).roles.iter().enumerate().next_back();
        for rule in &mut self.rules {
            if let Some((when, (slot, _))) = rule.when.as_ref().zip(topic_of(rule)) {
                let is_settled = |at: &OpId| is_settled(&when.ops, *at, slot as u8);
                (rule.settled, rule.live) = when.conjuncts().into_iter().partition(is_settled);
            }
        }
        let rules_for = |(head, _)| {
            let fits = |rule: &Rule| {
                topic_of(rule)
                    .is_some_and(|(_, role)| model.schema.is_a(roster.get(head).kind, role.kind))
            };
            (0..).zip(&self.rules).filter(|(_, rule)| fits(rule)).map(|(index, _)| index).collect()
        };
        self.rules_for = model.topics.things().map(rules_for).collect();

        let is_weighed = |site: &Site| {
            let is_task =
                |id| model.topics.of_action.get(ActionId::index(id)).is_some_and(|it| it.is_some());
            let is_of_talk = matches!(site.owner, Owner::Rule | Owner::Aim(_))
                || matches!(site.owner, Owner::Action(id) if is_task(id));
            is_of_talk && !site.is_argument && !site.expr.is_effect()
        };
        let sites = self.expressions(model).into_iter().chain(model.expressions(model));
        let exprs: Vec<&Expr> = sites.filter(is_weighed).map(|it| it.expr).collect();
        // The values are read by no op of their own.
        let units = (0..).zip(&model.schema.fields).filter(|(_, it)| it.is_unit());
        let unwritten = units.fold(0, |all, (id, _)| all | FieldId(id).bit());
        let claimed = model.topics.claims.iter().fold(0, |all, claim| all | claim.fact.field.bit());
        let reads = exprs.iter().fold(unwritten | claimed, |all, expr| all | expr.reads());
        let reads_bodies = exprs.iter().any(|expr| expr.depends_on(Reads::BODIES | Reads::HISTORY));
        let drifts = exprs.iter().any(|expr| expr.drifts(&model.schema));
        let has_conditions =
            model.set.ways.iter().any(|it| it.sight.is_some() || it.muffles.is_some());
        let reads_all = reads_bodies && (has_conditions || !model.guises.is_empty());
        (self.reads, self.reads_bodies) = (if reads_all { u64::MAX } else { reads }, reads_bodies);
        self.reads_bystanders = self.rules.iter().any(|rule| {
            let people = if model.action(rule.action).roles.len() > 2 { 2 } else { 1 };
            rule.when
                .iter()
                .any(|when| rule.settled.iter().any(|&at| asks_a_bystander(&when.ops, at, people)))
        });
        // The wish for fewer threads grows with time.
        let winds_down = self.weights[3] != 0.0 && self.rules.iter().any(|rule| rule.thread != 0.0);
        self.is_timed = winds_down || drifts;
    }
}

impl HasExpressions for Rulebook {
    fn walk<'a>(&'a self, walk: &mut Walk<'a>) {
        take_apart!(
            Rulebook { rules } = self,
            passing over needs_a_reason, pace, roams, weights, chance, least, threads, length,
            memory, is_timed, reads, reads_bodies, reads_bystanders, rules_for
        );
        for rule in rules {
            take_apart!(
                Rule { action, when, motive } = rule,
                passing over performs, stance, thread, appeal, values, settled, live
            );
            walk.enter_action(Owner::Rule, *action).add(when).add(motive);
        }
    }
}
