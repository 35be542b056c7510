//! The rules of the social logic, and the narrator's settings.

use super::Compiler;
use crate::{diagnostics::Problem, names::Scope, xml::Element};
use greenroom_talk::{EFFECTS, Rule};
use greenroom_world::{ActionId, KindId, Role};

/// Conflict counts for half, or it would just cancel the scruples that it comes from.
const USUAL_WEIGHTS: [f64; EFFECTS.len()] = [1.0, 1.0, 1.0, 1.0, 0.5];
const SECONDS_A_TURN: u32 = 2;
const SECONDS_TO_HALF_FORGET: u32 = 20;

impl Compiler<'_> {
    /// One to three characters, and then a topic.
    pub(super) fn rule_roles(&self, element: &Element) -> Vec<Role> {
        let (cx, mut scope) = (self.cx(), Scope { ends_in_a_topic: true, ..Scope::default() });
        let Some(text) = element.get("roles") else { return Vec::new() };
        let (errors, _) = (self.report.errors(), cx.roles(text, &mut scope));
        let roles = scope.roles();
        let is_sound = roles.split_last().is_some_and(|(topic, people)| {
            // A statement takes a place more than a goal or a task does.
            let most = if cx.model.schema.overlap(topic.kind, self.topic_kind("statement")) {
                2
            } else {
                3
            };
            (1..=most).contains(&people.len())
                && people.iter().all(|it| cx.fits(it.kind, KindId::CHARACTER))
        });
        if !is_sound && self.report.errors() == errors {
            let hint = "write who speaks, perhaps who hears, perhaps a third unless it is about a statement, and then the topic, as in \"me:character to:character what:task\"";
            cx.bad_value::<()>(text, "the roles of a rule", hint);
        }
        roles
    }

    /// `actions` are the elements that declared them, in order.
    pub(super) fn social(&mut self, actions: &[&Element]) {
        for (index, element) in actions.iter().enumerate().filter(|(_, it)| it.tag == "rule") {
            let (cx, action) = (self.cx(), &self.out.model.actions[index]);
            let mut rule = Rule::new(ActionId::at(index), action.when.clone());
            rule.performs = cx.flag(element, "performs").unwrap_or(false);

            rule.stance =
                cx.one_of(element, "stance", &[("for", 1.0), ("against", -1.0)]).unwrap_or(0.0);
            rule.thread =
                cx.one_of(element, "thread", &[("opens", 1.0), ("closes", -1.0)]).unwrap_or(0.0);
            rule.appeal = cx.number(element, "appeal", -100.0..=100.0).unwrap_or(0.0);
            rule.motive =
                element.get("motive").and_then(|it| cx.quantity(it, &Scope::of(&action.roles)));
            rule.values = self.ethics(element);
            let is_bare = element.children.is_empty() && element.get("effect").is_none();
            if rule.performs
                && !(is_bare
                    && matches!(&*action.roles, [_, task] if task.kind == self.topic_kind("task")))
            {
                let hint = "its roles are a character and a task, and the task's action has the effect and the lines";
                cx.report.add(Problem::Type, element.span, "this rule cannot perform", hint);
            }
            // To be wrong is no bar to speaking, so the stage judges it as the speaker does.
            self.out.model.actions[index].when = rule.when.as_ref().map(|when| when.as_believed());
            self.out.rules.rules.push(rule);
        }
        self.narrator();
        self.player_talk();
    }

    fn narrator(&mut self) {
        let (cx, unwritten) = (self.cx(), Element::default());
        let (element, rate) =
            (self.root.all("social").next().unwrap_or(&unwritten), cx.model.ticks_per_second);
        let number = |name, least, usual| cx.number(element, name, least..=100.0).unwrap_or(usual);
        let ticks = |name, usual: u32| cx.duration(element, name).unwrap_or(usual * rate).max(1);
        let (weights, roams) = (
            std::array::from_fn(|at| number(EFFECTS[at], 0.0, USUAL_WEIGHTS[at])),
            cx.flag(element, "roam").unwrap_or(false),
        );
        let numbers =
            (number("chance", 0.0, 0.3), number("least", -100.0, 0.5), number("threads", 0.0, 4.0));
        let times = (
            ticks("pace", SECONDS_A_TURN),
            ticks("memory", SECONDS_TO_HALF_FORGET),
            self.out.length,
        );
        let rules = &mut self.out.rules;
        (rules.weights, rules.roams) = (weights, roams);
        (rules.chance, rules.least, rules.threads) = numbers;
        (rules.pace, rules.memory, rules.length) = times;
    }

    /// A player who is one of those who talk may do whatever the rules allow.
    fn player_talk(&mut self) {
        let (model, rules) = (&mut self.out.model, &mut self.out.rules);
        rules.needs_a_reason = vec![false; model.actions.len()];
        let Some(player) = &mut model.player else { return };
        player.may.retain(|&action| rules.rule_of(action).is_none());
        if !player.embodied
            || model.topics.talkers.get(self.roster.get(player.thing).part as usize) != Some(&true)
        {
            return;
        }
        player.may.extend(rules.rules.iter().filter(|rule| !rule.performs).map(|rule| rule.action));
        let aims = model.topics.things().filter_map(|(head, _)| model.topics.aim(head));
        for task in aims.flat_map(|aim| &aim.means).map(|means| means.act.action) {
            if !player.may.contains(&task) && rules.rules.iter().any(|rule| rule.performs) {
                player.may.push(task);
                rules.needs_a_reason[task.index()] = true;
            }
        }
    }
}
