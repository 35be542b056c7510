//! The set: places, the ways between them, and marks.

use crate::{Expr, Loudness, Map, Point, Thing, ThingDef, WayId, basics::dice::unit, mix};
use alloc::{sync::Arc, vec, vec::Vec};
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

/// How far from the middle of a place someone stands, unless they are one of a crowd.
const ELBOW_ROOM: f64 = 1.2;

/// A room or an open space, as a box on the set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    /// The middle of its floor.
    pub centre: Point,
    /// Width, depth and height.
    pub size: Point,
    /// Whether it is in the open air.
    pub outdoors: bool,
    /// The hash of its name.
    pub hash: u64,
    /// The prop that it is inside, or none.
    pub carrier: Thing,
    /// The ways out of it.
    pub ways: Vec<WayId>,
    /// Every place from which someone might see or hear into this one, itself included.
    pub within_reach: Vec<Thing>,
}

impl Place {
    /// Feet may sink a little below a floor, and the top of one storey is the floor of the next.
    fn holds(&self, point: Point) -> bool {
        const SINKING: f64 = 0.5;
        let (off, height) = (point - self.nearest(point), point.z - self.centre.z + SINKING);
        off.x.abs().max(off.y.abs()) < 1e-3
            && (0.0..self.size.z.max(2.0 * SINKING)).contains(&height)
    }

    /// The point of its floor nearest to `point`.
    pub fn nearest(&self, point: Point) -> Point {
        let (low, high) = (self.centre - self.size * 0.5, self.centre + self.size * 0.5);
        Point::new(point.x.clamp(low.x, high.x), point.y.clamp(low.y, high.y), self.centre.z)
    }
}

/// A connection between two places.
///
/// It has a mouth on the edge of each, and a passage between them, of no length where the places
/// touch. Each half of the passage counts as the place that it leads from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Way {
    /// The places at its ends.
    pub places: [Thing; 2],
    /// Where it leaves each of those places.
    pub mouths: [Point; 2],
    /// Metres of passage on each side of its middle.
    pub half: f64,
    /// Under 1 where the stated length is shorter than the geometry: it shortens the walk to a mouth.
    pub squeeze: f64,
    /// Metres from the middle of one place to the middle of the other.
    pub length: f64,
    /// Whether one can see through it, unless its door is closed.
    pub see_through: bool,
    /// Whether one can see through it, in place of `see_through` and the door. Its scope is the place looked from, and then the other.
    pub sight: Option<Arc<Expr>>,
    /// The steps of loudness that a sound loses in it. Its scope is the place that the sound comes from, and then the other.
    pub muffles: Option<Arc<Expr>>,
    /// Its door, or none.
    pub door: Thing,
}

impl Way {
    /// Which end of it is in `place`.
    #[inline]
    pub fn side(&self, place: Thing) -> usize {
        usize::from(self.places[0] != place)
    }

    /// The place at the other end from `place`.
    #[inline]
    pub fn beyond(&self, place: Thing) -> Thing {
        self.places[1 - self.side(place)]
    }

    /// Whether it can ever be seen through.
    #[inline]
    pub fn may_be_clear(&self) -> bool {
        self.see_through || self.sight.is_some()
    }

    /// The point halfway between its mouths.
    pub fn middle(&self) -> Point {
        (self.mouths[0] + self.mouths[1]) * 0.5
    }
}

/// A named spot in a place, such as a chair.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mark {
    /// The direction that someone there faces in.
    pub facing: Option<Point>,
    /// How many acts can use it at once.
    pub room: u32,
}

/// The set: its places, the ways between them, and what follows from those for routes and senses.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Layout {
    /// The places, by [slot](Self::slot).
    pub places: Vec<Place>,
    /// The ways, by [`WayId`].
    pub ways: Vec<Way>,
    /// The marks, by thing.
    pub marks: Map<Thing, Mark>,
    /// The way that each door is in.
    pub doors: Map<Thing, WayId>,
    /// The places that are inside props. In a model, the one way of each leads back to itself.
    pub insides: Vec<Thing>,
    /// The farthest that anyone hears an ordinary act, if anyone hears by distance.
    pub hearing: Option<f64>,
    /// The loudness of the loudest action.
    pub loudest: Loudness,
    /// For each place, its zone: places that no door can cut off from each other share one.
    zone_of: Vec<u32>,
    /// For each zone, its doors and the zone behind each.
    zone_doors: Vec<Vec<(Thing, u32)>>,
    /// No way is shorter than this share of the straight line between its places.
    pub(crate) least_squeeze: f64,
}

impl Layout {
    /// A place's index in [`Self::places`].
    #[inline]
    pub fn slot(place: Thing) -> usize {
        place.index() - Thing::FIRST_PLACE.index()
    }

    /// Every place, in the order of their slots.
    pub fn things(&self) -> impl Iterator<Item = Thing> + use<> {
        (Thing::FIRST_PLACE.0..).map(Thing).take(self.places.len())
    }

    /// The place that a thing is.
    #[inline]
    pub fn place(&self, place: Thing) -> &Place {
        &self.places[Self::slot(place)]
    }

    /// The way with this id, at its length as written.
    #[inline]
    pub fn way(&self, way: WayId) -> &Way {
        &self.ways[way.index()]
    }

    /// The ways out of `place`.
    #[inline]
    pub fn exits(&self, place: Thing) -> impl Iterator<Item = &Way> {
        self.place(place).ways.iter().map(|&way| self.way(way))
    }

    /// The place that one inside a prop opens on to, or none.
    pub fn outside(&self, inside: Thing) -> Thing {
        let way = self.exits(inside).next().filter(|_| self.place(inside).carrier.is_some());
        way.map(|way| way.places[0]).filter(|&it| it != inside).unwrap_or_default()
    }

    /// Moves a place that is inside a prop, and joins it to `outside` unless that is none.
    pub(crate) fn seat(&mut self, inside: Thing, outside: Thing, centre: Point) {
        self.places[Self::slot(inside)].centre = centre;
        if let Some(&id) = self.place(inside).ways.first().filter(|_| outside.is_some()) {
            let way =
                Way { places: [outside, inside], mouths: [centre; 2], ..self.way(id).clone() };
            self.ways[id.index()] = self.with_length(&way, self.indoors(&way));
            self.places[Self::slot(outside)].ways.push(id);
        }
    }

    /// Where a way between two places would leave each.
    pub fn mouths(&self, places: [Thing; 2]) -> [Point; 2] {
        let [a, b] = places.map(|place| self.place(place));
        // Midway along whatever stretch of wall the two have in common, or nearest to in common.
        let between = (a.nearest(b.nearest(a.centre)) + b.nearest(a.nearest(b.centre))) * 0.5;
        let shared = |low_a: f64, high_a: f64, low_b: f64, high_b: f64, otherwise: f64| {
            let (low, high) = (low_a.max(low_b), high_a.min(high_b));
            if low < high { (low + high) * 0.5 } else { otherwise }
        };
        let (a0, a1) = (a.centre - a.size * 0.5, a.centre + a.size * 0.5);
        let (b0, b1) = (b.centre - b.size * 0.5, b.centre + b.size * 0.5);
        let aim = Point::new(
            shared(a0.x, a1.x, b0.x, b1.x, between.x),
            shared(a0.y, a1.y, b0.y, b1.y, between.y),
            0.0,
        );
        [a.nearest(aim), b.nearest(aim)]
    }

    /// The metres from the middle of each of a way's places to its mouth there.
    fn indoors(&self, way: &Way) -> f64 {
        let [a, b] = way.places.map(|place| self.place(place).centre);
        a.distance(way.mouths[0]) + b.distance(way.mouths[1])
    }

    pub(crate) fn with_length(&self, way: &Way, length: f64) -> Way {
        let indoors = self.indoors(way);
        let measured = indoors + way.mouths[0].distance(way.mouths[1]);
        let squeeze = if length < measured { length / measured } else { 1.0 };
        Way { half: (length - indoors * squeeze).max(0.0) * 0.5, squeeze, length, ..way.clone() }
    }

    /// A way's length, as a share of the straight line between its places.
    pub(crate) fn directness(&self, way: &Way) -> f64 {
        let [a, b] = way.places.map(|place| self.place(place).centre);
        if way.length == 0.0 { 1.0 } else { way.length / a.distance(b).max(1e-9) }
    }

    /// The place that holds a point: `first` if that does, and then its neighbours before the rest.
    pub fn place_at(&self, point: Point, first: Thing) -> Option<Thing> {
        let own = first.is_some().then_some(first);
        let near = own.into_iter().flat_map(|it| self.exits(it)).map(|way| way.beyond(first));
        let mut places = own.into_iter().chain(near).chain(self.things());
        // Nobody strays into a prop by standing near it.
        let is_open = |place: Thing| place == first || self.place(place).carrier.is_none();
        places.find(|&place| is_open(place) && self.place(place).holds(point))
    }

    /// Joins two places. `length` is from the middle of one to the middle of the other.
    pub fn join(
        &mut self,
        places: [Thing; 2],
        length: Option<f64>,
        see_through: bool,
        door: Thing,
    ) {
        let mouths = self.mouths(places);
        let way = Way { places, mouths, see_through, door, ..Way::default() };
        let length = length.unwrap_or(self.indoors(&way) + mouths[0].distance(mouths[1]));
        let id = WayId::at(self.ways.len());
        self.ways.push(self.with_length(&way, length));
        for place in places.into_iter().skip(usize::from(places[0] == places[1])) {
            self.places[Self::slot(place)].ways.push(id);
        }
        if door.is_some() {
            self.doors.insert(door, id);
        }
    }

    /// Works out what routes and senses need, once every way is in.
    pub fn survey(&mut self) {
        self.survey_reach(self.hearing.map(|radius| radius * self.loudest.level()));
        self.survey_routes();
    }

    fn survey_reach(&mut self, earshot: Option<f64>) {
        let mut reach: Vec<Vec<Thing>> = self.things().map(|place| vec![place]).collect();
        let mut link = |a: Thing, b: Thing| {
            reach[Self::slot(a)].push(b);
            reach[Self::slot(b)].push(a);
        };
        let clear = self.ways.iter().filter(|way| way.may_be_clear());
        clear.for_each(|way| link(way.places[0], way.places[1]));
        let least_muffling = |way: &Way, _| match way.muffles.as_deref().map(Expr::constant) {
            Some(Some(muffling)) => muffling.number(),
            Some(_) => 0.0,
            None => self.usual_muffling(way, false),
        };
        for from in self.things() {
            let heard_in = self.earshot(from, self.loudest, least_muffling);
            heard_in.into_iter().skip(1).for_each(|(to, _)| link(from, to));
        }
        if let Some(earshot) = earshot {
            // Each place as a ball that takes in its passages, swept from west to east.
            let ball = |place: Thing| {
                let Place { centre, size, .. } = *self.place(place);
                let passages = self.exits(place).map(|way| centre.distance(way.middle()));
                (place, centre, passages.fold(centre.distance(centre + size * 0.5), f64::max))
            };
            let mut balls: Vec<_> = self.things().map(ball).collect();
            balls.sort_by(|a, b| (a.1.x - a.2).total_cmp(&(b.1.x - b.2)));
            for (index, &(a, centre, radius)) in balls.iter().enumerate() {
                let near = balls[index + 1..]
                    .iter()
                    .take_while(|b| b.1.x - b.2 <= centre.x + radius + earshot);
                near.filter(|b| centre.distance(b.1) <= radius + b.2 + earshot)
                    .for_each(|b| link(a, b.0));
            }
        }
        for (place, mut reach) in self.places.iter_mut().zip(reach) {
            reach.sort_unstable();
            reach.dedup();
            place.within_reach = reach;
        }
    }

    fn survey_routes(&mut self) {
        self.least_squeeze = self.ways.iter().map(|way| self.directness(way)).fold(1.0, f64::min);

        let mut zone_of = vec![u32::MAX; self.places.len()];
        let mut zones = 0;
        for (slot, first) in self.things().enumerate() {
            if zone_of[slot] != u32::MAX {
                continue;
            }
            zone_of[slot] = zones;
            let mut open = vec![first];
            while let Some(place) = open.pop() {
                for way in self.exits(place).filter(|way| way.door.is_none()) {
                    let next = way.beyond(place);
                    if core::mem::replace(&mut zone_of[Self::slot(next)], zones) == u32::MAX {
                        open.push(next);
                    }
                }
            }
            zones += 1;
        }
        self.zone_doors = vec![Vec::new(); zones as usize];
        for way in self.ways.iter().filter(|way| way.door.is_some()) {
            let [a, b] = way.places.map(|place| zone_of[Self::slot(place)]);
            self.zone_doors[a as usize].push((way.door, b));
            self.zone_doors[b as usize].push((way.door, a));
        }
        self.zone_of = zone_of;
    }

    /// Whether some route joins two places through doors that are all `open`.
    pub fn connects(&self, from: Thing, to: Thing, mut open: impl FnMut(Thing) -> bool) -> bool {
        let (start, goal) = (self.zone_of[Self::slot(from)], self.zone_of[Self::slot(to)]);
        let mut seen: SmallVec<[bool; 256]> = smallvec![false; self.zone_doors.len()];
        let mut frontier: SmallVec<[u32; 32]> = smallvec![start];
        seen[start as usize] = true;
        while let Some(zone) = frontier.pop() {
            if zone == goal {
                return true;
            }
            for &(door, next) in &self.zone_doors[zone as usize] {
                if !seen[next as usize] && open(door) {
                    seen[next as usize] = true;
                    frontier.push(next);
                }
            }
        }
        false
    }

    /// Where a thing stands in `place` when nothing says where. It depends on the two names alone,
    /// so that nobody is moved by a change to the rest of the cast.
    pub fn spot(&self, thing: &ThingDef, place: Thing) -> Point {
        if thing.home == place
            && self.place(place).carrier.is_none()
            && let Some(spot) = thing.stance().spot
        {
            return spot;
        }
        let place = self.place(place);
        let offset = |axis: u64, size: f64| {
            let reach = if thing.in_crowd { size * 0.4 } else { (size * 0.25).min(ELBOW_ROOM) };
            (unit(mix(mix(thing.hash, place.hash), axis)) * 2.0 - 1.0) * reach
        };
        place.centre + Point::new(offset(1, place.size.x), offset(2, place.size.y), 0.0)
    }

    /// A lid or a wardrobe's door stops no sound.
    pub(crate) fn usual_muffling(&self, way: &Way, is_shut: bool) -> f64 {
        let is_inside = self.place(way.places[1]).carrier.is_some();
        if is_inside { 0.0 } else { 1.0 + f64::from(u8::from(is_shut)) }
    }

    /// The places that a sound comes to, each with the steps of loudness that it has to spare there.
    pub(crate) fn earshot(
        &self,
        from: Thing,
        loudness: Loudness,
        mut muffling: impl FnMut(&Way, Thing) -> f64,
    ) -> SmallVec<[(Thing, f64); 8]> {
        let mut reached: SmallVec<[_; 8]> = smallvec![(from, loudness.level() - 1.0)];
        let mut open = reached.clone();
        while let Some((place, spare)) = open.pop() {
            for way in self.exits(place) {
                let next = (way.beyond(place), spare - muffling(way, place).max(0.0));
                if next.1 >= 0.0 && reached.iter().all(|it| it.0 != next.0 || it.1 < next.1) {
                    reached.push(next);
                    open.push(next);
                }
            }
        }
        reached
    }
}
