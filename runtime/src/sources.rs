//! The sources of intentions: whoever proposes acts. To add one, implement [`Source`] in a module, and list it below.

pub(crate) mod director;
pub(crate) mod narrator;
mod plans;
pub(crate) mod player;
mod reactions;

pub(crate) use plans::Plans;

use crate::{
    Error,
    commit::{Committer, Occurrence},
    compiled::Compiled,
    stored::{Fields, Parts},
    tick::TickContext,
};
use greenroom_behaviors::{ActRunner, Proposal, Report};
use greenroom_world::{
    Act, ActKey, Change, Fault, Loader, Phase, Rank, SourceId, Thing, Tick, World,
};

/// When in a round a source is asked for its proposals.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    /// First, and once more before a cut. If it does anything, endings and goals are judged again.
    React,
    /// Next. If it proposes anything, that is settled before any later turn is given.
    Direct,
    /// Together with the player and the characters' plans.
    Decide,
    /// Only when nobody else has anything more to do in this tick.
    Idle,
}

/// A story whose world and acts have been loaded, for a source to load itself into.
pub(crate) struct Loading<'a> {
    pub(crate) compiled: &'a Compiled,
    pub(crate) world: &'a World,
    pub(crate) runner: &'a ActRunner,
    /// The first tick that has not been played.
    pub(crate) next_tick: Tick,
    /// What the sources wrote into the save.
    pub(crate) fields: &'a Parts<'a>,
}

/// Something that wants acts performed. It listens as the story is committed, and proposes in its turn.
///
/// A hook is called between two commits and never within one. It has no way to the other sources: only `propose` has.
#[allow(unused_variables, reason = "a hook that is left out does nothing")]
pub(crate) trait Source {
    /// When it is asked to propose.
    fn turn() -> Turn
    where
        Self: Sized;

    /// Proposes acts, by giving [`Committer::propose`] each [`Listed::proposal`].
    /// True if it has done anything, and so it must be false in the end.
    fn propose(tick: &mut TickContext) -> Result<bool, Fault>
    where
        Self: Sized;

    /// The next tick that must be played for its sake. Ticks that nobody asks for are skipped.
    fn next_due(&self, compiled: &Compiled, now: Tick) -> Option<Tick> {
        None
    }

    /// Whether it needs another round in this tick.
    fn has_work(&self, compiled: &Compiled) -> bool {
        false
    }

    /// A tick begins.
    fn begin_tick(&mut self, compiled: &Compiled, now: Tick) {}

    /// The runner has reported something, which has not been committed yet. The end of an act says which source it was for.
    fn on_report(&mut self, cx: &mut Committer, report: &Report) {}

    /// An act has started or ended, and the world is still as it was before.
    fn before_effect(&mut self, cx: &mut Committer, occurrence: &Occurrence) {}

    /// An act has started or ended, and has had any effect.
    fn after_effect(&mut self, cx: &mut Committer, phase: Phase, act: &Act) {}

    /// Something in the world has changed.
    fn on_change(&mut self, cx: &Committer, change: Change) {}

    /// Every change of one commit has been heard. `cause` is the outermost event that they came of, or no act.
    fn after_changes(&mut self, cx: &Committer, cause: ActKey) {}

    /// The story has cut to another scene, and every act has been stopped.
    fn on_cut(&mut self, now: Tick) {}

    /// Makes room for each thing that there now is.
    fn grow(&mut self, compiled: &Compiled, world: &World) {}

    /// A thing has been spawned at the index of one that was forgotten, so there is room for it already.
    fn renew(&mut self, cx: &Committer, thing: Thing) {}

    /// These things, which are in order, have left the story for good, and their indices will be used again.
    ///
    /// The world has forgotten them, and no act has them. Work that does not have them must go on undisturbed.
    fn forget(&mut self, cx: &mut Committer, things: &[Thing]);

    /// Gives back the memory that the first tick of a large story took.
    fn shrink(&mut self) {}

    /// Writes its state under names of its own. Declare it with `saved!`, or destructure `self`, so that a new field cannot be forgotten.
    fn save(&self, world: &World, compiled: &Compiled, fields: &mut Fields);

    /// Reads that state back. A save from before the source was added has none of its names.
    fn load(&mut self, loader: &mut Loader, story: &Loading) -> Result<(), Error>;
}

/// A source's place in the list below, by which it knows its own acts.
pub(crate) trait Listed {
    const ID: SourceId;

    /// An act of this source's, that no reaction led to.
    fn proposal(act: Act, rank: Rank) -> Proposal {
        Proposal { act, source: Self::ID, rank, chain: 0 }
    }
}

macro_rules! sources {
    ($($name:ident: $source:ty,)*) => {
        /// One of each source.
        #[derive(Clone, Default)]
        pub(crate) struct Sources { $(pub(crate) $name: $source,)* }

        #[allow(non_camel_case_types)]
        enum Index { $($name,)* }

        $(impl Listed for $source { const ID: SourceId = SourceId::at(Index::$name as u8); })*

        /// Each source's name, which a save gives for its acts.
        pub(crate) const NAMES: &[&str] = &[$(stringify!($name)),*];

        // These are inlined so that the calls become direct, and those of empty hooks vanish.
        impl Sources {
            #[inline(always)]
            pub(crate) fn each(&mut self, mut visit: impl FnMut(&mut dyn Source)) {
                $(visit(&mut self.$name);)*
            }

            #[inline(always)]
            pub(crate) fn inspect(&self, mut visit: impl FnMut(&dyn Source)) {
                $(visit(&self.$name);)*
            }
        }

        impl TickContext<'_> {
            /// Asks each source whose turn this is. True if any has done anything.
            #[inline(always)]
            pub(crate) fn give_turn(&mut self, turn: Turn) -> Result<bool, Fault> {
                Ok($((<$source>::turn() == turn && <$source as Source>::propose(self)?))|*)
            }
        }
    };
}

// Within one turn or hook, they go in this order.
sources! {
    reactions: reactions::Reactions,
    director: greenroom_narrative::Director,
    narrator: greenroom_talk::Narrator,
    player: player::Player,
    plans: plans::Plans,
}

/// The source that a save names for an act. One that names none had a source for each rank.
pub(crate) fn saved_source(name: Option<&str>, rank: Rank) -> Option<SourceId> {
    let name = name.unwrap_or(match rank {
        Rank::Plan | Rank::Reaction => "plans",
        Rank::Social => "narrator",
        Rank::Director => "director",
        Rank::Player | Rank::Game => "player",
    });
    NAMES.iter().position(|own| *own == name).map(|index| SourceId::at(index as u8))
}
