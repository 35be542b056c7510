//! An episode that can be gone back in: its opening, all that it has been told, and copies of it on the way.
//!
//! After a step back, it plays on as it did before, until it is told something new.

use crate::{losses::Losses, script::Script};
use greenroom_play::{Misfit, Premise};
use greenroom_runtime::{Error, Input, Outputs, Scenario, Story};
use greenroom_syntax::fold;
use greenroom_world::{Event, InputMessage, Phase, Tick, limits};

/// Copies are made this often, and half as often whenever there are too many.
const SECONDS_APART: u32 = 10;
const COPIES: usize = 32;
/// The furthest that one seek goes into what has never been played.
const SECONDS_AHEAD: u32 = 3_600;

pub(crate) struct Timeline {
    /// In order. The first is as far back as it can go.
    copies: Vec<Story>,
    spacing: Tick,
    inputs: Vec<(Tick, Input)>,
    /// Those that have no tick yet.
    pending: Vec<Input>,
    /// The first tick that has never been played, and whether the story is over by then.
    horizon: (Tick, bool),
    /// Where it was, if an edit has ended the story sooner. The next may mend that.
    bookmark: Option<Tick>,
    /// The tick that was last given what was pending.
    live: Option<Tick>,
    losses: Losses,
    pub(crate) script: Script,
}

/// What is said again each time that a page is welcomed, and is no reason to give up what came next.
fn is_a_greeting(Input { message: word, .. }: &Input) -> bool {
    matches!(word, InputMessage::Connect(_))
        || matches!(word, InputMessage::Can { can, .. } if can.is_empty())
}

impl Timeline {
    pub(crate) fn new(opening: &Story, draft: u64) -> Self {
        Self {
            copies: vec![opening.clone()],
            spacing: SECONDS_APART * opening.scenario().ticks_per_second(),
            inputs: Vec::new(),
            pending: Vec::new(),
            horizon: (opening.next_tick(), false),
            bookmark: None,
            live: None,
            losses: Losses::default(),
            script: Script::new(draft),
        }
    }

    pub(crate) fn start(&self) -> (&Story, &[(Tick, Input)]) {
        (&self.copies[0], &self.inputs)
    }

    /// The last tick that has been played, and whether the story ends there.
    pub(crate) fn horizon(&self) -> (Tick, bool) {
        (self.horizon.0.saturating_sub(1), self.horizon.1)
    }

    /// The player's acts that this telling leaves out, each with the reason.
    pub(crate) fn lost(&self, story: &Story) -> Vec<String> {
        let played = self.inputs.partition_point(|(tick, _)| *tick < self.horizon.0);
        self.losses.list(story, &self.inputs[played..], self.horizon.1)
    }

    pub(crate) fn leave_out(&mut self, misfits: Vec<Misfit>) {
        for Misfit { what, error } in misfits {
            self.losses.add(format!("{what}: {}", error.brief()));
        }
    }

    pub(crate) fn tell(&mut self, input: Input) {
        if matches!(input.message, InputMessage::Connect(_)) {
            self.pending.retain(|it| !is_a_greeting(it));
        }
        self.pending.push(input);
    }

    /// Stops short at the pattern to break on.
    pub(crate) fn advance(&mut self, story: &mut Story, seconds: f64, out: &mut Outputs) {
        let (last, sought) =
            (story.tick_after(seconds), greenroom_script::sought(story.scenario()));
        out.clear();
        while story.next_tick() <= last && !story.is_over() {
            self.bookmark = None;
            self.admit(story.next_tick());
            // A greeting that was held back is let in at the horizon.
            let held = Some(self.horizon().0)
                .filter(|it| !self.pending.is_empty() && *it >= story.next_tick());
            let known = out.journal.entries.len();
            self.play(
                story,
                if sought.is_some() { story.next_tick() } else { last.min(held.unwrap_or(last)) },
                out,
            );
            let is_it = |event: &Event| matches!(event, Event::Act { phase: Phase::Done, act, .. } if Some(act.action) == sought);
            if out.journal.entries[known..].iter().any(|entry| is_it(&entry.event)) {
                break;
            }
        }
    }

    /// Gives what is pending the tick `now`, unless that would spoil what came next for nothing.
    fn admit(&mut self, now: Tick) {
        let has_a_future =
            now < self.horizon.0 || self.inputs.last().is_some_and(|(tick, _)| *tick >= now);
        if has_a_future && self.pending.iter().all(is_a_greeting) {
            return;
        } else if has_a_future {
            self.inputs.retain(|(tick, _)| *tick < now);
            self.copies.retain(|it| it.next_tick() <= now);
            self.script.cut_at(now);
            self.losses.cut_at(now);
            self.horizon = (now, false);
        }
        self.live = Some(now);
        self.inputs.extend(self.pending.drain(..).map(|input| (now, input)));
    }

    /// Plays a stretch, which ends at `last` or sooner, and adds to `out`.
    fn play(&mut self, story: &mut Story, last: Tick, out: &mut Outputs) {
        let (first, known) = (story.next_tick(), out.journal.entries.len());
        let answered = [out.replies.len(), out.rejections().len()];
        // The story keeps its own fault.
        let _ = story.follow(&self.inputs, last.min(first.saturating_add(self.spacing)), out);
        if story.next_tick() > self.horizon.0 {
            self.losses.hear(story, (first, self.live == Some(first)), out, answered);
        }
        let from = self.inputs.partition_point(|(tick, _)| *tick < first);
        // Its sender is answered once.
        self.inputs[from..]
            .iter_mut()
            .take_while(|(tick, _)| *tick == first)
            .for_each(|(_, input)| input.tag = None);
        let fresh = (known..out.journal.entries.len())
            .filter(|&at| out.journal.entries[at].tick >= self.horizon.0);
        fresh.for_each(|at| self.script.add(story, out, at));
        self.horizon = self.horizon.max((story.next_tick(), story.is_over()));
        let due = self.copies.last().map_or(0, Story::next_tick).saturating_add(self.spacing);
        if story.next_tick() >= due && !story.is_over() {
            self.copies.push(story.clone());
            self.make_room();
        }
    }

    fn make_room(&mut self) {
        if self.inputs.len() + self.script.len() > limits::STUDIO_MEMORY {
            self.copies.drain(..self.copies.len() / 2);
            let first = self.copies[0].next_tick();
            self.inputs.retain(|(tick, _)| *tick >= first);
            self.script.begin_at(first);
        } else if self.copies.len() > COPIES {
            self.copies = std::mem::take(&mut self.copies).into_iter().step_by(2).collect();
            self.spacing = self.spacing.saturating_mul(2);
        }
    }

    /// Makes `last` the last tick played. With none, it goes back to the opening.
    pub(crate) fn seek(&mut self, story: &mut Story, last: Option<Tick>) {
        self.pending.retain(is_a_greeting);
        self.bookmark = None;
        let Some(last) = last else { return *story = self.copies[0].clone() };
        let ahead = SECONDS_AHEAD * story.scenario().ticks_per_second();
        let (last, mut out) = (last.min(self.horizon.0.saturating_add(ahead)), Outputs::new());
        let after = self.copies.partition_point(|it| it.next_tick() <= last.saturating_add(1));
        *story = self.copies[after.saturating_sub(1)].clone();
        while story.next_tick() <= last && !story.is_over() {
            self.admit(story.next_tick());
            out.clear();
            self.play(story, last, &mut out);
        }
    }

    /// Plays the same inputs in another scenario, as far as the same moment.
    pub(crate) fn retell(
        &mut self,
        story: &mut Story,
        scenario: &Scenario,
        premise: &Premise,
        is_edited: bool,
    ) -> Result<(), Error> {
        let (opening, misfits, warnings) = match &self.copies[0] {
            opening if opening.next_tick() == 0 => {
                let (opening, misfits) = premise.open(scenario, opening.seed());
                (opening, misfits, Vec::new())
            }
            opening => {
                let (opening, warnings) = Story::load(scenario, &opening.save()?)?;
                (opening, Vec::new(), warnings)
            }
        };
        let players = Vec::from_iter(
            story.model().players.iter().map(|it| fold(&story.world().def(it.thing).name)),
        );
        let [old, new] = [story.scenario(), scenario].map(|it| u64::from(it.ticks_per_second()));
        let anew =
            |tick: Tick| Tick::try_from(u64::from(tick) * new / old).unwrap_or(Tick::MAX - 1);
        let moment = self.bookmark.or(story.next_tick().checked_sub(1)).map(anew);
        let before = std::mem::replace(self, Self::new(&opening, self.script.draft + 1));
        self.losses = before.losses.carried_over(anew);
        self.leave_out(misfits);
        warnings.into_iter().for_each(|it| self.losses.add(it));
        let walks_the_player = |(_, Input { message: word, .. }): &(Tick, Input)| matches!(word, InputMessage::Pose { who, .. } if players.contains(&fold(who)));
        if is_edited && before.inputs.iter().any(walks_the_player) {
            self.losses
                .add("where the engine walked the player: its reports are not played again".into());
        }
        let inputs = before
            .inputs
            .into_iter()
            .filter(|(_, input)| !(is_edited && input.message.is_report()));
        self.inputs = inputs.map(|(tick, input)| (anew(tick), input)).collect();
        *story = opening;
        // One seek goes only so far ahead.
        while let Some(last) = moment.filter(|&it| story.next_tick() <= it && !story.is_over()) {
            self.seek(story, Some(last));
        }
        // What has been said, and has not had its tick yet, is still to be played.
        self.pending = before.pending;
        self.pending.retain(|input| !(is_edited && input.message.is_report()));
        self.bookmark = moment.filter(|&it| story.world().now < it);
        Ok(())
    }
}
