"""Shards on a real Ray cluster, which the script starts on this machine."""

import subprocess
import sys
from pathlib import Path

from conftest import GREENROOM, ROOT, rehearse, write_dinner

SETTINGS = ["--seeds", "1..700", "--heckle", "--jitter", "10%", "--against", "dinner"]

# The first try at shard 2 kills the Ray worker that started it, and the first at shard 4 is itself killed.
MORTAL = """#!/bin/sh
case "$*" in
*--shard=2/*) mkdir "{here}/worker" 2>/dev/null && kill -9 $PPID $$ ;;
*--shard=4/*) mkdir "{here}/command" 2>/dev/null && kill -9 $$ ;;
esac
exec "{greenroom}" "$@"
"""


def on_ray(*arguments):
    command = [sys.executable, ROOT / "tools/ray/rehearse.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_report_is_the_same_after_a_worker_is_killed():
    write_dinner("story", ('<given effect="friend(mara, nina) = true"/>', ""))
    rehearse("story", *SETTINGS, "--html", "report.html", code=1)
    Path("mortal").write_text(MORTAL.format(here=Path.cwd(), greenroom=GREENROOM))
    Path("mortal").chmod(0o755)
    files = ["--json", "ray.json", "--html", "ray.html"]
    done = on_ray("story", *SETTINGS, *files, "--shards", "5", "--greenroom", "./mortal")
    assert done.returncode == 1 and "softlock" in done.stdout, done.stderr
    assert Path("worker").exists() and Path("command").exists()
    for kind in ("json", "html"):
        assert Path(f"ray.{kind}").read_bytes() == Path(f"report.{kind}").read_bytes()


def test_a_workers_complaint_is_passed_on():
    done = on_ray("dinner", "--seeds", "1..10", "--find", "raed")
    assert done.returncode == 2 and 'did you mean "read"' in done.stderr
    assert "Traceback" not in done.stderr


def test_a_file_that_cannot_be_replaced_is_found_before_any_shard_is_played():
    Path("index.html").write_text("<p>My page</p>")
    done = on_ray("dinner", "--seeds", "1..10", "--html", "index.html")
    assert done.returncode == 2 and "left alone" in done.stderr and "shards" not in done.stderr
    assert Path("index.html").read_text() == "<p>My page</p>"
