//! From elements to a scenario, in the passes that [`run_passes`] lists.
//!
//! A pass that only reads takes a [`Context`] and returns what it makes. One that adds names takes the [`Draft`].

mod actions;
mod affordances;
mod behaviors;
mod budget;
mod calendar;
mod cast;
mod cues;
mod definitions;
mod dialogues;
mod director;
mod events;
mod languages;
mod layout;
mod lengths;
mod lines;
mod lint;
mod mediation;
mod models;
pub(crate) mod moves;
mod opening;
mod patterns;
mod perception;
mod phrases;
mod plans;
mod schema;
mod set;
mod social;
mod story;
mod tests;
mod topics;
mod unread;

use crate::{Sources, files, yarn::Script};
use cast::DeclaredThings;
use dialogues::Dialogues;
use greenroom_runtime::compiled::Compiled;
use greenroom_syntax::{Context, Diagnostics, Element, Problem, Report, Span, fold};
use greenroom_world::{Roster, limits};
use lines::Lines;
use std::sync::Arc;

const DEFAULT_TICKS_PER_SECOND: u32 = 30;
const DEFAULT_SECONDS: u32 = 600;

/// Compiles the scenario whose first file is at `path`.
pub fn compile(path: &str, sources: &dyn Sources) -> Result<Compiled, Diagnostics> {
    compile_with(path, sources, None, |_| {})
}

/// The name of the pattern that is added to a scenario in order to find a story in it.
pub const FOUND: &str = "greenroom_found";

/// Compiles a scenario with nothing that would happen by itself: no plans, reactions, events or end.
pub fn compile_idle(path: &str, sources: &dyn Sources) -> Result<Compiled, Diagnostics> {
    let compiled = compile_with(path, sources, None, |root| {
        root.children.retain(|it| !matches!(&*it.tag, "reaction" | "ending" | "test"));
        for scene in root.children.iter_mut().filter(|it| it.tag == "scene") {
            scene.attributes.retain(|attribute| attribute.name != "when");
        }
        for character in root.children.iter_mut().filter(|it| it.tag == "character") {
            character.attributes.retain(|attribute| attribute.name != "plan");
            character.children.clear();
        }
    });
    compiled.map(|compiled| Compiled {
        spec: Default::default(),
        rules: Default::default(),
        length: limits::TICKS,
        ..compiled
    })
}

/// With `sought`, it has one more pattern, [`FOUND`], whose steps those are. They may name the library's patterns.
pub fn compile_with(
    path: &str,
    sources: &dyn Sources,
    sought: Option<&str>,
    edit: fn(&mut Element),
) -> Result<Compiled, Diagnostics> {
    let report = Report::new(sources.is_recorded(), sources.shares_rolls());
    let (mut aliases, mut script) = Default::default();
    let mut root = files::load(path, sources, &mut aliases, &mut script, &report);
    let files = report.files();
    if let Some(root) = &mut root {
        root.children.extend(sought.iter().flat_map(|story| patterns::to_find(story, &report)));
        dialogues::spell_out(root, &mut script, &report);
        crate::library::add_to(root, &report);
        affordances::spell_out(root);
        behaviors::choices::spell_out(root, &script);
        calendar::spell_out(root);
        edit(root);
    }
    let parse = |text| crate::library::parse("built-in", text, &report);
    let mut built_in = Element { children: parse(crate::library::ACTIONS), ..Element::default() };
    if root.iter().flat_map(|root| root.all("mark")).any(|mark| mark.has("watches")) {
        built_in.children.extend(parse(include_str!("stand_by.xml")));
    }
    let compiled = root.map(|root| run_passes(&root, &built_in, &script, OwnFiles(files), &report));
    let (compiled, warnings) = report.conclude(compiled)?;
    Ok(Compiled { is_yarn_alone: script.is_alone, warnings, files, aliases, ..compiled })
}

/// The order of the passes fixes the index of everything in a scenario, and so its saves and its dice.
fn run_passes(
    root: &Element,
    built_in: &Element,
    script: &Script,
    own: OwnFiles,
    report: &Report,
) -> Compiled {
    let mut draft = Draft { root, report, out: Compiled::default(), roster: Roster::default() };
    let (d, mut things, mut lines) = (&mut draft, DeclaredThings::default(), Lines::new(own));

    // Everything is declared before anything is used, so the order of a file matters only where the language says so.
    header(d);
    languages::add(d, root.get("language"));
    schema::declare_kinds(d);
    topics::declare_kinds(d);
    let moods = schema::declare_fields(d);
    let mut dialogues = Dialogues::declare(d, script);
    schema::lay_out_rows(&mut d.out.model.schema);
    calendar::declare(d);
    let ways = cast::declare(d, &mut things);
    let actions = actions::declare(d, built_in);
    behaviors::choices::mark_answers(d, &actions, script);
    topics::declare(d, &actions);
    let phrases = phrases::written(root, &actions);
    phrases::declare(d, &things, &phrases);
    let plans = plans::declare(d);
    cast::player_powers(d);
    dialogues.meet_the_cast(d.cx());

    // The world, and what can be done in it.
    definitions::define(d);
    dialogues.define_smart_variables(d);
    perception::thresholds(d, &ways);
    d.out.model.guises = perception::guises(d.cx(), root);
    schema::mood_lines(d, &mut lines, &moods);
    actions::define(d, &actions, built_in, &dialogues, &mut lines);
    affordances::check(d, &actions);
    topics::define(d);

    // Those who choose what is done, and how the story opens and ends.
    social::define(d, &actions);
    director::define(d, &things);
    d.out.budget = budget::read(d.cx(), root, &d.roster, d.out.spec.budget);
    d.out.spec.mediation = mediation::read(d.cx(), root, &actions);
    d.out.action_spans = mediation::action_spans(root, own, &actions);
    let node_spans = plans::define(d, &plans);
    plans::define_pursuits(d, &things);
    d.out.givens = [dialogues.givens(d.cx()), opening::givens(d.cx(), root, &things)].concat();
    patterns::define(d, own);
    d.out.library.reactions = story::reactions(d.cx(), root);
    calendar::scenes(d, &mut lines);
    story::endings(d, &mut lines);

    // Tables name lines by their ids, and tests by their words, so they come after all that has lines.
    let line_scopes = phrases::define(d, own, &phrases, lines);
    d.out.tests = tests::read(d.cx(), root, &d.out);
    d.out.model.words.lengths = lengths::read(d.cx(), root);
    unread::check(d.cx(), root);
    d.out.likenesses = models::read(d.cx(), root);
    seal(d);

    // These walk graphs that an error may have left with holes in them.
    if report.errors() == 0 {
        d.out.spec.survey(&d.out.model, d.roster.things().len());
        d.out.rules.survey(&d.out.model, &d.roster);
        lint::survey(d, &node_spans, &line_scopes);
        behaviors::choices::lint_shared_answers(d);
        lint::check_plans(d.cx(), &d.out.library, &node_spans, &plans);
    }
    draft.roster.shrink_to_fit();
    Compiled { roster: Arc::new(draft.roster), ..draft.out }
}

/// A scenario's elements, and what the passes have made of them so far.
struct Draft<'a> {
    root: &'a Element,
    report: &'a Report,
    out: Compiled,
    roster: Roster,
}

impl Draft<'_> {
    fn cx(&self) -> Context<'_> {
        self.out.context(&self.roster, self.report)
    }
}

/// How many files are the scenario's own. Those that come with Greenroom are numbered after them.
#[derive(Clone, Copy, Default)]
struct OwnFiles(usize);

impl OwnFiles {
    fn has(self, element: &Element) -> bool {
        element.span.file < self.0
    }
}

/// Works out what the story must keep count of, and watch the clock for, now that all has been read.
fn seal(draft: &mut Draft) {
    let model = &mut draft.out.model;
    for id in draft.report.recalled.take() {
        model.actions[id.index()].is_recalled = true;
    }
    model.recorded = draft.report.recorded.take();
    let aims = model.topics.things().filter_map(|(head, _)| model.topics.aim(head));
    model.calendar.deadlines = aims.filter_map(|aim| Some(aim.deadline.as_ref()?.at)).collect();
    draft.out.names.is_sealed = true;
}

fn header(draft: &mut Draft) {
    let rate = draft.cx().count(draft.root, "ticks", limits::TICKS_PER_SECOND as usize);
    let rate = rate.unwrap_or(DEFAULT_TICKS_PER_SECOND);
    draft.out.model.ticks_per_second = rate;
    draft.out.length = match draft.root.get("length") {
        Some(text) if fold(text.trimmed()) == "none" => limits::TICKS,
        _ => draft.cx().duration(draft.root, "length").unwrap_or(DEFAULT_SECONDS * rate),
    };
    draft.out.title = draft.root.tidied("title").unwrap_or("Untitled".into());
}

/// An element's name, and where it stands.
fn name_of(element: &Element) -> Option<(&str, Span)> {
    element.get("name").map(|name| (name.trimmed(), name.span()))
}

/// Each child with this tag that has a name, with the name and where that stands.
fn named<'e>(
    parent: &'e Element,
    tag: &'e str,
) -> impl Iterator<Item = (&'e Element, (&'e str, Span))> {
    parent.all(tag).filter_map(|it| Some((it, name_of(it)?)))
}

/// The one child with this tag, if there is one. Any more are reported.
fn only<'e>(report: &Report, element: &'e Element, tag: &'e str) -> Option<&'e Element> {
    for extra in element.all(tag).skip(1) {
        let message = format!("<{}> has one <{tag}> at most", element.tag);
        report.add(Problem::Duplicate, extra.span, message);
    }
    element.all(tag).next()
}
