//! A rehearsal's report, for a terminal or a log. The page uses these words too.

use greenroom_rehearsal::report::{Against, Finding, Found, Report, Severity, Share};
use std::fmt::Write;

/// So many findings of one kind are printed, unless they are faults. The files have them all.
const OF_A_KIND: usize = 8;
pub const NO_ENDING: &str = "(no ending)";

pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

pub fn counted(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(number), if number == 1 { one } else { many })
}

pub use greenroom_rehearsal::minutes_and_seconds as clock;

/// With as many places as it takes to tell it from none and from all.
pub fn percent(share: f64) -> String {
    let margin = share.min(1.0 - share) * 100.0;
    let places =
        (1..7).find(|&places| margin == 0.0 || margin * 10_f64.powi(places) >= 1.0).unwrap_or(7);
    format!("{:.*}%", places as usize, share * 100.0)
}

pub fn interval(share: &Share) -> String {
    format!("{} to {}", percent(share.interval[0]), percent(share.interval[1]))
}

/// What was played.
pub fn heading(report: &Report) -> String {
    let range = |[first, last]: [u64; 2]| format!("{first}..{last}");
    let done: Vec<String> = report.seeds_done.iter().copied().map(range).collect();
    let seeds = match (report.complete, done.is_empty()) {
        (true, _) => format!("seeds {}", range(report.seeds)),
        (_, true) => format!("none of seeds {}", range(report.seeds)),
        _ => format!("only seeds {} of {}", done.join(", "), range(report.seeds)),
    };
    let player = if report.heckled { "a heckler" } else { "no player" };
    let rough = [(report.jitter_percent, "jitter"), (report.fail_cues_percent, "of cues failed")]
        .into_iter()
        .filter(|&(it, _)| it > 0);
    format!(
        "{} ({seeds}), with {player}{}",
        counted(report.stories, "story", "stories"),
        String::from_iter(rough.map(|(it, what)| format!(" and {it}% {what}")))
    )
}

pub fn length(report: &Report) -> String {
    let it = &report.length;
    let [shortest, longest, median, most] =
        [it.shortest, it.longest, it.median.into(), it.percentile_95.into()].map(clock);
    format!("{shortest} to {longest}; half are over by {median}, and 95% by {most}")
}

pub fn distinct(report: &Report) -> String {
    match &report.distinct_stories {
        it if it.is_estimate => {
            format!("about {} (an estimate, within 3% or so)", grouped(it.count))
        }
        it => grouped(it.count),
    }
}

pub fn verdict(report: &Report) -> String {
    let count =
        |severity| report.findings.iter().filter(|it| it.severity == severity).count() as u64;
    let faults = Some(count(Severity::Fault))
        .filter(|&it| it > 0)
        .map_or("No faults".into(), |it| counted(it, "fault", "faults"));
    format!(
        "{faults}, {} and {}",
        counted(count(Severity::Note), "note", "notes"),
        counted(count(Severity::Gap), "gap in coverage", "gaps in coverage")
    )
}

pub const SECTIONS: [(Severity, &str); 3] =
    [(Severity::Gap, "Never seen"), (Severity::Note, "Notes"), (Severity::Fault, "Faults")];

/// How many stories had a trouble, if the finding is of one.
pub fn extent(finding: &Finding) -> String {
    let is_a_trouble = finding.severity == Severity::Note || finding.test.is_some();
    if is_a_trouble {
        format!(" in {}", counted(finding.stories, "story", "stories"))
    } else {
        String::new()
    }
}

pub fn of(report: &Report) -> String {
    let mut text = String::new();
    write(&mut text, report).expect("a string takes whatever it is given");
    // A name or a line must not be able to command the terminal.
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

fn write(text: &mut String, report: &Report) -> std::fmt::Result {
    writeln!(text, "{}: {}", report.title, heading(report))?;
    if report.stories == 0 {
        return Ok(());
    }
    writeln!(text, "\nEndings, with 95% intervals")?;
    let name = |name: &Option<String>| name.clone().unwrap_or(NO_ENDING.into());
    let width = report.endings.iter().map(|it| name(&it.name).chars().count()).max().unwrap_or(0);
    for ending in &report.endings {
        let share = &ending.share;
        writeln!(
            text,
            "  {:width$} {:>7}  {:<18} {:>9}",
            name(&ending.name),
            percent(share.share),
            interval(share),
            grouped(share.stories),
        )?;
        ending.example.iter().try_for_each(|it| writeln!(text, "    to see it: {}", it.command))?;
    }
    writeln!(
        text,
        "\nLength: {}\nDistinct stories: {}\n\nCoverage",
        length(report),
        distinct(report)
    )?;
    for coverage in &report.coverage {
        writeln!(
            text,
            "  {:<11} {:>4} of {}",
            format!("{}s", coverage.kind),
            coverage.covered,
            coverage.items.len()
        )?;
    }
    for (severity, title) in SECTIONS {
        let findings: Vec<&Finding> =
            report.findings.iter().filter(|it| it.severity == severity).collect();
        if !findings.is_empty() {
            writeln!(text, "\n{title}")?;
        }
        for alike in findings.chunk_by(|a, b| a.kind == b.kind) {
            let shown = if severity == Severity::Fault { alike.len() } else { OF_A_KIND };
            alike.iter().take(shown).try_for_each(|it| write_finding(text, it))?;
            if alike.len() > shown {
                writeln!(
                    text,
                    "  and {} more of the kind \"{}\", which --html and --json list",
                    alike.len() - shown,
                    alike[0].kind
                )?;
            }
        }
    }
    report.found.iter().try_for_each(|it| write_found(text, it))?;
    report.against.iter().try_for_each(|it| write_against(text, it))?;
    writeln!(text, "\n{}.", verdict(report))
}

fn write_finding(text: &mut String, finding: &Finding) -> std::fmt::Result {
    let at = finding.at.as_ref().map(|it| format!("{it}: ")).unwrap_or_default();
    writeln!(
        text,
        "  {at}{}{}: {}",
        finding.kind,
        extent(finding),
        finding.message.replace('\n', "\n    ")
    )?;
    // If nothing ever turned it down, every story shows it, and none says more than the words do.
    if finding.stories > 0 || finding.severity == Severity::Fault {
        writeln!(text, "    to see it: {}", finding.example.command)?;
    }
    finding.test.iter().flat_map(|it| it.lines()).try_for_each(|line| writeln!(text, "    {line}"))
}

pub fn found(found: &Found) -> String {
    let Share { stories, share, .. } = found.share;
    format!(
        "{} is in {}: {} ({})",
        found.pattern,
        counted(stories, "story", "stories"),
        percent(share),
        interval(&found.share)
    )
}

fn write_found(text: &mut String, it: &Found) -> std::fmt::Result {
    writeln!(text, "\nFound\n  {}", found(it))?;
    it.examples
        .iter()
        .try_for_each(|it| writeln!(text, "  at {}: {}", clock(it.seconds), it.command))
}

pub fn changed(against: &Against) -> String {
    match against.changed.stories {
        0 => "Every story is as it was".into(),
        stories => format!(
            "{} changed: {}",
            counted(stories, "story has", "stories have"),
            percent(against.changed.share)
        ),
    }
}

fn write_against(text: &mut String, against: &Against) -> std::fmt::Result {
    writeln!(text, "\nAgainst the old scenario\n  {}", changed(against))?;
    for shift in against.endings.iter().filter(|it| it.before.stories != it.after.stories) {
        let name = shift.name.as_deref().unwrap_or(NO_ENDING);
        writeln!(
            text,
            "  {name}: was {}, is {}",
            percent(shift.before.share),
            percent(shift.after.share)
        )?;
    }
    against.gained.iter().try_for_each(|it| writeln!(text, "  now seen: {it}"))?;
    against.lost.iter().try_for_each(|it| writeln!(text, "  no longer seen: {it}"))?;
    if let Some(first) = &against.first_difference {
        let [before, after] =
            [&first.before, &first.after].map(|it| it.as_deref().unwrap_or("nothing more"));
        writeln!(text, "  The first difference is at {} s", first.example.seconds)?;
        writeln!(
            text,
            "    was: {before}\n    is:  {after}\n    to see it: {}",
            first.example.command
        )?;
    }
    Ok(())
}
