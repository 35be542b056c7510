//! Cuts a take down to the fewest moves that still lead to its trouble.

use crate::{Take, detectors::Trouble, observer::Observer};

/// How many stories may be played in trying every smaller set of moves.
const TRIALS: usize = 300;

/// No one move can be left out of what this gives.
pub(crate) fn shrink(observer: &mut Observer, take: &Take, trouble: Trouble) -> Take {
    let of = |kept: &[usize]| Take {
        seed: take.seed,
        moves: kept.iter().map(|&it| take.moves[it].clone()).collect(),
    };
    let mut fails = |kept: &[usize]| {
        observer.replay(&of(kept));
        !observer.was_refused && observer.detectors.cases.iter().any(|(own, ..)| *own == trouble)
    };
    let mut kept = pare((0..take.moves.len()).collect(), &mut fails);
    // Moves that it could not do without may have a shorter substitute among those that went.
    let smaller = (1..kept.len()).flat_map(|size| subsets(take.moves.len(), size));
    if let Some(fewer) = smaller.take(TRIALS).find(|it| fails(it)) {
        kept = fewer;
    }
    of(&kept)
}

/// Leaves out runs of moves, the longest first, until not one can go.
fn pare(mut kept: Vec<usize>, fails: &mut impl FnMut(&[usize]) -> bool) -> Vec<usize> {
    let mut run = kept.len();
    while run > 0 {
        let (before, mut at) = (kept.len(), 0);
        while at < kept.len() {
            let without = [&kept[..at], &kept[(at + run).min(kept.len())..]].concat();
            if fails(&without) { kept = without } else { at += run }
        }
        run = if run == 1 && kept.len() < before { 1 } else { run / 2 };
    }
    kept
}

/// Each ascending choice of `size` of the numbers under `count`.
fn subsets(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors(Some((0..size).collect::<Vec<_>>()), move |last| {
        let at = (0..size).rev().find(|&at| last[at] + (size - at) < count)?;
        Some(last[..at].iter().copied().chain(last[at] + 1..).take(size).collect())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paring_keeps_what_is_needed_and_no_more() {
        let mut needs = |kept: &[usize]| [3, 17, 18].iter().all(|it| kept.contains(it));
        assert_eq!(pare((0..40).collect(), &mut needs), [3, 17, 18]);
        assert_eq!(pare((0..5).collect(), &mut |_| true), [0; 0]);
    }

    #[test]
    fn every_subset_comes_once() {
        assert_eq!(
            subsets(4, 2).collect::<Vec<_>>(),
            [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]
        );
    }
}
