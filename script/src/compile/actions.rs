//! Actions, affordances and the acts that rules are.

use super::{
    Draft,
    behaviors::{Behaviors, TreeBuilder, TreeCompiler},
    cues::CueNames,
    events,
    lines::Lines,
    name_of, only, social, topics,
};
use greenroom_syntax::{Context, Element, Luck, Problem, Scope};
use greenroom_world::{
    Action, ActionId, Channels, CueSpec, Family, KindId, Lasting, Length, LineId, Loudness,
    Obstacle, Operand, SECONDS_A_LINE, Tree, TreeOp, limits,
};

/// Names every action, and gives the element of each, by id.
pub(super) fn declare<'a>(draft: &mut Draft<'a>, built_in: &'a Element) -> Vec<&'a Element> {
    let mut declared = Vec::new();
    let own = ["action", "affordance", "event", "rule", "pattern"]
        .into_iter()
        .flat_map(|tag| draft.root.all(tag))
        .filter(|it| it.tag != "pattern" || super::patterns::is_first_way(draft.root, it))
        .map(|action| (action, false));
    for (element, gives_way) in own.chain(built_in.all("action").map(|action| (action, true))) {
        let Some((name, span)) = name_of(element)
            .filter(|(name, _)| !gives_way || draft.out.names.actions.get(name).is_none())
        else {
            continue;
        };
        let (roles, event) = match element.tag.as_str() {
            "event" => {
                let (roles, shape) = events::roles(draft.cx(), element);
                (roles, Some(Box::new(shape)))
            }
            "rule" => (social::rule_roles(draft.cx(), element), None),
            _ => (draft.cx().role_list(element), None),
        };
        let is_pattern = element.tag == "pattern";
        if let Some(text) = element.get("roles").filter(|_| {
            event.is_none()
                && !is_pattern
                && roles.first().is_none_or(|first| !draft.cx().fits(first.kind, KindId::CHARACTER))
        }) {
            draft.report.add(
                Problem::Performer,
                text.span(),
                "the first role performs, so it must be a character",
                "begin with me:character",
            );
        }
        if draft.out.names.actions.declare(name, span, ActionId::at(declared.len()), draft.report) {
            let loudness =
                draft.cx().one_of(element, "loudness", &Loudness::NAMED).unwrap_or_default();
            let is_background =
                draft.cx().flag(element, "background").or(is_pattern.then_some(true));
            draft.out.origins.actions.push(draft.report.origin(element.span));
            draft.out.model.actions.push(Action {
                name: name.into(),
                loudness,
                is_background,
                is_pattern,
                roles,
                event,
                ..Action::default()
            });
            declared.push(element);
        }
    }
    declared
}

/// Compiles what each action needs, does and plays. `elements` has the element of each.
pub(super) fn define(
    draft: &mut Draft,
    elements: &[&Element],
    built_in: &Element,
    lines: &mut Lines,
) {
    let (root, mut cues) = (draft.root, CueNames::default());
    let behaviors = &Behaviors::declare(draft.cx(), root, built_in);
    behaviors.check(draft.cx(), lines, &mut cues);
    for (id, element) in (0..).map(ActionId::at).zip(elements) {
        let (cx, cues, mut action) = (draft.cx(), &mut cues, draft.out.model.action(id).clone());
        match element.tag.as_str() {
            "event" => {
                let trees = TreeCompiler::new(cx, behaviors, lines, cues);
                let spec = events::define(cx, trees, element, id, &mut action);
                draft.out.spec.events.push(spec);
            }
            "pattern" => {
                action.partners = (0..action.roles.len() as u8).map(Operand::Role).collect()
            }
            _ => ActionCompiler { cx, root, behaviors, lines, cues }.define(element, &mut action),
        }
        draft.out.model.actions[id.index()] = action;
    }
    cues.finish(&mut draft.out.model);
    events::check_nesting(draft.cx(), elements);
}

/// Compiles one action, affordance or rule.
struct ActionCompiler<'a> {
    cx: Context<'a>,
    root: &'a Element,
    behaviors: &'a Behaviors<'a>,
    lines: &'a mut Lines,
    cues: &'a mut CueNames,
}

/// The lines of an action or of one of its failures.
#[derive(Default)]
struct Speech {
    lines: Vec<LineId>,
    /// How long the element says that it takes.
    stated: Option<Length>,
    /// That, or else the time to say the lines.
    takes: Length,
}

impl ActionCompiler<'_> {
    fn define(&mut self, element: &Element, action: &mut Action) {
        let (cx, scope) = (self.cx, Scope::of(&action.roles));
        let hearer = (element.tag == "rule" && action.roles.len() > 2)
            .then(|| (Operand::Role(1), action.roles[1].kind));
        let at = hearer.or_else(|| cx.operand_at(element, "at", &scope, KindId::THING));
        action.at = at.map(|(at, _)| at);
        action.when = element.get("when").and_then(|when| cx.condition(when, &scope, Luck::Barred));
        action.succeeds = element
            .get("succeeds")
            .and_then(|succeeds| cx.condition(succeeds, &scope, Luck::Allowed));
        action.effect = element.get("effect").and_then(|effect| cx.effect(effect, &scope));
        action.interruptible = cx.flag(element, "interruptible").unwrap_or(true);
        let priority = element.get("priority").and_then(|text| cx.whole(text));
        let walk = |to| TreeOp::cue(Operand::PERFORMER, CueSpec::Walk { to });
        action.approach = TreeBuilder::leaf(action.at.map(walk));

        let Speech { lines, stated, takes } = self.speech(element, &action.name, &scope);
        action.takes = takes;
        let at = at.map(|(at, kind)| (at, self.cx.model.schema.kind(kind).family));
        action.play = match element.get("behavior") {
            Some(call) => {
                let (tree, priority) = TreeCompiler::new(cx, self.behaviors, self.lines, self.cues)
                    .action_tree(call, &scope, &lines, stated.is_some());
                action.priority = priority.unwrap_or(0);
                tree
            }
            // All there is to `go` is the walk.
            None if at.is_some_and(|(_, family)| family == Family::Place)
                && action.takes.most == 0
                && lines.is_empty() =>
            {
                Tree::default()
            }
            None => self.plain_tree(&action.name, at, &lines),
        };
        action.priority = priority.unwrap_or(action.priority);
        self.failures(element, action, &scope, at);
        self.obstacles(element, action, &scope, at);
        claims(cx, element, action);
        if action.play.nodes.iter().any(|node| matches!(node.op, TreeOp::Do(..))) {
            self.cx.report.add(
                Problem::Performer,
                element.span,
                "this action's behavior has a <do> in it, and only an event can",
                "make this an <event>",
            );
        }
    }

    fn speech(&mut self, element: &Element, owner: &str, scope: &Scope) -> Speech {
        let lines = self.lines.add_all(self.cx, element, owner, scope);
        let (stated, each) =
            (self.cx.length(element, "takes"), SECONDS_A_LINE * self.cx.model.ticks_per_second);
        let to_say = self.lines.count_sure(&lines).saturating_mul(each).min(limits::TICKS);
        Speech { lines, stated, takes: stated.unwrap_or(Length::exactly(to_say)) }
    }

    fn failures(
        &mut self,
        element: &Element,
        action: &mut Action,
        scope: &Scope,
        at: Option<(Operand, Family)>,
    ) {
        let animation = format!("{}_fails", action.name);
        let fails = only(self.cx.report, element, "fails");
        let Speech { lines, stated, takes } =
            fails.map(|it| self.speech(it, &action.name, scope)).unwrap_or_default();
        let is_as_long = element.get("takes").is_some() || lines.is_empty();
        action.fails_in = [takes, if is_as_long { stated.unwrap_or(action.takes) } else { takes }];
        action.fails = self.plain_tree(&animation, at, &lines);
        action.missing = only(self.cx.report, element, "missing").map(|missing| {
            let Speech { lines, takes, .. } = self.speech(missing, &action.name, scope);
            (self.plain_tree(&animation, None, &lines), takes)
        });
    }

    /// Makes each obstacle a part of what the action needs to succeed, with a failure of its own.
    fn obstacles(
        &mut self,
        element: &Element,
        action: &mut Action,
        scope: &Scope,
        at: Option<(Operand, Family)>,
    ) {
        for written in topics::obstacles_of(self.root, element) {
            let cx = self.cx;
            let head = name_of(written).and_then(|(name, _)| cx.names.topics.get(name));
            let when =
                written.get("when").and_then(|when| cx.condition(when, scope, Luck::Allowed));
            let Some((head, when)) = head.zip(when) else { continue };
            let (succeeds, conjunct) = when.denied().after(action.succeeds.as_ref());
            let opens = written
                .get("opens")
                .and_then(|text| topics::subgoal(self.cx, self.root, text, action));
            let known_to =
                Some(topics::parts_named(self.cx, written, "known-to").unwrap_or_default());
            let Speech { lines, stated, takes } = self.speech(written, &action.name, scope);
            let fails = (!lines.is_empty() || stated.is_some())
                .then(|| (self.plain_tree(&format!("{}_fails", action.name), at, &lines), takes));
            action.succeeds = Some(succeeds);
            action.obstacles.push(Obstacle { head, when, conjunct, opens, known_to, fails });
        }
    }

    /// Face the target, then play the animation while saying the lines.
    fn plain_tree(
        &mut self,
        animation: &str,
        at: Option<(Operand, Family)>,
        lines: &[LineId],
    ) -> Tree {
        let (me, name) = (Operand::PERFORMER, self.cues.intern(animation));
        let mut tree = TreeBuilder::default();
        tree.open(TreeOp::SEQUENCE);
        if let Some((to, family)) = at {
            tree.add(TreeOp::cue(me, CueSpec::Face { to }));
            if family == Family::Character {
                tree.add(TreeOp::cue(to, CueSpec::Face { to: me }));
            }
        }
        tree.open(TreeOp::together());
        tree.add(TreeOp::cue(me, CueSpec::Animate { name, lasting: Lasting::WHOLE_ACT }));
        tree.say(self.cx, self.lines, lines);
        tree.finish()
    }
}

/// Works out whom the action claims, and on which channels.
fn claims(cx: Context, element: &Element, action: &mut Action) {
    let hindered =
        || action.obstacles.iter().flat_map(|it| &it.fails).flat_map(|(tree, _)| tree.cues());
    let cues = || action.play.cues().chain(action.fails.cues()).chain(hindered());
    let meeters = action.play.nodes.iter().filter_map(|node| match node.op {
        TreeOp::Meet { who, .. } => Some(who),
        TreeOp::Choice(ref offer) => Some(offer.who),
        _ => None,
    });
    for partner in action.at.into_iter().chain(cues().map(|(who, _)| who)).chain(meeters) {
        if partner != Operand::PERFORMER && !action.partners.contains(&partner) {
            action.partners.push(partner);
        }
    }
    let Some(text) = element.get("channels") else { return };
    let walks = action.at.is_some() || cues().any(|(_, spec)| matches!(spec, CueSpec::Walk { .. }));
    action.channels = if walks { Channels::LEGS } else { Channels::NONE };
    for (name, span) in text.words() {
        match Channels::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(index) => action.channels = action.channels.with(Channels::one(index)),
            None => cx.report.add(
                Problem::UnknownName,
                span,
                format!("there is no channel \"{name}\""),
                format!("they are {}", Channels::NAMES.join(", ")),
            ),
        }
    }
    if text.words().next().is_none() {
        cx.bad_value::<()>(
            text,
            "a list of channels",
            format!("name some of {}", Channels::NAMES.join(", ")),
        );
    }
}
