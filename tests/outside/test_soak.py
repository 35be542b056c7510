"""`serve`, for a week of story time."""

import json
import re
from pathlib import Path

from conftest import ROOT, engine, serving, trade

HOUR, DAY = 3600, 24


def test_a_week_takes_no_more_memory_than_a_day():
    story = ROOT / "tests/outside/lodgers.xml"
    with serving("serve", story, "--record", "week.jsonl") as (port, pid):
        days = play_a_week(port, pid)
    first, last = days[0], days[-1]
    assert last["resident"] < first["resident"] + 512, days
    assert last["save"] < first["save"] * 1.25, days
    assert set(last["acts"]) >= {"cook", "eat", "snack", "tut", "wash_up", "condemn"}, days


def play_a_week(port, pid):
    days = []
    for _ in range(7):
        acts = set()
        # Each day has an engine of its own, which leaves without a word.
        with engine(port) as wire:
            for _ in range(DAY):
                print(json.dumps({"type": "attempt", "act": "take(player, pan)"}), file=wire)
                heard = trade(wire, "ticked", type="tick", dt=60)
                print(json.dumps({"type": "attempt", "act": "drop(player, pan)"}), file=wire)
                heard += trade(wire, "ticked", type="tick", dt=HOUR - 60)
                acts.update(re.findall(r'"type":"done","act":"(\w+)', heard))
            save = trade(wire, "saved", type="save")
        status = Path(f"/proc/{pid}/status").read_text()
        resident = int(re.search(r"RssAnon:\s*(\d+) kB", status)[1])
        days.append({"resident": resident, "save": len(save), "acts": sorted(acts)})
    return days
