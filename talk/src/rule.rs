//! The rules as written, and how the narrator is to choose among what they allow.

use crate::{EFFECTS, cost, stages::Stages};
use alloc::vec::Vec;
use greenroom_world::{
    ActionId, Ethics, Expr, Fact, HasExpressions, KindId, Map, Model, Owner, Reads, RecordId,
    Roster, Site, Sort, Thing, Tick, Walk, limits, take_apart,
};
use serde::{Deserialize, Serialize};

/// A `<rule>`: something that a character could say or do about a topic.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    /// How its `when` is matched, and the price of its motive.
    pub(crate) stages: Stages,
    pub(crate) motive_cost: u64,
}

/// A scenario's rules, and how the narrator is to choose among what they allow.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    /// How many topics a character weighs in one turn: among a handful, and in a larger cast.
    pub attention: [usize; 2],
    /// An act can come to be worth playing with no change to any fact or to what is known.
    pub(crate) is_timed: bool,
    /// By head: the rules whose topic it can be, and the price of asking whether it stands.
    pub(crate) rules_for: Vec<Vec<u32>>,
    pub(crate) standing_costs: Vec<u64>,
    /// Those of the scenario's own characters who talk, and how many characters it has in all.
    pub(crate) talkers: Vec<Thing>,
    pub(crate) characters: usize,
    /// The facts that can be talked of: their fields, those that name each thing, and the one that gives each fact each value.
    pub(crate) claimed: u64,
    pub(crate) claims_of: Map<Thing, Vec<RecordId>>,
    pub(crate) claims_on: Map<(Fact, u64), RecordId>,
    /// The fields that say whether a goal is done, or none if more than fields do.
    pub(crate) goals_read: Option<u64>,
    /// In a large cast, the fields that say which ways to a goal are worth thinking of.
    pub(crate) ways_read: u64,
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

    /// Whether fewer threads are wanted as the story goes on, as they are in one that has an end.
    pub(crate) fn winds_down(&self) -> bool {
        self.length < limits::TICKS
    }

    /// Must be called once every rule and topic is in place.
    pub fn survey(&mut self, model: &Model, roster: &Roster) {
        let topics = &model.topics;
        let topic_of = |rule: &Rule| model.action(rule.action).roles.iter().enumerate().next_back();
        for rule in &mut self.rules {
            if let Some((when, (people @ ..=3, role))) = rule.when.as_ref().zip(topic_of(rule)) {
                let mut heads = topics
                    .things()
                    .filter(|it| model.schema.is_a(roster.get(it.0).kind, role.kind));
                let about_statements =
                    heads.any(|(_, it)| matches!(it.sort, Sort::Predicate { .. } | Sort::Obstacle));
                rule.stages = Stages::of(when, people as u8, about_statements, roster);
            }
            rule.stages.is_own |= rule.performs;
            rule.motive_cost = cost::of_exprs(roster, &rule.motive);
        }
        let rules_for = |(head, _)| {
            let fits = |rule: &Rule| {
                topic_of(rule)
                    .is_some_and(|(_, role)| model.schema.is_a(roster.get(head).kind, role.kind))
            };
            (0..).zip(&self.rules).filter(|(_, rule)| fits(rule)).map(|(index, _)| index).collect()
        };
        self.rules_for = topics.things().map(rules_for).collect();
        self.standing_costs =
            topics.heads.iter().map(|head| cost::of_standing(model, roster, head)).collect();

        let characters = roster.members(KindId::CHARACTER);
        let talks = |it: &Thing| topics.talkers.get(roster.get(*it).part as usize) == Some(&true);
        self.talkers = characters.iter().copied().filter(talks).collect();
        self.characters = characters.len();
        for (id, claim) in (0..).zip(&topics.claims) {
            self.claimed |= claim.fact.field.bit();
            self.claims_on.entry((claim.fact, claim.value.bits())).or_insert(id);
            claim
                .topic
                .args()
                .things()
                .for_each(|it| self.claims_of.entry(it).or_default().push(id));
        }
        self.survey_reading(model);
    }

    /// Works out what talk's expressions could read.
    fn survey_reading(&mut self, model: &Model) {
        let is_weighed = |site: &Site| {
            let is_task =
                |id| model.topics.of_action.get(ActionId::index(id)).is_some_and(|it| it.is_some());
            let is_of_talk = matches!(site.owner, Owner::Rule | Owner::Aim(_))
                || matches!(site.owner, Owner::Action(id) if is_task(id));
            is_of_talk && !site.is_argument && !site.expr.is_effect()
        };
        let sites = self.expressions(model).into_iter().chain(model.expressions(model));
        let exprs: Vec<&Expr> = sites.filter(is_weighed).map(|it| it.expr).collect();
        let unwritten = Reads::BODIES | Reads::PERCEPTION | Reads::HISTORY;
        let aims = || model.topics.things().filter_map(|(head, _)| model.topics.aim(head));
        self.is_timed = exprs.iter().any(|it| it.drifts(&model.schema) || it.depends_on(unwritten));

        let dones = || aims().flat_map(|aim| &aim.done);
        let reads_more =
            dones().any(|it| it.depends_on(unwritten | Reads::KNOWLEDGE | Reads::VALUES));
        self.goals_read = (!reads_more).then(|| dones().fold(0, |all, it| all | it.reads()));
        let means = aims().flat_map(|aim| &aim.means).filter(|_| model.topics.is_crowded);
        let ops = means.flat_map(|it| &it.when).flat_map(|when| when.ops.iter());
        self.ways_read = ops.filter_map(|op| op.field()).fold(0, |all, it| all | it.bit());
    }
}

impl HasExpressions for Rulebook {
    fn walk<'a>(&'a self, walk: &mut Walk<'a>) {
        take_apart!(
            Rulebook { rules } = self,
            passing over needs_a_reason, pace, roams, weights, chance, least, threads, length,
            memory, attention, is_timed, rules_for, standing_costs, talkers, characters, claimed,
            claims_of, claims_on, goals_read, ways_read
        );
        for rule in rules {
            take_apart!(
                Rule { action, when, motive } = rule,
                passing over performs, stance, thread, appeal, values, stages, motive_cost
            );
            walk.enter_action(Owner::Rule, *action).add(when).add(motive);
        }
    }
}
