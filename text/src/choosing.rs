//! Which option of a choice is said.

use alloc::vec::Vec;
use greenroom_world::{Dice, mix};
use smallvec::SmallVec;

pub(crate) enum Chooser {
    Dice(Dice),
    Each(Odometer),
}

/// Goes through every combination of choices, one wording at a time.
#[derive(Default)]
pub(crate) struct Odometer {
    /// For each choice in the order met: the option to take, and how many there are.
    wheels: Vec<(usize, usize)>,
    met: usize,
}

impl Odometer {
    pub(crate) fn take(&mut self, count: usize) -> usize {
        if self.met == self.wheels.len() {
            self.wheels.push((0, count));
        }
        self.met += 1;
        self.wheels[self.met - 1].0
    }

    /// Set for the next wording, if there is one.
    pub(crate) fn advance(mut self) -> Option<Self> {
        let last = self.wheels.iter().rposition(|(option, count)| option + 1 < *count)?;
        self.wheels.truncate(last + 1);
        self.wheels[last].0 += 1;
        Some(Self { met: 0, ..self })
    }
}

impl Chooser {
    /// The option for the `nth` time that a choice is come to, and how often that one has come before.
    /// With no salt they come in order.
    pub(crate) fn choose(&mut self, salt: Option<u64>, count: usize, nth: u64) -> (usize, u64) {
        // Each option comes once in a round.
        let (round, turn) = (nth / count as u64, (nth % count as u64) as usize);
        let so_far = nth.min(count as u64 - 1);
        match self {
            Self::Dice(dice) => salt.map_or((so_far as usize, nth - so_far), |salt| {
                (order(*dice, salt, count, round)[turn], round)
            }),
            Self::Each(odometer) => (odometer.take(count), 0),
        }
    }
}

/// The order of the options in one round. It never opens with the one that closed the last.
fn order(dice: Dice, salt: u64, count: usize, round: u64) -> SmallVec<[usize; 8]> {
    let shuffled = |round: u64| {
        let roll = mix(dice.roll(round), salt);
        let mut order: SmallVec<[usize; 8]> = (0..count).collect();
        order.sort_by_key(|&option| mix(roll, option as u64));
        order
    };
    // Two options can only take turns.
    if count <= 2 || round == 0 {
        return shuffled(0);
    }
    let mut order = shuffled(round);
    if order[0] == shuffled(round - 1)[count - 1] {
        order.swap(0, 1);
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dice(seed: u64) -> Chooser {
        Chooser::Dice(Dice::new(seed, "wording", 0))
    }

    #[test]
    fn each_option_comes_once_in_a_round_and_never_twice_running() {
        for (seed, count) in (0..50).flat_map(|seed| (2..6).map(move |count| (seed, count))) {
            let turns = 0..6 * count as u64;
            let said = Vec::from_iter(turns.map(|nth| dice(seed).choose(Some(7), count, nth).0));
            assert!(said.windows(2).all(|it| it[0] != it[1]), "{said:?}");
            assert!(said.chunks(count).all(|it| (0..count).all(|n| it.contains(&n))), "{said:?}");
        }
    }

    #[test]
    fn options_in_order_stay_on_the_last_and_count_its_repeats() {
        let said = [0, 1, 2, 3, 4].map(|nth| dice(1).choose(None, 3, nth));
        assert_eq!(said, [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]);
    }

    #[test]
    fn the_odometer_meets_every_wording_once_though_a_choice_is_within_another() {
        let (mut next, mut wordings) = (Some(Odometer::default()), Vec::new());
        while let Some(mut odometer) = next {
            let outer = odometer.take(2);
            wordings.push((outer, (outer == 0).then(|| odometer.take(3))));
            next = odometer.advance();
        }
        assert_eq!(wordings, [(0, Some(0)), (0, Some(1)), (0, Some(2)), (1, None)]);
    }
}
