//! The player's moves, in a test or in a file of their own.

use crate::{
    Move, Trigger,
    diagnostics::Problem,
    names::{Context, Scope},
    xml::{Element, Text},
};
use greenroom_world::{ActTemplate, Op, Value};

impl<'a> Context<'a> {
    /// The `<player>` children of an element.
    pub(crate) fn moves(self, element: &'a Element) -> Vec<Move> {
        element.all("player").filter_map(|element| self.player_move(element)).collect()
    }

    fn player_move(self, element: &Element) -> Option<Move> {
        let given = |name| element.get(name).cloned();
        // An answer is due when it is offered, which is told to a move as if it had started.
        let answer = |form: fn(&str) -> String| {
            element.get("answers").map(|it| Text::standing_for(it.span(), form(it.trimmed())))
        };
        let on = given("on").xor(answer(|name| format!("started {name}")));
        let does = given("does").xor(answer(|name| format!("{name}(player)")));
        let times =
            ["at", "on", "every", "answers"].iter().filter(|it| element.get(it).is_some()).count();
        let (cx, mut scope): (Context, _) = (self, Scope::default());
        let trigger = match (times, &on, element.get("after")) {
            (1, Some(on), _) => cx
                .pattern(on, &mut scope)
                .map(|on| Trigger::After(on, self.duration(element, "after").unwrap_or(0))),
            (1, None, None) => (self.duration(element, "at").map(Trigger::At)).or_else(|| {
                self.duration(element, "every").map(|ticks| Trigger::Every(ticks.max(1)))
            }),
            _ => {
                let message = "a move needs one of \"at\", \"on\", \"every\" and \"answers\"";
                let hint = "write at=\"10s\", or on=\"a pattern\" with after=\"2s\" if you like";
                self.report.add(Problem::Missing, element.span, message, hint);
                None
            }
        };
        let Some(does) = does else {
            if !element.garbled {
                self.report.add(
                    Problem::Missing,
                    element.span,
                    "a move needs one of \"does\" and \"answers\"",
                    "",
                );
            }
            return None;
        };
        let act = cx.move_act(&does, &scope)?;
        let is_answer = act.as_ref().is_some_and(|act| self.model.action(act.action).is_answer);
        if let Some(text) = element.get("answers").filter(|_| !is_answer) {
            return self.bad_value(text, "the name of an <option> in any <choice>", "");
        }
        Some(Move { trigger: trigger?, act, on: on.map(|on| on.value), does: does.value })
    }

    /// What a move does: an act, or for `_`, whatever the dice pick.
    pub(crate) fn move_act(self, text: &'a Text, scope: &Scope) -> Option<Option<ActTemplate>> {
        if text.trimmed() == "_" && self.model.player.is_some() {
            return Some(None);
        }
        self.player_act(text, scope).map(Some)
    }

    pub(crate) fn player_act(self, text: &'a Text, scope: &Scope) -> Option<ActTemplate> {
        let errors = self.report.errors();
        let act = self.act(text, scope).filter(|_| self.report.errors() == errors)?;
        let (message, hint) = match &self.model.player {
            None => ("this scenario has no player".into(), "declare one: <player may=\"…\"/>"),
            Some(player)
                if *act.args.first()?.ops != [Op::Const(Value::from_thing(player.thing))] =>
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
