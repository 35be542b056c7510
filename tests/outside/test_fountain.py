"""Fountain, as screenplain reads it: a writer's text comes back as it was written."""

import csv
import io
import subprocess
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest
from screenplain.parsers.fountain import parse
from screenplain.types import Action, Dialog, Slug

from conftest import GREENROOM

AWKWARD = [
    *["(sighs) Fine.", "(sighs)", "#1 fan, 2^3 ^_^", "...and so?", ".hidden", "@home now", "!bang"],
    *["~la la", "= so", "===", "> look <", "> out", "INT. NOWHERE", "est. 1900", "CUT TO:", "LOUD"],
    *["a_b", "_odd_", "a_b_c_d", "__init__", "____", "*so* **very** ***much***", "2 * 3 * 4"],
    *["/* gone */", "[[no]]", "[[[a]]]", "a]", "C:\\new\\*", "\\", "up ^", "Room #1#", "Title: x"],
]
BROKEN = ["ONE\ntwo", "one\n\ntwo", "one\n(two)\n!three", "_one\ntwo_"]


def shown(text):
    """What a reader sees of one of screenplain's strings, which must have no emphasis."""
    assert not any(segment.styles for segment in text.segments), repr(text)
    return str(text).replace("\u200b", "").replace("\u200a", "")


def screenplay(text, name):
    """Someone with this name says the text, in a place with that name, and it is then narrated."""
    template = "".join(f"\\{sign}" if sign in "[]{}|>\\" else sign for sign in text)
    with Path("words.csv").open("w", newline="", encoding="utf-8") as table:
        csv.writer(table).writerows([["id", "text"], ["said", template], ["told", template]])
    label = quoteattr(name)
    Path("story.xml").write_text(
        f"""<scenario format="1" title={label} length="1m"><strings file="words.csv"/>
        <place name="hall" label={label}/>
        <character name="ann" label={label} in="hall" plan="talk(me)"/>
        <character name="bo" in="hall"/>
        <action name="say" roles="me:character">
          <line by="bo">Well?</line><line id="said" by="me" manner={label}>?</line>
          <line id="told">?</line><line by="bo">So.</line>
        </action>
        <plan name="talk" roles="me:character"><do action="say(me)"/></plan></scenario>""",
        encoding="utf-8",
    )
    command = [GREENROOM, "run", "story.xml", "--format", "fountain"]
    written = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    return parse(io.StringIO(written))


def speech_and_action(play):
    at = [at for at, part in enumerate(play.paragraphs) if isinstance(part, Dialog)][1]
    return play.paragraphs[at : at + 2]


@pytest.mark.parametrize("text", AWKWARD + BROKEN)
def test_a_line_is_read_as_it_was_written(text):
    speech, action = speech_and_action(screenplay(text, "Ann"))
    blocks = [(is_aside, shown(line)) for is_aside, line in speech.blocks]
    assert blocks == [(True, "(Ann)"), *((False, line) for line in text.split("\n"))]
    assert isinstance(action, Action) and not action.centered
    assert "\n".join(map(shown, action.lines)) == text


@pytest.mark.parametrize("name", AWKWARD)
def test_a_title_a_place_a_speaker_and_a_manner_are_read_as_they_were_written(name):
    play = screenplay("Yes.", name)
    speech, _ = speech_and_action(play)
    heading = next(part for part in play.paragraphs if isinstance(part, Slug))
    assert [shown(line) for line in play.get_rich_attribute("Title")] == [name]
    assert shown(heading.line) == f"INT. {name.upper()} - 0:00"
    assert shown(speech.character) == name.upper()
    assert [shown(line) for _, line in speech.blocks] == [f"({name})", "Yes."]
