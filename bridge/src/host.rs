//! What the protocol needs of a story.

use greenroom_world::{InputMessage, Journal, Model, Point, Reply, Tag, Thing, Utterance, World};

/// What came of the last call to [`Host::advance`], [`Host::stop`] or [`Host::repeat_cues`].
#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub journal: &'a Journal,
    pub replies: &'a [(Tag, Reply)],
    /// What the story has put somewhere with no walk.
    pub placed: &'a [Thing],
    /// Where the engine has said that things are.
    pub posed: &'a [(Thing, Point)],
}

/// What follows a stretch of play.
pub enum AfterTick<T> {
    GoOn,
    /// Another story takes this one's place, as after a `load`.
    Another(T),
    Stop,
}

/// Each error is in words for the peer.
pub trait Host {
    fn title(&self) -> &str;
    fn model(&self) -> &Model;
    fn world(&self) -> &World;
    fn is_over(&self) -> bool;

    /// Keeps a word for the next tick.
    fn tell(&mut self, word: InputMessage, tag: Tag);
    /// True if the time made up at least a tick. After an error the story goes no further.
    fn advance(&mut self, seconds: f64) -> Result<bool, String>;
    /// Is asked once what was played has been shown.
    fn sequel(&mut self) -> AfterTick<()>;
    /// Ends the story with no ending.
    fn stop(&mut self) -> Result<(), String>;
    /// Gives again the cues in flight, or the last entry of a story that is over.
    fn repeat_cues(&mut self);

    fn played(&self) -> Played<'_>;
    /// Adds the JSON of one of the entries that were just played.
    fn write_entry(&self, index: usize, to: &mut Vec<u8>);
    fn label(&self, thing: Thing) -> String;
    fn word(&self, utterance: &Utterance) -> Spoken;

    fn ask(&self, expression: &str) -> Result<serde_json::Value, String>;
    /// The player's choices, each an object with its `act`, and whether the list was cut short.
    fn offers(&mut self, about: Option<&str>) -> Result<(Vec<serde_json::Value>, bool), String>;
    fn save(&self) -> Result<String, String>;
    /// Gives what in the save no longer fits.
    fn load(&mut self, save: &str) -> Result<Vec<String>, String>;
    fn restart(&mut self, seed: u64) -> Result<(), String>;

    /// The file at an address. Only the studio has any, and only it is asked the rest of these.
    fn page(&self, path: &str) -> Option<Page>;
    /// Each is given the whole message. After `steer`, the story may be at another moment.
    fn inspect(&mut self, request: &str) -> Result<serde_json::Value, String>;
    fn steer(&mut self, request: &str) -> Result<(), String>;
    /// Is called a few times a second. True if another story has taken this one's place.
    fn tend(&mut self) -> bool;
}

pub struct Page {
    pub media_type: &'static str,
    pub bytes: std::borrow::Cow<'static, [u8]>,
}

/// One saying of a line, in words.
pub struct Spoken {
    pub text: String,
    pub clip: String,
    /// Each name or phrase in it, with what that stands for.
    pub mentions: Vec<(String, String)>,
}
