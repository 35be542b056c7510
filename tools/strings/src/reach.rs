//! The lines of a tree that one cast can come to.

use crate::const_eval::Fixed;
use greenroom_world::{
    Bindings, CueSpec, Destination, HashSet, Leap, LineId, Manner, Offer, Op, Saliency, Test, Tree,
    TreeOp,
};

pub(crate) fn line_of(cue: &CueSpec) -> Option<LineId> {
    if let CueSpec::Say { line, .. } = cue { Some(*line) } else { None }
}

struct Reach<'a> {
    fixed: &'a Fixed<'a>,
    tree: &'a Tree,
    lines: Vec<(LineId, Bindings)>,
    /// The nodes that are yet to be played from: the root, and passages. A cast has what has been picked.
    open: Vec<(u32, Bindings)>,
    seen: HashSet<(u32, Bindings)>,
}

/// Each line that the checks of a tree leave open, with the cast that it is said in. None if there are more than `most`.
pub(crate) fn lines(
    fixed: &Fixed,
    tree: &Tree,
    cast: Bindings,
    most: usize,
) -> Option<Vec<(LineId, Bindings)>> {
    let mut reach =
        Reach { fixed, tree, lines: Vec::new(), open: vec![(0, cast)], seen: HashSet::default() };
    while let Some((node, cast)) = reach.open.pop() {
        reach.node(node as usize, &cast);
        if reach.lines.len().max(reach.seen.len()) > most {
            return None;
        }
    }
    Some(reach.lines)
}

impl Reach<'_> {
    fn come_to(&mut self, node: u32, cast: Bindings) {
        self.open.extend(self.seen.insert((node, cast)).then_some((node, cast)));
    }

    /// Gives its result, if that is certain. What never comes back counts as failing, since nothing follows either.
    fn node(&mut self, node: usize, cast: &Bindings) -> Option<bool> {
        let (fixed, tree) = (self.fixed, self.tree);
        let stops_at = match &tree.nodes.get(node)?.op {
            TreeOp::Check(Test::World(check)) => {
                return fixed.truth(check, check.root(), &cast.locals());
            }
            TreeOp::Cue { spec, .. } => {
                return line_of(spec).map(|line| self.lines.push((line, *cast))).map(|()| true);
            }
            TreeOp::Dialogue(_) => {
                self.come_to(node as u32 + 1, *cast);
                return None;
            }
            TreeOp::Leap(leap) => return self.leap(node as u32, leap, cast),
            TreeOp::Choice(offer) => return self.choice(node, offer, cast),
            TreeOp::Select(by, candidates) => {
                let (mut is_sure, mut all_leave) = (false, true);
                for (child, when) in
                    tree.children(node).zip(candidates.iter().map(|it| it.when.as_ref()))
                {
                    if fixed.may_hold(when, cast) && !(is_sure && *by == Saliency::First) {
                        all_leave &= self.node(child, cast) == Some(false);
                        is_sure |= !fixed.may_fail(when, cast);
                    }
                }
                return (is_sure && all_leave).then_some(false);
            }
            op if op.runs_in_order() => Some(false),
            TreeOp::Fallback(Manner::Plain) => Some(true),
            _ => None,
        };
        let mut is_certain = true;
        for child in tree.children(node) {
            let result = self.node(child, cast);
            if stops_at.is_some() && result == stops_at {
                return result;
            }
            is_certain &= result.is_some();
        }
        stops_at.filter(|_| is_certain).map(|stop| !stop)
    }

    fn leap(&mut self, node: u32, leap: &Leap, cast: &Bindings) -> Option<bool> {
        let tree = self.tree;
        let dialogue = tree.dialogue_over(node)?;
        let passages = match leap.destination() {
            Some(Destination::Fixed(index)) => Vec::from_iter(tree.passage_at(dialogue, *index)),
            Some(Destination::Named(name)) => match Op::literal(&name.ops, name.root()) {
                Some(name) => Vec::from_iter(tree.passage_called(dialogue, &name)),
                None => tree.children(dialogue as usize).map(|it| it as u32).collect(),
            },
            None => Vec::new(),
        };
        passages.into_iter().for_each(|it| self.come_to(it, *cast));
        (!matches!(leap, Leap::Detour(_))).then_some(false)
    }

    fn choice(&mut self, node: usize, offer: &Offer, cast: &Bindings) -> Option<bool> {
        let (fixed, mut is_sure, mut all_leave) = (self.fixed, false, offer.talk.is_none());
        for (index, (child, answer)) in self.tree.children(node).zip(&offer.answers).enumerate() {
            let when = answer.when.as_ref();
            let Some((_, kind)) = answer.pick else {
                if offer.default == Some(index) || fixed.may_hold(when, cast) {
                    all_leave &= self.node(child, cast) == Some(false);
                    is_sure |= !fixed.may_fail(when, cast);
                }
                continue;
            };
            let scopes = fixed.world.roster().members(kind).iter().map(|&it| answer.with(cast, it));
            for scope in scopes.filter(|it| fixed.may_hold(when, it)) {
                // What is picked stays picked, wherever the tree goes next.
                if scope == *cast {
                    all_leave &= self.node(child, cast) == Some(false);
                } else {
                    self.come_to(0, scope);
                }
            }
        }
        (is_sure && all_leave).then_some(false)
    }
}
