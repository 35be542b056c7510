//! Lines and phrases as written, and the rules of the languages that they are in.

pub(crate) mod join;
pub(crate) mod line;
pub(crate) mod locale;
pub mod markup;
pub(crate) mod phrases;
