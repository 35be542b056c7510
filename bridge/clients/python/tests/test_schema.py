"""The schema refuses what is wrong. `support.Tap` shows that it accepts what is really sent."""

import pytest
from jsonschema import Draft202012Validator
from support import SCHEMA, VALIDATORS

CUE = {"type": "cue", "cue": 1, "t": 0, "who": "a", "report": True}
WALK = CUE | {"do": "walk", "to": "b", "path": [[0, 0, 0]], "speed": 1}
MOOD = CUE | {"do": "mood", "report": False, "name": "a", "level": 1, "rest": 0}
MOOD |= {"icon": None, "seconds": None}
JUGGLE = CUE | {"do": "juggle", "to": None, "seconds": 1, "args": {}}
THING = {"type": "thing", "name": "a", "label": "A", "kind": "prop", "is": "prop", "place": None}
THING |= {"at": None, "facing": None}
GONE = object()

# Each is a good message, and one change that spoils it.
FROM_ENGINE = [
    ({"type": "hello", "protocol": 1}, {"protocol": 2}),
    ({"type": "hello", "protocol": 1}, {"axes": "maya"}),
    ({"type": "hello", "protocol": 1}, {"can": "walk"}),
    ({"type": "tick", "dt": 0.55}, {"dt": "0,55"}),
    ({"type": "tick", "dt": 0}, {"dt": -1}),
    ({"type": "tick", "dt": 1}, {"type": "ticked", "t": 1}),
    ({"type": "done", "cue": 7.0}, {"cue": 7.5}),
    ({"type": "done", "cue": 1, "outputs": {"a": 1, "b": "c", "d": True}}, {"outputs": {"a": []}}),
    ({"type": "signal", "cue": 1, "name": "a"}, {"name": GONE}),
    ({"type": "pose", "who": "a", "place": "b"}, {"place": GONE}),
    ({"type": "pose", "who": "a", "at": [0, 0, 0]}, {"at": [0, 0]}),
    ({"type": "sense", "who": "a", "what": "b", "sees": True}, {"sees": "True"}),
    ({"type": "save", "id": "a"}, {"id": [1]}),
    ({"type": "bye"}, {"type": GONE}),
]
FROM_GREENROOM = [
    (WALK, {"path": GONE}),
    (WALK, {"path": [[0, 0]]}),
    (WALK, {"do": "say"}),
    (MOOD, {"report": True}),
    (JUGGLE | {"args": {"a": 1, "b": "c"}}, {"args": {"a": None}}),
    (JUGGLE | {"question": True}, {"question": "yes"}),
    (THING, {"is": "ghost"}),
    ({"type": "answer", "value": None}, {"value": GONE}),
    ({"type": "answer", "acts": [], "choices": [], "more": False}, {"value": 1}),
    ({"type": "journal", "entry": {"t": 0, "type": "not_yet_known"}}, {"entry": {"t": 0}}),
    ({"type": "ruling", "act": "a(b)", "allowed": False}, {"allowed": GONE}),
    ({"type": "ticked", "t": 1}, {"type": "tick", "dt": 1}),
]


def test_it_is_a_schema_and_every_part_is_described():
    Draft202012Validator.check_schema(SCHEMA)
    assert [name for name, part in SCHEMA["$defs"].items() if not part.get("description")] == []


@pytest.mark.parametrize(
    ("direction", "good", "change"),
    [("fromEngine", *case) for case in FROM_ENGINE]
    + [("fromGreenroom", *case) for case in FROM_GREENROOM],
)
def test_a_wrong_message_is_rejected(direction, good, change):
    VALIDATORS[direction].validate(good | {"unknown_field": 1})
    bad = {key: value for key, value in (good | change).items() if value is not GONE}
    assert not VALIDATORS[direction].is_valid(bad)
