//! Lists the acts that the rules allow one speaker about one topic.

use crate::{
    Rule, SocialView, cost,
    stages::{Asks, Candidates, Conjunct, Plain, predicate_bit},
};
use alloc::vec::Vec;
use greenroom_world::{ANYTHING, Act, Bindings, Eval, Note, RecordId, Thing, Topic};

/// An act that a rule allows.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// What would be performed.
    pub act: Act,
    /// The index of the rule.
    pub rule: u32,
    /// Who and what fill the rule's roles.
    pub cast: Bindings,
    /// The record of the topic that it is about.
    pub record: RecordId,
}

/// Those who are tried in a rule's other roles.
#[derive(Clone, Copy)]
pub(crate) struct Casting<'a> {
    /// The hearers, for a rule that could have anyone.
    pub(crate) hearers: &'a [Thing],
    /// Whether one whom a rule and a topic point to could be its hearer.
    pub(crate) admits: &'a dyn Fn(Thing) -> bool,
    /// The thirds, apart from those whom the topic was heard from.
    pub(crate) thirds: &'a [Thing],
    /// One who must be the hearer or the third, or none.
    pub(crate) including: Thing,
}

/// Whoever is given the moves that are found.
pub(crate) trait Taker {
    /// Whether a rule is worth trying on a topic of which the speaker has these notes.
    fn wants(&mut self, rule: u32, notes: &[Note]) -> bool;

    /// Whether to go on to another cast for a rule.
    fn tries(&mut self, rule: u32) -> bool;

    fn take(&mut self, found: Move);
}

/// Matches rules for one speaker, and counts the work.
pub(crate) struct Matcher<'a> {
    social: SocialView<'a>,
    who: Thing,
    eval: Eval<'a>,
    pub(crate) work: u64,
    /// The record in hand, the speaker's notes of it in order, and the price of asking whether it stands.
    id: RecordId,
    notes: Vec<Note>,
    standing: u64,
    /// The predicate of the topic in hand, or none.
    predicate: Thing,
    /// Working memory, for the candidates for a hearer and for a third.
    pointed_to: [Vec<Thing>; 2],
}

impl<'a> Matcher<'a> {
    pub(crate) fn new(social: SocialView<'a>, who: Thing) -> Self {
        let (eval, (work, id, notes, standing, predicate, pointed_to)) =
            (Eval::beliefs(social.model, social.world, who), Default::default());
        Self { social, who, eval, work, id, notes, standing, predicate, pointed_to }
    }

    /// Finds every move about a record. Nobody can think of what they know nothing of, but anyone can think of a fact.
    pub(crate) fn record(&mut self, id: RecordId, casting: Casting, taker: &mut impl Taker) {
        let (SocialView { model, rules, world }, who) = (self.social, self.who);
        let record = world.knowledge().get(id);
        self.notes.clear();
        self.notes.extend(record.notes_of(who));
        self.work += cost::RECORD + self.notes.len() as u64;
        if self.notes.is_empty() && record.claim.is_none() {
            return;
        }
        self.notes.sort_unstable_by_key(|note| (note.predicate, note.from));
        let index = |head: Thing| head.index() - model.topics.first.index();
        (self.id, self.standing) = (id, rules.standing_costs[index(record.matter.head())]);
        let known = self.notes.iter().fold(0, |all, note| all | predicate_bit(note.predicate));
        let mut last = None;
        for at in 0..=self.notes.len() {
            let predicate = at.checked_sub(1).map_or(Thing::NONE, |at| self.notes[at].predicate);
            if last.replace(predicate) == Some(predicate) {
                continue;
            }
            let topic = record.matter.under(predicate);
            self.work += cost::TOPIC;
            self.predicate = predicate;
            for &rule in &rules.rules_for[index(topic.head())] {
                let stages = &rules.rules[rule as usize].stages;
                let is_hopeless =
                    stages.known & !known != 0 || (stages.is_own && record.doer() != who);
                if !is_hopeless && taker.wants(rule, &self.notes) {
                    self.rule(rule, (&topic, record.doer()), casting, taker);
                }
            }
        }
    }

    #[inline]
    fn holds(&mut self, rule: &Rule, conjuncts: &[Conjunct], cast: &Bindings) -> bool {
        let Some(when) = &rule.when else { return true };
        let record = self.social.world.knowledge().get(self.id);
        conjuncts.iter().all(|it| {
            self.work += it.cost + if it.asks_of_goals { self.standing } else { 0 };
            let Some(Plain { who, asks, holds }) = it.plain else {
                self.eval.record = self.id;
                return self.eval.holds_at(when, it.at, cast);
            };
            let who = cast.0[usize::from(who)];
            holds
                == match asks {
                    Asks::Heard { from, predicate } => {
                        let from = from.map_or(ANYTHING, |slot| cast.0[usize::from(slot)]);
                        self.eval.has(who, from, predicate.unwrap_or(self.predicate), record)
                    }
                    Asks::Unsure => self.eval.is_unsure(who, record),
                    Asks::Doer => who == record.doer(),
                }
        })
    }

    /// Leaves in `list` those whom a topic points to for a role.
    fn point_to(&self, candidates: Candidates, doer: Thing, list: &mut Vec<Thing>) {
        list.clear();
        match candidates {
            Candidates::Anyone => {}
            Candidates::Doer => list.push(doer),
            Candidates::Sources(predicate) => list
                .extend(self.notes.iter().filter(|it| it.predicate == predicate).map(|it| it.from)),
        }
    }

    fn list_thirds(&self, rule: &Rule, doer: Thing, casting: Casting, list: &mut Vec<Thing>) {
        let SocialView { model, world, .. } = self.social;
        self.point_to(rule.stages.candidates[1], doer, list);
        if rule.stages.candidates[1] == Candidates::Anyone {
            list.extend(self.notes.iter().map(|it| it.from).chain(casting.thirds.iter().copied()));
            list.sort_unstable();
            list.dedup();
        }
        // A third is someone with a name, or someone whom this was heard from.
        let is_source = |it: Thing| self.notes.iter().any(|note| note.from == it);
        list.retain(|&it| {
            it != self.who
                && world.is_character(it)
                && world.is_talker(model, it)
                && (!world.def(it).in_crowd || is_source(it))
        });
    }

    fn rule(
        &mut self,
        index: u32,
        (topic, doer): (&Topic, Thing),
        casting: Casting,
        taker: &mut impl Taker,
    ) {
        let (SocialView { model, rules, world }, who) = (self.social, self.who);
        let rule = &rules.rules[index as usize];
        let (stages, roles) = (&rule.stages, &model.action(rule.action).roles);
        let (people, including) = (roles.len() - 1, casting.including);
        let fits = |at: usize, it: Thing| model.schema.is_a(world.def(it).kind, roles[at].kind);
        let mut cast = Bindings::of(who).then(people, topic.flat());
        self.work += 1;
        if !(fits(0, who) && self.holds(rule, &stages.first, &cast)) {
            return;
        }
        let [mut pointed, mut thirds] = core::mem::take(&mut self.pointed_to);
        self.point_to(stages.candidates[0], doer, &mut pointed);
        self.work += cost::HEARER * pointed.len() as u64;
        pointed.retain(|&it| (casting.admits)(it));
        let hearers = match stages.candidates[0] {
            _ if people == 1 => &[Thing::NONE][..usize::from(including.is_none())],
            Candidates::Anyone if people == 2 && including.is_some() => {
                &[including][..usize::from((casting.admits)(including))]
            }
            Candidates::Anyone => casting.hearers,
            Candidates::Doer | Candidates::Sources(_) => &pointed,
        };

        let mut has_passed = false;
        'hearers: for &hearer in hearers {
            let is_included = including.is_none() || hearer == including;
            if !taker.tries(index) {
                break;
            } else if people > 1 {
                cast.0[1] = hearer;
                let is_fit = fits(1, hearer) && (is_included || people > 2);
                if !is_fit || !self.holds(rule, &stages.with_hearer, &cast) {
                    continue;
                }
            }
            if !core::mem::replace(&mut has_passed, true) {
                if !self.holds(rule, &stages.once, &cast) {
                    break;
                } else if people > 2 {
                    self.list_thirds(rule, doer, casting, &mut thirds);
                }
            }
            let tried = match thirds.iter().position(|&it| it == including) {
                _ if people < 3 => &[Thing::NONE][..],
                _ if is_included => &thirds,
                at => at.map_or(&[][..], |at| &thirds[at..=at]),
            };
            for &third in tried {
                if people > 2 {
                    cast.0[2] = third;
                    if !taker.tries(index) {
                        break 'hearers;
                    }
                    let is_fit = third != hearer && fits(2, third);
                    if !is_fit || !self.holds(rule, &stages.with_third, &cast) {
                        continue;
                    }
                }
                let act = match rule.performs {
                    true => model.act_of(topic).filter(|it| it.performer() == who),
                    false => Some(Act { action: rule.action, cast }),
                };
                if let Some(act) = act {
                    self.work += cost::RATING + rule.motive_cost;
                    taker.take(Move { act, rule: index, cast, record: self.id });
                }
            }
        }
        thirds.clear();
        self.pointed_to = [pointed, thirds];
    }
}
