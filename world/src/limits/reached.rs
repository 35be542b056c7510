//! The limits after which a story goes on. Reaching one may change what happens, so the journal says so.

use crate::{Act, ActionId};
use core::fmt;
use serde::{Deserialize, Serialize};

/// A limit that a story can reach and go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    /// Nodes in one search: [`SEARCH_SIZE`](super::SEARCH_SIZE).
    SearchNodes,
    /// Recursive calls in one solution: [`SEARCH_RECURSION`](super::SEARCH_RECURSION).
    SearchRecursion,
    /// Reactions that one character owes: [`PENDING_REACTIONS`](super::PENDING_REACTIONS).
    PendingReactions,
    /// Turns in the search for someone: [`PURSUIT`](super::PURSUIT).
    Pursuit,
    /// The player's acts that are waiting: [`ATTEMPTS`](super::ATTEMPTS).
    Attempts,
    /// Values of one number that are planned over: [`COUNTED`](super::COUNTED).
    CountedValues,
    /// Work in one of the director's searches: [`DIRECTOR_WORK`](super::DIRECTOR_WORK).
    DirectorWork,
    /// Work for one ruling: [`RULING_WORK`](super::RULING_WORK).
    RulingWork,
    /// Searches for one answer that a ruling needs: [`RULING_TRIES`](super::RULING_TRIES).
    RulingTries,
    /// Ways to cast events from a crowd: [`CROWD_CASTS`](super::CROWD_CASTS).
    CrowdCasts,
    /// Ways to cast events: [`GROUND_EVENTS`](super::GROUND_EVENTS).
    EventCasts,
    /// Characters tried for an interception: [`INTERCEPTORS`](super::INTERCEPTORS).
    Interceptors,
    /// Acts that the player may be making for: [`OFFERS`](super::OFFERS).
    Threats,
    /// Matches waiting for one step of a pattern: [`PARTIAL_MATCHES`](super::PARTIAL_MATCHES).
    PartialMatches,
    /// Metres in a way: from [`LEAST_METRES`](super::LEAST_METRES) to [`METRES`](super::METRES).
    WayLength,
    /// Different reasons for failed cues: [`EXCUSES`](super::EXCUSES).
    Excuses,
    /// Letters in one such reason: [`EXCUSE_LETTERS`](super::EXCUSE_LETTERS).
    ExcuseLetters,
    /// Bytes in a text that a fact holds: [`TEXT_BYTES`](super::TEXT_BYTES).
    TextBytes,
}

/// The part of a scenario that reached a [`Limit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    /// The character, the director or the engine, and nothing narrower.
    Nothing,
    /// A plan node, by its index in the scenario's.
    Node(u32),
    /// An act.
    Act(Act),
    /// A pattern that is sifted for, by its action.
    Pattern(ActionId),
    /// One of the expectations of the test that is being played, by the test's index and its own.
    Expectation(u32, u32),
}

impl Limit {
    /// Its name in the journal, the most that it allows, and what that counts.
    fn row(self) -> (&'static str, u64, &'static str) {
        use super::*;
        match self {
            Self::SearchNodes => ("search_nodes", SEARCH_SIZE as u64, "nodes in one search"),
            Self::SearchRecursion => {
                ("search_recursion", SEARCH_RECURSION.into(), "recursive calls")
            }
            Self::PendingReactions => {
                ("pending_reactions", PENDING_REACTIONS as u64, "reactions waiting")
            }
            Self::Pursuit => ("pursuit", PURSUIT as u64, "places looked in and changes of course"),
            Self::Attempts => ("attempts", ATTEMPTS as u64, "acts waiting their turn"),
            Self::CountedValues => ("counted_values", COUNTED as u64, "values of one number"),
            Self::DirectorWork => {
                ("director_work", DIRECTOR_WORK, "units of work in one search, whatever its budget")
            }
            Self::RulingWork => ("ruling_work", RULING_WORK, "units of work for one ruling"),
            Self::RulingTries => (
                "ruling_tries",
                RULING_TRIES.into(),
                "searches for one ruling that the story has outrun",
            ),
            Self::CrowdCasts => {
                ("crowd_casts", CROWD_CASTS as u64, "ways to cast events from a crowd")
            }
            Self::EventCasts => ("event_casts", GROUND_EVENTS as u64, "ways to cast events"),
            Self::Interceptors => {
                ("interceptors", INTERCEPTORS as u64, "characters tried for an interception")
            }
            Self::Threats => ("threats", OFFERS as u64, "acts that the player may be making for"),
            Self::PartialMatches => {
                ("partial_matches", PARTIAL_MATCHES as u64, "matches waiting for one step")
            }
            Self::WayLength => {
                ("way_length", METRES as u64, "metres in a way, which has 0.01 at least")
            }
            Self::TextBytes => ("text_bytes", TEXT_BYTES as u64, "bytes in a text"),
            Self::Excuses => ("excuses", EXCUSES as u64, "different reasons for failed cues"),
            Self::ExcuseLetters => {
                ("excuse_letters", EXCUSE_LETTERS as u64, "letters in the reason for a failed cue")
            }
        }
    }

    /// Its name in the journal.
    pub fn name(self) -> &'static str {
        self.row().0
    }

    /// The most that it allows.
    pub fn most(self) -> u64 {
        self.row().1
    }

    /// What the story does about it.
    pub fn consequence(self) -> &'static str {
        match self {
            Self::SearchNodes => "it is given up",
            Self::SearchRecursion => "any way that takes more is passed over",
            Self::PendingReactions => "it is not performed",
            Self::Pursuit => "the act fails",
            Self::Attempts => "it is refused",
            Self::CountedValues
            | Self::DirectorWork
            | Self::RulingWork
            | Self::RulingTries
            | Self::CrowdCasts
            | Self::EventCasts => "no plan is found, though there may be one",
            Self::Interceptors | Self::Threats => "nobody is sent",
            Self::PartialMatches => "a further match is not followed",
            Self::WayLength => "the nearest length within that is used",
            Self::Excuses => "this one is left out",
            Self::ExcuseLetters | Self::TextBytes => "the rest is cut off",
        }
    }
}

/// As in `the limit of 200 recursive calls`.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, most, what) = self.row();
        write!(f, "the limit of {most} {what}")
    }
}
