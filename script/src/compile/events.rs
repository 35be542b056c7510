//! Events: actions with a company, a tree of their own, and a part in the director's plans.

use super::{behaviors::TreeCompiler, named};
use greenroom_narrative::{EventSpec, Radius, RoleFilter};
use greenroom_syntax::{Context, Element, Luck, Problem, Scope};
use greenroom_world::{
    ActTemplate, Action, ActionId, EventShape, Expr, Family, KindId, Operand, Role, RoleGroup,
    TreeOp, limits,
};

const SECONDS_TO_RETRY: u32 = 30;

/// An event's roles, and how many of them must be filled. The kind of each of the others ends in `?`.
pub(super) fn roles(cx: Context, element: &Element) -> (Vec<Role>, EventShape) {
    let Some(text) = element.get("roles") else { return Default::default() };
    let (mut plain, mut scope) = (text.clone(), Scope::default());
    plain.value = plain.value.replace('?', " ");
    cx.roles(&plain, &mut scope);
    let (roles, marks) =
        (scope.roles(), text.value.split(':').skip(1).map(|kind| kind.contains('?')));
    let required = marks.clone().take_while(|is_optional| !is_optional).count().min(roles.len());
    if text.value.matches('?').count() != marks.count() - required {
        cx.bad_value::<()>(
            text,
            "a list of roles with the optional ones last",
            "write them as in a:guard b:guard?",
        );
    }
    // A plan looks at only a few of a crowd, but a trigger may be asked of every cast.
    if element.has("trigger") {
        cx.check_combinations(roles[..required].iter().map(|role| role.kind), text.span());
    }
    (roles, EventShape { required, ..EventShape::default() })
}

/// Adds an event's groups to its scope.
fn add_groups(cx: Context, element: &Element, scope: &mut Scope) {
    for (group, (name, span)) in named(element, "group") {
        // Members come one at a time, so every group can have the same slot.
        let mut own = Scope { groups: Vec::new(), ..scope.clone() };
        let Some(of) = group.get("of") else { continue };
        let [(slot, kind)] = cx.roles(of, &mut own)[..] else {
            cx.bad_value::<()>(of, "one name and its kind", "write it as in g:guard");
            continue;
        };
        let is_taken = scope.get(name).is_some() || scope.group(name).is_some();
        if is_taken || cx.names.kinds.get(name).is_some() {
            cx.report.taken("a role, a group or a kind", name, span);
        }
        let when = cx.condition_at(group, "when", &own);
        scope.groups.push(RoleGroup { name: name.into(), slot, kind, when });
    }
}

/// Compiles an event into its action, and gives what the director needs to know of it.
pub(super) fn define(
    cx: Context,
    trees: TreeCompiler,
    element: &Element,
    id: ActionId,
    action: &mut Action,
) -> EventSpec {
    let (mut scope, required) = (Scope::of(&action.roles), action.required());
    add_groups(cx, element, &mut scope);
    let groups = scope.groups.clone();
    let excused = |expr: Expr| {
        if required < action.roles.len() { expr.excusing_optional_roles(required) } else { expr }
    };
    let when = cx.occasion(element, &scope, Luck::Barred).map(excused);
    let trigger = cx.condition_at(element, "trigger", &scope).map(excused);
    action.effect = cx.effect_at(element, "effect", &scope);
    let cost = cx.cost_at(element, "cost", &scope);
    let retry =
        cx.duration(element, "retry").unwrap_or(SECONDS_TO_RETRY * cx.model.ticks_per_second);
    let (is_planned, is_compound) =
        (cx.flag(element, "planned").unwrap_or(true), cx.flag(element, "compound") == Some(true));
    if let Some((text, cost)) = element.get("cost").zip(cost.as_ref()).filter(|_| is_planned) {
        cx.refuse_negative(text.span(), cost, "the director's search");
        let what = format!("the director counts no event at over {}", limits::EVENT_COST);
        cx.expect_within(text, cost, [f64::NEG_INFINITY, limits::EVENT_COST], &what);
    }
    let filters = filters(cx, element, &action.roles);
    let nudge = element.get("nudge").and_then(|text| cx.act(text, &Scope::of(&action.roles)));
    let is_character = |role: &Role| cx.model.schema.kind(role.kind).family == Family::Character;
    let lead = action.roles[..required].iter().position(is_character);
    let lead = lead.map(|slot| Operand::Role(slot as u8));
    let (play, conversation) = trees.event_tree(element, &action.name, scope, lead);
    let (conversation, last_word) = conversation.unzip();
    (action.when, action.play, action.last_word) = (when, play, last_word.flatten());
    action.event = Some(Box::new(EventShape { required, groups, conversation }));
    action.partners = company_of(action);
    let parts = if is_compound { parts(cx, element, action) } else { Vec::new() };
    EventSpec { action: id, cost, trigger, retry, is_planned, parts, filters, nudge }
}

/// The `<casting>` elements of an event or of a goal.
pub(super) fn filters(cx: Context, element: &Element, roles: &[Role]) -> Vec<RoleFilter> {
    let (scope, mut filters) = (Scope::of(roles), Vec::<RoleFilter>::new());
    for (casting, role) in element.all("casting").filter_map(|it| Some((it, it.get("role")?))) {
        let Some(slot) = scope.get(role.trimmed()).map(|it| usize::from(it.slot)) else {
            let message = format!("this {} has no role \"{}\"", element.tag, role.trimmed());
            let known = roles.iter().map(|it| &*it.name);
            cx.report
                .add(Problem::UnknownName, role.span(), message)
                .suggest(role.trimmed(), known);
            continue;
        };
        if filters.iter().any(|it| it.slot == slot) {
            let message = "this role has a <casting> already";
            cx.report.add(Problem::Duplicate, role.span(), message).hint("make the two one");
        }
        let primed = casting.get("primed").and_then(|text| {
            let expr = cx.condition(text, &scope, Luck::Barred)?;
            let ties = if element.tag == "goal" { "goal's \"if\"" } else { "event's \"when\"" };
            let is_own = expr.roles_at(expr.root()) & !(1 << slot) == 0;
            is_own.then_some(expr).or_else(|| {
                cx.bad_value(
                    text,
                    "about this role alone",
                    format!("put what ties two roles in the {ties}"),
                )
            })
        });
        let metres = cx.number(casting, "within", 0.0..=limits::METRES);
        let of = cx.operand_at(casting, "of", &scope, KindId::THING).map(|(of, _)| of);
        if casting.has("within") != casting.has("of") {
            let message = "a radius needs both \"within\" and \"of\"";
            let hint = "as in within=\"10\" of=\"fountain\"";
            cx.report.add(Problem::Missing, casting.span, message).hint(hint);
        }
        let is_late = matches!(of, Some(Operand::Role(other)) if usize::from(other) >= slot);
        if let Some(text) = casting.get("of").filter(|_| is_late) {
            cx.bad_value::<()>(text, "a thing or an earlier role", "put that role first");
        }
        let within = metres.zip(of).map(|(metres, of)| Radius { metres, of });
        filters.push(RoleFilter { slot, primed, within });
    }
    filters
}

/// Its roles, and whoever else its tree names.
fn company_of(action: &Action) -> Vec<Operand> {
    let claimed = Vec::from_iter(action.play.company());
    let named = |op: &TreeOp| match op {
        TreeOp::Do(act, _) => act
            .args
            .iter()
            .filter_map(|arg| Some(Operand::Named(arg.constant()?.thing())))
            .collect(),
        _ => Vec::from_iter(op.company().iter().copied().filter(|it| claimed.contains(it))),
    };
    let roles = (0..action.roles.len() as u8).map(Operand::Role);
    roles.chain(action.play.outline().flat_map(named)).collect()
}

fn parts(cx: Context, element: &Element, action: &Action) -> Vec<ActTemplate> {
    let mut parts = Vec::new();
    for node in &action.play.nodes {
        match &node.op {
            TreeOp::Do(part, None) if cx.model.action(part.action).event.is_some() => {
                parts.push(part.clone())
            }
            TreeOp::Sequence(_) => {}
            _ => {
                let message = "a compound event is a list of other events, and nothing else";
                let hint = "make each part an <event>, and <do> them in order";
                cx.report.add(Problem::Type, element.span, message).hint(hint);
            }
        }
    }
    parts
}

/// Reports events that are within themselves, or too many within each other.
pub(super) fn check_nesting(cx: Context, elements: &[&Element]) {
    let actions = &cx.model.actions;
    let mut sizes = vec![(1usize, 1usize); actions.len()];
    let asked = |action: &Action| {
        let acts =
            action.play.nodes.iter().filter_map(|it| {
                if let TreeOp::Do(act, _) = &it.op { Some(act.action) } else { None }
            });
        // Few of a dialogue's are played at any one time.
        if action.play.converses {
            Vec::from_iter(std::collections::BTreeSet::from_iter(acts))
        } else {
            acts.collect()
        }
    };
    let errands = Vec::from_iter(actions.iter().map(asked));
    // Each round finds those that are one deeper, so one that is within itself never stops growing.
    for _ in 0..=limits::EVENT_DEPTH {
        for index in 0..actions.len() {
            let inner = errands[index].iter().map(|it| sizes[it.index()]);
            sizes[index] = inner.fold((1, 1), |(deepest, all), (depth, count)| {
                (deepest.max(depth + 1), count.saturating_add(all))
            });
        }
    }
    let (deepest, most) = (limits::EVENT_DEPTH, limits::TREE_NODES);
    let is_vast = |&(depth, count): &(usize, usize)| depth > deepest || count > most;
    for (element, _) in elements.iter().zip(sizes).filter(|(_, size)| is_vast(size)) {
        let message = format!(
            "this event is within itself, or is past the limit of {deepest} events deep or {most} acts"
        );
        cx.report.add(Problem::Limit, element.span, message);
    }
}
