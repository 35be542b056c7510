"""Tests that need other programs, or take too long for `cargo test`. GREENROOM names the command."""

import json
import os
import subprocess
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
