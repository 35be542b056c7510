//! Works out the interests. It follows a character's plans through every call, knowing of each role
//! only that it is the character themself, a certain thing, or anything of some kind.

use super::{BeliefRelevance, Interest, Subject, WrongPerformer};
use crate::{NodeId, NodeOp, PlanLibrary};
use alloc::{collections::BTreeSet, vec, vec::Vec};
use greenroom_world::{
    ActTemplate, ActionId, Asked, Asker, Branch, CueSpec, EffectOp, Expr, Family, FieldId, Gives,
    HasExpressions, HashSet, HistoryQuery, KindId, Map, Memory, Model, Op, OpId, Operand, Owner,
    Question, Role, Roster, Site, Sort, Thing, TopicOp, Type, limits,
};

/// After this many different castings of one plan, its roles are taken to be anything.
const CASTINGS_TOLD_APART: usize = 256;

impl BeliefRelevance {
    /// Works out who must keep track of what, and remember what, from the `sites` of all of a scenario's expressions.
    pub fn survey(
        model: &Model,
        library: &PlanLibrary,
        roster: &Roster,
        sites: &[Site],
    ) -> (Self, Memory, Vec<WrongPerformer>) {
        let parts = vec![Vec::new(); library.pursuits.len()];
        let relevance =
            Self { parts, in_any: vec![Vec::new(); model.schema.fields.len()], ..Self::default() };
        let (owner, wrong, questions, believer, is_named, outcomes) = Default::default();
        let mut survey = Survey {
            model,
            library,
            roster,
            relevance,
            owner,
            wrong,
            questions,
            believer,
            is_named,
            outcomes,
        };
        survey.note(Viewer::Everyone, FieldId::CLOSED, Who::Some(Subject::Any(KindId::DOOR)));
        sites.iter().for_each(|site| survey.site(site));
        survey.hiding_places();
        survey.walks();
        survey.reactions();
        survey.topics(sites);
        let mut surveyed = vec![false; library.pursuits.len()];
        for &who in roster.members(KindId::CHARACTER) {
            if !core::mem::replace(&mut surveyed[roster.get(who).part as usize], true) {
                survey.plans_of(who);
            }
        }
        survey.outcomes();
        survey.relevance.index(model, roster);
        survey.relevance.index_ranges(model, roster);
        let counted = (0..).map(ActionId).zip(&model.actions).filter(|(_, it)| it.is_recalled);
        let memory = Memory::new(counted.map(|(id, _)| id), survey.questions.into_iter().collect());
        (survey.relevance, memory, survey.wrong)
    }
}

/// What is known of a role before the story runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Who {
    /// Whoever's mind this is.
    Me,
    Some(Subject),
}

const NOBODY: Who = Who::Some(Subject::Named(Thing::NONE));

type Scope = [Who; limits::ROLES + limits::QUANTIFIERS];

fn scope_of(roles: impl IntoIterator<Item = Who>) -> Scope {
    let mut scope = [NOBODY; _];
    scope.iter_mut().zip(roles).for_each(|(slot, who)| *slot = who);
    scope
}

fn anything(roles: &[Role]) -> Scope {
    scope_of(roles.iter().map(|role| Who::Some(Subject::Any(role.kind))))
}

fn scope_at(site: &Site) -> Scope {
    picking(anything(site.roles), site.picks)
}

fn picking(mut scope: Scope, picks: &[(u8, KindId)]) -> Scope {
    for &(slot, kind) in picks {
        scope[usize::from(slot)] = Who::Some(Subject::Any(kind));
    }
    scope
}

/// Whose beliefs an expression reads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Viewer {
    Truth,
    /// Whoever's mind this is: the survey's owner, or everyone if it has none.
    Me,
    Part(u32),
    Talkers,
    Everyone,
}

struct Survey<'a> {
    model: &'a Model,
    library: &'a PlanLibrary,
    roster: &'a Roster,
    relevance: BeliefRelevance,
    owner: Thing,
    wrong: Vec<WrongPerformer>,
    questions: BTreeSet<(Asker, Question)>,
    /// The slot of whoever's beliefs are being read, if they are in one.
    believer: Option<u8>,
    /// The owner has been spoken of by name, which one who is spawned like them does not go by.
    is_named: bool,
    /// The relations that tasks set in a large cast, each with whose it is.
    outcomes: Vec<(FieldId, Who)>,
}

impl Survey<'_> {
    /// Notes what an expression reads, unless that depends on who comes to evaluate it.
    fn site(&mut self, site: &Site) {
        let (expr, scope) = (site.expr, scope_at(site));
        match site.owner {
            // These are followed from each character that has them.
            Owner::Plan | Owner::Reaction | Owner::Aim(_) => {}
            // Anyone may need to know what can be seen or heard through a way.
            Owner::Way => {
                let ends = scope_of([Who::Some(Subject::Any(KindId::PLACE)); 2]);
                self.expr(expr, &ends, Viewer::Everyone)
            }
            Owner::Rule if !site.is_argument => {
                self.expr(&expr.as_believed(), &scope, Viewer::Truth)
            }
            _ => self.expr(expr, &scope, Viewer::Truth),
        }
    }

    /// Anyone may need to know where a hiding place is.
    fn hiding_places(&mut self) {
        let set = &self.model.set;
        for &inside in &set.insides {
            let prop = Who::Some(Subject::Named(set.place(inside).carrier));
            self.note(Viewer::Everyone, FieldId::PLACE, prop);
        }
    }

    /// Whoever may be made to walk to something needs to know where it is.
    fn walks(&mut self) {
        for action in &self.model.actions {
            let missing = action.missing.iter().map(|(tree, _)| tree);
            let trees = [&action.play, &action.fails].into_iter().chain(missing);
            for (_, cue) in trees.flat_map(|tree| tree.cues()) {
                if let CueSpec::Walk { to } = cue {
                    self.walk_to(*to, &anything(&action.roles), Viewer::Everyone);
                }
            }
        }
        for player in self.model.players.iter().filter(|player| player.embodied) {
            let viewer = Viewer::Part(self.roster.get(player.thing).part);
            for action in player.may.iter().map(|&action| self.model.action(action)) {
                if let Some(at) = action.at {
                    self.walk_to(at, &anything(&action.roles), viewer);
                }
            }
        }
    }

    /// Those who talk keep track of whatever a goal, a task or an obstacle turns on, or a task changes.
    fn topics(&mut self, sites: &[Site]) {
        let (model, viewer) = (self.model, Viewer::Talkers);
        let aims: Vec<_> = sites.iter().filter(|it| matches!(it.owner, Owner::Aim(_))).collect();
        if model.topics.talkers.contains(&true) {
            self.note(viewer, FieldId::PLACE, Who::Some(Subject::Any(KindId::CHARACTER)));
            for head in &model.topics.heads {
                let Sort::Task(action) = head.sort else { continue };
                let (action, scope) = (model.action(action), anything(&head.roles));
                let obstacles = action.obstacles.iter().map(|it| &it.when);
                let exprs = action.when.iter().chain(&action.effect).chain(obstacles);
                exprs.for_each(|expr| self.expr(expr, &scope, viewer));
                action.at.into_iter().for_each(|at| self.walk_to(at, &scope, viewer));
            }
            for site in &aims {
                self.own(site, &scope_at(site), viewer);
            }
            for greenroom_world::Claim { fact, .. } in &model.topics.claims {
                self.note(viewer, fact.field, Who::Some(Subject::Named(fact.of)));
            }
        }
    }

    /// To tell of a task is to pass on what came of it. A relation has a fact for every pair, so in a large
    /// cast that is kept track of only if someone could read it.
    fn outcomes(&mut self) {
        let BeliefRelevance { common, of_talkers, parts, .. } = &self.relevance;
        let read = BTreeSet::from_iter(
            parts.iter().chain([common, of_talkers]).flatten().map(|it| it.field),
        );
        for (field, of) in core::mem::take(&mut self.outcomes) {
            if read.contains(&field) {
                self.note(Viewer::Talkers, field, of);
            }
        }
    }

    fn reactions(&mut self) {
        for reaction in &self.library.reactions {
            let mut scope = anything(&reaction.scope);
            scope[0] = Who::Me;
            for subject in &reaction.cast {
                (self.owner, self.is_named) = (subject.named().unwrap_or_default(), false);
                self.all_own(reaction, &scope);
                if let Some(act) = &reaction.act {
                    self.act(act, &scope);
                }
            }
        }
    }

    fn plans_of(&mut self, who: Thing) {
        let library = self.library;
        (self.owner, self.is_named) = (who, false);
        let (me, mut open) = (scope_of([Who::Me]), Vec::new());
        for pursuit in &library.pursuits[self.roster.get(who).part as usize] {
            self.all_own(pursuit, &me);
            open.push((pursuit.plan, self.args(&pursuit.args, &me)));
        }
        let (mut seen, mut castings) = (HashSet::default(), Map::<u32, usize>::default());
        while let Some((plan, mut scope)) = open.pop() {
            let count = castings.entry(plan).or_default();
            if *count > CASTINGS_TOLD_APART {
                scope = anything(&library.plan(plan).roles);
            }
            if seen.insert((plan, scope)) {
                *count += 1;
                self.node(library.plan(plan).root, scope, &mut open);
            }
        }
    }

    fn node(&mut self, id: NodeId, scope: Scope, calls: &mut Vec<(u32, Scope)>) {
        let node = self.library.node(id);
        let scope = picking(scope, &node.picks);
        self.all_own(node, &scope);
        match &node.op {
            NodeOp::Do(template) => {
                if let Who::Some(Subject::Named(performer)) = self.act(template, &scope) {
                    self.wrong.push(WrongPerformer { who: self.owner, node: id, performer });
                }
            }
            NodeOp::Call { plan, args } => calls.push((*plan, self.args(args, &scope))),
            _ => self.library.children(id).iter().for_each(|&child| self.node(child, scope, calls)),
        }
    }

    /// Notes what a mind reads in evaluating something of its own. Arguments are left to [`Self::args`].
    fn all_own(&mut self, owner: &impl HasExpressions, scope: &Scope) {
        owner.expressions(self.model).iter().for_each(|site| self.own(site, scope, Viewer::Me));
    }

    /// A character judges by their beliefs, but an effect is made on the truth.
    fn own(&mut self, site: &Site, scope: &Scope, viewer: Viewer) {
        if !site.is_argument {
            self.expr(site.expr, scope, if site.expr.is_effect() { Viewer::Truth } else { viewer });
        }
    }

    /// Gives the act's performer.
    fn act(&mut self, template: &ActTemplate, scope: &Scope) -> Who {
        let (action, scope) =
            (self.model.action(template.action), self.args(&template.args, scope));
        action.when.iter().for_each(|when| self.expr(when, &scope, Viewer::Me));
        // A full search works out effects on beliefs.
        if !self.library.summaries.is_empty() {
            action.effects().for_each(|effect| self.expr(effect, &scope, Viewer::Me));
        }
        if let Some(at) = action.at {
            self.walk_to(at, &scope, Viewer::Me);
        }
        scope[0]
    }

    fn args(&mut self, args: &[Expr], scope: &Scope) -> Scope {
        let mut cast = [NOBODY; _];
        for (slot, arg) in cast.iter_mut().zip(args) {
            *slot = self.op(&arg.ops, arg.root(), &mut { *scope }, Viewer::Me);
        }
        cast
    }

    fn walk_to(&mut self, target: Operand, scope: &Scope, viewer: Viewer) {
        let target = match target {
            Operand::Role(slot) => scope[usize::from(slot)],
            Operand::Named(thing) => self.named(thing),
        };
        self.note(viewer, FieldId::PLACE, target);
    }

    fn named(&mut self, thing: Thing) -> Who {
        let is_me = thing == self.owner && thing.is_some() && !self.roster.get(thing).in_crowd;
        self.is_named |= is_me;
        if is_me { Who::Me } else { Who::Some(Subject::Named(thing)) }
    }

    fn expr(&mut self, expr: &Expr, scope: &Scope, viewer: Viewer) {
        self.op(&expr.ops, expr.root(), &mut { *scope }, viewer);
    }

    /// Notes what an op reads, and gives the thing that it comes to, if it comes to a thing.
    fn op(&mut self, ops: &[Op], at: OpId, scope: &mut Scope, viewer: Viewer) -> Who {
        let mut visit = |survey: &mut Self, at: OpId| survey.op(ops, at, scope, viewer);
        let op = ops[at as usize];
        match op {
            Op::Const(value) => self.named(value.thing()),
            Op::Local(slot) => scope[usize::from(slot)],
            Op::Pair { field, a, b } => {
                let (of, to) = (visit(self, a), visit(self, b));
                let is_toward_me = self.is_viewer(ops, b, to, viewer);
                // Nobody is wrong about their own relations, and a mutual one is each one's own.
                if !(self.is_believer(ops, a)
                    || is_toward_me && self.model.schema.field(field).is_mutual())
                {
                    self.note_some(viewer, field, of, is_toward_me);
                }
                let ty = self.model.schema.field(field).ty;
                if let Type::Thing(kind) = ty { Who::Some(Subject::Any(kind)) } else { NOBODY }
            }
            Op::Recall { how, phase, action, args } => {
                let mut asked = self.asked(ops, args, scope, viewer);
                for (asked, role) in asked.iter_mut().zip(&self.model.action(action).roles) {
                    if matches!(*asked, Asked::Kind(kind) if self.model.schema.is_a(role.kind, kind))
                    {
                        *asked = Asked::Anything;
                    }
                }
                let question = Question::new(action, phase, &asked);
                let askers = match viewer {
                    _ if how == HistoryQuery::Doing => Vec::new(),
                    Viewer::Truth => vec![Asker::Truth],
                    Viewer::Me if self.owner.is_some() => {
                        vec![Asker::Part(self.roster.get(self.owner).part)]
                    }
                    Viewer::Part(part) => vec![Asker::Part(part)],
                    Viewer::Talkers => {
                        let parts =
                            (0..).zip(&self.model.topics.talkers).filter(|(_, talks)| **talks);
                        parts.map(|(part, _)| Asker::Part(part)).collect()
                    }
                    Viewer::Me | Viewer::Everyone => vec![Asker::Everyone],
                };
                self.questions.extend(askers.into_iter().map(|asker| (asker, question)));
                NOBODY
            }
            Op::If(Branch { test, then, otherwise }) => {
                let [_, then, otherwise] = [test, then, otherwise].map(|at| visit(self, at));
                if then == otherwise { then } else { Who::Some(Subject::Any(KindId::THING)) }
            }
            Op::Over { slot, kind, body, .. } | Op::Effect(EffectOp::Each { slot, kind, body }) => {
                scope[usize::from(slot)] = Who::Some(Subject::Any(kind));
                self.op(ops, body, scope, viewer);
                if matches!(op.describe().gives, Gives::Is(Type::Thing(_))) {
                    Who::Some(Subject::Any(kind))
                } else {
                    NOBODY
                }
            }
            Op::Believes { who, body: read }
            | Op::Knows { who, fact: read }
            | Op::Effect(EffectOp::Tell { from: who, fact: read, .. }) => {
                let believer = match visit(self, who) {
                    Who::Me => Viewer::Me,
                    Who::Some(Subject::Named(who)) => Viewer::Part(self.roster.get(who).part),
                    Who::Some(Subject::Any(_)) => Viewer::Everyone,
                };
                for other in op.operands().filter(|&it| it != who) {
                    visit(self, other);
                }
                // What someone tells of themself becomes another's belief.
                let slot = if let Op::Local(slot) = ops[who as usize] { Some(slot) } else { None };
                let slot = slot.filter(|_| !matches!(op, Op::Effect(_)));
                let outer = core::mem::replace(&mut self.believer, slot);
                let thing = self.op(ops, read, scope, believer);
                self.believer = outer;
                thing
            }
            Op::Effect(
                EffectOp::Assign { fact, value } | EffectOp::Increase { fact, by: value },
            ) if viewer == Viewer::Talkers && self.model.topics.is_crowded => {
                let Op::Pair { field, a, b } = ops[fact as usize] else {
                    return self.described(ops, op, scope, viewer);
                };
                let [of, ..] = [a, b, value].map(|at| visit(self, at));
                self.outcomes.push((field, of));
                NOBODY
            }
            Op::Not(_) | Op::And(..) | Op::Or(..) | Op::Same(..) | Op::Compare(..) => {
                self.described(ops, op, scope, viewer)
            }
            Op::Arith(..) | Op::Abs(_) | Op::Random(_) | Op::Topic(_) | Op::Effect(_) => {
                self.described(ops, op, scope, viewer)
            }
            Op::Get { .. } | Op::Call(..) | Op::Also(..) | Op::Text(_) => {
                self.described(ops, op, scope, viewer)
            }
        }
    }

    /// Whether an op is the very role that the `believes` around it has.
    fn is_believer(&self, ops: &[Op], at: OpId) -> bool {
        self.believer.is_some_and(|slot| ops[at as usize] == Op::Local(slot))
    }

    /// Whether an op, which comes to `who`, is sure to be whoever's beliefs are being read.
    fn is_viewer(&self, ops: &[Op], at: OpId, who: Who, viewer: Viewer) -> bool {
        self.is_believer(ops, at) || (who == Who::Me && viewer == Viewer::Me && !self.is_named)
    }

    /// Notes what a pattern's arguments read, and gives what each could come to.
    fn asked(&mut self, ops: &[Op], at: OpId, scope: &mut Scope, viewer: Viewer) -> Vec<Asked> {
        if let Op::Topic(TopicOp::Then(first, rest)) = ops[at as usize] {
            return [first, rest]
                .into_iter()
                .flat_map(|it| self.asked(ops, it, scope, viewer))
                .collect();
        }
        vec![match self.op(ops, at, scope, viewer) {
            _ if ops[at as usize] == Op::Topic(TopicOp::Anything) => Asked::Ignored,
            who if self.is_viewer(ops, at, who, viewer) => Asked::Me,
            Who::Me | NOBODY | Who::Some(Subject::Any(KindId::THING)) => Asked::Anything,
            Who::Some(Subject::Named(thing)) => Asked::Named(thing),
            Who::Some(Subject::Any(kind)) => Asked::Kind(kind),
        }]
    }

    /// Does [`Self::op`]'s work for an op whose description says all that matters.
    fn described(&mut self, ops: &[Op], op: Op, scope: &mut Scope, viewer: Viewer) -> Who {
        let description = op.describe();
        for operand in op.operands() {
            let of = self.op(ops, operand, scope, viewer);
            // Nobody is wrong about their own properties.
            let is_own = matches!(op, Op::Get { .. }) && self.is_believer(ops, operand);
            description
                .field
                .into_iter()
                .filter(|_| !is_own)
                .for_each(|field| self.note(viewer, field, of));
        }
        let ty = match description.gives {
            Gives::Is(ty) => ty,
            Gives::Field(field) => self.model.schema.field(field).ty,
            Gives::Operand(_) | Gives::Either(_) | Gives::Untyped => Type::Nothing,
        };
        if let Type::Thing(kind) = ty { Who::Some(Subject::Any(kind)) } else { NOBODY }
    }

    fn note(&mut self, viewer: Viewer, field: FieldId, of: Who) {
        self.note_some(viewer, field, of, false);
    }

    fn note_some(&mut self, viewer: Viewer, field: FieldId, of: Who, is_toward_me: bool) {
        let subject = match of {
            Who::Me if viewer == Viewer::Me => return,
            Who::Me => Subject::Any(KindId::CHARACTER),
            Who::Some(subject) => subject,
        };
        let family = match subject {
            Subject::Named(thing) => self.roster.get(thing).family,
            Subject::Any(kind) => self.model.schema.kind(kind).family,
        };
        // A prop's place and its holder are seen together. Nothing else but a character ever moves.
        let fields: &[FieldId] = match (field, family) {
            (FieldId::PLACE | FieldId::HOLDER, Family::Prop | Family::Thing) => {
                &[FieldId::PLACE, FieldId::HOLDER]
            }
            (FieldId::PLACE, Family::Place | Family::Mark | Family::Door | Family::World) => &[],
            // It shows on sight.
            _ if Some(field) == self.model.inert => &[field, FieldId::PLACE],
            _ => &[field],
        };
        let list = match viewer {
            Viewer::Truth => return,
            Viewer::Me if self.owner.is_some() => {
                &mut self.relevance.parts[self.roster.get(self.owner).part as usize]
            }
            Viewer::Part(part) => &mut self.relevance.parts[part as usize],
            Viewer::Talkers => &mut self.relevance.of_talkers,
            Viewer::Me | Viewer::Everyone => &mut self.relevance.common,
        };
        list.extend(fields.iter().map(|&field| Interest { field, subject, is_toward_me }));
    }
}
