//! Tells beats as scenes: who is there, who comes and goes, and how they feel.

use crate::{
    beats::{Beat, Passage, SceneChange},
    page::Page,
    prose::{self, label},
};
use greenroom_runtime::{SHOWING, Story};
use greenroom_world::{Cell, Fact, KindId, Map, Thing, Tick};
use std::collections::BTreeSet;

/// Someone who arrived this recently is seen to come in as a scene opens.
const SECONDS_JUST_ARRIVED: u32 = 8;
/// More people than this are not all named.
const MOST_NAMED: usize = 6;

#[derive(Default)]
pub(crate) struct Scenes {
    pub page: Page,
    /// Where the scene in hand is.
    pub place: Thing,
    /// The seconds that cuts have put on the clock, and the tick of the last.
    skipped: f64,
    cut_at: Option<Tick>,
    /// The latest tick that has been told.
    latest: Tick,
    /// The named characters in each place, as far as has been told.
    present: Map<Thing, BTreeSet<Thing>>,
    /// When each last arrived somewhere, and from where.
    arrivals: Map<Thing, (Tick, Thing)>,
    moods: Map<Fact, Cell>,
    /// What each last did, so that doing it again in the same words is not told.
    last_shown: Map<Thing, Vec<Passage>>,
    /// Comings and goings in this scene that have not been told: who, from where, and to where.
    traffic: Vec<(Thing, Thing, Thing)>,
    /// Who has had a part in this scene.
    featured: BTreeSet<Thing>,
    /// Where the reader last saw each.
    last_seen: Map<Thing, Thing>,
    /// The moods that a parenthetical has shown since they were last set.
    shown: BTreeSet<Fact>,
    /// The last speaker in this scene, and whom they spoke to.
    exchange: (Thing, Thing),
}

impl Scenes {
    pub fn new(story: &Story, page: Page) -> Self {
        let (model, world) = (story.model(), story.world());
        let mut scenes = Self { page, skipped: world.skipped, ..Self::default() };
        let characters = world.roster().members(KindId::CHARACTER).iter();
        for &who in characters.filter(|&&who| !world.def(who).in_crowd) {
            scenes.present.entry(world.place_of(who)).or_default().insert(who);
            scenes.moods.extend(story.moods_of(who).map(|fact| (fact, world.cell(model, fact))));
        }
        scenes
    }

    pub fn tell(&mut self, story: &Story, beat: Beat) {
        match beat.change {
            Some(SceneChange::Move { from }) if !story.world().def(beat.who).in_crowd => {
                self.track(&beat, from)
            }
            Some(SceneChange::Cut { skipped }) => return self.cut(story, &beat, skipped),
            Some(SceneChange::Mood(fact, cell)) => {
                self.moods.insert(fact, cell);
                self.shown.remove(&fact);
            }
            _ => {}
        }
        if beat.passages.is_empty() {
            return;
        }
        let last = self.last_shown.insert(beat.who, beat.passages.clone());
        if last.is_some_and(|it| it == beat.passages && it.iter().all(|it| it.action().is_some())) {
            return;
        }
        let is_new_scene = beat.place.is_some() && beat.place != self.place;
        let introduction = is_new_scene.then(|| self.open(story, &beat)).flatten();
        self.tell_traffic(story, introduction);
        self.latest = self.latest.max(beat.tick);
        self.featured.extend(&beat.things);
        for run in beat.passages.chunk_by(|a, b| a.action().and(b.action()).is_some()) {
            match run {
                [Passage::Speech { by, to, manner, text }] => {
                    self.speech(story, beat.tick, (*by, *to), manner.as_deref(), text)
                }
                [Passage::Note(note)] => self.page.note(note),
                actions => {
                    let sentences = Vec::from_iter(actions.iter().filter_map(Passage::action));
                    self.page.action(&sentences.join(" "));
                }
            }
        }
    }

    /// Tells what is still to be told of things that the story has forgotten, and drops what it keeps of them.
    pub fn forget(&mut self, story: &Story, things: &[Thing]) {
        let is_kept = |thing: &Thing| !things.contains(thing);
        if !self.traffic.iter().all(|(who, ..)| is_kept(who)) {
            self.tell_traffic(story, None);
        }
        self.present.values_mut().for_each(|all| all.retain(is_kept));
        self.arrivals.retain(|who, _| is_kept(who));
        self.moods.retain(|fact, _| is_kept(&fact.of));
        self.last_shown.retain(|who, _| is_kept(who));
        self.featured.retain(is_kept);
        self.last_seen.retain(|who, _| is_kept(who));
        self.shown.retain(|fact| is_kept(&fact.of));
        if !is_kept(&self.exchange.0) || !is_kept(&self.exchange.1) {
            self.exchange = Default::default();
        }
    }

    fn cut(&mut self, story: &Story, beat: &Beat, skipped: f64) {
        self.close(story, None);
        if self.place.is_some() {
            self.page.transition(&story.phrasebook().prose("cut", &[], 1));
        }
        beat.passages.iter().filter_map(Passage::action).for_each(|text| self.page.action(text));
        (self.place, self.skipped, self.cut_at, self.latest) =
            (Thing::NONE, skipped, Some(beat.tick), beat.tick);
        (self.arrivals, self.last_seen, self.last_shown) = Default::default();
    }

    fn track(&mut self, beat: &Beat, from: Thing) {
        self.present.entry(from).or_default().remove(&beat.who);
        self.present.entry(beat.place).or_default().insert(beat.who);
        if self.cut_at == Some(beat.tick) {
            return;
        }
        self.arrivals.insert(beat.who, (beat.tick, from));
        self.last_shown.remove(&beat.who);
        if self.place.is_none() || ![from, beat.place].contains(&self.place) {
            return;
        }
        // In and straight out again is one crossing, and out and back in is nothing.
        match self.traffic.iter().position(|(who, ..)| *who == beat.who) {
            Some(at) if self.traffic[at].1 == beat.place || beat.place == self.place => {
                self.traffic.remove(at);
            }
            Some(at) => self.traffic[at].2 = beat.place,
            None => self.traffic.push((beat.who, from, beat.place)),
        }
    }

    fn tell_traffic(&mut self, story: &Story, introduction: Option<String>) {
        let traffic = std::mem::take(&mut self.traffic);
        self.last_seen.extend(traffic.iter().map(|&(who, _, to)| (who, to)));
        let mut sentences = Vec::from_iter(introduction);
        for together in traffic.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2)) {
            let (_, from, to) = together[0];
            let who = names(story, together.iter().map(|(who, ..)| *who));
            sentences.push(prose::traffic(story, (&who, together.len()), [from, to], self.place));
        }
        self.page.action(&sentences.join(" "));
    }

    /// Sees out those who had a part in the scene, and ends it.
    fn close(&mut self, story: &Story, next: Option<&Beat>) {
        // Someone who is about to be seen coming in need not be seen going out.
        let is_followed = |who: &Thing| next.is_some_and(|next| next.things.contains(who));
        self.traffic.retain(|(who, from, _)| {
            *from == self.place && self.featured.contains(who) && !is_followed(who)
        });
        self.tell_traffic(story, None);
        self.featured.clear();
        self.exchange = Default::default();
    }

    /// Cuts to the beat's place. Gives the sentence that says who is there, if the reader needs one.
    fn open(&mut self, story: &Story, beat: &Beat) -> Option<String> {
        self.close(story, Some(beat));
        let model = story.model();
        self.place = beat.place;
        let book = story.phrasebook();
        // Each part has the capitals of its own language.
        let meanwhile = (beat.tick < self.latest)
            .then(|| format!(", {}", book.prose_wording("meanwhile", &[], 1).uppercase()));
        let time = prose::time(story, beat.tick, self.skipped);
        let side = if model.set.place(beat.place).outdoors { "exterior" } else { "interior" };
        self.page.heading(&format!(
            "{} {} - {}{}",
            book.prose(side, &[], 1),
            book.isolated(&book.label_wording(beat.place).uppercase()),
            book.prose_wording("day", &[], 1).locale.uppercase(&time),
            meanwhile.unwrap_or_default()
        ));
        self.latest = beat.tick;

        let just_now = beat.tick.saturating_sub(SECONDS_JUST_ARRIVED * model.ticks_per_second);
        let mut waiting = Vec::new();
        for &who in self.present.get(&beat.place).into_iter().flatten() {
            let is_awaited = who == beat.who && self.last_seen.get(&who) != Some(&beat.place);
            match self.arrivals.remove(&who).filter(|(tick, _)| *tick >= just_now || is_awaited) {
                Some((_, from)) => self.traffic.push((who, from, beat.place)),
                None => waiting.push(who),
            }
        }
        waiting.retain(|&who| self.last_seen.insert(who, beat.place) != Some(beat.place));
        // Whoever is about to do something needs no introduction, if they are the only one who might.
        let is_needed = !waiting.is_empty() && (waiting != [beat.who] || !self.traffic.is_empty());
        is_needed
            .then(|| book.prose("here", &[&names(story, waiting.iter().copied())], waiting.len()))
    }

    fn speech(
        &mut self,
        story: &Story,
        tick: Tick,
        (by, to): (Thing, Thing),
        manner: Option<&str>,
        text: &str,
    ) {
        let book = story.phrasebook();
        let roused = |fact: Fact| {
            let (cell, field) = (self.moods.get(&fact)?, book.model.schema.field(fact.field));
            let level = field.value_at(*cell, tick.max(cell.since)).number();
            (level >= SHOWING && level > field.mood()?.rest).then_some((fact, level))
        };
        let mood = story.moods_of(by).filter_map(roused).max_by(|a, b| a.1.total_cmp(&b.1));
        let news = mood.filter(|&(fact, _)| self.shown.insert(fact));
        let news = news.map(|(fact, _)| prose::mood_name(story, fact.field));

        let present = self.present.get(&self.place);
        let is_crowded = present.is_some_and(|it| it.len() > 2);
        let is_plain = to.is_none() || !is_crowded || [(by, to), (to, by)].contains(&self.exchange);
        let address = (!is_plain).then(|| book.prose("to", &[&book.label(to)], 1));
        let asides = Vec::from_iter(address.into_iter().chain(manner.map(String::from).or(news)));
        let is_here = book.world.def(by).in_crowd || present.is_some_and(|it| it.contains(&by));
        let extension = match is_here {
            true => (self.exchange.0 == by).then_some("continued"),
            false => Some("voice_over"),
        };
        let extension =
            extension.map_or(String::new(), |it| format!(" ({})", book.prose(it, &[], 1)));
        self.page.speech(&book.label_wording(by).uppercase(), &extension, &asides.join(", "), text);
        self.exchange = (by, to);
    }

    pub fn finish(&mut self, story: &Story, epilogue: &[String]) {
        self.close(story, None);
        epilogue.iter().for_each(|line| self.page.action(line));
        let [fade_out, the_end] =
            ["fade_out", "the_end"].map(|name| story.phrasebook().prose(name, &[], 1));
        self.page.end(&fade_out, &the_end, &prose::ending(story));
    }
}

fn names(story: &Story, cast: impl ExactSizeIterator<Item = Thing>) -> String {
    // A name is no longer than "1 more".
    let shown = if cast.len() > MOST_NAMED + 1 { MOST_NAMED } else { cast.len() };
    let more = cast.len() - shown;
    let (book, named) = (story.phrasebook(), cast.take(shown).map(|who| label(story, who)));
    book.list(&named.chain((more > 0).then(|| book.prose("more", &[], more))).collect::<Vec<_>>())
}
