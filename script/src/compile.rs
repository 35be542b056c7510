//! From elements to a scenario. Everything is declared before anything is used, so the order of a
//! file matters only where the language says so.

mod actions;
mod affordances;
mod behaviors;
mod calendar;
mod cast;
mod events;
mod languages;
mod layout;
mod lengths;
mod lint;
mod mediation;
mod models;
pub(crate) mod moves;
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

use crate::{
    Compiled, Diagnostics, Sources,
    diagnostics::{Report, Span},
    files,
    names::Context,
    template::tidy,
    xml::Element,
};
use greenroom_world::{Roster, Thing, limits};
use std::{collections::HashMap, ops::Range, sync::Arc};

const DEFAULT_TICKS_PER_SECOND: u32 = 30;
const DEFAULT_SECONDS: u32 = 600;

/// Compiles the scenario whose first file is at `path`.
pub fn compile(path: &str, sources: &dyn Sources) -> Result<Compiled, Diagnostics> {
    compile_with(path, sources, None, |_| {})
}

/// The name of the pattern that [`compile_to_find`] adds.
pub const FOUND: &str = "greenroom_found";

/// The same, with one more pattern, whose steps are `story`. That may name those of the library.
pub fn compile_to_find(
    path: &str,
    sources: &dyn Sources,
    story: &str,
) -> Result<Compiled, Diagnostics> {
    compile_with(path, sources, Some(story), |_| {})
}

/// The same, with nothing that would happen by itself: no plans, reactions, events or end.
pub fn compile_inert(path: &str, sources: &dyn Sources) -> Result<Compiled, Diagnostics> {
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

fn compile_with(
    path: &str,
    sources: &dyn Sources,
    sought: Option<&str>,
    edit: fn(&mut Element),
) -> Result<Compiled, Diagnostics> {
    let report = Report::new(sources.is_recorded(), sources.shares_rolls());
    let mut aliases = Default::default();
    let mut root = files::load(path, sources, &mut aliases, &report);
    let files = report.files();
    if let Some(root) = &mut root {
        root.children
            .extend(sought.into_iter().flat_map(|story| patterns::to_find(story, &report)));
        crate::library::add_to(root, &report);
        affordances::spell_out(root);
        behaviors::choices::spell_out(root);
        calendar::spell_out(root);
        edit(root);
    }
    let parse = |bytes: &[u8]| files::parse_file("built-in", bytes, "scenario", &report);
    let mut built_in = parse(crate::library::ACTIONS.as_bytes());
    if let Some(built_in) = built_in.as_mut().filter(|_| {
        root.iter().flat_map(|root| root.all("mark")).any(|mark| mark.get("watches").is_some())
    }) {
        built_in.children.extend(
            parse(include_bytes!("stand_by.xml")).into_iter().flat_map(|more| more.children),
        );
    }
    let compiled = root
        .zip(built_in)
        .map(|(root, built_in)| Compiler::new(&root, &report, files).run(&built_in));
    report.conclude(compiled).map(|(compiled, warnings)| Compiled {
        warnings,
        files,
        aliases,
        ..compiled
    })
}

struct Compiler<'a> {
    root: &'a Element,
    report: &'a Report,
    /// The files after so many are built in.
    own_files: usize,
    out: Compiled,
    roster: Roster,
    /// The indices of the things that each element declared, by where it stands.
    declared: HashMap<Span, Range<u32>>,
    /// Where each plan node stands.
    node_spans: Vec<Span>,
    /// Where the lines that have each id stand.
    line_ids: HashMap<String, Vec<Span>>,
    /// By line: what it, or any other wording of it, can mention.
    line_scopes: Vec<crate::names::Scope>,
    cue_names: HashMap<String, u32>,
}

impl<'a> Compiler<'a> {
    fn new(root: &'a Element, report: &'a Report, own_files: usize) -> Self {
        let (out, roster, declared, node_spans, line_ids, line_scopes, cue_names) =
            Default::default();
        Self {
            root,
            report,
            own_files,
            out,
            roster,
            declared,
            node_spans,
            line_ids,
            line_scopes,
            cue_names,
        }
    }

    fn run(mut self, built_in: &'a Element) -> Compiled {
        self.header();
        self.add_language(self.root.get("language"));
        self.declare_kinds();
        self.declare_topic_kinds();
        let moods = self.declare_fields();
        self.declare_calendar();
        let ways = self.declare_things();
        let actions = self.declare_actions(built_in);
        self.mark_answers(&actions);
        self.declare_topics(&actions);
        self.declare_words(&actions);
        let plans = self.declare_plans();
        self.player_powers();

        self.thresholds(&ways);
        self.guises();
        self.mood_lines(&moods);
        self.define_actions(&actions, built_in);
        self.check_affordances(&actions);
        self.define_topics();
        self.social(&actions);
        self.director();
        self.mediation(&actions);
        self.define_plans(&plans);
        self.pursuits();
        self.opening();
        self.patterns();
        self.reactions();
        self.scenes();
        self.endings();
        self.tests();
        self.phrases(&actions);
        self.lengths();
        self.lint_unread_rows();
        self.models();
        self.seal();

        // These walk graphs that an error may have left with holes in them.
        if self.report.errors() == 0 {
            self.out.spec.survey(&self.out.model, self.roster.things().len());
            self.out.rules.survey(&self.out.model, &self.roster);
            self.survey();
            self.lint(&plans);
        }
        self.roster.shrink_to_fit();
        Compiled { roster: Arc::new(self.roster), ..self.out }
    }

    /// Works out what the story must keep count of, and watch the clock for, now that all has been read.
    fn seal(&mut self) {
        let model = &mut self.out.model;
        self.report
            .recalled
            .take()
            .into_iter()
            .for_each(|id| model.actions[id.index()].is_recalled = true);
        let aims = model.topics.things().filter_map(|(head, _)| model.topics.aim(head));
        model.calendar.deadlines = aims.filter_map(|aim| Some(aim.deadline.as_ref()?.at)).collect();
        self.out.names.is_sealed = true;
    }

    fn cx(&self) -> Context<'_> {
        Context {
            model: &self.out.model,
            roster: &self.roster,
            names: &self.out.names,
            report: self.report,
        }
    }

    fn header(&mut self) {
        let rate = self
            .cx()
            .count(self.root, "ticks", limits::TICKS_PER_SECOND as usize)
            .unwrap_or(DEFAULT_TICKS_PER_SECOND);
        self.out.model.ticks_per_second = rate;
        self.out.model.signal_lists.push(Vec::new());
        self.out.length = self.cx().duration(self.root, "length").unwrap_or(DEFAULT_SECONDS * rate);
        self.out.title =
            self.root.get("title").map_or("Untitled".into(), |title| tidy(&title.value));
    }

    /// The things that `element` declared.
    fn things_of(&self, element: &Element) -> Range<u32> {
        self.declared.get(&element.span).cloned().unwrap_or_default()
    }

    fn first_of(&self, element: &Element) -> Option<Thing> {
        self.things_of(element).next().map(Thing)
    }
}

/// An element's name, and where it stands.
fn name_of(element: &Element) -> Option<(&str, Span)> {
    element.get("name").map(|name| (name.trimmed(), name.span()))
}
