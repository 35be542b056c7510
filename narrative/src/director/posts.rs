//! Finds those who are waiting for an event somewhere to wait.

use super::{Availability, Director, Order, Status};
use crate::DirectorView;
use alloc::vec::Vec;
use greenroom_world::{Act, Bindings, Sense, Thing};

impl Director {
    /// Sends each who is waiting for an event within a pursuit's horizon to watch something in it, if there is a mark for that.
    pub(super) fn post_the_idle(&mut self, view: DirectorView, at: usize, free: &Availability) {
        let (DirectorView { model, spec, world }, pursuit) = (view, &self.pursuits[at]);
        let is_due = !spec.posts.is_empty() && pursuit.planning.is_none();
        let Some(action) = spec.stand_by.filter(|_| is_due) else { return };
        let others = self.pursuits.iter().enumerate().filter(|(other, _)| *other != at);
        let elsewhere = Vec::from_iter(others.flat_map(|(_, it)| &it.posted));
        let (mut seen, mut wanted, mut hopefuls) =
            (free.taken.clone(), Vec::<Act>::new(), Vec::new());
        let steps = pursuit.plan.queue[..pursuit.plan.horizon()].iter();
        for step in steps.filter(|step| step.status != Status::Hosting) {
            for who in view.company(&step.act) {
                let is_cast = |thing: &Thing| step.act.cast.0.contains(thing);
                let is_next = seen.insert(who) && step.is_waiting() && is_cast(&who);
                let is_open = |mark: Thing| {
                    let posted = wanted.iter().chain(elsewhere.iter().copied());
                    let taken = posted.filter(|other| other.cast.0[1] == mark).count();
                    taken < model.set.marks[&mark].room as usize
                        && view.truth().sense(Sense::Reaches, who, mark).flag()
                };
                let mut posts = spec.posts.iter().filter(|it| is_cast(&it.watched)).peekable();
                hopefuls.extend(posts.peek().filter(|_| step.is_waiting()).map(|_| who));
                if let Some(post) = posts.find(|it| is_next && is_open(it.mark)) {
                    wanted.push(Act { action, cast: Bindings::of(post.mark).behind(who) });
                }
            }
        }
        let has_others = !spec.pool.goals.is_empty();
        let pursuit = &mut self.pursuits[at];
        let is_own = |act: &Act| pursuit.posted.contains(act);
        let can_go = |who| {
            (free.is_free)(world, who) && !model.is_player(who) && !world.is_inert(model, who)
        };
        wanted.retain(|act| is_own(act) || can_go(act.performer()));
        let relieved = pursuit.posted.iter().filter(|act| !wanted.contains(act));
        self.orders.extend(relieved.map(|&act| Order::Cancel(act)));
        self.orders.extend(wanted.iter().filter(|act| !is_own(act)).map(|&act| Order::Send(act)));
        pursuit.posted = wanted;
        pursuit.sleep.is_held_back |= !hopefuls.is_empty();
        pursuit.sleep.is_yielding |= !hopefuls.is_empty() && has_others;
        pursuit.sleep.awaited.extend(hopefuls);
    }
}
