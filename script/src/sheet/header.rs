//! Finds a sheet's header, and in it the columns that a table is read for.

use super::{
    cells::{Cell, Csv},
    languages,
    workbook::WIDEST,
};
use csv::StringRecord;
use greenroom_syntax::{Element, Problem, Report, fold};

const KEYS: [&str; 3] = ["id", "key", "keys"];
const LENGTHS: [&str; 3] = ["seconds", "length", "duration"];
const MILLISECONDS: [&str; 5] = ["ms", "msec", "msecs", "millis", "milliseconds"];
/// A heading with one of these words in it is over remarks, whatever language it names.
const NOTES: [&str; 9] = [
    "note",
    "notes",
    "comment",
    "comments",
    "context",
    "description",
    "speaker",
    "status",
    "remarks",
];

/// What a table is read for.
pub(super) enum Layout {
    Lengths,
    /// Words in the scenario's own language, which has this tag.
    Own(String),
    Translation {
        language: String,
        own: String,
        /// No sheet has a column for the language, so a column "text" is the translation.
        takes_text: bool,
    },
}

impl Layout {
    /// The ways to read the table that an element names, the best first.
    pub(super) fn all_for(element: &Element, own: &str) -> Vec<Self> {
        let own = languages::normal(own);
        match element.get("language").map(|it| languages::normal(&it.value)) {
            _ if element.tag == "lengths" => vec![Self::Lengths],
            Some(language) => Vec::from([false, true].map(|takes_text| Self::Translation {
                language: language.clone(),
                own: own.clone(),
                takes_text,
            })),
            None => vec![Self::Own(own)],
        }
    }

    /// The usual heading of its main column.
    pub(super) fn heading(&self) -> &'static str {
        match self {
            Self::Lengths => "seconds",
            Self::Own(_) => "text",
            Self::Translation { .. } => "translation",
        }
    }

    /// The columns that are read besides the id and the main one, each as an attribute.
    pub(super) fn others(&self) -> &'static [&'static str] {
        if matches!(self, Self::Lengths) { &["speaker"] } else { &["form", "style"] }
    }

    /// What a header that is not whole lacks.
    pub(super) fn lack(&self) -> String {
        match self {
            Self::Translation { language, .. } => format!("no column for the language {language}"),
            _ => format!("no column \"{}\"", self.heading()),
        }
    }

    /// What to do about a header that is not whole.
    pub(super) fn advice(&self, header: &Header) -> String {
        let found: Vec<&str> =
            header.names.iter().map(|it| &**it).filter(|it| !it.is_empty()).take(20).collect();
        let wanted = match self {
            Self::Lengths => "\"seconds\"".into(),
            Self::Own(language) | Self::Translation { language, .. } => {
                format!("\"{}\" or \"{language}\"", self.heading())
            }
        };
        format!("its columns are {}; head one {wanted}", found.join(", "))
    }

    /// The columns that could be the main one, the best first.
    fn candidates(&self, names: &[String], key: usize) -> Vec<usize> {
        let columns = || (0..names.len()).filter(move |&at| at != key);
        let named = |name: &'static str| columns().filter(move |&at| names[at] == name);
        let tags = || columns().filter_map(|at| Some((at, language_of(&names[at])?)));
        let in_language = |wanted: &str| {
            let exact = Vec::from_iter(tags().filter(|it| it.1 == wanted).map(|it| it.0));
            // "de" is served by de_DE, if there is no other German. A heading such as "de_note" is not that.
            let is_regional = |tag: &str| {
                languages::base(tag) == wanted
                    && tag.rsplit('-').next().is_some_and(|it| it.len() == 2)
            };
            let regional = Vec::from_iter(tags().filter(|it| is_regional(&it.1)).map(|it| it.0));
            if exact.is_empty() && regional.len() == 1 { regional } else { exact }
        };
        match self {
            Self::Lengths => {
                let with_units = columns().filter(|&at| is_of_lengths(&names[at]));
                let with_units = with_units.filter(|&at| !LENGTHS.contains(&&*names[at]));
                LENGTHS.into_iter().flat_map(named).chain(with_units).collect()
            }
            Self::Own(language) => named("text").chain(in_language(language)).collect(),
            Self::Translation { language, own, takes_text } => {
                // Beside some other translation, "text" is what was translated from.
                let is_foreign = |tag: &str| {
                    languages::is_common(tag) && languages::base(tag) != languages::base(own)
                };
                let takes_text =
                    *takes_text && (language == own || !tags().any(|(_, tag)| is_foreign(&tag)));
                let text = named("text").filter(|_| takes_text);
                in_language(language).into_iter().chain(named("translation")).chain(text).collect()
            }
        }
    }
}

fn words(heading: &str) -> impl Iterator<Item = &str> {
    heading.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_note(heading: &str) -> bool {
    heading.starts_with(['_', '?']) || words(heading).any(|word| NOTES.contains(&word))
}

fn language_of(heading: &str) -> Option<String> {
    languages::of_heading(heading).filter(|_| !is_note(heading))
}

/// Whether a heading is of lengths, with or without a unit: `duration`, `length (s)` or `ms`.
fn is_of_lengths(heading: &str) -> bool {
    let names_it = |word: &str| LENGTHS.contains(&word) || MILLISECONDS.contains(&word);
    !heading.starts_with('_')
        && words(heading).any(names_it)
        && words(heading).all(|word| names_it(word) || ["in", "s", "sec", "secs"].contains(&word))
}

/// Whose conventions a table follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Greenroom,
    /// Keys, then a column for each locale. Cells have C's escapes.
    Godot,
    /// `Key`, a number in `Id`, and headings such as `German(de)`.
    Unity,
}

/// A row of headings.
pub(super) struct Header {
    /// Which of its sheet's records it is.
    pub(super) record: usize,
    /// Folded, and as many as the row has cells.
    pub(super) names: Vec<String>,
    /// The column of ids.
    pub(super) key: usize,
    /// The columns that could hold each row's words or length. The first does.
    candidates: Vec<usize>,
}

impl Header {
    /// A sheet's first whole header, or else the first row that is a header but for its main column.
    pub(super) fn find(csv: &Csv, layout: &Layout) -> Option<Self> {
        let (mut partial, mut godot) = (None, None);
        for (at, record) in csv.records().enumerate() {
            let is_open = partial.is_none() && godot.is_none();
            match Self::of(&record, at, layout) {
                Some(header) if header.is_whole() => return Some(header),
                Some(header) if is_open => partial = Some(header),
                None if is_open => godot = Self::with_any_corner(&record, at, layout),
                _ => {}
            }
        }
        godot.or(partial)
    }

    /// This row as a header, if it heads a column of ids and some other.
    pub(super) fn of(record: &StringRecord, at: usize, layout: &Layout) -> Option<Self> {
        let is_key = |cell: &str| KEYS.contains(&&*fold(cell.trim()));
        if record.len() < 2 || !record.iter().any(is_key) {
            return None;
        }
        let names = folded(record);
        let first = names.iter().position(|name| is_key(name))?;
        let id = names.iter().position(|name| name == "id").unwrap_or(first);
        // After an engine's keys, "id" is Unity's number, or is Indonesian.
        let by_keys = Self::keyed(names.clone(), first, at, layout);
        let is_by_language = by_keys.main().is_some_and(|it| language_of(&names[it]).is_some());
        Some(if is_by_language { by_keys } else { Self::keyed(names, id, at, layout) })
    }

    /// This row as a header of Godot's, whose first cell may be anything and whose others are locales.
    fn with_any_corner(record: &StringRecord, at: usize, layout: &Layout) -> Option<Self> {
        let fits = |cell: &str| {
            cell.is_empty() || cell.starts_with(['_', '?']) || languages::as_tag(cell).is_some()
        };
        let is_shaped = record.len() > 1 && record.iter().skip(1).map(str::trim).all(fits);
        let header = is_shaped.then(|| Self::keyed(folded(record), 0, at, layout))?;
        let has_locale =
            |name: &String| language_of(name).is_some_and(|it| languages::is_common(&it));
        (header.is_whole() || header.names[1..].iter().any(has_locale)).then_some(header)
    }

    fn keyed(names: Vec<String>, key: usize, record: usize, layout: &Layout) -> Self {
        Self { candidates: layout.candidates(&names, key), record, names, key }
    }

    pub(super) fn main(&self) -> Option<usize> {
        self.candidates.first().copied()
    }

    pub(super) fn is_whole(&self) -> bool {
        self.main().is_some()
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().take(WIDEST).position(|it| it == name)
    }

    pub(super) fn dialect(&self) -> Dialect {
        let main = self.main().map_or("", |at| &self.names[at]);
        let is_marked = self.column("?context").or(self.column("?plural")).is_some();
        if language_of(main).is_none() || (self.names[self.key] == "id" && !is_marked) {
            Dialect::Greenroom
        } else if languages::as_tag(main).is_some() {
            Dialect::Godot
        } else {
            Dialect::Unity
        }
    }

    pub(super) fn is_in_milliseconds(&self) -> bool {
        self.main().is_some_and(|at| words(&self.names[at]).any(|it| MILLISECONDS.contains(&it)))
    }

    /// Whether a sheet under this header, which is not whole, is there for some other table or for notes.
    pub(super) fn is_for_something_else(&self, layout: &Layout) -> bool {
        let others = || {
            let columns = self.names.iter().enumerate().filter(|(at, _)| *at != self.key);
            columns.map(|(_, name)| &**name).filter(|name| !name.is_empty() && !is_note(name))
        };
        let is_translation = |name: &str| {
            name == "translation" || language_of(name).is_some_and(|it| languages::is_common(&it))
        };
        others().next().is_none()
            || match layout {
                Layout::Lengths => {
                    others().all(|it| ["text", "form", "style"].contains(&it) || is_translation(it))
                }
                Layout::Own(_) => others().any(|it| is_of_lengths(it) || is_translation(it)),
                Layout::Translation { .. } => others().any(is_of_lengths),
            }
    }

    /// Reports the columns that are read twice, and those that may have been meant to be read.
    pub(super) fn check(&self, cells: &[Cell], layout: &Layout, report: &Report) {
        let Some(main) = self.main() else { return };
        let (read, read_tag) = (&self.names[main], language_of(&self.names[main]));
        for (at, (name, cell)) in self.names.iter().zip(cells).enumerate().take(WIDEST) {
            if at == main || at == self.key {
                continue;
            }
            let is_rival = self.candidates.contains(&at);
            let is_repeated = name == read
                || (is_rival && read_tag.is_some() && language_of(name) == read_tag)
                || (layout.others().contains(&&**name) && self.column(name) != Some(at))
                || (*name == self.names[self.key] && !name.is_empty() && read_tag.is_none());
            let is_misspelt = |meant: &&&str| {
                self.column(meant).is_none() && strsim::osa_distance(name, meant) == 1
            };
            let may_be_the_translation = matches!(layout, Layout::Translation { own, .. }
                if read == "text"
                    && !name.is_empty()
                    && !is_note(name)
                    && !is_of_lengths(name)
                    && !layout.others().contains(&&**name)
                    && language_of(name).as_ref() != Some(own));
            let hint = if is_repeated {
                let message = format!("there is already a column \"{name}\"");
                let hint = "remove or rename one";
                report.add(Problem::Duplicate, cell.text.span(), message).hint(hint);
                continue;
            } else if let Some(meant) = layout.others().iter().find(is_misspelt) {
                format!("did you mean \"{meant}\"?")
            } else if may_be_the_translation {
                "\"text\" is read as the translation; head the right column \"translation\"".into()
            } else if is_rival && name != "text" && read != "text" {
                format!("\"{read}\" is read instead")
            } else {
                continue;
            };
            let message = format!("the column \"{name}\" is not read");
            report.add(Problem::Unused, cell.text.span(), message).hint(hint);
        }
    }
}

fn folded(record: &StringRecord) -> Vec<String> {
    record.iter().map(|cell| fold(cell.trim())).collect()
}
