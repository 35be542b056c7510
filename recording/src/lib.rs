//! Recordings: a story's sources, its start, its inputs and its journal, a line of JSON at a time.
//!
//! [`begin`] and [`lines`] write one, and a [`Replay`] plays it again. **Internal:** depend on `greenroom`.

mod transcript;

use greenroom_runtime::{Error, ErrorKind, Input, Outputs, Scenario, Story, stored};
use greenroom_screenplay::Style;
use greenroom_script::{Kept, Recorded};
use greenroom_syntax::encoding::decode;
use greenroom_world::{Event, InputMessage, Removal, Thing, Tick};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::VecDeque;

const FORMAT: &str = "greenroom-recording";

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    #[serde(flatten)]
    files: Kept,
    /// A save of the story as the recording began.
    start: Value,
    /// The translation that its lines are in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    language: Option<String>,
    /// Plan nodes with the same cost had a roll of the dice each. In a recording without this they shared one.
    #[serde(default)]
    rolls_apart: bool,
}

#[derive(Serialize, Deserialize)]
struct Line {
    tick: Tick,
    #[serde(flatten)]
    item: Item,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Item {
    Input(InputMessage),
    Entry(Value),
    /// The story was stopped from outside: after this tick, or if false before it had played any.
    Stop(bool),
}

/// The start of a recording of a story from where it stands.
///
/// Write it to a file, and after each call append [`lines`]. Cut off at any point
/// after its first line, the file still plays in a [`Replay`] as far as it got.
pub fn begin(story: &Story) -> Result<String, Error> {
    let start = stored::read(&story.save()?, stored::SAVE)?;
    let (languages, own) =
        (&story.scenario().compiled().model.words.languages, story.scenario().language());
    let language = (own != 0).then(|| languages[own].tag.to_string());
    Ok(stored::json(&Header {
        format: FORMAT.into(),
        version: stored::version(FORMAT),
        files: Kept::of(story.scenario().compiled()),
        rolls_apart: true,
        start,
        language,
    }) + "\n")
}

/// The lines to add to a recording of `story`: see [`begin`].
pub fn lines(story: &Story, out: &Outputs) -> String {
    let inputs = out
        .inputs
        .iter()
        .map(|(tick, input)| Line { tick: *tick, item: Item::Input(input.message.clone()) });
    let stop = out
        .was_stopped
        .then(|| Line { tick: story.world().now, item: Item::Stop(story.next_tick() > 0) });
    let entries =
        out.journal.entries.iter().zip(out.entries(story)).map(|(entry, told)| Line {
            tick: entry.tick,
            item: Item::Entry(serde_json::json!(told)),
        });
    // Inputs all take effect in the first tick of a call.
    inputs.chain(entries).chain(stop).map(|line| stored::json(&line) + "\n").collect()
}

/// Plays a recording again from its own sources and inputs, and checks the journal against it.
#[derive(Debug)]
pub struct Replay {
    story: Story,
    /// The story as the recording began, with all that the game brought in later.
    opening: Story,
    /// What the game had forgotten, in order, each with when. Its name may be another's in `opening`.
    forgotten: Vec<(Tick, Thing)>,
    /// The inputs and the stop that are still to come.
    events: VecDeque<(Tick, Option<InputMessage>)>,
    /// The recorded journal, and how much of it has been compared.
    entries: Vec<(Tick, Value)>,
    compared: usize,
    last_tick: Tick,
    is_whole: bool,
    /// It was stopped before its first tick.
    is_empty: bool,
    /// The last input that was read took effect at once.
    is_aside: bool,
    departure: Option<String>,
    /// The episodes that were recorded after this one.
    later: VecDeque<Replay>,
}

impl Replay {
    /// Opens a recording. A last line that was cut off in the writing is left out.
    pub fn open(recording: &[u8]) -> Result<Self, Error> {
        Self::read(recording).map_err(|it| it.with_kind(ErrorKind::BadSave))
    }

    fn read(recording: &[u8]) -> Result<Self, Error> {
        let mut decoded = decode(recording, None);
        // The cut may have come in the middle of a character.
        decoded.flaw.take_if(|flaw| decoded.text.rfind('\n').is_some_and(|end| end < flaw.at));
        let recording = decoded.strict().map_err(Error::bad_input)?;
        let mut lines = recording.split_inclusive('\n');
        let mut first = Self::begin(lines.next().unwrap_or_default(), None)?;
        let mut later = VecDeque::new();
        let opening = format!("{{\"format\":\"{FORMAT}\"");
        for (number, text) in (2..).zip(lines).filter(|(_, text)| !text.trim_ascii().is_empty()) {
            if text.starts_with(&opening) && text.ends_with('\n') {
                later.push_back(Self::begin(text, Some(first.story.scenario()))?);
                continue;
            }
            let replay = later.back_mut().unwrap_or(&mut first);
            match serde_json::from_str::<Line>(text) {
                // What inputs do at once is done in the tick before theirs.
                Ok(line)
                    if line.tick.saturating_add(replay.is_aside.into()) >= replay.last_tick =>
                {
                    replay.expect(line)
                }
                Ok(_) => {
                    return Err(Error::bad_input(format!(
                        "line {number} of this recording goes back in time"
                    )));
                }
                Err(_) if !text.ends_with('\n') => {}
                Err(error) => {
                    return Err(Error::bad_input(format!(
                        "line {number} of this recording is damaged: {error}"
                    )));
                }
            }
        }
        Ok(Self { later, ..first })
    }

    /// `known` is a scenario that need not be compiled again, if it is the header's.
    fn begin(header: &str, known: Option<&Scenario>) -> Result<Self, Error> {
        let Header { files, start, language, rolls_apart, .. } = stored::read(header, FORMAT)?;
        let scenario = match known.filter(|it| Kept::of(it.compiled()) == files) {
            Some(known) => known.clone(),
            None => greenroom_script::load(
                files.first(),
                &Recorded { files: &files, shares_rolls: !rolls_apart },
            )?,
        };
        let scenario = scenario.in_language(
            language.as_deref().unwrap_or(&scenario.compiled().model.words.languages[0].tag),
        )?;
        let story = Story::load_without_inputs(&scenario, &start.to_string())?;
        let (events, entries, later) = Default::default();
        Ok(Self {
            is_whole: story.is_over(),
            last_tick: story.world().now,
            opening: story.clone(),
            forgotten: Vec::new(),
            story,
            events,
            entries,
            compared: 0,
            is_empty: false,
            is_aside: false,
            departure: None,
            later,
        })
    }

    /// The replay of what came next, if the game went on to load a save or to start again.
    pub fn next_episode(mut self) -> Option<Self> {
        let next = self.later.pop_front()?;
        Some(Self { later: self.later, ..next })
    }

    fn expect(&mut self, Line { tick, item }: Line) {
        self.last_tick = self.last_tick.max(tick);
        match item {
            Item::Input(word) => {
                self.is_aside = matches!(word, InputMessage::AtOnce(()));
                if let InputMessage::Spawn { name, like, label, pronouns, .. } = &word {
                    self.opening.introduce(name, like);
                    self.opening.relabel(name, label.as_deref(), pronouns.as_deref());
                } else if let InputMessage::Relabel { who, label, pronouns } = &word {
                    self.opening.relabel(who, label.as_deref(), pronouns.as_deref());
                } else if let InputMessage::Remove(Removal { who, forget: true }) = &word {
                    self.forgotten.extend(self.opening.dismiss(who).map(|thing| (tick, thing)));
                }
                self.events.push_back((tick, Some(word)));
            }
            Item::Stop(has_played) => {
                self.events.push_back((tick, None));
                self.is_empty = !has_played;
            }
            Item::Entry(entry) => {
                self.is_whole = entry["type"] == "end";
                self.entries.push((tick, entry));
            }
        }
    }

    /// The story as far as it has been played again.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// Whether the recording goes on to the story's end. If not, the replay stops where it does.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Where the story first went otherwise than the recording says, if it has.
    pub fn departure(&self) -> Option<&str> {
        self.departure.as_deref()
    }

    /// The journal as it was recorded, a line of JSON for each entry, however the story goes now.
    pub fn recorded_journal(&self) -> String {
        self.entries.iter().map(|(_, entry)| transcript::journal_line(entry) + "\n").collect()
    }

    /// The screenplay of the journal as it was recorded, however the story goes now.
    pub fn recorded_screenplay(&self, style: Style) -> String {
        transcript::screenplay(self.opening.clone(), &self.forgotten, &self.entries, style)
    }

    /// Plays on a little. Call it until the story is over.
    pub fn advance(&mut self, out: &mut Outputs) -> Result<(), Error> {
        self.advance_short_of(Tick::MAX, out)
    }

    /// Plays on a little, and no further than the tick `last`.
    pub fn advance_short_of(&mut self, last: Tick, out: &mut Outputs) -> Result<(), Error> {
        let next = self.story.next_tick();
        let (mut inputs, mut played, mut is_aside) = (Vec::new(), Ok(()), false);
        while !is_aside
            && let Some((_, Some(word))) = self.events.front().filter(|(tick, _)| *tick <= next)
        {
            is_aside = matches!(word, InputMessage::AtOnce(()));
            inputs.push(Input::from(word.clone()));
            self.events.pop_front();
        }
        let until = match self.events.front() {
            Some((tick, Some(_))) => tick - 1,
            Some((tick, None)) => *tick,
            None => self.last_tick,
        };
        if is_aside {
            played = self.story.play_to(self.story.world().now, &inputs, out);
        } else if next <= until && !self.is_empty {
            let second = next.saturating_add(self.story.scenario().ticks_per_second());
            played = self.story.play_to(until.min(last).min(second), &inputs, out);
        } else {
            self.story.stop(out);
        }
        self.compare(out);
        if let Some((error, (_, recorded))) =
            played.as_ref().err().zip(self.entries.get(self.compared))
        {
            let (time, why) = (self.story.time(), error.brief());
            let departure = format!(
                "the replay departs at {time:.3} s\n  recorded: {recorded}\n  replayed: {why}"
            );
            self.departure.get_or_insert(departure);
        }
        played
    }

    fn compare(&mut self, out: &Outputs) {
        for (entry, told) in out.journal.entries.iter().zip(out.entries(&self.story)) {
            let (recorded, played) =
                (self.entries.get(self.compared).map(|(_, it)| it), serde_json::json!(told));
            self.compared += 1;
            // A recording that was cut off says nothing of what came after.
            let is_past_the_cut = recorded.is_none()
                && !self.is_whole
                && (entry.tick >= self.last_tick || matches!(entry.event, Event::End { .. }));
            if self.departure.is_none() && !is_past_the_cut && recorded != Some(&played) {
                let recorded = recorded.map_or("nothing more".into(), |entry| entry.to_string());
                self.departure = Some(format!(
                    "the replay departs at {} s\n  recorded: {recorded}\n  replayed: {played}",
                    told.time()
                ));
            }
        }
    }
}
