//! Walking on the built-in stage: to where the walker believes the target is, a leg at a time.

use crate::stage::CueKey;
use alloc::vec::Vec;
use greenroom_world::{
    Act, Body, Fact, Failure, Family, Hops, Layout, Model, Point, Router, Spot, Thing, Tick, Value,
    Way, WayId, World, limits,
};

/// How far short of a character, and of a prop or a door, a walker stops.
const SPEAKING_DISTANCE: f64 = 1.0;
pub(crate) const ARMS_LENGTH: f64 = 0.6;
/// Near enough: nobody shuffles the last few inches.
pub(crate) const SLACK: f64 = 0.25;
/// The space between two who share a mark.
const SEAT_WIDTH: f64 = 0.6;
const SECONDS_TO_LINGER: Tick = 5;
/// After so many changes of course, one who is following a walker drops so far behind.
const TURNS_AT_HEEL: u8 = 20;
const SECONDS_BEHIND: Tick = 3;

/// What one thing knows and intends on its present walk, or on its last.
#[derive(Clone, Debug, Default)]
pub(crate) struct Walk {
    /// None once the walk is over.
    pub(crate) cue: Option<CueKey>,
    pub(crate) target: Thing,
    /// The target has been claimed, so it stands still and the walker knows where.
    pub(crate) awaited: bool,
    /// Standing still, for a target who is looking for the walker.
    pub(crate) lingering: bool,
    /// The target is walking to the walker too. It is worked out at each stride.
    pub(crate) is_mutual: bool,
    /// The walk is the director's, who tells the walker where the target is.
    pub(crate) is_briefed: bool,
    /// The place being made for.
    pub(crate) heading: Thing,
    pub(crate) hops: Hops,
    /// The hops lead through a door that is believed shut, for want of any other route.
    pub(crate) hopeful: bool,
    pub(crate) looked_in: Vec<Thing>,
    pub(crate) turns: u8,
    /// The signals that its cue can raise.
    pub(crate) signals: u32,
}

impl Walk {
    pub(crate) fn begin(&mut self, cue: CueKey, target: Thing, signals: u32) {
        self.looked_in.clear();
        *self = Self {
            cue: Some(cue),
            target,
            signals,
            looked_in: core::mem::take(&mut self.looked_in),
            ..Self::default()
        };
    }

    pub(crate) fn has_gone_on_too_long(&self) -> bool {
        usize::from(self.turns) > limits::PURSUIT
    }

    /// What to make for in the target's place, and how far short to stop. Two who each made for
    /// where the other stands would pass, and turn, for ever.
    pub(crate) fn last_leg(
        &self,
        model: &Model,
        world: &World,
        who: Thing,
        place: Thing,
    ) -> (Body, f64) {
        let (spot, short) =
            (goal(model, world, who, self.target, place), short_of(world.def(self.target).family));
        if !self.is_mutual || world.place_of(who) != place {
            return (spot, short);
        }
        let ([mine, theirs], from) =
            ([who, self.target].map(|it| world.speed_of(model, it)), world.position(who));
        let share = mine / (mine + theirs);
        let gap = from.distance(spot.to.point);
        // A stride that is within the slack would not be taken.
        let metres = ((gap - short) * share).max((2.0 * SLACK).min(gap - short));
        (Body::standing(from + (spot.to.point - from) * (metres / gap.max(SLACK))), 0.0)
    }

    pub(crate) fn is_searching(&self) -> bool {
        !self.looked_in.is_empty()
    }
}

pub(crate) enum Stride {
    /// Under way, or standing, until this tick at least.
    Until(Tick),
    /// The walker is stepping into this place, and can go on once that is committed.
    Enter(Thing),
    Arrived,
    Failed(Failure),
}

pub(crate) struct Walker<'a> {
    pub(crate) model: &'a Model,
    pub(crate) world: &'a mut World,
    pub(crate) set: &'a Layout,
    pub(crate) router: &'a mut Router,
    pub(crate) who: Thing,
    pub(crate) walk: &'a mut Walk,
    /// The target is walking to this walker, and will not stand and wait.
    pub(crate) sought: bool,
}

/// Whether there is no walk to make.
pub(crate) fn is_at(model: &Model, world: &World, who: Thing, target: Thing) -> bool {
    let (here, family) = (world.place_of(who), world.def(target).family);
    let me = world.body(who).halted(world.now);
    match family {
        _ if who == target || model.is_unseen(who) => true,
        Family::World | Family::Thing => true,
        Family::Place => here == target && me.to.depth == 0.0,
        _ if !world.sides_of(model, target).contains(&here) => false,
        _ => gap(&me, &goal(model, world, who, target, here)) <= short_of(family) + SLACK,
    }
}

/// Whether an act's performer has no walk to make for it.
pub(crate) fn has_arrived(model: &Model, world: &World, act: &Act) -> bool {
    model.target_of(act).is_none_or(|target| is_at(model, world, act.performer(), target))
}

/// Whether `who` could call to `target`, who is on the move, to stop.
pub(crate) fn can_hail(model: &Model, world: &World, who: Thing, target: Thing) -> bool {
    let (me, them) = (world.body(who).halted(world.now), world.body(target));
    if world.place_of(who) == world.place_of(target) {
        return them.is_moving(world.now);
    }
    // Two who pass in a doorway are never in one place at one tick.
    let them = them.halted(world.now);
    let apart = |way: WayId| 2.0 * world.way(model, way).half - me.to.depth - them.to.depth;
    world.in_play(target)
        && me.way.is_some_and(|way| them.way == Some(way) && apart(way) <= SPEAKING_DISTANCE)
}

pub(crate) fn short_of(family: Family) -> f64 {
    match family {
        Family::Character => SPEAKING_DISTANCE,
        Family::Prop | Family::Door => ARMS_LENGTH,
        _ => 0.0,
    }
}

/// Where to stand for a target that is `here`.
pub(crate) fn goal(model: &Model, world: &World, who: Thing, target: Thing, here: Thing) -> Body {
    match world.def(target).family {
        Family::Place => Body::standing(world.layout(model).spot(world.def(who), here)),
        Family::Door => {
            let way = world.layout(model).way(model.set.doors[&target]);
            Body::standing(way.mouths[way.side(here)])
        }
        Family::Mark => {
            let mark = model.set.marks[&target];
            let seat = (world.def(who).hash % u64::from(mark.room)) as f64
                - f64::from(mark.room - 1) * 0.5;
            let across = mark
                .facing
                .map_or(Point::new(1.0, 0.0, 0.0), |facing| Point::new(-facing.y, facing.x, 0.0));
            Body::standing(
                world
                    .layout(model)
                    .place(here)
                    .nearest(world.position(target) + across * (seat * SEAT_WIDTH)),
            )
        }
        _ => world.body(target).halted(world.now),
    }
}

/// The metres of walking between two bodies at rest in one place.
fn gap(a: &Body, b: &Body) -> f64 {
    if a.way.is_some() && a.way == b.way {
        (a.to.depth - b.to.depth).abs()
    } else {
        a.to.point.distance(b.to.point) + a.to.depth + b.to.depth
    }
}

impl Walker<'_> {
    /// Decides the next leg from wherever the walker has got to.
    pub(crate) fn stride(&mut self) -> Stride {
        let (who, target) = (self.who, self.walk.target);
        self.world.set_body(who, self.world.body(who).halted(self.world.now));
        (self.walk.lingering, self.walk.is_mutual) = (false, self.sought && !self.walk.awaited);
        if self.walk.has_gone_on_too_long() {
            return Stride::Failed(Failure::Missing(target));
        } else if self.here().is_none() {
            // Their own event has taken them off the set.
            return Stride::Failed(Failure::Missing(who));
        }
        match self.world.def(target).family {
            Family::Character => self.find_character(),
            Family::Prop => self.find_prop(),
            _ if self.world.sides_of(self.model, target).contains(&self.here()) => self.close_in(),
            _ if self.world.place_of(target).is_none() => Stride::Failed(Failure::Missing(target)),
            _ => self.travel(self.world.sides_of(self.model, target)),
        }
    }

    fn here(&self) -> Thing {
        self.world.place_of(self.who)
    }

    /// Where the walker believes the target is, once they have had a good look round this place.
    fn believed_place(&mut self) -> Thing {
        let (who, target) = (self.who, self.walk.target);
        let believed = self.world.believed_place(self.model, who, target);
        let is_here = self.world.place_of(target) == self.here();
        if (is_here && self.world.perception(self.model).recognises(who, target))
            || self.walk.awaited
            || self.walk.is_briefed
        {
            self.world.learn(self.model, who, Fact::place(target));
            self.world.place_of(target)
        } else if believed == self.here() {
            self.world.believe(self.model, who, Fact::place(target), Value::UNKNOWN.into());
            Thing::NONE
        } else {
            believed
        }
    }

    fn find_prop(&mut self) -> Stride {
        let target = self.walk.target;
        // One who finds out on the way that it has gone still goes to see, so that it is played.
        if self.walk.heading.is_none() {
            self.walk.heading = self.world.believed_place(self.model, self.who, target);
        }
        let believed = self.believed_place();
        if believed.is_some() {
            self.head_for(believed);
        }
        let heading = self.walk.heading;
        if heading.is_some() && heading != self.here() {
            self.travel([heading; 2])
        } else if believed.is_some() {
            self.close_in()
        } else {
            self.walk.hops.clear();
            let usual = heading
                .is_some()
                .then(|| Body::standing(self.set.spot(self.world.def(target), heading)));
            let leg = usual.and_then(|spot| self.leg(&spot, ARMS_LENGTH));
            leg.unwrap_or(Stride::Failed(Failure::Missing(target)))
        }
    }

    fn find_character(&mut self) -> Stride {
        match self.believed_place() {
            place if place == self.here() => self.close_in(),
            place if place.is_some() => {
                self.walk.looked_in.clear();
                self.head_for(place);
                self.travel([place; 2])
            }
            // If both went looking they could circle each other for ever.
            _ if self.sought => {
                self.walk.lingering = true;
                self.walk.turns += 1;
                Stride::Until(self.world.now + SECONDS_TO_LINGER * self.model.ticks_per_second)
            }
            _ => self.search(),
        }
    }

    fn head_for(&mut self, place: Thing) {
        if self.walk.heading != place {
            self.walk.heading = place;
            self.walk.hops.clear();
            self.walk.turns += 1;
        }
    }

    /// Goes on to the nearest place that has not been looked in.
    fn search(&mut self) -> Stride {
        let (model, world, who, here) = (self.model, &*self.world, self.who, self.here());
        let walk = &mut *self.walk;
        let seen = if world.body_params(model, who).has_narrow_sight() { 1 } else { usize::MAX };
        for place in world.perception(model).in_view(here).take(seen) {
            if !walk.looked_in.contains(&place) {
                walk.looked_in.push(place);
            }
        }
        if walk.heading.is_none() || walk.looked_in.contains(&walk.heading) {
            let (unseen, open) = (
                // It is what makes a hiding place of a wardrobe.
                |place| {
                    !walk.looked_in.contains(&place) && model.set.place(place).carrier.is_none()
                },
                |way: &Way| !believed_shut(model, world, who, way),
            );
            let Some(place) =
                self.router.find((model, world), (here, None), unseen, open, &mut walk.hops)
            else {
                return Stride::Failed(Failure::Missing(walk.target));
            };
            (walk.heading, walk.hopeful) = (place, false);
            walk.turns += 1;
        }
        self.travel([self.walk.heading; 2])
    }

    /// The last legs, to a target in the same place.
    fn close_in(&mut self) -> Stride {
        let (who, target) = (self.who, self.walk.target);
        // Something on the move is caught up with, not chased round the room.
        let carried_off = self.world.holder_of(target).is_some()
            && self.world.body(target).is_moving(self.world.now);
        self.walk.turns += 1;
        self.walk.hops.clear();
        let (spot, short) = self.walk.last_leg(self.model, self.world, who, self.here());
        let has_met = self.walk.is_mutual && is_at(self.model, self.world, who, target);
        let leg = if carried_off || has_met { None } else { self.leg(&spot, short) };
        let (now, is_trailing) = (self.world.now, self.walk.turns > TURNS_AT_HEEL);
        match leg {
            // At someone's heels each leg takes a moment, and the limit on turns would come within a street's length.
            Some(Stride::Until(due))
                if is_trailing
                    && self.world.body(target).is_moving(now)
                    && due == self.world.body(who).end =>
            {
                Stride::Until(
                    due.max(now.saturating_add(SECONDS_BEHIND * self.model.ticks_per_second)),
                )
            }
            leg => leg.unwrap_or(Stride::Arrived),
        }
    }

    /// The next leg toward either of two places.
    fn travel(&mut self, to: [Thing; 2]) -> Stride {
        let (model, who, here) = (self.model, self.who, self.here());
        // A place inside a prop is looked for where the prop is believed to be.
        let prop = model.set.place(to[1]).carrier;
        let believed = if prop.is_none() || self.walk.is_briefed {
            None
        } else {
            Some(self.world.believed_place(model, who, prop))
        };
        let to = match believed
            .filter(|&it| it != self.world.place_of(prop) && self.world.place_of(prop) != here)
        {
            Some(place) if place.is_none() || place == here => {
                return Stride::Failed(Failure::Missing(prop));
            }
            Some(place) => [place; 2],
            None => to,
        };
        let Some(id) = self.next_way(to) else {
            return Stride::Failed(Failure::Blocked(self.walk.target));
        };
        let (way, half) = (self.set.way(id), self.world.way(model, id).half);
        let at_mouth = self.world.body(who).way == Some(id);
        if at_mouth && self.world.is_shut(model, way) {
            self.world.learn(model, who, Fact::closed(way.door));
            let another = self.plan_route(to, false);
            return if another {
                self.travel(to)
            } else {
                Stride::Failed(Failure::Blocked(self.walk.target))
            };
        }
        let spot = if at_mouth {
            Spot { point: way.middle(), depth: half }
        } else {
            way.mouths[way.side(here)].into()
        };
        match self.leg(&Body { to: spot, way: Some(id), ..Body::standing(spot.point) }, 0.0) {
            Some(leg) => leg,
            None if at_mouth => {
                self.walk.hops.pop();
                Stride::Enter(way.beyond(here))
            }
            None => {
                self.world.set_body(who, Body { way: Some(id), ..*self.world.body(who) });
                self.travel(to)
            }
        }
    }

    fn next_way(&mut self, to: [Thing; 2]) -> Option<WayId> {
        let usable = self.walk.hops.last().is_some_and(|&way| {
            let way = self.set.way(way);
            way.places.contains(&self.here())
                && (self.walk.hopeful || !believed_shut(self.model, self.world, self.who, way))
        });
        // With every route believed shut, go and try the door: it may have been opened since.
        (usable || self.plan_route(to, false) || self.plan_route(to, true))
            .then(|| self.walk.hops.last().copied())?
    }

    fn plan_route(&mut self, to: [Thing; 2], hopeful: bool) -> bool {
        let (model, world, who) = (self.model, &*self.world, self.who);
        let ends = (self.here(), (to[0] == to[1]).then_some(to[0]));
        // Nobody can climb into what they are carrying.
        let is_in_hand = |way: &Way| world.holder_of(model.set.place(way.places[1]).carrier) == who;
        let passable =
            |way: &Way| (hopeful || !believed_shut(model, world, who, way)) && !is_in_hand(way);
        self.walk.hopeful = hopeful;
        self.router
            .find((model, world), ends, |place| to.contains(&place), passable, &mut self.walk.hops)
            .is_some()
    }

    /// Sets off on one straight leg toward `goal`, stopping `short` of it. None if already there.
    fn leg(&mut self, goal: &Body, short: f64) -> Option<Stride> {
        let (model, set, me, here) =
            (self.model, self.set, *self.world.body(self.who), self.here());
        let whole = gap(&me, goal);
        if whole <= if short > 0.0 { short + SLACK } else { 1e-6 } {
            return None;
        }
        let mouth = |way: WayId| Spot::from(set.way(way).mouths[set.way(way).side(here)]);
        let part_way = |to: Spot| {
            let share = (whole - short) / whole;
            Spot {
                point: me.to.point + (to.point - me.to.point) * share,
                depth: me.to.depth + (to.depth - me.to.depth) * share,
            }
        };
        let (to, way) = match (me.way, goal.way) {
            (Some(mine), Some(theirs)) if mine == theirs => (part_way(goal.to), me.way),
            (Some(mine), _) if me.to.depth > 0.0 => (mouth(mine), me.way),
            (_, Some(theirs)) if goal.to.depth > 0.0 => (mouth(theirs), goal.way),
            _ => (part_way(goal.to), goal.way.filter(|_| short == 0.0)),
        };
        let squeeze =
            |way: Option<WayId>| way.map_or(1.0, |way| self.world.way(model, way).squeeze);
        let metres = if way.is_some() && way == me.way {
            (to.depth - me.to.depth).abs()
        } else {
            me.to.point.distance(to.point) * squeeze(me.way).min(squeeze(way))
        };
        let ticks =
            metres / self.world.speed_of(model, self.who) * f64::from(model.ticks_per_second);
        let (start, ticks) = (self.world.now, ((ticks + 0.5) as Tick).clamp(1, limits::TICKS));
        let facing = me.to.point.toward(to.point).unwrap_or(me.facing);
        self.world
            .set_body(self.who, Body { from: me.to, to, start, end: start + ticks, way, facing });
        Some(Stride::Until(self.world.bodies.update_grid(self.who, self.world.now)))
    }
}

fn believed_shut(model: &Model, world: &World, who: Thing, way: &Way) -> bool {
    way.door.is_some() && world.belief(model, who, Fact::closed(way.door)).or_unset().flag()
}
