# Generated from bridge/src/protocol.rs, which says how. Do not edit.
"""The messages that Greenroom sends. Fields are named as in the protocol, but `is` is `is_`.

Later releases may add fields, so match on them by keyword.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

Vector = tuple[float, float, float]


@dataclass(frozen=True, kw_only=True)
class Message:
    """Anything that Greenroom sends."""


@dataclass(frozen=True, kw_only=True)
class Place:
    """A rectangle of the set."""

    name: str
    label: str
    at: Vector
    """The middle of its floor."""
    size: Vector
    outdoors: bool = False
    inside: str | None = None
    """The prop that it is inside, and goes with."""


@dataclass(frozen=True, kw_only=True)
class Player:
    """Whom a player plays."""

    who: str
    body: bool = False
    """False for the unseen player."""
    may: tuple[str, ...]
    """The actions that they may attempt."""


@dataclass(frozen=True, kw_only=True)
class MoodState:
    """A mood, which goes from `level` to `rest` along a straight line."""

    name: str
    icon: str | None = None
    level: float
    rest: float
    seconds: float | None = None
    """How long that takes, or null if it does not fade."""


@dataclass(frozen=True, kw_only=True)
class Thing(Message):
    """
    A character, prop, mark or door. As a message, it has just been spawned, or has come into the
    sight of a peer that plays.
    """

    name: str
    label: str
    kind: str
    """Its kind in the scenario."""
    is_: str
    place: str | None = None
    """Null if it is not on the set."""
    at: Vector | None = None
    facing: Vector | None = None
    """A level unit vector."""
    closed: bool = False
    """For a door."""
    holder: str | None = None
    """For a prop."""
    inert: bool = False
    """For a character."""
    moods: tuple[MoodState, ...] = ()
    """For a character."""
    moving: bool = False
    """For a character."""
    speed: float | None = None
    """For a character, in units a second."""


@dataclass(frozen=True, kw_only=True)
class Way:
    """A join between two places."""

    between: tuple[str, str]
    mouths: tuple[Vector, Vector]
    """A point on the edge of each place."""
    door: str | None = None
    see_through: bool = False


@dataclass(frozen=True, kw_only=True)
class Welcome(Message):
    """
    The set and the cast as they stand. It answers `hello`, `load` and `restart`: drop all that was
    playing.
    """

    protocol: int
    title: str
    t: float
    seed: int
    ticks_per_second: int
    player: Player | None = None
    """The first of `players`."""
    players: tuple[Player, ...]
    """The players, or those that this peer plays."""
    places: tuple[Place, ...]
    ways: tuple[Way, ...]
    things: tuple[Thing, ...]
    warnings: tuple[str, ...] = ()
    """After a `load`, what in the save no longer fits."""
    watching: bool = False
    """This peer only watches."""


@dataclass(frozen=True, kw_only=True)
class Markup:
    """Something that a writer has marked a part of a line with."""

    name: str
    start: int
    """How many code points of the line's text come before it."""
    length: int
    """How many it covers."""
    properties: Mapping[str, str | float]


@dataclass(frozen=True, kw_only=True)
class Mention:
    """A name or a phrase in a line."""

    text: str
    """The words, as the line has them."""
    about: str
    """What it stands for. Give this to `ask`, for the choices that relate to it."""


@dataclass(frozen=True, kw_only=True)
class Option:
    """One answer to an offer: `text` to show, and an `act` to attempt."""

    act: str
    text: str
    markup: tuple[Markup, ...] = ()
    tags: tuple[str, ...] = ()
    """The option's hashtags."""


@dataclass(frozen=True, kw_only=True)
class Unavailable:
    """An answer that is shown and cannot be given."""

    index: int
    """Where it comes among all the answers, from 0."""
    text: str


@dataclass(frozen=True, kw_only=True)
class Cue(Message):
    """Something to show."""

    cue: int
    """Its id."""
    t: float
    who: str
    report: bool = False
    """The story waits for `done` or `failed`."""
    do: str
    """Its kind."""
    signals: tuple[str, ...] = ()
    """The moments that a tree is waiting to hear of."""
    timeout: float | None = None
    """How long the story waits before it fails the cue."""
    seconds: float | None = None
    """For animate, say, offer, mood, custom."""


@dataclass(frozen=True, kw_only=True)
class Walk(Cue):
    """Go to the end of `path`, which is where they believe `to` is."""

    to: str
    path: tuple[Vector, ...]
    """It starts where they stand, and is only a forecast if the built-in stage does the walking."""
    speed: float
    """Units a second."""
    anywhere: bool = False
    """`to` is a place, and any point in it that the walker can reach will do."""


@dataclass(frozen=True, kw_only=True)
class Face(Cue):
    """Turn to a thing."""

    to: str
    facing: Vector
    """A level unit vector."""


@dataclass(frozen=True, kw_only=True)
class Animate(Cue):
    """Play an animation."""

    name: str
    """The action's name, unless the writer gave one."""


@dataclass(frozen=True, kw_only=True)
class Say(Cue):
    """Say a line."""

    text: str
    line: str
    """The line's stable id."""
    clip: str
    """The id of this very wording."""
    mentions: tuple[Mention, ...]
    to: str | None = None
    """Who is addressed."""
    narration: bool = False
    """The line is about `who`, and is not spoken by them."""
    markup: tuple[Markup, ...] = ()
    tags: tuple[str, ...] = ()
    """The line's hashtags."""


@dataclass(frozen=True, kw_only=True)
class Offer(Cue):
    """The player is asked, and answers by attempting one of the choices. Never awaited."""

    choices: tuple[Option, ...]
    default: str | None = None
    """The act that is taken when the time is up."""
    unavailable: tuple[Unavailable, ...] = ()
    """Answers to show, which cannot be given."""


@dataclass(frozen=True, kw_only=True)
class Attach(Cue):
    """The prop `who` is now held by `to`, or by nobody. Never awaited."""

    to: str | None = None


@dataclass(frozen=True, kw_only=True)
class Mood(Cue, MoodState):
    """A mood was set. Never awaited."""


@dataclass(frozen=True, kw_only=True)
class Custom(Cue):
    """`camera`, or another cue of the author's own. Its name is in `do`."""

    to: str | None = None
    args: Mapping[str, str | float]
    """The values of its input ports."""
    question: bool = False
    """It is a condition: `done` means yes, and `failed` means no."""


@dataclass(frozen=True, kw_only=True)
class Cancel(Message):
    """Stop a cue, and do not answer it."""

    cue: int
    t: float
    who: str


@dataclass(frozen=True, kw_only=True)
class Pose(Message):
    """Where something now is. A held prop has no poses."""

    who: str
    place: str | None = None
    """Null if it has left the set."""
    at: Vector | None = None
    facing: Vector | None = None
    """A level unit vector."""
    moving: bool = False
    closed: bool | None = None
    """For a door."""


@dataclass(frozen=True, kw_only=True)
class Ruling(Message):
    """Whether an attempt goes ahead. One that needs a walk first can still fail on arrival."""

    id: float | str | None = None
    act: str
    allowed: bool = False
    instead: str | None = None
    """The failure mode that is played in its place."""
    why: str | None = None
    """Why it is not allowed."""


@dataclass(frozen=True, kw_only=True)
class Choice:
    """
    An act that is open to the player. Its `group`, `topic` and `text` are three levels of a menu.
    """

    about: tuple[str, ...]
    """The things, goals, tasks and facts that it has to do with."""
    act: str
    """Text for `attempt`."""
    group: str
    text: str
    topic: str


@dataclass(frozen=True, kw_only=True)
class Answer(Message):
    """The answer to `ask`: a `value`, or else `acts`, `choices` and `more`."""

    id: float | str | None = None
    value: bool | float | str | None = None
    """A flag, a number, a name or null."""
    acts: tuple[str, ...] = ()
    """Text for `attempt`."""
    choices: tuple[Choice, ...] = ()
    """The same acts, for a menu."""
    more: bool = False
    """The acts were cut short."""


@dataclass(frozen=True, kw_only=True)
class Changed(Message):
    """The value of an expression that has been subscribed to."""

    id: float | str | None = None
    value: bool | float | str | None = None


@dataclass(frozen=True, kw_only=True)
class Relabelled(Message):
    """A thing has been given another label."""

    who: str
    label: str


@dataclass(frozen=True, kw_only=True)
class Inert(Message):
    """
    A character has become inert, and so stays on the set but does nothing, or has ceased to be.
    """

    who: str
    inert: bool = False


@dataclass(frozen=True, kw_only=True)
class Saved(Message):
    """The answer to `save`."""

    id: float | str | None = None
    save: str
    """Keep it as it is."""


@dataclass(frozen=True, kw_only=True)
class Journal(Message):
    """An entry of the journal."""

    entry: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Ticked(Message):
    """All up to this story time has been sent. It comes under either clock."""

    t: float


@dataclass(frozen=True, kw_only=True)
class Error(Message):
    """What was wrong with a message."""

    id: float | str | None = None
    message: str
    fatal: bool = False
    """The connection closes."""


TYPES: Mapping[str, type[Message]] = {
    "thing": Thing,
    "welcome": Welcome,
    "cue": Cue,
    "cancel": Cancel,
    "pose": Pose,
    "ruling": Ruling,
    "answer": Answer,
    "changed": Changed,
    "relabelled": Relabelled,
    "inert": Inert,
    "saved": Saved,
    "journal": Journal,
    "ticked": Ticked,
    "error": Error,
}
"""The class of each `type` of message."""

CUES: Mapping[str, type[Cue]] = {
    "walk": Walk,
    "face": Face,
    "animate": Animate,
    "say": Say,
    "offer": Offer,
    "attach": Attach,
    "mood": Mood,
}
"""The class of each built-in `do` of a cue."""
