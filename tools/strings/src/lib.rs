//! A scenario's words, for translators and for voice actors. **Internal:** depend on `greenroom`.
//!
//! - [`table`] exports every string as CSV, for a translator, and [`coverage`] counts those that are not translated.
//! - [`voice()`] lists each wording that each speaker can say. It finds the acts that could happen (`castings.rs`),
//!   ruling out those whose conditions can never hold (`const_eval.rs`).

mod castings;
mod catalogue;
mod const_eval;
mod reach;
mod settings;
mod voice;

pub use voice::voice;

use catalogue::{Catalogue, Key, Row};
use greenroom_runtime::{Scenario, compiled::Compiled};
use greenroom_script::csv_row;
use std::{collections::BTreeMap, fmt};

/// The texts that a translation has for each row. The scenario's own language is no translation.
fn translations(compiled: &Compiled, language: usize) -> BTreeMap<Key, Vec<&str>> {
    let mut written: BTreeMap<Key, Vec<&str>> = BTreeMap::new();
    for phrase in compiled.phrases.iter().filter(|it| language != 0 && it.language == language) {
        written
            .entry((phrase.id.clone(), phrase.form, phrase.style))
            .or_default()
            .push(&phrase.text);
    }
    written
}

/// How much of a scenario a player would read in some other language than the one that they chose.
pub struct Coverage {
    tag: String,
    missing: usize,
    /// So many of those that are missing are Greenroom's own words.
    built_in: usize,
    total: usize,
}

impl Coverage {
    fn of(compiled: &Compiled, catalogue: &Catalogue, language: usize) -> Self {
        let (written, words) = (translations(compiled, language), &compiled.model.words);
        let is_missing = |row: &&Row| match row.is_built_in {
            true if words.locale(language).is_english() => false,
            false if language == 0 => false,
            _ => !written.contains_key(&row.key),
        };
        let missing = || catalogue.rows.iter().filter(is_missing);
        Self {
            tag: words.languages[language].tag.to_string(),
            missing: missing().count(),
            built_in: missing().filter(|it| it.is_built_in).count(),
            total: catalogue.rows.len(),
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tag, missing, built_in, total } = self;
        if *missing == 0 {
            return write!(f, "{tag}: all {total} strings are translated");
        }
        write!(
            f,
            "{tag}: {missing} of {total} strings ({}%) are not translated: {} of the scenario's, and {built_in} of Greenroom's own",
            // Only none is 0%, and only all is 100%.
            (missing * 100).div_ceil(*total).min(if missing < total { 99 } else { 100 }),
            missing - built_in
        )
    }
}

/// The coverage of each translation, and of the scenario's own language if it leaves any of Greenroom's words in English.
pub fn coverage(scenario: &Scenario) -> Vec<Coverage> {
    let (compiled, catalogue) = (scenario.compiled(), Catalogue::of(scenario.compiled()));
    let all = (0..compiled.model.words.languages.len())
        .map(|language| (language, Coverage::of(compiled, &catalogue, language)));
    all.filter(|(language, it)| *language != 0 || it.missing > 0).map(|(_, it)| it).collect()
}

/// A table of strings as CSV, and how many of its rows have no translation yet.
pub struct Table {
    /// The table's text, with its headings.
    pub csv: String,
    /// How many of its strings have no translation.
    pub untranslated: usize,
}

/// Every string, beside its translation into the scenario's language of the moment, if that is not its own.
pub fn table(scenario: &Scenario) -> Table {
    let (compiled, language) = (scenario.compiled(), scenario.language());
    let (words, written) = (&compiled.model.words, translations(compiled, language));
    let (mut catalogue, settings) = (Catalogue::of(compiled), settings::of_lines(scenario));
    let untranslated = match language {
        0 => catalogue.rows.len(),
        _ => Coverage::of(compiled, &catalogue, language).missing,
    };
    written.keys().for_each(|key| catalogue.add_translators_own(key.clone()));
    let mut csv =
        csv_row(["id", "form", "style", "text", "translation", "note", "speaker", "context"]);
    for row @ Row { key: (id, form, style), texts, .. } in &catalogue.rows {
        let (translations, setting) =
            (written.get(&row.key).map_or(&[][..], Vec::as_slice), settings.get(&**id));
        let styled = settings::speakers_in(compiled, *style);
        for at in 0..texts.len().max(translations.len()) {
            csv += &csv_row([
                id.as_str(),
                &*words.forms[*form as usize],
                &words.styles[*style as usize],
                texts.get(at).map_or("", String::as_str),
                translations.get(at).copied().unwrap_or(""),
                row.note.as_deref().or(setting.map(|it| &*it.roles)).unwrap_or(""),
                styled.as_deref().or(setting.map(|it| &*it.speaker)).unwrap_or(""),
                setting.map_or(&row.context, |it| &it.context),
            ]);
        }
    }
    Table { csv, untranslated }
}
