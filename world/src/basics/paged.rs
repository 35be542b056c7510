//! An ordered map for tables that grow with the length of a story.

use crate::Thing;
use alloc::{sync::Arc, vec::Vec};

/// A page is split when it has this many rows.
const ROWS: usize = 64;

/// A key of a [`Paged`] map.
pub(crate) trait Key: Copy + Ord {
    /// The thing in it that came into the story last.
    fn newest(&self) -> Thing;
}

#[derive(Clone, Debug)]
struct Page<K, V> {
    /// No key in this page is less, unless it is the first page.
    least: K,
    /// No key in it has a newer thing.
    newest: Thing,
    /// In order. There is at least one.
    rows: Arc<Vec<(K, V)>>,
}

/// An ordered map that is kept in small pages, which its clones share.
///
/// No change copies more than a page, so that neither growing nor a copy of the world costs one tick the whole table.
#[derive(Clone, Debug)]
pub(crate) struct Paged<K, V>(Vec<Page<K, V>>);

impl<K, V> Default for Paged<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Key, V: Clone + Default> Page<K, V> {
    fn of(rows: Vec<(K, V)>) -> Self {
        let newest = rows.iter().map(|(key, _)| key.newest()).max().unwrap_or_default();
        Self { least: rows[0].0, newest, rows: Arc::new(rows) }
    }

    #[inline]
    fn find(&self, key: &K) -> Result<usize, usize> {
        self.rows.binary_search_by(|(own, _)| own.cmp(key))
    }
}

impl<K: Key, V: Clone + Default> Paged<K, V> {
    #[inline]
    fn page_of(&self, key: &K) -> usize {
        self.0.partition_point(|page| page.least <= *key).saturating_sub(1)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<&V> {
        let page = self.0.get(self.page_of(key))?;
        page.find(key).ok().map(|at| &page.rows[at].1)
    }

    /// The value under a key, which is the default if there was none.
    pub(crate) fn entry(&mut self, key: K) -> &mut V {
        if self.0.is_empty() {
            self.0.push(Page::of(alloc::vec![(key, V::default())]));
        }
        let mut index = self.page_of(&key);
        if self.0[index].rows.len() >= ROWS {
            let rows = Arc::make_mut(&mut self.0[index].rows);
            let (later, least) = (Page::of(rows.split_off(ROWS / 2)), rows[0].0);
            rows.shrink_to_fit();
            self.0[index].least = least;
            self.0.insert(index + 1, later);
            index = self.page_of(&key);
        }
        let page = &mut self.0[index];
        let (found, rows) = (page.find(&key), Arc::make_mut(&mut page.rows));
        let at = found.unwrap_or_else(|at| {
            (page.least, page.newest) = (page.least.min(key), page.newest.max(key.newest()));
            if rows.len() == rows.capacity() {
                rows.reserve_exact(ROWS / 8);
            }
            rows.insert(at, (key, V::default()));
            at
        });
        &mut rows[at].1
    }

    pub(crate) fn remove(&mut self, key: &K) -> Option<V> {
        let index = self.page_of(key);
        let at = self.0.get(index)?.find(key).ok()?;
        let (_, value) = Arc::make_mut(&mut self.0[index].rows).remove(at);
        if self.0[index].rows.is_empty() {
            self.0.remove(index);
        }
        Some(value)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &(K, V)> {
        self.0.iter().flat_map(|page| page.rows.iter())
    }

    /// Every row from a key on.
    pub(crate) fn from(&self, key: K) -> impl Iterator<Item = &(K, V)> {
        let rows = self.0[self.page_of(&key)..].iter().flat_map(|page| page.rows.iter());
        rows.skip_while(move |(own, _)| *own < key)
    }

    /// The keys that are `wanted`, each of which has `thing` or a newer one in it. Pages of older things are not read.
    pub(crate) fn keys_from_thing(&self, thing: Thing, wanted: impl Fn(&K) -> bool) -> Vec<K> {
        let pages = self.0.iter().filter(|page| page.newest >= thing);
        pages.flat_map(|page| page.rows.iter()).map(|(key, _)| *key).filter(wanted).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mix;
    use alloc::collections::BTreeMap;

    impl Key for u32 {
        fn newest(&self) -> Thing {
            Thing(*self)
        }
    }

    #[test]
    fn it_holds_what_an_ordinary_map_does_and_a_clone_is_left_as_it_was() {
        let (mut paged, mut plain) = (Paged::<u32, u64>::default(), BTreeMap::new());
        let mut copies = Vec::new();
        for roll in (0..6_000).map(|step| mix(step, 1)) {
            let key = (roll >> 8) as u32 % 700;
            match roll % 100 {
                0 => copies.push((paged.clone(), plain.clone())),
                1..40 => assert_eq!(paged.remove(&key), plain.remove(&key)),
                _ => {
                    *paged.entry(key) += 1;
                    *plain.entry(key).or_default() += 1;
                }
            }
            assert_eq!(paged.get(&key), plain.get(&key));
        }
        for (paged, plain) in copies {
            assert!(paged.iter().copied().eq(plain.clone()));
            assert!(paged.from(300).map(|it| &it.0).eq(plain.range(300..).map(|it| it.0)));
            let late = paged.keys_from_thing(Thing(600), |&key| key >= 600);
            assert!(late.iter().eq(plain.range(600..).map(|it| it.0)));
        }
    }
}
