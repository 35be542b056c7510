//! The players, as a source: their attempts, and the moves that were written for them in advance.

pub(crate) mod crossing;
pub(crate) mod instant;
mod mediation;
pub(crate) mod options;
pub(crate) mod rulings;
mod save;

pub(crate) use mediation::{step_for, within};

pub(crate) use save::SavedSpawn;

use super::{Loading, Source, Turn, narrator::social};
use crate::{
    Error, Input,
    commit::Committer,
    compiled::{Compiled, Move, Trigger, as_typed},
    stored::Fields,
    tick::{TickContext, inputs},
};
use greenroom_behaviors::Report;
use greenroom_text::Phrasebook;
use greenroom_world::{
    Act, Bindings, Fault, Loader, Offering, Phase, Thing, Tick, Timers, World, limits,
    limits::{Culprit, Limit},
};
use options::random_player_act;
use std::collections::VecDeque;

#[derive(Clone, Default)]
pub(crate) struct Player {
    pub(crate) inputs: Vec<Input>,
    /// Moves written in advance, each with whether it still waits for its pattern.
    pub(crate) moves: Vec<(Move, bool)>,
    pub(crate) due: Timers<(usize, Bindings)>,
    /// Acts that have not been proposed yet. A player with a body does one at a time.
    pub(crate) attempts: VecDeque<Act>,
    /// Acts that are to be done on the spot, once the first has been ruled on.
    instants: VecDeque<Act>,
    /// The director is weighing that one.
    is_weighing_instant: bool,
    /// What the game has brought in, in order, and what each was made like. One that is forgotten stays until its index is used again.
    pub(crate) spawned: Vec<(Thing, Thing)>,
    /// The steps into another place that the engine has reported, and that the director is still weighing. A player has one at most.
    crossings: Vec<crossing::Crossing>,
    /// The next attempt has had to wait for a tick with some budget left.
    is_short: bool,
    /// Those of them that are to be forgotten at the end of this tick.
    pub(crate) leaving: Vec<Thing>,
    /// The walkers whom the engine has posed in this tick, each with where.
    posed_walkers: Vec<(Thing, crossing::Stance)>,
}

impl Source for Player {
    fn turn() -> Turn {
        Turn::Decide
    }

    #[inline]
    fn propose(tick: &mut TickContext) -> Result<bool, Fault> {
        let has_ruled = tick.sources.director.is_weighing() && mediation::weigh_on(tick);
        let has_crossed = !tick.sources.player.crossings.is_empty() && crossing::settle(tick);
        let has_done = !tick.sources.player.instants.is_empty() && instant::settle(tick);
        // What has been let go must have had its effect before the next attempt is judged.
        Ok(has_ruled
            || has_crossed
            || has_done
            || (!tick.sources.player.attempts.is_empty() && mediation::propose_attempts(tick)))
    }

    fn next_due(&self, _: &Compiled, _: Tick) -> Option<Tick> {
        if self.inputs.is_empty() && !self.is_short { self.due.next_due() } else { Some(0) }
    }

    fn begin_tick(&mut self, _: &Compiled, _: Tick) {
        self.is_short = false;
    }

    #[inline(always)]
    fn on_report(&mut self, cx: &mut Committer, report: &Report) {
        match *report {
            Report::Balked { act, failure } => rulings::overrule(cx, &act, failure),
            Report::Offered(answers) => self.hear_offer(cx, answers.of(&cx.out.journal.answers)),
            _ => {}
        }
    }

    #[inline(always)]
    fn after_effect(&mut self, cx: &mut Committer, phase: Phase, act: &Act) {
        if !self.moves.is_empty() {
            self.hear_act(phase, act, cx.now());
        }
    }

    /// What is attempted in the first tick is meant for the first scene.
    fn on_cut(&mut self, now: Tick) {
        if now > 0 {
            self.attempts.clear();
            self.crossings.iter_mut().for_each(crossing::Crossing::call_off);
        }
    }

    fn forget(&mut self, _: &mut Committer, things: &[Thing]) {
        self.attempts.retain(|act| !act.cast.has_any(things));
        self.is_weighing_instant &=
            self.instants.front().is_some_and(|act| !act.cast.has_any(things));
        self.instants.retain(|act| !act.cast.has_any(things));
        self.due.retain(|_, (_, cast)| !cast.has_any(things));
    }

    fn save(&self, world: &World, compiled: &Compiled, fields: &mut Fields) {
        save::save(self, world.saver(&compiled.model), fields);
    }

    fn load(&mut self, loader: &mut Loader, story: &Loading) -> Result<(), Error> {
        *self = save::load(std::mem::take(&mut self.spawned), loader, story)?;
        Ok(())
    }
}

impl Player {
    pub(crate) fn schedule(&mut self, moves: &[Move], from: Tick) {
        (self.moves, self.due) = Default::default();
        for written in moves {
            let first = match written.trigger {
                Trigger::At(tick) => Some(tick).filter(|&tick| tick >= from),
                Trigger::Every(ticks) => from.max(1).checked_next_multiple_of(ticks),
                Trigger::After(..) | Trigger::Shown(_) => None,
            };
            if let Some(tick) = first {
                self.due.set(tick, (self.moves.len(), Bindings::default()));
            }
            self.moves.push((
                written.clone(),
                matches!(written.trigger, Trigger::After(..) | Trigger::Shown(_)),
            ));
        }
    }

    /// Sets the time of each move that was waiting for this act. A real player needs a tick to answer.
    #[inline(never)]
    fn hear_act(&mut self, phase: Phase, act: &Act, now: Tick) {
        for (index, (written, waiting)) in
            self.moves.iter_mut().enumerate().filter(|(_, (_, waiting))| *waiting)
        {
            if let Trigger::After(pattern, delay) = &written.trigger
                && let Some(cast) = pattern.bind(phase, act, &Bindings::default())
            {
                *waiting = false;
                self.due.set(now + delay.max(&1), (index, cast));
            }
        }
    }

    /// Sets the time of the first move that was waiting to give one of these answers.
    #[cold]
    fn hear_offer(&mut self, cx: &Committer, answers: &[Offering]) {
        for (index, (written, waiting)) in self.moves.iter_mut().enumerate().filter(|(_, it)| it.1)
        {
            let mut open = answers.iter().filter(|it| it.is_open);
            let due = match &written.trigger {
                Trigger::After(pattern, delay) => open
                    .find_map(|it| pattern.bind(Phase::Started, &it.act, &Bindings::default()))
                    .zip(Some(*delay)),
                Trigger::Shown(delay) => {
                    shown_as(cx, answers, &written.does).map(|_| (Bindings::default(), *delay))
                }
                Trigger::At(_) | Trigger::Every(_) => None,
            };
            if let Some((cast, delay)) = due {
                *waiting = false;
                return self.due.set(cx.now() + delay.max(1), (index, cast));
            }
        }
    }
}

/// The first open answer that is this act, or is shown in these words. Any language will do, so that the story is the same in each.
fn shown_as(cx: &Committer, answers: &[Offering], words: &str) -> Option<Act> {
    let (model, world, words) = (cx.model, cx.world(), as_typed(words));
    let books =
        (0..model.words.languages.len()).map(|language| Phrasebook { model, world, language });
    let unspaced = words.replace(' ', "");
    let is_it = |it: &&Offering| {
        as_typed(&world.notation(model).act(&it.act)).replace(' ', "") == unspaced
            || books.clone().any(|book| as_typed(&book.offering(it)) == words)
    };
    answers.iter().filter(|it| it.is_open).find(is_it).map(|it| it.act)
}

/// Attempts each move whose time has come.
#[inline]
pub(crate) fn make_due_moves(tick: &mut TickContext) {
    if tick.sources.player.due.next_due().is_none() {
        return;
    }
    let mut due = Vec::new();
    tick.sources.player.due.take_due(tick.cx.now(), |tick, what| due.push((tick, what)));
    due.sort_unstable();
    for (_, (index, cast)) in due {
        let Move { trigger, act, does, .. } = tick.sources.player.moves[index].0.clone();
        if let Trigger::Every(ticks) = trigger {
            tick.sources.player.due.set(tick.cx.now().saturating_add(ticks), (index, cast));
        }
        let act = match (act, trigger) {
            (Some(act), _) => Some(inputs::cast(&tick.cx, &act, &cast)),
            (None, Trigger::Shown(_)) => {
                let answers = tick.cx.runner.offerings(social(tick.cx.compiled, tick.cx.world()));
                let gone = || Error::bad_input(format!("the player is no longer offered {does:?}"));
                Some(shown_as(&tick.cx, &answers, &does).ok_or_else(gone))
            }
            (None, _) => random_player_act(tick).map(Ok),
        };
        let result = act.map_or(Ok(()), |act| attempt(tick, act?));
        inputs::reject_if(&mut tick.cx, result);
    }
}

/// Drops all that a player, or else the first, has attempted and not begun to play.
pub(crate) fn withdraw(tick: &mut TickContext, who: Option<&str>) -> Result<(), Error> {
    let who = match who {
        Some(name) => tick.cx.compiled.player(tick.cx.world().roster(), name)?,
        None if tick.cx.model.players.is_empty() => {
            return Err(Error::bad_input("this story has no player"));
        }
        None => tick.cx.model.first_player(),
    };
    tick.sources.player.attempts.retain(|act| act.performer() != who);
    instant::withdraw(tick, who);
    let (runner, mut stage) = tick.cx.stage();
    runner.drop_attempts(&mut stage, who);
    Ok(())
}

/// Queues an act of the player's, or gives their answer to a question.
pub(crate) fn attempt(tick: &mut TickContext, act: Act) -> Result<(), Error> {
    let (action, is_talk) =
        (tick.cx.model.action(act.action), tick.cx.compiled.rules.rule_of(act.action).is_some());
    let (runner, mut stage) = tick.cx.stage();
    if (action.is_answer || is_talk) && runner.answer_offer(&mut stage, &act) {
        return Ok(());
    } else if action.is_answer {
        return Err(Error::bad_input(format!(
            "the player has not been asked anything that \"{}\" would answer",
            action.name
        )));
    } else if tick.cx.runner.claims().is_held(act.performer()) {
        return Err(Error::bad_input("the game is holding the player's character"));
    } else if let Some(event) = tick.cx.runner.engagement_of(act.performer()) {
        tick.cx.notice_meeting(&event);
    }
    has_room(tick, act)?;
    tick.sources.player.attempts.push_back(act);
    Ok(())
}

/// Does an act of the player's on the spot, if it is allowed.
pub(crate) fn attempt_at_once(tick: &mut TickContext, act: Act) {
    tick.sources.player.instants.push_back(act);
    instant::settle(tick);
}

/// Whether one more act can wait its turn.
pub(crate) fn has_room(tick: &mut TickContext, act: Act) -> Result<(), Error> {
    let Player { attempts, instants, .. } = &tick.sources.player;
    let own = attempts.iter().chain(instants).filter(|it| it.performer() == act.performer());
    if own.count() >= limits::ATTEMPTS {
        tick.cx.note_limit(Limit::Attempts, act.performer(), Culprit::Act(act));
        return Err(Error::bad_input(format!(
            "the player has the limit of {} acts waiting their turn",
            limits::ATTEMPTS
        )));
    }
    Ok(())
}
