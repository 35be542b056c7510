//! What can be talked about, and who has heard what of it.

pub(crate) mod knowledge;
pub(crate) mod topic;
