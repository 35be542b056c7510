"""A rehearsal's files, in the programs that they are for."""

import os
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import duckdb
import pandas

from conftest import example, rehearse, write_dinner

MARKUP = """<script>document.title='run'</script><img/src="x"/onerror='alert(1)'>&amp;"""
FRIENDLESS = ('<given effect="friend(mara, nina) = true"/>', "")


class Page(HTMLParser):
    """A file as Chromium has it, once that has parsed it and run whatever would run."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        browser = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        assert browser, "this needs Chromium"
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        options = ["--headless", "--disable-gpu", "--no-first-run", "--user-data-dir=profile"]
        options += ["--no-sandbox"] * (os.geteuid() == 0)
        command = [browser, *quiet, *options, "--dump-dom", Path(path).resolve().as_uri()]
        self.feed(subprocess.run(command, capture_output=True, text=True, check=True).stdout)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        if self.tags:
            self.texts.append((self.tags[-1], data))


def test_in_a_browser_the_page_has_its_charts_and_names_stay_text():
    written = escape(MARKUP, {'"': "&quot;"})
    write_dinner("old")
    write_dinner(
        "<script>",
        FRIENDLESS,
        ("Dinner for Two", written),
        ("learn her taste", written),
        ("Could you give us a minute?", written),
        ('name="jealousy"', f'name="{written}"'),
        ('ending name="date"', f'ending name="{written}"'),
        ('ending="date"', f'ending="{written}"'),
    )
    options = ["--heckle", "--against", "old", "--find", "take", "--html", "report.html"]
    rehearse("<script>", "--seeds", "1..200", *options, code=1)
    page = Page("report.html")
    assert not {"script", "img", "link", "iframe"} & set(page.tags)
    assert not {"onerror", "src"} & page.attributes
    assert ("title", f"{MARKUP}: a rehearsal") in page.texts and ("h1", MARKUP) in page.texts
    having = {tag for tag, text in page.texts if "<script>" in text}
    assert having >= {"h1", "td", "code", "pre", "p", "li", "text", "title"}
    # Endings, paths, lengths and two plans.
    assert page.tags.count("svg") == 5


def test_that_check_would_notice_markup():
    Path("bad.html").write_text(f"<title>safe</title><h1>{MARKUP.split('<img')[0]}</h1>")
    page = Page("bad.html")
    assert "script" in page.tags and ("title", "run") in page.texts


def test_pandas_and_duckdb_read_the_journals_as_the_manual_does():
    write_dinner("story", ("Could you give us a minute?", '=1+1, "zoë"'))
    report = rehearse("story", "--heckle", "--seeds", "1..200", "--journals", "journals.csv")
    found = {}
    exec(example("python"), found)  # noqa: S102
    endings = {it["name"]: it["stories"] for it in report["endings"]}
    assert dict(found["endings"]) == endings
    assert found["failures"]["ask_out"] == endings["turned_down"]
    table = pandas.read_csv("journals.csv")
    assert list(table.seed.unique()) == list(range(1, 201)) and table.t.dtype == float
    assert """'=1+1, "zoë\"""" in set(table.text)
    assert duckdb.sql("select count(*), max(seed) from 'journals.csv'").fetchall() == [
        (len(table), 200)
    ]


def test_the_recipe_for_ci_passes_a_harmless_change_and_fails_a_softlock():
    def check():
        return subprocess.run(
            ["bash", "check-story.sh", "HEAD"], capture_output=True, text=True, check=False
        )

    Path("check-story.sh").write_text(example("bash"))
    write_dinner("story")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init", "-q"], ["add", "story"], [*author, "commit", "-qm", "Add the story"]):
        subprocess.run(["git", *command], check=True)
    write_dinner("story", ("Dinner tonight?", "Supper?"))
    done = check()
    assert done.returncode == 0 and "stories have changed" in done.stdout, done.stderr
    assert len(ElementTree.parse("reports/tests.xml").findall(".//testcase")) == 4
    write_dinner("story", ('<ending name="turned_down" on="failed ask_out(theo, nina)"/>', ""))
    done = check()
    assert done.returncode == 1 and "4 passed" in done.stdout and "softlock" in done.stdout
