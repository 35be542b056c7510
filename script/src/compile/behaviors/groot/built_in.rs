//! BehaviorTree.CPP's own nodes.

use super::{Reading, id_of, is_port};
use greenroom_syntax::{Element, Problem, Text};
use greenroom_world::{Datum, Manner, Period, Port, Script, Test, TreeOp, Verdict, VerdictPort};
use std::ops::RangeInclusive;

const MANY: usize = usize::MAX;

/// IDs, their ports, and how many children they have.
#[rustfmt::skip]
const NODES: &[(&str, &str, RangeInclusive<usize>)] = &[
    ("Sequence AsyncSequence SequenceWithMemory SequenceStar ReactiveSequence Fallback AsyncFallback ReactiveFallback", "", 1..=MANY),
    ("Parallel", "success_count failure_count", 1..=MANY),
    ("ParallelAll", "max_failures", 1..=MANY),
    ("IfThenElse WhileDoElse", "", 2..=3),
    ("Switch2", "variable case_1 case_2", 3..=3),
    ("Switch3", "variable case_1 case_2 case_3", 4..=4),
    ("Switch4", "variable case_1 case_2 case_3 case_4", 5..=5),
    ("Switch5", "variable case_1 case_2 case_3 case_4 case_5", 6..=6),
    ("Switch6", "variable case_1 case_2 case_3 case_4 case_5 case_6", 7..=7),
    ("TryCatch", "catch_on_halt", 2..=MANY),
    ("Inverter ForceSuccess ForceFailure KeepRunningUntilFailure", "", 1..=1),
    ("Repeat", "num_cycles", 1..=1),
    ("RetryUntilSuccessful", "num_attempts", 1..=1),
    ("Timeout", "msec", 1..=1),
    ("Delay", "delay_msec", 1..=1),
    ("RunOnce", "then_skip", 1..=1),
    ("Precondition", "if else", 1..=1),
    ("LoopInt LoopBool LoopDouble LoopString", "queue value if_empty", 1..=1),
    ("SkipUnlessUpdated WaitValueUpdate", "entry", 1..=1),
    ("WasEntryUpdated", "entry", 0..=0),
    ("AlwaysSuccess AlwaysFailure", "", 0..=0),
    ("Sleep", "msec", 0..=0),
    ("Script ScriptCondition", "code", 0..=0),
    ("SetBlackboard", "value output_key", 0..=0),
    ("UnsetBlackboard", "key", 0..=0),
];

fn row_of(id: &str) -> Option<&'static (&'static str, &'static str, RangeInclusive<usize>)> {
    NODES.iter().find(|(ids, ..)| ids.split(' ').any(|known| known == id))
}

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    NODES.iter().flat_map(|(ids, ..)| ids.split(' '))
}

pub(super) fn is_built_in(id: &str) -> bool {
    row_of(id).is_some()
}

/// Groot2 writes a port that was left blank as empty text.
pub(super) fn given<'e>(node: &'e Element, name: &str) -> Option<&'e Text> {
    node.get(name).filter(|text| !text.trimmed().is_empty())
}

impl Reading<'_, '_> {
    pub(super) fn built_in(&mut self, node: &Element) -> Option<TreeOp> {
        use Verdict::{Failure, Running, Skipped, Success};
        let (id, children) = (id_of(node), node.children.len() as f64);
        self.check_shape(node)?;
        let among_children = -children - 1.0..=children;
        let (times, time) = (-1.0..=f64::from(i32::MAX), 0.0..=f64::from(u32::MAX));
        Some(match id {
            "Sequence" => TreeOp::SEQUENCE,
            "AsyncSequence" => TreeOp::Sequence(Manner::Yielding),
            "SequenceWithMemory" | "SequenceStar" => TreeOp::Sequence(Manner::Remembering),
            "ReactiveSequence" => TreeOp::Sequence(Manner::Reactive),
            "Fallback" => TreeOp::Fallback(Manner::Plain),
            "AsyncFallback" => TreeOp::Fallback(Manner::Yielding),
            "ReactiveFallback" => TreeOp::Fallback(Manner::Reactive),
            "Parallel" => TreeOp::Parallel {
                successes: self.whole(node, "success_count", Some(-1), &among_children)?,
                failures: self.whole(node, "failure_count", Some(1), &among_children)?,
            },
            "ParallelAll" => TreeOp::ParallelAll {
                failures: self.whole(node, "max_failures", Some(1), &among_children)?,
            },
            "IfThenElse" | "WhileDoElse" => TreeOp::Branch { reactive: id == "WhileDoElse" },
            "TryCatch" => TreeOp::TryCatch { on_halt: self.flag(node, "catch_on_halt", false)? },
            "Inverter" => TreeOp::Recast([Failure, Success]),
            "ForceSuccess" => TreeOp::Recast([Success; 2]),
            "ForceFailure" => TreeOp::Recast([Failure; 2]),
            "KeepRunningUntilFailure" => TreeOp::KeepRunning,
            "Repeat" => {
                TreeOp::Loop { on: Success, times: self.whole(node, "num_cycles", None, &times)? }
            }
            "RetryUntilSuccessful" => {
                TreeOp::Loop { on: Failure, times: self.whole(node, "num_attempts", None, &times)? }
            }
            "Timeout" => {
                TreeOp::Timeout(Period::Milliseconds(self.whole(node, "msec", None, &time)?))
            }
            "Delay" => {
                TreeOp::Delay(Period::Milliseconds(self.whole(node, "delay_msec", None, &time)?))
            }
            "Sleep" => TreeOp::Wait(Period::Milliseconds(self.whole(node, "msec", None, &time)?)),
            "RunOnce" => TreeOp::Once { skips: self.flag(node, "then_skip", true)? },
            "Precondition" => {
                let test = Test::Board(self.code(node, "if")?);
                let otherwise = self.verdict(node, "else", Failure)?;
                TreeOp::Gate { test, wants: true, watched: false, otherwise }
            }
            "LoopInt" | "LoopBool" | "LoopDouble" | "LoopString" => TreeOp::Each {
                list: self.any_port(node, "queue")?,
                item: given(node, "value").map(|value| {
                    let slot = self.entry("value", value);
                    self.writing(slot)
                }),
                numbers: id != "LoopString",
                if_empty: self.verdict(node, "if_empty", Success)?,
            },
            "SkipUnlessUpdated" | "WaitValueUpdate" | "WasEntryUpdated" => {
                let otherwise = match id {
                    "SkipUnlessUpdated" => Skipped,
                    "WaitValueUpdate" => Running,
                    _ => Failure,
                };
                let slot = self.entry("entry", self.needed(node, "entry")?);
                TreeOp::Updated { slot, otherwise }
            }
            "AlwaysSuccess" => TreeOp::Always(Success),
            "AlwaysFailure" => TreeOp::Always(Failure),
            "Script" => TreeOp::Run(self.code(node, "code")?),
            "ScriptCondition" => TreeOp::Check(Test::Board(self.code(node, "code")?)),
            "SetBlackboard" => {
                let value = Script::Read(self.any_port(node, "value")?);
                let slot = self.named_entry("output_key", self.needed(node, "output_key")?);
                TreeOp::Run(Script::Write { slot, creates: true, value: Box::new(value) })
            }
            "UnsetBlackboard" => {
                TreeOp::Run(Script::Unset(self.named_entry("key", self.needed(node, "key")?)))
            }
            _ => self.switch(node)?,
        })
    }

    /// The script in a port.
    fn code(&mut self, node: &Element, name: &str) -> Option<Script> {
        let text = self.needed(node, name)?;
        let Some(code) = self.constant(name, text) else {
            let message = "a script cannot be made while the tree runs";
            let hint = "to test an entry, write its key with no braces; or give the script to a <SubTree>, as a constant";
            return self.report.add(Problem::Unsupported, text.span(), message).hint(hint).refuse();
        };
        self.script(&code)
    }

    /// A port that must be written, though it may be blank.
    fn any_port(&mut self, node: &Element, name: &str) -> Option<Port> {
        Some(self.port(name, node.get(name).or_else(|| self.needed(node, name))?))
    }

    fn switch(&mut self, node: &Element) -> Option<TreeOp> {
        let case = |case| self.any_port(node, &format!("case_{case}"));
        let cases = (1..node.children.len()).map(case).collect::<Option<_>>()?;
        Some(TreeOp::Switch { variable: self.any_port(node, "variable")?, cases })
    }

    fn check_shape(&self, node: &Element) -> Option<()> {
        let (id, (_, ports, children)) = (id_of(node), row_of(id_of(node))?);
        let errors = self.report.errors();
        for port in node.attributes.iter().filter(|it| is_port(&it.name)) {
            if ports.split(' ').all(|known| known != port.name) {
                let message = format!("{id} has no port \"{}\"", port.name);
                self.report
                    .add(Problem::UnknownAttribute, port.span, message)
                    .suggest(&port.name, ports.split(' '));
            }
        }
        if !children.contains(&node.children.len()) {
            let wanted = match (*children.start(), *children.end()) {
                (least, MANY) => format!("at least {least}"),
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least} or {most}"),
            };
            let message =
                format!("this {id} has {} children, and needs {wanted}", node.children.len());
            return self.report.add(Problem::Missing, node.span, message).refuse();
        }
        // A misspelt port is one mistake, not two.
        (self.report.errors() == errors).then_some(())
    }

    fn needed<'e>(&self, node: &'e Element, name: &str) -> Option<&'e Text> {
        if given(node, name).is_none() {
            let message = format!("{} needs \"{name}\"", id_of(node));
            self.report.add(Problem::Missing, node.span, message).hint(format!("add {name}=\"…\""));
        }
        given(node, name)
    }

    pub(super) fn refuse<T>(&self, text: &Text, what: &str) -> Option<T> {
        let message = format!("\"{}\" is not {what}", text.trimmed());
        self.report.add(Problem::BadValue, text.span(), message).refuse()
    }

    fn whole(
        &mut self,
        node: &Element,
        name: &str,
        usual: Option<i32>,
        range: &RangeInclusive<f64>,
    ) -> Option<Port> {
        if let (None, Some(usual)) = (given(node, name), usual) {
            return Some(usual.into());
        }
        let text = self.needed(node, name)?;
        match (self.port(name, text), text.trimmed().parse::<i64>()) {
            (entry @ Port::Entry(_), _) => Some(entry),
            (_, Ok(number)) if range.contains(&(number as f64)) => {
                Some(Port::Fixed(Datum::Number(number as f64)))
            }
            _ => self
                .refuse(text, &format!("a whole number from {} to {}", range.start(), range.end())),
        }
    }

    pub(super) fn flag(&mut self, node: &Element, name: &str, usual: bool) -> Option<Port> {
        let Some(text) = given(node, name) else { return Some(i32::from(usual).into()) };
        match (self.port(name, text), text.trimmed()) {
            (entry @ Port::Entry(_), _) => Some(entry),
            (_, "true" | "True" | "TRUE" | "1") => Some(1.into()),
            (_, "false" | "False" | "FALSE" | "0") => Some(0.into()),
            _ => self.refuse(text, "true or false"),
        }
    }

    fn verdict(&mut self, node: &Element, name: &str, usual: Verdict) -> Option<VerdictPort> {
        let Some(text) = given(node, name) else { return Some(usual.into()) };
        match (self.port(name, text), Verdict::named(&text.value)) {
            (Port::Entry(slot), _) => Some(VerdictPort::Entry(slot)),
            (_, Some(verdict)) => Some(verdict.into()),
            _ => self.refuse(text, "SUCCESS, FAILURE, SKIPPED or RUNNING"),
        }
    }
}
