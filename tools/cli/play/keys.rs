//! What each key and click does in the full-screen interface.

use super::{
    game::{Game, Outcome},
    menu::Item,
    page::Place,
};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Where the keys go.
#[derive(Clone, PartialEq)]
pub enum Focus {
    Choices,
    Past(Place),
    /// A file is being named, to save to or else to load.
    Naming {
        saves: bool,
        name: String,
    },
    /// There are turns that would be lost.
    Leaving,
}

pub struct Controls {
    pub game: Game,
    pub focus: Focus,
    pub selected: usize,
    /// How many rows of the story are out of sight below.
    pub scroll: usize,
    /// The passages from this one on are of the last turn.
    pub fresh: usize,
    pub message: String,
    pub is_done: bool,
    has_unsaved_turns: bool,
}

/// How many rows or choices a page key moves by.
const PAGE: usize = 8;

impl Controls {
    pub fn new(game: Game) -> Self {
        let (selected, scroll, fresh, message, is_done, has_unsaved_turns) = Default::default();
        Self {
            game,
            focus: Focus::Choices,
            selected,
            scroll,
            fresh,
            message,
            is_done,
            has_unsaved_turns,
        }
    }

    /// The names and phrases in the past that some choice relates to.
    pub fn links(&self) -> Vec<Place> {
        let mut known = std::collections::HashMap::new();
        let passages = self.game.session.history().iter().enumerate();
        let links = passages.flat_map(|(at, passage)| {
            passage.links.iter().enumerate().map(move |(index, link)| ((at, index), link))
        });
        let live = links.filter(|(_, link)| {
            *known
                .entry(&link.about)
                .or_insert_with(|| self.game.menu.may_have_any_about(&link.about))
        });
        live.map(|(place, _)| place).collect()
    }

    pub fn point_at(&mut self, place: Place) {
        let passage = &self.game.session.history()[place.0];
        let link = &passage.links[place.1];
        let (text, about) = (passage.text[link.bytes.clone()].into(), link.about.clone());
        self.game.menu.turn_to(&mut self.game.session, text, about);
        (self.focus, self.selected) = (Focus::Past(place), 0);
    }

    /// Does something that may move the story.
    fn play(&mut self, action: impl FnOnce(&mut Game) -> Outcome) {
        let before = (self.game.session.history().len(), self.game.session.story().time());
        self.message = action(&mut self.game)
            .unwrap_or_else(|why| self.game.session.prose_about("play_sorry", &why, 1))
            .replace('\n', " ");
        if self.game.session.story().time() != before.1 {
            (self.fresh, self.scroll, self.has_unsaved_turns) =
                (before.0.min(self.game.session.history().len()), 0, true);
        }
        (self.focus, self.selected) = (Focus::Choices, 0);
    }

    pub fn choose(&mut self, item: Item) {
        self.play(|game| game.choose(item));
    }

    fn leave(&mut self) {
        self.is_done = self.focus == Focus::Leaving
            || !self.has_unsaved_turns
            || self.game.session.story().is_over();
        self.focus = Focus::Leaving;
    }

    pub fn press(&mut self, key: KeyEvent) {
        self.message.clear();
        let name = self.game.file.to_string_lossy().into_owned();
        // AltGr comes as Control and Alt together, with the letter that it makes.
        let is_command = key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT);
        match (key.code, self.focus.clone()) {
            (KeyCode::Char('c' | 'q'), _) if is_command => self.leave(),
            (KeyCode::Char('u'), Focus::Naming { saves, .. }) if is_command => {
                self.focus = Focus::Naming { saves, name: String::new() }
            }
            (KeyCode::Char('z'), _) if is_command => self.play(Game::undo),
            (KeyCode::Char('s'), _) if is_command => {
                self.focus = Focus::Naming { saves: true, name }
            }
            (KeyCode::Char('o'), _) if is_command => {
                self.focus = Focus::Naming { saves: false, name }
            }
            (KeyCode::Char(_), _) if is_command => {}
            (_, Focus::Leaving) => self.focus = Focus::Choices,
            (code, Focus::Naming { saves, name }) => self.name_a_file(code, saves, name),
            (KeyCode::PageUp, Focus::Choices) => self.scroll += PAGE,
            (KeyCode::PageDown, Focus::Choices) => self.scroll = self.scroll.saturating_sub(PAGE),
            (KeyCode::Char(_) | KeyCode::Backspace, _) | (_, Focus::Choices) => {
                self.among_choices(key.code)
            }
            (code, Focus::Past(place)) => self.in_the_past(code, place),
        }
    }

    fn name_a_file(&mut self, code: KeyCode, saves: bool, mut name: String) {
        match code {
            KeyCode::Esc => return self.focus = Focus::Choices,
            KeyCode::Enter => {
                let mut is_done = false;
                let either = if saves { Game::save } else { Game::load };
                self.play(|game| either(game, name.into()).inspect(|_| is_done = true));
                return self.has_unsaved_turns &= !is_done;
            }
            KeyCode::Backspace => _ = name.pop(),
            KeyCode::Char(letter) => name.push(letter),
            _ => {}
        }
        self.focus = Focus::Naming { saves, name };
    }

    fn among_choices(&mut self, code: KeyCode) {
        let (items, selected) = (self.game.items(), std::mem::take(&mut self.selected));
        let (count, menu) = (items.len().max(1), &mut self.game.menu);
        self.focus = Focus::Choices;
        match (code, items.into_iter().nth(selected)) {
            (KeyCode::Up, _) => self.selected = (selected + count - 1) % count,
            (KeyCode::Down, _) => self.selected = (selected + 1) % count,
            (KeyCode::Enter, Some(item)) | (KeyCode::Right, Some(item @ Item::Heading(..))) => {
                self.choose(item)
            }
            (KeyCode::Backspace, _) if menu.filter.pop().is_some() => {}
            (KeyCode::Esc | KeyCode::Left | KeyCode::Backspace, _) => menu.back(),
            (KeyCode::Char(letter), _) => menu.filter.push(letter),
            (KeyCode::Tab | KeyCode::BackTab, _) => match self.links().last() {
                Some(&place) => self.point_at(place),
                None => self.message = self.game.session.prose("play_no_past"),
            },
            _ => self.selected = selected,
        }
    }

    fn in_the_past(&mut self, code: KeyCode, place: Place) {
        let links = self.links();
        let next = match code {
            KeyCode::Left => links.iter().rfind(|it| **it < place),
            KeyCode::Right => links.iter().find(|it| **it > place),
            KeyCode::Up => links.iter().rfind(|it| it.0 < place.0),
            KeyCode::Down => links.iter().find(|it| it.0 > place.0),
            KeyCode::PageUp => links.iter().rfind(|it| it.0 + PAGE <= place.0).or(links.first()),
            KeyCode::PageDown => links.iter().find(|it| it.0 >= place.0 + PAGE).or(links.last()),
            KeyCode::Enter | KeyCode::Tab | KeyCode::BackTab => return self.focus = Focus::Choices,
            KeyCode::Esc => {
                return (self.focus, self.game.menu.about, self.scroll) = (Focus::Choices, None, 0);
            }
            _ => None,
        };
        next.into_iter().for_each(|&place| self.point_at(place));
    }
}
