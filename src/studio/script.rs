//! The part of the journal that is worth reading, kept for the page.

use crate::{Story, screenplay::Focus, serving::spoken};
use greenroom_world::{Act, Entry, Event, Journal, Phase, Tick};
use serde_json::{Value, json};

/// Entries in one answer.
const AT_A_TIME: usize = 2_000;

pub(super) struct Script {
    /// This changes whenever entries are taken out.
    pub(super) draft: u64,
    entries: Vec<(Tick, Value)>,
    focus: Focus,
}

impl Script {
    pub(super) fn new(draft: u64) -> Self {
        Self { draft, entries: Vec::new(), focus: Focus::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Each is as the journal has it. A line also has its `mentions`, its act, and who performs that.
    pub(super) fn add(&mut self, story: &Story, journal: &Journal, entry: &Entry) {
        let (model, world) = (&story.scenario().compiled().model, story.world());
        let is_told = self.focus.admits(story, entry);
        let more = match entry.event {
            Event::Act { act, .. } if Some(act.action) == story.scenario().sought() => {
                json!({"type": "break"})
            }
            Event::Act { act, phase, .. } => match model.action(act.action) {
                it if it.is_pattern => json!({"type": "pattern"}),
                it if it.is_answer && phase == Phase::Done => json!({"type": "answered"}),
                it if is_told || it.event.is_some() => json!({}),
                _ => return,
            },
            _ if !is_told => return,
            Event::Line(action, ref utterance) => {
                let act = Act { action, cast: utterance.cast };
                let mentions = spoken(story, utterance).mentions.into_iter();
                let mentions = Value::from_iter(
                    mentions.map(|(text, about)| json!({"text": text, "about": about})),
                );
                json!({"mentions": mentions, "act": world.act_name(model, &act), "performer": &*world.def(act.performer()).name})
            }
            Event::Mood { line: None, .. }
            | Event::Moved { .. }
            | Event::Reacted { .. }
            | Event::Waiting { .. }
            | Event::Finished { .. } => return,
            _ => json!({}),
        };
        let mut value = crate::Entry::new(story, journal, entry).to_value();
        if let (Some(fields), Value::Object(more)) = (value.as_object_mut(), more) {
            fields.extend(more);
        }
        self.entries.push((entry.tick, value));
    }

    pub(super) fn cut_at(&mut self, tick: Tick) {
        self.entries.retain(|(own, _)| *own < tick);
        self.draft += 1;
    }

    pub(super) fn begin_at(&mut self, tick: Tick) {
        self.entries.retain(|(own, _)| *own >= tick);
        self.draft += 1;
    }

    pub(super) fn before(
        &self,
        tick: Tick,
    ) -> impl DoubleEndedIterator<Item = &Value> + ExactSizeIterator {
        self.entries[..self.entries.partition_point(|(own, _)| *own < tick)]
            .iter()
            .map(|(_, it)| it)
    }

    /// What a reader lacks who has so many entries of a draft.
    pub(super) fn since(&self, draft: u64, known: usize) -> Value {
        let from = if draft == self.draft { known.min(self.len()) } else { 0 };
        let entries: Vec<&Value> =
            self.entries[from..].iter().take(AT_A_TIME).map(|(_, it)| it).collect();
        json!({"draft": self.draft, "from": from, "more": from + entries.len() < self.len(), "entries": entries})
    }
}
