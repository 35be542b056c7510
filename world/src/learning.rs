//! What follows when someone comes to know something, or a goal is reached.

use crate::{
    ANYTHING, Act, Bindings, Change, Eval, Expr, Fact, Knowledge, KnownTo, Model, Note, Obstacle,
    RecordId, Sort, Telling, Thing, Topics, Value, Watch, World, Write, state::knowledge::Service,
};
use alloc::{sync::Arc, vec, vec::Vec};

impl World {
    #[inline]
    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    fn knowledge_mut(&mut self) -> &mut Knowledge {
        Arc::make_mut(&mut self.knowledge)
    }

    #[inline]
    pub fn is_talker(&self, model: &Model, who: Thing) -> bool {
        model.topics.talkers.get(self.def(who).part as usize) == Some(&true)
    }

    /// Marks the topics that claim something of a fact, when it has changed, or what `who` believes of it.
    pub fn review_claims(&mut self, model: &Model, who: Thing, fact: Fact) {
        for &id in model.topics.claims_on.get(&fact).into_iter().flatten() {
            self.knowledge_mut().touch(id, who);
        }
    }

    /// Commits a telling. `was_known` is whether whoever it is from knew it, and so is not lying.
    pub fn impart(&mut self, model: &Model, telling: Telling, was_known: bool) {
        let Telling { who, from, topic, holds, .. } = telling;
        let (predicate, matter) = model.topics.split(&topic);
        let is_fact = self
            .knowledge
            .find(&matter, 0)
            .is_some_and(|id| self.knowledge.get(id).claim.is_some());
        let is_aim = model.topics.aim(matter.0[0]).is_some() || model.act_of(&matter).is_some();
        // Nobody is talked into remembering what they never did.
        let is_slander =
            predicate == model.topics.predicates.finished && matter.0[1] == who && from != who;
        if !self.is_talker(model, who)
            || !(is_fact || is_aim)
            || (holds && is_slander)
            || !self.can_be_said(model, predicate, &matter)
        {
            return;
        }
        let id = self.knowledge_mut().open(matter);
        let claim = self.knowledge.get(id).claim.filter(|_| predicate.is_none());
        if !holds {
            let is_it = |note: &Note| {
                note.who == who
                    && (note.predicate == predicate || (predicate.is_none() && is_aim))
                    && (from == ANYTHING || note.from == from)
            };
            self.forget(model, id, is_it);
            let believed = claim.filter(|&(fact, value)| self.belief(model, who, fact) == value);
            if let Some((fact, _)) = believed.filter(|_| from == ANYTHING) {
                self.believe(model, who, fact, Value::UNKNOWN.into());
            }
            return;
        }
        if let Some((fact, value)) = claim {
            self.believe(model, who, fact, value.into());
        } else if from != who && self.is_open() {
            self.pass_on_beliefs(model, (from, who), (predicate, &matter), was_known);
        }
        if predicate.is_some() || is_fact {
            self.note(model, id, who, predicate, from);
        }
    }

    /// A rule's role may be wider than the predicate that its effect puts it under.
    fn can_be_said(&self, model: &Model, predicate: Thing, matter: &Bindings) -> bool {
        model.topics.head(predicate).is_none_or(|head| match head.sort {
            Sort::Obstacle => model.obstacles(matter).iter().any(|it| it.head == predicate),
            _ => model.schema.is_a(self.def(matter.0[0]).kind, head.roles[0].kind),
        })
    }

    fn forget(&mut self, model: &Model, id: RecordId, which: impl Fn(&Note) -> bool) {
        let record = self.knowledge.get(id);
        let sign = Topics::sign(record.matter.0[0]);
        let losers = record.notes.iter().filter(|note| which(note));
        let changes: Vec<Change> = losers.map(|note| Change::Belief(note.who, sign)).collect();
        let is_want = |note: &Note| {
            note.predicate == model.topics.predicates.wants && note.who == record.doer()
        };
        if record.notes.iter().any(|note| which(note) && is_want(note)) {
            self.changes
                .push(Change::Belief(record.doer(), Topics::sign_of_wanting(record.matter.0[0])));
        }
        if !changes.is_empty() {
            self.changes.extend(changes);
            self.knowledge_mut()
                .amend(&model.topics, (id, Thing::NONE), |notes| notes.retain(|note| !which(note)));
        }
    }

    /// Adds a note, and those that its reader can work out from it.
    fn note(&mut self, model: &Model, id: RecordId, who: Thing, predicate: Thing, from: Thing) {
        let (topics, tick, matter) = (&model.topics, self.now, self.knowledge.get(id).matter);
        self.knowledge_mut().add(topics, id, Note { who, predicate, from, tick });
        self.changes.push(Change::Belief(who, Topics::sign(matter.0[0])));
        let known = topics.predicates;
        if matter.0[1] == who && topics.head(matter.0[0]).is_some_and(|head| head.is_secret) {
            self.infer(model, id, who, known.secret);
        }
        if predicate == known.wants {
            self.changes.push(Change::Belief(matter.0[1], Topics::sign_of_wanting(matter.0[0])));
            for (task, means) in self.link_means(model, id) {
                if self.is_among(who, means) {
                    self.infer(model, task, who, known.can);
                }
            }
        }
        for (index, obstacle) in model.obstacles(&matter).iter().enumerate() {
            if predicate == known.can && self.is_among(who, &obstacle.known_to) {
                self.infer(model, id, who, obstacle.head);
            } else if predicate == obstacle.head
                && let Some(goal) = self.link_obstacle(model, id, index)
            {
                self.infer(model, goal, who, known.needs);
            }
        }
    }

    fn infer(&mut self, model: &Model, id: RecordId, who: Thing, predicate: Thing) {
        if !self.knowledge.get(id).is_known(who, predicate) {
            self.note(model, id, who, predicate, who);
        }
    }

    fn is_among(&self, who: Thing, known_to: &KnownTo) -> bool {
        known_to.as_ref().is_none_or(|parts| parts.contains(&self.def(who).part))
    }

    /// Each task that is a way to a goal, with its means' index and scope.
    pub fn means_to(&self, model: &Model, goal: &Bindings) -> Vec<(Bindings, u32, Bindings)> {
        let mut found = Vec::new();
        for (index, means) in (0..).zip(model.topics.aim(goal.0[0]).iter().flat_map(|it| &it.means))
        {
            let mut scopes = vec![goal.after(1)];
            for &(slot, kind) in &means.picks {
                let with = |scope: Bindings| {
                    self.roster().members(kind).iter().map(move |&thing| {
                        let mut scope = scope;
                        scope.0[usize::from(slot)] = thing;
                        scope
                    })
                };
                scopes = scopes.into_iter().flat_map(with).collect();
            }
            for scope in scopes {
                let act = Eval::truth(model, self).act(&means.act, &scope);
                // Nobody does a thing with themself, or trades a thing for itself.
                let is_sound = |act: &Act| {
                    let mut things = act.cast.things().enumerate();
                    things.all(|(at, thing)| !act.cast.0[..at].contains(&thing))
                };
                let task = act.filter(is_sound).and_then(|act| model.task_of(&act));
                found.extend(task.map(|task| (task, index, scope)));
            }
        }
        found
    }

    /// Joins a goal to its tasks. Gives each, with who knows of it.
    pub(crate) fn link_means<'m>(
        &mut self,
        model: &'m Model,
        goal: RecordId,
    ) -> Vec<(RecordId, &'m KnownTo)> {
        let matter = self.knowledge.get(goal).matter;
        let Some(aim) = model.topics.aim(matter.0[0]) else { return Vec::new() };
        let (ways, knowledge) = (self.means_to(model, &matter), self.knowledge_mut());
        let link = |(task, means, scope)| {
            let (task, service) = (knowledge.open(task), Service { goal, means, scope });
            if !knowledge.get(task).serves.contains(&service) {
                knowledge.records[task as usize].serves.push(service);
                knowledge.records[goal as usize].tasks.push(task);
            }
            (task, &aim.means[means as usize].known_to)
        };
        ways.into_iter().map(link).collect()
    }

    /// The goal that an obstacle to a task opens.
    pub fn opened_by(
        &self,
        model: &Model,
        task: &Bindings,
        obstacle: &Obstacle,
    ) -> Option<Bindings> {
        let (head, args) = obstacle.opens.as_ref()?;
        Some(Eval::truth(model, self).cast(args, &task.after(1))?.behind(*head))
    }

    pub(crate) fn link_obstacle(
        &mut self,
        model: &Model,
        task: RecordId,
        index: usize,
    ) -> Option<RecordId> {
        let matter = self.knowledge.get(task).matter;
        let goal = self.opened_by(model, &matter, &model.obstacles(&matter)[index])?;
        let knowledge = self.knowledge_mut();
        let (goal, opener) = (knowledge.open(goal), (task, index as u32));
        let openers = &mut knowledge.records[goal as usize].openers;
        if !openers.contains(&opener) {
            openers.push(opener);
        }
        Some(goal)
    }

    /// The facts that `who` reads in judging a condition.
    fn grounds(&self, model: &Model, who: Thing, condition: &Expr, cast: &Bindings) -> Vec<Fact> {
        let mut watch = Watch { beliefs: Some(Vec::new()), ..Watch::default() };
        Eval::beliefs(model, self, who).watched(&mut watch).holds(condition, cast);
        let read = watch.beliefs.into_iter().flatten();
        read.filter(|(believer, _)| *believer == who).map(|(_, fact)| fact).collect()
    }

    /// `who` finds that a condition `is` true or false, and learns as much of what it turns on as they were wrong about.
    pub fn discover(
        &mut self,
        model: &Model,
        who: Thing,
        (condition, cast): (&Expr, &Bindings),
        is: bool,
    ) {
        // What is learnt can lead the condition to read more.
        while Eval::beliefs(model, self, who).holds(condition, cast) != is {
            let before = self.changes.len();
            for fact in self.grounds(model, who, condition, cast) {
                self.learn(model, who, fact);
            }
            if self.changes.len() == before {
                return;
            }
        }
    }

    /// To be told of a deed is to believe what came of it, and of an obstacle, what it rests on.
    fn pass_on_beliefs(
        &mut self,
        model: &Model,
        (from, to): (Thing, Thing),
        (predicate, matter): (Thing, &Bindings),
        is_honest: bool,
    ) {
        let Some(act) = model.act_of(matter) else { return };
        let mut facts = Vec::new();
        if let Some(obstacle) = model.obstacles(matter).iter().find(|it| it.head == predicate) {
            if !Eval::beliefs(model, self, to).holds(&obstacle.when, &act.cast) {
                facts = self.grounds(model, from, &obstacle.when, &act.cast);
            }
        } else if predicate == model.topics.predicates.finished {
            for write in Eval::beliefs(model, self, from).written(&act) {
                match write {
                    Write::Set(fact, value) if !is_honest => {
                        let field = model.schema.field(fact.field);
                        let since = if field.mood().is_some() { self.now } else { 0 };
                        self.believe(
                            model,
                            to,
                            fact,
                            crate::Cell { value: field.admit(value), since },
                        )
                    }
                    // Old news must not undo what has happened since.
                    Write::Set(fact, value) if self.belief(model, from, fact) == value => {
                        facts.push(fact)
                    }
                    _ => {}
                }
            }
        }
        for fact in facts {
            let cell = self.believed_cell(model, from, fact);
            if cell.value != Value::UNKNOWN && fact.of != to {
                self.believe(model, to, fact, cell);
            }
        }
    }

    /// A task has been done, so nobody means to do it any more.
    pub fn close_task(&mut self, model: &Model, task: &Bindings) {
        let intends = model.topics.predicates.intends;
        if let Some(id) = self.knowledge.find(task, 0) {
            self.forget(model, id, |note| note.predicate == intends);
        }
    }

    /// Closes each goal that its owner believes to be reached, or that is overdue. Adds it to `closed`, with whether it was reached.
    /// `watch` learns when the passing of time could close another.
    pub fn close_goals(
        &mut self,
        model: &Model,
        watch: &mut Watch,
        closed: &mut Vec<(Bindings, bool)>,
    ) {
        watch.clear();
        let topics = &model.topics;
        let outcome = |id: RecordId| {
            let record = self.knowledge.get(id);
            let mut mind = Eval::beliefs(model, self, record.doer()).watched(watch);
            let is_reached = mind.is_done(record);
            (is_reached || mind.is_overdue(record)).then_some((id, is_reached))
        };
        let over: Vec<_> = self.knowledge.wanted().filter_map(outcome).collect();
        for (id, is_reached) in over {
            let matter = self.knowledge.get(id).matter;
            let lapses = |note: &Note| !topics.is_past(note.predicate);
            self.forget(model, id, lapses);
            for task in self.knowledge.get(id).tasks.clone() {
                let is_wanted = |service: &Service| {
                    let goal = self.knowledge.get(service.goal);
                    goal.is_known(goal.doer(), topics.predicates.wants)
                };
                // An obstacle that has been met is still known, if the task comes up again.
                let obstacles = model.obstacles(&self.knowledge.get(task).matter);
                let is_obstacle =
                    |note: &Note| obstacles.iter().any(|it| it.head == note.predicate);
                if !self.knowledge.get(task).serves.iter().any(is_wanted) {
                    self.forget(model, task, |note| lapses(note) && !is_obstacle(note));
                }
            }
            if is_reached {
                self.note(model, id, matter.0[1], topics.predicates.reached, matter.0[1]);
            }
            closed.push((matter, is_reached));
        }
    }
}
