//! The acts that the player could start now.

use super::Player;
use crate::{
    compiled::Compiled,
    menu::Menu,
    sources::{Listed, narrator::social},
    tick::TickContext,
};
use greenroom_behaviors::ActRunner;

use greenroom_text::Phrasebook;
use greenroom_world::{
    Act, ActionId, Bindings, Eval, Map, Model, RecordId, Thing, Topic, TopicRecord, World, limits,
    tie_break,
};

impl Player {
    /// Whether a player has an act of their own that is under way, or is waiting its turn.
    pub(crate) fn is_acting(&self, model: &Model, runner: &ActRunner, who: Thing) -> bool {
        // A bystander's act that is played in place of a player's counts for them all.
        let is_theirs = |act: &Act| act.performer() == who || !model.is_player(act.performer());
        self.attempts.iter().chain(runner.acts().of(Self::ID)).any(is_theirs)
    }
}

/// What a player who acts at random does now: an answer if they are asked, and otherwise, if they are not busy, any act of any action.
pub(crate) fn random_player_act(tick: &mut TickContext) -> Option<Act> {
    let answers = tick.cx.runner.offerings(social(tick.cx.compiled, tick.cx.world()));
    let mut acts = Vec::from_iter(answers.into_iter().filter(|it| it.is_open).map(|it| it.act));
    let (cx, is_asked) = (&tick.cx, !acts.is_empty());
    for who in cx.model.players.iter().map(|it| it.thing).filter(|_| !is_asked) {
        if !tick.sources.player.is_acting(cx.model, cx.runner, who) {
            let (open, _) =
                openings(cx.compiled, (cx.world(), cx.runner), who, None, cx.input_luck());
            acts.extend(open.into_iter().map(|(act, _)| act));
        }
    }
    let (world, luck) = (tick.cx.world(), tick.cx.input_luck());
    acts.into_iter().min_by_key(|act| {
        // The action is drawn first, so that one with many casts is no likelier than another.
        let salt = tick.cx.model.action(act.action).salt();
        [Bindings::default(), act.cast].map(|cast| tie_break(world, luck, salt, &cast))
    })
}

/// The acts that a player could start, each with its topic's record if a rule offers it, and whether there may be more.
/// Where there are too many, each action has its share, its casts in the player's place come first, and `roll` orders the rest.
pub(crate) fn openings(
    compiled: &Compiled,
    (world, runner): (&World, &ActRunner),
    who: Thing,
    about: Option<Topic>,
    roll: u64,
) -> (Vec<(Act, Option<RecordId>)>, bool) {
    let model = &compiled.model;
    let is_free = |who: Thing| {
        model.is_unseen(who) || (world.can_act(model, who) && !runner.claims().is_held(who))
    };
    let Some(player) = model.player(who).filter(|_| is_free(who)) else {
        return (Vec::new(), false);
    };
    let menu = Menu(Phrasebook::of(model, world));
    let mut offers: Vec<(Act, Option<RecordId>)> = Vec::new();
    let mut is_cut = false;
    if player.embodied && world.is_talker(model, who) {
        // What is not about it may still be said to it, or of it, if it is a character.
        let is_about = |it: &TopicRecord| {
            about.is_none_or(|about| menu.is_about(it, about) || about == Topic::of(who))
        };
        let including = about.map(|it| it.head()).filter(|&it| world.is_character(it));
        let wanted = (is_about, including.unwrap_or_default());
        let (options, may_be_more) = social(compiled, world).offers(who, wanted, limits::OFFERS);
        is_cut = may_be_more;
        offers.extend(options.iter().map(|it| (it.act, Some(it.record))));
        offers.sort_by_cached_key(|(act, record)| {
            let (hearer, record) = (menu.hearer(act), record.map(|id| world.knowledge().get(id)));
            (
                hearer,
                menu.is_talk(act),
                record.map(|it| menu.heading(it)),
                record.map(|it| it.matter),
                *act,
            )
        });
        offers.dedup_by_key(|(act, _)| *act);
    }
    let is_wanted = |act: &Act, record: Option<RecordId>| {
        about.is_none_or(|about| {
            menu.concerns(act, record.map(|id| world.knowledge().get(id))).contains(&about)
        })
    };
    offers.retain(|(act, record)| is_wanted(act, *record));
    let is_free_to = |action: &&_| {
        compiled.rules.rule_of(**action).is_none()
            && compiled.rules.needs_a_reason.get(action.index()) != Some(&true)
    };
    let is_open = |act: &Act| {
        let action = model.action(act.action);
        let leads_nowhere = action.at.is_some_and(|at| at.of(&act.cast) == world.place_of(who))
            && action.effect.is_none()
            && !action.play.converses;
        !leads_nowhere
            && !act.cast.0[1..].contains(&who)
            && world.inert_actor(model, act).is_none()
            && action.when.iter().all(|when| Eval::truth(model, world).holds(when, &act.cast))
            && is_wanted(act, None)
            && offers.iter().all(|(offered, _)| offered != act)
    };
    let is_near = |act: &Act| {
        let places = act.cast.0.iter().filter(|it| it.is_some()).map(|&it| world.place_of(it));
        places.filter(|it| it.is_some()).all(|it| it == world.place_of(who))
    };
    let mut plain = Vec::new();
    for &action in player.may.iter().filter(is_free_to) {
        let all =
            || world.casts_of(model, action, who).rotated(roll).map(|cast| Act { action, cast });
        let mut casts = all();
        let tried = casts.by_ref().take(limits::OFFERS_TRIED);
        let mut open: Vec<Act> = tried.filter(is_open).take(limits::OFFERS).collect();
        if casts.next().is_some() {
            let near = all().take(limits::OFFERS_TRIED).filter(is_near).filter(is_open);
            let far = open.into_iter().filter(|it| !is_near(it));
            (open, is_cut) = (near.chain(far).take(limits::OFFERS).collect(), true);
        }
        plain.extend(open.into_iter().map(|act| (act, None)));
    }
    offers.append(&mut plain);
    if offers.len() > limits::OFFERS {
        share_out(&mut offers, is_near);
        is_cut = true;
    }
    (offers, is_cut)
}

/// Cuts a list down to the limit, so that no action loses an act while another has more. Those that are near go last.
fn share_out(offers: &mut Vec<(Act, Option<RecordId>)>, is_near: impl Fn(&Act) -> bool) {
    let mut counts = Map::<ActionId, usize>::default();
    let mut turns = Vec::from_iter((0..offers.len()).map(|at| (0, at)));
    let (near, far): (Vec<_>, Vec<_>) = (0..offers.len()).partition(|&at| is_near(&offers[at].0));
    for at in near.into_iter().chain(far) {
        let count = counts.entry(offers[at].0.action).or_default();
        turns[at].0 = std::mem::replace(count, *count + 1);
    }
    let first_out = *turns.clone().select_nth_unstable(limits::OFFERS).1;
    let mut turns = turns.into_iter();
    offers.retain(|_| turns.next().is_some_and(|turn| turn < first_out));
}
