//! The page's bar charts and plan graphs, in SVG.

use super::{
    html::{Text, each},
    text::{NO_ENDING, clock, counted, grouped, interval, percent},
};
use greenroom_rehearsal::report::{Plan, Report};

pub const WIDTH: f64 = 1060.0;

pub fn svg([width, height]: [f64; 2], label: &str, body: &str) -> String {
    format!(
        r#"<svg role="img" aria-label="{}" width="{width}" height="{height}" viewBox="0 0 {width} {height}">{body}</svg>"#,
        Text(label)
    )
}

/// No more than so many letters of it.
pub fn cut(text: &str, most: usize) -> String {
    if text.chars().count() > most {
        text.chars().take(most - 1).chain(['…']).collect()
    } else {
        text.into()
    }
}

pub fn endings(report: &Report) -> String {
    const ROW: f64 = 28.0;
    let (left, most) =
        (170.0, report.endings.iter().map(|it| it.share.interval[1]).fold(1e-9, f64::max));
    let x = |share: f64| left + share / most * (WIDTH - left - 330.0);
    let rows = each(report.endings.iter().enumerate(), |(row, ending)| {
        let (y, share, name) = (
            row as f64 * ROW + ROW / 2.0,
            &ending.share,
            ending.name.as_deref().unwrap_or(NO_ENDING),
        );
        let ([low, high], class) =
            (share.interval.map(x), if ending.name.is_some() { "bar" } else { "bad" });
        format!(
            r#"<g><title>{title}</title><text x="{label}" y="{y}" text-anchor="end">{name}</text><rect class="{class}" x="{left}" y="{top}" width="{width:.1}" height="18" rx="2"/><path class="whisker" d="M{low:.1} {y}H{high:.1}m0-5v10M{low:.1} {y}m0-5v10"/><text x="{after:.1}" y="{y}">{percent} <tspan class="faint">({interval}), {stories}</tspan></text></g>"#,
            title = Text(name),
            name = Text(&cut(name, 22)),
            label = left - 10.0,
            top = y - 9.0,
            width = x(share.share) - left,
            after = high + 10.0,
            percent = percent(share.share),
            interval = interval(share),
            stories = counted(share.stories, "story", "stories"),
        )
    });
    svg([WIDTH, report.endings.len() as f64 * ROW], "The share of each ending", &rows)
}

pub fn lengths(report: &Report) -> String {
    const TALLEST: f64 = 130.0;
    let histogram = &report.length.histogram;
    let Some(((first, _), (last, _))) = histogram.first().zip(histogram.last()) else {
        return String::new();
    };
    // Long stories are counted a power of two of seconds at a time, so any other step would give some bars more than their share.
    let step = ((last - first) / 48 + 1).max(last / 128).next_power_of_two();
    let mut bars = vec![0; (last / step - first / step) as usize + 1];
    histogram
        .iter()
        .for_each(|(seconds, count)| bars[(seconds / step - first / step) as usize] += count);
    let (most, pitch) =
        (bars.iter().copied().max().unwrap_or(1), ((WIDTH - 120.0) / bars.len() as f64).min(48.0));
    let drawn = each((0..).zip(&bars), |(index, &count): (u32, _)| {
        let (x, from, height) = (
            80.0 + f64::from(index) * pitch,
            clock(((first / step + index) * step).into()),
            count as f64 / most as f64 * TALLEST,
        );
        let height = if count > 0 { height.max(1.0) } else { 0.0 };
        let label = (index % (64.0 / pitch).ceil() as u32 == 0).then(|| {
            format!(r#"<text class="faint" x="{x:.1}" y="{}">{from}</text>"#, TALLEST + 24.0)
        });
        format!(
            r#"<rect class="bar" x="{x:.1}" y="{:.1}" width="{:.1}" height="{height:.1}"><title>from {from}: {}</title></rect>{}"#,
            TALLEST + 10.0 - height,
            pitch - 2.0,
            counted(count, "story", "stories"),
            label.unwrap_or_default()
        )
    });
    let axis = format!(
        r#"<path class="rule" d="M76 10V{}H{:.1}"/><text class="faint" x="70" y="12" text-anchor="end">{}</text>"#,
        TALLEST + 10.5,
        80.0 + pitch * bars.len() as f64,
        grouped(most)
    );
    svg([WIDTH, TALLEST + 36.0], "How many stories are of each length", &(drawn + &axis))
}

/// A tree from left to right. Each node shares a row with its first child, and is the darker the more stories took it.
pub fn plan(plan: &Plan, stories: u64) -> String {
    const ROW: f64 = 30.0;
    // A leaf has the rest of its row, and any other node the width of the widest at its depth.
    let is_leaf =
        |at: usize| plan.nodes.get(at + 1).is_none_or(|next| next.depth <= plan.nodes[at].depth);
    let name = |at: usize| cut(&plan.nodes[at].item.name, if is_leaf(at) { 52 } else { 26 });
    let width = |at: usize| name(at).chars().count() as f64 * 7.2 + 76.0;
    let mut lefts = vec![1.0];
    for depth in 0..plan.nodes.iter().map(|it| it.depth).max().unwrap_or(0) {
        let inner =
            (0..plan.nodes.len()).filter(|&at| plan.nodes[at].depth == depth && !is_leaf(at));
        lefts.push(lefts[depth] + inner.map(width).fold(0.0, f64::max) + 24.0);
    }
    let (mut y, mut right, mut above) = (ROW / 2.0, 0.0_f64, Vec::<(f64, f64)>::new());
    let nodes = each(plan.nodes.iter().enumerate(), |(at, node)| {
        above.truncate(node.depth);
        let (x, width, share) =
            (lefts[node.depth], width(at), node.item.stories as f64 / stories.max(1) as f64);
        let edge = each(above.last(), |(from_x, from_y)| {
            format!(r#"<path class="rule" d="M{from_x:.1} {from_y}H{:.1}V{y}H{x:.1}"/>"#, x - 12.0)
        });
        let (class, figure) =
            if node.item.stories == 0 { (" never", "never".into()) } else { ("", percent(share)) };
        let drawn = format!(
            r#"{edge}<g><title>{} ({})</title><rect class="node{class}" fill-opacity="{:.2}" x="{x:.1}" y="{}" width="{width:.1}" height="24" rx="4"/><text x="{:.1}" y="{y}">{}</text><text x="{:.1}" y="{y}" text-anchor="end">{figure}</text></g>"#,
            Text(&node.item.name),
            Text(&node.item.at),
            0.06 + 0.44 * share,
            y - 12.0,
            x + 8.0,
            Text(&name(at)),
            x + width - 6.0,
        );
        above.push((x + width, y));
        (y, right) = (y + if is_leaf(at) { ROW } else { 0.0 }, right.max(x + width));
        drawn
    });
    svg(
        [(right + 2.0).ceil(), y - ROW / 2.0],
        &format!("The share of stories that took each node of {}", plan.name),
        &nodes,
    )
}
