//! Warnings of what is valid Yarn, and is likely to be a mistake.

use super::{Node, Statement, walk};
use greenroom_syntax::{Problem, Report};

const COMMANDS: [&str; 17] = [
    "call", "declare", "detour", "do", "effect", "else", "elseif", "endif", "endonce", "if",
    "join", "jump", "once", "return", "set", "stop", "talk",
];
const TAGS: [&str; 5] = ["line", "name", "pick", "shadow", "timeout"];

/// The one of `known` that a word is a slip for. A short word is near too many others, so it must have the same letters.
fn meant<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let (plain, letters) = (word.to_lowercase(), |it: &str| it.bytes().map(u32::from).sum::<u32>());
    let is_near = |it: &&str| {
        strsim::osa_distance(&plain, it) <= 1 && (it.len() > 5 || letters(it) == letters(&plain))
    };
    known
        .iter()
        .copied()
        .filter(|it| it.len().abs_diff(word.len()) <= 1)
        .find(is_near)
        .filter(|_| !known.contains(&word))
}

pub(crate) fn warn(node: &Node, report: &Report) {
    walk(&node.body, &mut |statement| {
        if let Statement::Command(words) = statement
            && let Some(name) = words.text.split_whitespace().next()
            && let Some(meant) = meant(name, &COMMANDS)
        {
            report
                .add(Problem::Dubious, words.span, format!("\"{name}\" is a command for the game"))
                .hint(format!("did you mean \"{meant}\"?"));
        }
        for line in statement.lines() {
            if line.words.text == "---" {
                report
                    .add(Problem::Dubious, line.words.span, "this is said as a line")
                    .hint("if a node begins here, end the one before it with ===");
            }
            for tag in &line.tags {
                if let Some(meant) = tag.text.split_once(':').and_then(|it| meant(it.0, &TAGS)) {
                    report
                        .add(Problem::Dubious, tag.span, "this hashtag is only passed to the game")
                        .hint(format!("did you mean #{meant}:?"));
                }
            }
        }
    });
    if let [Statement::Options(options), Statement::Leap(to, false)] = &node.body[..]
        && to.literal() == Some(&node.title.text)
        && options.iter().all(|it| it.condition.is_once)
    {
        let message =
            "when all these options have been used, this goes round for ever, and stops the story";
        report
            .add(Problem::Dubious, to.span, message)
            .hint("add an option that leaves, and is always open");
    }
}
