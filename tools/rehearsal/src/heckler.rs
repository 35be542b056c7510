//! A player who is out to break the story, and learns from one seed of a block to the next.
//!
//! They do what they have tried least, and least often after their last act. A story that covers
//! something new is remembered, and later ones set out the same way and then go further.

use crate::{
    Production, Take,
    detectors::Trouble,
    observer::{Observer, Reader},
};
use greenroom_runtime::Story;
use greenroom_world::{Act, ActionId, Dice, HashSet, Map, mix};

/// How many acts they may try in one story, of which the dice pick one.
const PERSISTENCE: [u64; 10] = [0, 1, 2, 2, 3, 4, 6, 10, 20, 40];

pub(crate) struct Heckler {
    /// By item.
    covered: Vec<bool>,
    troubles: HashSet<Trouble>,
    acts: Map<Act, u32>,
    /// How often each action has followed each other, or the opening.
    pairs: Map<(Option<ActionId>, ActionId), u32>,
    /// The moves that led a story to be the first to do something.
    promising: Vec<Vec<(u32, Act)>>,
    /// How long the last story lasted, in seconds.
    horizon: u32,
}

/// One story's dice.
struct Rolls(u64);

impl Rolls {
    fn next(&mut self) -> u64 {
        self.0 = mix(self.0, 1);
        self.0
    }

    fn below(&mut self, bound: u64) -> u64 {
        self.next() % bound.max(1)
    }
}

impl Heckler {
    pub(crate) fn new(production: &Production) -> Self {
        let (troubles, acts, pairs, promising) = Default::default();
        Self {
            covered: vec![false; production.catalogue.size],
            troubles,
            acts,
            pairs,
            promising,
            horizon: 30,
        }
    }

    /// Plays the story of a take, whose moves are filled in.
    pub(crate) fn attend(
        &mut self,
        observer: &mut Observer,
        take: &mut Take,
        reader: Reader,
    ) -> Story {
        let (production, mut rolls) =
            (observer.production, Rolls(Dice::new(take.seed, "heckler", 0).roll(0)));
        let (compiled, mut story) = (production.scenario.compiled(), production.open(take));
        let can_be_asked = compiled.model.actions.iter().any(|it| it.is_answer);
        // The second half is the story's own, to come to an end in.
        let curtain = compiled
            .model
            .players
            .first()
            .map_or(0, |_| (story.length() / production.tick_at(1)).div_ceil(2));
        let (mut known, mut fresh) = (
            self.recollect(&mut rolls),
            PERSISTENCE[rolls.below(PERSISTENCE.len() as u64) as usize],
        );
        let (mut made, is_deaf) = (Vec::<(u32, Act)>::new(), rolls.below(4) == 0);
        let mut due =
            known.last().map_or_else(|| self.later(0, fresh, &mut rolls), |(second, _)| *second);
        // How many of the moves had been made when the story last did something new.
        let (mut second, mut telling) = (0, 0);
        fresh += u64::from(!known.is_empty());
        observer.begin(&story);
        loop {
            let has_more = (fresh > 0 || !known.is_empty()) && due.max(second) < curtain;
            let listens = can_be_asked && !is_deaf;
            second = if listens { second } else { second.max(due) };
            if let Some(before) =
                production.tick_at(second).checked_sub(1).filter(|_| has_more || listens)
            {
                observer.play_to(&mut story, before, reader);
            }
            if std::mem::take(&mut observer.was_refused) {
                take.moves.pop();
                made.pop();
            }
            telling = if self.is_surprised(observer) { made.len() } else { telling };
            if story.is_over() || !(has_more || listens) {
                break;
            }
            let mut open = if listens { story.open_answers() } else { Vec::new() };
            let mut wanted = None;
            if open.is_empty() && has_more && second >= due && !story.engagement().0 {
                open = story.open_acts();
                wanted = known.pop().map(|(_, act)| act);
                fresh -= u64::from(wanted.is_none());
                due = known.last().map_or_else(
                    || self.later(second + 1, fresh, &mut rolls),
                    |(second, _)| *second,
                );
            }
            let last = made.last().map(|(_, act)| act.action);
            if let Some(act) = wanted
                .filter(|it| open.contains(it))
                .or_else(|| self.pick(&open, last, rolls.next()))
            {
                let name = story.world().notation(&compiled.model).act(&act);
                if story.add_move(production.tick_at(second), &name).is_ok() {
                    take.moves.push((second, name));
                    made.push((second, act));
                }
            }
            second += 1;
        }
        observer.finish(&mut story, reader);
        if !self.is_surprised(observer) {
            made.truncate(telling);
        }
        self.promising.extend(Some(made).filter(|it| !it.is_empty()));
        // One that never ended says nothing of when things happen.
        let last = if story.ending_index().is_some() {
            story.world().now
        } else {
            observer.detectors.novel
        };
        self.horizon = last / production.tick_at(1) + 1;
        story
    }

    /// The start of a promising story, or nothing, with its first move last.
    fn recollect(&self, rolls: &mut Rolls) -> Vec<(u32, Act)> {
        if self.promising.is_empty() || rolls.below(2) == 0 {
            return Vec::new();
        }
        let mut last_or_any = |count: usize| {
            if rolls.below(3) > 0 { count - 1 } else { rolls.below(count as u64) as usize }
        };
        // The latest has gone furthest.
        let moves = &self.promising[last_or_any(self.promising.len())];
        let kept = 1 + last_or_any(moves.len());
        moves[..kept].iter().rev().copied().collect()
    }

    /// When to make the next of so many moves: hard on the last, or spread over what is left of the story.
    fn later(&self, from: u32, moves: u64, rolls: &mut Rolls) -> u32 {
        let left = u64::from(self.horizon.saturating_sub(from));
        let most = if rolls.below(3) == 0 { 3 } else { (2 * left / (moves + 1)).max(3) };
        from + rolls.below(most) as u32
    }

    fn pick(&mut self, open: &[Act], last: Option<ActionId>, luck: u64) -> Option<Act> {
        let act = *open.iter().min_by_key(|act| {
            let action = mix(luck, act.action.0.into());
            let cast = act.cast.things().fold(action, |all, it| mix(all, it.0.into()));
            let tries =
                |count: Option<&u32>, luck: u64| u64::from(count.copied().unwrap_or(0)) + luck % 3;
            (
                tries(self.pairs.get(&(last, act.action)), action),
                action,
                tries(self.acts.get(*act), cast),
                cast,
            )
        })?;
        *self.pairs.entry((last, act.action)).or_default() += 1;
        *self.acts.entry(act).or_default() += 1;
        Some(act)
    }

    /// Whether the story has covered anything, or come to any trouble, that none before it in the block had.
    fn is_surprised(&mut self, observer: &Observer) -> bool {
        let items = observer
            .covered
            .iter()
            .filter(|&&it| !std::mem::replace(&mut self.covered[it as usize], true));
        let troubles = observer.detectors.cases.iter().filter(|(it, ..)| self.troubles.insert(*it));
        items.count() + troubles.count() > 0
    }
}
