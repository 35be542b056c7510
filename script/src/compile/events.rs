//! Events, and the director's goals.

use super::{Compiler, behaviors::Behaviors, name_of};
use crate::{
    diagnostics::Problem,
    expr::Luck,
    names::Scope,
    template::tidy,
    xml::{Element, Text},
};
use greenroom_narrative::{EventSpec, Goal, RoleFilter};
use greenroom_world::{
    ActTemplate, Action, ActionId, EventShape, Expr, Family, KindId, Op, Operand, Role, RoleGroup,
    TreeOp, limits,
};

const SECONDS_TO_RETRY: u32 = 30;
const FARE: f64 = 0.02;
/// In thousands of units of work.
const BUDGET: u32 = 200;

impl Compiler<'_> {
    /// An event's roles, and how many of them must be filled. The kind of each of the others ends in `?`.
    pub(super) fn event_roles(&self, element: &Element) -> (Vec<Role>, EventShape) {
        let Some(text) = element.get("roles") else { return Default::default() };
        let (mut plain, mut scope) = (text.clone(), Scope::default());
        plain.value = plain.value.replace('?', " ");
        self.cx().roles(&plain, &mut scope);
        let (roles, marks) =
            (scope.roles(), text.value.split(':').skip(1).map(|kind| kind.contains('?')));
        let required =
            marks.clone().take_while(|is_optional| !is_optional).count().min(roles.len());
        if text.value.matches('?').count() != marks.count() - required {
            self.cx().bad_value::<()>(
                text,
                "a list of roles with the optional ones last",
                "write them as in a:guard b:guard?",
            );
        }
        self.cx().check_combinations(roles[..required].iter().map(|role| role.kind), text.span());
        (roles, EventShape { required, ..EventShape::default() })
    }

    fn groups(&self, element: &Element, scope: &mut Scope) -> Vec<RoleGroup> {
        let mut groups = Vec::new();
        for (group, (name, span)) in
            element.all("group").filter_map(|group| Some((group, name_of(group)?)))
        {
            // Members come one at a time, so every group can have the same slot.
            let (mut own, Some(of)) =
                (Scope { groups: Vec::new(), ..scope.clone() }, group.get("of"))
            else {
                continue;
            };
            let [(slot, kind)] = self.cx().roles(of, &mut own)[..] else {
                self.cx().bad_value::<()>(of, "one name and its kind", "write it as in g:guard");
                continue;
            };
            if scope.get(name).is_some()
                || scope.group(name).is_some()
                || self.out.names.kinds.get(name).is_some()
            {
                self.report.add(
                    Problem::Duplicate,
                    span,
                    format!("there is already a role, a group or a kind \"{name}\""),
                    "give this one another name",
                );
            }
            let when =
                group.get("when").and_then(|when| self.cx().condition(when, &own, Luck::Barred));
            groups.push(RoleGroup { name: name.into(), slot, kind, when });
            scope.groups.clone_from(&groups);
        }
        groups
    }

    pub(super) fn define_event(&mut self, element: &Element, id: ActionId, behaviors: &Behaviors) {
        let mut action = self.out.model.action(id).clone();
        let (mut scope, required) = (Scope::of(&action.roles), action.required());
        let groups = self.groups(element, &mut scope);
        let cx = self.cx();
        let condition =
            |name| element.get(name).and_then(|text| cx.condition(text, &scope, Luck::Barred));
        let excused = |code: Expr| {
            if required < action.roles.len() {
                code.excusing_optional_roles(required)
            } else {
                code
            }
        };
        let (when, trigger) = (
            cx.occasion(element, &scope, Luck::Barred).map(excused),
            condition("trigger").map(excused),
        );
        action.effect = element.get("effect").and_then(|effect| cx.effect(effect, &scope));
        let cost = element.get("cost").and_then(|cost| cx.cost(cost, &scope));
        let retry =
            cx.duration(element, "retry").unwrap_or(SECONDS_TO_RETRY * cx.model.ticks_per_second);
        let (is_planned, is_compound) = (
            cx.flag(element, "planned").unwrap_or(true),
            cx.flag(element, "compound") == Some(true),
        );
        if let Some((text, cost)) = element.get("cost").zip(cost.as_ref()).filter(|_| is_planned) {
            cx.refuse_negative(text.span(), cost, "the director's search");
            let what = format!("the director counts no event at over {}", limits::EVENT_COST);
            cx.expect_within(text, cost, [f64::NEG_INFINITY, limits::EVENT_COST], &what);
        }
        let (auditions, nudge) = (
            self.auditions(element, &action.roles),
            element.get("nudge").and_then(|text| cx.act(text, &Scope::of(&action.roles))),
        );
        let is_character =
            |role: &Role| cx.model.schema.kind(role.kind).family == Family::Character;
        let lead = action.roles[..required]
            .iter()
            .position(is_character)
            .map(|slot| Operand::Role(slot as u8));
        let (play, conversation) = self.event_tree(element, (&action.name, scope), lead, behaviors);
        (action.when, action.play) = (when, play);
        action.event = Some(Box::new(EventShape { required, groups, conversation }));
        action.partners = self.company_of(&action);
        let parts = if is_compound { self.parts(element, &action) } else { Vec::new() };
        self.out.spec.events.push(EventSpec {
            action: id,
            cost,
            trigger,
            retry,
            is_planned,
            parts,
            auditions,
            nudge,
        });
        self.out.model.actions[id.index()] = action;
    }

    fn auditions(&self, element: &Element, roles: &[Role]) -> Vec<RoleFilter> {
        let (cx, scope, mut auditions) = (self.cx(), Scope::of(roles), Vec::<RoleFilter>::new());
        for (casting, role) in element.all("casting").filter_map(|it| Some((it, it.get("role")?))) {
            let Some(slot) = scope.get(role.trimmed()).map(|it| usize::from(it.slot)) else {
                let (message, known) = (
                    format!("this event has no role \"{}\"", role.trimmed()),
                    roles.iter().map(|it| &*it.name),
                );
                self.report.unknown(
                    Problem::UnknownName,
                    role.span(),
                    message,
                    role.trimmed(),
                    known,
                );
                continue;
            };
            if auditions.iter().any(|it| it.slot == slot) {
                self.report.add(
                    Problem::Duplicate,
                    role.span(),
                    "this role has a <casting> already",
                    "make the two one",
                );
            }
            let primed = casting.get("primed").and_then(|text| {
                let code = cx.condition(text, &scope, Luck::Barred)?;
                let is_own = code.roles_at(code.root()) & !(1 << slot) == 0;
                is_own.then_some(code).or_else(|| {
                    cx.bad_value(
                        text,
                        "about this role alone",
                        "put what ties two roles in the event's \"when\"",
                    )
                })
            });
            let metres = cx.number(casting, "within", 0.0..=limits::METRES);
            let of = cx.operand_at(casting, "of", &scope, KindId::THING).map(|(of, _)| of);
            if casting.get("within").is_some() != casting.get("of").is_some() {
                self.report.add(
                    Problem::Missing,
                    casting.span,
                    "a radius needs both \"within\" and \"of\"",
                    "as in within=\"10\" of=\"fountain\"",
                );
            }
            let is_late = matches!(of, Some(Operand::Role(other)) if usize::from(other) >= slot);
            if let Some(text) = casting.get("of").filter(|_| is_late) {
                cx.bad_value::<()>(text, "a thing or an earlier role", "put that role first");
            }
            auditions.push(RoleFilter { slot, primed, within: metres.zip(of) });
        }
        auditions
    }

    /// Its roles, and whoever else its tree names.
    fn company_of(&self, action: &Action) -> Vec<Operand> {
        let named = |node: &greenroom_world::TreeNode| match &node.op {
            TreeOp::Cue { who, .. } | TreeOp::Meet { who, .. } => vec![*who],
            TreeOp::Choice(offer) => vec![offer.who],
            TreeOp::Do(act, _) => act
                .args
                .iter()
                .filter_map(|arg| {
                    if let [Op::Const(it)] = *arg.ops {
                        Some(Operand::Named(it.thing()))
                    } else {
                        None
                    }
                })
                .collect(),
            _ => Vec::new(),
        };
        (0..action.roles.len() as u8)
            .map(Operand::Role)
            .chain(action.play.nodes.iter().flat_map(named))
            .collect()
    }

    fn parts(&self, element: &Element, action: &Action) -> Vec<ActTemplate> {
        let mut parts = Vec::new();
        for node in &action.play.nodes {
            match &node.op {
                TreeOp::Do(part, None) if self.out.model.action(part.action).event.is_some() => {
                    parts.push(part.clone())
                }
                TreeOp::Sequence(_) => {}
                _ => self.report.add(
                    Problem::Type,
                    element.span,
                    "a compound event is a list of other events, and nothing else",
                    "make each part an <event>, and <do> them in order",
                ),
            }
        }
        parts
    }

    /// Reports events that are within themselves, or too many within each other.
    pub(super) fn check_nesting(&self, elements: &[&Element]) {
        let actions = &self.out.model.actions;
        let mut sizes = vec![(1usize, 1usize); actions.len()];
        // Each round finds those that are one deeper, so one that is within itself never stops growing.
        for _ in 0..=limits::EVENT_DEPTH {
            for (index, action) in actions.iter().enumerate() {
                let inner = action.play.nodes.iter().filter_map(|node| {
                    if let TreeOp::Do(act, _) = &node.op {
                        Some(sizes[act.action.index()])
                    } else {
                        None
                    }
                });
                sizes[index] = inner.fold((1, 1), |(deepest, all), (depth, count)| {
                    (deepest.max(depth + 1), count.saturating_add(all))
                });
            }
        }
        for (element, _) in elements.iter().zip(sizes).filter(|(_, (depth, count))| {
            *depth > limits::EVENT_DEPTH || *count > limits::TREE_NODES
        }) {
            let message = format!(
                "this event is within itself, or is past the limit of {} events deep or {} acts",
                limits::EVENT_DEPTH,
                limits::TREE_NODES
            );
            self.report.add(Problem::Limit, element.span, message, "");
        }
    }

    pub(super) fn director(&mut self) {
        let (director, cx) = (self.only(self.root, "director"), self.cx());
        let fare = director
            .and_then(|director| cx.number(director, "metre", 0.0..=1_000.0))
            .unwrap_or(FARE);
        let budget = director
            .and_then(|director| {
                cx.count(director, "budget", (limits::DIRECTOR_WORK / 1_000) as usize)
            })
            .unwrap_or(BUDGET);
        let children = |tag| director.into_iter().flat_map(move |director| director.all(tag));
        let goals: Vec<Goal> = children("goal").filter_map(|goal| self.goal(goal)).collect();
        let nevers = children("never")
            .filter_map(|never| cx.condition(never.get("when")?, &Scope::default(), Luck::Barred))
            .collect();
        let mut posts = Vec::new();
        for (mark, watched) in self
            .root
            .all("mark")
            .filter_map(|mark| Some((self.first_of(mark)?, mark.get("watches")?)))
        {
            let things = watched.words().filter_map(|(name, span)| {
                cx.operand(name, span, &Scope::default(), KindId::THING)
            });
            posts.extend(things.map(|(thing, _)| (thing.of(&Default::default()), mark)));
        }
        if let Some(director) = director.filter(|_| {
            goals.len() > limits::GOALS || self.out.model.set.places.len() > limits::DIRECTED_PLACES
        }) {
            self.report.add(
                Problem::Limit,
                director.span,
                format!(
                    "a director has at most {} goals, and {} places",
                    limits::GOALS,
                    limits::DIRECTED_PLACES
                ),
                "",
            );
        }
        let takes_a_mark = |action: &ActionId| matches!(&self.out.model.action(*action).roles[..], [_, spot] if cx.fits(KindId::MARK, spot.kind));
        let stand_by = self.out.names.actions.get("stand_by").filter(takes_a_mark);
        let weight = director.and_then(|director| cx.number(director, "salience", 0.0..=1_000.0));
        let salience = cx.property(KindId::THING, "salience").zip(weight);
        let spec = &mut self.out.spec;
        spec.salience = salience;
        (spec.goals, spec.nevers, spec.posts, spec.stand_by) = (goals, nevers, posts, stand_by);
        (spec.fare, spec.budget) = (fare, u64::from(budget) * 1_000);
    }

    fn goal(&self, element: &Element) -> Option<Goal> {
        let (cx, mut scope) = (self.cx(), Scope::default());
        let texts: Vec<&Text> =
            ["event", "when"].into_iter().filter_map(|name| element.get(name)).collect();
        if texts.is_empty() {
            self.report.add(
                Problem::Missing,
                element.span,
                "a goal needs \"when\" or \"event\"",
                "",
            );
        }
        let event = element.get("event").and_then(|text| {
            let pattern = cx.pattern(text, &mut scope)?;
            let is_event = cx.model.action(pattern.action).event.is_some()
                && pattern.phase == greenroom_world::Phase::Done;
            is_event.then_some(pattern).or_else(|| {
                cx.bad_value(
                    text,
                    "an event that is done",
                    "the director can only bring about an <event>; put this act in one",
                )
            })
        });
        let when = element.get("when").and_then(|when| cx.condition(when, &scope, Luck::Barred));
        let text = texts.iter().map(|text| tidy(&text.value)).collect::<Vec<_>>().join(" when ");
        Some(Goal {
            text: text.into(),
            scope: scope.roles(),
            event,
            when,
            deadline: cx.deadline(element, &Scope::default()),
        })
    }
}
