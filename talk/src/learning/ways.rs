//! The tasks that a character thinks of as ways to a goal.
//!
//! Among a handful that is every way to fill each task's picks. In a large cast there may be thousands for each who
//! hears of the goal, so a character has in mind a few of those whose `when` holds, and thinks of more when those fail.

use super::Learning;
use crate::{cost, window};
use alloc::vec::Vec;
use greenroom_world::{
    Act, Bindings, Eval, Expr, Fillings, Means, Op, OpId, RecordId, Service, Thing, Topic, limits,
    mix,
};

/// How hard someone thinks about one of a goal's means.
#[derive(Clone, Copy)]
struct Effort {
    /// How many of the ways that anyone has thought of they look through first.
    recalled: usize,
    /// How many open ways they stop at.
    most: usize,
    /// How many fillings they try in a search for more.
    tries: usize,
}

/// The effort of the one whose goal it is: at first, and once they have found nothing to do.
const OWNER: Effort = Effort { recalled: 32, most: 8, tries: 128 };
const AT_A_LOSS: Effort = Effort { recalled: 128, most: limits::WAYS_IN_MIND, tries: 128 };
/// The effort of one who has heard of it, as a whole room may at once.
const HEARER: Effort = Effort { recalled: 8, most: 2, tries: 32 };
/// The effort of the player's character, who counts only the ways that are new, and goes on in the next tick if there were any.
const PLAYER: Effort = Effort { recalled: 0, most: 128, tries: limits::WAYS_TRIED };

/// A search for fillings of a task's picks for which its `when` holds.
struct Search<'a, 'e> {
    means: &'a Means,
    /// The conjuncts of the `when`, each with how many roles it needs.
    conjuncts: Vec<(OpId, usize)>,
    mind: Eval<'e>,
    luck: u64,
    tries: usize,
    /// Takes a filling, and says whether to go on.
    take: &'a mut dyn FnMut(Bindings) -> bool,
}

impl Search<'_, '_> {
    /// The one thing that a pick can be, if the `when` says that it is the same as something that is known already.
    fn fixed(&mut self, when: &Expr, slot: u8, scope: &Bindings) -> Option<Thing> {
        let other = self.conjuncts.iter().find_map(|&(at, _)| {
            let Op::Same(a, b) = when.ops[at as usize] else { return None };
            let is_it = |&[own, other]: &[OpId; 2]| {
                when.ops[own as usize] == Op::Local(slot) && when.roles_in(other) <= slot.into()
            };
            [[a, b], [b, a]].into_iter().find(is_it).map(|[_, other]| other)
        })?;
        let locals = core::array::from_fn(|at| scope.0.get(at).copied().unwrap_or_default());
        Some(self.mind.value_at(when, other, &locals).thing())
    }

    /// Fills the picks from the one at `level` on. False once the search is over.
    fn fill(&mut self, level: usize, scope: Bindings) -> bool {
        let (Means { picks, when, .. }, Eval { model, world, .. }) = (self.means, &self.mind);
        let (model, world) = (*model, *world);
        let filled = usize::from(picks[0].0) + level;
        let is_due = |needs: usize| needs == filled || (level == 0 && needs < filled);
        let mut due = self.conjuncts.iter().filter(|it| is_due(it.1));
        if when.iter().any(|when| !due.all(|it| self.mind.holds_at(when, it.0, &scope))) {
            return true;
        }
        let Some(&(slot, kind)) = picks.get(level) else { return (self.take)(scope) };
        let fixed = when.as_ref().and_then(|when| self.fixed(when, slot, &scope));
        let is_fit = |it: &Thing| it.is_some() && model.schema.is_a(world.def(*it).kind, kind);
        let only = fixed.filter(is_fit);
        let candidates =
            if fixed.is_some() { only.as_slice() } else { world.roster().members(kind) };
        self.luck = mix(self.luck, slot.into());
        window(candidates.len(), candidates.len(), self.luck).all(|at| {
            self.tries = self.tries.saturating_sub(1);
            self.tries > 0 && self.fill(level + 1, scope.with(slot.into(), candidates[at]))
        })
    }
}

impl<'a> Learning<'a, '_> {
    fn fillings(&self, goal: &Topic, means: &Means) -> Fillings<&[Thing]> {
        let candidates =
            |&(slot, kind): &(u8, _)| (usize::from(slot), self.world.roster().members(kind));
        Fillings::new(goal.args(), means.picks.iter().map(candidates))
    }

    fn has_too_many(&self, goal: &Topic, means: &Means) -> bool {
        self.model.topics.is_crowded
            && !self.is_thorough
            && self.fillings(goal, means).total() > limits::PLAIN_WAYS
    }

    /// The task that a filling comes to. Nobody does a thing with themself, or trades a thing for itself.
    fn task_in(&self, means: &Means, scope: &Bindings) -> Option<Topic> {
        let is_sound = |act: &Act| {
            act.cast.things().enumerate().all(|(at, thing)| !act.cast.0[..at].contains(&thing))
        };
        let act = Eval::truth(self.model, self.world).act(&means.act, scope);
        self.model.task_of(&act.filter(is_sound)?)
    }

    fn every_way(&self, goal: &Topic, means: &Means) -> Vec<(Topic, Bindings)> {
        let way = |scope| Some((self.task_in(means, &scope)?, scope));
        self.fillings(goal, means).filter_map(way).collect()
    }

    /// Some of the ways by one means that seem open to `who`, and the work that it took to find them.
    fn some_ways(
        &self,
        who: Thing,
        (goal, index): (RecordId, u32),
        again: bool,
    ) -> (Vec<(Topic, Bindings)>, u64) {
        let (Self { model, world, .. }, record) = (self, self.record(goal));
        let Some(aim) = model.topics.aim(record.matter.head()) else { return Default::default() };
        let means = &aim.means[index as usize];
        let Effort { recalled, most, tries } = match record.doer() == who {
            _ if model.is_player(who) => PLAYER,
            true if again => AT_A_LOSS,
            true => OWNER,
            false => HEARER,
        };
        let luck = world.mix_names(mix(world.seed, world.now.into()), [who].into_iter());
        let (mut found, mut mind) = (Vec::new(), Eval::beliefs(model, world, who));
        let recalled = recalled.min(record.tasks.len());
        for task in
            window(record.tasks.len(), recalled, luck).map(|at| self.record(record.tasks[at]))
        {
            let own = task.serves.iter().filter(|it| it.goal == goal && it.means == index);
            let open = own.filter(|it| means.when.iter().all(|when| mind.holds(when, &it.scope)));
            found.extend(open.map(|it| it.scope).min().map(|scope| (task.matter, scope)));
        }

        found.truncate(most);
        let is_lacking = found.len() < most;
        let is_known = |task: &Topic| {
            let record = world.knowledge().find(task, 0).map(|id| self.record(id));
            record.is_some_and(|it| {
                it.serves.iter().any(|it| it.goal == goal)
                    && (it.is_known(who, model.topics.predicates.can)
                        || !self.is_among(who, &means.known_to))
            })
        };
        let mut take = |scope: Bindings| {
            let is_new = |task: &Topic| !is_known(task) && found.iter().all(|it| it.0 != *task);
            found.extend(self.task_in(means, &scope).filter(is_new).map(|task| (task, scope)));
            found.len() < most
        };
        let needs = |when: &'a Expr| when.conjuncts().into_iter().map(|at| (at, when.roles_in(at)));
        let conjuncts = means.when.iter().flat_map(needs).collect();
        let mut search = Search { means, conjuncts, mind, luck, tries, take: &mut take };
        if is_lacking {
            search.fill(0, record.matter.args());
        }
        let judged = (recalled + tries - search.tries) as u64;
        (found, judged * (2 + cost::of_exprs(world.roster(), &means.when)))
    }

    fn link(&mut self, goal: RecordId, means: u32, (task, scope): (Topic, Bindings)) -> RecordId {
        let knowledge = self.world.knowledge_mut();
        let task = knowledge.open(task);
        knowledge.add_service(task, Service { goal, means, scope });
        task
    }

    fn means_to(&self, goal: RecordId) -> impl Iterator<Item = (u32, &'a Means)> + use<'a> {
        let aim = self.model.topics.aim(self.record(goal).matter.head());
        (0..).zip(aim.into_iter().flat_map(|it| &it.means))
    }

    /// Joins a goal to its tasks, and has `who` think of those that are known to them. One who does so `again` passes over any means that has few.
    pub(super) fn think_of_ways(&mut self, who: Thing, goal: RecordId, again: bool) {
        let (matter, mut thought) = (self.record(goal).matter, Vec::new());
        for (index, means) in self.means_to(goal) {
            let (ways, work) = match self.has_too_many(&matter, means) {
                true => self.some_ways(who, (goal, index), again),
                false if again => continue,
                false => (self.every_way(&matter, means), 0),
            };
            self.work += work;
            let is_known = self.is_among(who, &means.known_to);
            for way in ways {
                let task = self.link(goal, index, way);
                thought.extend(is_known.then_some(task));
            }
        }
        for task in thought {
            self.infer(task, who, self.model.topics.predicates.can);
        }
    }

    /// In a large cast, has a character think of more ways to the goals that they want, if too few of those that they know seem open.
    /// True if they have learnt of any.
    pub fn think_again(&mut self, who: Thing) -> bool {
        let before = self.world.changes.len();
        for goal in Vec::from_iter(self.world.knowledge().wanted_by(who)) {
            self.think_of_ways(who, goal, true);
        }
        self.world.changes.len() > before
    }

    /// Joins a loaded goal to the tasks that a save leaves out.
    pub(super) fn relink_means(&mut self, goal: RecordId, is_edited: bool) {
        let matter = self.record(goal).matter;
        for (index, means) in self.means_to(goal) {
            let is_saved = self.model.topics.is_crowded && !means.picks.is_empty();
            if !is_saved || (is_edited && !self.has_too_many(&matter, means)) {
                for way in self.every_way(&matter, means) {
                    self.link(goal, index, way);
                }
            }
        }
    }
}
