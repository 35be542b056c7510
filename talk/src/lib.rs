//! Talk: what characters could say, what they choose to, and what comes of hearing it. **Internal:** depend on `greenroom`.
//!
//! - A [`Rule`] is an action whose last role holds a topic. The [`Rulebook`] has them all.
//! - The [`Narrator`] takes those who have cause to speak, lists the [`Move`]s that the rules allow about the topics
//!   that each has in mind, scores those by their [`Effects`], and chooses. It keeps no cache.
//! - [`SocialView::offers`] lists all that the player could say, and [`SocialView::remarks`] what a dialogue offers of that.
//! - [`Learning`] changes what is known and believed when a topic is told, a task is seen, a goal is reached, or news is forgotten.
//! - The [`GoalWatch`] says whose goals may have been reached.
#![no_std]

extern crate alloc;

mod attention;
mod company;
mod cost;
mod effects;
mod goal_watch;
mod learning;
mod matching;
mod narrator;
mod offers;
mod rating;
mod remarks;
mod rests;
mod rule;
mod save;
mod stages;

pub use company::Occupation;
pub use effects::{EFFECTS, Effects};
pub use goal_watch::GoalWatch;
pub use learning::{ClosedGoal, Learning, Lesson};
pub use matching::Move;
pub use narrator::{Narration, Narrator};
pub use rating::Rating;
pub use rule::{Rule, Rulebook};

use greenroom_world::{Model, World};

/// What the social logic reads.
#[derive(Clone, Copy)]
pub struct SocialView<'a> {
    /// The scenario.
    pub model: &'a Model,
    /// Its rules of talk.
    pub rules: &'a Rulebook,
    /// The story as it stands.
    pub world: &'a World,
}

/// The indices of a run of `count` in a list of this `length`, which begins where `luck` says and goes round.
fn window(length: usize, count: usize, luck: u64) -> impl Iterator<Item = usize> {
    let first = (luck % length.max(1) as u64) as usize;
    (first..length).chain(0..first).take(count)
}
