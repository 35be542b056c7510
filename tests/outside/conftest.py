"""Tests that need other programs, or take too long for `cargo test`. GREENROOM names the command."""

import json
import os
import re
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GREENROOM = os.environ["GREENROOM"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(GREENROOM).parent}{os.pathsep}{os.environ['PATH']}")


def rehearse(*arguments, code=0):
    command = [GREENROOM, "rehearse", *arguments, "--json", "report.json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == code, done.stdout + done.stderr
    return json.loads(Path("report.json").read_text())


def write_dinner(folder, *edits):
    text = (ROOT / "scenarios/dinner/scenario.xml").read_text()
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "scenario.xml").write_text(text)


def example(language):
    """The manual's one block in this language."""
    return (ROOT / "docs/rehearsal.md").read_text().split(f"```{language}\n")[1].split("```")[0]


@contextmanager
def listening(*arguments, **options):
    """The port, the process id and any secret of a command that listens."""
    command = [GREENROOM, *arguments, "--listen", "127.0.0.1:0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    ) as server:
        try:
            ports = (
                re.search(r"127.0.0.1:(\d+)(?:/#secret=(\w+))?", line) for line in server.stdout
            )
            port, secret = next(filter(None, ports)).groups()
            yield int(port), server.pid, secret
        finally:
            server.kill()


@contextmanager
def serving(*arguments, **options):
    """The port and the process id of a command that listens."""
    with listening(*arguments, **options) as (port, pid, _):
        yield port, pid


@contextmanager
def engine(port, **hello):
    with socket.create_connection(("127.0.0.1", port), 60) as line, line.makefile("rw") as wire:
        trade(wire, "welcome", type="hello", protocol=1, clock="lockstep", takeover=True, **hello)
        yield wire


def trade(wire, until, **message):
    print(json.dumps(message), file=wire, flush=True)
    lines = []
    while not lines or not lines[-1].startswith(f'{{"type":"{until}"'):
        lines.append(wire.readline())
        assert lines[-1] and not lines[-1].startswith('{"type":"error"'), lines[-1]
    return "".join(lines)
