"""Yarn Spinner's own test plans, played as a game would over the protocol, and real games' scripts."""

import json
import os
import random
import re
import subprocess
from pathlib import Path

import pytest

from conftest import GREENROOM, ROOT, engine, serving, trade

YARN = Path(os.environ.get("YARN_FILES", ROOT.parent / "shared/yarn"))

# What the plans expect of their host: each function's arguments, its type, and its value.
FUNCTIONS = {
    "assert": ("flag", "flag", lambda it: it in (1, "true") or pytest.fail("an assert is false")),
    "add_three_operands": ("number number number", "number", lambda *it: sum(map(float, it))),
    "set_objective_complete": ("text", "flag", lambda _: True),
    "is_objective_active": ("text", "flag", lambda _: True),
    "get_quest_status": ("text", "text", lambda _: "InProgress"),
    "dummy_bool": ("", "flag", lambda: True),
    "dummy_number": ("", "number", lambda: 1),
    "dummy_string": ("", "text", lambda: "string"),
}

ENTRY = """title: test_entry
---
<<declare $test_node = "Start">>
<<declare $test_is_due = false>>
<<set $test_is_due = false>>
<<jump {$test_node}>>
===
"""


def files(folder, pattern):
    found = sorted((YARN / folder).glob(pattern))
    assert found, f"there is nothing in {YARN / folder}"
    return pytest.mark.parametrize("path", found, ids=lambda it: it.name)


class Game:
    """Gives what a dialogue does, one thing at a time, in the words of a test plan."""

    def __init__(self, wire):
        self.wire, self.due, self.answers = wire, [], []
        things = json.loads(trade(wire, "welcome", type="restart").splitlines()[-1])["things"]
        self.labels = {"player": "Player"} | {it["name"]: it["label"] for it in things}

    def send(self, **message):
        print(json.dumps(message), file=self.wire, flush=True)

    def take(self, message):
        entry, what = message.get("entry", {}), message.get("do")
        if what == "say":
            speaker = "" if message["narration"] else self.labels[message["who"]] + ": "
            self.due.append(("line", speaker + message["text"]))
        elif what == "offer":
            menu = [(it["text"], it["act"]) for it in message["choices"]]
            for it in message.get("unavailable", []):
                menu.insert(it["index"], (it["text"], None))
            self.due.append(("menu", menu))
        elif what in FUNCTIONS:
            value = FUNCTIONS[what][2](*message["args"].values())
            self.send(type="done", cue=message["cue"], outputs={"value": value})
        elif "text" in message.get("args", {}):
            self.due.append(("command", message["args"]["text"]))
        elif entry.get("type") in ("done", "failed") and entry["act"].startswith("test_run"):
            self.due.append(("stop", entry.get("why")))

    def next(self):
        for _ in range(2000):
            if self.due:
                return self.due.pop(0)
            for line in trade(self.wire, "ticked", type="tick", dt=0.5).splitlines():
                self.take(json.loads(line))
        pytest.fail("the dialogue does nothing")


def steps(run):
    for line in run.splitlines():
        text = re.search("`(.*)`", line)
        sort, _, rest = (line.replace(text[0], "") if text else line).split("#")[0].partition(":")
        if sort.strip():
            yield sort.strip(), text[1] if text else rest.strip(), "[disabled]" in rest


def follow(game, run):
    menu, is_running, node = [], False, "Start"
    for sort, text, is_disabled in steps(run):
        if sort == "set":
            game.send(type="set", effect=text.replace("$", "world."))
        elif sort == "node":
            node = text
        elif sort == "option":
            menu.append((text, is_disabled))
        elif sort != "saliency":
            if not is_running:
                game.send(
                    type="set", effect=f"world.test_node = '{node}'; world.test_is_due = true"
                )
                is_running = True
            if sort == "select":
                # With nothing that can be chosen, no offer is made.
                if text != "0":
                    kind, shown = game.next()
                    assert kind == "menu", shown
                    assert [(words, act is None) for words, act in shown] == menu
                    game.send(type="attempt", act=shown[int(text) - 1][1])
                menu = []
            else:
                kind, found = game.next()
                assert (kind, found) == (sort, found if text == "*" else text or None)
                is_running = sort != "stop"
    if not is_running and not any(sort == "stop" for sort, *_ in steps(run)):
        game.send(type="set", effect=f"world.test_node = '{node}'; world.test_is_due = true")
        is_running = True
    assert not is_running or game.next() == ("stop", None)


@files("cases", "*.testplan")
def test_a_case_follows_its_plan(path):
    plan = path.read_text(encoding="utf-8-sig")
    saliency = re.findall(r"^saliency: (\w+)", plan, re.MULTILINE) or ["best_least_recently_seen"]
    assert len(set(saliency)) == 1
    functions = (
        f'<function name="{name}" takes="{takes}" gives="{gives}"/>'.replace(' takes=""', "")
        for name, (takes, gives, _) in FUNCTIONS.items()
    )
    Path("entry.yarn").write_text(ENTRY)
    Path("case.yarn").write_bytes(path.with_suffix(".yarn").read_bytes())
    Path("scenario.xml").write_text(f"""<scenario format="1" length="none">
      <include file="case.yarn" cast="stage" unavailable="shown" saliency="{saliency[0]}"/>
      <include file="entry.yarn"/> <place name="stage"/> <player may=""/> {"".join(functions)}
      <event name="test_run" planned="false" trigger="world.test_is_due" dialogue="test_entry"/>
    </scenario>""")
    assert run("check", ".").returncode == 0
    with serving("serve", ".") as (port, _), engine(port, can=list(FUNCTIONS)) as wire:
        game = Game(wire)
        for each in re.split("^---$", plan, flags=re.MULTILINE):
            follow(game, each)


def run(*arguments, **options):
    done = subprocess.run(
        [GREENROOM, *arguments], capture_output=True, text=True, check=False, timeout=60, **options
    )
    print(done.stdout[-2000:], done.stderr[:3000])
    return done


@files("cases", "*.yarn")
def test_a_case_compiles_alone(path):
    assert run("check", path).returncode == 0


@files("must-fail", "*.yarn")
def test_a_bad_file_is_refused_with_its_place(path):
    done = run("check", path)
    assert done.returncode == 2
    assert re.search(re.escape(path.name) + r":\d+:\d+", done.stderr)


@files("real", "*/")
def test_a_real_project_plays_from_every_node(path):
    assert run("check", path).returncode == 0
    texts = [it.read_text(encoding="utf-8-sig") for it in sorted(path.rglob("*.yarn"))]
    titles = re.findall(r"^title: *(\w+)", "\n".join(texts), re.MULTILINE)
    dice, heard = random.Random(1), set()
    for title in titles:
        answers = "".join(f"{dice.choice('1112')}\n" for _ in range(60))
        done = run("play", path, "--plain", "--node", title, input=answers)
        # Some of the numbers are of no answer, or come after the end.
        assert done.returncode in (0, 2) and "panicked" not in done.stderr
        assert "The dialogue is over" in done.stdout or "Your answer?" in done.stdout
        heard |= set(done.stdout.splitlines())
    assert len(heard) > 2 * len(titles)
