"""The XML schema, as an independent validator reads it, against the parser."""

import re
import subprocess
from collections import deque
from pathlib import Path

import pytest
import xmlschema

from conftest import GREENROOM, ROOT

# The parser reports 500 problems at most, and a probe may have several.
BATCH = 100
# Its other errors are about values and meaning, which the schema does not check.
REFUSAL = re.compile(
    r'error\[(?:unknown-(?:element|attribute)].*|missing]: <\w+> needs "\w+"|.*does not hold text)'
    r"\n.*probes.xml:(\d+)"
)


@pytest.fixture(scope="module")
def schema():
    return xmlschema.XMLSchema(subprocess.check_output([GREENROOM, "schema"], text=True))


def opening(element, without=None, extra=None):
    required = [name for name, it in element.attributes.items() if it.use == "required"]
    names = dict.fromkeys(name for name in [*required, extra] if name and name != without)
    return f"<{element.name}" + "".join(f' {name}="x"' for name in names) + ">"


def paths(schema):
    """For each type, the shortest way to an element of it from the root."""
    found, waiting = {}, deque([it] for it in schema.elements["scenario"].iterchildren())
    while waiting:
        path = waiting.popleft()
        if found.setdefault(path[-1].type.name, path) is path:
            waiting.extend([*path, it] for it in path[-1].iterchildren())
    return list(found.values())


def probes(schema):
    """Each type with its own children and attributes, others', too few, and text."""
    every = paths(schema)
    attributes = sorted({name for path in every for name in path[-1].attributes} | {"nonsense"})
    tags = sorted({path[-1].name for path in every} | {"nonsense"})
    for turn, (*above, own) in enumerate(every):
        children = {it.name: opening(it) for it in own.iterchildren()}
        middles = [opening(own, extra=it) for it in [*own.attributes, *attributes[turn % 7 :: 7]]]
        middles += [opening(own, without=it) for it in own.attributes]
        tried = [*children, *tags[turn % 7 :: 7]]
        middles += [f"{opening(own)}{children.get(it, f'<{it}>')}</{it}>" for it in tried]
        closing = "".join(f"</{it.name}>" for it in [own, *reversed(above)])
        for middle in [*middles, opening(own) + "words"]:
            yield "".join(map(opening, above)) + middle + closing


def test_the_schema_and_the_parser_allow_the_same_elements_and_attributes(schema):
    lines = sorted(set(probes(schema)))
    disputed, refusals = [], 0
    for start in range(0, len(lines), BATCH):
        batch = lines[start : start + BATCH]
        text = "\n".join(['<scenario format="1">', *batch, "</scenario>"])
        Path("probes.xml").write_text(text)
        said = subprocess.run(
            [GREENROOM, "check", "probes.xml"], capture_output=True, text=True, check=False
        )
        refused = {int(it) - 2 for it in REFUSAL.findall(said.stderr)}
        refusals += len(refused)
        disputed += [
            line
            for index, line in enumerate(batch)
            if schema.is_valid(f"<scenario>{line}</scenario>") == (index in refused)
        ]
    assert disputed == []
    assert 1000 < refusals < len(lines) - 500


def test_the_stock_scenarios_are_valid(schema):
    files = list(ROOT.glob("scenarios/*/*.xml"))
    assert len(files) > 20
    for file in files:
        schema.validate(file)
