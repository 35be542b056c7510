//! Acts that must be the player's own.

use crate::{
    diagnostics::Problem,
    names::{Context, Scope},
    source::Text,
};
use greenroom_world::{ActTemplate, Value};

impl<'a> Context<'a> {
    /// What a move does: an act, or for `_`, whatever the dice pick.
    pub fn move_act(self, text: &'a Text, scope: &Scope) -> Option<Option<ActTemplate>> {
        if text.trimmed() == "_" && self.model.player.is_some() {
            return Some(None);
        }
        self.player_act(text, scope).map(Some)
    }

    /// Reads an act that the player performs, and is allowed to.
    pub fn player_act(self, text: &'a Text, scope: &Scope) -> Option<ActTemplate> {
        let errors = self.report.errors();
        let act = self.act(text, scope).filter(|_| self.report.errors() == errors)?;
        let (message, hint) = match &self.model.player {
            None => ("this scenario has no player".into(), "declare one: <player may=\"…\"/>"),
            Some(player)
                if act.args.first()?.constant() != Some(Value::from_thing(player.thing)) =>
            {
                let name = &self.roster.get(player.thing).name;
                (
                    format!("the player can only act as themself, who is \"{name}\""),
                    "make \"player\" the first argument",
                )
            }
            Some(player)
                if !player.may.contains(&act.action)
                    && !self.model.action(act.action).is_answer =>
            {
                (
                    format!("the player may not \"{}\"", self.model.action(act.action).name),
                    "add it to <player may=\"…\"/>",
                )
            }
            Some(_) => return Some(act),
        };
        self.report.add(Problem::Performer, text.span(), message, hint);
        None
    }
}
