//! Journal entries, in words.

use crate::{Story, explain};
use greenroom_world::{
    self as world, Act, CastGoal, Event, GoalNews, Journal, Phase, Standing, Thing,
};
use serde::{Serialize, Serializer};
use serde_json::Value;
use std::{cell::OnceCell, fmt};

/// One entry of the journal. `Display` gives its line of JSON, which `docs/journal.md` describes.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    story: &'a Story,
    journal: &'a Journal,
    entry: &'a world::Entry,
    /// Made when it is first needed, so that looking for one type of entry allocates nothing.
    record: OnceCell<Record<'a>>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Record<'a> {
    t: f64,
    #[serde(rename = "type")]
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    act: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    who: Option<&'a str>,
    /// The fields that are particular to its type, in the order that they are written.
    #[serde(flatten, serialize_with = "in_order")]
    details: Vec<(&'static str, Value)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<&'a str>,
}

fn in_order<S: Serializer>(fields: &[(&str, Value)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(fields.iter().map(|(name, value)| (name, value)))
}

impl Record<'_> {
    /// Adds a field, which is null if the value is `None`.
    fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.details.push((name, value.into()));
        self
    }

    /// Adds a field, unless the value is `None`.
    fn with_any(self, name: &'static str, value: Option<impl Into<Value>>) -> Self {
        value.into_iter().fold(self, |record, value| record.with(name, value))
    }

    fn because(self, why: impl Into<Option<String>>) -> Self {
        Self { why: why.into(), ..self }
    }
}

/// Enough for a tick at any rate, and short enough to read.
fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

impl<'a> Entry<'a> {
    pub(crate) fn new(story: &'a Story, journal: &'a Journal, entry: &'a world::Entry) -> Self {
        Self { story, journal, entry, record: OnceCell::new() }
    }

    fn record(&self) -> &Record<'a> {
        self.record.get_or_init(|| self.put_in_words())
    }

    fn put_in_words(&self) -> Record<'a> {
        let Self { story, journal, entry, .. } = *self;
        let (compiled, world, book) = (story.compiled(), story.world(), story.phrasebook());
        let (model, library, notation) = (&compiled.model, &compiled.library, story.notation());
        let (name, written) = (|thing| story.name_of(thing), |act: &Act| notation.act(act));
        let about = |who: Thing| Record { who: name(who), ..Record::default() };
        let plain = Record::default();
        let record = match entry.event {
            Event::Act { act, failure, .. } => {
                let why = failure.map(|it| explain::failure(model, world, Some(&act), it));
                Record { act: Some(written(&act)), why, ..about(world.lead_of(&act)) }
            }
            Event::Line(_, said) | Event::Epilogue(said) | Event::Caption(said) => {
                let line = model.line(said.line);
                let [by, to] = line.parties(&said.cast);
                let record = about(by).with("line", &*line.id).with("to", name(to));
                Record { text: Some(book.line(&said).text), ..record }
            }
            Event::Mistook { who, things: [thing, taken], .. } => {
                about(who).with("thing", name(thing)).with("for", name(taken))
            }
            Event::Offered { who, answers } => {
                let answers = answers
                    .of(&journal.answers)
                    .iter()
                    .filter(|it| it.is_open)
                    .map(|it| written(&it.act));
                about(who).with("answers", Value::from_iter(answers))
            }
            Event::Cut { scene, skipped } => {
                let (day, clock) = explain::time_of_day(model.time_at(entry.tick, skipped));
                let scene = &*model.calendar.scenes[scene as usize].name;
                plain.with("scene", scene).with("day", day).with("clock", clock)
            }
            Event::Moved { who, from, to } => {
                about(who).with("from", name(from)).with("to", name(to))
            }
            Event::Mood { who, mood, to, line, .. } => {
                let record = about(who).with("mood", &*model.schema.field(mood).name);
                Record {
                    text: line.map(|it| book.line(&it).text),
                    ..record.with("level", rounded(to))
                }
            }
            Event::Reacted { who, reaction, to } => {
                let reaction = &*library.reactions[reaction as usize].name;
                about(who).with("reaction", reaction).with("on", written(&to))
            }
            Event::Looking { who, target } | Event::Waiting { who, target } => {
                about(who).with("for", name(target))
            }
            Event::Hindered { who, excuse, pause } => {
                let why = explain::failure(
                    model,
                    world,
                    None,
                    greenroom_world::Failure::Hindered(excuse),
                );
                about(who).with("why", why).with("seconds", model.seconds(pause))
            }
            Event::Planned { events, kept, toward } => {
                let events = events.of(&journal.acts).iter().map(written);
                let record = plain.with("events", Value::from_iter(events)).with("kept", kept);
                toward.iter().fold(record, |record, goal| self.naming(record, goal))
            }
            Event::Pooled(ref goal, GoalNews::Dropped(ref why)) => {
                self.naming(plain, goal).because(why.to_string())
            }
            Event::Pooled(ref goal, _) => self.naming(plain, goal),
            Event::NoPlan { ref why, is_proved } => {
                plain.with("impossible", is_proved).because(why.to_string())
            }
            Event::Reached { goal } | Event::Missed { goal } => {
                plain.with("goal", &*compiled.spec.goals[goal as usize].text)
            }
            Event::Achieved(goal) | Event::Lapsed(goal) => {
                about(goal.doer()).with("goal", notation.topic(&goal))
            }
            Event::Ruled { acts, standing, ref why } => {
                let acts = acts.of(&journal.acts);
                let (ruling, response) = match standing {
                    Standing::Constituent => ("constituent", None),
                    Standing::Consistent => ("consistent", None),
                    Standing::Accommodated => ("exceptional", Some("accommodation")),
                    Standing::Intervened => ("exceptional", Some("intervention")),
                };
                about(acts[0].performer())
                    .with("attempt", written(&acts[0]))
                    .with("ruling", ruling)
                    .with_any("response", response)
                    .with_any("instead", acts.get(1).map(written))
                    .because(why.as_deref().map(String::from))
            }
            Event::Weighing(act) => about(act.performer()).with("attempt", written(&act)),
            Event::Dawdled { act, .. } => about(act.performer()).with("awaits", written(&act)),
            Event::Intercepted { acts } => {
                let [attempt, by] = [0, 1].map(|index| &acts.of(&journal.acts)[index]);
                about(attempt.performer()).with("attempt", written(attempt)).with("by", written(by))
            }
            Event::Held { who, .. } => about(who),
            Event::Finished { who, plan } => about(who).with("plan", &*library.plan(plan).name),
            Event::Stuck { who, plan, for_good, ref reasons } => about(who)
                .with("plan", &*library.plan(plan).name)
                .with("futile", for_good)
                .because(explain::reasons(compiled, world, journal, reasons)),
            Event::Limit { limit, who, culprit } => about(who)
                .with("limit", limit.name())
                .with("most", limit.most())
                .because(explain::limit(compiled, world, (limit, who, culprit))),
            Event::End { ending } => {
                plain.with("ending", ending.map(|it| &*compiled.endings[it as usize].name))
            }
        };
        Record { t: self.time(), kind: self.kind(), place: name(entry.place), ..record }
    }

    /// Adds a goal of the pool to a record: its name, and the names in its roles.
    fn naming(&self, record: Record<'a>, it: &CastGoal) -> Record<'a> {
        let goal = &self.story.compiled().spec.pool.goals[it.goal as usize];
        let cast = it.cast.things().map(|thing| &*self.story.world().def(thing).name);
        record.with("goal", &*goal.name).with("cast", Value::from_iter(cast))
    }

    /// A line, with these names in place of its speaker's and its hearer's.
    #[doc(hidden)]
    pub fn between(self, [by, to]: [Option<&'a str>; 2]) -> Self {
        let mut record = self.record().clone();
        record.who = by.or(record.who);
        let hearer = record.details.iter_mut().find(|(name, _)| *name == "to");
        hearer.zip(to).into_iter().for_each(|((_, value), to)| *value = to.into());
        Self { record: record.into(), ..self }
    }

    /// Story seconds, to a thousandth.
    pub fn time(&self) -> f64 {
        rounded(self.story.model().seconds(self.entry.tick))
    }

    /// Its `type`, such as `started`, `done`, `line` or `end`. Later releases may add more.
    pub fn kind(&self) -> &'static str {
        match self.entry.event {
            Event::Act { phase: Phase::Started, .. } => "started",
            Event::Act { phase: Phase::Done, .. } => "done",
            Event::Act { phase: Phase::Failed, .. } => "failed",
            Event::Act { phase: Phase::Cancelled, .. } => "cancelled",
            Event::Line(..) | Event::Epilogue(_) | Event::Caption(_) => "line",
            Event::Mistook { .. } => "mistook",
            Event::Offered { .. } => "offered",
            Event::Cut { .. } => "cut",
            Event::Missed { .. } | Event::Lapsed(_) => "missed",
            Event::Moved { .. } => "moved",
            Event::Mood { .. } => "mood",
            Event::Reacted { .. } => "reacted",
            Event::Looking { .. } => "looking",
            Event::Waiting { .. } => "waiting",
            Event::Hindered { .. } => "hindered",
            Event::Finished { .. } => "finished",
            Event::Stuck { .. } => "stuck",
            Event::Planned { .. } => "planned",
            Event::NoPlan { .. } => "no_plan",
            Event::Reached { .. } | Event::Pooled(_, GoalNews::Reached) => "goal",
            Event::Pooled(_, GoalNews::TakenUp) => "taken_up",
            Event::Pooled(_, GoalNews::Dropped(_)) => "dropped",
            Event::Achieved(_) => "achieved",
            Event::Weighing(_) => "weighing",
            Event::Ruled { .. } => "ruling",
            Event::Dawdled { recasts: false, .. } => "nudge",
            Event::Dawdled { recasts: true, .. } => "recast",
            Event::Intercepted { .. } => "intercept",
            Event::Held { held: true, .. } => "held",
            Event::Held { held: false, .. } => "released",
            Event::Limit { .. } => "limit",
            Event::End { .. } => "end",
        }
    }

    /// The act, such as `read(theo, diary)`, if it is about one.
    pub fn act(&self) -> Option<&str> {
        self.record().act.as_deref()
    }

    /// The name of the performer, the speaker, or whoever else it is about.
    pub fn who(&self) -> Option<&'a str> {
        self.record().who
    }

    /// The name of the place where it happened.
    pub fn place(&self) -> Option<&'a str> {
        self.record().place
    }

    /// The words of a line.
    pub fn text(&self) -> Option<&str> {
        self.record().text.as_deref()
    }

    /// Why an act failed or a character is stuck, or what reached a limit.
    pub fn why(&self) -> Option<&str> {
        self.record().why.as_deref()
    }
}

/// Gives the object that `Display` writes as a line of JSON.
impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.record().serialize(serializer)
    }
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self.record()).map_err(|_| fmt::Error)?)
    }
}
