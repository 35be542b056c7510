//! The labels and pronouns that a game gives to things while the story plays.

use super::engine;
use crate::{Error, Input, commit::Committer};
use greenroom_syntax::fold;
use greenroom_world::{InputMessage, KindId, Loader, Model, Saver, Thing, World};
use serde::{Deserialize, Serialize};

/// What a thing is to be called. What is not given stays as it was.
pub(crate) struct Naming<'a> {
    label: Option<&'a str>,
    pronouns: Option<u32>,
}

impl<'a> Naming<'a> {
    pub(crate) fn read(
        model: &Model,
        label: Option<&'a str>,
        pronouns: Option<&str>,
    ) -> Result<Self, Error> {
        let label = label.map(str::trim);
        let is_break = |it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}');
        if label.is_some_and(|it| it.is_empty() || it.contains(is_break)) {
            return Err(Error::bad_input("a label is one line of text, and is not empty"));
        }
        let find = |given: &str| {
            let given = Vec::from_iter(given.replace('/', " ").split_whitespace().map(fold));
            let mut known = model.pronouns.iter().map(|it| it.forms.each_ref().map(|it| fold(it)));
            let found = known.position(|it| !given.is_empty() && it.starts_with(&given));
            found.map(|at| at as u32).ok_or_else(|| {
                let known = Vec::from_iter(model.pronouns.iter().map(|it| &*it.forms[0]));
                Error::bad_input(format!("\"pronouns\" must be one of {}; for any others, give them to a character in the scenario", known.join(", ")))
            })
        };
        Ok(Self { label, pronouns: pronouns.map(find).transpose()? })
    }

    pub(crate) fn give_to(&self, cx: &mut Committer, thing: Thing) {
        cx.relabel(thing, self.label, self.pronouns);
    }
}

/// Takes a `set` of `who.label = "text"` for the `relabel` that it means. No effect has a quote, so none is taken for one.
pub(crate) fn spell_out(input: Input) -> Input {
    let relabelling = |effect: &str| {
        let (fact, text) = effect.split_once('=')?;
        let (who, _) = fact.split_once('.').filter(|(_, field)| fold(field.trim()) == "label")?;
        Some(InputMessage::Relabel {
            who: who.trim().into(),
            label: Some(serde_json::from_str(text).ok()?),
            pronouns: None,
        })
    };
    let InputMessage::Set(effect) = &input.message else { return input };
    Input { message: relabelling(effect).unwrap_or(input.message), ..input }
}

pub(crate) fn relabel(cx: &mut Committer, who: &str, naming: &Naming) -> Result<(), Error> {
    let thing = engine::named(cx, who, &[KindId::THING])?;
    naming.give_to(cx, thing);
    cx.out.relabelled.push(thing);
    Ok(())
}

/// A thing's name, and the label and the pronouns that the game has given it.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedLabel(String, Option<String>, Option<String>);

pub(crate) fn save(saver: Saver) -> Vec<SavedLabel> {
    let things = saver.roster.things().filter(|&it| !saver.roster.is_forgotten(it));
    let saved = things.filter_map(|thing| {
        let def = Some(saver.roster.get(thing))
            .filter(|it| it.is_label_given || it.are_pronouns_given)?;
        let pronouns = def
            .are_pronouns_given
            .then(|| saver.model.pronouns[def.pronouns as usize].forms.join("/"));
        Some(SavedLabel(
            saver.thing(thing),
            def.is_label_given.then(|| def.label.to_string()),
            pronouns,
        ))
    });
    saved.collect()
}

pub(crate) fn load(loader: &mut Loader, world: &mut World, saved: &[SavedLabel]) {
    for SavedLabel(name, label, pronouns) in saved {
        let Some(thing) = loader.thing(name, KindId::THING) else { continue };
        // Each apart, so that pronouns which the scenario has lost do not take the label with them.
        for naming in [
            Naming::read(loader.model, label.as_deref(), None),
            Naming::read(loader.model, None, pronouns.as_deref()),
        ] {
            match naming {
                Ok(it) => world.relabel(thing, it.label, it.pronouns),
                Err(error) => loader.note(format!(
                    "\"{name}\" is called as the scenario has it: {}",
                    error.brief()
                )),
            }
        }
    }
}
