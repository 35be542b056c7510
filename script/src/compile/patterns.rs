//! Named patterns. Each is an action that nobody performs, so whatever can match an act can match one.

use super::{Compiler, name_of};
use crate::{
    diagnostics::{Problem, Report},
    fold,
    names::Scope,
    template::tidy,
    xml::{Attribute, Element, Text},
};
use greenroom_narrative::SequencePattern;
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
    let story = story.replace(greenroom_syntax::source::is_forbidden, "?");
    let story = Text::whole(report.add_file("--find", story.as_str().into()), &story);
    let span = story.span();
    let fixed = |value: &str| Text::standing_for(span, value.into());
    let element = |tag: &str, attributes: Vec<(&str, Text)>| {
        let attributes = attributes.into_iter().map(|(name, value)| Attribute {
            name: name.into(),
            span,
            value,
        });
        Element { tag: tag.into(), span, attributes: attributes.collect(), ..Element::default() }
    };
    let include = crate::library::names_a_pattern(&story.value)
        .then(|| element("include", vec![("library", fixed("patterns"))]));
    let pattern = element("pattern", vec![("name", fixed(super::FOUND)), ("story", story)]);
    include.into_iter().chain([pattern]).collect()
}

impl Compiler<'_> {
    pub(super) fn patterns(&mut self) {
        let mut written = Vec::new();
        for element in self.root.all("pattern") {
            let action = name_of(element).and_then(|(name, _)| self.out.names.actions.get(name));
            let Some(action) = action.filter(|&it| self.out.model.action(it).is_pattern) else {
                continue;
            };
            if element.get("story").is_none() && element.span.file >= self.own_files {
                self.out.misread = Some(action);
            } else if let Some(sequence) = self.way(element, &self.out.model.action(action).roles) {
                self.out.patterns.push((action, sequence));
                written.push(element);
            }
        }
        for ((action, _), element) in self.out.patterns.iter().zip(written) {
            if self.leads_back(*action) {
                let message = "this pattern is among its own steps, or among theirs";
                self.report.add(Problem::Type, element.span, message, "");
            }
        }
    }

    fn way(&self, element: &Element, roles: &[Role]) -> Option<SequencePattern> {
        let declared = |it: &Element| it.get("roles").map(|text| fold(&tidy(&text.value)));
        if let Some(text) = element
            .get("roles")
            .filter(|_| first_way(self.root, element).and_then(declared) != declared(element))
        {
            let message = "the first pattern of this name has other roles";
            self.report.add(Problem::Duplicate, text.span(), message, "leave them out here");
        }
        let Some(story) = element.get("story") else {
            if !element.garbled {
                self.report.add(
                    Problem::Missing,
                    element.span,
                    "this pattern has no steps",
                    "add story=\"…\"",
                );
            }
            return None;
        };
        let sequence = self.cx().sequence(story, Scope::of(roles))?;
        for (slot, role) in (0..).zip(roles) {
            if !sequence.steps.iter().any(|step| step.sign.on.terms.contains(&Term::Variable(slot)))
            {
                let message = format!("no step says who or what \"{}\" is", role.name);
                self.report.add(Problem::Missing, story.span(), message, "");
            }
        }
        Some(SequencePattern { within: self.cx().duration(element, "within"), ..sequence })
    }

    fn leads_back(&self, pattern: ActionId) -> bool {
        let (mut seen, mut pending) = (vec![false; self.out.model.actions.len()], vec![pattern]);
        while let Some(next) = pending.pop() {
            let ways = self.out.patterns.iter().filter(|(action, _)| *action == next);
            for step in ways.flat_map(|(_, sequence)| &sequence.steps).map(|it| it.sign.on.action) {
                if seen.get_mut(step.index()).is_some_and(|it| !std::mem::replace(it, true)) {
                    pending.push(step);
                }
            }
        }
        seen[pattern.index()]
    }
}
