//! What acts, events and the game hold, and the rules for who gives way to whom.
//!
//! An act that outranks another of the same performer takes only the channels that it needs. The
//! other goes on if it is using none of them, and has them back afterwards.

use crate::{
    acts::{ActTable, Running},
    event_casts::EventCasts,
    executor::RunningLeaf,
    tree_state::TreeStates,
};
use alloc::collections::BTreeSet;
use greenroom_world::{
    Act, ActKey, Channels, Claims, Company, Family, Hold, Model, Rank, Thing, TreeOp, World,
};
use slotmap::Key;

/// A wish to take some channels of a thing from whatever holds them.
#[derive(Clone, Copy)]
pub(crate) struct Demand {
    pub(crate) thing: Thing,
    pub(crate) channels: Channels,
    pub(crate) rank: Rank,
    pub(crate) priority: i32,
    /// The outermost event that it is made within, or else no act.
    pub(crate) family: ActKey,
    /// The thing is a character who is wanted for somebody else's act.
    pub(crate) is_for_partner: bool,
}

impl Demand {
    /// An act's demand for its own performer, outside any event.
    #[inline]
    pub(crate) fn for_performer(model: &Model, act: &Act, rank: Rank) -> Self {
        let action = model.action(act.action);
        let (channels, priority) = (action.channels, action.priority);
        Self { channels, rank, priority, ..Self::for_event(act.performer()) }
    }

    /// The director's demand for the whole of a character.
    #[inline]
    pub(crate) fn for_event(thing: Thing) -> Self {
        let (channels, rank, family) = (Channels::ALL, Rank::Director, ActKey::null());
        Self { thing, channels, rank, priority: 0, family, is_for_partner: false }
    }
}

/// Every claim, with the events and the game that are behind some of them.
#[derive(Clone, Default)]
pub(crate) struct Holdings {
    pub(crate) claims: Claims,
    pub(crate) events: EventCasts,
    /// Those whom the game has.
    pub(crate) game_held: BTreeSet<Thing>,
}

impl Holdings {
    /// Whether all that hold what is demanded would give way.
    #[inline(always)]
    pub(crate) fn can_take(&self, model: &Model, acts: &ActTable, demand: Demand) -> bool {
        let is_free = self.claims.holds(demand.thing, demand.channels).next().is_none();
        (is_free && demand.rank != Rank::Director) || self.would_yield(model, acts, demand)
    }

    fn would_yield(&self, model: &Model, acts: &ActTable, demand: Demand) -> bool {
        let mut holds = self.claims.holds(demand.thing, demand.channels);
        if demand.rank != Rank::Director {
            return holds.all(|hold| yields(model, acts, hold, demand));
        }
        // A conversation that no event began gives way by its rank, as any act does.
        let family = self.events.family_of(demand.thing).filter(|&it| it != demand.family);
        family.is_none_or(|it| model.action(acts[it].act.action).is_host())
            && holds.all(|hold| {
                self.is_idling(hold)
                    || (family.is_none() && self.events.is_event(hold.act))
                    || yields(model, acts, hold, demand)
            })
    }

    /// Whether an act could have one of its partners.
    pub(crate) fn is_available(
        &self,
        model: &Model,
        world: &World,
        acts: &ActTable,
        key: ActKey,
        thing: Thing,
    ) -> bool {
        let Running { act, rank, .. } = &acts[key];
        if world.def(thing).family == Family::Mark {
            return self.claims.seated(thing) < model.set.marks[&thing].room;
        }
        let demand = Demand {
            thing,
            channels: channels(model, world, act, thing),
            family: self.events.family(key),
            is_for_partner: world.is_character(thing),
            ..Demand::for_performer(model, act, *rank)
        };
        // A player cannot take up again what they were doing, as a mind does, so another player waits for it.
        // One who is after a player gives way, or two might wait for each other.
        let is_their_own = |hold: &Hold| {
            let theirs = acts.get(hold.act).filter(|_| hold.rank == Rank::Player);
            theirs.is_some_and(|it| {
                it.has_partners || !partners(model, world, &it.act).any(|it| model.is_player(it))
            })
        };
        let waits = *rank == Rank::Player
            && model.is_player(act.performer())
            && model.is_player(thing)
            && self.claims.holds(thing, demand.channels).any(is_their_own);
        !waits && self.can_take(model, acts, demand)
    }

    /// The director's acts outside any event only fill in time.
    pub(crate) fn is_idling(&self, hold: &Hold) -> bool {
        hold.rank == Rank::Director && !self.events.is_within_event(hold.act)
    }

    /// An act that must be cancelled before `hold` can have these channels.
    pub(crate) fn in_the_way(
        &self,
        model: &Model,
        acts: &ActTable,
        thing: Thing,
        channels: Channels,
        hold: Hold,
    ) -> Option<ActKey> {
        let is_apart = |other: &Hold| {
            model.action(acts[other.act].act.action).is_host()
                && self.events.family(other.act) != self.events.family(hold.act)
        };
        let can_stay = |other: &Hold| {
            hold.performs_for.is_some() && self.can_lend(model, &acts[other.act], other, channels)
                || hold.rank == Rank::Director
                    && self.events.is_event(other.act)
                    && !is_apart(other)
        };
        self.claims.holds(thing, channels).find(|other| !can_stay(other)).map(|other| other.act)
    }

    /// The acts that have a claim on a thing, once for each channel.
    pub(crate) fn acts_on(&self, thing: Thing) -> impl Iterator<Item = ActKey> {
        let holds = self.claims.holds(thing, Channels::ALL);
        holds.filter(|hold| hold.rank != Rank::Game).map(|hold| hold.act)
    }

    /// The act that `who` performs and that has their legs.
    pub(crate) fn act_afoot(&self, acts: &ActTable, who: Thing) -> Option<ActKey> {
        let key = self.claims.holds(who, Channels::LEGS).next()?.act;
        (acts.get(key)?.act.performer() == who).then_some(key)
    }

    /// Whether an act can go on without these channels. It always needs its legs, to stay where it is.
    fn can_lend(&self, model: &Model, running: &Running, hold: &Hold, channels: Channels) -> bool {
        let (action, who) = (model.action(running.act.action), running.act.performer());
        let uses = |needs: Channels| needs.shared_with(channels) != Channels::NONE;
        let is_cued = |&RunningLeaf { node, cue }| {
            matches!(&running.tree(model).nodes[node as usize].op,
                TreeOp::Cue { who: cued, spec, .. }
                    if !cue.is_null() && cued.of(&running.act.cast) == who && uses(spec.channels(action.channels)))
        };
        hold.performs_for.is_some()
            && !self.is_idling(hold)
            && !uses(action.channels.shared_with(Channels::LEGS))
            && self
                .claims
                .holds(who, Channels::ALL.without(channels))
                .any(|kept| kept.act == hold.act)
            && !running.leaves.iter().any(is_cued)
    }

    /// The channels of an act's performer that another act has taken over.
    pub(crate) fn lent(&self, model: &Model, key: ActKey, act: &Act) -> Channels {
        let is_lent =
            |one: &Channels| self.claims.holds(act.performer(), *one).any(|hold| hold.act != key);
        let lent = each_channel().filter(is_lent);
        lent.fold(Channels::NONE, Channels::with).shared_with(model.action(act.action).channels)
    }

    /// Returns the channels that are free to the acts that lent them, and prompts those acts' trees.
    #[inline(never)]
    pub(crate) fn give_back(
        &mut self,
        model: &Model,
        acts: &ActTable,
        trees: &mut TreeStates,
        who: Thing,
    ) {
        for one in each_channel() {
            let own = self.claims.holds(who, one).find(|hold| hold.performs_for.is_some()).copied();
            if let Some(hold) = own
                && self.claims.take_free(
                    who,
                    model.action(acts[hold.act].act.action).channels,
                    hold,
                )
            {
                trees.prompt(hold.act);
            }
        }
    }

    /// Gives an act from a save the claims that it had.
    pub(crate) fn restore(
        &mut self,
        model: &Model,
        world: &World,
        key: ActKey,
        running: &Running,
        lent: Channels,
    ) {
        let (act, hold) = (&running.act, hold_of(model, world, key, running));
        if !model.is_unseen(act.performer()) {
            let kept = model.action(act.action).channels.without(lent);
            self.claims.take(act.performer(), kept, hold);
        }
        for thing in partners(model, world, act).filter(|_| running.has_partners) {
            let hold = on_a_partner(model, world, (act, thing), hold);
            match world.def(thing).family {
                Family::Mark => self.claims.sit(thing),
                // An act that it has asked for may have them.
                _ if model.action(act.action).is_host() => {
                    _ = self.claims.take_free(thing, channels(model, world, act, thing), hold)
                }
                _ => self.claims.take(thing, channels(model, world, act, thing), hold),
            }
        }
    }

    /// Gives an event or a conversation its company, on the channels that are free.
    pub(crate) fn engage(
        &mut self,
        model: &Model,
        world: &World,
        acts: &ActTable,
        key: ActKey,
        company: Company,
    ) {
        let characters = company.characters.clone();
        self.events.engage(key, company);
        characters.into_iter().for_each(|who| self.rejoin(model, world, acts, who));
    }

    /// Gives a character back to the event or the conversation that has them, if one does.
    #[inline]
    pub(crate) fn rejoin(&mut self, model: &Model, world: &World, acts: &ActTable, who: Thing) {
        let Some(key) = self.events.event_of(who) else { return };
        match acts.get(key).map(|it| (it, model.action(it.act.action))) {
            Some((running, action)) if action.is_host() => {
                let hold = hold_of(model, world, key, running);
                self.claims.take_free(
                    who,
                    action.channels,
                    if who == running.act.performer() {
                        hold
                    } else {
                        on_a_partner(model, world, (&running.act, who), hold)
                    },
                )
            }
            _ => self.claims.take_free(who, Channels::ALL, event_hold(key)),
        };
    }

    pub(crate) fn give_to_game(&mut self, who: Thing) {
        let (act, rank) = (ActKey::null(), Rank::Game);
        let hold = Hold { act, performs_for: None, rank, joint: false, firm: false };
        self.claims.take(who, Channels::ALL, hold);
        self.game_held.insert(who);
    }

    pub(crate) fn take_from_game(&mut self, who: Thing) {
        self.game_held.remove(&who);
        self.claims.release(who, ActKey::null());
    }
}

/// Between equal ranks, the actions' priorities decide if they differ.
#[inline]
fn yields(model: &Model, acts: &ActTable, hold: &Hold, demand: Demand) -> bool {
    let own = acts.get(hold.act).map_or(0, |running| model.action(running.act.action).priority);
    if demand.rank.level() == hold.rank.level() && demand.priority != own {
        demand.priority > own && !hold.firm
    } else {
        hold.yields_to(demand.rank, demand.is_for_partner)
    }
}

fn each_channel() -> impl Iterator<Item = Channels> {
    (0..Channels::NAMES.len()).map(Channels::one)
}

/// Those whom an act claims on arrival, each once.
pub(crate) fn partners<'a>(
    model: &'a Model,
    world: &'a World,
    act: &'a Act,
) -> impl Iterator<Item = Thing> + 'a {
    let listed = &model.action(act.action).partners;
    let claimable = move |thing: Thing| {
        thing != act.performer()
            && !model.is_unseen(thing)
            && matches!(
                world.def(thing).family,
                Family::Character | Family::Prop | Family::Door | Family::Mark
            )
    };
    listed.iter().enumerate().filter_map(move |(index, partner)| {
        let thing = partner.of(&act.cast);
        (claimable(thing) && listed[..index].iter().all(|earlier| earlier.of(&act.cast) != thing))
            .then_some(thing)
    })
}

/// Whether an act needs a second character.
#[inline(always)]
pub(crate) fn is_joint(model: &Model, world: &World, act: &Act) -> bool {
    let listed = &model.action(act.action).partners;
    let is_another = |it| world.is_character(it) && it != act.performer() && !model.is_unseen(it);
    !listed.is_empty() && listed.iter().any(|it| is_another(it.of(&act.cast)))
}

/// A character is claimed on the action's channels, and anything else whole.
pub(crate) fn channels(model: &Model, world: &World, act: &Act, thing: Thing) -> Channels {
    if world.is_character(thing) { model.action(act.action).channels } else { Channels::ALL }
}

/// An act's hold on its performer.
#[inline(always)]
pub(crate) fn hold_of(model: &Model, world: &World, key: ActKey, running: &Running) -> Hold {
    let is_joint = is_joint(model, world, &running.act);
    // Two who want each other must be able to break in on each other's walk.
    let firm =
        !model.action(running.act.action).interruptible && (running.has_partners || !is_joint);
    let joint = is_joint && running.has_partners;
    Hold { act: key, performs_for: Some(running.source), rank: running.rank, joint, firm }
}

/// An act's hold on something other than its performer.
///
/// A player's conversation may last for ever, so it can be broken into as a reaction can.
#[inline(always)]
pub(crate) fn on_a_partner(
    model: &Model,
    world: &World,
    (act, thing): (&Act, Thing),
    hold: Hold,
) -> Hold {
    let is_a_guest = hold.rank == Rank::Player
        && model.action(act.action).is_host()
        && world.is_character(thing);
    Hold { performs_for: None, rank: if is_a_guest { Rank::Reaction } else { hold.rank }, ..hold }
}

fn event_hold(act: ActKey) -> Hold {
    Hold { act, performs_for: None, rank: Rank::Director, joint: true, firm: false }
}
