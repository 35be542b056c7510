//! Sends everyone what has just been played.

use super::{Hub, Role};
use crate::{
    Host,
    encode::{Pose, Teller},
    limits,
};
use greenroom_world::{Ability, Point, Thing};

/// What peers know of where things are.
pub(super) struct Shown {
    /// By thing.
    poses: Vec<Option<Pose>>,
    /// By thing, for the last tick only: where the engine said that it was, and whether the story put it somewhere.
    causes: Vec<(Option<Point>, bool)>,
    /// The things whose poses have changed, each with whether that is news to the engine.
    changed: Vec<(Thing, Pose, bool)>,
}

impl Shown {
    pub(super) fn of(host: &impl Host) -> Self {
        let poses = host
            .world()
            .roster()
            .things()
            .map(|thing| Pose::of(host.model(), host.world(), thing))
            .collect();
        Self { poses, causes: Vec::new(), changed: Vec::new() }
    }

    fn update(&mut self, host: &impl Host) {
        let (model, world, played) = (host.model(), host.world(), host.played());
        let things = world.roster().things();
        self.poses.resize(things.len(), None);
        self.causes.resize(things.len(), (None, false));
        played.posed.iter().for_each(|&(thing, at)| self.causes[thing.index()].0 = Some(at));
        played.placed.iter().for_each(|&thing| self.causes[thing.index()].1 = true);
        self.changed.clear();
        for ((thing, known), cause) in things.zip(&mut self.poses).zip(&mut self.causes) {
            let (pose, (posed, was_placed)) =
                (Pose::of(model, world, thing), std::mem::take(cause));
            if let Some(pose) = pose.filter(|_| pose != *known || was_placed) {
                let is_its_own = posed == Some(pose.at) && !pose.moving;
                let is_walked = world.is_character(thing) && world.engine.can(thing, Ability::Walk);
                self.changed.push((thing, pose, was_placed || !(is_its_own || is_walked)));
            }
            *known = pose;
        }
    }
}

impl<H: Host> Hub<H> {
    /// `is_whole` is whether to end with `ticked`.
    pub(super) fn show_played(&mut self, is_whole: bool) {
        let known = self.shown.poses.len();
        self.shown.update(&self.host);
        self.peers.retain(|_, peer| {
            peer.role != Role::Watcher || peer.unsent().len() <= limits::WATCHER_BYTES
        });
        for peer in self
            .peers
            .values_mut()
            .filter(|peer| matches!(peer.role, Role::Performer | Role::Watcher))
        {
            let teller = Teller {
                host: &self.host,
                axes: peer.axes,
                performs: peer.role == Role::Performer,
            };
            let to = &mut peer.outbox;
            teller.replies(to);
            (known..self.shown.poses.len()).for_each(|index| teller.thing(to, Thing::at(index)));
            teller.cues(to);
            for (thing, pose, _) in
                self.shown.changed.iter().filter(|(.., is_news)| *is_news || !teller.performs)
            {
                teller.pose(to, *thing, pose);
            }
            teller.journal(to);
            if is_whole {
                teller.ticked(to);
            }
        }
    }

    /// Answers a `tick` in which nothing was played.
    pub(super) fn show_time(&mut self) {
        if let Some(peer) =
            self.performer.as_ref().and_then(|performer| self.peers.get_mut(&performer.id))
        {
            Teller { host: &self.host, axes: peer.axes, performs: true }.ticked(&mut peer.outbox);
        }
    }
}
