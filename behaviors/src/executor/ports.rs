//! What a cue of the author's own is given, and what the engine gives back for it.

use super::Executor;
use crate::Report;
use alloc::{format, string::String};
use greenroom_world::{CueSpec, Datum, Port, TreeOp, Type};

impl Executor<'_, '_> {
    /// What a port gives the cue at `node`. A thing or a word goes by its name.
    pub(super) fn given(&mut self, node: u32, port: &Port) -> Option<Datum> {
        let (expr, ty) = match port {
            Port::Fixed(datum) => return Some(datum.clone()),
            Port::Entry(slot) => return self.memory.board[*slot as usize].value.clone(),
            Port::Fact(_) => return None,
            Port::Value(value) => (&value.0, value.1),
        };
        let (cast, mut truth) = (self.act.cast, self.truth(node, expr.uses_luck));
        let (value, words) = (truth.value(expr, &cast), &truth.model.schema.words);
        Some(match ty {
            Type::Flag => Datum::flag(value.flag()),
            Type::Number => Datum::Number(value.number()),
            Type::Text => Datum::Text(truth.text(expr, &cast).into()),
            Type::Word(_) => Datum::Text(value.word().map_or("none", |it| &words[it]).into()),
            Type::Thing(_) | Type::Nothing => {
                Datum::Text((*truth.world.def(value.thing()).name).into())
            }
        })
    }

    /// Writes what the engine gave for the ports of the cue at `node`. The error says what the cue has not got.
    pub(crate) fn hear_outputs(
        &mut self,
        node: u32,
        outputs: &[(String, Datum)],
    ) -> Result<(), String> {
        let args = match self.op(node) {
            TreeOp::Cue { spec: CueSpec::Custom { args, .. }, .. } => &args[..],
            _ => &[],
        };
        let (model, mut result) = (self.cx.model, Ok(()));
        for (name, value) in outputs {
            match args.iter().find(|(own, _)| *model.cue_names[*own as usize] == **name) {
                Some((_, Port::Entry(slot))) => self.board().write(*slot, Some(value.clone())),
                Some((_, Port::Fact(named))) => {
                    let locals = self.act.cast.locals();
                    let Some(fact) = self.truth(node, false).fact_at(named, named.root(), &locals)
                    else {
                        continue;
                    };
                    match (model.schema.field(fact.field).ty, value.number()) {
                        (Type::Text, _) => {
                            self.reports.push_back(Report::Told(fact, value.clone()))
                        }
                        (_, Some(it)) => {
                            self.reports.push_back(Report::Told(fact, Datum::Number(it)))
                        }
                        (_, None) => result = Err(format!("no output {name:?} that takes text")),
                    }
                }
                _ => result = Err(format!("no output {name:?}")),
            }
        }
        result
    }
}
