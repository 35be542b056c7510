//! What a scenario's Yarn comes to as a whole: its passages, the roles of each, and the facts that it keeps.
//!
//! Each action that plays a node has its own copy of all that the node leads to, which `behaviors/yarn.rs` makes.

mod elements;
mod variables;

pub(super) use elements::{GENERATED, spell_out};

use super::Draft;
use crate::yarn::{Line, Node, Script, Statement, types::Types, walk};
use greenroom_syntax::{Context, Problem, Scope, Span, fold};
use greenroom_world::{
    Field, FieldId, Foresight, KindId, Model, Nature, Operand, Role, Thing, Type, limits,
};
use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
};

/// What can be leapt to: a node, or a group of nodes.
pub(super) struct Passage<'a> {
    pub(super) name: &'a str,
    /// For a group, the first of its nodes.
    pub(super) node: &'a Node,
    /// If it is a group, the index of each of its nodes' own passages.
    pub(super) members: Vec<usize>,
    /// The roles in its header.
    pub(super) needs: Vec<Role>,
    /// The roles that its counts are kept for: those in its header, or with none, those of whatever leads to it.
    pub(super) roles: Vec<Role>,
    /// The passages that it leaps to by name.
    pub(super) leads_to: Vec<usize>,
    /// It leaps to a name that is worked out.
    pub(super) may_lead_anywhere: bool,
    pub(super) is_played: Cell<bool>,
}

impl<'a> Passage<'a> {
    pub(super) fn body(&self) -> &'a [Statement] {
        if self.members.is_empty() { &self.node.body } else { &[] }
    }
}

/// A scenario's Yarn, with its types and its names settled.
pub(super) struct Dialogues<'a> {
    pub(super) script: &'a Script,
    pub(super) types: Types,
    /// By variable: the property of the world that it is, or none if it is worked out.
    pub(super) properties: Vec<Option<FieldId>>,
    pub(super) passages: Vec<Passage<'a>>,
    indices: HashMap<&'a str, usize>,
    /// The characters, by their labels.
    labelled: HashMap<String, Thing>,
    /// The relations that hold counts and passing values. They follow the scenario's own fields, once all trees are made.
    bookkeeping: RefCell<(Vec<Field>, HashMap<String, FieldId>)>,
    /// How many nodes of trees have been made of it.
    pub(super) size: Cell<usize>,
}

impl<'a> Dialogues<'a> {
    /// Infers its types, and declares its variables as properties of the world.
    pub(super) fn declare(draft: &mut Draft, script: &'a Script) -> Self {
        let (types, properties) = variables::declare(draft, script);
        let (passages, indices, labelled, bookkeeping, size) = Default::default();
        let mut it =
            Self { script, types, properties, passages, indices, labelled, bookkeeping, size };
        script.nodes.iter().for_each(|node| it.add(draft.cx(), node));
        it.link();
        it.hand_down_roles();
        // A count is saved by the order of its roles.
        it.passages.iter_mut().for_each(|it| it.roles.sort_by_cached_key(|role| fold(&role.name)));
        it
    }

    fn push(&mut self, name: &'a str, node: &'a Node, needs: Vec<Role>) -> usize {
        let (members, leads_to, may_lead_anywhere, is_played) = Default::default();
        let roles = needs.clone();
        self.passages.push(Passage {
            name,
            node,
            members,
            needs,
            roles,
            leads_to,
            may_lead_anywhere,
            is_played,
        });
        *self.indices.entry(name).or_insert(self.passages.len() - 1)
    }

    fn add(&mut self, cx: Context, node: &'a Node) {
        let mut scope = Scope::default();
        node.roles
            .iter()
            .filter(|_| !self.script.is_alone)
            .for_each(|text| _ = cx.roles(text, &mut scope));
        let own = self.push(&node.name, node, scope.roles());
        if !node.when.is_empty() {
            let group = self
                .find(&node.title.text)
                .unwrap_or_else(|| self.push(&node.title.text, node, Vec::new()));
            let group = &mut self.passages[group];
            group.members.push(own);
            group.leads_to.push(own);
            merge(&mut group.roles, &scope.roles());
        }
    }

    fn link(&mut self) {
        for index in 0..self.passages.len() {
            walk(self.passages[index].body(), &mut |statement| {
                let Statement::Leap(to, _) = statement else { return };
                let found = to.literal().and_then(|name| self.find(name));
                self.passages[index].leads_to.extend(found);
                self.passages[index].may_lead_anywhere |= to.literal().is_none();
            });
        }
    }

    fn hand_down_roles(&mut self) {
        let mut open = Vec::from_iter(
            (0..self.passages.len()).filter(|&it| !self.passages[it].roles.is_empty()),
        );
        while let Some(from) = open.pop() {
            let (roles, heirs) =
                (self.passages[from].roles.clone(), self.passages[from].leads_to.clone());
            for heir in heirs {
                let passage = &mut self.passages[heir];
                if passage.node.roles.is_none() && merge(&mut passage.roles, &roles) {
                    open.push(heir);
                }
            }
        }
    }

    /// Notes what each character is called, now that there are characters.
    pub(super) fn meet_the_cast(&mut self, cx: Context) {
        let cast =
            cx.roster.members(KindId::CHARACTER).iter().rev().filter(|_| !self.passages.is_empty());
        let named = cast.map(|&it| (it, cx.roster.get(it))).filter(|(_, def)| !def.in_crowd);
        self.labelled = named.map(|(who, def)| (def.label.to_string(), who)).collect();
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    /// Finds a passage, or reports that there is none. With no scenario that is only a warning, as it is in Yarn.
    pub(super) fn require(&self, cx: Context, name: &str, span: Span) -> Option<usize> {
        self.find(name).or_else(|| {
            let problem =
                if self.script.is_alone { Problem::Dubious } else { Problem::UnknownName };
            let hint = if self.passages.is_empty() {
                "bring it in with <include file=\"….yarn\"/>"
            } else {
                ""
            };
            let report =
                cx.report.add(problem, span, format!("there is no node \"{name}\"")).hint(hint);
            report.suggest(name, self.passages.iter().map(|it| it.name)).refuse()
        })
    }

    /// The role or the character that a speaker's name stands for.
    pub(super) fn speaker(&self, cx: Context, name: &str, scope: &Scope) -> Option<Operand> {
        let role = scope.get(name).filter(|it| cx.fits(it.role.kind, KindId::CHARACTER));
        let named = || {
            cx.thing(&name.replace(' ', "_"))
                .filter(|&it| cx.fits(cx.roster.get(it).kind, KindId::CHARACTER))
        };
        let character = || self.labelled.get(name).copied().or_else(named).map(Operand::Named);
        role.map(|it| Operand::Role(it.slot)).or_else(character)
    }

    /// The name and the kind of what an option picks, if it picks anything.
    pub(super) fn pick_of(&self, cx: Context, option: &Line) -> Option<Role> {
        let (text, mut scope) =
            (option.tag("pick").filter(|_| !self.script.is_alone)?, Scope::default());
        cx.roles(&text, &mut scope);
        scope.roles().pop()
    }

    /// The relation of this name that holds a count or a passing value for so many things, which is made if it is new.
    pub(super) fn bookkeeping(
        &self,
        cx: Context,
        name: String,
        ty: Type,
        things: usize,
    ) -> FieldId {
        let (fields, ids) = &mut *self.bookkeeping.borrow_mut();
        *ids.entry(name).or_insert_with_key(|name| {
            let nature =
                Nature::Relation { others: vec![KindId::THING; things.max(2) - 1], mutual: false };
            // Saves know a field by its name in any case, and Yarn tells cases apart.
            let name = format!("({name} {:04x})", greenroom_world::hash_text(name) as u16).into();
            fields.push(Field {
                name,
                owner: KindId::THING,
                ty,
                nature,
                slot: 0,
                words: Vec::new(),
            });
            FieldId::at(cx.model.schema.fields.len() + fields.len() - 1)
        })
    }

    /// Adds the fields that its trees keep their counts in. No other field may have been added since the first tree was made.
    pub(super) fn finish(&self, draft: &mut Draft) {
        let Model { schema, actions, .. } = &mut draft.out.model;
        schema.fields.append(&mut self.bookkeeping.borrow_mut().0);
        actions.iter_mut().for_each(|it| it.play.foresight = Foresight::of(&it.play, schema));
    }
}

/// Adds the roles whose names are new. True if there were any.
pub(super) fn merge(roles: &mut Vec<Role>, more: &[Role]) -> bool {
    let before = roles.len();
    for role in more {
        if roles.len() < limits::ROLES && roles.iter().all(|it| fold(&it.name) != fold(&role.name))
        {
            roles.push(role.clone());
        }
    }
    roles.len() > before
}
