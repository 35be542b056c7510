//! Cues, as a game sees them.

use crate::{Answer, Choice, Story, menu::answer};
use greenroom_text::word;
use greenroom_world as world;
use greenroom_world::{CueEvent, Datum, Thing};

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

impl<'a> Cue<'a> {
    pub(crate) fn new(story: &'a Story, journal: &world::Journal, cue: &CueEvent) -> Self {
        let (model, world) = (&story.scenario().compiled().model, story.world());
        let named = |thing: Thing| &*world.def(thing).name;
        let optional = |thing: Thing| thing.is_some().then(|| named(thing));
        let direction = match cue.direction {
            world::Direction::Walk { to, .. } => Direction::Walk { to: named(to) },
            world::Direction::Face { to, .. } => Direction::Face { to: named(to) },
            world::Direction::Animate { name, lasts } => Direction::Animate {
                name: &model.cue_names[name as usize],
                seconds: model.seconds(lasts),
            },
            world::Direction::Custom { name, to, lasts, args, .. } => Direction::Custom {
                args: args
                    .of(&journal.args)
                    .iter()
                    .map(|(name, value)| (&*model.cue_names[*name as usize], answer_of(value)))
                    .collect(),
                name: &model.cue_names[name as usize],
                to: optional(to),
                seconds: model.seconds(lasts),
            },
            world::Direction::Say { utterance, lasts } => {
                let (line, text) = (model.line(utterance.line), word(model, world, &utterance));
                let to = line.to.map(|to| named(to.of(&utterance.cast)));
                Direction::Say {
                    text,
                    line: &line.id,
                    clip: story.phrasebook().clip(&utterance),
                    to,
                    narration: line.by.is_none(),
                    seconds: model.seconds(lasts),
                }
            }
            world::Direction::Offer { answers, default, lasts } => {
                let answers = answers.of(&journal.answers).iter();
                let default = answers.clone().find(|(act, _)| Some(act.action) == default);
                Direction::Offer {
                    choices: answers
                        .map(|(act, label)| answer(story.phrasebook(), act, label))
                        .collect(),
                    default: default.map(|(act, _)| world.notation(model).act(act)),
                    seconds: lasts.map(|ticks| model.seconds(ticks)),
                }
            }
            world::Direction::Attach { to } => Direction::Attach { to: optional(to) },
            world::Direction::Mood { mood, level } => {
                let field = model.schema.field(mood);
                let (icon, rest) =
                    field.mood().map_or((None, 0.0), |mood| (mood.icon.as_deref(), mood.rest));
                let seconds = field
                    .mood()
                    .and_then(|mood| mood.ticks_to_rest(level))
                    .map(|ticks| ticks * model.seconds(1));
                Direction::Mood { name: &field.name, icon, level, rest, seconds }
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
