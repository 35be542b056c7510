# Generated from bridge/src/protocol.rs, which says how. Do not edit.
"""A method for each message that an engine can send."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from . import _encode

VERSION = 1


class Senders(ABC):
    """The part of `Client` that builds messages. An argument of None is left unsaid."""

    @abstractmethod
    def _send(self, kind: str, /, **fields: Any) -> None:
        """Send a message."""

    @abstractmethod
    def _request(self, kind: str, /, **fields: Any) -> int:
        """Send a message with a new id, and give that."""

    def _hello(
        self,
        protocol: int,
        engine: str | None = None,
        can: Iterable[str] | None = None,
        clock: Literal["free", "lockstep"] | None = None,
        axes: Literal["scenario", "godot", "three", "unity", "unreal"] | None = None,
        origin: Iterable[float] | None = None,
        patience: float | None = None,
        token: str | None = None,
        watch: bool | None = None,
        takeover: bool | None = None,
        plays: Iterable[str] | None = None,
    ) -> None:
        """
        The first message, within 10 seconds of connecting. Each one starts afresh.

        `engine`: A name, for `serve` to print.

        `can`: What the engine performs and reports on: `walk`, `face`, `animate`, `say`, `camera`,
        the names of the author's own cues, and `senses`.

        `origin`: Where the scenario's origin lies in the engine's world.

        `patience`: How long a cue may overrun before it fails.

        `token`: What `serve` was given by `--token` or `GREENROOM_TOKEN`.

        `watch`: This peer only watches, and may send only `ask` and `bye`.

        `takeover`: This engine replaces the one that is performing.

        `plays`: This peer acts only as these players, and is told only what they perceive.
        """
        self._send(
            "hello",
            protocol=protocol,
            engine=engine,
            can=_encode.names(can),
            clock=clock,
            axes=axes,
            origin=_encode.vector(origin),
            patience=_encode.number(patience),
            token=token,
            watch=watch,
            takeover=takeover,
            plays=_encode.names(plays),
        )

    def _tick(self, dt: float) -> int:
        """
        Play on, under the lockstep clock. All that follows from it comes before `ticked`.

        `dt`: How long for. Part of a story tick is carried over.

        Returns the id that the reply will have.
        """
        return self._request("tick", dt=_encode.number(dt))

    def _ask(
        self,
        expression: str | None = None,
        about: str | None = None,
        who: str | None = None,
    ) -> int:
        """
        Asks for the value of an expression, or without one for the acts that the player could start
        now. It is answered at once.

        `about`: Keeps the acts that have to do with this thing, goal, task or fact.

        `who`: The player whose acts they are, if not the first that this peer plays.

        Returns the id that the reply will have.
        """
        return self._request("ask", expression=expression, about=about, who=who)

    def subscribe(self, expression: str) -> int:
        """
        Follows an expression under this message's `id`. `changed` comes at once, and whenever its
        value changes.

        Returns the id that the reply will have.
        """
        return self._request("subscribe", expression=expression)

    def unsubscribe(self, subscription: int | None = None) -> None:
        """
        Stops following an expression.

        `subscription`: The `id` of its `subscribe`, if that is not this message's own.
        """
        self._send("unsubscribe", subscription=subscription)

    def _save(self) -> int:
        """
        Asks for a save. It is answered at once, by `saved`.

        Returns the id that the reply will have.
        """
        return self._request("save")

    def _load(self, save: str) -> int:
        """
        Go on from a save. A new `welcome` and the cues in flight follow.

        `save`: The text from `saved`.

        Returns the id that the reply will have.
        """
        return self._request("load", save=save)

    def _restart(self, seed: int | None = None) -> int:
        """
        Begin a new episode. A new `welcome` follows.

        `seed`: The same as before unless given.

        Returns the id that the reply will have.
        """
        return self._request("restart", seed=seed)

    def pause(self) -> None:
        """Let no time pass until `resume`, whatever the clock."""
        self._send("pause")

    def resume(self) -> None:
        """End a pause."""
        self._send("resume")

    def _bye(self, stop: bool | None = None) -> None:
        """
        The peer is leaving, and the story pauses.

        `stop`: The story ends instead, and `serve` exits.
        """
        self._send("bye", stop=stop)

    def attempt(self, act: str, instant: bool | None = None) -> int:
        """
        The player tries an act, such as `take(player, diary)`. A `ruling` comes in the next tick.

        `act`: The act, as the scenario language writes it.

        `instant`: It is checked and done at once, with no walk and no cue, even while the story is
        paused.

        Returns the id that the reply will have.
        """
        return self._request("attempt", act=act, instant=instant)

    def withdraw(self, who: str | None = None) -> None:
        """
        Drops a player's attempts that are waiting their turn, and any act that they are on their
        way to.

        `who`: The player's character, if not the first.
        """
        self._send("withdraw", who=who)

    def happened(self, act: str) -> None:
        """
        An act took place in the game. It is not judged or cued, but has its effect and is
        perceived.
        """
        self._send("happened", act=act)

    def set(self, effect: str) -> None:
        """
        The game changed a fact or a way, as in `door.closed = true` or `length(hall, yard) = 40`.
        """
        self._send("set", effect=effect)

    def spawn(
        self,
        name: str,
        like: str,
        place: str,
        label: str | None = None,
        pronouns: str | None = None,
        at: Iterable[float] | None = None,
        set: str | None = None,
    ) -> None:
        """
        A new character or prop enters.

        `name`: Its name.

        `like`: The thing whose declaration it copies.

        `place`: The place that it enters.

        `label`: What it is called, if not as `like` is. This is plain text, in every language.

        `pronouns`: `he`, `she`, `they`, `it`, or others that someone in the scenario has.

        `at`: Where in that place it stands.

        `set`: Values of its own, as in `gold = 99; armed = true`.
        """
        self._send(
            "spawn",
            name=name,
            like=like,
            place=place,
            label=label,
            pronouns=pronouns,
            at=_encode.vector(at),
            set=set,
        )

    def relabel(self, who: str, label: str | None = None, pronouns: str | None = None) -> None:
        """
        Changes what a thing is called. Its name stays the same.

        `who`: The thing.

        `label`: Plain text, in every language. Without this, its label stays as it was.

        `pronouns`: As for `spawn`. Without this, they stay as they were.
        """
        self._send("relabel", who=who, label=label, pronouns=pronouns)

    def remove(self, who: str, forget: bool | None = None) -> None:
        """
        A character or prop leaves play.

        `who`: The character or prop.

        `forget`: Frees one that was spawned for good: nothing is kept of it, and its name can be
        used again.
        """
        self._send("remove", who=who, forget=forget)

    def hold(self, who: str) -> None:
        """The game takes a character. Their act is cancelled, and whoever wants them waits."""
        self._send("hold", who=who)

    def release(self, who: str) -> None:
        """The game gives back a character that it was holding."""
        self._send("release", who=who)

    def can(self, can: Iterable[str], who: str | None = None) -> None:
        """
        Replaces abilities. The built-in stage finishes any cue that the engine no longer can.

        `can`: What the engine performs and reports on, as in `hello`.

        `who`: One character. Without it, everyone who has no abilities of their own.
        """
        self._send("can", can=_encode.names(can), who=who)

    def done(self, cue: int, outputs: Mapping[str, bool | float | str] | None = None) -> None:
        """
        A cue has ended.

        `cue`: The cue's id.

        `outputs`: Values for the output ports of a Groot2 leaf.
        """
        self._send("done", cue=cue, outputs=_encode.mapping(outputs))

    def failed(self, cue: int, why: str | None = None, retry: bool | None = None) -> None:
        """
        A cue could not be performed.

        `cue`: The cue's id.

        `why`: The reason, for the journal.

        `retry`: It may be possible later, so it is tried again after a pause. A walk always is.
        """
        self._send("failed", cue=cue, why=why, retry=retry)

    def signal(self, cue: int, name: str) -> None:
        """
        A cue has passed one of its signals.

        `cue`: The cue's id.

        `name`: The signal's name.
        """
        self._send("signal", cue=cue, name=name)

    def pose(
        self,
        who: str,
        at: Iterable[float] | None = None,
        facing: Iterable[float] | None = None,
        place: str | None = None,
    ) -> None:
        """
        Where a character or a loose prop really is. Give `at`, `place` or both.

        `who`: The character or prop.

        `at`: Its position.

        `facing`: The way that it faces, as a level unit vector.

        `place`: Its place. Without it, the place that holds the point, or else the one that it was
        in.
        """
        self._send(
            "pose",
            who=who,
            at=_encode.vector(at),
            facing=_encode.vector(facing),
            place=place,
        )

    def sense(
        self,
        who: str,
        what: str,
        sees: bool | None = None,
        hears: bool | None = None,
    ) -> None:
        """
        Whether a character who has `senses` now sees, or hears, a thing.

        `who`: The character.

        `what`: The thing.

        `sees`: Whether they see it. Without this, that stays as it was.

        `hears`: Whether they hear it. Without this, that stays as it was.
        """
        self._send("sense", who=who, what=what, sees=sees, hears=hears)
