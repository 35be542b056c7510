//! A scenario, compiled, and the text that can be compiled against it while it plays.

mod walk;

use crate::sources::{Listed, Plans};
use greenroom_agents::{MindView, PlanLibrary};
use greenroom_narrative::{Ending, SequencePattern};
use greenroom_syntax::{
    Context, Diagnostics, Names, Problem, Report, Scope, Span, Text, is_forbidden, thing_called,
};
use greenroom_world::{
    ActTemplate, ActionId, Expr, KindId, Model, Operand, Origin, Pattern, Roster, Thing, Tick, Type,
};
use serde::{Deserialize, Serialize};
use std::{
    ops::{Range, RangeInclusive},
    sync::Arc,
};

/// Part of the opening state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Given {
    /// The effect that sets it.
    pub effect: Expr,
    /// The indices of the things that are `me` in turn.
    pub subjects: Range<u32>,
}

/// When a move is made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Trigger {
    /// At this tick.
    At(Tick),
    /// So long after the first act that matches.
    After(Pattern, Tick),
    /// Each time that so many ticks have passed.
    Every(Tick),
    /// So long after an answer is first shown in the words that the move `does`, in any of the story's languages.
    Shown(Tick),
}

/// The form in which an answer's words are matched with those that a move gives.
pub fn as_typed(words: &str) -> String {
    greenroom_syntax::fold(&greenroom_world::markup::stripped(&greenroom_syntax::tidy(words)))
        .replace('’', "'")
}

/// An act of the player's, written in advance.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Move {
    /// When it is made.
    pub trigger: Trigger,
    /// The act, or none for whatever the dice pick of all that is open.
    pub act: Option<ActTemplate>,
    /// Its pattern as written, for a save.
    pub on: Option<String>,
    /// Its act as written, or the words of its answer.
    pub does: String,
}

/// What an expectation asks of a story.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Check {
    /// A run of acts happens, or never does.
    Story {
        /// The run of acts.
        sequence: SequencePattern,
        /// False for a `never`.
        happens: bool,
    },
    /// This holds at the end.
    Finally(Expr),
    /// This holds throughout.
    Always(Expr),
    /// One of these endings. None stands for the clock running out.
    Ending(Vec<Option<u32>>),
}

/// An `<expect>` of a test.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expectation {
    /// What it asks.
    pub check: Check,
    /// The percentage of seeds that it must hold on, if not all of them.
    pub share: Option<RangeInclusive<f64>>,
    /// What it asks, as written.
    pub text: String,
    /// Where it is written.
    pub origin: Origin,
}

/// A `<test>`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Test {
    /// Its name.
    pub name: String,
    /// The seeds that it is played on.
    pub seeds: RangeInclusive<u64>,
    /// How much its durations stray, and its cues fail.
    pub roughness: greenroom_world::Roughness,
    /// The tick at which its stories are stopped.
    pub length: Tick,
    /// What it adds to the opening.
    pub givens: Vec<Given>,
    /// What its player does.
    pub moves: Vec<Move>,
    /// What must come of it.
    pub expectations: Vec<Expectation>,
}

/// One wording as it was written, for exporting.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Phrase {
    /// The id that a table of translations knows it by.
    pub id: String,
    /// The index of its language.
    pub language: usize,
    /// Its grammatical form.
    pub form: greenroom_world::FormId,
    /// The style of speech that it is for.
    pub style: greenroom_world::StyleId,
    /// Its template.
    pub text: String,
    /// What its writer says to the translator.
    pub note: Option<String>,
    /// It comes with Greenroom, and so is in English.
    pub is_built_in: bool,
}

/// The things that a `<model>` gives their look.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wearer {
    /// One thing.
    Thing(Thing),
    /// All that one element declared.
    Crowd(u32),
    /// Everything of a kind.
    Kind(KindId),
}

/// A `<model>`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Likeness {
    /// What looks like this.
    pub wearers: Vec<Wearer>,
    /// The path of its glTF file.
    pub file: Option<String>,
    /// The name of a built-in shape.
    pub shape: Option<String>,
    /// Its colour, as written.
    pub colour: Option<String>,
    /// What its size is multiplied by.
    pub scale: f64,
    /// How far it is turned, in degrees anticlockwise.
    pub turn: f64,
    /// Where it is written.
    pub origin: Origin,
}

/// Where each action, line and ending is written.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Origins {
    /// Where each action is written.
    pub actions: Vec<Origin>,
    /// Where each line is written.
    pub lines: Vec<Origin>,
    /// Where each ending is written.
    pub endings: Vec<Origin>,
}

/// All that a scenario fixes, with its names turned into indices.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Compiled {
    /// Its title, in its own language.
    pub title: String,
    /// The tick at which an episode runs out of time.
    pub length: Tick,
    /// The units of work that a tick may do.
    pub budget: u64,
    /// Its kinds, set, actions and lines.
    pub model: Model,
    /// The things that it declares.
    pub roster: Arc<Roster>,
    /// Its plans and reactions.
    pub library: PlanLibrary,
    /// The effects that make its opening, in order.
    pub givens: Vec<Given>,
    /// Its endings, in the order in which they are tried.
    pub endings: Vec<Ending>,
    /// What the director is given.
    pub spec: greenroom_narrative::DirectorSpec,
    /// What the narrator is given.
    pub rules: greenroom_talk::Rulebook,
    /// Every wording that is not a line, for exporting.
    pub phrases: Vec<Phrase>,
    /// The actions that stand for `<affordance>`s.
    pub affordances: Vec<ActionId>,
    /// Each way to a `<pattern>`, with the action that stands for it.
    pub patterns: Vec<(ActionId, SequencePattern)>,
    /// The action of the `misread` pattern, which the engine itself recognises.
    pub misread: Option<ActionId>,
    /// Its `<model>`s.
    pub likenesses: Vec<Likeness>,
    /// Where its parts are written.
    pub origins: Origins,
    /// Its own tests.
    pub tests: Vec<Test>,
    /// Its warnings, with the text of all its files.
    pub warnings: Diagnostics,
    /// Each further path by which a file was named, with the one that it was read by.
    pub aliases: std::collections::BTreeMap<String, String>,
    /// Its names, for reading the text of inputs.
    pub names: Names,
    /// Where each action is declared, or else given to the player.
    pub action_spans: Vec<Option<Span>>,
    /// How many of the files that `warnings` holds are the scenario's own.
    pub files: usize,
    /// The properties of the world that are Yarn's variables.
    pub variables: Vec<greenroom_world::FieldId>,
    /// It is made of Yarn and nothing else.
    pub is_yarn_alone: bool,
    /// It came from a pack, so its files' paths name nothing on the disk.
    #[serde(skip)]
    pub is_packed: bool,
}

/// Each takes the story's own roster, which may have grown since the scenario's.
impl Compiled {
    /// Whether it has `length="none"`, and so goes on for as long as ticks can be counted.
    pub fn is_endless(&self) -> bool {
        self.length == greenroom_world::limits::TICKS
    }

    /// What a mind reads, in this world.
    #[inline]
    pub fn mind_view<'a>(&'a self, world: &'a greenroom_world::World) -> MindView<'a> {
        MindView { model: &self.model, library: &self.library, world, source: Plans::ID }
    }

    /// What the reader of expressions needs in order to make sense of this scenario's names.
    pub fn context<'a>(&'a self, roster: &'a Roster, report: &'a Report) -> Context<'a> {
        Context { model: &self.model, roster, names: &self.names, report }
    }

    fn snippet<T>(
        &self,
        roster: &Roster,
        text: &str,
        rule: impl FnOnce(Context, &Text) -> Option<T>,
    ) -> Result<T, Diagnostics> {
        let report = Report::default();
        let text = text.replace(is_forbidden, "?");
        let text = Text::whole(report.add_file("input", text.as_str().into()), &text);
        let value = rule(self.context(roster, &report), &text);
        report.conclude(value).map(|(value, _)| value)
    }

    /// The index of a language that it has words in.
    pub fn language(&self, tag: &str) -> Option<usize> {
        let key = |tag: &str| tag.to_ascii_lowercase().replace('_', "-");
        self.model.words.languages.iter().position(|language| key(&language.tag) == key(tag))
    }

    /// A topic, such as `rob(john, bank)`, as the arguments that it is laid out in.
    pub fn topic(&self, roster: &Roster, text: &str) -> Result<Vec<Expr>, Diagnostics> {
        self.snippet(roster, text, |cx, text| cx.topic(text))
    }

    /// Reads a topic in which `_` may stand for any thing.
    pub fn topic_pattern(&self, roster: &Roster, text: &str) -> Result<Expr, Diagnostics> {
        self.snippet(roster, text, |cx, text| cx.topic_pattern(text))
    }

    /// Reads an act that the player may perform.
    pub fn player_act(&self, roster: &Roster, text: &str) -> Result<ActTemplate, Diagnostics> {
        self.snippet(roster, text, |cx, text| cx.player_act(text, &Scope::default()))
    }

    /// Reads an act that anyone may be the performer of.
    pub fn act(&self, roster: &Roster, text: &str) -> Result<ActTemplate, Diagnostics> {
        self.snippet(roster, text, |cx, text| cx.act(text, &Scope::default()))
    }

    /// Reads a pattern of acts.
    pub fn pattern(&self, roster: &Roster, text: &str) -> Result<Pattern, Diagnostics> {
        self.snippet(roster, text, |cx, text| cx.pattern(text, &mut Scope::default()))
    }

    /// Reads an effect that has no roles.
    pub fn effect(&self, roster: &Roster, text: &str) -> Result<Expr, Diagnostics> {
        self.snippet(roster, text, |cx, text| cx.effect(text, &Scope::default()))
    }

    /// Reads what a thing of this kind has as its `set`.
    pub fn settings(&self, roster: &Roster, kind: KindId, text: &str) -> Result<Expr, Diagnostics> {
        self.snippet(roster, text, |cx, text| {
            cx.effect(text, &Scope { has_subject: true, ..Scope::me(kind) })
        })
    }

    /// Reads an expression that has no roles, and gives its type too.
    pub fn question(&self, roster: &Roster, text: &str) -> Result<(Expr, Type), Diagnostics> {
        self.snippet(roster, text, |cx, text| cx.question(text))
    }

    /// The thing called `name`, if there is one.
    pub fn find(&self, roster: &Roster, name: &str) -> Option<Thing> {
        // Poses come by the thousand, and are nearly always spelt as declared.
        let spelt = roster.find(name).filter(|thing| thing.is_some());
        spelt.or_else(|| thing_called(&self.model, roster, name))
    }

    /// The thing called `name`, which must be of one of these kinds.
    pub fn thing(
        &self,
        roster: &Roster,
        name: &str,
        kinds: &[KindId],
    ) -> Result<Thing, Diagnostics> {
        self.snippet(roster, name, |cx, text| {
            let own = cx.thing(name).map(|thing| roster.get(thing).kind);
            let kind = own.and_then(|own| kinds.iter().find(|&&kind| cx.fits(own, kind)));
            if let (Some(own), None) = (own, kind) {
                let wanted: Vec<String> = kinds.iter().map(|&kind| cx.a_kind(kind)).collect();
                let message = format!(
                    "\"{name}\" is {}, and this needs {}",
                    cx.a_kind(own),
                    wanted.join(" or ")
                );
                return cx.report.add(Problem::Type, text.span(), message).refuse();
            }
            match cx.operand(
                &text.value,
                text.span(),
                &Scope::default(),
                *kind.or(kinds.first())?,
            )? {
                (Operand::Named(thing), _) => Some(thing),
                (Operand::Role(_), _) => None,
            }
        })
    }

    /// The character called `name`, whom a player must play.
    pub fn player(&self, roster: &Roster, name: &str) -> Result<Thing, Diagnostics> {
        let who = self.thing(roster, name, &[KindId::CHARACTER])?;
        self.snippet(roster, name, |cx, text| {
            let refuse = || {
                let hint = format!("declare <player is=\"{name}\"/>");
                cx.report
                    .add(Problem::Performer, text.span(), format!("\"{name}\" is not a player"))
                    .hint(hint)
                    .refuse()
            };
            self.model.is_player(who).then_some(who).or_else(refuse)
        })
    }

    /// Checks that one more thing can be called `name`.
    pub fn new_name(&self, roster: &Roster, name: &str) -> Result<(), Diagnostics> {
        self.snippet(roster, name, |cx, text| {
            cx.is_new_thing(&text.value, text.span()).then_some(())
        })
    }

    /// A move from a save, and the kinds of its pattern's variables. Without a pattern, its time is the caller's to keep.
    pub fn player_move(
        &self,
        on: Option<&str>,
        after: Tick,
        does: &str,
    ) -> Option<(Move, Vec<KindId>)> {
        let mut scope = Scope::default();
        let trigger = match on {
            Some(on) => Trigger::After(
                self.snippet(&self.roster, on, |cx, on| cx.pattern(on, &mut scope)).ok()?,
                after,
            ),
            None if after > 0 => Trigger::Every(after),
            None => Trigger::At(0),
        };
        let act = self.snippet(&self.roster, does, |cx, does| cx.move_act(does, &scope)).ok()?;
        Some((
            Move { trigger, act, on: on.map(Into::into), does: does.into() },
            scope.roles().iter().map(|role| role.kind).collect(),
        ))
    }

    /// The path and text of each of the scenario's own files, the first first.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.warnings.files().take(self.files)
    }

    /// Warnings that these actions of the player's can leave the director with no plan, each with how.
    pub fn unguarded(&self, actions: impl Iterator<Item = (ActionId, String)>) -> Diagnostics {
        let report = Report::default();
        self.warnings.files().for_each(|(name, text)| _ = report.add_file(name, text.into()));
        for (action, how) in actions {
            let name = &self.model.action(action).name;
            let usable = if self.spec.mediation.has_modes(action) {
                " that could be played then"
            } else {
                ""
            };
            let message = format!(
                "\"{name}\" can make the goals impossible, and has no failure mode{usable}: {how}"
            );
            let hint = "give the action an <instead>, or the director another way";
            report.add(Problem::Unguarded, self.action_spans[action.index()], message).hint(hint);
        }
        report.conclude(Some(())).map_or_else(|found| found, |((), found)| found)
    }
}
