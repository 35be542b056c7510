//! Acts that must be the player's own.

use crate::{
    diagnostics::Problem,
    names::{Context, Scope},
    source::Text,
};
use greenroom_world::ActTemplate;

impl<'a> Context<'a> {
    /// What a move does: an act, or for `_`, whatever the dice pick.
    pub fn move_act(self, text: &'a Text, scope: &Scope) -> Option<Option<ActTemplate>> {
        if text.trimmed() == "_" && !self.model.players.is_empty() {
            return Some(None);
        }
        self.player_act(text, scope).map(Some)
    }

    /// Reads an act that the player performs, and is allowed to.
    pub fn player_act(self, text: &'a Text, scope: &Scope) -> Option<ActTemplate> {
        let act = self.report.if_sound(|| self.act(text, scope))?;
        let action = self.model.action(act.action);
        let performer = act.args.first()?.constant().and_then(|it| self.model.player(it.thing()));
        let (message, hint) = match (&self.model.players[..], performer) {
            ([], _) => ("this scenario has no player".into(), "declare one: <player may=\"…\"/>"),
            // Only a player is ever asked anything.
            ([_, _, ..], None) if action.is_answer && act.args[0].constant().is_none() => {
                return Some(act);
            }
            ([only], None) => {
                let name = &self.roster.get(only.thing).name;
                let message = format!("the player can only act as themself, who is \"{name}\"");
                (message, "make \"player\" the first argument")
            }
            (players, None) => {
                let names =
                    Vec::from_iter(players.iter().map(|it| &*self.roster.get(it.thing).name));
                let message = format!(
                    "a player can only act as themself, and the players are {}",
                    names.join(", ")
                );
                (message, "make one of them the first argument")
            }
            (_, Some(it)) if it.may.contains(&act.action) || action.is_answer => return Some(act),
            (_, Some(_)) => {
                let message = format!("the player may not \"{}\"", action.name);
                (message, "add it to <player may=\"…\"/>")
            }
        };
        self.report.add(Problem::Performer, text.span(), message).hint(hint).refuse()
    }
}
