//! Gives libFuzzer's bytes to the reader that `READER` names, and plays whatever loads. `../run` builds and seeds it.

#![no_main]

use greenroom::{Input, Outputs, Scenario, Story};
use greenroom_bridge::Channel;
use greenroom_script::{Pddl, PddlFile};
use std::sync::LazyLock;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("set READER"));
static SITCOM: LazyLock<Scenario> =
    LazyLock::new(|| Scenario::stock("sitcom").expect("it is stock"));

/// A world with a little of everything, for expressions, tables and Yarn to speak of.
const WORLD: &str = r#"<kind name="sleuth" is="character"/><kind name="clue" is="prop"/>
    <property name="trust" type="number"/><property name="alibi" type="place"/><property name="motto" type="text"/>
    <property name="temper" type="calm cross"/><mood name="nervous"/><relation name="gave" of="character clue character"/>
    <place name="hall"/><place name="yard"/><door name="gate" between="hall yard"/><prop name="key" kind="clue" in="hall"/>
    <character name="dot" kind="sleuth" in="hall"/><character name="ann" in="hall"/><player is="dot"/>
    <action name="nod" roles="me:character" takes="1s"><line id="hello" by="me">Hello, [me].</line></action>"#;

/// Plays for a while, with a save on the way, and gives the first answer to each question. An error is a fair outcome.
fn play(mut story: Story) -> Option<()> {
    let (mut out, mut inputs) = (Outputs::new(), Vec::new());
    for turn in 0..4 {
        story.advance(4.0, &inputs, &mut out).ok()?;
        out.entries(&story).for_each(|entry| drop(entry.to_string()));
        out.cues(&story).for_each(drop);
        if turn == 1 && !story.is_over() {
            (story, _) =
                Story::load(story.scenario(), &story.save().ok()?).expect("its own save loads");
        }
        inputs =
            Vec::from_iter(story.choices().into_iter().take(1).map(|it| Input::attempt(it.act)));
    }
    Some(())
}

fn load(first: &str, files: &[(&str, &[u8])]) -> Option<()> {
    let read = |path: &str| files.iter().find(|it| it.0 == path).map(|it| it.1.to_vec());
    let scenario = Scenario::from_files(first, read).map_err(|error| error.to_string()).ok()?;
    drop(scenario.warnings());
    play(Story::new(&scenario, 1))
}

fn in_the_world(more: &str, file: (&str, &[u8])) -> Option<()> {
    let scenario = format!(r#"<scenario format="1">{WORLD}{more}</scenario>"#);
    load("scenario.xml", &[("scenario.xml", scenario.as_bytes()), file])
}

fn yarn(bytes: &[u8]) -> Option<()> {
    let event = r#"<include file="a.yarn" cast="hall"/>
        <event name="e" roles="me:sleuth who:character" planned="false" trigger="times(started e) == 0" dialogue="Start"/>"#;
    load("a.yarn", &[("a.yarn", bytes)]);
    in_the_world(event, ("a.yarn", bytes))
}

fn expression(text: &str) -> Option<()> {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    for attribute in ["when", "effect", "cost"] {
        let event = format!(
            r#"<event name="e" roles="me:character it:clue" {attribute}="{text}"/><director><goal event="e"/></director>"#
        );
        in_the_world(&event, ("", &[]));
    }
    Some(())
}

fn table(bytes: &[u8]) -> Option<()> {
    let name = if bytes.starts_with(b"PK") { "a.xlsx" } else { "a.csv" };
    for element in ["strings", "strings language=\"fr\"", "lengths"] {
        in_the_world(&format!(r#"<{element} file="{name}"/>"#), (name, bytes));
    }
    Some(())
}

/// The domain and the problem have a zero byte between them.
fn pddl(bytes: &[u8]) -> Option<()> {
    let mut files = bytes.splitn(2, |&it| it == 0).map(|bytes| PddlFile { path: "a.pddl", bytes });
    Pddl::read(files.next()?, files.next()?).map(drop).map_err(|it| it.render(false)).ok()
}

/// The text is the save's `story`, and is given a checksum that fits.
fn save(text: &str) -> Option<()> {
    let sealed = greenroom_runtime::stored::sealed(text);
    play(Story::load(&SITCOM, sealed.as_deref().unwrap_or(text)).ok()?.0)
}

fn protocol(bytes: &[u8]) -> Option<()> {
    let mut channel = Channel::open(|| Ok(SITCOM.clone().into()), 1, "");
    channel.write(bytes);
    channel.read(usize::MAX, |_| Some(()))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = std::str::from_utf8(bytes).ok();
    match READER.as_str() {
        "yarn" => yarn(bytes),
        "xml" => load("scenario.xml", &[("scenario.xml", bytes)]),
        "expression" => text.and_then(expression),
        "table" => table(bytes),
        "pddl" => pddl(bytes),
        "save" => text.and_then(save),
        "protocol" => protocol(bytes),
        other => panic!("there is no reader {other}"),
    };
});
