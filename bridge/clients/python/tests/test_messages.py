"""Each message does what the protocol says, against the real server."""

from functools import cache

import pytest
from support import SCHEMA, STORIES, Tap, entries, join, play, those, until, validator

from greenroom import Client, Refused, serve
from greenroom import messages as m


def thing(welcome, name):
    (found,) = those(welcome.things, m.Thing, name=name)
    return found


def logged(messages, **fields):
    return [entry for entry in entries(messages) if fields.items() <= entry.items()]


def a_failed_walk_is_journalled(client):
    client.can(["walk"], who="mei")
    walk = until(client, m.Walk, who="mei", report=True)
    client.failed(walk.cue, "堵住了 🚧")
    assert any("堵住了 🚧" in entry["why"] for entry in logged(client.tick(5), type="hindered"))


def a_hold_cancels_and_a_release_resumes(client):
    client.can(["walk"])
    walk = until(client, m.Walk, who="mei")
    client.hold("mei")
    held = client.tick(1)
    assert [(it.cue, it.who) for it in those(held, m.Cancel)] == [(walk.cue, "mei")]
    assert logged(held, type="held", who="mei") and not those(held, m.Walk)
    client.release("mei")
    again = until(client, m.Walk, who="mei")
    client.done(again.cue)
    assert until(client, m.Attach).to == "mei"


def every_kind_of_cue_can_be_performed(client):
    client.can(["walk", "face", "camera", "steam", "animate", "say"])
    performed = {}
    while not client.ended:
        for cue in those(client.tick(0.1), m.Cue, report=True):
            performed[cue.do] = cue
            client.done(cue.cue)
    assert set(performed) == {"walk", "face", "camera", "steam", "animate", "say"}
    assert performed["steam"].args == {"scent": "茉莉"}
    assert all(cue.timeout >= 10 for cue in performed.values())


def a_tree_waits_for_the_engines_signal(client):
    until(client, m.Attach)
    client.can(["animate"], who="mei")
    bow = until(client, m.Animate, name="bow")
    assert bow.signals == ("lowest",)
    assert not those(client.tick(3), m.Animate)
    client.signal(bow.cue, "lowest")
    assert those(client.tick(0.1), m.Animate, who="小明", name="nod")


def attempts_are_ruled_on(client):
    assert "take(pat, pot)" in client.ask(about="pot").acts
    offered = {it.act: it for it in client.ask(about="pot").choices}["take(pat, pot)"]
    assert (offered.group, offered.about) == ("Take", ("pat", "pot"))
    no, yes = client.attempt("drop(pat, pot)"), client.attempt("go(pat, yard)")
    refused, allowed = those(client.tick(0.1), m.Ruling)
    assert (refused.id, refused.allowed, allowed.id, allowed.allowed) == (no, False, yes, True)
    assert refused.why


def a_player_who_walks_through_a_shut_door_is_put_back(client):
    client.pose("pat", place="pantry")
    messages = client.tick(0.1)
    assert those(messages, m.Ruling, act="go(pat, pantry)", allowed=False)
    assert those(messages, m.Pose, who="pat", place="shop")


def the_game_changes_the_world(client):
    client.set("hatch.closed = false")
    client.happened("pour(pat, 小明)")
    client.spawn("cup", like="pot", place="pantry")
    client.remove("pot")
    messages = client.tick(0.1)
    assert those(messages, m.Pose, who="hatch", closed=False)
    assert those(messages, m.Mood, who="小明", name="glad", icon="heart", level=1)
    assert those(messages, m.Thing, name="cup", is_="prop", place="pantry")
    assert those(messages, m.Pose, who="pot", place=None)


def senses_replace_sight(client):
    client.can(["senses"], who="小明")
    client.tick(0.1)
    client.pose("pot", place="shop")
    client.tick(0.1)
    assert client.ask("believes(小明, pot.place)").value == "yard"
    client.sense("小明", "pot", sees=True, hears=False)
    client.tick(0.1)
    assert client.ask("believes(小明, pot.place)").value == "shop"


def no_time_passes_in_a_pause(client):
    client.pause()
    assert client.tick(1)[-1].t == 0
    client.resume()
    assert client.tick(1)[-1].t == 1


def a_paused_game_follows_what_it_changes(client):
    client.tick(0.1)
    client.pause()
    followed = client.subscribe("hatch.closed")
    client.set("hatch.closed = false")
    client.relabel("mei", label="美")
    assert client.ask("hatch.closed").value is False
    client.unsubscribe(followed)
    client.set("hatch.closed = true")
    client.set("mei.inert = true")
    client.withdraw()
    client.resume()
    messages = client.tick(0.1)
    assert [it.value for it in those(messages, m.Changed, id=followed)] == [True, False]
    assert those(messages, m.Relabelled, who="mei", label="美")
    assert those(messages, m.Inert, who="mei", inert=True)


def a_save_goes_on_as_the_story_did(client):
    client.tick(2)
    save, rest = client.save(), entries(play(client))
    assert rest[-1]["ending"] == "tea"
    assert (client.load(save).t, client.ended) == (2, False)
    assert entries(play(client)) == rest
    assert client.restart(seed=9).seed == client.restart().seed == 9


def errors_leave_the_connection_open(client):
    with pytest.raises(Refused, match="nobody"):
        client.ask("nobody.place")
    with pytest.raises(Refused):
        client.load("not a save")
    client.hold("nobody")
    (error,) = those(client.tick(0.1), m.Error, fatal=False)
    assert "nobody" in error.message


TOUR = [
    a_failed_walk_is_journalled,
    a_hold_cancels_and_a_release_resumes,
    every_kind_of_cue_can_be_performed,
    a_tree_waits_for_the_engines_signal,
    attempts_are_ruled_on,
    a_player_who_walks_through_a_shut_door_is_put_back,
    the_game_changes_the_world,
    senses_replace_sight,
    no_time_passes_in_a_pause,
    a_paused_game_follows_what_it_changes,
    a_save_goes_on_as_the_story_did,
    errors_leave_the_connection_open,
]


@cache
def tour(part, story="teahouse.xml"):
    """Play one part on a fresh server, and give its traffic."""
    with serve(STORIES / story, stay=True) as server:
        with Client(tap := Tap(server.address)) as client:
            part(client)
            client.bye(stop=True)
        assert server.wait() == 0
    return tap


@pytest.mark.parametrize("part", TOUR)
def test_that(part):
    tour(part)


def an_offer_is_answered_by_an_attempt(client):
    assert [place.inside for place in client.welcome.places] == [None, "caddy"]
    offer = until(client, m.Offer)
    assert [choice.text for choice in offer.choices] == ["绿茶", "black"]
    assert (offer.default, offer.seconds) == ("green(guest)", 9)
    client.attempt(offer.choices[1].act)
    after = client.tick(0.1)
    assert those(after, m.Cancel, cue=offer.cue) and logged(after, act="black(guest)")


def test_every_message_and_cue_in_the_schema_really_occurs():
    taps = [*map(tour, TOUR), tour(an_offer_is_answered_by_an_attempt, "menu.xml")]
    sides = {"fromEngine": "fromEngine", "fromGreenroom": "fromGreenroom", "cue": "fromGreenroom"}
    for group, direction in sides.items():
        sent = [message for tap in taps for message in tap.messages(direction)]
        examples = {(message["type"], message.get("do")): message for message in sent}.values()
        for choice in SCHEMA["$defs"][group]["oneOf"]:
            name = choice["$ref"].removeprefix("#/$defs/")
            assert any(map(validator(name).is_valid, examples)), f"no {name} occurred"


@pytest.mark.parametrize(
    ("axes", "convert"),
    [
        ("scenario", lambda x, y, z: (x, y, z)),
        ("godot", lambda x, y, z: (x, z, -y)),
        ("three", lambda x, y, z: (x, z, -y)),
        ("unity", lambda x, y, z: (x, z, y)),
        ("unreal", lambda x, y, z: (100 * y, 100 * x, 100 * z)),
    ],
)
def test_a_point_and_a_quarter_turn_round_trip(teahouse, axes, convert):
    origin, unit = (7, -11, 13), 100 if axes == "unreal" else 1

    def point(*metres):
        return [n + shift for n, shift in zip(convert(*metres), origin, strict=True)]

    def direction(*metres):
        return [n / unit for n in convert(*metres)]

    with join(teahouse, axes=axes, origin=origin) as engine, join(teahouse, watch=True) as watcher:
        guest = thing(engine.welcome, "小明")
        assert guest.at == pytest.approx(point(17, 8, 0))
        assert guest.facing == pytest.approx(direction(0, 1, 0), abs=1e-3)
        assert guest.speed == pytest.approx(1.4 * unit)
        engine.pose("小明", point(18.5, 21.25, 0.5), facing=direction(-1, 0, 0))
        engine.tick(0.1)
        pose = next(seen for seen in watcher if those([seen], m.Pose, who="小明"))
        assert (pose.place, pose.at) == ("yard", pytest.approx((18.5, 21.25, 0.5)))
        assert pose.facing == pytest.approx((-1, 0, 0), abs=1e-3)
    with join(teahouse, axes=axes, origin=origin) as engine:
        guest = thing(engine.welcome, "小明")
        assert guest.at == pytest.approx(point(18.5, 21.25, 0.5))
        assert guest.facing == pytest.approx(direction(-1, 0, 0), abs=1e-3)


def test_a_groot2_tree_asks_questions_and_passes_outputs_on():
    leaves = ["IsWarm", "Sip", "Remark"]
    with serve(STORIES / "tasting.xml") as server, join(server, can=leaves) as client:
        question = until(client, m.Custom, do="IsWarm", question=True)
        client.done(question.cue)
        client.done(until(client, m.Custom, do="Sip").cue, {"strength": 0.55})
        remark = until(client, m.Custom, do="Remark")
        assert remark.args == {"on": 0.55}
        client.failed(question.cue)
        assert those(client.tick(0.1), m.Cancel, cue=remark.cue)


def test_a_save_over_64_kib_round_trips(teahouse):
    names = [f"茶杯{'杯' * 40}{number}" for number in range(600)]
    with Client(teahouse.address) as client:
        for name in names:
            client.spawn(name, like="pot", place="pantry")
        client.tick(0.1)
        save = client.save()
        assert len(save.encode()) > 1 << 16
        assert not those(client.restart().things, m.Thing, name=names[0])
        assert set(names) < {thing.name for thing in client.load(save).things}


def test_cjk_and_emoji_round_trip(teahouse):
    with join(teahouse) as client:
        assert client.welcome.title == "茶馆 🍵"
        client.spawn("茶杯", like="pot", place="shop")
        assert until(client, m.Thing).name == client.ask("茶杯").value == "茶杯"
        assert until(client, m.Say, narration=False, to="小明").text == "请喝茶 🍵"
