//! The part of the journal that is worth reading, kept for the page.

use greenroom_bridge::mentions;
use greenroom_runtime::{Outputs, Story};
use greenroom_screenplay::Focus;
use greenroom_world::{Act, Event, Phase, Tick};
use serde_json::{Value, json};

/// Entries in one answer.
const AT_A_TIME: usize = 2_000;

pub(crate) struct Script {
    /// This changes whenever entries are taken out.
    pub(crate) draft: u64,
    entries: Vec<(Tick, Value)>,
    focus: Focus,
}

impl Script {
    pub(crate) fn new(draft: u64) -> Self {
        Self { draft, entries: Vec::new(), focus: Focus::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Each is as the journal has it. A line also has its `mentions`, its act, and who performs that.
    pub(crate) fn add(&mut self, story: &Story, out: &Outputs, index: usize) {
        let entry = &out.journal.entries[index];
        let (model, world) = (&story.scenario().compiled().model, story.world());
        let is_told = self.focus.admits(story, entry);
        let more = match entry.event {
            Event::Act { act, .. }
                if Some(act.action) == greenroom_script::sought(story.scenario()) =>
            {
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
                let mentions = mentions(story, &story.phrasebook().line(utterance));
                json!({"mentions": mentions, "act": world.notation(model).act(&act), "performer": &*world.def(act.performer()).name})
            }
            Event::Mood { line: None, .. }
            | Event::Moved { .. }
            | Event::Reacted { .. }
            | Event::Waiting { .. }
            | Event::Hindered { .. }
            | Event::Finished { .. } => return,
            _ => json!({}),
        };
        let mut value = json!(out.entry(story, index));
        if let (Some(fields), Value::Object(more)) = (value.as_object_mut(), more) {
            fields.extend(more);
        }
        self.entries.push((entry.tick, value));
    }

    pub(crate) fn cut_at(&mut self, tick: Tick) {
        self.entries.retain(|(own, _)| *own < tick);
        self.draft += 1;
    }

    pub(crate) fn begin_at(&mut self, tick: Tick) {
        self.entries.retain(|(own, _)| *own >= tick);
        self.draft += 1;
    }

    pub(crate) fn before(
        &self,
        tick: Tick,
    ) -> impl DoubleEndedIterator<Item = &Value> + ExactSizeIterator {
        self.entries[..self.entries.partition_point(|(own, _)| *own < tick)]
            .iter()
            .map(|(_, it)| it)
    }

    /// What a reader lacks who has so many entries of a draft.
    pub(crate) fn since(&self, draft: u64, known: usize) -> Value {
        let from = if draft == self.draft { known.min(self.len()) } else { 0 };
        let entries: Vec<&Value> =
            self.entries[from..].iter().take(AT_A_TIME).map(|(_, it)| it).collect();
        json!({"draft": self.draft, "from": from, "more": from + entries.len() < self.len(), "entries": entries})
    }
}
