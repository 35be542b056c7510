//! What follows when someone comes to know something.

mod goals;
mod tasks;

pub use goals::ClosedGoal;
pub use tasks::Lesson;

use alloc::vec::Vec;
use greenroom_world::{
    ANYTHING, Bindings, Cell, Change, Eval, Expr, Fact, KnownTo, Model, Note, RecordId, Sort,
    Telling, Thing, Topic, TopicKey, Value, Viewpoint, Watch, World, Write,
};

/// Makes the changes to knowledge and beliefs that follow from what a character finds out.
pub struct Learning<'a, 'w> {
    model: &'a Model,
    world: &'w mut World,
}

impl<'a, 'w> Learning<'a, 'w> {
    /// Lends a world to the rules by which characters learn.
    #[inline]
    pub fn new(model: &'a Model, world: &'w mut World) -> Self {
        Self { model, world }
    }

    /// Marks as changed the topics that claim something of a fact, if that or a belief about it has changed.
    #[inline]
    pub fn review_claims(&mut self, change: Change) {
        let (who, fact) = match change {
            Change::Fact(fact) => (Thing::NONE, fact),
            Change::Belief(viewpoint, fact) => (viewpoint.believer(), fact),
            _ => return,
        };
        for &id in self.model.topics.claims_on.get(&fact).into_iter().flatten() {
            self.world.knowledge_mut().touch(id, who);
        }
    }

    /// Commits a telling. `was_known` is whether whoever it is from knew it, and so is not lying.
    pub fn impart(&mut self, telling: Telling, was_known: bool) {
        let Telling { who, from, topic, holds, .. } = telling;
        let (predicate, matter) = self.model.topics.split(&topic);
        let is_fact = self
            .world
            .knowledge()
            .find(&matter, 0)
            .is_some_and(|id| self.world.knowledge().get(id).claim.is_some());
        let is_aim =
            self.model.topics.aim(matter.head()).is_some() || self.model.act_of(&matter).is_some();
        // Nobody is talked into remembering what they never did.
        let is_slander = predicate == self.model.topics.predicates.finished
            && matter.doer() == who
            && from != who;
        if !self.world.is_talker(self.model, who)
            || !(is_fact || is_aim)
            || (holds && is_slander)
            || !self.can_be_said(predicate, &matter)
        {
            return;
        }
        let id = self.world.knowledge_mut().open(matter);
        let claim = self.world.knowledge().get(id).claim.filter(|_| predicate.is_none());
        if !holds {
            let is_it = |note: &Note| {
                note.who == who
                    && (note.predicate == predicate || (predicate.is_none() && is_aim))
                    && (from == ANYTHING || note.from == from)
            };
            self.forget(id, is_it);
            let believed =
                claim.filter(|&(fact, value)| self.world.belief(self.model, who, fact) == value);
            if let Some((fact, _)) = believed.filter(|_| from == ANYTHING) {
                self.world.believe(self.model, who, fact, Value::UNKNOWN.into());
            }
            return;
        }
        if let Some((fact, value)) = claim {
            self.world.believe(self.model, who, fact, value.into());
        } else if from != who && self.world.is_open() {
            self.pass_on_beliefs((from, who), (predicate, &matter), was_known);
        }
        if predicate.is_some() || is_fact {
            self.note(id, who, predicate, from);
        }
    }

    /// A rule's role may be wider than the predicate that its effect puts it under.
    fn can_be_said(&self, predicate: Thing, matter: &Topic) -> bool {
        self.model.topics.head(predicate).is_none_or(|head| match head.sort {
            Sort::Obstacle => self.model.obstacles(matter).iter().any(|it| it.head == predicate),
            _ => self.model.schema.is_a(self.world.def(matter.head()).kind, head.roles[0].kind),
        })
    }

    fn forget(&mut self, id: RecordId, which: impl Fn(&Note) -> bool) {
        let record = self.world.knowledge().get(id);
        let key = TopicKey::Heard(record.matter.head());
        let losers = record.notes().iter().filter(|note| which(note));
        let changes: Vec<Change> = losers.map(|note| Change::Knowledge(note.who, key)).collect();
        let is_want = |note: &Note| {
            note.predicate == self.model.topics.predicates.wants && note.who == record.doer()
        };
        if record.notes().iter().any(|note| which(note) && is_want(note)) {
            self.world
                .changes
                .push(Change::Knowledge(record.doer(), TopicKey::Wanted(record.matter.head())));
        }
        if !changes.is_empty() {
            self.world.changes.extend(changes);
            let topics = &self.model.topics;
            self.world
                .knowledge_mut()
                .amend(topics, (id, Thing::NONE), |notes| notes.retain(|note| !which(note)));
        }
    }

    /// Adds a note, and those that its reader can work out from it.
    fn note(&mut self, id: RecordId, who: Thing, predicate: Thing, from: Thing) {
        let (topics, tick, matter) =
            (&self.model.topics, self.world.now, self.world.knowledge().get(id).matter);
        self.world.knowledge_mut().add(topics, id, Note { who, predicate, from, tick });
        self.world.changes.push(Change::Knowledge(who, TopicKey::Heard(matter.head())));
        let known = topics.predicates;
        if matter.doer() == who && topics.head(matter.head()).is_some_and(|head| head.is_secret) {
            self.infer(id, who, known.secret);
        }
        if predicate == known.wants {
            self.world
                .changes
                .push(Change::Knowledge(matter.doer(), TopicKey::Wanted(matter.head())));
            for (task, means) in self.link_means(id) {
                if self.is_among(who, means) {
                    self.infer(task, who, known.can);
                }
            }
        }
        for (index, obstacle) in self.model.obstacles(&matter).iter().enumerate() {
            if predicate == known.can && self.is_among(who, &obstacle.known_to) {
                self.infer(id, who, obstacle.head);
            } else if predicate == obstacle.head
                && let Some(goal) = self.link_obstacle(id, index)
            {
                self.infer(goal, who, known.needs);
            }
        }
    }

    fn infer(&mut self, id: RecordId, who: Thing, predicate: Thing) {
        if !self.world.knowledge().get(id).is_known(who, predicate) {
            self.note(id, who, predicate, who);
        }
    }

    fn is_among(&self, who: Thing, known_to: &KnownTo) -> bool {
        known_to.as_ref().is_none_or(|parts| parts.contains(&self.world.def(who).part))
    }

    /// The facts that `who` reads in judging a condition.
    fn grounds(&self, who: Thing, condition: &Expr, cast: &Bindings) -> Vec<Fact> {
        let mut watch = Watch { beliefs: Some(Vec::new()), ..Watch::default() };
        Eval::beliefs(self.model, self.world, who).watched(&mut watch).holds(condition, cast);
        let read = watch.beliefs.into_iter().flatten();
        read.filter(|(viewpoint, _)| *viewpoint == Viewpoint::of(who))
            .map(|(_, fact)| fact)
            .collect()
    }

    /// `who` finds that a condition `is` true or false, and learns as much of what it turns on as they were wrong about.
    fn discover(&mut self, who: Thing, (condition, cast): (&Expr, &Bindings), is: bool) {
        // What is learnt can lead the condition to read more.
        while Eval::beliefs(self.model, self.world, who).holds(condition, cast) != is {
            let before = self.world.changes.len();
            for fact in self.grounds(who, condition, cast) {
                self.world.learn(self.model, who, fact);
            }
            if self.world.changes.len() == before {
                return;
            }
        }
    }

    /// To be told of a deed is to believe what came of it, and of an obstacle, what it rests on.
    fn pass_on_beliefs(
        &mut self,
        (from, to): (Thing, Thing),
        (predicate, matter): (Thing, &Topic),
        is_honest: bool,
    ) {
        let Some(act) = self.model.act_of(matter) else { return };
        let mut facts = Vec::new();
        if let Some(obstacle) = self.model.obstacles(matter).iter().find(|it| it.head == predicate)
        {
            if !Eval::beliefs(self.model, self.world, to).holds(&obstacle.when, &act.cast) {
                facts = self.grounds(from, &obstacle.when, &act.cast);
            }
        } else if predicate == self.model.topics.predicates.finished {
            for write in Eval::beliefs(self.model, self.world, from).written(&act) {
                match write {
                    Write::Set(fact, value) if !is_honest => {
                        let field = self.model.schema.field(fact.field);
                        let since = if field.mood().is_some() { self.world.now } else { 0 };
                        self.world.believe(
                            self.model,
                            to,
                            fact,
                            Cell { value: field.admit(value), since },
                        )
                    }
                    // Old news must not undo what has happened since.
                    Write::Set(fact, value)
                        if self.world.belief(self.model, from, fact) == value =>
                    {
                        facts.push(fact)
                    }
                    _ => {}
                }
            }
        }
        for fact in facts {
            let cell = self.world.believed_cell(self.model, from, fact);
            if cell.value != Value::UNKNOWN && fact.of != to {
                self.world.believe(self.model, to, fact, cell);
            }
        }
    }
}
