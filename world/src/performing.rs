//! What an act does to the world: its performer walks to its target, and then its effect is made.
//!
//! The commit, the full search and the director each keep facts in their own way, and all change
//! them through [`FactStore`]. On the stage the walk is made leg by leg, and ends where
//! [`Eval::destination`] says.

use crate::{
    Act, Cell, Eval, Fact, Family, FieldId, Foresight, Hops, Router, Sense, Thing, Value,
    Viewpoint, Way, Write,
};
use alloc::vec::Vec;

/// Working memory for [`FactStore::perform`]. It holds nothing from one act to the next.
#[derive(Clone, Default)]
pub struct ActScratch {
    router: Router,
    writes: Vec<Write>,
}

/// Facts that an act can change: the real world, an [`Overlay`](crate::Overlay) on it, or what a character supposes.
///
/// An implementor says how one change is stored. The provided methods say which changes an act
/// makes and in what order, and are not to be overridden.
pub trait FactStore {
    /// Reads the facts as they stand.
    fn eval(&mut self) -> Eval<'_>;

    /// Sets a fact that is neither a place nor a holder.
    fn set(&mut self, fact: Fact, value: Value);

    /// Moves a character or a prop, with all that it carries, into a place, into a character's hands, or out of play.
    fn put(&mut self, thing: Thing, container: Thing);

    /// Takes a prop out of its holder's hands, and leaves it where it is.
    fn set_down(&mut self, prop: Thing);

    /// Gives a length to every way between two places. It has not been held to the limits.
    fn set_length(&mut self, places: [Thing; 2], metres: f64);

    /// Takes in a belief that an effect assigns, once the effect's facts have been changed.
    fn believe(&mut self, _viewpoint: Viewpoint, _fact: Fact, _cell: Cell) {}

    /// Makes one write. A move that cannot be made, or that would change nothing, is left out.
    #[inline(always)]
    fn apply_write(&mut self, write: Write) {
        match write {
            Write::Set(Fact { field: FieldId::PLACE, of, .. }, place) => {
                if self.eval().would_move(of, place) {
                    self.put(of, place.thing());
                }
            }
            Write::Set(fact @ Fact { field: FieldId::HOLDER, of, .. }, holder) => {
                match self.eval().read(fact) {
                    before if before == holder => {}
                    _ if holder.flag() => self.put(of, holder.thing()),
                    _ => self.set_down(of),
                }
            }
            Write::Set(fact, value) => self.set(fact, value),
            Write::Add(fact, by) => {
                let before = self.eval().read(fact).or_unset().number();
                self.set(fact, Value::from_number(before + by));
            }
            Write::Length(places, metres) => self.set_length(places, metres),
            Write::Believe(viewpoint, fact, cell) => self.believe(viewpoint, fact, cell),
            Write::Tell(_) => {}
        }
    }

    /// Makes an effect's writes, in the order of [`Write::sort`].
    #[inline]
    fn apply_writes(&mut self, writes: &mut [Write]) {
        Write::sort(writes);
        writes.iter().for_each(|&write| self.apply_write(write));
    }

    /// Moves an act's performer to its [destination](Eval::destination), whether or not the way is open.
    #[inline]
    fn walk(&mut self, act: &Act, scratch: &mut ActScratch) {
        if let Some(place) = self.eval().destination(act, &mut scratch.router) {
            self.apply_write(Write::Set(Fact::place(act.performer()), Value::from_thing(place)));
        }
    }

    /// Makes the effects that can be foreseen in an act's tree, and then its own. `luck` is the roll behind `random` and `chance`.
    #[inline]
    fn take_effect(&mut self, act: &Act, luck: u64, scratch: &mut ActScratch) {
        for nth in 0.. {
            let mut eval = self.eval();
            let action = eval.model.action(act.action);
            let Foresight { sure, hoped, .. } = &action.play.foresight;
            let hoped = if action.event.is_some() { &hoped[..] } else { &[] };
            let within = sure.get(nth).or_else(|| hoped.get(nth - sure.len()));
            let effect = within
                .map_or(action.effect.as_ref(), |&it| action.play.nodes[it as usize].op.effect());
            let (Some(effect), is_last) = (effect, within.is_none()) else { return };
            eval.luck = luck;
            scratch.writes.clear();
            eval.writes(effect, &act.cast, &mut scratch.writes);
            self.apply_writes(&mut scratch.writes);
            if is_last {
                return;
            }
        }
    }

    /// Does all that an act does: the walk, and then the effect. Its conditions are the caller's to test.
    #[inline]
    fn perform(&mut self, act: &Act, luck: u64, scratch: &mut ActScratch) {
        self.walk(act, scratch);
        self.take_effect(act, luck, scratch);
    }
}

impl Eval<'_> {
    /// The place that the walk to an act ends in. None if it has no target, or the target or the performer is nowhere.
    ///
    /// A door is walked to on the side that is nearer by open ways.
    #[inline]
    pub fn destination(&mut self, act: &Act, router: &mut Router) -> Option<Thing> {
        let target = self.model.target_of(act)?;
        let here = self.whereabouts(act.performer())?;
        if self.world.def(target).family != Family::Door {
            return self.whereabouts(target);
        }
        let (model, world) = (self.model, self.world);
        let sides = world.sides_of(model, target);
        if sides.contains(&here) {
            return Some(here);
        }
        let is_open = |way: &Way| !self.is_shut(way);
        let is_side = |place| sides.contains(&place);
        let nearer = router.find((model, world), (here, None), is_side, is_open, &mut Hops::new());
        nearer.or(Some(sides[0]))
    }

    /// Whether an act needs no walk, or an open way leads to its target.
    pub fn can_walk(&mut self, act: &Act) -> bool {
        self.model.target_of(act).is_none_or(|target| {
            matches!(self.world.def(target).family, Family::Thing | Family::World)
                || self.whereabouts(act.performer()).is_none()
                || self.sense(Sense::Reaches, act.performer(), target).flag()
        })
    }

    /// The place that a thing is taken to be in, unless it is lost or nowhere.
    #[inline]
    pub fn whereabouts(&mut self, thing: Thing) -> Option<Thing> {
        Some(self.read(Fact::place(thing)).or_unset().thing()).filter(|place| place.is_some())
    }

    /// Whether giving a thing this place would move it, or take it out of someone's hands.
    #[inline(never)]
    fn would_move(&mut self, thing: Thing, place: Value) -> bool {
        let family = self.world.def(thing).family;
        family.can_move()
            && !self.model.is_unseen(thing)
            && (self.read(Fact::place(thing)) != place
                || family == Family::Prop && self.read(Fact::holder(thing)) != Value::UNSET)
    }
}
