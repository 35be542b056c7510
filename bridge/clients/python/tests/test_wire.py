"""The client against a mock, which sends what the real server never would."""

import dataclasses
import json
import math
import socket
from codecs import BOM_UTF8
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from support import TIMEOUT

from greenroom import Client, Disconnected, ProtocolError, Refused, TimedOut
from greenroom.messages import Answer, Cancel, Custom, Error, Journal, Ticked, Welcome


def line(**message):
    return json.dumps(message, ensure_ascii=False).encode() + b"\n"


WELCOME = line(
    type="welcome",
    **{"protocol": 1, "title": "晚餐 🍜", "t": 0.0, "seed": 1, "ticks_per_second": 30},
    **{"player": None, "players": [], "places": [], "ways": [], "things": []},
)
TICKED = line(type="ticked", t=0.55)
END = line(type="journal", entry={"t": 0.55, "type": "end", "ending": None})


class Rationed(socket.socket):
    """Gives its reader no more at a time than `rations` says, whatever the kernel has joined."""

    def recv(self, size):
        return super().recv(self.rations.pop(0) if self.rations else size)


class Mock:
    """The server's end of a real connection."""

    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.near = Rationed()
            self.near.rations = []
            self.near.connect(listener.getsockname())
            self.far, _ = listener.accept()
        self.far.settimeout(TIMEOUT)
        self.send = self.far.sendall

    def client(self, **hello):
        self.send(WELCOME)
        client = Client(self.near, **hello)
        assert [type(message) for message in client.poll()] == [Welcome]
        return client

    def hang_up(self):
        self.far.shutdown(socket.SHUT_WR)

    def heard(self, client):
        """All that the client sends, from its hello to its close."""
        self.hang_up()
        client.close()
        with self.far.makefile("rb") as lines:
            return [json.loads(line) for line in lines]


@pytest.fixture
def mock():
    mock = Mock()
    with mock.near, mock.far:
        yield mock


def test_messages_split_at_every_byte(mock):
    client = mock.client()
    entry = {"t": 0.5, "type": "line", "text": "你好 👩‍🍳\u2028é"}
    data = BOM_UTF8 + line(type="journal", entry=entry).replace(b"\n", b"\r\n") + TICKED
    for rations in [[1] * len(data), *([cut] for cut in range(1, len(data)))]:
        mock.near.rations = rations
        mock.send(data)
        assert client.tick(0.1) == [Journal(entry=entry), Ticked(t=0.55)]
        assert not rations


def test_messages_run_together_are_kept_to_their_own_ticks(mock):
    client = mock.client()
    mock.send(line(type="cancel", cue=1, t=0, who="a") + TICKED + line(type="ticked", t=1))
    assert client.tick(0.55) == [Cancel(cue=1, t=0, who="a"), Ticked(t=0.55)]
    assert client.tick(0.45) == [Ticked(t=1)]


def test_a_message_over_64_kib_in_each_direction(mock):
    client, save = mock.client(), "界" * 400_000

    def answer():
        with mock.far.makefile("rb") as lines:
            _hello, request = next(lines), json.loads(next(lines))
            mock.send(line(type="saved", id=request["id"], save=save))
            load = json.loads(next(lines))
            mock.send(WELCOME)
            return load["save"]

    with ThreadPoolExecutor() as pool:
        loaded = pool.submit(answer)
        client.load(client.save())
        assert loaded.result() == save


def test_a_mark_crlf_blank_lines_and_whole_floats(mock):
    mock.send(BOM_UTF8 + WELCOME[:-1] + b"\r\n\r\n\n" + line(type="cancel", cue=7.0, t=0, who="a"))
    mock.send(TICKED)
    welcome, cancel, _ = Client(mock.near).tick(0.1)
    assert welcome.title == "晚餐 🍜"
    assert (cancel.cue, type(cancel.cue)) == (7, int)


def test_what_later_releases_add_is_ignored(mock):
    client = mock.client()
    mock.send(line(type="weather", rain=True) + line(type="ticked", t=1, rain=True))
    assert client.tick(1) == [Ticked(t=1)]


def test_an_unknown_cue_is_the_authors_own_and_messages_are_frozen(mock):
    client = mock.client()
    cue = {"cue": 1, "t": 0, "who": "a", "do": "juggle", "report": True, "args": {"balls": 3}}
    mock.send(line(type="cue", question=True, **cue) + TICKED)
    custom, _ = client.tick(0.1)
    assert custom == Custom(question=True, **cue)
    with pytest.raises(dataclasses.FrozenInstanceError):
        custom.who = "b"


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (b'{"type":"ticked","t":0,55}', "not JSON"),
        (b'{"type":"ticked","t":NaN}', "NaN is not a number"),
        (b'{"type":"error","message":"\xff"}', "utf-8"),
        pytest.param(b"[" * 20_000, "not JSON", id="deep"),
        (b"[1]", "an object with a type"),
        (b'{"type":"ticked"}', "t is missing"),
        (b'{"type":"ticked","t":true}', "t: expected float"),
        (b'{"type":"cancel","cue":1.5,"who":"a"}', "cue: expected int"),
        (b'{"type":"pose","who":"a","place":null,"at":[1,2]}', "at: expected 3 items"),
    ],
)
def test_a_bad_line_is_named_and_reading_goes_on(mock, bad, complaint):
    client = mock.client(clock="free")
    mock.send(bad + b"\n" + TICKED)
    with pytest.raises(ProtocolError, match=complaint):
        next(iter(client))
    assert next(iter(client)) == Ticked(t=0.55)


def test_a_server_that_goes_away_in_mid_message(mock):
    client = mock.client()
    mock.send(TICKED[:-2])
    mock.hang_up()
    with pytest.raises(Disconnected, match="mid-message"):
        client.tick(0.1)


def test_a_close_before_the_end_is_not_taken_for_the_end(mock):
    client = mock.client(watch=True)
    mock.send(TICKED)
    mock.hang_up()
    messages = iter(client)
    assert next(messages) == Ticked(t=0.55)
    with pytest.raises(Disconnected):
        next(messages)


def test_poll_gives_the_last_messages_before_it_tells_of_a_close(mock):
    client = mock.client(clock="free")
    assert client.poll() == []
    mock.send(TICKED)
    mock.hang_up()
    polled = []
    with pytest.raises(Disconnected):
        while True:
            polled += client.poll()
    assert polled == [Ticked(t=0.55)]


def test_iteration_stops_at_the_end_though_the_server_stays(mock):
    client = mock.client(watch=True)
    mock.send(END + TICKED)
    assert [type(message) for message in client] == [Journal, Ticked]
    assert client.ended


@pytest.mark.parametrize("number", [math.nan, math.inf, -math.inf])
def test_nan_is_never_sent(mock, number):
    client = mock.client()
    for call in (
        lambda: client.tick(number),
        lambda: client.pose("a", (0, number, 0)),
        lambda: client.pose("a", place="b", facing=(number, 0, 0)),
        lambda: client.done(1, {"height": number}),
    ):
        with pytest.raises(ValueError, match="cannot send"):
            call()
    assert [message["type"] for message in mock.heard(client)] == ["hello", "bye"]


def test_any_kind_of_number_makes_a_point(mock):
    client = mock.client()
    client.pose("a", (Fraction(n, 2) for n in (1, 2, 3)))
    assert mock.heard(client)[1] == {"type": "pose", "who": "a", "at": [0.5, 1, 1.5]}


def test_a_frame_is_one_write_with_no_delay(mock):
    client, writes = mock.client(), []
    mock.near.sendall = lambda data: writes.append(bytes(data))
    client.pose("a", place="b")
    client.done(1)
    mock.send(TICKED)
    client.tick(0.1)
    assert [data.count(b"\n") for data in writes] == [3]
    assert mock.near.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_silent_server_times_out(mock):
    with pytest.raises(TimedOut, match="no Welcome"):
        Client(mock.near, timeout=0.05)
    assert mock.near.fileno() < 0


def test_a_server_that_stops_reading_is_given_up(mock):
    client = mock.client(timeout=0.3)
    with pytest.raises(Disconnected, match="read nothing"):
        client.load("x" * (32 << 20))


def test_late_replies_are_not_taken_for_the_next_ones(mock):
    client = mock.client(timeout=0.3)
    with pytest.raises(TimedOut):
        client.tick(0.55)
    with pytest.raises(TimedOut):
        client.ask("first")
    mock.send(TICKED + line(type="answer", id=2, value=1) + line(type="answer", id=3, value=2))
    assert client.ask("second") == Answer(id=3, value=2)
    mock.send(line(type="ticked", t=1))
    assert client.tick(0.45) == [Ticked(t=0.55), Ticked(t=1)]


def test_an_error_is_raised_for_its_own_request_and_otherwise_logged(mock, caplog):
    client = mock.client()
    mock.send(line(type="error", message="earlier") + line(type="error", id=1, message="this"))
    with pytest.raises(Refused, match="this"):
        client.tick(-1)
    mock.send(TICKED)
    assert client.tick(0.55) == [Error(message="earlier"), Ticked(t=0.55)]
    assert caplog.messages == ["earlier"]


def test_mistakes_of_use_are_named(mock):
    client = mock.client(clock="free")
    with pytest.raises(RuntimeError, match="lockstep"):
        client.tick(0.1)
    with pytest.raises(TypeError, match=r"\['walk'\]"):
        client.can("walk")
    mock.heard(client)
    with pytest.raises(Disconnected, match="client is closed"):
        client.ask()


def test_nobody_listening():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(Disconnected, match=r"cannot reach 127\.0\.0\.1"):
            Client(reserved.getsockname())
