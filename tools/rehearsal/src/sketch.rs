//! Summaries of bounded size, which come out the same in whatever order they are fed and merged.

use crate::Take;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;

pub(crate) trait Merge {
    fn merge(&mut self, other: Self);
}

impl Merge for () {
    fn merge(&mut self, (): Self) {}
}

impl Merge for u64 {
    fn merge(&mut self, other: Self) {
        *self += other;
    }
}

/// How many stories had something, and the least of them, with the tick and the character that it came to there.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Count {
    pub(crate) stories: u64,
    pub(crate) first: Take,
    pub(crate) moment: (u32, u32),
}

impl Count {
    #[inline]
    pub(crate) fn add(&mut self, take: &Take, moment: (u32, u32)) {
        if self.stories == 0 || take.rank() < self.first.rank() {
            (self.first, self.moment) = (take.clone(), moment);
        }
        self.stories += 1;
    }
}

impl Merge for Count {
    fn merge(&mut self, other: Self) {
        if other.stories > 0 && (self.stories == 0 || other.first.rank() < self.first.rank()) {
            (self.first, self.moment) = (other.first, other.moment);
        }
        self.stories += other.stories;
    }
}

/// The entries with the `MOST` lowest keys. A key that is among those of the whole is among those
/// of each part that has it, so its value is exact.
#[derive(Clone, Debug)]
pub(crate) struct Lowest<K, V, const MOST: usize>(pub(crate) BTreeMap<K, V>);

/// A map whose keys the scenario bounds.
pub(crate) type Every<K, V> = Lowest<K, V, { usize::MAX }>;

impl<K, V, const MOST: usize> Default for Lowest<K, V, MOST> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord, V: Default, const MOST: usize> Lowest<K, V, MOST> {
    #[inline]
    pub(crate) fn has_room_for(&self, key: &K) -> bool {
        self.0.len() < MOST || self.0.last_key_value().is_some_and(|(last, _)| key <= last)
    }

    /// None if the key is too high to be kept.
    #[inline]
    pub(crate) fn entry(&mut self, key: K) -> Option<&mut V> {
        if !self.has_room_for(&key) {
            return None;
        } else if self.0.len() == MOST && !self.0.contains_key(&key) {
            self.0.pop_last();
        }
        Some(self.0.entry(key).or_default())
    }
}

impl<K: Ord, V: Default + Merge, const MOST: usize> Merge for Lowest<K, V, MOST> {
    fn merge(&mut self, other: Self) {
        for (key, value) in other.0 {
            if let Some(own) = self.entry(key) {
                own.merge(value);
            }
        }
    }
}

impl<const MOST: usize> Lowest<u64, (), MOST> {
    /// How many different hashes it has been given, and whether that is an estimate. Hashes are
    /// spread evenly, so the more there are, the lower lies the last that is kept.
    pub(crate) fn distinct(&self) -> (u64, bool) {
        match self.0.last_key_value() {
            Some((&last, ())) if self.0.len() == MOST => {
                let estimate = (((MOST as u128) - 1) << 64) / (u128::from(last) + 1);
                (u64::try_from(estimate).unwrap_or(u64::MAX).max(MOST as u64), true)
            }
            _ => (self.0.len() as u64, false),
        }
    }
}

/// As a list of pairs, since JSON's keys can only be text.
impl<K: Serialize, V: Serialize, const MOST: usize> Serialize for Lowest<K, V, MOST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

impl<'de, K: Ord + Deserialize<'de>, V: Deserialize<'de>, const MOST: usize> Deserialize<'de>
    for Lowest<K, V, MOST>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<(K, V)>::deserialize(deserializer).map(|pairs| Self(pairs.into_iter().collect()))
    }
}

/// Wilson's 95% interval for a share.
pub(crate) fn interval(count: u64, of: u64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let n = of.max(1) as f64;
    let (share, z2) = (count as f64 / n, Z * Z / n);
    let spread = Z * (share * (1.0 - share) / n + z2 / (4.0 * n)).sqrt();
    [-spread, spread].map(|it| rounded(((share + z2 / 2.0 + it) / (1.0 + z2)).clamp(0.0, 1.0)))
}

/// To nine places, which tells one story in a billion from none.
pub(crate) fn rounded(number: f64) -> f64 {
    (number * 1e9).round() / 1e9
}

#[cfg(test)]
mod tests {
    use super::*;
    use greenroom_world::mix;

    #[test]
    fn an_estimate_of_distinct_hashes_is_close_and_the_same_however_they_are_split() {
        let of = |numbers: &mut dyn Iterator<Item = u64>| {
            let mut sketch = Lowest::<u64, (), 4096>::default();
            numbers.for_each(|it| _ = sketch.entry(mix(it % 200_000, 1)));
            sketch
        };
        let (whole, mut odd) = (of(&mut (0..300_000)), of(&mut (1..300_000).rev().step_by(2)));
        odd.merge(of(&mut (0..300_000).step_by(2)));
        let (count, is_estimate) = whole.distinct();
        assert!(is_estimate && count.abs_diff(200_000) < 10_000, "{count}");
        assert_eq!((odd.0.len(), odd.distinct()), (4096, whole.distinct()));
        assert_eq!(of(&mut (0..4000).chain(0..50)).distinct(), (4000, false));
    }

    #[test]
    fn intervals_are_wilsons() {
        let to_a_thousandth = |count, of| interval(count, of).map(|it| (it * 1000.0).round());
        assert_eq!(to_a_thousandth(50, 100), [404.0, 596.0]);
        assert_eq!(to_a_thousandth(0, 10), [0.0, 278.0]);
        assert_eq!(to_a_thousandth(10, 10), [722.0, 1000.0]);
    }
}
