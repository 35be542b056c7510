//! Infers the type of each of a script's terms, variables and functions, and checks that they agree.

use super::{
    Condition, Declaration, Enum, Function, Name, Operator, Script, Shape, Statement, Term, walk,
};
use Sort::{Flag, Number, Text};
use greenroom_syntax::{Problem, Report, Span};
use greenroom_world::{Compare, Type};
use std::collections::{HashMap, HashSet};

/// One of Yarn's types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Flag,
    Number,
    Text,
    /// By its index in the script.
    Enum(usize),
}

impl Sort {
    /// The type that has this name in Yarn, in its editor's definitions, or in a scenario.
    pub(crate) fn named(name: &str) -> Option<Self> {
        match &*name.to_ascii_lowercase() {
            "bool" | "boolean" | "flag" => Some(Flag),
            "number" => Some(Number),
            "string" | "text" => Some(Text),
            _ => None,
        }
    }
}

const ANY: Option<Sort> = None;
const NUMBER: Option<Sort> = Some(Number);
const TEXT: Option<Sort> = Some(Text);

/// The functions that every script has, with what each takes and gives. The last three are ours.
#[rustfmt::skip]
pub(crate) const BUILT_IN: [(&str, &[Option<Sort>], Sort); 25] = [
    ("string", &[ANY], Text), ("number", &[ANY], Number), ("bool", &[ANY], Flag),
    ("format", &[TEXT, ANY], Text), ("format_invariant", &[NUMBER], Text),
    ("visited", &[TEXT], Flag), ("visited_count", &[TEXT], Number), ("has_any_content", &[TEXT], Flag),
    ("random", &[], Number), ("random_range", &[NUMBER; 2], Number), ("random_range_float", &[NUMBER; 2], Number), ("dice", &[NUMBER], Number),
    ("min", &[NUMBER; 2], Number), ("max", &[NUMBER; 2], Number), ("round", &[NUMBER], Number), ("round_places", &[NUMBER; 2], Number),
    ("floor", &[NUMBER], Number), ("ceil", &[NUMBER], Number), ("inc", &[NUMBER], Number), ("dec", &[NUMBER], Number),
    ("decimal", &[NUMBER], Number), ("int", &[NUMBER], Number),
    ("holds", &[TEXT], Flag), ("amount", &[TEXT], Number), ("say", &[TEXT], Text),
];

/// A variable, in the order that they are first met in.
pub(crate) struct Variable {
    pub(crate) name: Name,
    pub(crate) sort: Sort,
    /// The index of its declaration, if it has one.
    pub(crate) declaration: Option<usize>,
}

/// What has been inferred of a script.
#[derive(Default)]
pub(crate) struct Types {
    /// By term.
    sorts: Vec<Sort>,
    pub(crate) variables: Vec<Variable>,
    /// The index of each variable, by its name.
    pub(crate) indices: HashMap<String, usize>,
    /// The enum of each case that stands where its raw value is needed, by its term.
    cases: HashMap<u32, usize>,
    /// By enum: whether its cases are texts, and not numbers.
    are_texts: Vec<bool>,
}

impl Types {
    pub(crate) fn sort_of(&self, term: &Term) -> Sort {
        self.cases.get(&term.id).map_or(self.sorts[term.id as usize], |&it| Sort::Enum(it))
    }

    /// The type that values of a sort have in the story.
    pub(crate) fn stored(&self, sort: Sort) -> Type {
        match sort {
            Flag => Type::Flag,
            Text => Type::Text,
            Sort::Enum(index) if self.are_texts[index] => Type::Text,
            Number | Sort::Enum(_) => Type::Number,
        }
    }

    pub(crate) fn of(&self, term: &Term) -> Type {
        self.stored(self.sort_of(term))
    }
}

/// An index into the types that are being inferred. The first are those of the terms.
type Unknown = usize;

/// The types of a function's arguments, or none for any, and of its result.
#[derive(Clone)]
struct Signature {
    takes: Vec<Option<Unknown>>,
    is_open: bool,
    gives: Unknown,
}

struct Inference<'a> {
    script: &'a Script,
    report: &'a Report,
    /// For each unknown, another that it is the same as, or itself.
    links: Vec<Unknown>,
    /// What each that is linked to itself has been found to be.
    found: Vec<Option<Sort>>,
    types: Types,
    /// By variable.
    unknowns: Vec<Unknown>,
    functions: HashMap<&'a str, Signature>,
    /// Cases with no enum named, and sums, which are checked once all else is known.
    deferred: Vec<&'a Term>,
    /// The type of the property of the world that has a name, if there is one.
    property: &'a dyn Fn(&str) -> Option<Sort>,
}

/// `property` gives the type of any property of the world that a variable of this name would be.
pub(crate) fn infer(
    script: &Script,
    property: &dyn Fn(&str) -> Option<Sort>,
    report: &Report,
) -> Types {
    let (count, (types, unknowns, functions, deferred)) =
        (script.terms as usize, Default::default());
    let (links, found) = ((0..count).collect(), vec![None; count]);
    let mut it =
        Inference { script, report, links, found, types, unknowns, functions, deferred, property };
    it.types.are_texts = (0..script.enums.len()).map(|index| it.check_enum(index)).collect();
    for (name, takes, gives) in BUILT_IN {
        it.declare(name, takes, false, Some(gives));
    }
    for Function { name, takes, is_open, gives, .. } in &script.functions {
        it.declare(name, takes, *is_open, *gives);
    }
    script.declarations.iter().enumerate().for_each(|(index, own)| it.declaration(index, own));
    // Those that are plain come first, so that a mistake is blamed on the use and not on them.
    for is_plain in [true, false] {
        for Declaration { name, value, .. } in
            script.declarations.iter().filter(|it| it.value.is_constant() == is_plain)
        {
            let (value, own) = (it.term(value), it.variable(name));
            it.pass(value, own, name.span);
        }
    }
    for node in &script.nodes {
        node.when.iter().for_each(|when| it.condition(when));
        walk(&node.body, &mut |statement| it.statement(statement));
    }
    it.finish()
}

impl<'a> Inference<'a> {
    fn fresh(&mut self, sort: Option<Sort>) -> Unknown {
        self.links.push(self.links.len());
        self.found.push(sort);
        self.links.len() - 1
    }

    fn root(&mut self, mut unknown: Unknown) -> Unknown {
        while self.links[unknown] != unknown {
            self.links[unknown] = self.links[self.links[unknown]];
            unknown = self.links[unknown];
        }
        unknown
    }

    fn sort(&mut self, unknown: Unknown) -> Option<Sort> {
        let root = self.root(unknown);
        self.found[root]
    }

    fn describe(&self, sort: Sort) -> String {
        match sort {
            Flag => "a bool".into(),
            Number => "a number".into(),
            Text => "a string".into(),
            Sort::Enum(index) => format!("a case of {}", self.script.enums[index].name.text),
        }
    }

    /// The sort of an enum's raw values, or any other sort itself.
    fn raw(&self, sort: Sort) -> Sort {
        match sort {
            Sort::Enum(index) if self.types.are_texts[index] => Text,
            Sort::Enum(_) => Number,
            _ => sort,
        }
    }

    /// Has a value go where something of the type `wanted` is needed. A case will do for its raw value.
    fn pass(&mut self, value: Unknown, wanted: Unknown, span: Span) {
        let [value, wanted] = [value, wanted].map(|it| self.root(it));
        match (self.found[value], self.found[wanted]) {
            (None, _) => self.links[value] = wanted,
            (_, None) => self.links[wanted] = value,
            (Some(own), Some(wanted)) if own == wanted || self.raw(own) == wanted => {}
            (Some(own), Some(wanted)) => {
                let (text, own, wanted) =
                    (self.script.source(span), self.describe(own), self.describe(wanted));
                self.report.add(
                    Problem::Type,
                    span,
                    format!("\"{text}\" is {own}, and this needs {wanted}"),
                );
            }
        }
    }

    fn require(&mut self, term: &'a Term, sort: Sort) {
        let (own, wanted) = (self.term(term), self.fresh(Some(sort)));
        self.pass(own, wanted, term.span);
    }

    fn declare(
        &mut self,
        name: &'a str,
        takes: &[Option<Sort>],
        is_open: bool,
        gives: Option<Sort>,
    ) {
        let takes = takes.iter().map(|it| it.map(|sort| self.fresh(Some(sort)))).collect();
        let gives = self.fresh(gives);
        self.functions.insert(name, Signature { takes, is_open, gives });
    }

    fn variable(&mut self, name: &Name) -> Unknown {
        if let Some(&index) = self.types.indices.get(&name.text) {
            return self.unknowns[index];
        }
        let unknown = self.fresh((self.property)(&name.text));
        self.types.indices.insert(name.text.clone(), self.unknowns.len());
        self.types.variables.push(Variable { name: name.clone(), sort: Number, declaration: None });
        self.unknowns.push(unknown);
        unknown
    }

    fn declaration(&mut self, index: usize, Declaration { name, ty, .. }: &Declaration) {
        let own = self.variable(name);
        if self.types.variables[self.types.indices[&name.text]].declaration.replace(index).is_some()
        {
            self.report.add(
                Problem::Duplicate,
                name.span,
                format!("${} is declared already", name.text),
            );
        }
        let Some(Name { text, span }) = ty else { return };
        let sort = self.enum_called(text).map(Sort::Enum).or(Sort::named(text));
        if sort.is_none() {
            self.report.no_such("type", text, *span, ["number", "string", "bool"]);
        }
        let stated = self.fresh(sort);
        self.pass(stated, own, name.span);
    }

    fn enum_called(&self, name: &str) -> Option<usize> {
        self.script.enums.iter().position(|it| it.name.text == name)
    }

    /// Checks an enum's cases. True if they are texts.
    fn check_enum(&self, index: usize) -> bool {
        let Enum { name, cases } = &self.script.enums[index];
        let refuse = |span, message: &str| _ = self.report.add(Problem::Type, span, message);
        if self.enum_called(&name.text) != Some(index) {
            self.report.taken("an enum", &name.text, name.span);
        } else if cases.is_empty() {
            refuse(name.span, "an enum needs a case");
        }
        let raw = |value: &Option<Term>| match value.as_ref().map(|it| &it.shape) {
            None => Ok(None),
            Some(Shape::Number(number)) => Ok(Some((false, number.to_string()))),
            Some(Shape::Text(text)) => Ok(Some((true, text.clone()))),
            Some(_) => Err(()),
        };
        let first = cases.first().and_then(|it| raw(&it.1).ok()?).map(|it| it.0);
        let (mut names, mut values) = (HashSet::new(), HashSet::new());
        for (case, value) in cases {
            match raw(value) {
                _ if !names.insert(&case.text) => {
                    self.report.taken("a case", &case.text, case.span)
                }
                Err(()) => {
                    refuse(case.span, "the value of a case is a number or a string, written out")
                }
                Ok(own) if own.as_ref().map(|it| it.0) != first => refuse(
                    case.span,
                    "the cases of an enum all have numbers, all have strings, or all have no value",
                ),
                Ok(Some(own)) if !values.insert(own.clone()) => {
                    refuse(case.span, "another case has this value")
                }
                Ok(_) => {}
            }
        }
        first == Some(true)
    }

    fn condition(&mut self, condition: &'a Condition) {
        condition.test.iter().for_each(|test| self.require(test, Flag));
    }

    fn statement(&mut self, statement: &'a Statement) {
        for line in statement.lines() {
            self.condition(&line.condition);
            line.words.values.iter().for_each(|it| _ = self.term(it));
        }
        statement.clauses().iter().for_each(|it| self.condition(&it.condition));
        match statement {
            Statement::Set { variable, operator, value, .. } => {
                let (own, given) = (self.term(variable), self.term(value));
                self.pass(given, own, value.span);
                match operator {
                    Some(Operator::Add) => self.deferred.push(variable),
                    Some(_) => self.require(variable, Number),
                    None => {}
                }
            }
            Statement::Call(call) => _ = self.term(call),
            Statement::Command(words) => words.values.iter().for_each(|it| _ = self.term(it)),
            Statement::Leap(to, _) => self.require(to, Text),
            _ => {}
        }
    }

    fn term(&mut self, term: &'a Term) -> Unknown {
        let sort = match &term.shape {
            Shape::Number(_) => Some(Number),
            Shape::Flag(_) => Some(Flag),
            Shape::Text(_) => Some(Text),
            Shape::Variable(text) => {
                let known = self.types.indices.get(text).map(|&index| self.unknowns[index]);
                let variable = known.unwrap_or_else(|| {
                    self.variable(&Name { text: text.clone(), span: term.span })
                });
                return self.link(term, variable);
            }
            Shape::Case(of, _) => {
                self.deferred.push(term);
                of.as_ref().and_then(|it| self.enum_called(it)).map(Sort::Enum)
            }
            Shape::Call(name, args) => {
                let gives = self.call(term, name, args);
                return self.link(term, gives);
            }
            Shape::Not(inner) | Shape::Negative(inner) => {
                let sort = if matches!(term.shape, Shape::Not(_)) { Flag } else { Number };
                self.require(inner, sort);
                Some(sort)
            }
            Shape::Binary(operator, both) => return self.binary(term, *operator, both),
        };
        self.found[term.id as usize] = sort;
        term.id as usize
    }

    fn link(&mut self, term: &Term, to: Unknown) -> Unknown {
        self.links[term.id as usize] = to;
        to
    }

    fn binary(&mut self, term: &'a Term, operator: Operator, both: &'a [Term; 2]) -> Unknown {
        let (takes, gives) = match operator {
            Operator::Add | Operator::Compare(Compare::Equal | Compare::Unequal) => {
                let [left, right] = both.each_ref().map(|it| self.term(it));
                let is_a_case = |sort| matches!(sort, Some(Sort::Enum(_)));
                // A function that gives a string can be compared with the cases of any enum of strings.
                for (own, other) in [(0, right), (1, left)]
                    .into_iter()
                    .filter(|it| matches!(both[it.0].shape, Shape::Call(..)))
                {
                    if let Some(sort) = self.sort(other).filter(|&it| self.raw(it) == Text) {
                        let raw = self.fresh(Some(self.raw(sort)));
                        self.pass([left, right][own], raw, both[own].span);
                    }
                }
                match is_a_case(self.sort(left)) && !is_a_case(self.sort(right)) {
                    true => self.pass(left, right, both[0].span),
                    false => self.pass(right, left, both[1].span),
                }
                if operator == Operator::Add {
                    self.deferred.push(term);
                    return self.link(term, left);
                }
                (None, Flag)
            }
            Operator::Compare(_) => (Some(Number), Flag),
            Operator::And | Operator::Or | Operator::Xor => (Some(Flag), Flag),
            _ => (Some(Number), Number),
        };
        both.iter()
            .zip([takes; 2].into_iter().flatten())
            .for_each(|(it, sort)| self.require(it, sort));
        self.found[term.id as usize] = Some(gives);
        term.id as usize
    }

    fn call(&mut self, term: &Term, name: &'a str, args: &'a [Term]) -> Unknown {
        if !self.functions.contains_key(name) {
            if !self.script.is_alone {
                let hint = format!(
                    "if the game has it, declare it: <function name=\"{name}\" takes=\"…\" gives=\"…\"/>"
                );
                let span = Span { end: term.span.start + name.len(), ..term.span };
                let span = if self.script.source(span) == name { span } else { term.span };
                let known = Vec::from_iter(self.functions.keys().copied());
                self.report
                    .add(Problem::UnknownName, span, format!("there is no function \"{name}\""))
                    .hint(hint)
                    .suggest(name, known);
            }
            let (takes, gives) =
                (args.iter().map(|_| Some(self.fresh(None))).collect(), self.fresh(None));
            self.functions.insert(name, Signature { takes, is_open: false, gives });
        }
        let Signature { takes, is_open, gives } = self.functions[name].clone();
        if args.len() != takes.len() && !(is_open && args.len() + 1 >= takes.len()) {
            let message = format!("\"{name}\" takes {}, and is given {}", takes.len(), args.len());
            self.report.add(Problem::Type, term.span, message);
        }
        for (arg, wanted) in args.iter().zip(
            takes.iter().chain(takes.last().into_iter().cycle()).chain([&None].into_iter().cycle()),
        ) {
            let mut given = self.term(arg);
            if self.sort(given).is_some_and(|it| self.raw(it) == Text) {
                given = self.fresh(Some(Text));
            }
            wanted.iter().for_each(|&wanted| self.pass(given, wanted, arg.span));
        }
        gives
    }

    /// Settles the enum of a case, and checks that it has that.
    fn settle_case(&mut self, term: &Term, of: Option<&str>, case: &str) {
        let enums = &self.script.enums;
        let has_it = |&index: &usize| enums[index].cases.iter().any(|it| it.0.text == case);
        let message = match (
            self.sort(term.id as usize),
            &Vec::from_iter((0..enums.len()).filter(has_it))[..],
        ) {
            (Some(Sort::Enum(index)), _) if has_it(&index) => return,
            _ if of.is_some() => {
                format!("there is no enum \"{}\" that has a case \"{case}\"", of.unwrap_or(""))
            }
            (Some(Sort::Enum(index)), _) => {
                format!("{} has no case \"{case}\"", enums[index].name.text)
            }
            (None, &[only]) => {
                let root = self.root(term.id as usize);
                return self.found[root] = Some(Sort::Enum(only));
            }
            (Some(sort), &[only]) if self.raw(Sort::Enum(only)) == sort => {
                // Others may be linked to it, so it is only marked.
                self.types.cases.insert(term.id, only);
                return;
            }
            (_, []) => format!("no enum has a case \"{case}\""),
            _ => format!("it is not clear which enum's case this is; write it as in Name.{case}"),
        };
        self.report.add(Problem::Type, term.span, message);
    }

    fn finish(mut self) -> Types {
        let errors = self.report.errors();
        for term in std::mem::take(&mut self.deferred) {
            if let Shape::Case(of, case) = &term.shape {
                self.settle_case(term, of.as_deref(), case);
            } else if let Some(sort @ (Flag | Sort::Enum(_))) = self.sort(term.id as usize) {
                let message = format!(
                    "only numbers and strings can be added, and this is {}",
                    self.describe(sort)
                );
                self.report.add(Problem::Type, term.span, message);
            }
        }
        for index in 0..self.unknowns.len() {
            let (sort, Variable { name, .. }) =
                (self.sort(self.unknowns[index]), &self.types.variables[index]);
            if sort.is_none() && self.report.errors() == errors {
                let message = format!("nothing says what type ${} is", name.text);
                self.report
                    .add(Problem::Type, name.span, message)
                    .hint(format!("declare it, as in <<declare ${} = 0>>", name.text));
            }
            self.types.variables[index].sort = sort.unwrap_or(Number);
        }
        // What a function gives, if that is only shown or is not used, may as well be a string.
        self.types.sorts =
            (0..self.script.terms as usize).map(|it| self.sort(it).unwrap_or(Text)).collect();
        self.types
    }
}
