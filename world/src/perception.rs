//! Who sees and hears what, and what they take it for.

pub(crate) mod guise;
pub(crate) mod sight;
