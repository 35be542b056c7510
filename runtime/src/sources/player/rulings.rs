//! The answer to each of the player's attempts, which can be changed until the tick ends.

use super::Player;
use crate::{commit::Committer, explain, sources::Listed};
use greenroom_world::{Act, Failure, Rank, Reply, Tag, Thing};

/// Answers an attempt. If `open` is its act, the answer can be overruled until the tick ends.
pub(crate) fn rule(
    cx: &mut Committer,
    tag: &Tag,
    act: String,
    open: Option<Act>,
    objection: Option<String>,
) {
    let (now, index) = (cx.now(), cx.out.replies.len());
    cx.out.open_rulings.extend(open.map(|open| (now, open, index)));
    let who = open.map_or(Thing::NONE, |it| it.performer());
    cx.out.replies.push((tag.clone(), Reply::Ruling { who, act, objection, instead: None }));
}

/// The answer that was given to an attempt in this tick. Of two at one act, it is the `later` or the earlier.
fn reopen<'a>(cx: &'a mut Committer, act: &Act, later: bool) -> Option<&'a mut Reply> {
    let (now, open) = (cx.now(), &mut cx.out.open_rulings);
    let is_it = |(tick, own, _): &(_, Act, _)| *tick == now && own == act;
    let at = if later { open.iter().rposition(is_it) } else { open.iter().position(is_it) }?;
    Some(&mut cx.out.replies[open.remove(at).2].1)
}

/// A player's act cannot start after all.
pub(crate) fn overrule(cx: &mut Committer, act: &Act, failure: Failure) {
    let why = explain::failure(cx.model, cx.world(), Some(act), failure);
    // It is the later that finds it done already.
    if let Some(Reply::Ruling { objection, .. }) = reopen(cx, act, true) {
        *objection = Some(why);
    }
}

/// Has an attempt that was allowed in an earlier tick get a second answer, which can be overruled.
pub(crate) fn answer_again(cx: &mut Committer, act: &Act) {
    let now = cx.now();
    if !cx.out.open_rulings.iter().any(|(tick, own, _)| *tick == now && own == act) {
        let text = cx.world().notation(cx.model).act(act);
        rule(cx, &None, text, Some(*act), None);
    }
}

/// Plays a failure mode. If the attempt was allowed in an earlier tick, it gets a second answer.
pub(crate) fn substitute(cx: &mut Committer, wanted: &Act, mode: Act) {
    answer_again(cx, wanted);
    let name = cx.world().notation(cx.model).act(&mode);
    if let Some(Reply::Ruling { instead, .. }) = reopen(cx, wanted, false) {
        *instead = Some(name);
    }
    propose(cx, mode);
}

/// Proposes an act with the player's rank.
pub(crate) fn propose(cx: &mut Committer, act: Act) {
    cx.propose(Player::proposal(act, Rank::Player));
}
