//! What the player could do now, in words and in groups.

use super::{
    Story,
    talking::social,
    tick::{State, TickContext},
};
use crate::compiled::Compiled;
use greenroom_text::Phrasebook;
use greenroom_world::{
    Act, ActionId, Bindings, Eval, Map, Rank, RecordId, Thing, TopicRecord, Utterance, hash_text,
    limits, mix,
};

/// Something that the player could do. A menu of `group`, then `topic`, then `text` reaches any in three steps.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// For [`Input::attempt`](crate::Input::attempt).
    pub act: String,
    /// As in "Ask Rak for the hook".
    pub text: String,
    /// As in "Talk to Rak".
    pub group: String,
    /// What it is about, within its group.
    pub topic: String,
    /// The things, goals, tasks and facts that it has to do with, as the scenario language writes them.
    pub about: Vec<String>,
}

impl Story {
    /// What the player could answer, and then what they could start, with those of one group, and of one topic, together. It changes nothing in the story.
    pub fn choices(&mut self) -> Vec<Choice> {
        self.choices_about(None).0
    }

    /// Those that have to do with a thing or a topic, and whether there may be more.
    pub fn choices_about(&mut self, about: Option<Bindings>) -> (Vec<Choice>, bool) {
        if self.is_over() {
            return (Vec::new(), false);
        }
        let compiled = self.scenario.compiled();
        let (offers, is_cut) = self.state.openings(compiled, about, 0);
        let (model, world) = (&compiled.model, &self.state.world);
        let menu = Menu(Phrasebook::of(model, world));
        let answers =
            self.state.runner.open_answers(model, world).into_iter().filter(|_| about.is_none());
        let answers = answers.map(|(act, label)| answer(menu.0, &act, &label));
        let acts = offers
            .iter()
            .map(|(act, record)| menu.choice(act, record.map(|id| world.knowledge().get(id))));
        (answers.chain(acts).collect(), is_cut)
    }
}

impl TickContext<'_> {
    /// What a player who acts at random does now: an answer if they are asked, and otherwise, if they are not busy, any act of any action.
    pub(super) fn random_player_act(&mut self) -> Option<Act> {
        let answers = self.state.runner.open_answers(self.model, &self.state.world);
        let mut acts: Vec<Act> = answers.into_iter().map(|(act, _)| act).collect();
        let is_busy = !self.state.player.attempts.is_empty()
            || self.state.runner.acts().of_rank(Rank::Player).next().is_some();
        if acts.is_empty() && !is_busy {
            let (open, _) = self.state.openings(self.compiled, None, self.input_luck());
            acts.extend(open.into_iter().map(|(act, _)| act));
        }
        let (world, luck) = (&self.state.world, self.input_luck());
        acts.into_iter().min_by_key(|act| {
            let action = mix(luck, hash_text(&self.model.action(act.action).name));
            (action, world.mix_names(action, act.cast.things()))
        })
    }
}

impl State {
    /// The acts that the player could start, each with its topic's dossier if a rule offers it, and whether there may be more.
    /// Where there are too many, each action has its share, and `roll` says which of its casts come first.
    pub(super) fn openings(
        &mut self,
        compiled: &Compiled,
        about: Option<Bindings>,
        roll: u64,
    ) -> (Vec<(Act, Option<RecordId>)>, bool) {
        let Self { world, runner, narrator, .. } = self;
        let model = &compiled.model;
        let is_free = |who: Thing| {
            model.is_unseen(who) || (world.in_play(who) && !runner.claims().is_held(who))
        };
        let Some(player) = model.player.as_ref().filter(|it| is_free(it.thing)) else {
            return (Vec::new(), false);
        };
        let (menu, who) = (Menu(Phrasebook::of(model, world)), player.thing);
        let mut offers: Vec<(Act, Option<RecordId>)> = Vec::new();
        if player.embodied && world.is_talker(model, who) {
            let social = social(compiled, world);
            let options = narrator.options(social, who, &social.hearers(who));
            offers.extend(options.iter().map(|it| (it.act, Some(it.record))));
            offers.sort_by_key(|(act, record)| {
                let (hearer, record) =
                    (menu.hearer(act), record.map(|id| world.knowledge().get(id)));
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
                && action.effect.is_none();
            !leads_nowhere
                && !act.cast.0[1..].contains(&who)
                && action.when.iter().all(|when| Eval::truth(model, world).holds(when, &act.cast))
                && is_wanted(act, None)
                && offers.iter().all(|(offered, _)| offered != act)
        };
        let (mut plain, mut is_cut) = (Vec::new(), false);
        for &action in player.may.iter().filter(is_free_to) {
            let mut casts = world.acts_from(model, action, who, roll);
            let open = casts.by_ref().take(limits::OFFERS_TRIED).filter(is_open);
            plain.extend(open.take(limits::OFFERS).map(|act| (act, None)));
            is_cut |= casts.next().is_some();
        }
        offers.append(&mut plain);
        if offers.len() > limits::OFFERS {
            share_out(&mut offers);
            is_cut = true;
        }
        (offers, is_cut)
    }
}

/// Cuts a list down to the limit, so that no action loses an act while another has more.
fn share_out(offers: &mut Vec<(Act, Option<RecordId>)>) {
    let mut counts = Map::<ActionId, usize>::default();
    let mut turn_of = |act: &Act| {
        let count = counts.entry(act.action).or_default();
        std::mem::replace(count, *count + 1)
    };
    let turns: Vec<_> =
        offers.iter().enumerate().map(|(at, (act, _))| (turn_of(act), at)).collect();
    let first_out = *turns.clone().select_nth_unstable(limits::OFFERS).1;
    let mut turns = turns.into_iter();
    offers.retain(|_| turns.next().is_some_and(|turn| turn < first_out));
}

/// One of the answers to an offer.
pub fn answer(book: Phrasebook, act: &Act, label: &Utterance) -> Choice {
    let group = book.prose_wording("answer", &[], 1).capitalised();
    let (act, text) = (book.world.act_name(book.model, act), book.line(label).capitalised());
    Choice { act, text, topic: group.clone(), group, about: Vec::new() }
}

#[derive(Clone, Copy)]
struct Menu<'a>(Phrasebook<'a>);

impl<'a> Menu<'a> {
    fn is_talk(self, act: &Act) -> bool {
        self.0.model.topics.within(&act.cast).is_some()
    }

    fn hearer(self, act: &Act) -> Thing {
        Some(act.cast.0[1])
            .filter(|&it| self.is_talk(act) && self.0.world.is_character(it))
            .unwrap_or_default()
    }

    /// The wanted goals that a task is a way to.
    fn goals(self, record: &'a TopicRecord) -> impl Iterator<Item = Bindings> {
        let wants = self.0.model.topics.predicates.wants;
        let goals =
            record.serves.iter().map(move |service| self.0.world.knowledge().get(service.goal));
        goals.filter(move |goal| goal.is_known(goal.doer(), wants)).map(|goal| goal.matter)
    }

    /// A fact goes under the last thing in it, and a task under its goal.
    fn heading(self, record: &'a TopicRecord) -> Bindings {
        match record.claim {
            Some(_) => Bindings::of(record.matter.things().last().unwrap_or_default()),
            None => self.goals(record).min().unwrap_or(record.matter),
        }
    }

    fn concerns(self, act: &Act, record: Option<&'a TopicRecord>) -> Vec<Bindings> {
        let things = act.cast.things().filter(|&it| self.0.model.topics.head(it).is_none());
        let topics = record.into_iter().flat_map(|it| self.goals(it).chain([it.matter]));
        let mut all: Vec<Bindings> =
            things.map(Bindings::of).chain(topics).chain(self.0.model.task_of(act)).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    fn choice(self, act: &Act, record: Option<&'a TopicRecord>) -> Choice {
        let (book, who) = (self.0, act.performer());
        let Phrasebook { model, world, .. } = book;
        let group = match record {
            None => book.verb(act.action),
            Some(_) if self.hearer(act).is_some() => {
                book.prose_wording("talk_to", &[&book.label(self.hearer(act))], 1)
            }
            Some(_) => book.prose_wording(if self.is_talk(act) { "think" } else { "do" }, &[], 1),
        };
        let heading = record.map_or(Bindings::of(act.cast.0[1]), |it| self.heading(it));
        let topic = match model.topics.head(heading.0[0]) {
            Some(_) if world.is_character(heading.0[1]) && heading.0[1] != who => {
                let doer = book.isolated(&book.label_wording(heading.0[1]).capitalised());
                format!("{doer}: {}", book.topic(&heading, who))
            }
            Some(_) => book.topic_wording(&heading, who).capitalised(),
            None if heading.0[0].is_some() => book.label_wording(heading.0[0]).capitalised(),
            None => group.capitalised(),
        };
        Choice {
            act: world.act_name(model, act),
            text: book.offer(act),
            group: group.capitalised(),
            topic,
            about: self
                .concerns(act, record)
                .iter()
                .map(|it| world.topic_name(model, it))
                .collect(),
        }
    }
}
