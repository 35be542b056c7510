//! `times`, `since` and `doing`.

use crate::{
    ANYTHING, Act, ActionId, Bindings, Eval, Heading, HistoryQuery, Op, OpId, Phase, RecordKey,
    Sense, Thing, Value, Viewpoint, state::history::Tally,
};

/// The seconds since something that has never happened.
const NEVER: f64 = 1e9;

impl Eval<'_> {
    #[inline(never)]
    pub(super) fn recall(&mut self, ops: &[Op], at: OpId) -> Value {
        let Op::Recall { how, phase, action, args } = ops[at as usize] else { return Value::UNSET };
        let wanted = self.topic(ops, args);
        let given = wanted.things().count();
        // A topic is longer than the `_` that stands for it.
        let rest = if wanted.things().last() == Some(ANYTHING) { ANYTHING } else { Thing::NONE };
        // An argument that comes to `none` fits nothing.
        let is_whole = given >= self.model.action(action).roles.len();
        let pattern = is_whole.then(|| wanted.then(given, &Bindings([rest; _])));
        let mut tally = || pattern.map_or_else(Tally::default, |it| self.tally(action, phase, &it));
        match how {
            HistoryQuery::Times => Value::from_number(tally().count.into()),
            HistoryQuery::Since => Value::from_number(match tally() {
                Tally { count: 0, .. } => NEVER,
                Tally { last, .. } => self.model.seconds(self.world.now - last),
            }),
            HistoryQuery::Doing => {
                Value::from_flag(pattern.is_some_and(|it| self.is_under_way(action, &it)))
            }
        }
    }

    #[inline]
    fn watch_record(&mut self, viewpoint: Viewpoint, key: RecordKey) {
        if let Some(watch) = &mut self.watch {
            watch.read_record(viewpoint, key);
        }
    }

    /// What this point of view has of the acts that fit a pattern.
    fn tally(&mut self, action: ActionId, phase: Phase, pattern: &Bindings) -> Tally {
        let (memory, world, who) = (&self.model.memory, self.world, self.viewpoint.believer());
        let wanted = Heading::of(action, phase, pattern);
        let will_do = |&index: &usize| {
            let heading = memory.headings[index];
            wanted.slots & !heading.slots == 0
                && memory.keeps((&self.model.schema, world.roster()), who, heading, pattern)
        };
        // The pattern's own heading comes first of these. Only a game's question can need another.
        let Some(index) = memory.headings_of(action, phase).find(will_do) else {
            self.unkept = who;
            return Tally::default();
        };
        let cast = (memory.headings[index] == wanted).then(|| pattern.only(wanted.slots));
        self.watch_record(self.viewpoint, RecordKey::of_count(index, cast.as_ref()));
        world.records.acts.ledger(index).map_or_else(Tally::default, |ledger| match cast {
            Some(cast) => ledger.tally(who, &cast),
            None => ledger.total(who, pattern),
        })
    }

    fn is_under_way(&mut self, action: ActionId, pattern: &Bindings) -> bool {
        // An act that does not fit may still seem to.
        let is_plain = self.viewpoint.is_truth() || self.model.guises.is_empty();
        let given = pattern.things().take_while(|&it| is_plain && it != ANYTHING).count();
        self.watch_record(
            Viewpoint::TRUTH,
            RecordKey::of_doing(action, (given > 0).then_some(pattern.0[0])),
        );
        if !self.viewpoint.is_truth() {
            // What can be seen and heard changes with the layout.
            self.watch_presence();
        }
        let [first, last] = [Thing::NONE, ANYTHING]
            .map(|rest| Act { action, cast: pattern.then(given, &Bindings([rest; _])) });
        let world = self.world;
        let mut acts = world
            .records
            .acts
            .under_way
            .range(first..=last)
            .filter(|it| !is_plain || it.cast.fits(pattern));
        acts.any(|act| self.view_of(act).is_some_and(|cast| cast.fits(pattern)))
    }

    /// The cast of an act that is under way as this point of view has it, if it can tell.
    fn view_of(&mut self, act: &Act) -> Option<Bindings> {
        let (model, world, who) = (self.model, self.world, self.viewpoint.believer());
        if who.is_none() {
            return Some(act.cast);
        }
        let (place, spot) = world.scene_of(model, act);
        let (action, perception) = (model.action(act.action), world.perception(model));
        let sees =
            action.participants(act).any(|it| it == who) || perception.sees_in(who, place, spot);
        let hears = || perception.hears_in(who, (place, spot), action.loudness);
        let sense = if sees { Some(Sense::Sees) } else { hears().then_some(Sense::Hears) };
        let cast = sense.map(|sense| perception.perceive(who, act, sense).cast);
        [who, spot].into_iter().for_each(|thing| self.follow(thing));
        cast
    }
}
