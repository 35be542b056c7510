//! The attributes that tie something to a time: `during`, `hours` and `by`.

use super::Luck;
use crate::{
    attributes::parse_time,
    diagnostics::Problem,
    names::{Context, Scope},
    source::{Element, Text},
};
use greenroom_world::{
    Compare, DAY, Deadline, Expr, HistoryQuery, Op, OpId, Phase, Query, Thing, TopicOp, Value,
    limits,
};

impl Context<'_> {
    /// Reads a time of day, in seconds from midnight.
    pub fn time(&self, text: &Text, part: &str) -> Option<f64> {
        parse_time(part).or_else(|| {
            self.bad_value(text, "a time of day", "write it on a 24-hour clock, as in 14:30")
        })
    }

    /// Reads an element's `during`, `hours` and `when` as one condition.
    pub fn occasion(&self, element: &Element, scope: &Scope, luck: Luck) -> Option<Expr> {
        let parts = [
            element.get("during").and_then(|text| self.during(text)),
            element.get("hours").and_then(|text| self.hours(text)),
            element.get("when").and_then(|text| self.condition(text, scope, luck)),
        ];
        parts.into_iter().flatten().reduce(|first, next| next.after(Some(&first)).0)
    }

    fn hours(&self, text: &Text) -> Option<Expr> {
        let Some((from, until)) = text.value.split_once("..") else {
            return self.bad_value(text, "a range of times", "write it as in 09:00..17:30");
        };
        let (from, until) = (self.time(text, from)?, self.time(text, until)?);
        if from == until {
            return self.bad_value(text, "a range of times", "it ends as it begins");
        }
        let [opens, closes] = [from, until].map(|it| Op::Const(Value::from_number(it)));
        let (is_after, is_before) =
            (Op::Compare(Compare::AtLeast, 0, 1), Op::Compare(Compare::Under, 0, 2));
        // One that ends before it begins runs through midnight.
        let both = if from < until { Op::And(3, 4) } else { Op::Or(3, 4) };
        let ops = vec![Op::Call(Query::Clock, [0; 2]), opens, closes, is_after, is_before, both];
        Some(self.expr_for("hours", text, ops))
    }

    /// An expression that stands for an attribute, and is shown as its name and its text.
    fn expr_for(&self, name: &str, text: &Text, ops: Vec<Op>) -> Expr {
        let shown = format!("{name} {}", text.trimmed());
        Expr::standing_for(ops, &shown, self.report.origin(text.span()))
    }

    fn during(&self, text: &Text) -> Option<Expr> {
        let (calendar, mut ops, mut whole) = (&self.model.calendar, Vec::new(), None);
        let mut add = |op: Op| {
            ops.push(op);
            (ops.len() - 1) as OpId
        };
        for (name, span) in text.words().take(limits::NESTING) {
            let word = self.names.words.get(name);
            let scene = calendar
                .field
                .zip(word)
                .filter(|&(field, word)| self.model.schema.field(field).words.contains(&word));
            let part = if let Some((field, word)) = scene {
                let of = add(Op::Const(Value::from_thing(Thing::WORLD)));
                let (now, wanted) = (add(Op::Get { field, of }), add(Op::Const(word)));
                add(Op::Same(now, wanted))
            } else if let Some(action) = self.names.actions.get(name) {
                self.report.recalled.borrow_mut().push(action);
                let any = add(Op::Topic(TopicOp::Anything));
                let roles = 1..self.model.action(action).roles.len();
                let args = roles.fold(any, |rest, _| add(Op::Topic(TopicOp::Then(any, rest))));
                add(Op::Recall { how: HistoryQuery::Doing, phase: Phase::Started, action, args })
            } else {
                let known = self.names.words.names().chain(self.names.actions.names());
                self.report.no_such("scene or event", name, span, known);
                continue;
            };
            whole = Some(whole.map_or(part, |before| add(Op::Or(before, part))));
        }
        if !(1..=limits::NESTING).contains(&text.words().count()) {
            let what = format!("a list of up to {} scenes or events", limits::NESTING);
            return self.bad_value(text, &what, "");
        }
        whole.map(|_| self.expr_for("during", text, ops))
    }

    /// Reads a goal's `by` and `missed`. `by` is the first such time after the opening, unless it begins as in `day 2`.
    pub fn deadline(&self, element: &Element, scope: &Scope) -> Option<Deadline> {
        let effect = self.effect_at(element, "missed", scope);
        let Some(text) = element.get("by") else {
            let missed = element.get("missed")?;
            let message = "this goal has no deadline to miss";
            let hint = "add by=\"14:30\"";
            return self.report.add(Problem::Missing, missed.span(), message).hint(hint).refuse();
        };
        let starts = self.model.calendar.clock().starts;
        let at = match *text.value.split_whitespace().collect::<Vec<_>>() {
            [word, day, time] if word.eq_ignore_ascii_case("day") => {
                let day = day.parse::<u16>().ok().or_else(|| {
                    self.bad_value(text, "a day and a time", "write it as in day 2 09:00")
                });
                (f64::from(day?) - 1.0) * DAY + self.time(text, time)?
            }
            _ => self
                .time(text, &text.value)
                .map(|time| if time > starts { time } else { time + DAY })?,
        };
        if at <= starts {
            return self.bad_value(text, "later than the story opens", "it opens on day 1");
        }
        Some(Deadline { at, effect })
    }
}
