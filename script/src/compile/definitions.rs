//! Named expressions, which may use each other in any order.

use super::{Draft, named};
use greenroom_syntax::{Definition, Element, Problem, Scope, Span};

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    /// It is waiting for one that it uses.
    Begun,
    Done,
}

/// Compiles every `<define>`, each after those that it uses.
pub(super) fn define(draft: &mut Draft) {
    let declared = declare(draft);
    let mut progress = vec![Progress::Waiting; declared.len()];
    let mut open = Vec::from_iter((0..declared.len()).rev());
    while let Some(&index) = open.last() {
        let ((element, name, span), cx) = (declared[index], draft.cx());
        let scope = Scope::of(&cx.names.defined[index].roles);
        let Some(text) = element.get("is").filter(|_| progress[index] != Progress::Done) else {
            open.pop();
            continue;
        };
        let used =
            Vec::from_iter(cx.definitions_in(text, &scope).into_iter().map(|it| it as usize));
        if std::mem::replace(&mut progress[index], Progress::Begun) == Progress::Waiting {
            open.extend(used.iter().filter(|&&it| progress[it] == Progress::Waiting));
        } else if used.iter().any(|&it| progress[it] == Progress::Begun) {
            let message = format!("\"{name}\" is defined by way of itself");
            cx.report.add(Problem::Type, span, message).hint("write one of them out");
            progress[index] = Progress::Done;
        } else {
            draft.out.names.defined[index].meaning = cx.meaning(text, &scope);
            progress[index] = Progress::Done;
        }
    }
}

/// Gives each its name and its roles. It returns them in the order of their indices.
fn declare<'a>(draft: &mut Draft<'a>) -> Vec<(&'a Element, &'a str, Span)> {
    let mut declared = Vec::new();
    for (element, (name, span)) in named(draft.root, "define") {
        let (cx, index) = (draft.cx(), declared.len() as u32);
        let roles = cx.role_list(element);
        let is_a_value = cx.thing(name).is_some() || cx.names.words.get(name).is_some();
        if cx.names.relations.get(name).is_some() {
            cx.report.taken("a relation", name, span);
        } else if roles.is_empty() && is_a_value {
            cx.report.taken("a thing or a word", name, span);
        } else if draft.out.names.definitions.declare(name, span, index, draft.report) {
            draft.out.names.defined.push(Definition { roles, meaning: None });
            declared.push((element, name, span));
        }
    }
    declared
}
