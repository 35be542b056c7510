"""What each platform calls its binaries, and where each engine looks for them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Platform:
    """A system and a processor that a release can be built for."""

    name: str
    #: The file of a program, and of a shared library, with its name in the braces.
    program: str
    library: str
    #: The folder under the Godot add-on's `bin`, as `greenroom.gdextension` has it.
    godot: str
    #: The folder under Unity's `Plugins`, or None if Unity has no player for it.
    unity: str | None
    #: Unreal's name for it.
    unreal: str


WINDOWS = Platform("windows-x86_64", "{}.exe", "{}.dll", "", "x86_64", "Win64")
PLATFORMS = {
    ("x86_64", "windows"): WINDOWS,
    ("x86_64", "linux"): Platform("linux-x86_64", "{}", "lib{}.so", "", "x86_64", "Linux"),
    ("aarch64", "linux"): Platform("linux-arm64", "{}", "lib{}.so", "arm64", None, "LinuxArm64"),
    ("x86_64", "darwin"): Platform("macos-x86_64", "{}", "lib{}.dylib", "", "macOS", "Mac"),
    ("aarch64", "darwin"): Platform("macos-arm64", "{}", "lib{}.dylib", "", "macOS", "Mac"),
}


def platform_of(target: str) -> Platform:
    """The platform of one of Rust's targets, such as `x86_64-pc-windows-msvc`."""
    processor, *rest = target.split("-")
    for (its_processor, system), platform in PLATFORMS.items():
        if processor == its_processor and system in rest and "android" not in rest:
            return platform
    names = ", ".join(platform.name for platform in PLATFORMS.values())
    raise SystemExit(f"there is no release for {target}; there is for {names}")
