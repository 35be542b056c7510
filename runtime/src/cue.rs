//! Cues, as a game sees them.

use crate::{Answer, Choice, Story, menu::answer};
use greenroom_text::Mark;
use greenroom_world::{self as world, CueEvent, Datum, Thing};

/// One thing for an engine to show.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue<'a> {
    /// Counts up from 1. A [`Direction::Cancel`] has the id of the cue that it stops.
    pub id: u64,
    /// Story seconds.
    pub time: f64,
    /// The name of the character, or for [`Direction::Attach`] the prop.
    pub who: &'a str,
    /// What to show.
    pub direction: Direction<'a>,
}

/// What a cue asks for. Things go by name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Direction<'a> {
    /// Walk to a thing. `Story::pose` has the way there, tick by tick.
    #[non_exhaustive]
    Walk {
        /// Where to go.
        to: &'a str,
    },
    /// Turn to a thing.
    #[non_exhaustive]
    Face {
        /// What to face.
        to: &'a str,
    },
    /// Play an animation.
    #[non_exhaustive]
    Animate {
        /// The animation's name.
        name: &'a str,
        /// How long the story allows for it.
        seconds: f64,
    },
    /// Say a line.
    #[non_exhaustive]
    Say {
        /// The words.
        text: String,
        /// The line's stable id.
        line: &'a str,
        /// The id of this wording of it.
        clip: String,
        /// Its hashtags.
        tags: &'a [Box<str>],
        /// Its markup.
        markup: Vec<Markup>,
        /// Whom it is said to.
        to: Option<&'a str>,
        /// Whether it is narration, which is not spoken by `who` but is about their act.
        narration: bool,
        /// How long the story allows for it.
        seconds: f64,
    },
    /// The player is asked a question, and answers with `Input::attempt`.
    #[non_exhaustive]
    Offer {
        /// The answers.
        choices: Vec<Choice>,
        /// The words of any answers that are shown and cannot be given, each with its index among all that are shown.
        unavailable: Vec<(usize, String)>,
        /// The act that is taken if they give none.
        default: Option<String>,
        /// How long they have.
        seconds: Option<f64>,
    },
    /// The prop has changed hands.
    #[non_exhaustive]
    Attach {
        /// Who now holds it, if anyone does.
        to: Option<&'a str>,
    },
    /// A mood has been set.
    #[non_exhaustive]
    Mood {
        /// The mood's name.
        name: &'a str,
        /// The icon that the writer gave it.
        icon: Option<&'a str>,
        /// What it has been set to.
        level: f64,
        /// The level that it goes back to, along a straight line.
        rest: f64,
        /// How long that takes, if it fades.
        seconds: Option<f64>,
    },
    /// A cue of the author's own.
    #[non_exhaustive]
    Custom {
        /// The cue's name.
        name: &'a str,
        /// The thing that it is aimed at.
        to: Option<&'a str>,
        /// How long the story allows for it.
        seconds: f64,
        /// Each argument's name and value.
        args: Vec<(&'a str, Answer)>,
    },
    /// Stop a cue that has not ended. No cue is cancelled twice.
    #[non_exhaustive]
    Cancel,
}

/// Something that a writer has marked a part of a line with, such as Yarn's `[wave]…[/wave]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Markup {
    /// Its name.
    pub name: String,
    /// The part of the line's text that it covers, which is empty if it marks a point.
    pub bytes: std::ops::Range<usize>,
    /// Each property's name and value.
    pub properties: Vec<(String, String)>,
}

impl<'a> Cue<'a> {
    pub(crate) fn new(story: &'a Story, journal: &world::Journal, cue: &CueEvent) -> Self {
        let (model, book) = (story.model(), story.phrasebook());
        let named = |thing: Thing| &*story.world().def(thing).name;
        let called = |name: u32| &*model.cue_names[name as usize];
        let direction = match cue.direction {
            world::Direction::Walk { to, .. } => Direction::Walk { to: named(to) },
            world::Direction::Face { to, .. } => Direction::Face { to: named(to) },
            world::Direction::Animate { name, lasts } => {
                Direction::Animate { name: called(name), seconds: model.seconds(lasts) }
            }
            world::Direction::Custom { name, to, lasts, args, .. } => {
                let args = args.of(&journal.args).iter();
                let args = args.map(|(name, value)| (called(*name), answer_of(value))).collect();
                let (to, seconds) = (story.name_of(to), model.seconds(lasts));
                Direction::Custom { name: called(name), to, seconds, args }
            }
            world::Direction::Say { utterance, lasts } => {
                let (line, wording) = (model.line(utterance.line), book.line(&utterance));
                let markup = |Mark { name, bytes, properties }| Markup { name, bytes, properties };
                Direction::Say {
                    text: wording.text,
                    tags: &line.tags,
                    markup: wording.marks.into_iter().map(markup).collect(),
                    line: &line.id,
                    clip: book.clip(&utterance),
                    to: line.to.map(|to| named(to.of(&utterance.cast))),
                    narration: line.by.is_none(),
                    seconds: model.seconds(lasts),
                }
            }
            world::Direction::Offer { answers, default, lasts } => {
                let answers = answers.of(&journal.answers).iter();
                let default = answers.clone().find(|it| Some(it.act.action) == default);
                let closed = answers.clone().enumerate().filter(|(_, it)| !it.is_open);
                Direction::Offer {
                    choices: answers.filter(|it| it.is_open).map(|it| answer(book, it)).collect(),
                    unavailable: closed.map(|(at, it)| (at, answer(book, it).text)).collect(),
                    default: default.map(|it| story.notation().act(&it.act)),
                    seconds: lasts.map(|ticks| model.seconds(ticks)),
                }
            }
            world::Direction::Attach { to } => Direction::Attach { to: story.name_of(to) },
            world::Direction::Mood { mood, level } => {
                let field = model.schema.field(mood);
                let mood = field.mood().expect("only a mood has this cue");
                let seconds = mood.ticks_to_rest(level).map(|ticks| ticks * model.seconds(1));
                let (name, icon) = (&*field.name, mood.icon.as_deref());
                Direction::Mood { name, icon, level, rest: mood.rest, seconds }
            }
            world::Direction::Cancel => Direction::Cancel,
        };
        Self { id: cue.id, time: model.seconds(cue.tick), who: named(cue.who), direction }
    }
}

fn answer_of(datum: &Datum) -> Answer {
    match datum {
        Datum::Number(number) => Answer::Number(*number),
        Datum::Text(text) => Answer::Name(text.to_string()),
    }
}
