//! Sifting, in a save.

use super::{Job, Sifter};
use crate::compiled::Compiled;
use greenroom_narrative::{SavedMatcher, SavedTrial, SequenceMatcher, Trial};
use greenroom_world::{Act, Loader, SavedAct, Saver, Tick};
use serde::{Deserialize, Serialize};

/// The acts that sifting had not finished with.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SavedBacklog {
    /// Each one's tick, and its trials, each with the index of its saved matcher.
    jobs: Vec<(Tick, Vec<(usize, SavedTrial)>)>,
    settled: usize,
    told: Vec<SavedAct>,
}

impl SavedBacklog {
    pub(crate) fn is_empty(&self) -> bool {
        self.jobs.is_empty()
    }
}

impl Sifter {
    pub(crate) fn save(
        &self,
        saver: Saver,
        compiled: &Compiled,
    ) -> (Vec<SavedMatcher>, SavedBacklog) {
        // A test is not carried on from a save. What is found is committed in the same tick, and the rest follow from the jobs.
        let Self {
            named,
            backlog,
            settled,
            told,
            expected: _,
            test: _,
            late: _,
            size: _,
            reached: _,
        } = self;
        let now = backlog.front().map_or(saver.now, |job| job.tick);
        // With a backlog, every way is saved, so that each keeps its index.
        let matchers =
            named.iter().zip(&compiled.patterns).filter_map(|(matcher, (action, sequence))| {
                matcher.save((saver.model.action(*action), sequence), now, self.is_behind())
            });
        let job = |Job { tick, trials }: &Job| {
            (*tick, trials.iter().map(|(way, it)| (*way, it.save())).collect())
        };
        let jobs = backlog.iter().map(job).collect();
        (
            matchers.collect(),
            SavedBacklog { jobs, settled: *settled, told: saver.each::<Act>(told) },
        )
    }

    pub(crate) fn load(
        &mut self,
        loader: &mut Loader,
        compiled: &Compiled,
        (matchers, backlog): (&[SavedMatcher], &SavedBacklog),
    ) {
        let mut ways: Vec<Option<usize>> = Vec::new();
        for saved in matchers {
            let way = compiled.patterns.iter().enumerate().position(|(way, (action, sequence))| {
                let action = compiled.model.action(*action);
                loader.same_name(&action.name, &saved.pattern)
                    && saved.fits(sequence, action.roles.len())
                    && !ways.contains(&Some(way))
            });
            match way {
                Some(way) => {
                    let (action, sequence) = &compiled.patterns[way];
                    self.named[way] = SequenceMatcher::load(
                        loader,
                        (compiled.model.action(*action), sequence),
                        saved,
                    );
                }
                None => loader.note(format!(
                    "the pattern \"{}\" has changed, and is looked for afresh",
                    saved.pattern
                )),
            }
            ways.push(way);
        }
        let SavedBacklog { jobs, settled, told } = backlog;
        for (tick, trials) in jobs {
            let trial = |(at, saved): &(usize, SavedTrial)| {
                let way = (*ways.get(*at)?)?;
                Some((way, Trial::load(loader, &compiled.patterns[way].1, saved)?))
            };
            self.backlog
                .push_back(Job { tick: *tick, trials: trials.iter().filter_map(trial).collect() });
        }
        self.size = self.backlog.iter().map(Job::size).sum();
        self.settled = self.backlog.len().min(*settled);
        self.told = loader.each::<Act>(told).collect();
    }
}
