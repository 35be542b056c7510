//! What the game and its engine say of the performance.

use crate::{ActRunner, Context, Report, runner::tree_of, stage::Leaf};
use alloc::{format, string::String, vec::Vec};
use greenroom_world::{ActKey, Channels, CueId, Datum, Event, Failure, Hold, Rank, Thing};

impl ActRunner {
    /// The leaf that waits on a cue. None if it is too late to matter, or never did.
    fn leaf_of(&self, id: CueId) -> Result<Option<Leaf>, String> {
        if id == 0 || id > self.stage.last_id {
            return Err(format!("there has been no cue {id}"));
        }
        let awaited = self.stage.awaited.get(&id).filter(|awaited| !awaited.is_answered);
        Ok(awaited.map(|awaited| self.stage.cues[awaited.key].leaf))
    }

    /// The engine says how a cue ended.
    pub fn answer(
        &mut self,
        cx: &mut Context,
        id: CueId,
        result: Result<(), Failure>,
        outputs: &[(String, Datum)],
    ) -> Result<(), String> {
        let standing = self.shared.questions.get(&id).copied();
        let Some(Leaf { act, node }) = self.leaf_of(id)?.or(standing) else { return Ok(()) };
        self.stage.hear(id, result);
        let stray = self.with_executor(cx, act, |executor| {
            if standing.is_some() {
                executor.change_answer(node, id, result.is_ok());
            }
            executor.hear_outputs(node, outputs)
        });
        stray.map_or(Ok(()), |name| Err(format!("cue {id} has ended, but has no output {name:?}")))
    }

    /// The engine says that a cue has passed a moment whose name `is_it`.
    pub fn signal(
        &mut self,
        cx: &mut Context,
        id: CueId,
        name: &str,
        is_it: impl Fn(&str) -> bool,
    ) -> Result<(), String> {
        let Some(Leaf { act, node }) = self.leaf_of(id)? else { return Ok(()) };
        let is_known = self.with_executor(cx, act, |executor| executor.hear_signal(node, is_it));
        self.prompted.extend(is_known.then_some(act));
        is_known.then_some(()).ok_or_else(|| format!("cue {id} has no signal {name:?}"))
    }

    /// Whether the engine has said something that has yet to be acted on.
    pub fn has_answers(&self) -> bool {
        self.stage.has_answers()
    }

    /// The engine has said where someone is, which may be another place than before.
    pub fn posed(&mut self, who: Thing, elsewhere: bool) {
        self.stage.posed(who, elsewhere);
    }

    pub fn is_walking(&self, who: Thing) -> bool {
        self.stage.walks[who.index()].0.is_some()
    }

    /// The engine's abilities have changed, or it is a `new` one.
    pub fn recast(&mut self, cx: &mut Context, new: bool) {
        self.stage.take_back(cx, new);
    }

    /// The game takes a character, or gives them back.
    pub fn hold(&mut self, cx: &mut Context, who: Thing, held: bool) {
        if self.claims.is_held(who) == held {
            return;
        } else if held {
            self.interrupt(cx, who, ActKey::default());
            self.claim_for_game(who);
        } else {
            self.held.remove(&who);
            self.claims.release(who, ActKey::default());
            self.reports.push_back(Report::Freed(who));
            self.call_next(cx, who);
            self.ensemble.is_stirred = true;
        }
        cx.journal.write(cx.world.now, cx.world.place_of(who), Event::Held { who, held });
    }

    pub(crate) fn claim_for_game(&mut self, who: Thing) {
        let hold = Hold {
            act: ActKey::default(),
            performs: false,
            rank: Rank::Game,
            joint: false,
            firm: false,
        };
        self.claims.take(who, Channels::ALL, hold);
        self.held.insert(who);
    }

    /// Those whom the game has.
    pub fn held(&self) -> Vec<Thing> {
        self.held.iter().copied().collect()
    }

    /// Sends again each cue in flight, as it now stands.
    pub fn repeat_cues(&mut self, cx: &mut Context) {
        for key in self.keys_in_order() {
            let running = &self.acts[key];
            if !tree_of(cx.model.action(running.act.action), running.step).nodes.is_empty() {
                self.with_executor(cx, key, |executor| executor.repeat_cues());
            }
        }
        cx.journal.cues.sort_by_key(|cue| cue.id);
    }
}
