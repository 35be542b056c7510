"""Plurals, numbers and capitals in every language, against Node's Intl."""

import json
import subprocess
from pathlib import Path

import pytest

from conftest import GREENROOM

CLASSES = ["zero", "one", "two", "few", "many", "other"]
NUMBERS = [
    *range(126),
    *[200, 1000, 1001, 1234, 12345, 20000, 100000, 1000000, 2000000, 1234567, -1, -22, -1234567.5],
    *[0.01, 0.1, 0.5, 1.1, 1.5, 1.21, 2.1, 2.5, 3.25, 10.1, 11.11, 0.999, 1.004, 20.996],
]
REGIONAL = [
    *["ar-EG", "ar-MA", "ar-EG-u-nu-latn", "bn-IN", "de-AT", "de-CH", "en-GB", "en-IN", "en-ZA"],
    *["es-419", "es-MX", "fr-CA", "fr-CH", "it-CH", "nl-BE", "pt-AO", "pt-BR", "pt_PT", "sr-Latn"],
    *["uz-Cyrl", "zh-Hans", "zh-Hant-TW", "iw", "in", "tl"],
]
WORDS = ["iğne", "ırmak", "ijs", "élan", "straße", "άλφα", "ёж"]

# For each language that Node has plural rules for: its classes, numbers and capitals.
ORACLE = """
const { numbers, regional, words } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const letters = [..."abcdefghijklmnopqrstuvwxyz"];
const pairs = letters.flatMap((a) => letters.map((b) => a + b));
const codes = [...pairs, ...pairs.flatMap((ab) => letters.map((c) => ab + c))];
const isKnown = (it) => Intl.PluralRules.supportedLocalesOf(it)[0] === it;
const answers = [...codes.filter(isKnown), ...regional].map((tag) => {
  const locale = Intl.getCanonicalLocales(tag.replace("_", "-"))[0];
  const digits = { maximumFractionDigits: 2 };
  const format = (options) => numbers.map(new Intl.NumberFormat(locale, options).format);
  const rules = new Intl.PluralRules(locale, digits);
  const hasNumbers = Intl.NumberFormat.supportedLocalesOf(locale).length > 0;
  return [tag, {
    classes: numbers.map((it) => rules.select(it)),
    grouped: hasNumbers ? format(digits) : null,
    ungrouped: hasNumbers ? format({ ...digits, useGrouping: false }) : null,
    upper: words.join(" ").toLocaleUpperCase(locale),
    capitalised: words.map((it) => it[0].toLocaleUpperCase(locale) + it.slice(1)),
  }];
});
console.log(JSON.stringify(Object.fromEntries(answers)));
"""


@pytest.fixture(scope="module")
def node():
    asked = json.dumps({"numbers": NUMBERS, "regional": REGIONAL, "words": WORDS})
    return json.loads(subprocess.check_output(["node", "-e", ORACLE], input=asked, text=True))


def told(tag, folder):
    """What Greenroom makes of the same numbers and words in a scenario in that language."""
    cases = "|".join(f"{name}={name}" for name in CLASSES)
    line = f"[#it.n: {cases}];[#it.n, grouped];[#it.n, ungrouped];[#it.n]"
    props = [f'<prop name="n{at}" set="n = {n}" in="ann"/>' for at, n in enumerate(NUMBERS)]
    props += [f'<prop name="w{at}" label="{word}" in="ann"/>' for at, word in enumerate(WORDS)]
    steps = [f'<do action="tell(me, n{at})"/>' for at in range(len(NUMBERS))]
    steps += [f'<do action="name(me, w{at})"/>' for at in range(len(WORDS))]
    path = Path(folder, f"{tag}.xml")
    path.write_text(
        f"""<scenario format="1" language="{tag}" title="{" ".join(WORDS)}">
        <property name="n" of="prop" type="number"/><character name="ann" plan="p(me)"/>
        <action name="tell" roles="me:character it:prop"><line>{line}</line></action>
        <action name="name" roles="me:character it:prop"><line>[it]</line></action>
        <plan name="p" roles="me:character">{"".join(steps)}</plan>{"".join(props)}</scenario>""",
        encoding="utf-8",
    )

    def run(*options):
        done = subprocess.run([GREENROOM, "run", path, *options], capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode().splitlines()

    entries = map(json.loads, run("--format", "jsonl"))
    texts = [it["text"].strip("\u2068\u2069") for it in entries if it["type"] == "line"]
    columns = zip(*(it.split(";") for it in texts[: len(NUMBERS)]), strict=True)
    answers = dict(
        zip(["classes", "grouped", "ungrouped", "usual"], map(list, columns), strict=True)
    )
    return {**answers, "upper": run("--for", "1s")[0].strip(), "capitalised": texts[len(NUMBERS) :]}


@pytest.fixture(scope="module")
def ours(node, tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    return {tag: told(tag, folder) for tag in node}


def test_node_knows_the_languages_that_are_asked_about(node):
    assert len(node) > 200
    assert {"lt", "kw", "fil", "pt_PT"} <= node.keys()


# Node 20.20 has CLDR 48, and ICU4X has 49. These are the classes that 49 changed.
NEWER_CLASSES = {
    "gl": lambda n: "many" if n != 0 and n % 1000000 == 0 else None,
    "vi": lambda n: "one" if abs(round(n, 2)) <= 1 else None,
}


def test_each_number_is_of_the_class_that_node_gives(node, ours):
    for tag, answers in node.items():
        newer = NEWER_CLASSES.get(tag, lambda _: None)
        classes = [newer(n) or it for n, it in zip(NUMBERS, answers["classes"], strict=True)]
        assert ours[tag]["classes"] == classes, tag


# Each has the signs that Node writes, and those that Greenroom writes in their place.
OTHER_SIGNS = {
    # CLDR 49 changed these.
    "blo": ("\u00a0", "\u202f"),
    "bn-IN": ("০১২৩৪৫৬৭৮৯", "0123456789"),
    "fr-CH": ("\u202f", "'"),
    "gl": (".", "\u00a0"),
    "tn": ("'", ","),
    "to": (",", "\u00a0"),
    # ICU4X ships no language that has these.
    "dz": ("༠༡༢༣༤༥༦༧༨༩", "0123456789"),
    "gsw": ("\u2212", "-"),
}


@pytest.mark.parametrize("style", ["grouped", "ungrouped"])
def test_each_number_is_written_as_node_writes_it(node, ours, style):
    for tag, answers in node.items():
        signs = str.maketrans(*OTHER_SIGNS.get(tag, ("", "")))
        if answers[style]:
            assert ours[tag][style] == [it.translate(signs) for it in answers[style]], tag


def test_only_english_leaves_digits_ungrouped_unless_asked(ours):
    for tag, answers in ours.items():
        is_english = tag.split("-")[0] == "en"
        assert answers["usual"] == answers["ungrouped" if is_english else "grouped"], tag


# Node can only put a first letter in upper case, which is not how these open a sentence.
TITLES = {("nl", "Ijs"): "IJs", ("nl-BE", "Ijs"): "IJs", ("el", "Αλφα"): "Άλφα"}


def test_capitals_are_those_that_node_gives(node, ours):
    for tag, answers in node.items():
        assert ours[tag]["upper"] == answers["upper"], tag
        titles = [TITLES.get((tag, it), it) for it in answers["capitalised"]]
        assert ours[tag]["capitalised"] == titles, tag
