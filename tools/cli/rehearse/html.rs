//! A rehearsal's report as one page, which runs no script and fetches nothing.

use super::{
    charts, flow,
    text::{self, NO_ENDING, SECTIONS, clock, grouped, percent},
};
use greenroom_rehearsal::report::{Against, Coverage, Ending, Finding, Found, Report, Severity};
use std::fmt::{self, Display};

/// Whatever comes from a scenario goes through this.
pub struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quick_xml::escape::escape(self.0))
    }
}

pub fn each<T>(items: impl IntoIterator<Item = T>, markup: impl FnMut(T) -> String) -> String {
    items.into_iter().map(markup).collect()
}

pub fn page(report: &Report) -> String {
    let has_faults = report.findings.iter().any(|it| it.severity == Severity::Fault);
    let findings = |severity| {
        let own: Vec<&Finding> =
            report.findings.iter().filter(|it| it.severity == severity).collect();
        let title =
            SECTIONS.iter().find(|(own, _)| *own == severity).map_or("", |(_, title)| title);
        let group = |alike: &[&Finding]| match severity {
            Severity::Fault => each(alike, |it| finding(it)),
            _ => format!(
                "<details{}><summary>{} ({})</summary>{}</details>",
                if alike.len() <= 5 { " open" } else { "" },
                alike[0].kind,
                alike.len(),
                each(alike, |it| finding(it))
            ),
        };
        (title, each(own.chunk_by(|a, b| a.kind == b.kind), group))
    };
    let sample = match &report.paths {
        it if it.is_estimate => {
            format!("An estimate, from the first {} stories.", grouped(it.sample))
        }
        _ => "Of every story.".into(),
    };
    let sections = [
        findings(Severity::Fault),
        ("Against the old scenario", each(&report.against, against)),
        ("Found", each(&report.found, found)),
        (
            "Endings",
            format!(
                "<p>The whisker on each bar is its 95% interval.</p>{}{}",
                charts::endings(report),
                each(&report.endings, ending)
            ),
        ),
        (
            "Common paths",
            format!(
                "<p>The beats that best tell one story from another, in the order that they came. {sample}</p>{}",
                flow::chart(&report.paths)
            ),
        ),
        ("Length", format!("<p>{}.</p>{}", text::length(report), charts::lengths(report))),
        ("Coverage", each(&report.coverage, |it| coverage(it, report.stories))),
        (
            "Plans",
            each(&report.plans, |it| {
                format!("<h3>{}</h3>{}", Text(&it.name), charts::plan(it, report.stories))
            }),
        ),
        findings(Severity::Note),
        findings(Severity::Gap),
    ];
    let sections = sections.iter().filter(|(_, body)| !body.is_empty() && report.stories > 0);
    let anchor = |title: &str| title.to_lowercase().replace(' ', "-");
    let body = format!(
        r#"<header><h1>{title}</h1><p>{heading}. Distinct stories: {distinct}.</p><p class="verdict {class}">{verdict}</p><nav>{links}</nav></header>
<main>{body}</main>"#,
        title = Text(&report.title),
        heading = text::heading(report),
        distinct = text::distinct(report),
        class = if has_faults { "bad" } else { "good" },
        verdict = text::verdict(report),
        links = each(sections.clone(), |(title, _)| format!(
            r##"<a href="#{}">{title}</a> "##,
            anchor(title)
        )),
        body = each(sections, |(title, body)| format!(
            "\n<section id=\"{}\"><h2>{title}</h2>{body}</section>",
            anchor(title)
        )),
    );
    document(&report.title, &body)
}

/// What takes the place of an earlier page when a rehearsal cannot be held.
pub fn failure(why: &str) -> String {
    let body = format!(
        r#"<header><h1>No report</h1><p class="verdict bad">The rehearsal could not be held</p></header><main><section><pre>{}</pre></section></main>"#,
        Text(why)
    );
    document("No report", &body)
}

/// `Kind::ReportPage` knows a page by the end of its title.
fn document(title: &str, body: &str) -> String {
    format!(
        r#"<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}: a rehearsal</title><style>{style}</style></head><body>
{body}</body></html>
"#,
        title = Text(title),
        style = include_str!("report.css"),
    )
}

fn ending(ending: &Ending) -> String {
    let name = Text(ending.name.as_deref().unwrap_or(NO_ENDING));
    each(&ending.example, |it| {
        format!("\n<p>To see <b>{name}</b></p><pre>{}</pre>", Text(&it.command))
    })
}

fn finding(finding: &Finding) -> String {
    format!(
        "\n<article{}><p><b>{}</b>{} {}</p><p class=\"message\">{}</p><pre>{}</pre>{}</article>",
        if finding.severity == Severity::Fault { " class=\"bad\"" } else { "" },
        finding.kind,
        text::extent(finding),
        each(&finding.at, |it| format!("<code>{}</code>", Text(it))),
        Text(&finding.message),
        Text(&finding.example.command),
        each(&finding.test, |it| format!("<pre>{}</pre>", Text(it))),
    )
}

fn coverage(coverage: &Coverage, stories: u64) -> String {
    let rows = each(&coverage.items, |it| {
        let (class, share) = if it.stories == 0 {
            (" class=\"never\"", "never".into())
        } else {
            ("", percent(it.stories as f64 / stories as f64))
        };
        format!(
            "\n<tr{class}><td>{}</td><td><code>{}</code></td><td class=\"figure\">{share}</td></tr>",
            Text(&it.name),
            Text(&it.at)
        )
    });
    let (kind, covered, all) = (coverage.kind, coverage.covered, coverage.items.len());
    format!(
        r#"<details><summary><span class="kind">{kind}s</span><meter value="{covered}" max="{all}"></meter> {covered} of {all}</summary><table><tr><th>{kind}</th><th>where</th><th class="figure">stories</th></tr>{rows}</table></details>"#
    )
}

fn found(found: &Found) -> String {
    let examples = each(&found.examples, |it| {
        format!("<p>At {}</p><pre>{}</pre>", clock(it.seconds), Text(&it.command))
    });
    format!("<p>{}</p>{examples}", Text(&text::found(found)))
}

fn against(against: &Against) -> String {
    let endings = each(&against.endings, |it| {
        let cells = each([&it.before, &it.after], |it| {
            format!(
                "<td class=\"figure\">{} <small>({})</small></td>",
                percent(it.share),
                text::interval(it)
            )
        });
        format!("<tr><td>{}</td>{cells}</tr>", Text(it.name.as_deref().unwrap_or(NO_ENDING)))
    });
    let turned = each(
        [("Now seen", &against.gained), ("No longer seen", &against.lost)],
        |(title, items)| match items.is_empty() {
            true => String::new(),
            false => format!(
                "<h3>{title}</h3><ul>{}</ul>",
                each(items, |it| format!("<li>{}</li>", Text(it)))
            ),
        },
    );
    let first = each(&against.first_difference, |it| {
        let [before, after] =
            [&it.before, &it.after].map(|it| Text(it.as_deref().unwrap_or("nothing more")));
        let (seconds, command) = (it.example.seconds, Text(&it.example.command));
        format!(
            "<h3>The first difference is at {seconds} s</h3><pre>was: {before}\nis:  {after}</pre><pre>{command}</pre>"
        )
    });
    format!(
        r#"<p>{}.</p><table><tr><th>ending</th><th class="figure">was</th><th class="figure">is</th></tr>{endings}</table>{first}{turned}"#,
        text::changed(against)
    )
}
