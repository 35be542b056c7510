//! The blackboards of a tree and its subtrees, and how their keys are joined.

use super::Reading;
use greenroom_syntax::{Problem, Span, Text};
use greenroom_world::{Datum, Operand, Port, Slot, Start};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
struct Board {
    keys: HashMap<String, Slot>,
    /// A key that it lacks is its parent's.
    shares: bool,
}

/// The root's, and then that of each subtree that is being read.
#[derive(Default)]
pub(super) struct Boards {
    root: Board,
    inner: Vec<Board>,
    /// The entries that some node writes to.
    written: HashSet<Slot>,
    /// The entries that were read as the tree was loaded, and where.
    constants: Vec<(Slot, Span)>,
}

/// The key in `{key}`. `{=}` is the port's own name.
fn pointer<'t>(port: &'t str, text: &'t Text) -> Option<&'t str> {
    let key = text.trimmed().strip_prefix('{')?.strip_suffix('}')?.trim();
    // A brace may as well begin some JSON.
    (!key.is_empty() && !key.contains(['"', '{'])).then_some(if key == "=" { port } else { key })
}

impl Reading<'_, '_> {
    /// The entry that a key means here. On the root's board, each role has its thing's name.
    pub(super) fn slot(&mut self, key: &str) -> Slot {
        let (key, is_roots) = key.strip_prefix('@').map_or((key, false), |key| (key, true));
        let Boards { root, inner, .. } = &mut self.boards;
        let is_own = |board: &&mut Board| {
            board.keys.contains_key(key) || !board.shares || key.starts_with('_')
        };
        let (board, role) = match inner.iter_mut().rev().filter(|_| !is_roots).find(is_own) {
            Some(board) => (board, None),
            None => (root, self.within.scope.get(key)),
        };
        let start = role.map_or(Start::Unset, |role| Start::Name(Operand::Role(role.slot)));
        *board.keys.entry(key.into()).or_insert_with(|| self.into.tree.key(key, start))
    }

    pub(super) fn port(&mut self, name: &str, text: &Text) -> Port {
        pointer(name, text).map_or_else(
            || Port::Fixed(Datum::Text(text.value.as_str().into())),
            |key| Port::Entry(self.slot(key)),
        )
    }

    /// For a port that names an entry, with braces or without.
    pub(super) fn entry(&mut self, name: &str, text: &Text) -> Slot {
        self.slot(pointer(name, text).unwrap_or(text.trimmed()))
    }

    /// Notes that a node writes to an entry.
    pub(super) fn writing(&mut self, slot: Slot) -> Slot {
        self.boards.written.insert(slot);
        slot
    }

    /// The text of a port that is needed as the tree is loaded: its own, or the constant that a subtree is given for its `{key}`.
    pub(super) fn constant(&mut self, name: &str, text: &Text) -> Option<Text> {
        let Some(key) = pointer(name, text) else { return Some(text.clone()) };
        let slot = self.slot(key);
        let Start::Fixed(datum) = self.into.tree.start_of(slot) else { return None };
        self.boards.constants.push((slot, text.span()));
        Some(Text::standing_for(text.span(), datum.text()))
    }

    /// The entry that a port gives the name of, in order to write to it.
    pub(super) fn named_entry(&mut self, name: &str, text: &Text) -> Slot {
        let constant = self.constant(name, text);
        if constant.is_none() {
            let message = "this is taken as the entry in the braces, though BehaviorTree.CPP would look there for the name of another";
            let hint = "write the key with no braces";
            self.report.add(Problem::Unused, text.span(), message).hint(hint);
        }
        let slot = self.entry(name, constant.as_ref().unwrap_or(text));
        self.writing(slot)
    }

    /// Refuses each entry that was read as a constant, and is written to.
    pub(super) fn check_constants(&self) {
        let Boards { constants, written, .. } = &self.boards;
        for (_, span) in constants.iter().filter(|(slot, _)| written.contains(slot)) {
            let message = "this entry is read as the tree is loaded, so no node may write to it";
            self.report.add(Problem::Unsupported, *span, message);
        }
    }

    pub(super) fn enter_board(&mut self, ports: Vec<(&str, &Text)>, shares: bool) {
        let link = |(name, text): (&str, &Text)| match self.port(name, text) {
            Port::Entry(slot) => (name.into(), slot),
            Port::Fixed(datum) => {
                (name.into(), self.into.tree.key(name, Start::Fixed(number_if_it_is(datum))))
            }
            Port::Value(_) | Port::Fact(_) => {
                unreachable!("a port of Groot's is an entry or a constant")
            }
        };
        let keys = ports.into_iter().map(link).collect();
        self.boards.inner.push(Board { keys, shares });
    }

    pub(super) fn leave_board(&mut self) {
        self.boards.inner.pop();
    }
}

/// So that a script can count with a subtree's constant.
fn number_if_it_is(datum: Datum) -> Datum {
    let is_flag = datum.text().starts_with(char::is_alphabetic);
    let is_bare = datum.text().trim() == datum.text();
    // A long id of digits would lose some.
    let is_exact = |number: &f64| number.abs() < 1e15;
    datum.number().filter(|it| is_bare && !is_flag && is_exact(it)).map_or(datum, Datum::Number)
}
