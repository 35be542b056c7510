//! Events that gather somewhere, can be broken off and taken up again, or must be seen.

use super::{Owner, TreeCompiler};
use crate::compile::only;
use greenroom_syntax::{Context, Element, Scope, Text};
use greenroom_world::{
    Conversation, CueSpec, Expr, KindId, LineId, Op, Operand, Query, Thing, TreeOp,
};

pub(super) fn is_conversation(event: &Element) -> bool {
    event.has_any(&["at", "seen", "dialogue"])
        || event.all_of(&["interrupted", "resumed"]).next().is_some()
}

impl TreeCompiler<'_> {
    /// Opens the root, and adds all that comes before the event's own nodes.
    pub(super) fn conversation(
        &mut self,
        event: &Element,
        company: &[Operand],
        within: &Owner,
    ) -> (Conversation, Option<LineId>) {
        let (cx, scope) = (self.cx, &within.scope);
        let at = cx.operand_at(event, "at", scope, KindId::THING).map(|(at, _)| at);
        let is_seen =
            cx.model.players.iter().any(|it| it.embodied) && cx.flag(event, "seen") == Some(true);
        let players =
            || cx.model.players.iter().filter(|_| is_seen).map(|it| Operand::Named(it.thing));
        let player = players().next();
        let seen = |what: Operand| {
            let mut ops = vec![player?.op(), what.op(), Op::Call(Query::Sees, [0, 1])];
            for other in players().skip(1) {
                let at = ops.len() as u32;
                ops.extend([
                    other.op(),
                    what.op(),
                    Op::Call(Query::Sees, [at, at + 1]),
                    Op::Or(at - 1, at + 2),
                ]);
            }
            Some(Expr::standing_for(ops, "seen", cx.report.origin(event.span)))
        };
        let interrupted = only(self.cx.report, event, "interrupted");
        let pause = interrupted.and_then(|it| cx.condition_at(it, "when", scope));
        let unless_paused = |seen: Option<Expr>| {
            pause.as_ref().map(|it| it.denied().after(seen.as_ref()).0).or(seen)
        };
        let ready = unless_paused(at.and_then(seen));
        let goes_on = unless_paused(at.or(company.first().copied()).and_then(seen));

        self.tree.open(TreeOp::Converse { goes_on });
        let is_a_player = |it: &Operand| cx.model.names_a_player(*it);
        let may_be_a_player = |it: &Operand| {
            let role = scope.variables.iter().find(|own| Operand::Role(own.slot) == *it);
            role.is_some_and(|it| {
                cx.model.players.iter().any(|player| {
                    player.embodied && cx.fits(cx.roster.get(player.thing).kind, it.role.kind)
                })
            })
        };
        let everyone = || company.iter().copied().filter(|_| event.has("dialogue"));
        let asked = everyone().find(is_a_player).or_else(|| everyone().find(may_be_a_player));
        let first_role = everyone().find(|it| matches!(it, Operand::Role(_)));
        let venue = at.or(asked).or(player).or(first_role);
        let walkers = company.iter().filter(|&&who| venue.is_some_and(|venue| venue != who));
        let walks: Vec<_> = walkers
            .filter_map(|&who| Some(TreeOp::cue(who, CueSpec::Walk { to: venue? })))
            .collect();
        self.tree.open(if walks.is_empty() { TreeOp::SEQUENCE } else { TreeOp::together() });
        walks.into_iter().for_each(|walk| self.tree.add(walk));
        self.tree.close();
        match only(self.cx.report, event, "resumed") {
            Some(resumed) => self.native_nodes(resumed, TreeOp::SEQUENCE, within),
            None => self.tree.add(TreeOp::SEQUENCE),
        }
        let last_word = interrupted.and_then(|it| only(self.cx.report, it, "line"));
        let last_word = last_word.map(|line| self.lines.add(cx, line, within.name, scope));
        (Conversation { ready, venue }, last_word)
    }
}

/// The characters in an event's roles, and those whom it names to speak or to be asked.
pub(super) fn gatherers(cx: Context, nodes: &Element, scope: &Scope) -> Vec<Operand> {
    let roles = scope.variables.iter().filter(|it| cx.fits(it.role.kind, KindId::CHARACTER));
    let (mut company, mut open): (Vec<_>, _) =
        (roles.map(|it| Operand::Role(it.slot)).collect(), vec![nodes]);
    while let Some(node) = open.pop() {
        let name = node.get(if node.tag == "line" { "by" } else { "who" }).map(Text::trimmed);
        let named = name.filter(|it| scope.get(it).is_none()).and_then(|it| cx.thing(it));
        let is_embodied = |&it: &Thing| {
            cx.fits(cx.roster.get(it).kind, KindId::CHARACTER) && !cx.model.is_unseen(it)
        };
        company.extend(
            named.filter(is_embodied).map(Operand::Named).filter(|it| !company.contains(it)),
        );
        open.extend(node.children.iter().rev());
    }
    company
}
