//! Phrases, wherever they are written, in each language and style.

mod lint;
mod targets;

use super::{
    Draft, OwnFiles, behaviors::yarn::lines::reworded, cast::DeclaredThings, languages,
    lines::Lines, name_of,
};
use crate::{
    sheet::FROM_AN_ENGINE,
    template::{self, Setting, tidy_part},
    yarn::project::FROM_YARN,
};
use greenroom_runtime::compiled::Phrase;
use greenroom_syntax::{Element, Problem, Report, Scope, Text, fold};
use greenroom_world::{FormId, LineId, Piece, StyleId, Worded, Words};
use std::collections::HashMap;
use targets::{Target, Targets};

/// A `<phrase>`, or a row of a table of strings.
pub(super) struct Written<'a> {
    element: &'a Element,
    /// The id of the element that it is written in, if it is in one.
    owner: Option<String>,
}

/// The language, form and style that a phrase is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    language: usize,
    form: FormId,
    style: StyleId,
}

/// Every phrase in a scenario. `actions` has the element of each action.
pub(super) fn written<'a>(root: &'a Element, actions: &[&'a Element]) -> Vec<Written<'a>> {
    let is_action = |it: &Element| matches!(&*it.tag, "action" | "affordance" | "rule");
    let owners = root.children.iter().filter(|it| !is_action(it)).chain(actions.iter().copied());
    let mut found = Vec::new();
    for element in owners.flat_map(|it| [it].into_iter().chain(it.all("obstacle"))) {
        let sort = if is_action(element) { "action" } else { "topic" };
        let owner = name_of(element).map(|(name, _)| format!("{sort}.{name}"));
        found.extend((element.tag == "phrase").then_some(Written { element, owner: None }));
        found
            .extend(element.all("phrase").map(|element| Written { element, owner: owner.clone() }));
    }
    found
}

/// Names every form, style and language, so that any line can use any.
pub(super) fn declare(draft: &mut Draft, things: &DeclaredThings, phrases: &[Written]) {
    draft.out.model.words.styles.push("".into());

    let written =
        phrases.iter().filter_map(|it| it.element.get("form")).map(|form| fold(form.trimmed()));
    for form in Words::FORMS.map(String::from).into_iter().chain(written) {
        let forms = &mut draft.out.model.words.forms;
        if draft.out.names.forms.get(&form).is_none() {
            draft.out.names.forms.insert(&form, forms.len() as FormId);
            forms.push(form.into());
        }
    }
    let tables = draft.root.all("strings").chain(phrases.iter().map(|it| it.element));
    for tag in tables.filter_map(|it| it.get("language")) {
        if draft.out.language(tag.trimmed()).is_none() {
            languages::add(draft, Some(tag));
        }
    }
    draft.out.model.words.style_of = vec![0; draft.out.model.body_params.len()];
    for element in draft.root.all("character") {
        if let Some((style, who)) = element.get("style").zip(things.first_of(element)) {
            let style = style_called(&draft.out.model.words, style).unwrap_or_else(|| {
                draft.out.model.words.styles.push(fold(style.trimmed()).into());
                draft.out.model.words.styles.len() as StyleId - 1
            });
            draft.out.model.words.style_of[draft.roster.get(who).part as usize] = style;
        }
    }
}

fn style_called(words: &Words, text: &Text) -> Option<StyleId> {
    words.styles.iter().position(|it| **it == fold(text.trimmed())).map(|at| at as StyleId)
}

/// Compiles every phrase, and hands the lines, which phrases add to, over to the scenario. Gives the lines' scopes.
pub(super) fn define(
    draft: &mut Draft,
    own: OwnFiles,
    written: &[Written],
    mut lines: Lines,
) -> Vec<Scope> {
    let (mut by_id, mut ids_by_text) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
    for (index, line) in lines.all.iter().enumerate() {
        by_id.entry(line.id.to_string()).or_default().push(LineId::at(index));
        ids_by_text.insert(line.text.to_string(), line.id.to_string());
    }
    let (cx, root, endings) = (draft.cx(), draft.root, &draft.out.endings);
    let targets = Targets { cx, root, own, endings, lines: &by_id, line_scopes: &lines.scopes };
    let (mut languages, mut phrases) = (cx.model.words.languages.clone(), Vec::new());
    // The order in which these are filed shows in a pack, so it must not vary from run to run.
    let mut wordings = greenroom_world::Map::<_, (bool, Vec<Vec<Piece>>)>::default();
    // The scenario's own come first, and leave no room for a library's.
    let mut in_order = Vec::from_iter(written);
    in_order.sort_by_key(|it| !own.has(it.element));
    for &Written { element, ref owner } in in_order {
        let Some(variant @ Variant { language, form, style }) = variant_of(draft, element) else {
            continue;
        };
        let id = owner.as_deref().or(element.get("id").map(Text::trimmed)).unwrap_or("").to_owned();
        // An engine's table may have a line's own words as its key.
        let by_text = element.get(FROM_AN_ENGINE).and_then(|_| ids_by_text.get(&id));
        let is_unknown = |_: &&String| targets.find(&id).is_ok_and(|it| it.is_empty());
        let id = by_text.filter(is_unknown).cloned().unwrap_or(id);
        let (is_own, note) = (own.has(element), element.tidied("note"));
        let as_written = |id| {
            let (text, note) = (tidy_part(&element.text, &element.text.value), note.clone());
            Phrase { id, language, form, style, text, note, is_built_in: !is_own }
        };
        if !by_id.contains_key(&id)
            && languages::grammar(&mut languages[language], &id, &element.text, cx.report)
        {
            phrases.push(as_written(fold(&id)));
            continue;
        }
        for (index, target) in targets.require(&id, element, language).into_iter().enumerate() {
            let (was_own, options) =
                wordings.entry((target.of, variant)).or_insert((is_own, Vec::new()));
            if *was_own != is_own {
                continue;
            }
            if let (Worded::Line(line), Words::PLAIN) = (target.of, form)
                && let Some(blanks) = &lines.blanks[line.index()]
            {
                let line = &mut lines.all[line.index()];
                let text = without_speaker(element, line.by.is_some()).composed();
                options.push(reworded(
                    cx,
                    (&text, language),
                    (blanks, &target.scope),
                    &mut line.values,
                ));
                phrases.extend(
                    (index == 0)
                        .then(|| Phrase { text: text.trimmed().into(), ..as_written(target.id) }),
                );
                continue;
            }
            let (setting, values) = match target.of {
                Worded::Line(_) if form == Words::MANNER => (Setting::Plain, &mut Vec::new()),
                Worded::Line(line) => (target.setting, &mut lines.all[line.index()].values),
                _ => (target.setting, &mut Vec::new()),
            };
            check(cx.report, element, &target, form, setting, options.len());
            let setting = (setting, languages::locale_of(&cx.model.words, language, is_own));
            options.push(template::parse(cx, &element.text, &target.scope, setting, values));
            phrases.extend((index == 0).then(|| as_written(target.id)));
        }
    }
    for ((of, Variant { language, form, style }), (is_own, mut options)) in wordings {
        let pieces = if options.len() == 1 {
            options.remove(0)
        } else {
            vec![Piece::Choice { salt: 0, is_ordered: false, options }]
        };
        if let Worded::Line(line) = of {
            lines.all[line.index()].has_choices |= template::may_vary(&pieces);
            lines.all[line.index()].has_order |= template::has_order(&pieces);
        }
        languages[language].phrases.insert((of, form, style), pieces);
        languages[language].built_in.extend((!is_own).then_some((of, form, style)));
    }
    (draft.out.model.words.languages, draft.out.phrases) = (languages, phrases);
    let scopes = lines.finish(&mut draft.out);
    lint::forms(draft.cx(), own, written);
    lint::originals(draft.cx(), &draft.out.phrases, written, &by_id);
    scopes
}

/// A phrase's text. In a table of Yarn's own, that of a line which has a speaker begins with their name.
fn without_speaker(element: &Element, has_a_speaker: bool) -> Text {
    let words = element
        .text
        .value
        .split_once([':', '：'])
        .filter(|_| has_a_speaker && element.has(FROM_YARN));
    words.map_or_else(
        || element.text.clone(),
        |it| Text::standing_for(element.text.span(), it.1.into()),
    )
}

fn variant_of(draft: &Draft, element: &Element) -> Option<Variant> {
    let language =
        element.get("language").map_or(Some(0), |it| draft.out.language(it.trimmed()))?;
    let form = element.get("form").map(|it| draft.out.names.forms.get(it.trimmed()));
    let form = form.unwrap_or(Some(Words::PLAIN))?;
    let Some(text) = element.get("style") else {
        return Some(Variant { language, form, style: 0 });
    };
    let style = style_called(&draft.out.model.words, text);
    if style.is_none() {
        let (name, styles) = (text.trimmed(), draft.out.model.words.styles.iter().map(|it| &**it));
        let message = format!("nobody has the style \"{name}\"");
        draft.report.add(Problem::Unused, text.span(), message).suggest(name, styles);
    }
    style.map(|style| Variant { language, form, style })
}

/// Reports a wording that cannot be meant. `earlier` is how many wordings its target has already.
fn check(
    report: &Report,
    element: &Element,
    target: &Target,
    form: FormId,
    setting: Setting,
    earlier: usize,
) {
    if matches!(target.of, Worded::Line(_)) && !matches!(form, Words::PLAIN | Words::MANNER) {
        report.add(Problem::BadValue, element.span, "a line has no form but \"manner\"");
    } else if target.id.starts_with("pronoun.") && form == Words::PLAIN {
        let message = "a pronoun with no form is never said";
        let hint = "give it the form they, them, their, theirs or themself";
        report.add(Problem::Unused, element.span, message).hint(hint);
    } else if element.text.trimmed().is_empty() {
        report.add(Problem::Missing, element.span, "this phrase has no words");
    } else if matches!(setting, Setting::Phrase(_))
        && form != Words::PRESENT
        && element.text.trimmed().ends_with('.')
        && !element.text.trimmed().ends_with("..")
    {
        let message = "this phrase ends in a full stop";
        let hint = "it goes in the middle of a sentence, as in \"steal the pie\"";
        report.add(Problem::Unused, element.text.span(), message).hint(hint);
    } else if earlier > 0 && setting == Setting::Plain {
        let message = format!("\"{}\" is worded already", target.id);
        report.add(Problem::Duplicate, element.span, message);
    }
}
