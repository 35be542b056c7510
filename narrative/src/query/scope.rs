//! What is searched next when a search has found no plan, so that "impossible" is said only with a proof.
//!
//! A search leaves out most of a crowd, and all but so many values of a number. So it is first asked whether the goals would be out
//! of reach whatever those who were left out did, and if not, more are called. Then, if a number has values that were left out, two more
//! searches ask whether that could have mattered: can any event take it to one, and would there be a plan if it were no obstacle?
//!
//! Those who all differ cannot stand for each other in a proof, and even a sample of them is dear to ground. So such a story's list
//! is planned as a goal of the pool is before more are called: for a small circle, with only the casts that the goals demand.

use super::{Answer, NoPlan};
use crate::{
    DirectorView,
    casting::{Breadth, Shortlist},
    grounding::{Aim, Problem},
};
use alloc::{format, string::String};
use greenroom_world::{Fact, limits::Limit};

/// How often a circle is widened before the whole crowd is looked at.
const CIRCLES: u32 = 2;
/// A sample that has more casts than this is not grounded until the circles have been tried.
const DEAR_CASTS: usize = 2_000;

/// What one search of a query takes in.
#[derive(Clone)]
pub(super) struct Scope {
    pub(super) breadth: Breadth,
    /// More have been called, since the first would not do.
    pub(super) is_widened: bool,
    /// If it has gone back to the circles, the breadth that it was about to try.
    turned_back_at: Option<Breadth>,
    /// Why the last search found no plan, while it is asked what that shows.
    pending: Option<(String, Question)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Question {
    /// Is there none even if those who were left out do all that they might?
    Hopeless,

    /// Can an event take a number past the values that are counted?
    Overflows,
    /// Is there a plan if numbers like this one, which can be, are no obstacle?
    Matters(Fact),
}

pub(super) enum Next {
    Answer(Answer),
    /// The same ground events are to be searched for something else.
    Search,
    /// The events are to be grounded again.
    Ground,
}

impl Scope {
    pub(super) fn new(breadth: Breadth) -> Self {
        Self { breadth, is_widened: false, turned_back_at: None, pending: None }
    }

    pub(super) fn aim(&self) -> Aim {
        match self.pending {
            None | Some((_, Question::Matters(_))) => Aim::Plan,
            Some((_, Question::Hopeless)) => Aim::Proof,
            Some((_, Question::Overflows)) => Aim::Overflow,
        }
    }

    /// Whether the search is for a plan to play, and not for whether there could be one.
    pub(super) fn is_in_earnest(&self) -> bool {
        self.pending.is_none()
    }

    /// Goes back to the first circle, if it has not been there, and this shortlist is dear, or is a further sample. False if it does not.
    pub(super) fn turns_back_from(&mut self, shortlist: &Shortlist) -> bool {
        let Breadth::Wide(level) = self.breadth else { return false };
        let turns = !self.has_turned_back()
            && ((level > 0 && !shortlist.is_faithful) || shortlist.casts() > DEAR_CASTS);
        if turns {
            (self.turned_back_at, self.breadth) = (Some(self.breadth), Breadth::Close(0));
        }
        turns
    }

    pub(super) fn has_turned_back(&self) -> bool {
        self.turned_back_at.is_some()
    }

    pub(super) fn ignores_numbers(&self) -> bool {
        matches!(self.pending, Some((_, Question::Matters(_))))
    }

    /// Has more called.
    pub(super) fn widen(&mut self) {
        self.breadth = match self.breadth {
            Breadth::Close(level) if level + 1 < CIRCLES => Breadth::Close(level + 1),
            Breadth::Close(_) => self.turned_back_at.unwrap_or(Breadth::Wide(0)),
            Breadth::Wide(level) => Breadth::Wide(level + 1),
            Breadth::Everyone => Breadth::Everyone,
        };
        self.is_widened = true;
    }

    /// Takes in what came of the last search, which was of this problem.
    pub(super) fn next(&mut self, view: DirectorView, problem: &Problem, answer: Answer) -> Next {
        let is_proved = matches!(answer, Answer::None(NoPlan { limit: None, .. }));
        match (self.pending.take(), answer) {
            (Some((_, Question::Hopeless)), answer) if is_proved => Next::Answer(answer),

            (Some((why, _)), _) if is_proved => Next::Answer(Answer::None(NoPlan::proved(why))),
            (Some((why, Question::Overflows)), answer) => {
                let fact =
                    if let Answer::Overflow(it) = answer { Some(it) } else { problem.overflow() };
                self.pending = fact.map(|fact| (why, Question::Matters(fact)));
                Next::Ground
            }
            (Some((why, Question::Matters(fact))), _) => {
                let (limit, fact) = (Limit::CountedValues, view.notation().fact(fact));
                let why = format!("{why} within {limit}, which {fact} can go past");
                Next::Answer(Answer::None(NoPlan { why, limit: Some(limit) }))
            }
            (None, Answer::None(NoPlan { why, limit: None }))
                if problem.is_partial() && problem.can_prove() =>
            {
                self.pending = Some((why, Question::Hopeless));
                Next::Search
            }

            // With more to choose from, a search that has given up would only do so again.
            (None, answer @ Answer::None(NoPlan { limit: Some(_), .. }))
                if !matches!(self.breadth, Breadth::Close(_)) =>
            {
                Next::Answer(answer)
            }
            (Some((_, Question::Hopeless)), _) | (None, Answer::None(_))
                if problem.is_partial() =>
            {
                // With nobody left to call, what remains is to ground the casts that were not in demand.
                if matches!(self.breadth, Breadth::Wide(_)) && !problem.shortlist.is_cut() {
                    self.breadth = Breadth::Everyone;
                }
                self.widen();
                Next::Ground
            }
            (None, Answer::None(NoPlan { why, limit: None })) if problem.overflow().is_some() => {
                self.pending = Some((why, Question::Overflows));
                Next::Search
            }
            (_, answer) => Next::Answer(answer),
        }
    }

    /// The limit on the ways to cast events from a shortlist.
    pub(super) fn limit(&self, shortlist: &Shortlist) -> Limit {
        let is_first_sample =
            !self.is_widened || (self.has_turned_back() && self.breadth == Breadth::Wide(0));
        if !is_first_sample && shortlist.has_crowd { Limit::CrowdCasts } else { Limit::EventCasts }
    }
}
