//! A language's rules for plurals, numbers and capitals. They come from ICU4X, and so from the Unicode CLDR.

mod stand_ins;

use crate::markup;
use alloc::{
    format,
    string::{String, ToString},
    sync::Arc,
};
use fixed_decimal::Decimal;
use icu_casemap::{
    CaseMapper,
    options::{TitlecaseOptions, TrailingCase},
};
use icu_decimal::{DecimalFormatter, options::GroupingStrategy};
use icu_locale::{Direction, LanguageIdentifier, LocaleDirectionality};
use icu_plurals::{PluralCategory, PluralRules};
use icu_properties::{CodePointMapData, props::BidiClass};
use serde::{Deserialize, Serialize};

/// The classes of number that a language may tell apart, in the order of ICU4X's own.
pub const PLURALS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// Whether a number's digits are set apart in groups, as in 1,234,567.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grouping {
    /// As the language does it, except that English has none.
    #[default]
    Usual,
    /// They are, in any language.
    Grouped,
    /// They are not, in any language.
    Ungrouped,
}

/// The rules of one language, such as `pt-BR`. A clone is another handle on the same ones.
#[derive(Clone)]
pub struct Locale(Arc<Rules>);

struct Rules {
    /// As it was written.
    tag: String,
    id: LanguageIdentifier,
    is_right_to_left: bool,
    plurals: PluralRules,
    ordinals: PluralRules,
    /// Takes the place of `plurals`, for a language whose rule ICU4X does not ship.
    own_plurals: Option<fn(f64) -> PluralCategory>,
    grouped: DecimalFormatter,
    ungrouped: DecimalFormatter,
}

/// A number as it is shown: to two decimals at most. None if it is infinite.
fn rounded(number: f64) -> Option<Decimal> {
    let digits = format!("{number:.2}");
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    if digits == "-0" { "0" } else { digits }.parse().ok()
}

impl Locale {
    /// The rules for a tag such as `de`, `pt_PT` or `ar-u-nu-latn`. None if it names no language.
    pub fn new(tag: &str) -> Option<Self> {
        let mut locale: icu_locale::Locale = tag.replace('_', "-").parse().ok()?;
        stand_ins::modernise(&mut locale.id);
        let direction = LocaleDirectionality::new_extended().get(&locale.id);
        if direction.is_none() && !stand_ins::has_plurals(&locale.id) {
            return None;
        }
        let plurals = stand_ins::for_plurals(&locale.id);
        let numbers =
            icu_locale::Locale { id: stand_ins::for_numbers(&locale.id), ..locale.clone() };
        let formatter =
            |it: GroupingStrategy| DecimalFormatter::try_new((&numbers).into(), it.into()).ok();
        Some(Self(Arc::new(Rules {
            tag: tag.into(),
            is_right_to_left: direction == Some(Direction::RightToLeft),
            plurals: PluralRules::try_new_cardinal((&plurals).into()).ok()?,
            ordinals: PluralRules::try_new_ordinal((&plurals).into()).ok()?,
            own_plurals: stand_ins::own_plurals(&locale.id),
            grouped: formatter(GroupingStrategy::Auto)?,
            ungrouped: formatter(GroupingStrategy::Never)?,
            id: locale.id,
        })))
    }

    /// Whether it is some variety of English.
    pub fn is_english(&self) -> bool {
        self.0.id.language.as_str() == "en"
    }

    /// Whether it is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.0.is_right_to_left
    }

    /// The index in [`PLURALS`] of the class of a number, as it is shown.
    pub fn plural(&self, number: f64) -> usize {
        let class = rounded(number).map(|shown| match self.0.own_plurals {
            Some(rule) => rule(shown.absolute.to_string().parse().unwrap_or(number)),
            None => self.0.plurals.category_for(&shown),
        });
        class.unwrap_or(PluralCategory::Other) as usize
    }

    /// The index in [`PLURALS`] of the class of a number in an order, as 2 is "two" in "2nd".
    pub fn ordinal(&self, number: f64) -> usize {
        rounded(number).map_or(PluralCategory::Other, |it| self.0.ordinals.category_for(&it))
            as usize
    }

    /// A number in this language's digits and signs, with all its decimals.
    pub fn figure(&self, number: f64) -> String {
        let figure = crate::figure(number);
        figure.parse().map_or(figure, |it| self.0.ungrouped.format_to_string(&it))
    }

    /// Whether any number is of the class that has this index in [`PLURALS`].
    pub fn has_class(&self, class: usize) -> bool {
        match self.0.own_plurals {
            Some(rule) => (0..400).any(|halves| rule(f64::from(halves) / 2.0) as usize == class),
            None => self.0.plurals.categories().any(|it| it as usize == class),
        }
    }

    /// A number in this language's digits and signs, to two decimals at most.
    pub fn number(&self, number: f64, grouping: Grouping) -> String {
        let formatter = match grouping {
            Grouping::Usual if self.is_english() => &self.0.ungrouped,
            Grouping::Usual | Grouping::Grouped => &self.0.grouped,
            Grouping::Ungrouped => &self.0.ungrouped,
        };
        rounded(number).map_or_else(|| number.to_string(), |it| formatter.format_to_string(&it))
    }

    /// `text` all in capitals, but for its rich-text tags.
    pub fn uppercase(&self, text: &str) -> String {
        let mut upper = String::new();
        for (part, is_tag) in markup::parts(text) {
            if is_tag {
                upper += part;
            } else {
                upper += &CaseMapper::new().uppercase_to_string(part, &self.0.id);
            }
        }
        upper
    }

    /// `text` as it opens a sentence. Tags and opening quotes are passed over, and a first word
    /// that has a capital in it already, as "iPad" has, is left alone.
    pub fn capitalised(&self, text: &str) -> String {
        let mut start = 0;
        for (part, is_tag) in markup::parts(text) {
            let rest = if is_tag { "" } else { part.trim_start_matches(markup::opens_a_word) };
            start += part.len() - rest.len();
            if !rest.is_empty() {
                break;
            }
        }
        let (before, rest) = text.split_at(start);
        let (word, after) =
            rest.split_at(rest.find(|c| !markup::is_in_word(c)).unwrap_or(rest.len()));
        if !word.starts_with(char::is_lowercase) || word.contains(char::is_uppercase) {
            return text.into();
        }
        let mut options = TitlecaseOptions::default();
        options.trailing_case = Some(TrailingCase::Unchanged);
        let word = CaseMapper::new()
            .titlecase_segment_with_only_case_data_to_string(word, &self.0.id, options);
        [before, &word, after].concat()
    }
}

/// Whether a letter is written from right to left. None for a digit, a sign or a space.
pub fn is_right_to_left(letter: char) -> Option<bool> {
    match CodePointMapData::<BidiClass>::new().get(letter) {
        BidiClass::LeftToRight => Some(false),
        BidiClass::RightToLeft | BidiClass::ArabicLetter => Some(true),
        _ => None,
    }
}

/// English.
impl Default for Locale {
    fn default() -> Self {
        Self::new("en").expect("the data for English is compiled in")
    }
}

impl Serialize for Locale {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.tag.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Locale {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::new(&String::deserialize(from)?)
            .ok_or_else(|| serde::de::Error::custom("no such language"))
    }
}

impl core::fmt::Debug for Locale {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.id.fmt(f)
    }
}
