//! Gives a capital to a name or a phrase that opens a sentence.

use crate::{Phrasebook, draft::Draft};
use alloc::string::String;
use greenroom_world::{
    Capital,
    markup::{is_in_word, opens_a_word},
};

/// Words whose full stop ends no sentence. A scenario can add its own.
const ABBREVIATIONS: &str = "Capt. Cmdr. Col. Cpl. Dr. Dra. Fr. Gen. Gov. Hon. Hr. Insp. Lt. Maj. Messrs. Mlle. Mme. Mr. Mrs. Ms. \
    Mt. Mx. Prof. Pvt. Rev. Sen. Sgt. Sig. Sr. Sra. Srta. St. bzw. cf. d.h. dhr. dr. e.g. i.e. mevr. prof. viz. vs. z.B.";

const STOPS: [char; 10] = ['.', '!', '?', '‽', '؟', '।', '։', '。', '！', '？'];
const DASHES: [char; 4] = ['—', '–', '―', '-'];

/// Whether a sentence opens after `before`. `is_shortened` says whether a word's full stop is only an abbreviation's.
fn opens_a_sentence(before: &str, is_shortened: impl Fn(&str) -> bool) -> bool {
    let words = before.trim_end_matches(|c| !is_in_word(c));
    let signs = &before[words.len()..];
    let stop = signs.char_indices().rfind(|(_, c)| STOPS.contains(c));
    let (up_to, after) = signs.split_at(stop.map_or(0, |(at, c)| at + c.len_utf8()));
    // What touches the name, as an opening quote does.
    let lead = after.rsplit(char::is_whitespace).next().unwrap_or("");
    let can_lead = |c| opens_a_word(c) || DASHES.contains(&c) || "'[♪".contains(c);
    if up_to.ends_with("..") || after.contains([',', ';', ':', '…']) || !lead.chars().all(can_lead)
    {
        return false;
    }
    match stop.map(|(_, c)| c) {
        None => words.is_empty(),
        Some('。' | '！' | '？') => true,
        Some(_) if !after.contains(char::is_whitespace) => false,
        Some('.') if up_to == "." && after.starts_with(char::is_whitespace) => {
            let word = before[..=words.len()].rsplit(|c| !is_in_word(c) && c != '.').next();
            !word.is_some_and(is_shortened)
        }
        Some('.') => true,
        // In `"Out!" she says` and `— Out! — she says`, the sentence goes on after the speech.
        Some(_) => {
            let is_quote = |c| "\"'“”„‘’«»‹›()」』".contains(c);
            let reopens = lead.contains(is_quote) || after.trim_end().ends_with(" «");
            let closes = after.contains(is_quote)
                || (after.contains(DASHES) && before.trim_start().starts_with(DASHES));
            reopens || !closes
        }
    }
}

impl Draft {
    pub(crate) fn capitalise(&mut self, book: Phrasebook) {
        let words = &book.model.words;
        for run in 0..self.runs.len() {
            let (Some(capital), start) = (self.runs[run].capital, self.start_of(run)) else {
                continue;
            };
            let (earlier, rest) = self.letters.split_at(start);
            let Some(first) = rest.iter().position(|it| !it.is_tag && !opens_a_word(it.c)) else {
                continue;
            };
            // A name within a tag is some value of the game's.
            let is_hidden = rest[first].run != run && self.runs[run].is_name;
            if capital == Capital::Never || is_hidden || !rest[first].c.is_lowercase() {
                continue;
            }
            let before: String = earlier.iter().filter(|it| !it.is_tag).map(|it| it.c).collect();
            let is_surname = || {
                self.runs[run].is_name && rest.iter().any(|it| it.run == run && it.c.is_uppercase())
            };
            let is_shortened = |word: &str| {
                let own = book.languages().flat_map(|it| &words.languages[it].abbreviations);
                let is_initial = word.chars().count() == 2 && word.starts_with(char::is_uppercase);
                ABBREVIATIONS.split(' ').chain(own.map(|it| &**it)).any(|it| it == word)
                    || (is_initial && word != "I." && is_surname())
            };
            let is_first = !before.contains(is_in_word);
            if capital == Capital::Always
                || (!(is_first && self.is_in_passing) && opens_a_sentence(&before, is_shortened))
            {
                let length = rest[first..].iter().take_while(|it| is_in_word(it.c)).count();
                let own = rest[first..][..length].iter().take_while(|it| it.run == rest[first].run);
                let word = start + first..start + first + own.count();
                let locale = words.locale(self.run_at(word.start).language);
                self.replace(word.clone(), &locale.capitalised(&self.text(word)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opens(before: &str) -> bool {
        opens_a_sentence(before, |word| ["Dr.", "e.g."].contains(&word))
    }

    #[test]
    fn a_sentence_opens_at_the_start_and_after_a_stop_whatever_quote_leads_it() {
        for before in ["", "“", "— ", "Go. ", "Go! (", "\"Go.\" ", "Why? \"", "行け。"] {
            assert!(opens(before), "{before:?}");
        }
    }

    #[test]
    fn a_pause_an_abbreviation_or_a_stop_within_a_word_opens_none() {
        for before in ["Go ", "Go, ", "Well... ", "Well… ", "Ask Dr. ", "Fruit, e.g. ", "www."] {
            assert!(!opens(before), "{before:?}");
        }
    }

    #[test]
    fn a_sentence_goes_on_after_an_exclamation_that_is_quoted() {
        assert!(!opens("\"Out!\" ") && !opens("— Out! — "));
        assert!(opens("Out! ") && opens("\"Out!\" \""));
    }
}
