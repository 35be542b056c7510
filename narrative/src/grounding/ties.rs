//! Finds the few of a crowd who could have a role, when a fact that never changes ties it to a role that is filled.
//!
//! Of all the keys, only one has `key.fits == door`. It is found whether or not it is on the shortlist.

use super::{
    DirectorView,
    sketch::{Need, filled_conjuncts, needs_of_tree},
};
use alloc::vec::Vec;
use greenroom_world::{ActionId, Bindings, Expr, Op, OpId, Reads, Thing};

/// No more than so many are looked through for one role, and with more than so many who fit, none is singled out.
const MOST_TRIED: usize = 2_000;
const MOST_TIED: usize = 8;
/// What stands in the role that is being filled, as the event is read.
const CANDIDATE: Thing = greenroom_world::ANYTHING;

/// Whether an op reads nothing but facts that no event and no player changes.
fn is_fixed(view: DirectorView, expr: &Expr, at: OpId) -> bool {
    let (op, model) = (expr.ops[at as usize], view.model);
    let stays = |field| {
        !view.spec.survey.varies(field)
            && model.schema.field(field).mood().is_none()
            && model.calendar.field != Some(field)
    };
    let is_seen =
        !matches!(op, Op::Call(..) | Op::Topic(_)) && Reads::FIELD.contains(op.describe().reads);
    is_seen
        && op.describe().field.is_none_or(stays)
        && op.operands().all(|it| is_fixed(view, expr, it))
}

/// The things in the roles that an op names.
fn named((expr, cast): Need, at: OpId) -> impl Iterator<Item = Thing> {
    let roles = expr.roles_at(at);
    (0..).zip(cast.0).filter(move |(slot, _)| roles >> slot & 1 == 1).map(|(_, thing)| thing)
}

/// All who could have the role at `slot` in an event of which some roles are `given`, if a tie to those leaves only a few.
pub(super) fn tied(
    view: DirectorView,
    (event, given): (ActionId, &Bindings),
    slot: usize,
    work: &mut u64,
) -> Option<Vec<Thing>> {
    let (action, cast) = (view.model.action(event), given.with(slot, CANDIDATE));
    let mut needs = Vec::from_iter(view.conditions(event).map(|expr| (expr, cast)));
    needs_of_tree(view.model, action, &cast, &mut needs);
    let mut tests = Vec::from_iter(
        needs.into_iter().flat_map(|need| filled_conjuncts(need).map(move |at| (need, at))),
    );
    *work += 30 + 10 * tests.len() as u64;
    tests.retain(|&(need, at)| {
        named(need, at).any(|it| it == CANDIDATE) && is_fixed(view, need.0, at)
    });
    tests.iter().any(|&(need, at)| named(need, at).any(|it| it != CANDIDATE)).then_some(())?;

    let (kind, mut truth) = (action.roles[slot].kind, view.truth());
    let equal = tests.iter().find_map(|&(need @ (expr, cast), at)| {
        let Op::Same(a, b) = expr.ops[at as usize] else { return None };
        let is_it = |at: OpId| {
            matches!(expr.ops[at as usize], Op::Local(_)) && named(need, at).eq([CANDIDATE])
        };
        let (_, other) = [(a, b), (b, a)]
            .into_iter()
            .find(|&(own, other)| is_it(own) && named(need, other).all(|it| it != CANDIDATE))?;
        let locals = cast.locals();
        Some([truth.value_at(expr, other, &locals).thing()])
    });
    let all = equal.as_ref().map_or(view.world.roster().members(kind), |one| one);
    (all.len() <= MOST_TRIED).then_some(())?;
    *work += 5 * (all.len() * tests.len()) as u64;
    let fits = |&thing: &Thing| {
        let filled =
            |cast: Bindings| Bindings(cast.0.map(|it| if it == CANDIDATE { thing } else { it }));
        thing.is_some()
            && view.is_member(thing, kind)
            && tests.iter().all(|&((expr, cast), at)| truth.holds_at(expr, at, &filled(cast)))
    };
    Some(Vec::from_iter(all.iter().copied().filter(fits))).filter(|few| few.len() <= MOST_TIED)
}
