//! Points on the set, in metres, with z up. Only arithmetic and square roots, which every
//! platform rounds alike.

use core::ops::{Add, Mul, Sub};
use serde::{Deserialize, Serialize};

/// A position or a direction on the set, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// East.
    pub x: f64,
    /// North.
    pub y: f64,
    /// Up.
    pub z: f64,
}

impl Point {
    /// The point with these coordinates.
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// The level unit vector at `degrees` anticlockwise from +x.
    pub fn heading(degrees: f64) -> Self {
        // A power series, because the platform's own sine may differ in its last bit.
        let angle = (degrees % 360.0) * (core::f64::consts::PI / 180.0);
        let (mut sum, mut term) = (Self::default(), Self::new(1.0, 0.0, 0.0));
        for n in 1..=48 {
            sum = sum + term;
            term = Self::new(-term.y, term.x, 0.0) * (angle / f64::from(n));
        }
        sum
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The length of the straight line to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        let step = other - self;
        libm::sqrt(step.dot(step))
    }

    /// The level unit vector toward `other`, unless that is straight above or below.
    #[inline]
    pub fn toward(self, other: Self) -> Option<Self> {
        let step = Self { z: 0.0, ..other - self };
        let length = libm::sqrt(step.dot(step));
        (length > 1e-9).then(|| step * (1.0 / length))
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_point_round_the_compass() {
        for (degrees, x, y) in
            [(0.0, 1.0, 0.0), (90.0, 0.0, 1.0), (-180.0, -1.0, 0.0), (630.0, 0.0, -1.0)]
        {
            assert!(Point::heading(degrees).distance(Point::new(x, y, 0.0)) < 1e-9, "{degrees}");
        }
    }
}
