//! Lists the ways to fill roles, depth first, so that a caller can prune as each role is filled.

use crate::{Bindings, Thing};
use core::convert::Infallible;

#[derive(Clone, Default)]
struct OpenRole<L> {
    slot: usize,
    candidates: L,
    /// The index of the candidate to try next.
    next: usize,
}

/// Each way to fill some roles from a list of candidates for each, in order: the last role changes fastest.
///
/// It allocates nothing. `L` is a slice of things, or a vector.
#[derive(Clone)]
pub struct Fillings<L> {
    roles: [OpenRole<L>; Bindings::SLOTS],
    count: usize,
    filled: usize,
    has_begun: bool,
    cast: Bindings,
}

/// A filling as far as it has got.
#[derive(Clone, Copy)]
pub struct PartialFilling<'a> {
    /// The roles that have been filled, with those that were given.
    pub cast: &'a Bindings,
    /// How many roles have been filled.
    pub filled: usize,
    /// The thing in the last of those, or none if there are none.
    pub last: Thing,
}

impl PartialFilling<'_> {
    /// Whether the last thing has another role too.
    pub fn repeats(&self) -> bool {
        self.last.is_some() && self.cast.0.iter().filter(|&&it| it == self.last).count() > 1
    }
}

impl<L: AsRef<[Thing]> + Default> Fillings<L> {
    /// Begins with the roles that are `given`. Each of `roles` is a slot to fill, and its candidates.
    #[inline]
    pub fn new(given: Bindings, roles: impl IntoIterator<Item = (usize, L)>) -> Self {
        let mut all =
            Self { roles: Default::default(), count: 0, filled: 0, has_begun: false, cast: given };
        for (role, (slot, candidates)) in all.roles.iter_mut().zip(roles) {
            *role = OpenRole { slot, candidates, next: 0 };
            all.count += 1;
        }
        all
    }

    /// How many fillings there are in all, or `usize::MAX` if there are more.
    #[inline]
    pub fn total(&self) -> usize {
        let sizes = self.roles[..self.count].iter().map(|role| role.candidates.as_ref().len());
        sizes.fold(1, usize::saturating_mul)
    }

    /// The next filling that `admits` lets through at every stage, from no role filled to all.
    /// Nothing that begins with a stage that it refuses is looked at.
    #[inline]
    pub fn try_next<E>(
        &mut self,
        mut admits: impl FnMut(PartialFilling) -> Result<bool, E>,
    ) -> Result<Option<Bindings>, E> {
        while !core::mem::replace(&mut self.has_begun, true) || self.advance() {
            let last = self.roles[..self.filled].last().map(|role| self.cast.0[role.slot]);
            let last = last.unwrap_or_default();
            if !admits(PartialFilling { cast: &self.cast, filled: self.filled, last })? {
                continue;
            } else if self.filled == self.count {
                return Ok(Some(self.cast));
            }
            self.roles[self.filled].next = 0;
            self.filled += 1;
        }
        Ok(None)
    }

    /// The next filling whose candidates all pass a test.
    #[inline]
    pub fn next_where(&mut self, admits: impl Fn(Thing) -> bool) -> Option<Bindings> {
        // A late role with no candidates would otherwise be found so for each filling of the rest.
        let is_hopeless = !self.has_begun && self.total() == 0;
        let Ok(next) = self.try_next::<Infallible>(|it| {
            Ok(if it.filled == 0 { !is_hopeless } else { admits(it.last) })
        });
        next
    }

    /// All of the fillings, beginning at one that `roll` picks and going round.
    pub fn rotated(self, roll: u64) -> impl Iterator<Item = Bindings>
    where
        L: Clone,
    {
        let first = (roll % self.total().max(1) as u64) as usize;
        let (mut from, mut rest) = (self.clone(), first);
        if first > 0 {
            for role in from.roles[..from.count].iter_mut().rev() {
                let candidates = role.candidates.as_ref();
                from.cast.0[role.slot] = candidates[rest % candidates.len()];
                (role.next, rest) = (rest % candidates.len() + 1, rest / candidates.len());
            }
            from.roles[from.count - 1].next -= 1;
            (from.filled, from.has_begun) = (from.count, true);
        }
        from.chain(self.take(first))
    }

    /// Gives the last role in hand its next candidate, or if it has no more, the role before it. False if none has.
    #[inline]
    fn advance(&mut self) -> bool {
        while let Some(role) = self.roles[..self.filled].last_mut() {
            let thing = role.candidates.as_ref().get(role.next).copied();
            role.next += 1;
            self.cast.0[role.slot] = thing.unwrap_or_default();
            if thing.is_some() {
                return true;
            }
            self.filled -= 1;
        }
        false
    }
}

impl<L: AsRef<[Thing]> + Default> Iterator for Fillings<L> {
    type Item = Bindings;

    #[inline]
    fn next(&mut self) -> Option<Bindings> {
        self.next_where(|_| true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::{vec, vec::Vec};

    /// The first role is given as 9, and these are the candidates for those after it.
    fn fillings(roles: &[&[u32]]) -> Fillings<Vec<Thing>> {
        let things = roles.iter().map(|role| role.iter().copied().map(Thing).collect());
        Fillings::new(Bindings::of(Thing(9)), (1..).zip(things))
    }

    fn digits(cast: Bindings) -> u32 {
        cast.things().fold(0, |number, thing| number * 10 + thing.0)
    }

    #[test]
    fn the_last_role_changes_fastest() {
        let all = |roles| Vec::from_iter(fillings(roles).map(digits));
        assert_eq!(all(&[&[1, 2], &[3, 4, 5]]), [913, 914, 915, 923, 924, 925]);
        assert_eq!(all(&[]), [9]);
    }

    #[test]
    fn a_role_with_no_candidates_ends_it_at_once() {
        let many = &Vec::from_iter(1..10_000)[..];
        assert_eq!(fillings(&[many, many, many, many, &[]]).next(), None);
    }

    #[test]
    fn nothing_under_a_refused_stage_is_looked_at() {
        let (mut all, mut seen, mut found) = (fillings(&[&[1, 2, 3], &[1, 3]]), vec![], vec![]);
        let mut admits = |it: PartialFilling| {
            seen.push(digits(*it.cast));
            Ok::<_, ()>(it.last != Thing(2) && !it.repeats())
        };
        while let Some(cast) = all.try_next(&mut admits).unwrap() {
            found.push(digits(cast));
        }
        assert_eq!((seen, found), (vec![9, 91, 911, 913, 92, 93, 931, 933], vec![913, 931]));
    }

    #[test]
    fn a_rotation_has_each_filling_once() {
        let all = fillings(&[&[1, 2], &[3], &[4, 5, 6]]);
        for roll in 0..13 {
            let mut expected = Vec::from_iter(all.clone());
            expected.rotate_left(roll % 6);
            assert_eq!(Vec::from_iter(all.clone().rotated(roll as u64)), expected);
        }
    }
}
