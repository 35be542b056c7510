//! What many stories add up to.

use crate::{
    Take,
    catalogue::Item,
    detectors::Trouble,
    observer::{Beat, Hindrance, Observer},
    sketch::{Count, Every, Lowest, Merge},
};
use greenroom_runtime::Story;
use serde::{Deserialize, Serialize};

/// Up to so many distinct stories are counted exactly. Past that, the estimate's standard error is 1.6%.
const HASHES: usize = 4096;
/// The paths of so many stories are kept.
pub(crate) const SAMPLE: usize = 1000;
const TROUBLES: usize = 100;
const FINDS: usize = 10;

/// One story of the sample.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Path {
    pub(crate) beats: Vec<Beat>,
    pub(crate) ending: Option<u32>,
}

/// No seed is in two tallies.
impl Merge for Path {
    fn merge(&mut self, other: Self) {
        *self = other;
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) played: u64,
    /// Under none are those that ran out of time, or broke.
    pub(crate) endings: Every<Option<u32>, Count>,
    pub(crate) ticks: u128,
    /// The fewest ticks and the most.
    pub(crate) extremes: Option<(u32, u32)>,
    /// By [`bucket`].
    pub(crate) lengths: Every<u32, u64>,
    pub(crate) plots: Lowest<u64, (), HASHES>,
    /// By seed.
    pub(crate) paths: Lowest<u64, Path, SAMPLE>,
    /// By item: how many stories covered it.
    pub(crate) covered: Vec<u64>,
    /// Those of an item that any story has covered are incomplete, and mean nothing.
    pub(crate) hindrances: Every<(Item, Hindrance), Count>,
    pub(crate) troubles: Lowest<Trouble, Count, TROUBLES>,
    pub(crate) found: u64,
    pub(crate) finds: Lowest<(usize, u64), Count, FINDS>,
}

/// The least of the seconds that are counted together with these: each alone up to 256, and then to eight binary figures.
pub(crate) fn bucket(seconds: u32) -> u32 {
    let dropped = (u32::BITS - seconds.leading_zeros()).saturating_sub(8);
    seconds >> dropped << dropped
}

impl Tally {
    pub(crate) fn new(items: usize) -> Self {
        Self { covered: vec![0; items], ..Self::default() }
    }

    pub(crate) fn add(&mut self, observer: &Observer, story: &Story, take: &Take) {
        let (ticks, ending) = (story.world().now, story.ending_index());
        self.played += 1;
        self.ticks += u128::from(ticks);
        self.stretch((ticks, ticks));
        self.endings.0.entry(ending).or_default().add(take, (ticks, 0));
        *self.lengths.0.entry(bucket(ticks / story.scenario().ticks_per_second())).or_default() +=
            1;
        self.plots.entry(observer.plot);
        if let Some(path) = self.paths.entry(take.seed) {
            *path = Path { beats: observer.beats.clone(), ending };
        }
        observer.covered.iter().for_each(|&item| self.covered[item as usize] += 1);
        for &(item, hindrance, tick, who) in &observer.hindrances {
            self.hindrances.0.entry((item, hindrance)).or_default().add(take, (tick, who.0));
        }
        for &(trouble, tick, who) in &observer.detectors.cases {
            self.troubles.entry(trouble).into_iter().for_each(|it| it.add(take, (tick, who.0)));
        }
        if let Some(tick) = observer.found_at {
            self.found += 1;
            self.finds.entry(take.rank()).into_iter().for_each(|it| it.add(take, (tick, 0)));
        }
    }

    fn stretch(&mut self, (least, most): (u32, u32)) {
        self.extremes =
            Some(self.extremes.map_or((least, most), |own| (own.0.min(least), own.1.max(most))));
    }
}

impl Merge for Tally {
    fn merge(&mut self, other: Self) {
        self.played += other.played;
        self.ticks += other.ticks;
        self.found += other.found;
        other.extremes.into_iter().for_each(|it| self.stretch(it));
        self.endings.merge(other.endings);
        self.lengths.merge(other.lengths);
        self.plots.merge(other.plots);
        self.paths.merge(other.paths);
        self.covered.iter_mut().zip(other.covered).for_each(|(own, more)| *own += more);
        self.hindrances.merge(other.hindrances);
        self.hindrances.0.retain(|(item, _), _| self.covered[*item as usize] == 0);
        self.troubles.merge(other.troubles);
        self.finds.merge(other.finds);
    }
}
