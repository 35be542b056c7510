//! A place in a dialogue, in a save. It is known by what is said there and on either side, so that it can be found after an edit.

use super::{Bookmark, Place};
use alloc::{format, string::String, vec::Vec};
use greenroom_world::{
    CueSpec, Destination, KindId, Loader, Model, Saver, Tree, TreeOp, hash_text,
};
use serde::{Deserialize, Serialize};

/// A [`Bookmark`] that is in a dialogue.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTrail {
    place: Landmark,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    detours: Vec<Landmark>,
    /// The name of each pick, and of what was picked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    picks: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
struct Landmark {
    #[serde(flatten)]
    place: Place,
    /// The name of its passage.
    passage: String,
    /// How many nodes it lies past that.
    offset: u32,
    kind: u64,
    /// The signs of the node, of the one before it, and of the one after it.
    signs: [Vec<u32>; 3],
}

/// Hashes of what tells a node from the others in its passage. One that only holds others goes by the first of them that has any.
fn signs(model: &Model, tree: &Tree, node: Option<usize>) -> Vec<u32> {
    let hash = |text: &str| hash_text(text) as u32;
    // An id that was made from the words has a number if others have the same, and an edit can shift that.
    let of_line = |id| {
        let line = model.line(id);
        [
            line.hash as u32,
            if line.id.starts_with("line:") { line.hash as u32 } else { hash(&line.text) },
        ]
    };
    let within = node.into_iter().flat_map(|node| node..tree.nodes[node].end as usize);
    let mut each = within.map(|at| match &tree.nodes[at].op {
        TreeOp::Choice(offer) => offer.answers.iter().flat_map(|it| of_line(it.label)).collect(),
        TreeOp::Cue { spec: CueSpec::Say { line, .. }, .. } => of_line(*line).into(),
        TreeOp::Cue { spec: CueSpec::Custom { name, .. }, .. } => {
            [hash(&model.cue_names[*name as usize])].into()
        }
        TreeOp::Do(act, _) => [hash(&model.action(act.action).name)].into(),
        TreeOp::Effect(effect) => [hash(&effect.source.text)].into(),
        TreeOp::Leap(leap) => Vec::from_iter(leap.destination().and_then(|to| match to {
            Destination::Fixed(index) => Some(hash(
                tree.passage_name(tree.passage_at(tree.dialogue_over(at as u32)?, *index)?),
            )),
            Destination::Named(name) => Some(hash(&name.source.text)),
        })),
        _ => Vec::new(),
    });
    each.find(|it| !it.is_empty()).unwrap_or_default()
}

impl Landmark {
    fn of(model: &Model, tree: &Tree, place: Place) -> Option<Self> {
        let (node, passage) = (place.node, tree.passage_of(place.node)?);
        let siblings = || tree.children(tree.nodes[node as usize].parent as usize);
        let before = siblings().take_while(|&it| it < node as usize).last();
        let after = siblings().find(|&it| it > node as usize);
        let around = if passage == node { [None; 3] } else { [Some(node as usize), before, after] };
        Some(Self {
            place,
            passage: tree.passage_name(passage).into(),
            offset: node - passage,
            kind: tree.nodes[node as usize].op.kind(),
            signs: around.map(|it| signs(model, tree, it)),
        })
    }

    /// Its place in a tree that may have been edited. None if its passage is gone.
    fn find(&self, loader: &mut Loader, tree: &Tree) -> Option<Place> {
        let Self { place: Place { node, is_past }, ref passage, offset, kind, ref signs } = *self;
        let is_its = |&it: &u32| tree.passage_name(it) == passage;
        let start = (0..tree.nodes.len() as u32)
            .filter(is_its)
            .min_by_key(|it| it.abs_diff(node.saturating_sub(offset)))?;
        let mut best = (0, i64::MIN, start, false);
        let holds_statements = |&it: &usize| tree.nodes[it].op.runs_in_order() && offset > 0;
        for parent in
            (start as usize..tree.nodes[start as usize].end as usize).filter(holds_statements)
        {
            let children = Vec::from_iter(tree.children(parent));
            let own = Vec::from_iter(
                children.iter().map(|&it| self::signs(loader.model, tree, Some(it))),
            );
            let is_like = |at: Option<usize>, was: &[u32]| {
                at.and_then(|at| own.get(at))
                    .is_some_and(|now| now.iter().any(|it| was.contains(it)))
            };
            for (at, &child) in children.iter().enumerate() {
                let is_of_its_kind = tree.nodes[child].op.kind() == kind;
                let is_itself = is_of_its_kind && is_like(Some(at), &signs[0]);
                let [follows, precedes] =
                    [is_like(at.checked_sub(1), &signs[1]), is_like(Some(at + 1), &signs[2])];
                let stands_there =
                    is_of_its_kind && children.len() == 1 && child as u32 - start == offset;
                let score = 8 * u32::from(is_itself)
                    + 3 * u32::from(follows)
                    + 2 * u32::from(precedes || stands_there);
                let nearness = -i64::from((child as u32 - start).abs_diff(offset));
                best = best.max(match score {
                    // It has been deleted, and this came next, or came before it.
                    0 if is_like(Some(at), &signs[2]) => (2, nearness, child as u32, false),
                    0 if is_like(Some(at), &signs[1]) => (1, nearness, child as u32, true),
                    _ if is_like(Some(at), &signs[2]) && !is_itself => {
                        (score, nearness, child as u32, false)
                    }
                    _ => (score, nearness, child as u32, is_past && is_of_its_kind),
                });
            }
        }
        if best.0 == 0 && offset > 0 {
            loader.note(format!("\"{passage}\" has been rewritten, so the conversation that was in it goes on from its top"));
        }
        Some(if best.0 == 0 { Place::at(start) } else { Place { node: best.2, is_past: best.3 } })
    }
}

impl SavedTrail {
    /// None if the bookmark is in no dialogue.
    pub(crate) fn of(saver: Saver, tree: &Tree, bookmark: &Bookmark) -> Option<Self> {
        let Bookmark { place, detours, picks } = bookmark;
        let landmark = |&place: &Place| Landmark::of(saver.model, tree, place);
        let named = |&(slot, thing): &(u32, _)| {
            let nth = tree.picks.iter().position(|it| u32::from(it.0) == slot)?;
            Some(((*tree.pick_names[nth]).into(), saver.thing(thing)))
        };
        Some(Self {
            place: landmark(place)?,
            detours: detours.iter().filter_map(landmark).collect(),
            picks: picks.iter().filter_map(named).collect(),
        })
    }

    /// Whether each of its places is where it was, in a bookmark that has been [loaded](Self::load) from it.
    pub(crate) fn is_unmoved(&self, loaded: &Bookmark) -> bool {
        self.place.place == loaded.place
            && self.detours.iter().map(|it| &it.place).eq(&loaded.detours)
    }

    /// `is_as_it_was` says that the tree is known not to have changed.
    pub(crate) fn load(
        &self,
        loader: &mut Loader,
        tree: &Tree,
        is_as_it_was: bool,
    ) -> Option<Bookmark> {
        let mut find = |it: &Landmark| match is_as_it_was {
            true => Some(it.place).filter(|it| (it.node as usize) < tree.nodes.len()),
            false => it.find(loader, tree),
        };
        let (place, detours) = (find(&self.place)?, self.detours.iter().filter_map(find).collect());
        let pick = |(name, thing): &(String, String)| {
            let nth = tree.pick_names.iter().position(|it| loader.same_name(it, name))?;
            let (slot, kind): (u8, KindId) = tree.picks[nth];
            Some((slot.into(), loader.thing(thing, kind)?))
        };
        Some(Bookmark { place, detours, picks: self.picks.iter().filter_map(pick).collect() })
    }
}
