//! Runs a scenario's own tests.

use crate::{
    Error, Outputs, Scenario, Story,
    compiled::{Check, Expectation},
    explain,
};
use greenroom_world::{Bindings, Eval, Event};
use std::ops::RangeInclusive;

/// The journal is read, and dropped, this often, so that a long story takes no more memory.
const SECONDS_AT_A_TIME: f64 = 60.0;

/// One `<test>` of a scenario.
#[derive(Clone, Copy, Debug)]
pub struct Test<'a> {
    scenario: &'a Scenario,
    index: usize,
}

/// How a test went on some seeds.
#[derive(Clone, Debug)]
pub struct Verdict<'a> {
    test: Test<'a>,
    played: u64,
    /// By expectation.
    tallies: Vec<Tally>,
    /// The lowest seed whose story could not go on.
    broke: Option<(u64, Error)>,
    /// The lowest seed whose story reached a limit, and so may not be the one that the scenario tells.
    limited: Option<(u64, String)>,
}

#[derive(Clone, Debug, Default)]
struct Tally {
    held: u64,
    first_held: Option<u64>,
    /// The lowest seed on which it did not hold, and what happened instead.
    first_missed: Option<(u64, String)>,
}

/// An expectation that was not met, or a limit that was reached.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestFailure {
    /// A seed that shows it.
    pub seed: u64,
    /// Which expectation, where it is written, and what happened instead.
    pub message: String,
}

impl<'a> Test<'a> {
    pub(crate) fn new(scenario: &'a Scenario, index: usize) -> Self {
        Self { scenario, index }
    }

    fn written(&self) -> &'a crate::compiled::Test {
        &self.scenario.compiled().tests[self.index]
    }

    /// Its name.
    pub fn name(&self) -> &'a str {
        &self.written().name
    }

    /// The seeds that it is written for.
    pub fn seeds(&self) -> RangeInclusive<u64> {
        self.written().seeds.clone()
    }

    /// The episode that it checks for one seed, with its givens and its player's moves.
    pub fn story(&self, seed: u64) -> Story {
        Story::for_test(self.scenario, seed, Some(self.index))
    }

    /// Plays it on each of `seeds`. To use many threads, share out the seeds and [`Verdict::merge`].
    pub fn run(&self, seeds: impl IntoIterator<Item = u64>) -> Verdict<'a> {
        let tallies = vec![Tally::default(); self.written().expectations.len()];
        let nothing = Verdict { test: *self, played: 0, tallies, broke: None, limited: None };
        let mut out = Outputs::new();
        let verdicts = seeds.into_iter().map(|seed| self.play(seed, &mut out));
        verdicts.fold(nothing, Verdict::merge)
    }

    /// The verdict on one seed.
    fn play(&self, seed: u64, out: &mut Outputs) -> Verdict<'a> {
        let (mut story, mut limited) = (self.story(seed), None);
        while !story.is_over() {
            let fault = story.advance(SECONDS_AT_A_TIME, &[], out).err();
            if fault.is_none() && limited.is_none() {
                limited = first_limit(&story, out).map(|limit| (seed, limit));
            }
            if let Some(error) = fault.or_else(|| out.rejections.first().cloned()) {
                let broke = Some((seed, error));
                return Verdict { test: *self, played: 0, tallies: Vec::new(), broke, limited };
            }
        }
        let expectations = self.written().expectations.iter().enumerate();
        let tallies = expectations.map(|(index, it)| match miss(&story, index, &it.check) {
            None => Tally { held: 1, first_held: Some(seed), first_missed: None },
            Some(miss) => Tally { held: 0, first_held: None, first_missed: Some((seed, miss)) },
        });
        Verdict { test: *self, played: 1, tallies: tallies.collect(), broke: None, limited }
    }
}

fn first_limit(story: &Story, out: &Outputs) -> Option<String> {
    let compiled = story.compiled();
    out.journal.entries.iter().find_map(|entry| {
        let Event::Limit { limit, who, culprit } = entry.event else { return None };
        Some(format!(
            "{}a limit was reached, so the story cannot be vouched for\non seed {}, at {}, {}",
            explain::origin(compiled, culprit).map(|it| format!("{it}: ")).unwrap_or_default(),
            story.seed(),
            explain::clock(&compiled.model, entry.tick),
            explain::limit(compiled, story.world(), (limit, who, culprit))
        ))
    })
}

fn miss(story: &Story, index: usize, check: &Check) -> Option<String> {
    let model = story.model();
    match check {
        Check::Story { happens, .. } if story.matcher(index)?.has_matched() == *happens => None,
        Check::Story { happens: false, .. } => Some("it happened".into()),
        Check::Story { sequence, .. } => Some(match story.matcher(index)?.progress() {
            0 => format!("{} never happened", sequence.steps[0].text),
            step => {
                let [last, next] = [step - 1, step].map(|at| &sequence.steps[at].text);
                format!("after {last}, {next} never happened")
            }
        }),
        Check::Finally(condition) => {
            let objection =
                Eval::truth(model, story.world()).objection(condition, &Bindings::default())?;
            Some(format!("\"{}\" was false at the end", condition.text_of(objection)))
        }
        Check::Always(_) => story
            .first_broken(index)
            .map(|tick| format!("it was false at {}", explain::clock(model, tick))),
        Check::Ending(wanted) if wanted.contains(&story.ending_index()) => None,
        Check::Ending(_) => Some(match story.ending() {
            Some(ending) => format!("the ending was \"{ending}\""),
            None => "the clock ran out with no ending".into(),
        }),
    }
}

/// Whichever of two findings has the lower seed.
fn earlier<T>(a: Option<(u64, T)>, b: Option<(u64, T)>) -> Option<(u64, T)> {
    a.into_iter().chain(b).min_by_key(|(seed, _)| *seed)
}

impl Verdict<'_> {
    /// The verdict on the seeds of both, which must be of one test. The order makes no difference.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        self.played += other.played;
        self.broke = earlier(self.broke, other.broke);
        self.limited = earlier(self.limited, other.limited);
        for (mine, theirs) in self.tallies.iter_mut().zip(other.tallies) {
            mine.held += theirs.held;
            mine.first_held = mine.first_held.into_iter().chain(theirs.first_held).min();
            mine.first_missed = earlier(mine.first_missed.take(), theirs.first_missed);
        }
        self
    }

    /// Whether every story played to its end within the limits, and every expectation was met.
    pub fn passed(&self) -> bool {
        self.broke.is_none() && self.failures().is_empty()
    }

    /// The lowest seed whose story could not go on, and why.
    pub fn error(&self) -> Option<(u64, &Error)> {
        self.broke.as_ref().map(|(seed, error)| (*seed, error))
    }

    /// The first limit that a story reached, if any did, and each expectation that was not met.
    pub fn failures(&self) -> Vec<TestFailure> {
        let limit = self.limited.clone().map(|(seed, message)| TestFailure { seed, message });
        let expectations = self.test.written().expectations.iter().zip(&self.tallies);
        let unmet = expectations.filter_map(|(it, tally)| self.failure(it, tally));
        limit.into_iter().chain(unmet).collect()
    }

    fn failure(&self, expectation: &Expectation, tally: &Tally) -> Option<TestFailure> {
        let wanted = expectation.share.clone().unwrap_or(100.0..=100.0);
        let share = tally.held as f64 * 100.0 / self.played.max(1) as f64;
        let (seed, instead) = match &tally.first_missed {
            Some((seed, instead)) if share < *wanted.start() => (*seed, instead.as_str()),
            _ if share > *wanted.end() => {
                (tally.first_held?, "it held, which it should do less often")
            }
            _ => return None,
        };
        let Expectation { origin, text, .. } = expectation;
        let bounds = expectation.share.as_ref().map(|_| {
            format!(" ({share:.1}%, and {:.1}% to {:.1}% is wanted)", wanted.start(), wanted.end())
        });
        let message = format!(
            "{origin}: {text} held on {} of {} seeds{}\non seed {seed}, {instead}",
            tally.held,
            self.played,
            bounds.unwrap_or_default()
        );
        Some(TestFailure { seed, message })
    }
}
