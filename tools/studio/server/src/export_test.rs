//! What has just happened, as a `<test>`.

use crate::{WatchedFiles, timeline::Timeline};
use greenroom_play::Premise;
use greenroom_runtime::{
    Scenario, Story,
    compiled::{Move, Trigger},
};
use greenroom_script::{Kept, escaped};
use greenroom_world::{InputMessage, Tick};
use serde_json::{Value, json};

/// How many of the latest acts it expects.
const ACTS: usize = 8;

pub(crate) struct ExportedTest {
    xml: String,
    /// The file that has the scenario's last test, or else its first file.
    path: String,
    /// That file's text as it was compiled.
    text: String,
    /// Why it does not pass as the scenario stands.
    flaw: Option<String>,
}

fn xml(timeline: &Timeline, premise: &Premise, story: &Story, name: &str) -> String {
    let (compiled, roster) = (story.scenario().compiled(), story.world().roster());
    let ((opening, inputs), next) = (timeline.start(), story.next_tick());
    let seconds = |ticks: Tick| (compiled.model.seconds(ticks) * 1000.0).round() / 1000.0;
    let roughness = story.world().roughness.attributes();
    let mut xml = format!(
        "  <test name=\"{}\" seeds=\"{}\"{roughness}>\n",
        escaped(name.trim()),
        story.seed()
    );
    let test = compiled.tests.iter().find(|it| Some(&it.name) == premise.test.as_ref());
    for given in test.iter().flat_map(|it| &it.givens) {
        xml += &format!("    <given effect=\"{}\"/>\n", escaped(&given.effect.source.text));
    }
    for (tick, input) in inputs.iter().take_while(|(tick, _)| *tick < next) {
        if let InputMessage::Attempt(greenroom_world::Attempt { act, instant: false }) =
            &input.message
            && compiled.player_act(roster, act).is_ok()
        {
            xml += &format!("    <player at=\"{}s\" does=\"{}\"/>\n", seconds(*tick), escaped(act));
        }
    }
    for Move { trigger, on, does, .. } in opening.moves() {
        let when = match trigger {
            Trigger::At(tick) => format!("at=\"{}s\"", seconds(*tick)),
            Trigger::Every(ticks) => format!("every=\"{}s\"", seconds(*ticks)),
            Trigger::Shown(ticks) => {
                xml += &format!(
                    "    <player answers=\"{}\" after=\"{}s\"/>\n",
                    escaped(does),
                    seconds(*ticks)
                );
                continue;
            }
            Trigger::After(_, ticks) => {
                let on = escaped(on.as_deref().unwrap_or_default());
                format!("on=\"{on}\" after=\"{}s\"", seconds(*ticks))
            }
        };
        xml += &format!("    <player {when} does=\"{}\"/>\n", escaped(does));
    }
    let step = |entry: &Value| match (entry["type"].as_str()?, entry["act"].as_str()?) {
        ("done" | "answered", act) => Some(escaped(act)),
        ("failed", act) => Some(format!("failed {}", escaped(act))),
        _ => None,
    };
    let mut steps: Vec<String> =
        timeline.script.before(next).rev().filter_map(step).take(ACTS).collect();
    steps.reverse();
    if !steps.is_empty() {
        xml += &format!("    <expect story=\"{}\"/>\n", steps.join(";\n                   "));
    }
    if story.is_over() {
        xml += &format!("    <expect ending=\"{}\"/>\n", story.ending().unwrap_or("none"));
    }
    xml + "  </test>\n"
}

/// Before the root's end tag, with the file's own line ends.
fn inserted(text: &str, xml: &str) -> String {
    let (before, after) = text.split_at(text.rfind("</scenario").unwrap_or(text.len()));
    let xml = format!("\n{xml}").replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" });
    [before, &xml, after].concat()
}

fn try_out(scenario: &Scenario, (path, text): (&str, &str), name: &str) -> Result<(), String> {
    let mut kept = Kept::of(scenario.compiled());
    kept.sources.iter_mut().filter(|(own, _)| own == path).for_each(|it| it.1 = text.into());
    let tested = greenroom_script::load(kept.first(), &kept).map_err(|error| error.brief())?;
    let is_new = |it: &greenroom_runtime::Test| scenario.tests().all(|old| old.name() != it.name());
    let test = tested
        .tests()
        .find(is_new)
        .ok_or(format!("there is nowhere in {path} to put \"{name}\""))?;
    let verdict = test.run(test.seeds());
    let failure = verdict.failures().into_iter().next().map(|it| it.message);
    verdict.error().map(|(_, error)| error.brief()).or(failure).map_or(Ok(()), Err)
}

pub(crate) fn draft(
    scenario: &Scenario,
    (timeline, premise): (&Timeline, &Premise),
    story: &Story,
    name: &str,
) -> ExportedTest {
    let compiled = scenario.compiled();
    let last =
        compiled.tests.last().and_then(|test| test.expectations.first()).map(|it| &*it.origin.file);
    let (path, text) =
        compiled.sources().find(|(path, _)| last.is_none_or(|it| it == *path)).unwrap_or_default();
    let xml = xml(timeline, premise, story, name);
    let flaw = match xml.contains("<expect") {
        true => try_out(scenario, (path, &inserted(text, &xml)), name).err(),
        false => Some("nothing has happened yet".into()),
    };
    ExportedTest { xml, path: path.into(), text: text.into(), flaw }
}

impl ExportedTest {
    pub(crate) fn describe(&self, watched: &WatchedFiles) -> Value {
        json!({"xml": self.xml, "file": watched.is_on_disk().then_some(&self.path), "flaw": self.flaw})
    }

    pub(crate) fn write(self, watched: &WatchedFiles) -> Result<(), String> {
        self.flaw.map_or(Ok(()), Err)?;
        watched.amend(&self.path, &self.text, |text| inserted(text, &self.xml))
    }
}
