//! Paused searches and dead ends in a save, as a run of numbers in a string.
//!
//! A search has read the world at many ticks, so only its own tables can say where it has got to. They
//! go by index, and so are read back only into the very scenario and cast that they were made in.

use crate::{Barrier, PlanLibrary, context::Obstacles, instances::Id};
use alloc::vec::Vec;
use greenroom_world::{
    ANYTHING, Bindings, Cause, Fact, Failure, FieldId, Map, Others, Thing, Value, Viewpoint, Watch,
    WatchMask, limits::Limit,
};

/// Writes the tables of a search.
#[derive(Default)]
pub(crate) struct Packer {
    pub(crate) text: greenroom_world::Packer,
    /// Each instance's place in the save's list of them.
    pub(crate) places: Map<Id, u32>,
    /// The things to look out for, and whether any has been written.
    pub(crate) sought: Vec<Thing>,
    pub(crate) has_met: bool,
}

/// Reads what a [`Packer`] wrote.
pub(crate) struct Unpacker<'a> {
    pub(crate) library: &'a PlanLibrary,
    pub(crate) text: greenroom_world::Unpacker<'a>,
    /// What became of each instance in the save's list.
    pub(crate) ids: &'a [Option<Id>],
}

/// Something that can be written as numbers.
pub(crate) trait Pack: Sized {
    fn pack(&self, to: &mut Packer);
    fn unpack(from: &mut Unpacker) -> Option<Self>;
}

impl Packer {
    pub(crate) fn put(&mut self, value: &impl Pack) -> &mut Self {
        value.pack(self);
        self
    }
}

impl Unpacker<'_> {
    pub(crate) fn get<T: Pack>(&mut self) -> Option<T> {
        T::unpack(self)
    }
}

impl Pack for u64 {
    fn pack(&self, to: &mut Packer) {
        to.text.number(*self);
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        from.text.number()
    }
}

/// Packs a type as another: `Type as Other: |own| to the other, |other| back to an option of its own`.
macro_rules! pack_as {
    ($($own:ty as $other:ty: $there:expr, $back:expr;)*) => {$(
        impl $crate::packing::Pack for $own {
            fn pack(&self, to: &mut $crate::packing::Packer) {
                let there: fn(&Self) -> $other = $there;
                to.put(&there(self));
            }

            fn unpack(from: &mut $crate::packing::Unpacker) -> Option<Self> {
                let back: fn($other) -> Option<Self> = $back;
                back(from.get()?)
            }
        }
    )*};
}

/// Packs a struct as its fields, all of which must be named.
macro_rules! pack_fields {
    ($($own:ty { $($field:ident),* })*) => {$(
        impl $crate::packing::Pack for $own {
            fn pack(&self, to: &mut $crate::packing::Packer) {
                $(to.put(&self.$field);)*
            }

            fn unpack(from: &mut $crate::packing::Unpacker) -> Option<Self> {
                Some(Self { $($field: from.get()?),* })
            }
        }
    )*};
}

pub(crate) use {pack_as, pack_fields};

pack_as! {
    u32 as u64: |&it| it.into(), |it| it.try_into().ok();
    bool as u64: |&it| it.into(), |it| Some(it != 0);
    // A round number has only its highest bits set, which this makes the lowest.
    f64 as u64: |it| it.to_bits().swap_bytes(), |it| Some(f64::from_bits(it.swap_bytes()));

    FieldId as u32: |it| it.0, |it| Some(FieldId(it));
    Viewpoint as Thing: |it| it.believer(), |it| Some(Viewpoint::of(it));
    WatchMask as (u64, u64): |it| it.bits().into(), |it| Some(WatchMask::of_bits(it.into()));
    Cause as (u32, u32): cause_as_numbers, cause_of_numbers;
}

pack_fields! {
    Fact { field, of, to }
    Barrier { node, cast, cause }
    Obstacles { met, may_pass, circular }
}

impl Pack for Thing {
    fn pack(&self, to: &mut Packer) {
        to.has_met |= to.sought.contains(self);
        to.text.thing(*self);
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        from.text.thing()
    }
}

/// A pair's second is packed as a thing is. Each before the last of several has a mark in front, which no fact has as a thing.
impl Pack for Others {
    fn pack(&self, to: &mut Packer) {
        let count = self.things().count();
        for (nth, thing) in (1..).zip(self.things().chain((count == 0).then_some(Thing::NONE))) {
            if nth < count {
                ANYTHING.pack(to);
            }
            thing.pack(to);
        }
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        let mut things = Vec::new();
        loop {
            match from.get()? {
                ANYTHING => things.push(from.get()?),
                last => return Some(things.into_iter().chain([last]).collect()),
            }
        }
    }
}

impl Pack for Value {
    fn pack(&self, to: &mut Packer) {
        to.has_met |= to.sought.iter().any(|&it| Self::from_thing(it) == *self);
        to.put(&self.bits().rotate_left(16));
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        from.get().map(|it: u64| Self::of_bits(it.rotate_right(16)))
    }
}

fn cause_as_numbers(cause: &Cause) -> (u32, u32) {
    match *cause {
        Cause::Guarded(op) => (0, op),
        Cause::RuledOut(op) => (1, op),
        Cause::Uncast => (2, 0),
        Cause::Unreachable => (3, 0),
        // A mind reaches only these two.
        Cause::GaveUp(limit) => (4, (limit == Limit::SearchRecursion).into()),
        Cause::Failed(Failure::Missing(thing)) => (5, thing.0),
        Cause::Failed(Failure::Blocked(thing)) => (6, thing.0),
        Cause::Failed(Failure::Unmet(op)) => (7, op),
        Cause::Failed(Failure::Unsuccessful(op)) => (8, op),
        Cause::Failed(Failure::Behavior) => (9, 0),
        Cause::Failed(Failure::TimedOut) => (10, 0),
        Cause::Failed(Failure::Engine(excuse)) => (11, excuse),
        Cause::Failed(Failure::Unanswered) => (12, 0),
        Cause::Failed(Failure::Unthought) => (13, 0),
        Cause::Failed(Failure::Inert(who)) => (16, who.0),
        Cause::Failed(Failure::Hindered(None)) => (14, 0),
        Cause::Failed(Failure::Hindered(Some(excuse))) => (15, excuse),
    }
}

fn cause_of_numbers((sort, number): (u32, u32)) -> Option<Cause> {
    Some(match sort {
        0 => Cause::Guarded(number),
        1 => Cause::RuledOut(number),
        2 => Cause::Uncast,
        3 => Cause::Unreachable,
        4 => Cause::GaveUp(if number == 0 { Limit::SearchNodes } else { Limit::SearchRecursion }),
        5 => Cause::Failed(Failure::Missing(Thing(number))),
        6 => Cause::Failed(Failure::Blocked(Thing(number))),
        7 => Cause::Failed(Failure::Unmet(number)),
        8 => Cause::Failed(Failure::Unsuccessful(number)),
        9 => Cause::Failed(Failure::Behavior),
        10 => Cause::Failed(Failure::TimedOut),
        11 => Cause::Failed(Failure::Engine(number)),
        12 => Cause::Failed(Failure::Unanswered),
        13 => Cause::Failed(Failure::Unthought),
        16 => Cause::Failed(Failure::Inert(Thing(number))),
        14 => Cause::Failed(Failure::Hindered(None)),
        15 => Cause::Failed(Failure::Hindered(Some(number))),
        _ => return None,
    })
}

impl Pack for Id {
    fn pack(&self, to: &mut Packer) {
        let place = to.places.get(self).copied().unwrap_or(u32::MAX);
        to.put(&place);
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        *from.ids.get(from.get::<u32>()? as usize)?
    }
}

impl Pack for Bindings {
    fn pack(&self, to: &mut Packer) {
        to.has_met |= self.has_any(&to.sought);
        to.text.cast(self);
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        from.text.cast()
    }
}

impl Pack for Watch {
    fn pack(&self, to: &mut Packer) {
        // No mind asks for the last two.
        let Self { mask, until, others, beliefs: _, follows_facts: _ } = self;
        to.put(mask).put(until).put(others);
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        Some(Self { mask: from.get()?, until: from.get()?, others: from.get()?, ..Self::default() })
    }
}

impl<A: Pack, B: Pack> Pack for (A, B) {
    fn pack(&self, to: &mut Packer) {
        to.put(&self.0).put(&self.1);
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        Some((from.get()?, from.get()?))
    }
}

impl<T: Pack> Pack for Option<T> {
    fn pack(&self, to: &mut Packer) {
        self.iter().fold(to.put(&self.is_some()), |to, it| to.put(it));
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        if from.get()? { from.get().map(Some) } else { Some(None) }
    }
}

impl<T: Pack> Pack for Vec<T> {
    fn pack(&self, to: &mut Packer) {
        self.iter().fold(to.put(&(self.len() as u64)), |to, it| to.put(it));
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        (0..from.get::<u64>()?).map(|_| from.get()).collect()
    }
}
