//! Behaviours drawn as graphs, in the XML of Table II of Szilas, "An Implementation of Real-Time 3D
//! Interactive Drama".

use super::{Owner, TreeCompiler, seconds};
use crate::compile::only;
use greenroom_syntax::{Context, Element, Luck, Problem, Scope, Text, fold, parse_number, tidy};
use greenroom_world::{
    CueSpec, Datum, Expr, KindId, Link, Moment, Operand, Port, SECONDS_A_LINE, Start, TreeOp,
    Verdict,
};

/// The reading of one file of graphs into a tree.
struct Drawing<'a, 't> {
    cx: Context<'t>,
    into: &'a mut TreeCompiler<'t>,
    file: &'a Element,
    /// The behaviour's name.
    name: &'a str,
    /// The behaviour's roles, each under its parameter's name.
    scope: Scope,
    /// The parameter that stands for the action's lines.
    lines: Option<String>,
}

/// The name in `?name`.
fn variable(element: &Element) -> Option<&str> {
    element.text.trimmed().strip_prefix('?')
}

fn key_of(element: &Element) -> String {
    fold(&tidy(&element.text.value))
}

/// Adds a file's graphs to a tree, as one node that runs them together.
pub(super) fn compile(into: &mut TreeCompiler, file: &Element, within: &Owner) {
    let (cx, name, scope) = (into.cx, within.name, Scope::default());
    let mut drawing = Drawing { cx, into, file, name, scope, lines: None };
    drawing.bind_parameters(&within.scope);
    drawing.graphs();
}

/// The name of each event that a file's graphs raise.
fn events(file: &Element) -> impl Iterator<Item = &Element> {
    let atos = file.all("graph").flat_map(|graph| graph.all("ato"));
    atos.flat_map(|ato| ato.all("event")).flat_map(|event| event.all("name"))
}

impl Drawing<'_, '_> {
    fn graphs(&mut self) {
        let file = self.file;
        let priority = only(self.cx.report, file, "priority")
            .and_then(|priority| self.cx.whole(&words_of(priority)));
        self.into.tree.priority = self.into.tree.priority.or(priority);
        if file.all("graph").next().is_none() {
            self.cx.report.add(Problem::Missing, file.span, "this <behaviour> has no <graph>");
        }
        self.into.tree.open(TreeOp::together());
        for graph in file.all("graph") {
            let depth = self.into.tree.depth();
            self.graph(graph);
            self.into.tree.close_to(depth);
        }
        self.into.tree.close();
        let links = file.all("graph").flat_map(|graph| graph.all("link"));
        let awaited = Vec::from_iter(links.flat_map(|link| link.all("event")).map(key_of));
        for name in events(self.file).filter(|name| !awaited.contains(&key_of(name))) {
            let hint = format!(
                "add <event>{}</event> to the <link> that it releases",
                name.text.trimmed()
            );
            let message = "no link waits for this event";
            self.cx.report.add(Problem::Unused, name.span, message).hint(hint);
        }
    }

    /// A parameter is the role of its name, or else the role in its position, or else the action's lines.
    fn bind_parameters(&mut self, roles: &Scope) {
        for (index, parameter) in self.file.all("parameter").enumerate() {
            let Some(name) = variable(parameter).filter(|name| !name.is_empty()) else {
                let hint = "begin it with ?, as in ?actor";
                self.cx.bad_value::<()>(&words_of(parameter), "a variable", hint);
                continue;
            };
            match roles.get(name).or(roles.variables.get(index)) {
                Some(role) => self.scope.add_at(name, role.role.kind, role.slot),
                None if self.lines.is_none() => self.lines = Some(fold(name)),
                None => {
                    let message = format!("the behavior \"{}\" has no role for ?{name}", self.name);
                    let hint = "only one parameter can be left over, for the action's lines";
                    self.cx.report.add(Problem::Missing, parameter.span, message).hint(hint);
                }
            }
        }
    }

    fn graph(&mut self, graph: &Element) -> Option<()> {
        self.into.tree.read(graph, self.cx.report)?;
        let atos: Vec<&Element> = graph.all("ato").collect();
        let mut names: Vec<String> = Vec::new();
        for ato in &atos {
            self.into.tree.read(ato, self.cx.report)?;
            let name = self.needed(ato, "name")?;
            if names.contains(&key_of(name)) {
                let message = "this graph already has an <ato> of this name";
                self.cx.report.add(Problem::Duplicate, name.span, message);
            }
            names.push(key_of(name));
        }
        let links = graph.all("link").map(|link| self.link(link, &names));
        let links: Vec<Link> = links.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        let mut starts: Vec<usize> =
            (0..atos.len()).filter(|&at| atos[at].all("start").next().is_some()).collect();
        if starts.is_empty() {
            starts.extend(
                (0..atos.len()).filter(|&at| links.iter().all(|link| link.to as usize != at)),
            );
        }
        let [start] = starts[..] else {
            let message = "it is not clear where this graph starts";
            let hint = "put <start/> in one <ato>";
            return self.cx.report.add(Problem::Missing, graph.span, message).hint(hint).refuse();
        };
        self.into.tree.open(TreeOp::Graph { start: start as u32, links });
        for ato in atos {
            let depth = self.into.tree.depth();
            self.ato(ato);
            self.into.tree.close_to(depth);
        }
        Some(())
    }

    fn link(&mut self, link: &Element, names: &[String]) -> Option<Link> {
        self.into.tree.read(link, self.cx.report)?;
        let report = self.cx.report;
        let find = |wanted: &Element, known: &[String], what: &str| {
            let index = known.iter().position(|name| *name == key_of(wanted));
            if index.is_none() {
                let (name, span) = (wanted.text.trimmed(), words_of(wanted).span());
                let known = known.iter().map(String::as_str);
                report.no_such(what, name, span, known);
            }
            index.map(|index| index as u32)
        };
        let [from, to] = ["from", "to"]
            .map(|end| find(self.needed(link, end)?, names, "<ato> in this graph called"));
        let on = only(self.cx.report, link, "event").map(|event| {
            let events: Vec<String> = events(self.file).map(key_of).collect();
            find(event, &events, "event");
            self.into.tree.signal(&tidy(&event.text.value))
        });
        Some(Link { from: from?, to: to?, on })
    }

    /// The one child with this tag, which must have some text.
    fn needed<'e>(&self, element: &'e Element, tag: &'e str) -> Option<&'e Element> {
        let found = only(self.cx.report, element, tag).filter(|it| !it.text.trimmed().is_empty());
        if found.is_none() {
            let message = format!("this <{}> needs a <{tag}>", element.tag);
            self.cx.report.add(Problem::Missing, element.span, message);
        }
        found
    }

    fn thing_in(&self, parameter: &Element, kind: KindId) -> Option<Operand> {
        let name = variable(parameter).unwrap_or(parameter.text.trimmed());
        Some(self.cx.operand(name, words_of(parameter).span(), &self.scope, kind)?.0)
    }

    fn ato(&mut self, ato: &Element) -> Option<()> {
        let mut signals = Vec::new();
        for event in ato.all("event") {
            let name = tidy(&self.needed(event, "name")?.text.value);
            let moment = match only(self.cx.report, event, "condition") {
                Some(condition) => Moment::When(self.distance_test(condition)?),
                None => Moment::End,
            };
            signals.push(self.into.raise(event, &name, moment)?);
        }
        let (animation, parameters) =
            (self.needed(ato, "animation")?, ato.all("parameter").collect::<Vec<_>>());
        let who = parameters
            .first()
            .map_or(Some(self.into.tree.performer()), |it| self.thing_in(it, KindId::CHARACTER))?;
        let (name, lasting) = (animation.text.trimmed(), seconds(self.cx, 1));
        let is_lines =
            |text: &Element| variable(text).is_some_and(|name| Some(fold(name)) == self.lines);
        let spec = match (fold(name).as_str(), &parameters[..]) {
            ("null", []) => {
                self.into.tree.add(TreeOp::Always(Verdict::Success));
                return Some(());
            }
            ("walksto" | "walkto", [_, to]) => {
                CueSpec::Walk { to: self.thing_in(to, KindId::THING)? }
            }
            ("turnsto", [_, to]) => CueSpec::Face { to: self.thing_in(to, KindId::THING)? },
            ("says" | "saysto", [_, text] | [_, _, text]) if is_lines(text) => {
                self.into.tree.say(self.cx, self.into.lines, self.into.action_lines);
                return Some(());
            }
            ("says" | "saysto", [_, text] | [_, _, text]) if variable(text).is_none() => {
                let hearer = Some(parameters[1]).filter(|_| parameters.len() == 3);
                let ends = [Some(who), hearer.and_then(|it| self.thing_in(it, KindId::THING))];
                let line = self.into.lines.add_between(self.cx, text, self.name, &self.scope, ends);
                CueSpec::Say { line, lasting: seconds(self.cx, SECONDS_A_LINE) }
            }
            ("null" | "walksto" | "walkto" | "turnsto" | "says" | "saysto", _) => {
                let message = format!("these are not the parameters of {name}");
                let hint = "walksTo and turnsTo take who and whereto; says and saysTo take who, perhaps to whom, and words; null takes none";
                self.cx.report.add(Problem::Type, animation.span, message).hint(hint);
                return None;
            }
            (_, [] | [_]) => CueSpec::Animate { name: self.into.cues.intern(name), lasting },
            (_, [_, rest @ ..]) => {
                let mut args = Vec::new();
                for (index, parameter) in rest.iter().enumerate() {
                    let port = match variable(parameter) {
                        Some(name) => {
                            let thing = self.thing_in(parameter, KindId::THING)?;
                            Port::Entry(self.into.tree.key(name, Start::Name(thing)))
                        }
                        None => Port::Fixed(Datum::Text(parameter.text.trimmed().into())),
                    };
                    args.push((self.into.cues.intern(&(index + 1).to_string()), port));
                }
                let name = self.into.cues.custom(name, animation.span, self.cx.report);
                CueSpec::Custom { name, to: None, lasting, args, question: false }
            }
        };
        self.into.tree.add(TreeOp::Cue { who, spec, signals: self.into.cues.signal_list(signals) });
        Some(())
    }

    fn distance_test(&self, condition: &Element) -> Option<Expr> {
        let (kind, constant) =
            (self.needed(condition, "type")?, self.needed(condition, "constant")?);
        let relation = match fold(kind.text.trimmed()).as_str() {
            "distanceinferior" => "under",
            "distancesuperior" => "over",
            _ => {
                let message =
                    format!("conditions of the type \"{}\" are not supported", kind.text.trimmed());
                let hint = "they are distanceInferior and distanceSuperior";
                self.cx.report.add(Problem::Unsupported, kind.span, message).hint(hint);
                return None;
            }
        };
        let metres = parse_number(constant.text.trimmed())
            .or_else(|| self.cx.bad_value(&constant.text, "a number", ""))?;
        let name = |it: &Element| {
            self.thing_in(it, KindId::THING)
                .map(|_| it.text.trimmed().trim_start_matches('?').to_string())
        };
        let [a, b] = &condition.all("variable").map(name).collect::<Option<Vec<_>>>()?[..] else {
            let message = "a distance is between two variables";
            return self.cx.report.add(Problem::Missing, condition.span, message).refuse();
        };
        let text =
            Text::standing_for(condition.span, format!("distance({a}, {b}) {relation} {metres}"));
        self.cx.condition(&text, &self.scope, Luck::Barred)
    }
}

/// An element's text, which has a place even if it is empty.
fn words_of(element: &Element) -> Text {
    if element.text.value.is_empty() {
        Text::standing_for(element.span, String::new())
    } else {
        element.text.clone()
    }
}
