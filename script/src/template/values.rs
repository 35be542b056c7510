//! What a line works out as it is said: numbers with their plurals, and things, words and times.

use super::{Setting, Template};
use greenroom_syntax::{Luck, Problem, Text, continues_name, fold};
use greenroom_world::{Expr, Grouping, Operand, PLURALS, Piece, Shown, Type, limits};

/// An expression, and what follows its colon. Its own colons are all within brackets.
fn split(inside: &str) -> (&str, Option<&str>) {
    let mut open = 0;
    let colon = inside.find(|c| {
        open += i32::from(c == '(') - i32::from(c == ')');
        c == ':' && open <= 0
    });
    colon.map_or((inside, None), |at| (&inside[..at], Some(&inside[at + 1..])))
}

impl Template<'_> {
    /// Whether what is between square brackets is an expression, and not just the name of a role or a thing.
    pub(super) fn is_worked_out(&self, inside: &str) -> bool {
        let (cx, name) = (self.cx, split(inside).0.trim());
        let is_a_value = fold(name) == "clock" || cx.names.definitions.get(name).is_some();
        let is_a_name = name.chars().all(continues_name);
        (name.contains(['.', '(']) && !is_a_name)
            || (is_a_value && self.scope.get(name).is_none() && cx.thing(name).is_none())
    }

    /// The inside of `[expression]` or `[expression: form]`.
    pub(super) fn value(&mut self, inside: &str) -> Option<Piece> {
        let (expression, form) = split(inside);
        let (expression, form) = (expression.trim(), form.unwrap_or_default().trim());
        if self.setting != Setting::Line {
            let message = "only a line can work out a value".into();
            return self.refuse(Problem::Type, inside, message, "name a role here");
        }
        let text = Text::standing_for(self.text.span_of_slice(expression), expression.into());
        let (expr, ty) =
            self.cx.report.if_sound(|| self.cx.value(&text, self.scope, Luck::Barred))?;
        let shown = match ty {
            Type::Number
                if fold(form) == "time" || (form.is_empty() && fold(expression) == "clock") =>
            {
                Shown::Time
            }
            Type::Number => return self.number(inside),
            Type::Thing(kind) => {
                let piece = self.in_form(expression, (Operand::Role(0), kind), form)?;
                Shown::Thing(self.cx.model.schema.kind(kind).family, Box::new(piece))
            }
            Type::Word(_) if form.is_empty() => Shown::Word,
            Type::Text if expr.makes_text => {
                let message =
                    "a line can say a text that a fact holds, and not one that is made".into();
                return self.refuse(
                    Problem::Type,
                    expression,
                    message,
                    "give each part brackets of its own",
                );
            }
            Type::Text if form.is_empty() => Shown::Text,
            Type::Word(_) | Type::Text => {
                return self.refuse(Problem::Type, form, "a word has no forms".into(), "");
            }
            Type::Flag | Type::Nothing => {
                let message = format!("\"{expression}\" has no words");
                let hint = "write a line for each case, with a \"when\"";
                return self.refuse(Problem::Type, expression, message, hint);
            }
        };
        Some(Piece::Value(self.index_of(expr, inside)?, shown))
    }

    /// The index of an expression among the line's values, to which it is added if it is new.
    fn index_of(&mut self, expr: Expr, inside: &str) -> Option<usize> {
        let known = self.values.iter().position(|known| known.ops == expr.ops);
        if known.is_none() && self.values.len() == limits::LINE_VALUES {
            let message =
                format!("this is past the limit of {} values in a line", limits::LINE_VALUES);
            return self.refuse(Problem::Limit, inside, message, "");
        }
        self.values.extend(known.is_none().then_some(expr));
        Some(known.unwrap_or(self.values.len() - 1))
    }

    /// What follows the `#` of `[#expression]` or `[#expression: cases]`.
    pub(super) fn number(&mut self, inside: &str) -> Option<Piece> {
        let (expression, list) = split(inside);
        let (expression, grouping) = match expression.rsplit_once(',').map(|it| (it.0, it.1.trim()))
        {
            Some((expression, "grouped")) => (expression, Grouping::Grouped),
            Some((expression, "ungrouped")) => (expression, Grouping::Ungrouped),
            _ => (expression, Grouping::Usual),
        };
        let hint = "write zero, one, two, few, many or other, each with = and its words";
        let cases = list.map_or(Some(Vec::new()), |list| {
            self.cases(list, |name| PLURALS.iter().position(|it| *it == name), hint)
        })?;
        if !cases.is_empty() && cases.iter().all(|(class, _)| PLURALS[*class] != "other") {
            return self.refuse(
                Problem::Missing,
                inside,
                "this number has no words for \"other\"".into(),
                "add |other=…",
            );
        }
        self.lint_plurals(inside, expression.trim(), &cases);
        match self.setting {
            Setting::Prose if expression.trim().is_empty() => {
                return Some(Piece::Number(0, grouping, cases));
            }
            Setting::Line => {}
            _ => return self.refuse(Problem::Type, inside, "only a line can count".into(), ""),
        }
        let text = Text::standing_for(self.text.span_of_slice(expression), expression.into());
        let expr = self.cx.quantity(&text, self.scope)?;
        Some(Piece::Number(self.index_of(expr, inside)?, grouping, cases))
    }

    /// Warns of a class that the language needs and the words lack, and of one that it never uses.
    fn lint_plurals(&self, inside: &str, expression: &str, cases: &[(usize, Box<str>)]) {
        let is_whole = self.setting == Setting::Prose || expression.parse::<i64>().is_ok();
        // Every class has a number among these, but for those of the round millions, which "other" can stand for.
        let samples = (0..=200).map(f64::from).chain((!is_whole).then_some(1.5));
        let mut needed: Vec<(usize, f64)> = Vec::new();
        for sample in samples.take_while(|_| !cases.is_empty()) {
            let class = self.locale.plural(sample);
            if cases.iter().all(|it| it.0 != class) && needed.iter().all(|it| it.0 != class) {
                needed.push((class, sample));
            }
        }
        for (class, sample) in needed {
            let (class, sample) = (PLURALS[class], self.locale.number(sample, Grouping::Usual));
            let message = format!(
                "this number has no words for \"{class}\", which its language needs for {sample}"
            );
            self.refuse::<()>(Problem::Plural, inside, message, &format!("add |{class}=…"));
        }
        for (class, _) in cases.iter().filter(|it| !self.locale.has_class(it.0)) {
            let message = format!("no number is \"{}\" in this language", PLURALS[*class]);
            self.refuse::<()>(Problem::Plural, inside, message, "these words are never said");
        }
    }
}
