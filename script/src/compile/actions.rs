//! Actions and their lines.

use super::{Compiler, behaviors::TreeBuilder, name_of};
use crate::{
    diagnostics::Problem,
    expr::Luck,
    fold,
    names::Scope,
    template::{self, Setting, tidy},
    xml::Element,
};
use greenroom_world::{
    Action, ActionId, Channels, CueSpec, Family, KindId, Lasting, Length, Line, LineId, Loudness,
    Obstacle, Operand, SECONDS_A_LINE, Tree, TreeOp, hash_text, limits,
};

impl<'a> Compiler<'a> {
    pub(super) fn declare_actions(&mut self, built_in: &'a Element) -> Vec<&'a Element> {
        let mut declared = Vec::new();
        let own = ["action", "affordance", "event", "rule", "pattern"]
            .into_iter()
            .flat_map(|tag| self.root.all(tag))
            .filter(|it| it.tag != "pattern" || super::patterns::is_first_way(self.root, it))
            .map(|action| (action, false));
        for (element, gives_way) in own.chain(built_in.all("action").map(|action| (action, true))) {
            let Some((name, span)) = name_of(element)
                .filter(|(name, _)| !gives_way || self.out.names.actions.get(name).is_none())
            else {
                continue;
            };
            let (roles, event) = match element.tag.as_str() {
                "event" => {
                    let (roles, shape) = self.event_roles(element);
                    (roles, Some(Box::new(shape)))
                }
                "rule" => (self.rule_roles(element), None),
                _ => (self.cx().role_list(element), None),
            };
            let is_pattern = element.tag == "pattern";
            if let Some(text) = element.get("roles").filter(|_| {
                event.is_none()
                    && !is_pattern
                    && roles
                        .first()
                        .is_none_or(|first| !self.cx().fits(first.kind, KindId::CHARACTER))
            }) {
                self.report.add(
                    Problem::Performer,
                    text.span(),
                    "the first role performs, so it must be a character",
                    "begin with me:character",
                );
            }
            if self.out.names.actions.declare(name, span, ActionId::at(declared.len()), self.report)
            {
                let loudness =
                    self.cx().one_of(element, "loudness", &Loudness::NAMED).unwrap_or_default();
                let is_background =
                    self.cx().flag(element, "background").or(is_pattern.then_some(true));
                self.out.origins.actions.push(self.report.origin(element.span));
                self.out.model.actions.push(Action {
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

    pub(super) fn define_actions(&mut self, elements: &[&'a Element], built_in: &'a Element) {
        let behaviors = self.declare_behaviors(built_in);
        for (index, element) in elements.iter().enumerate() {
            if element.tag == "event" {
                self.define_event(element, ActionId::at(index), &behaviors);
                continue;
            } else if element.tag == "pattern" {
                let action = &mut self.out.model.actions[index];
                action.partners = (0..action.roles.len() as u8).map(Operand::Role).collect();
                continue;
            }
            let mut action = self.out.model.actions[index].clone();
            let (cx, scope) = (self.cx(), Scope::of(&action.roles));
            let hearer = (element.tag == "rule" && action.roles.len() > 2)
                .then(|| (Operand::Role(1), action.roles[1].kind));
            let at = hearer.or_else(|| cx.operand_at(element, "at", &scope, KindId::THING));
            action.at = at.map(|(at, _)| at);
            action.when =
                element.get("when").and_then(|when| cx.condition(when, &scope, Luck::Barred));
            action.succeeds = element
                .get("succeeds")
                .and_then(|succeeds| cx.condition(succeeds, &scope, Luck::Allowed));
            action.effect = element.get("effect").and_then(|effect| cx.effect(effect, &scope));
            action.interruptible = cx.flag(element, "interruptible").unwrap_or(true);
            let priority = element.get("priority").and_then(|text| cx.whole(text));
            let walk = |to| TreeOp::cue(Operand::PERFORMER, CueSpec::Walk { to });
            action.approach = TreeBuilder::leaf(action.at.map(walk));

            let (lines, stated) = self.lines(element, &action.name, &scope);
            action.takes = stated.unwrap_or(self.time_for(&lines));
            let at = at.map(|(at, kind)| (at, self.out.model.schema.kind(kind).family));
            action.play = match element.get("behavior") {
                Some(call) => {
                    let (tree, priority) =
                        self.behavior(call, &behaviors, &scope, (&lines, stated.is_some()));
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
            self.failures(element, &mut action, &scope, at);
            self.obstacles(element, &mut action, &scope, at);
            self.claims(element, &mut action);
            if action.play.nodes.iter().any(|node| matches!(node.op, TreeOp::Do(..))) {
                self.report.add(
                    Problem::Performer,
                    element.span,
                    "this action's behavior has a <do> in it, and only an event can",
                    "make this an <event>",
                );
            }
            self.out.model.actions[index] = action;
        }
        self.check_nesting(elements);
    }

    /// An element's lines, and how long it says that they take.
    fn lines(
        &mut self,
        element: &Element,
        owner: &str,
        scope: &Scope,
    ) -> (Vec<LineId>, Option<Length>) {
        (
            element.all("line").map(|line| self.line(line, owner, scope)).collect(),
            self.cx().length(element, "takes"),
        )
    }

    fn time_for(&self, lines: &[LineId]) -> Length {
        Length::exactly(
            (lines.iter().filter(|&&it| self.out.model.line(it).when.is_none()).count() as u32)
                .saturating_mul(SECONDS_A_LINE * self.out.model.ticks_per_second)
                .min(limits::TICKS),
        )
    }

    fn failures(
        &mut self,
        element: &Element,
        action: &mut Action,
        scope: &Scope,
        at: Option<(Operand, Family)>,
    ) {
        let (lines, stated) = self
            .only(element, "fails")
            .map(|fails| self.lines(fails, &action.name, scope))
            .unwrap_or_default();
        let by_lines = self.time_for(&lines);
        let attempt = if element.get("takes").is_some() || lines.is_empty() {
            action.takes
        } else {
            by_lines
        };
        action.fails_in = [stated.unwrap_or(by_lines), stated.unwrap_or(attempt)];
        action.fails = self.plain_tree(&format!("{}_fails", action.name), at, &lines);
        action.missing = self.only(element, "missing").map(|missing| {
            let (lines, stated) = self.lines(missing, &action.name, scope);
            (
                self.plain_tree(&format!("{}_fails", action.name), None, &lines),
                stated.unwrap_or(self.time_for(&lines)),
            )
        });
    }

    /// Makes each obstacle a part of what the action needs to succeed, with a failure of its own.
    fn obstacles(
        &mut self,
        element: &'a Element,
        action: &mut Action,
        scope: &Scope,
        at: Option<(Operand, Family)>,
    ) {
        for written in self.obstacles_of(element) {
            let cx = self.cx();
            let head = name_of(written).and_then(|(name, _)| cx.names.topics.get(name));
            let when =
                written.get("when").and_then(|when| cx.condition(when, scope, Luck::Allowed));
            let Some((head, when)) = head.zip(when) else { continue };
            let (succeeds, conjunct) = when.denied().after(action.succeeds.as_ref());
            let opens = written.get("opens").and_then(|text| self.subgoal(text, action));
            let known_to = Some(self.parts_named(written, "known-to").unwrap_or_default());
            let (lines, stated) = self.lines(written, &action.name, scope);
            let fails = (!lines.is_empty() || stated.is_some()).then(|| {
                (
                    self.plain_tree(&format!("{}_fails", action.name), at, &lines),
                    stated.unwrap_or(self.time_for(&lines)),
                )
            });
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
        let (me, name) = (Operand::PERFORMER, self.cue_name(animation));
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
        tree.say(&self.out.model, lines);
        tree.finish()
    }

    /// Works out whom the action claims, and on which channels.
    fn claims(&self, element: &Element, action: &mut Action) {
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
        let walks =
            action.at.is_some() || cues().any(|(_, spec)| matches!(spec, CueSpec::Walk { .. }));
        action.channels = if walks { Channels::LEGS } else { Channels::NONE };
        for (name, span) in text.words() {
            match Channels::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)) {
                Some(index) => action.channels = action.channels.with(Channels::one(index)),
                None => self.report.add(
                    Problem::UnknownName,
                    span,
                    format!("there is no channel \"{name}\""),
                    format!("they are {}", Channels::NAMES.join(", ")),
                ),
            }
        }
        if text.words().next().is_none() {
            self.cx().bad_value::<()>(
                text,
                "a list of channels",
                format!("name some of {}", Channels::NAMES.join(", ")),
            );
        }
    }

    pub(super) fn cue_name(&mut self, name: &str) -> u32 {
        let names = &mut self.out.model.cue_names;
        *self.cue_names.entry(name.into()).or_insert_with(|| {
            names.push(name.into());
            (names.len() - 1) as u32
        })
    }

    pub(super) fn line(&mut self, element: &Element, owner: &str, scope: &Scope) -> LineId {
        let by = self.cx().operand_at(element, "by", scope, KindId::CHARACTER).map(|(by, _)| by);
        let to = self.cx().operand_at(element, "to", scope, KindId::THING).map(|(to, _)| to);
        self.line_between(element, owner, scope, [by, to])
    }

    pub(super) fn line_between(
        &mut self,
        element: &Element,
        owner: &str,
        scope: &Scope,
        [by, to]: [Option<Operand>; 2],
    ) -> LineId {
        let (cx, text) = (self.cx(), tidy(&element.text.value));
        if text.is_empty() {
            cx.report.add(Problem::Missing, element.span, "this line has no words", "");
        }
        let mut numbers = Vec::new();
        let setting = (Setting::Line, self.locale_of(element, 0));
        let pieces = template::parse(cx, &element.text, scope, setting, &mut numbers);
        let when = element.get("when").and_then(|when| cx.condition(when, scope, Luck::Barred));
        let id = self.line_id(element, owner, &text);
        let (manner, has_choices) = (
            element.get("manner").map(|manner| tidy(&manner.value).into()),
            template::may_vary(&pieces),
        );
        self.line_scopes.push(scope.clone());
        self.out.origins.lines.push(self.report.origin(element.span));
        self.out.model.lines.push(Line {
            text: text.into(),
            numbers,
            hash: hash_text(&id),
            id: id.into(),
            by,
            to,
            manner,
            when,
            pieces,
            has_choices,
            is_built_in: !self.is_own(element),
        });
        LineId::at(self.out.model.lines.len() - 1)
    }

    /// The writer's id, or one made from the line's owner and words, so that other edits leave it alone.
    fn line_id(&mut self, element: &Element, owner: &str, text: &str) -> String {
        let own = element.get("id");
        let id = own.map_or_else(
            || format!("{}.{:08x}", fold(owner), hash_text(text) as u32),
            |id| id.trimmed().into(),
        );
        let users = self.line_ids.entry(id.clone()).or_default();
        // A behaviour's line is compiled once for each action that has it.
        let index = users.iter().position(|&user| user == element.span).unwrap_or_else(|| {
            users.push(element.span);
            users.len() - 1
        });
        if let Some(own) = own.filter(|_| index > 0) {
            self.report.add(
                Problem::Duplicate,
                own.span(),
                format!("there is already a line with the id \"{id}\""),
                "",
            );
        }
        if index == 0 { id } else { format!("{id}.{}", index + 1) }
    }
}
