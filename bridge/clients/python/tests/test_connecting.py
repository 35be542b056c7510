"""Every way of reaching the real server, and of leaving it."""

import json
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from support import (
    GREENROOM,
    STORIES,
    TIMEOUT,
    VALIDATORS,
    entries,
    join,
    journal_of,
    play,
    those,
    until,
)
from websockets.sync.client import connect

from greenroom import Client, Disconnected, LaunchError, Refused, serve
from greenroom.messages import Cue, Error, Ticked, Walk


@pytest.mark.parametrize(("scenario", "dt"), [("dinner", 0.1), ("dinner", 0.07), ("sitcom", 5)])
def test_a_client_with_no_abilities_gets_the_journal_of_run(scenario, dt):
    with serve(scenario, seed=3) as server, join(server) as client:
        messages = play(client, dt)
        assert server.wait() == 0
        with pytest.raises(Disconnected, match="story has ended"):
            client.tick(dt)
    assert entries(messages) == journal_of("run", scenario, "--seed", 3)
    assert {cue.report for cue in those(messages, Cue)} == {False}


def test_a_client_that_intervenes_gets_another_journal(dinner):
    with join(dinner) as client:
        client.attempt("take(player, diary)")
        assert entries(play(client)) != journal_of("run", "dinner", "--seed", 3)


def test_the_free_clock_plays_unprompted():
    story = STORIES / "blink.xml"
    with serve(story, seed=1) as server, join(server, clock="free") as client:
        assert entries(client) == journal_of("run", story, "--seed", 1)


def test_a_watcher_sees_all_and_owes_nothing(dinner):
    with join(dinner, watch=True) as watcher, join(dinner, can=["walk"]) as engine:
        assert watcher.ask("theo.place").value == "hall"
        with pytest.raises(Refused):
            watcher.restart()
        walk = until(engine, Walk, report=True)
        engine.can([])
        performed, watched = play(engine), list(watcher)
    assert those(watched, Walk, cue=walk.cue, report=False)
    assert entries(watched)[-5:] == entries(performed)[-5:]
    assert entries(watched)[-1]["ending"] == "date"


def test_websocket_with_an_independent_library(dinner):
    journal = []
    with connect("ws://{}:{}".format(*dinner.address), proxy=None) as peer:
        peer.send('{"type":"hello","protocol":1,"clock":"lockstep"}')
        assert peer.ping().wait(TIMEOUT)
        while not journal or journal[-1]["type"] != "end":
            message = json.loads(peer.recv(TIMEOUT))
            if message["type"] in ("welcome", "ticked"):
                peer.send(['{"type":"tick",', '"dt":5}'])  # One message, in two fragments.
            if message["type"] == "journal":
                journal.append(message["entry"])
            if message["type"] != "pose":
                VALIDATORS["fromGreenroom"].validate(message)
    assert journal == journal_of("run", "dinner", "--seed", 3)


@contextmanager
def calling(listener):
    address = "{}:{}".format(*listener.getsockname())
    command = [GREENROOM, "serve", "dinner", "--seed", "3", "--connect", address]
    with subprocess.Popen(command) as process:
        try:
            yield process
        finally:
            process.kill()


def test_connect_calls_a_listener_and_calls_again():
    with socket.create_server(("127.0.0.1", 0)) as listener, calling(listener) as process:
        listener.settimeout(TIMEOUT)
        with Client(listener.accept()[0]) as first:
            messages = first.tick(5)
        with Client(listener.accept()[0]) as second:
            assert second.welcome.t == 5
            messages += play(second)
        assert process.wait(TIMEOUT) == 0
    assert entries(messages) == journal_of("run", "dinner", "--seed", 3)


def test_reconnection_resends_the_cues_in_flight(teahouse):
    with join(teahouse, can=["walk"]) as first:
        walk = until(first, Walk, who="mei")
    with join(teahouse, can=["walk"]) as second:
        assert second.welcome.t == first.t
        (again,) = those(second.tick(0), Walk)
        assert (again.cue, again.report, again.path[-1]) == (walk.cue, True, walk.path[-1])
        second.done(walk.cue)
        second.tick(0.5)
        assert second.ask("pot.holder").value == "mei"


def test_a_second_engine_is_refused_unless_it_takes_over(dinner):
    with join(dinner) as first:
        with pytest.raises(Refused):
            join(dinner)
        with join(dinner, takeover=True) as second:
            assert second.tick(1)[-1] == Ticked(t=1)
            with pytest.raises((Refused, Disconnected)):
                first.tick(1)


def test_a_silent_peer_blocks_nobody(dinner):
    with socket.create_connection(dinner.address), join(dinner) as client:
        assert client.tick(1)[-1] == Ticked(t=1)


def test_a_busy_port_is_named_and_is_free_once_its_server_stops():
    with serve("dinner") as first:
        port = first.address[1]
        client = join(first)
        with pytest.raises(LaunchError, match=f":{port}"), serve("dinner", port=port):
            pass
    client.close()
    with serve("sitcom", port=port) as second, join(second) as client:
        assert second.address == first.address
        assert client.welcome.title != "Dinner for Two"


@pytest.mark.parametrize(
    ("mistake", "hint"),
    [
        (b'{"type":"tick","dt":0,55}', "decimal comma"),
        (b'{"type":"bye","stop":True}', "lower case"),
        (b'{"type":"tick","dt":NaN}', "no NaN"),
    ],
)
def test_a_naive_engines_mistake_reaches_it_with_a_hint(dinner, mistake, hint):
    raw = socket.create_connection(dinner.address)
    with Client(raw) as client:
        raw.sendall(mistake + b"\n")
        (error,) = those(client.tick(0.1), Error, fatal=False)
    assert hint in error.message


def test_a_token():
    with serve("dinner", options=["--token", "sesame"]) as server:
        with pytest.raises(Refused, match="token"):
            join(server, token="barley")
        with join(server, token="sesame") as client:
            assert client.welcome.title == "Dinner for Two"


def test_leaving_the_block_stops_the_server_and_keeps_its_recording(tmp_path):
    recording = tmp_path / "story.jsonl"
    with pytest.raises(KeyError), serve("dinner", record=recording) as server:
        with join(server) as client:
            journal = entries(client.tick(5))
        raise KeyError
    server.wait()
    replayed = journal_of("replay", recording)
    assert replayed[: len(journal)] == journal
    assert (replayed[-1]["type"], replayed[-1]["ending"]) == ("end", None)


DOOMED = """
import sys, greenroom
with greenroom.serve("dinner", options=["--save", sys.argv[1]]):
    print("serving", flush=True)
    sys.stdin.read()
"""


def test_the_server_saves_and_ends_when_its_client_is_killed(tmp_path):
    command = [sys.executable, "-c", DOOMED, tmp_path / "save.json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
        assert client.stdout.readline() == b"serving\n"
        client.kill()
        # The server has the same standard output, which therefore ends only when it does.
        client.communicate(timeout=TIMEOUT)
    assert journal_of("run", "dinner", "--load", tmp_path / "save.json")[-1]["ending"] == "date"


def test_a_launch_that_fails_says_why(tmp_path):
    with pytest.raises(LaunchError, match=r"(?s)exited with 2.*no_such"), serve("no_such"):
        pass
    with pytest.raises(LaunchError, match="GREENROOM"), serve("dinner", binary=tmp_path / "none"):
        pass


def test_a_command_that_never_listens_is_stopped(tmp_path):
    mute = tmp_path / "mute"
    mute.write_text(f"#!{sys.executable}\nimport signal\nsignal.pause()\n")
    mute.chmod(0o755)
    with pytest.raises(LaunchError, match="not listening"), serve("x", binary=mute, timeout=0.2):
        pass
