//! Randomness that depends on the seed and on names, and on nothing else.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

/// One ChaCha stream of a story's seed. Its owner keeps a counter, and asks for that roll.
#[derive(Clone, Copy, Debug)]
pub struct Dice {
    seed: u64,
    stream: u64,
}

impl Dice {
    /// The stream for one `purpose` of the thing whose name hashes to `name`.
    #[inline]
    pub fn new(seed: u64, purpose: &str, name: u64) -> Self {
        Self { seed, stream: mix(hash_text(purpose), name) }
    }

    /// The number at this position in the stream.
    pub fn roll(self, counter: u64) -> u64 {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        let mut chacha = ChaCha8Rng::from_seed(key);
        chacha.set_stream(self.stream);
        chacha.set_word_pos(u128::from(counter) * 2);
        chacha.next_u64()
    }
}

/// A hash that is the same on every platform and in every release: FNV-1a, then stirred.
#[inline]
pub fn hash_text(text: &str) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    mix(text.bytes().fold(0xcbf2_9ce4_8422_2325, step), 0)
}

/// Spreads one roll over many uses: each `salt` gives an unrelated number.
#[inline]
pub fn mix(roll: u64, salt: u64) -> u64 {
    let mut x = (roll.rotate_left(23) ^ salt.wrapping_mul(0xd6e8_feb8_6659_fd93))
        .wrapping_add(0x9e37_79b9_7f4a_7c15);
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

/// A roll as a number from 0 up to 1.
#[inline]
pub(crate) fn unit(roll: u64) -> f64 {
    (roll >> 11) as f64 / (1u64 << 53) as f64
}
