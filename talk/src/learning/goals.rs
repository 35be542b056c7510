//! How goals are joined to the obstacles that open them, and how they are closed.

use super::Learning;
use crate::GoalWatch;
use alloc::vec::Vec;
use greenroom_world::{Eval, Note, Obstacle, RecordId, Service, Topic, Watch};

/// A character's goal that is no longer wanted.
#[derive(Clone, Copy, Debug)]
pub struct ClosedGoal {
    /// The goal.
    pub goal: Topic,
    /// True if it was reached, and false if it passed its deadline.
    pub is_reached: bool,
}

impl Learning<'_, '_> {
    /// The goal that an obstacle to a task opens.
    pub(super) fn opened_by(&self, task: &Topic, obstacle: &Obstacle) -> Option<Topic> {
        let (head, args) = obstacle.opens.as_ref()?;
        Some(Topic::new(*head, &Eval::truth(self.model, self.world).cast(args, &task.args())?))
    }

    pub(super) fn link_obstacle(&mut self, task: RecordId, index: usize) -> Option<RecordId> {
        let matter = self.record(task).matter;
        let goal = self.opened_by(&matter, &self.model.obstacles(&matter)[index])?;
        let knowledge = self.world.knowledge_mut();
        let goal = knowledge.open(goal);
        knowledge.set_opener(goal, (task, index as u32), true);
        Some(goal)
    }

    /// Closes each goal that its owner believes to be reached, or that is overdue. Adds it to `closed`.
    /// It judges only those that `goals` says may have changed.
    pub fn close_goals(&mut self, goals: &mut GoalWatch, closed: &mut Vec<ClosedGoal>) {
        let (topics, mut over) = (&self.model.topics, Vec::new());
        let mut watch = Watch { follows_facts: true, ..Watch::default() };
        for owner in goals.take_stale(self.world) {
            watch.clear();
            let mut mind = Eval::beliefs(self.model, self.world, owner).watched(&mut watch);
            let mut has_goals = false;
            for record in self.world.knowledge().wanted_by(owner).map(|id| self.record(id)) {
                let is_reached = mind.is_done(record);
                over.extend(
                    (is_reached || mind.is_overdue(record)).then_some((record.matter, is_reached)),
                );
                has_goals = true;
            }
            goals.watch(owner, has_goals.then_some(&mut watch));
        }
        for (matter, is_reached) in over {
            let id = self.world.knowledge_mut().open(matter);
            let lapses = |note: &Note| !topics.is_past(note.predicate);
            self.forget(id, lapses);
            let tasks = self.record(id).tasks.clone();
            for &task in &tasks {
                let is_wanted = |service: &Service| {
                    let goal = self.record(service.goal);
                    goal.is_known(goal.doer(), topics.predicates.wants)
                };
                // An obstacle that has been met is still known, if the task comes up again.
                let obstacles = self.model.obstacles(&self.record(task).matter);
                let is_obstacle =
                    |note: &Note| obstacles.iter().any(|it| it.head == note.predicate);
                if !self.record(task).serves.iter().any(is_wanted) {
                    self.forget(task, |note| lapses(note) && !is_obstacle(note));
                }
            }
            if is_reached {
                self.note(id, matter.doer(), topics.predicates.reached, matter.doer());
            }
            tasks.into_iter().chain([id]).for_each(|it| self.tidy(it));
            closed.push(ClosedGoal { goal: matter, is_reached });
        }
    }

    /// Joins the goals and tasks of a loaded story, since a save has little but what is known of each.
    /// `is_edited` says that the scenario may have tasks that it had not.
    pub fn relink(&mut self, is_edited: bool) {
        let model = self.model;
        for id in self.world.knowledge().ids() {
            if self.record(id).is_known_to_anyone(model.topics.predicates.wants) {
                self.relink_means(id, is_edited);
            }
            for (index, obstacle) in model.obstacles(&self.record(id).matter).iter().enumerate() {
                if self.record(id).is_known_to_anyone(obstacle.head) {
                    self.link_obstacle(id, index);
                }
            }
        }
    }
}
