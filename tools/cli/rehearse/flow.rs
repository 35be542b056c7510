//! The common paths as ribbons, which run from left to right and are coloured by where they end.

use super::{
    charts::{WIDTH, cut, svg},
    html::{Text, each},
    text::{NO_ENDING, percent},
};
use greenroom_rehearsal::report::{Path, Paths};
use std::collections::BTreeMap;

/// So many paths are drawn, and the rest only counted.
const DRAWN: usize = 24;
const THICKNESS: f64 = 300.0;
const GAP: f64 = 22.0;
const COLOURS: [&str; 8] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c3a", "#7b61c9"];

fn ending(path: &Path) -> &str {
    path.ending.as_deref().unwrap_or(NO_ENDING)
}

pub fn chart(paths: &Paths) -> String {
    let mut drawn: Vec<&Path> = paths.common.iter().take(DRAWN).collect();
    let (total, last) = (
        drawn.iter().map(|it| it.stories).sum::<u64>(),
        drawn.iter().map(|it| it.beats.len()).max().unwrap_or(0) + 1,
    );
    let mut endings: Vec<&str> = Vec::new();
    drawn.iter().for_each(|it| endings.extend(Some(ending(it)).filter(|it| !endings.contains(it))));
    let rank = |path: &Path| endings.iter().position(|it| *it == ending(path)).unwrap_or(0);
    drawn.sort_by_key(|it| (rank(it), &it.beats));
    // Every path has a stop in every column. Those with no name carry a short one on to its ending.
    let stop = |path: &Path, column: usize| match column {
        0 => "opening".to_string(),
        _ if column == last => ending(path).into(),
        _ => path.beats.get(column - 1).cloned().unwrap_or_default(),
    };
    let thickness = |path: &Path| path.stories as f64 / total as f64 * THICKNESS;
    let x = |column: usize| column as f64 * (WIDTH - 170.0) / last as f64;
    let (mut columns, mut labels, mut height) = (Vec::new(), String::new(), 0.0_f64);
    for column in 0..=last {
        let mut stops = BTreeMap::<String, Vec<usize>>::new();
        drawn
            .iter()
            .enumerate()
            .for_each(|(index, path)| stops.entry(stop(path, column)).or_default().push(index));
        // Each goes where its paths are on the whole, so that few cross.
        let middle = |own: &[usize]| {
            own.iter().map(|&it| it as f64 * thickness(drawn[it])).sum::<f64>()
                / own.iter().map(|&it| thickness(drawn[it])).sum::<f64>()
        };
        let mut stops: Vec<_> = stops.into_iter().collect();
        stops.sort_by(|a, b| middle(&a.1).total_cmp(&middle(&b.1)));
        let (mut y, mut tops) = (0.0, vec![0.0; drawn.len()]);
        for (name, own) in stops {
            let top = y + GAP;
            y = own.iter().fold(top, |y, &index| {
                tops[index] = y;
                y + thickness(drawn[index])
            });
            let share = percent(
                own.iter().map(|&it| drawn[it].stories).sum::<u64>() as f64 / paths.sample as f64,
            );
            let (words, at) = match column == last {
                true => {
                    (format!("{} {share}", cut(&name, 16)), [x(column) + 12.0, (top + y) / 2.0])
                }
                false => (cut(&name, (x(1) / 6.6) as usize), [x(column), top - 9.0]),
            };
            if !name.is_empty() {
                labels += &format!(
                    r#"<g><title>{}: {share}</title><rect class="beat" x="{:.1}" y="{top:.1}" width="6" height="{:.1}"/><text class="halo" font-size="12" x="{:.1}" y="{:.1}">{}</text></g>"#,
                    Text(&name),
                    x(column),
                    (y - top).max(1.0),
                    at[0],
                    at[1],
                    Text(&words)
                );
            }
        }
        height = height.max(y);
        columns.push(tops);
    }
    let ribbons = each(drawn.iter().enumerate(), |(index, path)| {
        let tops: Vec<f64> = columns.iter().map(|it| it[index]).collect();
        let curve = |from: usize, to: usize, down: f64| {
            let (bend, [a, b]) = ((x(from) + x(to)) / 2.0, [tops[from] + down, tops[to] + down]);
            format!("C{bend:.1} {a:.1} {bend:.1} {b:.1} {:.1} {b:.1}", x(to))
        };
        let (there, back) = (
            each(0..last, |it| curve(it, it + 1, 0.0)),
            each((0..last).rev(), |it| curve(it + 1, it, thickness(path))),
        );
        let told = [&path.beats[..], &[ending(path).into()]].concat().join(" → ");
        format!(
            r#"<path class="ribbon" fill="{}" d="M0 {:.1}{there}v{:.1}{back}z"><title>{}: {}</title></path>"#,
            COLOURS[rank(path) % COLOURS.len()],
            tops[0],
            thickness(path),
            Text(&told),
            percent(path.stories as f64 / paths.sample as f64)
        )
    });
    let rest = (total < paths.sample).then(|| {
        format!(
            "<p>These {DRAWN} paths make up {} of them.</p>",
            percent(total as f64 / paths.sample as f64)
        )
    });
    svg(
        [WIDTH, (height + 10.0).ceil()],
        "The common paths from the opening to each ending",
        &(ribbons + &labels),
    ) + &rest.unwrap_or_default()
}
