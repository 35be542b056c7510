"""Builds Greenroom's release for one platform: the command with the C library, and a package for
each of Godot, Unity and Unreal. docs/shipping.md says what is in each."""

import argparse
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import cargo
from cargo import ROOT
from platforms import WINDOWS, Platform, platform_of

COMMAND = ROOT / "Cargo.toml"
C_LIBRARY = ROOT / "bridge/c/Cargo.toml"
GODOT_LIBRARY = ROOT / "bridge/godot/Cargo.toml"


@dataclass
class Built:
    """The binaries of one platform."""

    target: str
    platform: Platform
    command: Path
    #: The shared library, then on Windows its import library, by the names that they are shipped as.
    c_library: dict[str, Path]
    godot_library: Path


def build(target: str, options: list[str]) -> Built:
    platform = platform_of(target)
    # Each is built apart, so that the libraries get none of the command's features.
    command = cargo.build(COMMAND, options)[platform.program.format("greenroom")]
    files = cargo.build(C_LIBRARY, options)
    shared = platform.library.format("greenroom_c")
    c_library = {shared: files[shared]}
    if platform == WINDOWS:
        imports = "greenroom_c.dll.lib" if target.endswith("msvc") else "libgreenroom_c.dll.a"
        c_library["greenroom_c.lib"] = files[imports]
    godot = cargo.build(GODOT_LIBRARY, options)[platform.library.format("greenroom_godot")]
    return Built(target, platform, command, c_library, godot)


def put(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, destination)


def put_tracked(folder: str, destination: Path, *, without: tuple[str, ...] = ()) -> None:
    """Copies what git has of a folder, and so nothing that an editor or a build left there."""
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT / folder, encoding="utf-8")
    for name in listed.split("\0")[:-1]:
        if not name.startswith(without):
            put(ROOT / folder / name, destination / name)


def put_licences(manifest: Path, built: Built, folder: Path) -> None:
    for licence in ROOT.glob("LICENSE-*"):
        put(licence, folder / licence.name)
    (folder / "THIRD-PARTY.txt").write_text(cargo.notices(manifest, built.target), encoding="utf-8")


def lay_out_tools(built: Built, root: Path) -> None:
    folder = root / "greenroom"
    put(built.command, folder / built.command.name)
    for name, file in built.c_library.items():
        put(file, folder / "lib" / name)
    put(ROOT / "bridge/c/greenroom.h", folder / "include/greenroom.h")
    for name in ("README.md", "CHANGELOG.md"):
        put(ROOT / name, folder / name)
    put_tracked("docs", folder / "docs")
    put_licences(COMMAND, built, folder)


def lay_out_godot(built: Built, root: Path) -> None:
    folder = root / "addons/greenroom"
    put_tracked("bridge/clients/godot/addons/greenroom", folder)
    put(ROOT / "bridge/clients/godot/README.md", folder / "README.md")
    put(ROOT / "bridge/godot/greenroom.gdextension", folder / "bin/greenroom.gdextension")
    put(built.godot_library, folder / "bin" / built.platform.godot / built.godot_library.name)
    put_licences(GODOT_LIBRARY, built, folder)


def lay_out_unity(built: Built, root: Path) -> None:
    folder = root / "org.greenroom.client"
    put_tracked("bridge/clients/unity", folder, without=("Tests~", "Release~", "."))
    if built.platform.unity is not None:
        name, file = next(iter(built.c_library.items()))
        library = Path("Plugins", built.platform.unity, name)
        put(file, folder / library)
        for path in (library, *library.parents[:-1]):
            put(ROOT / "bridge/clients/unity/Release~" / f"{path}.meta", folder / f"{path}.meta")
    # Unity wants a .meta for each file, except in a folder whose name ends so.
    put_licences(C_LIBRARY, built, folder / "Licences~")


def lay_out_unreal(built: Built, root: Path) -> None:
    folder = root / "Greenroom"
    put_tracked("bridge/clients/unreal/Greenroom", folder)
    put(ROOT / "bridge/clients/unreal/README.md", folder / "README.md")
    for name, file in built.c_library.items():
        put(file, folder / "Source/ThirdParty/greenroom/lib" / built.platform.unreal / name)
    put_licences(C_LIBRARY, built, folder)


PACKAGES = {
    "tools": lay_out_tools,
    "godot": lay_out_godot,
    "unity": lay_out_unity,
    "unreal": lay_out_unreal,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", help="one of Rust's targets, if it is not this machine's")
    parser.add_argument("--profile", default="dist", help="dev is quicker, for a trial")
    parser.add_argument("--output", type=Path, help="the folder, if not target/release-packages")
    arguments = parser.parse_args()

    workspace = cargo.metadata(COMMAND)
    version = next(it["version"] for it in workspace["packages"] if it["name"] == "greenroom")
    built_in = workspace["target_directory"]
    options = [f"--profile={arguments.profile}", f"--target-dir={built_in}"]
    if arguments.target:
        options.append(f"--target={arguments.target}")
    built = build(arguments.target or cargo.host(), options)

    output = (arguments.output or Path(built_in, "release-packages")).resolve()
    for package, lay_out in PACKAGES.items():
        with tempfile.TemporaryDirectory() as root:
            lay_out(built, Path(root))
            name = f"greenroom-{version}-{package}-{built.platform.name}"
            print(shutil.make_archive(str(output / name), "zip", root))


if __name__ == "__main__":
    main()
