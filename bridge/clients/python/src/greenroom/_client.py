"""One peer's side of the stage protocol."""

import logging
import socket
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import Any, Literal, TypeVar

from ._errors import Disconnected, Refused, TimedOut
from ._senders import VERSION, Senders
from ._wire import Wire
from .messages import Answer, Error, Journal, Message, Saved, Ticked, Welcome

Reply = TypeVar("Reply", bound=Message)

log = logging.getLogger("greenroom")


class Client(Senders):
    """An engine or a watcher, for use from one thread.

    `peer` is an address, or a socket on which `serve --connect` has called. The other arguments
    are the fields of `hello`, and `timeout`, the most real seconds that any call waits.

    `tick`, `poll` and iteration give each message once, in order, starting with the `Welcome`.
    A method that waits for a reply raises `Refused` if it is an error. An error about any other
    message is logged, and is given as an `Error`.
    """

    welcome: Welcome
    """The latest welcome."""
    t: float
    """The story time that has been heard of."""
    ended: bool
    """Whether the story's last tick has been given out."""

    def __init__(
        self,
        peer: tuple[str, int] | socket.socket = ("127.0.0.1", 4733),
        *,
        can: Iterable[str] = (),
        clock: Literal["lockstep", "free"] = "lockstep",
        watch: bool = False,
        takeover: bool = False,
        axes: Literal["scenario", "godot", "three", "unity", "unreal"] = "scenario",
        origin: Iterable[float] | None = None,
        patience: float | None = None,
        token: str | None = None,
        engine: str = "Python",
        timeout: float = 30.0,
    ) -> None:
        self._lockstep = clock == "lockstep" and not watch
        self._timeout = timeout
        self._ids = count(1)
        self._inbox: deque[Message] = deque()
        self._ticks_owed: deque[object] = deque()
        self._ending = self._left = self.ended = False
        self._wire = Wire(peer, timeout)
        try:
            self._hello(
                protocol=VERSION,
                engine=engine,
                can=can,
                clock=None if watch else clock,
                axes=axes,
                origin=origin,
                patience=patience,
                token=token,
                watch=watch,
                takeover=takeover,
            )
            self._await(Welcome, None)
        except BaseException:
            self._wire.close()
            raise

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Say `bye` and hang up. The story pauses until the next engine comes."""
        with suppress(Disconnected):
            self.bye()
        self._wire.close()

    def tick(self, dt: float) -> list[Message]:
        """Play on for `dt` seconds, and give what followed, up to and including `Ticked`."""
        if not self._lockstep:
            raise RuntimeError("only a lockstep engine ticks: iterate over this client, or poll it")
        request = self._tick(dt)
        # A tick that timed out is still answered, and that answer is not this one's.
        self._ticks_owed.append(request)
        while self._ticks_owed:
            self._await(Ticked, request)
        return [self._give() for _ in range(len(self._inbox))]

    def poll(self) -> list[Message]:
        """Give what has come, without waiting. It suits a game loop under the free clock."""
        self._wire.flush()
        latest = time.monotonic() + self._timeout
        try:
            while time.monotonic() < latest and (message := self._receive(deadline=0.0)):
                self._inbox.append(message)
        except Disconnected:
            if not self._inbox and not self.ended:
                raise
        return [self._give() for _ in range(len(self._inbox))]

    def __iter__(self) -> Iterator[Message]:
        """Give messages as they come, until the story ends. For the free clock and watchers."""
        while self._inbox or not self.ended:
            if not self._inbox:
                self._await(Message, None)
            yield self._give()

    def ask(self, expression: str | None = None, *, about: str | None = None) -> Answer:
        """The value of an expression, or without one the acts that the player could start now."""
        return self._await(Answer, self._ask(expression, about))

    def save(self) -> str:
        """The story as it stands, for `load`."""
        return self._await(Saved, self._save()).save

    def load(self, save: str) -> Welcome:
        """Go on from a save."""
        return self._await(Welcome, self._load(save))

    def restart(self, seed: int | None = None) -> Welcome:
        """Begin a new episode, with the same seed unless one is given."""
        return self._await(Welcome, self._restart(seed))

    def bye(self, *, stop: bool = False) -> None:
        """Leave. With `stop`, the story ends and `serve` exits."""
        if not self._left:
            self._left = True
            self._bye(stop)
            self._wire.flush()

    def _send(self, kind: str, /, **fields: Any) -> None:
        given = {key: value for key, value in fields.items() if value is not None}
        self._wire.write({"type": kind, **given})
        # In lockstep nothing takes effect before the tick, so a frame's messages go in one write.
        if not self._lockstep:
            self._wire.flush()

    def _request(self, kind: str, /, **fields: Any) -> int:
        request = next(self._ids)
        self._send(kind, id=request, **fields)
        return request

    def _await(self, kind: type[Reply], request: int | None) -> Reply:
        """Read up to the reply, and keep all else for `_give`."""
        self._wire.flush()
        deadline = time.monotonic() + self._timeout
        while message := self._receive_in_time(deadline):
            ours = request is None or getattr(message, "id", request) == request
            if isinstance(message, Error) and ours and kind is not Message:
                raise Refused(message.message)
            if request is None or not isinstance(message, Answer | Saved):
                self._inbox.append(message)
            if isinstance(message, kind) and ours:
                return message
        raise TimedOut(f"no {kind.__name__} came from Greenroom in {self._timeout} s")

    def _receive_in_time(self, deadline: float) -> Message | None:
        try:
            return self._receive(deadline) if time.monotonic() < deadline else None
        except Disconnected as error:
            if self.ended:
                raise Disconnected("the story has ended, and serve did not stay") from error
            raise

    def _receive(self, deadline: float) -> Message | None:
        match message := self._wire.read(deadline):
            case Error(fatal=True):
                raise Refused(message.message)
            case Welcome():
                self.welcome, self.t, self.ended = message, message.t, False
            case Error(id=request) if request in self._ticks_owed:
                self._ticks_owed.remove(request)
            case Ticked():
                self.t = message.t
                if self._ticks_owed:
                    self._ticks_owed.popleft()
        return message

    def _give(self) -> Message:
        match message := self._inbox.popleft():
            case Welcome():
                self._ending = self.ended = False
            case Journal(entry={"type": "end"}):
                self._ending = True
            case Ticked():
                self.ended = self._ending
            case Error():
                log.warning("%s", message.message)
        return message
