//! Lists the acts that the rules allow.
//!
//! For each speaker and hearer who have met, a table has the acts that are open. A rule's settled
//! conjuncts are judged again only when the topic's dossier changes, and its live ones only when
//! something that they read does. The tables follow from the world, and are not saved.

use super::{
    Rule, Society,
    changes::{Changes, Reading},
};
use alloc::vec::Vec;
use greenroom_world::{Act, Cast, DossierId, Eval, KindId, Map, News, Thing, Watch};

/// Past so many tables, all are dropped, so that a crowd's chance meetings do not pile up.
const MOST_TABLES: usize = 4_096;

/// An act that a rule allows.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub act: Act,
    /// An index into the rules, and that rule's roles.
    pub rule: u32,
    pub cast: Cast,
    pub dossier: DossierId,
}

/// The matches of one dossier whose settled conjuncts hold, and what their live ones read.
#[derive(Clone)]
struct Bundle {
    dossier: DossierId,
    reading: Reading,
    matches: Vec<Move>,
}

#[derive(Clone, Default)]
struct Table {
    /// When this was last brought up to date: the versions of the lore and of the changes, and how many things there were.
    stamp: Option<(u64, u64, usize)>,
    /// In the order of their dossiers. Only those with a live conjunct are kept.
    bundles: Vec<Bundle>,
    open: Vec<Move>,
}

/// Working memory.
#[derive(Clone, Default)]
struct Scratch {
    /// The dossiers that have changed, and those and the others whose acts must be judged again.
    changed: Vec<DossierId>,
    stale: Vec<DossierId>,
    matches: Vec<Move>,
    watch: Watch,
}

#[derive(Clone, Default)]
pub(super) struct Matcher {
    /// The hearer is none for what is done alone.
    tables: Map<(Thing, Thing), Table>,
    changes: Changes,
    scratch: Scratch,
}

impl Matcher {
    #[inline]
    pub(super) fn hear(&mut self, rules: &super::Rulebook, news: News) {
        self.changes.hear(rules, news);
    }

    pub(super) fn list(
        &mut self,
        society: Society,
        who: Thing,
        hearers: &[Thing],
        out: &mut Vec<Move>,
    ) {
        if self.tables.len() > MOST_TABLES {
            self.tables.clear();
        }
        for &hearer in [Thing::NONE].iter().chain(hearers) {
            let table = self.tables.entry((who, hearer)).or_default();
            table.update(society, [who, hearer], &self.changes, &mut self.scratch);
            out.extend_from_slice(&table.open);
        }
    }
}

impl Rule {
    #[inline]
    fn holds(&self, eval: &mut Eval, conjuncts: &[u32], cast: &Cast) -> bool {
        self.when
            .as_ref()
            .is_none_or(|when| conjuncts.iter().all(|&at| eval.holds_at(when, at, cast)))
    }
}

impl Table {
    fn update(
        &mut self,
        society: Society,
        pair: [Thing; 2],
        changes: &Changes,
        scratch: &mut Scratch,
    ) {
        let (world, Scratch { changed, stale, matches, watch }) = (society.world, scratch);
        let now = (world.lore().version(), changes.version(), world.roster().things().len());
        let then = self.stamp.replace(now).filter(|then| then.2 == now.2);
        list_changed(society, pair, then.map(|then| then.0), changed);
        stale.clone_from(changed);
        if let Some((_, version, _)) = then {
            let news = changes.since(version, pair[0]);
            stale.extend(
                self.bundles
                    .iter()
                    .filter(|it| news.upsets(&it.reading, world.now))
                    .map(|it| it.dossier),
            );
            stale.sort_unstable();
            stale.dedup();
        }
        if stale.is_empty() {
            return;
        }
        self.open.retain(|found| stale.binary_search(&found.dossier).is_err());
        for &dossier in &*stale {
            let at = self.bundles.binary_search_by_key(&dossier, |bundle| bundle.dossier);
            matches.clear();
            match at {
                Ok(at) if changed.binary_search(&dossier).is_err() => {
                    matches.extend(&self.bundles[at].matches)
                }
                _ => match_dossier(society, pair, dossier, matches),
            }
            watch.clear();
            let mut eval = Eval::beliefs(society.model, world, pair[0]).watched(watch);
            let rule = |found: &Move| &society.rules.rules[found.rule as usize];
            self.open.extend(matches.iter().filter(|found| {
                eval.dossier = dossier;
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
                    self.bundles.insert(at, Bundle { dossier, reading, matches: matches.clone() })
                }
                (Err(_), false) => {}
            }
        }
    }
}

/// The dossiers that may have other matches for this pair than they had at a version, in order.
fn list_changed(
    society: Society,
    pair: [Thing; 2],
    since: Option<u64>,
    changed: &mut Vec<DossierId>,
) {
    let lore = society.world.lore();
    changed.clear();
    match since.and_then(|version| lore.changed_since(version)) {
        Some(recent) => {
            let is_theirs =
                |who: Thing| who.is_none() || pair.contains(&who) || society.rules.reads_bystanders;
            changed.extend(recent.filter(|(_, who)| is_theirs(*who)).map(|(id, _)| id));
        }
        None => {
            let claims = 0..society.model.topics.claims.len() as DossierId;
            let is_new = |&id: &DossierId| since.is_none_or(|since| lore.get(id).version > since);
            changed.extend(claims.chain(lore.known_to(pair[0]).iter().copied()).filter(is_new));
        }
    }
    changed.sort_unstable();
    changed.dedup();
}

/// Nobody can think of what they know nothing of, but anyone can think of a fact.
fn match_dossier(society: Society, pair: [Thing; 2], id: DossierId, out: &mut Vec<Move>) {
    let (dossier, mut last) = (society.world.lore().get(id), None);
    if dossier.claim.is_some() || dossier.notes_of(pair[0]).next().is_some() {
        match_topic(society, pair, (id, dossier.matter), out);
    }
    for note in dossier.notes_of(pair[0]).filter(|note| note.predicate.is_some()) {
        if last.replace(note.predicate) != Some(note.predicate) {
            match_topic(society, pair, (id, dossier.matter.behind(note.predicate)), out);
        }
    }
}

fn match_topic(
    society: Society,
    [who, hearer]: [Thing; 2],
    (id, topic): (DossierId, Cast),
    out: &mut Vec<Move>,
) {
    let Society { model, rules, world } = society;
    let mut eval = Eval::beliefs(model, world, who);
    for &index in &rules.rules_for[topic.0[0].index() - model.topics.first.index()] {
        let rule = &rules.rules[index as usize];
        let roles = &model.action(rule.action).roles;
        let people = roles.len() - 1;
        if (people == 1) != hearer.is_none() {
            continue;
        }
        let mut consider = |third: Thing| {
            let mut cast = Cast::of(who);
            (cast.0[1], cast.0[2], eval.dossier) = (hearer, third, id);
            let cast = cast.then(people, &topic);
            let fits = |at: usize| model.schema.is_a(world.def(cast.0[at]).kind, roles[at].kind);
            if (0..people).all(fits) && rule.holds(&mut eval, &rule.settled, &cast) {
                let own = Some(Act { action: rule.action, cast });
                let act = if rule.performs {
                    model.act_of(&topic).filter(|it| it.performer() == who)
                } else {
                    own
                };
                out.extend(act.map(|act| Move { act, rule: index, cast, dossier: id }));
            }
        };
        if people < 3 {
            consider(Thing::NONE);
            continue;
        }
        // A third is someone with a name, or someone whom this was heard from.
        let is_source = |it: Thing| world.lore().get(id).notes_of(who).any(|note| note.from == it);
        let is_third = |&it: &Thing| {
            it != who
                && it != hearer
                && world.is_talker(model, it)
                && (!world.def(it).in_crowd || is_source(it))
        };
        world
            .roster()
            .members(KindId::CHARACTER)
            .iter()
            .copied()
            .filter(is_third)
            .for_each(consider);
    }
}
