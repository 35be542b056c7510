//! Lines of dialogue, wherever they are written.

use super::{OwnFiles, languages::locale_of};
use crate::{
    template::{self, Setting},
    yarn::markup::Blank,
};
use greenroom_runtime::compiled::Compiled;
use greenroom_syntax::{Context, Element, Problem, Scope, Span, fold, tidy};
use greenroom_world::{KindId, Line, LineId, Operand, Origin, hash_text};
use std::collections::HashMap;

/// The scenario's lines, numbered in the order that the passes come to them.
#[derive(Default)]
pub(super) struct Lines {
    pub(super) all: Vec<Line>,
    /// By line: what it, or any other wording of it, can mention.
    pub(super) scopes: Vec<Scope>,
    /// By line: if it is written in Yarn, what its expressions have been compiled to.
    pub(super) blanks: Vec<Option<Vec<Blank>>>,
    origins: Vec<Origin>,
    /// Where the lines that have each id stand.
    ids: HashMap<String, Vec<Span>>,
    own: OwnFiles,
}

impl Lines {
    pub(super) fn new(own: OwnFiles) -> Self {
        Self { own, ..Self::default() }
    }

    pub(super) fn get(&self, line: LineId) -> &Line {
        &self.all[line.index()]
    }

    /// How many of these lines have no condition, and so are sure to be said.
    pub(super) fn count_sure(&self, lines: &[LineId]) -> u32 {
        lines.iter().filter(|&&it| self.get(it).when.is_none()).count() as u32
    }

    /// Adds each `<line>` in an element.
    pub(super) fn add_all(
        &mut self,
        cx: Context,
        parent: &Element,
        owner: &str,
        scope: &Scope,
    ) -> Vec<LineId> {
        parent.all("line").map(|line| self.add(cx, line, owner, scope)).collect()
    }

    pub(super) fn add(
        &mut self,
        cx: Context,
        element: &Element,
        owner: &str,
        scope: &Scope,
    ) -> LineId {
        let by = cx.operand_at(element, "by", scope, KindId::CHARACTER).map(|(by, _)| by);
        let to = cx.operand_at(element, "to", scope, KindId::THING).map(|(to, _)| to);
        self.add_between(cx, element, owner, scope, [by, to])
    }

    /// Adds a line whose speaker and hearer are known already.
    pub(super) fn add_between(
        &mut self,
        cx: Context,
        element: &Element,
        owner: &str,
        scope: &Scope,
        [by, to]: [Option<Operand>; 2],
    ) -> LineId {
        let text = tidy(&element.text.value);
        if text.is_empty() {
            cx.report.add(Problem::Missing, element.span, "this line has no words");
        }
        let mut values = Vec::new();
        let setting = (Setting::Line, locale_of(&cx.model.words, 0, self.own.has(element)));
        let pieces = template::parse(cx, &element.text, scope, setting, &mut values);
        let when = cx.condition_at(element, "when", scope);
        let id = self.id(cx, element, owner, &text);
        let manner = element.tidied("manner").map(Into::into);
        let (has_choices, has_order) = (template::may_vary(&pieces), template::has_order(&pieces));
        let tags =
            element.get("tags").into_iter().flat_map(|it| it.words()).map(|(tag, _)| tag.into());
        let line = Line {
            tags: tags.collect(),
            text: text.into(),
            values,
            hash: hash_text(&id),
            id: id.into(),
            by,
            to,
            manner,
            when,
            pieces,
            has_choices,
            has_order,
            is_built_in: !self.own.has(element),
        };
        self.push(line, scope, cx.report.origin(element.span), None)
    }

    /// Adds a line that has been compiled.
    pub(super) fn push(
        &mut self,
        line: Line,
        scope: &Scope,
        origin: Origin,
        blanks: Option<Vec<Blank>>,
    ) -> LineId {
        self.scopes.push(scope.clone());
        self.origins.push(origin);
        self.blanks.push(blanks);
        self.all.push(line);
        LineId::at(self.all.len() - 1)
    }

    /// The writer's id, or one made from the line's owner and words, so that other edits leave it alone.
    fn id(&mut self, cx: Context, element: &Element, owner: &str, text: &str) -> String {
        let own = element.get("id");
        let id = own.map_or_else(
            || format!("{}.{:08x}", fold(owner), hash_text(text) as u32),
            |id| id.trimmed().into(),
        );
        let users = self.ids.entry(id.clone()).or_default();
        // A behaviour's line is compiled once for each action that has it.
        let index = users.iter().position(|&user| user == element.span).unwrap_or_else(|| {
            users.push(element.span);
            users.len() - 1
        });
        if let Some(own) = own.filter(|_| index > 0) {
            let message = format!("there is already a line with the id \"{id}\"");
            cx.report.add(Problem::Duplicate, own.span(), message);
        }
        if index == 0 { id } else { format!("{id}.{}", index + 1) }
    }

    /// Hands the lines over to the scenario, and gives their scopes.
    pub(super) fn finish(self, out: &mut Compiled) -> Vec<Scope> {
        (out.model.lines, out.origins.lines) = (self.all, self.origins);
        self.scopes
    }
}
