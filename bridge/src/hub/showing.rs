//! Sends everyone what has just been played.

use super::{Hub, Role};
use crate::{ServeHooks, limits, protocol::FromGreenroom, view::Pose};
use greenroom_runtime::{Outputs, Story};
use greenroom_world::{Ability, Point, Thing};

/// What peers know of where things are.
pub(super) struct Shown {
    /// By thing.
    poses: Vec<Option<Pose>>,
    /// By thing, for the last tick only.
    causes: Vec<Cause>,
    changed: Vec<Moved>,
}

/// Why a thing is where it is.
#[derive(Clone, Default)]
struct Cause {
    /// Where the engine said that it was.
    posed: Option<Point>,
    /// The story put it somewhere with no walk.
    was_placed: bool,
}

/// A thing whose pose has changed.
struct Moved {
    thing: Thing,
    pose: Pose,
    is_news_to_the_engine: bool,
}

impl Shown {
    pub(super) fn of(story: &Story) -> Self {
        let (model, world) = (story.model(), story.world());
        let poses = world.roster().things().map(|thing| Pose::of(model, world, thing)).collect();
        Self { poses, causes: Vec::new(), changed: Vec::new() }
    }

    fn update(&mut self, story: &Story, out: &Outputs) {
        let (model, world) = (story.model(), story.world());
        let things = world.roster().things();
        self.poses.resize(things.len(), None);
        self.causes.resize(things.len(), Cause::default());
        out.posed.iter().for_each(|&(thing, at)| self.causes[thing.index()].posed = Some(at));
        out.placed.iter().for_each(|&thing| self.causes[thing.index()].was_placed = true);
        out.spawned.iter().for_each(|&thing| self.poses[thing.index()] = None);
        self.changed.clear();
        for ((thing, known), cause) in things.zip(&mut self.poses).zip(&mut self.causes) {
            let (pose, Cause { posed, was_placed }) =
                (Pose::of(model, world, thing), std::mem::take(cause));
            if let Some(pose) = pose.filter(|_| pose != *known || was_placed) {
                let is_its_own = posed == Some(pose.at) && !pose.moving;
                let is_walked = world.is_character(thing) && world.engine.can(thing, Ability::Walk);
                let is_news_to_the_engine = was_placed || !(is_its_own || is_walked);
                self.changed.push(Moved { thing, pose, is_news_to_the_engine });
            }
            *known = pose;
        }
    }
}

impl<H: ServeHooks> Hub<H> {
    /// `is_whole` is whether to end with `ticked`.
    pub(super) fn show_played(&mut self, is_whole: bool) {
        self.shown.update(&self.host.story, &self.host.out);
        self.peers.retain(|_, peer| {
            peer.role != Role::Watcher || peer.unsent().len() <= limits::WATCHER_BYTES
        });
        for peer in self.peers.values_mut().filter(|peer| peer.is_present()) {
            let (view, to) = (peer.view(&self.host), &mut peer.outbox);
            view.write_replies(to);
            let spawned = self.host.out.spawned.iter().filter_map(|&it| view.thing(it));
            spawned.for_each(|thing| FromGreenroom::Thing(thing).write(to));
            let out = &self.host.out;
            for &thing in out.relabelled.iter().filter(|it| !out.forgotten.contains(it)) {
                let (who, label) = (
                    &*self.host.story.world().def(thing).name,
                    &*self.host.story.phrasebook().label(thing),
                );
                FromGreenroom::Relabelled { who, label }.write(to);
            }
            view.write_cues(to);
            for moved in &self.shown.changed {
                if moved.is_news_to_the_engine || peer.role == Role::Watcher {
                    view.pose(moved.thing, &moved.pose).write(to);
                }
            }
            view.write_journal(to);
            peer.tell_changes(&self.host.story);
            if is_whole {
                view.ticked().write(&mut peer.outbox);
            }
        }
    }

    /// Answers a `tick` in which nothing was played.
    pub(super) fn show_time(&mut self) {
        if let Some(peer) = self.performer.as_ref().and_then(|it| self.peers.get_mut(&it.id)) {
            peer.view(&self.host).ticked().write(&mut peer.outbox);
        }
    }
}
