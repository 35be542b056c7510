//! Who says each line, to whom, and where in the story: what a translator cannot tell from its words.

use crate::{
    reach::line_of,
    voice::{lines_of, sayings},
};
use greenroom_runtime::{Scenario, Story, compiled::Compiled};
use greenroom_world::{KindId, Line, LineId, Operand, Role, StyleId, Thing};
use std::collections::{BTreeSet, HashMap};

/// More people than this are not all named.
const MOST_NAMED: usize = 8;
/// Past so many acts, it is not worked out who can come to say each line, as that would take many seconds.
const MOST_ACTS: usize = 20_000;

pub(crate) struct Setting {
    pub(crate) speaker: String,
    pub(crate) context: String,
    /// Which of the line's mentions are of the speaker and the hearer.
    pub(crate) roles: String,
}

/// What a line is part of.
#[derive(Clone, Default)]
struct Owner<'a> {
    title: String,
    roles: &'a [Role],
    /// The line that is written before it.
    previous: Option<LineId>,
}

/// By line.
fn owners(compiled: &Compiled) -> Vec<Owner<'_>> {
    let model = &compiled.model;
    let mut owners = vec![Owner::default(); model.lines.len()];
    let file = |line: &LineId| &compiled.origins.lines[line.index()].file;
    let mut own = |lines: Vec<LineId>, (sort, name): (&str, &str), roles| {
        for (at, line) in lines.iter().enumerate() {
            let title = format!("{sort} \"{}\"", name.replace('_', " "));
            owners[line.index()] = Owner {
                title,
                roles,
                previous: lines[..at].last().copied().filter(|it| file(it) == file(line)),
            };
        }
    };
    for action in &model.actions {
        let sort = if action.event.is_some() { "In the event" } else { "In the act" };
        let lines = |tree: &greenroom_world::Tree| {
            Vec::from_iter(tree.cues().filter_map(|(_, cue)| line_of(cue)))
        };
        // What the trees below do not account for is an answer to pick, or a last word.
        lines_of(action).for_each(|it| {
            own(vec![it], ("A choice or a last word in", &action.name), &action.roles)
        });
        let obstacles = action.obstacles.iter().flat_map(|it| &it.fails).chain(&action.missing);
        for tree in obstacles.map(|(tree, _)| tree).chain([&action.fails]) {
            own(lines(tree), ("On failing to", &action.name), &action.roles);
        }
        own(lines(&action.play), (sort, &action.name), &action.roles);
    }
    for ending in &compiled.endings {
        own(ending.lines.to_vec(), ("In the ending", &ending.label), &[]);
    }
    for scene in &model.calendar.scenes {
        own(scene.lines.to_vec(), ("Opening the scene", &scene.name), &[]);
    }
    for field in &model.schema.fields {
        own(Vec::from_iter(field.mood().and_then(|it| it.line)), ("On becoming", &field.name), &[]);
    }
    owners
}

/// Who plays a part in a line: by label, and then by label with pronoun. If many can, it gives their kind.
fn people(
    compiled: &Compiled,
    part: Operand,
    cast: &BTreeSet<Thing>,
    roles: &[Role],
) -> [String; 2] {
    let (model, roster) = (&compiled.model, &compiled.roster);
    let kind = match part {
        Operand::Role(slot) => roles.get(usize::from(slot)).map_or(KindId::CHARACTER, |it| it.kind),
        Operand::Named(_) => KindId::CHARACTER,
    };
    let cast: Vec<Thing> = match part {
        Operand::Named(thing) => vec![thing],
        Operand::Role(_) if cast.is_empty() => roster.members(kind).to_vec(),
        Operand::Role(_) => cast.iter().copied().collect(),
    };
    if !(1..=MOST_NAMED).contains(&cast.len()) {
        let anyone = format!("any {}", model.schema.kind(kind).name.replace('_', " "));
        return [anyone.clone(), anyone];
    }
    let defs = || cast.iter().map(|&it| roster.get(it));
    let with_pronouns = defs()
        .map(|it| format!("{} ({})", it.label, model.pronouns[it.pronouns as usize].forms[0]));
    [
        Vec::from_iter(defs().map(|it| &*it.label)).join(", "),
        Vec::from_iter(with_pronouns).join(" or "),
    ]
}

fn roles(line: &Line, roles: &[Role]) -> String {
    let mention = |(part, what): (Option<Operand>, &str)| {
        let Operand::Role(slot) = part? else { return None };
        let name = &roles.get(usize::from(slot))?.name;
        let is_mentioned =
            ["]", ":"].iter().any(|end| line.text.contains(&format!("[{name}{end}")));
        is_mentioned.then(|| format!("[{name}] is {what}"))
    };
    let parts = [(line.by, "the speaker"), (line.to, "who is spoken to")];
    Vec::from_iter(parts.into_iter().filter_map(mention)).join("; ")
}

/// The labels of those who have a style. None for no style, or if they are many.
pub(crate) fn speakers_in(compiled: &Compiled, style: StyleId) -> Option<String> {
    let everyone =
        compiled.roster.members(KindId::CHARACTER).iter().map(|&it| compiled.roster.get(it));
    let has_it = |part: u32| compiled.model.words.style_of.get(part as usize) == Some(&style);
    let labels =
        Vec::from_iter(everyone.filter(|it| style != 0 && has_it(it.part)).map(|it| &*it.label));
    (1..=MOST_NAMED).contains(&labels.len()).then(|| labels.join(", "))
}

/// By the line's id.
pub(crate) fn of_lines(scenario: &Scenario) -> HashMap<&str, Setting> {
    let (compiled, story) = (scenario.compiled(), Story::new(scenario, 1));
    let model = &compiled.model;
    // Narration is about the performer.
    let parts = |line: &Line| [line.by.or(Some(Operand::PERFORMER)), line.to];
    let mut casts: HashMap<&str, [BTreeSet<Thing>; 2]> = HashMap::new();
    // If there are too many casts to list, each part may be anyone of its kind.
    for (line, cast) in sayings(compiled, story.world(), MOST_ACTS).unwrap_or_default() {
        let line = model.line(line);
        for (all, part) in casts.entry(&line.id).or_default().iter_mut().zip(parts(line)) {
            all.extend(part.map(|it| it.of(&cast)).filter(|it| it.is_some()));
        }
    }
    let mut settings = HashMap::new();
    for ((line, owner), origin) in
        model.lines.iter().zip(owners(compiled)).zip(&compiled.origins.lines)
    {
        // A behaviour's line is compiled once by itself, and once for each action that plays it.
        let is_played = !owner.title.is_empty();
        let is_yarn = line.id.starts_with("line:");
        let behaviour = line.id.split('.').next().unwrap_or("").replace('_', " ");
        let title = if is_played && !compiled.is_yarn_alone {
            owner.title
        } else if is_yarn {
            "In a dialogue".into()
        } else {
            format!("In \"{}\"", behaviour.trim())
        };
        let cast = casts.entry(&line.id).or_default();
        let [by, to] =
            [0, 1].map(|at| Some(people(compiled, parts(line)[at]?, &cast[at], owner.roles)));
        let [speaker, by] = by.unwrap_or_default();
        let to = to.map_or(String::new(), |[_, to]| format!(" to {to}"));
        let (speaker, mut context) = match line.by {
            Some(_) => (speaker, format!("{title}, said by {by}{to}.")),
            None if cast[0].is_empty() => ("narrator".into(), format!("{title}.")),
            None => ("narrator".into(), format!("{title}, told of {by}.")),
        };
        context
            .extend(owner.previous.map(|it| format!(" Written after: “{}”", model.line(it).text)));
        context += &format!(" ({origin})");
        if is_played || !settings.contains_key(&*line.id) {
            settings
                .insert(&*line.id, Setting { speaker, context, roles: roles(line, owner.roles) });
        }
    }
    settings
}
