//! What a game tells a story.

use greenroom_world::{InputMessage, Removal};

/// Something from outside the story. Its text is in the scenario language.
///
/// One that makes no sense changes nothing, and is reported by
/// [`Outputs::rejections`](crate::Outputs::rejections).
#[derive(Clone, Debug, PartialEq)]
pub struct Input(pub(crate) greenroom_runtime::Input);

impl Input {
    /// The player tries an act, such as `take(player, diary)`.
    pub fn attempt(act: impl Into<String>) -> Self {
        Self(InputMessage::Attempt(act.into()).into())
    }

    /// The game changes the world by an effect, such as `nina.jealous = 1`. Nobody witnesses it,
    /// beyond seeing where things now are. `jo.place = none` takes Jo out of play.
    pub fn set(effect: impl Into<String>) -> Self {
        Self(InputMessage::Set(effect.into()).into())
    }

    /// Anyone's act has taken place in the game. It is not ruled on, but it is witnessed, and has its effect.
    pub fn happened(act: impl Into<String>) -> Self {
        Self(InputMessage::Happened(act.into()).into())
    }

    /// The game has a character or a prop at `position`, and facing along a vector, in the axes of a [`Pose`](crate::Pose).
    /// This is how the story learns where the player's character has walked to.
    pub fn pose(who: impl Into<String>, position: [f64; 3], facing: Option<[f64; 3]>) -> Self {
        // A recording can hold only numbers. This one is refused in its turn.
        let finite = |it: [f64; 3]| it.map(|it| if it.is_finite() { it } else { f64::MAX });
        let (at, facing) = (Some(finite(position)), facing.map(finite));
        Self(InputMessage::Pose { who: who.into(), at, facing, place: None }.into())
    }

    /// The game takes a character for itself, as for a fight. The story leaves them alone until their [release](Self::release).
    pub fn hold(who: impl Into<String>) -> Self {
        Self(InputMessage::Hold(who.into()).into())
    }

    /// The game gives back a character that it was holding.
    pub fn release(who: impl Into<String>) -> Self {
        Self(InputMessage::Release(who.into()).into())
    }

    /// A new character or prop called `name` enters `place`. It has the kind, label, `set` and
    /// plans that `like` was declared with.
    pub fn spawn(
        name: impl Into<String>,
        like: impl Into<String>,
        place: impl Into<String>,
    ) -> Self {
        Self(
            InputMessage::Spawn { name: name.into(), like: like.into(), place: place.into() }
                .into(),
        )
    }

    /// A character or prop leaves play. The story still knows of it, and [`Self::set`] can bring it back.
    pub fn remove(who: impl Into<String>) -> Self {
        Self(InputMessage::Remove(Removal { who: who.into(), forget: false }).into())
    }

    /// A character or prop that was [spawned](Self::spawn) leaves play for good. The story keeps nothing of it, and its name can be used again.
    ///
    /// Read the [`Outputs`](crate::Outputs) of this call before the story is given any more inputs.
    pub fn forget(who: impl Into<String>) -> Self {
        Self(InputMessage::Remove(Removal { who: who.into(), forget: true }).into())
    }
}
