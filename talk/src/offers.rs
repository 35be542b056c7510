//! All that one character could say or do, for the player's list. Nothing is sampled.

use crate::{
    Move, SocialView,
    matching::{Casting, Matcher, Taker},
};
use alloc::{vec, vec::Vec};
use greenroom_world::{Act, Note, RecordId, Thing, TopicRecord, limits};

/// Keeps the moves that are found, up to so many of each rule.
struct List {
    moves: Vec<Move>,
    /// How many moves of one rule are enough, and how many casts.
    most: [usize; 2],
    /// By rule: how many have been found, and how many casts have been tried.
    counts: Vec<[usize; 2]>,
    is_cut: bool,
}

impl List {
    fn new(social: SocialView, most: [usize; 2]) -> Self {
        let counts = vec![[0; 2]; social.rules.rules.len()];
        Self { moves: Vec::new(), most, counts, is_cut: false }
    }
}

impl Taker for List {
    fn wants(&mut self, rule: u32, _: &[Note]) -> bool {
        let [found, tried] = self.counts[rule as usize];
        let is_full = found > self.most[0] || tried >= self.most[1];
        self.is_cut |= is_full;
        !is_full
    }

    fn tries(&mut self, rule: u32) -> bool {
        self.counts[rule as usize][1] += 1;
        self.wants(rule, &[])
    }

    fn take(&mut self, found: Move) {
        self.counts[found.rule as usize][0] += 1;
        self.moves.push(found);
    }
}

impl SocialView<'_> {
    /// What `who` could do by the rules, in no particular order, and whether there may be more.
    ///
    /// It has the moves about each topic that `is_wanted`, and about the rest, those in which `including` is the hearer or the third.
    /// A rule is left once it has given more than `most` or has had too many casts, and the freshest topics are tried first.
    pub fn offers(
        self,
        who: Thing,
        (is_wanted, including): (impl Fn(&TopicRecord) -> bool, Thing),
        most: usize,
    ) -> (Vec<Move>, bool) {
        let (knowledge, talkers) = (self.world.knowledge(), self.talkers());
        let mut hearers = self.hearers(&talkers, who);
        // Those who are at hand come first, in case there are too many.
        hearers.sort_by_key(|&it| self.world.place_of(it) != self.world.place_of(who));
        let mut in_order = hearers.clone();
        in_order.sort_unstable();
        let admits = |it: Thing| in_order.binary_search(&it).is_ok();
        let tries =
            if self.model.topics.is_crowded { limits::TALK_TRIED } else { limits::OFFERS_TRIED };
        let (mut list, mut matcher) = (List::new(self, [most, tries]), Matcher::new(self, who));
        let claims = self.model.topics.claims.len() as RecordId;
        let known = knowledge.concerns(who).known.iter().filter(|&id| id >= claims);
        for id in known.chain(0..claims) {
            let is_wanted = is_wanted(knowledge.get(id));
            if is_wanted || including.is_some() {
                let including = if is_wanted { Thing::NONE } else { including };
                let casting =
                    Casting { hearers: &hearers, admits: &admits, thirds: &talkers, including };
                matcher.record(id, casting, &mut list);
            }
        }
        (list.moves, list.is_cut)
    }

    /// Whether a rule has a task's performer think of doing it.
    pub fn gives_reason_for(self, act: &Act) -> bool {
        let id = self.model.task_of(act).and_then(|task| self.world.knowledge().find(&task, 0));
        let mut list = List::new(self, [usize::MAX; 2]);
        if let Some(id) = id {
            let alone =
                Casting { hearers: &[], admits: &|_| false, thirds: &[], including: Thing::NONE };
            Matcher::new(self, act.performer()).record(id, alone, &mut list);
        }
        list.moves.iter().any(|it| it.act == *act)
    }
}
