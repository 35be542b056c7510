//! Learns from a plan for a few of a class what must be done for each of the rest.
//!
//! The steps that mention one who stands for the class are copied for one who was left out. Each change to the copy is
//! then played through, and kept if the goal is no further off for it.

use super::simulation::{Point, Simulation};
use crate::{DirectorView, casting::Class};
use alloc::vec::Vec;
use greenroom_world::{Act, Thing};

/// A stretch of a plan that ends with a goal, or with as much of it as was asked for.
#[derive(Clone, Default)]
pub(super) struct Stretch {
    pub(super) steps: Vec<Act>,
    pub(super) goal: usize,
    /// Where the story is before each step, and after the last, as far as they have been played.
    pub(super) trail: Vec<Point>,
    /// What the goal lacks after them.
    pub(super) shortfall: usize,
}

/// What is done for one bundle of a class, as it is written for the one that it was learnt from.
#[derive(Clone, Default)]
pub(super) struct Recipe {
    model: usize,
    /// Each step, after how many of the stretch's it comes. None has been dropped.
    steps: Vec<Option<(usize, Act)>>,
    /// What the goal lacks once it has been followed for one.
    pub(super) shortfall: usize,
}

/// An act, with each thing of one bundle changed for its like in another.
fn recast(mut act: Act, from: &[Thing], to: &[Thing]) -> Act {
    for thing in &mut act.cast.0 {
        *thing = from.iter().position(|it| it == thing).map_or(*thing, |rank| to[rank]);
    }
    act
}

impl Recipe {
    /// Its steps for the bundle `nth`, each after how many of the stretch's it comes.
    pub(super) fn steps_for(
        &self,
        class: &Class,
        nth: usize,
    ) -> impl Iterator<Item = (usize, Act)> {
        let (from, to) = (class.bundle(self.model), class.bundle(nth));
        self.steps.iter().flatten().map(|&(after, act)| (after, recast(act, from, to)))
    }

    /// The less the better: what it leaves lacking, its length, and how much it asks of others.
    fn rank(&self, view: DirectorView, class: &Class) -> [usize; 3] {
        let things = self.steps.iter().flatten().flat_map(|(_, act)| act.cast.things());
        let is_helper =
            |it: &Thing| view.world.is_character(*it) && !class.bundle(self.model).contains(it);
        [self.shortfall, self.steps.iter().flatten().count(), things.filter(is_helper).count()]
    }

    /// Plays the stretch with this for the first who was left out, and notes what then is lacking. None if a step cannot be played.
    /// With `drops`, such a step of its own is dropped.
    fn tried(mut self, cx: &mut Context, drops: bool) -> Option<Self> {
        let Context { view, stretch, class, simulation } = cx;
        let (from, to) = (class.bundle(self.model), class.bundle(class.standing));
        let first = self.steps.iter().flatten().next()?.0;
        let mut point = stretch.trail[first].clone();
        for after in first..=stretch.steps.len() {
            for step in &mut self.steps {
                let Some((_, act)) = step.filter(|it| it.0 == after) else { continue };
                if !simulation.take(*view, &recast(act, from, to), &mut point) {
                    *step = drops.then_some(None)?;
                }
            }
            stretch
                .steps
                .get(after)
                .is_none_or(|it| simulation.take(*view, it, &mut point))
                .then_some(())?;
        }
        self.shortfall = simulation.shortfall(stretch.goal, &point);
        Some(self)
    }
}

/// What a recipe is tried with.
pub(super) struct Context<'a> {
    pub(super) view: DirectorView<'a>,
    pub(super) stretch: &'a Stretch,
    pub(super) class: &'a Class,
    pub(super) simulation: &'a mut Simulation,
}

#[derive(Clone, Copy)]
enum Edit {
    /// Begin again from the steps that mention this bundle.
    Copy(usize),
    Drop(usize),
    /// Give a role in a step to one of the bundle's own, in place of a helper.
    Recast {
        step: usize,
        slot: usize,
        to: Thing,
    },
    /// Keep what has come of the edits so far, if it is the best yet.
    Judge,
    /// Have all the steps come together, after so many of the stretch's. One bundle is then finished before the next is begun.
    Gather(usize),
}

/// The search for the recipe of one class.
#[derive(Clone)]
pub(super) struct Learning {
    /// The next is last.
    edits: Vec<Edit>,
    current: Option<Recipe>,
    pub(super) best: Option<Recipe>,
}

impl Learning {
    pub(super) fn new(class: &Class) -> Self {
        const MOST_MODELS: usize = 4;
        let copies = (0..class.standing.min(MOST_MODELS)).rev().map(Edit::Copy);
        Self {
            edits: [Edit::Gather(0)].into_iter().chain(copies).collect(),
            current: None,
            best: None,
        }
    }

    /// Tries one more edit. False if there are no more.
    pub(super) fn step(&mut self, cx: &mut Context) -> bool {
        let Some(edit) = self.edits.pop() else { return false };
        match edit {
            Edit::Copy(model) => self.copy(cx, model),
            Edit::Drop(step) => self.amend(cx, |it| it.steps[step].take().is_some()),
            Edit::Recast { step, slot, to } => self.amend(cx, |it| {
                let free = it.steps[step].as_mut().filter(|(_, act)| !act.cast.0.contains(&to));
                free.map(|(_, act)| act.cast.0[slot] = to).is_some()
            }),
            Edit::Judge => {
                let both = self.best.take().into_iter().chain(self.current.take());
                self.best = both.min_by_key(|it| it.rank(cx.view, cx.class));
            }
            Edit::Gather(after) => self.gather(cx, after),
        }
        true
    }

    fn copy(&mut self, cx: &mut Context, model: usize) {
        let (view, bundle) = (cx.view, cx.class.bundle(model));
        let steps = (1..).zip(cx.stretch.steps.iter().copied());
        let own = steps.filter(|(_, act)| act.cast.things().any(|it| bundle.contains(&it)));
        let recipe = Recipe { model, steps: own.map(Some).collect(), shortfall: 0 };
        self.current = recipe.tried(cx, true).filter(|it| it.shortfall < cx.stretch.shortfall);
        let Some(recipe) = &self.current else { return };
        self.edits.push(Edit::Judge);
        let steps = recipe.steps.iter().enumerate().filter_map(|(step, it)| Some((step, (*it)?.1)));
        for (step, act) in steps.clone() {
            let roles = act.cast.things().zip(&view.model.action(act.action).roles).enumerate();
            for (slot, (_, role)) in
                roles.filter(|(_, (it, _))| view.world.is_character(*it) && !bundle.contains(it))
            {
                let own = bundle
                    .iter()
                    .find(|&&it| view.world.is_character(it) && view.is_member(it, role.kind));
                self.edits.extend(own.map(|&to| Edit::Recast { step, slot, to }));
            }
        }
        self.edits.extend(steps.map(|(step, _)| Edit::Drop(step)));
    }

    /// `edit` says whether it has changed anything.
    fn amend(&mut self, cx: &mut Context, edit: impl FnOnce(&mut Recipe) -> bool) {
        let Some(current) = &mut self.current else { return };
        let mut amended = current.clone();
        let amended = edit(&mut amended).then(|| amended.tried(cx, false)).flatten();
        if let Some(amended) = amended.filter(|it| it.shortfall <= current.shortfall) {
            *current = amended;
        }
    }

    fn gather(&mut self, cx: &mut Context, after: usize) {
        let Some(best) = self.best.as_mut().filter(|it| it.steps.iter().flatten().count() > 1)
        else {
            return;
        };
        let mut gathered = best.clone();
        gathered.steps.iter_mut().flatten().for_each(|step| step.0 = after);
        match gathered.tried(cx, false).filter(|it| it.shortfall <= best.shortfall) {
            Some(gathered) => *best = gathered,
            None => self
                .edits
                .extend((after < cx.stretch.steps.len()).then_some(Edit::Gather(after + 1))),
        }
    }
}
