//! Puts a line into words.

use alloc::string::String;
use greenroom_world::{Dice, Model, Piece, PronounForm, Pronouns, Thing, Utterance, World, mix};
use smallvec::SmallVec;

/// The words of one saying of a line. They depend on the seed and on nothing that the plot rolls.
pub fn word(model: &Model, world: &World, utterance: &Utterance) -> String {
    let line = model.line(utterance.line);
    let performer = world.def(utterance.cast.0[0]).hash;
    let dice = Dice::new(world.seed, "wording", mix(performer, line.hash));
    let mut wording = Wording { model, world, utterance, dice, text: String::new() };
    wording.pieces(&line.pieces, u64::from(utterance.nth));
    wording.text.truncate(wording.text.trim_end().len());
    wording.text
}

struct Wording<'a> {
    model: &'a Model,
    world: &'a World,
    utterance: &'a Utterance,
    dice: Dice,
    text: String,
}

impl<'a> Wording<'a> {
    /// `nth` is how often these pieces have been come to before.
    fn pieces(&mut self, pieces: &[Piece], nth: u64) {
        let cast = &self.utterance.cast;
        for piece in pieces {
            match piece {
                // An empty option can leave two spaces side by side.
                Piece::Text(text) if self.text.is_empty() || self.text.ends_with(' ') => {
                    self.text.push_str(text.trim_start_matches(' '))
                }
                Piece::Text(text) => self.text.push_str(text),
                Piece::Label(who) => self.name(&self.world.def(who.of(cast)).label),
                Piece::Pronoun(who, form) => self.name(self.pronoun(who.of(cast), *form)),
                Piece::Verb(who, forms) => {
                    self.text.push_str(&forms[usize::from(self.pronouns(who.of(cast)).plural)])
                }
                Piece::Choice { salt, options } => {
                    let count = options.len() as u64;
                    let (round, turn) = (nth / count, (nth % count) as usize);
                    // Each option comes once in a round, so `round` is also how often it has come.
                    self.pieces(&options[self.order(*salt, options.len(), round)[turn]], round);
                }
            }
        }
    }

    fn pronouns(&self, thing: Thing) -> &'a Pronouns {
        &self.model.pronouns[self.world.def(thing).pronouns as usize]
    }

    fn pronoun(&self, thing: Thing, form: PronounForm) -> &'a str {
        &self.pronouns(thing).forms[form as usize]
    }

    /// Adds a label or a pronoun, with a capital if it opens a sentence.
    fn name(&mut self, name: &str) {
        let before = self.text.trim_end_matches([' ', '"', '“', '‘', '(']);
        let opens = before.is_empty()
            || (before.ends_with(['.', '!', '?'])
                && !before.ends_with("..")
                && self.text.len() > before.len());
        let mut letters = name.chars();
        if opens {
            self.text.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        }
        self.text.extend(letters);
    }

    /// The order of the options in one round. It never opens with the one that closed the last.
    fn order(&self, salt: u64, count: usize, round: u64) -> SmallVec<[usize; 8]> {
        let shuffled = |round: u64| {
            let roll = mix(self.dice.roll(round), salt);
            let mut order: SmallVec<[usize; 8]> = (0..count).collect();
            order.sort_by_key(|&option| mix(roll, option as u64));
            order
        };
        // Two options can only take turns.
        if count <= 2 || round == 0 {
            return shuffled(0);
        }
        let mut order = shuffled(round);
        if order[0] == shuffled(round - 1)[count - 1] {
            order.swap(0, 1);
        }
        order
    }
}
