//! Every act that someone could set out on: by a plan, a reaction, an event, a rule or the player.
//!
//! A condition rules a cast out only if it is false of facts that never change, so nothing that can
//! happen is missed.

mod knowing;

use crate::const_eval::Fixed;
use greenroom_agents::{NodeId, NodeOp};
use greenroom_runtime::compiled::Compiled;
use greenroom_world::{
    Act, ActTemplate, ActionId, Bindings, Expr, Fillings, HashSet, KindId, Role, Thing, Topic,
    TreeOp, World, limits,
};
use std::collections::BTreeSet;

/// There are more than the limit.
pub(crate) struct TooMany;

type Found<T = ()> = Result<T, TooMany>;

pub(crate) struct Castings<'a> {
    compiled: &'a Compiled,
    pub(crate) fixed: Fixed<'a>,
    pub(crate) acts: BTreeSet<Act>,

    /// How many acts and nodes it may look at.
    most: usize,
    nodes: HashSet<(NodeId, Bindings)>,
    /// Who has been told what, and by whom.
    told: HashSet<(Thing, Thing, Topic)>,
}

/// Each way to put one of each list in its slot.
fn product(
    first: Bindings,
    slots: impl IntoIterator<Item = (usize, Vec<Thing>)>,
) -> Found<Vec<Bindings>> {
    let casts = Fillings::new(first, slots);
    (casts.total() <= limits::WORDINGS).then(|| casts.collect()).ok_or(TooMany)
}

impl<'a> Castings<'a> {
    pub(crate) fn of(compiled: &'a Compiled, world: &'a World, most: usize) -> Found<Self> {
        let (acts, nodes, told) = Default::default();
        let mut found =
            Self { compiled, fixed: Fixed::new(compiled, world), acts, most, nodes, told };
        // What comes to be known can open any plan or rule, so it all goes round until nothing is new.
        loop {
            let before = (found.acts.len(), found.told.len());
            found.nodes.clear();
            found.opening();
            found.plans()?;
            found.player()?;
            found.director()?;
            found.talk()?;
            found.mistakes()?;
            found.follow_up()?;
            if before == (found.acts.len(), found.told.len()) {
                return Ok(found);
            }
        }
    }

    fn members(&self, kind: KindId) -> Vec<Thing> {
        self.compiled.roster.members(kind).to_vec()
    }

    /// Each way to fill these roles, from the slot `from` on.
    fn fillings(&self, first: Bindings, roles: &[Role], from: usize) -> Found<Vec<Bindings>> {
        product(
            first,
            roles.iter().enumerate().skip(from).map(|(slot, role)| (slot, self.members(role.kind))),
        )
    }

    fn add(&mut self, act: Act) -> Found {
        self.acts.insert(act);
        if self.acts.len() + self.nodes.len() > self.most { Err(TooMany) } else { Ok(()) }
    }

    /// Adds an act that is chosen only when its `when` holds.
    fn choose(&mut self, act: Act) -> Found {
        let when = self.compiled.model.action(act.action).when.as_ref();
        if self.fixed.may_hold(when, &act.cast) { self.add(act) } else { Ok(()) }
    }

    fn arguments(&self, args: &[Expr], scope: &Bindings, roles: &[Role]) -> Found<Vec<Bindings>> {
        let (schema, roster) = (&self.compiled.model.schema, &self.compiled.roster);
        let things = args.iter().enumerate().map(|(slot, arg)| {
            let mut things = self.fixed.things(arg, arg.root(), &scope.locals());
            things.retain(|&it| {
                it.is_none()
                    || roles
                        .get(slot)
                        .is_none_or(|role| schema.is_a(roster.get(it).kind, role.kind))
            });
            (slot, things)
        });
        product(Bindings::default(), things)
    }

    fn acts_of(&self, template: &ActTemplate, scope: &Bindings) -> Found<Vec<Act>> {
        let action = self.compiled.model.action(template.action);
        let casts = self.arguments(&template.args, scope, &action.roles)?.into_iter();
        let filled = casts.filter(|cast| cast.things().count() >= action.required());
        Ok(filled
            .map(|cast| Act {
                action: template.action,
                cast: cast.then(cast.things().count(), &Bindings::default()),
            })
            .collect())
    }

    fn plans(&mut self) -> Found {
        let (library, mut open) = (&self.compiled.library, Vec::new());
        let call = |this: &Self, plan: u32, args: &[Expr], scope: &Bindings| {
            let (plan, count) = (library.plan(plan), args.len());
            let casts = this.arguments(args, scope, &plan.roles)?.into_iter();
            Ok(casts
                .filter(move |cast| cast.things().count() == count)
                .map(|cast| (plan.root, cast)))
        };
        for who in self.members(KindId::CHARACTER) {
            for pursuit in &library.pursuits[self.compiled.roster.get(who).part as usize] {
                if self.fixed.may_hold(pursuit.when.as_ref(), &Bindings::of(who)) {
                    open.extend(call(self, pursuit.plan, &pursuit.args, &Bindings::of(who))?);
                }
            }
        }
        while let Some((id, scope)) = open.pop() {
            let node = library.node(id);
            let picks = node.picks.iter().map(|&(slot, kind)| (slot.into(), self.members(kind)));
            for scope in product(scope, picks)? {
                if !self.fixed.may_hold(node.when.as_ref(), &scope)
                    || !self.nodes.insert((id, scope))
                {
                    continue;
                }
                match &node.op {
                    NodeOp::Do(act) => self
                        .acts_of(act, &scope)?
                        .into_iter()
                        .try_for_each(|act| self.choose(act))?,
                    NodeOp::Call { plan, args } => open.extend(call(self, *plan, args, &scope)?),
                    _ => open.extend(library.children(id).iter().map(|&child| (child, scope))),
                }
            }
        }
        Ok(())
    }

    fn player(&mut self) -> Found {
        let compiled = self.compiled;
        let is_free = |it: &&ActionId| {
            compiled.rules.rule_of(**it).is_none()
                && compiled.rules.needs_a_reason.get(it.index()) != Some(&true)
        };
        let powers = compiled
            .model
            .players
            .iter()
            .flat_map(|it| it.may.iter().filter(is_free).map(move |&action| (it, action)));
        for (player, action) in powers {
            let casts =
                self.fillings(Bindings::of(player.thing), &compiled.model.action(action).roles, 1)?;
            casts.into_iter().try_for_each(|cast| self.add(Act { action, cast }))?;
        }
        Ok(())
    }

    fn director(&mut self) -> Found {
        let (model, spec) = (&self.compiled.model, &self.compiled.spec);
        let player = model.players.iter().filter(|it| !it.embodied).map(|it| it.thing);
        for event_spec in &spec.events {
            let event = model.action(event_spec.action);
            let things = |role: &Role| {
                let unseen = player.clone().filter(|_| role.kind == KindId::CHARACTER);
                self.members(role.kind).into_iter().chain(unseen).collect()
            };
            let mut casts = Vec::new();
            for filled in event.required()..=event.roles.len() {
                casts.extend(product(
                    Bindings::default(),
                    event.roles[..filled].iter().map(things).enumerate(),
                )?);
            }
            let is_sound = |cast: &Bindings| {
                cast.things().enumerate().all(|(at, it)| {
                    !cast.0[..at].contains(&it) || !self.fixed.world.is_character(it)
                })
            };
            casts.retain(|cast| {
                is_sound(cast) && self.fixed.may_hold(event_spec.trigger.as_ref(), cast)
            });
            casts
                .into_iter()
                .try_for_each(|cast| self.choose(Act { action: event_spec.action, cast }))?;
        }
        for (action, mark) in spec
            .stand_by
            .into_iter()
            .flat_map(|it| spec.posts.iter().map(move |post| (it, post.mark)))
        {
            let casts = product(
                Bindings::default(),
                [(0, self.members(KindId::CHARACTER)), (1, vec![mark])],
            )?;
            casts.into_iter().try_for_each(|cast| self.add(Act { action, cast }))?;
        }
        Ok(())
    }

    /// Adds each act again with a double in it, since it can be done with one, or be taken to be.
    fn mistakes(&mut self) -> Found {
        let (model, mut pairs) = (&self.compiled.model, BTreeSet::new());
        for guise in &model.guises {
            for scope in self.fillings(Bindings::default(), &guise.scope, 0)? {
                if guise.covers(model, self.fixed.world, scope.0[1])
                    && self.fixed.may_hold(guise.when.as_ref(), &scope)
                {
                    let taken =
                        self.fixed.things(&guise.seeming, guise.seeming.root(), &scope.locals());
                    pairs.extend(
                        taken.into_iter().flat_map(|it| [(scope.0[1], it), (it, scope.0[1])]),
                    );
                }
            }
        }
        for act in if pairs.is_empty() { BTreeSet::new() } else { self.acts.clone() } {
            let topic = model.topics.within(&act.cast).map(|it| model.topics.split(&it).1);
            let roles = model
                .action(act.action)
                .roles
                .iter()
                .filter(|it| !model.schema.is_a(it.kind, model.topics.kind) || topic.is_none());
            let within = topic
                .iter()
                .flat_map(|it| model.topics.head(it.head()))
                .flat_map(|head| &head.roles);
            let slots =
                act.cast.things().enumerate().filter(|(_, it)| model.topics.head(*it).is_none());
            for ((slot, thing), role) in slots.zip(roles.chain(within)) {
                for &(_, double) in pairs.range((thing, Thing::NONE)..=(thing, Thing(u32::MAX))) {
                    let mut cast = act.cast;
                    cast.0[slot] = double;
                    if model.schema.is_a(self.compiled.roster.get(double).kind, role.kind) {
                        self.add(Act { cast, ..act })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds what each act can lead to: the acts within it, reactions to it, and the director's answers.
    fn follow_up(&mut self) -> Found {
        let Compiled { model, library, spec, roster, .. } = self.compiled;
        for act in self.acts.clone() {
            self.witness(&act);
            let (action, mut next) =
                (model.action(act.action), Vec::<(&ActTemplate, Bindings)>::new());
            let picks = || {
                action
                    .play
                    .picks
                    .iter()
                    .map(|&(slot, kind)| (slot.into(), roster.members(kind).to_vec()))
            };
            for node in &action.play.nodes {
                if let TreeOp::Choice(offer) = &node.op {
                    for (index, answer) in offer.answers.iter().enumerate() {
                        let picks =
                            answer.pick.map(|(slot, kind)| (slot.into(), self.members(kind)));
                        product(act.cast, picks)?
                            .iter()
                            .try_for_each(|scope| self.add(offer.act(model, index, scope)))?;
                    }
                } else if let Some(effect) = node.op.effect().filter(|_| !model.topics.is_empty()) {
                    product(act.cast, picks())?
                        .iter()
                        .for_each(|scope| self.tell(Some(effect), scope, true));
                } else if let TreeOp::Do(errand, group) = &node.op {
                    let band = group.and_then(|group| action.event.as_ref()?.groups.get(group));
                    let members = band.map(|band| (band.slot.into(), self.members(band.kind)));
                    next.extend(
                        product(act.cast, picks().chain(members))?
                            .into_iter()
                            .map(|scope| (errand, scope)),
                    );
                }
            }
            next.extend(
                spec.event_spec(act.action)
                    .iter()
                    .flat_map(|it| &it.nudge)
                    .map(|it| (it, act.cast)),
            );
            if model.is_player(act.performer()) {
                next.extend(spec.mediation.modes_of(act.action).map(|mode| (&mode.act, act.cast)));
                for sent in spec.mediation.interceptions.iter().filter(|it| it.of == act.action) {
                    let scopes =
                        self.fillings(act.cast, &sent.scope, action.roles.len())?.into_iter();
                    next.extend(
                        scopes
                            .filter(|it| self.fixed.may_hold(sent.when.as_ref(), it))
                            .map(|it| (&sent.act, it)),
                    );
                }
            }
            for reaction in &library.reactions {
                let Some(bound) = reaction.on.bind(reaction.on.phase, &act, &Bindings::default())
                else {
                    continue;
                };
                let mut reactors = if bound.0[0].is_some() {
                    vec![bound.0[0]]
                } else {
                    self.members(KindId::CHARACTER)
                };
                reactors.retain(|&who| {
                    reaction.cast.iter().any(|it| it.covers(model, self.fixed.world, who))
                });
                let mut scopes = product(bound, [(0, reactors)])?;
                scopes.retain(|it| self.fixed.may_hold(reaction.when.as_ref(), it));
                for scope in scopes {
                    self.tell(reaction.effect.as_ref(), &scope, false);
                    next.extend(reaction.act.iter().map(|answer| (answer, scope)));
                }
            }
            for (template, scope) in next {
                self.acts_of(template, &scope)?.into_iter().try_for_each(|act| self.add(act))?;
            }
        }
        Ok(())
    }
}
