//! Where a conversation has got to, so that it can go on from there.

pub(crate) mod save;

use crate::{
    executor::{ASKING, REPLYING, RunningLeaf, TALKING},
    tree_state::TreeState,
};
use alloc::vec::Vec;
use greenroom_world::{Thing, Tree, TreeOp, form::Plain};
use serde::{Deserialize, Serialize};

/// A point in a tree: the start of a node, or what follows one of the children of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) node: u32,
    pub(crate) is_past: bool,
}

impl Plain for Place {}

impl Place {
    pub(crate) fn at(node: u32) -> Self {
        Self { node, is_past: false }
    }

    pub(crate) fn past(node: u32) -> Self {
        Self { node, is_past: true }
    }

    /// The place as half of a node's note.
    pub(crate) fn bits(self) -> u64 {
        u64::from(self.is_past) << 32 | u64::from(self.node)
    }

    pub(crate) fn of_bits(bits: u64) -> Self {
        Self { node: bits as u32, is_past: bits >> 32 != 0 }
    }
}

/// All that it takes to go on with a conversation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bookmark {
    pub(crate) place: Place,
    /// Where each detour is to come back to, the latest last.
    pub(crate) detours: Vec<Place>,
    /// What has been picked, by slot.
    pub(crate) picks: Vec<(u32, Thing)>,
}

impl Bookmark {
    /// Where a tree has got to. Nothing that has been committed is gone through again from there.
    pub(crate) fn of(
        tree: &Tree,
        leaves: &[RunningLeaf],
        state: Option<&TreeState>,
    ) -> Option<Self> {
        let is_in_a_dialogue = |&node: &u32| {
            matches!(tree.nodes[node as usize].op, TreeOp::Dialogue(_))
                || tree.dialogue_over(node).is_some()
        };
        let mut nodes = leaves.iter().map(|it| it.node);
        let leaf = nodes.clone().find(is_in_a_dialogue).or(nodes.next())?;
        let note = state.and_then(|it| it.note(leaf));
        let place = match (&tree.nodes[leaf as usize].op, note) {
            (TreeOp::Dialogue(_), Some([_, heading])) => Place::of_bits(heading),
            (TreeOp::Effect(_), _) | (TreeOp::Choice(_), Some(TALKING | REPLYING)) => {
                Place::past(tree.statement_of(leaf))
            }
            (TreeOp::Choice(_), Some([index, stage]))
                if stage != ASKING && is_in_a_dialogue(&leaf) =>
            {
                Place::at(tree.children(leaf as usize).nth(index as usize)? as u32)
            }
            _ if is_in_a_dialogue(&leaf) => Place::at(tree.statement_of(leaf)),
            _ => Place::at(leaf),
        };
        let (detours, picks) =
            state.map(|it| (it.detours.clone(), it.picks.clone())).unwrap_or_default();
        Some(Self { place, detours, picks })
    }
}
