//! Actions, affordances and the acts that rules are.

use super::{
    Draft,
    behaviors::{Behaviors, TreeBuilder, TreeCompiler},
    cues::CueNames,
    dialogues::{Dialogues, GENERATED},
    events,
    lines::Lines,
    name_of, only, social, topics,
};
use greenroom_syntax::{Context, Element, Problem, Scope};
use greenroom_world::{
    Action, ActionId, Channels, CueSpec, Family, KindId, Lasting, Length, LineId, Loudness,
    Obstacle, Operand, SECONDS_A_LINE, Tree, TreeOp, limits,
};

/// What the animation of an action's failure has after the action's name.
const FAILS: &str = "_fails";

/// Names every action, and gives the element of each, by id.
pub(super) fn declare<'a>(draft: &mut Draft<'a>, built_in: &'a Element) -> Vec<&'a Element> {
    let mut declared = Vec::new();
    let own = ["action", "affordance", "event", "rule", "pattern"]
        .into_iter()
        .flat_map(|tag| draft.root.all(tag))
        .filter(|it| it.tag != "pattern" || super::patterns::is_first_way(draft.root, it))
        .map(|action| (action, false));
    for (element, gives_way) in own.chain(built_in.all("action").map(|action| (action, true))) {
        let Some((name, span)) = name_of(element) else { continue };
        if gives_way && draft.out.names.actions.get(name).is_some() {
            continue;
        }
        let (roles, event) = match element.tag.as_str() {
            "event" => {
                let (roles, shape) = events::roles(draft.cx(), element);
                (roles, Some(Box::new(shape)))
            }
            "rule" => (social::rule_roles(draft.cx(), element), None),
            _ => (draft.cx().role_list(element), None),
        };
        let is_pattern = element.tag == "pattern";
        let can_perform =
            roles.first().is_some_and(|it| draft.cx().fits(it.kind, KindId::CHARACTER));
        let needs_a_performer = event.is_none() && !is_pattern;
        if let Some(text) = element.get("roles").filter(|_| needs_a_performer && !can_perform) {
            let message = "the first role performs, so it must be a character";
            let hint = "begin with me:character";
            draft.report.add(Problem::Performer, text.span(), message).hint(hint);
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
    dialogues: &Dialogues,
    lines: &mut Lines,
) {
    let (root, mut cues) = (draft.root, CueNames::default());
    let behaviors = &Behaviors::declare(draft.cx(), root, built_in, dialogues);
    behaviors.check(draft.cx(), lines, &mut cues);
    for (id, element) in (0..).map(ActionId::at).zip(elements).filter(|(_, it)| !it.has(GENERATED))
    {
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
            _ => {
                let scope = Scope::of(&action.roles);
                ActionCompiler { cx, element, action: &mut action, scope, at: None, lines, cues }
                    .define(root, behaviors)
            }
        }
        draft.out.model.actions[id.index()] = action;
    }
    behaviors.check_unplayed(draft.cx(), lines, &mut cues);
    dialogues.finish(draft);
    cues.finish(&mut draft.out.model);
    events::check_nesting(draft.cx(), elements);
}

/// Compiles one action, affordance or rule.
struct ActionCompiler<'a> {
    cx: Context<'a>,
    element: &'a Element,
    action: &'a mut Action,
    /// The action's roles.
    scope: Scope,
    /// Whom or what it is performed at.
    at: Option<(Operand, Family)>,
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
    fn define(mut self, root: &Element, behaviors: &Behaviors) {
        let (cx, element, scope, action) = (self.cx, self.element, &self.scope, &mut *self.action);
        let hearer = (element.tag == "rule" && action.roles.len() > 2)
            .then(|| (Operand::Role(1), action.roles[1].kind));
        let at = hearer.or_else(|| cx.operand_at(element, "at", scope, KindId::THING));
        self.at = at.map(|(at, kind)| (at, cx.model.schema.kind(kind).family));
        action.at = at.map(|(at, _)| at);
        action.when = cx.condition_at(element, "when", scope);
        action.succeeds = cx.chance_at(element, "succeeds", scope);
        action.effect = cx.effect_at(element, "effect", scope);
        action.interruptible = cx.flag(element, "interruptible").unwrap_or(true);
        let priority = element.get("priority").and_then(|text| cx.whole(text));
        let walk = |to| TreeOp::cue(Operand::PERFORMER, CueSpec::Walk { to });
        action.approach = TreeBuilder::leaf(action.at.map(walk));

        let Speech { lines, stated, takes } = self.speech(element);
        let is_at_a_place = matches!(self.at, Some((_, Family::Place)));
        if let Some(text) = element.get("dialogue").filter(|_| element.has("behavior")) {
            let hint = "put <dialogue node=\"…\"/> in the behavior";
            cx.report
                .add(
                    Problem::BadValue,
                    text.span(),
                    "an action has a dialogue or a behavior, and not both",
                )
                .hint(hint);
        }
        let (at, scope) = (self.at, &self.scope);
        let trees = TreeCompiler::new(cx, behaviors, self.lines, self.cues).for_action(scope, at);
        let (play, trees_priority) = match (element.get("behavior"), element.get("dialogue")) {
            (Some(call), _) => trees.action_tree(call, scope, &lines, stated.is_some()),
            (None, Some(node)) => (
                trees.dialogue_tree(node, (&self.action.name, scope), at, &lines, stated.is_some()),
                None,
            ),
            // All there is to `go` is the walk.
            _ if is_at_a_place && takes.most == 0 && lines.is_empty() => (Tree::default(), None),
            _ => (self.plain_tree("", self.at, &lines), None),
        };
        (self.action.play, self.action.takes) = (play, takes);
        self.action.priority = priority.or(trees_priority).unwrap_or(0);
        let last_word =
            only(cx.report, element, "interrupted").and_then(|it| only(cx.report, it, "line"));
        self.action.last_word =
            last_word.map(|it| self.lines.add(cx, it, &self.action.name, &self.scope));
        self.failures();
        self.obstacles(root);
        claims(cx, element, self.action);
        if !self.action.play.converses
            && self.action.play.nodes.iter().any(|node| matches!(node.op, TreeOp::Do(..)))
        {
            let message = "this action's behavior has a <do> in it, and only an event can";
            cx.report.add(Problem::Performer, element.span, message).hint("make this an <event>");
        }
    }

    fn speech(&mut self, element: &Element) -> Speech {
        let lines = self.lines.add_all(self.cx, element, &self.action.name, &self.scope);
        let (stated, each) =
            (self.cx.length(element, "takes"), SECONDS_A_LINE * self.cx.model.ticks_per_second);
        let to_say = self.lines.count_sure(&lines).saturating_mul(each).min(limits::TICKS);
        Speech { lines, stated, takes: stated.unwrap_or(Length::exactly(to_say)) }
    }

    fn failures(&mut self) {
        let fails = only(self.cx.report, self.element, "fails");
        let Speech { lines, stated, takes } = fails.map(|it| self.speech(it)).unwrap_or_default();
        let is_as_long = self.element.has("takes") || lines.is_empty();
        self.action.fails_in =
            [takes, if is_as_long { stated.unwrap_or(self.action.takes) } else { takes }];
        self.action.fails = self.plain_tree(FAILS, self.at, &lines);
        self.action.missing = only(self.cx.report, self.element, "missing").map(|missing| {
            let Speech { lines, takes, .. } = self.speech(missing);
            (self.plain_tree(FAILS, None, &lines), takes)
        });
    }

    /// Makes each obstacle a part of what the action needs to succeed, with a failure of its own.
    fn obstacles(&mut self, root: &Element) {
        let cx = self.cx;
        for written in topics::obstacles_of(root, self.element) {
            let head = name_of(written).and_then(|(name, _)| cx.names.topics.get(name));
            let when = cx.chance_at(written, "when", &self.scope);
            let Some((head, when)) = head.zip(when) else { continue };
            let (succeeds, conjunct) = when.denied().after(self.action.succeeds.as_ref());
            let opens =
                written.get("opens").and_then(|it| topics::subgoal(cx, root, it, &self.scope));
            let known_to = Some(topics::parts_named(cx, written, "known-to").unwrap_or_default());
            let Speech { lines, stated, takes } = self.speech(written);
            let fails = (!lines.is_empty() || stated.is_some())
                .then(|| (self.plain_tree(FAILS, self.at, &lines), takes));
            self.action.succeeds = Some(succeeds);
            self.action.obstacles.push(Obstacle { head, when, conjunct, opens, known_to, fails });
        }
    }

    /// Face the target, then say the lines while playing the animation that has the action's name and this `suffix`.
    fn plain_tree(
        &mut self,
        suffix: &str,
        at: Option<(Operand, Family)>,
        lines: &[LineId],
    ) -> Tree {
        let (me, name) =
            (Operand::PERFORMER, self.cues.intern(&format!("{}{suffix}", self.action.name)));
        let mut tree = TreeBuilder::default();
        tree.open(TreeOp::SEQUENCE);
        tree.face(at);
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
    let is_cued = |op: &&TreeOp| matches!(op, TreeOp::Cue { .. });
    let company = Vec::from_iter(action.play.company());
    // The order of the partners shows in saves.
    let cued = action
        .play
        .outline()
        .filter(is_cued)
        .flat_map(TreeOp::company)
        .copied()
        .filter(|it| company.contains(it));
    let failing = action.fails.cues().chain(hindered()).map(|(who, _)| who);
    for partner in action.at.into_iter().chain(cued).chain(failing).chain(company.iter().copied()) {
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
            None => {
                let message = format!("there is no channel \"{name}\"");
                let hint = format!("they are {}", Channels::NAMES.join(", "));
                cx.report.add(Problem::UnknownName, span, message).hint(hint);
            }
        }
    }
    if text.words().next().is_none() {
        let hint = format!("name some of {}", Channels::NAMES.join(", "));
        cx.bad_value::<()>(text, "a list of channels", hint);
    }
}
