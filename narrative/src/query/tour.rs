//! The order in which to see to the bundles of a class, so that whoever goes from each to the next has little walking.

use crate::{DirectorView, casting::Class};
use alloc::vec::Vec;
use greenroom_world::{Family, Point, Thing};

/// How many squares the ground is divided into, each way.
const SIDE: u32 = 1 << 10;

/// How far along a Hilbert curve a square is. Those that are near along it are near on the ground.
fn along_the_curve(mut x: u32, mut y: u32) -> u32 {
    let mut along = 0;
    for half in (0..SIDE.ilog2()).rev().map(|bit| 1 << bit) {
        let (is_east, is_north) = (x & half != 0, y & half != 0);
        along += half * half * ((3 * u32::from(is_east)) ^ u32::from(is_north));
        if !is_north {
            (x, y) = if is_east { (SIDE - 1 - y, SIDE - 1 - x) } else { (y, x) };
        }
    }
    along
}

/// Where someone from outside comes to a bundle: the near end of a way into it, or else its first thing.
fn entrance(view: DirectorView, bundle: &[Thing]) -> Point {
    let places = bundle.iter().filter(|&&it| view.world.def(it).family == Family::Place);
    let ways = places.flat_map(|&place| view.world.layout(view.model).exits(place));
    let mut ends = ways.flat_map(|way| way.places.into_iter().zip(way.mouths));
    ends.find(|(place, _)| !bundle.contains(place))
        .map_or_else(|| view.world.position(bundle[0]), |it| it.1)
}

/// The bundles of a class that were left out, by their indices.
pub(super) fn tour(view: DirectorView, class: &Class) -> Vec<usize> {
    let stops = Vec::from_iter(
        (class.standing..class.len()).map(|nth| (entrance(view, class.bundle(nth)), nth)),
    );
    let least = |of: fn(&Point) -> f64| stops.iter().map(|it| of(&it.0)).fold(f64::MAX, f64::min);
    let (west, south) = (least(|it| it.x), least(|it| it.y));
    let width = stops.iter().map(|(it, _)| (it.x - west).max(it.y - south)).fold(1.0, f64::max);
    let square = |metres: f64| (metres / width * f64::from(SIDE - 1)) as u32;
    let along = |&(it, nth): &(Point, usize)| {
        (along_the_curve(square(it.x - west), square(it.y - south)), nth)
    };
    let mut order = Vec::from_iter(stops.iter().map(along));
    order.sort_unstable();
    order.into_iter().map(|(_, nth)| nth).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_square_along_the_curve_is_next_to_the_last() {
        let squares = (0..32).flat_map(|x| (0..32).map(move |y| (along_the_curve(x, y), x, y)));
        let mut squares = Vec::from_iter(squares);
        squares.sort_unstable();
        assert!(
            squares.windows(2).all(|it| it[0].1.abs_diff(it[1].1) + it[0].2.abs_diff(it[1].2) == 1)
        );
    }
}
