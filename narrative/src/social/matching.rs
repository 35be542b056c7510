//! Lists the acts that the rules allow.
//!
//! For each speaker and hearer who have met, a table has the matches whose settled conjuncts hold.
//! Only a dossier that has changed is matched again, so what has been said and done with costs
//! nothing more. The tables follow from the world, and are not saved.

use super::{Rule, Society};
use alloc::vec::Vec;
use greenroom_world::{Act, Cast, DossierId, Eval, KindId, Map, Thing};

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

#[derive(Clone, Default)]
struct Table {
    /// Of the lore, when this was last brought up to date, and how many things there were.
    stamp: Option<(u64, usize)>,
    matches: Vec<Move>,
}

#[derive(Clone, Default)]
pub(super) struct Matcher {
    /// The hearer is none for what is done alone.
    tables: Map<(Thing, Thing), Table>,
    changed: Vec<DossierId>,
}

impl Matcher {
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
        let mut eval = Eval::beliefs(society.model, society.world, who);
        for &hearer in [Thing::NONE].iter().chain(hearers) {
            let table = self.tables.entry((who, hearer)).or_default();
            table.update(society, [who, hearer], &mut self.changed);
            out.extend(table.matches.iter().filter(|found| {
                let rule = &society.rules.rules[found.rule as usize];
                eval.dossier = found.dossier;
                rule.holds(&mut eval, &rule.live, &found.cast)
            }));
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
    fn update(&mut self, society: Society, pair: [Thing; 2], changed: &mut Vec<DossierId>) {
        let (lore, things) = (society.world.lore(), society.world.roster().things().len());
        let stamp = self.stamp.replace((lore.version(), things));
        let since = stamp.filter(|(_, then)| *then == things).map(|(version, _)| version);
        if since == Some(lore.version()) {
            return;
        }
        changed.clear();
        match since.and_then(|version| lore.changed_since(version)) {
            Some(recent) => changed.extend(recent),
            None => {
                let claims = 0..society.model.topics.claims.len() as DossierId;
                let is_new =
                    |&id: &DossierId| since.is_none_or(|since| lore.get(id).version > since);
                changed.extend(claims.chain(lore.known_to(pair[0]).iter().copied()).filter(is_new));
            }
        }
        changed.sort_unstable();
        changed.dedup();
        self.matches.retain(|found| changed.binary_search(&found.dossier).is_err());
        changed.iter().for_each(|&id| self.match_dossier(society, pair, id));
    }

    /// Nobody can think of what they know nothing of, but anyone can think of a fact.
    fn match_dossier(&mut self, society: Society, pair: [Thing; 2], id: DossierId) {
        let (dossier, mut last) = (society.world.lore().get(id), None);
        if dossier.claim.is_some() || dossier.notes_of(pair[0]).next().is_some() {
            self.match_topic(society, pair, id, dossier.matter);
        }
        for note in dossier.notes_of(pair[0]).filter(|note| note.predicate.is_some()) {
            if last.replace(note.predicate) != Some(note.predicate) {
                self.match_topic(society, pair, id, dossier.matter.behind(note.predicate));
            }
        }
    }

    fn match_topic(
        &mut self,
        society: Society,
        [who, hearer]: [Thing; 2],
        id: DossierId,
        topic: Cast,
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
                let fits =
                    |at: usize| model.schema.is_a(world.def(cast.0[at]).kind, roles[at].kind);
                if (0..people).all(fits) && rule.holds(&mut eval, &rule.settled, &cast) {
                    let own = Some(Act { action: rule.action, cast });
                    let act = if rule.performs {
                        model.act_of(&topic).filter(|it| it.performer() == who)
                    } else {
                        own
                    };
                    self.matches.extend(act.map(|act| Move {
                        act,
                        rule: index,
                        cast,
                        dossier: id,
                    }));
                }
            };
            if people < 3 {
                consider(Thing::NONE);
                continue;
            }
            // A third is someone with a name, or someone whom this was heard from.
            let is_source =
                |it: Thing| world.lore().get(id).notes_of(who).any(|note| note.from == it);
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
}
