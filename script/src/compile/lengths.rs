//! The lengths of a game's real clips and animations.

use crate::sheet::{IN_MILLISECONDS, WAS_A_TIME};
use greenroom_syntax::{Context, Element, Problem, Report, parse_number, parse_seconds};
use greenroom_world::{KindId, Map, Tick, hash_text};
use std::collections::HashSet;

/// A number past this, with no unit, is more likely to be of milliseconds than of seconds.
const LONGEST_BARE: f64 = 200.0;
/// Up to this, one with a fraction may yet be the seconds of a piece of music.
const LONGEST_FRACTIONAL: f64 = 600.0;
/// A time on a clock that is this long was meant as minutes and seconds, or is a date.
const LONGEST_ON_A_CLOCK: f64 = 3_600.0;

/// The id of the line that a clip is of.
pub(super) fn line_of_clip(id: &str) -> Option<&str> {
    id.rsplit_once('-').filter(|(_, hash)| hash.len() == 8).map(|(line, _)| line)
}

/// A number of milliseconds. Only these are so many that a comma, a point or a space marks their thousands.
fn milliseconds(text: &str) -> Option<f64> {
    let text = text.replace(|c: char| c.is_whitespace() || c == '\'', "");
    let (whole, fraction) = match text.rsplit_once([',', '.']) {
        Some((whole, digits)) if digits.len() != 3 || whole.len() > 3 || whole.starts_with('0') => {
            (whole, digits)
        }
        _ => (&*text, "0"),
    };
    let is_grouped = whole.split([',', '.']).skip(1).all(|digits| digits.len() == 3);
    let number = format!("{}.{fraction}", whole.replace([',', '.'], ""));
    parse_number(&number).filter(|it| is_grouped && !text.is_empty() && it.is_sign_positive())
}

/// `1.5`, `1,5`, `1.5s`, `1,500ms` or `0:01.5`.
fn seconds(text: &str) -> Option<f64> {
    let text = text.to_ascii_lowercase();
    let number = ["ms", "msec", "milliseconds"].iter().find_map(|unit| text.strip_suffix(unit));
    if let Some(number) = number.and_then(milliseconds) {
        return Some(number / 1000.0);
    }
    let text = text.replace(',', ".");
    let mut parts =
        text.split(':').map(|part| parse_number(part).filter(|it| it.is_sign_positive()));
    let on_a_clock = parts.try_fold(0.0, |seconds, part| Some(seconds * 60.0 + part?));
    on_a_clock.filter(|_| text.matches(':').count() <= 2).or_else(|| parse_seconds(&text).ok())
}

/// A row's length in seconds. One that most likely means something else is reported.
fn length_of(row: &Element, report: &Report) -> Option<f64> {
    let (text, was_a_time) = (row.text.trimmed(), row.has(WAS_A_TIME));
    let tell =
        |problem, message: String, hint| report.add(problem, row.text.span(), message).hint(hint);
    if let Some(number) = row.get(IN_MILLISECONDS).filter(|_| !was_a_time).and(milliseconds(text)) {
        return Some(number / 1000.0);
    }
    let Some(seconds) = seconds(text) else {
        let hint = "write its seconds, as in 1.5, or give its unit, as in 3500ms";
        tell(Problem::BadValue, format!("\"{text}\" is not a length"), hint);
        return None;
    };
    let is_on_a_clock = was_a_time || text.contains(':');
    let is_bare = !is_on_a_clock && !text.ends_with(char::is_alphabetic);
    let as_seconds = "a spreadsheet takes 1:30 for hours and minutes, and 3.5 may be a date to it; write 90s or 3.5s";
    if is_on_a_clock && seconds >= LONGEST_ON_A_CLOCK {
        tell(Problem::BadValue, "this is a date, or a time of an hour or more".into(), as_seconds);
    } else if was_a_time && seconds > 0.0 && seconds % 60.0 == 0.0 {
        tell(Problem::Unused, format!("this time is read as {seconds} seconds"), as_seconds);
    } else if is_bare && seconds > LONGEST_BARE {
        let may_be_meant = seconds.fract() != 0.0 && seconds <= LONGEST_FRACTIONAL;
        tell(
            if may_be_meant { Problem::Unused } else { Problem::BadValue },
            format!("\"{text}\" is most likely milliseconds, and not seconds"),
            "give its unit, as in 3500ms or 240s, or head the column \"milliseconds\"",
        );
    }
    Some(seconds)
}

/// Each length, by the hashes of its id and of its speaker's name, which is 0 for anyone.
pub(super) fn read(cx: Context, root: &Element) -> Map<(u64, u64), Tick> {
    let model = cx.model;
    let ids = || {
        model.lines.iter().map(|line| &*line.id).chain(model.cue_names.iter().map(|name| &**name))
    };
    let rows: Vec<&Element> = root.all("lengths").flat_map(|table| table.all("length")).collect();
    let known: HashSet<&str> = if rows.is_empty() { HashSet::new() } else { ids().collect() };
    let mut lengths = Map::default();
    for (row, id) in rows.into_iter().filter_map(|row| Some((row, row.get("id")?.trimmed()))) {
        if !known.contains(id) && !line_of_clip(id).is_some_and(|line| known.contains(line)) {
            let message = format!("no line, clip or animation has the id \"{id}\"");
            cx.report.add(Problem::Unused, row.span, message).suggest(id, ids());
            continue;
        }
        let who =
            cx.thing_at(row, "speaker", KindId::CHARACTER).map_or(0, |it| cx.roster.get(it).hash);
        let seconds = length_of(row, cx.report);
        let Some(ticks) = seconds.and_then(|seconds| cx.ticks(&row.text, &format!("{seconds}s")))
        else {
            continue;
        };
        if lengths.insert((hash_text(id), who), ticks).is_some_and(|first| first != ticks) {
            let message = format!("\"{id}\" has another length already");
            cx.report.add(Problem::Duplicate, row.span, message);
        }
    }
    lengths
}
