//! Which language a column's heading names.

/// The codes and English names of languages that games are commonly translated into. Any other can head a column by its code.
const COMMON: &str = "ar=arabic bg=bulgarian bn=bengali ca=catalan cs=czech cy=welsh da=danish de=german el=greek \
    en=english es=spanish et=estonian eu=basque fa=persian fi=finnish fil=filipino fr=french ga=irish he=hebrew \
    hi=hindi hr=croatian hu=hungarian id=indonesian is=icelandic it=italian ja=japanese ko=korean lt=lithuanian \
    lv=latvian ms=malay nb=norwegian nl=dutch pl=polish pt=portuguese ro=romanian ru=russian sk=slovak sl=slovenian \
    sr=serbian sv=swedish sw=swahili ta=tamil th=thai tr=turkish uk=ukrainian ur=urdu vi=vietnamese zh=chinese";

fn common() -> impl Iterator<Item = (&'static str, &'static str)> {
    COMMON.split(' ').filter_map(|pair| pair.split_once('='))
}

/// The form in which two spellings of one tag are equal.
pub(super) fn normal(tag: &str) -> String {
    tag.trim().to_ascii_lowercase().replace('_', "-")
}

/// A tag without its script or region.
pub(super) fn base(tag: &str) -> &str {
    tag.split('-').next().unwrap_or(tag)
}

/// Whether a tag is surely a language's, and not some short heading such as `ref`.
pub(super) fn is_common(tag: &str) -> bool {
    common().any(|(code, _)| code == base(tag))
}

/// `text` as a normal tag, if it has the shape of one.
pub(super) fn as_tag(text: &str) -> Option<String> {
    let tag = normal(text);
    let is_language =
        matches!(base(&tag).len(), 2 | 3) && base(&tag).bytes().all(|it| it.is_ascii_lowercase());
    let is_subtag = |part: &str| {
        matches!(part.len(), 2..=4) && part.bytes().all(|it| it.is_ascii_alphanumeric())
    };
    (is_language && tag.split('-').skip(1).all(is_subtag)).then_some(tag)
}

/// The tag in a folded heading: `pt_br`, `portuguese (brazil)(pt-br)`, `text_fr` or `french`.
pub(super) fn of_heading(heading: &str) -> Option<String> {
    let bracketed = || heading.strip_suffix([')', ']'])?.rsplit_once(['(', '[']).map(|it| it.1);
    let prefixed = || {
        let rest = ["text", "translation"].iter().find_map(|it| heading.strip_prefix(it))?;
        rest.strip_prefix([' ', '_', '-', '.', ':'])
    };
    let named = || common().find(|(_, name)| *name == heading).map(|(code, _)| code);
    as_tag(bracketed().or_else(prefixed).or_else(named).unwrap_or(heading))
}
