//! Runs of patterns: `a(?x); unless b(x); c(x) within 30s when x.cross over 0`.

use super::Parser;
use crate::{
    diagnostics::Problem,
    lexer::Token,
    names::{Context, Scope},
    source::{Text, tidy},
};
use greenroom_narrative::{SequencePattern, Step, StepPattern};
use greenroom_world::{KindId, Pattern, Tick, Type, limits};

/// The words that can follow a step's pattern.
pub(super) const CLAUSES: [&str; 3] = ["after", "within", "when"];

impl<'a> Context<'a> {
    /// Reads a run of patterns. `scope` has any variables that are declared beforehand.
    pub fn sequence(self, text: &'a Text, mut scope: Scope) -> Option<SequencePattern> {
        let steps = self.binding(text, &mut scope, |parser| {
            let mut steps = vec![parser.step(true)?];
            while parser.eat(";") && parser.peek() != Token::End {
                steps.push(parser.step(false)?);
            }
            Some(steps)
        })?;
        Some(SequencePattern {
            steps,
            within: None,
            scope: scope.roles(),
            text: tidy(&text.value).into(),
        })
    }
}

impl Parser<'_> {
    fn step(&mut self, is_first: bool) -> Option<Step> {
        let (opening, mut unless) = (self.here(), Vec::new());
        while self.is_word_at(0, "unless") && matches!(self.peek_at(1), Token::Name(_)) {
            self.at += 1;
            unless.push(StepPattern { on: self.any_pattern()?, when: self.proviso()? });
            if is_first || !self.eat(";") || self.peek() == Token::End {
                return self.misplaced(opening, "\"unless\" goes between two steps");
            }
        }
        let (start, on) = (self.here(), self.any_pattern()?);
        let (after, within) = (self.window("after")?, self.window("within")?);
        if is_first && after.or(within).is_some() {
            return self
                .misplaced(start, "a time is counted from the step before, and this is the first");
        } else if after.zip(within).is_some_and(|(least, most)| least > most) {
            return self
                .misplaced(start, "nothing can come after the one time and within the other");
        }
        let pattern = StepPattern { on, when: self.proviso()? };
        let text = tidy(&self.text.value[self.since(start)]).into();
        Some(Step { pattern, unless, after: after.unwrap_or(0), within, text })
    }

    fn misplaced<T>(&self, start: usize, message: &str) -> Option<T> {
        self.cx.report.add(Problem::Syntax, self.text.span_of(self.since(start)), message).refuse()
    }

    /// A pattern, whose action may be `_`.
    fn any_pattern(&mut self) -> Option<Pattern> {
        let phase = self.phase()?;
        if !self.eat_word("_") {
            return self.pattern_in(phase);
        }
        let start = self.here();
        let terms = self.list(|parser, _| parser.term(KindId::THING))?.unwrap_or_default();
        if terms.len() > limits::ROLES {
            return self.misplaced(start, "no action has so many roles");
        }
        Some(Pattern { phase, action: Pattern::ANY, terms })
    }

    fn window(&mut self, word: &str) -> Option<Option<Tick>> {
        if !self.eat_word(word) {
            return Some(None);
        }
        let Token::Number(seconds) = self.peek() else { return self.unexpected("a duration") };
        self.at += 1;
        let ticks = (seconds * f64::from(self.cx.model.ticks_per_second)).round();
        Some(Some((ticks as Tick).min(limits::TICKS)))
    }

    fn proviso(&mut self) -> Option<Option<greenroom_world::Expr>> {
        if !self.eat_word("when") {
            return Some(None);
        }
        self.of_type(Type::Flag).map(|_| Some(self.take_expr()))
    }
}
