//! Sends everyone what has just been played.

use super::{Host, Hub, Role};
use crate::{
    ServeHooks, limits,
    protocol::FromGreenroom,
    view::{PeerView, Pose},
};
use greenroom_runtime::{Outputs, Story};
use greenroom_world::{Ability, InputMessage, Point, Thing};

/// What peers know of where things are.
pub(super) struct Shown {
    /// By thing.
    poses: Vec<Option<Pose>>,
    /// By thing, for the last tick only.
    causes: Vec<Cause>,
    changed: Vec<Moved>,
    /// Those whose poses were waiting in a save. The engine of today did not send them, so it must be told.
    posed_in_save: Vec<Thing>,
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
        let posed = |input: &InputMessage| match input {
            InputMessage::Pose { who, .. } => story.compiled().find(world.roster(), who),
            _ => None,
        };
        let posed_in_save = story.waiting_inputs().filter_map(posed).collect();
        Self { poses, causes: Vec::new(), changed: Vec::new(), posed_in_save }
    }

    /// Whether a question should find done what was waiting in the save that the story has come from.
    pub(super) fn has_news(&self, story: &Story) -> bool {
        !self.posed_in_save.is_empty() || story.waiting_inputs().any(InputMessage::changes_facts)
    }

    /// Writes all that has just been played.
    fn show_all(&self, view: &PeerView, out: &Outputs, is_engine: bool, to: &mut Vec<u8>) {
        view.write_replies(to);
        let spawned = out.spawned.iter().filter_map(|&it| view.thing(it));
        spawned.for_each(|thing| FromGreenroom::Thing(thing).write(to));
        let stays = |it: &&Thing| !out.forgotten.contains(it);
        out.relabelled
            .iter()
            .filter(stays)
            .for_each(|&it| view.relabelled(view.name(it), it).write(to));
        out.inert_changes
            .iter()
            .filter(stays)
            .for_each(|&it| view.inert(view.name(it), it).write(to));
        view.write_cues(to);
        for moved in self.changed.iter().filter(|it| it.is_news_to_the_engine || !is_engine) {
            view.pose(view.name(moved.thing), &moved.pose).write(to);
        }
        view.write_journal(to);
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
        self.host.out.placed.append(&mut self.shown.posed_in_save);
        self.shown.update(&self.host.story, &self.host.out);
        self.peers.retain(|id, peer| {
            !matches!(peer.role, Role::Watcher | Role::Guest)
                || self.timekeeper == Some(*id)
                || peer.unsent().len() <= limits::WATCHER_BYTES
        });
        let Host { story, out, .. } = &self.host;
        for peer in self.peers.values_mut().filter(|peer| peer.is_present()) {
            let view = peer.view(&self.host);
            match &mut peer.guest {
                Some(guest) => guest.show(story, out, peer.axes, &mut peer.outbox),
                None => {
                    self.shown.show_all(&view, out, peer.role == Role::Performer, &mut peer.outbox)
                }
            }
            peer.tell_changes(&self.host.story);
            peer.is_owed_the_time = !is_whole;
            if is_whole {
                view.ticked().write(&mut peer.outbox);
            }
        }
    }

    /// Ends a `tick` in whose last stretch nothing was played.
    pub(super) fn show_time(&mut self) {
        for (&id, peer) in self.peers.iter_mut().filter(|(_, peer)| peer.is_present()) {
            if std::mem::take(&mut peer.is_owed_the_time) || self.timekeeper == Some(id) {
                peer.view(&self.host).ticked().write(&mut peer.outbox);
            }
        }
    }
}
