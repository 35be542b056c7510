//! The languages that a scenario names, and the rules of grammar that it gives for each.

use super::Draft;
use greenroom_syntax::{Problem, Report, Text, fold, tidy};
use greenroom_world::{Join, Language, Locale, Words, markup::is_in_word};

/// The sets of rules that a `grammar.join` can name.
const READY_JOINS: [(&str, &str); 2] = [
    ("english", include_str!("../library/joins/english.txt")),
    ("french", include_str!("../library/joins/french.txt")),
];

/// A rule such as `de + le = du`, or what is wrong with it.
fn join(rule: &str) -> Result<Join, String> {
    let parts = rule.split_once('=').and_then(|(words, it)| Some((words.split_once('+')?, it)));
    let ((first, second), result) = parts.ok_or("it needs a + and then a =")?;
    let pattern = |word: &str| {
        let letters = word.strip_prefix('*').or(word.strip_suffix('*')).unwrap_or(word);
        let is_word = letters.chars().all(|c| is_in_word(c) || "'’-".contains(c));
        is_word.then(|| Join::spelling(word).into()).ok_or(format!("\"{word}\" matches no word"))
    };
    let [first, second] =
        [first, second].map(|it| it.split_whitespace().map(pattern).collect::<Result<Vec<_>, _>>());
    let (first, second, result) = (first?, second?, tidy(result));
    let text = result.strip_prefix('*').unwrap_or(&result);
    let inner = text.strip_suffix('*').unwrap_or(text);
    if first.is_empty() || second.is_empty() || result.is_empty() {
        return Err("it needs words before the +, after it, and after the =".into());
    } else if result == "*" || inner.contains(['*', '+', '=']) {
        return Err(format!("\"{result}\" is not words with a * before or after them"));
    }
    let (keeps_first, keeps_second) = (text.len() < result.len(), inner.len() < text.len());
    Ok(Join { first, second, text: inner.into(), keeps_first, keeps_second })
}

/// Adds the language with this tag, or else English.
pub(super) fn add(draft: &mut Draft, text: Option<&Text>) {
    let tag = text.map_or("en", Text::trimmed);
    let locale = Locale::new(tag).or_else(|| {
        let hint = "write its code, as in fr or pt-BR";
        draft.cx().bad_value(text?, "a language whose plurals are known", hint)
    });
    let language =
        Language { tag: tag.into(), locale: locale.unwrap_or_default(), ..Language::default() };
    draft.out.model.words.languages.push(language);
}

/// The locale of words that are written for `language`. Greenroom's own are in English, whatever that is.
pub(super) fn locale_of(words: &Words, language: usize, is_own: bool) -> &Locale {
    words.locale(words.written_in(language, !is_own))
}

/// Takes in a phrase that is a rule of grammar. False if `id` is not that of one.
pub(super) fn grammar(language: &mut Language, id: &str, text: &Text, report: &Report) -> bool {
    let Language { joins, abbreviations, .. } = language;
    match &*fold(id) {
        "grammar.abbreviations" => {
            let words = tidy(&text.value);
            let words = words.split([' ', '\n', ',', ';']).filter(|it| !it.is_empty());
            abbreviations.extend(words.map(|it| format!("{}.", it.trim_end_matches('.')).into()))
        }
        "grammar.join" => {
            for rule in text.value.split([';', '\n']).map(str::trim).filter(|it| !it.is_empty()) {
                match (READY_JOINS.iter().find(|(name, _)| *name == fold(rule)), join(rule)) {
                    // They go first, since of two rules that fit as well, the later applies.
                    (Some((_, ready)), _) => _ = joins.splice(0..0, ready.lines().flat_map(join)),
                    (_, Ok(rule)) => joins.push(rule),
                    (_, Err(why)) => {
                        let message = format!("this is not a rule for joining words: {why}");
                        let hint = "write english, french, or a rule such as de + a* e* = d'*";
                        report.add(Problem::Syntax, text.span_of_slice(rule), message).hint(hint);
                    }
                }
            }
        }
        _ => return false,
    }
    true
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_ready_rule_is_well_formed() {
        for rule in super::READY_JOINS.iter().flat_map(|(_, rules)| rules.lines()) {
            assert_eq!(super::join(rule).err(), None, "{rule}");
        }
    }
}
