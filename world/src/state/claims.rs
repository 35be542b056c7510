//! Who is busy with what. Acts meet here, and nowhere else.

use crate::{Channels, Thing};
use alloc::vec::Vec;
use core::num::NonZeroU8;
use serde::{Deserialize, Serialize};
use slotmap::Key;

slotmap::new_key_type! {
    /// The key of an act in progress, in the runner's table of them.
    pub struct ActKey;
}

/// Which of the runtime's sources of intentions an act belongs to. Only that source takes its end for news of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceId(NonZeroU8);

impl SourceId {
    /// Stands for the source of an act that a conversation has asked for, which is no source's own.
    pub const NOBODY: Self = Self(NonZeroU8::MAX);

    /// The source at this index in the runtime's list.
    pub const fn at(index: u8) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index))
    }

    /// Its index in the runtime's list.
    pub fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

/// How strongly an act is wanted. A later rank overrules an earlier one. Any source may propose at any rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rank {
    /// A character's own plan.
    Plan,
    /// Talk, and whatever else fills idle time. It is level with a plan.
    Social,
    /// A character's reaction.
    Reaction,
    /// The director.
    Director,
    /// The player.
    Player,
    /// The game has the character, and there is no act.
    Game,
}

impl Rank {
    /// The rank that it counts as against another's claim.
    #[inline]
    pub fn level(self) -> Self {
        if self == Self::Social { Self::Plan } else { self }
    }
}

/// How far an act may go while the director has yet to rule on it. With none of these can it take effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leeway {
    /// Its performer stays where they are.
    Stand,
    /// Its performer walks to its target, and claims nobody.
    Walk,
    /// It claims its partners too. It does not start, and if it has started it does not end.
    Meet,
}

impl crate::form::Plain for Leeway {}

/// An act's claim on a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hold {
    /// The act that holds it.
    pub act: ActKey,
    /// The act's source, if the thing is its performer.
    pub performs_for: Option<SourceId>,
    /// That act's rank.
    pub rank: Rank,
    /// It has claimed two characters or more.
    pub joint: bool,
    /// Its action is not interruptible.
    pub firm: bool,
}

impl Hold {
    /// Whether this gives way to a claim of `rank`. `wanted` is for a character who is wanted for
    /// somebody else's act.
    #[inline]
    pub fn yields_to(&self, rank: Rank, wanted: bool) -> bool {
        if self.firm && rank < Rank::Player {
            return false;
        }
        let (rank, own) = (rank.level(), self.rank.level());
        rank > own || (rank == own && wanted && !self.joint)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    /// By channel. Only those that are `held` mean anything.
    pub(super) holds: [Hold; Channels::NAMES.len()],
    pub(super) held: Channels,
    /// How many acts are using this mark.
    pub(super) seated: u32,
}

impl Claim {
    /// The channels whose holds are of this act, whether or not they are still held.
    #[inline(always)]
    fn naming(&self, act: ActKey) -> Channels {
        let bit = |(index, hold): (u32, &Hold)| {
            u64::from(hold.act.data().as_ffi() == act.data().as_ffi()) << index
        };
        Channels::of_bits((0..).zip(&self.holds).map(bit).sum())
    }
}

/// Which act holds each part of each thing, and how many use each mark.
#[derive(Clone, Debug, Default)]
pub struct Claims(pub(super) Vec<Claim>);

impl Claims {
    /// Makes room for so many things.
    pub fn grow(&mut self, things: usize) {
        let (act, rank) = (ActKey::default(), Rank::Plan);
        let blank = Hold { act, performs_for: None, rank, joint: false, firm: false };
        self.0.resize(things, Claim { holds: [blank; _], held: Channels::NONE, seated: 0 });
    }

    /// The holds on any of these channels. One that has several comes once for each.
    #[inline]
    pub fn holds(&self, thing: Thing, channels: Channels) -> impl Iterator<Item = &Hold> {
        let claim = &self.0[thing.index()];
        claim.held.shared_with(channels).indices().map(|index| &claim.holds[index])
    }

    /// Whether anything but `act` holds any of these channels.
    #[inline]
    pub fn is_held_by_another(&self, thing: Thing, channels: Channels, act: ActKey) -> bool {
        let claim = &self.0[thing.index()];
        claim.held.shared_with(channels).without(claim.naming(act)) != Channels::NONE
    }

    /// The hold of the act that `who` is performing for a source, at this rank.
    #[inline]
    pub fn own_hold(&self, who: Thing, source: SourceId, rank: Rank) -> Option<Hold> {
        let is_it = |hold: &&Hold| hold.rank == rank && hold.performs_for == Some(source);
        self.holds(who, Channels::ALL).find(is_it).copied()
    }

    /// Whether every channel is held by something other than `act`.
    #[inline]
    pub fn is_wholly_taken(&self, thing: Thing, act: Option<ActKey>) -> bool {
        let claim = &self.0[thing.index()];
        claim.held == Channels::ALL && claim.holds.iter().all(|hold| Some(hold.act) != act)
    }

    /// Gives these channels of a thing to a hold, whatever held them before.
    #[inline]
    pub fn take(&mut self, thing: Thing, channels: Channels, hold: Hold) {
        let claim = &mut self.0[thing.index()];
        claim.held = claim.held.with(channels);
        if channels == Channels::ALL {
            claim.holds = [hold; _];
        } else {
            channels.indices().for_each(|index| claim.holds[index] = hold);
        }
    }

    /// Takes those of these channels that nothing holds. True if there were any.
    pub fn take_free(&mut self, thing: Thing, channels: Channels, hold: Hold) -> bool {
        let free = channels.without(self.0[thing.index()].held);
        self.take(thing, free, hold);
        free != Channels::NONE
    }

    /// Whether the game has this character.
    pub fn is_held(&self, who: Thing) -> bool {
        self.holds(who, Channels::LEGS).any(|hold| hold.rank == Rank::Game)
    }

    /// Frees every channel of a thing that `act` holds.
    #[inline]
    pub fn release(&mut self, thing: Thing, act: ActKey) {
        let claim = &mut self.0[thing.index()];
        claim.held = claim.held.without(claim.naming(act));
    }

    /// How many acts are using a mark.
    pub fn seated(&self, mark: Thing) -> u32 {
        self.0[mark.index()].seated
    }

    /// Counts one more act as using a mark.
    pub fn sit(&mut self, mark: Thing) {
        self.0[mark.index()].seated += 1;
    }

    /// Counts one fewer act as using a mark.
    pub fn stand(&mut self, mark: Thing) {
        self.0[mark.index()].seated -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hold(act: u64, rank: Rank) -> Hold {
        let act = slotmap::KeyData::from_ffi(act).into();
        Hold { act, performs_for: Some(SourceId::at(0)), rank, joint: false, firm: false }
    }

    #[test]
    fn a_hold_yields_to_a_higher_rank_and_to_its_own_only_if_alone_and_wanted() {
        let plan = hold(1, Rank::Plan);
        assert!(plan.yields_to(Rank::Reaction, false));
        assert!(!plan.yields_to(Rank::Social, false) && plan.yields_to(Rank::Social, true));
        assert!(!Hold { joint: true, ..plan }.yields_to(Rank::Plan, true));
        assert!(!hold(1, Rank::Director).yields_to(Rank::Reaction, true));
        let firm = Hold { firm: true, ..plan };
        assert!(!firm.yields_to(Rank::Director, true) && firm.yields_to(Rank::Player, false));
    }

    #[test]
    fn two_acts_share_a_body_by_its_channels_and_each_frees_only_its_own() {
        let (mut claims, ann) = (Claims::default(), Thing(1));
        let (talk, walk) = (hold(1, Rank::Social), hold(2, Rank::Plan));
        claims.grow(2);
        claims.take(ann, Channels::VOICE, talk);
        assert!(
            !claims.is_wholly_taken(ann, None) && !claims.take_free(ann, Channels::VOICE, walk)
        );
        assert!(claims.take_free(ann, Channels::ALL, walk));
        assert!(claims.is_wholly_taken(ann, None) && !claims.is_wholly_taken(ann, Some(walk.act)));
        assert_eq!(claims.own_hold(ann, SourceId::at(0), Rank::Plan), Some(walk));
        assert_eq!(claims.own_hold(ann, SourceId::at(1), Rank::Plan), None);
        claims.release(ann, walk.act);
        assert_eq!(Vec::from_iter(claims.holds(ann, Channels::ALL)), [&talk]);
    }
}
