//! A scenario's own tests.

use super::Compiler;
use crate::{
    Check, Expectation, Test,
    attributes::parse_number,
    diagnostics::Problem,
    expr::Luck,
    fold,
    names::Scope,
    parse_seeds,
    template::tidy,
    xml::{Element, Text},
};
use std::{collections::HashSet, ops::RangeInclusive};

const DEFAULT_SEEDS: RangeInclusive<u64> = 1..=100;

impl Compiler<'_> {
    pub(super) fn tests(&mut self) {
        let mut names = HashSet::new();
        for element in self.root.all("test") {
            let (cx, name) =
                (self.cx(), element.get("name").map(|name| tidy(&name.value)).unwrap_or_default());
            if let Some(text) = element.get("name").filter(|_| !names.insert(name.clone())) {
                cx.report.add(
                    Problem::Duplicate,
                    text.span(),
                    format!("there is already a test \"{name}\""),
                    "give this one another name",
                );
            }
            if element.all("expect").next().is_none() {
                cx.report.add(
                    Problem::Missing,
                    element.span,
                    "this test expects nothing, so it cannot fail",
                    "add an <expect>",
                );
            }
            let seeds = element.get("seeds").and_then(|text| {
                parse_seeds(&text.value)
                    .map_or_else(|hint| cx.bad_value(text, "a range of seeds", hint), Some)
            });
            let jitter = element.get("jitter").and_then(|text| {
                crate::parse_jitter(&text.value)
                    .map_or_else(|hint| cx.bad_value(text, "a jitter", hint), Some)
            });
            let test = Test {
                jitter: jitter.unwrap_or(0),
                name,
                seeds: seeds.unwrap_or(DEFAULT_SEEDS),
                givens: element.children.iter().filter_map(|child| self.given(child)).collect(),
                moves: super::moves::moves(cx, element),
                expectations: element
                    .all("expect")
                    .flat_map(|expect| self.expectations(expect))
                    .collect(),
            };
            for (player, text) in element.all("player").filter_map(|it| Some((it, it.get("at")?))) {
                if cx.duration(player, "at").is_some_and(|tick| tick > self.out.length) {
                    let message = "the story's length is over by then, so this move is never made";
                    cx.report.add(Problem::OutOfRange, text.span(), message, "");
                }
            }
            self.out.tests.push(test);
        }
    }

    /// One for each thing that the element checks.
    fn expectations(&self, element: &Element) -> Vec<Expectation> {
        let checks = || element.attributes.iter().filter(|attribute| attribute.name != "share");
        if checks().next().is_none() && !element.garbled {
            self.report.add(
                Problem::Missing,
                element.span,
                "this expects nothing",
                "add story, never, finally, always or ending",
            );
        }
        let share = element.get("share").and_then(|share| self.share(share));
        let expectation = |attribute: &crate::xml::Attribute| {
            let text = format!("{}=\"{}\"", attribute.name, tidy(&attribute.value.value));
            Some(Expectation {
                check: self.check(&attribute.name, &attribute.value)?,
                share: share.clone(),
                text,
                origin: self.report.origin(attribute.span),
            })
        };
        checks().filter_map(expectation).collect()
    }

    fn check(&self, kind: &str, text: &Text) -> Option<Check> {
        let cx = self.cx();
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
            "ending" => Some(Check::Ending(
                text.words().flat_map(|(name, span)| self.endings_called(name, span)).collect(),
            )),
            _ => None,
        }
    }

    fn endings_called(&self, name: &str, span: crate::diagnostics::Span) -> Vec<Option<u32>> {
        let (endings, key) = (&self.out.endings, fold(name));
        let mut found: Vec<_> = (0..)
            .zip(endings)
            .filter(|(_, ending)| fold(&ending.name) == key)
            .map(|(index, _)| Some(index))
            .collect();
        found.extend((key == "none").then_some(None));
        if found.is_empty() {
            self.report.unknown(
                Problem::UnknownName,
                span,
                format!("there is no ending \"{name}\""),
                name,
                endings.iter().map(|ending| &*ending.name),
            );
        }
        found
    }

    fn share(&self, text: &Text) -> Option<RangeInclusive<f64>> {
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
            _ => self.cx().bad_value(
                text,
                "a share",
                "write it as in 20%..60%, at least 90% or at most 5%",
            ),
        }
    }
}
