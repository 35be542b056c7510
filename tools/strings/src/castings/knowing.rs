//! All that anyone could come to know, and the talk that this opens.

use super::{Castings, Found, product};
use greenroom_runtime::compiled::Compiled;
use greenroom_world::{Act, Bindings, Expr, KindId, Role, Telling, Thing, Topic};

impl Castings<'_> {
    fn talkers(&self) -> Vec<Thing> {
        let mut cast = self.members(KindId::CHARACTER);
        cast.retain(|&who| self.fixed.world.is_talker(self.fixed.model, who));
        cast
    }

    fn learn(&mut self, who: Thing, from: Thing, topic: Topic) {
        if self.told.insert((who, from, topic)) {
            greenroom_talk::Learning::new(self.fixed.model, &mut self.fixed.utmost)
                .thorough()
                .impart(Telling { who, from, topic, holds: true, is_aloud: false }, true);
            self.fixed.utmost.changes.clear();
        }
    }

    pub(super) fn tell(&mut self, effect: Option<&Expr>, cast: &Bindings, is_overheard: bool) {
        let (mut tellings, Some(effect)) =
            (Vec::new(), effect.filter(|_| !self.fixed.model.topics.is_empty()))
        else {
            return;
        };
        self.fixed.tellings(effect, effect.root(), &cast.locals(), &mut tellings);
        for Telling { who, from, topic, is_aloud, .. } in tellings {
            let others = if is_aloud && is_overheard { self.talkers() } else { Vec::new() };
            others
                .into_iter()
                .filter(|&it| it != from)
                .chain([who])
                .for_each(|who| self.learn(who, from, topic));
        }
    }

    /// What is known as any seed opens, and the goals that can then be reached.
    pub(super) fn opening(&mut self) {
        for given in &self.compiled.givens {
            given
                .subjects
                .clone()
                .for_each(|me| self.tell(Some(&given.effect), &Bindings::of(Thing(me)), false));
        }
        let knowledge = self.fixed.utmost.knowledge();
        for goal in knowledge.wanted().map(|id| knowledge.get(id).matter).collect::<Vec<_>>() {
            self.learn(
                goal.doer(),
                goal.doer(),
                goal.under(self.fixed.model.topics.predicates.reached),
            );
        }
    }

    /// Anyone may be there when an act is done, or meets an obstacle.
    pub(super) fn witness(&mut self, act: &Act) {
        let model = &self.compiled.model;
        let action = model.action(act.action);
        let succeeds = self.fixed.may_hold(action.succeeds.as_ref(), &act.cast);
        self.tell(
            action.effect.as_ref().filter(|_| succeeds),
            &act.cast,
            action.loudness != greenroom_world::Loudness::Whisper,
        );
        let Some(task) = model.task_of(act) else { return };
        let met = action
            .obstacles
            .iter()
            .filter(|it| self.fixed.may_hold(Some(&it.when), &act.cast))
            .map(|it| it.head);
        for predicate in
            met.chain(succeeds.then_some(model.topics.predicates.finished)).collect::<Vec<_>>()
        {
            self.talkers().into_iter().for_each(|who| self.learn(who, who, task.under(predicate)));
        }
    }

    /// Each fact, and each other topic that someone could know anything of.
    fn topics_of(&self, who: Thing) -> Vec<Topic> {
        let (knowledge, claims) = (self.fixed.utmost.knowledge(), &self.fixed.model.topics.claims);
        let mut topics: Vec<Topic> = claims.iter().map(|claim| claim.topic).collect();
        for record in knowledge.concerns(who).known.iter().map(|id| knowledge.get(id)) {
            topics.extend(
                record
                    .notes_of(who)
                    .map(|note| record.matter.under(note.predicate))
                    .chain([record.matter]),
            );
        }
        topics.sort_unstable();
        topics.dedup();
        topics
    }

    pub(super) fn talk(&mut self) -> Found {
        let (Compiled { model, rules, roster, .. }, talkers) = (self.compiled, self.talkers());
        let fits = |thing: Thing, kind| model.schema.is_a(roster.get(thing).kind, kind);
        let fitting =
            |role: &Role| talkers.iter().copied().filter(|&it| fits(it, role.kind)).collect();
        for &who in &talkers {
            let topics = self.topics_of(who);
            for rule in &rules.rules {
                let Some((about, people)) = model.action(rule.action).roles.split_last() else {
                    continue;
                };
                let mut casts =
                    product(Bindings::of(who), people.iter().map(fitting).enumerate().skip(1))?;
                casts.retain(|cast| {
                    fits(who, people[0].kind)
                        && cast.things().enumerate().all(|(at, it)| !cast.0[..at].contains(&it))
                });
                for topic in topics.iter().filter(|topic| fits(topic.head(), about.kind)) {
                    for cast in casts.iter().map(|cast| cast.then(people.len(), topic.flat())) {
                        let own = Some(Act { action: rule.action, cast });
                        let act = if rule.performs {
                            model.act_of(topic).filter(|it| it.performer() == who)
                        } else {
                            own
                        };
                        let is_new = |act: &Act| {
                            !self.acts.contains(act)
                                && self.fixed.may_hold(rule.when.as_ref(), &cast)
                        };
                        act.filter(is_new).map_or(Ok(()), |act| self.add(act))?;
                    }
                }
            }
        }
        Ok(())
    }
}
