//! Journal entries, in words.

use crate::{Story, explain};
use greenroom_behaviors::word;
use greenroom_world::{self as world, Event, Journal, Phase, Thing, Utterance};
use serde::Serialize;
use std::fmt;

/// One entry of the journal. `Display` gives its line of JSON, which `docs/journal.md` describes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry<'a>(Record<'a>);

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
    End {
        ending: Option<&'a str>,
    },
}

/// Enough for a tick at any rate, and short enough to read.
fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

impl<'a> Entry<'a> {
    pub(crate) fn new(story: &'a Story, journal: &Journal, entry: &world::Entry) -> Self {
        let (compiled, world) = (story.scenario().compiled(), story.world());
        let (model, library) = (&compiled.model, &compiled.library);
        let name = |thing: Thing| thing.is_some().then(|| &*world.def(thing).name);
        let about =
            |kind, who: Thing, detail| Record { kind, who: name(who), detail, ..Record::default() };
        let said = |utterance: &Utterance| {
            let line = model.line(utterance.line);
            let [by, to] = [line.by, line.to]
                .map(|role| role.map_or(Thing::NONE, |role| role.of(&utterance.cast)));
            Record {
                text: Some(word(model, world, utterance)),
                ..about("line", by, Detail::Line { line: &line.id, to: name(to) })
            }
        };
        let record = match &entry.event {
            Event::Act { phase, act, failure } => {
                let kind = match phase {
                    Phase::Started => "started",
                    Phase::Done => "done",
                    Phase::Failed => "failed",
                    Phase::Cancelled => "cancelled",
                };
                let why = failure.map(|failure| explain::failure(model, world, Some(act), failure));
                Record {
                    act: Some(explain::act(model, world, act)),
                    why,
                    ..about(kind, act.performer(), Detail::Nothing)
                }
            }
            Event::Line(_, utterance) | Event::Epilogue(utterance) => said(utterance),
            &Event::Moved { who, from, to } => {
                about("moved", who, Detail::Moved { from: name(from), to: name(to) })
            }
            Event::Mood { who, mood, to, line, .. } => Record {
                text: line.map(|line| word(model, world, &line)),
                ..about(
                    "mood",
                    *who,
                    Detail::Mood { mood: &model.schema.field(*mood).name, level: rounded(*to) },
                )
            },
            Event::Reacted { who, reaction, to } => about(
                "reacted",
                *who,
                Detail::Reacted {
                    reaction: &library.reactions[*reaction as usize].name,
                    on: explain::act(model, world, to),
                },
            ),
            &Event::Looking { who, target } => {
                about("looking", who, Detail::Sought { target: name(target) })
            }
            &Event::Waiting { who, target } => {
                about("waiting", who, Detail::Sought { target: name(target) })
            }
            &Event::Finished { who, plan } => {
                about("finished", who, Detail::Finished { plan: &library.plan(plan).name })
            }
            Event::Stuck { who, plan, for_good, reasons } => Record {
                why: Some(explain::reasons(compiled, world, journal, reasons)),
                ..about(
                    "stuck",
                    *who,
                    Detail::Stuck { plan: &library.plan(*plan).name, futile: *for_good },
                )
            },
            Event::End { ending } => about(
                "end",
                Thing::NONE,
                Detail::End {
                    ending: ending.map(|ending| &*compiled.endings[ending as usize].name),
                },
            ),
        };
        Self(Record { t: rounded(model.seconds(entry.tick)), place: name(entry.place), ..record })
    }

    /// Story seconds, to a thousandth.
    pub fn time(&self) -> f64 {
        self.0.t
    }

    /// Its `type`, such as `started`, `done`, `line` or `end`. Later releases may add more.
    pub fn kind(&self) -> &'static str {
        self.0.kind
    }

    /// The act, such as `read(theo, diary)`, if it is about one.
    pub fn act(&self) -> Option<&str> {
        self.0.act.as_deref()
    }

    /// The name of the performer, the speaker, or whoever else it is about.
    pub fn who(&self) -> Option<&'a str> {
        self.0.who
    }

    /// The words of a line.
    pub fn text(&self) -> Option<&str> {
        self.0.text.as_deref()
    }

    /// Why an act failed, or a character is stuck.
    pub fn why(&self) -> Option<&str> {
        self.0.why.as_deref()
    }
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(&self.0).map_err(|_| fmt::Error)?)
    }
}
