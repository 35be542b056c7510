//! The macro that says, a field at a time, how a struct is saved.

/// Declares what a struct is in a save, and implements [`Form`](crate::form::Form) for it.
///
/// Every field of the struct must be named, as saved or as rebuilt, or this does not compile.
///
/// ```
/// # use greenroom_world::{Thing, Tick, form::{Character, Place}, saved};
/// struct Patrol { guard: Thing, stops: Vec<Thing>, is_late: bool, due: Tick, laps: u32 }
///
/// saved! {
///     struct SavedPatrol for Patrol {
///         guard as Character,
///         stops as Vec<Place>,
///         #[serde(rename = "late", default)]
///         is_late as bool,
///         shape: u64,
///     }
///     // The next step works these out.
///     rebuilt { due, laps = 1 }
/// }
/// ```
///
/// - `field as Form` saves a field in that form. If it no longer fits, the whole struct does not.
/// - `key: Type` is a key that the struct has no field for. It is left at its default for the
///   caller to fill in, and it is the caller who reads it back.
/// - A field that is `rebuilt` is not saved. It is loaded with its default, or with the value given.
///
/// Keys are written in the order listed, and attributes go to serde. A key that is added needs
/// `#[serde(default)]`, so that older saves open.
///
/// `tuple for` saves the fields as an array, with no keys. This one has forgotten `laps`:
///
/// ```compile_fail,E0063
/// # use greenroom_world::{Thing, form::Character, saved};
/// struct Patrol { guard: Thing, is_late: bool, laps: u32 }
///
/// saved! { tuple for Patrol { guard as Character, is_late as bool } }
/// ```
#[macro_export]
macro_rules! saved {
    (@start) => { Default::default() };
    (@start $start:expr) => { $start };
    (
        tuple for $live:ident { $($field:ident as $form:ty),* }
        $(rebuilt { $($rebuilt:ident),* })?
    ) => {
        impl $crate::form::Form for $live {
            type Live = Self;
            type Saved = ($($crate::form::Saved<$form>,)*);

            fn to_saved(live: &Self, saver: $crate::Saver) -> Self::Saved {
                ($(saver.save::<$form>(&live.$field),)*)
            }

            fn from_saved(($($field,)*): &Self::Saved, loader: &mut $crate::Loader) -> Option<Self> {
                Some(Self {
                    $($field: loader.load::<$form>($field)?,)*
                    $($($rebuilt: Default::default(),)*)?
                })
            }
        }
    };
    (
        $(#[$about:meta])*
        struct $saved:ident for $live:ident {
            $($(#[$attribute:meta])* $vis:vis $key:ident $(as $form:ty)? $(: $own:ty)?),* $(,)?
        }
        $(rebuilt { $($rebuilt:ident $(= $start:expr)?),* $(,)? })?
    ) => {
        #[derive(::serde::Serialize, ::serde::Deserialize)]
        $(#[$about])*
        pub struct $saved {
            $($(#[$attribute])* $vis $key: $($crate::form::Saved<$form>)? $($own)?,)*
        }

        impl $crate::form::Form for $live {
            type Live = Self;
            type Saved = $saved;

            fn to_saved(live: &Self, saver: $crate::Saver) -> $saved {
                $saved { $($key: $(saver.save::<$form>(&live.$key))? $(<$own>::default())?,)* }
            }

            fn from_saved(saved: &$saved, loader: &mut $crate::Loader) -> Option<Self> {
                Some(Self {
                    $($($key: loader.load::<$form>(&saved.$key)?,)?)*
                    $($($rebuilt: $crate::saved!(@start $($start)?),)*)?
                })
            }
        }
    };
}
