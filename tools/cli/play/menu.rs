//! Many choices, a few at a time.

use greenroom_play::Session;
use greenroom_runtime::Choice;
use greenroom_syntax::fold;
use std::collections::HashSet;

/// So many are shown as they are, and more in groups.
const FEW: usize = 9;

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Wait,
    /// An act's text, and the act.
    Act(String, String),
    /// An answer that is shown, and cannot be given.
    Unavailable(String),
    /// A group or a topic, and how many acts are in it.
    Heading(String, usize),
}

impl Item {
    pub fn label(&self, session: &Session) -> String {
        match self {
            Self::Wait => session.prose("play_wait"),
            Self::Act(text, _) => text.clone(),
            Self::Unavailable(text) => session.prose_about("play_unavailable", text, 1),
            Self::Heading(name, count) => session.prose_about("play_heading", name, *count),
        }
    }
}

/// The form in which what was typed is compared with what is offered.
fn plain(text: &str) -> String {
    // The dot and the dotless i of Turkish are not told apart, since a capital can hide which is meant.
    fold(text).replace('’', "'").replace("i\u{307}", "i").replace('ı', "i")
}

#[derive(Default)]
pub struct Menu {
    choices: Vec<Choice>,
    /// The answers to what has been asked, which are shown alone until the player turns from them.
    answers: Vec<Item>,
    has_turned_away: bool,
    /// There were too many to list, so the rest are found by asking about something.
    pub is_cut: bool,
    /// What is typed to find [`Item::Wait`].
    wait: String,
    /// A name or a phrase from the past, and what it stands for.
    pub about: Option<(String, String)>,
    /// The group, and then the topic, that have been opened.
    pub path: Vec<String>,
    /// Words that an act must all have in it.
    pub filter: String,
}

impl Menu {
    pub fn new(session: &mut Session) -> Self {
        let (choices, is_cut) = session.choices_about(None);
        let answer = |(it, is_open): (Choice, bool)| {
            if is_open { Item::Act(it.text, it.act) } else { Item::Unavailable(it.text) }
        };
        let answers = session.story().question().into_iter().map(answer).collect();
        Self {
            choices,
            answers,
            is_cut,
            wait: plain(&session.prose("play_wait")),
            ..Self::default()
        }
    }

    /// Narrows it to what has to do with a name or a phrase from the past, which stands for `about`.
    pub fn turn_to(&mut self, session: &mut Session, text: String, about: String) {
        if self.is_cut {
            let listed = HashSet::<String>::from_iter(self.choices.iter().map(|it| it.act.clone()));
            self.choices.extend(
                session
                    .choices_about(Some(&about))
                    .0
                    .into_iter()
                    .filter(|it| !listed.contains(&it.act)),
            );
        }
        (self.about, self.path, self.filter) = (Some((text, about)), Vec::new(), String::new());
    }

    pub fn may_have_any_about(&self, about: &str) -> bool {
        self.is_cut || self.choices.iter().any(|choice| choice.about.iter().any(|it| it == about))
    }

    pub fn is_at_the_top(&self) -> bool {
        self.about.is_none() && self.path.is_empty() && self.filter.is_empty()
    }

    fn shows_answers(&self) -> bool {
        self.is_at_the_top() && !self.answers.is_empty() && !self.has_turned_away
    }

    /// Takes back the last narrowing, or with none, turns from the answers to all that can be done, or back.
    pub fn back(&mut self) {
        self.has_turned_away ^= self.is_at_the_top();
        if std::mem::take(&mut self.filter).is_empty() && self.path.pop().is_none() {
            self.about = None;
        }
    }

    pub fn title(&self, session: &Session) -> String {
        let about = self.about.iter().map(|(text, _)| session.prose_about("play_about", text, 1));
        let parts: Vec<String> = about.chain(self.path.iter().cloned()).collect();
        match parts[..] {
            [] if self.shows_answers() => session.prose("play_your_answer"),
            [] if self.is_cut => session.prose("play_what_now_of_many"),
            [] => session.prose("play_what_now"),
            _ => parts.join(" › "),
        }
    }

    pub fn items(&self) -> Vec<Item> {
        if self.shows_answers() {
            return self.answers.clone();
        }
        let (filter, depth) = (plain(&self.filter), self.path.len());
        let heading = |choice: &'_ Choice, depth: usize| {
            if depth == 0 { choice.group.clone() } else { choice.topic.clone() }
        };
        let is_kept = |choice: &&Choice| {
            let words = plain(&format!("{} {}", choice.group, choice.text));
            self.about.as_ref().is_none_or(|(_, about)| choice.about.contains(about))
                && self.path.iter().enumerate().all(|(depth, name)| heading(choice, depth) == *name)
                && filter.split_whitespace().all(|word| words.contains(word))
        };
        let kept: Vec<&Choice> = self.choices.iter().filter(is_kept).collect();
        let act = |choice: &Choice| Item::Act(choice.text.clone(), choice.act.clone());
        let mut items = Vec::from_iter(
            (self.is_at_the_top() || filter.trim() == self.wait).then_some(Item::Wait),
        );
        if kept.len() <= FEW || depth == 2 || !filter.is_empty() {
            items.extend(kept.into_iter().map(act));
            return items;
        }
        let mut groups: Vec<(String, Vec<&Choice>)> = Vec::new();
        for choice in kept {
            match groups.iter_mut().find(|(name, _)| *name == heading(choice, depth)) {
                Some((_, members)) => members.push(choice),
                None => groups.push((heading(choice, depth), vec![choice])),
            }
        }
        items.extend(groups.into_iter().map(|(name, members)| match *members {
            [only] => act(only),
            _ => Item::Heading(name, members.len()),
        }));
        items
    }
}
