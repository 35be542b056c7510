//! How state goes into a save by name, and comes back in a scenario that may have been edited since.
//!
//! A [`Saver`](names::Saver) turns indices into names, and a [`Loader`](names::Loader) turns them back. A
//! [`Form`](form::Form) says how they do that for one type, and [`saved!`](crate::saved) declares the form of a struct.
//! Whatever has state to save does so in a `save.rs` beside it.

mod declare;
pub(crate) mod failure;
pub mod form;
pub(crate) mod names;
pub(crate) mod packing;
