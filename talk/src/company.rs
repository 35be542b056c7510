//! Who could be spoken to, and how many can speak at once.

use crate::{SocialView, cost, window};
use alloc::{borrow::Cow, vec::Vec};
use greenroom_world::{Act, Eval, KindId, Map, Sense, Thing, limits::HEARERS, mix};

/// How many of a large cast are tried as the third in a rule that could have anyone: from the hearers, and from everyone.
const THIRDS: [usize; 2] = [1, 2];

/// What everyone is doing, as far as the narrator needs to know.
#[derive(Clone, Copy)]
pub struct Occupation<'a> {
    /// Whether a character could be given something to do.
    pub is_idle: &'a dyn Fn(Thing) -> bool,
    /// Whether a character could be spoken to.
    pub can_listen: &'a dyn Fn(Thing) -> bool,
    /// The narrator's acts and the player's that are under way, in any order.
    pub under_way: &'a [Act],
}

impl<'a> SocialView<'a> {
    /// All who talk, whether or not they are in play, in the order of the roster.
    pub(crate) fn talkers(self) -> Cow<'a, [Thing]> {
        let mut talkers = Cow::Borrowed(&self.rules.talkers[..]);
        for &who in &self.world.roster().members(KindId::CHARACTER)[self.rules.characters..] {
            if self.world.is_talker(self.model, who) {
                talkers.to_mut().push(who);
            }
        }
        talkers
    }

    /// Whether `who` could go and speak to `to`.
    fn can_address(self, who: Thing, to: Thing) -> bool {
        let (Self { model, world, rules }, here) = (self, self.world.place_of(who));
        let is_other = to != who
            && world.is_character(to)
            && world.is_talker(model, to)
            && !world.is_inert(model, to);
        let reaches = || Eval::beliefs(model, world, who).sense(Sense::Reaches, who, to).flag();
        is_other
            && here.is_some()
            && if rules.roams { world.in_play(to) && reaches() } else { world.place_of(to) == here }
    }

    /// Those of the `talkers` who are in a place, in order.
    fn talkers_in(self, talkers: &[Thing], place: Thing) -> Vec<Thing> {
        let (Self { model, world, .. }, mut present) = (self, Vec::new());
        if talkers.len() < world.count_in(place) {
            present.extend(talkers.iter().filter(|&&it| world.place_of(it) == place));
        } else {
            let is_talker = |&it: &Thing| world.is_character(it) && world.is_talker(model, it);
            present.extend(world.contents(place).filter(is_talker));
        }
        present.sort_unstable();
        present
    }

    /// All of the `talkers` whom `who` could go and speak to, in order.
    pub(crate) fn hearers(self, talkers: &[Thing], who: Thing) -> Vec<Thing> {
        let mut hearers = match self.rules.roams {
            true => talkers.to_vec(),
            false => self.talkers_in(talkers, self.world.place_of(who)),
        };
        hearers.retain(|&it| self.can_address(who, it));
        hearers.sort_unstable();
        hearers
    }
}

/// Those whom one speaker thinks of in one turn.
#[derive(Default)]
pub(crate) struct Company {
    pub(crate) hearers: Vec<Thing>,
    pub(crate) thirds: Vec<Thing>,
    /// Someone was left out for being busy.
    pub(crate) lacks_some: bool,
}

/// Who is where and who has the floor, in one tick.
pub(crate) struct Gathering<'a> {
    social: SocialView<'a>,
    occupation: Occupation<'a>,
    pub(crate) talkers: Cow<'a, [Thing]>,
    pub(crate) is_crowded: bool,
    /// The talkers in each place that has been asked about.
    rooms: Map<Thing, Vec<Thing>>,
    /// How many conversations each place has, and each character. Both are things, so one table serves.
    taken: Map<Thing, usize>,
    pub(crate) work: u64,
}

impl<'a> Gathering<'a> {
    /// Each of the `hushed` places counts as having one conversation more.
    pub(crate) fn new(
        social: SocialView<'a>,
        occupation: Occupation<'a>,
        (talkers, is_crowded): (Cow<'a, [Thing]>, bool),
        hushed: &[Thing],
    ) -> Self {
        let (SocialView { model, world, .. }, acts) = (social, occupation.under_way);
        let places = acts.iter().map(|act| world.place_of(act.performer()));
        let engaged = acts.iter().filter(|_| is_crowded);
        let people = engaged.flat_map(|act| model.action(act.action).participants(act));
        let mut taken = Map::default();
        for it in places.filter(|it| it.is_some()).chain(hushed.iter().copied()) {
            *taken.entry(it).or_default() += 1;
        }
        taken.extend(people.filter(|&it| world.is_character(it)).map(|it| (it, 1)));
        let work = acts.len() as u64 * cost::QUEUE;
        Self { social, occupation, talkers, is_crowded, rooms: Map::default(), taken, work }
    }

    fn room(&mut self, place: Thing) -> &[Thing] {
        self.rooms.entry(place).or_insert_with(|| {
            self.work += 2 * self.talkers.len().min(self.social.world.count_in(place)) as u64;
            self.social.talkers_in(&self.talkers, place)
        })
    }

    /// Whether a place or a character has room for another conversation.
    fn has_room(&mut self, it: Thing) -> bool {
        let Some(&taken) = self.taken.get(&it) else { return true };
        let is_place = it.is_some() && !self.social.world.is_character(it);
        self.is_crowded && is_place && taken < self.room(it).len().div_ceil(HEARERS)
    }

    /// Whether a character could be given something to say now.
    pub(crate) fn could_speak(&mut self, who: Thing) -> bool {
        let here = self.social.world.place_of(who);
        here.is_some()
            && self.has_room(here)
            && self.has_room(who)
            && (self.occupation.is_idle)(who)
    }

    /// Whether `who` could go and speak to `to` now.
    pub(crate) fn admits(&self, who: Thing, to: Thing) -> bool {
        self.social.can_address(who, to)
            && (self.occupation.can_listen)(to)
            && !self.taken.contains_key(&to)
    }

    /// Gives an act the floor, if all those in it and their places have room.
    pub(crate) fn seat(&mut self, act: &Act) -> bool {
        let SocialView { model, world, .. } = self.social;
        let people =
            model.action(act.action).participants(act).filter(|&it| world.is_character(it));
        let mut needed = Vec::from_iter(people.flat_map(|who| [who, world.place_of(who)]));
        needed.sort_unstable();
        needed.dedup();
        let has_room = needed.iter().all(|&it| self.has_room(it));
        for it in needed.into_iter().filter(|_| has_room) {
            *self.taken.entry(it).or_default() += 1;
        }
        has_room
    }

    /// The company of one of a handful: everyone, or as many as `roll` picks. The hearers are in order.
    pub(crate) fn everyone(&mut self, who: Thing, roll: u64) -> Company {
        let mut hearers = self.social.hearers(&self.talkers, who);
        let all = hearers.len();
        self.work += cost::HEARER * all as u64;
        hearers.retain(|&it| (self.occupation.can_listen)(it));
        let lacks_some = hearers.len() < all;
        if hearers.len() > HEARERS {
            hearers.sort_by_key(|&it| self.social.world.mix_names(roll, [who, it].into_iter()));
            hearers.truncate(HEARERS);
            hearers.sort_unstable();
        }
        Company { hearers, thirds: self.talkers.to_vec(), lacks_some }
    }

    /// The company of one of a large cast: some who are at hand, and if those are too few, some whom they could go and find.
    /// One who `is_bored` looks for one elsewhere in any case.
    pub(crate) fn some(&mut self, who: Thing, luck: u64, is_bored: bool) -> Company {
        let SocialView { rules, world, .. } = self.social;
        let here = world.place_of(who);
        self.room(here);
        let (room, talkers, mut tried) = (&self.rooms[&here], &*self.talkers, 0);
        let mut admits = |&it: &Thing| {
            tried += 1;
            self.admits(who, it)
        };
        let near = window(room.len(), 2 * HEARERS, luck).map(|at| room[at]);
        let most = HEARERS - usize::from(rules.roams && is_bored);
        let mut hearers = Vec::from_iter(near.filter(&mut admits).take(most));
        let anyone =
            |salt: usize| talkers[(mix(luck, salt as u64) % talkers.len() as u64) as usize];
        for far in (hearers.len()..HEARERS).filter(|_| rules.roams).map(anyone) {
            if !hearers.contains(&far) && admits(&far) {
                hearers.push(far);
            }
        }
        let beside = hearers.iter().copied().take(THIRDS[0]);
        let thirds = beside.chain((0..THIRDS[1]).map(|at| anyone(HEARERS + at))).collect();
        self.work += cost::HEARER * tried;
        Company { hearers, thirds, lacks_some: false }
    }
}
