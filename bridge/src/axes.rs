//! An engine's own axes, unit and origin.

use crate::protocol::{AxesName, Vector};
use greenroom_world::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axes {
    /// For each of the engine's axes, the scenario's that it lies along, and which way.
    along: [(usize, f64); 3],
    /// The engine's units in a metre.
    pub(crate) scale: f64,
    origin: Vector,
}

impl Default for Axes {
    fn default() -> Self {
        Self::new(AxesName::Scenario, [0.0; 3])
    }
}

impl Axes {
    pub(crate) fn new(name: AxesName, origin: Vector) -> Self {
        let (along, scale) = match name {
            AxesName::Scenario => ([(0, 1.0), (1, 1.0), (2, 1.0)], 1.0),
            AxesName::Godot | AxesName::Three => ([(0, 1.0), (2, 1.0), (1, -1.0)], 1.0),
            AxesName::Unity => ([(0, 1.0), (2, 1.0), (1, 1.0)], 1.0),
            AxesName::Unreal => ([(1, 1.0), (0, 1.0), (2, 1.0)], 100.0),
        };
        Self { along, scale, origin }
    }

    pub(crate) fn direction(&self, Point { x, y, z }: Point) -> Vector {
        self.along.map(|(axis, sign)| [x, y, z][axis] * sign)
    }

    pub(crate) fn size(&self, size: Point) -> Vector {
        self.direction(size).map(|length| length.abs() * self.scale)
    }

    pub(crate) fn point(&self, point: Point) -> Vector {
        let turned = self.direction(point);
        [0, 1, 2].map(|axis| turned[axis] * self.scale + self.origin[axis])
    }

    pub(crate) fn read_direction(&self, vector: Vector) -> Vector {
        let mut own = [0.0; 3];
        for ((axis, sign), value) in self.along.into_iter().zip(vector) {
            // Adding zero turns a negative one into the other.
            own[axis] = value * sign + 0.0;
        }
        own
    }

    pub(crate) fn read_point(&self, vector: Vector) -> Vector {
        self.read_direction([0, 1, 2].map(|axis| (vector[axis] - self.origin[axis]) / self.scale))
    }
}

#[cfg(test)]
mod tests {
    use super::{AxesName::*, *};

    #[test]
    fn each_engine_gets_its_own_axes_and_is_read_back_in_ours() {
        let sent = [[1., 2., 3.], [1., 3., -2.], [1., 3., -2.], [1., 3., 2.], [200., 100., 300.]];
        for (name, sent) in [Scenario, Godot, Three, Unity, Unreal].into_iter().zip(sent) {
            let axes = Axes::new(name, [0.0; 3]);
            assert_eq!(axes.point(Point::new(1.0, 2.0, 3.0)), sent, "{name:?}");
            assert_eq!(axes.size(Point::new(1.0, 2.0, 3.0)), sent.map(f64::abs), "{name:?}");
            let moved = Axes::new(name, [50.0, -25.0, 8.0]);
            assert_eq!(
                moved.read_point(moved.point(Point::new(-1.5, 2.0, 0.25))),
                [-1.5, 2.0, 0.25],
                "{name:?}"
            );
            assert_eq!(
                moved.read_direction(moved.direction(Point::new(0.0, 1.0, 0.0))),
                [0.0, 1.0, 0.0],
                "{name:?}"
            );
        }
    }
}
