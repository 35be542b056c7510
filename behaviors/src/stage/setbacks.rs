//! Cues that the game could not perform just now: the pause, the next try, and giving up.

use super::{CueKey, Stage, StageReport, halt_body};
use crate::Context;
use greenroom_world::{Ability, Direction, Event, Failure, Thing, Tick, limits};

/// What is kept of a cue that has been hindered, or is about to be.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Setback {
    /// How often it has been so far.
    pub(crate) count: u8,
    /// It is sent again at this tick, and has no id until then.
    pub(crate) rests_until: Option<Tick>,
    /// The built-in stage is playing an engine that will fail it.
    pub(crate) is_doomed: bool,
}

impl Stage {
    /// Whether a cue is in the pause before its next try.
    pub(crate) fn is_resting(&self, key: CueKey) -> bool {
        self.setbacks.get(&key).is_some_and(|it| it.rests_until.is_some())
    }

    #[inline]
    pub(super) fn is_set_back(&self, key: CueKey) -> bool {
        !self.setbacks.is_empty()
            && self.setbacks.get(&key).is_some_and(|it| it.is_doomed || it.rests_until.is_some())
    }

    /// Whether the engine has this walk, and has failed it before. Then the story no longer guesses how it goes.
    pub(super) fn is_in_doubt(&self, cx: &Context, key: CueKey) -> bool {
        cx.world.engine.can(self.cues[key].who, Ability::Walk)
            && self.setbacks.get(&key).is_some_and(|it| it.count > 0)
    }

    /// Settles whether a cue that the built-in stage has just begun is one of those that a rehearsal fails.
    #[cold]
    pub(super) fn tempt_fate(&mut self, cx: &Context, key: CueKey) {
        if cx.world.fails_cue(self.cues[key].id) {
            self.setbacks.entry(key).or_default().is_doomed = true;
        }
    }

    /// Calls a cue off until a later try, or fails it if it has had its last. `excuse` is None if the engine said nothing.
    pub(super) fn hinder(
        &mut self,
        cx: &mut Context,
        key: CueKey,
        excuse: Option<u32>,
    ) -> Option<StageReport> {
        self.call_off(cx, key);
        let (who, is_walk) = (self.cues[key].who, self.is_walk(key));
        let setback = self.setbacks.entry(key).or_default();
        if usize::from(setback.count) + 1 >= limits::CUE_TRIES {
            return self.end(cx, key, Err(Failure::Hindered(excuse)));
        }
        let pause = cx.model.ticks_per_second << setback.count;
        let until = cx.world.now.saturating_add(pause);
        *setback = Setback { count: setback.count + 1, rests_until: Some(until), is_doomed: false };
        if is_walk {
            halt_body(cx.world, who);
        }
        cx.journal.write(
            cx.world.now,
            cx.world.place_of(who),
            Event::Hindered { who, excuse, pause },
        );
        self.set_due(key, until);
        None
    }

    /// Goes on with a cue that [is set back](Self::is_set_back), and has come up.
    #[cold]
    pub(super) fn attend_setback(&mut self, cx: &mut Context, key: CueKey) -> Option<StageReport> {
        let setback = self.setbacks.get_mut(&key)?;
        match setback.rests_until {
            // No news cuts the pause short.
            Some(until) if until > cx.world.now => {
                self.set_due(key, until);
                None
            }
            Some(_) => {
                setback.rests_until = None;
                if self.is_walk(key) {
                    self.step_walk(cx, key)
                } else {
                    Some(StageReport::Again(self.cues[key].leaf))
                }
            }
            None => {
                let (excuse, _) = cx.world.engine.note_excuse("");
                self.hinder(cx, key, Some(excuse))
            }
        }
    }

    /// Sends a cue that is no walk once more, under a new id.
    pub(crate) fn perform_again(
        &mut self,
        cx: &mut Context,
        key: CueKey,
        (direction, signals): (Direction, u32),
        ability: Ability,
        ticks: Tick,
    ) {
        let who = self.cues[key].who;
        self.cues[key].id = self.show(cx, who, direction, signals);
        if cx.world.engine.can(who, ability) {
            let deadline = self.entrust(cx, key, ability, ticks, None);
            self.set_due(key, deadline);
        } else {
            self.set_due(key, cx.world.now.saturating_add(ticks.max(1)));
            self.tempt_fate(cx, key);
        }
    }

    /// Has a walker go on at once, with a clean slate, since the walk has changed hands.
    pub(super) fn relieve(&mut self, key: CueKey, who: Thing) {
        self.setbacks.remove(&key);
        self.nudge(who, who);
    }
}
