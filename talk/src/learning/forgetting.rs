//! How notes are lost: to an effect, to time, or with a thing that is freed.

use super::Learning;
use crate::cost;
use alloc::vec::Vec;
use greenroom_world::{Change, Note, RecordId, Thing, Topic, TopicKey};

impl Learning<'_, '_> {
    /// Drops some of a record's notes. The caller then [tidies](Self::tidy) it.
    pub(super) fn forget(&mut self, id: RecordId, which: impl Fn(&Note) -> bool) {
        let (record, topics) = (self.record(id), &self.model.topics);
        let (head, doer) = (record.matter.head(), record.doer());
        if !record.notes().any(|note| which(&note)) {
            return;
        }
        if record.notes_of(doer).any(|it| it.predicate == topics.predicates.wants && which(&it)) {
            self.world.changes.push(Change::Knowledge(doer, TopicKey::Wanted(head)));
        }
        let losers = self.world.knowledge_mut().remove(topics, id, which);
        self.work += cost::NOTE * losers.len() as u64;
        let unheard = |who| Change::Knowledge(who, TopicKey::Heard(head));
        self.world.changes.extend(losers.into_iter().map(unheard));
    }

    /// Undoes the links that a record's notes no longer call for, and gives up each record that is left empty.
    pub(super) fn tidy(&mut self, id: RecordId) {
        let (model, record) = (self.model, self.record(id));
        let matter = record.matter;
        if !record.tasks.is_empty() && !record.is_known_to_anyone(model.topics.predicates.wants) {
            self.world.knowledge_mut().remove_services(id, |_| true);
        }
        for (index, obstacle) in (0..).zip(model.obstacles(&matter)) {
            if !self.record(id).is_known_to_anyone(obstacle.head)
                && let Some(goal) = self.opened_by(&matter, obstacle)
                && let Some(goal) = self.world.knowledge().find(&goal, 0)
            {
                self.world.knowledge_mut().set_opener(goal, (id, index), false);
                self.world.knowledge_mut().release(goal);
            }
        }
        self.world.knowledge_mut().release(id);
    }

    /// Has everyone forget the news whose time has come, for about so much `work`. What is `being_told` waits until it has been.
    pub fn forget_old_news(&mut self, being_told: &[Topic], work: u64) {
        let (topics, now, before) = (&self.model.topics, self.world.now, self.work);
        loop {
            let knowledge = self.world.knowledge();
            let mut due = knowledge.fading().take_while(|it| it.0 <= now).map(|it| it.1);
            let next =
                due.find(|it| !being_told.contains(it)).and_then(|it| knowledge.find(&it, 0));
            drop(due);
            let Some(id) = next else { return };
            let (record, secret) = (knowledge.get(id), topics.predicates.secret);
            let is_fact = record.claim.is_some();
            let is_news = |note: &Note| is_fact || topics.is_past(note.predicate);
            // That a thing is a secret is kept by whoever still knows anything else of it.
            let lasting = record.notes().filter(|it| !is_news(it) && it.predicate != secret);
            let keepers = Vec::from_iter(lasting.map(|note| note.who));
            self.forget(id, |it| is_news(it) || keepers.binary_search(&it.who).is_err());
            self.tidy(id);
            if self.work - before >= work {
                return;
            }
        }
    }

    /// Drops all that a thing knows, all that was heard from it, and all that is known of any topic that names it.
    pub fn erase(&mut self, thing: Thing) {
        for id in self.world.knowledge().ids() {
            if !self.record(id).has_trace_of(thing) && self.record(id).tasks.is_empty() {
                continue;
            }
            let is_of_it = self.record(id).matter.mentions(thing);
            self.forget(id, |note| is_of_it || note.who == thing || note.from == thing);
            if !self.record(id).tasks.is_empty() {
                self.world.knowledge_mut().remove_services(id, |it| it.scope.0.contains(&thing));
            }
            self.tidy(id);
        }
    }
}
