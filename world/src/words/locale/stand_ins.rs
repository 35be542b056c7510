//! Languages that the CLDR has rules for and ICU4X does not ship. Left alone they would get no plurals, and English
//! numbers. Most have the very rules of some language that it does ship. `tests/outside/test_languages.py` checks each.

use icu_locale::LanguageIdentifier;
use icu_plurals::PluralCategory::{self, Few, Many, One, Other, Two, Zero};

/// Each row has a language, and those for which it stands in.
type Table = &'static [(&'static str, &'static str)];

/// Codes that have been replaced, and that Java, Android and some game engines still use.
const RENAMED: Table = &[
    ("fil", "tl"),
    ("he", "iw"),
    ("id", "in"),
    ("jv", "jw"),
    ("ro", "mo"),
    ("sr", "sh"),
    ("yi", "ji"),
];

const PLURALS: Table = &[
    ("ak", "guw ln mg wa"),
    ("ar", "ars"),
    ("en", "an asa bal bem bez ce cgg dv fur gsw haw io jgo jmc kaj kcg kkj kl ksb lg mas mgo nah"),
    ("en", "nd nnh nr ny nyn os pap rof rwk saq sdh seh sn ss ssy teo tig ts ve vo vun wae xog yi"),
    ("hy", "ff kab"),
    ("sat", "iu naq se sma smi smj smn sms"),
];

const NUMBERS: Table = &[
    ("ar-BH", "ars"),
    ("de", "fur jgo kkj kl ln lu mgh mua nnh rn seh sg"),
    ("de-CH", "gsw"),
    ("hi", "ccp dz"),
    ("ks", "lrc mzn"),
    ("lmo", "wae"),
    ("ru", "agq bas dua dyo ewo ff kab ksf nmg os shi smn tzm yav zgh"),
    ("sv", "se"),
    ("xh", "dje khq mfe ses twq"),
];

fn find(table: Table, id: &LanguageIdentifier) -> Option<LanguageIdentifier> {
    let row =
        table.iter().find(|(_, others)| others.split(' ').any(|it| it == id.language.as_str()));
    row?.0.parse().ok()
}

pub(super) fn modernise(id: &mut LanguageIdentifier) {
    id.language = find(RENAMED, id).map_or(id.language, |it| it.language);
}

pub(super) fn has_plurals(id: &LanguageIdentifier) -> bool {
    find(PLURALS, id).is_some()
}

/// Plurals go by the language alone, but for Portugal's. ICU4X would find none for a script, as in `sr-Latn`.
pub(super) fn for_plurals(id: &LanguageIdentifier) -> LanguageIdentifier {
    let region = id.region.filter(|it| (id.language.as_str(), it.as_str()) == ("pt", "PT"));
    find(PLURALS, id).unwrap_or_else(|| (id.language, None, region).into())
}

pub(super) fn for_numbers(id: &LanguageIdentifier) -> LanguageIdentifier {
    // ICU4X does ship Fula in this script.
    let is_adlam = id.script.is_some_and(|it| it.as_str() == "Adlm");
    find(NUMBERS, id).filter(|_| !is_adlam).unwrap_or_else(|| id.clone())
}

fn whole(number: f64) -> Option<u64> {
    (number % 1.0 == 0.0).then_some(number as u64)
}

/// The rule of a language that is like no other. It takes a number with no sign.
pub(super) fn own_plurals(id: &LanguageIdentifier) -> Option<fn(f64) -> PluralCategory> {
    Some(match id.language.as_str() {
        "gv" => |number| match whole(number) {
            None => Many,
            Some(n) if n % 10 == 1 => One,
            Some(n) if n % 10 == 2 => Two,
            Some(n) if n % 20 == 0 => Few,
            Some(_) => Other,
        },
        "kw" => |number| match whole(number) {
            Some(0) => Zero,
            Some(1) => One,
            Some(n) if n % 20 == 2 || n % 1_000_000 == 100_000 => Two,
            Some(n) if n % 1000 == 0 && matches!(n / 1000 % 100, 1..=20 | 40 | 60 | 80) => Two,
            Some(n) if n % 20 == 3 => Few,
            Some(n) if n % 20 == 1 => Many,
            _ => Other,
        },
        "lag" => |number| match number {
            0.0 => Zero,
            ..2.0 => One,
            _ => Other,
        },
        "sgs" => |number| match whole(number) {
            None => Many,
            Some(2) => Two,
            Some(n) if n % 10 == 0 || (11..=19).contains(&(n % 100)) => Other,
            Some(n) if n % 10 == 1 => One,
            Some(_) => Few,
        },
        "shi" => |number| match whole(number) {
            _ if number <= 1.0 => One,
            Some(2..=10) => Few,
            _ => Other,
        },
        "tzm" => |number| if let Some(0 | 1 | 11..=99) = whole(number) { One } else { Other },
        _ => return None,
    })
}
