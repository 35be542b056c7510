//! What the player could do, in words and in groups.

use greenroom_text::Phrasebook;
use greenroom_world::{Act, Offering, Thing, Topic, TopicRecord};

/// Something that the player could do. A menu of `group`, then `topic`, then `text` reaches any in three steps.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// For `Input::attempt`.
    pub act: String,
    /// As in "Ask Rak for the hook".
    pub text: String,
    /// As in "Talk to Rak".
    pub group: String,
    /// What it is about, within its group.
    pub topic: String,
    /// The things, goals, tasks and facts that it has to do with, as the scenario language writes them.
    pub about: Vec<String>,
}

/// One of the answers to an offer.
pub(crate) fn answer(book: Phrasebook, offering: &Offering) -> Choice {
    let group = book.prose_wording("answer", &[], 1).capitalised();
    let act = book.world.notation(book.model).act(&offering.act);
    // Yarn's options are shown as they are written.
    let is_bare = offering.label.is_some_and(|it| book.model.line(it.line).by.is_none());
    let text = match offering.label.filter(|_| !is_bare) {
        Some(label) => book.line(&label).capitalised(),
        None => book.offering(offering),
    };
    Choice { act, text, topic: group.clone(), group, about: Vec::new() }
}

#[derive(Clone, Copy)]
pub(crate) struct Menu<'a>(pub(crate) Phrasebook<'a>);

impl<'a> Menu<'a> {
    pub(crate) fn is_talk(self, act: &Act) -> bool {
        self.0.model.topics.within(&act.cast).is_some()
    }

    pub(crate) fn hearer(self, act: &Act) -> Thing {
        Some(act.cast.0[1])
            .filter(|&it| self.is_talk(act) && self.0.world.is_character(it))
            .unwrap_or_default()
    }

    /// The wanted goals that a task is a way to.
    fn goals(self, record: &TopicRecord) -> impl Iterator<Item = Topic> {
        let wants = self.0.model.topics.predicates.wants;
        let goals =
            record.serves.iter().map(move |service| self.0.world.knowledge().get(service.goal));
        goals.filter(move |goal| goal.is_known(goal.doer(), wants)).map(|goal| goal.matter)
    }

    /// A fact goes under the last thing in it, and a task under its goal.
    pub(crate) fn heading(self, record: &'a TopicRecord) -> Topic {
        match record.claim {
            Some(_) => Topic::of(record.matter.flat().things().last().unwrap_or_default()),
            None => self.goals(record).min().unwrap_or(record.matter),
        }
    }

    /// Whether every act about a record [concerns](Self::concerns) a thing or a topic.
    pub(crate) fn is_about(self, record: &TopicRecord, about: Topic) -> bool {
        record.matter == about
            || record.matter.args().things().any(|it| Topic::of(it) == about)
            || self.goals(record).any(|goal| goal == about)
    }

    pub(crate) fn concerns(self, act: &Act, record: Option<&'a TopicRecord>) -> Vec<Topic> {
        let things = act.cast.things().filter(|&it| self.0.model.topics.head(it).is_none());
        let topics = record.into_iter().flat_map(|it| self.goals(it).chain([it.matter]));
        let mut all: Vec<Topic> =
            things.map(Topic::of).chain(topics).chain(self.0.model.task_of(act)).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    pub(crate) fn choice(self, act: &Act, record: Option<&'a TopicRecord>) -> Choice {
        let (book, who) = (self.0, act.performer());
        let Phrasebook { model, world, .. } = book;
        let group = match record {
            None => book.verb(act.action),
            Some(_) if self.hearer(act).is_some() => {
                book.prose_wording("talk_to", &[&book.label(self.hearer(act))], 1)
            }
            Some(_) => book.prose_wording(if self.is_talk(act) { "think" } else { "do" }, &[], 1),
        };
        let heading = record.map_or(Topic::of(act.cast.0[1]), |it| self.heading(it));
        let topic = match model.topics.head(heading.head()) {
            Some(_) if world.is_character(heading.doer()) && heading.doer() != who => {
                let doer = book.isolated(&book.label_wording(heading.doer()).capitalised());
                format!("{doer}: {}", book.topic(&heading, who))
            }
            Some(_) => book.topic_wording(&heading, who).capitalised(),
            None if heading.head().is_some() => book.label_wording(heading.head()).capitalised(),
            None => group.capitalised(),
        };
        let notation = world.notation(model);
        let about = self.concerns(act, record).iter().map(|it| notation.topic(it)).collect();
        let (text, group) = (book.offer(act), group.capitalised());
        Choice { act: notation.act(act), text, group, topic, about }
    }
}
