//! Lays out the places that have no position, each beside one that it is joined to.

use greenroom_world::{Place, Point};
use std::collections::{BTreeSet, HashMap, HashSet};

type Square = (i64, i64);

/// `fixed` says which places have a position already, and `joins` which have a way between them.
///
/// The rest go on a grid, in the order written as far as the ways allow, so that a place added
/// at the end of a file moves no other.
pub(super) fn lay_out(places: &mut [Place], fixed: &[bool], joins: &[[usize; 2]]) {
    let those = |are_fixed: bool| places.iter().zip(fixed).filter(move |it| *it.1 == are_fixed);
    let widths = those(false).map(|(place, _)| place.size.x.max(place.size.y));
    let Some(pitch) = widths.reduce(f64::max) else { return };
    let mut neighbours = vec![Vec::new(); places.len()];
    for &[a, b] in joins {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let built = those(true).map(|(place, _)| (place.centre, place.size)).collect();
    let mut grid = Grid { pitch, built, taken: HashSet::new(), searched: HashMap::new() };
    let mut placed = fixed.to_vec();
    let mut next: BTreeSet<usize> = (0..places.len())
        .filter(|&place| !fixed[place] && neighbours[place].iter().any(|&other| fixed[other]))
        .collect();
    let (mut unjoined, mut islands) = (0..places.len(), 0.0);
    while let Some(place) = next.pop_first().or_else(|| unjoined.find(|&place| !placed[place])) {
        let beside = neighbours[place].iter().find(|&&it| placed[it]).map(|&it| places[it].centre);
        let near = beside.unwrap_or_else(|| {
            islands += 1.0;
            Point::new(0.0, (islands - 1.0) * 4.0 * pitch, 0.0)
        });
        (places[place].centre, placed[place]) = (grid.take_square_near(near), true);
        next.extend(neighbours[place].iter().filter(|&&other| !placed[other]));
    }
}

struct Grid {
    pitch: f64,
    /// The centre and size of each place that the writer positioned.
    built: Vec<(Point, Point)>,
    taken: HashSet<Square>,
    /// How far out from each square the rings are known to be full.
    searched: HashMap<Square, i64>,
}

impl Grid {
    fn take_square_near(&mut self, near: Point) -> Point {
        let (x, y) = ((near.x / self.pitch).round() as i64, (near.y / self.pitch).round() as i64);
        let mut ring = self.searched.get(&(x, y)).copied().unwrap_or(0);
        loop {
            // Straight out first, then toward the corners. Far out, a sample of the ring will do.
            let slides = (0..=ring.min(64)).flat_map(|slide| [slide, -slide]);
            let steps = slides.flat_map(|it| [(ring, it), (-ring, it), (it, -ring), (it, ring)]);
            for square in steps.map(|(east, north)| (x + east, y + north)) {
                let centre =
                    Point::new(square.0 as f64 * self.pitch, square.1 as f64 * self.pitch, near.z);
                if !self.taken.contains(&square) && !self.is_built_on(centre) {
                    self.taken.insert(square);
                    self.searched.insert((x, y), ring);
                    return centre;
                }
            }
            ring += 1 + ring / 64;
        }
    }

    fn is_built_on(&self, point: Point) -> bool {
        let overlaps = |gap: f64, size: f64| gap.abs() < (size + self.pitch) / 2.0 - 1e-9;
        self.built.iter().any(|(centre, size)| {
            overlaps(point.x - centre.x, size.x) && overlaps(point.y - centre.y, size.y)
        })
    }
}
