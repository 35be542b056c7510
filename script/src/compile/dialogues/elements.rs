//! The elements that a scenario's Yarn implies: a character for each speaker, and for a file that is alone, all the rest.

use super::super::{name_of, named};
use crate::{
    decode::SourceFile,
    library,
    yarn::{Function, Script, names, parser, slips, types::Sort, walk},
};
use greenroom_syntax::{Element, Problem, Report, Span, Text, check_name, encoding::decode, fold};
use std::collections::HashSet;

/// Marks an `<action>` that only answers with an option, and so has nothing to compile.
pub(in crate::compile) const GENERATED: &str = "from an option";

/// Names the script's parts, and adds what it implies to the scenario.
pub(in crate::compile) fn spell_out(root: &mut Element, script: &mut Script, report: &Report) {
    if script.is_alone {
        stand_alone(root, script, report);
    }
    names::assign(script, report);
    script.nodes.iter().for_each(|node| slips::warn(node, report));
    script
        .functions
        .extend(named(root, "function").map(|(it, (name, _))| function(it, name, report)));
    let cast = cast(root, script);
    root.children.extend(cast);
    for event in root.children.iter_mut().filter(|it| it.tag == "event") {
        let node = event
            .get("dialogue")
            .map(|it| Element::new("dialogue", it.span()).with("node", it.clone()));
        event.children.extend(node);
    }
}

/// Adds a stage, a player and an event that plays the node that `world.greenroom_node` names: `Start`, or else the first.
fn stand_alone(root: &mut Element, script: &mut Script, report: &Report) {
    let first = script.nodes.iter().min_by_key(|it| (it.title.text != "Start", it.body.is_empty()));
    let Some(first) = first.map(|it| &it.title.text) else {
        report
            .add(Problem::Missing, root.span, "there is no node here")
            .hint("begin with title: Start");
        return;
    };
    let opening = format!(
        "title: greenroom_opening\ntracking: never\n---\n<<declare $greenroom_node = \"{first}\">>\n<<jump {{$greenroom_node}}>>\n==="
    );
    if let Some(file) = SourceFile::add("built-in", decode(opening.as_bytes(), None), report) {
        parser::parse(&file, &Default::default(), script, report);
    }
    root.children.extend(library::parse("built-in", include_str!("../../alone.xml"), report));
}

fn function(element: &Element, name: &str, report: &Report) -> Function {
    let sort = |(word, span): (&str, Span)| {
        let sort = Sort::named(word);
        if sort.is_none() && word != "any" {
            report.add(
                Problem::BadValue,
                span,
                format!("\"{word}\" is not flag, number, text or any"),
            );
        }
        sort
    };
    let sorts = |attribute| {
        Vec::from_iter(element.get(attribute).into_iter().flat_map(Text::words).map(sort))
    };
    let (gives, default) = (sorts("gives").pop().flatten(), element.get("default").cloned());
    Function { name: name.into(), takes: sorts("takes"), is_open: false, gives, default }
}

/// A `<character>` for each speaker who has none, in a file that is included with a `cast`.
fn cast(root: &Element, script: &Script) -> Vec<Element> {
    if script.nodes.iter().all(|it| it.settings.cast.is_none()) {
        return Vec::new();
    }
    let mut known: HashSet<String> =
        root.all("character").filter_map(|it| it.tidied("label")).collect();
    let headers = script.nodes.iter().filter_map(|it| it.roles.as_ref());
    let roles =
        headers.chain(root.children.iter().filter_map(|it| it.get("roles"))).flat_map(Text::words);
    let roles = roles.filter_map(|(role, _)| role.split(':').next());
    let players = root.all("player").map(|_| "player");
    let characters = root.all("character").filter_map(|it| Some(name_of(it)?.0));
    let speakers = characters.chain(roles).chain(players).filter(|_| !script.is_alone);
    let speakers: HashSet<String> = speakers.map(fold).collect();
    let mut unique = names::Unique::default();
    for name in
        root.children.iter().filter_map(|it| Some(name_of(it)?.0)).chain(["player", "world"])
    {
        unique.name(name.into(), '_');
    }
    let mut added = Vec::new();
    for (node, place) in script.nodes.iter().filter_map(|it| Some((it, it.settings.cast.as_ref()?)))
    {
        walk(&node.body, &mut |statement| {
            let spoken = statement.lines().iter().filter(|it| it.answer.is_empty());
            for (line, (label, _)) in
                spoken.filter_map(|it| Some((it, it.words.speaker().filter(|it| it.1)?)))
            {
                if known.contains(label) || speakers.contains(&fold(&label.replace(' ', "_"))) {
                    continue;
                }
                known.insert(label.into());
                let name = names::as_a_name(label);
                let name = if check_name(&name, line.words.span, &Report::default()) {
                    name
                } else {
                    name + "_"
                };
                let character =
                    Element::new("character", line.words.span).with("in", place.clone());
                added.push(
                    character
                        .with_implied("name", unique.name(name, '_'))
                        .with_implied("label", label),
                );
            }
        });
    }
    added
}
