//! Long tables in a save, as runs of numbers in a string.
//!
//! A thing goes by its place in the save's one list of names, which [`Loader::numbered`](crate::Loader::numbered) reads.

use crate::{Bindings, Thing};
use alloc::{string::String, vec::Vec};

/// A number is written five bits to a letter, the lowest first. Its last letter is from the first half of these.
const LETTERS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVabcdefghijklmnopqrstuvwxyzWXYZ-_";

/// By byte: its index in [`LETTERS`], or 64 if it is not there.
const DIGITS: [u8; 256] = {
    let (mut digits, mut at) = ([64; 256], 0);
    while at < LETTERS.len() {
        digits[LETTERS[at] as usize] = at as u8;
        at += 1;
    }
    digits
};

/// What is added to a thing's index, so that the two marks at the top of the range are short too.
const MARKS: u32 = 2;

/// Writes numbers, things and casts as text.
#[derive(Default)]
pub struct Packer {
    letters: Vec<u8>,
    last: Bindings,
}

impl Packer {
    /// Writes a whole number.
    #[inline]
    pub fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        let mut number = number.into();
        while number >= 32 {
            self.letters.push(LETTERS[32 + (number % 32) as usize]);
            number /= 32;
        }
        self.letters.push(LETTERS[number as usize]);
        self
    }

    /// Writes the length of a list, or an index into one.
    #[inline]
    pub fn length(&mut self, length: usize) -> &mut Self {
        self.number(length as u64)
    }

    /// Writes a thing.
    #[inline]
    pub fn thing(&mut self, thing: Thing) -> &mut Self {
        self.number(thing.0.wrapping_add(MARKS))
    }

    /// Writes a thing by how far it is from the `last`, which it then becomes. Those who have to do with each other are mostly declared together.
    #[inline]
    pub fn step(&mut self, last: &mut Thing, thing: Thing) -> &mut Self {
        let step = thing.0.wrapping_sub(core::mem::replace(last, thing).0).cast_signed();
        self.number(((step << 1) ^ (step >> 31)).cast_unsigned())
    }

    /// Writes a cast, but for what it begins with that the last one did too.
    pub fn cast(&mut self, cast: &Bindings) -> &mut Self {
        let length = cast.0.iter().rposition(|it| it.is_some()).map_or(0, |last| last + 1);
        let same = (0..length).take_while(|&at| cast.0[at] == self.last.0[at]).count();
        self.length(length * (Bindings::SLOTS + 1) + same).last = *cast;
        cast.0[same..length].iter().fold(self, |packer, &thing| packer.thing(thing))
    }

    /// All that has been written.
    pub fn finish(self) -> String {
        String::from_utf8(self.letters).expect("every letter is ASCII")
    }
}

/// Reads what a [`Packer`] wrote. Each method gives none if the text has run out or makes no sense.
pub struct Unpacker<'a> {
    letters: &'a [u8],
    last: Bindings,
}

impl<'a> Unpacker<'a> {
    /// Begins on a text.
    pub fn new(text: &'a str) -> Self {
        Self { letters: text.as_bytes(), last: Bindings::default() }
    }

    /// Whether all has been read.
    pub fn is_empty(&self) -> bool {
        self.letters.is_empty()
    }

    /// Reads a whole number.
    #[inline]
    pub fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(5) {
            let digit = DIGITS[usize::from(*self.letters.split_off_first()?)];
            number |= u64::from(digit % 32) << shift;
            match digit {
                0..32 => return Some(number),
                32..64 => {}
                _ => return None,
            }
        }
        None
    }

    /// Reads a whole number of 32 bits at most.
    #[inline]
    pub fn small(&mut self) -> Option<u32> {
        self.number()?.try_into().ok()
    }

    /// Reads a thing, by the index that it had in the story that was saved.
    #[inline]
    pub fn thing(&mut self) -> Option<Thing> {
        Some(Thing(self.small()?.wrapping_sub(MARKS)))
    }

    /// Reads a thing that was written as a [step](Packer::step) from the `last`, which it then becomes.
    #[inline]
    pub fn step(&mut self, last: &mut Thing) -> Option<Thing> {
        let step = self.small()?;
        last.0 = last.0.wrapping_add((step >> 1) ^ (step & 1).wrapping_neg());
        Some(*last)
    }

    /// Reads a cast, whose things are as [`Self::thing`] gives them.
    pub fn cast(&mut self) -> Option<Bindings> {
        let both = self.small()? as usize;
        let (length, same) = (both / (Bindings::SLOTS + 1), both % (Bindings::SLOTS + 1));
        let mut cast = self.last.then(same, &Bindings::default());
        for slot in cast.0.get_mut(same..length)? {
            *slot = self.thing()?;
        }
        self.last = cast;
        Some(cast)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::act::FORGOTTEN;

    #[test]
    fn what_is_packed_comes_back_and_what_is_cut_short_gives_none() {
        let (numbers, mut packer) = ([0, 31, 32, 1 << 40, u64::MAX], Packer::default());
        let long = Bindings::of(Thing(900)).with(2, FORGOTTEN).with(7, Thing(3));
        let casts =
            [long, long.with(7, Thing(4)), Bindings::of(Thing(900)), Bindings::default(), long];
        numbers.iter().zip(&casts).for_each(|(&number, cast)| _ = packer.number(number).cast(cast));
        let text = packer.finish();
        let read = |text| {
            let mut unpacker = Unpacker::new(text);
            (0..5).map(|_| unpacker.number().zip(unpacker.cast())).collect::<Option<Vec<_>>>()
        };
        assert_eq!(read(&text), Some(numbers.into_iter().zip(casts).collect()));
        assert_eq!([read(&text[..text.len() - 1]), read("0 ")], [None, None]);
    }

    #[test]
    fn a_step_either_way_comes_back_and_a_short_one_is_one_letter() {
        let things = [9_000, 9_015, 9_000, 0, u32::MAX, 1 << 31, 3].map(Thing);
        let (mut packer, mut last) = (Packer::default(), Thing(9_001));
        things.iter().for_each(|&it| _ = packer.step(&mut last, it));
        let (text, mut last) = (packer.finish(), Thing(9_001));
        let mut unpacker = Unpacker::new(&text);
        assert_eq!(things.map(|_| unpacker.step(&mut last)), things.map(Some));
        assert!(text.starts_with("1UT"), "{text}");
    }
}
