//! The five narrative effects, each from -1 to 1. `docs/talk.md` gives the formulas.

use crate::{Move, Rule, Rulebook, SocialView};
use greenroom_world::{Eval, Note, Thing, Tick, TopicRecord, limits};

/// What each weight is called.
pub const EFFECTS: [&str; 5] = ["ethics", "motivation", "relevance", "load", "conflict"];

/// How relevant news is that came from someone other than the hearer.
const SECOND_HAND: f64 = 0.6;
/// More than two ways of working out one score can differ by.
const ROUNDING: f64 = 1e-9;

/// How many threads of the story are open, as one speaker feels it.
#[derive(Clone, Copy)]
pub(crate) struct Threads(f64);

impl Threads {
    /// All of the story's, or in a large cast, those of the speaker and their `company`. More company than one can talk to counts for no more.
    pub(crate) fn around(social: SocialView, who: Thing, company: Option<&[Thing]>) -> Self {
        let knowledge = social.world.knowledge();
        let Some(company) = company else { return Self(knowledge.threads() as f64) };
        let of = |who: &Thing| f64::from(knowledge.concerns(*who).threads);
        let share = limits::HEARERS as f64 / company.len().max(limits::HEARERS) as f64;
        Self(of(&who) + share * company.iter().map(of).sum::<f64>())
    }
}

/// What an act would do for the story, in the order of [`EFFECTS`].
#[derive(Clone, Copy, Debug)]
pub struct Effects(pub [f64; EFFECTS.len()]);

impl Effects {
    /// Works out the effects of an option, on its speaker's beliefs.
    pub(crate) fn of(social: SocialView, option: &Move, threads: Threads) -> Self {
        let SocialView { model, rules, world } = social;
        let (rule, who) = (&rules.rules[option.rule as usize], option.cast.0[0]);
        let (record, mut mind) =
            (world.knowledge().get(option.record), Eval::beliefs(model, world, who));
        mind.record = option.record;
        let approval = if rule.stance == 0.0 { 0.0 } else { mind.approval_of(who, &record.matter) };
        let ethics = rule.stance * approval + mind.approval(who, &rule.values);
        let motivation = match &rule.motive {
            Some(motive) => mind.value(motive, &option.cast).number(),
            None if rule.stance == 0.0 => 0.0,
            None => rule.stance * mind.serves(who, record),
        };
        let hearer = Some(option.cast.0[1]).filter(|&it| world.is_character(it));
        let effects = [
            ethics,
            motivation,
            relevance(social, record, who, hearer),
            load(social, rule, threads),
            conflict(social, rule, record, approval),
        ];
        Self(effects.map(|effect| effect.clamp(-1.0, 1.0)))
    }

    /// The one number by which the narrator compares options.
    pub fn score(self, rules: &Rulebook, option: &Move) -> f64 {
        let weighed = self.0.iter().zip(rules.weights).map(|(effect, weight)| effect * weight);
        rules.rules[option.rule as usize].appeal + weighed.sum::<f64>()
    }

    /// A tick no later than the first at which the wish for fewer threads could add `shortfall` to the score.
    pub(crate) fn ripens(
        self,
        rules: &Rulebook,
        rule: &Rule,
        open: Threads,
        shortfall: f64,
    ) -> Tick {
        let ([.., load, _], [.., weight, _]) = (self.0, rules.weights);
        if rule.thread >= 0.0 || weight == 0.0 || rules.threads == 0.0 || !rules.winds_down() {
            return Tick::MAX;
        }
        let needed = load + shortfall / weight - ROUNDING;
        let wanted = open.0 - needed * rules.threads.max(1.0);
        let tick = f64::from(rules.length) * (1.0 - wanted / rules.threads);
        if needed > 1.0 { Tick::MAX } else { tick as Tick }
    }
}

/// False if no act of a rule could reach `least`, now or later, about a topic of which the speaker has these notes.
pub(crate) fn could_be_played(social: SocialView, rule: &Rule, who: Thing, notes: &[Note]) -> bool {
    let SocialView { model, rules, world } = social;
    let (at_most, has_stance) = (|could: bool| f64::from(u8::from(could)), rule.stance != 0.0);
    let (memory, latest) = (f64::from(rules.memory), notes.iter().map(|it| it.tick).max());
    let most = [
        match has_stance || rule.values.is_empty() {
            true => at_most(has_stance),
            false => Eval::beliefs(model, world, who).approval(who, &rule.values).clamp(-1.0, 1.0),
        },
        at_most(has_stance || rule.motive.is_some()),
        latest.map_or(0.0, |tick| memory / (memory + f64::from(world.now - tick))),
        at_most(rule.thread != 0.0),
        at_most(has_stance),
    ];
    let weighed = most.iter().zip(rules.weights).map(|(effect, weight)| effect * weight);
    rule.appeal + weighed.sum::<f64>() + ROUNDING >= rules.least
}

fn relevance(social: SocialView, record: &TopicRecord, who: Thing, hearer: Option<Thing>) -> f64 {
    let memory = f64::from(social.rules.memory);
    let freshness = record.notes_of(who).map(|note| {
        let share = if Some(note.from) == hearer { 1.0 } else { SECOND_HAND };
        share * memory / (memory + f64::from(social.world.now - note.tick))
    });
    freshness.fold(0.0, f64::max)
}

fn load(SocialView { rules, world, .. }: SocialView, rule: &Rule, open: Threads) -> f64 {
    if rule.thread == 0.0 {
        return 0.0;
    }
    let gone = f64::from(world.now) / f64::from(rules.length.max(1));
    let wanted = rules.threads * if rules.winds_down() { 1.0 - gone } else { 1.0 };
    let lack = (wanted - open.0) / rules.threads.max(1.0);
    // Nobody should put off finishing a thing only because the story is still young.
    if rule.thread > 0.0 { lack } else { (-lack).max(0.0) }
}

/// `approval` is the speaker's, of the topic.
fn conflict(
    SocialView { model, world, .. }: SocialView,
    rule: &Rule,
    task: &TopicRecord,
    approval: f64,
) -> f64 {
    let (knowledge, doer, mut truth) = (world.knowledge(), task.doer(), Eval::truth(model, world));
    if rule.stance == 0.0 || task.claim.is_some() {
        return 0.0;
    }
    let qualms = -truth.approval_of(doer, &task.matter);
    if rule.stance > 0.0 {
        return qualms.max(-approval).max(0.0);
    } else if qualms > 0.0 {
        return 0.0;
    }
    // To stand in the way of a blameless task is to push its doer towards the others.
    let goals = task.serves.iter().map(|service| knowledge.get(service.goal));
    let wanted = goals
        .filter(|goal| goal.doer() == doer && goal.is_known(doer, model.topics.predicates.wants));
    let others = wanted.flat_map(|goal| &goal.tasks).map(|&id| knowledge.get(id));
    let known =
        others.filter(|it| it.doer() == doer && it.is_known(doer, model.topics.predicates.can));
    known.map(|other| -truth.approval_of(doer, &other.matter)).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::{sync::Arc, vec};
    use greenroom_world::{Model, World};

    #[test]
    fn a_score_is_the_appeal_of_its_own_rule_and_each_effect_by_its_weight() {
        let rules = vec![Rule::default(), Rule { appeal: 0.25, ..Rule::default() }];
        let rules = Rulebook { rules, weights: [1.0, 2.0, 4.0, 0.0, 8.0], ..Rulebook::default() };
        let (act, cast) = Default::default();
        let option = Move { act, rule: 1, cast, record: 0 };
        assert_eq!(Effects([-1.0, 0.5, 0.5, 1.0, 0.5]).score(&rules, &option), 6.25);
    }

    #[test]
    fn the_wish_for_a_new_thread_fades_and_closing_one_is_never_held_against_an_act() {
        let (model, rules) =
            (Model::default(), Rulebook { threads: 2.0, length: 100, ..Rulebook::default() });
        let mut world = World::new(&model, Arc::default());
        let mut loads = |now| {
            world.now = now;
            let social = SocialView { model: &model, rules: &rules, world: &world };
            [1.0, 0.0, -1.0]
                .map(|thread| load(social, &Rule { thread, ..Rule::default() }, Threads(0.0)))
        };
        assert_eq!(loads(0), [1.0, 0.0, 0.0]);
        assert_eq!(loads(75), [0.25, 0.0, 0.0]);
        assert_eq!(loads(150), [-0.5, 0.0, 0.5]);
    }
}
