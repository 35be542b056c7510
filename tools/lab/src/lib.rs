//! The laboratory of Shoulson, Kapadia and Badler: it performs each affordance from each state that
//! affordances can lead to, and notes what came of it. **Internal:** depend on `greenroom`.
//!
//! - [`Lab`] makes the trials, and reports where what was performed differs from what is declared.
//! - [`encodings`] shows things' states as the laboratory tells them apart.
//! - [`inferences`] shows the conditions and effects that the director infers for events.

mod encoding;
mod report;

pub use report::{encodings, inferences};

use encoding::{Code, Encoder};
use greenroom_bridge::{AfterTick, ServeHooks};
use greenroom_runtime::{Error, Outputs, Scenario, Story, explain};
use greenroom_world::{
    Act, ActScratch, ActionId, Bindings, Eval, Event, FactStore, HashSet, KindId, Overlay, Phase,
    Thing,
};
use std::collections::VecDeque;

/// Story seconds, after which an affordance is taken never to end.
const PATIENCE: f64 = 600.0;

/// What a performance came to, or is declared to: the two as they are left, or why it failed.
type Outcome = Result<[Code; 2], String>;

struct Transition {
    act: Act,
    before: [Code; 2],
    performed: Outcome,
    declared: Outcome,
}

struct Trial {
    act: Act,
    began: f64,
    before: [Code; 2],
    declared: Outcome,
}

/// A breadth-first trial of a scenario's affordances, with the outcome of each so far.
pub struct Lab {
    /// The set and the cast with no will of their own, as the story opens.
    opening: Story,
    encoder: Encoder,
    /// The acts to try, each with the story to try it in.
    open: VecDeque<(Story, Act)>,
    /// Each affordance, with the kinds and the states of the two, that has been put there.
    closed: HashSet<(ActionId, [KindId; 2], [Code; 2])>,
    trial: Option<Trial>,
    transitions: Vec<Transition>,
    most: usize,
}

impl Lab {
    /// A laboratory that starts from the opening for `seed`, and makes no more than `most` trials.
    pub fn new(scenario: &Scenario, seed: u64, most: usize) -> Result<Self, Error> {
        let opening = Story::new(&greenroom_script::idle(scenario)?, seed);
        let (encoder, (open, closed, transitions)) =
            (Encoder::new(opening.scenario().compiled()), Default::default());
        let mut lab = Self {
            opening: opening.clone(),
            encoder,
            open,
            closed,
            trial: None,
            transitions,
            most,
        };
        let (model, world, mut seen) =
            (&opening.scenario().compiled().model, opening.world(), HashSet::default());
        // One of each sort of character will do, but for those who have something to do with another thing.
        let holders =
            world.roster().members(KindId::PROP).iter().map(|&prop| world.holder_of(prop));
        let tied: HashSet<Thing> =
            world.relations().flat_map(|it| it.things()).chain(holders).collect();
        for &who in
            world.roster().members(KindId::CHARACTER).iter().filter(|&&who| world.in_play(who))
        {
            if seen.insert((world.def(who).kind, lab.encoder.encode(model, world, [who, who])))
                | tied.contains(&who)
            {
                lab.branch(&opening, world.roster().things().map(|it| [who, it]));
            }
        }
        Ok(lab)
    }

    /// Puts down for trial all that the first of each pair could do with the second, unless the like has been.
    fn branch(&mut self, story: &Story, pairs: impl Iterator<Item = [Thing; 2]>) {
        let (compiled, world) = (story.scenario().compiled(), story.world());
        let model = &compiled.model;
        for pair in pairs.filter(|pair| {
            pair[0] != pair[1] && pair.iter().all(|&it| world.place_of(it).is_some())
        }) {
            let kinds = pair.map(|it| world.def(it).kind);
            let fits = |action: &&ActionId| {
                kinds
                    .iter()
                    .zip(&model.action(**action).roles)
                    .all(|(&kind, role)| model.schema.is_a(kind, role.kind))
            };
            let mut state = None;
            for &action in compiled.affordances.iter().filter(fits) {
                let state = state.get_or_insert_with(|| self.encoder.both(model, world, pair));
                if self.closed.insert((action, kinds, state.clone())) {
                    let mut cast = Bindings::default();
                    cast.0[..2].copy_from_slice(&pair);
                    self.open.push_back((story.clone(), Act { action, cast }));
                }
            }
        }
    }

    /// What its `when`, `succeeds` and `effect` say. Chance is given the benefit of the doubt.
    fn declared(&self, story: &Story, act: &Act) -> Outcome {
        let (model, mut world) = (&story.scenario().compiled().model, story.world().clone());
        let (action, mut truth) = (model.action(act.action), Eval::truth(model, story.world()));
        for expr in action.when.iter().chain(&action.succeeds).filter(|expr| !expr.uses_luck) {
            if let Some(at) = truth.objection(expr, &act.cast) {
                return Err(format!("it needs \"{}\"", expr.text_of(at)));
            }
        }
        let mut world = Overlay::new(model, &mut world);
        world.take_effect(act, 0, &mut ActScratch::default());
        Ok(self.encoder.both(model, &world, [act.cast.0[0], act.cast.0[1]]))
    }

    /// The story in which the next trial has been set going. None if there are no more to be made.
    pub fn next_trial(&mut self) -> Option<Story> {
        self.trial = None;
        (self.transitions.len() < self.most).then_some(())?;
        let (mut story, act) = self.open.pop_front()?;
        let model = &self.opening.scenario().compiled().model;
        story.audition(act, story.world().place_of(act.cast.0[1]));
        let before = self.encoder.both(model, story.world(), [act.cast.0[0], act.cast.0[1]]);
        self.trial =
            Some(Trial { act, began: story.time(), before, declared: self.declared(&story, &act) });
        Some(story)
    }

    /// Takes in what has been played. True once the trial is over.
    fn observe(&mut self, story: &Story, out: &Outputs) -> bool {
        let Some(Trial { act, began, .. }) = self.trial else { return true };
        let (model, world) = (&story.scenario().compiled().model, story.world());
        let end = out.journal.entries.iter().find_map(|entry| match entry.event {
            Event::Act { phase, act: own, failure } if own == act && phase != Phase::Started => {
                Some((phase, failure))
            }
            _ => None,
        });
        let performed = match end {
            Some((Phase::Done, _)) => {
                Ok(self.encoder.both(model, world, [act.cast.0[0], act.cast.0[1]]))
            }
            Some((_, Some(failure))) => Err(explain::failure(model, world, Some(&act), failure)),
            Some(_) => Err("it was broken off".into()),
            None if story.time() >= began + PATIENCE || story.is_over() => {
                Err("it never ended".into())
            }
            None => return false,
        };
        if performed.is_ok() {
            // Either of the two may be in a state that nobody has met, as a user or as a thing to use.
            let with =
                |own| world.roster().things().flat_map(move |other| [[own, other], [other, own]]);
            self.branch(story, act.cast.things().flat_map(with));
        }
        let trial = self.trial.take().map(|Trial { before, declared, .. }| Transition {
            act,
            before,
            performed,
            declared,
        });
        self.transitions.extend(trial);
        true
    }

    /// Makes every trial on the built-in stage.
    pub fn run(&mut self) -> Result<(), Error> {
        let mut out = Outputs::new();
        while let Some(mut story) = self.next_trial() {
            story.advance(PATIENCE + 1.0, &[], &mut out)?;
            self.observe(&story, &out);
        }
        Ok(())
    }

    /// Whether every state that it came to was tried.
    pub fn is_complete(&self) -> bool {
        self.open.is_empty() && self.trial.is_none()
    }
}

/// With an engine for a stage.
impl ServeHooks for Lab {
    fn open(&mut self, _: &Story) -> Result<(), String> {
        Ok(())
    }

    fn watch(&mut self, _: &Story, _: &Outputs) -> Result<(), String> {
        Ok(())
    }

    fn interrupt(&mut self, _: &Story) {}

    fn sequel(&mut self, story: &Story, out: &Outputs) -> AfterTick {
        if !self.observe(story, out) {
            return AfterTick::GoOn;
        }
        self.next_trial().map_or(AfterTick::Stop, AfterTick::Another)
    }
}
