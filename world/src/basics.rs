//! Indices, values, points, ticks, dice and acts: the small types that everything else is made of.

pub(crate) mod act;
pub(crate) mod clock;
pub(crate) mod dice;
pub(crate) mod fillings;
pub(crate) mod geometry;
pub(crate) mod ids;
pub(crate) mod paged;
pub(crate) mod texts;
pub(crate) mod topic;
pub(crate) mod value;
