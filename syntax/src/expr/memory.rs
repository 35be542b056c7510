//! What reads a record. Chiefly `times`, `since` and `doing`, which ask about a pattern whose arguments may be expressions.

use super::{Parser, Typed};
use crate::{
    diagnostics::{Problem, Span},
    names::MISTAKEN,
};
use greenroom_world::{HistoryQuery, Op, Phase, Query, Type};

impl Parser<'_> {
    /// Has the story keep the record that a query reads. Once the scenario is compiled, it is too late to begin.
    pub(super) fn ask_for_record(&self, query: Query, name: &str, span: Span) {
        let (report, mut asked) = (self.cx.report, self.cx.report.recorded.borrow_mut());
        if self.cx.names.is_sealed && !self.cx.model.recorded.contains(&query) {
            let message = format!("the story keeps no record for \"{name}\"");
            let hint = "it keeps what the scenario itself asks about";
            report.add(Problem::UnknownName, span, message).hint(hint);
        } else if !asked.contains(&query) {
            asked.push(query);
        }
    }

    /// A call of `times`, `since` or `doing`, from after its opening bracket.
    pub(super) fn recall(&mut self, how: HistoryQuery, start: usize) -> Option<Typed> {
        let phase = if how == HistoryQuery::Doing { Phase::Started } else { self.phase()? };
        let (name, span) = self.name("an action")?;
        let id = self.cx.names.actions.require(name, span, self.cx.report)?;
        let action = self.cx.model.action(id);
        if self.cx.names.is_sealed && !action.is_recalled {
            let message = format!("the story keeps no count of \"{name}\"");
            let hint = "it counts what the scenario itself asks about";
            self.cx.report.add(Problem::UnknownName, span, message).hint(hint);
        }
        self.cx.report.recalled.borrow_mut().push(id);
        let given = self.list(|parser, index| {
            let kind = action.roles.get(index).map_or(MISTAKEN, |role| role.kind);
            if parser.cx.is_topic(kind) && !parser.is_word_at(0, "_") {
                parser.nested(|parser| parser.topic(kind, true))
            } else {
                parser.thing_or_any(Type::Thing(kind), true)
            }
        })?;
        let mut parts = match given {
            Some(given) => {
                self.check_count(name, span, &action.roles, given.len()).map(|()| given)?
            }
            None => action.roles.iter().map(|_| self.anything(start)).collect::<Option<_>>()?,
        };
        if parts.is_empty() {
            parts.push(self.anything(start)?);
        }
        let args = self.flat_topic(parts, start)?;
        self.expect(")")?;
        self.emit(Op::Recall { how, phase, action: id, args: args.op }, start)
    }
}
