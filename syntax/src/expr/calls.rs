//! Acts, calls of plans, and patterns of acts: a name, and arguments for its roles.

use super::{Luck, Parser};
use crate::{
    diagnostics::{Problem, Span},
    lexer::Token,
    names::{Context, MISTAKEN, Scope, check_name},
    source::Text,
};
use greenroom_world::{ActTemplate, Expr, KindId, Operand, Pattern, Phase, Role, Term};

impl<'a> Context<'a> {
    /// Reads an act, such as `give(me, key, ann)`, that is not an event.
    pub fn act(self, text: &'a Text, scope: &Scope) -> Option<ActTemplate> {
        let act = self.act_or_event(text, scope)?;
        if self.model.action(act.action).event.is_some() {
            let message = "this is an event, which only the director or another event can begin";
            let hint = "give it a trigger, or make it a goal";
            return self.report.add(Problem::Performer, text.span(), message).hint(hint).refuse();
        }
        Some(act)
    }

    /// Reads an act, which may be an event.
    pub fn act_or_event(self, text: &'a Text, scope: &Scope) -> Option<ActTemplate> {
        let find = |name: &str, span| {
            let action = self.names.actions.require(name, span, self.report)?;
            Some((action, &self.model.action(action).roles[..]))
        };
        let (action, args) = self.call(text, scope, find)?;
        if self.model.action(action).is_pattern {
            let message = "this is a <pattern>, which is recognised and never performed";
            return self.report.add(Problem::Performer, text.span(), message).refuse();
        }
        Some(ActTemplate { action, args })
    }

    /// Reads a name and its arguments. `find` gives what the name stands for, and its roles.
    pub fn call<'r, T>(
        self,
        text: &'a Text,
        scope: &Scope,
        find: impl FnOnce(&str, Span) -> Option<(T, &'r [Role])>,
    ) -> Option<(T, Box<[Expr]>)> {
        self.parse(text, scope, Luck::Barred, |parser| {
            let (name, span) = parser.name("a name")?;
            let (callee, roles) = find(name, span)?;
            let mut args = Vec::new();
            let given = parser.list(|parser, index| {
                parser.flat_argument(roles.get(index).map_or(MISTAKEN, |role| role.kind), &mut args)
            })?;
            parser.check_count(name, span, roles, given.map_or(0, |given| given.len()))?;
            Some((callee, args.into()))
        })
    }

    /// Reads a topic with no roles, as the arguments that it is laid out in.
    pub fn topic(self, text: &'a Text) -> Option<Vec<Expr>> {
        let mut args = Vec::new();
        self.parse(text, &Scope::default(), Luck::Barred, |parser| {
            parser.flat_argument(self.model.topics.kind, &mut args)
        })?;
        Some(args)
    }

    /// Reads a topic with no roles, in which `_` may stand for any thing.
    pub fn topic_pattern(self, text: &'a Text) -> Option<Expr> {
        self.parse(text, &Scope::default(), Luck::Barred, |parser| {
            parser.topic(self.model.topics.kind, true)?;
            Some(parser.take_expr())
        })
    }

    /// Reads one pattern of acts, and adds its variables to `scope`.
    pub fn pattern(self, text: &'a Text, scope: &mut Scope) -> Option<Pattern> {
        self.binding(text, scope, Parser::pattern)
    }

    pub(super) fn binding<T>(
        self,
        text: &'a Text,
        scope: &mut Scope,
        rule: impl FnOnce(&mut Parser<'a>) -> Option<T>,
    ) -> Option<T> {
        let outer = scope.clone();
        self.parse(text, &outer, Luck::Barred, |parser| {
            let value = rule(parser);
            parser.declare_the_rest();
            scope.clone_from(&parser.scope);
            value
        })
    }
}

impl Parser<'_> {
    /// The items between brackets, or nothing if there are no brackets.
    pub(super) fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self, usize) -> Option<T>,
    ) -> Option<Option<Vec<T>>> {
        if !self.eat("(") {
            return Some(None);
        }
        let mut items = Vec::new();
        while !self.eat(")") {
            if !items.is_empty() && !self.eat(",") {
                return self.unexpected("\",\" or \")\"");
            }
            items.push(item(self, items.len())?);
        }
        Some(Some(items))
    }

    pub(super) fn check_count(
        &self,
        name: &str,
        span: Span,
        roles: &[Role],
        given: usize,
    ) -> Option<()> {
        if given == roles.len() {
            return Some(());
        }
        let names: Vec<&str> = roles.iter().map(|role| &*role.name).collect();
        let (count, plural) = (roles.len(), if roles.len() == 1 { "" } else { "s" });
        let message = format!("\"{name}\" has {count} role{plural}, and is given {given}");
        let hint = format!("it is {name}({})", names.join(", "));
        self.cx.report.add(Problem::Type, span, message).hint(hint).refuse()
    }

    /// The word that may open a pattern.
    pub(super) fn phase(&mut self) -> Option<Phase> {
        let phases = [
            ("started", Phase::Started),
            ("done", Phase::Done),
            ("failed", Phase::Failed),
            ("cancelled", Phase::Cancelled),
        ];
        let is_bare = super::sequences::CLAUSES.iter().any(|word| self.is_word_at(1, word))
            && phases.iter().all(|(name, _)| !self.is_word_at(0, name));
        if is_bare || !matches!(self.peek_at(1), Token::Name(_)) {
            return Some(Phase::Done);
        }
        let (word, span) = self.name("a pattern")?;
        let found = phases.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        if found.is_none() {
            let message =
                format!("an act is started, done, failed or cancelled, and not \"{word}\"");
            let known = phases.map(|(name, _)| name);
            self.cx.report.add(Problem::UnknownName, span, message).suggest(word, known);
        }
        found.map(|(_, phase)| phase)
    }

    fn pattern(&mut self) -> Option<Pattern> {
        let phase = self.phase()?;
        self.pattern_in(phase)
    }

    pub(super) fn pattern_in(&mut self, phase: Phase) -> Option<Pattern> {
        let (name, span) = self.name("an action")?;
        let action = self.cx.names.actions.require(name, span, self.cx.report)?;
        let roles = &self.cx.model.action(action).roles;
        let mut terms = Vec::new();
        let given = self.list(|parser, index| {
            parser.flat_term(roles.get(index).map_or(MISTAKEN, |role| role.kind), &mut terms)
        })?;
        match given {
            Some(given) => self.check_count(name, span, roles, given.len())?,
            None => terms = vec![Term::Any; roles.len()],
        }
        Some(Pattern { phase, action, terms })
    }

    pub(super) fn term(&mut self, kind: KindId) -> Option<Term> {
        let marked = self.eat("?");
        let (name, span) = self.name("a thing, _ or ?name")?;
        if name == "_" {
            return Some(Term::Any);
        } else if marked && self.scope.get(name).is_none() {
            if !check_name(name, span, self.cx.report) || !self.cx.has_room(&self.scope, span) {
                return Some(Term::Any);
            }
            return Some(Term::Variable(self.scope.add(name, kind)));
        }
        // A variable that fills a narrower role is known to be of that kind from here on.
        let key = crate::names::fold(name);
        let mut namesakes = self.scope.variables.iter_mut().filter(|it| it.key == key);
        if let Some(variable) = namesakes.find(|it| self.cx.fits(kind, it.role.kind)) {
            variable.role.kind = kind;
        }
        Some(match self.cx.operand(name, span, &self.scope, kind) {
            Some((Operand::Role(slot), _)) => Term::Variable(slot),
            Some((Operand::Named(thing), _)) => Term::Named(thing),
            None => Term::Any,
        })
    }

    /// Declares the variables that a broken pattern never got to, so that each use is not an error too.
    fn declare_the_rest(&mut self) {
        for pair in self.tokens[self.at..].windows(2) {
            if let (Token::Sign("?"), Token::Name(name)) = (pair[0].0, pair[1].0)
                && self.scope.variables.len() < greenroom_world::limits::ROLES
            {
                self.scope.add(name, MISTAKEN);
            }
        }
    }
}
