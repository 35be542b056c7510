//! Names and pronouns: who is "I", who is "you", and who has been named already.

use crate::{Phrasebook, sentence::Sentence};
use alloc::boxed::Box;
use greenroom_world::{Case, PronounForm, Thing, Worded, Words};

/// How someone was referred to, which a verb must agree with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Referred {
    /// By a line's own label or pronoun, which takes no account of who is speaking.
    Plainly,
    ByName,
    ByPronoun,
}

impl Sentence<'_> {
    /// Whose pronouns stand for someone.
    fn pronouns_of(&self, who: Thing, is_personal: bool) -> Worded {
        match who {
            _ if is_personal && who == self.speaker => Worded::Speaker,
            _ if is_personal && who == self.hearer && self.speaker.is_some() => Worded::Hearer,
            _ => Worded::Pronouns(self.book.world.def(who).pronouns),
        }
    }

    /// `is_personal` lets the speaker be "I", and the hearer "you".
    pub(crate) fn pronoun(&mut self, who: Thing, form: PronounForm, is_personal: bool) {
        let book = self.book;
        let declared =
            &book.model.pronouns[book.world.def(who).pronouns as usize].forms[form as usize];
        let worded = book.find_plain(self.pronouns_of(who, is_personal), &[1 + form as u32]);
        let (pronoun, language) = worded.unwrap_or((declared, 0));
        self.mind_the_capital();
        self.draft.next.has_no_article = true;
        self.draft.push(pronoun, language);
        self.referred
            .push((who, if is_personal { Referred::ByPronoun } else { Referred::Plainly }));
    }

    pub(crate) fn person(&mut self, who: Thing, case: Case) {
        let world = self.book.world;
        let is_third = |thing: Thing| matches!(self.pronouns_of(thing, true), Worded::Pronouns(_));
        // A pronoun is clear if nobody else who has it has come up.
        let is_rival = |&(other, _): &(Thing, Referred)| {
            other != who && is_third(other) && world.def(other).pronouns == world.def(who).pronouns
        };
        let is_clear = world.is_character(who)
            && self.referred.iter().any(|(other, _)| *other == who)
            && !self.referred.iter().any(is_rival);
        let form = match case {
            Case::Subject => PronounForm::They,
            Case::Object if who == self.subject => PronounForm::Themself,
            Case::Object => PronounForm::Them,
            Case::Possessive => PronounForm::Their,
        };
        if who.is_some()
            && (!is_third(who) || is_clear || (who == self.subject && case != Case::Subject))
        {
            self.pronoun(who, form, true);
        } else if case == Case::Possessive {
            let (label, own) = self.book.label_in(who, Words::PLAIN);
            let pattern = Worded::Prose(greenroom_world::hash_text("possessive"));
            let (pattern, language) =
                self.book.find_plain(pattern, &[Words::PLAIN]).unwrap_or(("#'s", 0));
            self.mind_the_capital();
            self.fill(pattern, language, |it| it.name(&label, own));
            self.referred.push((who, Referred::ByName));
        } else {
            self.label(who, Words::PLAIN, Referred::ByName);
        }
        if case == Case::Subject {
            self.subject = who;
        }
    }

    pub(crate) fn verb(&mut self, who: Thing, forms: &[Box<str>], is_personal: bool) {
        let last = self.referred.iter().rfind(|(other, _)| *other == who).map(|(_, how)| *how);
        let how = last.unwrap_or(match self.pronouns_of(who, true) {
            _ if !is_personal => Referred::Plainly,
            Worded::Pronouns(_) => Referred::ByName,
            _ => Referred::ByPronoun,
        });
        let Phrasebook { model, world, .. } = self.book;
        let is_plural = model.pronouns[world.def(who).pronouns as usize].plural;
        let index = match self.pronouns_of(who, how == Referred::ByPronoun) {
            Worded::Speaker => 2,
            Worded::Hearer => 3,
            _ => usize::from(is_plural && (how != Referred::ByName || !world.is_character(who))),
        };
        self.text(forms.get(index).unwrap_or(&forms[1]));
    }
}
