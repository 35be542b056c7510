//! Beliefs that many characters open the story with, which are stored once for all of them.

use crate::{Cell, Fact, FieldId, Thing, Value};
use alloc::vec::Vec;

/// What one `<given>` has a number of characters believe, in place of what is so at the opening.
#[derive(Clone, Debug, Default)]
pub struct Preconceptions {
    /// Who has them, in order.
    pub(crate) holders: Vec<Thing>,
    /// In order.
    pub(crate) cells: Vec<(Fact, Cell)>,
    /// Each holder and fact that was passed over, in order.
    pub(crate) exempt: Vec<(Thing, Fact)>,
    /// A summary of the fields of `cells`.
    fields: u64,
    /// Each place that a thing is believed to be in, and that thing, in order.
    placed: Vec<(Thing, Thing)>,
}

impl Preconceptions {
    pub(crate) fn new(
        mut holders: Vec<Thing>,
        mut cells: Vec<(Fact, Cell)>,
        mut exempt: Vec<(Thing, Fact)>,
    ) -> Self {
        holders.sort_unstable();
        cells.sort_unstable_by_key(|(fact, _)| *fact);
        exempt.sort_unstable();
        let fields = cells.iter().fold(0, |fields, (fact, _)| fields | fact.field.bit());
        let places = cells
            .iter()
            .filter(|(fact, cell)| fact.field == FieldId::PLACE && cell.value != Value::UNKNOWN);
        let mut placed = Vec::from_iter(places.map(|(fact, cell)| (cell.value.thing(), fact.of)));
        placed.sort_unstable();
        Self { holders, cells, exempt, fields, placed }
    }

    /// Who has them, in order.
    pub fn holders(&self) -> &[Thing] {
        &self.holders
    }

    pub(crate) fn is_held_by(&self, who: Thing) -> bool {
        self.holders.binary_search(&who).is_ok()
    }

    /// What they have `who` believe of a fact, if anything.
    #[inline]
    pub(crate) fn get(&self, who: Thing, fact: Fact) -> Option<Cell> {
        (self.fields & fact.field.bit() != 0).then_some(())?;
        self.is_held_by(who).then_some(())?;
        let at = self.cells.binary_search_by_key(&fact, |(fact, _)| *fact).ok()?;
        self.exempt.binary_search(&(who, fact)).is_err().then(|| self.cells[at].1)
    }

    /// The things that they put in a place.
    pub(crate) fn placed_in(&self, place: Thing) -> impl Iterator<Item = Thing> {
        let from = &self.placed[self.placed.partition_point(|(own, _)| *own < place)..];
        from.iter().take_while(move |(own, _)| *own == place).map(|(_, thing)| *thing)
    }
}
