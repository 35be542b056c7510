//! What is searched next when a search has found no plan, so that "impossible" is said only with a proof.
//!
//! A search leaves out most of a crowd, and all but so many values of a number. So more of the crowd
//! are called. Then, if a number has values that were left out, two more searches ask whether that
//! could have mattered: can any event take it to one, and would there be a plan if it were no obstacle?

use super::{Answer, NoPlan};
use crate::{DirectorView, casting::BREADTH, grounding::Problem};
use alloc::{format, string::String};
use greenroom_world::{Fact, limits, limits::Limit};

/// How many times as many of a crowd are called when the last lot would not do.
const WIDENING: usize = 4;

/// What one search of a query takes in.
#[derive(Clone)]
pub(super) struct Scope {
    /// How many of each sort in a crowd are called.
    pub(super) breadth: usize,
    /// The most ways to cast events.
    pub(super) most: usize,
    /// Some of a crowd have not been called.
    pub(super) is_cut: bool,
    /// Why there is no plan within the values that are counted, while the others are looked into.
    pending: Option<(String, Question)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Question {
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
    /// With `everyone`, no crowd is cut down.
    pub(super) fn first(everyone: bool) -> Self {
        let breadth = if everyone { usize::MAX } else { BREADTH };
        Self { breadth, most: limits::GROUND_EVENTS, is_cut: false, pending: None }
    }

    /// Whether the search is for a plan to play, and not for whether there could be one.
    pub(super) fn is_in_earnest(&self) -> bool {
        self.pending.is_none()
    }

    pub(super) fn seeks_overflow(&self) -> bool {
        matches!(self.pending, Some((_, Question::Overflows)))
    }

    pub(super) fn ignores_numbers(&self) -> bool {
        matches!(self.pending, Some((_, Question::Matters(_))))
    }

    /// Takes in what came of the last search, which was of this problem.
    pub(super) fn next(&mut self, view: DirectorView, problem: &Problem, answer: Answer) -> Next {
        let is_proved = matches!(answer, Answer::None(NoPlan { limit: None, .. }));
        match (self.pending.take(), answer) {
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
            (None, Answer::None(_)) if self.is_cut => {
                (self.breadth, self.most) =
                    (self.breadth.saturating_mul(WIDENING), limits::CROWD_CASTS);
                Next::Ground
            }
            (None, Answer::None(NoPlan { why, limit: None })) if problem.overflow().is_some() => {
                self.pending = Some((why, Question::Overflows));
                Next::Search
            }
            (None, answer) => Next::Answer(answer),
        }
    }

    /// The answer, if there are too many ways to cast the events in this scope.
    pub(super) fn too_wide(&self) -> NoPlan {
        let is_widened = self.most == limits::CROWD_CASTS;
        NoPlan::at(if is_widened { Limit::CrowdCasts } else { Limit::EventCasts })
    }
}
