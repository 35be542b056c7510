//! What is searched next when a search has found no plan, so that "impossible" is said only with a proof.
//!
//! A search leaves out most of a crowd, and all but so many values of a number. So it is first asked whether the goals would be out
//! of reach whatever those who were left out did, and if not, more are called. Then, if a number has values that were left out, two more
//! searches ask whether that could have mattered: can any event take it to one, and would there be a plan if it were no obstacle?
//!
//! Those who all differ cannot stand for each other in a proof, and many of them are dear to ground. So before that is done, a proof is
//! looked for *in outline*: in the events as they are written, with only the roles filled that the goals demand.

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
/// The most casts that are grounded for a proof in outline, which is tried only if it could save more.
pub(super) const OUTLINE_CASTS: usize = 2_000;

/// What one search of a query takes in.
#[derive(Clone)]
pub(super) struct Scope {
    pub(super) breadth: Breadth,
    /// More have been called, since the first would not do.
    pub(super) is_widened: bool,
    /// A proof has been looked for in outline.
    has_outlined: bool,
    /// Why the last search found no plan, while it is asked what that shows.
    pending: Option<(String, Question)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Question {
    /// Is there none even if those who were left out do all that they might?
    Hopeless,
    /// The same, in outline. If not, it goes back to this breadth.
    HopelessInOutline(Breadth),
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
        Self { breadth, is_widened: false, has_outlined: false, pending: None }
    }

    pub(super) fn aim(&self) -> Aim {
        match self.pending {
            None | Some((_, Question::Matters(_))) => Aim::Plan,
            Some((_, Question::Hopeless | Question::HopelessInOutline(_))) => Aim::Proof,
            Some((_, Question::Overflows)) => Aim::Overflow,
        }
    }

    /// Whether the search is for a plan to play, and not for whether there could be one.
    pub(super) fn is_in_earnest(&self) -> bool {
        self.pending.is_none()
    }

    /// Turns to a proof in outline, if one should be tried before this shortlist is grounded. False if not.
    pub(super) fn turns_to_an_outline(&mut self, shortlist: &Shortlist) -> bool {
        let is_due = matches!(self.breadth, Breadth::Wide(_))
            && self.pending.is_none()
            && !self.has_outlined
            && shortlist.is_cut()
            && shortlist.casts() > OUTLINE_CASTS;
        if is_due {
            let breadth = core::mem::replace(&mut self.breadth, Breadth::Close(0));
            (self.pending, self.has_outlined) =
                (Some((String::new(), Question::HopelessInOutline(breadth))), true);
        }
        is_due
    }

    /// Whether the events are to be grounded only as far as a proof needs.
    pub(super) fn is_in_outline(&self) -> bool {
        matches!(self.pending, Some((_, Question::HopelessInOutline(_))))
    }

    pub(super) fn ignores_numbers(&self) -> bool {
        matches!(self.pending, Some((_, Question::Matters(_))))
    }

    /// Has more called.
    pub(super) fn widen(&mut self) {
        self.breadth = match self.breadth {
            Breadth::Close(level) if level + 1 < CIRCLES => Breadth::Close(level + 1),
            Breadth::Close(_) => Breadth::Wide(0),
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
            (Some((_, Question::HopelessInOutline(_))), answer)
                if is_proved && problem.can_prove() =>
            {
                Next::Answer(answer)
            }
            (Some((_, Question::HopelessInOutline(breadth))), _) => {
                self.breadth = breadth;
                Next::Ground
            }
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
        if self.is_widened && shortlist.has_crowd { Limit::CrowdCasts } else { Limit::EventCasts }
    }
}
