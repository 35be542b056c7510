//! Behaviours drawn as graphs, in the XML of Table II of Szilas, "An Implementation of Real-Time 3D
//! Interactive Drama".

use super::{TreeBuilder, Use};
use crate::{
    attributes::parse_number,
    compile::Compiler,
    diagnostics::Problem,
    expr::Luck,
    names::{Scope, fold},
    template::tidy,
    xml::{Element, Text},
};
use greenroom_world::{
    CueSpec, Datum, Expr, KindId, Link, Moment, Operand, Port, SECONDS_A_LINE, Start, TreeOp,
    Verdict,
};

struct Drawing<'a> {
    file: &'a Element,
    within: &'a Use<'a>,
    /// The behaviour's roles, each under its parameter's name.
    scope: Scope,
    /// The parameter that stands for the action's lines.
    lines: Option<String>,
}

impl Drawing<'_> {
    fn events(&self) -> impl Iterator<Item = &Element> {
        self.file.all("graph").flat_map(|graph| graph.all("ato")).flat_map(|ato| ato.all("event"))
    }
}

/// The name in `?name`.
fn variable(element: &Element) -> Option<&str> {
    element.text.trimmed().strip_prefix('?')
}

fn key_of(element: &Element) -> String {
    fold(&tidy(&element.text.value))
}

impl Compiler<'_> {
    pub(super) fn graphs(&mut self, file: &Element, within: &Use, tree: &mut TreeBuilder) {
        let drawing = self.bind_parameters(file, within);
        let priority = self
            .only(file, "priority")
            .and_then(|priority| self.cx().whole(&self.words_of(priority)));
        tree.priority = tree.priority.or(priority);
        if file.all("graph").next().is_none() {
            self.report.add(Problem::Missing, file.span, "this <behaviour> has no <graph>", "");
        }
        tree.open(TreeOp::together());
        for graph in file.all("graph") {
            let depth = tree.depth();
            self.graph(graph, &drawing, tree);
            tree.close_to(depth);
        }
        tree.close();
        let awaited: Vec<String> = file
            .all("graph")
            .flat_map(|it| it.all("link"))
            .flat_map(|it| it.all("event"))
            .map(key_of)
            .collect();
        for name in drawing
            .events()
            .flat_map(|event| event.all("name"))
            .filter(|name| !awaited.contains(&key_of(name)))
        {
            let hint = format!(
                "add <event>{}</event> to the <link> that it releases",
                name.text.trimmed()
            );
            self.report.add(Problem::Unused, name.span, "no link waits for this event", hint);
        }
    }

    /// An element's text, which has a place even if it is empty.
    fn words_of(&self, element: &Element) -> Text {
        if element.text.value.is_empty() {
            Text::standing_for(element.span, String::new())
        } else {
            element.text.clone()
        }
    }

    fn needed<'e>(&self, element: &'e Element, tag: &'e str) -> Option<&'e Element> {
        let found = self.only(element, tag).filter(|child| !child.text.trimmed().is_empty());
        if found.is_none() {
            self.report.add(
                Problem::Missing,
                element.span,
                format!("this <{}> needs a <{tag}>", element.tag),
                "",
            );
        }
        found
    }

    /// A parameter is the role of its name, or else the role in its position, or else the action's lines.
    fn bind_parameters<'u>(&self, file: &'u Element, within: &'u Use<'u>) -> Drawing<'u> {
        let mut drawing = Drawing { file, within, scope: Scope::default(), lines: None };
        for (index, parameter) in file.all("parameter").enumerate() {
            let Some(name) = variable(parameter).filter(|name| !name.is_empty()) else {
                self.cx().bad_value::<()>(
                    &self.words_of(parameter),
                    "a variable",
                    "begin it with ?, as in ?actor",
                );
                continue;
            };
            match within.scope.get(name).or(within.scope.variables.get(index)) {
                Some(role) => drawing.scope.add_at(name, role.role.kind, role.slot),
                None if drawing.lines.is_none() => drawing.lines = Some(fold(name)),
                None => {
                    let message =
                        format!("the behavior \"{}\" has no role for ?{name}", within.name);
                    self.report.add(
                        Problem::Missing,
                        parameter.span,
                        message,
                        "only one parameter can be left over, for the action's lines",
                    );
                }
            }
        }
        drawing
    }

    fn graph(&mut self, graph: &Element, drawing: &Drawing, tree: &mut TreeBuilder) -> Option<()> {
        tree.read(graph, self.report).then_some(())?;
        let atos: Vec<&Element> = graph.all("ato").collect();
        let mut names: Vec<String> = Vec::new();
        for ato in &atos {
            tree.read(ato, self.report).then_some(())?;
            let name = self.needed(ato, "name")?;
            if names.contains(&key_of(name)) {
                self.report.add(
                    Problem::Duplicate,
                    name.span,
                    "this graph already has an <ato> of this name",
                    "",
                );
            }
            names.push(key_of(name));
        }
        let links = graph.all("link").map(|link| self.link(link, &names, drawing, tree));
        let links: Vec<Link> = links.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        let mut starts: Vec<usize> =
            (0..atos.len()).filter(|&at| atos[at].all("start").next().is_some()).collect();
        if starts.is_empty() {
            starts.extend(
                (0..atos.len()).filter(|&at| links.iter().all(|link| link.to as usize != at)),
            );
        }
        let [start] = starts[..] else {
            self.report.add(
                Problem::Missing,
                graph.span,
                "it is not clear where this graph starts",
                "put <start/> in one <ato>",
            );
            return None;
        };
        tree.open(TreeOp::Graph { start: start as u32, links });
        for ato in atos {
            let depth = tree.depth();
            self.ato(ato, drawing, tree);
            tree.close_to(depth);
        }
        Some(())
    }

    fn link(
        &self,
        link: &Element,
        names: &[String],
        drawing: &Drawing,
        tree: &mut TreeBuilder,
    ) -> Option<Link> {
        tree.read(link, self.report).then_some(())?;
        let find = |wanted: &Element, known: &[String], what: &str| {
            let index = known.iter().position(|name| *name == key_of(wanted));
            if index.is_none() {
                let (name, span) = (wanted.text.trimmed(), self.words_of(wanted).span());
                let known = known.iter().map(String::as_str);
                self.report.unknown(
                    Problem::UnknownName,
                    span,
                    format!("there is no {what} \"{name}\""),
                    name,
                    known,
                );
            }
            index.map(|index| index as u32)
        };
        let [from, to] = ["from", "to"]
            .map(|end| find(self.needed(link, end)?, names, "<ato> in this graph called"));
        let on = self.only(link, "event").map(|event| {
            let events: Vec<String> =
                drawing.events().flat_map(|event| event.all("name")).map(key_of).collect();
            find(event, &events, "event");
            tree.signal(&tidy(&event.text.value))
        });
        Some(Link { from: from?, to: to?, on })
    }

    fn thing_in(&self, parameter: &Element, drawing: &Drawing, kind: KindId) -> Option<Operand> {
        let name = variable(parameter).unwrap_or(parameter.text.trimmed());
        self.cx()
            .operand(name, self.words_of(parameter).span(), &drawing.scope, kind)
            .map(|(operand, _)| operand)
    }

    fn ato(&mut self, ato: &Element, drawing: &Drawing, tree: &mut TreeBuilder) -> Option<()> {
        let mut signals = Vec::new();
        for event in ato.all("event") {
            let name = tidy(&self.needed(event, "name")?.text.value);
            let moment = match self.only(event, "condition") {
                Some(condition) => Moment::When(self.distance_test(condition, drawing)?),
                None => Moment::End,
            };
            let (slot, name) = (tree.signal(&name), self.cue_name(&name));
            signals.push(name);
            tree.read(event, self.report)
                .then(|| tree.open(TreeOp::Raise { slot, name, moment }))?;
        }
        let (animation, parameters) =
            (self.needed(ato, "animation")?, ato.all("parameter").collect::<Vec<_>>());
        let who = parameters
            .first()
            .map_or(Some(tree.performer()), |it| self.thing_in(it, drawing, KindId::CHARACTER))?;
        let (name, lasting) = (animation.text.trimmed(), self.seconds(1));
        let is_lines =
            |text: &Element| variable(text).is_some_and(|name| Some(fold(name)) == drawing.lines);
        let spec = match (fold(name).as_str(), &parameters[..]) {
            ("null", []) => {
                tree.add(TreeOp::Always(Verdict::Success));
                return Some(());
            }
            ("walksto" | "walkto", [_, to]) => {
                CueSpec::Walk { to: self.thing_in(to, drawing, KindId::THING)? }
            }
            ("turnsto", [_, to]) => {
                CueSpec::Face { to: self.thing_in(to, drawing, KindId::THING)? }
            }
            ("says" | "saysto", [_, text] | [_, _, text]) if is_lines(text) => {
                tree.say(&self.out.model, drawing.within.lines);
                return Some(());
            }
            ("says" | "saysto", [_, text] | [_, _, text]) if variable(text).is_none() => {
                let to = (parameters.len() == 3)
                    .then(|| self.thing_in(parameters[1], drawing, KindId::THING))
                    .flatten();
                let line =
                    self.line_between(text, drawing.within.name, &drawing.scope, [Some(who), to]);
                CueSpec::Say { line, lasting: self.seconds(SECONDS_A_LINE) }
            }
            ("null" | "walksto" | "walkto" | "turnsto" | "says" | "saysto", _) => {
                let hint = "walksTo and turnsTo take who and whereto; says and saysTo take who, perhaps to whom, and words; null takes none";
                self.report.add(
                    Problem::Type,
                    animation.span,
                    format!("these are not the parameters of {name}"),
                    hint,
                );
                return None;
            }
            (_, [] | [_]) => CueSpec::Animate { name: self.cue_name(name), lasting },
            (_, [_, rest @ ..]) => {
                let mut args = Vec::new();
                for (index, parameter) in rest.iter().enumerate() {
                    let port = match variable(parameter) {
                        Some(name) => Port::Entry(tree.key(
                            name,
                            Start::Name(self.thing_in(parameter, drawing, KindId::THING)?),
                        )),
                        None => Port::Fixed(Datum::Text(parameter.text.trimmed().into())),
                    };
                    args.push((self.cue_name(&(index + 1).to_string()), port));
                }
                CueSpec::Custom {
                    name: self.own_cue_name(name, animation.span),
                    to: None,
                    lasting,
                    args,
                    question: false,
                }
            }
        };
        tree.add(TreeOp::Cue { who, spec, signals: self.signal_list(signals) });
        Some(())
    }

    fn distance_test(&self, condition: &Element, drawing: &Drawing) -> Option<Expr> {
        let (kind, constant) =
            (self.needed(condition, "type")?, self.needed(condition, "constant")?);
        let relation = match fold(kind.text.trimmed()).as_str() {
            "distanceinferior" => "under",
            "distancesuperior" => "over",
            _ => {
                let message =
                    format!("conditions of the type \"{}\" are not supported", kind.text.trimmed());
                self.report.add(
                    Problem::Unsupported,
                    kind.span,
                    message,
                    "they are distanceInferior and distanceSuperior",
                );
                return None;
            }
        };
        let metres = parse_number(constant.text.trimmed())
            .or_else(|| self.cx().bad_value(&constant.text, "a number", ""))?;
        let name = |it: &Element| {
            self.thing_in(it, drawing, KindId::THING)
                .map(|_| it.text.trimmed().trim_start_matches('?').to_string())
        };
        let [a, b] = &condition.all("variable").map(name).collect::<Option<Vec<_>>>()?[..] else {
            self.report.add(
                Problem::Missing,
                condition.span,
                "a distance is between two variables",
                "",
            );
            return None;
        };
        let text =
            Text::standing_for(condition.span, format!("distance({a}, {b}) {relation} {metres}"));
        self.cx().condition(&text, &drawing.scope, Luck::Barred)
    }
}
