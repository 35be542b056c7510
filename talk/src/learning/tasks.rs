//! What is learnt from seeing a task done, or fail.

use super::Learning;
use greenroom_world::{Act, Failure, Model, Obstacle, Telling, Thing, Topic};

/// What those who perceive the end of a task can learn from it.
#[derive(Clone, Copy)]
pub struct Lesson<'a> {
    task: Topic,
    /// What stopped it, or none if it was done.
    obstacle: Option<&'a Obstacle>,
}

impl Lesson<'_> {
    /// What a witness learns, who takes the act for `seen`.
    pub fn telling(&self, model: &Model, who: Thing, seen: &Act) -> Telling {
        let predicate = self.obstacle.map_or(model.topics.predicates.finished, |it| it.head);
        let topic = Topic::new(self.task.head(), &seen.cast).under(predicate);
        Telling { who, from: who, topic, holds: true, is_aloud: false }
    }
}

impl<'a> Learning<'a, '_> {
    /// What an act that has ended teaches, if it is a task. One whose `when` was false teaches only its performer, and does that now.
    pub fn lesson_of(&mut self, act: &Act, failure: Option<Failure>) -> Option<Lesson<'a>> {
        let (action, task) = (self.model.action(act.action), self.model.task_of(act)?);
        if let (Some(Failure::Unmet(_)), Some(when)) = (failure, &action.when) {
            self.discover(act.performer(), (when, &act.cast), false);
        }
        let obstacle =
            action.obstacles.iter().find(|it| failure == Some(Failure::Unsuccessful(it.conjunct)));
        (failure.is_none() || obstacle.is_some()).then_some(Lesson { task, obstacle })
    }

    /// Has a witness learn that a task was done, or of the obstacle that it met. `seen` is what they took the act for.
    pub fn witness(&mut self, who: Thing, seen: &Act, lesson: Lesson) {
        self.impart(lesson.telling(self.model, who, seen), true);
        lesson.obstacle.into_iter().for_each(|it| self.discover(who, (&it.when, &seen.cast), true));
    }

    /// Closes a task that has been done, so that nobody means to do it any more.
    pub fn conclude(&mut self, Lesson { task, obstacle }: Lesson) {
        let intends = self.model.topics.predicates.intends;
        if let Some(id) = self.world.knowledge().find(&task, 0).filter(|_| obstacle.is_none()) {
            self.forget(id, |note| note.predicate == intends);
            self.tidy(id);
        }
    }
}
