//! Makes a plan that reaches the goals for a few into one that reaches them for all.
//!
//! What was done for one of a class is done for each of the rest. Every step is then played through, so the result
//! never rests on the likeness. If that leaves some of a goal unmet, the plan so far is an instalment, and the next is searched for.

use super::{
    recipe::{Context, Learning, Recipe, Stretch},
    simulation::{Point, Simulation},
    tour::tour,
};
use crate::{
    DirectorView,
    casting::{Pool, Shortlist},
    grounding::Request,
};
use alloc::{boxed::Box, collections::VecDeque, sync::Arc, vec, vec::Vec};
use core::mem;
use greenroom_world::{Act, Type};

/// About how many things one instalment is for.
const INSTALMENT: usize = 12;

/// What an [`Extension`] has come to.
pub(super) enum Extended {
    Whole(Vec<Act>),
    /// These steps, what is to be asked for next, and what the goal then in hand lacks.
    Instalment(Vec<Act>, Box<Request>, usize),
}

#[derive(Clone)]
enum Stage {
    Between,
    Tracing,
    /// The index of the class.
    Learning(usize, Learning),
    /// The steps to play, the next last, each with whether the plan for the few had it. Also those that have been, and where they lead.
    Playing(Vec<(Act, bool)>, Vec<Act>, Point),
}

#[derive(Clone)]
pub(super) struct Extension {
    shortlist: Arc<Shortlist>,
    simulation: Simulation,
    stage: Stage,
    /// The steps that are settled, and where they lead.
    steps: Vec<Act>,
    point: Point,
    /// The stretch in hand, the recipes for it so far with their classes, and the stretches to come.
    stretch: Stretch,
    recipes: Vec<(usize, Recipe)>,
    stretches: VecDeque<(Vec<Act>, usize)>,
    work: u64,
}

impl Extension {
    /// `stretches` are the plan for the few, each with the goal that it ends with.
    pub(super) fn new(
        view: DirectorView,
        request: &Request,
        shortlist: Arc<Shortlist>,
        stretches: VecDeque<(Vec<Act>, usize)>,
    ) -> Self {
        let gives = |act: &&Act| view.spec.outline(act.action).is_some_and(|it| it.receivers != 0);
        let givers = stretches.iter().flat_map(|(steps, _)| steps).filter(gives);
        let mut cast = Vec::from_iter(givers.flat_map(|act| act.cast.things()));
        for class in &shortlist.classes {
            if (0..class.standing).flat_map(|nth| class.bundle(nth)).any(|it| cast.contains(it)) {
                cast.extend((0..class.len()).flat_map(|nth| class.bundle(nth)));
            }
        }
        let is_thing = |field| matches!(view.model.schema.field(field).ty, Type::Thing(_));
        cast.extend(
            request.settled.iter().filter(|it| is_thing(it.0.field)).map(|it| it.1.thing()),
        );
        let (simulation, point) = Simulation::new(view, request, Pool::of(view, cast.into_iter()));
        let (steps, stretch, recipes, work) = Default::default();
        Self {
            shortlist,
            simulation,
            stage: Stage::Between,
            steps,
            point,
            stretch,
            recipes,
            stretches,
            work,
        }
    }

    /// All that it has done so far.
    pub(super) fn work(&self) -> u64 {
        self.work + self.simulation.work()
    }

    /// Does a little more, which is at most to play the plan for the few once.
    pub(super) fn step(&mut self, view: DirectorView, request: &Request) -> Option<Extended> {
        self.work += 10;
        match &mut self.stage {
            Stage::Between if self.simulation.is_at_the_end(&self.point) => {
                return Some(Extended::Whole(mem::take(&mut self.steps)));
            }
            Stage::Between => {
                let Some((steps, goal)) = self.stretches.pop_front() else {
                    return Some(self.instalment(view, request));
                };
                if goal >= self.point.reached {
                    self.stretch =
                        Stretch { steps, goal, trail: vec![self.point.clone()], shortfall: 0 };
                    self.stage = Stage::Tracing;
                }
            }
            Stage::Tracing => self.trace(view),
            Stage::Learning(index, learning) => {
                let (index, stretch, simulation) = (*index, &self.stretch, &mut self.simulation);
                let class = &self.shortlist.classes[index];
                if !learning.step(&mut Context { view, stretch, class, simulation }) {
                    self.recipes.extend(learning.best.take().map(|it| (index, it)));
                    self.learn(view, index + 1);
                }
            }
            Stage::Playing(left, played, point) => match left.pop() {
                Some((act, _)) if self.simulation.take(view, &act, point) => played.push(act),
                Some((_, false)) => {}
                Some((_, true)) => self.settle(None),
                None => {
                    let outcome = (mem::take(played), mem::take(point));
                    self.settle(Some(outcome));
                }
            },
        }
        None
    }

    fn trace(&mut self, view: DirectorView) {
        let Stretch { steps, goal, trail, shortfall } = &mut self.stretch;
        let mut point = trail[trail.len() - 1].clone();
        match steps.get(trail.len() - 1) {
            Some(act) if self.simulation.take(view, act, &mut point) => trail.push(point),
            // What was done for the rest in an earlier stretch has spoilt this one.
            Some(_) => (self.stretches, self.stage) = (VecDeque::new(), Stage::Between),
            None if point.reached != *goal => self.settle(None),
            None => {
                *shortfall = self.simulation.shortfall(*goal, &point);
                self.learn(view, 0);
            }
        }
    }

    /// Goes on to the class at `index`, or after the last to playing what has been learnt.
    fn learn(&mut self, view: DirectorView, index: usize) {
        if let Some(class) = self.shortlist.classes.get(index) {
            self.stage = Stage::Learning(index, Learning::new(class));
            return;
        }
        let (mut steps, mut lacking) = (Vec::new(), self.stretch.shortfall);
        for (index, recipe) in mem::take(&mut self.recipes) {
            let (class, gain) =
                (&self.shortlist.classes[index], self.stretch.shortfall - recipe.shortfall);
            self.work += 15 * class.len() as u64;
            for nth in tour(view, class).into_iter().take(lacking.div_ceil(gain)) {
                steps.extend(recipe.steps_for(class, nth).map(|(after, act)| (after, false, act)));
                lacking = lacking.saturating_sub(gain);
            }
        }
        steps.extend(self.stretch.steps.iter().enumerate().map(|(at, &act)| (at, true, act)));
        steps.sort_by_key(|&(after, is_original, _)| (after, is_original));
        self.work += 8 * steps.len() as u64;
        let left = steps.into_iter().rev().map(|(_, is_original, act)| (act, is_original));
        self.stage = Stage::Playing(left.collect(), Vec::new(), self.point.clone());
    }

    /// Takes these steps and where they lead for the stretch in hand, or with none takes it as it was.
    fn settle(&mut self, outcome: Option<(Vec<Act>, Point)>) {
        let Stretch { steps, goal, mut trail, .. } = mem::take(&mut self.stretch);
        let (steps, point) = outcome.unwrap_or_else(|| (steps, trail.pop().unwrap_or_default()));
        if point.reached <= goal {
            self.stretches.clear();
        }
        self.steps.extend(steps);
        (self.point, self.stage) = (point, Stage::Between);
    }

    fn instalment(&mut self, view: DirectorView, request: &Request) -> Extended {
        let Self { simulation, point, steps, .. } = self;
        let settled = simulation.settled(point, &request.settled);
        self.work += 10 * settled.len() as u64;
        let mut helpers = request.helpers.clone();
        for helper in
            steps.iter().flat_map(|act| act.cast.things()).filter(|&it| view.world.is_character(it))
        {
            helpers.extend(
                (helpers.len() < INSTALMENT / 2 && !helpers.contains(&helper)).then_some(helper),
            );
        }
        let focus = simulation.wanting(view, point, INSTALMENT);
        let next = Request {
            first_goal: point.reached,
            settled,
            focus,
            helpers,
            old: Vec::new(),
            ..request.clone()
        };
        Extended::Instalment(
            mem::take(steps),
            Box::new(next),
            simulation.shortfall(point.reached, point),
        )
    }
}
