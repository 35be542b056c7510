//! Journal entries, in words.

use crate::{Story, explain};
use greenroom_text::word;
use greenroom_world as world;
use greenroom_world::{Event, Journal, Phase, Standing, Thing, Utterance};
use serde::Serialize;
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

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct Record<'a> {
    t: f64,
    #[serde(rename = "type")]
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    act: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    who: Option<&'a str>,
    #[serde(flatten)]
    detail: Detail<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<&'a str>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(untagged)]
enum Detail<'a> {
    #[default]
    Nothing,
    Line {
        line: &'a str,
        to: Option<&'a str>,
    },
    Moved {
        from: Option<&'a str>,
        to: Option<&'a str>,
    },
    Mood {
        mood: &'a str,
        level: f64,
    },
    Reacted {
        reaction: &'a str,
        on: String,
    },
    Sought {
        #[serde(rename = "for")]
        target: Option<&'a str>,
    },
    Finished {
        plan: &'a str,
    },
    Stuck {
        plan: &'a str,
        futile: bool,
    },
    Planned {
        events: Vec<String>,
        kept: u32,
    },
    NoPlan {
        impossible: bool,
    },
    Ruled {
        attempt: String,
        ruling: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        response: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        instead: Option<String>,
    },
    Awaited {
        awaits: String,
    },
    Intercepted {
        attempt: String,
        by: String,
    },
    Reached {
        goal: String,
    },
    Mistook {
        thing: Option<&'a str>,
        #[serde(rename = "for")]
        taken: Option<&'a str>,
    },
    Offered {
        answers: Vec<String>,
    },
    Cut {
        scene: &'a str,
        day: u32,
        clock: String,
    },
    Limit {
        limit: &'static str,
        most: u64,
    },
    End {
        ending: Option<&'a str>,
    },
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
        let (compiled, world) = (story.scenario().compiled(), story.world());
        let (model, library) = (&compiled.model, &compiled.library);
        let name = |thing: Thing| thing.is_some().then(|| &*world.def(thing).name);
        let about = |who: Thing, detail| Record { who: name(who), detail, ..Record::default() };
        let said = |utterance: &Utterance| {
            let line = model.line(utterance.line);
            let [by, to] = [line.by, line.to]
                .map(|role| role.map_or(Thing::NONE, |role| role.of(&utterance.cast)));
            Record {
                text: Some(word(model, world, utterance)),
                ..about(by, Detail::Line { line: &line.id, to: name(to) })
            }
        };
        let record = match &entry.event {
            Event::Act { act, failure, .. } => {
                let why = failure.map(|failure| explain::failure(model, world, Some(act), failure));
                Record {
                    act: Some(world.notation(model).act(act)),
                    why,
                    ..about(world.lead_of(act), Detail::Nothing)
                }
            }
            Event::Line(_, utterance) | Event::Epilogue(utterance) | Event::Caption(utterance) => {
                said(utterance)
            }
            &Event::Mistook { who, things: [thing, taken], .. } => {
                about(who, Detail::Mistook { thing: name(thing), taken: name(taken) })
            }
            &Event::Offered { who, answers } => {
                let answers = answers
                    .of(&journal.answers)
                    .iter()
                    .map(|(act, _)| world.notation(model).act(act));
                about(who, Detail::Offered { answers: answers.collect() })
            }
            &Event::Cut { scene, skipped } => {
                let (day, clock) = explain::time_of_day(model.time_at(entry.tick, skipped));
                about(
                    Thing::NONE,
                    Detail::Cut { scene: &model.calendar.scenes[scene as usize].name, day, clock },
                )
            }
            &Event::Moved { who, from, to } => {
                about(who, Detail::Moved { from: name(from), to: name(to) })
            }
            Event::Mood { who, mood, to, line, .. } => Record {
                text: line.map(|line| word(model, world, &line)),
                ..about(
                    *who,
                    Detail::Mood { mood: &model.schema.field(*mood).name, level: rounded(*to) },
                )
            },
            Event::Reacted { who, reaction, to } => about(
                *who,
                Detail::Reacted {
                    reaction: &library.reactions[*reaction as usize].name,
                    on: world.notation(model).act(to),
                },
            ),
            &Event::Looking { who, target } => about(who, Detail::Sought { target: name(target) }),
            &Event::Waiting { who, target } => about(who, Detail::Sought { target: name(target) }),
            &Event::Planned { events, kept } => {
                let events = events
                    .of(&journal.acts)
                    .iter()
                    .map(|act| world.notation(model).act(act))
                    .collect();
                about(Thing::NONE, Detail::Planned { events, kept })
            }
            Event::NoPlan { why, is_proved } => Record {
                why: Some(why.to_string()),
                ..about(Thing::NONE, Detail::NoPlan { impossible: *is_proved })
            },
            &Event::Reached { goal } | &Event::Missed { goal } => about(
                Thing::NONE,
                Detail::Reached { goal: compiled.spec.goals[goal as usize].text.to_string() },
            ),
            Event::Achieved(goal) | Event::Lapsed(goal) => {
                about(goal.doer(), Detail::Reached { goal: world.notation(model).topic(goal) })
            }
            Event::Ruled { acts, standing, why } => {
                let acts = acts.of(&journal.acts);
                let (ruling, response) = match standing {
                    Standing::Constituent => ("constituent", None),
                    Standing::Consistent => ("consistent", None),
                    Standing::Accommodated => ("exceptional", Some("accommodation")),
                    Standing::Intervened => ("exceptional", Some("intervention")),
                };
                let (attempt, instead) = (
                    world.notation(model).act(&acts[0]),
                    acts.get(1).map(|act| world.notation(model).act(act)),
                );
                Record {
                    why: why.as_deref().map(Into::into),
                    ..about(
                        acts[0].performer(),
                        Detail::Ruled { attempt, ruling, response, instead },
                    )
                }
            }
            Event::Dawdled { act, .. } => {
                about(act.performer(), Detail::Awaited { awaits: world.notation(model).act(act) })
            }
            Event::Intercepted { acts } => {
                let acts = acts.of(&journal.acts);
                let [attempt, by] = [0, 1].map(|index| world.notation(model).act(&acts[index]));
                about(acts[0].performer(), Detail::Intercepted { attempt, by })
            }
            &Event::Held { who, .. } => about(who, Detail::Nothing),
            &Event::Finished { who, plan } => {
                about(who, Detail::Finished { plan: &library.plan(plan).name })
            }
            Event::Stuck { who, plan, for_good, reasons } => Record {
                why: Some(explain::reasons(compiled, world, journal, reasons)),
                ..about(*who, Detail::Stuck { plan: &library.plan(*plan).name, futile: *for_good })
            },
            &Event::Limit { limit, who, culprit } => Record {
                why: Some(explain::limit(compiled, world, (limit, who, culprit))),
                ..about(who, Detail::Limit { limit: limit.name(), most: limit.most() })
            },
            Event::End { ending } => about(
                Thing::NONE,
                Detail::End {
                    ending: ending.map(|ending| &*compiled.endings[ending as usize].name),
                },
            ),
        };
        Record { t: self.time(), kind: self.kind(), place: name(entry.place), ..record }
    }

    /// Story seconds, to a thousandth.
    pub fn time(&self) -> f64 {
        rounded(self.story.scenario().compiled().model.seconds(self.entry.tick))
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
            Event::Finished { .. } => "finished",
            Event::Stuck { .. } => "stuck",
            Event::Planned { .. } => "planned",
            Event::NoPlan { .. } => "no_plan",
            Event::Reached { .. } => "goal",
            Event::Achieved(_) => "achieved",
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
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.record().serialize(serializer)
    }
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self.record()).map_err(|_| fmt::Error)?)
    }
}
