//! What has changed lately, of all that a rule's live conjuncts could read.

use crate::Rulebook;
use alloc::collections::VecDeque;
use greenroom_world::{Change, ChangeDigest, Thing, Tick, Watch, WatchMask};

/// Whoever has missed more changes than this judges everything again.
const REMEMBERED: usize = 256;

/// What some conditions read. It may overstate.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    mask: WatchMask,
    until: Tick,
    /// They read someone else's mind, or where someone is standing.
    is_wide: bool,
}

impl Reading {
    pub(crate) fn of(watch: &Watch, who: Thing) -> Self {
        let is_wide = watch.others.iter().any(|&other| other != who);
        Self { mask: watch.mask, until: watch.until.unwrap_or(Tick::MAX), is_wide }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Changes {
    recent: VecDeque<Change>,
    version: u64,
}

/// The changes that one character has yet to take in.
pub(crate) struct Digest {
    /// To the truth and to their own mind.
    own: ChangeDigest,
    /// To those, and to anyone else's mind.
    all: ChangeDigest,
}

impl Changes {
    #[inline]
    pub(crate) fn hear(&mut self, rules: &Rulebook, changes: Change) {
        let matters = match changes {
            Change::Fact(fact) | Change::Belief(_, fact) => rules.reads & fact.field.bit() != 0,
            Change::Motion(_) | Change::Senses(_) | Change::History => rules.reads_bodies,
            Change::Knowledge(..) | Change::Presence | Change::Layout | Change::Cut => true,
        };
        if matters {
            if self.recent.len() == REMEMBERED {
                self.recent.pop_front();
            }
            self.recent.push_back(changes);
            self.version += 1;
        }
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn since(&self, version: u64, who: Thing) -> Digest {
        let missed = (self.version - version) as usize;
        let own = ChangeDigest::new(missed > self.recent.len());
        let mut digest = Digest { all: own.clone(), own };
        for &change in self.recent.iter().rev().take(missed) {
            digest.all.add(change);
            if !change.is_mental() || change.subject() == who {
                digest.own.add(change);
            }
        }
        digest
    }
}

impl Digest {
    #[inline]
    pub(crate) fn upsets(&self, reading: &Reading, now: Tick) -> bool {
        reading.until <= now
            || if reading.is_wide { &self.all } else { &self.own }.hits(&reading.mask)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use greenroom_world::{Fact, FieldId, Viewpoint};

    const ANN: Thing = Thing(7);
    const BO: Thing = Thing(8);
    const READ: Fact = Fact { field: FieldId(4), of: Thing(9), to: Thing::NONE };
    const UNREAD: Fact = Fact { of: Thing(10), ..READ };

    /// Whether Ann, who has read one fact, must judge it again after these changes.
    fn upsets(heard: &[Change], watch: &mut Watch) -> bool {
        let (mut changes, rules) =
            (Changes::default(), Rulebook { reads: READ.field.bit(), ..Rulebook::default() });
        changes.hear(&rules, Change::Fact(READ));
        let version = changes.version();
        heard.iter().for_each(|&change| changes.hear(&rules, change));
        watch.mask.add(READ);
        changes.since(version, ANN).upsets(&Reading::of(watch, ANN), 5)
    }

    #[test]
    fn a_reading_is_upset_by_a_later_change_to_what_it_read_or_by_its_time() {
        assert!(upsets(&[Change::Fact(READ)], &mut Watch::default()));
        assert!(!upsets(&[Change::Fact(UNREAD)], &mut Watch::default()));
        assert_eq!(
            [5, 6].map(|it| upsets(&[], &mut Watch { until: Some(it), ..Watch::default() })),
            [true, false]
        );
    }

    #[test]
    fn a_change_in_another_mind_upsets_only_a_reading_of_others() {
        let belief = |who| [Change::Belief(Viewpoint::of(who), READ)];
        let mut watch = Watch::default();
        assert!(upsets(&belief(ANN), &mut watch) && !upsets(&belief(BO), &mut watch));
        watch.follow(BO);
        assert!(upsets(&belief(BO), &mut watch));
    }

    #[test]
    fn whoever_has_missed_more_than_is_remembered_judges_everything_again() {
        assert!(!upsets(&[Change::Fact(UNREAD); REMEMBERED], &mut Watch::default()));
        assert!(upsets(&[Change::Fact(UNREAD); REMEMBERED + 1], &mut Watch::default()));
    }
}
