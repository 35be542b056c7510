//! Prints the Markdown table, a row as soon as it is known.

pub fn heading() {
    println!("| measure | figure | target | met |\n| --- | ---: | --- | --- |");
}

pub fn row(measure: &str, figure: &str) {
    println!("| {measure} | {figure} | | |");
}

pub fn judged(measure: &str, figure: &str, target: &str, met: bool) {
    println!("| {measure} | {figure} | {target} | {} |", if met { "yes" } else { "**no**" });
}

/// A whole number with its thousands marked.
pub fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// A rate to three figures, which is more than a timing can bear out.
pub fn per_second(rate: f64) -> String {
    let unit = 10_f64.powf((rate.log10().floor() - 2.0).max(0.0));
    format!("{}/s", grouped(((rate / unit).round() * unit) as usize))
}

pub fn milliseconds(seconds: f64) -> String {
    format!("{:.3} ms", seconds * 1e3)
}

/// Two times, and the ratio by which they are judged.
pub fn against(seconds: f64, other: f64, ratio: f64) -> String {
    format!("{} against {}, {ratio:.1}×", milliseconds(seconds), milliseconds(other))
}
