//! A story played a turn at a time.
//!
//! A [`Session`] takes the turns, and keeps the [`Passage`]s that the player has seen. A [`Premise`] is what a command adds to an opening.
//! **Internal:** depend on `greenroom`.

mod history;
mod premise;

pub use history::{Link, Passage};
pub use premise::{Misfit, Premise};

use greenroom_runtime::{Choice, Error, Input, Outputs, Story, explain, stored};
use greenroom_world::{Bindings, Entry, Eval, Event, Failure, Reply};
use serde::Deserialize;
use std::collections::VecDeque;

/// So many turns can be undone.
const UNDONE: usize = 200;
/// A turn ends after so long, whatever is going on.
const LONGEST_SECONDS: u32 = 120;
/// But it goes on for so long in a written conversation.
const LONGEST_DIALOGUE_SECONDS: u32 = 3600;
/// Waiting ends after so long, if nothing has happened.
const PATIENCE_SECONDS: u32 = 30;

/// A story that waits for its player after each turn, with all that they have seen of it.
pub struct Session {
    story: Story,
    out: Outputs,
    history: Vec<Passage>,
    /// The story before each turn, and how long its history was.
    earlier: VecDeque<(Story, usize)>,
}

impl Session {
    /// Plays up to the player's first turn.
    pub fn open(story: Story, inputs: &[Input]) -> Result<Self, Error> {
        let mut session = Self::resume(story, Vec::new());
        session.play_on(inputs, 0, false).map(|()| session)
    }

    fn resume(story: Story, history: Vec<Passage>) -> Self {
        Self { story, out: Outputs::new(), history, earlier: VecDeque::new() }
    }

    /// Goes on from a story that was loaded from `save`, with the history that is in that, if any is.
    pub fn from_save(story: Story, save: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Extras {
            history: Vec<Passage>,
        }
        let mut history = serde_json::from_str::<Extras>(save).map_or(Vec::new(), |it| it.history);
        history.iter_mut().for_each(Passage::make_safe);
        let mut session = Self::resume(story, history);
        if session.is_listening() {
            session.play_on(&[], 0, false)?;
        }
        Ok(session)
    }

    /// Whether the player is in a written conversation, and has not been asked anything.
    fn is_listening(&self) -> bool {
        self.story.is_conversing() && self.story.question().is_empty()
    }

    /// An ordinary save, with the history beside it.
    pub fn save(&self) -> Result<String, Error> {
        let mut save: serde_json::Value = stored::read(&self.story.save()?, stored::SAVE)?;
        save["history"] = serde_json::to_value(&self.history).unwrap_or_default();
        Ok(stored::json(&save) + "\n")
    }

    /// The story as it stands.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// All that the player has seen and heard.
    pub fn history(&self) -> &[Passage] {
        &self.history
    }

    /// What the player could do now.
    pub fn choices(&mut self) -> Vec<Choice> {
        self.story.choices()
    }

    /// Those of their choices that have to do with what a link in the history is about, or all. Also whether there were too many to list.
    pub fn choices_about(&mut self, about: Option<&str>) -> (Vec<Choice>, bool) {
        let about = about.map(|text| self.story.subject(text)).transpose();
        about.map(|about| self.story.choices_about(about)).unwrap_or_default()
    }

    /// The label and the name of the first thing in play that `is_meant` by either.
    pub fn thing_called(&self, is_meant: impl Fn(&str) -> bool) -> Option<(String, String)> {
        let (book, world) = (self.story.phrasebook(), self.story.world());
        let things = world.roster().things().skip(1).filter(|&it| world.in_play(it));
        let mut called = things.map(|it| (book.label(it), world.def(it).name.to_string()));
        called.find(|(label, name)| is_meant(label) || is_meant(name))
    }

    /// Who the player is and where, and the time.
    pub fn whereabouts(&self) -> String {
        let book = self.story.phrasebook();
        let player = book
            .model
            .players
            .first()
            .into_iter()
            .flat_map(|it| [it.thing, book.world.place_of(it.thing)]);
        let labels = player.filter(|it| it.is_some()).map(|it| book.label_wording(it));
        let mut parts: Vec<String> = (0..)
            .zip(labels)
            .map(|(at, it)| book.isolated(&if at == 0 { it.capitalised() } else { it.text }))
            .collect();
        parts.push(greenroom_screenplay::prose::time(
            &self.story,
            book.world.now,
            book.world.skipped,
        ));
        book.model.words.locale(book.language).capitalised(&parts.join(", "))
    }

    /// One of the interface's own sentences, in the story's language, with what fills `[what]` and `[#]`.
    pub fn prose_about(&self, name: &str, what: &str, count: usize) -> String {
        self.story.phrasebook().prose(name, &["", what], count)
    }

    /// One of the interface's own sentences that has no blanks.
    pub fn prose(&self, name: &str) -> String {
        self.prose_about(name, "", 1)
    }

    /// The scenario's own words for the sentence `name` if it has any, and otherwise `detail`, which is in English.
    pub fn reworded_or(&self, name: &str, detail: String) -> String {
        self.story.phrasebook().reworded_or(name, detail)
    }

    fn refusal(&self, detail: String) -> Error {
        Error::bad_input(self.reworded_or("why_refused", detail))
    }

    /// The player does something, and the others have their chance to answer.
    pub fn act(&mut self, act: &str) -> Result<(), Error> {
        let (compiled, world) = (self.story.scenario().compiled(), self.story.world());
        let (rules, mut truth) = (&compiled.rules, Eval::truth(&compiled.model, world));
        let template = compiled
            .player_act(world.roster(), act)
            .map_err(|errors| self.refusal(errors.brief()))?;
        if let Some(talk) = truth
            .act(&template, &Bindings::default())
            .filter(|it| rules.rule_of(it.action).is_some())
            && let Some(when) = &compiled.model.action(talk.action).when
            && let Some(conjunct) = truth.objection(when, &talk.cast)
        {
            return Err(self.refusal(format!(
                "the rules do not allow that without \"{}\"",
                when.text_of(conjunct)
            )));
        }
        let pause = if rules.is_empty() { 0 } else { rules.pace };
        self.turn(|session| {
            session.play_on(
                &[greenroom_world::InputMessage::Attempt(act.into()).into()],
                pause,
                false,
            )
        })
    }

    /// Plays on for so long, or else until something happens.
    pub fn wait(&mut self, seconds: Option<f64>) -> Result<(), Error> {
        let ticks = seconds.map_or(0, |it| self.story.scenario().nearest_tick(it));
        self.turn(|session| session.play_on(&[], ticks, seconds.is_none()))
    }

    /// False if there is no turn to take back.
    pub fn undo(&mut self) -> bool {
        let Some((story, told)) = self.earlier.pop_back() else { return false };
        self.story = story;
        self.history.truncate(told);
        true
    }

    /// A turn that goes wrong is taken back.
    fn turn(&mut self, play: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        if self.story.is_over() {
            return Err(Error::bad_input(self.prose("play_over")));
        } else if self.earlier.len() == UNDONE {
            self.earlier.pop_front();
        }
        self.earlier.push_back((self.story.clone(), self.history.len()));
        play(self).inspect_err(|_| _ = self.undo())
    }

    /// Plays until the player's own act is over, then for `pause` ticks, and then to a lull in the talk around them.
    fn play_on(
        &mut self,
        mut inputs: &[Input],
        mut pause: u32,
        wants_news: bool,
    ) -> Result<(), Error> {
        let (rate, told) = (self.story.scenario().ticks_per_second(), self.history.len());
        // A move that was written in advance cannot be taken back, so its failure is played.
        let is_own_act = !inputs.is_empty();
        let longest = pause.saturating_add(LONGEST_SECONDS * rate);
        for tick in 0..longest.saturating_add(LONGEST_DIALOGUE_SECONDS * rate) {
            self.story.step(std::mem::take(&mut inputs), &mut self.out)?;
            let reworded = |it: &Error| self.reworded_or("why_refused", it.brief());
            for why in Vec::from_iter(self.out.rejections().iter().map(reworded)) {
                let is_the_answer = |(_, reply): &(_, Reply)| matches!(reply, Reply::Ruling { objection: Some(it), .. } if *it == why);
                if self.out.replies.iter().any(is_the_answer) {
                    return Err(Error::bad_input(why));
                }
                // It is of a move that was written in advance, which the player may have made pointless.
                self.history.push(Passage { text: format!("({why})"), ..Passage::default() });
            }
            let is_unthought = |entry: &Entry| {
                matches!(entry.event, Event::Act { failure: Some(Failure::Unthought), .. })
            };
            if is_own_act && self.out.journal.entries.iter().any(is_unthought) {
                let book = self.story.phrasebook();
                return Err(Error::bad_input(explain::failure(
                    book.model,
                    book.world,
                    None,
                    Failure::Unthought,
                )));
            }
            history::add(&mut self.history, &self.story, &self.out.journal);
            let (is_acting, is_in_talk) = self.story.engagement();
            let is_waiting =
                wants_news && self.history.len() == told && tick < PATIENCE_SECONDS * rate;
            let is_asked =
                self.out.journal.entries.iter().any(|it| matches!(it.event, Event::Offered { .. }));
            let is_a_lull =
                tick + 1 >= longest || (pause == 0 && !is_acting && !is_in_talk && !is_waiting);

            if self.story.is_over() || is_asked || (is_a_lull && !self.is_listening()) {
                break;
            }
            pause = pause.saturating_sub(u32::from(!is_acting));
        }
        Ok(())
    }
}

/// Plays on as far as the next tick in which anything happens, but not past `seconds` of story time.
/// False once it has come to that.
pub fn play_next(story: &mut Story, seconds: f64, out: &mut Outputs) -> Result<bool, Error> {
    let last = story.scenario().nearest_tick(seconds);
    story.play_next(last, out).map(|()| story.next_tick() <= last)
}
