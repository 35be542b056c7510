"""Each limit of docs/limits.md on a scenario, and on the studio, is tried, with a cap on memory and on processor time.

Those on peers are tried in tests/end_to_end/serving, which CI runs under caps too.
"""

import json
import re
import resource
import subprocess
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from conftest import GREENROOM, ROOT, engine, listening, serving, trade

GIGABYTES, SECONDS = 4, 60
ANN = '<place name="hall"/><character name="ann" in="hall" plan="p(me)"/>'
NOD = '<action name="nod" roles="me:character" takes="1s"/>'
FLAG = '<property name="ok" of="world"/>'


def many(count, text):
    """So many of a text, each with its number for `#` and the next for `@`."""
    return "".join(text.replace("#", str(n)).replace("@", str(n + 1)) for n in range(count))


def wrap(body, attributes='length="5s"'):
    return f'<scenario format="1" {attributes}>{body}</scenario>'


def plan(nodes, more="", attributes=""):
    return f'{ANN}{NOD}<plan name="p" roles="me:character" {attributes}>{nodes}</plan>{more}'


def acting(tree):
    action = '<action name="act" roles="me:character" behavior="b"/>'
    return plan('<do action="act(me)"/>', action + tree)


def groot(tree):
    root = f'<root BTCPP_format="4"><BehaviorTree ID="T">{tree}</BehaviorTree></root>'
    behavior = '<behavior name="b" roles="me:character" file="tree.xml"/>'
    return {"scenario.xml": wrap(acting(behavior)), "tree.xml": root}


def includes(count, each):
    files = {f"{n}.xml": wrap(each(n + 1), "") for n in range(count)}
    return {**files, "scenario.xml": wrap(each(0))}


def workbook(part, old, new):
    """A story with the sample workbook, one of whose parts has more put in."""
    with (
        ZipFile(ROOT / "tests/sheets/words.xlsx") as sample,
        ZipFile("words.xlsx", "w", ZIP_DEFLATED) as edited,
    ):
        assert old in sample.read(part)
        for name in sample.namelist():
            edited.writestr(name, sample.read(name).replace(old, new * (name == part) + old))
    return '<strings file="words.xlsx"/>'


def directed(events, goal="world.ok"):
    return f'{FLAG}<place name="hall"/>{events}<director><goal when="{goal}"/></director>'


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (GIGABYTES << 30,) * 2)
    # As much as a program has on Windows.
    resource.setrlimit(resource.RLIMIT_STACK, (1 << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS,) * 2)


def greenroom(story, *arguments):
    files = story if isinstance(story, dict) else {"scenario.xml": wrap(story)}
    for name, text in files.items():
        Path(name).write_text(text)

    command, *flags = arguments or ("run", "--format", "jsonl")
    line = [GREENROOM, command, "scenario.xml", *flags]
    return subprocess.run(line, capture_output=True, text=True, check=False, preexec_fn=cap)


def journal(story, *flags):
    done = greenroom(story, "run", "--format", "jsonl", *flags)
    assert done.returncode == 0, done.stderr[:2000]
    return [json.loads(line) for line in done.stdout.splitlines()]


def limits():
    tables = re.sub(
        r"These bound what a peer.*(?=These are)",
        "",
        (ROOT / "docs/limits.md").read_text(),
        flags=re.DOTALL,
    )
    rows = [row.split("|")[1:3] for row in tables.splitlines() if row.startswith("| ")]
    return {what.strip(): int(n.replace(",", "")) for what, n in rows if n.strip()[0].isdigit()}


def stated(start):
    [most] = [most for what, most in limits().items() if what.startswith(start)]
    return most


# A story of size n plays if n is the limit, and is refused if it is one more.
EXACT = {
    "bytes in a file,": lambda n: " " * (n - len(wrap(""))),
    "includes within": lambda n: includes(n, lambda at: f'<include file="{at}.xml"/>' * (at < n)),
    "files in": lambda n: includes(
        n - 1, lambda at: many((n - 1) * (at == 0), '<include file="#.xml"/>')
    ),
    "elements, brackets": lambda n: plan(
        "<any>" * (n - 3)
        + f'<do action="nod(me)" when="{"(" * 97}true{")" * 97}"/>'
        + "</any>" * (n - 3)
    ),
    "members of a crowd": lambda n: f'<character name="mob" count="{n}"/>',
    "roles, picks": lambda n: f'<action name="a" roles="{many(n, "r#:character ")}"/>',
    "quantifiers within": lambda n: (
        f'<ending name="e" when="{many(n, "some(x# in prop: ")}true{")" * n}"/>'
    ),
    "ticks a second": lambda n: {"scenario.xml": wrap("", f'ticks="{n}"')},
    "ticks in a duration": lambda n: {
        "scenario.xml": wrap(NOD.replace("1s", f"{n}s"), 'ticks="1"')
    },
    "metres in a position": lambda n: f'<place name="far" at="{n} 0"/>',
    "goals, in the list": lambda n: (
        f"{FLAG}<director>"
        + '<goal when="not world.ok"/>' * (n - 10)
        + "<pool>"
        + many(10, '<goal name="g#" roles="a:character" when="world.ok"/>')
        + "</pool></director>"
    ),
    "goals of the pool": lambda n: (
        f'{FLAG}<director><pool most="{n}">'
        '<goal name="g" roles="a:character" when="world.ok"/></pool></director>'
    ),
    "places in a scenario": lambda n: directed(many(n - 1, '<place name="p#"/>')),
    "roles of a goal": lambda n: (
        f'<action name="a" roles="{many(n, "r#:character ")}" interest="1"/>'
    ),
    "ways to fill": lambda n: plan(
        '<do action="nod(me)"/>',
        f'<prop name="pin" count="{n}"/><goal name="g" roles="me:character" done="false">'
        '<task action="take(me, it)" pick="it:prop"/></goal>',
    ),
    "numbers and other values": lambda n: (
        f'<ending name="e" when="true"><line>{"".join(f"[#{at}]" for at in range(n))}</line></ending>'
    ),
    "things in a relation": lambda n: f'<relation name="r" of="{"character " * n}"/>',
    "names in a `during`": lambda n: (
        many(n, '<scene name="s#"/>')
        + plan(
            '<do action="nod(me)"/>',
            f'<reaction on="nod" during="{many(n, "s# ")}" effect="me.place = hall"/>',
        )
    ),
}


def talking(yarn, more=""):
    action = '<include file="a.yarn"/><action name="act" roles="me:character" dialogue="A"/>'
    story = wrap(plan('<do action="act(me)"/>', action + more), 'length="1h"')
    return {"scenario.xml": story, "a.yarn": f"title: A\n---\n{yarn}\n===\n"}


def crowded_project():
    # Links to one file are quick to make, and a file can have only so many.
    for number in range(stated("files that a Yarn") + 2):
        if number % 1000 == 0:
            first = Path(f"f{number}/0")
            first.parent.mkdir()
            first.touch()
        else:
            first.with_name(str(number)).hardlink_to(first)
    return {"scenario.xml": wrap('<include file="a.yarnproject"/>'), "a.yarnproject": "{}"}


def vast_pack():
    with open("scenario.xml", "wb") as pack:
        pack.write(b"greenroom-pack\0")
        pack.truncate(2 * stated("bytes in a [pack]"))
    return {}


# Far enough past the limit, there is an error that gives it.
PAST = {
    "bytes that a workbook": lambda: workbook(
        "xl/sharedStrings.xml", b"</sst>", b"<si><t/></si>" * 20_000_000
    ),
    "bytes in a [pack]": vast_pack,
    "nodes in all dialogues": lambda: talking(
        "<<stop>>\n" * 100_000, many(1000, '<action name="a#" roles="me:character" dialogue="A"/>')
    ),
    "files that a Yarn": crowded_project,
    "detours that": lambda: talking("Hm.\n<<detour A>>"),
    "terms in one use": lambda: (
        many(60, '<define name="d#" is="d@ + d@"/>') + '<define name="d60" is="1"/>'
    ),
    "things in a story": lambda: many(3, '<prop name="pin#x" count="700000"/>'),
    "property values": lambda: (
        many(500, '<property name="p#"/>') + '<character name="mob" count="500000"/>'
    ),
    "combinations": lambda: (
        '<prop name="pin" count="10001"/>'
        '<ending name="e" when="some(a in prop: some(b in prop: false))"/>'
    ),
    "nodes in a behaviour": lambda: acting(
        '<behavior name="b" roles="me:character"><call behavior="b0(me)"/></behavior>'
        + many(
            40,
            '<behavior name="b#" roles="me:character">'
            + '<call behavior="b@(me)"/>' * 2
            + "</behavior>",
        )
        + '<behavior name="b40" roles="me:character"><succeed/></behavior>'
    ),
    "nodes from a behaviour's": lambda: acting(
        '<behavior name="b" roles="me:character"><call behavior="b0(me)"/></behavior>'
        + many(
            3000,
            '<behavior name="b#" roles="me:character"><invert><call behavior="b@(me)"/></invert></behavior>',
        )
        + '<behavior name="b3000" roles="me:character"><succeed/></behavior>'
    ),
    "values and operators": lambda: groot(f'<Script code="a := 1{" + 1" * 100_000}"/>'),
    "events within": lambda: (
        many(3000, '<event name="e#" roles="me:character"><do event="e@(me)"/></event>')
        + '<event name="e3000" roles="me:character"><wait for="1s"/></event>'
    ),
    "plan nodes": lambda: plan(
        '<do action="blink(me)"/><call plan="p(me)"/>',
        '<action name="blink" roles="me:character"/>',
    ),
    "steps that one": lambda: plan('<repeat><do action="nod(me)" done="true"/></repeat>'),
    "reactions that set": lambda: plan(
        '<do action="blink(me)"/>',
        '<action name="blink" roles="me:character"/><reaction on="blink" do="blink(me)"/>',
    ),
    # With a smaller budget they would be spread over ticks.
    "reactions considered": lambda: {
        "scenario.xml": wrap(
            plan(
                '<do action="nod(me)"/>',
                FLAG + '<character name="mob" in="hall" count="6000" plan="p(me)"/>'
                '<reaction on="nod" when="world.ok" effect="world.ok = true"/>',
            ),
            'length="5s" budget="1000000"',
        )
    },
    "bytes of text": lambda: groot(
        """<Sequence><Script code="a := 'x'"/><Repeat num_cycles="60"><Script code="a := a + a"/></Repeat></Sequence>"""
    ),
    "ways to cast events, or": lambda: {
        "scenario.xml": wrap(
            '<place name="hall"/><prop name="pin" in="hall" count="102"/>'
            '<event name="e" roles="a:prop b:prop c:prop" trigger="a.place == hall"><wait for="1s"/></event>',
            'length="5s" budget="1000000"',
        )
    },
}


@pytest.mark.parametrize("what", EXACT)
def test_a_story_at_the_limit_plays_and_one_past_it_is_refused(what):
    assert journal(EXACT[what](stated(what)))[-1]["type"] == "end"
    done = greenroom(EXACT[what](stated(what) + 1))
    assert (done.returncode, str(stated(what)) in done.stderr, ".xml" in done.stderr) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize("what", PAST)
def test_a_story_far_past_the_limit_gets_an_error(what):
    done = greenroom(PAST[what]())
    assert done.returncode == 2, done.stderr[:2000]
    assert str(stated(what)) in done.stderr or "no story time" in done.stderr, done.stderr[:2000]


def test_one_far_cell_does_not_swell_a_long_sheet_past_the_limit():
    rows = "<row><c><v>1</v></c></row>" * 200_000
    rows += '<row r="300000"><c r="ALK300000"><v>1</v></c></row>'
    done = greenroom(workbook("xl/worksheets/sheet1.xml", b"</sheetData>", rows.encode()))
    assert done.returncode == 2 and str(stated("bytes in a file,")) in done.stderr, done.stderr


def test_the_combinations_of_an_events_roles_are_limited_only_if_it_has_a_trigger():
    def checked(props, trigger):
        event = f'<event name="e" roles="a:prop b:prop" {trigger}><wait for="1s"/></event>'
        return greenroom(f'{FLAG}<prop name="pin" count="{props}"/>{event}', "check")

    most = stated("combinations")
    side, trigger = round(most**0.5), 'trigger="world.ok"'
    assert (checked(side, trigger).returncode, checked(side + 1, "").returncode) == (0, 0)
    done = checked(side + 1, trigger)
    assert done.returncode == 2 and str(most) in done.stderr, done.stderr


def test_a_story_with_no_length_stops_at_the_last_tick():
    last = journal({"scenario.xml": wrap("", 'length="none" ticks="1000"')}, "--for", "400h")[-1]
    assert (last["type"], round(last["t"] * 1000)) == ("end", stated("ticks in a duration"))


def acts(entries, kind="done"):
    return [entry["act"] for entry in entries if entry["type"] == kind]


def reached(entries):
    """The limits that a journal says were reached, each with its figure."""
    return {(it["limit"], it["most"]) for it in entries if it["type"] == "limit"}


def vast_decision(most):
    story = plan(
        '<do action="nod(me)" pick="a:prop b:prop" when="a != a"/>',
        '<prop name="pin" in="hall" count="9000"/>',
    )
    return reached(journal(story)) == {("search_nodes", most)}


def too_many_wordings(_):
    line = '<line by="me">' + "{a|b|c|d}" * 20 + "</line>"
    story = plan(
        '<do action="say(me)"/>', f'<action name="say" roles="me:character">{line}</action>'
    )
    done = greenroom(story, "strings", "--voice")
    return done.returncode == 2 and "2000000" in done.stderr


def endless_text(most):
    story = talking('<<set $a = "é">>\n' + "<<set $a = $a + $a>>\n" * 60)
    return reached(journal(story)) == {("text_bytes", most)}


def endless_search(_):
    story = plan('<do action="nod(me)"/><call plan="p(me)"/>', attributes='search="full"')
    return "200 recursive calls" in json.dumps(journal(story))


def owed_reactions(most):
    story = plan(
        '<do action="nod(me)"/>',
        '<character name="mob" in="hall" count="500" plan="p(me)"/><action name="tut" roles="me:character at:character" takes="40ms"/>'
        '<reaction for="ann" on="nod(?x)" do="tut(me, x)"/>',
    )
    return sum(act.startswith("tut") for act in acts(journal(story))) == most


def endless_hunt(most):
    rooms = (
        many(500, '<place name="p#" size="1 1"/><way between="p# p@"/>')
        + '<place name="p500"/><way between="hall p0"/>'
    )
    more = '<character name="bo" in="p500"/><given effect="believes(ann, bo.place) = unknown"/><action name="hug" roles="me:character it:character" at="it"/>'
    entries = journal(
        {"scenario.xml": wrap(plan('<do action="hug(me, bo)"/>', rooms + more), 'length="1h"')}
    )
    return (
        acts(entries, "failed") == ["hug(ann, bo)"]
        and sum(it["type"] == "moved" for it in entries) <= most + 1
    )


def waiting_attempts(most):
    Path("moves.xml").write_text(
        f'<moves format="1">{many(most + 9, """<player at="1s" does="nod(bo)"/>""")}</moves>'
    )
    story = f'{NOD}<character name="bo"/><player is="bo"/>'
    done = greenroom(story, "run", "--player", "moves.xml")
    entries = journal(story, "--player", "moves.xml") if done.returncode == 0 else []
    return str(most) in done.stderr and (
        done.returncode == 2 or reached(entries) == {("attempts", most)}
    )


def counted(most):
    def is_planned(target):
        events = '<property name="n" of="world" type="number"/><character name="ann" in="hall"/>'
        events += (
            '<event name="e" roles="me:character" effect="world.n += 1"><wait for="1s"/></event>'
        )
        return any(
            it["type"] == "planned" for it in journal(directed(events, f"world.n == {target}"))
        )

    return is_planned(most // 4) and not is_planned(most * 100)


def pigeons(count):
    """There is no plan, and no search can soon tell."""
    body = '<kind name="hole" is="prop"/><property name="full" of="hole"/><property name="housed"/><character name="ann" in="hall"/>'
    body += many(
        count, '<character name="bird#" in="hall"/><prop name="hole#" kind="hole" in="hall"/>'
    )
    body += '<relation name="fits" of="character hole"/><given effect="for every c in character: for every h in hole: fits(c, h) = chance(0.8)"/>'
    body += '<event name="perch" roles="me:character it:hole" when="fits(me, it) and not it.full" effect="it.full = true; me.housed = true"><wait for="1s"/></event>'
    return directed(body, "every(c in character: c.housed)")


def hopeless_search(most):
    entries = journal({"scenario.xml": wrap(pigeons(24), 'length="1m"')})
    return [it["type"] for it in entries] == ["limit", "no_plan", "end"] and reached(entries) == {
        ("director_work", most)
    }


def hopeless_ruling(most):
    """With the spare hole there is a plan, and without it the search would not end."""
    more = '<action name="stuff" roles="me:character it:hole" effect="it.full = true"><instead action="nod(me)"/></action>'
    more += NOD + '<prop name="spare" kind="hole" in="hall"/><player may="stuff"/>'
    # The director is slow, so that no bird has taken a hole by the time of the ruling.
    body = pigeons(12).replace("<director>", '<director budget="1">')
    story = {"scenario.xml": wrap(body + more, 'length="20s"')}
    entries = journal(story, "--move", "0s stuff(player, spare)")
    return "nod(player)" in acts(entries) and ("ruling_work", most) in reached(entries)


def outrun_ruling(most):
    """Only the candle will do, and one taper, which is another in each tick."""
    body = '<kind name="light" is="prop"/><property name="broken" of="light"/><property name="turn" of="thing" type="number"/>'
    body += '<prop name="candle" kind="light" in="hall"/><character name="cat" in="hall" plan="prowl(me)"/>'
    body += "".join(
        f'<prop name="taper_{it}" kind="light" in="hall" set="turn = {it}"/>'
        for it in range(1, 900)
    )
    body += '<action name="step" roles="me:character" takes="30ms" effect="me.turn += 1"/>'
    body += (
        '<plan name="prowl" roles="me:character"><repeat><do action="step(me)"/></repeat></plan>'
    )
    body += '<action name="smash" roles="me:character it:light" effect="it.broken = true"><instead action="nod(me)"/></action>'
    body += NOD + '<player may="smash"/>'
    body += '<event name="read" roles="it:light" cost="1 + it.turn" when="not it.broken and (it == candle or it.turn == cat.turn)" effect="world.ok = true"><wait for="1m"/></event>'
    story = {"scenario.xml": wrap(directed(body), 'length="25s" budget="20"')}
    entries = journal(story, "--move", "10s smash(player, candle)")
    return "nod(player)" in acts(entries) and ("ruling_tries", most) in reached(entries)


def crowd_casts(_):
    events = '<character name="mob" in="hall" count="400"/><property name="keen"/><event name="e" roles="a:character b:character c:character" '
    events += (
        'when="a.keen and b.keen and c.keen" effect="world.ok = true"><wait for="1s"/></event>'
    )
    events += '<event name="f" roles="a:character b:character c:character" when="world.ok" effect="a.keen = true"><wait for="1s"/></event>'
    return any(
        it["type"] == "no_plan"
        for it in journal({"scenario.xml": wrap(directed(events), 'length="1m"')})
    )


def wide_policy(_):
    events = '<character name="ann" in="hall"/><prop name="pin" in="hall" count="300"/><player may="swap"/><action name="swap" roles="me:character a:prop b:prop c:prop"/>'
    events += (
        '<event name="e" roles="me:character" effect="world.ok = true"><wait for="3s"/></event>'
    )
    return greenroom(directed(events), "plan", "--policy").returncode == 0


def interceptors(_):
    page = (ROOT / "docs/mediation.md").read_text()
    body = "".join(block.split("```")[0] for block in page.split("```xml\n")[1:])
    story = {
        "scenario.xml": wrap(
            body + '<character name="staff" kind="maid" in="hall" count="3000"/>', 'length="20s"'
        )
    }
    return "burn(heir, will)" not in acts(journal(story, "--move", "1s burn(heir, will)"))


def bystanders(most):
    """Each maid would ruin the speech by stepping in, but for the last and furthest."""

    def played(maids):
        body = '<property name="dead"/><property name="deft"/><kind name="maid" is="character"/><player is="sam" may="shoot"/>'
        body += (
            '<character name="sam" in="hall" at="0 0"/><character name="boss" in="hall" at="1 0"/>'
        )
        body += many(maids - 1, '<character name="maid#" kind="maid" in="hall" at="0 1"/>')
        body += '<character name="mina" kind="maid" in="hall" at="0 2" set="deft = true"/>'
        body += '<action name="shoot" roles="me:character it:character" effect="it.dead = true"><intercept by="m:maid" action="jostle(m)"/></action>'
        body += '<action name="jostle" roles="me:character" effect="boss.dead = not me.deft"/>'
        body += '<event name="speech" when="not boss.dead" effect="world.ok = true"><wait for="40s"/></event>'
        entries = journal(directed(body), "--move", "1s shoot(sam, boss)")
        return acts(entries)[0], reached(entries)

    return (played(most), played(most + 1)) == (
        ("jostle(mina)", set()),
        ("shoot(sam, boss)", {("interceptors", most)}),
    )


def many_threats(most):
    events = '<place name="study"/><way between="hall study"/><property name="burnt" of="prop"/><character name="ann" in="hall"/><character name="bo" in="hall"/>'
    events += (
        f'<prop name="leaf" in="study" count="{most + 1}"/><player is="ann" may="go burn"/>{NOD}'
    )
    events += '<action name="burn" roles="me:character it:prop" at="it" effect="it.burnt = true"><intercept by="m:character" action="nod(m)"/></action>'
    events += '<event name="e" effect="world.ok = true"><line by="bo" for="4s">Ahem.</line></event>'
    return reached(journal(directed(events), "--move", "1s go(ann, study)")) == {("threats", most)}


def long_way(most):
    more = '<place name="yard"/><way between="hall yard"/><action name="dig" roles="me:character" effect="length(hall, yard) = now + 9999999"/>'
    return reached(journal(plan('<do action="dig(me)"/>', more))) == {("way_length", most)}


def hearers(_):
    more = '<include library="narrative"/><character name="mob" in="hall" count="300"/><social for="character"/>'
    more += '<action name="steal" roles="me:character" interest="1" values="honesty:-1"/>'
    return any(
        act.startswith("condemn")
        for act in acts(
            journal({"scenario.xml": wrap(plan('<do action="steal(me)"/>', more), 'length="20s"')})
        )
    )


def vast_budget(most):
    """A budget is written in thousands."""
    at, past = (
        greenroom({"scenario.xml": wrap("", f'length="5s" budget="{it}"')})
        for it in (most // 1000, most // 1000 + 1)
    )
    return (at.returncode, past.returncode) == (0, 2) and str(most // 1000) in past.stderr


HANDFUL = 16


def talkers(count, social=""):
    """Ann and enough others to make up so many."""
    cast = '<place name="hall"/><character name="ann" in="hall"/>'
    return cast + many(count - 1, '<character name="c#" in="hall"/>') + f"<social {social}/>"


def facts(count):
    """No fact is about one of a crowd, so each prop is named."""
    fact = '<property name="bright" of="prop"/><fact name="shiny" roles="it:prop" is="it.bright"/>'
    return fact + many(count, '<prop name="pin_#" in="hall"/>')


def attention(cast, most):
    """Only one topic is worth a word, so Ann speaks in the first turn only if she weighs it."""

    def always_speaks(topics, social=""):
        rule = '<rule name="muse" roles="me:character what:fact" appeal="9" when="me == ann and matches(what, shiny(pin_7))"/>'
        story = {"scenario.xml": wrap(talkers(cast, social) + facts(topics) + rule, 'length="1s"')}
        return all(acts(journal(story, "--seed", str(it)), "started") for it in range(1, 6))

    return (
        always_speaks(most)
        and not always_speaks(most + 1)
        and always_speaks(most + 1, f'attention="{most + 1}"')
    )


@contextmanager
def served(body):
    Path("scenario.xml").write_text(wrap(body, 'length="1h"'))
    with serving("serve", "scenario.xml", preexec_fn=cap) as (port, _), engine(port) as wire:
        yield wire


def answer(wire, **question):
    return json.loads(trade(wire, "answer", type="ask", **question).splitlines()[-1])


def value_after(wire, seconds, expression):
    trade(wire, "ticked", type="tick", dt=seconds)
    return answer(wire, expression=expression)["value"]


def wanting(props, task):
    """In a large cast, Ann wants a goal with this task, which no rule has her perform."""
    return (
        talkers(HANDFUL + 1)
        + '<property name="n" of="prop" type="number"/>'
        + many(props, '<prop name="pin_#" in="hall" set="n = #"/>')
        + f'<goal name="shine" roles="me:character" done="false">{task}</goal>'
        '<rule name="muse" roles="me:character what:goal" when="false"/>'
        '<given effect="knows(ann, wants(shine(ann))) = true"/>'
    )


def ways_in_mind(most):
    story = wanting(100, '<task action="rub(me, it)" pick="it:prop" when="it.n at least 0"/>')
    known = "knows(ann, can(rub(ann, it)))"
    close = f"for every it in prop: if {known} then believes(ann, it.n) = -1"
    with served(story + '<action name="rub" roles="me:character it:prop"/>') as wire:
        before = value_after(wire, 300, f"count(it in prop: {known})")
        print(json.dumps({"type": "set", "effect": close}), file=wire)
        after = value_after(wire, 600, f"count(it in prop: {known})")
        return (before, after) == (most, 2 * most)


def ways_tried(most):
    """Each prop makes an open way with one other, and there are eight turns' worth of pairs."""
    props = 2 * round((2 * most) ** 0.5)
    task = f'<task action="rub(me, a, b)" pick="a:prop b:prop" when="a.n + b.n == {props - 1}"/>'
    more = '<action name="rub" roles="me:character a:prop b:prop"/><player is="ann"/>'
    count = "count(a in prop: some(b in prop: knows(ann, can(rub(ann, a, b)))))"
    with served(wanting(props, task) + more) as wire:
        first, last = answer(wire, expression=count)["value"], value_after(wire, 300, count)
        return abs(first - most / props) < 2 and last == props


def talk_tried(most):
    """No cast will do, which cannot be told until both the hearer and the topic are filled."""

    def has_more(topics):
        rule = '<rule name="hint" roles="me:character to:character what:fact" when="me == ann and (to == me or doer(what) == to)"/>'
        with served(
            talkers(HANDFUL + 1) + facts(topics) + rule + '<player is="ann" may=""/>'
        ) as wire:
            return answer(wire)["more"]

    return not has_more(most // HANDFUL - 1) and has_more(most // HANDFUL + 1)


def partial_matches(most):
    """Each who nods and then each who bows make a match."""

    def limits_with(crowd):
        more = f'<character name="mob" count="{crowd}" in="hall" plan="p(me)"/><action name="bow" roles="me:character"/>'
        more += '<action name="hug" roles="me:character it:character"/><pattern name="pair" roles="a:character b:character" story="nod(a); bow(b); hug(a, b)"/>'
        steps = '<do action="nod(me)"/><wait for="1s"/><do action="bow(me)"/>'
        return reached(journal(plan(steps, more)))

    side = round(most**0.5)
    return (limits_with(side - 1), limits_with(side)) == (set(), {("partial_matches", most)})


def in_the_studio(story, *messages):
    Path("scenario.xml").write_text(story)
    with (
        listening("studio", "scenario.xml", "--no-open", preexec_fn=cap) as (port, _, secret),
        engine(port, secret=secret) as wire,
    ):
        return [trade(wire, until, **message) for until, message in messages][-1]


def vast_model(most):
    with Path("ann.glb").open("wb") as model:
        model.truncate(most + 1)
    story = wrap('<character name="ann"/><model for="ann" file="ann.glb"/>')
    return f"limit of {most} bytes" in in_the_studio(
        story, ("inspection", {"type": "inspect", "what": "set"})
    )


def long_script(most):
    body = many(50, '<character name="lead#" plan="p(me)"/>') + NOD.replace(
        "/>", "><line>[me] nods.</line></action>"
    )
    body += '<plan name="p" roles="me:character"><repeat><do action="nod(me)"/></repeat></plan>'
    seeks = [("steered", {"type": "steer", "what": "seek", "t": t}) for t in (3600, most // 100, 0)]
    look = ("inspection", {"type": "inspect", "what": "story", "draft": 0, "from": 0})
    state = in_the_studio(wrap(body, 'length="3h"'), *seeks, look)
    return float(re.search(r'"t":([0-9.]+),"told"', state)[1]) > 1000


OTHERS = {
    "bytes in a file of a model": vast_model,
    "inputs and lines": long_script,
    "acts, or wordings": too_many_wordings,
    "nodes in one search": vast_decision,
    "recursive calls": endless_search,
    "bytes in a text": endless_text,
    "reactions waiting": owed_reactions,
    "places looked in": endless_hunt,
    "acts of one player's": waiting_attempts,
    "values of one number": counted,
    "units of work in one": hopeless_search,
    "units of work in a search": hopeless_ruling,
    "searches for one plan": outrun_ruling,
    "ways to cast events, once": crowd_casts,
    "casts of one of": wide_policy,
    "characters tried": lambda most: interceptors(most) and bystanders(most),
    "casts of an action that": many_threats,
    "metres that an effect": long_way,
    "hearers": hearers,
    "units of work in a `budget`": vast_budget,
    "topics that a character": partial(attention, HANDFUL),
    "the same, in a larger cast": partial(attention, HANDFUL + 1),
    "open ways by one task": ways_in_mind,
    "such ways that the player's": ways_tried,
    "casts tried for each rule": talk_tried,
    "matches of one": partial_matches,
}


@pytest.mark.parametrize("what", OTHERS)
def test_what_is_said_to_happen_at_a_limit_does(what):
    assert OTHERS[what](stated(what))


# These need an engine, so tests/end_to_end/serving/bounds.rs tries them.
SERVED = (
    "different reasons",
    "letters in such",
    "acts that the player is",
    "casts tried for each of",
)


def test_no_limit_goes_untried():
    tried = (*EXACT, *PAST, *OTHERS, *SERVED)
    assert [what for what in limits() if not what.startswith(tried)] == []
