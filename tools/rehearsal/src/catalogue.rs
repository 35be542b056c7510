//! Numbers everything in a scenario that a story can cover.

use greenroom_agents::NodeId;
use greenroom_runtime::compiled::Compiled;
use greenroom_world::{ActionId, LineId, Origin};
use std::collections::{BTreeMap, HashSet};

pub(crate) type Item = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Node(NodeId),
    Action(ActionId),
    Reaction(u32),
    Line(LineId),
    Ending(u32),
    /// A goal of the director's pool.
    Goal(u32),
}

/// Plan nodes come first, under their own ids. These say where each other sort begins.
pub(crate) struct Catalogue {
    actions: Item,
    reactions: Item,
    lines: Item,
    endings: Item,
    goals: Item,
    /// By line: the first that is written in the same place. A behaviour's are compiled for each action that has it.
    first_lines: Vec<Item>,
    pub(crate) size: usize,
}

/// Something that the writer wrote.
pub(crate) struct Listing<'a> {
    pub(crate) item: Item,
    pub(crate) part: Part,
    pub(crate) kind: &'static str,
    pub(crate) name: String,
    pub(crate) origin: &'a Origin,
}

/// What a listing's `kind` can be, in the order that a report has them.
pub(crate) const KINDS: [&str; 9] =
    ["plan node", "action", "reaction", "event", "goal", "pattern", "line", "option", "ending"];

impl Catalogue {
    pub(crate) fn of(compiled: &Compiled) -> Self {
        let actions = compiled.library.nodes.len() as Item;
        let reactions = actions + compiled.model.actions.len() as Item;
        let lines = reactions + compiled.library.reactions.len() as Item;
        let endings = lines + compiled.model.lines.len() as Item;
        let goals = endings + compiled.endings.len() as Item;
        let mut firsts = BTreeMap::new();
        let first_lines = (lines..).zip(&compiled.origins.lines);
        let first_lines = first_lines
            .map(|(item, at)| *firsts.entry((&at.file, at.line, at.column)).or_insert(item));
        Self {
            actions,
            reactions,
            lines,
            endings,
            goals,
            first_lines: first_lines.collect(),
            size: goals as usize + compiled.spec.pool.goals.len(),
        }
    }

    #[inline]
    pub(crate) fn item(&self, part: Part) -> Item {
        match part {
            Part::Node(node) => node,
            Part::Action(action) => self.actions + action.0,
            Part::Reaction(reaction) => self.reactions + reaction,
            Part::Line(line) => self.first_lines[line.index()],
            Part::Ending(ending) => self.endings + ending,
            Part::Goal(goal) => self.goals + goal,
        }
    }

    /// What is written in the scenario's own files, and not in a library.
    pub(crate) fn list<'a>(&self, compiled: &'a Compiled) -> Vec<Listing<'a>> {
        let (library, origins) = (&compiled.library, &compiled.origins);
        let nodes = (0..).zip(&library.nodes).map(|(id, node)| {
            (
                Part::Node(id),
                "plan node",
                format!("{} in {}", node.label, library.plan(node.plan).name),
                &node.origin,
            )
        });
        let offers = compiled.model.actions.iter().flat_map(|it| it.play.offers());
        let answers = offers.flat_map(|it| &it.answers);
        let options = BTreeMap::from_iter(answers.clone().map(|it| (it.action, it.label)));
        let is_yarn = |origin: &Origin| greenroom_script::is_yarn(&origin.file);
        let actions =
            (0..).zip(&compiled.model.actions).zip(&origins.actions).map(|((id, it), origin)| {
                let kind = match (it.event.is_some(), it.is_pattern) {
                    (true, _) => "event",
                    (_, true) => "pattern",
                    _ => "action",
                };
                let option = options.get(&ActionId(id)).filter(|_| is_yarn(origin));
                let (kind, name) = option
                    .map_or((kind, &*it.name), |&it| ("option", &compiled.model.line(it).text));
                (Part::Action(ActionId(id)), kind, name.to_string(), origin)
            });
        let reactions = (0..)
            .zip(&library.reactions)
            .map(|(id, it)| (Part::Reaction(id), "reaction", it.name.to_string(), &it.origin));
        // An option's words are counted as the option.
        let labels = HashSet::<Item>::from_iter(answers.map(|it| self.item(Part::Line(it.label))));
        let lines = (0..).zip(&compiled.model.lines).zip(&origins.lines);
        let lines = lines
            .filter(|((id, _), _)| {
                self.first_lines[*id as usize] == self.lines + id
                    && !labels.contains(&(self.lines + id))
            })
            .map(|((id, it), origin)| {
                (Part::Line(LineId(id)), "line", it.text.to_string(), origin)
            });
        let endings = (0..).zip(&compiled.endings).zip(&origins.endings);
        let endings = endings
            .map(|((id, it), origin)| (Part::Ending(id), "ending", it.name.to_string(), origin));
        let goals = (0..)
            .zip(&compiled.spec.pool.goals)
            .map(|(id, it)| (Part::Goal(id), "goal", it.name.to_string(), &it.origin));
        let own: Vec<&str> = compiled.sources().map(|(path, _)| path).collect();
        let all = nodes.chain(actions).chain(reactions).chain(lines).chain(endings).chain(goals);
        let mut listings: Vec<Listing> = all
            .filter(|(_, _, name, origin)| {
                own.contains(&&*origin.file) && name != "greenroom_never_mind"
            })
            .map(|(part, kind, name, origin)| Listing {
                item: self.item(part),
                part,
                kind,
                name,
                origin,
            })
            .collect();
        listings.sort_by_key(|it| {
            let file = own.iter().position(|own| **own == *it.origin.file);
            (KINDS.iter().position(|kind| *kind == it.kind), file, it.origin.line, it.origin.column)
        });
        listings
    }
}
