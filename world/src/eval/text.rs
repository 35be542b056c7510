//! The values of expressions that make text.

use super::Eval;
use crate::{
    Bindings, Branch, Expr, Model, Op, OpId, Spelling, TextOp, Value, World, figure, limits,
};
use alloc::{format, string::String, vec::Vec};

impl Eval<'_> {
    /// The text that an expression gives, with its roles filled by `cast`.
    pub fn text(&mut self, expr: &Expr, cast: &Bindings) -> String {
        self.bind(cast);
        self.text_at(&expr.ops, expr.root())
    }

    #[inline(never)]
    pub(super) fn text_value(&mut self, ops: &[Op], at: OpId) -> Value {
        if let Op::Text(TextOp::Number(text)) = ops[at as usize] {
            let number = self.text_at(ops, text).trim().parse().ok();
            return Value::from_number(number.filter(|it: &f64| it.is_finite()).unwrap_or(0.0));
        }
        let text = self.text_at(ops, at);
        let value = Value::from_text(&text);
        if let Some(made) = &mut self.made {
            made.push(text);
        }
        value
    }

    fn text_at(&mut self, ops: &[Op], at: OpId) -> String {
        let mut bytes = Vec::new();
        self.spell(ops, at, &mut bytes);
        let mut text = String::from_utf8_lossy(&bytes).into_owned();
        self.has_cut_text |= limits::cut_text(&mut text);
        text
    }

    fn spell(&mut self, ops: &[Op], at: OpId, out: &mut Vec<u8>) {
        let op = ops[at as usize];
        if out.len() > limits::TEXT_BYTES {
        } else if let Op::Text(TextOp::Letters(letters)) = op {
            out.extend(letters.into_iter().take_while(|&it| it != 0));
        } else if let Op::Text(TextOp::Join(first, rest)) = op {
            self.spell(ops, first, out);
            self.spell(ops, rest, out);
        } else if let Op::Text(TextOp::Of(spelling, value)) = op {
            self.watch_figure(ops, value);
            let value = self.op(ops, value);
            out.extend(self.spelt(spelling, value).bytes());
        } else if let Op::If(Branch { test, then, otherwise }) = op {
            let branch = if self.op(ops, test).flag() { then } else { otherwise };
            self.spell(ops, branch, out);
        } else if let Op::Believes { who, body } = op {
            let who = self.thing(ops, who);
            self.as_seen_by(who, |eval| eval.spell(ops, body, out));
        } else {
            let value = self.op(ops, at);
            out.extend(self.world.texts().get(value).bytes());
        }
    }

    fn spelt(&self, spelling: Spelling, value: Value) -> String {
        match spelling {
            Spelling::Flag => if value.flag() { "True" } else { "False" }.into(),
            Spelling::Number => figure(value.number()),
            Spelling::Figures { digits, decimals, is_grouped } => {
                figures(value.number(), [digits, decimals].map(usize::from), is_grouped)
            }
            Spelling::Word => {
                value.word().map_or("", |it| &self.model.schema.words[it]).replace('_', " ")
            }
            Spelling::Thing if value.flag() => (*self.world.def(value.thing()).label).into(),
            Spelling::Thing => String::new(),
        }
    }
}

fn figures(number: f64, [digits, decimals]: [usize; 2], is_grouped: bool) -> String {
    let size = format!("{:.decimals$}", number.abs());
    let (whole, fraction) = size.split_at(size.find('.').unwrap_or(size.len()));
    let whole = format!("{whole:0>digits$}");
    let mut text = String::from(if number < 0.0 { "-" } else { "" });
    for (at, digit) in whole.char_indices() {
        text.extend((is_grouped && at > 0 && (whole.len() - at) % 3 == 0).then_some(','));
        text.push(digit);
    }
    text + fraction
}

impl World {
    /// Keeps the texts that an effect is about to make. False if one had to be cut short.
    #[cold]
    pub fn keep_texts_of(
        &mut self,
        model: &Model,
        effect: &Expr,
        cast: &Bindings,
        luck: u64,
    ) -> bool {
        let mut made = Vec::new();
        let mut truth = Eval::truth(model, self);
        (truth.luck, truth.made) = (luck, Some(&mut made));
        truth.writes(effect, cast, &mut Vec::new());
        let is_whole = !truth.has_cut_text;
        made.iter().for_each(|text| _ = self.keep_text(text));
        is_whole
    }
}
