//! Named expressions. Each is compiled once, and its ops are put in place wherever it is used.

use super::{Luck, Parser, Ty, Typed, functions::Call};
use crate::{
    diagnostics::Problem,
    lexer::{Token, tokens},
    names::{Context, MISTAKEN, Scope},
    source::Text,
};
use greenroom_world::{Expr, Op, OpId, Role, Type, limits, mix};
use serde::{Deserialize, Serialize};

/// What a `<define>` stands for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Definition {
    /// The things that it is given.
    pub roles: Vec<Role>,
    /// Its expression and that one's type. None until it is compiled, and if it has an error.
    pub meaning: Option<(Expr, Type)>,
}

impl<'a> Context<'a> {
    /// The index of each definition that a text names, in order.
    pub fn definitions_in(self, text: &Text, scope: &Scope) -> Vec<u32> {
        let tokens = tokens(&text.value).unwrap_or_default();
        let used = |at: usize| {
            let Token::Name(name) = tokens[at].0 else { return None };
            let index = self.names.definitions.get(name)?;
            let is_a_property = at > 0 && tokens[at - 1].0 == Token::Sign(".");
            let is_bare =
                self.names.defined[index as usize].roles.is_empty() && scope.get(name).is_none();
            (!is_a_property && (tokens[at + 1].0 == Token::Sign("(") || is_bare)).then_some(index)
        };
        (0..tokens.len()).filter_map(used).collect()
    }

    /// Reads what a definition is. It may roll dice, and can then be used only where those are allowed.
    pub fn meaning(self, text: &'a Text, scope: &Scope) -> Option<(Expr, Type)> {
        self.report.if_sound(|| self.value(text, scope, Luck::Allowed))
    }
}

impl Parser<'_> {
    /// A use of a definition, from after its name.
    pub(super) fn defined(&mut self, index: u32, call: Call) -> Option<Typed> {
        let Definition { roles, meaning } = &self.cx.names.defined[index as usize];
        let args = self.list(|parser, at| {
            parser.of_type(Type::Thing(roles.get(at).map_or(MISTAKEN, |role| role.kind)))
        })?;
        let args = args.unwrap_or_default();
        let is_whole = self.check_count(call.name, call.span, roles, args.len()).is_some();
        let Some((expr, ty)) = meaning.as_ref().filter(|_| is_whole) else {
            return self.wrong(call.start);
        };
        self.check_luck(call, expr.uses_luck);
        let root = self.put_in_place(expr, &args, call)?;
        if self.extents[root as usize].size > limits::DEFINED_TERMS {
            let message =
                format!("written out, this is past the limit of {} terms", limits::DEFINED_TERMS);
            return self.cx.report.add(Problem::Limit, call.span, message).refuse();
        }
        Some(Typed { op: root, ty: Ty::of(*ty) })
    }

    /// Adds the ops of `expr`, with `args` for its roles, and gives its root, which is the last op.
    fn put_in_place(&mut self, expr: &Expr, args: &[Typed], call: Call) -> Option<OpId> {
        let (depth, salt) = (self.ranging.len(), expr.uses_luck.then(|| self.next_salt()));
        let mut placed: Vec<OpId> = Vec::with_capacity(expr.ops.len());
        for (at, &op) in (0..).zip(&expr.ops) {
            let role = if let Op::Local(slot) = op { args.get(usize::from(slot)) } else { None };
            if let Some(arg) = role {
                let is_last = at == expr.root() && arg.op as usize + 1 != self.ops.len();
                placed.push(if is_last {
                    self.emit(self.op(*arg), call.start)?.op
                } else {
                    arg.op
                });
                continue;
            }
            if let Op::Over { slot, .. } = op {
                self.check_depth(depth + usize::from(slot) - limits::ROLES, call.span)?;
            }
            let mut op = op.rewired(|it| placed[it as usize], |slot| slot + depth as u8);
            if let (Op::Random(own), Some(salt)) = (&mut op, salt) {
                *own = mix(*own, salt);
            }
            placed.push(self.emit(op, call.start)?.op);
        }
        let root = placed[expr.root() as usize];
        self.check_ranges(root, &mut self.ranging.clone(), call);
        Some(root)
    }

    /// Checks that the quantifiers under an op do not go over too many things, with those that are round them.
    fn check_ranges(&self, at: OpId, ranging: &mut Vec<greenroom_world::KindId>, call: Call) {
        let (op, depth) = (self.ops[at as usize], ranging.len());
        if self.extents[at as usize].size > limits::DEFINED_TERMS {
            return;
        } else if let Op::Over { kind, .. } = op {
            ranging.push(kind);
            self.cx.check_combinations(ranging.iter().copied(), call.span);
        }
        op.operands().for_each(|it| self.check_ranges(it, ranging, call));
        ranging.truncate(depth);
    }
}
