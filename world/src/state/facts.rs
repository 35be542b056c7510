//! The store of what is true.

use crate::{Cell, Fact, Field, Map, Nature, Roster, Thing, Value};
use alloc::vec::Vec;

/// Properties lie in rows, one to a thing. Relations are kept only where they are set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    cells: Vec<Value>,
    pairs: Map<Fact, Value>,
}

impl Facts {
    pub(crate) fn grow(&mut self, roster: &Roster) {
        self.cells.resize(roster.cells(), Value::UNSET);
    }

    /// The relations that are set, each with its value, in no particular order.
    pub(crate) fn set_pairs(&self) -> impl Iterator<Item = (Fact, Value)> {
        self.pairs.iter().map(|(&fact, &value)| (fact, value))
    }

    /// The relations that are set, in no particular order.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = Fact> {
        self.pairs.keys().copied()
    }

    /// Every value that it holds, in no particular order.
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        self.cells.iter().chain(self.pairs.values()).copied()
    }

    pub(crate) fn forget_pairs(&mut self, which: impl Fn(&Fact) -> bool) {
        self.pairs.retain(|fact, _| !which(fact));
    }

    /// Unsets every property of a thing, whose row is so wide.
    pub(crate) fn clear_row(&mut self, roster: &Roster, thing: Thing, width: u32) {
        self.cells[roster.get(thing).row as usize..][..width as usize].fill(Value::UNSET);
    }

    /// The cell at `slot` in the row of a thing that is known to have it.
    #[inline(always)]
    pub(crate) fn slot(&self, roster: &Roster, thing: Thing, slot: u32) -> Value {
        self.cells[(roster.get(thing).row + slot) as usize]
    }

    /// Sets the cell at `slot` in the row of a thing, and gives what it was.
    #[inline(always)]
    pub(crate) fn replace(&mut self, roster: &Roster, thing: Thing, slot: u32, to: Value) -> Value {
        core::mem::replace(&mut self.cells[(roster.get(thing).row + slot) as usize], to)
    }

    #[inline]
    pub(crate) fn get(&self, roster: &Roster, field: &Field, fact: Fact) -> Cell {
        let at = || (roster.get(fact.of).row + field.slot) as usize;
        match field.nature {
            Nature::Relation { .. } => self.pairs.get(&fact).copied().unwrap_or_default().into(),
            Nature::Mood(_) => {
                Cell { value: self.cells[at()], since: self.cells[at() + 1].thing().0 }
            }
            Nature::Property | Nature::Trait => self.cells[at()].into(),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, roster: &Roster, field: &Field, fact: Fact, cell: Cell) {
        let at = (roster.get(fact.of).row + field.slot) as usize;
        match field.nature {
            Nature::Relation { .. } if cell.value == Value::UNSET => drop(self.pairs.remove(&fact)),
            Nature::Relation { .. } => drop(self.pairs.insert(fact, cell.value)),
            Nature::Mood(_) => {
                self.cells[at] = cell.value;
                self.cells[at + 1] = Value::from_thing(Thing(cell.since));
            }
            Nature::Property | Nature::Trait => self.cells[at] = cell.value,
        }
    }
}
