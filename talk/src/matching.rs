//! Lists the acts that the rules allow.
//!
//! For each speaker and hearer who have met, a table has the acts that are open. A rule's settled
//! conjuncts are judged again only when the topic's record changes, and its live ones only when
//! something that they read does. The tables follow from the world, and are not saved.

use crate::{
    Rule, SocialView,
    changes::{Changes, Reading},
};
use alloc::vec::Vec;
use greenroom_world::{Act, Bindings, Eval, KindId, Map, RecordId, Thing, Topic, Watch};

/// Past so many tables, all are dropped, so that a crowd's chance meetings do not pile up.
const MOST_TABLES: usize = 4_096;

/// An act that a rule allows.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// What would be performed.
    pub act: Act,
    /// The index of the rule.
    pub rule: u32,
    /// Who and what fill the rule's roles.
    pub cast: Bindings,
    /// The record of the topic that it is about.
    pub record: RecordId,
}

/// The matches of one record whose settled conjuncts hold, and what their live ones read.
#[derive(Clone)]
struct Bundle {
    record: RecordId,
    reading: Reading,
    matches: Vec<Move>,
}

/// The versions of the knowledge and of the changes, and how many things there are.
#[derive(Clone, Copy)]
struct Stamp {
    knowledge: u64,
    changes: u64,
    things: usize,
}

#[derive(Clone, Default)]
struct Table {
    /// When this was last brought up to date.
    stamp: Option<Stamp>,
    /// In the order of their records. Only those with a live conjunct are kept.
    bundles: Vec<Bundle>,
    open: Vec<Move>,
}

/// Working memory.
#[derive(Clone, Default)]
struct Scratch {
    /// The records that have changed, and those and the others whose acts must be judged again.
    changed: Vec<RecordId>,
    stale: Vec<RecordId>,
    matches: Vec<Move>,
    watch: Watch,
}

#[derive(Clone, Default)]
pub(crate) struct Matcher {
    /// The hearer is none for what is done alone.
    tables: Map<(Thing, Thing), Table>,
    pub(crate) changes: Changes,
    scratch: Scratch,
}

impl Matcher {
    pub(crate) fn list(
        &mut self,
        social: SocialView,
        who: Thing,
        hearers: &[Thing],
        out: &mut Vec<Move>,
    ) {
        if self.tables.len() > MOST_TABLES {
            self.tables.clear();
        }
        for &hearer in [Thing::NONE].iter().chain(hearers) {
            let table = self.tables.entry((who, hearer)).or_default();
            table.update(social, [who, hearer], &self.changes, &mut self.scratch);
            out.extend_from_slice(&table.open);
        }
    }
}

impl Rule {
    #[inline]
    fn holds(&self, eval: &mut Eval, conjuncts: &[u32], cast: &Bindings) -> bool {
        self.when.iter().all(|when| conjuncts.iter().all(|&at| eval.holds_at(when, at, cast)))
    }
}

impl Table {
    fn update(
        &mut self,
        social: SocialView,
        pair: [Thing; 2],
        changes: &Changes,
        scratch: &mut Scratch,
    ) {
        let (world, Scratch { changed, stale, matches, watch }) = (social.world, scratch);
        let (knowledge, things) = (world.knowledge().version(), world.roster().things().len());
        let now = Stamp { knowledge, changes: changes.version(), things };
        let then = self.stamp.replace(now).filter(|then| then.things == things);
        list_changed(social, pair, then.map(|then| then.knowledge), changed);
        stale.clone_from(changed);
        if let Some(then) = then {
            let changes = changes.since(then.changes, pair[0]);
            let upset = self.bundles.iter().filter(|it| changes.upsets(&it.reading, world.now));
            stale.extend(upset.map(|it| it.record));
            stale.sort_unstable();
            stale.dedup();
        }
        if stale.is_empty() {
            return;
        }
        self.open.retain(|found| stale.binary_search(&found.record).is_err());
        for &record in &*stale {
            let at = self.bundles.binary_search_by_key(&record, |bundle| bundle.record);
            matches.clear();
            match at {
                Ok(at) if changed.binary_search(&record).is_err() => {
                    matches.extend(&self.bundles[at].matches)
                }
                _ => match_record(social, pair, record, matches),
            }
            watch.clear();
            let mut eval = Eval::beliefs(social.model, world, pair[0]).watched(watch);
            let rule = |found: &Move| &social.rules.rules[found.rule as usize];
            self.open.extend(matches.iter().filter(|found| {
                eval.record = record;
                rule(found).holds(&mut eval, &rule(found).live, &found.cast)
            }));
            let reading = Reading::of(watch, pair[0]);
            match (at, matches.iter().any(|found| !rule(found).live.is_empty())) {
                (Ok(at), true) => {
                    self.bundles[at].reading = reading;
                    self.bundles[at].matches.clone_from(matches);
                }
                (Ok(at), false) => drop(self.bundles.remove(at)),
                (Err(at), true) => {
                    self.bundles.insert(at, Bundle { record, reading, matches: matches.clone() })
                }
                (Err(_), false) => {}
            }
        }
    }
}

/// The records that may have other matches for this pair than they had at a version, in order.
fn list_changed(
    social: SocialView,
    pair: [Thing; 2],
    since: Option<u64>,
    changed: &mut Vec<RecordId>,
) {
    let knowledge = social.world.knowledge();
    changed.clear();
    match since.and_then(|version| knowledge.changed_since(version)) {
        Some(recent) => {
            let is_theirs =
                |who: Thing| who.is_none() || pair.contains(&who) || social.rules.reads_bystanders;
            changed.extend(recent.filter(|(_, who)| is_theirs(*who)).map(|(id, _)| id));
        }
        None => {
            let claims = 0..social.model.topics.claims.len() as RecordId;
            let is_new =
                |&id: &RecordId| since.is_none_or(|since| knowledge.get(id).version > since);
            changed
                .extend(claims.chain(knowledge.known_to(pair[0]).iter().copied()).filter(is_new));
        }
    }
    changed.sort_unstable();
    changed.dedup();
}

/// Nobody can think of what they know nothing of, but anyone can think of a fact.
fn match_record(social: SocialView, pair: [Thing; 2], id: RecordId, out: &mut Vec<Move>) {
    let (record, mut last) = (social.world.knowledge().get(id), None);
    if record.claim.is_some() || record.notes_of(pair[0]).next().is_some() {
        match_topic(social, pair, (id, record.matter), out);
    }
    for note in record.notes_of(pair[0]).filter(|note| note.predicate.is_some()) {
        if last.replace(note.predicate) != Some(note.predicate) {
            match_topic(social, pair, (id, record.matter.under(note.predicate)), out);
        }
    }
}

fn match_topic(
    social: SocialView,
    [who, hearer]: [Thing; 2],
    (id, topic): (RecordId, Topic),
    out: &mut Vec<Move>,
) {
    let SocialView { model, rules, world } = social;
    let mut eval = Eval::beliefs(model, world, who);
    for &index in &rules.rules_for[topic.head().index() - model.topics.first.index()] {
        let rule = &rules.rules[index as usize];
        let roles = &model.action(rule.action).roles;
        let people = roles.len() - 1;
        if (people == 1) != hearer.is_none() {
            continue;
        }
        let mut consider = |third: Thing| {
            let mut cast = Bindings::of(who);
            (cast.0[1], cast.0[2], eval.record) = (hearer, third, id);
            let cast = cast.then(people, topic.flat());
            let fits = |at: usize| model.schema.is_a(world.def(cast.0[at]).kind, roles[at].kind);
            if (0..people).all(fits) && rule.holds(&mut eval, &rule.settled, &cast) {
                let act = match rule.performs {
                    true => model.act_of(&topic).filter(|it| it.performer() == who),
                    false => Some(Act { action: rule.action, cast }),
                };
                out.extend(act.map(|act| Move { act, rule: index, cast, record: id }));
            }
        };
        if people < 3 {
            consider(Thing::NONE);
            continue;
        }
        // A third is someone with a name, or someone whom this was heard from.
        let is_source =
            |it: Thing| world.knowledge().get(id).notes_of(who).any(|note| note.from == it);
        let is_third = |&it: &Thing| {
            it != who
                && it != hearer
                && world.is_talker(model, it)
                && (!world.def(it).in_crowd || is_source(it))
        };
        let characters = world.roster().members(KindId::CHARACTER).iter().copied();
        characters.filter(is_third).for_each(consider);
    }
}
