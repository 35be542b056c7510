//! Goals, tasks, obstacles, facts and predicates: all that can be talked about.

use super::{Draft, cast, name_of, only, schema, story};
use crate::library;
use greenroom_agents::Subject;
use greenroom_syntax::{
    Context, Element, Problem, Report, Scope, Span, Text, fold, parse_number, starts_name,
};
use greenroom_world::{
    ActionId, Aim, Bindings, Claim, Ethics, Expr, Fact, Family, Fillings, Head, KindId, KnownTo,
    Means, Nature, Op, OpId, Predicates, Role, Sort, Thing, Tick, Topic, Value, limits,
};
use std::convert::Infallible;

/// Each with its parent. They are apart from the scenario's own kinds, which may have the same names.
const KINDS: [(&str, &str); 8] = [
    ("topic", ""),
    ("matter", "topic"),
    ("aim", "matter"),
    ("goal", "aim"),
    ("task", "aim"),
    ("fact", "matter"),
    ("statement", "topic"),
    ("obstacle", "statement"),
];

const USUAL_INTEREST: f64 = 0.5;

/// The name at the front of a call.
fn callee(text: &Text) -> String {
    fold(text.value.split('(').next().unwrap_or_default().trim())
}

pub(super) fn declare_kinds(draft: &mut Draft) {
    for (name, parent) in KINDS.into_iter().filter(|_| library::has_talk(draft.root)) {
        let kind = schema::add_kind(&mut draft.out.model.schema, name, Family::Thing);
        let parent = draft.out.names.topic_kinds.get(parent).unwrap_or(KindId::THING);
        draft.out.model.schema.kinds[kind.index()].parent = Some(parent);
        draft.out.names.topic_kinds.insert(name, kind);
    }
    draft.out.model.topics.kind = topic_kind(draft.cx(), "topic");
}

pub(super) fn topic_kind(cx: Context, name: &str) -> KindId {
    cx.names.topic_kinds.get(name).unwrap_or_default()
}

/// An action's own obstacles, after those that are written apart from it, so that a scenario's come before a library's.
pub(super) fn obstacles_of<'a>(root: &'a Element, action: &'a Element) -> Vec<&'a Element> {
    let name = name_of(action).map(|(name, _)| fold(name));
    let is_its = |it: &&Element| it.get("for").map(|text| fold(text.trimmed())) == name;
    root.all("obstacle").filter(is_its).chain(action.all("obstacle")).collect()
}

/// `actions` are the elements that declared them, in order.
pub(super) fn declare<'a>(draft: &mut Draft<'a>, actions: &[&'a Element]) {
    if !library::has_talk(draft.root) {
        return;
    }
    draft.out.model.topics.first = Thing::at(draft.roster.things().len());
    draft.out.model.topics.of_action = vec![Thing::NONE; actions.len()];
    for element in draft.root.all("predicate") {
        declare_predicate(draft, element);
    }
    let [wants, needs, reached, can, intends, finished, secret] =
        ["wants", "needs", "reached", "can", "intends", "finished", "secret"]
            .map(|name| draft.out.names.topics.get(name).unwrap_or_default());
    draft.out.model.topics.predicates =
        Predicates { wants, needs, reached, can, intends, finished, secret };
    for element in
        draft.root.all_of(&["fact", "goal"]).filter(|it| it.tag == "fact" || it.has("roles"))
    {
        let sort = if element.tag == "goal" { Sort::Goal(Box::default()) } else { Sort::Fact };
        add_head(draft, element, &element.tag, draft.cx().role_list(element), sort);
    }
    let tasks = draft.root.all("goal").flat_map(|goal| goal.all("task"));
    let tasks: Vec<String> = tasks.filter_map(|task| task.get("action").map(callee)).collect();
    for (index, &element) in
        actions.iter().enumerate().filter(|(_, it)| !matches!(&*it.tag, "event" | "rule"))
    {
        let (action, obstacles) =
            (&draft.out.model.actions[index], obstacles_of(draft.root, element));
        if library::is_news(element) || tasks.contains(&fold(&action.name)) || !obstacles.is_empty()
        {
            let (roles, sort) = (action.roles.clone(), Sort::Task(ActionId::at(index)));
            let head = add_head(draft, element, "task", roles, sort);
            draft.out.model.topics.of_action[index] = head.unwrap_or_default();
        }
        for obstacle in obstacles {
            let task = Role { name: "what".into(), kind: topic_kind(draft.cx(), "task") };
            add_head(draft, obstacle, "obstacle", vec![task], Sort::Obstacle);
        }
    }
    for text in draft.root.all("obstacle").filter_map(|it| it.get("for")) {
        let action = draft.out.names.actions.require(text.trimmed(), text.span(), draft.report);
        if action.is_some_and(|it| matches!(&*actions[it.index()].tag, "event" | "rule")) {
            draft.report.add(Problem::Type, text.span(), "only an action can have an obstacle");
        }
    }
}

fn declare_predicate(draft: &mut Draft, element: &Element) {
    let Some(of) = element.get("of") else { return };
    let (cx, matter) = (draft.cx(), topic_kind(draft.cx(), "matter"));
    let kind = cx.names.topic_kinds.get(of.trimmed()).filter(|&kind| cx.fits(kind, matter));
    let kind = kind.or_else(|| {
        cx.bad_value(of, "what a predicate can be of", "write goal, task, aim, fact or matter")
    });
    let [is_past, is_open] = ["past", "open"].map(|name| cx.flag(element, name).unwrap_or(false));
    let role = Role { name: "what".into(), kind: kind.unwrap_or(matter) };
    add_head(draft, element, "statement", vec![role], Sort::Predicate { is_past, is_open });
}

fn add_head(
    draft: &mut Draft,
    element: &Element,
    kind: &str,
    roles: Vec<Role>,
    sort: Sort,
) -> Option<Thing> {
    let (cx, (name, span)) = (draft.cx(), name_of(element)?);
    if roles.len() > limits::TOPIC_ROLES {
        let (most, count) = (limits::TOPIC_ROLES, roles.len());
        let message =
            format!("what is talked about has {most} roles at most, and this has {count}");
        cx.report.add(Problem::Limit, span, message);
    } else if matches!(sort, Sort::Goal(_))
        && roles.first().is_none_or(|it| !cx.fits(it.kind, KindId::CHARACTER))
    {
        let hint = "begin with me:character";
        cx.report.add(Problem::Performer, span, "a goal's first role is whose it is").hint(hint);
    }
    let usual = if matches!(sort, Sort::Predicate { .. }) { 0.0 } else { USUAL_INTEREST };
    let head = Head {
        name: name.into(),
        roles,
        interest: cx.number(element, "interest", 0.0..=1.0).unwrap_or(usual),
        values: ethics(draft.cx(), draft.root, element),
        is_secret: cx.flag(element, "secret").unwrap_or(false),
        forget: forgetting(
            cx,
            draft.root.all("social").next().filter(|_| !element.has("forget")).unwrap_or(element),
        ),
        sort,
    };
    let (thing, kind) = (Thing::at(draft.roster.things().len()), topic_kind(cx, kind));
    draft.out.names.topics.declare(name, span, thing, draft.report).then_some(())?;
    draft.out.model.topics.heads.push(head);
    // No name that a writer can give has brackets.
    Some(cast::add_built_in(draft, &format!("{name}()"), &name.replace('_', " "), kind, false))
}

/// The ticks after which an element says that news is forgotten, unless it says nothing, or `never`.
fn forgetting(cx: Context, element: &Element) -> Option<Tick> {
    element.get("forget").filter(|it| fold(it.trimmed()) != "never")?;
    cx.duration(element, "forget").map(|ticks| ticks.max(1))
}

/// A list such as `honesty:-1 loyalty:0.5`.
pub(super) fn ethics(cx: Context, root: &Element, element: &Element) -> Ethics {
    let Some(text) = element.get("values") else { return Vec::new() };
    let mut words = text
        .value
        .split(|c: char| c.is_whitespace() || c == ':')
        .map(|it| it.trim_end_matches(','))
        .filter(|it| !it.is_empty())
        .peekable();
    let pairs = std::iter::from_fn(|| {
        Some((words.next()?, words.next_if(|it| !it.starts_with(starts_name)).unwrap_or("1")))
    });
    let weighed = |(name, by): (&str, &str)| {
        let is_trait = |&field: &_| matches!(cx.model.schema.field(field).nature, Nature::Trait);
        let Some(field) = cx.property(KindId::CHARACTER, name).filter(is_trait) else {
            let known = root.all("value").filter_map(name_of).map(|(name, _)| name);
            return cx.report.no_such("value", name, text.span_of_slice(name), known).refuse();
        };
        let by = parse_number(by).filter(|by| by.abs() <= 1.0);
        by.map(|by| (field, by)).or_else(|| {
            cx.bad_value(
                text,
                "a list of values",
                "write each with a number from -1 to 1, as in honesty:-0.5",
            )
        })
    };
    pairs.filter_map(weighed).collect()
}

/// The parts of those whom an attribute names, by name or by kind.
pub(super) fn parts_named(cx: Context, element: &Element, attribute: &str) -> KnownTo {
    let (subjects, _) = story::subjects(cx, Some(element.get(attribute)?));
    let members = |subject: &Subject| match *subject {
        Subject::Named(who) => vec![who],
        Subject::Any(kind) => cx.roster.members(kind).to_vec(),
    };
    let mut parts: Vec<u32> =
        subjects.iter().flat_map(members).map(|who| cx.roster.get(who).part).collect();
    parts.sort_unstable();
    parts.dedup();
    Some(parts)
}

/// What a task or an obstacle says must come to the same thing whoever believes what.
fn require_plain(report: &Report, args: &[Expr], span: Span) {
    if args.iter().any(|arg| !matches!(*arg.ops, [Op::Const(_) | Op::Local(_)])) {
        let message = "each argument here must be a role, a pick or a thing";
        let hint = "for what a property holds, use a role or a pick, and compare it in \"when\"";
        report.add(Problem::Type, span, message).hint(hint);
    }
}

/// The goal that an obstacle opens.
pub(super) fn subgoal(
    cx: Context,
    root: &Element,
    text: &Text,
    scope: &Scope,
) -> Option<(Thing, Box<[Expr]>)> {
    let topics = &cx.model.topics;
    let find = |name: &str, span| {
        let head = cx.names.topics.get(name).filter(|&head| topics.aim(head).is_some());
        if head.is_none() {
            let goals = root.all("goal").filter_map(name_of).map(|(name, _)| name);
            cx.report.no_such("goal", name, span, goals);
        }
        head.zip(topics.head(head?).map(|head| &head.roles[..]))
    };
    cx.call(text, scope, find).inspect(|(_, args)| require_plain(cx.report, args, text.span()))
}

pub(super) fn define(draft: &mut Draft) {
    let talkers = only(draft.report, draft.root, "social")
        .and_then(|social| parts_named(draft.cx(), social, "for"));
    let model = &draft.out.model;
    let mut talks = vec![false; if model.topics.is_empty() { 0 } else { model.body_params.len() }];
    for def in draft.roster.members(KindId::CHARACTER).iter().map(|&who| draft.roster.get(who)) {
        let is_chosen =
            talkers.as_ref().map_or(!def.in_crowd, |parts| parts.binary_search(&def.part).is_ok());
        talks.get_mut(def.part as usize).into_iter().for_each(|talks| *talks = is_chosen);
    }
    let is_talker = |it: &&Thing| talks.get(draft.roster.get(**it).part as usize) == Some(&true);
    let count = draft.roster.members(KindId::CHARACTER).iter().filter(is_talker).count();
    draft.out.model.topics.is_crowded = count > limits::HANDFUL;
    draft.out.model.topics.talkers = talks;
    for element in draft.root.all_of(&["goal", "fact"]) {
        let Some((name, span)) = name_of(element) else { continue };
        let topics = &draft.out.model.topics;
        match draft.out.names.topics.get(name).and_then(|it| Some((it, topics.head(it)?.clone()))) {
            Some((thing, head @ Head { sort: Sort::Fact, .. })) if element.tag == "fact" => {
                define_fact(draft, element, thing, &head.roles)
            }
            Some((thing, head @ Head { sort: Sort::Goal(_), .. })) if element.tag == "goal" => {
                define_goal(draft, element, thing, head)
            }
            None if !element.has("roles") => {
                let message = format!("there is no goal \"{name}\" to add to");
                let hint = "give it roles; a <goal> with none adds tasks to the goal of its name";
                draft.report.add(Problem::Missing, span, message).hint(hint);
            }
            _ => {}
        }
    }
}

fn define_goal(draft: &mut Draft, element: &Element, thing: Thing, mut head: Head) {
    let (cx, scope) = (draft.cx(), Scope::of(&head.roles));
    let Sort::Goal(aim) = &mut head.sort else { return };
    let Aim { done, importance, deadline, means } = &mut **aim;
    *deadline = deadline.take().or_else(|| cx.deadline(element, &scope));
    // A scenario's own come before its library's, and stand.
    *done = done.take().or_else(|| cx.condition_at(element, "done", &scope));
    let is_number =
        element.get("importance").is_some_and(|it| parse_number(it.trimmed()).is_some());
    if is_number {
        cx.number(element, "importance", 0.0..=1.0);
    }
    *importance = importance.take().or_else(|| {
        let text = element.get("importance")?;
        let expr = cx.quantity(text, &scope)?;
        if !is_number {
            cx.expect_within(text, &expr, [0.0, 1.0], "an importance is cut to between 0 and 1");
        }
        Some(expr)
    });
    means.extend(element.all("task").filter_map(|task| task_of(cx, task, scope.clone())));
    if element.has("roles") && element.lacks(&["done"]) {
        let hint = "add done=\"…\"";
        cx.report.add(Problem::Missing, element.span, "this goal is never reached").hint(hint);
    } else if !element.has("roles") && element.has_any(&["values", "interest", "secret"]) {
        let message = "only a goal with roles has values, an interest or a secret";
        cx.report.add(Problem::Missing, element.span, message);
    } else if !element.has("roles") && element.has("forget") {
        let message = "only a goal with roles says when it is forgotten";
        cx.report.add(Problem::Missing, element.span, message);
    }
    let topics = &mut draft.out.model.topics;
    topics.heads[thing.index() - topics.first.index()] = head;
}

fn task_of(cx: Context, element: &Element, mut scope: Scope) -> Option<Means> {
    let text = element.get("action")?;
    let picks = element.get("pick").map(|pick| cx.roles(pick, &mut scope)).unwrap_or_default();
    let counts = picks.iter().map(|&(_, kind)| cx.roster.members(kind).len());
    fits_the_limit(cx.report, counts, element.span);
    let act = cx.act(text, &scope)?;
    require_plain(cx.report, &act.args, text.span());
    if cx.model.action(act.action).roles.iter().any(|role| cx.is_topic(role.kind)) {
        cx.report.add(Problem::Type, text.span(), "a task is an action, and this is a rule");
    }
    let when = cx.condition_at(element, "when", &scope);
    Some(Means { act, picks, when, known_to: parts_named(cx, element, "known-to") })
}

fn fits_the_limit(report: &Report, counts: impl Iterator<Item = usize>, span: Span) -> bool {
    let ways = counts.fold(1u64, |ways, count| ways.saturating_mul(count as u64));
    if ways > limits::TOPICS {
        let message =
            format!("this can be filled in {ways} ways, past the limit of {}", limits::TOPICS);
        report.add(Problem::Limit, span, message).hint("use narrower kinds");
    }
    ways <= limits::TOPICS
}

/// Lists each way to fill a fact's roles with those who talk, and with things that are in no crowd.
fn define_fact(draft: &mut Draft, element: &Element, head: Thing, roles: &[Role]) {
    let (cx, scope) = (draft.cx(), Scope::of(roles));
    let is = cx.report.if_sound(|| cx.condition_at(element, "is", &scope));
    let Some((text, is)) = element.get("is").zip(is) else { return };
    let talkers = &cx.model.topics.talkers;
    let is_named = |it: &Thing| match cx.roster.get(*it) {
        def if def.family == Family::Character => talkers[def.part as usize],
        def => !def.in_crowd,
    };
    let members =
        |role: &Role| cx.roster.members(role.kind).iter().copied().filter(is_named).collect();
    let members: Vec<Vec<Thing>> = roles.iter().take(limits::TOPIC_ROLES).map(members).collect();
    if claim(draft.cx(), &is, &Bindings([Thing::WORLD; _])).is_none() {
        cx.bad_value::<()>(
            text,
            "one property or relation of the roles, and its value",
            "write as in it.holder == who, not it.closed, or friend(a, b)",
        );
        return;
    } else if roles.len() > limits::TOPIC_ROLES
        || !fits_the_limit(draft.report, members.iter().map(Vec::len), text.span())
    {
        return;
    }
    let mut casts = Fillings::new(Bindings::default(), members.into_iter().enumerate());
    let mut claims = Vec::new();
    while let Ok(Some(cast)) = casts.try_next::<Infallible>(|it| Ok(!it.repeats())) {
        claims.extend(claim(cx, &is, &cast).map(|claim| (Topic::new(head, &cast), claim)));
    }
    let topics = &mut draft.out.model.topics;
    for (topic, (fact, value)) in claims {
        topics.claims.push(Claim { topic, fact, value });
    }
}

/// The fact that a condition is about, and the value that makes it true.
fn claim(cx: Context, is: &Expr, cast: &Bindings) -> Option<(Fact, Value)> {
    let op = |at: OpId| is.ops[at as usize];
    let plain = |at: OpId| {
        if let Op::Local(slot) = op(at) {
            return Some(Value::from_thing(cast.0[usize::from(slot)]));
        }
        if let Op::Const(value) = op(at) { Some(value) } else { None }
    };
    let thing = |at: OpId| plain(at).map(Value::thing).filter(|thing| thing.is_some());
    let fact = |at: OpId| {
        if let Op::Get { field, of } = op(at) {
            return Some(Fact::property(field, thing(of)?));
        }
        let Op::Pair { field, a, b } = op(at) else { return None };
        let (mut others, mut rest) = (Vec::new(), b);
        while let Op::Also(first, more) = op(rest) {
            others.push(thing(first)?);
            rest = more;
        }
        let others = others.into_iter().chain([thing(rest)?]).collect();
        Some(Fact::relation(&cx.model.schema, field, thing(a)?, others))
    };
    if let Op::Same(a, b) = op(is.root()) {
        fact(a).zip(plain(b)).or_else(|| fact(b).zip(plain(a)))
    } else if let Op::Not(flag) = op(is.root()) {
        Some((fact(flag)?, Value::from_flag(false)))
    } else {
        Some((fact(is.root())?, Value::from_flag(true)))
    }
}
