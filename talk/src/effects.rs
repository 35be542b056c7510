//! The five narrative effects, each from -1 to 1. `docs/talk.md` gives the formulas.

use crate::{Move, Rule, Rulebook, SocialView};
use greenroom_world::{Eval, Thing, TopicRecord};

/// What each weight is called.
pub const EFFECTS: [&str; 5] = ["ethics", "motivation", "relevance", "load", "conflict"];

/// How relevant news is that came from someone other than the hearer.
const SECOND_HAND: f64 = 0.6;

/// What an act would do for the story, in the order of [`EFFECTS`].
#[derive(Clone, Copy, Debug)]
pub struct Effects(pub [f64; EFFECTS.len()]);

impl Effects {
    /// Works out the effects of an option, on its speaker's beliefs.
    pub fn of(social: SocialView, option: &Move) -> Self {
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
            load(social, rule),
            conflict(social, rule, record, approval),
        ];
        Self(effects.map(|effect| effect.clamp(-1.0, 1.0)))
    }

    /// The one number by which the narrator compares options.
    pub fn score(self, rules: &Rulebook, option: &Move) -> f64 {
        let weighed = self.0.iter().zip(rules.weights).map(|(effect, weight)| effect * weight);
        rules.rules[option.rule as usize].appeal + weighed.sum::<f64>()
    }
}

fn relevance(social: SocialView, record: &TopicRecord, who: Thing, hearer: Option<Thing>) -> f64 {
    let memory = f64::from(social.rules.memory);
    let freshness = record.notes_of(who).map(|note| {
        let share = if Some(note.from) == hearer { 1.0 } else { SECOND_HAND };
        share * memory / (memory + f64::from(social.world.now - note.tick))
    });
    freshness.fold(0.0, f64::max)
}

fn load(SocialView { rules, world, .. }: SocialView, rule: &Rule) -> f64 {
    if rule.thread == 0.0 {
        return 0.0;
    }
    let wanted = rules.threads * (1.0 - f64::from(world.now) / f64::from(rules.length.max(1)));
    let lack = (wanted - world.knowledge().threads() as f64) / rules.threads.max(1.0);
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
            [1.0, 0.0, -1.0].map(|thread| load(social, &Rule { thread, ..Rule::default() }))
        };
        assert_eq!(loads(0), [1.0, 0.0, 0.0]);
        assert_eq!(loads(75), [0.25, 0.0, 0.0]);
        assert_eq!(loads(150), [-0.5, 0.0, 0.5]);
    }
}
