//! Looks inside a story.

pub use crate::stored::sealed;

use crate::{Error, Story};
use greenroom_talk::Effects;
use greenroom_world::{KindId, Thing};

/// An act that the rules allow, and how the narrator rates it.
pub struct Rating {
    /// The act, as the scenario language writes it.
    pub act: String,
    /// Ethical consistency, motivation, relevance, cognitive load and conflict.
    pub effects: [f64; 5],
    /// Its score, before the dice.
    pub score: f64,
}

/// The character of this name.
pub fn character(story: &Story, name: &str) -> Result<Thing, Error> {
    story
        .scenario()
        .compiled()
        .thing(story.world().roster(), name, &[KindId::CHARACTER])
        .map_err(Error::from)
}

/// All that the rules allow a character now, in the order of their acts' names.
pub fn ratings(story: &mut Story, who: &str) -> Result<Vec<Rating>, Error> {
    let (who, mut found) = (character(story, who)?, Vec::new());
    story.rate_options(who, |act, Effects(effects), score| found.push((act, effects, score)));
    let (model, world) = (&story.scenario().compiled().model, story.world());
    let mut ratings: Vec<Rating> = found
        .into_iter()
        .map(|(act, effects, score)| Rating {
            act: world.notation(model).act(&act),
            effects,
            score,
        })
        .collect();
    ratings.sort_by(|a, b| a.act.cmp(&b.act));
    Ok(ratings)
}

/// Lists and scores one character's turn, and puts nothing into words. Gives how many acts there are, and the best score.
pub fn rate(story: &mut Story, who: Thing) -> (usize, f64) {
    let (mut count, mut best) = (0, f64::MIN);
    story.rate_options(who, |_, _, score| (count, best) = (count + 1, best.max(score)));
    (count, best)
}
