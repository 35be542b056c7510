//! Articles, elision and contraction: applies a language's [`Join`] rules wherever two pieces of a wording meet.

use crate::draft::{Draft, Letter};
use core::ops::Range;
use greenroom_world::{
    Capital, Join, Locale, Words,
    markup::{is_in_word, opens_a_word},
};

fn is_wordy(letter: &Letter) -> bool {
    !letter.is_tag && is_in_word(letter.c)
}

fn is_apostrophe(letter: &Letter) -> bool {
    matches!(letter.c, '\'' | '’')
}

impl Draft {
    /// It goes from right to left, so that "de le homme" has become "de l'homme" before "de le" can become "du".
    pub(crate) fn join_words(&mut self, words: &Words) {
        let mut at = self.letters.len();
        while at > 1 {
            at -= 1;
            if let Some((first, second)) = self.words_meeting(at) {
                at = first.end;
                if self.join(words, first.clone(), second) {
                    at = first.start + 1;
                }
            }
        }
    }

    /// The word before and the word that begins at `at`, if they are of different runs, and have nothing between
    /// them but spaces, tags and opening quotes.
    fn words_meeting(&self, at: usize) -> Option<(Range<usize>, Range<usize>)> {
        let (before, after) = self.letters.split_at(at);
        let is_between = |it: &Letter| it.is_tag || it.c.is_whitespace() || opens_a_word(it.c);
        let last = before.iter().rposition(|it| !is_between(it))?;
        // Turkish sets a name's ending off with an apostrophe.
        let lead = usize::from(is_apostrophe(&after[0]));
        let length = after[lead..].iter().take_while(|it| is_wordy(it)).count();
        if length == 0 || !is_wordy(&before[last]) || before[last].run == after[0].run {
            return None;
        }
        // The "le" of "prends-le" is no article.
        let start =
            before[..last].iter().rposition(|it| !is_wordy(it) && (it.is_tag || it.c != '-'));
        Some((start.map_or(0, |it| it + 1)..last + 1, at..at + lead + length))
    }

    /// False if no rule fits.
    fn join(&mut self, words: &Words, first: Range<usize>, mut second: Range<usize>) -> bool {
        let [left, right] = [first.end - 1, second.start].map(|at| self.run_at(at));
        let language = if left.is_name { right.language } else { left.language };
        let Some(language) = words.languages.get(language) else { return false };
        let is_spaced = self.letters[first.end..second.start].iter().any(|it| it.c.is_whitespace());
        // The "A" of "plan A" is no article.
        let is_a_label = first.len() == 1
            && self.letters[first.start].c.is_uppercase()
            && matches!(&self.letters[..first.start], [.., a, b] if a.c.is_lowercase() && b.c == ' ');
        let may_change_first = is_spaced && !left.is_name && !is_a_label;
        let is_elided = self.letters.get(second.end).is_some_and(is_apostrophe);
        let [one, two, elided] =
            [first.clone(), second.clone(), second.start..second.end + usize::from(is_elided)]
                .map(|it| Join::spelling(&self.text(it)));
        let rules = language.joins.iter().filter(|it| {
            (it.keeps_first || may_change_first) && (it.keeps_second || !right.has_no_article)
        });
        let fits = rules.flat_map(|rule| {
            [(&two, false), (&elided, is_elided)]
                .map(|(two, is_elided)| Some((rule.fit(&one, two)?, rule, is_elided)))
        });
        let best = fits.flatten().max_by_key(|(fit, ..)| *fit);
        let Some((_, rule, is_elided)) = best.filter(|_| right.capital != Some(Capital::Never))
        else {
            return false;
        };
        second.end += usize::from(is_elided);
        self.apply(rule, &language.locale, first, second);
        true
    }

    fn apply(&mut self, rule: &Join, locale: &Locale, first: Range<usize>, second: Range<usize>) {
        let (text, gap) = (rule.text.trim(), first.end..second.start);
        let closes_up = match (rule.keeps_first, rule.keeps_second) {
            (true, true) => &*rule.text != " ",
            (false, true) => !rule.text.ends_with(' '),
            (true, false) => {
                self.replace(second, text);
                !rule.text.starts_with(' ')
            }
            (false, false) => {
                let is_spaced = self.letters.get(second.end).is_some_and(|it| it.c == ' ');
                self.letters.drain(second.start..second.end + usize::from(is_spaced));
                !is_spaced
            }
        };
        for at in gap.rev().filter(|_| closes_up) {
            if !self.letters[at].is_tag && self.letters[at].c.is_whitespace() {
                self.letters.remove(at);
            }
        }
        let old = self.text(first.clone());
        if !rule.keeps_first {
            let new = match old.chars().filter(|c| c.is_uppercase()).count() {
                0 => text.into(),
                1 => locale.capitalised(text),
                _ => locale.uppercase(text),
            };
            self.replace(first, &new);
        } else if rule.keeps_second && closes_up {
            let last = self.text(first.end - 1..first.end);
            self.replace(first.end - 1..first.end, &(last + &rule.text));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::{string::String, vec};
    use greenroom_world::Language;

    /// A rule, as in `le + h* = l'*`, where a star in the result stands for a word that is kept.
    fn rule(first: &str, second: &str, result: &str) -> Join {
        Join {
            first: vec![first.into()],
            second: vec![second.into()],
            text: result.trim_matches('*').into(),
            keeps_first: result.starts_with('*'),
            keeps_second: result.ends_with('*'),
        }
    }

    /// Joins the runs of a text, which has a bar between each and the next.
    fn joined(rules: &[Join], text: &str) -> String {
        let language = Language { joins: rules.into(), ..Language::default() };
        let mut draft = Draft::default();
        text.split('|').for_each(|run| draft.push(run, 0));
        draft.join_words(&Words { languages: vec![language], ..Words::default() });
        draft.text(0..draft.letters.len())
    }

    #[test]
    fn an_article_changes_only_where_two_runs_meet_and_keeps_its_capital() {
        let rules = [rule("a", "o*", "an *")];
        assert_eq!(joined(&rules, "A |owl saw a |otter"), "An owl saw an otter");
        assert_eq!(joined(&rules, "a owl saw a |cat"), "a owl saw a cat");
        assert_eq!(joined(&rules, "plan A |or not"), "plan A or not");
    }

    #[test]
    fn the_rule_that_spells_out_most_of_the_second_word_wins_in_either_order() {
        let mut rules = [rule("a", "u*", "an *"), rule("a", "uni*", "a *")];
        for _ in 0..2 {
            assert_eq!(joined(&rules, "a |urn and a |unicorn"), "an urn and a unicorn");
            rules.reverse();
        }
    }

    #[test]
    fn an_elision_on_the_right_comes_before_a_contraction_on_the_left() {
        let rules = [rule("le", "h*", "l'*"), rule("de", "le", "du")];
        assert_eq!(joined(&rules, "de |le |homme"), "de l'homme");
        assert_eq!(joined(&rules, "de |le |chat"), "du chat");
        assert_eq!(joined(&rules, "de |Le Corbusier"), "de Le Corbusier");
        assert_eq!(joined(&rules, "prends-le |hardiment"), "prends-le hardiment");
    }
}
