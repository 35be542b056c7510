//! A scenario's own tests.

use crate::{Story, Verdict};
use std::ops::RangeInclusive;

/// One `<test>` of a scenario.
#[derive(Clone, Copy, Debug)]
pub struct Test<'a>(pub(crate) greenroom_runtime::Test<'a>);

impl<'a> Test<'a> {
    /// Its name.
    pub fn name(&self) -> &'a str {
        self.0.name()
    }

    /// The seeds that it is written for.
    pub fn seeds(&self) -> RangeInclusive<u64> {
        self.0.seeds()
    }

    /// The episode that it checks for one seed, with its givens and its player's moves.
    pub fn story(&self, seed: u64) -> Story {
        Story(self.0.story(seed))
    }

    /// Plays it on each of `seeds`. To use many threads, share out the seeds and [`Verdict::merge`].
    pub fn run(&self, seeds: impl IntoIterator<Item = u64>) -> Verdict<'a> {
        self.0.run(seeds)
    }
}
