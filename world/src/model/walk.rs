//! The walk over all of a scenario's expressions, and the model's part in it.
//!
//! Each struct that holds an expression is taken apart with no `..`, so that a new field does not
//! compile until it is either visited or passed over by name.

use crate::{
    ActTemplate, Action, ActionId, Aim, Answer, Calendar, Candidate, Conversation, CueSpec,
    Deadline, Destination, EventShape, Expr, Guise, Head, KindId, Line, LineId, Means, Model,
    Moment, Obstacle, Offer, Period, Role, RoleGroup, Scene, Sort, Test, Thing, Tree, TreeOp, Way,
};
use alloc::vec::Vec;

/// Binds the fields of a struct that hold expressions, as a `let` with no `..` does. The others are listed last.
///
/// A field that is in neither list does not compile. The compiler may call it "inaccessible": add it to one of them.
#[macro_export]
macro_rules! take_apart {
    ($name:ident { $($field:ident),+ } = $value:expr, passing over $($other:ident),+) => {
        let $name { $($field,)+ $($other: _,)+ } = $value;
    };
}

/// The part of a scenario that an expression is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// An action's own `when`, `succeeds` or `effect`.
    Action(ActionId),
    /// The tree that plays an action, or the condition of one of its groups.
    Play(ActionId),
    /// The tree for an action's approach or failure, or the condition for taking up a conversation.
    Staging(ActionId),
    /// An obstacle to an action.
    Obstacle(ActionId),
    /// A character's goal, by its head.
    Aim(Thing),
    /// A way between two places. Its scope is those places.
    Way,
    /// A guise.
    Guise,
    /// A line. Its scope is that of the element that it is written in, which only the compiler knows.
    Line(LineId),
    /// A scene.
    Scene,
    /// A node of a plan, or a character's pursuit of one.
    Plan,
    /// A reaction.
    Reaction,
    /// An event's cost, trigger, parts or nudge.
    Event,
    /// The condition for being primed for a role in an event.
    Casting,
    /// A goal of the director's, or something that it must never allow.
    Goal,
    /// A failure mode or an interception.
    Mediation,
    /// A rule of talk. It is evaluated on the speaker's beliefs.
    Rule,
    /// An ending.
    Ending,
    /// A run of acts, in a `<pattern>` or in a test.
    Pattern,
    /// Part of the opening state. Its scope is `me`, which may be anything.
    Given,
    /// A test's opening state, moves or expectations. An effect's scope is as for [`Self::Given`].
    Test,
}

/// An expression, and where in its scenario it stands.
#[derive(Clone, Copy, Debug)]
pub struct Site<'a> {
    /// The expression.
    pub expr: &'a Expr,
    /// What it is written in.
    pub owner: Owner,
    /// The roles that it can name, where its owner keeps a list of them.
    pub roles: &'a [Role],
    /// The further slots that it can name, each with its kind.
    pub picks: &'a [(u8, KindId)],
    /// Whether it is an argument of an act or of a call.
    pub is_argument: bool,
}

/// Anything that holds expressions.
pub trait HasExpressions {
    /// Adds each of its expressions to `walk`.
    fn walk<'a>(&'a self, walk: &mut Walk<'a>);

    /// Each of its expressions. `model` is that of its scenario.
    fn expressions<'a>(&'a self, model: &'a Model) -> Vec<Site<'a>> {
        let mut walk =
            Walk { model, sites: Vec::new(), owner: Owner::Given, roles: &[], picks: &[] };
        self.walk(&mut walk);
        walk.sites
    }
}

/// Collects [`Site`]s. Each is given the owner and the scope that were last entered.
pub struct Walk<'a> {
    model: &'a Model,
    sites: Vec<Site<'a>>,
    owner: Owner,
    roles: &'a [Role],
    picks: &'a [(u8, KindId)],
}

impl<'a> Walk<'a> {
    /// Begins on an owner whose expressions can name these roles.
    pub fn enter(&mut self, owner: Owner, roles: &'a [Role]) -> &mut Self {
        (self.owner, self.roles, self.picks) = (owner, roles, &[]);
        self
    }

    /// Begins on an owner whose expressions can name the roles of an action.
    pub fn enter_action(&mut self, owner: Owner, action: ActionId) -> &mut Self {
        self.enter(owner, &self.model.action(action).roles)
    }

    /// Says what further slots the next expressions can name.
    pub fn picking(&mut self, picks: &'a [(u8, KindId)]) -> &mut Self {
        self.picks = picks;
        self
    }

    /// Adds conditions, values or effects.
    pub fn add(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> &mut Self {
        self.push(exprs, false)
    }

    /// Adds the arguments of a call.
    pub fn arguments(&mut self, args: &'a [Expr]) -> &mut Self {
        self.push(args, true)
    }

    /// Adds the arguments of acts.
    pub fn acts(&mut self, acts: impl IntoIterator<Item = &'a ActTemplate>) -> &mut Self {
        acts.into_iter().fold(self, |walk, ActTemplate { args, action: _ }| walk.arguments(args))
    }

    /// Adds what comes of missing a deadline.
    pub fn deadline(&mut self, deadline: &'a Option<Deadline>) -> &mut Self {
        self.add(deadline.iter().flat_map(|Deadline { effect, at: _ }| effect))
    }

    fn tree(&mut self, tree: &'a Tree) -> &mut Self {
        let ops = tree.nodes.iter().map(|node| &node.op);
        let acts = ops.filter_map(|op| if let TreeOp::Do(act, _) = op { Some(act) } else { None });
        self.picking(&tree.picks).add(tree.checks()).acts(acts)
    }

    fn push(&mut self, exprs: impl IntoIterator<Item = &'a Expr>, is_argument: bool) -> &mut Self {
        let Self { owner, roles, picks, .. } = *self;
        let site = |expr| Site { expr, owner, roles, picks, is_argument };
        self.sites.extend(exprs.into_iter().map(site));
        self
    }

    fn action(&mut self, id: ActionId, action: &'a Action) {
        take_apart!(
            Action {
                roles, when, succeeds, effect, play, approach, fails, missing, obstacles, event
            } = action,
            passing over name, at, partners, channels, interruptible, loudness, is_background,
            last_word, is_recalled, is_answer, is_pattern, priority, takes, fails_in
        );
        self.enter(Owner::Action(id), roles).add(when).add(succeeds).add(effect);
        self.enter(Owner::Play(id), roles).tree(play);
        self.enter(Owner::Staging(id), roles).tree(approach).tree(fails);
        missing.iter().for_each(|(tree, _)| _ = self.tree(tree));
        if let Some(EventShape { groups, conversation, required: _ }) = event.as_deref() {
            self.add(conversation.iter().flat_map(|Conversation { ready, venue: _ }| ready));
            let tests =
                groups.iter().flat_map(|RoleGroup { when, name: _, slot: _, kind: _ }| when);
            self.enter(Owner::Play(id), roles).add(tests);
        }
        for Obstacle { when, opens, fails, head: _, conjunct: _, known_to: _ } in obstacles {
            self.enter(Owner::Obstacle(id), roles).add([when]);
            opens.iter().for_each(|(_, args)| _ = self.arguments(args));
            fails.iter().for_each(|(tree, _)| _ = self.tree(tree));
        }
    }

    fn head(&mut self, thing: Thing, head: &'a Head) {
        let Head { roles, sort, name: _, interest: _, values: _, is_secret: _, forget: _ } = head;
        let Sort::Goal(aim) = sort else { return };
        let Aim { done, importance, deadline, means } = &**aim;
        self.enter(Owner::Aim(thing), roles).add(done).add(importance).deadline(deadline);
        for Means { act, picks, when, known_to: _ } in means {
            self.picking(picks).add(when).acts([act]);
        }
    }
}

impl HasExpressions for Model {
    fn walk<'a>(&'a self, walk: &mut Walk<'a>) {
        take_apart!(
            Model { set, actions, lines, topics, guises, calendar } = self,
            passing over ticks_per_second, schema, pronouns, cue_names, signal_lists, body_params,
            players, inert, words, recorded, memory
        );
        (0..).map(ActionId).zip(actions).for_each(|(id, action)| walk.action(id, action));
        topics.things().for_each(|(thing, head)| walk.head(thing, head));
        for way in &set.ways {
            take_apart!(
                Way { sight, muffles } = way,
                passing over places, mouths, half, squeeze, length, see_through, door
            );
            walk.enter(Owner::Way, &[]).add(sight.as_deref()).add(muffles.as_deref());
        }
        for (id, line) in (0..).map(LineId).zip(lines) {
            take_apart!(
                Line { when, values } = line,
                passing over id, hash, by, to, manner, pieces, tags, is_built_in, text, has_choices, has_order
            );
            walk.enter(Owner::Line(id), &[]).add(when).add(values);
        }
        for Guise { scope, seeming, when, only: _, common: _, by: _ } in guises {
            walk.enter(Owner::Guise, scope).add(when).add([seeming]);
        }
        let Calendar { scenes, clock: _, field: _, deadlines: _ } = calendar;
        for Scene { when, effect, name: _, word: _, skip: _, lines: _ } in scenes {
            walk.enter(Owner::Scene, &[]).add(when).add(effect);
        }
    }
}

impl TreeOp {
    /// The conditions, values and effects that this node evaluates.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let (mut one, mut weights, mut asked) = (None, &[][..], &[][..]);
        let (mut candidates, mut ports) = (&[][..], &[][..]);
        match self {
            Self::Check(test) | Self::Gate { test, wants: _, watched: _, otherwise: _ } => {
                match test {
                    Test::World(expr) => one = Some(expr),
                    Test::Board(_) => {}
                }
            }
            Self::Raise { moment, slot: _, name: _ } => match moment {
                Moment::When(expr) => one = Some(expr),
                Moment::After(_) | Moment::End => {}
            },
            Self::Until(expr) => one = Some(expr),
            Self::Converse { goes_on } => one = goes_on.as_ref(),
            Self::Random(own) => weights = own,
            Self::Select(_, own) => candidates = own,
            Self::Effect(_) | Self::Passage(_) => one = self.effect(),
            Self::Leap(leap) => match leap.destination() {
                Some(Destination::Named(name)) => one = Some(name),
                Some(Destination::Fixed(_)) | None => {}
            },
            Self::Wait(Period::Milliseconds(port)) => one = port.expr(),
            Self::Cue { spec: CueSpec::Custom { args, .. }, who: _, signals: _ } => ports = args,
            Self::Dialogue(_) | Self::Join(_) => {}
            Self::Choice(offer) => {
                take_apart!(Offer { answers } = &**offer, passing over who, among, timeout, default, may_lapse, shows_closed, talk);
                asked = answers;
            }
            Self::Sequence(_) | Self::Fallback(_) | Self::Branch { reactive: _ } => {}
            Self::Parallel { successes: _, failures: _ } | Self::ParallelAll { failures: _ } => {}
            Self::Switch { variable: _, cases: _ } | Self::TryCatch { on_halt: _ } => {}
            Self::Graph { start: _, links: _ } | Self::Loop { on: _, times: _ } => {}
            Self::Each { list: _, item: _, numbers: _, if_empty: _ } | Self::Once { skips: _ } => {}
            Self::Recast(_) | Self::KeepRunning | Self::Timeout(_) | Self::Delay(_) => {}
            Self::Updated { slot: _, otherwise: _ } | Self::After(_) | Self::Listen => {}
            Self::Always(_) | Self::Run(_) | Self::Wait(_) | Self::Signal(_) | Self::Await(_) => {}
            Self::Do(_, _) | Self::Meet { name: _, who: _, with: _ } => {}
            Self::Cue { who: _, spec: _, signals: _ } => {}
        }
        let asked = asked.iter().flat_map(|Answer { when, cost, action: _, label: _, pick: _ }| {
            when.iter().chain(cost)
        });
        let candidates = candidates
            .iter()
            .flat_map(|Candidate { when, showings, complexity: _ }| when.iter().chain(showings));
        let ports = ports.iter().filter_map(|(_, port)| port.expr());
        one.into_iter().chain(weights.iter().flatten()).chain(asked).chain(candidates).chain(ports)
    }
}
