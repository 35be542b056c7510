//! What one act does to the matches that are waiting for one step, which can be carried out a little at a time.

use super::{
    Happening, SequenceMatcher, SequencePattern, Step, StepPattern,
    waiting::{Partial, Slots},
};
use alloc::vec::Vec;
use greenroom_world::{Bindings, Eval, Expr, Thing, Tick, limits::Limit};
use smallvec::SmallVec;

/// The work of looking up the matches that an act may bear on.
const LOOK_UP: u64 = 30;
/// The work of comparing one of them with the act.
const COMPARE: u64 = 5;
/// The work of keeping a match, or of dropping one.
const FILE: u64 = 90;
/// The work of committing a pattern that has been found, and having it perceived.
const TELL: u64 = 300;
/// The work of one op of a condition, or of one thing that it ranges over.
const JUDGE: u64 = 3;
/// So many matches are looked up at a time.
const BATCH: usize = 64;

/// One of a step's patterns that an act fits.
#[derive(Clone, Debug)]
pub(super) struct Fit {
    /// Its index among the step's patterns.
    pub(super) pattern: usize,
    /// The variables that the act fills.
    pub(super) cast: Bindings,
    /// If its condition names other variables, the values of those for which it held, in order.
    pub(super) held_for: Option<Vec<Bindings>>,
}

/// One act's bearing on one step of a sequence, with its conditions judged as of that act.
#[derive(Clone, Debug)]
pub struct Trial {
    pub(super) step: usize,
    pub(super) fits: SmallVec<[Fit; 1]>,
    /// The last match that has been put through it.
    pub(super) after: Option<Partial>,
}

/// A spell of sifting.
pub struct Shift {
    /// The work that has been done.
    pub work: u64,
    /// It stops once it has done this much.
    pub allowance: u64,
    /// A limit that has been reached: a match had no room to wait in. All else is done even so.
    pub limit: Option<Limit>,
}

impl Shift {
    /// A spell in which nothing has been done yet.
    pub fn new(allowance: u64) -> Self {
        Self { work: 0, allowance, limit: None }
    }

    /// Whether it has done all that it may.
    pub fn is_over(&self) -> bool {
        self.work >= self.allowance
    }

    fn judge(&mut self, truth: &mut Eval, when: &Expr, cast: &Bindings) -> bool {
        let (before, holds) = (truth.visits, truth.holds(when, cast));
        self.work += JUDGE * (when.ops.len() as u64 + truth.visits - before);
        holds
    }
}

impl StepPattern {
    /// The variables that its condition reads, and that an act does not fill.
    fn open_slots(&self) -> Slots {
        self.when.as_ref().map_or(0, |when| when.roles_at(when.root())) & !self.named()
    }
}

/// `cast`, with each slot that it leaves empty filled from `rest`.
fn joined(cast: &Bindings, rest: &Bindings) -> Bindings {
    Bindings(core::array::from_fn(|at| if cast.0[at].is_some() { cast.0[at] } else { rest.0[at] }))
}

impl Fit {
    /// A match's variables with the act's, if the two agree and the condition held.
    fn extend(&self, pattern: &StepPattern, own: &Bindings) -> Option<Bindings> {
        let cast = joined(own, &self.cast);
        let held = |all: &Vec<Bindings>| all.binary_search(&own.only(pattern.open_slots())).is_ok();
        (cast.only(pattern.named()) == self.cast && self.held_for.as_ref().is_none_or(held))
            .then_some(cast)
    }
}

impl Trial {
    /// How much it has to remember, in casts.
    pub fn size(&self) -> usize {
        self.fits.iter().map(|it| 1 + it.held_for.as_ref().map_or(0, Vec::len)).sum()
    }

    /// Whether its act has one of these things, or the match that it has got to does.
    pub fn names(&self, things: &[Thing]) -> bool {
        self.fits
            .iter()
            .map(|it| &it.cast)
            .chain(self.after.as_ref().map(|it| &it.cast))
            .any(|it| it.has_any(things))
    }

    /// Drops what it has judged of these things, which it does not [name](Self::names).
    pub fn forget(&mut self, things: &[Thing]) {
        self.fits
            .iter_mut()
            .flat_map(|it| &mut it.held_for)
            .for_each(|all| all.retain(|it| !it.has_any(things)));
    }
}

impl SequencePattern {
    /// The most work that [judging](SequenceMatcher::judge) an act would take with no knowledge of which matches are waiting.
    ///
    /// It is 0 if no condition turns on that, and none if one names two variables that the act does not fill.
    pub fn cost_of_judging_blind(&self, truth: &Eval, happening: Happening) -> Option<u64> {
        let patterns = self.steps.iter().flat_map(Step::patterns);
        let open = patterns.filter(|it| it.could_be(happening) && it.open_slots() != 0);
        let costs = open.filter(|it| it.bind(&self.scope, truth, happening).is_some()).map(|it| {
            let ops = it.when.as_ref().map_or(0, |when| when.ops.len());
            Some(JUDGE * (ops * self.candidates(truth, it.open_slots())?.count()) as u64)
        });
        costs.sum()
    }

    /// Every value that a variable could have, if `slots` is only one.
    fn candidates<'a>(
        &self,
        truth: &Eval<'a>,
        slots: Slots,
    ) -> Option<impl Iterator<Item = Bindings> + use<'a>> {
        let slot = slots.is_power_of_two().then(|| slots.trailing_zeros() as usize)?;
        let (roster, schema, kind) =
            (truth.world.roster(), &truth.model.schema, self.scope[slot].kind);
        // Not everything of a kind is among its members.
        let fits = move |&it: &Thing| {
            it.is_none() || (!roster.is_forgotten(it) && schema.is_a(roster.get(it).kind, kind))
        };
        Some(roster.things().filter(fits).map(move |it| Bindings::default().with(slot, it)))
    }
}

impl SequenceMatcher {
    /// Judges an act as the world stands, and gives `add` its trials in the order that they are to be [carried out](Self::carry_out).
    ///
    /// Unless `is_current`, earlier trials are still to be carried out, and its [cost](SequencePattern::cost_of_judging_blind) must be known.
    pub fn judge(
        &self,
        sequence: &SequencePattern,
        (truth, happening): (&mut Eval, Happening),
        (is_current, shift): (bool, &mut Shift),
        mut add: impl FnMut(Trial),
    ) {
        // Last step first, so that one act does not match two steps.
        for (index, step) in sequence.steps.iter().enumerate().rev() {
            let fit = |(at, pattern): (usize, &StepPattern)| {
                let cast = pattern.bind(&sequence.scope, truth, happening)?;
                let mut fit = Fit { pattern: at, cast, held_for: None };
                let Some(when) = &pattern.when else { return Some(fit) };
                let (open, mut concerned) = (pattern.open_slots(), Vec::new());
                let most = match open.count_ones() {
                    0 => 1,
                    1 => {
                        truth
                            .world
                            .roster()
                            .members(sequence.scope[open.ilog2() as usize].kind)
                            .len()
                            + 1
                    }
                    _ => usize::MAX,
                };
                if is_current && index > 0 {
                    self.waiting[index].agreeing(
                        (pattern, &cast),
                        (None, truth.world.now),
                        most,
                        &mut concerned,
                    );
                    shift.work += LOOK_UP + COMPARE * concerned.len() as u64;
                    concerned.first()?;
                }
                if open == 0 || index == 0 {
                    return shift.judge(truth, when, &cast).then_some(fit);
                }
                let mut values = match sequence.candidates(truth, open) {
                    Some(all) if !is_current || concerned.len() >= most => Vec::from_iter(all),
                    _ => concerned.iter().map(|it| it.cast.only(open)).collect(),
                };
                values.sort_unstable();
                values.dedup();
                values.retain(|it| shift.judge(truth, when, &joined(&cast, it)));
                fit.held_for = Some(Some(values).filter(|it| !it.is_empty())?);
                Some(fit)
            };
            let fits: SmallVec<_> = step.patterns().enumerate().filter_map(fit).collect();
            if !fits.is_empty() {
                add(Trial { step: index, fits, after: None });
            }
        }
    }

    /// Goes on with the trial of an act that happened at `now`, until that is over, which gives true, or the shift is.
    ///
    /// `found` is given the variables of each match that this completes, which is then used up.
    pub fn carry_out(
        &mut self,
        sequence: &SequencePattern,
        (trial, now): (&mut Trial, Tick),
        shift: &mut Shift,
        mut found: impl FnMut(Bindings),
    ) -> bool {
        let (index, step) = (trial.step, &sequence.steps[trial.step]);
        let own = trial.fits.iter().find(|it| it.pattern == step.unless.len());
        if index == 0 {
            own.into_iter().for_each(|it| {
                self.pass(0, Partial { cast: it.cast, first: now, latest: now }, shift, &mut found)
            });
            return true;
        }
        let mut concerned = Vec::new();
        loop {
            for fit in &trial.fits {
                self.waiting[index].agreeing(
                    (step.nth(fit.pattern), &fit.cast),
                    (trial.after, now),
                    BATCH,
                    &mut concerned,
                );
                shift.work += LOOK_UP;
            }
            concerned.sort_unstable();
            concerned.dedup();
            concerned.truncate(BATCH);
            let is_last = concerned.len() < BATCH;
            for (nth, partial) in concerned.drain(..).enumerate() {
                if nth > 0 && shift.is_over() {
                    return false;
                }
                (trial.after, shift.work) = (Some(partial), shift.work + COMPARE);
                let is_ready = now.saturating_sub(partial.latest) >= step.after;
                let is_over = match own
                    .filter(|_| is_ready)
                    .and_then(|it| it.extend(&step.pattern, &partial.cast))
                {
                    Some(cast) => {
                        self.pass(
                            index,
                            Partial { cast, latest: now, ..partial },
                            shift,
                            &mut found,
                        );
                        // One that leaves a variable open may yet be completed by somebody else.
                        index + 1 == sequence.steps.len() && cast == partial.cast
                    }
                    None => trial.fits.iter().any(|it| {
                        step.unless
                            .get(it.pattern)
                            .is_some_and(|unless| it.extend(unless, &partial.cast).is_some())
                    }),
                };
                if is_over {
                    shift.work += FILE;
                    self.waiting[index].remove(&partial);
                }
            }
            if is_last || shift.is_over() {
                return is_last;
            }
        }
    }

    /// Takes a match past the step at `index`.
    fn pass(
        &mut self,
        index: usize,
        partial: Partial,
        shift: &mut Shift,
        found: &mut impl FnMut(Bindings),
    ) {
        self.progress = self.progress.max(index + 1);
        if let Some(next) = self.waiting.get_mut(index + 1) {
            shift.limit = next.add(partial, partial.latest).err().or(shift.limit);
            shift.work += FILE;
        } else {
            found(partial.cast);
            shift.work += TELL;
        }
    }

    /// Judges an act and carries out its trials, at one go. The error is [a limit](Shift::limit).
    pub fn hear(
        &mut self,
        sequence: &SequencePattern,
        truth: &mut Eval,
        happening: Happening,
    ) -> Result<(), Limit> {
        let (mut shift, mut trials) = (Shift::new(u64::MAX), Vec::new());
        self.judge(sequence, (truth, happening), (true, &mut shift), |it| trials.push(it));
        for mut trial in trials {
            self.carry_out(sequence, (&mut trial, truth.world.now), &mut shift, drop);
        }
        shift.limit.map_or(Ok(()), Err)
    }
}
