//! `times`, `since` and `doing`, which ask about a pattern whose arguments may be expressions.

use super::{Parser, Typed};
use crate::{diagnostics::Problem, names::MISTAKEN};
use greenroom_world::{HistoryQuery, Op, Phase, Type};

impl Parser<'_> {
    /// A call of `times`, `since` or `doing`, from after its opening bracket.
    pub(super) fn recall(&mut self, how: HistoryQuery, start: usize) -> Option<Typed> {
        let phase = if how == HistoryQuery::Doing { Phase::Started } else { self.phase()? };
        let (name, span) = self.name("an action")?;
        let id = self.cx.names.actions.require(name, span, self.cx.report)?;
        let action = self.cx.model.action(id);
        if self.cx.names.is_sealed && !action.is_recalled {
            let message = format!("the story keeps no count of \"{name}\"");
            self.cx.report.add(
                Problem::UnknownName,
                span,
                message,
                "it counts what the scenario itself asks about",
            );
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
