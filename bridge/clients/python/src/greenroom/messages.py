"""The messages that Greenroom sends. Fields are named as in the protocol, but `is` is `is_`.

Later releases may add fields, so match on them by keyword.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

Vector = tuple[float, float, float]


@dataclass(frozen=True, kw_only=True)
class Message:
    """Anything that Greenroom sends."""


@dataclass(frozen=True, kw_only=True)
class Player:
    """Whom the player plays, and the actions that they may attempt."""

    who: str
    body: bool
    may: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Place:
    """A rectangle of the set. `at` is the middle of its floor."""

    name: str
    label: str
    at: Vector
    size: Vector
    outdoors: bool
    inside: str | None = None


@dataclass(frozen=True, kw_only=True)
class Way:
    """A join between two places, with a mouth on the edge of each."""

    between: tuple[str, str]
    mouths: tuple[Vector, Vector]
    door: str | None
    see_through: bool


@dataclass(frozen=True, kw_only=True)
class MoodState:
    """A mood, which goes from `level` to `rest` in `seconds`, unless that is None."""

    name: str
    level: float
    rest: float
    seconds: float | None = None
    icon: str | None = None


@dataclass(frozen=True, kw_only=True)
class Thing(Message):
    """A character, prop, mark or door. As a message, it has just been spawned."""

    name: str
    label: str
    kind: str
    is_: str
    place: str | None
    at: Vector | None = None
    facing: Vector | None = None
    holder: str | None = None
    closed: bool | None = None
    speed: float | None = None
    moods: tuple[MoodState, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Welcome(Message):
    """The set and the cast as they stand. Drop all that was playing."""

    protocol: int
    title: str
    t: float
    seed: int
    ticks_per_second: int
    player: Player | None
    places: tuple[Place, ...]
    ways: tuple[Way, ...]
    things: tuple[Thing, ...]
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Cue(Message):
    """Something to show. If `report` is true, the story waits for `done` or `failed`."""

    cue: int
    t: float
    who: str
    do: str
    report: bool
    timeout: float | None = None
    seconds: float | None = None
    signals: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Walk(Cue):
    """Go to the end of `path`, which is where they believe `to` is."""

    to: str
    path: tuple[Vector, ...]
    speed: float


@dataclass(frozen=True, kw_only=True)
class Face(Cue):
    """Turn."""

    to: str
    facing: Vector


@dataclass(frozen=True, kw_only=True)
class Animate(Cue):
    """Play an animation."""

    name: str


@dataclass(frozen=True, kw_only=True)
class Mention:
    """A name or a phrase in a line. `about` is for `Client.ask`."""

    text: str
    about: str


@dataclass(frozen=True, kw_only=True)
class Say(Cue):
    """Say a line. Narration is about `who`, and is not spoken by them."""

    text: str
    line: str
    narration: bool
    clip: str = ""
    mentions: tuple[Mention, ...] = ()
    to: str | None = None


@dataclass(frozen=True, kw_only=True)
class Option:
    """An answer: `text` to show, and an `act` for `Client.attempt`."""

    act: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Offer(Cue):
    """The player is asked, and has `seconds` before `default` is taken."""

    choices: tuple[Option, ...]
    default: str | None = None


@dataclass(frozen=True, kw_only=True)
class Attach(Cue):
    """The prop `who` is now held by `to`, or by nobody."""

    to: str | None


@dataclass(frozen=True, kw_only=True)
class Mood(Cue, MoodState):
    """A mood was set."""


@dataclass(frozen=True, kw_only=True)
class Custom(Cue):
    """`camera`, or a cue of the author's own. Its name is in `do`."""

    to: str | None = None
    args: Mapping[str, str | float] = field(default_factory=dict)
    question: bool = False


@dataclass(frozen=True, kw_only=True)
class Cancel(Message):
    """Stop that cue, and do not answer it."""

    cue: int
    who: str


@dataclass(frozen=True, kw_only=True)
class Pose(Message):
    """Where something now is. `place` is None if it has left the set."""

    who: str
    place: str | None
    at: Vector | None = None
    facing: Vector | None = None
    moving: bool = False
    closed: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Ruling(Message):
    """Whether an attempt goes ahead. `id` is what `Client.attempt` returned."""

    act: str
    allowed: bool
    why: str | None = None
    instead: str | None = None
    id: float | str | None = None


@dataclass(frozen=True, kw_only=True)
class Choice:
    """An act that is open to the player, with three levels of a menu for it."""

    act: str
    group: str
    topic: str
    text: str
    about: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Answer(Message):
    """The `value` of an expression, or the player's `choices` and `acts`, cut short if `more`."""

    value: bool | float | str | None = None
    acts: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    more: bool = False
    id: float | str | None = None


@dataclass(frozen=True, kw_only=True)
class Saved(Message):
    """A save, as one string."""

    save: str
    id: float | str | None = None


@dataclass(frozen=True, kw_only=True)
class Journal(Message):
    """An entry of the journal, as `greenroom run --format jsonl` would print it."""

    entry: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Ticked(Message):
    """All up to this story time has been sent."""

    t: float


@dataclass(frozen=True, kw_only=True)
class Error(Message):
    """What was wrong with a message."""

    message: str
    fatal: bool = False
    id: float | str | None = None
