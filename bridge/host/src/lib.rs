//! A story as the bridge plays it.

pub use greenroom_bridge::AfterTick;

use greenroom_bridge::{Host, Page, Played, Spoken};
use greenroom_runtime::{Error, Input, Outputs, Scenario, Story};
use greenroom_text::Mention;
use greenroom_world::{InputMessage, Model, Tag, Thing, Utterance, World};
use serde_json::{Value, json};
use std::io::Write;

/// Whoever prints and records what is played, or the studio, which has a hand in playing it too.
pub trait ServeHooks {
    /// The story that a `restart` begins.
    fn opening(&mut self, scenario: &Scenario, seed: u64) -> Story {
        Story::new(scenario, seed)
    }

    /// An episode begins, or goes on from a save.
    fn open(&mut self, _: &Story) -> Result<(), String> {
        Ok(())
    }

    fn watch(&mut self, _: &Story, _: &Outputs) -> Result<(), String> {
        Ok(())
    }

    /// The story is about to be stopped from outside.
    fn interrupt(&mut self, _: &Story) {}

    /// What is to follow what it has just watched.
    fn sequel(&mut self, _: &Story, _: &Outputs) -> AfterTick<Story> {
        AfterTick::GoOn
    }

    fn tell(&mut self, story: &mut Story, input: Input) {
        story.queue(input);
    }

    fn advance(&mut self, story: &mut Story, seconds: f64, out: &mut Outputs) -> Result<(), Error> {
        story.advance(seconds, &[], out)
    }

    /// The rest are as [`Host`] has them.
    fn page(&self, _: &str) -> Option<Page> {
        None
    }

    fn inspect(&mut self, _: &Story, _: &str) -> Result<Value, String> {
        Ok(Value::Null)
    }

    fn steer(&mut self, _: &mut Story, _: &str) -> Result<(), String> {
        Ok(())
    }

    fn tend(&mut self, _: &mut Story) -> bool {
        false
    }
}

/// Nobody.
impl ServeHooks for () {}

pub fn spoken(story: &Story, utterance: &Utterance) -> Spoken {
    let book = story.phrasebook();
    let wording = book.line(utterance);
    let mention = |it: &Mention| {
        (wording.text[it.bytes.clone()].into(), book.world.topic_name(book.model, &it.of))
    };
    Spoken {
        mentions: wording.mentions.iter().map(mention).collect(),
        clip: book.clip(utterance),
        text: wording.text,
    }
}

pub struct Served<A> {
    story: Story,
    out: Outputs,
    hooks: A,
    /// What in the scenario stopped the story, if something did.
    fault: Option<Error>,
}

impl<A: ServeHooks> Served<A> {
    /// The audience has been shown the story's opening already.
    pub fn new(story: Story, hooks: A) -> Self {
        Self { story, out: Outputs::new(), hooks, fault: None }
    }

    pub fn finish(self) -> (A, Option<Error>) {
        (self.hooks, self.fault)
    }

    fn replace(&mut self, mut story: Story) -> Result<(), String> {
        story.set_threads(self.story.threads());
        self.story.stop(&mut self.out);
        self.hooks.watch(&self.story, &self.out)?;
        (self.story, self.fault) = (story, None);
        self.hooks.open(&self.story)
    }
}

impl<A: ServeHooks> Host for Served<A> {
    fn title(&self) -> &str {
        self.story.scenario().title()
    }

    fn model(&self) -> &Model {
        &self.story.scenario().compiled().model
    }

    fn world(&self) -> &World {
        self.story.world()
    }

    fn is_over(&self) -> bool {
        self.story.is_over()
    }

    fn tell(&mut self, word: InputMessage, tag: Tag) {
        self.hooks.tell(&mut self.story, Input { message: word, tag });
    }

    fn advance(&mut self, seconds: f64) -> Result<bool, String> {
        let before = self.story.next_tick();
        let result = self.hooks.advance(&mut self.story, seconds, &mut self.out);
        self.hooks.watch(&self.story, &self.out)?;
        result.map_err(|fault| self.fault.insert(fault).brief())?;
        Ok(self.story.next_tick() != before)
    }

    fn sequel(&mut self) -> AfterTick<()> {
        match self.hooks.sequel(&self.story, &self.out) {
            AfterTick::GoOn => AfterTick::GoOn,
            AfterTick::Another(story) => {
                self.story = story;
                AfterTick::Another(())
            }
            AfterTick::Stop => AfterTick::Stop,
        }
    }

    fn stop(&mut self) -> Result<(), String> {
        self.hooks.interrupt(&self.story);
        self.story.stop(&mut self.out);
        self.hooks.watch(&self.story, &self.out)
    }

    fn repeat_cues(&mut self) {
        self.story.repeat_cues(&mut self.out);
    }

    fn played(&self) -> Played<'_> {
        let Outputs { journal, replies, placed, posed, .. } = &self.out;
        Played { journal, replies, placed, posed }
    }

    fn write_entry(&self, index: usize, to: &mut Vec<u8>) {
        // A vector takes all that it is given.
        let _ = write!(to, "{}", self.out.entry(&self.story, index));
    }

    fn label(&self, thing: Thing) -> String {
        self.story.phrasebook().label(thing)
    }

    fn word(&self, utterance: &Utterance) -> Spoken {
        spoken(&self.story, utterance)
    }

    fn ask(&self, expression: &str) -> Result<Value, String> {
        Ok(json!(self.story.ask(expression).map_err(|error| error.brief())?))
    }

    fn offers(&mut self, about: Option<&str>) -> Result<(Vec<Value>, bool), String> {
        let about = about
            .map(|text| self.story.subject(text))
            .transpose()
            .map_err(|error| error.brief())?;
        let (choices, more) = self.story.choices_about(about);
        Ok((choices.iter().map(|it| json!(it)).collect(), more))
    }

    fn save(&self) -> Result<String, String> {
        self.story.save().map_err(|error| error.brief())
    }

    fn load(&mut self, save: &str) -> Result<Vec<String>, String> {
        let (story, misfits) =
            Story::load(self.story.scenario(), save).map_err(|error| error.brief())?;
        self.replace(story).map(|()| misfits)
    }

    fn restart(&mut self, seed: u64) -> Result<(), String> {
        let story = self.hooks.opening(self.story.scenario(), seed);
        self.replace(story)
    }

    fn page(&self, path: &str) -> Option<Page> {
        self.hooks.page(path)
    }

    fn inspect(&mut self, request: &str) -> Result<Value, String> {
        self.hooks.inspect(&self.story, request)
    }

    fn steer(&mut self, request: &str) -> Result<(), String> {
        self.hooks.steer(&mut self.story, request)
    }

    fn tend(&mut self) -> bool {
        self.hooks.tend(&mut self.story)
    }
}
