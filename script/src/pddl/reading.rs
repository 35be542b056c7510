//! From lists to a domain and a problem, with every name checked.

use super::{
    Action, Arg, Atom, Change, Cost, Formula, Lifted, Needs, Object, Predicate, lists::Item,
};
use greenroom_syntax::{Problem, Report, parse_number, with_article};
use greenroom_world::limits::NESTING;
use std::collections::HashMap;

const REQUIREMENTS: [&str; 11] = [
    ":strips",
    ":typing",
    ":equality",
    ":negative-preconditions",
    ":disjunctive-preconditions",
    ":existential-preconditions",
    ":universal-preconditions",
    ":quantified-preconditions",
    ":conditional-effects",
    ":adl",
    ":action-costs",
];
const DOMAIN: [&str; 6] =
    [":requirements", ":types", ":constants", ":predicates", ":functions", ":action"];
const PROBLEM: [&str; 6] = [":domain", ":requirements", ":objects", ":init", ":goal", ":metric"];
/// The comparisons and effects of numeric fluents.
const NUMERIC: [&str; 9] =
    ["<", ">", "<=", ">=", "assign", "increase", "decrease", "scale-up", "scale-down"];
const DEAREST: f64 = 1e7;
const NEGATIVE: &str = "a cost cannot be negative, as the search could not find the cheapest plan";

/// `-1`, or `(- 1)`.
fn is_negative(cost: &Item) -> bool {
    matches!(cost.split(), ("-", [_]))
        || parse_number(&cost.word).is_some_and(|number| number < 0.0)
}

struct Reader<'a> {
    report: &'a Report,
    out: Lifted,
    /// Each type's parents.
    types: HashMap<&'a str, Vec<&'a str>>,
    objects: HashMap<&'a str, Object>,
    /// For each object, every type that it is of.
    kinds: Vec<Vec<&'a str>>,
    /// Predicates, and functions.
    names: [HashMap<&'a str, Predicate>; 2],
    /// For each predicate and function, the types that each of its arguments may be.
    signatures: Vec<Vec<Vec<&'a str>>>,
    variables: Vec<&'a str>,
    /// What the problem says is true at the start, and what it says is false.
    stated: HashMap<Atom, bool>,
}

pub(super) fn read(domain: &Item, problem: &Item, report: &Report) -> Option<Lifted> {
    let (out, objects, kinds, names, signatures, variables, stated) = Default::default();
    let mut reader = Reader {
        report,
        out,
        types: HashMap::from([("object", Vec::new())]),
        objects,
        kinds,
        names,
        signatures,
        variables,
        stated,
    };
    let (domain, problem) =
        (reader.sections(domain, "domain", &DOMAIN), reader.sections(problem, "problem", &PROBLEM));
    let ((title, domain), (whole, problem)) = (domain?, problem?);
    let all = |name: &'static str| {
        domain.iter().chain(problem).filter(move |section| section.split().0 == name)
    };
    let each = |name| all(name).map(|section| section.split().1);
    (report.errors() == 0).then_some(())?;
    each(":types").try_for_each(|list| reader.declare_types(list))?;
    each(":constants").chain(each(":objects")).try_for_each(|list| reader.declare_objects(list))?;
    for (sort, name) in [":predicates", ":functions"].into_iter().enumerate() {
        each(name)
            .flatten()
            .filter(|item| item.is_list() || sort == 0)
            .try_for_each(|item| reader.declare_predicate(item, sort))?;
    }
    for section in all(":action") {
        reader.variables.clear();
        let action = reader.action(section);
        reader.out.actions.extend(action);
    }
    reader.variables.clear();
    each(":init").flatten().for_each(|fact| _ = reader.fact(fact));
    for metric in all(":metric") {
        reader.out.has_metric = matches!(metric.split().1, [how, what] if how.word == "minimize" && what.split().0 == "total-cost");
        if !reader.out.has_metric {
            let message = "the only metric supported is minimize (total-cost)";
            return reader.refuse(Problem::Unsupported, metric, message);
        }
    }
    let [[goal]] = each(":goal").collect::<Vec<_>>()[..] else {
        return reader.refuse(
            Problem::Missing,
            whole,
            "a problem has one (:goal …), with one condition",
        );
    };
    reader.out.goal = reader.formula(goal);
    if report.errors() == 0 {
        let sections = Vec::from_iter(domain.iter().chain(problem));
        super::lint::lint([title, whole], &sections, &reader.out, report);
    }
    Some(reader.out)
}

impl<'a> Reader<'a> {
    fn refuse<T>(&self, problem: Problem, item: &Item, message: impl Into<String>) -> Option<T> {
        self.report.add(problem, item.span, message).refuse()
    }

    fn unknown<T>(
        &self,
        what: &str,
        item: &Item,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Option<T> {
        if item.is_list() {
            return self.refuse(
                Problem::Syntax,
                item,
                format!("this should be the name of {}", with_article(what)),
            );
        }
        self.report.no_such(what, &item.word, item.span, known).refuse()
    }

    fn sections(
        &self,
        file: &'a Item,
        sort: &str,
        known: &[&str],
    ) -> Option<(&'a Item, &'a [Item])> {
        let Some((title, sections)) =
            file.split().1.split_first().filter(|(title, _)| title.split().0 == sort)
        else {
            return self.refuse(
                Problem::Syntax,
                file,
                format!("this should begin (define ({sort} …); the domain's file comes first"),
            );
        };
        for section in sections {
            let (name, list) = section.split();
            if !known.contains(&name) {
                self.refuse::<()>(
                    Problem::Unsupported,
                    section,
                    format!("\"{name}\" is not supported in a {sort}"),
                );
            }
            for wanted in list
                .iter()
                .filter(|it| name == ":requirements" && !REQUIREMENTS.contains(&it.word.as_str()))
            {
                self.refuse::<()>(
                    Problem::Unsupported,
                    wanted,
                    format!("the requirement \"{}\" is not supported", wanted.word),
                );
            }
        }
        Some((title, sections))
    }

    /// Each name in a list such as `a b - t c - (either u v) d`, with its types.
    fn typed(&self, list: &'a [Item]) -> Option<Vec<(&'a Item, &'a [Item])>> {
        let (mut named, mut untyped, mut items) = (Vec::<(&Item, &[Item])>::new(), 0, list.iter());
        while let Some(item) = items.next() {
            if item.is_list() {
                return self.refuse(Problem::Syntax, item, "this should be a name");
            } else if item.word != "-" {
                named.push((item, &[]));
                continue;
            }
            let types = match items.next() {
                Some(kind) if !kind.is_list() => std::slice::from_ref(kind),
                Some(kind) if kind.split().0 == "either" => kind.split().1,
                _ => return self.refuse(Problem::Syntax, item, "a type should follow this"),
            };
            named[untyped..].iter_mut().for_each(|(_, own)| *own = types);
            untyped = named.len();
        }
        Some(named)
    }

    fn declare_types(&mut self, list: &'a [Item]) -> Option<()> {
        for (name, parents) in self.typed(list)? {
            parents.iter().for_each(|parent| _ = self.types.entry(&parent.word).or_default());
            self.types
                .entry(&name.word)
                .or_default()
                .extend(parents.iter().map(|parent| parent.word.as_str()));
        }
        Some(())
    }

    fn known_types(&self, types: &'a [Item]) -> Option<Vec<&'a str>> {
        let known = |kind: &'a Item| {
            if self.types.contains_key(kind.word.as_str()) {
                Some(kind.word.as_str())
            } else {
                self.unknown("type", kind, self.types.keys().copied())
            }
        };
        if types.is_empty() { Some(vec!["object"]) } else { types.iter().map(known).collect() }
    }

    fn declare_objects(&mut self, list: &'a [Item]) -> Option<()> {
        for (name, types) in self.typed(list)? {
            let mut pending = self.known_types(types)?;
            let object =
                *self.objects.entry(&name.word).or_insert(self.kinds.len() as Object) as usize;
            if object == self.kinds.len() {
                self.kinds.push(vec!["object"]);
                self.out.objects.push(name.word.clone());
            } else if pending.iter().any(|kind| !self.kinds[object].contains(kind)) {
                let message = format!("\"{}\" is declared already, with another type", name.word);
                let hint = "it is taken to be of both";
                self.report.add(Problem::Unused, name.span, message).hint(hint);
            }
            while let Some(kind) = pending.pop() {
                if !self.kinds[object].contains(&kind) {
                    self.kinds[object].push(kind);
                    pending.extend(&self.types[kind]);
                }
            }
        }
        Some(())
    }

    fn declare_predicate(&mut self, item: &'a Item, sort: usize) -> Option<()> {
        let (name, parameters) = item.split();
        if name.is_empty() {
            let message = "this should be a name and its parameters, in brackets";
            return self.refuse(Problem::Syntax, item, message);
        }
        let parameters = self.typed(parameters)?;
        let signature = parameters.iter().map(|(_, types)| self.known_types(types));
        let signature = signature.collect::<Option<_>>()?;
        if self.names[sort].insert(name, self.out.predicates.len() as Predicate).is_some() {
            return self.refuse(Problem::Duplicate, item, format!("\"{name}\" is declared twice"));
        }
        self.signatures.push(signature);
        self.out.predicates.push(name.into());
        Some(())
    }

    /// Brings variables into scope, and gives the objects that each may be.
    fn bind(&mut self, list: &'a Item) -> Option<Vec<Vec<Object>>> {
        if !list.is_list() {
            return self.refuse(Problem::Syntax, list, "this should be a list of variables");
        }
        let mut ranges = Vec::new();
        for (name, types) in self.typed(&list.items)? {
            if !name.word.starts_with('?') {
                return self.refuse(Problem::Syntax, name, "a variable begins with ?");
            } else if self.variables[self.variables.len() - ranges.len()..].contains(&&*name.word) {
                return self.refuse(Problem::Duplicate, name, "this is given twice");
            }
            let types = self.known_types(types)?;
            let fits =
                |object: &Object| types.iter().any(|it| self.kinds[*object as usize].contains(it));
            ranges.push((0..self.kinds.len() as Object).filter(fits).collect());
            self.variables.push(&name.word);
            if self.variables.len() > NESTING {
                let message = format!("this is past the limit of {NESTING} variables in one scope");
                return self.refuse(Problem::Limit, name, message);
            }
        }
        Some(ranges)
    }

    fn arg(&self, item: &Item) -> Option<Arg> {
        let (word, known) = (&*item.word, self.variables.iter().copied());
        match (known.clone().rposition(|name| name == word), self.objects.get(word)) {
            (Some(index), _) => Some(Arg::Variable(index)),
            (_, Some(&object)) => Some(Arg::Object(object)),
            _ if word.starts_with('?') => self.unknown("variable", item, known),
            _ if item.is_list() => {
                let message = "\":numeric-fluents\" and \":object-fluents\" are not supported";
                self.refuse(Problem::Unsupported, item, message)
            }
            _ => self.unknown("object", item, self.objects.keys().copied()),
        }
    }

    fn atom(&self, item: &Item, sort: usize) -> Option<(Predicate, Vec<Arg>)> {
        let Some((head, args)) = item.items.split_first() else {
            return self.refuse(
                Problem::Syntax,
                item,
                "this should be a name and its arguments, in brackets",
            );
        };
        let predicate = match self.names[sort].get(head.word.as_str()) {
            Some(&predicate) => predicate,
            None if NUMERIC.contains(&&*head.word) => {
                return self.refuse(Problem::Unsupported, item, "\":numeric-fluents\" is not supported, beyond increasing (total-cost) with no condition");
            }
            None => {
                return self.unknown(
                    ["predicate", "function"][sort],
                    head,
                    self.names[sort].keys().copied(),
                );
            }
        };
        let wanted = self.signatures[predicate as usize].len();
        if args.len() != wanted {
            return self.refuse(
                Problem::Type,
                item,
                format!("\"{}\" takes {wanted} arguments, and this has {}", head.word, args.len()),
            );
        }
        let read: Vec<Arg> = args.iter().map(|arg| self.arg(arg)).collect::<Option<_>>()?;
        for ((item, arg), types) in args.iter().zip(&read).zip(&self.signatures[predicate as usize])
        {
            if let Arg::Object(object) = *arg
                && !types.iter().any(|it| self.kinds[object as usize].contains(it))
            {
                let message =
                    format!("\"{}\" is not of the type \"{}\"", item.word, types.join("\" or \""));
                let hint = format!("\"{}\" is declared to take that here", head.word);
                self.report.add(Problem::Unused, item.span, message).hint(hint);
            }
        }
        Some((predicate, read))
    }

    fn formula(&mut self, item: &'a Item) -> Option<Formula> {
        let not = |formula| Formula::Not(Box::new(formula));
        Some(match item.split() {
            _ if item.is_list() && item.items.is_empty() => Formula::default(),
            (how @ ("and" | "or"), parts) => Formula::Join(
                if how == "and" { Needs::All } else { Needs::Any },
                parts.iter().map(|part| self.formula(part)).collect::<Option<_>>()?,
            ),
            ("not", [inner]) => not(self.formula(inner)?),
            ("imply", [cause, result]) => {
                Formula::Join(Needs::Any, vec![not(self.formula(cause)?), self.formula(result)?])
            }
            ("=", [a, b]) => Formula::Equal(self.arg(a)?, self.arg(b)?),
            (how @ ("forall" | "exists"), [variables, body]) => {
                let (outer, ranges, body) =
                    (self.variables.len(), self.bind(variables)?, self.formula(body)?);
                self.variables.truncate(outer);
                let needs = if how == "forall" { Needs::All } else { Needs::Any };
                ranges
                    .into_iter()
                    .rfold(body, |body, range| Formula::Each(needs, range, Box::new(body)))
            }
            (how @ ("not" | "imply" | "=" | "forall" | "exists"), _) => {
                return self.refuse(
                    Problem::Syntax,
                    item,
                    format!("this \"{how}\" has the wrong number of parts"),
                );
            }
            _ => self.atom(item, 0).map(|(predicate, args)| Formula::Atom(predicate, args))?,
        })
    }

    /// `costs` is None where there can be none.
    fn changes(
        &mut self,
        item: &'a Item,
        mut costs: Option<&mut Vec<Cost>>,
    ) -> Option<Vec<Change>> {
        Some(vec![match (item.split(), costs.as_deref_mut()) {
            _ if item.is_list() && item.items.is_empty() => return Some(Vec::new()),
            (("and", parts), _) => {
                let parts = parts.iter().map(|part| self.changes(part, costs.as_deref_mut()));
                return Some(parts.collect::<Option<Vec<_>>>()?.concat());
            }
            (("not", [inner]), _) => {
                self.atom(inner, 0).map(|(predicate, args)| Change::Set(predicate, args, false))?
            }
            (("when", [condition, body]), _) => {
                Change::When(self.formula(condition)?, self.changes(body, None)?)
            }
            (("forall", [variables, body]), _) => {
                let (outer, ranges, body) =
                    (self.variables.len(), self.bind(variables)?, self.changes(body, None)?);
                self.variables.truncate(outer);
                let each = |body, range| vec![Change::Each(range, body)];
                return Some(ranges.into_iter().rfold(body, each));
            }
            (("decrease", [total, _]), _) if total.split().0 == "total-cost" => {
                return self.refuse(Problem::BadValue, item, NEGATIVE);
            }
            (("increase", [total, by]), Some(costs)) if total.split().0 == "total-cost" => {
                costs.push(if by.is_list() && !is_negative(by) {
                    self.atom(by, 1).map(|(function, args)| Cost::Function(function, args))?
                } else {
                    Cost::Number(self.number(by)?)
                });
                return Some(Vec::new());
            }
            _ => self.atom(item, 0).map(|(predicate, args)| Change::Set(predicate, args, true))?,
        }])
    }

    fn number(&self, item: &Item) -> Option<u32> {
        if is_negative(item) {
            return self.refuse(Problem::BadValue, item, NEGATIVE);
        }
        let whole = parse_number(&item.word)
            .filter(|number| (0.0..=DEAREST).contains(number) && number.fract() == 0.0);
        whole.map(|number| number as u32).or_else(|| {
            self.refuse(
                Problem::BadValue,
                item,
                format!("a cost is a whole number from 0 to {DEAREST}"),
            )
        })
    }

    fn action(&mut self, section: &'a Item) -> Option<Action> {
        let Some((name, parts)) = section
            .split()
            .1
            .split_first()
            .filter(|(name, parts)| !name.is_list() && parts.len() % 2 == 0)
        else {
            return self.refuse(Problem::Syntax, section, "an action has a name, and then :parameters, :precondition and :effect, each with one list");
        };
        let mut action = Action { name: name.word.clone(), span: name.span, ..Action::default() };
        // Variables are numbered from the parameters on, wherever those are written.
        if let Some(pair) = parts.chunks(2).find(|pair| pair[0].word == ":parameters") {
            action.parameters = self.bind(&pair[1])?;
        }
        for (index, pair) in parts.chunks(2).enumerate() {
            match pair[0].word.as_str() {
                part if parts[..index * 2].iter().any(|earlier| earlier.word == part) => {
                    return self.refuse(Problem::Duplicate, &pair[0], "this is given twice");
                }
                ":parameters" => {}
                ":precondition" => action.when = self.formula(&pair[1])?,
                ":effect" => action.changes = self.changes(&pair[1], Some(&mut action.costs))?,
                other => {
                    return self.refuse(
                        Problem::Unsupported,
                        &pair[0],
                        format!("\"{other}\" is not supported in an action"),
                    );
                }
            }
        }
        Some(action)
    }

    fn fact(&mut self, item: &Item) -> Option<()> {
        let ground = |(predicate, args): (Predicate, Vec<Arg>)| Atom::bind(predicate, &args, &[]);
        let (atom, is) = match item.split() {
            ("=", [function, value]) if function.split().0 == "total-cost" => {
                if self.number(value)? > 0 {
                    let message = "the total cost at the start is not counted in the plan's";
                    self.report.add(Problem::Unused, value.span, message).hint("it should be 0");
                }
                return Some(());
            }
            ("=", [function, value]) => {
                let (atom, number) = (ground(self.atom(function, 1)?), self.number(value)?);
                if self.out.numbers.insert(atom, number).is_some_and(|first| first != number) {
                    return self.refuse(Problem::Duplicate, item, "this has another value already");
                }
                return Some(());
            }
            ("not", [inner]) => (ground(self.atom(inner, 0)?), false),
            _ => (ground(self.atom(item, 0)?), true),
        };
        if self.stated.insert(atom.clone(), is) == Some(!is) {
            return self.refuse(Problem::Duplicate, item, "this is said to be both true and false");
        }
        // What is not said to be true is false already.
        self.out.start.extend(is.then_some(atom));
        Some(())
    }
}

impl Atom {
    pub(super) fn bind(predicate: Predicate, args: &[Arg], bound: &[Object]) -> Self {
        Self { predicate, objects: args.iter().map(|arg| arg.of(bound)).collect() }
    }
}

impl Arg {
    pub(super) fn of(self, bound: &[Object]) -> Object {
        match self {
            Self::Object(object) => object,
            Self::Variable(index) => bound[index],
        }
    }
}
