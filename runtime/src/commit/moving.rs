//! Things that come into play, change places, or change hands.

use super::Committer;
use greenroom_world::{
    Body, Change, Direction, Event, Fact, FactStore, Spender, Thing, ThingDef, Value, Write,
};

/// The work of a character's coming into a place, apart from what anyone notices.
const ARRIVAL: u64 = 150;
/// How many in the player's place walk on when the budget is spent.
const UNHINDERED: usize = 4;

impl Committer<'_> {
    /// Puts a prop or a character in a place, or out of play, with no walk.
    pub(crate) fn teleport(&mut self, thing: Thing, place: Thing) {
        self.apply_write(Write::Set(Fact::place(thing), Value::from_thing(place)));
    }

    pub(super) fn relocate(&mut self, thing: Thing, container: Thing, body: Body) {
        let cause = self.buffers.cause;
        let (runner, mut cx) = self.stage();
        runner.interrupt(&mut cx, thing, cause);
        let (holder, world) = (self.world.holder_of(thing), &mut *self.world);
        // One who has let go of a thing knows no more of it than they can see.
        if holder.is_some() && world.is_open() && !self.model.is_unseen(holder) {
            world.believe(self.model, holder, Fact::place(thing), Value::UNKNOWN.into());
            world.believe(self.model, holder, Fact::holder(thing), Value::UNKNOWN.into());
        }
        world.set_body(thing, body);
        self.move_to(thing, container, false);
        self.out.placed.push(thing);
        let new_holder = self.world.holder_of(thing);
        if new_holder != holder {
            self.show(thing, Direction::Attach { to: new_holder });
        }
    }

    /// Changes what a thing is in, and has those around notice. `walked` says that it came through a way.
    pub(crate) fn move_to(&mut self, thing: Thing, container: Thing, walked: bool) {
        let from = self.world.place_of(thing);
        self.world.put(self.model, thing, container);
        if !self.world.is_open() {
            return;
        }
        self.notice(|senses| senses.notice(thing, from, walked));
        if self.world.is_character(thing) {
            self.notice(|senses| ARRIVAL + senses.look(thing));
            self.write(container, Event::Moved { who: thing, from, to: container });
            let (runner, mut cx) = self.stage();
            runner.carry_off(&mut cx, thing);
            runner.look_again(&mut cx, thing);
        }

        self.carry_along(thing);
    }

    /// Takes a walker into the next place. If that uses up the budget, the rest wait for the next tick, but for a few whom the player can see.
    pub(crate) fn walk_into(&mut self, who: Thing, place: Thing) {
        self.move_to(who, place, true);
        if self.budget.left(Spender::Senses) == 0 {
            let (model, world) = (self.model, &*self.world);
            let mut in_view = 0;
            self.runner.hold_up_walkers(world, |who| {
                let is_in_view = world.is_foreground(model, world.place_of(who));
                in_view += usize::from(is_in_view);
                !(model.is_player(who) || (is_in_view && in_view <= UNHINDERED))
            });
        }
    }

    /// A thing has been moved with places inside it, whose occupants go along and find a new view.
    fn carry_along(&mut self, thing: Thing) {
        let model = self.model;
        for inside in self.world.insides_of(model, thing).collect::<Vec<_>>() {
            let mut occupants: Vec<Thing> = self.world.contents(inside).collect();
            occupants.sort_unstable();
            self.out.placed.extend(occupants);
            let places = [inside, self.world.place_of(thing)];
            self.notice(|senses| senses.look_round(places));
        }
    }

    /// Has a thing stand where the game says that it is.
    pub(crate) fn pose(&mut self, thing: Thing, place: Thing, body: Body) {
        let has_moved = place != self.world.place_of(thing);
        self.world.set_body(thing, body);
        if has_moved {
            self.move_to(thing, place, self.world.is_character(thing));
        } else if !self.world.is_character(thing) {
            self.world.carry_insides(self.model, thing);
        }
        self.runner.posed(thing, has_moved);
    }

    /// Has a character look round, since what they can perceive has changed.
    pub(crate) fn look_again(&mut self, who: Thing) {
        self.notice(|senses| senses.look(who));
        self.world.changes.push(Change::Senses(who));
    }

    /// Adds a thing, out of play and with nothing set. `key` is its folded name.
    pub(crate) fn add_thing(&mut self, key: &str, def: ThingDef) -> Thing {
        let thing = self.world.add_thing(self.model, key, def);
        self.runner.grow(self.world.roster());
        self.welcome(thing)
    }

    /// Adds a thing as [`Self::add_thing`] does, at an index that a forgotten one has left. None if there is no such index.
    pub(crate) fn fill_vacancy(&mut self, key: &str, def: &ThingDef) -> Option<Thing> {
        self.world.fill_vacancy(self.model, key, def).map(|thing| self.welcome(thing))
    }

    /// Adds an index that a forgotten thing which was like this has left.
    pub(crate) fn add_vacancy(&mut self, like: Thing) -> Thing {
        let thing = self.world.add_vacancy(self.model, like);
        self.runner.grow(self.world.roster());
        thing
    }

    /// Changes what a thing is called.
    pub(crate) fn relabel(&mut self, thing: Thing, label: Option<&str>, pronouns: Option<u32>) {
        self.world.relabel(thing, label, pronouns);
    }

    fn welcome(&mut self, thing: Thing) -> Thing {
        if self.world.is_character(thing) {
            self.senses.welcome(thing);
        }
        thing
    }

    /// Frees a thing's name, which is `key` when folded.
    pub(crate) fn unname(&mut self, key: &str, thing: Thing) {
        self.world.unname(key, thing);
    }

    /// Takes a thing out of play, and out of its hands whatever it holds, which stays out of play.
    pub(crate) fn take_out(&mut self, thing: Thing) {
        self.teleport(thing, Thing::NONE);
        let mut load = Vec::from_iter(self.world.contents(thing));
        load.sort_unstable();
        load.into_iter().for_each(|prop| self.teleport(prop, Thing::NONE));
    }

    /// Has the world, the senses and the runner drop all that they keep of these things, which are in order.
    pub(crate) fn forget(&mut self, things: &[Thing]) {
        if self.has_talk() {
            things.iter().for_each(|&thing| self.learning().erase(thing));
        }
        self.world.forget(self.model, things);
        self.senses.forget(things);
        self.runner.forget(things);
    }
}
