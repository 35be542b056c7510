//! The rules of the social logic, and the narrator's settings.

use super::{
    Draft,
    topics::{self, topic_kind},
};
use greenroom_syntax::{Context, Element, Problem, Scope};
use greenroom_talk::{EFFECTS, Rule};
use greenroom_world::{ActionId, KindId, Role, limits};

/// Conflict counts for half, or it would just cancel the scruples that it comes from.
const USUAL_WEIGHTS: [f64; EFFECTS.len()] = [1.0, 1.0, 1.0, 1.0, 0.5];
const SECONDS_A_TURN: u32 = 2;
const SECONDS_TO_HALF_FORGET: u32 = 20;

/// One to three characters, and then a topic.
pub(super) fn rule_roles(cx: Context, element: &Element) -> Vec<Role> {
    let mut scope = Scope { ends_in_a_topic: true, ..Scope::default() };
    let Some(text) = element.get("roles") else { return Vec::new() };
    let (errors, _) = (cx.report.errors(), cx.roles(text, &mut scope));
    let roles = scope.roles();
    let is_sound = roles.split_last().is_some_and(|(topic, people)| {
        // A statement takes a place more than a goal or a task does.
        let most =
            if cx.model.schema.overlap(topic.kind, topic_kind(cx, "statement")) { 2 } else { 3 };
        (1..=most).contains(&people.len())
            && people.iter().all(|it| cx.fits(it.kind, KindId::CHARACTER))
    });
    if !is_sound && cx.report.errors() == errors {
        let hint = "write who speaks, perhaps who hears, perhaps a third unless it is about a statement, and then the topic, as in \"me:character to:character what:task\"";
        cx.bad_value::<()>(text, "the roles of a rule", hint);
    }
    roles
}

/// `actions` are the elements that declared them, in order.
pub(super) fn define(draft: &mut Draft, actions: &[&Element]) {
    for (index, element) in actions.iter().enumerate().filter(|(_, it)| it.tag == "rule") {
        let (cx, action) = (draft.cx(), &draft.out.model.actions[index]);
        let mut rule = Rule::new(ActionId::at(index), action.when.clone());
        rule.performs = cx.flag(element, "performs").unwrap_or(false);

        rule.stance =
            cx.one_of(element, "stance", &[("for", 1.0), ("against", -1.0)]).unwrap_or(0.0);
        rule.thread =
            cx.one_of(element, "thread", &[("opens", 1.0), ("closes", -1.0)]).unwrap_or(0.0);
        rule.appeal = cx.number(element, "appeal", -100.0..=100.0).unwrap_or(0.0);
        rule.motive =
            element.get("motive").and_then(|it| cx.quantity(it, &Scope::of(&action.roles)));
        rule.values = topics::ethics(draft.cx(), draft.root, element);
        let is_bare = element.children.is_empty() && !element.has("effect");
        let is_of_a_task = matches!(&*action.roles, [_, it] if it.kind == topic_kind(cx, "task"));
        if rule.performs && !(is_bare && is_of_a_task) {
            let hint = "its roles are a character and a task, and the task's action has the effect and the lines";
            cx.report.add(Problem::Type, element.span, "this rule cannot perform").hint(hint);
        }
        // To be wrong is no bar to speaking, so the stage judges it as the speaker does.
        draft.out.model.actions[index].when = rule.when.as_ref().map(|when| when.as_believed());
        draft.out.rules.rules.push(rule);
    }
    narrator(draft);
    player_talk(draft);
}

fn narrator(draft: &mut Draft) {
    let (cx, unwritten) = (draft.cx(), Element::default());
    let (element, rate) =
        (draft.root.all("social").next().unwrap_or(&unwritten), cx.model.ticks_per_second);
    let number = |name, least, usual| cx.number(element, name, least..=100.0).unwrap_or(usual);
    let ticks = |name, usual: u32| cx.duration(element, name).unwrap_or(usual * rate).max(1);
    let weights = std::array::from_fn(|at| number(EFFECTS[at], 0.0, USUAL_WEIGHTS[at]));
    let roams = cx.flag(element, "roam").unwrap_or(false);
    let numbers =
        (number("chance", 0.0, 0.3), number("least", -100.0, 0.5), number("threads", 0.0, 4.0));
    let times =
        (ticks("pace", SECONDS_A_TURN), ticks("memory", SECONDS_TO_HALF_FORGET), draft.out.length);
    let attention = cx.count(element, "attention", limits::TOPICS as usize);
    let rules = &mut draft.out.rules;
    rules.attention = attention.map_or(limits::ATTENTION, |it| [it as usize; 2]);
    (rules.weights, rules.roams) = (weights, roams);
    (rules.chance, rules.least, rules.threads) = numbers;
    (rules.pace, rules.memory, rules.length) = times;
}

/// A player who is one of those who talk may do whatever the rules allow.
fn player_talk(draft: &mut Draft) {
    let (model, rules) = (&mut draft.out.model, &mut draft.out.rules);
    rules.needs_a_reason = vec![false; model.actions.len()];
    for player in &mut model.players {
        player.may.retain(|&action| rules.rule_of(action).is_none());
        if !player.embodied
            || model.topics.talkers.get(draft.roster.get(player.thing).part as usize) != Some(&true)
        {
            continue;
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
