//! How goals are joined to their tasks and obstacles, and how they are closed.

use super::Learning;
use alloc::vec::Vec;
use greenroom_world::{
    Act, Bindings, Eval, Fillings, KnownTo, Note, Obstacle, RecordId, Service, Topic, Watch,
};

/// A character's goal that is no longer wanted.
#[derive(Clone, Copy, Debug)]
pub struct ClosedGoal {
    /// The goal.
    pub goal: Topic,
    /// True if it was reached, and false if it passed its deadline.
    pub is_reached: bool,
}

impl<'a> Learning<'a, '_> {
    /// Each task that is a way to a goal, with its means' index and scope.
    fn means_to(&self, goal: &Topic) -> Vec<(Topic, u32, Bindings)> {
        let (aim, mut found) = (self.model.topics.aim(goal.head()), Vec::new());
        for (index, means) in (0..).zip(aim.iter().flat_map(|it| &it.means)) {
            let candidates =
                |&(slot, kind): &(u8, _)| (usize::from(slot), self.world.roster().members(kind));
            for scope in Fillings::new(goal.args(), means.picks.iter().map(candidates)) {
                let act = Eval::truth(self.model, self.world).act(&means.act, &scope);
                // Nobody does a thing with themself, or trades a thing for itself.
                let is_sound = |act: &Act| {
                    let mut things = act.cast.things().enumerate();
                    things.all(|(at, thing)| !act.cast.0[..at].contains(&thing))
                };
                let task = act.filter(is_sound).and_then(|act| self.model.task_of(&act));
                found.extend(task.map(|task| (task, index, scope)));
            }
        }
        found
    }

    /// Joins a goal to its tasks. Gives each, with who knows of it.
    pub(super) fn link_means(&mut self, goal: RecordId) -> Vec<(RecordId, &'a KnownTo)> {
        let matter = self.record(goal).matter;
        let Some(aim) = self.model.topics.aim(matter.head()) else { return Vec::new() };
        let (ways, knowledge) = (self.means_to(&matter), self.world.knowledge_mut());
        let link = |(task, means, scope)| {
            let (task, service) = (knowledge.open(task), Service { goal, means, scope });
            knowledge.add_service(task, service);
            (task, &aim.means[means as usize].known_to)
        };
        ways.into_iter().map(link).collect()
    }

    /// The goal that an obstacle to a task opens.
    fn opened_by(&self, task: &Topic, obstacle: &Obstacle) -> Option<Topic> {
        let (head, args) = obstacle.opens.as_ref()?;
        Some(Topic::new(*head, &Eval::truth(self.model, self.world).cast(args, &task.args())?))
    }

    pub(super) fn link_obstacle(&mut self, task: RecordId, index: usize) -> Option<RecordId> {
        let matter = self.record(task).matter;
        let goal = self.opened_by(&matter, &self.model.obstacles(&matter)[index])?;
        let knowledge = self.world.knowledge_mut();
        let goal = knowledge.open(goal);
        knowledge.add_opener(goal, task, index as u32);
        Some(goal)
    }

    /// Closes each goal that its owner believes to be reached, or that is overdue. Adds it to `closed`.
    /// `watch` learns when the passing of time could close another.
    pub fn close_goals(&mut self, watch: &mut Watch, closed: &mut Vec<ClosedGoal>) {
        watch.clear();
        let topics = &self.model.topics;
        let outcome = |id: RecordId| {
            let record = self.record(id);
            let mut mind = Eval::beliefs(self.model, self.world, record.doer()).watched(watch);
            let is_reached = mind.is_done(record);
            (is_reached || mind.is_overdue(record)).then_some((id, is_reached))
        };
        let over: Vec<_> = self.world.knowledge().wanted().filter_map(outcome).collect();
        for (id, is_reached) in over {
            let matter = self.record(id).matter;
            let lapses = |note: &Note| !topics.is_past(note.predicate);
            self.forget(id, lapses);
            for task in self.record(id).tasks.clone() {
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
            closed.push(ClosedGoal { goal: matter, is_reached });
        }
    }

    /// Joins the goals and tasks of a loaded story, since a save has only what is known of each.
    pub fn relink(&mut self) {
        let model = self.model;
        for id in self.world.knowledge().ids() {
            if self.record(id).is_known_to_anyone(model.topics.predicates.wants) {
                self.link_means(id);
            }
            for (index, obstacle) in model.obstacles(&self.record(id).matter).iter().enumerate() {
                if self.record(id).is_known_to_anyone(obstacle.head) {
                    self.link_obstacle(id, index);
                }
            }
        }
    }
}
