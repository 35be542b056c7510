//! Compiling Yarn, beside `yarnspinner_compiler` if it was built.

use crate::{Options, Result, table, timing};
use greenroom::Scenario;

/// A node of twenty lines, in Yarn 2, which is all that the peer knows. `#` is its number, and `@` that of the next.
const NODE: &str = "title: Node#
---
<<declare $asked# = false>>
Ann: Good evening. This is room #, and you have {$gold} coins.
Bo: It has been a [wave]very[/wave] long night in room #.
<<if $gold > # and not $asked#>>
    Ann: You look like someone who could pay for room #.
<<else>>
    Ann: Mind the step of room #.
<<endif>>
-> Ask about room #. <<if not $asked#>>
    <<set $asked# to true>>
    Bo: Nobody has slept in room # since the spring.
-> Pay for room #.
    <<set $gold to $gold - 1>>
    <<play_sound coins #>>
    Ann: Thank you for room #.
The clock strikes in room #.
<<jump Node@>>
===
";

/// So many lines, a thousand to a file, each with its path.
fn project(lines: usize) -> Vec<(String, String)> {
    let count = lines / NODE.lines().count();
    let node = |at: usize| {
        NODE.replace('#', &at.to_string()).replace('@', &((at + 1) % count).to_string())
    };
    let mut texts =
        Vec::from_iter(Vec::from_iter((0..count).map(node)).chunks(50).map(|it| it.concat()));
    texts.push("title: Start\n---\n<<declare $gold = 10>>\n<<jump Node0>>\n===\n".into());
    texts.into_iter().enumerate().map(|(at, text)| (format!("{at}.yarn"), text)).collect()
}

/// The seconds that it takes. It is compiled all the way to a story that can be played.
fn ours(files: &[(String, String)]) -> Result<f64> {
    let list = serde_json::json!({"sourceFiles": Vec::from_iter(files.iter().map(|it| &it.0))})
        .to_string();
    let read = |path: &str| {
        Some(files.iter().find(|it| it.0 == path).map_or(&list, |it| &it.1).clone().into_bytes())
    };
    let (scenario, seconds) = timing::timed(|| Scenario::from_files("all.yarnproject", read));
    let lines = greenroom_runtime::Scenario::from(scenario?).compiled().model.lines.len();
    assert!(lines >= (files.len() - 1) * 50 * 9, "some lines were left out");
    Ok(seconds)
}

#[cfg(feature = "peers")]
fn theirs(files: &[(String, String)]) -> Result<f64> {
    use yarnspinner_compiler::prelude::{Compiler, File};
    let mut compiler = Compiler::new();
    compiler.add_files(files.iter().cloned().map(|(file_name, source)| File { file_name, source }));
    let (compiled, seconds) = timing::timed(|| compiler.compile());
    assert!(
        compiled?.string_table.len() >= (files.len() - 1) * 50 * 9,
        "the peer left some lines out"
    );
    Ok(seconds)
}

pub fn run(options: &Options) -> Result {
    let lines = options.sized(100_000, 10_000);
    let [tenth, whole, twice] = [lines / 10, lines, 2 * lines].map(project);
    let median = |files| -> Result<f64> {
        Ok(timing::median((0..options.repetitions()).map(|_| ours(files)).collect::<Result<_>>()?))
    };
    let (short, long) = (median(&tenth)?, median(&whole)?);
    let figure = table::against(long, short, long / short);
    let measure = format!("Compiling {} lines of Yarn", table::grouped(lines));
    table::judged(
        &format!("{measure}, against a tenth of them"),
        &figure,
        "linear: at most 15×",
        long <= 15.0 * short,
    );
    let longer = median(&twice)?;
    let figure = table::against(longer, long, longer / long);
    table::judged(
        &format!("Compiling twice as many, against {}", table::grouped(lines)),
        &figure,
        "linear: at most 2.3×",
        longer <= 2.3 * long,
    );
    #[cfg(feature = "peers")]
    {
        let (own, files) = options.sized((long, &whole), (short, &tenth));
        let peer = theirs(files)?;
        let figure = table::against(own, peer, peer / own);
        table::judged(
            &format!("{measure}, against yarnspinner_compiler"),
            &figure,
            "faster",
            own < peer,
        );
    }
    Ok(())
}
