"""The stock scenarios, on many seeds."""

import os

import pytest

from conftest import rehearse

WEDDINGS = 250 * int(os.environ.get("GREENROOM_FUZZ", "1"))


@pytest.mark.parametrize(
    "name",
    ["dinner", "sitcom", "prison", "bank", "market", "mutiny", "customs", "relay", "elevenses"],
)
def test_the_heckler_finds_no_fault(name):
    assert rehearse(name, "--heckle", "--seeds", "1..100")["stories"] == 100


def test_the_heckler_finds_no_fault_in_the_first_minute_of_the_town():
    assert rehearse("town", "--heckle", "--seeds", "1..2", "--for", "1m")["stories"] == 2


@pytest.mark.parametrize("player", [[], ["--heckle"]])
def test_weddings_end_in_many_ways_and_never_for_want_of_time(player):
    endings = rehearse("wedding", "--seeds", f"1..{WEDDINGS}", *player)["endings"]
    reached = {it["name"]: it["stories"] for it in endings if it["stories"]}
    assert None not in reached and "postponed" not in reached
    assert len(reached) >= 6 and max(reached.values()) <= WEDDINGS / 2
