//! Test results as JUnit XML, which CI services display.

use crate::{BAD_INPUT, TEST_FAILED, test::Outcome};
use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};
use std::io;

/// A report of one error, for a run that came to no results.
pub fn of_error(suite: &str, why: &str) -> io::Result<String> {
    let name = "the scenario loads and its tests run";
    of(suite, &[Outcome { name, seconds: 0.0, code: BAD_INPUT, report: why.into() }])
}

/// XML has no way to write most control characters, which a path or an argument may have.
fn legible(text: &str) -> String {
    let is_illegal = |c| matches!(c, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !"\t\n\r".contains(c);
    text.replace(is_illegal, "\u{fffd}")
}

pub fn of(suite: &str, outcomes: &[Outcome]) -> io::Result<String> {
    let count = |which: fn(u8) -> bool| {
        outcomes.iter().filter(|outcome| which(outcome.code)).count().to_string()
    };
    let (tests, failures, errors) =
        (count(|_| true), count(|code| code == TEST_FAILED), count(|code| code > TEST_FAILED));
    let totals = [("name", suite), ("tests", &tests), ("failures", &failures), ("errors", &errors)];
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
        let cases = |xml: &mut Writer<Vec<u8>>| {
            outcomes.iter().try_for_each(|outcome| case(xml, suite, outcome))
        };
        xml.create_element("testsuite").with_attributes(totals).write_inner_content(cases).map(drop)
    })?;
    Ok(legible(&String::from_utf8_lossy(&xml.into_inner())))
}

fn case(xml: &mut Writer<Vec<u8>>, suite: &str, outcome: &Outcome) -> io::Result<()> {
    let seconds = format!("{:.3}", outcome.seconds);
    let case = xml.create_element("testcase").with_attributes([
        ("name", outcome.name),
        ("classname", suite),
        ("time", &seconds),
    ]);
    if outcome.code == 0 {
        return case.write_empty().map(drop);
    }
    let problem = |xml: &mut Writer<Vec<u8>>| {
        let element =
            xml.create_element(if outcome.code == TEST_FAILED { "failure" } else { "error" });
        let element =
            element.with_attribute(("message", outcome.report.lines().next().unwrap_or_default()));
        element.write_text_content(BytesText::new(&outcome.report)).map(drop)
    };
    case.write_inner_content(problem).map(drop)
}
