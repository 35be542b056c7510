//! Joins talk to a commit: who overhears what is told, who sees a task, and the journal's note of a goal.

use super::{Committer, Witnesses};
use greenroom_agents::ActContext;
use greenroom_talk::{ClosedGoal, Learning};
use greenroom_world::{
    ANYTHING, Act, Eval, Event, Failure, Fault, Sense, Telling, Thing, Watch, Write, first_mistake,
    limits,
};

impl<'a> Committer<'a> {
    #[inline]
    pub(super) fn learning(&mut self) -> Learning<'a, '_> {
        Learning::new(self.model, self.world)
    }

    #[inline]
    pub(crate) fn has_talk(&self) -> bool {
        self.has_talk
    }

    fn talkers_at(&mut self, scene: &ActContext, by: Option<Sense>) -> Vec<(Thing, Act)> {
        let model = self.model;
        self.sensing().onlookers(scene, by, |world, who| world.is_talker(model, who))
    }

    /// What an effect tells, to whoever overhears too, each with whether its teller knows it.
    pub(crate) fn tellings(
        &mut self,
        writes: &[Write],
        witnesses: Witnesses,
    ) -> Vec<(Telling, bool)> {
        let mut tellings = Vec::new();
        for write in writes {
            let Write::Tell(telling) = *write else { continue };
            let is_known = telling.holds
                && Eval::truth(self.model, self.world).has_heard(
                    telling.from,
                    ANYTHING,
                    &telling.topic,
                );
            let (mut hearers, is_aloud) = (vec![telling.who], telling.is_aloud);
            if let Witnesses::Of(scene) = witnesses
                && is_aloud
            {
                let others =
                    self.talkers_at(scene, Some(Sense::Hears)).into_iter().map(|(who, _)| who);
                hearers.extend(others.filter(|&who| who != telling.who && who != telling.from));
            }
            for who in hearers {
                let topic = if is_aloud {
                    self.world.perception(self.model).mishear(who, &telling.topic)
                } else {
                    telling.topic
                };
                self.note_mistake(who, first_mistake(telling.topic.flat(), topic.flat()));
                tellings
                    .push((Telling { who, topic, ..telling }, is_known && topic == telling.topic));
            }
        }
        tellings
    }

    /// Those who perceive a task learn that it was done, or of the obstacle that it met.
    pub(crate) fn witness_task(&mut self, scene: &ActContext, failure: Option<Failure>) {
        let Some(lesson) = self.learning().lesson_of(scene.act(), failure) else { return };
        for (who, seen) in self.talkers_at(scene, None) {
            self.note_mistake(who, first_mistake(&scene.act().cast, &seen.cast));
            self.learning().witness(who, &seen, lesson);
        }
        self.learning().conclude(lesson);
    }

    /// True if any goal has been reached, or has lapsed. `rounds` counts the times in this tick that it has been.
    pub(crate) fn close_goals(
        &mut self,
        watch: &mut Watch,
        rounds: &mut u32,
    ) -> Result<bool, Fault> {
        if !self.has_talk() {
            return Ok(false);
        }
        let mut closed = Vec::new();
        self.learning().close_goals(watch, &mut closed);
        *rounds += u32::from(!closed.is_empty());
        if *rounds > limits::STEPS_IN_A_TICK {
            return Err(Fault::GoalLoop(closed[0].goal));
        }
        for &ClosedGoal { goal, is_reached } in &closed {
            let event = if is_reached { Event::Achieved(goal) } else { Event::Lapsed(goal) };
            self.write(self.world.place_of(goal.doer()), event);
            let deadline = self.model.topics.aim(goal.head()).and_then(|aim| aim.deadline.as_ref());
            if let Some(effect) = deadline.filter(|_| !is_reached).and_then(|it| it.effect.as_ref())
            {
                self.apply(effect, &goal.args(), self.input_luck(), Witnesses::Only(goal.doer()));
            }
        }
        Ok(!closed.is_empty())
    }
}
