//! The shape of a behaviour tree. The `behaviors` crate runs them.

use crate::{Code, Length, LineId, Operand};
use alloc::vec::Vec;

/// How long a leaf runs on the built-in stage.
#[derive(Clone, Copy, Debug)]
pub enum Lasting {
    For(Length),
    /// Part `index` of the act's own length, cut into `of` equal parts.
    Share {
        index: u32,
        of: u32,
    },
}

impl Lasting {
    pub const WHOLE_ACT: Self = Self::Share { index: 0, of: 1 };
}

#[derive(Clone, Debug)]
pub enum CueSpec {
    Walk {
        to: Operand,
    },
    Face {
        to: Operand,
    },
    /// `name` is an index into the model's cue names.
    Animate {
        name: u32,
        lasting: Lasting,
    },
    Say {
        line: LineId,
        lasting: Lasting,
    },
    /// A cue of the author's own, for the engine to make sense of.
    Custom {
        name: u32,
        to: Option<Operand>,
        lasting: Lasting,
    },
}

#[derive(Clone, Debug)]
pub enum TreeOp {
    /// Each child in turn, until one fails.
    Sequence,
    /// Each child in turn, until one succeeds.
    Fallback,
    /// All children at once. The first to fail cancels the rest.
    Parallel,
    Check(Code),
    Wait(Lasting),
    Cue {
        who: Operand,
        spec: CueSpec,
    },
}

#[derive(Clone, Debug)]
pub struct TreeNode {
    pub op: TreeOp,
    pub parent: u32,
    /// One past its last descendant, which is where its next sibling lies.
    pub end: u32,
}

/// Nodes in depth-first order, the root first. An empty tree succeeds at once.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub nodes: Vec<TreeNode>,
}

impl Tree {
    /// Whether it is sure to succeed, and lasts no longer than its act is said to.
    pub fn fills_only_its_act(&self) -> bool {
        self.nodes.iter().all(|node| match &node.op {
            TreeOp::Sequence
            | TreeOp::Fallback
            | TreeOp::Parallel
            | TreeOp::Cue { spec: CueSpec::Face { .. }, .. } => true,
            TreeOp::Check(_) | TreeOp::Cue { spec: CueSpec::Walk { .. }, .. } => false,
            TreeOp::Wait(lasting)
            | TreeOp::Cue {
                spec:
                    CueSpec::Animate { lasting, .. }
                    | CueSpec::Say { lasting, .. }
                    | CueSpec::Custom { lasting, .. },
                ..
            } => {
                matches!(lasting, Lasting::Share { .. })
            }
        })
    }

    pub fn checks(&self) -> impl Iterator<Item = &Code> {
        self.nodes.iter().filter_map(|node| match &node.op {
            TreeOp::Check(condition) => Some(condition),
            _ => None,
        })
    }

    /// The cues at its leaves, with who gets each.
    pub fn cues(&self) -> impl Iterator<Item = (Operand, &CueSpec)> {
        self.nodes.iter().filter_map(|node| match &node.op {
            TreeOp::Cue { who, spec } => Some((*who, spec)),
            _ => None,
        })
    }
}
