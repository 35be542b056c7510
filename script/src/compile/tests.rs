//! A scenario's own tests.

use super::{moves, opening};
use greenroom_narrative::Ending;
use greenroom_runtime::compiled::{Check, Compiled, Expectation, Test};
use greenroom_syntax::{
    Attribute, Context, Element, Luck, Problem, Report, Scope, Span, Text, fold, parse_number,
    parse_percentage, parse_seeds, tidy,
};

use std::{collections::HashSet, ops::RangeInclusive};

const DEFAULT_SEEDS: RangeInclusive<u64> = 1..=100;

pub(super) fn read(cx: Context, root: &Element, scenario: &Compiled) -> Vec<Test> {
    let (mut names, mut tests) = (HashSet::new(), Vec::new());
    for element in root.all("test") {
        let name = element.tidied("name").unwrap_or_default();
        if let Some(text) = element.get("name").filter(|_| !names.insert(name.clone())) {
            cx.report.taken("a test", &name, text.span());
        }
        if element.all("expect").next().is_none() {
            let message = "this test expects nothing, so it cannot fail";
            cx.report.add(Problem::Missing, element.span, message).hint("add an <expect>");
        }
        let seeds = element
            .get("seeds")
            .and_then(|it| cx.parsed(it, "a range of seeds", parse_seeds(&it.value)));
        let [jitter, fail_cues] = ["jitter", "fail_cues"].map(|name| {
            element
                .get(name)
                .and_then(|it| cx.parsed(it, "a percentage", parse_percentage(&it.value)))
                .unwrap_or(0)
        });
        if scenario.is_endless() && !element.has("for") {
            let message = "the story has no length, so this test might never be over";
            cx.report
                .add(Problem::Missing, element.span, message)
                .hint("say how long to play it, as in for=\"10m\"");
        }
        let length =
            cx.duration(element, "for").map_or(scenario.length, |it| it.min(scenario.length));
        let test = Test {
            length,
            roughness: greenroom_world::Roughness { jitter, fail_cues },
            name,
            seeds: seeds.unwrap_or(DEFAULT_SEEDS),
            givens: element.all("given").filter_map(|given| opening::given(cx, given)).collect(),
            moves: moves::moves(cx, element),
            expectations: element
                .all("expect")
                .flat_map(|expect| expectations(cx, &scenario.endings, expect))
                .collect(),
        };
        for (player, text) in element.all("player").filter_map(|it| Some((it, it.get("at")?))) {
            if cx.duration(player, "at").is_some_and(|tick| tick > length) {
                let message = "the story is over by then, so this move is never made";
                cx.report.add(Problem::OutOfRange, text.span(), message);
            }
        }
        tests.push(test);
    }
    tests
}

/// One for each thing that the element checks.
fn expectations(cx: Context, endings: &[Ending], element: &Element) -> Vec<Expectation> {
    let checks = || element.attributes.iter().filter(|attribute| attribute.name != "share");
    if checks().next().is_none() && !element.garbled {
        let hint = "add story, never, finally, always or ending";
        cx.report.add(Problem::Missing, element.span, "this expects nothing").hint(hint);
    }
    let share = element.get("share").and_then(|text| share(cx, text));
    let expectation = |attribute: &Attribute| {
        let text = format!("{}=\"{}\"", attribute.name, tidy(&attribute.value.value));
        Some(Expectation {
            check: check(cx, endings, &attribute.name, &attribute.value)?,
            share: share.clone(),
            text,
            origin: cx.report.origin(attribute.span),
        })
    };
    checks().filter_map(expectation).collect()
}

fn check(cx: Context, endings: &[Ending], kind: &str, text: &Text) -> Option<Check> {
    match kind {
        "story" | "never" => {
            let sequence = cx.sequence(text, Scope::default())?;
            Some(Check::Story { sequence, happens: kind == "story" })
        }
        "finally" => cx.condition(text, &Scope::default(), Luck::Barred).map(Check::Finally),
        "always" => cx.condition(text, &Scope::default(), Luck::Barred).map(Check::Always),
        "ending" if text.words().next().is_none() => {
            cx.bad_value(text, "an ending", "name one, or write none for the clock running out")
        }
        "ending" => {
            let called = |(name, span)| endings_called(cx.report, endings, name, span);
            Some(Check::Ending(text.words().flat_map(called).collect()))
        }
        _ => None,
    }
}

fn endings_called(report: &Report, endings: &[Ending], name: &str, span: Span) -> Vec<Option<u32>> {
    let key = fold(name);
    let called = (0..).zip(endings).filter(|(_, ending)| fold(&ending.name) == key);
    let mut found = Vec::from_iter(called.map(|(index, _)| Some(index)));
    found.extend((key == "none").then_some(None));
    if found.is_empty() {
        report.no_such("ending", name, span, endings.iter().map(|ending| &*ending.name));
    }
    found
}

fn share(cx: Context, text: &Text) -> Option<RangeInclusive<f64>> {
    let percent = |part: &str| {
        parse_number(part.trim().strip_suffix('%')?.trim())
            .filter(|share| (0.0..=100.0).contains(share))
    };
    let words = tidy(&text.value).to_ascii_lowercase();
    // A hair is less than one seed in any run that could finish.
    let hair = 1e-10;
    let bounded = |word: &str| words.strip_prefix(word).and_then(percent);
    let range = match words.split_once("..") {
        Some((least, most)) => percent(least).zip(percent(most)),
        None => None
            .or(bounded("at least").map(|least| (least, 100.0)))
            .or(bounded("at most").map(|most| (0.0, most)))
            .or(bounded("over").map(|least| (least + hair, 100.0)))
            .or(bounded("under").map(|most| (0.0, most - hair)))
            .or(percent(&words).map(|share| (share, share))),
    };
    match range {
        Some((least, most)) if least <= most => Some(least..=most),
        _ => cx.bad_value(text, "a share", "write it as in 20%..60%, at least 90% or at most 5%"),
    }
}
