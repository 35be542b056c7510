//! Goals, tasks, obstacles, facts and predicates: all that can be talked about.

use super::{Compiler, name_of};
use crate::{
    attributes::parse_number,
    diagnostics::{Problem, Span},
    expr::Luck,
    fold, library,
    names::{Scope, starts_name},
    xml::{Element, Text},
};
use greenroom_agents::Subject;
use greenroom_world::{
    Action, ActionId, Aim, Bindings, Ethics, Expr, Fact, Family, Head, KindId, KnownTo, Means,
    Nature, Op, OpId, Predicates, Role, Sort, Thing, Value, limits,
};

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

impl<'a> Compiler<'a> {
    pub(super) fn declare_topic_kinds(&mut self) {
        for (name, parent) in KINDS.into_iter().filter(|_| library::has_talk(self.root)) {
            let kind = self.add_kind(name, Family::Thing);
            let parent = self.out.names.topic_kinds.get(parent).unwrap_or(KindId::THING);
            self.out.model.schema.kinds[kind.index()].parent = Some(parent);
            self.out.names.topic_kinds.insert(name, kind);
        }
        self.out.model.topics.kind = self.topic_kind("topic");
    }

    pub(super) fn topic_kind(&self, name: &str) -> KindId {
        self.out.names.topic_kinds.get(name).unwrap_or_default()
    }

    /// An action's own obstacles, after those that are written apart from it, so that a scenario's come before a library's.
    pub(super) fn obstacles_of(&self, action: &'a Element) -> Vec<&'a Element> {
        let name = name_of(action).map(|(name, _)| fold(name));
        let is_its = |it: &&Element| it.get("for").map(|text| fold(text.trimmed())) == name;
        self.root.all("obstacle").filter(is_its).chain(action.all("obstacle")).collect()
    }

    /// `actions` are the elements that declared them, in order.
    pub(super) fn declare_topics(&mut self, actions: &[&'a Element]) {
        if !library::has_talk(self.root) {
            return;
        }
        self.out.model.topics.first = Thing::at(self.roster.things().len());
        self.out.model.topics.of_action = vec![Thing::NONE; actions.len()];
        for element in self.root.all("predicate") {
            self.declare_predicate(element);
        }
        let [wants, needs, reached, can, intends, finished, secret] =
            ["wants", "needs", "reached", "can", "intends", "finished", "secret"]
                .map(|name| self.out.names.topics.get(name).unwrap_or_default());
        self.out.model.topics.predicates =
            Predicates { wants, needs, reached, can, intends, finished, secret };
        for element in self
            .root
            .children
            .iter()
            .filter(|it| it.tag == "fact" || (it.tag == "goal" && it.get("roles").is_some()))
        {
            let sort = if element.tag == "goal" { Sort::Goal(Box::default()) } else { Sort::Fact };
            self.add_head(element, &element.tag, self.cx().role_list(element), sort);
        }
        let tasks = self.root.all("goal").flat_map(|goal| goal.all("task"));
        let tasks: Vec<String> = tasks.filter_map(|task| task.get("action").map(callee)).collect();
        for (index, &element) in
            actions.iter().enumerate().filter(|(_, it)| !matches!(&*it.tag, "event" | "rule"))
        {
            let (action, obstacles) = (&self.out.model.actions[index], self.obstacles_of(element));
            if library::is_news(element)
                || tasks.contains(&fold(&action.name))
                || !obstacles.is_empty()
            {
                let head = self.add_head(
                    element,
                    "task",
                    action.roles.clone(),
                    Sort::Task(ActionId::at(index)),
                );
                self.out.model.topics.of_action[index] = head.unwrap_or_default();
            }
            for obstacle in obstacles {
                let task = Role { name: "what".into(), kind: self.topic_kind("task") };
                self.add_head(obstacle, "obstacle", vec![task], Sort::Obstacle);
            }
        }
        for text in self.root.all("obstacle").filter_map(|it| it.get("for")) {
            let action = self.out.names.actions.require(text.trimmed(), text.span(), self.report);
            if action.is_some_and(|it| matches!(&*actions[it.index()].tag, "event" | "rule")) {
                self.report.add(
                    Problem::Type,
                    text.span(),
                    "only an action can have an obstacle",
                    "",
                );
            }
        }
    }

    fn declare_predicate(&mut self, element: &Element) {
        let Some(of) = element.get("of") else { return };
        let (cx, matter) = (self.cx(), self.topic_kind("matter"));
        let kind = cx.names.topic_kinds.get(of.trimmed()).filter(|&kind| cx.fits(kind, matter));
        let kind = kind.or_else(|| {
            cx.bad_value(of, "what a predicate can be of", "write goal, task, aim, fact or matter")
        });
        let [is_past, is_open] =
            ["past", "open"].map(|name| cx.flag(element, name).unwrap_or(false));
        let role = Role { name: "what".into(), kind: kind.unwrap_or(matter) };
        self.add_head(element, "statement", vec![role], Sort::Predicate { is_past, is_open });
    }

    fn add_head(
        &mut self,
        element: &Element,
        kind: &str,
        roles: Vec<Role>,
        sort: Sort,
    ) -> Option<Thing> {
        let (cx, (name, span)) = (self.cx(), name_of(element)?);
        if roles.len() > limits::TOPIC_ROLES {
            let message = format!(
                "what is talked about has {} roles at most, and this has {}",
                limits::TOPIC_ROLES,
                roles.len()
            );
            cx.report.add(Problem::Limit, span, message, "");
        } else if matches!(sort, Sort::Goal(_))
            && roles.first().is_none_or(|it| !cx.fits(it.kind, KindId::CHARACTER))
        {
            cx.report.add(
                Problem::Performer,
                span,
                "a goal's first role is whose it is",
                "begin with me:character",
            );
        }
        let usual = if matches!(sort, Sort::Predicate { .. }) { 0.0 } else { USUAL_INTEREST };
        let head = Head {
            name: name.into(),
            roles,
            interest: cx.number(element, "interest", 0.0..=1.0).unwrap_or(usual),
            values: self.ethics(element),
            is_secret: cx.flag(element, "secret").unwrap_or(false),
            sort,
        };
        self.out
            .names
            .topics
            .declare(name, span, Thing::at(self.roster.things().len()), self.report)
            .then(|| {
                self.out.model.topics.heads.push(head);
                // No name that a writer can give has brackets.
                self.add_built_in(
                    &format!("{name}()"),
                    &name.replace('_', " "),
                    self.topic_kind(kind),
                    false,
                )
            })
    }

    /// A list such as `honesty:-1 loyalty:0.5`.
    pub(super) fn ethics(&self, element: &Element) -> Ethics {
        let (cx, Some(text)) = (self.cx(), element.get("values")) else { return Vec::new() };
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
            let is_trait =
                |&field: &_| matches!(cx.model.schema.field(field).nature, Nature::Trait);
            let Some(field) = cx.property(KindId::CHARACTER, name).filter(is_trait) else {
                let known = self.root.all("value").filter_map(name_of).map(|(name, _)| name);
                cx.report.unknown(
                    Problem::UnknownName,
                    text.span_of_slice(name),
                    format!("there is no value \"{name}\""),
                    name,
                    known,
                );
                return None;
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
    pub(super) fn parts_named(&self, element: &Element, attribute: &str) -> KnownTo {
        let (subjects, _) = self.subjects(Some(element.get(attribute)?));
        let members = |subject: &Subject| match *subject {
            Subject::Named(who) => vec![who],
            Subject::Any(kind) => self.roster.members(kind).to_vec(),
        };
        let mut parts: Vec<u32> =
            subjects.iter().flat_map(members).map(|who| self.roster.get(who).part).collect();
        parts.sort_unstable();
        parts.dedup();
        Some(parts)
    }

    /// What a task or an obstacle says must come to the same thing whoever believes what.
    fn require_plain(&self, args: &[Expr], span: Span) {
        if args.iter().any(|arg| !matches!(*arg.ops, [Op::Const(_) | Op::Local(_)])) {
            let hint =
                "for what a property holds, use a role or a pick, and compare it in \"when\"";
            self.report.add(
                Problem::Type,
                span,
                "each argument here must be a role, a pick or a thing",
                hint,
            );
        }
    }

    /// The goal that an obstacle opens.
    pub(super) fn subgoal(&self, text: &Text, action: &Action) -> Option<(Thing, Box<[Expr]>)> {
        let topics = &self.out.model.topics;
        let find = |name: &str, span| {
            let head = self.out.names.topics.get(name).filter(|&head| topics.aim(head).is_some());
            if head.is_none() {
                let goals = self.root.all("goal").filter_map(name_of).map(|(name, _)| name);
                self.report.unknown(
                    Problem::UnknownName,
                    span,
                    format!("there is no goal \"{name}\""),
                    name,
                    goals,
                );
            }
            head.zip(topics.head(head?).map(|head| &head.roles[..]))
        };
        self.cx()
            .call(text, &Scope::of(&action.roles), find)
            .inspect(|(_, args)| self.require_plain(args, text.span()))
    }

    pub(super) fn define_topics(&mut self) {
        let talkers =
            self.only(self.root, "social").and_then(|social| self.parts_named(social, "for"));
        let mut talks =
            vec![
                false;
                if self.out.model.topics.is_empty() { 0 } else { self.out.model.figures.len() }
            ];
        for def in self.roster.members(KindId::CHARACTER).iter().map(|&who| self.roster.get(who)) {
            let is_chosen = talkers
                .as_ref()
                .map_or(!def.in_crowd, |parts| parts.binary_search(&def.part).is_ok());
            talks.get_mut(def.part as usize).into_iter().for_each(|talks| *talks = is_chosen);
        }
        self.out.model.topics.talkers = talks;
        for element in self.root.children.iter().filter(|it| matches!(&*it.tag, "goal" | "fact")) {
            let Some((name, span)) = name_of(element) else { continue };
            let topics = &self.out.model.topics;
            match self
                .out
                .names
                .topics
                .get(name)
                .and_then(|it| Some((it, topics.head(it)?.clone())))
            {
                Some((thing, head @ Head { sort: Sort::Fact, .. })) if element.tag == "fact" => {
                    self.define_fact(element, thing, &head.roles)
                }
                Some((thing, head @ Head { sort: Sort::Goal(_), .. })) if element.tag == "goal" => {
                    self.define_goal(element, thing, head)
                }
                None if element.get("roles").is_none() => {
                    let hint =
                        "give it roles; a <goal> with none adds tasks to the goal of its name";
                    self.report.add(
                        Problem::Missing,
                        span,
                        format!("there is no goal \"{name}\" to add to"),
                        hint,
                    )
                }
                _ => {}
            }
        }
    }

    fn define_goal(&mut self, element: &Element, thing: Thing, mut head: Head) {
        let (cx, scope) = (self.cx(), Scope::of(&head.roles));
        let Sort::Goal(aim) = &mut head.sort else { return };
        let Aim { done, importance, deadline, means } = &mut **aim;
        *deadline = deadline.take().or_else(|| cx.deadline(element, &scope));
        // A scenario's own come before its library's, and stand.
        *done = done.take().or_else(|| cx.condition(element.get("done")?, &scope, Luck::Barred));
        let is_number =
            element.get("importance").is_some_and(|it| parse_number(it.trimmed()).is_some());
        if is_number {
            cx.number(element, "importance", 0.0..=1.0);
        }
        *importance = importance.take().or_else(|| {
            let text = element.get("importance")?;
            let code = cx.quantity(text, &scope)?;
            if !is_number {
                cx.expect_within(
                    text,
                    &code,
                    [0.0, 1.0],
                    "an importance is cut to between 0 and 1",
                );
            }
            Some(code)
        });
        means.extend(element.all("task").filter_map(|task| self.means(task, scope.clone())));
        if element.get("roles").is_some() && element.get("done").is_none() && !element.garbled {
            cx.report.add(
                Problem::Missing,
                element.span,
                "this goal is never reached",
                "add done=\"…\"",
            );
        } else if element.get("roles").is_none()
            && ["values", "interest", "secret"].iter().any(|it| element.get(it).is_some())
        {
            cx.report.add(
                Problem::Missing,
                element.span,
                "only a goal with roles has values, an interest or a secret",
                "",
            );
        }
        let topics = &mut self.out.model.topics;
        topics.heads[thing.index() - topics.first.index()] = head;
    }

    fn means(&self, element: &Element, mut scope: Scope) -> Option<Means> {
        let (cx, text) = (self.cx(), element.get("action")?);
        let picks = element.get("pick").map(|pick| cx.roles(pick, &mut scope)).unwrap_or_default();
        self.fits_the_limit(
            picks.iter().map(|&(_, kind)| self.roster.members(kind).len()),
            element.span,
        );
        let act = cx.act(text, &scope)?;
        self.require_plain(&act.args, text.span());
        if cx.model.action(act.action).roles.iter().any(|role| cx.is_topic(role.kind)) {
            cx.report.add(
                Problem::Type,
                text.span(),
                "a task is an action, and this is a rule",
                "",
            );
        }
        let when = element.get("when").and_then(|when| cx.condition(when, &scope, Luck::Barred));
        Some(Means { act, picks, when, known_to: self.parts_named(element, "known-to") })
    }

    fn fits_the_limit(&self, counts: impl Iterator<Item = usize>, span: Span) -> bool {
        let ways = counts.fold(1u64, |ways, count| ways.saturating_mul(count as u64));
        if ways > limits::TOPICS {
            let message =
                format!("this can be filled in {ways} ways, past the limit of {}", limits::TOPICS);
            self.report.add(Problem::Limit, span, message, "use narrower kinds");
        }
        ways <= limits::TOPICS
    }

    /// Lists each way to fill a fact's roles with those who talk, and with things that are in no crowd.
    fn define_fact(&mut self, element: &Element, head: Thing, roles: &[Role]) {
        let (cx, errors, Some(text)) = (self.cx(), self.report.errors(), element.get("is")) else {
            return;
        };
        let Some(is) = cx
            .condition(text, &Scope::of(roles), Luck::Barred)
            .filter(|_| self.report.errors() == errors)
        else {
            return;
        };
        let talkers = &cx.model.topics.talkers;
        let is_named = |it: &Thing| match cx.roster.get(*it) {
            def if def.family == Family::Character => talkers[def.part as usize],
            def => !def.in_crowd,
        };
        let members =
            |role: &Role| cx.roster.members(role.kind).iter().copied().filter(is_named).collect();
        let members: Vec<Vec<Thing>> =
            roles.iter().take(limits::TOPIC_ROLES).map(members).collect();
        if self.claim(&is, &Bindings([Thing::WORLD; _])).is_none() {
            cx.bad_value::<()>(
                text,
                "one property or relation of the roles, and its value",
                "write as in it.holder == who, not it.closed, or friend(a, b)",
            );
            return;
        } else if roles.len() > limits::TOPIC_ROLES
            || !self.fits_the_limit(members.iter().map(Vec::len), text.span())
        {
            return;
        }
        let casts =
            members.iter().enumerate().fold(vec![Bindings::default()], |casts, (slot, things)| {
                let with = |cast: Bindings| {
                    things
                        .iter()
                        .filter(move |it| !cast.0.contains(it))
                        .map(move |&it| cast.then(slot, &Bindings::of(it)))
                };
                casts.into_iter().flat_map(with).collect()
            });
        let claims: Vec<_> = casts
            .iter()
            .filter_map(|cast| Some((cast.behind(head), self.claim(&is, cast)?)))
            .collect();
        let topics = &mut self.out.model.topics;
        for (topic, (fact, value)) in claims {
            topics.claims_on.entry(fact).or_default().push(topics.claims.len() as u32);
            topics.claims.push((topic, fact, value));
        }
    }

    /// The fact that a condition is about, and the value that makes it true.
    fn claim(&self, is: &Expr, cast: &Bindings) -> Option<(Fact, Value)> {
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
            Some(Fact::pair(&self.out.model.schema, field, thing(a)?, thing(b)?))
        };
        if let Op::Same(a, b) = op(is.root()) {
            fact(a).zip(plain(b)).or_else(|| fact(b).zip(plain(a)))
        } else if let Op::Not(flag) = op(is.root()) {
            Some((fact(flag)?, Value::from_flag(false)))
        } else {
            Some((fact(is.root())?, Value::from_flag(true)))
        }
    }
}
