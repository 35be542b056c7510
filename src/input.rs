//! What a game tells a story.

use greenroom_world::{Attempt, InputMessage, Removal};

/// Something from outside the story. Its text is in the scenario language.
///
/// One that makes no sense changes nothing, and is reported by
/// [`Outputs::rejections`](crate::Outputs::rejections).
#[derive(Clone, Debug, PartialEq)]
pub struct Input(pub(crate) greenroom_runtime::Input);

/// An [`Input::spawn`] with particulars of its own. `.into()` makes it an [`Input`].
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Spawn {
    names: [String; 3],
    label: Option<String>,
    pronouns: Option<String>,
    at: Option<[f64; 3]>,
    set: Option<String>,
}

impl Spawn {
    /// A character or prop called `name`, which is as `like` was declared, and enters `place`.
    pub fn new(name: impl Into<String>, like: impl Into<String>, place: impl Into<String>) -> Self {
        Self {
            names: [name.into(), like.into(), place.into()],
            label: None,
            pronouns: None,
            at: None,
            set: None,
        }
    }

    /// What it is called. This is plain text, in every language.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// `he`, `she`, `they`, `it`, or others that someone in the scenario has.
    pub fn pronouns(self, pronouns: impl Into<String>) -> Self {
        Self { pronouns: Some(pronouns.into()), ..self }
    }

    /// Where it stands, in the axes of a [`Pose`](crate::Pose).
    pub fn at(self, position: [f64; 3]) -> Self {
        Self { at: Some(finite(position)), ..self }
    }

    /// Values of its own, as in `gold = 99; armed = true`.
    pub fn set(self, values: impl Into<String>) -> Self {
        Self { set: Some(values.into()), ..self }
    }
}

impl From<Spawn> for Input {
    fn from(Spawn { names: [name, like, place], label, pronouns, at, set }: Spawn) -> Self {
        Self(InputMessage::Spawn { name, like, place, label, pronouns, at, set }.into())
    }
}

/// A recording can hold only numbers. What stands for any other is refused in its turn.
fn finite(vector: [f64; 3]) -> [f64; 3] {
    vector.map(|it| if it.is_finite() { it } else { f64::MAX })
}

impl Input {
    /// The player tries an act, such as `take(player, diary)`.
    pub fn attempt(act: impl Into<String>) -> Self {
        Self(InputMessage::Attempt(act.into().into()).into())
    }

    /// The player tries an act that is checked and done on the spot, with no walk and no cue, as a purchase in a shop is.
    pub fn attempt_instantly(act: impl Into<String>) -> Self {
        Self(InputMessage::Attempt(Attempt { act: act.into(), instant: true }).into())
    }

    /// Drops the player's attempts that are waiting their turn, and any act that they are on their way to.
    pub fn withdraw() -> Self {
        Self(InputMessage::Withdraw { who: None }.into())
    }

    /// Does as [`Self::withdraw`] does, for one of several players.
    pub fn withdraw_for(who: impl Into<String>) -> Self {
        Self(InputMessage::Withdraw { who: Some(who.into()) }.into())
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
    /// plans that `like` was declared with. A [`Spawn`] can give it some of its own.
    pub fn spawn(
        name: impl Into<String>,
        like: impl Into<String>,
        place: impl Into<String>,
    ) -> Self {
        Spawn::new(name, like, place).into()
    }

    /// Gives a thing another label, other pronouns or both. The label is plain text, in every language.
    pub fn relabel(who: impl Into<String>, label: Option<&str>, pronouns: Option<&str>) -> Self {
        let (label, pronouns) = (label.map(String::from), pronouns.map(String::from));
        Self(InputMessage::Relabel { who: who.into(), label, pronouns }.into())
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
