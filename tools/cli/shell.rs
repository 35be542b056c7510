//! Writes commands for a user to paste.

use std::{borrow::Cow, path::Path};

/// The command that plays one episode again.
pub fn run_again(scenario: &Path, seed: Option<u64>, test: Option<&str>) -> String {
    let seed = seed.map(|seed| format!(" --seed {seed}")).unwrap_or_default();
    let test = test.map(|test| format!(" --test={}", quote(test))).unwrap_or_default();
    format!("greenroom run {}{seed}{test}", path(scenario))
}

pub fn path(path: &Path) -> String {
    let text = path.to_string_lossy();
    quote(&if text.starts_with('-') { format!("./{text}") } else { text.into() })
}

/// One word for this platform's usual shell: PowerShell on Windows, and POSIX elsewhere.
pub fn quote(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-./:".contains(c) || (cfg!(windows) && c == '\\');
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if cfg!(windows) {
        // PowerShell takes curly quotes for straight ones.
        format!(
            "'{}'",
            word.chars()
                .flat_map(|c| std::iter::repeat_n(c, 1 + usize::from("'‘’‚‛".contains(c))))
                .collect::<String>()
        )
    } else {
        match shell_words::quote(word) {
            // It leaves `!` and `{a,b}` bare, which bash would expand.
            Cow::Borrowed(bare) => format!("'{bare}'"),
            Cow::Owned(quoted) => quoted,
        }
    }
}
