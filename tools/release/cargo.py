"""Builds with Cargo, and asks it what went into a binary."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
NOTICE_PREFIXES = ("licen", "copying", "notice", "copyright")


def cargo(*arguments: str | Path) -> str:
    """What Cargo prints. Its progress and its errors go to the terminal."""
    command = [os.environ.get("CARGO", "cargo"), *map(str, arguments)]
    run = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if run.returncode != 0:
        raise SystemExit(f"cargo {arguments[0]} failed")
    return run.stdout


def host() -> str:
    """The target that Cargo builds for unless it is told otherwise."""
    return cargo("-vV").split("host: ")[1].split()[0]


def metadata(manifest: Path) -> Any:
    return json.loads(
        cargo("metadata", "--locked", "--format-version=1", "--manifest-path", manifest)
    )


def build(manifest: Path, options: list[str]) -> dict[str, Path]:
    """Builds a package, and gives each file that was made by its name."""
    printed = cargo(
        "build",
        "--locked",
        "--message-format=json-render-diagnostics",
        "--manifest-path",
        manifest,
        *options,
    )
    messages = map(json.loads, printed.splitlines())
    paths = [Path(path) for message in messages for path in message.get("filenames", [])]
    return {path.name: path for path in paths}


def notices(manifest: Path, target: str) -> str:
    """The licences of the crates that are linked into a package, which a game must pass on."""
    tree = ["--edges=normal,no-proc-macro", "--prefix=none", "--format={p}", f"--target={target}"]
    lines = cargo("tree", "--locked", "--manifest-path", manifest, *tree).splitlines()
    linked = {tuple(line.split()[:2]) for line in lines}
    crates_by_text: dict[str, list[str]] = {}
    for crate in metadata(manifest)["packages"]:
        name, version = crate["name"], crate["version"]
        if crate["source"] is None or (name, f"v{version}") not in linked:
            continue
        files = sorted(Path(crate["manifest_path"]).parent.iterdir())
        files = [it for it in files if it.is_file() and it.name.lower().startswith(NOTICE_PREFIXES)]
        texts = [file.read_text(encoding="utf-8").strip() for file in files]
        title = f"{name} {version}, under {crate['license']}"
        if crate["repository"]:
            title += f". Its source is at {crate['repository']}"
        for text in texts or ["The text of the licence is with the source."]:
            crates_by_text.setdefault(text, []).append(title)
    parts = ["\n".join(crates) + f"\n\n{text}\n" for text, crates in crates_by_text.items()]
    heading = (
        "This contains the following crates, and Rust's standard library (MIT OR Apache-2.0).\n"
    )
    return f"\n{'=' * 80}\n".join([heading, *parts])
