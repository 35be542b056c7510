//! Named patterns. Each is an action that nobody performs, so whatever can match an act can match one.

use super::{Draft, OwnFiles, name_of};
use greenroom_narrative::SequencePattern;
use greenroom_syntax::{Context, Element, Problem, Report, Scope, Text, fold, is_forbidden};
use greenroom_world::{ActionId, Role, Term};

fn first_way<'a>(root: &'a Element, pattern: &Element) -> Option<&'a Element> {
    let key = |it: &Element| name_of(it).map(|(name, _)| fold(name));
    root.all("pattern").find(|it| key(it) == key(pattern))
}

/// Several elements may share a name, and the first declares it.
pub(super) fn is_first_way(root: &Element, pattern: &Element) -> bool {
    first_way(root, pattern).is_some_and(|first| std::ptr::eq(first, pattern))
}

/// The elements that a search for `story` adds to a scenario.
pub(super) fn to_find(story: &str, report: &Report) -> Vec<Element> {
    let story = story.replace(is_forbidden, "?");
    let story = Text::whole(report.add_file("--find", story.as_str().into()), &story);
    let span = story.span();
    let include = crate::library::names_a_pattern(&story.value)
        .then(|| Element::new("include", span).with_implied("library", "patterns"));
    let pattern =
        Element::new("pattern", span).with_implied("name", super::FOUND).with("story", story);
    include.into_iter().chain([pattern]).collect()
}

pub(super) fn define(draft: &mut Draft, own: OwnFiles) {
    let mut written = Vec::new();
    for element in draft.root.all("pattern") {
        let action = name_of(element).and_then(|(name, _)| draft.out.names.actions.get(name));
        let Some(action) = action.filter(|&it| draft.out.model.action(it).is_pattern) else {
            continue;
        };
        if !element.has("story") && !own.has(element) {
            draft.out.misread = Some(action);
        } else if let Some(sequence) =
            way(draft.cx(), draft.root, element, &draft.out.model.action(action).roles)
        {
            draft.out.patterns.push((action, sequence));
            written.push(element);
        }
    }
    for ((action, _), element) in draft.out.patterns.iter().zip(written) {
        if leads_back(&draft.out.patterns, draft.out.model.actions.len(), *action) {
            let message = "this pattern is among its own steps, or among theirs";
            draft.report.add(Problem::Type, element.span, message);
        }
    }
}

fn way(cx: Context, root: &Element, element: &Element, roles: &[Role]) -> Option<SequencePattern> {
    let declared = |it: &Element| it.tidied("roles").map(|roles| fold(&roles));
    let differs = first_way(root, element).and_then(declared) != declared(element);
    if let Some(text) = element.get("roles").filter(|_| differs) {
        let message = "the first pattern of this name has other roles";
        cx.report.add(Problem::Duplicate, text.span(), message).hint("leave them out here");
    }
    let Some(story) = element.get("story") else {
        if !element.garbled {
            let hint = "add story=\"…\"";
            cx.report.add(Problem::Missing, element.span, "this pattern has no steps").hint(hint);
        }
        return None;
    };
    let sequence = cx.sequence(story, Scope::of(roles))?;
    for (slot, role) in (0..).zip(roles) {
        if !sequence.steps.iter().any(|step| step.pattern.on.terms.contains(&Term::Variable(slot)))
        {
            let message = format!("no step says who or what \"{}\" is", role.name);
            cx.report.add(Problem::Missing, story.span(), message);
        }
    }
    Some(SequencePattern { within: cx.duration(element, "within"), ..sequence })
}

/// Whether a pattern is among its own steps, or among theirs.
fn leads_back(patterns: &[(ActionId, SequencePattern)], actions: usize, pattern: ActionId) -> bool {
    let (mut seen, mut pending) = (vec![false; actions], vec![pattern]);
    while let Some(next) = pending.pop() {
        let ways = patterns.iter().filter(|(action, _)| *action == next);
        for step in ways.flat_map(|(_, sequence)| &sequence.steps).map(|it| it.pattern.on.action) {
            if seen.get_mut(step.index()).is_some_and(|it| !std::mem::replace(it, true)) {
                pending.push(step);
            }
        }
    }
    seen[pattern.index()]
}
