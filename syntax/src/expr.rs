//! Parses, types and compiles expressions in one pass.
//!
//! A wrong name or type is reported and parsing goes on. A syntax error ends that expression.

mod built_in;
mod calls;
mod definitions;
mod effects;
mod functions;
mod memory;
mod occasions;
mod operators;
mod player;
mod quantifiers;
mod ranges;
mod sequences;
mod topics;

pub use definitions::Definition;
pub use functions::{Function, functions};

use crate::{
    attributes::{DECIMAL_COMMA, has_decimal_comma},
    diagnostics::{Problem, Span},
    lexer::{Token, tokens},
    names::{Context, MISTAKEN, Scope, fold},
    source::{Element, Text},
};
use greenroom_world::{
    Expr, FieldId, Gives, KindId, Op, OpId, Source, Type, Value, hash_text, limits,
};
use std::ops::Range;

/// How deep a compiled expression may be. Long chains of `and`, `or` and `;` are balanced, and stay shallow.
const DEEPEST_CODE: usize = 4 * limits::NESTING;

const WITHOUT_QUOTES: &str = "names and words go without quotes";

const CHARACTER: Type = Type::Thing(KindId::CHARACTER);
const THING: Type = Type::Thing(KindId::THING);

/// What the parser knows of a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ty {
    Is(Type),
    /// A bare word, which fits any property that lists it.
    Word(Value),
    /// Already reported, or else no value at all, so it fits anywhere.
    Wrong,
}

impl Ty {
    const FLAG: Self = Self::Is(Type::Flag);
    const NUMBER: Self = Self::Is(Type::Number);
    const TEXT: Self = Self::Is(Type::Text);

    fn of(ty: Type) -> Self {
        if ty == Type::Thing(MISTAKEN) { Self::Wrong } else { Self::Is(ty) }
    }
}

#[derive(Clone, Copy, Debug)]
struct Typed {
    op: OpId,
    ty: Ty,
}

/// Whether `random` and `chance` may be used. A condition that is watched must not change by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Luck {
    /// Dice may be rolled.
    Allowed,
    /// A roll is an error.
    Barred,
}

/// How much of an expression lies under one op.
struct Extent {
    /// Its bytes in the text.
    text: Range<usize>,
    depth: usize,
    /// How many ops, counting one that is shared each time.
    size: usize,
}

struct Parser<'a> {
    cx: Context<'a>,
    text: &'a Text,
    scope: Scope,
    luck: Luck,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    at: usize,
    ops: Vec<Op>,
    /// One for each op.
    extents: Vec<Extent>,
    nesting: usize,
    /// The kinds that the quantifiers around this point range over.
    ranging: Vec<KindId>,
    /// The property whose words a bare name is looked for among first.
    expected_words: Option<FieldId>,
    rolls: u64,
}

impl<'a> Context<'a> {
    /// Runs `rule` on the whole of `text`. What it gives is sound only if nothing was reported.
    fn parse<T>(
        self,
        text: &'a Text,
        scope: &Scope,
        luck: Luck,
        rule: impl FnOnce(&mut Parser<'a>) -> Option<T>,
    ) -> Option<T> {
        let tokens = tokens(&text.value)
            .map_err(|(at, message, hint)| {
                self.report.add(Problem::Syntax, text.span_of(at), message).hint(hint);
            })
            .ok()?;
        let mut parser = Parser {
            cx: self,
            text,
            scope: scope.clone(),
            luck,
            tokens,
            at: 0,
            ops: Vec::new(),
            extents: Vec::new(),
            nesting: 0,
            ranging: Vec::new(),
            expected_words: None,
            rolls: 0,
        };
        let value = rule(&mut parser)?;
        if parser.peek() == Token::End { Some(value) } else { parser.unexpected("the end") }
    }

    fn typed(self, text: &'a Text, scope: &Scope, luck: Luck, wanted: Type) -> Option<Expr> {
        self.parse(text, scope, luck, |parser| parser.of_type(wanted).map(|_| parser.take_expr()))
    }

    /// Reads an expression that gives a flag.
    pub fn condition(self, text: &'a Text, scope: &Scope, luck: Luck) -> Option<Expr> {
        self.typed(text, scope, luck, Type::Flag)
    }

    /// Reads an attribute that gives a number, and may roll dice.
    pub fn cost_at(self, element: &'a Element, name: &str, scope: &Scope) -> Option<Expr> {
        self.typed(element.get(name)?, scope, Luck::Allowed, Type::Number)
    }

    /// Reads an expression that gives a number, and rolls no dice.
    pub fn quantity(self, text: &'a Text, scope: &Scope) -> Option<Expr> {
        self.typed(text, scope, Luck::Barred, Type::Number)
    }

    /// Reads an expression that gives a thing of `kind`.
    pub fn thing_of(self, text: &'a Text, scope: &Scope, kind: KindId) -> Option<Expr> {
        self.typed(text, scope, Luck::Barred, Type::Thing(kind))
    }

    /// Reads an effect.
    pub fn effect(self, text: &'a Text, scope: &Scope) -> Option<Expr> {
        let rule = |parser: &mut Parser| parser.statements().map(|_| parser.take_expr());
        self.parse(text, scope, Luck::Allowed, rule)
    }

    /// Reads an attribute that is an effect.
    pub fn effect_at(self, element: &'a Element, name: &str, scope: &Scope) -> Option<Expr> {
        self.effect(element.get(name)?, scope)
    }

    /// Reads an attribute that is a condition, and rolls no dice.
    pub fn condition_at(self, element: &'a Element, name: &str, scope: &Scope) -> Option<Expr> {
        self.condition(element.get(name)?, scope, Luck::Barred)
    }

    /// Reads an attribute that is a condition, and may roll dice.
    pub fn chance_at(self, element: &'a Element, name: &str, scope: &Scope) -> Option<Expr> {
        self.condition(element.get(name)?, scope, Luck::Allowed)
    }

    /// Reads an expression of any type, with no roles, and gives its type too.
    pub fn question(self, text: &'a Text) -> Option<(Expr, Type)> {
        self.value(text, &Scope::default(), Luck::Barred)
    }

    /// Reads an expression of any type, and gives its type too.
    pub fn value(self, text: &'a Text, scope: &Scope, luck: Luck) -> Option<(Expr, Type)> {
        self.parse(text, scope, luck, |parser| {
            let ty = match parser.expression()?.ty {
                Ty::Is(ty) => ty,
                // A word's value says which it is, whichever property lists it.
                Ty::Word(_) | Ty::Wrong => Type::Word(FieldId::default()),
            };
            Some((parser.take_expr(), ty))
        })
    }
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        self.peek_at(0)
    }

    fn peek_at(&self, ahead: usize) -> Token<'a> {
        self.tokens.get(self.at + ahead).map_or(Token::End, |(token, _)| *token)
    }

    /// Where the next token starts.
    fn here(&self) -> usize {
        self.tokens[self.at].1.start
    }

    /// Where the next token lies in its file.
    fn next_span(&self) -> Span {
        self.text.span_of(self.tokens[self.at].1.clone())
    }

    /// From `start` to the end of the last token taken.
    fn since(&self, start: usize) -> Range<usize> {
        start..self.tokens[self.at.saturating_sub(1)].1.end.max(start)
    }

    fn is_word_at(&self, ahead: usize, word: &str) -> bool {
        matches!(self.peek_at(ahead), Token::Name(name) if name.eq_ignore_ascii_case(word))
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let found = self.is_word_at(0, word);
        self.at += usize::from(found);
        found
    }

    fn eat(&mut self, sign: &'static str) -> bool {
        let found = self.peek() == Token::Sign(sign);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, sign: &'static str) -> Option<()> {
        if self.eat(sign) { Some(()) } else { self.unexpected(&format!("\"{sign}\"")) }
    }

    fn expect_word(&mut self, word: &str) -> Option<()> {
        if self.eat_word(word) { Some(()) } else { self.unexpected(&format!("\"{word}\"")) }
    }

    fn name(&mut self, what: &str) -> Option<(&'a str, Span)> {
        let Token::Name(name) = self.peek() else { return self.unexpected(what) };
        let span = self.next_span();
        self.at += 1;
        Some((name, span))
    }

    fn unexpected<T>(&self, expected: &str) -> Option<T> {
        let (token, at) = self.tokens[self.at].clone();
        let found = match token {
            Token::End => "the end".into(),
            _ => format!("\"{}\"", &self.text.value[at]),
        };
        let hint = match token {
            Token::Sign(",") if has_decimal_comma(&self.text.value) => DECIMAL_COMMA,
            Token::Sign("=") => "to compare, write ==",
            Token::Sign("==") if expected.contains('=') => "to assign, write one =",
            _ => "",
        };
        let message = format!("expected {expected}, and found {found}");
        self.cx.report.add(Problem::Syntax, self.next_span(), message).hint(hint).refuse()
    }

    /// Runs `rule` one level further in.
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.nesting >= limits::NESTING {
            return self.too_deep();
        }
        self.nesting += 1;
        let value = rule(self);
        self.nesting -= 1;
        value
    }

    fn too_deep<T>(&self) -> Option<T> {
        let message =
            format!("this expression is nested past the limit of {} deep", limits::NESTING);
        self.cx.report.add(Problem::Limit, self.next_span(), message).refuse()
    }

    /// Adds an op whose text runs from `start` to here, of the type that its description gives.
    fn emit(&mut self, op: Op, start: usize) -> Option<Typed> {
        self.emit_at(op, self.since(start))
    }

    /// Adds an op of whose type the parser knows more than its description does.
    fn emit_as(&mut self, op: Op, ty: Ty, start: usize) -> Option<Typed> {
        self.emit(op, start).map(|value| Typed { ty, ..value })
    }

    fn emit_at(&mut self, op: Op, text: Range<usize>) -> Option<Typed> {
        let depth = 1 + op.operands().map(|it| self.extents[it as usize].depth).max().unwrap_or(0);
        if depth > DEEPEST_CODE {
            return self.too_deep();
        }
        let ty = match op.describe().gives {
            Gives::Is(ty) => Ty::of(ty),
            Gives::Field(field) => Ty::of(self.cx.model.schema.field(field).ty),
            Gives::Operand(_) | Gives::Either(_) | Gives::Untyped => Ty::Wrong,
        };
        self.ops.push(op);
        let size =
            op.operands().fold(1, |size, it| self.extents[it as usize].size.saturating_add(size));
        self.extents.push(Extent { text, depth, size });
        Some(Typed { op: (self.ops.len() - 1) as OpId, ty })
    }

    fn number(&mut self, number: f64, start: usize) -> Option<Typed> {
        self.emit_as(Op::Const(Value::from_number(number)), Ty::NUMBER, start)
    }

    /// Joins parts with an associative op, as a balanced tree that keeps their order.
    fn join(&mut self, parts: &[Typed], op: fn(OpId, OpId) -> Op) -> Option<Typed> {
        if let [only] = parts {
            return Some(*only);
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        let (left, right) = (self.join(left, op)?, self.join(right, op)?);
        self.emit_at(op(left.op, right.op), self.range_of(left).start..self.range_of(right).end)
    }

    fn op(&self, value: Typed) -> Op {
        self.ops[value.op as usize]
    }

    fn range_of(&self, value: Typed) -> Range<usize> {
        self.extents[value.op as usize].text.clone()
    }

    fn span_of(&self, value: Typed) -> Span {
        self.text.span_of(self.range_of(value))
    }

    /// The expression for all that has been parsed since this was last called.
    fn take_expr(&mut self) -> Expr {
        let texts: Vec<_> = self.extents.drain(..).map(|it| it.text).collect();
        let start = texts.iter().map(|text| text.start).min().unwrap_or(0);
        let end = texts.iter().map(|text| text.end).max().unwrap_or(0);
        let within = |it: &Range<usize>| ((it.start - start) as u32, (it.end - start) as u32);
        let source = Source {
            text: self.text.value[start..end].replace(['\n', '\t', '\r'], " ").into(),
            spans: texts.iter().map(within).collect(),
            origin: self.cx.report.origin(self.text.span_of(start..end)),
        };
        Expr::new(std::mem::take(&mut self.ops), source)
    }

    /// A salt that tells this roll from others, and that outlasts edits elsewhere.
    fn next_salt(&mut self) -> u64 {
        self.rolls += 1;
        let words = self.tokens.iter().take(64).map(|(_, at)| &self.text.value[at.clone()]);
        words.map(|word| hash_text(&fold(word))).fold(self.rolls, greenroom_world::mix)
    }

    fn of_type(&mut self, wanted: Type) -> Option<Typed> {
        let value = self.expecting(Ty::Is(wanted), Self::expression)?;
        if self.peek() == Token::Sign("=") {
            return self.unexpected("an operator");
        }
        self.require(value, wanted);
        Some(value)
    }

    /// A value of a type, and the sign that must follow it.
    fn argument(&mut self, ty: Type, sign: &'static str) -> Option<Typed> {
        let value = self.of_type(ty)?;
        self.expect(sign).map(|()| value)
    }

    /// Runs `rule` knowing what its value will be matched with.
    fn expecting(&mut self, other: Ty, rule: fn(&mut Self) -> Option<Typed>) -> Option<Typed> {
        let words = if let Ty::Is(Type::Word(field)) = other { Some(field) } else { None };
        let outer = std::mem::replace(&mut self.expected_words, words);
        let value = rule(self);
        self.expected_words = outer;
        value
    }

    /// Whether a value of type `ty` will do where `wanted` is needed.
    fn fits(&self, ty: Ty, wanted: Type) -> bool {
        let words = |field| &self.cx.model.schema.field(field).words;
        match (ty, wanted) {
            (Ty::Wrong, _)
            | (_, Type::Thing(MISTAKEN))
            | (Ty::Is(Type::Nothing), Type::Thing(_) | Type::Word(_)) => true,
            (Ty::Is(Type::Thing(kind)), Type::Thing(wanted)) => self.cx.fits(kind, wanted),
            (Ty::Word(word), Type::Word(wanted)) => words(wanted).contains(&word),
            (Ty::Is(Type::Word(field)), Type::Word(wanted)) => {
                words(field).iter().all(|word| words(wanted).contains(word))
            }
            (ty, wanted) => ty == Ty::Is(wanted),
        }
    }

    fn require(&self, value: Typed, wanted: Type) {
        if self.fits(value.ty, wanted) {
            return;
        }
        let text = &self.text.value[self.range_of(value)];
        let hint = match (value.ty, wanted) {
            (Ty::TEXT, Type::Thing(_) | Type::Word(_)) => WITHOUT_QUOTES.into(),
            (_, Type::Text) => format!("write text({text}), or put it in quotes"),
            (Ty::FLAG, Type::Number) => format!("write (if {text} then 1 else 0)"),
            (Ty::NUMBER, Type::Flag) => "compare it with something, or write true or false".into(),
            (Ty::Is(Type::Thing(_) | Type::Word(_)), Type::Flag) => {
                format!("compare it, as in {text} != none")
            }
            _ => String::new(),
        };
        let message = format!(
            "\"{text}\" is {}, and this needs {}",
            self.describe(value.ty),
            self.describe(Ty::Is(wanted))
        );
        self.cx.report.add(Problem::Type, self.span_of(value), message).hint(hint);
    }

    fn describe(&self, ty: Ty) -> String {
        let schema = &self.cx.model.schema;
        match ty {
            Ty::Is(Type::Flag) => "a flag".into(),
            Ty::Is(Type::Number) => "a number".into(),
            Ty::Is(Type::Text) => "a text".into(),
            Ty::Is(Type::Thing(kind)) => self.cx.a_kind(kind),
            Ty::Is(Type::Word(field)) => {
                let words = schema.field(field).words.iter().filter_map(|word| word.word());
                let words = Vec::from_iter(words.map(|word| &*schema.words[word]));
                format!("one of the words {}", words.join(", "))
            }
            Ty::Is(Type::Nothing) | Ty::Wrong => "nothing".into(),
            Ty::Word(_) => "a word".into(),
        }
    }
}
