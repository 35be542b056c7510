//! Which beliefs and memories were being kept, in a save.
//!
//! What nothing reads is not kept. So if an edit or a new release makes a character read something new, what they
//! have of it may lack what they witnessed, and a load must say so.

use super::{BeliefRelevance, Interest, Subject};
use alloc::{
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec::Vec,
};
use greenroom_world::{
    ActionId, Asked, Fact, FieldId, HashSet, KindId, Loader, Map, Model, Phase, Question, Saver,
    Thing, World,
};
use serde::{Deserialize, Serialize};

/// Each list is under a character who stands for all that one element declared, or under none for everyone.
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedRelevance {
    /// Each as `name of thing`, or `name of any kind`, which `to me` may follow.
    beliefs: Vec<(Option<String>, Vec<String>)>,
    /// The beliefs that all who talk keep besides, with who those are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    talkers: Option<(Vec<String>, Vec<String>)>,
    /// What older saves have in place of `questions`: the actions of which characters remember every act.
    #[serde(default, skip_serializing)]
    memories: Vec<(Option<String>, String)>,
    /// What characters could ask of their memories, each with who could.
    #[serde(default)]
    questions: Vec<(SavedQuestion, Vec<Option<String>>)>,
    /// The actions that are counted in truth.
    counted: Vec<String>,
}

/// An action, a phase, and what is asked of each slot, as far as the last that is not [`ANYTHING`].
type SavedQuestion = (String, Phase, Vec<String>);

const ANYTHING: &str = "*";

/// By part: its first character.
fn firsts(world: &World) -> BTreeMap<u32, Thing> {
    let characters = world.roster().members(KindId::CHARACTER).iter().rev();
    characters.map(|&who| (world.def(who).part, who)).collect()
}

fn written(
    model: &Model,
    world: &World,
    Interest { field, subject, is_toward_me }: Interest,
) -> String {
    let (field, toward) =
        (&model.schema.field(field).name, if is_toward_me { " to me" } else { "" });
    match subject {
        Subject::Named(thing) => format!("{field} of {}{toward}", world.def(thing).name),
        Subject::Any(kind) => format!("{field} of any {}{toward}", model.schema.kind(kind).name),
    }
}

fn asked(model: &Model, world: &World, Question { heading, slots }: &Question) -> SavedQuestion {
    let given = slots.iter().rposition(|it| *it != Asked::Anything).map_or(0, |last| last + 1);
    let slots = slots[..given].iter().map(|it| match *it {
        Asked::Ignored => "_".into(),
        Asked::Me => "?me".into(),
        Asked::Named(thing) => world.def(thing).name.to_string(),
        Asked::Kind(kind) => format!("any {}", model.schema.kind(kind).name),
        Asked::Anything => ANYTHING.into(),
    });
    (model.action(heading.action).name.to_string(), heading.phase, slots.collect())
}

/// Whether all that is needed for the question that is asked `now` was kept for one that was asked `then`.
fn answers(then: &SavedQuestion, now: &SavedQuestion) -> bool {
    let is_kept = |(at, was): (usize, &String)| was == ANYTHING || now.2.get(at) == Some(was);
    (&then.0, then.1) == (&now.0, now.1) && then.2.iter().enumerate().all(is_kept)
}

/// Each question, with who could ask it. None stands for everyone.
fn questions(
    model: &Model,
    firsts: &BTreeMap<u32, Thing>,
) -> BTreeMap<Question, Vec<Option<Thing>>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for (part, who) in
        [(None, None)].into_iter().chain(firsts.iter().map(|(&part, &who)| (Some(part), Some(who))))
    {
        model.memory.questions(part).iter().for_each(|&it| all.entry(it).or_default().push(who));
    }
    all
}

impl BeliefRelevance {
    fn lists<'a>(
        &'a self,
        firsts: &'a BTreeMap<u32, Thing>,
    ) -> impl Iterator<Item = (Option<Thing>, &'a [Interest])> {
        let own = firsts.iter().map(|(&part, &who)| (Some(who), &self.parts[part as usize][..]));
        [(None, &self.common[..])].into_iter().chain(own).filter(|(_, list)| !list.is_empty())
    }

    pub(crate) fn save(&self, saver: Saver, world: &World) -> SavedRelevance {
        let (model, firsts) = (saver.model, firsts(world));
        let name = |who: Option<Thing>| who.map(|who| saver.thing(who));
        let list = |list: &[Interest]| list.iter().map(|&it| written(model, world, it)).collect();
        let talkers = firsts.values().filter(|&&who| world.is_talker(model, who));
        let question = |(it, whose): (Question, Vec<_>)| {
            (asked(model, world, &it), whose.into_iter().map(name).collect())
        };
        let counted = model.actions.iter().filter(|it| it.is_recalled);
        SavedRelevance {
            beliefs: self.lists(&firsts).map(|(who, own)| (name(who), list(own))).collect(),
            talkers: (!self.of_talkers.is_empty())
                .then(|| (list(&self.of_talkers), talkers.map(|&it| saver.thing(it)).collect())),
            memories: Vec::new(),
            questions: questions(model, &firsts).into_iter().map(question).collect(),
            counted: counted.map(|it| it.name.to_string()).collect(),
        }
    }

    /// Notes a misfit for each belief or count that is read now, was not kept then, and may be the worse for that.
    pub(crate) fn compare(&self, loader: &mut Loader, world: &World, saved: &SavedRelevance) {
        if self.save(world.saver(loader.model), world) != *saved {
            self.compare_beliefs(loader, world, saved);
            compare_memories(loader, world, saved);
        }
    }

    fn compare_beliefs(&self, loader: &mut Loader, world: &World, saved: &SavedRelevance) {
        let (model, firsts) = (loader.model, firsts(world));
        let mut lists = Map::<Option<&str>, HashSet<&String>>::default();
        saved
            .beliefs
            .iter()
            .for_each(|(who, list)| lists.entry(who.as_deref()).or_default().extend(list));
        let (of_talkers, talkers) =
            saved.talkers.as_ref().map_or((&[][..], &[][..]), |(list, who)| (list, who));
        let (of_talkers, talkers) = (
            HashSet::from_iter(of_talkers),
            HashSet::from_iter(talkers.iter().map(String::as_str)),
        );
        let is_new_to_talkers = |it: &&Interest| !of_talkers.contains(&written(model, world, **it));
        let new_to_talkers =
            Vec::from_iter(self.of_talkers.iter().filter(is_new_to_talkers).copied());
        let talking = firsts.values().filter(|&&who| world.is_talker(model, who)).map(|&who| {
            (
                Some(who),
                if talkers.contains(&*world.def(who).name) {
                    &new_to_talkers[..]
                } else {
                    &self.of_talkers[..]
                },
            )
        });
        for (who, relevance) in self.lists(&firsts).chain(talking) {
            let name = who.map(|who| &*world.def(who).name);
            let talked = name.is_some_and(|it| talkers.contains(it)).then_some(&of_talkers);
            let was = [lists.get(&None), lists.get(&name), talked];
            let was_listed = |it: Interest| {
                was.iter().flatten().any(|list| list.contains(&written(model, world, it)))
            };
            let was_kept =
                |it: Interest| was_listed(it) || was_listed(Interest { is_toward_me: false, ..it });
            for &interest in relevance.iter().filter(|&&it| !was_kept(it)) {
                let is_lost = |fact: &Fact| {
                    let kinds = model.schema.lineage(world.def(fact.of).kind).map(Subject::Any);
                    who.is_none_or(|who| {
                        world.def(who).in_crowd
                            || (world.belief(model, who, *fact) != world.truth(model, *fact)
                                && (!interest.is_toward_me || fact.to.first() == who))
                    }) && !kinds
                        .chain([Subject::Named(fact.of)])
                        .any(|subject| was_kept(Interest { subject, ..interest }))
                };
                let mut changed = changed(model, world, interest.field)
                    .filter(|it| interest.subject.covers(model, world, it.of));
                if let Some(fact) = changed.find(is_lost) {
                    let (who, fact) =
                        (name.unwrap_or("characters"), world.notation(model).fact(fact));
                    loader.note(format!("{who} had no cause to keep track of {fact}, and may not know that it has changed"));
                }
            }
        }
    }
}

fn compare_memories(loader: &mut Loader, world: &World, saved: &SavedRelevance) {
    let model = loader.model;
    let counted = (0..).map(ActionId).zip(&model.actions).filter(|(_, it)| it.is_recalled);
    let uncounted = counted.filter(|(_, it)| !saved.counted.iter().any(|own| *own == *it.name));
    let mut lacking = Vec::from_iter(uncounted.map(|(id, _)| (None, id)));
    for (question, whose) in questions(model, &firsts(world)) {
        let now = asked(model, world, &question);
        let asked = saved
            .questions
            .iter()
            .filter(|(then, _)| answers(then, &now))
            .flat_map(|(_, whose)| whose);
        let remembered =
            saved.memories.iter().filter(|(_, action)| *action == now.0).map(|(who, _)| who);
        let kept = HashSet::from_iter(asked.chain(remembered).map(Option::as_deref));
        let lacks = |who: &Option<Thing>| {
            !kept.contains(&None) && !kept.contains(&who.map(|it| &*world.def(it).name))
        };
        lacking.extend(whose.into_iter().filter(lacks).map(|who| (who, question.heading.action)));
    }
    for (who, action) in lacking.into_iter().filter(|_| world.now > 0) {
        let name = &model.action(action).name;
        let whose = who.map(|who| format!(" for {}", world.def(who).name)).unwrap_or_default();
        loader.note(format!("what is newly asked of \"{name}\", by times, since or doing, counts from here on{whose}"));
    }
}

/// The facts of a field that are not as they were at the opening.
fn changed(model: &Model, world: &World, field: FieldId) -> impl Iterator<Item = Fact> {
    world
        .facts_of(model, field)
        .filter(|&fact| world.cell(model, fact) != world.opening_cell(model, fact))
}
