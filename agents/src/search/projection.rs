//! What a character supposes that their own acts will do, laid over what they believe.

use crate::context::DecisionContext;
use greenroom_world::{Act, Cell, Eval, Fact, FactStore, Family, Thing, Value, Viewpoint};

impl DecisionContext<'_> {
    /// Whether closed doors lie between the character and where they take the act's target to be.
    /// A target that they have lost is no obstacle, since they would look for it.
    pub(super) fn is_shut_out(&mut self, act: &Act) -> bool {
        let target = self.model.target_of(act).filter(|_| !self.model.set.doors.is_empty());
        let mut eval = self.eval();
        target.is_some_and(|it| eval.whereabouts(it).is_some() && !eval.can_walk(act))
    }

    fn suppose(&mut self, viewpoint: Viewpoint, fact: Fact, value: Value) {
        let field = self.model.schema.field(fact.field);
        let value = if value == Value::UNKNOWN { value } else { field.admit(value) };
        let as_believed = self.world.belief(self.model, viewpoint.believer(), fact) == value;
        let key = (viewpoint, fact);
        match self.supposed.binary_search_by_key(&key, |(belief, _)| *belief) {
            Ok(at) if as_believed => drop(self.supposed.remove(at)),
            Ok(at) => self.supposed[at].1 = value,
            Err(_) if as_believed => {}
            Err(at) => self.supposed.insert(at, (key, value)),
        }
    }
}

impl FactStore for DecisionContext<'_> {
    #[inline]
    fn eval(&mut self) -> Eval<'_> {
        DecisionContext::eval(self)
    }

    /// It is supposed for the character, and for whoever it is about, who always knows.
    fn set(&mut self, fact: Fact, value: Value) {
        self.suppose(Viewpoint::of(self.who), fact, value);
        if fact.of != self.who && self.world.is_character(fact.of) {
            self.suppose(Viewpoint::of(fact.of), fact, value);
        }
    }

    /// What it carries needs no supposition, since a held prop is read as being with its holder.
    fn put(&mut self, thing: Thing, container: Thing) {
        let (place, holder) = if self.world.is_character(container) {
            (self.eval().read(Fact::place(container)), container)
        } else {
            (Value::from_thing(container), Thing::NONE)
        };
        self.set(Fact::place(thing), place);
        if self.world.def(thing).family == Family::Prop {
            self.set(Fact::holder(thing), Value::from_thing(holder));
        }
    }

    fn set_down(&mut self, prop: Thing) {
        let place = self.eval().read(Fact::place(prop));
        self.set(Fact::place(prop), place);
        self.set(Fact::holder(prop), Value::UNSET);
    }

    /// Nobody has beliefs about lengths, so they are taken as they are.
    fn set_length(&mut self, _: [Thing; 2], _: f64) {}

    fn believe(&mut self, viewpoint: Viewpoint, fact: Fact, cell: Cell) {
        if fact.of != viewpoint.believer() {
            self.suppose(viewpoint, fact, cell.value);
        }
    }
}
