//! Joins talk to a commit: who overhears what is told, who sees a task, and the journal's note of a goal.

use super::{Committer, Witnesses};
use crate::traces::TracedTelling;
use greenroom_agents::ActContext;
use greenroom_talk::{ClosedGoal, GoalWatch, Learning};
use greenroom_world::{
    ANYTHING, Act, Eval, Event, Failure, Fault, Sense, Spender, Telling, Thing, Write,
    first_mistake, limits,
};

/// What one character takes from a telling.
#[derive(Clone, Copy)]
pub(super) struct Told {
    /// The telling as it was meant, and as they have it.
    meant: Telling,
    taken: Telling,
    /// Whether the teller knew what they said.
    was_known: bool,
}

impl<'a> Committer<'a> {
    #[inline]
    pub(crate) fn learning(&mut self) -> Learning<'a, '_> {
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

    /// What an effect tells, to whoever overhears too.
    pub(super) fn tellings(&mut self, writes: &[Write], witnesses: Witnesses) -> Vec<Told> {
        let mut tellings = Vec::new();
        for write in writes {
            let Write::Tell(telling) = *write else { continue };
            let was_known = telling.holds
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
                tellings.push(Told {
                    meant: telling,
                    taken: Telling { who, topic, ..telling },
                    was_known,
                });
            }
        }
        tellings
    }

    /// Has one character learn or forget what an effect tells them.
    pub(super) fn impart(&mut self, told: Told, witnesses: Witnesses) {
        let act = if let Witnesses::Of(scene) = witnesses { Some(*scene.act()) } else { None };
        let is_honest = told.was_known && told.taken.topic == told.meant.topic;
        self.teach(told, (act, false), |learning| learning.impart(told.taken, is_honest));
    }

    /// Has someone `learn`, charges for it, and keeps that for `why` if it is news to them and tellings are being traced.
    fn teach(
        &mut self,
        Told { meant, taken, was_known }: Told,
        (act, is_witnessed): (Option<Act>, bool),
        learn: impl FnOnce(&mut Learning),
    ) {
        let Telling { who, from, topic, .. } = taken;
        let knows = |cx: &Self| Eval::truth(cx.model, cx.world).has_heard(who, ANYTHING, &topic);
        let is_new =
            self.out.traces.as_ref().is_some_and(|it| it.tellings.is_some()) && !knows(self);
        let mut learning = self.learning();
        learn(&mut learning);
        // It cannot wait, but it leaves the narrator so much less.
        let work = learning.work;
        if self.world.is_open() {
            self.budget.spend(Spender::Narrator, work);
        }
        if is_new && knows(self) {
            let (tick, place, to, said) =
                (self.now(), self.world.place_of(who), meant.who, meant.topic);
            let traced = TracedTelling {
                tick,
                place,
                who,
                from,
                to,
                topic,
                said,
                was_known,
                act,
                is_witnessed,
            };
            self.out
                .traces
                .iter_mut()
                .flat_map(|it| &mut it.tellings)
                .for_each(|all| all.push(traced));
        }
    }

    /// Those who perceive a task learn that it was done, or of the obstacle that it met.
    pub(crate) fn witness_task(&mut self, scene: &ActContext, failure: Option<Failure>) {
        let Some(lesson) = self.learning().lesson_of(scene.act(), failure) else { return };
        for (who, seen) in self.talkers_at(scene, None) {
            self.note_mistake(who, first_mistake(&scene.act().cast, &seen.cast));
            let [meant, taken] =
                [scene.act(), &seen].map(|act| lesson.telling(self.model, who, act));
            let (told, act) = (Told { meant, taken, was_known: true }, Some(*scene.act()));
            self.teach(told, (act, true), |learning| learning.witness(who, &seen, lesson));
        }
        self.learning().conclude(lesson);
    }

    /// True if any goal has been reached, or has lapsed. `rounds` counts the times in this tick that it has been.
    pub(crate) fn close_goals(
        &mut self,
        watch: &mut GoalWatch,
        rounds: &mut u32,
    ) -> Result<bool, Fault> {
        self.world.changes.iter().for_each(|&change| watch.hear(&self.compiled.rules, change));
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
