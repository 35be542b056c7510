//! When the story moves: on the engine's `tick`, or by the wall clock.

use super::Hub;
use crate::{AfterTick, ServeHooks};
use greenroom_world::InputMessage;
use std::time::Duration;

/// A long `tick` is played so many seconds at a time, so that what it sends stays bounded. Under the
/// free clock, no more than this is made up for after a stall.
const SLICE: f64 = 1.0;

#[derive(Default)]
pub(super) struct Clock {
    /// Under the free clock, the time up to which the story has been played.
    played_to: Option<Duration>,
    /// What is left of the `tick` that is being played.
    owed: Option<f64>,
    is_paused: bool,
}

impl Clock {
    pub(super) fn new(is_lockstep: bool, now: Duration) -> Self {
        Self { played_to: (!is_lockstep).then_some(now), ..Self::default() }
    }

    pub(super) fn owes(&self) -> bool {
        self.owed.is_some()
    }

    pub(super) fn owe(&mut self, seconds: f64) -> Result<(), String> {
        if self.played_to.is_some() {
            return Err(
                "the clock is free; to send ticks, say \"clock\":\"lockstep\" in the hello".into(),
            );
        }
        self.owed = Some(seconds);
        Ok(())
    }

    pub(super) fn pause(&mut self, is_paused: bool, now: Duration) {
        if std::mem::replace(&mut self.is_paused, is_paused) {
            self.played_to = self.played_to.and(Some(now));
        }
    }
}

impl<H: ServeHooks> Hub<H> {
    /// Whether the peer who keeps the clock is there, and keeping up with what it is sent.
    fn is_heard(&mut self) -> bool {
        let peer = self.timekeeper.and_then(|id| self.peers.get_mut(&id));
        peer.is_some_and(|peer| !peer.is_behind())
    }

    /// Plays a slice of the engine's `tick`.
    pub(super) fn play_owed(&mut self) {
        let Some(seconds) = self.clock.owed.filter(|_| self.is_heard()) else { return };
        if self.clock.is_paused || self.host.story.is_over() {
            self.clock.owed = None;
            return self.show_time();
        }
        self.clock.owed = Some(seconds - SLICE).filter(|left| *left > 0.0);
        self.play(seconds.min(SLICE), !self.clock.owes());
    }

    /// Plays what the free clock has come to, and says when there will be more to play.
    pub(super) fn run_clock(&mut self) -> Option<Duration> {
        if !self.is_heard() {
            self.clock.played_to = self.clock.played_to.and(Some(self.now));
            return None;
        } else if self.clock.owes() {
            return Some(self.now);
        }
        let from = self.clock.played_to.filter(|_| !self.clock.is_paused)?;
        if self.host.story.is_over() {
            self.clock.played_to = Some(self.now);
            return None;
        }
        let tick = self.host.story.model().seconds(1);
        let (passed, period) =
            (self.now.saturating_sub(from).as_secs_f64(), Duration::from_secs_f64(tick));
        let ticks = (passed / tick + 1e-6).floor();
        if ticks > 0.0 {
            let reached = || from + Duration::from_secs_f64(ticks * tick);
            self.clock.played_to = Some(if passed > SLICE { self.now } else { reached() });
            self.play((ticks * tick).min(SLICE), true);
        }
        Some(self.clock.played_to.map_or(self.now, |to| to + period))
    }

    /// Has the inputs that are waiting take effect, with no time passing.
    pub(super) fn play_aside(&mut self) {
        if !self.host.story.is_over() {
            self.host.tell(InputMessage::AtOnce(()), None);
            self.play_stretch(0.0, false);
        }
    }

    /// Plays a tick at a time if anyone follows a value or a character, so that no change is missed.
    fn play(&mut self, mut seconds: f64, is_last: bool) {
        let tick = self.host.story.model().seconds(1);
        let is_followed =
            self.peers.values().any(|peer| peer.guest.is_some() || !peer.subscriptions.is_empty());
        while is_followed && seconds > tick {
            self.play_stretch(tick, false);
            seconds -= tick;
            if self.is_closing || self.host.story.is_over() {
                return;
            }
        }
        self.play_stretch(seconds, is_last);
    }

    fn play_stretch(&mut self, seconds: f64, is_last: bool) {
        match self.host.advance(seconds) {
            Ok(false) if is_last => self.show_time(),
            Ok(false) => {}
            Ok(true) => {
                (self.waiting, self.has_news) = (0, false);
                self.show_played(is_last || self.host.story.is_over());
                match self.host.hooks.sequel(&self.host.story, &self.host.out) {
                    AfterTick::GoOn => {}
                    AfterTick::Another(story) => {
                        self.host.story = story;
                        self.begin_again(None);
                    }
                    AfterTick::Stop => self.stop(),
                }
            }
            Err(why) => {
                self.show_played(false);
                self.peers.values_mut().for_each(|peer| peer.dismiss(&None, &why, self.now));
                return self.see_off();
            }
        }
        if self.host.story.is_over() {
            self.clock.owed = None;
            if !self.rules.stays {
                self.see_off();
            }
        }
    }
}
