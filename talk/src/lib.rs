//! Talk: what characters could say, what they choose to, and what comes of hearing it. **Internal:** depend on `greenroom`.
//!
//! - A [`Rule`] is an action whose last role holds a topic. The [`Rulebook`] has them all.
//! - The [`Narrator`] lists the [`Move`]s that the rules allow, scores each by its [`Effects`], and chooses.
//! - [`Learning`] changes what is known and believed when a topic is told, a task is seen, or a goal is reached.
#![no_std]

extern crate alloc;

mod changes;
mod effects;
mod learning;
mod matching;
mod rule;
mod save;

pub use effects::{EFFECTS, Effects};
pub use learning::{ClosedGoal, Learning, Lesson};
pub use matching::Move;
pub use rule::{Rule, Rulebook};

use alloc::vec::Vec;
use greenroom_world::{
    Act, Dice, Eval, KindId, Model, Sense, Thing, Tick, World, limits, tie_break,
};
use matching::Matcher;

/// An act that has failed, or a task that has been done, is left alone for so many turns.
const TURNS_TO_FORGET: Tick = 10;

/// What the social logic reads.
#[derive(Clone, Copy)]
pub struct SocialView<'a> {
    /// The scenario.
    pub model: &'a Model,
    /// Its rules of talk.
    pub rules: &'a Rulebook,
    /// The story as it stands.
    pub world: &'a World,
}

/// Chooses what idle characters say and do, a turn at a time, from what the rules allow.
#[derive(Clone, Default)]
pub struct Narrator {
    matcher: Matcher,
    /// How many acts it has chosen, which is the counter of its dice.
    chosen: u64,
    /// Those acts, each with when it may be tried again.
    balked: Vec<(Act, Tick)>,
    /// Nothing has happened since a turn in which there was nothing to choose.
    is_resting: bool,
    /// The places where someone has finished speaking in this very tick, and the next must wait.
    hushed: Vec<Thing>,
    /// Its last turn, and one more.
    after: Tick,
    moves: Vec<Move>,
}

/// What the narrator made of one thing that a character could say or do.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// The act that was rated.
    pub act: Act,
    /// The index of the rule that allows it.
    pub rule: u32,
    /// What it would do for the story.
    pub effects: Effects,
    /// Its score, before the dice.
    pub score: f64,
    /// What the dice add to the score.
    pub dice: f64,
    /// It has been tried too lately.
    pub is_balked: bool,
}

impl SocialView<'_> {
    /// Those whom `who` could go and speak to.
    pub fn hearers(self, who: Thing) -> Vec<Thing> {
        let (Self { model, world, .. }, here) = (self, self.world.place_of(who));
        let is_other =
            |&it: &Thing| it != who && world.is_character(it) && world.is_talker(model, it);
        let mut hearers: Vec<Thing> = match self.rules.roams {
            _ if here.is_none() => Vec::new(),
            false => world.contents(here).filter(is_other).collect(),
            true => {
                let reaches = |it| Eval::beliefs(model, world, who).sense(Sense::Reaches, who, it);
                let others =
                    world.roster().members(KindId::CHARACTER).iter().copied().filter(is_other);
                others.filter(|&it| world.in_play(it) && reaches(it).flag()).collect()
            }
        };
        hearers.sort_unstable();
        hearers
    }
}

impl Narrator {
    /// A tick begins, in which something may happen that will give someone something to say.
    pub fn stir(&mut self) {
        self.is_resting = false;
        self.hushed.clear();
    }

    /// Notes a change in the world, which may open or close an option.
    #[inline]
    pub fn hear(&mut self, rules: &Rulebook, changes: greenroom_world::Change) {
        self.matcher.changes.hear(rules, changes);
    }

    /// Leaves a breath after an act that has ended in a place, in which the player can get a word in.
    pub fn hush(&mut self, place: Thing) {
        self.hushed.push(place);
    }

    /// Turns fall on a fixed beat, so that it makes no difference which of the idle ones are taken.
    pub fn next_due(&self, rules: &Rulebook, now: Tick) -> Option<Tick> {
        (!self.is_resting)
            .then(|| now.max(self.after).checked_next_multiple_of(rules.pace))
            .flatten()
    }

    /// Leaves an act alone for some turns, since it has failed or has been done.
    pub fn balk(&mut self, rules: &Rulebook, act: Act, now: Tick) {
        self.balked.push((act, now.saturating_add(rules.pace.saturating_mul(TURNS_TO_FORGET))));
    }

    /// All that `who` could do by the rules, to these `hearers` or alone, in no particular order.
    pub fn options(&mut self, social: SocialView, who: Thing, hearers: &[Thing]) -> &[Move] {
        self.moves.clear();
        self.matcher.list(social, who, hearers, &mut self.moves);
        &self.moves
    }

    /// Takes a turn, if one is due: chooses acts for those who are idle, one to a place at most.
    /// `is_idle` and `can_listen` say who could speak and who be spoken to, and `taken` has the
    /// places where one of its acts is under way. The options of `subject` are left in `ratings`.
    pub fn narrate(
        &mut self,
        social: SocialView,
        [is_idle, can_listen]: [&dyn Fn(Thing) -> bool; 2],
        mut taken: Vec<Thing>,
        (subject, ratings): (Thing, &mut Vec<Rating>),
    ) -> Vec<Act> {
        let SocialView { model, rules, world } = social;
        if self.next_due(rules, world.now) != Some(world.now) {
            return Vec::new();
        }
        self.after = world.now + 1;
        taken.extend(&self.hushed);
        self.balked.retain(|(_, until)| *until > world.now);
        let roll = Dice::new(world.seed, "narrator", 0).roll(self.chosen);

        let mut best: Vec<(f64, u64, Act)> = Vec::new();
        for &who in world.roster().members(KindId::CHARACTER) {
            let here = world.place_of(who);
            let could_speak =
                world.is_talker(model, who) && here.is_some() && !model.is_player(who);
            if !could_speak || taken.contains(&here) || !is_idle(who) {
                continue;
            }
            let mut hearers = social.hearers(who);
            hearers.retain(|&it| can_listen(it));
            if hearers.len() > limits::HEARERS {
                hearers.sort_by_key(|&it| world.mix_names(roll, [who, it].into_iter()));
                hearers.truncate(limits::HEARERS);
            }
            self.options(social, who, &hearers);
            let luck = |act: &Act| {
                let luck = tie_break(world, roll, model.action(act.action).salt(), &act.cast);
                (rules.chance * (luck >> 11) as f64 / (1u64 << 53) as f64, luck)
            };
            let is_balked = |act: &Act| self.balked.iter().any(|(own, _)| own == act);
            let rated = self.moves.iter().filter_map(|option| {
                let (act, effects) = (option.act, Effects::of(social, option));
                let score = effects.score(rules, option);
                if who == subject {
                    let (rule, dice, is_balked) = (option.rule, luck(&act).0, is_balked(&act));
                    ratings.push(Rating { act, rule, effects, score, dice, is_balked });
                }
                (score >= rules.least && !is_balked(&act)).then(|| {
                    let (dice, luck) = luck(&act);
                    (score + dice, luck, act)
                })
            });
            best.extend(rated.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))));
        }
        self.is_resting =
            best.is_empty() && self.hushed.is_empty() && self.balked.is_empty() && !rules.is_timed;
        best.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        let mut chosen = Vec::new();
        for (.., act) in best {
            let involved =
                || model.action(act.action).participants(&act).filter(|&it| world.is_character(it));
            // Places and characters are both things, so one list serves for both.
            let needed = || involved().flat_map(|who| [who, world.place_of(who)]);
            if !needed().any(|it| taken.contains(&it)) {
                taken.extend(needed());
                chosen.push(act);
            }
        }
        self.chosen += chosen.len() as u64;
        chosen
    }
}
