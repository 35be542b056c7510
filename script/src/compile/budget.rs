//! The work that a tick may do.

use greenroom_syntax::{Context, Element};
use greenroom_world::{Budget, KindId, Roster, limits};

/// The budget of a scenario that names none and has a small cast.
const LEAST: u64 = 200_000;
/// A larger cast has this for each character.
const FOR_EACH_CHARACTER: u64 = 200;

/// An element's `budget`, which is written in thousands.
pub(super) fn written(cx: Context, element: &Element) -> Option<u64> {
    cx.count(element, "budget", (limits::TICK_WORK / 1_000) as usize)
        .map(|it| u64::from(it) * 1_000)
}

/// The scenario's own, or else enough for its cast and for the most that its director may do.
pub(super) fn read(cx: Context, root: &Element, roster: &Roster, director: Option<u64>) -> u64 {
    written(cx, root).unwrap_or_else(|| {
        let cast = roster.members(KindId::CHARACTER).len() as u64 * FOR_EACH_CHARACTER;
        LEAST.max(cast).max(director.map_or(0, Budget::enough_for))
    })
}
