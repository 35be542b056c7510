"""Fails unless each code block of a guide is quoted from a file of the sample game."""

import re
import sys
from pathlib import Path


def unindented(text: str) -> str:
    return "".join(f"\n{line.strip()}" for line in text.splitlines()) + "\n"


def unquoted(guide: str, sources: list[str]) -> list[str]:
    blocks = re.findall(r"^```(?:gdscript|xml)\n(.*?)^```", guide, re.M | re.S)
    return [block for block in blocks if not any(unindented(block) in it for it in sources)]


def main(guide_path: str, folder: str) -> None:
    guide = Path(guide_path).read_text(encoding="utf-8")
    files = [it for it in Path(folder).rglob("*") if it.suffix in (".gd", ".xml")]
    sources = [unindented(it.read_text(encoding="utf-8")) for it in files]
    if wrong := unquoted(guide, sources):
        sys.exit(f"{guide_path} has code that is not in {folder}:\n\n" + "\n".join(wrong))
    if not unquoted(guide.replace("client.", "clients."), sources):
        sys.exit("a changed quotation was not noticed, so this check shows nothing")


main(*sys.argv[1:])
