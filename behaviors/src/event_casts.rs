//! Who is in which event.
//!
//! An event is an act that holds a whole company. It holds each of them whenever nothing within it
//! does: an act within it takes over what it needs, and that goes back to the event afterwards. An action that has a
//! conversation in it does the same once it has started, at its own rank.

use alloc::vec::Vec;
use greenroom_world::{ActKey, Company, Map, Thing};
use slotmap::SecondaryMap;

/// The companies of the events in progress. An act's *family* is the outermost event that it is within.
#[derive(Clone, Default)]
pub(crate) struct EventCasts {
    /// For each event, its groups' members, and those whom it holds and no event around it does.
    pub(crate) companies: SecondaryMap<ActKey, Company>,
    /// For each act within an event, its family.
    pub(crate) families: SecondaryMap<ActKey, ActKey>,
    /// For each character in a company, that company's event.
    pub(crate) engaged: Map<Thing, ActKey>,
}

impl EventCasts {
    #[inline]
    pub(crate) fn is_event(&self, key: ActKey) -> bool {
        self.companies.contains_key(key)
    }

    pub(crate) fn is_within_event(&self, key: ActKey) -> bool {
        self.families.contains_key(key)
    }

    /// An act's family, or else the act itself.
    pub(crate) fn family(&self, key: ActKey) -> ActKey {
        self.families.get(key).copied().unwrap_or(key)
    }

    /// The event whose company a character is in.
    pub(crate) fn event_of(&self, who: Thing) -> Option<ActKey> {
        self.engaged.get(&who).copied()
    }

    /// The outermost event that has a character.
    pub(crate) fn family_of(&self, who: Thing) -> Option<ActKey> {
        self.event_of(who).map(|event| self.family(event))
    }

    pub(crate) fn engage(&mut self, event: ActKey, company: Company) {
        self.engaged.extend(company.characters.iter().map(|&who| (who, event)));
        self.companies.insert(event, company);
    }

    /// Adds a character, who is in no company, to an event's.
    pub(crate) fn admit(&mut self, event: ActKey, who: Thing) {
        self.engaged.insert(who, event);
        self.companies[event].characters.push(who);
    }

    /// Ends an event's company, and gives those whom it held.
    pub(crate) fn disband(&mut self, event: ActKey) -> Vec<Thing> {
        let characters = self.companies.remove(event).unwrap_or_default().characters;
        characters.iter().for_each(|who| _ = self.engaged.remove(who));
        characters
    }
}
