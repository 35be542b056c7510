//! What follows when someone comes to know something.

mod forgetting;
mod goals;
mod tasks;
mod ways;

pub use goals::ClosedGoal;
pub use tasks::Lesson;

use alloc::vec::Vec;
use greenroom_world::{
    ANYTHING, Bindings, Cell, Change, Eval, Expr, Fact, KnownTo, Model, Note, RecordId, Sort,
    Telling, Thing, Topic, TopicKey, TopicRecord, Value, Viewpoint, Watch, World, Write,
};

/// Makes the changes to knowledge and beliefs that follow from what a character finds out.
pub struct Learning<'a, 'w> {
    model: &'a Model,
    world: &'w mut World,
    /// Everyone thinks of every way to a goal, however large the cast.
    is_thorough: bool,
    /// The work that it has done, in the budget's units.
    pub work: u64,
}

impl<'a, 'w> Learning<'a, 'w> {
    /// Lends a world to the rules by which characters learn.
    #[inline]
    pub fn new(model: &'a Model, world: &'w mut World) -> Self {
        Self { model, world, is_thorough: false, work: 0 }
    }

    /// Has everyone think of every way to a goal, however large the cast, for a survey of all that could be said.
    pub fn thorough(self) -> Self {
        Self { is_thorough: true, ..self }
    }

    fn record(&self, id: RecordId) -> &TopicRecord {
        self.world.knowledge().get(id)
    }

    /// Commits a telling. `was_known` is whether whoever it is from knew it, and so is not lying.
    pub fn impart(&mut self, telling: Telling, was_known: bool) {
        let Telling { who, from, topic, holds, .. } = telling;
        let (model, topics) = (self.model, &self.model.topics);
        let (predicate, matter) = topics.split(&topic);
        let known = self.world.knowledge().find(&matter, 0);
        let is_fact = known.is_some_and(|id| self.record(id).claim.is_some());
        let is_aim = topics.aim(matter.head()).is_some() || model.act_of(&matter).is_some();
        // Nobody is talked into remembering what they never did.
        let is_slander =
            predicate == topics.predicates.finished && matter.doer() == who && from != who;
        let is_heard = self.world.is_talker(model, who) && (is_fact || is_aim);
        if !is_heard || (holds && is_slander) || !self.can_be_said(predicate, &matter) {
            return;
        }
        let claim = known.and_then(|id| self.record(id).claim).filter(|_| predicate.is_none());
        if !holds {
            let is_it = |note: &Note| {
                note.who == who
                    && (note.predicate == predicate || (predicate.is_none() && is_aim))
                    && (from == ANYTHING || note.from == from)
            };
            if let Some(id) = known.filter(|&id| self.record(id).notes_of(who).any(|it| is_it(&it)))
            {
                self.forget(id, is_it);
                self.tidy(id);
            }
            let believed =
                claim.filter(|&(fact, value)| self.world.belief(model, who, fact) == value);
            if let Some((fact, _)) = believed.filter(|_| from == ANYTHING) {
                self.world.believe(self.model, who, fact, Value::UNKNOWN.into());
            }
            return;
        }
        if let Some((fact, value)) = claim {
            self.world.believe(self.model, who, fact, value.into());
        } else if from != who && self.world.is_open() {
            self.pass_on_beliefs(telling, was_known);
        }
        if predicate.is_some() || is_fact {
            let id = known.unwrap_or_else(|| self.world.knowledge_mut().open(matter));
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

    /// Adds a note, and those that its reader can work out from it.
    fn note(&mut self, id: RecordId, who: Thing, predicate: Thing, from: Thing) {
        let (topics, tick, matter) = (&self.model.topics, self.world.now, self.record(id).matter);
        self.world.knowledge_mut().add(topics, id, Note { who, predicate, from, tick });
        self.world.changes.push(Change::Knowledge(who, TopicKey::Heard(matter.head())));
        self.work += crate::cost::NOTE;
        let known = topics.predicates;
        if matter.doer() == who && topics.head(matter.head()).is_some_and(|head| head.is_secret) {
            self.infer(id, who, known.secret);
        }
        if predicate == known.wants {
            let key = TopicKey::Wanted(matter.head());
            self.world.changes.push(Change::Knowledge(matter.doer(), key));
            self.think_of_ways(who, id, false);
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
        if !self.record(id).is_known(who, predicate) {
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
        read.filter(|(own, _)| *own == Viewpoint::of(who)).map(|(_, fact)| fact).collect()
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
    fn pass_on_beliefs(&mut self, Telling { from, who: to, topic, .. }: Telling, is_honest: bool) {
        let (model, (predicate, matter)) = (self.model, self.model.topics.split(&topic));
        let Some(act) = model.act_of(&matter) else { return };
        let mut facts = Vec::new();
        if let Some(obstacle) = model.obstacles(&matter).iter().find(|it| it.head == predicate) {
            if !Eval::beliefs(model, self.world, to).holds(&obstacle.when, &act.cast) {
                facts = self.grounds(from, &obstacle.when, &act.cast);
            }
        } else if predicate == model.topics.predicates.finished {
            let writes = Eval::beliefs(model, self.world, from).written(&act);
            for (fact, value) in writes.into_iter().filter_map(Write::setting) {
                if !is_honest {
                    let field = model.schema.field(fact.field);
                    let since = if field.mood().is_some() { self.world.now } else { 0 };
                    self.world.believe(model, to, fact, Cell { value: field.admit(value), since });
                } else if self.world.belief(model, from, fact) == value {
                    // Old news must not undo what has happened since.
                    facts.push(fact);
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
