//! How a character came to know something: who told whom, back to the one who saw it or made it up.
//!
//! A story keeps only whom each has a topic from, and may forget that. So it is played again, and each telling is traced.

use crate::{LISTED, Witness, indented};
use greenroom_runtime::{explain::clock, traces::TracedTelling};
use greenroom_world::{ANYTHING, Eval, Map, Model, Note, Thing, Tick, Topic, TopicRecord, World};
use std::cmp::Reverse;

/// One step by which a topic reached someone.
struct Step {
    how: How,
    tick: Tick,
    who: Thing,
    /// The step by which their teller had it, as an index into [`Rumours::steps`].
    after: Option<usize>,
}

enum How {
    Traced(TracedTelling),
    /// They had it from this character before the first tick that was played again.
    Already(Thing, Topic),
}

/// The spread of the topics that fit a pattern.
pub(crate) struct Rumours {
    pattern: Topic,
    steps: Vec<Step>,
    /// The step by which each character last came to a topic that was new to them.
    latest: Map<(Thing, Topic), usize>,
}

/// Whether a pattern is a topic, or is the bare goal or task that it is about.
fn fits(model: &Model, topic: &Topic, pattern: &Topic) -> bool {
    let matter = model.topics.split(topic).1;
    let is_aim = model.topics.aim(matter.head()).is_some() || model.act_of(&matter).is_some();
    topic.flat().fits(pattern.flat()) || (is_aim && matter.flat().fits(pattern.flat()))
}

impl Rumours {
    /// Begins with what is known as the story opens, which may be from a save.
    pub(crate) fn new(model: &Model, opening: &World, pattern: Topic) -> Self {
        let mut rumours = Self { pattern, steps: Vec::new(), latest: Map::default() };
        let knowledge = opening.knowledge();
        for record in knowledge.ids().map(|id| knowledge.get(id)) {
            let mut notes = Vec::from_iter(record.notes());
            notes.sort_by_key(|it| (it.tick, it.from != it.who, it.who, it.from));
            let first = rumours.steps.len();
            for Note { who, predicate, from, tick } in notes {
                let topic = record.matter.under(predicate);
                if rumours.could_lead_to_it(model, &topic)
                    && !rumours.latest.contains_key(&(who, topic))
                {
                    rumours.add(
                        topic,
                        Step { how: How::Already(from, topic), tick, who, after: None },
                    );
                }
            }
            for step in &mut rumours.steps[first..] {
                if let How::Already(from, topic) = step.how {
                    step.after =
                        rumours.latest.get(&(from, topic)).copied().filter(|_| from != step.who);
                }
            }
        }
        rumours
    }

    /// A name can be misheard on the way, but a head cannot.
    fn could_lead_to_it(&self, model: &Model, topic: &Topic) -> bool {
        let heads = |topic: &Topic| model.topics.split(topic).1.head();
        match model.guises.is_empty() {
            true => fits(model, topic, &self.pattern),
            false => [ANYTHING, heads(topic)].contains(&heads(&self.pattern)),
        }
    }

    fn add(&mut self, topic: Topic, step: Step) {
        self.latest.insert((step.who, topic), self.steps.len());
        self.steps.push(step);
    }

    pub(crate) fn hear(&mut self, model: &Model, told: &TracedTelling) {
        let &TracedTelling { tick, who, from, topic, said, was_known, .. } = told;
        if self.could_lead_to_it(model, &topic) {
            let after =
                self.latest.get(&(from, said)).copied().filter(|_| was_known && from != who);
            self.add(topic, Step { how: How::Traced(*told), tick, who, after });
        }
    }

    /// For each topic that fits, how it reached the witness. The latest come first.
    pub(crate) fn conclude(&self, witness: Witness, asked: &str) -> String {
        let (Witness { compiled, world, who }, name) = (witness, witness.name());
        let (model, knowledge) = (&compiled.model, world.knowledge());
        let holds = |topic: &Topic| Eval::truth(model, world).has_heard(who, ANYTHING, topic);
        let noted = |record: &TopicRecord| {
            Vec::from_iter(
                record.notes_of(who).map(|it| (it.tick, record.matter.under(it.predicate))),
            )
        };
        let known = knowledge.concerns(who).known.iter().flat_map(|id| noted(knowledge.get(id)));
        let traced = self.latest.iter().filter(|((own, _), _)| *own == who);
        let traced = traced.map(|(&(_, topic), &at)| (self.steps[at].tick, topic));
        let believed = model.topics.claims.iter().map(|it| (0, it.topic)).filter(|it| holds(&it.1));
        // Where a topic is in several of these, the last has the best word on when.
        let all: Map<Topic, Tick> =
            believed.chain(known).chain(traced).map(|(tick, topic)| (topic, tick)).collect();
        let mut topics =
            Vec::from_iter(all.into_iter().filter(|it| fits(model, &it.0, &self.pattern)));
        topics.sort_by_key(|&(topic, tick)| (!holds(&topic), Reverse(tick), topic));
        let account = |&(topic, tick): &(Topic, Tick)| {
            let (written, is_fact) = (witness.topic(&topic), witness.is_fact(&topic));
            let title = match holds(&topic) {
                true => format!("How {name} knows {written}"),
                false if is_fact => {
                    format!("How {name} came to believe {written}, and no longer does")
                }
                false => format!("How {name} knew {written}, and no longer does"),
            };
            let chain = match self.latest.get(&(who, topic)) {
                Some(&last) => self.chain(witness, last),
                None if is_fact => witness.first_hand(who, &topic) + "\n",
                None => format!("{}  {name} works it out\n", clock(model, tick)),
            };
            format!("{title}:\n{}", indented(&chain, 2))
        };
        let mut parts = Vec::from_iter(topics.iter().take(LISTED).map(account));
        if let more @ 1.. = topics.len().saturating_sub(LISTED) {
            parts.push(format!("{more} more fit. Name more of the topic to see them.\n"));
        } else if parts.is_empty() {
            let (time, asked) = (witness.time(), asked.trim());
            parts.push(match world.is_talker(model, who) {
                true => format!("By {time}, {name} has not come to know {asked}.\n"),
                false => format!("{name} is not one of those who talk, and so knows no topic: see <social for>.\n"),
            });
        }
        parts.join("\n")
    }

    /// The steps that led to one, a line each, from the first.
    fn chain(&self, witness: Witness, last: usize) -> String {
        let mut steps: Vec<usize> = Vec::new();
        // Of those who knew before the replay began, two may each have had it last from the other.
        while let Some(next) = steps.last().map_or(Some(last), |&it| self.steps[it].after)
            && !steps.contains(&next)
        {
            steps.push(next);
        }
        let origin = steps.last().and_then(|&first| witness.origin(&self.steps[first].how));
        let lines = steps.iter().rev().map(|&at| witness.step(&self.steps[at]));
        origin.into_iter().chain(lines).map(|line| line + "\n").collect()
    }
}

impl Witness<'_> {
    fn topic(&self, topic: &Topic) -> String {
        self.world.notation(&self.compiled.model).topic(topic)
    }

    fn called(&self, thing: Thing) -> &str {
        &self.world.def(thing).name
    }

    fn is_fact(&self, topic: &Topic) -> bool {
        let knowledge = self.world.knowledge();
        knowledge.find(topic, 0).is_some_and(|id| knowledge.get(id).claim.is_some())
    }

    /// How someone has a topic that nobody told them, and that they did not see done.
    fn first_hand(&self, who: Thing, topic: &Topic) -> String {
        match self.is_fact(topic) {
            true => format!(
                "{} was not told it, but has believed it from the start, or from what they have seen or heard of",
                self.called(who)
            ),
            false => format!("{} has worked it out", self.called(who)),
        }
    }

    /// Where the first teller of a chain had it from, if no step says.
    fn origin(&self, first: &How) -> Option<String> {
        let How::Traced(told) = first else { return None };
        (told.was_known && told.from != told.who).then(|| self.first_hand(told.from, &told.said))
    }

    fn step(&self, step: &Step) -> String {
        let (model, who) = (&self.compiled.model, self.called(step.who));
        let time = clock(model, step.tick);
        let told = match step.how {
            How::Already(from, _) if from == step.who => {
                return format!("{time}  {who} has it at first hand");
            }
            How::Already(from, _) => {
                return format!("{time}  {who} has it from {}", self.called(from));
            }
            How::Traced(told) => told,
        };
        let (from, to) = (self.called(told.from), self.called(told.to));
        let teller =
            if told.was_known { from.into() } else { format!("{from}, who has made it up,") };
        let what = match () {
            () if told.is_witnessed && told.act.is_some_and(|it| it.performer() == told.who) => {
                let is_done = told.topic.head() == model.topics.predicates.finished;
                format!("{who} {} it", if is_done { "does" } else { "tries" })
            }
            () if told.is_witnessed => format!("{who} is a witness"),
            () if told.from == told.who => format!("{who} comes to know it"),
            () if told.to == told.who => format!("{teller} tells {who}"),
            () => format!("{who} overhears {teller} tell {to}"),
        };
        let place = told.place.is_some().then(|| format!("in {}, ", self.called(told.place)));
        let mistake = (told.topic != told.said)
            .then(|| format!(", and {who} takes it for {}", self.topic(&told.topic)));
        let act = told.act.map(|act| format!(": {}", self.act(&act)));
        let [place, mistake, act] = [place, mistake, act].map(Option::unwrap_or_default);
        format!("{time}  {place}{what}{act}{mistake}")
    }
}
