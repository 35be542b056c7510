"""Runs `greenroom rehearse` in shards on a Ray cluster, and merges them here."""

import argparse
import logging
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

# 1 says only that a fault was found, and the merge will say so again.
PLAYED = (0, 1)
RETRIES = 5
BAD_INPUT = 2

# The options that say which stories are played, and what is looked for in them.
OF_THE_STORIES = ("seeds", "for", "jitter", "fail-cues", "find")


class Story(NamedTuple):
    """A stock scenario's name, or else a folder's files by their paths within it."""

    stock: str | None
    files: dict[str, bytes]


class KilledError(Exception):
    """The command was stopped from outside, so its shard is worth another try."""


class RefusedError(Exception):
    """The command will say the same on any node."""


def pack(scenario: str) -> Story:
    folder = Path(scenario)
    if folder.is_file():
        raise RefusedError(f"error: give the folder that holds scenario.xml, and not {scenario}")
    if not (folder / "scenario.xml").exists():
        return Story(scenario, {})
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    shown = (path for path in paths if not any(part.startswith(".") for part in path.parts))
    return Story(None, {path.as_posix(): (folder / path).read_bytes() for path in shown})


def unpack(stock: str | None, files: dict[str, bytes], folder: Path) -> str:
    """Gives what to call it on the command line."""
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)
    return stock or str(folder)


def play(program: str, story: Story, old: Story | None, options: list[str]) -> bytes:
    """Plays one shard, on a worker, and gives its report."""
    with tempfile.TemporaryDirectory() as scratch:
        part = Path(scratch, "part.json")
        against = [f"--against={unpack(*old, Path(scratch, 'old'))}"] if old else []
        scenario = unpack(*story, Path(scratch, "story"))
        command = [program, "rehearse", *options, *against, "--jobs=1", f"--json={part}"]
        try:
            done = subprocess.run(
                [*command, "--", scenario], capture_output=True, cwd=scratch, check=False
            )
        except OSError as error:
            raise RefusedError(f"error: a node cannot run {program}: {error}") from None
        if done.returncode in PLAYED and part.exists():
            return part.read_bytes()
        complaint = done.stderr.decode(errors="replace").rstrip()
        raise RefusedError(complaint) if done.returncode == BAD_INPUT else KilledError(complaint)


def keep_to_this_machine(scratch: Path) -> None:
    """Has a local cluster make no use of the network. Ray reads some of this as it is imported."""
    # A head that finds no launch file at home asks the network which cloud it is in.
    (scratch / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    os.environ.update(HOME=str(scratch), USERPROFILE=str(scratch), RAY_USAGE_STATS_ENABLED="0")
    # Despite its name, this keeps it to the loopback address on any platform.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", help="a folder that holds scenario.xml, or a stock scenario")
    parser.add_argument("--seeds", required=True, metavar="A..B")
    parser.add_argument("--heckle", action="store_true")
    for name in ("for", "jitter", "fail-cues", "find", "against", "json", "html"):
        parser.add_argument(f"--{name}", help="as for greenroom rehearse")
    parser.add_argument(
        "--shards", type=int, help="four for each of the cluster's cores if not given"
    )
    parser.add_argument(
        "--address", help="of the cluster, or auto; without one, a local one is started"
    )
    parser.add_argument(
        "--greenroom", default="greenroom", help="the command, here and on every node"
    )
    arguments = parser.parse_args()
    if arguments.shards is not None and arguments.shards < 1:
        parser.error("--shards must be 1 or more")
    if os.sep in arguments.greenroom:
        arguments.greenroom = os.path.abspath(arguments.greenroom)
    return arguments


def given(arguments: argparse.Namespace, *names: str) -> list[str]:
    values = {name: vars(arguments)[name.replace("-", "_")] for name in names}
    return [f"--{name}={value}" for name, value in values.items() if value]


def play_shards(arguments: argparse.Namespace, scratch: Path) -> list[str]:
    """Gives the paths of their reports."""
    stories = pack(arguments.scenario), pack(arguments.against) if arguments.against else None
    options = given(arguments, *OF_THE_STORIES) + ["--heckle"] * arguments.heckle
    address = arguments.address or os.environ.get("RAY_ADDRESS")
    if not address:
        keep_to_this_machine(scratch)
    import ray

    with ray.init(address or "local", include_dashboard=False, logging_level=logging.ERROR):
        cores = int(ray.cluster_resources().get("CPU", 1))
        shards = arguments.shards or 4 * cores
        # Ray documents a list here, but its annotations allow only a truth value.
        task = ray.remote(max_retries=RETRIES, retry_exceptions=[KilledError])(play)  # type: ignore[call-overload]
        story, old = (ray.put(it) for it in stories)
        pending = [
            task.remote(arguments.greenroom, story, old, [*options, f"--shard={index}/{shards}"])
            for index in range(1, shards + 1)
        ]
        parts: list[str] = []
        while pending:
            [done], pending = ray.wait(pending)
            parts.append(str(scratch / f"{len(parts)}.json"))
            try:
                Path(parts[-1]).write_bytes(ray.get(done))
            except ray.exceptions.RayError as error:
                cause = getattr(error, "cause", error)
                gave_up = f"error: a shard was stopped {RETRIES + 1} times: {cause}"
                raise RefusedError(cause if isinstance(cause, RefusedError) else gave_up) from None
            print(f"{len(parts)} of {shards} shards", file=sys.stderr)
        return parts


def rehearse_here(arguments: argparse.Namespace, options: list[str]) -> int:
    command = [arguments.greenroom, "rehearse", *options, "--", arguments.scenario]
    return subprocess.run(command, check=False).returncode


def main() -> int:
    arguments = parse()
    outputs = given(arguments, "against", "json", "html")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            # Hours of work must not end in a report that cannot be written.
            trial = ["--dry-run", *outputs, *given(arguments, *OF_THE_STORIES)]
            if code := rehearse_here(arguments, trial):
                return code
            parts = play_shards(arguments, Path(scratch))
            return rehearse_here(arguments, [*outputs, "--merge", *parts])
        except RefusedError as error:
            print(error, file=sys.stderr)
        except OSError as error:
            print(f"error: {error}", file=sys.stderr)
    return BAD_INPUT


if __name__ == "__main__":
    sys.exit(main())
