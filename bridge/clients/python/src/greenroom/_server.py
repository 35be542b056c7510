"""`greenroom serve` as a child process."""

import os
import re
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ._errors import LaunchError, TimedOut

Path = str | os.PathLike[str]

LISTENING = re.compile(r"listening on \[?(\S+?)\]?:(\d+)")
LINES_KEPT = 200


class Server:
    """A running `greenroom serve`, as `serve` gives it."""

    address: tuple[str, int]
    """Where it listens."""

    def __init__(self, process: subprocess.Popen[bytes], timeout: float) -> None:
        self._process = process
        self._timeout = timeout
        self._lines: deque[str] = deque(maxlen=LINES_KEPT)
        self._heard = threading.Event()
        # Read for as long as it runs, since a full pipe would stall it.
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def log(self) -> str:
        """The last lines that it printed to standard error."""
        return "".join(self._lines.copy())

    def wait(self) -> int:
        """Wait for it to exit, as it does when the story ends, and give its exit code."""
        try:
            code = self._process.wait(self._timeout)
        except subprocess.TimeoutExpired:
            raise TimedOut(f"serve was still running after {self._timeout} s") from None
        self._reader.join(self._timeout)
        return code

    def _read(self) -> None:
        assert self._process.stderr
        with self._process.stderr as stderr:
            for raw in stderr:
                self._lines.append(line := raw.decode(errors="replace"))
                if found := LISTENING.fullmatch(line.strip()):
                    self.address = (found[1], int(found[2]))
                    self._heard.set()
        self._heard.set()

    def _await_address(self) -> None:
        if not self._heard.wait(self._timeout):
            raise LaunchError(f"serve was not listening after {self._timeout} s\n{self.log}")
        if not hasattr(self, "address"):
            raise LaunchError(f"serve exited with {self.wait()}\n{self.log}")

    def _stop(self) -> None:
        # Either lets it finish its recording.
        if sys.platform == "win32":
            self._process.send_signal(signal.CTRL_BREAK_EVENT)
        else:
            self._process.send_signal(signal.SIGINT)
        try:
            self.wait()
        except TimedOut:
            self._process.kill()
            self._process.wait()
        finally:
            assert self._process.stdin
            self._process.stdin.close()


@contextmanager
def serve(
    scenario: Path,
    *,
    seed: int | None = None,
    record: Path | None = None,
    stay: bool = False,
    port: int = 0,
    options: Sequence[str] = (),
    binary: Path | None = None,
    timeout: float = 30.0,
) -> Iterator[Server]:
    """Run `greenroom serve` on loopback, at `port` or any free one, and stop it after the block.

    It also stops if this process is killed. `options` are further arguments for the command.
    `binary` is the command itself: unless given, it is the `GREENROOM` environment variable, or
    else `greenroom` on the path.
    """
    command = [os.fspath(binary or os.environ.get("GREENROOM") or "greenroom")]
    command += ["serve", os.fspath(scenario), "--listen", f"127.0.0.1:{port}", *options]
    command += [] if seed is None else ["--seed", str(seed)]
    command += [] if record is None else ["--record", os.fspath(record)]
    command += ["--stay"] if stay else []
    # It watches the pipe to its standard input, which closes however this process ends.
    command += ["--exit-with-parent"]
    server = Server(launch(command), timeout)
    try:
        server._await_address()
        yield server
    finally:
        server._stop()


def launch(command: list[str]) -> subprocess.Popen[bytes]:
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
    try:
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, creationflags=flags
        )
    except OSError as error:
        raise LaunchError(
            f"cannot run {command[0]}: {error.strerror}. "
            "Put greenroom on the path, or name it in the GREENROOM environment variable."
        ) from error
